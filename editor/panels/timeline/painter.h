/* What the files that paint the chart share. */

#pragma once

#include <math.h>

#include "panels/timeline/chart-private.h"
#include "render/palette.h"

#define RULER MAYFLY_CHART_RULER_HEIGHT
#define PLOT_TOP (RULER + 7)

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
  int *columns;          /* by pixel, from first_column to before end_column: the place of a census in the history */
  int first_column, end_column;
} Painter;

static inline void
use_theme_color (Painter *painter, const char *name, float alpha)
{
  GdkRGBA color = mayfly_chart_get_theme_color (painter->chart, name, alpha);

  gdk_cairo_set_source_rgba (painter->cr, &color);
}

static inline void
use_ink (Painter *painter, float alpha)
{
  use_theme_color (painter, "view_fg_color", alpha);
}

static inline void
use_color (Painter *painter, MfColor color, double alpha)
{
  cairo_set_source_rgba (painter->cr, color.red / 255.0, color.green / 255.0, color.blue / 255.0, alpha);
}

/* Cairo's coordinates wrap round a few million pixels out, where a deep zoom would put them. */
static inline void
fill (Painter *painter, double left, double top, double right, double bottom)
{
  left = CLAMP (left, -1, painter->width + 1);
  right = CLAMP (right, -1, painter->width + 1);
  cairo_rectangle (painter->cr, left, top, right - left, bottom - top);
  cairo_fill (painter->cr);
}

static inline double
x_of (Painter *painter, double time)
{
  return mayfly_chart_get_x (painter->chart, time);
}

static inline double
x_of_tick (Painter *painter, const MfLevel *level, gint64 tick)
{
  return x_of (painter, (double) tick / mf_level_get_tick_rate (level));
}

static inline double
y_of (Painter *painter, double population)
{
  return painter->bottom - population / painter->top_population * (painter->bottom - PLOT_TOP);
}

/* @align is 0 for text that starts at @x and 1 for text that ends there. A plate keeps it clear of what lies below. */
static inline void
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

/* Returns the width of @text, which becomes the layout's. */
static inline int
measure_text (Painter *painter, const char *text)
{
  int width;

  pango_layout_set_text (painter->layout, text, -1);
  pango_layout_get_pixel_size (painter->layout, &width, NULL);
  return width;
}

void mayfly_chart_paint_plot (Painter *painter);
void mayfly_chart_paint_waves (Painter *painter);
