/* The reference that the analysis is tested against: a simulation that is only ever stepped. */

#pragma once

#include <mayfly/mayfly-tools.h>

/* @members are the level's, in JSON with single quotes. */
MfLevel *level_with (const char *members);

/* A level with a limit, a kill zone, satellites and triggers. Its nodes are jet, lid and lever. */
MfLevel *busy_level (void);

/* At tick 0, with that tick's inputs. */
MfSim *plain_start (MfLevel *level, guint32 seed, const MfInput *inputs, guint input_count);
void plain_step (MfSim *sim, const MfInput *inputs, guint input_count);

/* A progress function that stops the work at once. */
gboolean stop_at_once (double fraction, void *user_data);
