/* Runs a job as a GTask. */

#include "preview/job.h"

#define PROGRESS_STEPS 1000000

/* It is its task's data, so it lasts until both its owner and its thread have let go. */
struct MayflyJob
{
  GTask *task;
  const MayflyJobKind *kind;
  void *input;
  void *owner;
  int progress;
};

static void
destroy_job (void *data)
{
  MayflyJob *job = data;

  job->kind->free_input (job->input);
  g_free (job);
}

static gboolean
note_progress (double fraction, void *data)
{
  MayflyJob *job = data;

  g_atomic_int_set (&job->progress, (int) (fraction * PROGRESS_STEPS));
  return !g_cancellable_is_cancelled (g_task_get_cancellable (job->task));
}

static void
run_job (GTask *task, void *source, void *data, GCancellable *cancellable)
{
  MayflyJob *job = data;

  if (!g_task_return_error_if_cancelled (task))
    {
      void *result = job->kind->run (job->input, note_progress, job);

      g_task_return_pointer (task, result, result != NULL ? job->kind->free_result : NULL);
    }
}

static void
finish_job (GObject *source, GAsyncResult *result, void *data)
{
  MayflyJob *job = data;

  if (!g_cancellable_is_cancelled (g_task_get_cancellable (job->task)))
    job->kind->done (job->owner, g_task_propagate_pointer (job->task, NULL));
}

MayflyJob *
mayfly_job_start (const MayflyJobKind *kind, void *input, void *owner)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  MayflyJob *job = g_new (MayflyJob, 1);

  *job = (MayflyJob){ g_task_new (NULL, cancellable, finish_job, job), kind, input, owner };
  g_task_set_task_data (job->task, job, destroy_job);
  g_task_run_in_thread (job->task, run_job);
  return job;
}

void
mayfly_job_free (MayflyJob *job)
{
  g_cancellable_cancel (g_task_get_cancellable (job->task));
  g_object_unref (job->task);
}

double
mayfly_job_get_progress (MayflyJob *job)
{
  return (double) g_atomic_int_get (&job->progress) / PROGRESS_STEPS;
}
