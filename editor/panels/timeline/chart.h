/* The timeline's picture: a ruler, the population with its limits and forecast, waves, triggers, inputs, the loop and
 * the playhead. Dragging scrubs, and with Shift marks the loop; the wheel and a pinch zoom. Time runs to the right in
 * every language. */

#pragma once

#include <gtk/gtk.h>

#include "preview/preview.h"

G_BEGIN_DECLS

#define MAYFLY_TYPE_CHART (mayfly_chart_get_type ())
G_DECLARE_FINAL_TYPE (MayflyChart, mayfly_chart, MAYFLY, CHART, GtkWidget)

/* Call it once. */
void mayfly_chart_set_preview (MayflyChart *self, MayflyPreview *preview, MayflySelection *selection);

/* Stacks the population by zone, in place of by phase. */
void mayfly_chart_set_by_zone (MayflyChart *self, gboolean by_zone);

/* Zooms about the playhead: in for a @factor above 1. 0 shows the whole timeline. */
void mayfly_chart_zoom (MayflyChart *self, double factor);

double mayfly_chart_get_x (MayflyChart *self, double time);
double mayfly_chart_get_time (MayflyChart *self, double x);

G_END_DECLS
