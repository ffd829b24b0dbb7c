/* Finds a moment that shows how far a level reaches. */

#include "viewport/sample.h"

#define SAMPLE_SECONDS 12
#define SAMPLE_CAPACITY 50000
#define PATIENCE (G_USEC_PER_SEC / 2)

MfSim *
mayfly_sample_new_sim (MfLevel *level)
{
  MfSimOptions options = mf_sim_options_default (level);

  options.prewarm = FALSE;
  options.capacity = SAMPLE_CAPACITY;
  return mf_sim_new (level, &options);
}

MayflyFrame *
mayfly_sample_level (MfLevel *level)
{
  gint64 deadline = g_get_monotonic_time () + PATIENCE;
  g_autoptr (MfSim) sim = mayfly_sample_new_sim (level);
  MayflyFrame *fullest = mayfly_frame_new (sim, 1);

  for (int second = 1; second <= SAMPLE_SECONDS && g_get_monotonic_time () < deadline; second++)
    {
      while (mf_sim_get_tick (sim) < mf_level_tick_at (level, second) && g_get_monotonic_time () < deadline)
        mf_sim_step (sim);
      /* Of moments about as full, the later has spread farther. */
      if (mf_sim_get_counts (sim).population >= 0.9 * fullest->counts.population)
        {
          mayfly_frame_unref (fullest);
          fullest = mayfly_frame_new (sim, 1);
        }
    }
  return fullest;
}

static void
sample (GTask *task, gpointer source, gpointer level, GCancellable *cancellable)
{
  g_task_return_pointer (task, mayfly_sample_level (level), (GDestroyNotify) mayfly_frame_unref);
}

void
mayfly_sample_level_async (MfLevel *level, GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  g_task_set_task_data (task, mf_level_ref (level), (GDestroyNotify) mf_level_unref);
  g_task_run_in_thread (task, sample);
}

MayflyFrame *
mayfly_sample_level_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
