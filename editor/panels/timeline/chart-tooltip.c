/* Says in words what lies under the pointer on the chart. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "panels/timeline/chart-private.h"
#include "panels/timeline/time-text.h"

#define REACH 5 /* pixels */

static char *
describe_span (const MfLevel *level, const MfSpan *span)
{
  const char *name = mf_level_get_node_name (level, span->node);
  g_autofree char *start = mayfly_tick_format (level, span->start);
  g_autofree char *end = mayfly_tick_format (level, span->end);
  int number = span->trigger + 1;

  if (span->count > 1)
    return g_strdup_printf (ngettext ("%s: %u trigger, %s to %s", "%s: %u triggers, %s to %s", span->count), name,
                            span->count, start, end);
  switch (span->state)
    {
    case MF_USE_SUCCESS:
      return g_strdup_printf (_ ("%s: success trigger %d, %s to %s"), name, number, start, end);
    case MF_USE_FAILURE:
      return g_strdup_printf (_ ("%s: failure trigger %d, %s to %s"), name, number, start, end);
    case MF_USE_END:
      return g_strdup_printf (_ ("%s: end trigger %d, %s to %s"), name, number, start, end);
    default:
      return g_strdup_printf (_ ("%s: start trigger %d, %s to %s"), name, number, start, end);
    }
}

static char *
describe_lane (MayflyChart *self, const MfHistory *history, double x, int lane)
{
  double rate = mf_level_get_tick_rate (history->level), least_distance = REACH;
  const MfSpan *nearest = NULL;

  for (guint i = 0; i < history->span_count; i++)
    {
      const MfSpan *span = &history->spans[i];
      double distance = MAX (mayfly_chart_get_x (self, (double) span->start / rate) - x,
                             x - mayfly_chart_get_x (self, (double) span->end / rate));

      if (self->lanes[span->node] == lane && distance < least_distance)
        {
          least_distance = distance;
          nearest = span;
        }
    }
  return nearest != NULL ? describe_span (history->level, nearest) : NULL;
}

static char *
describe_input (const MfLevel *level, const MfInput *input)
{
  g_autofree char *time = mayfly_time_format (input->time);

  if (input->kind == MF_INPUT_SPAWN)
    return g_strdup_printf (_ ("You spawned one at %s"), time);
  if (input->kind == MF_INPUT_DESTROY)
    return g_strdup_printf (_ ("You destroyed one at %s"), time);

  int node = mf_level_find_node (level, input->node);

  return g_strdup_printf (_ ("You used %s at %s"),
                          node != MF_NO_NODE ? mf_level_get_node_name (level, node) : input->node, time);
}

static char *
describe_wave (MayflyChart *self, const MayflyWaveRow *row, double x, double y)
{
  const char *name = mayfly_document_get_label (self->document, row->zone);
  MayflyWaveBar bar;
  MayflyWaveGrip grip;

  if (!mayfly_chart_find_wave_bar (self, x, y, &bar, &grip))
    return g_strdup_printf (_ ("Double-click to add a wave to %s"), name);

  double clock = bar.wave.at + (double) bar.repeat * bar.wave.every;
  guint count = mayfly_wave_get_count (&bar.wave, bar.repeat);
  g_autofree char *start = mayfly_time_format (mayfly_wave_row_get_time (row, clock, NULL));
  g_autofree char *over = mayfly_time_format (bar.wave.over);
  g_autofree char *what = g_strdup_printf (
      ngettext ("%s, wave %u: %u spawn at %s, over %s", "%s, wave %u: %u spawns at %s, over %s", count), name,
      bar.index + 1, count, start, over);

  return g_strjoin ("\n", what,
                    !bar.reached     ? _ ("The zone is disabled before its clock gets there")
                    : bar.repeat > 0 ? _ ("Drag this repeat to change the interval")
                                     : _ ("Drag it or an end of it. Double-click for its numbers."),
                    NULL);
}

static void
append_zones (GString *text, const MfHistory *history, gint64 place)
{
  for (guint i = 0; i < history->zone_count; i++)
    if (history->zone_populations[i][place] > 0)
      {
        g_string_append_c (text, '\n');
        /* Translators: a zone's name, and how many shapes it has. */
        g_string_append_printf (text, C_ ("zone and count", "%s: %u"),
                                mf_level_get_node_name (history->level, history->zones[i]),
                                history->zone_populations[i][place]);
      }
}

static void
append_forecast (GString *text, const MfForecast *forecast, double time)
{
  const MfForecastSample *sample = forecast->series, *last = sample + forecast->series_count - 1;

  while (sample < last && (double) (sample[0].tick + sample[1].tick) / 2 < time * forecast->tick_rate)
    sample++;

  g_autofree char *when = mayfly_time_format ((double) sample->tick / forecast->tick_rate);
  MfSpread spread = sample->population;

  g_string_append_c (text, '\n');
  if (spread.min == spread.max)
    g_string_append_printf (text, _ ("Forecast for %s: %u with every seed"), when, spread.min);
  else
    g_string_append_printf (text, _ ("Forecast for %s: %u to %u, typically %u"), when, spread.min, spread.max,
                            spread.median);
}

static char *
describe_population (MayflyChart *self, const MfHistory *history, double time)
{
  const MfForecast *forecast = mayfly_chart_data_get_forecast (mayfly_preview_get_chart_data (self->preview));
  gint64 tick = mf_level_tick_at (history->level, time);

  if (tick > history->last_tick)
    return NULL;

  MfCensus census = history->censuses[tick / history->stride];
  guint population = mayfly_history_population_at (history, tick / history->stride);
  double middle = ((double) tick + 0.5) / mf_level_get_tick_rate (history->level);
  gint64 before =
      mayfly_ghost_differs (&self->ghost, history) ? mayfly_ghost_get_peak (&self->ghost, middle, middle) : -1;
  g_autofree char *when = mayfly_tick_format (history->level, tick);
  GString *text = g_string_new (NULL);

  g_string_printf (text, ngettext ("%u shape at %s", "%u shapes at %s", population), population, when);
  g_string_append_c (text, '\n');
  g_string_append_printf (text, _ ("%u growing, %u adult, %u dying"), census.growing, census.adult, census.dying);
  if (before >= 0)
    {
      g_string_append_c (text, '\n');
      g_string_append_printf (text, ngettext ("%u shape before the edit", "%u shapes before the edit", before),
                              (guint) before);
    }
  if (self->by_zone)
    append_zones (text, history, tick / history->stride);
  if (forecast != NULL)
    append_forecast (text, forecast, time);
  return g_string_free (text, FALSE);
}

char *
mayfly_chart_describe (MayflyChart *self, double x, double y)
{
  const MfHistory *history = mayfly_chart_get_history (self);
  double below_plot = y - mayfly_chart_get_plot_bottom (self);
  guint count;
  const MfInput *inputs = mayfly_preview_get_inputs (self->preview, &count);

  if (y < MAYFLY_CHART_RULER_HEIGHT || history == NULL)
    return g_strdup (_ ("Drag to move in time, or with Shift to mark a loop. Scroll to zoom."));
  if (mayfly_chart_find_wave_row (self, y) != NULL)
    return describe_wave (self, mayfly_chart_find_wave_row (self, y), x, y);
  if (below_plot > 1)
    return describe_lane (self, history, x,
                          (int) (y - mayfly_chart_get_lanes_top (self) - 2) / MAYFLY_CHART_LANE_HEIGHT);
  for (guint i = 0; i < count && below_plot > -14; i++)
    if (fabs (mayfly_chart_get_x (self, inputs[i].time) - x) <= REACH)
      return describe_input (history->level, &inputs[i]);
  return describe_population (self, history, mayfly_chart_get_time (self, x));
}
