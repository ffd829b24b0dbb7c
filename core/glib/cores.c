/* A task runner on GLib's threads. */

#include <mayfly/mayfly.h>

/* A helper may wake after the others have done every task, so the last to let go of this frees it. */
typedef struct
{
  MfTask task;
  guint32 count;
  void *work;

  GMutex lock; /* over the next two */
  guint32 taken, done;
  GCond all_done;
} Job;

static void
clear_job (void *data)
{
  Job *job = data;

  g_mutex_clear (&job->lock);
  g_cond_clear (&job->all_done);
}

/* Call it with the lock held. */
static void
take_tasks (Job *job)
{
  while (job->taken < job->count)
    {
      guint32 number = job->taken++;

      g_mutex_unlock (&job->lock);
      job->task (number, job->work);
      g_mutex_lock (&job->lock);
      if (++job->done == job->count)
        g_cond_signal (&job->all_done);
    }
}

static void
help (void *data, void *user_data)
{
  Job *job = data;

  g_mutex_lock (&job->lock);
  take_tasks (job);
  g_mutex_unlock (&job->lock);
  g_atomic_rc_box_release_full (job, clear_job);
}

static void
run_tasks (MfTask task, guint32 count, void *work, void *pool)
{
  Job *job = g_atomic_rc_box_new0 (Job);

  g_mutex_init (&job->lock);
  g_cond_init (&job->all_done);
  g_mutex_lock (&job->lock);
  job->task = task;
  job->count = count;
  job->work = work;
  for (guint32 helpers = MIN (count - 1, (guint32) g_thread_pool_get_max_threads (pool)); helpers > 0; helpers--)
    g_thread_pool_push (pool, g_atomic_rc_box_acquire (job), NULL);

  take_tasks (job);
  while (job->done < count)
    g_cond_wait (&job->all_done, &job->lock);
  g_mutex_unlock (&job->lock);
  g_atomic_rc_box_release_full (job, clear_job);
}

static void *
make_pool (void *data)
{
  int helpers = (int) g_get_num_processors () - 1;

  return helpers > 0 ? g_thread_pool_new (help, NULL, helpers, FALSE, NULL) : NULL;
}

void
mf_sim_use_all_cores (MfSim *sim)
{
  static GOnce once = G_ONCE_INIT;
  GThreadPool *pool = g_once (&once, make_pool, NULL);

  mf_sim_set_task_runner (sim, pool != NULL ? run_tasks : NULL, pool);
}
