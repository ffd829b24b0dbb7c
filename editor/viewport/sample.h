/* Finds a moment that shows how far a level reaches. */

#pragma once

#include <gio/gio.h>

#include "preview/frame.h"

G_BEGIN_DECLS

/* A simulation that starts empty, and holds no more shapes than a glance needs. */
MfSim *mayfly_sample_new_sim (MfLevel *level);

/* Plays the first seconds of @level, and returns the fullest moment. */
MayflyFrame *mayfly_sample_level (MfLevel *level);

/* The same, on another thread. */
void mayfly_sample_level_async (MfLevel *level, GCancellable *cancellable, GAsyncReadyCallback callback,
                                gpointer user_data);

/* Returns: (transfer full): the fullest moment, or %NULL if cancelled */
MayflyFrame *mayfly_sample_level_finish (GAsyncResult *result);

G_END_DECLS
