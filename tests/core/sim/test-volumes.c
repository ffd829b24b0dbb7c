/* Kill zones, life zones and entering, and their shortcuts against testing every shape in every tick. */

#include "support.h"

#include "sim/sim.h"

/* The age in ticks at which a shape from @zone first is dying or gone, or -1. */
static int
age_when_taken (MfSim *sim, const char *zone)
{
  MfShapeId id = spawn_from (sim, zone);

  for (int age = 0; age < 3000; age++, mf_sim_step (sim))
    if (!is_alive (sim, id) || get_shape (sim, id).phase == MF_PHASE_DYING)
      return age;
  return -1;
}

static void
test_volumes_take_shapes_by_the_rules (void)
{
  static const struct
  {
    const char *volume;
    const char *zone;
    int age;
  } cases[] = {
    { "'type':'kill_zone','scale':[3,3,3]", "'position':[1.5,-1.5,1.5]", 1 },
    { "'type':'kill_zone','scale':[3,3,3]", "'position':[1.501,0,0]", -1 },
    { "'type':'kill_zone','volume':'sphere','scale':[3,3,3]", "'position':[0,3,0]", 1 },
    { "'type':'kill_zone','volume':'sphere','scale':[3,3,3]", "'position':[2.2,2.2,0]", -1 },
    { "'type':'kill_zone','position':[0,0,25],'scale':[1,1,0.001]", "'spawn':{'speed':500}", 3 },
    { "'type':'kill_zone','position':[0,0,50.49]", "'spawn':{'speed':1}", 2500 },
    { "'type':'kill_zone','position':[0,-20.49,0]", "'spawn':{'acceleration':[0,-10,0]}", 100 },
    { "'type':'kill_zone','rotation':[0,0,45],'scale':[9,0.1,1]", "'position':[2,2,0]", 1 },
    { "'type':'kill_zone','position':[31.7,0,0]", "'position':[32.2,0,0]", 1 },
    { "'type':'kill_zone','position':[0,0,25],'scale':[1,1,1e-30]", "'spawn':{'speed':500}", 3 },
    { "'type':'kill_zone','scale':[1,0,1]", "'layer':0", -1 },
    { "'type':'kill_zone','enabled':false", "'layer':0", -1 },
    { "'type':'kill_zone','layers':[3,31]", "'layer':31", 1 },
    { "'type':'kill_zone','layers':[3,31]", "'layer':4", -1 },
    { "'type':'life_zone','position':[0,0,2.01]", "'spawn':{'speed':1}", 126 },
    { "'type':'life_zone','position':[0,0,2.01]", "'spawn':{'speed':-1}", -1 },
    { "'type':'life_zone','position':[0,0,3]", "'spawn':{'speed':100}", -1 }, /* through it between two ticks */
    { "'type':'life_zone','use':{'on':[{'time':1}],'start':[{'movement':{'by':[2,0,0]}}]}", "'layer':0", 50 },
    { "'type':'life_zone','use':{'on':[{'time':1}],'start':[{'enable':false}]}", "'layer':0", -1 },
    { "'type':'kill_zone','scale':[4,1,0.1],'spin':[0,-90,0]", "'position':[0,0,1.5]", 49 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (MfSim) sim =
          start_level ("'nodes':[{'id':'v',%s},{'id':'z'," POINT ",%s}]", cases[i].volume, cases[i].zone);

      g_test_message ("%s against %s", cases[i].volume, cases[i].zone);
      g_assert_cmpint (age_when_taken (sim, "z"), ==, cases[i].age);
    }
}

static void
test_causes_that_meet_are_ranked (void)
{
  static const struct
  {
    const char *lifecycle;
    double first, second; /* the zones' dying durations */
    MfCause cause;
    int gone_age;
  } cases[] = {
    { "'adult':0.02", 0, 0, MF_CAUSE_AGE, 1 },
    { "'adult':0.02,'dying':1", 2, 0, MF_CAUSE_ZONE, 1 },
    { "'adult':0.02,'dying':1", 0.2, 0.4, MF_CAUSE_AGE, 51 },
    { "'adult':9", 0.4, 0.2, MF_CAUSE_ZONE, 21 },
    { "'dying':9", 0.4, 0, MF_CAUSE_AGE, 1 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (MfSim) sim = start_level ("'nodes':[{'id':'a','type':'kill_zone','dying_duration':%g,'spin':[0,1,0]},"
                                           "{'id':'b','type':'kill_zone','dying_duration':%g},{'id':'z'," POINT
                                           ",'spawn':{'lifecycle':{%s}}}]",
                                           cases[i].first, cases[i].second, cases[i].lifecycle);
      MfShapeId id = spawn_from (sim, "z");

      run_ticks (sim, cases[i].gone_age - 1);
      g_assert_true (is_alive (sim, id));
      mf_sim_step (sim);
      g_assert_cmpuint (mf_sim_get_counts (sim).died[cases[i].cause], ==, 1);
    }
}

static void
test_a_lengthened_death_is_still_watched (void)
{
  g_autoptr (MfSim) sim = start_level ("'nodes':[{'id':'v','type':'kill_zone','position':[0,0,3.49]},"
                                       "{'id':'z'," POINT ",'spawn':{'speed':1,'lifecycle':{'adult':1,'dying':0.1}}}]");
  MfShapeId id = spawn_from (sim, "z");

  run_ticks (sim, 10);
  mf_sim_start_dying (sim, id, 10);
  mf_sim_run_to (sim, 149);
  g_assert_true (is_alive (sim, id));
  mf_sim_step (sim);
  g_assert_false (is_alive (sim, id));
}

static void
test_a_volume_that_the_game_moves_acts_where_it_is (void)
{
  g_autoptr (MfSim) sim = start_level ("'nodes':[{'id':'v','type':'kill_zone','position':[0,0,2]},{'id':'z'," POINT
                                       ",'spawn':{'speed':1}}]");
  MfShapeId id = spawn_from (sim, "z");

  run_ticks (sim, 10);
  mf_sim_move_node (sim, 0, (const double[]){ 0, 0, 4.49 }, NULL, NULL);
  mf_sim_run_to (sim, 199);
  g_assert_true (is_alive (sim, id));
  mf_sim_step (sim);
  g_assert_false (is_alive (sim, id));
}

static void
test_a_surface_is_inside_wherever_it_stands (void)
{
  const char *places[] = { "'position':[3,5,0],'scale':[0.3,0.3,0.3],'rotation':[10,20,30]",
                           "'position':[100,0,-700]" };

  for (int i = 0; i < 4; i++)
    {
      const char *kind = i % 2 ? "box" : "sphere";
      g_autoptr (MfSim) sim = start_level ("'nodes':[{'id':'z','type':'%s_zone',%s,'surface_only':true,'rate':50000},{'"
                                           "id':'k','type':'kill_zone','volume':'%s',%s}]",
                                           kind, places[i / 2], kind, places[i / 2]);

      run_ticks (sim, 2);
      g_assert_cmpuint (mf_sim_get_counts (sim).died[MF_CAUSE_ZONE], ==, 1000);
    }
}

static void
test_a_newborn_goes_by_where_a_life_zone_stood_at_its_birth (void)
{
  g_autoptr (MfSim) by_game = start_level ("'nodes':[{'id':'v','type':'life_zone'},{'id':'z'," POINT "}]");
  g_autoptr (MfSim) by_trigger =
      start_level ("'nodes':[{'id':'v','type':'life_zone'},{'id':'z'," POINT ",'use':{'on':[{'time':0}],"
                   "'start':[{'spawn_count':1},{'target':'v','movement':{'by':[10,0,0]}}]}}]");

  mf_sim_step (by_game);
  MfShapeId inside = spawn_from (by_game, "z");
  mf_sim_move_node (by_game, 0, (const double[]){ 10, 0, 0 }, NULL, NULL);
  MfShapeId outside = spawn_from (by_game, "z");
  g_autoptr (MfCheckpoint) checkpoint = mf_checkpoint_new (by_game);
  mf_checkpoint_restore (checkpoint, by_game);
  run_ticks (by_game, 5);
  g_assert_false (is_alive (by_game, inside));
  g_assert_true (is_alive (by_game, outside));

  mf_sim_step (by_trigger);
  g_assert_cmpuint (mf_sim_get_counts (by_trigger).population, ==, 1);
  mf_sim_step (by_trigger);
  g_assert_cmpuint (mf_sim_get_counts (by_trigger).died[MF_CAUSE_ZONE], ==, 1);
}

static void
test_a_newborn_enters_a_volume_enabled_in_its_tick (void)
{
  g_autoptr (MfSim) sim = start_level (
      "'nodes':[{'id':'a','type':'group','use':{'on':[{'enter':'p'}],'start':[{'wait':0.02}]}},{'id':'p','type':'prop',"
      "'enabled':false},"
      "{'id':'z'," POINT ",'use':{'on':[{'time':0}],'start':[{'spawn_count':1},{'target':'p','enable':true}]}}]");

  for (int tick = 1; tick < 6; tick++)
    {
      mf_sim_step (sim);
      g_assert_cmpint (mf_sim_get_node (sim, 0, 1).state, ==, tick == 2 ? MF_USE_START : MF_USE_NONE);
    }
}

/* An offset of nothing has a shape tested exactly against every volume in every tick: the plain path. */
static void
step_plainly (MfSim *sim)
{
  mf_sim_step (sim);
  for (guint32 slot = 0; slot < sim->population.records.count; slot++)
    mf_sim_set_offset (sim, mf_population_id (&sim->population, slot), ORIGIN);
}

static guint
assert_same_events (MfSim *a, MfSim *b)
{
  guint by_zones = 0;

  for (const MfEvent *event; (event = mf_sim_next_event (a)) != NULL;)
    {
      const MfEvent *other = mf_sim_next_event (b);

      g_assert_nonnull (other);
      g_assert_cmpint (event->kind, ==, other->kind);
      g_assert_cmpint (event->tick, ==, other->tick);
      g_assert_cmpint (event->node, ==, other->node);
      g_assert_cmpuint (event->shape, ==, other->shape);
      g_assert_cmpint (event->by, ==, other->by);
      by_zones += event->by != MF_NO_NODE;
    }
  g_assert_null (mf_sim_next_event (b));
  return by_zones;
}

static void
test_shortcuts_match_testing_every_tick (void)
{
  const guint32 kinds = MF_EVENT_DYING | MF_EVENT_GONE | MF_EVENT_STATE;
  guint taken = 0;

  for (guint32 seed = 0; seed < (g_test_thorough () ? 5000 : 120); seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (MfSim) plain = start_random_level (random);
      g_autoptr (MfSim) quick = mf_sim_new (mf_sim_get_level (plain), NULL);

      quick->kernels = mf_kernels_get (seed % 4) ?: quick->kernels;
      mf_sim_set_events (plain, kinds);
      mf_sim_set_events (quick, kinds);
      for (int tick = 0; tick < 300; tick++)
        {
          step_plainly (plain);
          mf_sim_step (quick);
          taken += assert_same_events (plain, quick);
        }
    }
  g_assert_cmpuint (taken, >, 2000);
}

/* A hub, perhaps mirrored or squashed, with a wheel that carries two kill zones round through a cloud. */
static MfSim *
start_random_carousel (GRand *random)
{
  static const char *const kinds[] = { "box", "sphere", "cylinder" };
  static const char *const hubs[] = { "1,1,1", "-1,1,1", "2,2,2", "1,0.5,1" };
  static const char *const motions[] = { "", ",'acceleration':[0,-2,0]", ",'drag':[0,2],'swirl':[-90,90]" };
  int away = g_rand_boolean (random) ? 0 : 3000;
  int fastest = g_rand_boolean (random) ? 90 : 20000;

#define PICK(list) (list)[g_rand_int_range (random, 0, G_N_ELEMENTS (list))]
#define WITHIN(most) g_rand_int_range (random, -(most), (most) + 1)
  return start_level (
      "'nodes':[{'id':'hub','type':'group','position':[%d,1,0],'rotation':[%d,%d,0],'scale':[%s],'children':[{'id':'"
      "wheel'"
      ",'type':'group','position':[0,%d,1],'rotation':[0,%d,%d],'spin':[%d,%d,%d],'children':[{'id':'a','type':'kill_"
      "zone',"
      "'volume':'%s','position':[2,0,%d],'scale':[0.05,1,2]},{'id':'b','type':'kill_zone','volume':'%s','position':[-1,"
      "%d,0],"
      "'dying_duration':0.3}]}]},{'id':'z','type':'sphere_zone','position':[%d,0,0],'scale':[5,5,5],'rate':60,'spawn':{"
      "'direction':'random','speed':[0,%d],'satellites':{'count':[0,1]},'lifecycle':{'adult':[1,6],'dying':0.5}%s}}]",
      away, WITHIN (180), WITHIN (180), PICK (hubs), WITHIN (1), WITHIN (180), WITHIN (180), WITHIN (fastest),
      WITHIN (fastest), WITHIN (fastest), PICK (kinds), WITHIN (2), PICK (kinds), WITHIN (2), away,
      g_rand_int_range (random, 0, 5), PICK (motions));
}

static void
test_circuits_match_testing_every_tick (void)
{
  guint rounds = g_test_thorough () ? 3000 : 60, taken = 0, kept = 0;

  for (guint32 seed = 0; seed < rounds; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (MfSim) plain = start_random_carousel (random);
      g_autoptr (MfSim) quick = mf_sim_new (mf_sim_get_level (plain), NULL);

      quick->kernels = mf_kernels_get (seed % 4) ?: quick->kernels;
      mf_sim_set_events (plain, MF_EVENT_DYING | MF_EVENT_GONE);
      mf_sim_set_events (quick, MF_EVENT_DYING | MF_EVENT_GONE);
      for (int tick = 0; tick < 400; tick++)
        {
          if (tick == 300)
            {
              kept += quick->volumes.swept.count == 0;
              mf_sim_move_node (plain, 1 + (int) seed % 2, (const double[]){ 0.5, 0, 1 }, NULL, NULL);
              mf_sim_move_node (quick, 1 + (int) seed % 2, (const double[]){ 0.5, 0, 1 }, NULL, NULL);
            }
          step_plainly (plain);
          mf_sim_step (quick);
          taken += assert_same_events (plain, quick);
        }
    }

  /* All but the squashed, a quarter, keep to their circuits until they are moved. */
  g_assert_cmpuint (kept, >, rounds * 2 / 3);
  g_assert_cmpuint (taken, >, 20 * rounds);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/volumes/volumes-take-shapes-by-the-rules", test_volumes_take_shapes_by_the_rules);
  g_test_add_func ("/volumes/causes-that-meet-are-ranked", test_causes_that_meet_are_ranked);
  g_test_add_func ("/volumes/a-lengthened-death-is-still-watched", test_a_lengthened_death_is_still_watched);
  g_test_add_func ("/volumes/a-volume-that-the-game-moves-acts-where-it-is",
                   test_a_volume_that_the_game_moves_acts_where_it_is);
  g_test_add_func ("/volumes/a-surface-is-inside-wherever-it-stands", test_a_surface_is_inside_wherever_it_stands);
  g_test_add_func ("/volumes/a-newborn-goes-by-where-a-life-zone-stood-at-its-birth",
                   test_a_newborn_goes_by_where_a_life_zone_stood_at_its_birth);
  g_test_add_func ("/volumes/a-newborn-enters-a-volume-enabled-in-its-tick",
                   test_a_newborn_enters_a_volume_enabled_in_its_tick);
  g_test_add_func ("/volumes/shortcuts-match-testing-every-tick", test_shortcuts_match_testing_every_tick);
  g_test_add_func ("/volumes/circuits-match-testing-every-tick", test_circuits_match_testing_every_tick);
  return g_test_run ();
}
