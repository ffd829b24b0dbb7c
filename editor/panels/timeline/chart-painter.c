/* Paints all of the chart that does not move with the playhead. */

#include "config.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

#include "panels/timeline/chart-private.h"
#include "panels/timeline/time-text.h"
#include "render/palette.h"
#include "widgets/number-text.h"

#define RULER MAYFLY_CHART_RULER_HEIGHT
#define PLOT_TOP (RULER + 7)
#define MIN_LABEL_SPACING 72
#define MAX_LIMIT_OVER_PEAK 2.5 /* a limit further off would flatten the population */

typedef struct
{
  MayflyChart *chart;
  cairo_t *cr;
  PangoLayout *layout;
  const MayflyPalette *palette;
  const MfHistory *history;
  const MfForecast *forecast;
  int width, height;
  double bottom;         /* of the plot */
  double top_population; /* at the top of the plot */
  MfCensus *columns;     /* by pixel, from first_column to before end_column */
  int first_column, end_column;
} Painter;

static void
use_theme_color (Painter *painter, const char *name, float alpha)
{
  GdkRGBA color = mayfly_chart_get_theme_color (painter->chart, name, alpha);

  gdk_cairo_set_source_rgba (painter->cr, &color);
}

static void
use_ink (Painter *painter, float alpha)
{
  use_theme_color (painter, "view_fg_color", alpha);
}

static void
use_color (Painter *painter, MfColor color, double alpha)
{
  cairo_set_source_rgba (painter->cr, color.red / 255.0, color.green / 255.0, color.blue / 255.0, alpha);
}

/* Cairo's coordinates wrap round a few million pixels out, where a deep zoom would put them. */
static void
fill (Painter *painter, double left, double top, double right, double bottom)
{
  left = CLAMP (left, -1, painter->width + 1);
  right = CLAMP (right, -1, painter->width + 1);
  cairo_rectangle (painter->cr, left, top, right - left, bottom - top);
  cairo_fill (painter->cr);
}

static double
x_of (Painter *painter, double time)
{
  return mayfly_chart_get_x (painter->chart, time);
}

static double
x_of_tick (Painter *painter, const MfLevel *level, gint64 tick)
{
  return x_of (painter, (double) tick / mf_level_get_tick_rate (level));
}

static double
y_of (Painter *painter, double population)
{
  return painter->bottom - population / painter->top_population * (painter->bottom - PLOT_TOP);
}

/* @align is 0 for text that starts at @x and 1 for text that ends there. A plate keeps it clear of what lies below. */
static void
write_text (Painter *painter, const char *text, double x, double middle, double align, gboolean plate)
{
  int width, height;

  pango_layout_set_text (painter->layout, text, -1);
  pango_layout_get_pixel_size (painter->layout, &width, &height);
  x = round (x - align * width);
  if (plate)
    {
      cairo_save (painter->cr);
      use_theme_color (painter, "view_bg_color", 0.88f);
      fill (painter, x - 3, round (middle - 6), x + width + 3, round (middle + 6));
      cairo_restore (painter->cr);
    }
  cairo_move_to (painter->cr, x, round (middle - height / 2.0));
  pango_cairo_show_layout (painter->cr, painter->layout);
  cairo_new_path (painter->cr);
}

/* Seconds go by 1, 2 and 5, but minutes and hours have round numbers of their own. */
static double
ruler_step (double least)
{
  static const double steps[] = { 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600 };

  if (least <= 4)
    return mayfly_number_round_step (2.49 * least);
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    if (steps[i] >= least)
      return least <= 5 ? 5 : steps[i];
  return 3600 * mayfly_number_round_step (2.49 * least / 3600);
}

static void
paint_ruler (Painter *painter)
{
  double start = mayfly_chart_get_time (painter->chart, 0);
  double step = ruler_step (mayfly_chart_get_time (painter->chart, MIN_LABEL_SPACING) - start);

  use_ink (painter, 0.04f);
  fill (painter, 0, 0, painter->width, RULER);
  for (gint64 i = MAX (0, (gint64) (start / step)); x_of (painter, (double) i * step) < painter->width; i++)
    {
      double x = round (x_of (painter, (double) i * step));
      g_autofree char *label = mayfly_time_format ((double) i * step);

      use_ink (painter, 0.08f);
      fill (painter, x, RULER, x + 1, painter->height);
      use_ink (painter, 0.3f);
      fill (painter, x, 4, x + 1, RULER);
      use_ink (painter, 0.75f);
      if (x + MIN_LABEL_SPACING / 2.0 < painter->width)
        write_text (painter, label, x + 5, 9, 0, FALSE);
    }
}

static guint32
population_of (MfCensus census)
{
  return census.growing + census.adult + census.dying;
}

/* Each pixel takes its fullest tick, so that a peak shows at any zoom. Returns the highest population. */
static guint32
gather_columns (Painter *painter)
{
  const MfHistory *history = painter->history;
  double per_second = (double) mf_level_get_tick_rate (history->level) / (double) history->stride;
  double end = MIN (x_of_tick (painter, history->level, history->last_tick),
                    x_of (painter, mayfly_preview_get_length (painter->chart->preview)));
  guint32 peak = 0;

  painter->first_column = (int) CLAMP (ceil (x_of (painter, 0)), 0, painter->width);
  painter->end_column = (int) CLAMP (floor (end) + 1, 0, painter->width);
  for (int x = painter->first_column; x < painter->end_column; x++)
    {
      gint64 first = (gint64) (mayfly_chart_get_time (painter->chart, x) * per_second);
      gint64 next = (gint64) (mayfly_chart_get_time (painter->chart, x + 1) * per_second);

      for (gint64 i = MAX (first, 0); i < MIN (MAX (next, first + 1), history->census_count); i++)
        if (population_of (history->censuses[i]) >= population_of (painter->columns[x]))
          painter->columns[x] = history->censuses[i];
      peak = MAX (peak, population_of (painter->columns[x]));
    }
  return peak;
}

/* The dying lie on top because the limit ignores them: what is below them is what meets the limit's line. */
static void
paint_population (Painter *painter)
{
  static const MfPhase order[] = { MF_PHASE_DYING, MF_PHASE_GROWING, MF_PHASE_ADULT };
  cairo_t *cr = painter->cr;

  for (guint layer = 0; layer < G_N_ELEMENTS (order) && painter->end_column > painter->first_column; layer++)
    {
      cairo_move_to (cr, painter->first_column, painter->bottom);
      for (int x = painter->first_column; x < painter->end_column; x++)
        {
          MfCensus census = painter->columns[x];

          cairo_line_to (
              cr, x, y_of (painter, census.adult + (layer < 2 ? census.growing : 0) + (layer < 1 ? census.dying : 0)));
        }
      cairo_line_to (cr, painter->end_column - 1, painter->bottom);
      use_theme_color (painter, "view_bg_color", 1);
      cairo_fill_preserve (cr);
      use_color (painter, painter->palette->phases[order[layer]], 0.8);
      cairo_fill (cr);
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

static void
paint_limit (Painter *painter, guint32 limit)
{
  g_autofree char *count = mayfly_count_format (limit);
  gboolean in_view = limit <= painter->top_population;
  g_autofree char *label = g_strdup_printf (in_view ? _ ("Limit %s") : _ ("Limit %s, far above"), count);
  double y = in_view ? round (y_of (painter, limit)) : PLOT_TOP;

  use_theme_color (painter, "error_color", 1);
  if (in_view)
    {
      cairo_set_dash (painter->cr, (const double[]){ 5, 3 }, 2, 0);
      cairo_move_to (painter->cr, 0, y - 0.5);
      cairo_line_to (painter->cr, painter->width, y - 0.5);
      cairo_stroke (painter->cr);
      cairo_set_dash (painter->cr, NULL, 0, 0);
    }
  write_text (painter, label, painter->width - 14, y, 1, TRUE);
}

static void
paint_plot (Painter *painter)
{
  guint32 limit = mf_level_get_definition (painter->history->level)->population_limit;
  g_autofree MfCensus *columns = painter->columns = g_new0 (MfCensus, painter->width);
  guint32 peak = gather_columns (painter);

  for (guint i = 0; painter->forecast != NULL && i < painter->forecast->series_count; i++)
    {
      MfForecastSample sample = painter->forecast->series[i];
      double x = x_of (painter, (double) sample.tick / painter->forecast->tick_rate);

      if (x >= 0 && x <= painter->width)
        peak = MAX (peak, sample.population.max);
    }
  if (limit <= MAX_LIMIT_OVER_PEAK * peak)
    peak = MAX (peak, limit);

  /* A round top holds still while a slider moves the peak. */
  double step = MAX (mayfly_number_round_step (MAX (peak, 5) / 4.0), 1);
  painter->top_population = ceil (MAX (peak, 5) / step) * step;

  g_autofree char *top_label = mayfly_count_format ((guint64) painter->top_population);
  use_ink (painter, 0.08f);
  fill (painter, 0, PLOT_TOP - 1, painter->width, PLOT_TOP);
  use_ink (painter, 0.2f);
  fill (painter, 0, painter->bottom, painter->width, painter->bottom + 1);
  paint_population (painter);
  if (painter->forecast != NULL)
    paint_forecast (painter);
  if (limit > 0)
    paint_limit (painter, limit);
  use_ink (painter, 0.75f);
  write_text (painter, top_label, 19, PLOT_TOP, 0, TRUE);
}

static MfColor
color_of_span (Painter *painter, const MfSpan *span)
{
  if (span->state == MF_USE_SUCCESS)
    return painter->palette->axes[1];
  return span->state == MF_USE_FAILURE ? painter->palette->axes[0] : painter->palette->spawn;
}

static double
top_of_lane (Painter *painter, int lane)
{
  return painter->bottom + 3 + lane * MAYFLY_CHART_LANE_HEIGHT;
}

static void
paint_spans (Painter *painter)
{
  const MfHistory *history = painter->history;
  double painted_to[MAYFLY_CHART_MAX_LANES] = { 0 };

  for (guint i = 0; i < history->span_count; i++)
    {
      const MfSpan *span = &history->spans[i];
      int lane = painter->chart->lanes[span->node];
      double top = top_of_lane (painter, lane);
      double left = round (x_of_tick (painter, history->level, span->start));
      double right = MAX (round (x_of_tick (painter, history->level, span->end)) - 1, left + 2);

      if (right <= painted_to[lane] || left > painter->width)
        continue;
      use_color (painter, color_of_span (painter, span), right - left < 4 ? 0.95 : 0.65);
      fill (painter, MAX (left, painted_to[lane]), top, right, top + MAYFLY_CHART_LANE_HEIGHT - 2);
      painted_to[lane] = right;
    }
}

/* A node with a row of its own is named once, before its first span in view as far as there is room. In shared rows,
 * names go in the spans that can hold them. */
static void
paint_span_names (Painter *painter)
{
  const MfHistory *history = painter->history;
  gboolean shared = painter->chart->lanes_shared;
  double named_to[MAYFLY_CHART_MAX_LANES] = { 0 };

  use_ink (painter, 0.9f);
  for (guint i = 0; i < history->span_count; i++)
    {
      const MfSpan *span = &history->spans[i];
      int lane = painter->chart->lanes[span->node], width;
      double left = MAX (x_of_tick (painter, history->level, span->start), 0);
      double room = x_of_tick (painter, history->level, span->end) - left;
      const char *name = mf_level_get_node_name (history->level, span->node);

      if (room < (shared ? MAYFLY_CHART_LANE_HEIGHT : 0) || left < named_to[lane] || left > painter->width)
        continue;
      pango_layout_set_text (painter->layout, name, -1);
      pango_layout_get_pixel_size (painter->layout, &width, NULL);
      if (shared && width + 6 > room)
        continue;
      write_text (painter, name, shared ? left + 3 : MAX (left - width - 4, 4), top_of_lane (painter, lane) + 5.5, 0,
                  !shared);
      named_to[lane] = shared ? left + width : INFINITY;
    }
}

static void
paint_loop (Painter *painter)
{
  double start, end;

  mayfly_preview_get_loop (painter->chart->preview, &start, &end);

  double left = round (x_of (painter, start)), right = round (x_of (painter, end));

  use_theme_color (painter, "view_bg_color", 0.35f);
  fill (painter, 0, RULER, left, painter->height);
  fill (painter, right, RULER, painter->width, painter->height);
  use_theme_color (painter, "accent_color", 0.2f);
  fill (painter, left, 0, right, RULER);
  use_theme_color (painter, "accent_color", 1);
  fill (painter, left - 1, 0, left + 2, RULER);
  fill (painter, right - 2, 0, right + 1, RULER);
  fill (painter, left, 0, right, 1);
}

/* A triangle that points up for a spawn and down for a destruction, and a diamond for a use. */
static void
paint_inputs (Painter *painter)
{
  guint count;
  const MfInput *inputs = mayfly_preview_get_inputs (painter->chart->preview, &count);
  cairo_t *cr = painter->cr;

  for (guint i = 0; i < count; i++)
    {
      double x = round (x_of (painter, inputs[i].time)), y = painter->bottom - 7;
      double tip = inputs[i].kind == MF_INPUT_DESTROY ? 5 : -5;
      double base = inputs[i].kind == MF_INPUT_USE ? 0 : -tip;

      if (x < -6 || x > painter->width + 6)
        continue;
      cairo_move_to (cr, x - 5.5, y + base);
      cairo_line_to (cr, x, y + tip);
      cairo_line_to (cr, x + 5.5, y + base);
      cairo_line_to (cr, x, y - tip);
      cairo_close_path (cr);
      use_ink (painter, 1);
      cairo_fill_preserve (cr);
      use_theme_color (painter, "view_bg_color", 1);
      cairo_stroke (cr);
    }
}

static void
paint_life (Painter *painter, const MfStory *story)
{
  gint64 born = story->shape.birth_tick;
  gint64 gone = story->gone_tick >= 0 ? story->gone_tick : story->last_tick;
  gint64 dying = story->dying_tick >= 0 ? story->dying_tick : gone;
  gint64 bounds[] = { born, MIN (born + mf_level_tick_at (story->level, story->shape.growing), dying), dying, gone };

  for (int phase = MF_PHASE_GROWING; phase <= MF_PHASE_DYING; phase++)
    {
      use_color (painter, painter->palette->phases[phase], 1);
      fill (painter, x_of_tick (painter, story->level, bounds[phase]), RULER - 4,
            x_of_tick (painter, story->level, bounds[phase + 1]), RULER + 1);
    }
}

/* Where the part in view lies in the whole. */
static void
paint_zoom (Painter *painter)
{
  double scale = painter->width / mayfly_preview_get_length (painter->chart->preview);
  double left = MIN (painter->chart->zoom_start * scale, painter->width - 8);

  use_ink (painter, 0.45f);
  fill (painter, left, painter->height - 2, left + MAX (painter->chart->zoom_span * scale, 8), painter->height);
}

void
mayfly_chart_paint (MayflyChart *self, cairo_t *cr)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  const MfStory *story = mayfly_preview_get_story (self->preview);
  Painter painter = {
    .chart = self,
    .cr = cr,
    .layout = layout,
    .palette = mayfly_palette_get_current (),
    .history = mayfly_chart_get_history (self),
    .forecast = mayfly_chart_data_get_forecast (mayfly_preview_get_chart_data (self->preview)),
    .width = gtk_widget_get_width (GTK_WIDGET (self)),
    .height = gtk_widget_get_height (GTK_WIDGET (self)),
    .bottom = mayfly_chart_get_plot_bottom (self),
  };

  pango_layout_set_single_paragraph_mode (layout, TRUE);
  cairo_set_line_width (cr, 1);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  paint_ruler (&painter);
  if (painter.history != NULL)
    {
      paint_plot (&painter);
      paint_spans (&painter);
      paint_span_names (&painter);
    }
  if (mayfly_preview_get_looping (self->preview))
    paint_loop (&painter);
  if (story != NULL)
    paint_life (&painter, story);
  paint_inputs (&painter);
  if (self->zoom_span > 0)
    paint_zoom (&painter);
}
