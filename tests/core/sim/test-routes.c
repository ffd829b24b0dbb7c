/* Shapes that follow routes. */

#include "probes.h"

static MfSim *
start_walker (const char *spawn, const char *route)
{
  return start_level ("'nodes':[{'id':'z'," ONCE
                      ",'position':[0,1,0],'spawn':{'route':'r',%s}},{'id':'r','type':'route',%s}]",
                      spawn, route);
}

#define SQUARE "'points':[[0,0,0],[2,0,0],[2,0,0],[2,0,2],[0,0,2]]"

static void
test_a_closed_one_wraps_both_ways (void)
{
  g_autoptr (MfSim) forth = start_walker ("'speed':1,'acceleration':[0,-9,0],'spread':90", SQUARE ",'closed':true");
  g_autoptr (MfSim) back = start_walker ("'speed':-1", SQUARE ",'closed':true");

  assert_point (position_at (forth, 351), 0, 1, 1);
  assert_point (position_at (forth, 551), 2, 1, 1);
  assert_point (position_at (back, 151), 1, 1, 2);
}

static void
test_an_open_one_holds_at_either_end (void)
{
  g_autoptr (MfSim) forth = start_walker ("'speed':1,'orientation':'motion'", SQUARE);
  g_autoptr (MfSim) back = start_walker ("'speed':-1", SQUARE);
  MfShape held = nth_shape_at (forth, 500, 0);
  float velocity[3];

  assert_point (held.position, 0, 1, 2);
  assert_point (held.rotation, 0, -G_SQRT2 / 2, 0);
  mf_sim_get_motion (forth, held.id, velocity, NULL);
  assert_point (velocity, 0, 0, 0);
  assert_point (position_at (back, 100), 0, 1, 0);
}

static void
test_distance_is_in_the_world_and_feels_drag (void)
{
  g_autoptr (MfSim) sim = start_walker ("'speed':4,'drag':1", SQUARE
                                        ",'position':[7,7,7],'rotation':[0,0,90],'scale':[5,1,1],'spin':[0,30,0]");

  assert_point (position_at (sim, 51), 0, 1 + 4 * (1 - exp (-1)), 0);
}

static void
test_rounding_cuts_a_corner_at_an_even_speed (void)
{
  g_autoptr (MfSim) sim = start_walker ("'speed':1", "'points':[[0,0,0],[3,0,0],[3,0,3]],'rounding':1");
  MfShape last = nth_shape_at (sim, 101, 0);
  double nearest = 9;

  assert_point (last.position, 2, 1, 0);
  for (int tick = 102; tick < 250; tick++)
    {
      MfShape shape = nth_shape_at (sim, tick, 0);

      assert_near (distance_between (shape.position, last.position), 0.02);
      nearest = MIN (nearest, distance_between (shape.position, (const float[]){ 3, 1, 0 }));
      last = shape;
    }
  g_assert_cmpfloat_with_epsilon (nearest, G_SQRT2 / 4, 0.001);
  assert_point (position_at (sim, 400), 3, 1, 3);
}

static void
test_one_of_no_length_holds_its_shapes (void)
{
  g_autoptr (MfSim) sim =
      start_walker ("'speed':1,'orientation':'motion'", SQUARE ",'scale':[0,0,0],'closed':true,'rounding':1");

  assert_point (position_at (sim, 50), 0, 1, 0);
  assert_near (nth_shape_at (sim, 50, 0).rotation[3], 1);
}

static void
test_kill_zones_take_them_and_barriers_do_not (void)
{
  g_autoptr (MfSim) sim =
      start_walker ("'speed':1", SQUARE
                    "},{'id':'b','type':'barrier','position':[1,1,0]},{'id':'k','type':'kill_zone','position':[0,1,2]");

  g_assert_cmpuint (counts_at (sim, 275).population, ==, 1);
  g_assert_cmpuint (counts_at (sim, 276).died[MF_CAUSE_ZONE], ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/routes/a-closed-one-wraps-both-ways", test_a_closed_one_wraps_both_ways);
  g_test_add_func ("/routes/an-open-one-holds-at-either-end", test_an_open_one_holds_at_either_end);
  g_test_add_func ("/routes/distance-is-in-the-world-and-feels-drag", test_distance_is_in_the_world_and_feels_drag);
  g_test_add_func ("/routes/rounding-cuts-a-corner-at-an-even-speed", test_rounding_cuts_a_corner_at_an_even_speed);
  g_test_add_func ("/routes/one-of-no-length-holds-its-shapes", test_one_of_no_length_holds_its_shapes);
  g_test_add_func ("/routes/kill-zones-take-them-and-barriers-do-not", test_kill_zones_take_them_and_barriers_do_not);
  return g_test_run ();
}
