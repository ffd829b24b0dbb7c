/* A forecast as a picture. */

#pragma once

#include <mayfly/tools/forecast.h>

/* Returns an SVG document. @budget is drawn unless it is G_MAXUINT32. */
char *mf_forecast_plot (const MfForecast *forecast, const MfLevel *level, guint32 budget);
