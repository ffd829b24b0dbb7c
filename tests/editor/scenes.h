/* Levels and views for the tests of the canvas's maths. */

#pragma once

#include "render/scene.h"

/* The moment @seconds of a level with these nodes. Single quotes stand for double ones. */
static inline MayflyFrame *
frame_of_nodes (const char *nodes, double seconds)
{
  g_autofree char *text = g_strdup_printf ("{ 'format': 'mayfly-level', 'version': 1, 'nodes': [%s] }", nodes);
  g_autoptr (GError) error = NULL;
  g_autoptr (MfLevel) level = mf_level_load_data (g_strdelimit (text, "'", '"'), strlen (text), NULL, &error);

  g_assert_no_error (error);

  g_autoptr (MfSim) sim = mf_sim_new (level, NULL);

  mf_sim_run_to (sim, mf_level_tick_at (level, seconds));
  return mayfly_frame_new (sim, 1);
}

/* From +Z, without perspective, 10 m from the origin. */
static inline MayflyCamera
front_camera (void)
{
  return (MayflyCamera){ .target = vec (0, 0, 0), .distance = 10, .orthographic = TRUE };
}

static inline graphene_point_t
on_screen (const MayflyView *view, MayflyVec point)
{
  graphene_point_t place;

  g_assert_true (mayfly_view_project (view, point, &place));
  return place;
}

#define assert_near(a, b, tolerance) g_assert_cmpfloat (vec_length (vec_sub (a, b)), <=, tolerance)

/* As a file would have it: at most that many decimals, and never -0. */
static inline void
assert_short_decimal (double number, int decimals)
{
  g_autofree char *text = g_strdup_printf ("%.*f", decimals, number);

  g_assert_cmpfloat (strtod (text, NULL), ==, number);
  g_assert_false (number == 0 && signbit (number));
}
