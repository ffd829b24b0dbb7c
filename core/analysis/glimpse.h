/* Leaves out of a run the spawns of which nothing can remain at its last tick. The shapes at that tick, and at all
 * later ones, are exactly those of the whole run. Their handles differ, and so do the counts of births and deaths. */

#pragma once

#include "analysis/timeline.h"

typedef struct MfGlimpse MfGlimpse;

/* FALSE if a rule or an input lets any shape affect any other. */
gboolean mf_glimpse_is_possible (const MfTimeline *timeline);

/* Lasts until it is freed, which must be before @sim is. */
MfGlimpse *mf_glimpse_new (MfSim *sim, gint64 last_tick);
void mf_glimpse_free (MfGlimpse *glimpse);

/* Call after every tick. FALSE if the whole run might have met the capacity, which ties all shapes together. */
gboolean mf_glimpse_check_tick (MfGlimpse *glimpse);

gboolean mf_glimpse_has_left_out (const MfGlimpse *glimpse);
