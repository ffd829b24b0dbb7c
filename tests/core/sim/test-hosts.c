/* Hosts that run out of memory, or that compute in their own way. */

#include "probes.h"

#include "math/sha256.h"
#include "random-levels.h"
#include "scratch.h"

#include <fenv.h>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

typedef struct
{
  gint64 calls_left; /* the call that finds this at 0 fails */
  gsize largest;     /* and so does one for more than this */
  gboolean has_failed;
  gsize bytes;
} Budget;

static void *
reallocate_within (void *block, size_t old_size, size_t size, void *user_data)
{
  Budget *budget = user_data;

  if (size > 0 && (budget->calls_left-- == 0 || size > budget->largest))
    {
      budget->has_failed = TRUE;
      return NULL;
    }
  budget->bytes += size - old_size;
  return g_realloc (block, size);
}

static MfBool
linger (MfSim *sim, MfShapeId shape, void *data, void *user_data)
{
  mf_sim_set_offset (sim, shape, (const float[]){ 0.1f, 0, 0 });
  mf_sim_start_dying (sim, shape, 0.3);
  mf_sim_spawn (sim, MF_NO_NODE);
  return FALSE;
}

/* From a save, into a level in which the shapes of "z0" need their old settings. */
static gboolean
take_an_edit (MfSim *sim)
{
  g_autofree char *edit = g_strdup_printf ("{\"format\":\"mayfly-level\",\"version\":1,\"tick_rate\":%d,"
                                           "\"nodes\":[{\"id\":\"z0\",\"type\":\"box_zone\"}]}",
                                           mf_level_get_tick_rate (mf_sim_get_level (sim)));
  g_autoptr (MfLevel) level = mf_level_read (edit, strlen (edit), NULL, NULL, NULL);
  MfSnapshot *save = mf_sim_take_lasting_snapshot (sim);
  MfFailure failure = { MF_ERROR_MEMORY };
  MfProblems *losses = NULL;
  gboolean reloaded = save != NULL && mf_sim_reload (sim, level, save->data, save->size, &losses, &failure);

  g_assert_true (reloaded || (failure.code == MF_ERROR_MEMORY && mf_sim_get_level (sim) != level));
  mf_snapshot_free (save);
  mf_problems_free (losses);
  if (!reloaded || mf_sim_get_hash (sim) == 0)
    return FALSE;
  mf_sim_restart (sim, 1);
  return TRUE;
}

/* Makes every kind of call that allocates. Gives the hash, or 0 if any said that it could not. */
static guint64
play_a_game (MfLevel *level)
{
  g_autoptr (MfSim) sim = mf_sim_new (level, NULL);
  MfTrigger trigger = mf_trigger_default ();
  MfFailure failure;
  float trail[4][3];

  if (sim == NULL || mf_sim_register_behaviour (sim, "linger", 8, linger, NULL) < 0)
    return 0;
  trigger.set_flag = "seen";
  trigger.wait = 9;
  mf_sim_set_events (sim, G_MAXUINT32);
  for (int leg = 0; leg < 4; leg++)
    {
      MfShapeId shape = spawn_from (sim, "z0");

      mf_sim_set_tag (sim, shape, 7);
      mf_sim_attach (sim, shape, 0, NULL);
      mf_sim_use (sim, find_node (sim, "lever"));
      mf_sim_run_sequence (sim, find_node (sim, "gate"), &trigger, 1, NULL, NULL);
      mf_sim_move_node (sim, find_node (sim, leg % 2 ? "z1" : "v0"), (const double[]){ leg, 0.3, 0 }, NULL, NULL);
      mf_sim_advance (sim, 0.23);
      mf_sim_get_poses (sim, 0.5f);
      mf_sim_get_progress (sim, 0.5f);
      mf_sim_get_trail (sim, shape, 0.5f, trail[0], 4);
      mf_sim_kill (sim, mf_sim_find_nearest (sim, ORIGIN, INFINITY, MF_ALL_LAYERS, NULL));
      mf_sim_find_in_sphere (sim, ORIGIN, INFINITY, MF_ALL_LAYERS, &shape, 1);
    }

  MfSnapshot *snapshot = mf_sim_take_snapshot (sim);
  if (snapshot == NULL)
    return 0;

  gboolean restored = mf_sim_restore (sim, snapshot->data, snapshot->size, &failure);
  mf_snapshot_free (snapshot);
  g_assert_true (restored || failure.code == MF_ERROR_MEMORY);
  run_ticks (sim, 5);

  guint64 hash = restored && mf_sim_get_counts (sim).dropped == 0 ? mf_sim_get_hash (sim) : 0;
  return hash != 0 && take_an_edit (sim) && mf_sim_get_hash (sim) != 0 ? hash : 0;
}

static MfLevel *
read_random_level (guint32 seed, const MfAllocator *allocator)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autofree char *text = make_random_level (random, seed % 4 == 0 ? 0 : ALL_FEATURES);

  return mf_level_read (text, strlen (text), allocator, NULL, NULL);
}

static void
test_each_allocation_may_fail (void)
{
  for (guint32 seed = 0; seed < (g_test_thorough () ? 100 : 4); seed++)
    {
      Budget budget = { -1, G_MAXSIZE };
      g_autoptr (MfLevel) level = read_random_level (seed, &(MfAllocator){ reallocate_within, &budget });
      gsize levels_own = budget.bytes;
      guint64 expected = play_a_game (level);

      g_assert_cmphex (expected, !=, 0);
      for (gint64 calls = 0; calls == 0 || budget.has_failed; calls++)
        {
          budget.calls_left = calls;
          budget.has_failed = FALSE;

          guint64 hash = play_a_game (level);
          g_assert_cmphex (hash, ==, budget.has_failed ? 0 : expected);
          g_assert_cmpuint (budget.bytes, ==, levels_own);
          g_assert_true (budget.has_failed || calls > 50);
        }
    }
}

static void
test_a_spawn_without_memory_is_dropped (void)
{
  const char *text =
      "{\"format\":\"mayfly-level\",\"version\":1,\"nodes\":[{\"id\":\"z\",\"type\":\"box_zone\",\"rate\":50000}]}";
  Budget budget = { -1, 100000 };
  g_autoptr (MfLevel) level =
      mf_level_read (text, strlen (text), &(MfAllocator){ reallocate_within, &budget }, NULL, NULL);
  g_autoptr (MfSim) sim = mf_sim_new (level, NULL);
  MfCounts counts = counts_at (sim, 10);

  g_assert_false (mf_sim_is_out_of_memory (sim));
  g_assert_true (counts.spawned > 1000 && counts.dropped > 0 && counts.spawned + counts.dropped == 10000);

  /* Its poses need more than its records, and that stops it until it starts again. */
  g_assert_cmpuint (mf_sim_get_poses (sim, 1)->count, ==, 0);
  g_assert_true (mf_sim_is_out_of_memory (sim));
  mf_sim_step (sim);
  g_assert_cmpint (mf_sim_get_tick (sim), ==, 10);
  budget.largest = G_MAXSIZE;
  mf_sim_restart (sim, 1);
  mf_sim_step (sim);
  g_assert_cmpuint (mf_sim_get_poses (sim, 1)->count, ==, 1000);
}

static void
test_rounding_and_flushing_change_nothing (void)
{
  const int modes[] = { FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO };

  for (guint32 seed = 0; seed < 12; seed++)
    {
      g_autoptr (MfLevel) level = read_random_level (seed, NULL);
      guint64 expected = play_a_game (level);

      fesetround (modes[seed % 3]);
#ifdef __x86_64__
      _mm_setcsr (_mm_getcsr () | 0x8040);
#endif
      guint64 hash = play_a_game (level);
      g_assert_cmpint (fegetround (), ==, modes[seed % 3]);
#ifdef __x86_64__
      g_assert_cmphex (_mm_getcsr () & 0x8040, ==, 0x8040);
#endif
      fesetenv (FE_DFL_ENV);
      g_assert_cmphex (hash, ==, expected);
    }
}

static void
test_snapshots_go_through_files_without_glib (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MfLevel) level = read_random_level (1, NULL);
  g_autoptr (MfSim) sim = mf_sim_new (level, NULL);
  g_autoptr (MfSim) other = mf_sim_new (level, NULL);
  MfFailure failure;

  run_ticks (sim, 80);
  g_assert_true (mf_sim_store_file (sim, scratch_write (scratch, "save", "old"), &failure));
  g_assert_cmpstr (scratch_list (scratch, "."), ==, "save");
  g_assert_true (mf_sim_restore_file (other, scratch_path (scratch, "save"), &failure));
  g_assert_cmphex (mf_sim_get_hash (other), ==, mf_sim_get_hash (sim));

  g_assert_false (mf_sim_store_file (sim, scratch_path (scratch, "no/folder"), &failure));
  g_assert_cmpstr (mf_error_get_name (failure.code), ==, "file");
  g_assert_false (mf_sim_restore_file (other, scratch_path (scratch, "missing"), &failure));
  assert_contains (failure.message, "missing");
}

static void
test_the_checksum_is_sha_256 (void)
{
  guint8 bytes[200], own[MF_SHA256_SIZE], expected[MF_SHA256_SIZE];

  for (gsize size = 0; size < sizeof bytes; size++)
    {
      g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);

      bytes[size] = size * 37;
      mf_sha256 (bytes, size, own);
      g_checksum_update (checksum, bytes, (gssize) size);
      g_checksum_get_digest (checksum, expected, &(gsize){ sizeof expected });
      g_assert_cmpmem (own, sizeof own, expected, sizeof expected);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/hosts/each-allocation-may-fail", test_each_allocation_may_fail);
  g_test_add_func ("/hosts/a-spawn-without-memory-is-dropped", test_a_spawn_without_memory_is_dropped);
  g_test_add_func ("/hosts/rounding-and-flushing-change-nothing", test_rounding_and_flushing_change_nothing);
  g_test_add_func ("/hosts/snapshots-go-through-files-without-glib", test_snapshots_go_through_files_without_glib);
  g_test_add_func ("/hosts/the-checksum-is-sha-256", test_the_checksum_is_sha_256);
  return g_test_run ();
}
