/* What the rest of the analysis needs of a playhead. */

#pragma once

#include <mayfly/tools/timeline.h>

/* Goes to the latest tick, up to @tick, that it can reach without stepping. */
void mf_playhead_jump_toward (MfPlayhead *playhead, gint64 tick);

/* Starts again at tick 0, recording @events from the inputs of that tick. */
void mf_playhead_rewind (MfPlayhead *playhead, guint32 events);
