/* What the editor shows of a life is what the simulation does: curves, colours and paths ahead. */

#include "harness-document.h"

#include "document/compiled.h"
#include "document/edits.h"
#include "document/json-edit.h"
#include "panels/fields/ramps.h"
#include "panels/inspector/life-curve.h"
#include "preview/foresight.h"
#include "widgets/color-range.h"

#include <math.h>

static void
test_a_ramp_is_level_past_its_ends_and_steps (void)
{
  MayflyRamp ramp = { 4, { { 0.2, { 1 } }, { 0.4, { 3 } }, { 0.4, { 7 } }, { 0.8, { 5 } } } };
  static const double cases[][2] = { { 0, 1 }, { 0.3, 2 }, { 0.4, 7 }, { 0.6, 6 }, { 1, 5 } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpfloat_with_epsilon (mayfly_ramp_sample (&ramp, cases[i][0]).value[0], cases[i][1], 1e-12);
}

static void
test_keys_stay_in_order_and_within_their_number (void)
{
  MayflyRamp ramp = { 3, { { 0, { 1 } }, { 0.5, { 2 } }, { 1, { 3 } } } };

  g_assert_cmpuint (mayfly_ramp_move (&ramp, 0, 0.5), ==, 0);
  g_assert_cmpuint (mayfly_ramp_move (&ramp, 0, 0.75), ==, 1);
  g_assert_cmpuint (mayfly_ramp_move (&ramp, 2, -4), ==, 0);
  g_assert_true (mayfly_ramp_equal (&ramp, &(MayflyRamp){ 3, { { 0, { 3 } }, { 0.5, { 2 } }, { 0.75, { 1 } } } }));

  for (int added = 0; added < MF_MAX_KEYS - 3; added++)
    g_assert_cmpint (mayfly_ramp_insert_beside (&ramp, added), >=, 0);
  g_assert_cmpint (mayfly_ramp_insert_beside (&ramp, 0), ==, -1);
  g_assert_cmpfloat_with_epsilon (mayfly_ramp_sample (&ramp, 0.25).value[0], 2.5, 1e-5);
  for (guint i = 1; i < ramp.count; i++)
    g_assert_cmpfloat (ramp.keys[i - 1].progress, <=, ramp.keys[i].progress);
  while (mayfly_ramp_remove (&ramp, 0))
    g_assert_cmpuint (ramp.count, >=, 1);
}

static void
test_every_preset_is_written_as_it_is_read (void)
{
  static const char *const paths[] = { "spawn/over_life/size", "spawn/over_life/opacity", "spawn/over_life/color" };
  g_autoptr (MayflyDocument) document =
      harness_document ("'nodes': [{ 'id': 'a', 'type': 'box_zone', 'spawn': { 'lifecycle': { 'adult': 1 } } }]");
  MayflyKey key = harness_key_of (document, "a");

  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      const MfField *field = mayfly_key_get_field (key, paths[i]);
      MayflyRamp preset;
      guint count = 0;

      for (; mayfly_ramp_get_preset (field, count, &preset) != NULL; count++)
        {
          mayfly_document_set (document, key, paths[i], mayfly_ramp_to_json (field, &preset));

          MayflyRamp again = mayfly_ramp_from_json (field, mayfly_document_get (document, key, paths[i]));

          g_assert_cmpuint (preset.count, >=, 2);
          g_assert_true (mayfly_ramp_equal (&preset, &again));
          g_assert_cmpuint (harness_count_problems (document, MF_SEVERITY_WARNING), ==, 0);
          g_assert_cmpuint (harness_count_problems (document, MF_SEVERITY_ERROR), ==, 0);
        }
      g_assert_cmpuint (count, >=, 5);
    }
}

static void
test_the_graph_is_presence_times_the_curve (void)
{
  const double durations[] = { 1, 2, 1 };
  MayflyLifeCurve curve = { MF_STYLE_SCALE, MF_EASING_LINEAR, MF_EASING_IN,
                            .size = { 2, { { 0, { 1 } }, { 1, { 3 } } } }, .opacity = { 1, { { 0, { 0.5 } } } } };

  g_assert_cmpfloat (mayfly_life_curve_sample (&curve, durations, 0.5, FALSE), ==, 0.5 * 1.25);
  g_assert_cmpfloat (mayfly_life_curve_sample (&curve, durations, 2, FALSE), ==, 2);
  g_assert_cmpfloat (mayfly_life_curve_sample (&curve, durations, 3.5, FALSE), ==, 0.25 * 2.75);
  g_assert_cmpfloat (mayfly_life_curve_sample (&curve, durations, 3.5, TRUE), ==, 0.5);
  curve.style = MF_STYLE_FADE;
  g_assert_cmpfloat (mayfly_life_curve_sample (&curve, durations, 3.5, FALSE), ==, 2.75);
  g_assert_cmpfloat (mayfly_life_curve_sample (&curve, durations, 3.5, TRUE), ==, 0.25 * 0.5);
  curve.never_dies = TRUE;
  g_assert_cmpfloat (mayfly_life_curve_sample (&curve, (double[]){ 0, 0, 0 }, 0, FALSE), ==, 3);
}

static void
test_the_graph_is_what_shapes_do (void)
{
  static const char *const easings[] = { "smoothstep", "linear", "ease_in", "ease_out" };
  static const char *const styles[] = { "scale", "fade", "both" };

  for (int round = 0; round < 12; round++)
    {
      MayflyLifeCurve curve = { round % 3, round % 4, (round + 1) % 4,
                                .size = { 2, { { 0.1, { 1 } }, { 0.9, { 3 } } } },
                                .opacity = { 2, { { 0, { 1 } }, { 1, { 0.5 } } } } };
      g_autofree char *members =
          g_strdup_printf ("'nodes': [{ 'id': 'a', 'type': 'box_zone', 'spawn': {"
                           "  'over_life': { 'size': [[0.1, 1], [0.9, 3]], 'opacity': [[0, 1], [1, 0.5]] },"
                           "  'lifecycle': { 'growing': 0.5, 'adult': 1, 'dying': 0.5, 'style': '%s',"
                           "                 'growing_easing': '%s', 'dying_easing': '%s' } } }]",
                           styles[curve.style], easings[curve.growing_easing], easings[curve.dying_easing]);
      g_autoptr (MayflyDocument) document = harness_document (members);
      g_autoptr (MfSim) sim = mf_sim_new (mayfly_document_get_level (document), NULL);
      const double durations[] = { 0.5, 1, 0.5 };
      MfShape shape;

      for (MfShapeId id = mf_sim_spawn (sim, 0); mf_sim_get_shape (sim, id, &shape); mf_sim_step (sim))
        {
          g_assert_cmpfloat_with_epsilon (mayfly_life_curve_sample (&curve, durations, shape.age, FALSE), shape.size,
                                          1e-4);
          g_assert_cmpfloat_with_epsilon (mayfly_life_curve_sample (&curve, durations, shape.age, TRUE), shape.opacity,
                                          1e-4);
        }
      g_assert_cmpint (mf_sim_get_tick (sim), ==, 100);
    }
}

static void
test_the_axis_holds_any_life_in_a_few_steps (void)
{
  for (int power = -20; power < 120; power++)
    {
      double seconds = pow (1.2, power);
      MayflyRangeAxis axis = mayfly_range_axis_fit (seconds);

      g_assert_cmpfloat (axis.length, >, 1.19 * seconds);
      g_assert_cmpfloat (axis.length, <, 2 * seconds);
      g_assert_cmpfloat (axis.length / axis.step, <, 7.5);
    }
}

static void
test_shapes_get_the_colour_that_was_picked (void)
{
  static const char *const paths[] = { "spawn/color/hue", "spawn/color/saturation", "spawn/color/value" };
  g_autoptr (MayflyDocument) document = harness_document ("'nodes': [{ 'id': 'a', 'type': 'box_zone' }]");
  g_autoptr (GRand) random = g_rand_new_with_seed (14);

  for (int round = 0; round < 200; round++)
    {
      guint32 bits = g_rand_int (random);
      MfColor wanted = { bits, bits >> 8, round % 3 == 0 ? 255 : bits >> 16 };
      GdkRGBA rgba = { wanted.red / 255.0f, wanted.green / 255.0f, wanted.blue / 255.0f, 1 };
      MayflyRange channels[3];
      MayflyVariedColor read;
      MfShape shape;

      mayfly_varied_color_to_ranges (mayfly_varied_color_new (rgba, 0), channels);
      for (int i = 0; i < 3; i++)
        mayfly_document_set_value (document, harness_key_of (document, "a"), paths[i],
                                   &(MfValue){ { channels[i].end[0], channels[i].end[1] } });
      mayfly_document_compile_now (document);

      g_autoptr (MfSim) sim = mf_sim_new (mayfly_document_get_level (document), NULL);

      g_assert_true (mf_sim_get_shape (sim, mf_sim_spawn (sim, 0), &shape));
      g_assert_cmpmem (&shape.color[0], 3, &wanted, 3);

      /* However much it is varied, it is found again. */
      mayfly_varied_color_to_ranges (mayfly_varied_color_new (rgba, round % 101 / 100.0), channels);
      g_assert_true (mayfly_varied_color_from_ranges (channels, &read));
      g_assert_cmpfloat_with_epsilon (read.variation, round % 101 / 100.0, 1e-9);

      GdkRGBA found = mayfly_varied_color_get_rgba (read);

      g_assert_cmpfloat (fabsf (found.red - rgba.red) + fabsf (found.green - rgba.green)
                             + fabsf (found.blue - rgba.blue),
                         <, 0.5 / 255);
    }
}

static const MayflyWaypoint *
get_last_waypoint (MayflyForesight *foresight)
{
  guint count;
  const MayflyWaypoint *points = mayfly_foresight_get_paths (foresight, &count);

  return count > 0 ? &points[count - 1] : NULL;
}

/* The zone is disabled, and its neighbour floods the level. */
static void
test_paths_ahead_follow_edits (void)
{
  g_autoptr (MayflyDocument) document = harness_document (
      "'destruction_rate': 1000, 'nodes': [{ 'id': 'flood', 'type': 'box_zone', 'rate': 1000000 },"
      "{ 'id': 'jet', 'type': 'box_zone', 'scale': [0, 0, 0], 'enabled': false,"
      "  'spawn': { 'speed': 2, 'acceleration': [0, -2, 0], 'lifecycle': { 'adult': 1, 'dying': 1.01 } } }]");
  g_autoptr (MayflySelection) selection = mayfly_selection_new (document);
  g_autoptr (MayflyForesight) foresight = mayfly_foresight_new (selection);
  MayflyKey jet = harness_key_of (document, "jet");
  guint count, paths = 0;

  mayfly_selection_select (selection, jet);
  while (get_last_waypoint (foresight) == NULL)
    g_main_context_iteration (NULL, TRUE);

  const MayflyWaypoint *points = mayfly_foresight_get_paths (foresight, &count);

  for (guint i = 0; i < count; i++)
    {
      double age = points[i].position[2] / 2;

      paths += points[i].starts;
      g_assert_cmpfloat_with_epsilon (points[i].position[1], -age * age, 1e-4);
      g_assert_cmpint (points[i].phase, ==, age < 0.999 ? MF_PHASE_ADULT : MF_PHASE_DYING);
    }
  g_assert_cmpuint (paths, >=, 5);
  g_assert_cmpfloat_with_epsilon (get_last_waypoint (foresight)->position[2], 4, 1e-4);

  for (int speed = 3; speed <= 5; speed++)
    mayfly_document_set_value (document, jet, "spawn/speed", &(MfValue){ { speed, speed } });
  while (!mayfly_document_is_compiled (document) || get_last_waypoint (foresight)->position[2] < 9)
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpfloat_with_epsilon (get_last_waypoint (foresight)->position[2], 10, 1e-4);

  mayfly_selection_clear (selection);
  g_assert_null (get_last_waypoint (foresight));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/ramp/is-level-past-its-ends-and-steps", test_a_ramp_is_level_past_its_ends_and_steps);
  g_test_add_func ("/ramp/keys-stay-in-order-and-within-their-number", test_keys_stay_in_order_and_within_their_number);
  g_test_add_func ("/ramp/every-preset-is-written-as-it-is-read", test_every_preset_is_written_as_it_is_read);
  g_test_add_func ("/life/the-graph-is-presence-times-the-curve", test_the_graph_is_presence_times_the_curve);
  g_test_add_func ("/life/the-graph-is-what-shapes-do", test_the_graph_is_what_shapes_do);
  g_test_add_func ("/life/the-axis-holds-any-life-in-a-few-steps", test_the_axis_holds_any_life_in_a_few_steps);
  g_test_add_func ("/color/shapes-get-the-colour-that-was-picked", test_shapes_get_the_colour_that_was_picked);
  g_test_add_func ("/foresight/paths-ahead-follow-edits", test_paths_ahead_follow_edits);
  return g_test_run ();
}
