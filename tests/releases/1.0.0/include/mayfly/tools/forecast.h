/* The population of a level over many seeds. */

#pragma once

#include <mayfly/tools/timeline.h>

G_BEGIN_DECLS

#define MF_FORECAST_MAX_SEEDS 100000

/**
 * MfForecastOptions:
 *
 * Begin with mf_forecast_options_default().
 */
typedef struct
{
  gint64 last_tick;      /* every run goes from tick 0 to this one */
  guint32 first_seed;    /* 1 */
  guint32 seed_count;    /* 32; at most MF_FORECAST_MAX_SEEDS, and no seed may pass 2^32-1 */
  guint32 budget;        /* the population that no run should pass: G_MAXUINT32 */
  guint intervals;       /* the most that the series divides the run into: 250 */
  guint threads;         /* one a core */
  gsize memory;          /* while the runs together hold more bytes than this, fewer go at once: 1 GiB */
  const MfInput *inputs; /* for every run: none */
  guint input_count;
} MfForecastOptions;

/**
 * mf_forecast_options_default:
 */
MF_API MfForecastOptions mf_forecast_options_default (gint64 last_tick);

/**
 * MfSpread:
 *
 * A population over the seeds. Of two middle values the median is the lower.
 */
typedef struct
{
  guint32 min, median, max;
} MfSpread;

/**
 * MfForecastSample:
 */
typedef struct
{
  gint64 tick;
  MfSpread population;
} MfForecastSample;

/**
 * MfForecast:
 *
 * It is the same on any number of threads. Only the library makes these, and it may add members at the end.
 */
typedef struct
{
  int tick_rate;
  guint32 first_seed;
  guint32 seed_count;
  MfSpread peak; /* a run's peak is over every tick */
  MfSpread final;
  guint32 worst_seed; /* the lowest seed with the highest peak */
  gint64 worst_tick;  /* when it first reaches that peak */

  /* No limit is set, shapes that never die of age are still being made, and the median is still rising over the last
   * half of the run. */
  gboolean unbounded;

  guint32 over_budget;      /* how many runs pass the budget */
  gint64 over_budget_tick;  /* when the worst seed first does, or -1 */
  MfForecastSample *series; /* evenly spaced from tick 0, and then the last tick */
  guint series_count;
} MfForecast;

/**
 * mf_forecast_new:
 * @progress: (nullable)
 *
 * Returns: (transfer full) (nullable): %NULL if @progress stopped the work
 */
MF_API MfForecast *mf_forecast_new (MfLevel *level, const MfForecastOptions *options, MfProgressFunc progress,
                                    void *user_data);

/**
 * mf_forecast_free:
 */
MF_API void mf_forecast_free (MfForecast *forecast);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MfForecast, mf_forecast_free)

G_END_DECLS
