/* A film as VP9 in WebM, through GStreamer. */

#include "config.h"

#include "film/reel.h"

#include <glib/gi18n.h>
#include <gst/gst.h>

/* The quantizer bounds the loss, whatever the bit rate comes to. The muxer goes back to write the length and the index,
 * so its sink is a stream that can seek. */
#define PIPELINE                                                                                                       \
  "appsrc name=source format=time caps=\"video/x-raw,format=BGRx,width=%d,height=%d,framerate=%d/1\" ! videoconvert "  \
  "! video/x-raw,format=I420,colorimetry=bt709 "                                                                       \
  "! vp9enc deadline=1 cpu-used=6 lag-in-frames=0 threads=%u min-quantizer=12 max-quantizer=20 keyframe-max-dist=%d "  \
  "! webmmux ! giostreamsink name=sink sync=false"

#define MOST_WAITING_FRAMES 4

typedef struct
{
  MayflyReel reel;
  const MayflyFilm *film;
  const char *path;
  GstElement *pipeline, *source;
  GOutputStream *stream;
  int size; /* of what GStreamer's thread has written to it */
} Webm;

static GstPadProbeReturn
count_bytes (GstPad *pad, GstPadProbeInfo *info, gpointer self)
{
  g_atomic_int_add (&((Webm *) self)->size, (int) gst_buffer_get_size (GST_PAD_PROBE_INFO_BUFFER (info)));
  return GST_PAD_PROBE_OK;
}

/* Waits that long for the end of the film or an error. Returns: %FALSE for an error */
static gboolean
wait_for_news (Webm *self, GstClockTime timeout, GError **error)
{
  g_autoptr (GstBus) bus = gst_element_get_bus (self->pipeline);
  g_autoptr (GstMessage) message = gst_bus_timed_pop_filtered (bus, timeout, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);
  GError *cause = NULL;

  if (message == NULL || GST_MESSAGE_TYPE (message) != GST_MESSAGE_ERROR)
    return TRUE;
  gst_message_parse_error (message, &cause, NULL);
  g_propagate_error (error, cause);
  return FALSE;
}

static gboolean
add (MayflyReel *reel, GdkTexture *frame, guint number, GError **error)
{
  Webm *self = (Webm *) reel;
  gsize size = sizeof (guint32) * self->film->picture.width * self->film->picture.height;
  g_autoptr (GstBuffer) buffer = gst_buffer_new_wrapped (mayfly_reel_read_pixels (frame), size);
  GstFlowReturn flow;
  guint64 waiting = 0;

  GST_BUFFER_PTS (buffer) = gst_util_uint64_scale (number, GST_SECOND, self->film->fps);
  GST_BUFFER_DURATION (buffer) = GST_SECOND / self->film->fps;
  g_signal_emit_by_name (self->source, "push-buffer", buffer, &flow);

  /* A source that blocks when it is full would wait for ever on an encoder that has failed. */
  do
    {
      if (!wait_for_news (self, waiting > 0 ? 5 * GST_MSECOND : 0, error))
        return FALSE;
      g_object_get (self->source, "current-level-bytes", &waiting, NULL);
    }
  while (waiting > MOST_WAITING_FRAMES * size);

  return mayfly_reel_check_size (g_atomic_int_get (&self->size), error);
}

static gboolean
finish (MayflyReel *reel, GError **error)
{
  Webm *self = (Webm *) reel;
  GMemoryOutputStream *memory = G_MEMORY_OUTPUT_STREAM (self->stream);
  GstFlowReturn flow;

  g_signal_emit_by_name (self->source, "end-of-stream", &flow);
  return wait_for_news (self, GST_CLOCK_TIME_NONE, error)
         && mf_write_file (self->path, g_memory_output_stream_get_data (memory),
                           g_memory_output_stream_get_data_size (memory), error);
}

static void
free_webm (MayflyReel *reel)
{
  Webm *self = (Webm *) reel;

  gst_element_set_state (self->pipeline, GST_STATE_NULL);
  gst_object_unref (self->source);
  gst_object_unref (self->pipeline);
  g_object_unref (self->stream);
  g_free (self);
}

static GstElement *
build_pipeline (const MayflyFilm *film, GError **error)
{
  g_autofree char *description = g_strdup_printf (PIPELINE, film->picture.width, film->picture.height, film->fps,
                                                  MIN (g_get_num_processors (), 8), 4 * film->fps);
  g_autoptr (GError) cause = NULL;
  GstElement *pipeline = gst_init_check (NULL, NULL, &cause)
                             ? gst_parse_launch_full (description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, &cause)
                             : NULL;

  if (pipeline != NULL)
    return gst_object_ref_sink (pipeline);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
               _ ("GStreamer cannot write WebM (%s). On Debian, install gstreamer1.0-plugins-base and "
                  "gstreamer1.0-plugins-good."),
               cause->message);
  return NULL;
}

MayflyReel *
mayfly_webm_reel_new (const MayflyFilm *film, const char *path, guint frames, GError **error)
{
  GstElement *pipeline = film->may_write (path, film->user_data, error) ? build_pipeline (film, error) : NULL;

  if (pipeline == NULL)
    return NULL;

  g_autoptr (GstElement) sink = gst_bin_get_by_name (GST_BIN (pipeline), "sink");
  g_autoptr (GstPad) pad = gst_element_get_static_pad (sink, "sink");
  Webm *self = g_new (Webm, 1);

  *self = (Webm){
    { NULL, add, finish, free_webm },        film, path, pipeline, gst_bin_get_by_name (GST_BIN (pipeline), "source"),
    g_memory_output_stream_new_resizable (),
  };
  g_object_set (sink, "stream", self->stream, NULL);
  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_BUFFER, count_bytes, self, NULL);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  return &self->reel;
}
