/* Paints all of the chart that does not move with the playhead. */

#include "config.h"

#include <math.h>

#include "panels/timeline/painter.h"
#include "panels/timeline/time-text.h"
#include "widgets/number-text.h"

#define MIN_LABEL_SPACING 72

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
  return mayfly_chart_get_lanes_top (painter->chart) + 3 + lane * MAYFLY_CHART_LANE_HEIGHT;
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
      width = measure_text (painter, name);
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
      mayfly_chart_paint_plot (&painter);
      paint_spans (&painter);
      paint_span_names (&painter);
    }
  mayfly_chart_paint_waves (&painter);
  if (mayfly_preview_get_looping (self->preview))
    paint_loop (&painter);
  if (story != NULL)
    paint_life (&painter, story);
  paint_inputs (&painter);
  if (self->zoom_span > 0)
    paint_zoom (&painter);
}
