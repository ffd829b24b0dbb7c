/* Opens sound files with GTK's media back end, without blocking and whatever is wrong with the file or the back end. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

void mayfly_sound_file_open_async (const char *path, GCancellable *cancellable, GAsyncReadyCallback callback,
                                   void *user_data);

/* Returns a stream that is ready to play, or NULL with an error that names the file and the cause. */
GtkMediaStream *mayfly_sound_file_open_finish (GAsyncResult *result, GError **error);

/* In seconds, to the millisecond; 0 if the file does not tell. */
double mayfly_sound_file_get_duration (GtkMediaStream *stream);

/* Stops a stream and drops the reference. */
void mayfly_sound_file_close (GtkMediaStream *stream);

G_END_DECLS
