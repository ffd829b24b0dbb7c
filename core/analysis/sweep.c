/* Hands the runs of a sweep to threads, and keeps their memory within bounds. */

#include "analysis/sweep.h"

#define REPORT_INTERVAL_US 20000
#define CHECK_IN_INTERVAL_US 2000

typedef struct
{
  MfLevel *level;
  const MfForecastOptions *options;
  MfRunFunc play;
  void *data;

  GMutex lock; /* over all below */
  GCond worker_left;
  GQueue waiting; /* the numbers of the runs that nobody has taken */
  guint workers;
  gsize memory;
  gint64 ticks_done;
  gboolean stopped;
} Sweep;

struct MfSweeper
{
  Sweep *sweep;
  MfPlayhead *playhead;
  guint number; /* of the current run */
  gsize memory; /* its share of the sweep's */
  gint64 tick;  /* of the current run, as far as the sweep knows */
  gint64 check_in_us;
};

gboolean
mf_forecast_options_are_valid (const MfForecastOptions *options)
{
  return options != NULL && options->last_tick >= 0 && options->last_tick <= MF_TICK_MAX && options->intervals >= 1
         && options->seed_count >= 1 && options->seed_count <= MF_FORECAST_MAX_SEEDS
         && options->seed_count - 1 <= G_MAXUINT32 - options->first_seed;
}

/* Call it with the lock held. */
static void
leave (MfSweeper *worker)
{
  worker->sweep->memory -= worker->memory;
  worker->sweep->workers--;
  g_cond_signal (&worker->sweep->worker_left);
}

/* Tells the sweep how the run goes. Returns FALSE once the worker has left: because the work was stopped, or because
 * memory is short, in which case another worker will do this run again. */
static gboolean
check_in (MfSweeper *worker)
{
  Sweep *sweep = worker->sweep;
  MfSim *sim = mf_playhead_get_sim (worker->playhead);
  gsize memory = mf_sim_get_memory (sim);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&sweep->lock);

  sweep->memory += memory - worker->memory;
  worker->memory = memory;
  sweep->ticks_done += mf_sim_get_tick (sim) - worker->tick;
  worker->tick = mf_sim_get_tick (sim);

  if (!sweep->stopped && (sweep->memory <= sweep->options->memory || sweep->workers == 1))
    return TRUE;
  sweep->ticks_done -= worker->tick;
  g_queue_push_head (&sweep->waiting, GUINT_TO_POINTER (worker->number));
  leave (worker);
  return FALSE;
}

/* Returns FALSE once the worker has left, because there is no run to take. */
static gboolean
take_run (MfSweeper *worker)
{
  Sweep *sweep = worker->sweep;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&sweep->lock);

  if (worker->playhead != NULL)
    sweep->ticks_done += sweep->options->last_tick - worker->tick;
  worker->tick = 0;
  worker->check_in_us = 0;
  if (sweep->stopped || g_queue_is_empty (&sweep->waiting))
    {
      leave (worker);
      return FALSE;
    }
  worker->number = GPOINTER_TO_UINT (g_queue_pop_head (&sweep->waiting));
  return TRUE;
}

gboolean
mf_sweeper_step (MfSweeper *sweeper, guint32 events)
{
  if (g_get_monotonic_time () >= sweeper->check_in_us)
    {
      if (!check_in (sweeper))
        return FALSE;
      sweeper->check_in_us = g_get_monotonic_time () + CHECK_IN_INTERVAL_US;
    }
  mf_playhead_step (sweeper->playhead, events);
  return TRUE;
}

static void *
work (void *data)
{
  MfSweeper worker = { .sweep = data };
  const MfForecastOptions *options = worker.sweep->options;

  while (take_run (&worker))
    {
      g_autoptr (MfTimeline) timeline = mf_timeline_new (worker.sweep->level, options->first_seed + worker.number,
                                                         options->inputs, options->input_count, 0);

      if (worker.playhead == NULL)
        worker.playhead = mf_playhead_new (timeline);
      mf_playhead_set_timeline (worker.playhead, timeline);
      if (!worker.sweep->play (&worker, mf_playhead_get_sim (worker.playhead), worker.number, worker.sweep->data))
        break;
    }
  mf_playhead_free (worker.playhead);
  return NULL;
}

static void
run_sweep (Sweep *sweep, MfProgressFunc progress, void *user_data)
{
  const MfForecastOptions *options = sweep->options;
  guint thread_count = CLAMP (options->threads, 1, options->seed_count);
  g_autofree GThread **threads = g_new (GThread *, thread_count);
  double ticks = MAX ((double) options->last_tick * options->seed_count, 1);

  for (guint number = 0; number < options->seed_count; number++)
    g_queue_push_tail (&sweep->waiting, GUINT_TO_POINTER (number));
  sweep->workers = thread_count;
  for (guint i = 0; i < thread_count; i++)
    threads[i] = g_thread_new ("mayfly-forecast", work, sweep);

  for (gboolean working = TRUE; working && progress != NULL;)
    {
      g_mutex_lock (&sweep->lock);
      if (sweep->workers > 0)
        g_cond_wait_until (&sweep->worker_left, &sweep->lock, g_get_monotonic_time () + REPORT_INTERVAL_US);
      working = sweep->workers > 0;
      double fraction = (double) sweep->ticks_done / ticks;
      g_mutex_unlock (&sweep->lock);

      if (!progress (fraction, user_data))
        {
          g_mutex_lock (&sweep->lock);
          sweep->stopped = TRUE;
          g_mutex_unlock (&sweep->lock);
          break;
        }
    }
  for (guint i = 0; i < thread_count; i++)
    g_thread_join (threads[i]);
  g_queue_clear (&sweep->waiting);
}

gboolean
mf_sweep (MfLevel *level, const MfForecastOptions *options, MfRunFunc play, void *data, MfProgressFunc progress,
          void *user_data)
{
  Sweep sweep = { level, options, play, data };

  g_mutex_init (&sweep.lock);
  g_cond_init (&sweep.worker_left);
  run_sweep (&sweep, progress, user_data);
  g_cond_clear (&sweep.worker_left);
  g_mutex_clear (&sweep.lock);
  return !sweep.stopped;
}
