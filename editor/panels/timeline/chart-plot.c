/* Paints the population over time, by phase or by zone, with its limits and its forecast. */

#include "config.h"

#include <glib/gi18n.h>

#include "document/compiled.h"
#include "panels/timeline/painter.h"
#include "panels/timeline/time-text.h"
#include "widgets/number-text.h"

#define MAX_LIMIT_OVER_PEAK 2.5 /* a limit further off would flatten the population */
#define LEGEND_START 64
#define LEGEND_END_MARGIN 170 /* left to the limits' labels */

/* Each pixel takes its fullest tick, so that a peak shows at any zoom. Returns the highest population. */
static guint32
gather_columns (Painter *painter)
{
  const MfHistory *history = painter->history;
  double per_second = mayfly_history_censuses_a_second (history);
  double end = MIN (x_of_tick (painter, history->level, history->last_tick),
                    x_of (painter, mayfly_preview_get_length (painter->chart->preview)));
  guint32 peak = 0;

  painter->first_column = (int) CLAMP (ceil (x_of (painter, 0)), 0, painter->width);
  painter->end_column = (int) CLAMP (floor (end) + 1, 0, painter->width);
  for (int x = painter->first_column; x < painter->end_column; x++)
    {
      gint64 first = (gint64) (mayfly_chart_get_time (painter->chart, x) * per_second);
      gint64 next = (gint64) (mayfly_chart_get_time (painter->chart, x + 1) * per_second);

      painter->columns[x] = (int) CLAMP (first, 0, history->census_count - 1);
      for (gint64 i = MAX (first, 0); i < MIN (next, history->census_count); i++)
        if (mayfly_history_population_at (history, i) >= mayfly_history_population_at (history, painter->columns[x]))
          painter->columns[x] = (int) i;
      peak = MAX (peak, mayfly_history_population_at (history, painter->columns[x]));
    }
  return peak;
}

/* @heights is by pixel. */
static void
trace_heights (Painter *painter, const guint32 *heights)
{
  for (int x = painter->first_column; x < painter->end_column; x++)
    cairo_line_to (painter->cr, x, y_of (painter, heights[x]));
}

/* It covers what was painted below it. */
static void
paint_layer (Painter *painter, const guint32 *heights, MfColor color)
{
  cairo_t *cr = painter->cr;

  cairo_move_to (cr, painter->first_column, painter->bottom);
  trace_heights (painter, heights);
  cairo_line_to (cr, painter->end_column - 1, painter->bottom);
  use_theme_color (painter, "view_bg_color", 1);
  cairo_fill_preserve (cr);
  use_color (painter, color, 0.8 * color.alpha / 255);
  cairo_fill (cr);
}

/* The dying lie on top because the limit ignores them: what is below them is what meets the limit's line. */
static void
paint_phases (Painter *painter, guint32 *heights)
{
  static const MfPhase order[] = { MF_PHASE_DYING, MF_PHASE_GROWING, MF_PHASE_ADULT };

  for (guint layer = 0; layer < G_N_ELEMENTS (order); layer++)
    {
      for (int x = painter->first_column; x < painter->end_column; x++)
        {
          MfCensus census = painter->history->censuses[painter->columns[x]];

          heights[x] = census.adult + (layer < 2 ? census.growing : 0) + (layer < 1 ? census.dying : 0);
        }
      paint_layer (painter, heights, painter->palette->phases[order[layer]]);
    }
}

/* Its place among the history's zones, or -1. */
static int
find_zone (const MfHistory *history, int node)
{
  for (guint i = 0; i < history->zone_count; i++)
    if (history->zones[i] == node)
      return (int) i;
  return -1;
}

static void
add_zone (Painter *painter, guint32 *heights, int zone, int sign)
{
  for (int x = painter->first_column; x < painter->end_column; x++)
    heights[x] += sign * painter->history->zone_populations[zone][painter->columns[x]];
}

/* The selected zone lies at the bottom, where it can be read against its limit. Zones that the history has no room for
 * are grey, on top. */
static void
paint_zones (Painter *painter, guint32 *heights, int selected)
{
  const MfHistory *history = painter->history;

  for (int x = painter->first_column; x < painter->end_column; x++)
    heights[x] = mayfly_history_population_at (history, painter->columns[x]);
  paint_layer (painter, heights, mayfly_color_fade (painter->palette->ink, 0.5f));

  memset (heights, 0, painter->width * sizeof *heights);
  for (int zone = 0; zone < (int) history->zone_count; zone++)
    add_zone (painter, heights, zone, 1);
  for (int zone = (int) history->zone_count - 1; zone >= 0; zone--)
    if (zone != selected)
      {
        paint_layer (painter, heights, mayfly_palette_numbered_color (history->zones[zone]));
        add_zone (painter, heights, zone, -1);
      }
  if (selected >= 0)
    paint_layer (painter, heights, mayfly_palette_numbered_color (history->zones[selected]));
}

static void
paint_zone_curve (Painter *painter, guint32 *heights, int zone)
{
  memset (heights, 0, painter->width * sizeof *heights);
  add_zone (painter, heights, zone, 1);
  trace_heights (painter, heights);
  use_ink (painter, 0.9f);
  cairo_stroke (painter->cr);
}

static void
paint_legend (Painter *painter)
{
  const MfHistory *history = painter->history;
  double x = LEGEND_START;

  for (guint i = 0; i < history->zone_count; i++)
    {
      const char *name = mf_level_get_node_name (history->level, history->zones[i]);
      int width = measure_text (painter, name);

      if (x + width > painter->width - LEGEND_END_MARGIN)
        break;
      use_color (painter, mayfly_palette_numbered_color (history->zones[i]), 1);
      fill (painter, x, PLOT_TOP - 4, x + 8, PLOT_TOP + 4);
      use_ink (painter, 0.85f);
      write_text (painter, name, x + 12, PLOT_TOP, 0, TRUE);
      x += width + 24;
    }
}

static void
trace_forecast (Painter *painter, gboolean upper)
{
  const MfForecast *forecast = painter->forecast;

  for (guint i = 0; i < forecast->series_count; i++)
    {
      MfForecastSample sample = forecast->series[upper ? i : forecast->series_count - 1 - i];
      double x = x_of (painter, (double) sample.tick / forecast->tick_rate);

      cairo_line_to (painter->cr, CLAMP (x, -1e6, 1e6),
                     y_of (painter, upper ? sample.population.max : sample.population.min));
    }
}

static void
paint_forecast (Painter *painter)
{
  MayflyChartData *chart_data = mayfly_preview_get_chart_data (painter->chart->preview);
  float strength = mayfly_chart_data_get_forecast_state (chart_data) == MAYFLY_FORECAST_READY ? 1 : 0.4f;
  cairo_t *cr = painter->cr;

  cairo_save (cr);
  cairo_rectangle (cr, 0, RULER, painter->width, painter->height);
  cairo_clip (cr);
  trace_forecast (painter, TRUE);
  trace_forecast (painter, FALSE);
  use_ink (painter, 0.18f * strength);
  cairo_fill (cr);
  trace_forecast (painter, TRUE);
  use_ink (painter, 0.45f * strength);
  cairo_stroke (cr);
  cairo_restore (cr);
}

/* Its label stands where it is farthest from the new curve, and clear of the other labels. */
static void
paint_ghost (Painter *painter)
{
  const char *label = _ ("Before the edit");
  int margin = LEGEND_START + measure_text (painter, label) / 2;
  double widest_gap = -1, label_x = painter->width / 2.0, middle = painter->bottom;

  for (int x = painter->first_column; x < painter->width; x++)
    {
      gint64 peak = mayfly_ghost_get_peak (&painter->chart->ghost, mayfly_chart_get_time (painter->chart, x),
                                           mayfly_chart_get_time (painter->chart, x + 1));

      if (peak < 0)
        break;
      cairo_line_to (painter->cr, x, MAX (y_of (painter, (double) peak), RULER));
      if (x < margin || x > painter->width - LEGEND_END_MARGIN - margin || x >= painter->end_column)
        continue;

      double gap = fabs ((double) peak - mayfly_history_population_at (painter->history, painter->columns[x]));

      /* Only a much wider gap moves it, or it would jump about in a drag. */
      if (gap > 1.5 * widest_gap)
        {
          widest_gap = gap;
          label_x = x;
          middle = y_of (painter, (double) peak);
        }
    }
  use_theme_color (painter, "accent_color", 1);
  cairo_save (painter->cr);
  cairo_set_line_width (painter->cr, 1.5);
  cairo_set_dash (painter->cr, (const double[]){ 2, 2 }, 2, 0);
  cairo_stroke (painter->cr);
  cairo_restore (painter->cr);
  write_text (painter, label, label_x, CLAMP (middle, PLOT_TOP, painter->bottom - 7), 0.5, TRUE);
}

/* The label ends at @right. Returns where it starts. @zone names the zone whose limit it is, or is NULL. */
static double
paint_limit (Painter *painter, guint32 limit, const char *zone, double right)
{
  g_autofree char *count = mayfly_count_format (limit);
  gboolean in_view = limit <= painter->top_population;
  g_autofree char *label =
      zone == NULL ? g_strdup_printf (in_view ? _ ("Limit %s") : _ ("Limit %s, far above"), count)
                   /* Translators: a zone's name, and its limit. */
                   : g_strdup_printf (in_view ? _ ("%s: limit %s") : _ ("%s: limit %s, far above"), zone, count);
  double y = in_view ? round (y_of (painter, limit)) : PLOT_TOP;

  use_theme_color (painter, zone == NULL ? "error_color" : "view_fg_color", 1);
  if (in_view)
    {
      cairo_set_dash (painter->cr, (const double[]){ 5, 3 }, 2, 0);
      cairo_move_to (painter->cr, 0, y - 0.5);
      cairo_line_to (painter->cr, painter->width, y - 0.5);
      cairo_stroke (painter->cr);
      cairo_set_dash (painter->cr, NULL, 0, 0);
    }
  write_text (painter, label, right, MIN (y, painter->bottom - 7), 1, TRUE);
  return right - measure_text (painter, label);
}

void
mayfly_chart_paint_plot (Painter *painter)
{
  const MfLevelDefinition *level = mf_level_get_definition (painter->history->level);
  int node = mayfly_document_get_node_number (painter->chart->document, painter->history->level,
                                              mayfly_selection_get_primary (painter->chart->selection));
  int selected = find_zone (painter->history, node);
  guint32 limit = level->population_limit, zone_limit = selected >= 0 ? level->extras[node]->limit : 0;
  g_autofree int *columns = painter->columns = g_new0 (int, painter->width);
  g_autofree guint32 *heights = g_new0 (guint32, painter->width);
  guint32 peak = painter->history->census_count > 0 ? gather_columns (painter) : 0;
  double label_end = painter->width - 14;

  for (guint i = 0; painter->forecast != NULL && i < painter->forecast->series_count; i++)
    {
      MfForecastSample sample = painter->forecast->series[i];
      double x = x_of (painter, (double) sample.tick / painter->forecast->tick_rate);

      if (x >= 0 && x <= painter->width)
        peak = MAX (peak, sample.population.max);
    }
  if (limit <= MAX_LIMIT_OVER_PEAK * peak)
    peak = MAX (peak, limit);
  if (zone_limit <= MAX_LIMIT_OVER_PEAK * peak)
    peak = MAX (peak, zone_limit);

  /* A round top holds still while a slider moves the peak. */
  double step = MAX (mayfly_number_round_step (MAX (peak, 5) / 4.0), 1);
  MayflyChart *chart = painter->chart;
  gboolean has_ghost = mayfly_ghost_differs (&chart->ghost, painter->history);

  chart->fitting_top = ceil (MAX (peak, 5) / step) * step;
  painter->top_population = chart->top_population =
      MAX (chart->fitting_top, has_ghost ? chart->ghost.top_population : 0);

  g_autofree char *top_label = mayfly_count_format ((guint64) painter->top_population);
  use_ink (painter, 0.08f);
  fill (painter, 0, PLOT_TOP - 1, painter->width, PLOT_TOP);
  use_ink (painter, 0.2f);
  fill (painter, 0, painter->bottom, painter->width, painter->bottom + 1);
  if (painter->chart->by_zone)
    paint_zones (painter, heights, selected);
  else
    paint_phases (painter, heights);
  if (painter->forecast != NULL)
    paint_forecast (painter);
  if (zone_limit > 0 && !painter->chart->by_zone)
    paint_zone_curve (painter, heights, selected);
  if (mayfly_chart_is_outdated (chart))
    {
      use_theme_color (painter, "view_bg_color", 0.65f);
      fill (painter, 0, RULER, painter->width, painter->bottom);
    }
  if (has_ghost)
    paint_ghost (painter);
  if (limit > 0)
    label_end = paint_limit (painter, limit, NULL, label_end) - 12;
  if (zone_limit > 0)
    paint_limit (painter, zone_limit, level->nodes[node].name, label_end);
  if (painter->chart->by_zone)
    paint_legend (painter);
  use_ink (painter, 0.75f);
  write_text (painter, top_label, 19, PLOT_TOP, 0, TRUE);
}
