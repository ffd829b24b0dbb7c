/* What the timeline's chart shows: the history of the previewed run, and the forecast over many seeds, with its heat
 * map. All are worked out in the background, and the old ones stay until there are new ones.
 *
 * Signal: "changed" (), for anything that these functions return. */

#pragma once

#include <glib-object.h>
#include <mayfly/mayfly-tools.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_CHART_DATA (mayfly_chart_data_get_type ())
G_DECLARE_FINAL_TYPE (MayflyChartData, mayfly_chart_data, MAYFLY, CHART_DATA, GObject)

typedef enum
{
  MAYFLY_FORECAST_COMING,     /* it will start by itself, or has started; any forecast is out of date */
  MAYFLY_FORECAST_ON_REQUEST, /* there is none, because the level is heavy or the work was stopped */
  MAYFLY_FORECAST_READY,
} MayflyForecastState;

MayflyChartData *mayfly_chart_data_new (void);

/* Stops work on a run that has been replaced. @same_but_for_seed spares the forecast. */
void mayfly_chart_data_invalidate (MayflyChartData *self, gboolean same_but_for_seed);

/* Looks along @timeline up to @last_tick, unless that is done or under way. @inputs are its MfInputs, and must not
 * change afterwards. */
void mayfly_chart_data_cover (MayflyChartData *self, MfTimeline *timeline, GArray *inputs, gint64 last_tick);

void mayfly_chart_data_request_forecast (MayflyChartData *self);

/* While it is wanted, the heat map follows every edit, however heavy the level. */
void mayfly_chart_data_want_heat_map (MayflyChartData *self, gboolean wanted, MfHeatKind kind);
void mayfly_chart_data_stop (MayflyChartData *self);

/* These may be NULL, and hold until "changed". */
const MfHistory *mayfly_chart_data_get_history (MayflyChartData *self);
const MfForecast *mayfly_chart_data_get_forecast (MayflyChartData *self);
const MfHeatMap *mayfly_chart_data_get_heat_map (MayflyChartData *self);

MayflyForecastState mayfly_chart_data_get_forecast_state (MayflyChartData *self);

/* How far slow work has come, 0 to 1, or -1 if there is none. */
double mayfly_chart_data_get_recording_progress (MayflyChartData *self);
double mayfly_chart_data_get_forecast_progress (MayflyChartData *self);
double mayfly_chart_data_get_heat_progress (MayflyChartData *self);

G_END_DECLS
