/* Shapes that make spawns: when, where, how many, and with what. */

#include "probes.h"

#define CHILD "{'id':'c'," POINT ",'position':[9,9,9]}"

static MfSim *
start_parent (const char *entry)
{
  return start_level (
      "'nodes':[{'id':'z'," ONCE
      ",'spawn':{'speed':1,'satellites':{'count':1},'lifecycle':{'growing':0.2,'adult':0.4,'dying':0.4},"
      "'offspring':[{'zone':'c',%s}]}}," CHILD "]",
      entry);
}

static void
test_each_moment_comes_once_where_the_parent_is (void)
{
  const struct
  {
    const char *entry;
    int tick;
  } cases[] = { { "'when':'adult'", 11 }, { "'when':'dying'", 31 }, { "'when':'gone'", 51 } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (MfSim) sim = start_parent (cases[i].entry);

      g_assert_cmpuint (population_at (sim, cases[i].tick - 1, "c"), ==, 0);
      g_assert_cmpuint (population_at (sim, cases[i].tick, "c"), ==, 1);
      g_assert_cmpuint (counts_at (sim, 100).population, ==, 1);
      assert_point (position_at (sim, 100), 0, 0, (cases[i].tick - 1) / 50.0);
    }
}

static void
test_living_follows_its_rate (void)
{
  g_autoptr (MfSim) sim = start_parent ("'when':'living','rate':33.3");

  for (int age = 0; age < 60; age++)
    g_assert_cmpuint (population_at (sim, 1 + age, "c"), ==, MIN (age, 49) * 333 / 500);
}

static void
test_causes_choose_and_a_destruction_waits_a_tick (void)
{
  g_autoptr (MfSim) aged = start_parent ("'causes':['destroyed']");
  g_autoptr (MfSim) sim = start_parent ("'when':'dying','causes':['destroyed']");
  g_autoptr (MfSim) resumed = mf_sim_new (mf_sim_get_level (sim), NULL);

  g_assert_cmpuint (population_at (aged, 100, "c"), ==, 0);
  mf_sim_kill (sim, nth_shape_at (sim, 26, 0).id);
  g_assert_cmpuint (population_at (sim, 26, "c"), ==, 0);

  g_autoptr (MfCheckpoint) checkpoint = mf_checkpoint_new (sim);
  mf_checkpoint_restore (checkpoint, resumed);
  assert_point (nth_shape_at (resumed, 27, 1).position, 0, 0, 0.5);
  g_assert_cmpint (nth_shape_at (resumed, 27, 1).birth_tick, ==, 27);
}

static void
test_velocity_and_colour_are_inherited (void)
{
  g_autoptr (MfSim) sim = start_parent ("'inherit_velocity':0.5,'inherit_color':true");
  MfShape parent = nth_shape_at (sim, 1, 0);
  MfShape child = nth_shape_at (sim, 151, 0);

  assert_point (child.position, 0, 0, 2);
  g_assert_cmpmem (child.color, sizeof child.color, parent.color, sizeof parent.color);
}

static void
test_the_pattern_keeps_its_turn_and_scale (void)
{
  g_autoptr (MfSim) sim = start_level (
      "'nodes':[{'id':'z'," ONCE
      ",'position':[0,5,0],'spawn':{'lifecycle':{'adult':0.02},'offspring':[{'zone':'c','count':20},{'zone':'off'}]}},"
      "{'id':'c','type':'sphere_zone','surface_only':true,'position':[100,0,0],'scale':[2,2,2],'spawn':{'direction':'"
      "outward','speed':1}},{'id':'off'," POINT ",'enabled':false}]");
  g_autoptr (GArray) shapes = shapes_at (sim, 52);

  g_assert_cmpuint (shapes->len, ==, 20);
  for (guint i = 0; i < shapes->len; i++)
    assert_near (distance_between (shape_at (shapes, i)->position, (const float[]){ 0, 5, 0 }), 3);
  assert_near (distance_between (get_shape (sim, spawn_from (sim, "c")).position, (const float[]){ 100, 0, 0 }), 2);
}

static void
test_they_come_by_parent_and_then_by_list (void)
{
  g_autoptr (MfSim) sim = start_level (
      "'nodes':[{'id':'z'," POINT ",'waves':[{'count':2}],'spawn':{'lifecycle':{'growing':0.1,'adult':1e-6},"
      "'offspring':[{'zone':'a'},{'zone':'b','when':'adult'},{'zone':'c','when':'dying'}]}},{'id':'a'," POINT
      "},{'id':'b'," POINT "}," CHILD ",{'id':'last'," POINT ",'waves':[{'at':0.12,'count':1}]}]");

  run_ticks (sim, 6);
  g_autofree char *zones = list_zones (sim);
  g_assert_cmpstr (zones, ==, "last a b c a b c");
}

static void
test_rain_splashes_on_the_roof (void)
{
  g_autoptr (MfSim) sim = start_level (
      "'nodes':[{'id':'z'," ONCE
      ",'position':[0,10,0],'spawn':{'direction':'up','speed':-170,'offspring':[{'zone':'c'}]}},"
      "{'id':'c'," POINT
      ",'spawn':{'direction':'up','speed':1}},{'id':'roof','type':'kill_zone','position':[0,2,0],'scale':[4,0.2,4]}]");

  assert_point (position_at (sim, 4), 0, 2.1, 0);
  assert_point (position_at (sim, 54), 0, 3.1, 0);
}

static void
test_a_birth_names_its_parent (void)
{
  g_autoptr (MfSim) sim = start_parent ("'count':1");
  guint64 key = nth_shape_at (sim, 1, 0).key;

  mf_sim_set_events (sim, MF_EVENT_BORN | MF_EVENT_POSITIONS);
  run_ticks (sim, 60);

  const MfEvent *event = mf_sim_next_event (sim);
  g_assert_true (event->has_parent && event->parent_key == key);
  assert_point (event->position, 0, 0, 1);
}

static void
test_a_cycle_makes_one_generation_a_tick (void)
{
  g_autoptr (MfSim) sim =
      start_level ("'nodes':[{'id':'z'," ONCE
                   ",'spawn':{'lifecycle':{'dying':9},'offspring':[{'zone':'z','when':'dying','count':2}]}}]");
  g_autoptr (MfSim) cells =
      start_level ("'nodes':[{'id':'z'," ONCE ",'limit':50,'spawn':{'speed':1,'lifecycle':{'adult':0.02},"
                   "'offspring':[{'zone':'z','count':1000,'inherit_velocity':1e9}]}}]");

  g_assert_cmpuint (counts_at (sim, 5).population, ==, 63);
  g_assert_cmpuint (counts_at (cells, 300).population, ==, 50);
  g_assert_true (isfinite (position_at (cells, 300)[2]));
}

static void
test_a_limit_that_destroys_does_not_drive_a_cycle (void)
{
  for (int slow = 0; slow < 2; slow++)
    {
      g_autoptr (MfSim) cells =
          start_level ("'population_limit':100,'destroy_duration':%g,'nodes':[{'id':'z'," ONCE
                       ",'spawn':{'lifecycle':{'adult':0.1},'offspring':[{'zone':'mix','count':2}]}},"
                       "{'id':'mix','type':'composite_zone','members':['z']}]",
                       slow * 0.02);

      g_assert_cmpuint (counts_at (cells, 200).adult, >, 0);
      g_assert_cmpuint (counts_at (cells, 200).spawned, <, 200 * 2 * 100);
    }

  g_autoptr (MfSim) no_cycle = start_level (
      "'nodes':[{'id':'z'," POINT
      ",'limit':2,'limit_policy':'oldest','waves':[{'count':5}],'spawn':{'offspring':[{'zone':'c'}]}}," CHILD "]");
  g_assert_cmpuint (population_at (no_cycle, 2, "c"), ==, 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/offspring/each-moment-comes-once-where-the-parent-is",
                   test_each_moment_comes_once_where_the_parent_is);
  g_test_add_func ("/offspring/living-follows-its-rate", test_living_follows_its_rate);
  g_test_add_func ("/offspring/causes-choose-and-a-destruction-waits-a-tick",
                   test_causes_choose_and_a_destruction_waits_a_tick);
  g_test_add_func ("/offspring/velocity-and-colour-are-inherited", test_velocity_and_colour_are_inherited);
  g_test_add_func ("/offspring/the-pattern-keeps-its-turn-and-scale", test_the_pattern_keeps_its_turn_and_scale);
  g_test_add_func ("/offspring/they-come-by-parent-and-then-by-list", test_they_come_by_parent_and_then_by_list);
  g_test_add_func ("/offspring/rain-splashes-on-the-roof", test_rain_splashes_on_the_roof);
  g_test_add_func ("/offspring/a-birth-names-its-parent", test_a_birth_names_its_parent);
  g_test_add_func ("/offspring/a-cycle-makes-one-generation-a-tick", test_a_cycle_makes_one_generation_a_tick);
  g_test_add_func ("/offspring/a-limit-that-destroys-does-not-drive-a-cycle",
                   test_a_limit_that_destroys_does_not_drive_a_cycle);
  return g_test_run ();
}
