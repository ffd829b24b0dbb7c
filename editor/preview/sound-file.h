/* Opens sound files with GTK's media back end, without blocking and whatever is wrong with the file or the back end. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Starts to play it, with its samples multiplied by @gain: 0 to only look at the file. Above 1 it counts as 1. */
void mayfly_sound_file_open_async (const char *path, double gain, GCancellable *cancellable,
                                   GAsyncReadyCallback callback, void *user_data);

/* Returns a stream that is playing or has ended, or NULL with an error that names the file and the cause. Its code is
 * G_IO_ERROR_INVALID_DATA if the file cannot be decoded. */
GtkMediaStream *mayfly_sound_file_open_finish (GAsyncResult *result, GError **error);

/* In seconds, to the millisecond; 0 if the file does not tell. */
double mayfly_sound_file_get_duration (GtkMediaStream *stream);

/* Stops a stream and drops the reference. */
void mayfly_sound_file_close (GtkMediaStream *stream);

G_END_DECLS
