/* Curves over a life, orientation, carried shapes and trails. */

#include "probes.h"

#define start_one(spawn, more) start_level ("'nodes':[{'id':'z'," ONCE ",'spawn':{" spawn "}" more "}]")

static float
progress_at (MfSim *sim, gint64 tick)
{
  float progress;

  mf_sim_get_motion (sim, nth_shape_at (sim, tick, 0).id, NULL, &progress);
  mf_sim_get_poses (sim, 1);
  g_assert_cmpfloat (mf_sim_get_progress (sim, 1)[0], ==, progress);
  return progress;
}

static void
test_progress_goes_by_the_drawn_life (void)
{
  g_autoptr (MfSim) mortal = start_one ("'lifecycle':{'growing':1,'adult':2,'dying':1}", "");
  g_autoptr (MfSim) grows = start_one ("'lifecycle':{'growing':1}", "");
  g_autoptr (MfSim) whole = start_one ("", "");

  mf_sim_start_dying (mortal, nth_shape_at (mortal, 2, 0).id, 1.5);
  assert_near (progress_at (mortal, 51), 0.25);
  assert_near (progress_at (grows, 26), 0.5);
  assert_near (progress_at (grows, 200), 1);
  assert_near (progress_at (whole, 1), 1);
}

static void
test_keys_are_joined_and_level_past_the_ends (void)
{
  g_autoptr (MfSim) sim =
      start_one ("'lifecycle':{'adult':2},'over_life':{'opacity':[[0.1,0.2],[0.3,0.6],[0.3,1],[0.7,0]]}", "");
  const double expected[][2] = { { 0, 0.2 }, { 20, 0.4 }, { 29, 0.58 }, { 30, 1 }, { 40, 0.75 }, { 90, 0 } };

  for (gsize i = 0; i < G_N_ELEMENTS (expected); i++)
    assert_near (nth_shape_at (sim, 1 + (int) expected[i][0], 0).opacity, expected[i][1]);
}

static void
test_a_gradient_replaces_or_multiplies (void)
{
  g_autoptr (MfSim) replaced =
      start_one ("'lifecycle':{'adult':2},'over_life':{'color':[[0,'#ff0000'],[1,'#3700c8']]}", "");
  g_autoptr (MfSim) kept =
      start_one ("'color':{'saturation':0,'value':0.8},'over_life':{'keep_color':true,'color':[[0,'#ff8000']]}", "");

  g_assert_cmpmem (&nth_shape_at (replaced, 26, 0).color[2], 4, (&(MfColor){ 205, 0, 50, 255 }), 4);
  g_assert_cmpmem (&nth_shape_at (kept, 1, 0).color[0], 4, (&(MfColor){ 204, 102, 0, 255 }), 4);

  float exact[3];
  mf_sim_get_exact_color (replaced, nth_shape_at (replaced, 28, 0).id, exact);
  assert_point (exact, 1 - 0.27 * 200 / 255, 0, 0.27 * 200 / 255);
  mf_sim_get_exact_color (kept, nth_shape_at (kept, 1, 0).id, exact);
  assert_point (exact, 0.8, 0.8 * 128 / 255, 0);
}

static void
test_a_death_cut_short_starts_from_the_eased_size (void)
{
  g_autoptr (MfSim) sim =
      start_one ("'lifecycle':{'growing':1,'growing_easing':'ease_out','dying_easing':'linear'}", "");

  mf_sim_start_dying (sim, nth_shape_at (sim, 26, 0).id, 1);
  assert_near (nth_shape_at (sim, 26, 0).size, 0.75);
  assert_near (nth_shape_at (sim, 36, 0).size, 0.6);
}

/* The shape's own Y or Z, in the world. */
static void
assert_axis (MfShape shape, int axis, double x, double y, double z)
{
  const float *q = shape.rotation;
  const float up[3] = { 2 * (q[0] * q[1] - q[2] * q[3]), 1 - 2 * (q[0] * q[0] + q[2] * q[2]),
                        2 * (q[1] * q[2] + q[0] * q[3]) };
  const float forward[3] = { 2 * (q[0] * q[2] + q[1] * q[3]), 2 * (q[1] * q[2] - q[0] * q[3]),
                             1 - 2 * (q[0] * q[0] + q[1] * q[1]) };

  assert_point (axis == 1 ? up : forward, x, y, z);
}

static void
test_the_zones_axes_are_rolled (void)
{
  g_autoptr (MfSim) sim = start_one ("'orientation':'zone','angle':30,'angular_speed':60", ",'rotation':[0,90,0]");

  assert_axis (nth_shape_at (sim, 51, 0), 2, 1, 0, 0);
  assert_axis (nth_shape_at (sim, 51, 0), 1, 0, 0, 1);
}

static void
test_a_shape_faces_its_motion (void)
{
  g_autoptr (MfSim) thrown = start_one ("'orientation':'motion','speed':-3,'acceleration':[0,-4,0]", "");
  g_autoptr (MfSim) stopped = start_one ("'orientation':'motion','direction':'up','speed':3,'drag':900", "");
  g_autoptr (MfSim) still = start_one ("'orientation':'motion'", ",'rotation':[0,90,0]");

  assert_axis (nth_shape_at (thrown, 51, 0), 2, 0, -0.8, -0.6);
  assert_axis (nth_shape_at (thrown, 51, 0), 1, 0, 0.6, -0.8);
  assert_axis (nth_shape_at (stopped, 500, 0), 2, 0, 1, 0);
  assert_axis (nth_shape_at (still, 5, 0), 2, 1, 0, 0);
}

static void
test_a_billboard_holds_only_its_roll (void)
{
  g_autoptr (MfSim) sim =
      start_one ("'orientation':'camera','angle':90,'proportions':[1,2,3],'space':'zone'", ",'spin':[10,20,30]");
  g_autoptr (MfSim) plain = start_one ("", "");

  assert_point (nth_shape_at (sim, 20, 0).rotation, 0, 0, G_SQRT2 / 2);
  g_assert_true (mf_sim_get_poses (sim, 1)->billboard[0]);
  assert_point (mf_sim_get_look (sim, 0).proportions, 1, 2, 3);
  g_assert_null (mf_sim_get_poses (plain, 1)->billboard);
}

static void
test_a_zone_carries_and_turns_but_does_not_scale (void)
{
  g_autoptr (MfSim) sim = start_one ("'space':'zone','speed':1,'orientation':'zone'", ",'position':[5,0,0]");

  run_ticks (sim, 101);
  mf_sim_move_node (sim, 0, (const double[]){ 0, 3, 0 }, (const double[]){ 0, 90, 0 }, (const double[]){ 7, 7, 7 });
  assert_point (position_at (sim, 101), 2, 3, 0);
  assert_point (position_at (sim, 151), 3, 3, 0);
  assert_axis (nth_shape_at (sim, 151, 0), 2, 1, 0, 0);
}

static void
test_a_carried_shape_meets_kill_zones_on_its_way (void)
{
  g_autoptr (MfSim) sim = start_one ("'space':'zone'", "},{'id':'k','type':'kill_zone','position':[5,0,0]");

  run_ticks (sim, 5);
  mf_sim_move_node (sim, 0, (const double[]){ 10, 0, 0 }, NULL, NULL);
  g_assert_cmpuint (counts_at (sim, 6).died[MF_CAUSE_ZONE], ==, 1);
}

static void
test_a_trail_is_where_the_shape_has_been (void)
{
  g_autoptr (MfSim) sim =
      start_one ("'speed':2,'drag':0.2,'acceleration':[0,-30,0],'satellites':{'count':1},'trail':{'seconds':1}",
                 "},{'id':'b','type':'barrier','position':[0,-1,0],'scale':[50,1,50],'bounce':0.8");
  g_autoptr (MfSim) resumed = mf_sim_new (mf_sim_get_level (sim), NULL);
  MfShapeId focal = nth_shape_at (sim, 1, 0).id, satellite = nth_shape_at (sim, 1, 1).id;
  float seen[91][3], trail[51][3];

  for (int tick = 1; tick <= 90; tick++)
    {
      g_autoptr (MfCheckpoint) checkpoint = NULL;

      mf_sim_run_to (sim, tick);
      if (tick == 70)
        mf_sim_kill (sim, focal);
      memcpy (seen[tick], get_shape (sim, satellite).position, sizeof seen[tick]);

      int span = MIN (tick - 1, 50);
      checkpoint = mf_checkpoint_new (sim);
      mf_checkpoint_restore (checkpoint, resumed);
      g_assert_true (mf_sim_get_trail (resumed, satellite, 1, trail[0], span + 1));
      for (int ago = 0; ago <= span; ago++)
        g_assert_cmpfloat (distance_between (trail[ago], seen[tick - ago]), <, 1e-4);
    }
  g_assert_false (mf_sim_get_trail (sim, focal, 1, trail[0], 2));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/looks/progress-goes-by-the-drawn-life", test_progress_goes_by_the_drawn_life);
  g_test_add_func ("/looks/keys-are-joined-and-level-past-the-ends", test_keys_are_joined_and_level_past_the_ends);
  g_test_add_func ("/looks/a-gradient-replaces-or-multiplies", test_a_gradient_replaces_or_multiplies);
  g_test_add_func ("/looks/a-death-cut-short-starts-from-the-eased-size",
                   test_a_death_cut_short_starts_from_the_eased_size);
  g_test_add_func ("/looks/the-zones-axes-are-rolled", test_the_zones_axes_are_rolled);
  g_test_add_func ("/looks/a-shape-faces-its-motion", test_a_shape_faces_its_motion);
  g_test_add_func ("/looks/a-billboard-holds-only-its-roll", test_a_billboard_holds_only_its_roll);
  g_test_add_func ("/looks/a-zone-carries-and-turns-but-does-not-scale",
                   test_a_zone_carries_and_turns_but_does_not_scale);
  g_test_add_func ("/looks/a-carried-shape-meets-kill-zones-on-its-way",
                   test_a_carried_shape_meets_kill_zones_on_its_way);
  g_test_add_func ("/looks/a-trail-is-where-the-shape-has-been", test_a_trail_is_where_the_shape_has_been);
  return g_test_run ();
}
