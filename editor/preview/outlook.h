/* What lies along the whole timeline: the history of the previewed run, and the forecast over many seeds. Both are
 * worked out in the background, and the old ones stay until there are new ones.
 *
 * Signal: "changed" (), for anything that these functions return. */

#pragma once

#include <glib-object.h>
#include <mayfly/mayfly-tools.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_OUTLOOK (mayfly_outlook_get_type ())
G_DECLARE_FINAL_TYPE (MayflyOutlook, mayfly_outlook, MAYFLY, OUTLOOK, GObject)

typedef enum
{
  MAYFLY_FORECAST_COMING,     /* it will start by itself, or has started; any forecast is out of date */
  MAYFLY_FORECAST_ON_REQUEST, /* there is none, because the level is heavy or the work was stopped */
  MAYFLY_FORECAST_READY,
} MayflyForecastState;

MayflyOutlook *mayfly_outlook_new (void);

/* Stops work on a run that has been replaced. @same_but_for_seed spares the forecast. */
void mayfly_outlook_invalidate (MayflyOutlook *self, gboolean same_but_for_seed);

/* Looks along @timeline up to @last_tick, unless that is done or under way. @inputs are its MfInputs, and must not
 * change afterwards. */
void mayfly_outlook_cover (MayflyOutlook *self, MfTimeline *timeline, GArray *inputs, gint64 last_tick);

void mayfly_outlook_request_forecast (MayflyOutlook *self);
void mayfly_outlook_stop (MayflyOutlook *self);

/* These may be NULL, and hold until "changed". */
const MfHistory *mayfly_outlook_get_history (MayflyOutlook *self);
const MfForecast *mayfly_outlook_get_forecast (MayflyOutlook *self);

MayflyForecastState mayfly_outlook_get_forecast_state (MayflyOutlook *self);

/* How far slow work has come, 0 to 1, or -1 if there is none. */
double mayfly_outlook_get_survey_progress (MayflyOutlook *self);
double mayfly_outlook_get_forecast_progress (MayflyOutlook *self);

G_END_DECLS
