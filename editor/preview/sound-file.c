/* Opens sound files with GTK's media back end. */

#include "config.h"

#include "preview/sound-file.h"

#include <dlfcn.h>
#include <glib/gi18n.h>
#include <math.h>

#define GIVE_UP_MS 20000

typedef struct
{
  char *path;
  double gain;
  GtkMediaStream *stream;
  guint timeout, cancelling;
} Opening;

static void
opening_free (Opening *opening)
{
  g_free (opening->path);
  g_free (opening);
}

/* GTK's GStreamer back end aborts the process if GStreamer lacks its base plugins, so ask GStreamer first. It is
 * looked up at run time because it is the back end's dependency, not ours: where it is absent, GTK says so itself. */
static void *
find_base_plugins (void *unused)
{
  void *library = dlopen ("libgstreamer-1.0.so.0", RTLD_LAZY);
  if (library == NULL)
    return GINT_TO_POINTER (TRUE);

  gboolean (*init) (int *, char ***, GError **) = dlsym (library, "gst_init_check");
  GObject *(*find) (const char *) = dlsym (library, "gst_element_factory_find");
  g_autoptr (GObject) factory = init != NULL && find != NULL && init (NULL, NULL, NULL) ? find ("playbin") : NULL;

  return GINT_TO_POINTER (factory != NULL);
}

/* On a thread, because GStreamer's first start scans its plugins, which takes seconds. */
static void
find_obstacle (GTask *task, void *source, void *path, GCancellable *cancellable)
{
  static GOnce plugins = G_ONCE_INIT;
  const char *obstacle = NULL;

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    obstacle = _ ("There is no such file.");
  else if (g_once (&plugins, find_base_plugins, NULL) == NULL)
    obstacle = _ ("GStreamer’s base plugins are not installed.");
  g_task_return_pointer (task, (void *) obstacle, NULL);
}

/* Takes over @task. @cause is NULL on success. A task that was cancelled says that instead. */
static void
finish (GTask *task, GIOErrorEnum code, const char *cause)
{
  Opening *opening = g_task_get_task_data (task);
  GtkMediaStream *stream = g_steal_pointer (&opening->stream);

  g_clear_handle_id (&opening->timeout, g_source_remove);
  g_clear_handle_id (&opening->cancelling, g_source_remove);
  if (stream != NULL)
    g_signal_handlers_disconnect_by_data (stream, task);

  if (cause == NULL)
    g_task_return_pointer (task, stream, (GDestroyNotify) mayfly_sound_file_close);
  else
    {
      g_autofree char *name = g_filename_display_basename (opening->path);

      g_task_return_new_error (task, G_IO_ERROR, code, _ ("“%s” cannot be played. %s"), name, cause);
      g_clear_pointer (&stream, mayfly_sound_file_close);
    }
  g_object_unref (task);
}

static void
on_stream_changed (GTask *task)
{
  Opening *opening = g_task_get_task_data (task);
  const GError *error = gtk_media_stream_get_error (opening->stream);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED))
    finish (task, G_IO_ERROR_NOT_SUPPORTED, _ ("GTK’s media back end is not installed."));
  else if (error != NULL)
    finish (task, G_IO_ERROR_INVALID_DATA, _ ("It is not a sound that this system can decode."));
  else if (gtk_media_stream_is_prepared (opening->stream))
    finish (task, G_IO_ERROR_FAILED, NULL);
}

static void
on_timeout (void *task)
{
  Opening *opening = g_task_get_task_data (task);

  opening->timeout = 0;
  finish (task, G_IO_ERROR_TIMED_OUT, _ ("It took too long to open."));
}

static gboolean
on_cancelled (GCancellable *cancellable, void *task)
{
  finish (task, G_IO_ERROR_CANCELLED, "");
  return G_SOURCE_REMOVE;
}

/* GTK prepares a stream of unknown length, such as an MP3 without a Xing header, only once it plays. So each plays from
 * the start. The back end takes the cube of the volume as its gain. */
static void
start_playing (GTask *task)
{
  Opening *opening = g_task_get_task_data (task);
  g_autoptr (GSource) cancelling = g_cancellable_source_new (g_task_get_cancellable (task));

  g_source_set_callback (cancelling, G_SOURCE_FUNC (on_cancelled), task, NULL);
  opening->cancelling = g_source_attach (cancelling, NULL);
  opening->timeout = g_timeout_add_once (GIVE_UP_MS, on_timeout, task);
  opening->stream = gtk_media_file_new_for_filename (opening->path);
  gtk_media_stream_set_volume (opening->stream, cbrt (CLAMP (opening->gain, 0, 1)));
  gtk_media_stream_play (opening->stream);
  g_signal_connect_swapped (opening->stream, "notify", G_CALLBACK (on_stream_changed), task);
  on_stream_changed (task);
}

static void
on_obstacle_known (GObject *source, GAsyncResult *result, void *user_data)
{
  GTask *task = user_data;
  const char *obstacle = g_task_propagate_pointer (G_TASK (result), NULL);

  if (g_task_return_error_if_cancelled (task))
    g_object_unref (task);
  else if (obstacle != NULL)
    finish (task, G_IO_ERROR_NOT_FOUND, obstacle);
  else
    start_playing (task);
}

void
mayfly_sound_file_open_async (const char *path, double gain, GCancellable *cancellable, GAsyncReadyCallback callback,
                              void *user_data)
{
  GTask *task = g_task_new (NULL, cancellable, callback, user_data);
  g_autoptr (GTask) search = g_task_new (NULL, NULL, on_obstacle_known, task);
  Opening *opening = g_new0 (Opening, 1);

  opening->path = g_strdup (path);
  opening->gain = gain;
  g_task_set_task_data (task, opening, (GDestroyNotify) opening_free);
  g_task_set_task_data (search, g_strdup (path), g_free);
  g_task_run_in_thread (search, find_obstacle);
}

GtkMediaStream *
mayfly_sound_file_open_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

double
mayfly_sound_file_get_duration (GtkMediaStream *stream)
{
  return round (gtk_media_stream_get_duration (stream) / 1000.0) / 1000;
}

/* Later, because the back end may be in the middle of telling of this stream. */
void
mayfly_sound_file_close (GtkMediaStream *stream)
{
  gtk_media_stream_pause (stream);
  g_idle_add_once (g_object_unref, stream);
}
