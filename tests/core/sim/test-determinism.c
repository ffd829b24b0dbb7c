/* The same level, seed and inputs give the same bits, however they are reached; and edits reshuffle nothing. */

#include "support.h"

#include "sim/sim.h"

#include <pthread.h>

#define LEVELS (g_test_thorough () ? 2000u : 40u)

static MfSim *
start_seeded_level (guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);

  return start_random_level (random);
}

static void
test_every_instruction_set_gives_the_same_bits (void)
{
  for (guint32 seed = 0; seed < LEVELS; seed++)
    {
      guint64 scalar = 0;

      for (guint number = 0; mf_kernels_get (number) != NULL; number++)
        {
          g_autoptr (MfSim) sim = start_seeded_level (seed);

          sim->kernels = mf_kernels_get (number);
          run_ticks (sim, 200);
          scalar = number == 0 ? mf_sim_get_hash (sim) : scalar;
          g_assert_cmphex (mf_sim_get_hash (sim), ==, scalar);
        }
    }
}

/* Past 400,000 rows the widest kernel writes its columns in another way. */
static void
test_a_crowd_has_the_same_bits_too (void)
{
  g_autoptr (MfSim) widest = start_level (
      "'nodes':[{'id':'z','type':'sphere_zone','rate':1000000,'spawn':{'speed':1,'lifecycle':{'growing':1}}}]");
  g_autoptr (MfSim) scalar = mf_sim_new (mf_sim_get_level (widest), NULL);

  scalar->kernels = mf_kernels_get (0);
  run_ticks (widest, 21);
  run_ticks (scalar, 21);
  g_assert_cmphex (mf_sim_get_hash (widest), ==, mf_sim_get_hash (scalar));
}

static void
test_the_environment_can_force_the_scalar_path (void)
{
  g_autofree char *before = g_strdup (g_getenv ("MAYFLY_SIMD"));

  g_setenv ("MAYFLY_SIMD", "scalar", TRUE);
  g_assert_cmpstr (mf_simd_name (), ==, "scalar");
  g_setenv ("MAYFLY_SIMD", before ?: "", TRUE);
}

static void
assert_rows_match_shapes (MfSim *sim)
{
  const MfPoses *poses = mf_sim_get_poses (sim, 1);

  g_assert_cmpuint (poses->count, ==, mf_sim_get_counts (sim).population);
  for (guint32 row = 0; row < poses->count; row++)
    {
      MfShape shape = get_shape (sim, poses->id[row]);

      for (int axis = 0; axis < 3; axis++)
        g_assert_cmpfloat (poses->position[axis][row], ==, shape.position[axis]);
      for (int axis = 0; axis < 4; axis++)
        g_assert_cmpfloat (poses->rotation[axis][row], ==, shape.rotation[axis]);
      g_assert_cmpfloat (poses->size[row], ==, shape.size);
      g_assert_cmpfloat (poses->opacity[row], ==, shape.opacity);
      g_assert_cmpint (poses->phase[row], ==, shape.phase);
      g_assert_cmpint (poses->shape[row], ==, shape.shape);
      g_assert_cmpint (poses->zone[row], ==, shape.zone);
      g_assert_cmpmem (&poses->color[2][row], sizeof (MfColor), &shape.color[2], sizeof (MfColor));
    }
}

static void
test_looking_changes_nothing (void)
{
  for (guint32 seed = 0; seed < LEVELS; seed++)
    {
      g_autoptr (MfSim) watched = start_seeded_level (seed);
      g_autoptr (MfSim) unseen = start_seeded_level (seed);

      mf_sim_set_events (watched, G_MAXUINT32);
      for (int look = 0; look < 40; look++)
        {
          run_ticks (watched, 1 + look % 7);
          mf_sim_get_poses (watched, 0.3f);
          assert_rows_match_shapes (watched);
          mf_sim_get_hash (watched);
        }
      mf_sim_run_to (unseen, mf_sim_get_tick (watched));
      g_assert_cmphex (mf_sim_get_hash (watched), ==, mf_sim_get_hash (unseen));
    }
}

static void
test_a_restart_is_a_new_game (void)
{
  g_autoptr (MfSim) sim = start_seeded_level (5);
  guint32 seed = mf_level_get_definition (mf_sim_get_level (sim))->seed;

  run_ticks (sim, 150);
  guint64 first = mf_sim_get_hash (sim);
  mf_sim_move_node (sim, 1, (const double[]){ 1, 1, 1 }, NULL, NULL);
  mf_sim_set_flag (sim, "left over", TRUE);
  mf_sim_restart (sim, seed + 1);
  run_ticks (sim, 150);
  g_assert_cmphex (mf_sim_get_hash (sim), !=, first);
  mf_sim_restart (sim, seed);
  run_ticks (sim, 150);
  g_assert_cmphex (mf_sim_get_hash (sim), ==, first);
}

static gpointer
hash_after_run (gpointer level)
{
  g_autoptr (MfSim) sim = mf_sim_new (level, NULL);

  run_ticks (sim, 400);
  return g_strdup_printf ("%" G_GUINT64_FORMAT, mf_sim_get_hash (sim));
}

/* POSIX threads, because ThreadSanitizer cannot see how GLib's own join. */
static void
test_threads_share_a_level (void)
{
  g_autoptr (MfSim) sim = start_seeded_level (3);
  g_autofree char *alone = hash_after_run (mf_sim_get_level (sim));
  pthread_t threads[4];

  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    g_assert_cmpint (pthread_create (&threads[i], NULL, hash_after_run, mf_sim_get_level (sim)), ==, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    {
      g_autofree void *hash = NULL;

      pthread_join (threads[i], &hash);
      g_assert_cmpstr (hash, ==, alone);
    }
}

#define JET "'type':'sphere_zone','rate':20,'spawn':{'direction':'random','speed':[1,2],'satellites':{'count':[0,2]},"

static guint64
hash_of_level (const char *members)
{
  g_autoptr (MfSim) sim = start_level ("%s", members);

  run_ticks (sim, 20);
  return mf_sim_get_hash (sim);
}

static void
test_the_hash_covers_the_future_and_no_labels (void)
{
  guint64 plain = hash_of_level ("'nodes':[{'id':'jet'," JET "'size':1}}]");

  g_assert_cmphex (plain, ==,
                   hash_of_level ("'name':'x','properties':{'a':1},'editor':{'b':2},'game:c':3,"
                                  "'nodes':[{'id':'jet','name':'Jet','position':[-0.0,0,0]," JET "'size':[1,1]}}]"));
  g_assert_cmphex (plain, !=, hash_of_level ("'population_limit':5000,'nodes':[{'id':'jet'," JET "'size':1}}]"));
  g_assert_cmphex (plain, !=, hash_of_level ("'seed':2,'nodes':[{'id':'jet'," JET "'size':1}}]"));
}

static void
test_edits_reshuffle_nothing_else (void)
{
  g_autoptr (MfSim) before = start_level ("'nodes':[{'id':'jet'," JET "'size':[1,2],'lifecycle':{'adult':[5,9]}}}]");
  g_autoptr (MfSim) after =
      start_level ("'creation_rate':7,'main_zone':'jet','nodes':[{'id':'new'," JET "'size':1}},"
                   "{'id':'jet','name':'Renamed'," JET "'size':[2,4],'lifecycle':{'growing':[0,1],'adult':[5,9]}}}]");

  run_ticks (before, 100);
  spawn_from (after, "jet");
  run_ticks (after, 100);

  g_autoptr (GArray) shapes = get_shapes (before);
  g_assert_cmpuint (shapes->len, >, 40);
  for (guint i = 0; i < shapes->len; i++)
    {
      const MfShape *old = shape_at (shapes, i);
      MfShape edited = get_shape (after, mf_sim_find_shape (after, old->key));

      g_assert_cmpmem (old->position, sizeof old->position, edited.position, sizeof edited.position);
      g_assert_cmpmem (old->color, sizeof old->color, edited.color, sizeof edited.color);
      g_assert_cmpfloat (old->adult, ==, edited.adult);
      assert_near (2 * old->full_size, edited.full_size);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/determinism/every-instruction-set-gives-the-same-bits",
                   test_every_instruction_set_gives_the_same_bits);
  g_test_add_func ("/determinism/a-crowd-has-the-same-bits-too", test_a_crowd_has_the_same_bits_too);
  g_test_add_func ("/determinism/the-environment-can-force-the-scalar-path",
                   test_the_environment_can_force_the_scalar_path);
  g_test_add_func ("/determinism/looking-changes-nothing", test_looking_changes_nothing);
  g_test_add_func ("/determinism/a-restart-is-a-new-game", test_a_restart_is_a_new_game);
  g_test_add_func ("/determinism/threads-share-a-level", test_threads_share_a_level);
  g_test_add_func ("/determinism/the-hash-covers-the-future-and-no-labels",
                   test_the_hash_covers_the_future_and_no_labels);
  g_test_add_func ("/determinism/edits-reshuffle-nothing-else", test_edits_reshuffle_nothing_else);
  return g_test_run ();
}
