/* Finds a moment that shows how far a level reaches. */

#pragma once

#include <gio/gio.h>

#include "preview/frame.h"

G_BEGIN_DECLS

/* Plays the first seconds of @level on another thread. */
void mayfly_sample_level_async (MfLevel *level, GCancellable *cancellable, GAsyncReadyCallback callback,
                                gpointer user_data);

/* Returns: (transfer full): the fullest moment, or %NULL if cancelled */
MayflyFrame *mayfly_sample_level_finish (GAsyncResult *result);

G_END_DECLS
