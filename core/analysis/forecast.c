/* Counts the shapes in many runs of a level, and sums the runs up. */

#include <mayfly/tools/definitions.h>
#include <mayfly/tools/forecast.h>
#include <mayfly/tools/inspection.h>

#include "analysis/growth.h"
#include "analysis/sweep.h"
#include "analysis/trend.h"

/* How one count went in one run. */
typedef struct
{
  guint32 peak;
  gint64 peak_tick;
  gint64 over_budget_tick;
} Course;

typedef struct
{
  guint32 peak;
  guint32 died[MF_N_CAUSES];
} ZoneRun;

typedef struct
{
  Course course;
  guint8 late_growth;   /* the MfGrowth of the zones that gave birth in its last half */
  guint8 latest_growth; /* the same in its last third */
  guint64 taken;        /* by zones and destruction, in its last half */
  gboolean full;        /* whether it met the simulation's capacity */
} Run;

typedef struct
{
  MfLevel *level;
  const MfForecastOptions *options;
  const MfBudget *budgets;
  guint budget_count;
  GArray *zones; /* the numbers of those that are counted */
  guint8 *growth;
  guint8 any_growth;
  gint64 stride;
  guint sample_count;

  /* For each run in turn. */
  Run *runs;
  guint32 *samples;
  ZoneRun *zone_runs;
  Course *budget_runs;
} Survey;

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
 * told from wavering. Multiplying is too steep for that test, and may have ended at the capacity. */
static gboolean
is_unbounded (const Survey *survey, const guint32 *medians)
{
  guint64 half = medians[(survey->sample_count - 1) / 2], last = medians[survey->sample_count - 1];
  Run all = { 0 };

  for (const Run *run = survey->runs; run < survey->runs + survey->options->seed_count; run++)
    {
      all.late_growth |= run->late_growth;
      all.latest_growth |= run->latest_growth;
      all.taken += run->taken;
      all.full |= run->full;
    }

  if (all.late_growth & MF_GROWTH_SWELLS || (all.full && survey->any_growth & MF_GROWTH_MULTIPLIES))
    return TRUE;
  if (all.late_growth & MF_GROWTH_MULTIPLIES && last > 2 * half)
    return TRUE;
  if (all.taken == 0 && all.latest_growth & MF_GROWTH_PILES_UP && last > half)
    return TRUE;
  return all.late_growth != 0
         && mf_trend_is_rising (medians, survey->samples, survey->options->seed_count, survey->sample_count);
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

static void
follow_course (Course *course, gint64 tick, guint32 population, guint32 budget)
{
  if (tick == 0)
    *course = (Course){ .over_budget_tick = -1 };
  if (population > course->peak)
    {
      course->peak = population;
      course->peak_tick = tick;
    }
  if (population > budget && course->over_budget_tick < 0)
    course->over_budget_tick = tick;
}

static void
count_parts (const Survey *survey, const MfSim *sim, guint number)
{
  gint64 tick = mf_sim_get_tick (sim);

  for (guint i = 0; i < survey->budget_count; i++)
    follow_course (&survey->budget_runs[(gsize) number * survey->budget_count + i], tick,
                   mf_sim_get_population (sim, survey->budgets[i].node), survey->budgets[i].most);

  for (guint i = 0; i < survey->zones->len; i++)
    {
      ZoneRun *zone = &survey->zone_runs[(gsize) number * survey->zones->len + i];
      MfZoneCounts counts = mf_sim_get_zone_counts (sim, g_array_index (survey->zones, int, i));

      zone->peak = MAX (tick > 0 ? zone->peak : 0, counts.population);
      for (int cause = 0; tick == survey->options->last_tick && cause < MF_N_CAUSES; cause++)
        zone->died[cause] = MIN (counts.died[cause], G_MAXUINT32);
    }
}

static gboolean
play_run (MfSweeper *sweeper, MfSim *sim, guint number, void *data)
{
  const Survey *survey = data;
  const MfForecastOptions *options = survey->options;
  guint32 *sample = survey->samples + (gsize) number * survey->sample_count;
  Run run = { 0 };

  for (gint64 tick = 0;; tick++)
    {
      guint32 population = mf_sim_get_counts (sim).population;

      follow_course (&run.course, tick, population, options->budget);
      count_parts (survey, sim, number);
      if (tick % survey->stride == 0 || tick == options->last_tick)
        *sample++ = population;
      if (tick == options->last_tick)
        break;

      /* Births are watched only until they have shown all that they can. */
      guint8 *seen = tick >= last_third (options) ? &run.latest_growth : &run.late_growth;
      guint64 taken_before = count_taken (sim);

      if (!mf_sweeper_step (sweeper, tick >= last_half (options) && *seen != survey->any_growth ? MF_EVENT_BORN : 0))
        return FALSE;
      for (const MfEvent *event; (event = mf_sim_next_event (sim)) != NULL;)
        *seen |= survey->growth[event->node];
      if (tick >= last_half (options))
        run.taken += count_taken (sim) - taken_before;
    }

  run.late_growth |= run.latest_growth;
  run.full = mf_sim_get_counts (sim).dropped > 0;
  survey->runs[number] = run;
  return TRUE;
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

/* @values is room for a number from each run. */
static void
sum_up_zones (const Survey *survey, MfForecast *forecast, guint32 *values)
{
  guint run_count = survey->options->seed_count, zone_count = survey->zones->len;

  forecast->zones = g_new (MfZoneForecast, zone_count);
  forecast->zone_count = zone_count;
  for (guint i = 0; i < zone_count; i++)
    {
      MfZoneForecast *zone = &forecast->zones[i];

      zone->node = g_array_index (survey->zones, int, i);
      for (guint run = 0; run < run_count; run++)
        values[run] = survey->zone_runs[(gsize) run * zone_count + i].peak;
      zone->peak = spread_of (values, run_count);
      for (int cause = 0; cause < MF_N_CAUSES; cause++)
        {
          for (guint run = 0; run < run_count; run++)
            values[run] = survey->zone_runs[(gsize) run * zone_count + i].died[cause];
          zone->died[cause] = spread_of (values, run_count);
        }
    }
}

static void
sum_up_budgets (const Survey *survey, MfForecast *forecast)
{
  forecast->budgets = g_new0 (MfBudgetForecast, survey->budget_count);
  forecast->budget_count = survey->budget_count;
  for (guint i = 0; i < survey->budget_count; i++)
    for (guint run = 0; run < survey->options->seed_count; run++)
      {
        const Course *course = &survey->budget_runs[(gsize) run * survey->budget_count + i];
        MfBudgetForecast *result = &forecast->budgets[i];

        if (run == 0 || course->peak > result->peak)
          *result = (MfBudgetForecast){ survey->budgets[i], course->peak, survey->options->first_seed + run,
                                        result->over_budget, course->over_budget_tick };
        result->over_budget += course->over_budget_tick >= 0;
      }
}

static MfForecast *
sum_up (const Survey *survey)
{
  const MfForecastOptions *options = survey->options;
  guint run_count = options->seed_count, worst = 0;
  g_autofree guint32 *populations = g_new (guint32, run_count);
  g_autofree guint32 *medians = g_new (guint32, survey->sample_count);
  MfForecast *forecast = g_new0 (MfForecast, 1);

  forecast->tick_rate = mf_level_get_tick_rate (survey->level);
  forecast->first_seed = options->first_seed;
  forecast->seed_count = run_count;

  for (guint run = 0; run < run_count; run++)
    {
      populations[run] = survey->runs[run].course.peak;
      if (survey->runs[run].course.peak > survey->runs[worst].course.peak)
        worst = run;
      forecast->over_budget += survey->runs[run].course.over_budget_tick >= 0;
    }
  forecast->peak = spread_of (populations, run_count);
  forecast->worst_seed = options->first_seed + worst;
  forecast->worst_tick = survey->runs[worst].course.peak_tick;
  forecast->over_budget_tick = survey->runs[worst].course.over_budget_tick;

  forecast->series = g_new (MfForecastSample, survey->sample_count);
  forecast->series_count = survey->sample_count;
  for (guint i = 0; i < survey->sample_count; i++)
    {
      for (guint run = 0; run < run_count; run++)
        populations[run] = survey->samples[(gsize) run * survey->sample_count + i];
      forecast->final = spread_of (populations, run_count);
      forecast->series[i] = (MfForecastSample){ MIN (i * survey->stride, options->last_tick), forecast->final };
      medians[i] = forecast->final.median;
    }
  forecast->unbounded = is_unbounded (survey, medians);
  sum_up_zones (survey, forecast, populations);
  sum_up_budgets (survey, forecast);
  return forecast;
}

static MfForecast *
run_survey (Survey *survey, MfProgressFunc progress, void *user_data)
{
  const MfForecastOptions *options = survey->options;
  gsize run_count = options->seed_count;

  survey->stride = sample_stride (options->last_tick, options->intervals);
  survey->sample_count = (options->last_tick + survey->stride - 1) / survey->stride + 1;

  g_autofree guint8 *growth = survey->growth = mf_level_find_growth (survey->level);
  g_autofree Run *runs = survey->runs = g_new0 (Run, run_count);
  g_autofree guint32 *samples = survey->samples = g_new0 (guint32, run_count * survey->sample_count);
  g_autofree ZoneRun *zone_runs = survey->zone_runs = g_new0 (ZoneRun, run_count * survey->zones->len);
  g_autofree Course *budget_runs = survey->budget_runs = g_new0 (Course, run_count * survey->budget_count);

  for (int node = 0; growth != NULL && node < mf_level_get_node_count (survey->level); node++)
    survey->any_growth |= growth[node];
  return mf_sweep (survey->level, options, play_run, survey, progress, user_data) ? sum_up (survey) : NULL;
}

MfForecast *
mf_forecast_new (MfLevel *level, const MfForecastOptions *options, MfProgressFunc progress, void *user_data)
{
  g_return_val_if_fail (level != NULL && mf_forecast_options_are_valid (options), NULL);

  g_autoptr (GArray) no_zones = g_array_new (FALSE, FALSE, sizeof (int));

  return run_survey (&(Survey){ level, options, .zones = no_zones }, progress, user_data);
}

MfForecast *
mf_forecast_new_by_zone (MfLevel *level, const MfForecastOptions *options, const MfBudget *budgets, guint budget_count,
                         MfProgressFunc progress, void *user_data)
{
  g_return_val_if_fail (level != NULL && mf_forecast_options_are_valid (options), NULL);
  for (guint i = 0; i < budget_count; i++)
    g_return_val_if_fail (budgets[i].node >= 0 && budgets[i].node < mf_level_get_node_count (level), NULL);

  const MfLevelDefinition *definition = mf_level_get_definition (level);
  g_autoptr (GArray) zones = g_array_new (FALSE, FALSE, sizeof (int));

  for (int node = 0; node < definition->node_count; node++)
    if (definition->nodes[node].spawn != NULL)
      g_array_append_val (zones, node);
  if ((guint64) zones->len * options->seed_count > MF_FORECAST_MAX_ZONE_RUNS)
    g_array_set_size (zones, 0);
  return run_survey (&(Survey){ level, options, budgets, budget_count, zones }, progress, user_data);
}

void
mf_forecast_free (MfForecast *forecast)
{
  if (forecast == NULL)
    return;
  g_free (forecast->series);
  g_free (forecast->zones);
  g_free (forecast->budgets);
  g_free (forecast);
}
