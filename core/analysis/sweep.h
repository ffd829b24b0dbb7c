/* Plays a level once for each of many seeds, on many threads. */

#pragma once

#include <mayfly/tools/forecast.h>

typedef struct MfSweeper MfSweeper;

/* Plays run @number of the sweep, on any thread, from tick 0, where @sim stands, to the last. It returns FALSE as soon
 * as mf_sweeper_step() does; the run may then be played again, so nothing of it must have been counted. */
typedef gboolean (*MfRunFunc) (MfSweeper *sweeper, MfSim *sim, guint number, void *data);

gboolean mf_forecast_options_are_valid (const MfForecastOptions *options);

/* Returns FALSE if @progress stopped the work. */
gboolean mf_sweep (MfLevel *level, const MfForecastOptions *options, MfRunFunc play, void *data,
                   MfProgressFunc progress, void *user_data);

/* Runs one tick and records its @events. Returns FALSE, having done nothing, if the run is to be given up. */
gboolean mf_sweeper_step (MfSweeper *sweeper, guint32 events);
