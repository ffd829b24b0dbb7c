/* Runs a level with many seeds on many threads, and sums the runs up. */

#include <mayfly/tools/definitions.h>
#include <mayfly/tools/forecast.h>

#include "analysis/trend.h"

#define REPORT_INTERVAL_US 20000
#define CHECK_IN_INTERVAL_US 2000

typedef struct
{
  guint32 peak;
  gint64 peak_tick;
  gint64 over_budget_tick;
  gint64 immortal_tick; /* of the birth of a shape that never dies of age: as late as matters, or 0 */
  guint64 taken;        /* by zones and destruction, in its last half */
} Run;

typedef struct
{
  MfLevel *level;
  const MfForecastOptions *options;
  gboolean may_be_unbounded;
  gint64 stride;
  guint sample_count;
  Run *runs;
  guint32 *samples; /* `sample_count` for each run in turn */

  GMutex lock; /* over all below */
  GCond worker_left;
  GQueue waiting; /* the numbers of the runs that nobody has taken */
  guint workers;
  gsize memory;
  gint64 ticks_done;
  gboolean stopped;
} Sweep;

typedef struct
{
  Sweep *sweep;
  MfPlayhead *playhead;
  gsize memory; /* its share of the sweep's */
  gint64 tick;  /* of the current run, as far as the sweep knows */
} Worker;

MfForecastOptions
mf_forecast_options_default (gint64 last_tick)
{
  return (MfForecastOptions){
    .last_tick = last_tick,
    .first_seed = 1,
    .seed_count = 32,
    .budget = G_MAXUINT32,
    .intervals = 250,
    .threads = g_get_num_processors (),
    .memory = (gsize) 1 << 30,
  };
}

static gboolean
makes_immortals (const MfLevel *level, int node)
{
  const MfSpawnDefinition *spawn = mf_level_get_definition (level)->nodes[node].spawn;

  return spawn != NULL && mf_spawn_never_dies (spawn);
}

static gboolean
may_be_unbounded (const MfLevel *level)
{
  if (mf_level_get_definition (level)->population_limit > 0)
    return FALSE;
  for (int node = 0; node < mf_level_get_node_count (level); node++)
    if (makes_immortals (level, node))
      return TRUE;
  return FALSE;
}

static gint64
last_half (const MfForecastOptions *options)
{
  return options->last_tick / 2;
}

static gint64
last_third (const MfForecastOptions *options)
{
  return options->last_tick * 2 / 3;
}

static guint64
count_taken (const MfSim *sim)
{
  MfCounts counts = mf_sim_get_counts (sim);

  return counts.died[MF_CAUSE_ZONE] + counts.died[MF_CAUSE_DESTROYED];
}

/* Where nothing takes the immortals, any rise is theirs and will go on, however small or uneven. Elsewhere it has to be
 * told from wavering. */
static gboolean
is_unbounded (const Sweep *sweep, const guint32 *medians)
{
  const MfForecastOptions *options = sweep->options;
  gint64 immortal_tick = 0;
  guint64 taken = 0;

  for (guint run = 0; run < options->seed_count; run++)
    {
      immortal_tick = MAX (immortal_tick, sweep->runs[run].immortal_tick);
      taken += sweep->runs[run].taken;
    }
  if (taken == 0 && immortal_tick > last_third (options)
      && medians[sweep->sample_count - 1] > medians[(sweep->sample_count - 1) / 2])
    return TRUE;
  return immortal_tick > last_half (options)
         && mf_trend_is_rising (medians, sweep->samples, options->seed_count, sweep->sample_count);
}

/* The smallest of 1, 2, 5, 10, 20... ticks that gives few enough samples, so that their times are round. */
static gint64
sample_stride (gint64 last_tick, guint intervals)
{
  static const int leading_digits[] = { 1, 2, 5 };

  for (gint64 power = 1;; power *= 10)
    for (guint i = 0; i < G_N_ELEMENTS (leading_digits); i++)
      if (power * leading_digits[i] * intervals >= last_tick)
        return power * leading_digits[i];
}

/* Call it with the lock held. */
static void
leave (Worker *worker)
{
  worker->sweep->memory -= worker->memory;
  worker->sweep->workers--;
  g_cond_signal (&worker->sweep->worker_left);
}

/* Tells the sweep how the run goes. Returns FALSE once the worker has left: because the work was stopped, or because
 * memory is short, in which case another worker will do this run again. */
static gboolean
check_in (Worker *worker, guint number)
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
  g_queue_push_head (&sweep->waiting, GUINT_TO_POINTER (number));
  leave (worker);
  return FALSE;
}

/* Returns FALSE once the worker has left, because there is no run to take. */
static gboolean
take_run (Worker *worker, guint *number)
{
  Sweep *sweep = worker->sweep;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&sweep->lock);

  if (worker->playhead != NULL)
    sweep->ticks_done += sweep->options->last_tick - worker->tick;
  worker->tick = 0;
  if (sweep->stopped || g_queue_is_empty (&sweep->waiting))
    {
      leave (worker);
      return FALSE;
    }
  *number = GPOINTER_TO_UINT (g_queue_pop_head (&sweep->waiting));
  return TRUE;
}

static gboolean
play_run (Worker *worker, guint number)
{
  const Sweep *sweep = worker->sweep;
  const MfForecastOptions *options = sweep->options;
  MfSim *sim = mf_playhead_get_sim (worker->playhead);
  guint32 *sample = sweep->samples + (gsize) number * sweep->sample_count;
  Run run = { .over_budget_tick = -1 };
  gint64 check_in_us = 0;

  for (gint64 tick = 0;; tick++)
    {
      guint32 population = mf_sim_get_counts (sim).population;

      if (population > run.peak)
        {
          run.peak = population;
          run.peak_tick = tick;
        }
      if (population > options->budget && run.over_budget_tick < 0)
        run.over_budget_tick = tick;
      if (tick % sweep->stride == 0 || tick == options->last_tick)
        *sample++ = population;
      if (tick == options->last_tick)
        break;

      if (g_get_monotonic_time () >= check_in_us)
        {
          if (!check_in (worker, number))
            return FALSE;
          check_in_us = g_get_monotonic_time () + CHECK_IN_INTERVAL_US;
        }

      gint64 since = tick >= last_third (options) ? last_third (options) : last_half (options);
      gboolean watch_births = sweep->may_be_unbounded && tick >= since && run.immortal_tick <= since;
      guint64 taken_before = count_taken (sim);

      mf_playhead_step (worker->playhead, watch_births ? MF_EVENT_BORN : 0);
      for (const MfEvent *event; (event = mf_sim_next_event (sim)) != NULL;)
        if (makes_immortals (sweep->level, event->node))
          run.immortal_tick = event->tick;
      if (tick >= last_half (options))
        run.taken += count_taken (sim) - taken_before;
    }
  sweep->runs[number] = run;
  return TRUE;
}

static void *
work (void *data)
{
  Worker worker = { .sweep = data };
  const MfForecastOptions *options = worker.sweep->options;
  guint number;

  while (take_run (&worker, &number))
    {
      g_autoptr (MfTimeline) timeline =
          mf_timeline_new (worker.sweep->level, options->first_seed + number, options->inputs, options->input_count, 0);

      if (worker.playhead == NULL)
        worker.playhead = mf_playhead_new (timeline);
      mf_playhead_set_timeline (worker.playhead, timeline);
      if (!play_run (&worker, number))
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

static int
compare_populations (const void *left, const void *right)
{
  guint32 a = *(const guint32 *) left, b = *(const guint32 *) right;

  return (a > b) - (a < b);
}

static MfSpread
spread_of (guint32 *populations, guint count)
{
  qsort (populations, count, sizeof (guint32), compare_populations);
  return (MfSpread){ populations[0], populations[(count - 1) / 2], populations[count - 1] };
}

static MfForecast *
sum_up (const Sweep *sweep)
{
  const MfForecastOptions *options = sweep->options;
  guint run_count = options->seed_count, worst = 0;
  g_autofree guint32 *populations = g_new (guint32, run_count);
  g_autofree guint32 *medians = g_new (guint32, sweep->sample_count);
  MfForecast *forecast = g_new0 (MfForecast, 1);

  forecast->tick_rate = mf_level_get_tick_rate (sweep->level);
  forecast->first_seed = options->first_seed;
  forecast->seed_count = run_count;

  for (guint run = 0; run < run_count; run++)
    {
      populations[run] = sweep->runs[run].peak;
      if (sweep->runs[run].peak > sweep->runs[worst].peak)
        worst = run;
      forecast->over_budget += sweep->runs[run].over_budget_tick >= 0;
    }
  forecast->peak = spread_of (populations, run_count);
  forecast->worst_seed = options->first_seed + worst;
  forecast->worst_tick = sweep->runs[worst].peak_tick;
  forecast->over_budget_tick = sweep->runs[worst].over_budget_tick;

  forecast->series = g_new (MfForecastSample, sweep->sample_count);
  forecast->series_count = sweep->sample_count;
  for (guint i = 0; i < sweep->sample_count; i++)
    {
      for (guint run = 0; run < run_count; run++)
        populations[run] = sweep->samples[(gsize) run * sweep->sample_count + i];
      forecast->final = spread_of (populations, run_count);
      forecast->series[i] = (MfForecastSample){ MIN (i * sweep->stride, options->last_tick), forecast->final };
      medians[i] = forecast->final.median;
    }
  forecast->unbounded = is_unbounded (sweep, medians);
  return forecast;
}

MfForecast *
mf_forecast_new (MfLevel *level, const MfForecastOptions *options, MfProgressFunc progress, void *user_data)
{
  g_return_val_if_fail (level != NULL && options != NULL, NULL);
  g_return_val_if_fail (options->last_tick >= 0 && options->last_tick <= MF_TICK_MAX, NULL);
  g_return_val_if_fail (options->intervals >= 1, NULL);
  g_return_val_if_fail (options->seed_count >= 1 && options->seed_count <= MF_FORECAST_MAX_SEEDS, NULL);
  g_return_val_if_fail (options->seed_count - 1 <= G_MAXUINT32 - options->first_seed, NULL);

  gint64 stride = sample_stride (options->last_tick, options->intervals);
  guint sample_count = (options->last_tick + stride - 1) / stride + 1;
  g_autofree Run *runs = g_new0 (Run, options->seed_count);
  g_autofree guint32 *samples = g_new0 (guint32, (gsize) options->seed_count * sample_count);
  Sweep sweep = { level, options, may_be_unbounded (level), stride, sample_count, runs, samples };

  g_mutex_init (&sweep.lock);
  g_cond_init (&sweep.worker_left);
  run_sweep (&sweep, progress, user_data);
  g_cond_clear (&sweep.worker_left);
  g_mutex_clear (&sweep.lock);
  return sweep.stopped ? NULL : sum_up (&sweep);
}

void
mf_forecast_free (MfForecast *forecast)
{
  if (forecast == NULL)
    return;
  g_free (forecast->series);
  g_free (forecast);
}
