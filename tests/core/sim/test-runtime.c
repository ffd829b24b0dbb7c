/* What a game relies on: advancing, blending, events, handles and behaviours. */

#include "support.h"

static void
test_advance_caps_its_catching_up (void)
{
  g_autoptr (MfSim) sim = start_point ("'size':1");

  g_assert_cmpint (mf_sim_advance (sim, 0.05), ==, 2);
  assert_near (mf_sim_get_blend (sim), 0.5);
  g_assert_cmpint (mf_sim_advance (sim, -3), ==, 0);
  g_assert_cmpint (mf_sim_advance (sim, NAN), ==, 0);
  assert_near (mf_sim_get_blend (sim), 0.5);
  g_assert_cmpint (mf_sim_advance (sim, 1e300), ==, 13);
  g_assert_cmpint (mf_sim_advance (sim, INFINITY), ==, 12);

  mf_sim_restart (sim, 1);
  for (int frame = 0; frame < 1440; frame++)
    mf_sim_advance (sim, 1 / 144.0);
  g_assert_cmpint (mf_sim_get_tick (sim), ==, 500);
}

static void
test_poses_blend_between_ticks (void)
{
  g_autoptr (MfSim) sim = start_level (
      "'nodes':[{'id':'z'," POINT ",'spawn':{'speed':10,'oscillation':{'direction':'up','amplitude':1,'frequency':2},"
      "'lifecycle':{'growing':1}}},{'id':'arm','type':'group','spin':[0,900,0],'children':[{'id':'tip','type':'prop','"
      "position':[0,0,1]}]}]");

  spawn_from (sim, "z");
  g_assert_cmpfloat (mf_sim_get_poses (sim, 0.25f)->position[2][0], ==, 0);
  run_ticks (sim, 10);

  const MfPoses *poses = mf_sim_get_poses (sim, 0.25f);
  double age = 9.25 / 50;
  assert_near (poses->position[2][0], 10 * age);
  assert_near (poses->position[1][0], sin (2 * G_PI * 2 * age));
  assert_near (poses->size[0], smooth (age));
  assert_near (mf_sim_get_node (sim, 2, 0.25f).matrix[12], sin (5 * G_PI * age));
}

static void
test_prewarm_starts_later_and_silently (void)
{
  g_autoptr (MfSim) first = start_level ("'prewarm':2,'nodes':[{'id':'z'," POINT ",'rate':10}]");
  MfSimOptions options = mf_sim_options_default (mf_sim_get_level (first));

  options.events = MF_EVENT_BORN;
  g_autoptr (MfSim) warm = mf_sim_new (mf_sim_get_level (first), &options);
  options.prewarm = FALSE;
  g_autoptr (MfSim) cold = mf_sim_new (mf_sim_get_level (first), &options);

  g_assert_cmpint (mf_sim_get_tick (warm), ==, 100);
  g_assert_null (mf_sim_next_event (warm));
  g_assert_cmpint (mf_sim_get_tick (cold), ==, 0);
  mf_sim_run_to (cold, 100);
  g_assert_cmpuint (mf_sim_get_hash (cold), ==, mf_sim_get_hash (warm));
}

static void
test_properties_reach_the_game (void)
{
  g_autoptr (MfSim) sim = start_level (
      "'properties':{'gold':12345678901234567890123},'nodes':[{'id':'a','type':'prop','properties':['key']}]");

  g_assert_nonnull (strstr (mf_level_get_properties (mf_sim_get_level (sim)), "12345678901234567890123"));
  g_assert_nonnull (strstr (mf_level_get_node_properties (mf_sim_get_level (sim), 0), "\"key\""));
}

static void
test_events_tell_a_life (void)
{
  g_autoptr (MfSim) sim =
      start_level ("'nodes':[{'id':'z'," POINT "},{'id':'k','type':'kill_zone','dying_duration':0.1}]");
  const MfEventKind kinds[] = { MF_EVENT_BORN, MF_EVENT_DYING, MF_EVENT_GONE };
  const int ticks[] = { 0, 1, 6 };

  mf_sim_set_events (sim, MF_EVENT_BORN | MF_EVENT_DYING | MF_EVENT_GONE);
  MfShapeId id = spawn_from (sim, "z");
  mf_sim_set_tag (sim, id, 42);
  run_ticks (sim, 10);
  for (int i = 0; i < 3; i++)
    {
      const MfEvent *event = mf_sim_next_event (sim);

      g_assert_cmpint (event->kind, ==, kinds[i]);
      g_assert_cmpint (event->tick, ==, ticks[i]);
      g_assert_cmpuint (event->shape, ==, id);
      g_assert_cmpuint (event->tag, ==, i > 0 ? 42 : 0);
      g_assert_cmpint (event->by, ==, i == 1 ? 1 : MF_NO_NODE);
      g_assert_true (i == 0 || event->cause == MF_CAUSE_ZONE);
    }
  g_assert_null (mf_sim_next_event (sim));
}

static gboolean
do_nothing (MfSim *sim, MfShapeId shape, void *data, void *user_data)
{
  return TRUE;
}

static void
test_a_stale_handle_does_nothing (void)
{
  g_autoptr (MfSim) sim = start_point ("'size':1");
  int behaviour = mf_sim_register_behaviour (sim, "idle", 0, do_nothing, NULL);
  MfShapeId gone = spawn_from (sim, "z");

  mf_sim_set_tag (sim, gone, 7);
  mf_sim_kill (sim, gone);
  MfShapeId heir = spawn_from (sim, "z");
  guint64 hash = mf_sim_get_hash (sim);
  const MfShapeId stale[] = { gone, MF_NO_SHAPE, G_MAXUINT64 };

  for (gsize i = 0; i < G_N_ELEMENTS (stale); i++)
    {
      g_assert_false (is_alive (sim, stale[i]));
      g_assert_false (mf_sim_kill (sim, stale[i]));
      g_assert_false (mf_sim_start_dying (sim, stale[i], 1));
      g_assert_false (mf_sim_set_tag (sim, stale[i], 1));
      g_assert_false (mf_sim_set_offset (sim, stale[i], ORIGIN));
      g_assert_false (mf_sim_attach (sim, stale[i], behaviour, NULL));
    }
  g_assert_cmpuint (get_shape (sim, heir).tag, ==, 0);
  g_assert_cmpuint (mf_sim_get_hash (sim), ==, hash);
}

typedef struct
{
  char letter;
  char runs_left;
} Scribe;

/* Writes its letter. A capital one hands over to its small letter when it is done. */
static gboolean
write_letter (MfSim *sim, MfShapeId shape, void *data, void *log)
{
  Scribe *scribe = data;

  g_string_append_c (log, scribe->letter);
  if (--scribe->runs_left == 0 && g_ascii_isupper (scribe->letter))
    mf_sim_attach (sim, shape, 0, &(Scribe){ g_ascii_tolower (scribe->letter), 1 });
  return scribe->runs_left > 0;
}

static void
test_behaviours_run_by_birth_then_as_attached (void)
{
  g_autoptr (MfSim) sim = start_point ("'size':1");
  g_autoptr (GString) log = g_string_new (NULL);
  int scribe = mf_sim_register_behaviour (sim, "scribe", sizeof (Scribe), write_letter, log);
  MfShapeId older = spawn_from (sim, "z");

  mf_sim_attach_to_zone (sim, 0, scribe, &(Scribe){ 'z', 3 });
  MfShapeId younger = spawn_from (sim, "z");
  mf_sim_attach (sim, younger, scribe, &(Scribe){ 'y', 1 });
  mf_sim_attach (sim, older, scribe, &(Scribe){ 'A', 1 });
  mf_sim_attach (sim, older, scribe, &(Scribe){ 'b', 2 });
  for (int tick = 0; tick < 4; tick++)
    {
      mf_sim_step (sim);
      g_string_append_c (log, '|');
    }
  g_assert_cmpstr (log->str, ==, "Abzy|baz|z||");
}

static gboolean
kill_self_twice (MfSim *sim, MfShapeId shape, void *data, void *user_data)
{
  g_assert_true (mf_sim_kill (sim, shape));
  g_assert_true (mf_sim_kill (sim, shape));
  g_assert_true (is_alive (sim, shape));
  return TRUE;
}

static void
test_a_behaviour_may_kill_its_own_dying_shape (void)
{
  g_autoptr (MfSim) sim =
      start_level ("'nodes':[{'id':'z'," POINT "},{'id':'fading'," POINT ",'spawn':{'lifecycle':{'dying':9}}}]");
  int behaviour = mf_sim_register_behaviour (sim, "end", 0, kill_self_twice, NULL);

  mf_sim_attach (sim, spawn_from (sim, "z"), behaviour, NULL);
  mf_sim_attach (sim, spawn_from (sim, "fading"), behaviour, NULL);
  mf_sim_step (sim);

  MfCounts counts = mf_sim_get_counts (sim);
  g_assert_cmpuint (counts.population, ==, 0);
  g_assert_cmpuint (counts.died[MF_CAUSE_DESTROYED], ==, 1);
  g_assert_cmpuint (counts.died[MF_CAUSE_AGE], ==, 1);
}

static gboolean
climb (MfSim *sim, MfShapeId shape, void *data, void *user_data)
{
  float *height = data;

  mf_sim_set_offset (sim, shape, (const float[]){ 0, *height + 1, 0 });
  g_assert_cmpfloat (get_shape (sim, shape).position[1], ==, *height);
  ++*height;
  return TRUE;
}

static void
test_an_offset_shows_in_poses_and_to_volumes (void)
{
  g_autoptr (MfSim) sim = start_level ("'nodes':[{'id':'z'," POINT
                                       "},{'id':'lid','type':'kill_zone','position':[0,4.5,0],'scale':[1,0.1,1]}]");
  MfShapeId id = spawn_from (sim, "z");

  mf_sim_attach (sim, id, mf_sim_register_behaviour (sim, "climb", sizeof (float), climb, NULL), NULL);
  run_ticks (sim, 5);
  g_assert_cmpfloat (mf_sim_get_poses (sim, 1)->position[1][0], ==, 5);
  g_assert_cmpfloat (mf_sim_get_poses (sim, 0.5f)->position[1][0], ==, 4.5);
  mf_sim_step (sim);
  g_assert_cmpuint (mf_sim_get_counts (sim).died[MF_CAUSE_ZONE], ==, 1);
}

static void
test_a_steady_tick_allocates_nothing (void)
{
  g_autoptr (MfSim) sim =
      start_level ("'population_limit':900,'destroy_duration':0.5,'nodes':[{'id':'z','type':'sphere_zone','rate':500,"
                   "'spawn':{'speed':1,'satellites':{'count':1},'lifecycle':{'growing':0.2,'adult':1,'dying':0.2}}},"
                   "{'id':'k','type':'kill_zone','position':[0,0,2],'dying_duration':0.2}]");
  gsize settled = 0;

  for (int tick = 0; tick < 3000; tick++)
    {
      mf_sim_step (sim);
      mf_sim_get_poses (sim, 1);
      settled = tick < 1500 ? mf_sim_get_memory (sim) : settled;
    }
  g_assert_cmpuint (mf_sim_get_memory (sim), ==, settled);
}

static void
test_extreme_numbers_give_finite_poses (void)
{
  g_autoptr (GString) nodes = g_string_new (NULL);

  for (int depth = 0; depth < 60; depth++)
    g_string_append_printf (
        nodes,
        "{'id':'n%d','type':'%s','scale':[1e9,-1e9,1e9],'position':[1e9,0,0],'rotation':[1e9,5,5],%s'children':[",
        depth, depth % 2 ? "kill_zone" : "life_zone", depth == 30 ? "'spin':[1e9,1e9,0]," : "");
  g_string_append (nodes, "{'id':'z','type':'sphere_zone','rate':50,'spawn':{'direction':'outward','speed':[-1e9,1e9],'"
                          "acceleration':[1e9,0,0],"
                          "'angular_speed':[-1e9,1e9],'size':1e9,'oscillation':{'amplitude':1e9,'frequency':[0,1e9]},"
                          "'satellites':{'count':2,'relative_scale':1e9,'orbit_radius':1e9,'orbit_frequency':1e9},'"
                          "lifecycle':{'growing':1e9,'adult':1e9,'dying':1e9}}}");
  for (int depth = 0; depth < 60; depth++)
    g_string_append (nodes, "]}");

  g_autoptr (MfSim) sim = start_level ("'tick_rate':1,'population_limit':40,'nodes':[%s]", nodes->str);
  run_ticks (sim, 20);
  const MfPoses *poses = mf_sim_get_poses (sim, 0.5f);
  g_assert_cmpuint (poses->count, >, 0);
  for (guint32 row = 0; row < poses->count; row++)
    g_assert_true (
        isfinite (poses->position[0][row] + poses->position[1][row] + poses->rotation[3][row] + poses->size[row]));

  g_autoptr (GBytes) snapshot = mf_sim_save (sim);
  g_assert_true (mf_sim_load (sim, g_bytes_get_data (snapshot, NULL), g_bytes_get_size (snapshot), NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/runtime/advance-caps-its-catching-up", test_advance_caps_its_catching_up);
  g_test_add_func ("/runtime/poses-blend-between-ticks", test_poses_blend_between_ticks);
  g_test_add_func ("/runtime/prewarm-starts-later-and-silently", test_prewarm_starts_later_and_silently);
  g_test_add_func ("/runtime/properties-reach-the-game", test_properties_reach_the_game);
  g_test_add_func ("/runtime/events-tell-a-life", test_events_tell_a_life);
  g_test_add_func ("/runtime/a-stale-handle-does-nothing", test_a_stale_handle_does_nothing);
  g_test_add_func ("/runtime/behaviours-run-by-birth-then-as-attached", test_behaviours_run_by_birth_then_as_attached);
  g_test_add_func ("/runtime/a-behaviour-may-kill-its-own-dying-shape", test_a_behaviour_may_kill_its_own_dying_shape);
  g_test_add_func ("/runtime/an-offset-shows-in-poses-and-to-volumes", test_an_offset_shows_in_poses_and_to_volumes);
  g_test_add_func ("/runtime/a-steady-tick-allocates-nothing", test_a_steady_tick_allocates_nothing);
  g_test_add_func ("/runtime/extreme-numbers-give-finite-poses", test_extreme_numbers_give_finite_poses);
  return g_test_run ();
}
