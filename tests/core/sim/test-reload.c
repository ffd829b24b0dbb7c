/* Reloading: what a game keeps of itself in an edited level, and what it is told that it has lost. */

#include "support.h"

#include "scratch.h"

#define LIFE(seconds) "'lifecycle':{'adult':" #seconds "}"

/* Returns the losses, a line each. */
static char *
reload_from (MfSim *sim, const MfSnapshot *save, const char *members)
{
  g_autoptr (MfSim) edited = start_level ("%s", members);
  GString *lines = g_string_new (NULL);
  MfProblems *losses = NULL;
  MfFailure failure;

  if (!mf_sim_reload (sim, mf_sim_get_level (edited), save != NULL ? save->data : NULL, save != NULL ? save->size : 0,
                      &losses, &failure))
    g_error ("%s", failure.message);
  for (gsize i = 0; i < mf_problems_get_count (losses); i++)
    g_string_append_printf (lines, "%s\n", mf_problems_get (losses, i)->message);
  mf_problems_free (losses);
  return g_string_free (lines, FALSE);
}

static void
reload_whole (MfSim *sim, const char *members)
{
  g_autofree char *losses = reload_from (sim, NULL, members);

  g_assert_cmpstr (losses, ==, "");
}

static void
reload_losing (MfSim *sim, const char *members, const char *words)
{
  g_autofree char *losses = reload_from (sim, NULL, members);

  assert_contains (losses, words);
}

static void
test_shapes_keep_what_they_drew (void)
{
  g_autoptr (MfSim) sim = start_point ("'speed':1,'size':2,'shapes':['a:rock']," LIFE (2));
  MfShapeId old = spawn_from (sim, "z");

  mf_sim_set_events (sim, MF_EVENT_GONE);
  mf_sim_set_tag (sim, old, 5);
  run_ticks (sim, 50);
  reload_whole (sim, "'nodes':[{'id':'p','type':'prop','shape':'a:tree'},{'id':'q','type':'prop','shape':'a:rock'},"
                     "{'id':'z'," POINT ",'position':[9,0,0],'layer':3,'spawn':{'speed':4,'size':3," LIFE (0.5) "}}]");

  MfShapeId young = spawn_from (sim, "z");
  run_ticks (sim, 10);
  assert_point (get_shape (sim, old).position, 0, 0, 1.2);
  assert_point (get_shape (sim, young).position, 9, 0, 0.8);
  g_assert_true (get_shape (sim, old).size == 2 && get_shape (sim, young).size == 3);
  g_assert_cmpstr (mf_level_get_shape_name (mf_sim_get_level (sim), get_shape (sim, old).shape), ==, "a:rock");
  g_assert_true (get_shape (sim, old).zone == 2 && get_shape (sim, old).layer == 3 && get_shape (sim, old).tag == 5);
  g_assert_true (mf_sim_get_poses (sim, 1)->zone[0] == 2 && mf_sim_get_poses (sim, 1)->zone[1] == 2);
  g_assert_cmpuint (mf_sim_get_population (sim, 2), ==, 2);

  run_ticks (sim, 40);
  g_assert_cmpint (mf_sim_next_event (sim)->tick, ==, 75);

  const MfEvent *gone = mf_sim_next_event (sim);
  g_assert_true (gone->tick == 100 && gone->shape == old && gone->node == 2);
  g_assert_cmpuint (mf_sim_get_population (sim, 2), ==, 0);
}

static void
test_old_shapes_obey_the_new_rules (void)
{
  g_autoptr (MfSim) sim = start_point ("'speed':0,'space':'zone'");
  MfShapeId oldest = spawn_from (sim, "z"), second = spawn_from (sim, "z");

  reload_whole (sim, "'nodes':[{'id':'z'," POINT ",'limit':1,'limit_policy':'oldest','spawn':{'speed':1,"
                     "'offspring':[{'zone':'spark'}]}},{'id':'spark'," POINT "},"
                     "{'id':'k','type':'kill_zone','position':[5,0,0]},"
                     "{'id':'end','type':'group','use':{'on':[{'cleared':'z'}],'start':[{'set_flag':'won'}]}}]");
  run_ticks (sim, 3);
  g_assert_true (!is_alive (sim, oldest) && is_alive (sim, second) && !mf_sim_get_flag (sim, "won"));
  g_assert_cmpuint (mf_sim_get_population (sim, 1), ==, 1);

  /* It is still carried, and so into the kill zone. */
  mf_sim_move_node (sim, 0, (double[]){ 5, 0, 0 }, NULL, NULL);
  run_ticks (sim, 3);
  g_assert_true (!is_alive (sim, second) && mf_sim_get_flag (sim, "won"));
}

static void
test_shapes_without_a_zone_a_route_or_a_model_are_reported (void)
{
#define ZONES(a, b) "{'id':'a'," POINT ",'spawn':{" a "}},{'id':'b'," POINT ",'spawn':{" b "}}"
  g_autoptr (MfSim) sim = start_level (
      "'nodes':[{'id':'c'," POINT
      "},{'id':'r','type':'route','points':[[0,0,0],[9,0,0]]}," ZONES ("'route':'r'", "'shapes':['a:rock']") "]");
  MfShapeId a = spawn_from (sim, "a"), b = spawn_from (sim, "b"), c = spawn_from (sim, "c");
  g_autofree char *losses = reload_from (sim, NULL, "'nodes':[" ZONES ("", "'shapes':['sphere']") "]");

  assert_contains (losses, "The shapes of “c” are removed");
  assert_contains (losses, "Shapes of “a” are removed: the route");
  assert_contains (losses, "Shapes of “b” look different");
  g_assert_true (!is_alive (sim, a) && !is_alive (sim, c) && get_shape (sim, b).shape == MF_SHAPE_SPHERE);
  g_assert_cmpuint (mf_sim_get_counts (sim).died[MF_CAUSE_DESTROYED], ==, 2);
}

#define GATE(position, first)                                                                                          \
  "{'id':'gate','type':'prop','position':" position ",'use':{'start':[" first ",{'set_flag':'open'}]}}"
#define RISE "{'movement':{'by':[0,10,0],'duration':1,'easing':'linear'}}"

static void
test_sequences_go_on_where_they_fit (void)
{
  g_autoptr (MfSim) sim = start_level ("'nodes':[" GATE ("[0,0,0]", RISE) "]");

  mf_sim_use (sim, 0);
  run_ticks (sim, 11);
  reload_whole (sim, "'nodes':[{'id':'new','type':'group'}," GATE ("[0,0,0]", RISE) "]");
  run_ticks (sim, 15);
  assert_near (mf_sim_get_node (sim, 1, 1).matrix[13], 5);

  reload_losing (sim, "'nodes':[" GATE ("[0,-1,0]", RISE) "]", "“gate” had been moved");
  run_ticks (sim, 25);
  assert_near (mf_sim_get_node (sim, 0, 1).matrix[13], -1);
  g_assert_true (mf_sim_get_flag (sim, "open"));

  mf_sim_use (sim, 0);
  run_ticks (sim, 5);
  reload_losing (sim, "'nodes':[" GATE ("[0,-1,0]", "{'wait':1}") "]", "The sequence of “gate” is stopped");
  g_assert_cmpint (mf_sim_get_node (sim, 0, 1).state, ==, MF_USE_NONE);
}

static void
count_call (MfSim *sim, int node, void *calls)
{
  ++*(int *) calls;
}

static void
test_the_games_sequences_and_holds_follow_their_nodes (void)
{
  g_autoptr (MfSim) sim = start_level ("'nodes':[" GATE ("[0,0,0]", RISE) ",{'id':'a','type':'group'},"
                                                                          "{'id':'b','type':'group'}]");
  MfTrigger wait = mf_trigger_default ();
  int calls = 0;

  wait.wait = 1;
  mf_sim_run_sequence (sim, 1, &wait, 1, count_call, &calls);
  wait.target = 2;
  mf_sim_run_sequence (sim, 0, &wait, 1, count_call, &calls);
  mf_sim_hold (sim, 0, MF_PART_MOVEMENT);
  mf_sim_use (sim, 0);
  run_ticks (sim, 5);

  g_autofree char *losses = reload_from (sim, NULL, "'nodes':[{'id':'a','type':'group'}," GATE ("[0,0,0]", RISE) "]");
  assert_contains (losses, "held on “gate” is released");
  assert_contains (losses, "The game’s sequence on “gate” is stopped");
  run_ticks (sim, 50);
  g_assert_true (calls == 1 && mf_sim_get_flag (sim, "open"));
}

static void
test_rates_and_waves_keep_their_clocks (void)
{
#define SOURCES(rate, waves) "'nodes':[{'id':'r'," POINT ",'rate':" rate "},{'id':'w'," POINT ",'waves':[" waves "]}]"
  g_autoptr (MfSim) sim = start_level (SOURCES ("1", "{'at':0.2,'count':1},{'at':2,'count':10}"));

  mf_sim_set_rate (sim, 0, 2);
  run_ticks (sim, 40);
  reload_whole (sim, SOURCES ("1", "{'at':0.2,'count':3},{'at':2,'count':10},{'at':1,'count':100}"));
  run_ticks (sim, 10);
  g_assert_cmpuint (mf_sim_get_population (sim, 0), ==, 2);
  g_assert_cmpuint (mf_sim_get_population (sim, 1), ==, 101);

  reload_losing (sim, SOURCES ("7", "{'at':2,'count':20}"), "The rate of “r” had been set in play");
  run_ticks (sim, 50);
  g_assert_cmpuint (mf_sim_get_population (sim, 0), ==, 9);
  g_assert_cmpuint (mf_sim_get_population (sim, 1), ==, 121);
}

static void
test_a_debt_lasts_while_its_wave_does (void)
{
#define QUEUE(limit, waves) "'nodes':[{'id':'w'," POINT ",'limit':" limit ",'waves':[" waves "]}]"
  g_autoptr (MfSim) sim = start_level (QUEUE ("1", "{'count':5}"));

  run_ticks (sim, 5);
  reload_whole (sim, QUEUE ("3", "{'count':5},{'at':9,'count':1}"));
  run_ticks (sim, 5);
  g_assert_cmpuint (mf_sim_get_population (sim, 0), ==, 3);
  reload_losing (sim, QUEUE ("9", "{'count':6}"), "Spawns that “w” still owed");
}

static void
test_what_lay_on_a_floor_falls_when_it_goes (void)
{
#define DROP "{'id':'z'," POINT ",'position':[0,1,0],'spawn':{'speed':0,'acceleration':[0,-10,0]}}"
#define FLOOR "{'id':'floor','type':'barrier','position':[0,-0.5,0],'bounce':0}"
  g_autoptr (MfSim) sim = start_level ("'nodes':[" DROP "," FLOOR "]");
  MfShapeId shape = spawn_from (sim, "z");

  run_ticks (sim, 100);
  reload_whole (sim, "'nodes':[{'id':'wall','type':'barrier','position':[9,0,0]}," FLOOR "," DROP "]");
  run_ticks (sim, 50);
  assert_point (get_shape (sim, shape).position, 0, 0, 0);
  reload_whole (sim, "'nodes':[" DROP "]");
  run_ticks (sim, 50);
  assert_point (get_shape (sim, shape).position, 0, -5, 0);
}

static void
test_saves_load_into_a_patched_level (void)
{
#define STREAM(more, speed) "'nodes':[" more "{'id':'z'," POINT ",'spawn':{'speed':" speed "}}]"
#define NEW_NODE "{'id':'new','type':'box_zone'},"
  g_autoptr (MfSim) old = start_level (STREAM ("", "1"));
  g_autoptr (MfSim) sim = start_level (STREAM (NEW_NODE, "3"));
  MfShapeId shape = spawn_from (old, "z");
  MfFailure failure;

  run_ticks (old, 50);
  MfSnapshot *lasting = mf_sim_take_lasting_snapshot (old), *plain = mf_sim_take_snapshot (old);

  g_assert_false (mf_sim_restore (sim, lasting->data, lasting->size, &failure));
  g_assert_cmpint (failure.code, ==, MF_ERROR_SNAPSHOT_FOREIGN);
  g_assert_false (mf_sim_reload (sim, mf_sim_get_level (sim), plain->data, plain->size, NULL, &failure));
  assert_contains (failure.message, "does not carry its level");
  g_assert_false (mf_sim_reload (sim, mf_sim_get_level (sim), lasting->data, lasting->size - 1, NULL, &failure));
  g_assert_cmpint (failure.code, ==, MF_ERROR_SNAPSHOT_DAMAGED);
  g_assert_cmpint (mf_sim_get_tick (sim), ==, 0);

  g_autofree char *none = reload_from (sim, lasting, STREAM (NEW_NODE, "3"));
  g_assert_cmpstr (none, ==, "");
  assert_point (get_shape (sim, shape).position, 0, 0, 1);

  /* A plain one is whole where the simulation still has its level, and drawn again where only values differ. */
  g_free (reload_from (old, plain, STREAM (NEW_NODE, "3")));
  g_assert_cmphex (mf_sim_get_hash (old), ==, mf_sim_get_hash (sim));

  g_autofree char *losses = reload_from (sim, plain, STREAM ("", "2"));
  assert_contains (losses, "drawn again");
  assert_point (get_shape (sim, shape).position, 0, 0, 2);
  mf_snapshot_free (lasting);
  mf_snapshot_free (plain);
}

static void
test_another_tick_rate_is_refused (void)
{
  g_autoptr (MfSim) sim = start_point ("'size':1");
  g_autoptr (MfSim) other = start_level ("'tick_rate':60");
  guint64 hash = mf_sim_get_hash (sim);
  MfFailure failure;

  g_assert_false (mf_sim_reload (sim, mf_sim_get_level (other), NULL, 0, NULL, &failure));
  assert_contains (failure.message, "60 ticks");
  g_assert_cmphex (mf_sim_get_hash (sim), ==, hash);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/reload/shapes-keep-what-they-drew", test_shapes_keep_what_they_drew);
  g_test_add_func ("/reload/old-shapes-obey-the-new-rules", test_old_shapes_obey_the_new_rules);
  g_test_add_func ("/reload/shapes-without-a-zone-a-route-or-a-model-are-reported",
                   test_shapes_without_a_zone_a_route_or_a_model_are_reported);
  g_test_add_func ("/reload/sequences-go-on-where-they-fit", test_sequences_go_on_where_they_fit);
  g_test_add_func ("/reload/the-games-sequences-and-holds-follow-their-nodes",
                   test_the_games_sequences_and_holds_follow_their_nodes);
  g_test_add_func ("/reload/rates-and-waves-keep-their-clocks", test_rates_and_waves_keep_their_clocks);
  g_test_add_func ("/reload/a-debt-lasts-while-its-wave-does", test_a_debt_lasts_while_its_wave_does);
  g_test_add_func ("/reload/what-lay-on-a-floor-falls-when-it-goes", test_what_lay_on_a_floor_falls_when_it_goes);
  g_test_add_func ("/reload/saves-load-into-a-patched-level", test_saves_load_into_a_patched_level);
  g_test_add_func ("/reload/another-tick-rate-is-refused", test_another_tick_rate_is_refused);
  return g_test_run ();
}
