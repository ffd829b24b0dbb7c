/* What the files of the chart share. */

#pragma once

#include "panels/timeline/chart.h"
#include "panels/timeline/ghost.h"
#include "panels/timeline/wave-rows.h"
#include "widgets/double-click.h"

#define MAYFLY_CHART_RULER_HEIGHT 20
#define MAYFLY_CHART_LANE_HEIGHT 13
#define MAYFLY_CHART_MAX_LANES 4
#define MAYFLY_CHART_WAVE_ROW_HEIGHT 17

typedef enum
{
  MAYFLY_CHART_IDLE,
  MAYFLY_CHART_SCRUBBING,
  MAYFLY_CHART_MARKING_LOOP,
  MAYFLY_CHART_PANNING,
  MAYFLY_CHART_EDITING_WAVE,
} MayflyChartDrag;

/* One repeat of a wave, as it is shown. */
typedef struct
{
  MayflyKey zone;
  guint index; /* in the zone's waves */
  MfWave wave;
  guint64 repeat;
  double left, right;
  gboolean reached; /* whether the zone's clock gets that far */
} MayflyWaveBar;

typedef enum
{
  MAYFLY_WAVE_MIDDLE,
  MAYFLY_WAVE_START,
  MAYFLY_WAVE_END,
} MayflyWaveGrip;

struct _MayflyChart
{
  GtkWidget parent_instance;

  MayflyPreview *preview;
  MayflySelection *selection;
  MayflyDocument *document;
  GtkWidget *handle; /* stands for the playhead to the keyboard and to assistive technology */
  gboolean showing_time;

  double zoom_start;
  double zoom_span; /* 0 while the whole timeline shows */

  int *lanes; /* by node of the history's level; -1 for one that runs no trigger */
  int lane_count;
  gboolean lanes_shared;

  MayflyWaveRows waves;
  gboolean by_zone;
  MayflyGhost ghost;
  gboolean ghost_held;     /* by the drag under way */
  double fitting_top;      /* the top of the plot that the last painted history called for */
  double top_population;   /* and that which it got */
  GskRenderNode *backdrop; /* all that does not move with the playhead; NULL when out of date */

  MayflyChartDrag drag;
  double anchor;        /* the time that stays put: the loop's other end, or what a pan holds */
  gboolean was_playing; /* before a scrub */
  double pointer_x;
  double pinch_scale;
  MayflyWaveBar held_bar; /* as it was when it was pressed */
  MayflyWaveGrip held_grip;
  gboolean bar_moved;
  MayflyDoubleClick double_click;
};

/* The seconds that are in view. */
double mayfly_chart_get_span (MayflyChart *self);

/* Shows @span seconds, with @time at @x, as far as the ends of the timeline allow. */
void mayfly_chart_show (MayflyChart *self, double span, double time, double x);

const MfHistory *mayfly_chart_get_history (MayflyChart *self);

/* Whether the history is of a run that has been replaced, and the next is some way off. */
gboolean mayfly_chart_is_outdated (MayflyChart *self);

double mayfly_chart_get_plot_bottom (MayflyChart *self);
double mayfly_chart_get_lanes_top (MayflyChart *self);

/* The row of waves at a height, or NULL. */
const MayflyWaveRow *mayfly_chart_find_wave_row (MayflyChart *self, double y);

/* The MayflyWaveBars in view, each wave's first above its repeats. */
GArray *mayfly_chart_list_wave_bars (MayflyChart *self, const MayflyWaveRow *row);
gboolean mayfly_chart_find_wave_bar (MayflyChart *self, double x, double y, MayflyWaveBar *bar, MayflyWaveGrip *grip);

/* Edits of waves. A drag of `held_bar` is one undo step. */
void mayfly_chart_add_wave (MayflyChart *self, const MayflyWaveRow *row, double x);
void mayfly_chart_drag_wave (MayflyChart *self, double offset);
void mayfly_chart_drop_wave (MayflyChart *self, gboolean keep);

void mayfly_chart_add_controllers (MayflyChart *self);
void mayfly_chart_paint (MayflyChart *self, cairo_t *cr);
GdkRGBA mayfly_chart_get_theme_color (MayflyChart *self, const char *name, float alpha);

/* The text for a tooltip at a point, or NULL. */
char *mayfly_chart_describe (MayflyChart *self, double x, double y);
