/* Growing, adulthood and dying, and the deaths that cut them short. */

#include "support.h"

static void
test_three_phases (void)
{
  g_autoptr (MfSim) sim = start_point ("'size':2,'lifecycle':{'growing':0.4,'adult':0.2,'dying':0.8}");
  MfShapeId id = spawn_from (sim, "z");

  for (int age = 0; age < 70; age++, mf_sim_step (sim))
    {
      MfShape shape = get_shape (sim, id);
      MfPhase phase = age < 20 ? MF_PHASE_GROWING : age < 30 ? MF_PHASE_ADULT : MF_PHASE_DYING;
      double presence = age < 20 ? smooth (age / 20.0) : age < 30 ? 1 : smooth (1 - (age - 30) / 40.0);
      MfCounts counts = mf_sim_get_counts (sim);

      g_assert_cmpint (shape.phase, ==, phase);
      assert_near (shape.size, 2 * presence);
      g_assert_cmpfloat (shape.opacity, ==, 1);
      g_assert_cmpuint (counts.growing, ==, phase == MF_PHASE_GROWING);
      g_assert_cmpuint (counts.adult, ==, phase == MF_PHASE_ADULT);
      g_assert_cmpuint (counts.dying, ==, phase == MF_PHASE_DYING);
      g_assert_cmpuint (counts.died[MF_CAUSE_AGE], ==, 0);
    }
  g_assert_false (is_alive (sim, id));
  g_assert_cmpuint (mf_sim_get_counts (sim).died[MF_CAUSE_AGE], ==, 1);
}

static void
test_kinds_of_life (void)
{
  static const struct
  {
    const char *lifecycle;
    int dying_age, gone_age; /* in ticks; -1 for never */
  } lives[] = {
    { "'growing':1", -1, -1 },
    { "'dying':0.5", 0, 25 },
    { "'growing':0.2,'adult':0.3", -1, 25 },
    { "'growing':0.1,'dying':0.2", 5, 15 },   /* 0.1 + 0.2 is a hair over 15 ticks */
    { "'adult':0.201,'dying':0.01", -1, 11 }, /* the lateness leaves nothing */
    { "'adult':1e-7", -1, 1 },                /* nothing is gone at age 0 */
    { "'dying':1e-7", 0, 1 },
    { "'growing':30,'adult':30,'dying':30", 3000, 4500 }, /* several turns of the timing wheel */
    { "'adult':1e9,'dying':1e9", -1, -1 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (lives); i++)
    {
      g_autoptr (MfSim) sim = start_point ("'lifecycle':{%s}", lives[i].lifecycle);
      MfShapeId id = spawn_from (sim, "z");
      int dying_age = -1;
      int age = 0;

      for (; age < 5000 && is_alive (sim, id); age++, mf_sim_step (sim))
        if (dying_age < 0 && get_shape (sim, id).phase == MF_PHASE_DYING)
          dying_age = age;
      g_assert_cmpint (dying_age, ==, lives[i].dying_age);
      g_assert_cmpint (is_alive (sim, id) ? -1 : age, ==, lives[i].gone_age);
    }
}

static void
test_lateness_comes_off_the_shrinking (void)
{
  g_autoptr (MfSim) sim = start_point ("'lifecycle':{'adult':0.101,'dying':0.189}");
  MfShapeId id = spawn_from (sim, "z");

  run_ticks (sim, 10);
  assert_near (get_shape (sim, id).size, smooth (1 - (0.2 - 0.12) / (0.29 - 0.12)));
}

static void
test_style_says_what_presence_scales (void)
{
  const char *styles[] = { "scale", "fade", "both" };

  for (int style = 0; style < 3; style++)
    {
      g_autoptr (MfSim) sim = start_point ("'size':3,'lifecycle':{'growing':1,'style':'%s'}", styles[style]);
      MfShapeId id = spawn_from (sim, "z");

      run_ticks (sim, 15);
      mf_sim_get_poses (sim, 1);
      mf_sim_start_dying (sim, id, 2);
      run_ticks (sim, 25);

      const MfPoses *poses = mf_sim_get_poses (sim, 1);
      double presence = smooth (0.3) * smooth (0.75);
      assert_near (poses->size[0], style == MF_STYLE_FADE ? 3 : 3 * presence);
      assert_near (poses->opacity[0], style == MF_STYLE_SCALE ? 1 : presence);
    }
}

static void
test_dying_starts_once (void)
{
  g_autoptr (MfSim) sim = start_point ("'lifecycle':{'adult':0.2,'dying':0.2}");
  MfShapeId id = spawn_from (sim, "z");

  g_assert_true (mf_sim_start_dying (sim, id, 1));
  g_assert_false (mf_sim_start_dying (sim, id, 0.1));
  run_ticks (sim, 49);
  assert_near (get_shape (sim, id).size, smooth (0.02));
  mf_sim_step (sim);
  g_assert_cmpuint (mf_sim_get_counts (sim).died[MF_CAUSE_DESTROYED], ==, 1);
}

static void
test_instant_death_keeps_the_first_cause (void)
{
  g_autoptr (MfSim) vanishing = start_point ("'lifecycle':{'adult':0.2}");
  g_autoptr (MfSim) fading = start_point ("'lifecycle':{'dying':5}");

  mf_sim_start_dying (vanishing, spawn_from (vanishing, "z"), 5);
  run_ticks (vanishing, 10);
  g_assert_cmpuint (mf_sim_get_counts (vanishing).died[MF_CAUSE_DESTROYED], ==, 1);

  g_assert_true (mf_sim_kill (fading, spawn_from (fading, "z")));
  g_assert_cmpuint (mf_sim_get_counts (fading).died[MF_CAUSE_AGE], ==, 1);
}

static void
test_limit_ignores_dying_shapes (void)
{
  g_autoptr (MfSim) sim =
      start_level ("'population_limit':7,'destroy_duration':0.4,'nodes':[{'id':'z'," POINT ",'rate':50}]");

  run_ticks (sim, 100);
  MfCounts counts = mf_sim_get_counts (sim);
  g_assert_cmpuint (counts.adult, ==, 7);
  g_assert_cmpuint (counts.dying, ==, 20);
  g_assert_cmpuint (counts.died[MF_CAUSE_LIMIT], ==, 73);
}

static void
test_destruction_without_a_candidate_is_lost (void)
{
  g_autoptr (MfSim) sim = start_level ("'destruction_rate':25,'nodes':[{'id':'z'," POINT "}]");

  run_ticks (sim, 100);
  for (int i = 0; i < 10; i++)
    spawn_from (sim, "z");
  run_ticks (sim, 6);
  g_assert_cmpuint (mf_sim_get_counts (sim).population, ==, 7);
}

static void
test_destruction_picks_uniformly (void)
{
  g_autoptr (MfSim) sim = start_point ("'size':1");
  int picks[4] = { 0 };

  for (guint32 seed = 0; seed < 2000; seed++)
    {
      mf_sim_restart (sim, seed);
      MfShapeId ids[5];
      for (int i = 0; i < 5; i++)
        ids[i] = spawn_from (sim, "z");
      mf_sim_start_dying (sim, ids[4], 1);

      MfShapeId picked = mf_sim_destroy_random (sim);
      g_assert_cmpuint (picked, !=, ids[4]);
      for (int i = 0; i < 4; i++)
        picks[i] += picked == ids[i];
    }
  for (int i = 0; i < 4; i++)
    g_assert_cmpint (ABS (picks[i] - 500), <, 80);
}

static void
test_satellites_share_a_lifecycle_only_if_uniform (void)
{
  for (int uniform = 0; uniform < 2; uniform++)
    {
      g_autoptr (MfSim) sim = start_point (
          "'satellites':{'count':5,'uniform_lifecycles':%s},'lifecycle':{'adult':[1,9]}", uniform ? "true" : "false");
      MfShape focal = get_shape (sim, spawn_from (sim, "z"));
      g_autoptr (GArray) shapes = get_shapes (sim);

      g_assert_cmpuint (shapes->len, ==, 6);
      for (guint i = 1; i < shapes->len; i++)
        g_assert_cmpint (shape_at (shapes, i)->adult == focal.adult, ==, uniform);
      mf_sim_run_to (sim, mf_level_tick_at (mf_sim_get_level (sim), focal.adult) - 1);
      g_assert_true (is_alive (sim, focal.id));
      mf_sim_step (sim);
      g_assert_false (is_alive (sim, focal.id));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lifecycle/three-phases", test_three_phases);
  g_test_add_func ("/lifecycle/kinds-of-life", test_kinds_of_life);
  g_test_add_func ("/lifecycle/lateness-comes-off-the-shrinking", test_lateness_comes_off_the_shrinking);
  g_test_add_func ("/lifecycle/style-says-what-presence-scales", test_style_says_what_presence_scales);
  g_test_add_func ("/lifecycle/dying-starts-once", test_dying_starts_once);
  g_test_add_func ("/lifecycle/instant-death-keeps-the-first-cause", test_instant_death_keeps_the_first_cause);
  g_test_add_func ("/lifecycle/limit-ignores-dying-shapes", test_limit_ignores_dying_shapes);
  g_test_add_func ("/lifecycle/destruction-without-a-candidate-is-lost", test_destruction_without_a_candidate_is_lost);
  g_test_add_func ("/lifecycle/destruction-picks-uniformly", test_destruction_picks_uniformly);
  g_test_add_func ("/lifecycle/satellites-share-a-lifecycle-only-if-uniform",
                   test_satellites_share_a_lifecycle_only_if_uniform);
  return g_test_run ();
}
