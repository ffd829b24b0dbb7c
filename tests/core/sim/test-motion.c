/* How shapes move and turn, and how satellites orbit and escape. */

#include "support.h"

/* In turns, from 0 to 0.5. */
static double
angle_between (const float *p, const float *q)
{
  double near = 0, far = 0;

  for (int i = 0; i < 4; i++)
    {
      near += pow (p[i] - q[i], 2);
      far += pow (p[i] + q[i], 2);
    }
  return 2 * atan2 (sqrt (MIN (near, far)), sqrt (MAX (near, far))) / G_PI;
}

static void
test_position_is_the_sum_of_its_parts (void)
{
  g_autoptr (MfSim) sim =
      start_level ("'nodes':[{'id':'z'," POINT ",'position':[1,2,3],'spawn':{'speed':-2,'acceleration':[4,0,0],"
                   "'oscillation':{'direction':'up','amplitude':1.5,'frequency':0.7}}}]");

  run_ticks (sim, 13);
  MfShapeId id = spawn_from (sim, "z");
  for (int age = 0; age < 150; age++, mf_sim_step (sim))
    {
      double t = age / 50.0;

      assert_point (get_shape (sim, id).position, 1 + 2 * t * t, 2 + 1.5 * sin (2 * G_PI * 0.7 * t), 3 - 2 * t);
    }
}

static void
test_axes_follow_rotations_and_ignore_scale (void)
{
  g_autoptr (MfSim) sim =
      start_level ("'nodes':[{'id':'g','type':'group','rotation':[0,90,0],'scale':[5,-1,2],'children':["
                   "{'id':'f'," POINT ",'position':[1,0,0],'rotation':[-90,0,90],'spawn':{'speed':1}},"
                   "{'id':'u'," POINT ",'rotation':[-90,0,90],'spawn':{'speed':1,'direction':'up'}}]}]");
  MfShapeId forward = spawn_from (sim, "f");
  MfShapeId up = spawn_from (sim, "u");

  /* +Z goes to +Y by the turn about X. +Y goes to -X by the turn about Z, and then to +Z by the parent's. */
  run_ticks (sim, 50);
  assert_point (get_shape (sim, forward).position, 0, 1, -5);
  assert_point (get_shape (sim, up).position, 0, 0, 1);
}

static void
test_outward_leads_through_the_point (void)
{
  g_autoptr (MfSim) sim =
      start_level ("'nodes':[{'id':'ball','type':'sphere_zone','scale':[3,3,3],'surface_only':true,"
                   "'spawn':{'direction':'outward','speed':2}},"
                   "{'id':'dot'," POINT ",'position':[9,0,0],'spawn':{'direction':'outward','speed':2,'spread':40}}]");
  MfShape born = get_shape (sim, spawn_from (sim, "ball"));
  MfShapeId still = spawn_from (sim, "dot");

  run_ticks (sim, 75);
  assert_point (get_shape (sim, born.id).position, 2 * born.position[0], 2 * born.position[1], 2 * born.position[2]);
  assert_point (get_shape (sim, still).position, 9, 0, 0);
}

static void
test_spread_is_uniform_over_its_cap (void)
{
  const char *rotations[] = { "[0,0,0]", "[180,0,0]", "[50,120,0]" };

  for (gsize r = 0; r < G_N_ELEMENTS (rotations); r++)
    {
      g_autoptr (MfSim) sim =
          start_level ("'nodes':[{'id':'z'," POINT ",'rotation':%s,'spawn':{'speed':1,'spread':60},'children':"
                       "[]},{'id':'axis'," POINT ",'rotation':%s,'spawn':{'speed':1}}]",
                       rotations[r], rotations[r]);
      MfShapeId axis = spawn_from (sim, "axis");
      float mean[3] = { 0 };

      for (int i = 0; i < 4000; i++)
        spawn_from (sim, "z");
      run_ticks (sim, 50);

      g_autoptr (GArray) shapes = get_shapes (sim);
      MfShape straight = get_shape (sim, axis);
      for (guint i = 1; i < shapes->len; i++)
        {
          assert_near (distance_between (shape_at (shapes, i)->position, ORIGIN), 1);
          g_assert_cmpfloat (distance_between (shape_at (shapes, i)->position, straight.position), <, 1.0001);
          for (int a = 0; a < 3; a++)
            mean[a] += shape_at (shapes, i)->position[a] / 4000;
        }
      for (int a = 0; a < 3; a++)
        g_assert_cmpfloat_with_epsilon (mean[a], 0.75 * straight.position[a], 0.03);
    }
}

static void
test_fast_streams_do_not_clump (void)
{
  g_autoptr (MfSim) sim = start_level ("'nodes':[{'id':'z'," POINT ",'rate':150,'spawn':{'speed':15}}]");

  run_ticks (sim, 3);
  g_autoptr (GArray) shapes = get_shapes (sim);
  g_assert_cmpuint (shapes->len, ==, 9);
  for (guint i = 0; i < shapes->len; i++)
    assert_point (shape_at (shapes, i)->position, 0, 0, 0.1 * (8 - i));
}

static void
test_shapes_turn_at_their_angular_speed (void)
{
  g_autoptr (MfSim) sim = start_point ("'angular_speed':72");

  for (int i = 0; i < 20; i++)
    {
      MfShape born = get_shape (sim, spawn_from (sim, "z"));

      run_ticks (sim, 50);
      assert_near (angle_between (born.rotation, get_shape (sim, born.id).rotation), 0.2);
      run_ticks (sim, 200);
      assert_near (angle_between (born.rotation, get_shape (sim, born.id).rotation), 0);
    }
}

static void
test_satellites_orbit_then_escape (void)
{
  g_autoptr (MfSim) sim =
      start_point ("'size':2,'speed':3,'acceleration':[0,-2,0],'oscillation':{'amplitude':1,'frequency':0.9},"
                   "'satellites':{'count':1,'relative_scale':0.3,'orbit_radius':2,'orbit_frequency':0.25}");
  MfShapeId focal = spawn_from (sim, "z");
  g_autoptr (GArray) shapes = get_shapes (sim);
  MfShape before = *shape_at (shapes, 1);

  assert_near (before.full_size, 0.6);
  mf_sim_start_dying (sim, focal, 1);
  for (int tick = 1; tick < 50; tick++)
    {
      mf_sim_step (sim);
      before = get_shape (sim, before.id);
      g_assert_cmpuint (before.focal, ==, focal);
      assert_near (distance_between (before.position, get_shape (sim, focal).position), 2);
    }

  mf_sim_step (sim);
  MfShape last = get_shape (sim, before.id);
  g_assert_cmpuint (last.focal, ==, MF_NO_SHAPE);
  assert_near (distance_between (last.position, (const float[]){ 0, -1, 3 + sin (2 * G_PI * 0.9) }), 2);

  run_ticks (sim, 25);
  MfShape escaped = get_shape (sim, before.id);
  for (int axis = 0; axis < 3; axis++)
    assert_near (escaped.position[axis], last.position[axis] + 25.0 * (last.position[axis] - before.position[axis]));
  assert_near (angle_between (last.rotation, escaped.rotation), 0.125);
}

static void
test_satellite_that_escapes_at_birth_rests (void)
{
  g_autoptr (MfSim) sim = start_point ("'speed':5,'satellites':{'count':1}");

  mf_sim_kill (sim, spawn_from (sim, "z"));
  g_autoptr (GArray) shapes = get_shapes (sim);
  run_ticks (sim, 30);
  g_assert_cmpfloat (
      distance_between (get_shape (sim, shape_at (shapes, 0)->id).position, shape_at (shapes, 0)->position), ==, 0);
}

static void
test_shapes_stay_when_their_zone_moves (void)
{
  g_autoptr (MfSim) sim =
      start_level ("'nodes':[{'id':'z'," POINT ",'spawn':{'speed':1}},{'id':'arm','type':'group','spin':[0,90,0],"
                   "'children':[{'id':'tip'," POINT ",'position':[0,0,2],'spawn':{'speed':1}}]}]");
  MfShapeId early = spawn_from (sim, "z");

  mf_sim_move_node (sim, find_node (sim, "z"), (const double[]){ 7, 0, 0 }, (const double[]){ 0, 180, 0 }, NULL);
  run_ticks (sim, 50);
  MfShapeId late = spawn_from (sim, "z");
  MfShapeId flung = spawn_from (sim, "tip");
  run_ticks (sim, 50);
  assert_point (get_shape (sim, early).position, 0, 0, 2);
  assert_point (get_shape (sim, late).position, 7, 0, -1);
  assert_point (get_shape (sim, flung).position, 3, 0, 0);
}

static void
test_a_day_leaves_motion_smooth_and_memory_flat (void)
{
  const int day = 24 * 3600 * 50;
  g_autoptr (MfSim) sim = start_level (
      "'nodes':[{'id':'old'," POINT ",'spawn':{'angular_speed':36,'oscillation':{'amplitude':2,'frequency':0.3}}},"
      "{'id':'busy','type':'sphere_zone','position':[0,9,0],'rate':5,'spawn':{'speed':1,'satellites':{'count':1},"
      "'lifecycle':{'growing':1,'adult':[1,30],'dying':1}}},{'id':'lid','type':'kill_zone','position':[0,9,3]}]");
  MfShapeId id = spawn_from (sim, "old");

  mf_sim_run_to (sim, day / 24);
  mf_sim_get_poses (sim, 1);
  gsize after_an_hour = mf_sim_get_memory (sim);
  mf_sim_run_to (sim, day);
  mf_sim_get_poses (sim, 1);
  g_assert_cmpuint (mf_sim_get_memory (sim), <=, after_an_hour + after_an_hour / 10);

  for (int tick = 1; tick <= 200; tick++)
    {
      MfShape before = get_shape (sim, id);

      mf_sim_step (sim);
      assert_point (get_shape (sim, id).position, 0, 0, 2 * sin (2 * G_PI * 0.3 * (day + tick) / 50));
      g_assert_cmpfloat_with_epsilon (angle_between (before.rotation, get_shape (sim, id).rotation), 0.002, 1e-6);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/motion/position-is-the-sum-of-its-parts", test_position_is_the_sum_of_its_parts);
  g_test_add_func ("/motion/axes-follow-rotations-and-ignore-scale", test_axes_follow_rotations_and_ignore_scale);
  g_test_add_func ("/motion/outward-leads-through-the-point", test_outward_leads_through_the_point);
  g_test_add_func ("/motion/spread-is-uniform-over-its-cap", test_spread_is_uniform_over_its_cap);
  g_test_add_func ("/motion/fast-streams-do-not-clump", test_fast_streams_do_not_clump);
  g_test_add_func ("/motion/shapes-turn-at-their-angular-speed", test_shapes_turn_at_their_angular_speed);
  g_test_add_func ("/motion/satellites-orbit-then-escape", test_satellites_orbit_then_escape);
  g_test_add_func ("/motion/satellite-that-escapes-at-birth-rests", test_satellite_that_escapes_at_birth_rests);
  g_test_add_func ("/motion/shapes-stay-when-their-zone-moves", test_shapes_stay_when_their_zone_moves);
  g_test_add_func ("/motion/a-day-leaves-motion-smooth-and-memory-flat",
                   test_a_day_leaves_motion_smooth_and_memory_flat);
  return g_test_run ();
}
