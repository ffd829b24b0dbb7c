/* mayfly-cli forecast: the population over many seeds. */

#include "config.h"

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/forecast-plot.h"
#include "cli/progress-bar.h"
#include "cli/streams.h"

#include <glib/gi18n.h>
#include <stdio.h>

#define MAX_THREADS 1024

typedef struct
{
  char *seconds, *seeds, *first_seed, *budget, *threads, *plot;
} Call;

static void
clear_call (Call *call)
{
  g_free (call->seconds);
  g_free (call->seeds);
  g_free (call->first_seed);
  g_free (call->budget);
  g_free (call->threads);
  g_free (call->plot);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Call, clear_call)

static gboolean
read_options (const Call *call, MfForecastOptions *options)
{
  guint64 seeds = options->seed_count, first_seed = options->first_seed;
  guint64 budget = options->budget, threads = options->threads;

  if (!mf_cli_parse_integer ("--seeds", call->seeds, 1, MF_FORECAST_MAX_SEEDS, &seeds)
      || !mf_cli_parse_integer ("--first-seed", call->first_seed, 0, G_MAXUINT32 - (seeds - 1), &first_seed)
      || !mf_cli_parse_integer ("--budget", call->budget, 0, G_MAXUINT32, &budget)
      || !mf_cli_parse_integer ("--threads", call->threads, 1, MAX_THREADS, &threads))
    return FALSE;
  options->seed_count = seeds;
  options->first_seed = first_seed;
  options->budget = budget;
  options->threads = threads;
  return TRUE;
}

static const char *
format_time (char buffer[MF_NUMBER_SIZE], const MfForecast *forecast, gint64 tick)
{
  return mf_format_number (buffer, (double) tick / forecast->tick_rate);
}

static void
print_spread (const char *before, MfSpread spread)
{
  printf ("%s\"min\":%u,\"median\":%u,\"max\":%u}", before, spread.min, spread.median, spread.max);
}

static void
print_forecast (const MfForecast *forecast, const MfForecastOptions *options)
{
  char time[MF_NUMBER_SIZE];

  printf ("{\"first_seed\":%u,\"seeds\":%u", forecast->first_seed, forecast->seed_count);
  print_spread (",\"peak\":{", forecast->peak);
  print_spread (",\"final\":{", forecast->final);
  printf (",\"worst_seed\":%u,\"worst_time\":%s,\"unbounded\":%s", forecast->worst_seed,
          format_time (time, forecast, forecast->worst_tick), forecast->unbounded ? "true" : "false");
  if (options->budget != G_MAXUINT32)
    printf (",\"budget\":%u,\"over_budget\":%u", options->budget, forecast->over_budget);
  printf (",\"series\":[");
  for (guint i = 0; i < forecast->series_count; i++)
    {
      printf ("%s{\"time\":%s", i > 0 ? "," : "", format_time (time, forecast, forecast->series[i].tick));
      print_spread (",", forecast->series[i].population);
    }
  printf ("]}\n");
}

static int
judge_budget (const MfForecast *forecast, guint32 budget)
{
  char time[MF_NUMBER_SIZE];

  if (forecast->over_budget == 0)
    return MF_EXIT_OK;
  (void) fflush (stdout);
  return mf_cli_fail (
      ngettext ("The budget of %u is passed in %u run of %u. The worst, seed %u, passes it at %s s and "
                "peaks at %u.",
                "The budget of %u is passed in %u runs of %u. The worst, seed %u, passes it at %s s and "
                "peaks at %u.",
                forecast->over_budget),
      budget, forecast->over_budget, forecast->seed_count, forecast->worst_seed,
      format_time (time, forecast, forecast->over_budget_tick), forecast->peak.max);
}

static int
run (MfLevel *level, const MfForecastOptions *options, const char *plot_path)
{
  MfProgressBar bar = mf_progress_bar_start ();
  g_autoptr (MfForecast) forecast = mf_forecast_new (level, options, mf_progress_bar_update, &bar);
  int status = MF_EXIT_OK;

  mf_progress_bar_erase (&bar);
  if (plot_path == NULL || !mf_cli_is_standard_stream (plot_path))
    print_forecast (forecast, options);
  if (plot_path != NULL)
    {
      g_autofree char *svg = mf_forecast_plot (forecast, level, options->budget);

      status = mf_cli_write (plot_path, svg, strlen (svg));
    }
  return judge_budget (forecast, options->budget) == MF_EXIT_OK ? status : MF_EXIT_FAILED;
}

int
mf_command_forecast (int argc, char **argv)
{
  g_auto (Call) call = { 0 };
  const GOptionEntry entries[] = {
    { "seconds", 0, 0, G_OPTION_ARG_STRING, &call.seconds, N_ ("How long each run is"), "S" },
    { "seeds", 0, 0, G_OPTION_ARG_STRING, &call.seeds, N_ ("How many seeds to run (32)"), "N" },
    { "first-seed", 0, 0, G_OPTION_ARG_STRING, &call.first_seed, N_ ("The first of them (1)"), "N" },
    { "budget", 0, 0, G_OPTION_ARG_STRING, &call.budget, N_ ("Fail if a run’s population passes N"), "N" },
    { "plot", 0, 0, G_OPTION_ARG_FILENAME, &call.plot, N_ ("Draw the forecast; - prints this in place of the JSON"),
      N_ ("OUT.svg") },
    { "threads", 0, 0, G_OPTION_ARG_STRING, &call.threads, N_ ("How many runs go at once (one a core)"), "N" },
    { NULL },
  };
  g_auto (GStrv) levels =
      mf_cli_parse (argv, _ ("LEVEL --seconds S"),
                    _ ("Runs a level with many seeds, and prints how its population varies."), entries, 1, 1);
  MfForecastOptions options = mf_forecast_options_default (0);
  double seconds = 0;

  if (levels == NULL || !mf_cli_parse_number ("--seconds", call.seconds, 0, MF_TICK_MAX, &seconds)
      || !read_options (&call, &options))
    return MF_EXIT_USAGE;
  if (call.seconds == NULL)
    return mf_cli_wrong_call (_ ("The length of the runs is missing: give --seconds S."));
  if (call.plot != NULL && mf_cli_is_same_file (call.plot, levels[0]))
    return mf_cli_wrong_call (_ ("--plot: “%s” is the level itself."), call.plot);

  g_autoptr (MfLevel) level = mf_cli_load_level (levels[0], NULL);

  if (level == NULL)
    return MF_EXIT_FAILED;
  /* Only now is the tick rate known, and with it the last time that there is. */
  if (!mf_cli_parse_last_tick (call.seconds, level, &options.last_tick))
    return MF_EXIT_USAGE;
  return run (level, &options, call.plot);
}
