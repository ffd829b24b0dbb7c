/* Snapshots and checkpoints: resuming gives the same future, and what is damaged or foreign is refused. */

#include "support.h"

#include "sim/state/snapshot.h"
#include "sim/state/state.h"

static gboolean
load (MfSim *sim, GBytes *snapshot, GError **error)
{
  return mf_sim_load (sim, g_bytes_get_data (snapshot, NULL), g_bytes_get_size (snapshot), error);
}

static gboolean
drift (MfSim *sim, MfShapeId shape, void *data, void *user_data)
{
  guint32 *ticks = data;

  mf_sim_set_offset (sim, shape, (const float[]){ 0.05f * (float) ++*ticks, 0, 0 });
  return *ticks < 60;
}

static MfSim *
start_game (guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  MfSim *sim = start_random_level (random);

  mf_sim_register_behaviour (sim, "drift", sizeof (guint32), drift, NULL);
  return sim;
}

/* One of each thing that a game can do, by the tick. */
static void
meddle (MfSim *sim)
{
  gint64 tick = mf_sim_get_tick (sim);
  MfTrigger triggers[] = { mf_trigger_default (), mf_trigger_default () };

  triggers[0].parts = MF_PART_MOVEMENT | MF_PART_MOVE_BY;
  triggers[0].movement.vector[1] = triggers[0].movement.duration = 0.5;
  triggers[1].set_flag = "moved";

  if (tick % 7 == 0)
    mf_sim_set_tag (sim, mf_sim_spawn (sim, MF_NO_NODE), tick);
  if (tick % 11 == 0)
    mf_sim_attach (sim, spawn_from (sim, "z0"), 0, NULL);
  if (tick % 13 == 0)
    mf_sim_destroy_random (sim);
  if (tick % 17 == 0)
    mf_sim_use (sim, find_node (sim, "lever"));
  if (tick % 37 == 0)
    mf_sim_move_node (sim, find_node (sim, tick % 2 ? "v2" : "z0"), (const double[]){ (double) (tick % 5), 0, 0 }, NULL,
                      NULL);
  if (tick % 43 == 0)
    mf_sim_run_sequence (sim, find_node (sim, "gate"), triggers, 2, NULL, NULL);
  if (tick == 90)
    mf_sim_attach_to_zone (sim, find_node (sim, "z1"), 0, &(guint32){ 50 });
  mf_sim_veto (sim, find_node (sim, "lever"), tick % 100 > 80);
}

static void
play (MfSim *sim, int ticks)
{
  for (int i = 0; i < ticks; i++)
    {
      mf_sim_step (sim);
      meddle (sim);
    }
}

static void
test_resuming_gives_the_same_future (void)
{
  for (guint32 seed = 0; seed < (g_test_thorough () ? 2000 : 40); seed++)
    {
      g_autoptr (MfSim) straight = start_game (seed);
      g_autoptr (MfSim) resumed = start_game (seed);

      mf_sim_restart (resumed, 99);
      for (int leg = 0; leg < 6; leg++)
        {
          g_autoptr (GError) error = NULL;
          g_autoptr (GBytes) snapshot = mf_sim_save (straight);
          g_autoptr (MfCheckpoint) checkpoint = mf_checkpoint_new (straight);

          play (resumed, 9);
          if (leg % 2 == 0)
            load (resumed, snapshot, &error);
          else
            mf_checkpoint_restore (checkpoint, resumed);
          g_assert_no_error (error);
          g_assert_cmphex (mf_sim_get_hash (resumed), ==, mf_sim_get_hash (straight));

          play (straight, 37);
          play (resumed, 37);
          g_assert_cmphex (mf_sim_get_hash (resumed), ==, mf_sim_get_hash (straight));
        }
    }
}

static void
count_call (MfSim *sim, int node, void *calls)
{
  ++*(int *) calls;
}

static void
test_handles_holds_and_sequences_survive (void)
{
  g_autoptr (MfSim) sim = start_point ("'size':1");
  g_autoptr (MfSim) later = mf_sim_new (mf_sim_get_level (sim), NULL);
  MfTrigger sound = mf_trigger_default ();
  MfShapeId gone = spawn_from (sim, "z");
  MfShapeId kept = spawn_from (sim, "z");
  int calls = 0;

  sound.parts = MF_PART_SOUND;
  mf_sim_kill (sim, gone);
  mf_sim_set_tag (sim, kept, 9);
  mf_sim_hold (sim, 0, MF_PART_SOUND);
  mf_sim_set_events (sim, MF_EVENT_SOUND);
  mf_sim_run_sequence (sim, 0, &sound, 1, NULL, NULL);
  run_ticks (sim, 3);
  MfHoldId hold = mf_sim_next_event (sim)->hold;

  g_autoptr (GBytes) snapshot = mf_sim_save (sim);
  g_assert_true (load (later, snapshot, NULL));
  g_assert_false (is_alive (later, gone));
  g_assert_cmpuint (get_shape (later, kept).tag, ==, 9);
  g_assert_true (mf_sim_set_sequence_callback (later, 0, count_call, &calls));
  run_ticks (later, 3);
  g_assert_cmpint (calls, ==, 0);
  g_assert_true (mf_sim_release (later, hold));
  run_ticks (later, 3);
  g_assert_cmpint (calls, ==, 1);
}

static void
assert_refused (MfSim *sim, const void *data, gsize size, MfError code, const char *words)
{
  g_autoptr (GError) error = NULL;
  guint64 hash = mf_sim_get_hash (sim);

  g_assert_false (mf_sim_load (sim, data, size, &error));
  g_assert_error (error, MF_ERROR, (int) code);
  g_assert_nonnull (strstr (error->message, words));
  g_assert_cmphex (mf_sim_get_hash (sim), ==, hash);
}

static void
test_damage_is_refused_with_its_cause (void)
{
  g_autoptr (MfSim) sim = start_game (1);
  gsize size;

  play (sim, 60);
  g_autofree guint8 *data = g_bytes_unref_to_data (mf_sim_save (sim), &size);
  play (sim, 5);

  assert_refused (sim, NULL, 0, MF_ERROR_SNAPSHOT_DAMAGED, "empty");
  assert_refused (sim, "{\"format\":\"mayfly-level\"}", 25, MF_ERROR_SNAPSHOT_DAMAGED, "not a Mayfly snapshot");
  for (gsize cut = 1; cut < size; cut += 97)
    assert_refused (sim, data, cut, MF_ERROR_SNAPSHOT_DAMAGED, "cut short");
  for (gsize place = 24; place < size; place += 89)
    {
      data[place] ^= 4;
      assert_refused (sim, data, size, MF_ERROR_SNAPSHOT_DAMAGED, "checksum");
      data[place] ^= 4;
    }
}

static void
test_a_foreign_snapshot_is_refused (void)
{
  g_autoptr (MfSim) sim = start_point ("'size':1");
  g_autoptr (MfSim) edited = start_point ("'size':2");
  g_autoptr (MfSim) renamed = start_level ("'name':'Other','nodes':[{'id':'z','name':'Zone'," POINT "}]");
  gsize size;

  mf_sim_attach (sim, spawn_from (sim, "z"), mf_sim_register_behaviour (sim, "drift", 4, drift, NULL), NULL);
  g_autofree guint8 *data = g_bytes_unref_to_data (mf_sim_save (sim), &size);

  assert_refused (edited, data, size, MF_ERROR_SNAPSHOT_FOREIGN, "different level");
  assert_refused (renamed, data, size, MF_ERROR_SNAPSHOT_FOREIGN, "drift");
  mf_sim_register_behaviour (renamed, "other", 8, drift, NULL);
  mf_sim_register_behaviour (renamed, "drift", 4, drift, NULL);
  g_assert_true (mf_sim_load (renamed, data, size, NULL));
}

static void
test_a_shape_of_a_moving_zone_needs_its_origin (void)
{
  g_autoptr (MfSim) sim = start_level ("'nodes':[{'id':'z','type':'box_zone','spin':[0,9,0]}]");

  spawn_from (sim, "z");
  mf_population_at (&sim->population, 0)->flags &= ~MF_RECORD_PINNED;
  g_autoptr (GBytes) snapshot = mf_sim_save (sim);
  assert_refused (sim, g_bytes_get_data (snapshot, NULL), g_bytes_get_size (snapshot), MF_ERROR_SNAPSHOT_DAMAGED,
                  "shapes");
}

/* Whatever gets past the checksum is either refused or a game that runs and can be saved again. */
static void
test_altered_state_never_breaks_a_game (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (MfSim) sim = start_game (2);
  MF_SCRATCH MfMemory scratch = { 0 };
  MfArchive state = { .memory = &scratch };
  int refused = 0;

  play (sim, 100);
  g_assert_true (mf_state_write (sim, &state));
  for (int round = 0; round < 300; round++)
    {
      g_autofree guint8 *altered = g_memdup2 (state.data, state.used);
      guint64 hash = mf_sim_get_hash (sim);

      altered[g_rand_int_range (random, 0, (int) state.used)] ^= 1 << (round % 8);
      MfSnapshot *snapshot = mf_snapshot_wrap (sim, altered, state.used);
      gboolean loaded = mf_sim_restore (sim, snapshot->data, snapshot->size, NULL);

      mf_snapshot_free (snapshot);
      if (!loaded)
        {
          g_assert_cmphex (mf_sim_get_hash (sim), ==, hash);
          refused++;
          continue;
        }
      run_ticks (sim, 2);
      hash = mf_sim_get_hash (sim);
      g_autoptr (GBytes) again = mf_sim_save (sim);
      g_assert_true (load (sim, again, NULL));
      g_assert_cmphex (mf_sim_get_hash (sim), ==, hash);
    }
  g_assert_cmpint (refused, >, 30);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/snapshots/resuming-gives-the-same-future", test_resuming_gives_the_same_future);
  g_test_add_func ("/snapshots/handles-holds-and-sequences-survive", test_handles_holds_and_sequences_survive);
  g_test_add_func ("/snapshots/damage-is-refused-with-its-cause", test_damage_is_refused_with_its_cause);
  g_test_add_func ("/snapshots/a-foreign-snapshot-is-refused", test_a_foreign_snapshot_is_refused);
  g_test_add_func ("/snapshots/a-shape-of-a-moving-zone-needs-its-origin",
                   test_a_shape_of_a_moving_zone_needs_its_origin);
  g_test_add_func ("/snapshots/altered-state-never-breaks-a-game", test_altered_state_never_breaks_a_game);
  return g_test_run ();
}
