/* What the files of the chart share. */

#pragma once

#include "panels/timeline/chart.h"

#define MAYFLY_CHART_RULER_HEIGHT 20
#define MAYFLY_CHART_LANE_HEIGHT 13
#define MAYFLY_CHART_MAX_LANES 4

typedef enum
{
  MAYFLY_CHART_IDLE,
  MAYFLY_CHART_SCRUBBING,
  MAYFLY_CHART_MARKING_LOOP,
  MAYFLY_CHART_PANNING,
} MayflyChartDrag;

struct _MayflyChart
{
  GtkWidget parent_instance;

  MayflyPreview *preview;
  GtkWidget *handle; /* stands for the playhead to the keyboard and to assistive technology */
  gboolean showing_time;

  double zoom_start;
  double zoom_span; /* 0 while the whole timeline shows */

  int *lanes; /* by node of the history's level; -1 for one that runs no trigger */
  int lane_count;
  gboolean lanes_shared;
  GskRenderNode *backdrop; /* all that does not move with the playhead; NULL when out of date */

  MayflyChartDrag drag;
  double anchor;        /* the time that stays put: the loop's other end, or what a pan holds */
  gboolean was_playing; /* before a scrub */
  double pointer_x;
  double pinch_scale;
};

/* The seconds that are in view. */
double mayfly_chart_get_span (MayflyChart *self);

/* Shows @span seconds, with @time at @x, as far as the ends of the timeline allow. */
void mayfly_chart_show (MayflyChart *self, double span, double time, double x);

const MfHistory *mayfly_chart_get_history (MayflyChart *self);
double mayfly_chart_get_plot_bottom (MayflyChart *self);

void mayfly_chart_add_controllers (MayflyChart *self);
void mayfly_chart_paint (MayflyChart *self, cairo_t *cr);
GdkRGBA mayfly_chart_get_theme_color (MayflyChart *self, const char *name, float alpha);

/* The text for a tooltip at a point, or NULL. */
char *mayfly_chart_describe (MayflyChart *self, double x, double y);
