/* The population of a level over many seeds. */

#pragma once

#include <mayfly/tools/timeline.h>

G_BEGIN_DECLS

#define MF_FORECAST_MAX_SEEDS 100000
#define MF_FORECAST_MAX_ZONE_RUNS 10000000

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
 * MfZoneForecast:
 *
 * The shapes whose `spawn` came from one zone.
 */
typedef struct
{
  int node;
  MfSpread peak;
  MfSpread died[MF_N_CAUSES]; /* by MfCause, over the whole run; a count stops at 2^32-1 */
} MfZoneForecast;

/**
 * MfBudget:
 *
 * The number that the shapes of the zones at or below a node should not pass.
 */
typedef struct
{
  int node;
  guint32 most;
} MfBudget;

/**
 * MfBudgetForecast:
 */
typedef struct
{
  MfBudget budget;
  guint32 peak;            /* the highest of any run */
  guint32 worst_seed;      /* the lowest seed that reaches it */
  guint32 over_budget;     /* how many runs pass the budget */
  gint64 over_budget_tick; /* when the worst seed first does, or -1 */
} MfBudgetForecast;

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

  /* Shapes that no limit holds are still being made in the last half of the run, and either come of waves that are
   * larger each time, or never die of age or multiply while the median rises. */
  gboolean unbounded;

  guint32 over_budget;      /* how many runs pass the budget */
  gint64 over_budget_tick;  /* when the worst seed first does, or -1 */
  MfForecastSample *series; /* evenly spaced from tick 0, and then the last tick */
  guint series_count;

  /* From mf_forecast_new_by_zone() only. */
  MfZoneForecast *zones; /* every spawn zone, in document order */
  guint zone_count;
  MfBudgetForecast *budgets;
  guint budget_count;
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
 * mf_forecast_new_by_zone:
 * @budgets: (nullable)
 * @progress: (nullable)
 *
 * Like mf_forecast_new(), and counts each spawn zone and each of @budgets too. It counts no zones where they times the
 * seeds are more than %MF_FORECAST_MAX_ZONE_RUNS.
 *
 * Returns: (transfer full) (nullable): %NULL if @progress stopped the work
 */
MF_API MfForecast *mf_forecast_new_by_zone (MfLevel *level, const MfForecastOptions *options, const MfBudget *budgets,
                                            guint budget_count, MfProgressFunc progress, void *user_data);

/**
 * mf_forecast_free:
 */
MF_API void mf_forecast_free (MfForecast *forecast);

/**
 * MfHeatKind:
 */
typedef enum
{
  MF_HEAT_LIVES,  /* the seconds that shapes spend in a place, looked at about ten times a second */
  MF_HEAT_DEATHS, /* the deaths that start there */
} MfHeatKind;

/**
 * MfHeatMap:
 *
 * Square cells on the ground, just enough to cover all that was counted. It is the same on any number of threads. Only
 * the library makes these, and it may add members at the end.
 */
typedef struct
{
  MfHeatKind kind;
  double cell_size; /* in metres: a power of two, and 1/16 at the least */
  double x, z;      /* the lowest corner of the first cell */
  guint columns;    /* along X; 0 if nothing was counted */
  guint rows;       /* along Z */
  double *cells;    /* row by row: seconds or deaths, as the mean of the runs */
  double most;      /* in one cell */
  double total;
  MfColor *colors; /* for each cell: from clear through violet and red to yellow, a little smoothed */
} MfHeatMap;

/**
 * mf_heat_map_new:
 * @options: the runs; `budget` and `intervals` mean nothing here
 * @side: the most cells along a side: a power of two from 8 to 1,024
 * @progress: (nullable)
 *
 * Returns: (transfer full) (nullable): %NULL if @progress stopped the work
 */
MF_API MfHeatMap *mf_heat_map_new (MfLevel *level, const MfForecastOptions *options, MfHeatKind kind, guint side,
                                   MfProgressFunc progress, void *user_data);

/**
 * mf_heat_map_free:
 */
MF_API void mf_heat_map_free (MfHeatMap *map);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MfForecast, mf_forecast_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MfHeatMap, mf_heat_map_free)

G_END_DECLS
