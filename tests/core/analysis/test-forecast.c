/* The forecast against single runs. */

#include "plain-run.h"

#define SEEDS 6
#define FIRST_SEED 40
#define LAST_TICK 777
#define BUDGET 85

/* By counting: the lower median is the least value that at least half of all are at or below. */
static void
assert_spread (MfSpread spread, const guint32 *values)
{
  MfSpread expected = { G_MAXUINT32, G_MAXUINT32, 0 };

  for (int i = 0; i < SEEDS; i++)
    {
      int at_or_below = 0;

      for (int other = 0; other < SEEDS; other++)
        at_or_below += values[other] <= values[i];
      expected.min = MIN (expected.min, values[i]);
      expected.max = MAX (expected.max, values[i]);
      if (2 * at_or_below >= SEEDS)
        expected.median = MIN (expected.median, values[i]);
    }
  g_assert_cmpuint (spread.min, ==, expected.min);
  g_assert_cmpuint (spread.median, ==, expected.median);
  g_assert_cmpuint (spread.max, ==, expected.max);
}

static void
assert_equals_runs (const MfForecast *forecast, guint32 populations[][SEEDS])
{
  guint32 peaks[SEEDS] = { 0 }, over_budget = 0;
  int worst = 0, peak_tick = 0, over_tick = 0;

  for (int seed = 0; seed < SEEDS; seed++)
    {
      for (int tick = 0; tick <= LAST_TICK; tick++)
        peaks[seed] = MAX (peaks[seed], populations[tick][seed]);
      over_budget += peaks[seed] > BUDGET;
      worst = peaks[seed] > peaks[worst] ? seed : worst;
    }
  g_assert_cmpuint (peaks[worst], >, BUDGET);
  while (populations[peak_tick][worst] < peaks[worst])
    peak_tick++;
  while (populations[over_tick][worst] <= BUDGET)
    over_tick++;

  assert_spread (forecast->peak, peaks);
  assert_spread (forecast->final, populations[LAST_TICK]);
  g_assert_cmpuint (forecast->worst_seed, ==, FIRST_SEED + worst);
  g_assert_cmpint (forecast->worst_tick, ==, peak_tick);
  g_assert_cmpuint (forecast->over_budget, ==, over_budget);
  g_assert_cmpint (forecast->over_budget_tick, ==, over_tick);
  g_assert_cmpint (forecast->series[0].tick, ==, 0);
  g_assert_cmpint (forecast->series[forecast->series_count - 1].tick, ==, LAST_TICK);
  for (guint i = 0; i < forecast->series_count; i++)
    assert_spread (forecast->series[i].population, populations[forecast->series[i].tick]);
}

static void
test_figures_are_the_single_runs (void)
{
  static guint32 populations[LAST_TICK + 1][SEEDS];
  g_autoptr (MfLevel) level = busy_level ();
  MfInput input = { MF_INPUT_USE, 5.5, "lever" };

  for (int seed = 0; seed < SEEDS; seed++)
    {
      g_autoptr (MfSim) sim = plain_start (level, FIRST_SEED + seed, &input, 1);

      for (int tick = 0; tick <= LAST_TICK; tick++)
        {
          populations[tick][seed] = mf_sim_get_counts (sim).population;
          plain_step (sim, &input, 1);
        }
    }

  /* With no memory to spare, all threads but one give their runs back. */
  for (int round = 0; round < 3; round++)
    {
      MfForecastOptions options = mf_forecast_options_default (LAST_TICK);

      options.first_seed = FIRST_SEED;
      options.seed_count = SEEDS;
      options.budget = BUDGET;
      options.inputs = &input;
      options.input_count = 1;
      options.threads = round == 0 ? 1 : 4;
      options.memory = round == 2 ? 0 : options.memory;

      g_autoptr (MfForecast) forecast = mf_forecast_new (level, &options, NULL, NULL);
      assert_equals_runs (forecast, populations);
    }
}

static void
test_unbounded (void)
{
#define ZONE(members) "{'id': 'z', 'type': 'sphere_zone', " members "}"
#define JET(rate) ZONE ("'rate': " rate ", 'spawn': {'direction': 'up', 'spread': 30, 'speed': [1, 3]}")
#define LID(width) "{'id': 'lid', 'type': 'kill_zone', 'position': [0, 6, 0], 'scale': [" width ", 1, " width "]}"
  static const struct
  {
    const char *members;
    gboolean unbounded;
    gboolean needs_many_seeds; /* a slow leak among many mortals is lost in one run's wavering */
  } cases[] = {
    { "'nodes': [" JET ("10") "]", TRUE },
    { "'nodes': [" JET ("0.1") "]", TRUE },
    { "'nodes': [" JET ("0.04") "]", TRUE },
    { "'nodes': [" ZONE ("'use': {'on': [{'time': 0, 'every': 25}], 'start': [{'spawn_count': 100}]}") "]", TRUE },
    { "'destruction_rate': 9, 'nodes': [" JET ("10") "]", TRUE },
    { "'nodes': [" JET ("10") "," LID ("6") "]", TRUE },
    { "'nodes': [" ZONE ("'use': {'on': [{'time': 1, 'every': 11}], 'start': [{'spawn_count': 30}]}") "]", TRUE },
    { "'nodes': [" JET (
          "0.5") ", {'id': 'm', 'type': 'box_zone', 'rate': 100, 'spawn': {'lifecycle': {'adult': [1, 5]}}}]",
      TRUE, TRUE },
    { "'population_limit': 100000, 'nodes': [" JET ("10") "]", FALSE },
    { "'destruction_rate': 10, 'nodes': [" JET ("10") "]", FALSE },
    { "'nodes': [" JET ("10") "," LID ("100") "]", FALSE },
    { "'nodes': [" JET ("3.7") "," LID ("100") "]", FALSE },
    { "'nodes': [" ZONE ("'rate': 10, 'spawn': {'lifecycle': {'adult': 1000}}") "]", FALSE },
    { "'nodes': [" ZONE ("'rate': 10, 'use': {'on': [{'time': 40}], 'start': [{'rate': 0}]}") "]", FALSE },
    { "'nodes': [" JET ("0") ", {'id': 'm', 'type': 'box_zone', 'rate': 9, 'spawn': {'lifecycle': {'adult': 99}}}]",
      FALSE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    for (guint32 seeds = cases[i].needs_many_seeds ? 4 : 1; seeds <= 16; seeds *= 4)
      {
        g_autoptr (MfLevel) level = level_with (cases[i].members);
        MfForecastOptions options = mf_forecast_options_default (3000);

        options.seed_count = seeds;

        g_autoptr (MfForecast) forecast = mf_forecast_new (level, &options, NULL, NULL);
        if (forecast->unbounded != cases[i].unbounded)
          g_test_fail_printf ("with %u seeds, unbounded is %d for %s", seeds, forecast->unbounded, cases[i].members);
      }
}

static void
test_no_time_at_all (void)
{
  g_autoptr (MfLevel) level = busy_level ();
  MfForecastOptions options = mf_forecast_options_default (0);

  options.first_seed = G_MAXUINT32;
  options.seed_count = 1;

  g_autoptr (MfForecast) forecast = mf_forecast_new (level, &options, NULL, NULL);
  g_assert_cmpuint (forecast->series_count, ==, 1);
  g_assert_cmpuint (forecast->peak.max, ==, 0);
  g_assert_cmpuint (forecast->worst_seed, ==, G_MAXUINT32);
}

static gboolean
note_progress (double fraction, void *data)
{
  *(double *) data = fraction;
  return TRUE;
}

static void
test_progress_ends_at_one_and_can_stop_it (void)
{
  g_autoptr (MfLevel) level = busy_level ();
  MfForecastOptions brief = mf_forecast_options_default (500), endless = mf_forecast_options_default (MF_TICK_MAX);
  double fraction = 0;
  g_autoptr (MfForecast) forecast = mf_forecast_new (level, &brief, note_progress, &fraction);

  g_assert_nonnull (forecast);
  g_assert_cmpfloat (fraction, ==, 1);
  g_assert_null (mf_forecast_new (level, &endless, stop_at_once, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/forecast/figures-are-those-of-single-runs", test_figures_are_the_single_runs);
  g_test_add_func ("/forecast/unbounded-only-while-immortals-pile-up", test_unbounded);
  g_test_add_func ("/forecast/no-time-at-all", test_no_time_at_all);
  g_test_add_func ("/forecast/progress-ends-at-one-and-can-stop-it", test_progress_ends_at_one_and_can_stop_it);
  return g_test_run ();
}
