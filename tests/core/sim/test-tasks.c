/* A game's threads change no bit. */

#include "sim/sim.h"
#include "support.h"

#include <fenv.h>
#include <pthread.h>

#define MOST_THREADS 5

typedef struct
{
  guint threads;
  guint tasks_run;
} Lender;

typedef struct
{
  MfTask task;
  void *work;
  guint32 first, stride, count;
} Share;

/* From the last task to the first, and rounding another way, as a game's thread may. */
static void *
run_share (void *data)
{
  const Share *share = data;

  fesetround (FE_UPWARD);
  for (guint32 number = share->first; number < share->count; number += share->stride)
    share->task (share->count - 1 - number, share->work);
  return NULL;
}

static void
lend_threads (MfTask task, uint32_t count, void *work, void *user_data)
{
  Lender *lender = user_data;
  pthread_t threads[MOST_THREADS];
  Share shares[MOST_THREADS];

  for (guint i = 0; i < lender->threads; i++)
    {
      shares[i] = (Share){ task, work, i, lender->threads, count };
      g_assert_cmpint (pthread_create (&threads[i], NULL, run_share, &shares[i]), ==, 0);
    }
  for (guint i = 0; i < lender->threads; i++)
    pthread_join (threads[i], NULL);
  lender->tasks_run += count;
}

static guint64
play (MfSim *sim)
{
  guint64 hash = 0;

  for (int tick = 1; tick <= 6; tick++)
    {
      mf_sim_step (sim);

      const MfPoses *poses = mf_sim_get_poses (sim, 0.25f);
      hash = mf_random_at (hash, mf_hash_bytes (poses->position[1], poses->count * sizeof (float)));
    }
  g_assert_cmpuint (mf_sim_get_counts (sim).population, >, 2 * MF_ROWS_A_TASK);
  g_assert_cmpuint (mf_sim_get_counts (sim).died[MF_CAUSE_ZONE], >, 0);
  return hash ^ mf_sim_get_hash (sim);
}

static void
test_any_number_of_threads_gives_the_same_bits (void)
{
  const char *features[] = {
    "", ",'drag':[0,1],'orientation':'motion','over_life':{'color':[[0,'#ff0000'],[1,'#0000ff']]}"
  };

  for (guint32 round = 0; round < 4; round++)
    {
      g_autoptr (MfSim) alone = start_level (
          "'seed':%u,'nodes':[{'id':'z','type':'sphere_zone','scale':[5,5,5],'rate':20000,'waves':[{'count':"
          "%u}],'spawn':{'direction':'random','speed':[1,9],'satellites':{'count':1},'lifecycle':{'adult':"
          "[0.05,9]}%s}},{'id':'v','type':'life_zone','scale':[9,9,3],'spin':[0,200,0]}]",
          round, 20001 + 777 * round, features[round % 2]);
      g_autoptr (MfSim) lent = mf_sim_new (mf_sim_get_level (alone), NULL);
      g_autoptr (MfSim) pooled = mf_sim_new (mf_sim_get_level (alone), NULL);
      Lender lender = { 2 + round };
      guint64 expected = play (alone);

      lent->kernels = mf_kernels_get (round) ?: lent->kernels;
      mf_sim_set_task_runner (lent, lend_threads, &lender);
      g_assert_cmphex (play (lent), ==, expected);
      g_assert_cmpuint (lender.tasks_run, >, 20);

      mf_sim_use_all_cores (pooled);
      g_assert_cmphex (play (pooled), ==, expected);
    }
}

static void
test_a_small_level_wakes_no_thread (void)
{
  g_autoptr (MfSim) sim = start_level ("'nodes':[{'id':'z','type':'sphere_zone','rate':500}]");
  Lender lender = { 2 };

  mf_sim_set_task_runner (sim, lend_threads, &lender);
  run_ticks (sim, 50);
  g_assert_cmpuint (mf_sim_get_poses (sim, 1)->count, ==, 500);
  g_assert_cmpuint (lender.tasks_run, ==, 0);
}

static void
test_the_runner_outlasts_a_reload (void)
{
#define CROWD(speed) "'nodes':[{'id':'z','type':'sphere_zone','waves':[{'count':40000}],'spawn':{'speed':" speed "}}]"
  g_autoptr (MfSim) sim = start_level (CROWD ("1"));
  g_autoptr (MfSim) edited = start_level (CROWD ("2"));
  Lender lender = { 2 };

  mf_sim_set_task_runner (sim, lend_threads, &lender);
  run_ticks (sim, 2);
  g_assert_true (mf_sim_reload (sim, mf_sim_get_level (edited), NULL, 0, NULL, NULL));
  lender.tasks_run = 0;
  g_assert_cmpuint (mf_sim_get_poses (sim, 1)->count, ==, 40000);
  g_assert_cmpuint (lender.tasks_run, >, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tasks/any-number-of-threads-gives-the-same-bits", test_any_number_of_threads_gives_the_same_bits);
  g_test_add_func ("/tasks/a-small-level-wakes-no-thread", test_a_small_level_wakes_no_thread);
  g_test_add_func ("/tasks/the-runner-outlasts-a-reload", test_the_runner_outlasts_a_reload);
  return g_test_run ();
}
