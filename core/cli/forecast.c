/* mayfly-cli forecast: the population over many seeds. */

#include "config.h"

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/forecast-plot.h"
#include "cli/heat-picture.h"
#include "cli/progress-bar.h"
#include "cli/streams.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>

#define MAX_THREADS 1024
#define MAX_NODE_BUDGETS 100
#define HEAT_MAP_SIDE 256

typedef struct
{
  char *seconds, *seeds, *first_seed, *threads, *plot, *heat_map, *of;
  GStrv budgets;
} Call;

static void
clear_call (Call *call)
{
  g_free (call->seconds);
  g_free (call->seeds);
  g_free (call->first_seed);
  g_strfreev (call->budgets);
  g_free (call->heat_map);
  g_free (call->of);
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

      || !mf_cli_parse_integer ("--threads", call->threads, 1, MAX_THREADS, &threads))
    return FALSE;
  for (char **text = call->budgets; text != NULL && *text != NULL; text++)
    {
      const char *equals = strrchr (*text, '=');
      guint64 of_node;

      if (!mf_cli_parse_integer ("--budget", equals != NULL ? equals + 1 : *text, 0, G_MAXUINT32,
                                 equals != NULL ? &of_node : &budget))
        return FALSE;
    }

  options->seed_count = seeds;
  options->first_seed = first_seed;
  options->budget = budget;
  options->threads = threads;
  return TRUE;
}

static gboolean
holds_spawn_zone (const MfLevelDefinition *level, int top)
{
  for (int node = top; node < level->nodes[top].subtree_end; node++)
    if (level->nodes[node].spawn != NULL)
      return TRUE;
  return FALSE;
}

/* The budgets that name a node, whose numbers read_options() has checked. Of two for one node, the last holds. */
static GArray *
read_node_budgets (const Call *call, const MfLevel *level)
{
  g_autoptr (GArray) budgets = g_array_new (FALSE, FALSE, sizeof (MfBudget));

  for (char **text = call->budgets; text != NULL && *text != NULL; text++)
    {
      const char *equals = strrchr (*text, '=');

      if (equals == NULL)
        continue;

      g_autofree char *id = g_strndup (*text, equals - *text);
      MfBudget budget = { mf_level_find_node (level, id), g_ascii_strtoull (equals + 1, NULL, 10) };

      for (guint i = 0; i < budgets->len; i++)
        if (g_array_index (budgets, MfBudget, i).node == budget.node)
          g_array_remove_index (budgets, i);

      if (budget.node == MF_NO_NODE)
        mf_cli_wrong_call (_ ("--budget: the level has no node with the id “%s”."), id);
      else if (!holds_spawn_zone (mf_level_get_definition (level), budget.node))
        mf_cli_wrong_call (_ ("--budget: “%s” is no spawn zone, and has none below it."), id);
      else if (budgets->len == MAX_NODE_BUDGETS)
        mf_cli_wrong_call (_ ("--budget: at most %d nodes can have one."), MAX_NODE_BUDGETS);
      else
        {
          g_array_append_val (budgets, budget);
          continue;
        }
      return NULL;
    }
  return g_steal_pointer (&budgets);
}

static int
check_outputs (const Call *call, const char *level)
{
  if (call->plot != NULL && mf_cli_is_same_file (call->plot, level))
    return mf_cli_wrong_call (_ ("--plot: “%s” is the level itself."), call->plot);
  if (call->heat_map != NULL && mf_cli_is_same_file (call->heat_map, level))
    return mf_cli_wrong_call (_ ("--heat-map: “%s” is the level itself."), call->heat_map);
  if (call->heat_map != NULL && call->plot != NULL
      && (g_str_equal (call->heat_map, call->plot) || mf_cli_is_same_file (call->heat_map, call->plot)))
    return mf_cli_wrong_call (_ ("--plot and --heat-map cannot both write to “%s”."), call->plot);
  if (call->of != NULL && !g_str_equal (call->of, "lives") && !g_str_equal (call->of, "deaths"))
    return mf_cli_wrong_call (_ ("--of: found “%s”; expected lives or deaths."), call->of);
  if (call->of != NULL && call->heat_map == NULL)
    return mf_cli_wrong_call (_ ("--of says what a heat map shows: give --heat-map OUT.png too."));
  return MF_EXIT_OK;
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
print_node_key (const MfLevel *level, int node, gboolean first)
{
  g_autoptr (GString) key = g_string_new (first ? "" : ",");

  mf_append_json_text (key, mf_level_get_node_id (level, node));
  printf ("%s:{", key->str);
}

static void
print_zones (const MfForecast *forecast, const MfLevel *level)
{
  printf (",\"zones\":{");
  for (const MfZoneForecast *zone = forecast->zones; zone < forecast->zones + forecast->zone_count; zone++)
    {
      print_node_key (level, zone->node, zone == forecast->zones);
      print_spread ("\"peak\":{", zone->peak);
      print_spread (",\"died\":{\"age\":{", zone->died[MF_CAUSE_AGE]);
      print_spread (",\"limit\":{", zone->died[MF_CAUSE_LIMIT]);
      print_spread (",\"zone\":{", zone->died[MF_CAUSE_ZONE]);
      print_spread (",\"destroyed\":{", zone->died[MF_CAUSE_DESTROYED]);
      printf ("}}");
    }
  printf ("}");
}

static void
print_budgets (const MfForecast *forecast, const MfLevel *level)
{
  printf (",\"budgets\":{");
  for (guint i = 0; i < forecast->budget_count; i++)
    {
      const MfBudgetForecast *result = &forecast->budgets[i];

      print_node_key (level, result->budget.node, i == 0);
      printf ("\"budget\":%u,\"peak\":%u,\"worst_seed\":%u,\"over_budget\":%u}", result->budget.most, result->peak,
              result->worst_seed, result->over_budget);
    }
  printf ("}");
}

static void
print_heat_map (const MfHeatMap *map, const MfHeatPicture *picture)
{
  const struct
  {
    const char *name;
    double value;
  } figures[] = {
    { "x", picture->x },        { "z", picture->z },   { "width", picture->metres }, { "grid", picture->grid_step },
    { "cell", map->cell_size }, { "most", map->most }, { "total", map->total },
  };
  char number[MF_NUMBER_SIZE];

  printf (",\"heat_map\":{\"of\":\"%s\"", map->kind == MF_HEAT_LIVES ? "lives" : "deaths");
  for (gsize i = 0; i < G_N_ELEMENTS (figures); i++)
    printf (",\"%s\":%s", figures[i].name, mf_format_number (number, round (figures[i].value * 1e4) / 1e4));
  printf ("}");
}

/* @map is NULL, or what @picture shows. */
static void
print_forecast (const MfForecast *forecast, const MfLevel *level, const MfForecastOptions *options,
                const MfHeatMap *map, const MfHeatPicture *picture)
{
  char time[MF_NUMBER_SIZE];

  printf ("{\"first_seed\":%u,\"seeds\":%u", forecast->first_seed, forecast->seed_count);
  print_spread (",\"peak\":{", forecast->peak);
  print_spread (",\"final\":{", forecast->final);
  printf (",\"worst_seed\":%u,\"worst_time\":%s,\"unbounded\":%s", forecast->worst_seed,
          format_time (time, forecast, forecast->worst_tick), forecast->unbounded ? "true" : "false");
  if (options->budget != G_MAXUINT32)
    printf (",\"budget\":%u,\"over_budget\":%u", options->budget, forecast->over_budget);
  if (forecast->budget_count > 0)
    print_budgets (forecast, level);
  print_zones (forecast, level);
  if (map != NULL)
    print_heat_map (map, picture);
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
judge_node_budget (const MfForecast *forecast, const MfLevel *level, const MfBudgetForecast *result)
{
  char time[MF_NUMBER_SIZE];

  if (result->over_budget == 0)
    return MF_EXIT_OK;

  (void) fflush (stdout);
  return mf_cli_fail (ngettext ("“%s” passes its budget of %u in %u run of %u. The worst, seed %u, passes it at %s s "
                                "and peaks at %u.",
                                "“%s” passes its budget of %u in %u runs of %u. The worst, seed %u, passes it at %s s "
                                "and peaks at %u.",
                                result->over_budget),
                      mf_level_get_node_id (level, result->budget.node), result->budget.most, result->over_budget,
                      forecast->seed_count, result->worst_seed, format_time (time, forecast, result->over_budget_tick),
                      result->peak);
}

static gboolean
is_printed (const char *path)
{
  return path != NULL && mf_cli_is_standard_stream (path);
}

static int
run (MfLevel *level, const MfForecastOptions *options, const GArray *budgets, const Call *call)
{
  MfProgressBar bar = mf_progress_bar_start ();
  g_autoptr (MfForecast) forecast = mf_forecast_new_by_zone (level, options, (const MfBudget *) budgets->data,
                                                             budgets->len, mf_progress_bar_update, &bar);
  g_autoptr (MfHeatMap) map = NULL;
  g_autoptr (GBytes) png = NULL;
  MfHeatPicture picture = { 0 };
  gboolean failed = FALSE;

  if (call->heat_map != NULL)
    {
      map = mf_heat_map_new (level, options, g_strcmp0 (call->of, "deaths") == 0 ? MF_HEAT_DEATHS : MF_HEAT_LIVES,
                             HEAT_MAP_SIDE, mf_progress_bar_update, &bar);
      png = mf_heat_picture_draw (map, level, &picture);
    }
  mf_progress_bar_erase (&bar);

  if (!is_printed (call->plot) && !is_printed (call->heat_map))
    print_forecast (forecast, level, options, map, &picture);
  if (call->plot != NULL)
    {
      g_autofree char *svg = mf_forecast_plot (forecast, level, options->budget);

      failed |= mf_cli_write (call->plot, svg, strlen (svg)) != MF_EXIT_OK;
    }
  if (png != NULL)
    failed |= mf_cli_write (call->heat_map, g_bytes_get_data (png, NULL), g_bytes_get_size (png)) != MF_EXIT_OK;

  failed |= judge_budget (forecast, options->budget) != MF_EXIT_OK;
  for (guint i = 0; i < forecast->budget_count; i++)
    failed |= judge_node_budget (forecast, level, &forecast->budgets[i]) != MF_EXIT_OK;
  return failed ? MF_EXIT_FAILED : MF_EXIT_OK;
}

int
mf_command_forecast (int argc, char **argv)
{
  g_auto (Call) call = { 0 };
  const GOptionEntry entries[] = {
    { "seconds", 0, 0, G_OPTION_ARG_STRING, &call.seconds, N_ ("How long each run is"), "S" },
    { "seeds", 0, 0, G_OPTION_ARG_STRING, &call.seeds, N_ ("How many seeds to run (32)"), "N" },
    { "first-seed", 0, 0, G_OPTION_ARG_STRING, &call.first_seed, N_ ("The first of them (1)"), "N" },
    { "budget", 0, 0, G_OPTION_ARG_STRING_ARRAY, &call.budgets,
      N_ ("Fail if a run’s population, or that of the zone or group ID, passes N"), "[ID=]N" },
    { "heat-map", 0, 0, G_OPTION_ARG_FILENAME, &call.heat_map, N_ ("Draw from above where shapes live or die"),
      N_ ("OUT.png") },
    { "of", 0, 0, G_OPTION_ARG_STRING, &call.of, N_ ("What the heat map shows (lives)"), "lives|deaths" },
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
  if (check_outputs (&call, levels[0]) != MF_EXIT_OK)
    return MF_EXIT_USAGE;

  g_autoptr (MfLevel) level = mf_cli_load_level (levels[0], NULL);

  if (level == NULL)
    return MF_EXIT_FAILED;
  /* Only now is the tick rate known, and with it the last time that there is. */
  if (!mf_cli_parse_last_tick (call.seconds, level, &options.last_tick))
    return MF_EXIT_USAGE;
  g_autoptr (GArray) budgets = read_node_budgets (&call, level);

  return budgets != NULL ? run (level, &options, budgets, &call) : MF_EXIT_USAGE;
}
