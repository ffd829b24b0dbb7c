/* Plays a level's sounds. */

#include "preview/speaker.h"

#include "document/sounds.h"
#include "preview/sound-file.h"

#define MAX_VOICES 8

struct _MayflySpeaker
{
  GObject parent_instance;

  MayflyDocument *document; /* or NULL */
  GPtrArray *voices;        /* oldest first */
  GHashTable *reported;     /* paths */
  gboolean muted;
};

typedef struct
{
  MayflySpeaker *speaker;
  char *path;
  GCancellable *opening;
  GtkMediaStream *stream; /* once it is open */
} Voice;

enum
{
  PROP_MUTED = 1,
};

enum
{
  STARTED,
  FAILED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (MayflySpeaker, mayfly_speaker, G_TYPE_OBJECT)

static void
voice_free (Voice *voice)
{
  if (voice->stream != NULL)
    g_signal_handlers_disconnect_by_data (voice->stream, voice);
  g_clear_pointer (&voice->stream, mayfly_sound_file_close);
  g_cancellable_cancel (voice->opening);
  g_object_unref (voice->opening);
  g_free (voice->path);
  g_free (voice);
}

static void
drop_voice (Voice *voice)
{
  g_ptr_array_remove (voice->speaker->voices, voice);
}

static void
on_opened (GObject *source, GAsyncResult *result, void *user_data)
{
  g_autoptr (GError) error = NULL;
  GtkMediaStream *stream = mayfly_sound_file_open_finish (result, &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  Voice *voice = user_data;
  MayflySpeaker *self = voice->speaker;
  g_autofree char *path = g_strdup (voice->path);

  if (stream == NULL)
    {
      drop_voice (voice);
      if (g_hash_table_add (self->reported, g_steal_pointer (&path)))
        g_signal_emit (self, signals[FAILED], 0, error->message);
      return;
    }

  voice->stream = stream;
  g_hash_table_remove (self->reported, path);
  g_signal_connect_swapped (stream, "notify::ended", G_CALLBACK (drop_voice), voice);
  g_signal_connect_swapped (stream, "notify::error", G_CALLBACK (drop_voice), voice);
  if (gtk_media_stream_get_ended (stream))
    drop_voice (voice);
  g_signal_emit (self, signals[STARTED], 0, path);
}

static void
on_event (MayflySpeaker *self, MfLevel *level, const MfEvent *event)
{
  if (event->kind != MF_EVENT_SOUND || *event->name == '\0')
    return;

  g_autofree char *path = mayfly_document_resolve_sound (self->document, event->name);
  mayfly_speaker_play (self, path, event->volume);
}

static void
on_playing_changed (MayflySpeaker *self, GParamSpec *pspec, MayflyPreview *preview)
{
  if (!mayfly_preview_get_playing (preview))
    mayfly_speaker_stop (self);
}

static void
mayfly_speaker_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, MAYFLY_SPEAKER (object)->muted);
}

static void
mayfly_speaker_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  MayflySpeaker *self = MAYFLY_SPEAKER (object);

  self->muted = g_value_get_boolean (value);
  if (self->muted)
    mayfly_speaker_stop (self);
}

static void
mayfly_speaker_finalize (GObject *object)
{
  MayflySpeaker *self = MAYFLY_SPEAKER (object);

  g_ptr_array_unref (self->voices);
  g_hash_table_unref (self->reported);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (mayfly_speaker_parent_class)->finalize (object);
}

static void
mayfly_speaker_class_init (MayflySpeakerClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GType type = G_TYPE_FROM_CLASS (klass);

  object_class->get_property = mayfly_speaker_get_property;
  object_class->set_property = mayfly_speaker_set_property;
  object_class->finalize = mayfly_speaker_finalize;
  g_object_class_install_property (
      object_class, PROP_MUTED,
      g_param_spec_boolean ("muted", NULL, NULL, FALSE, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));

  signals[STARTED] =
      g_signal_new ("started", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[FAILED] =
      g_signal_new ("failed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
mayfly_speaker_init (MayflySpeaker *self)
{
  self->voices = g_ptr_array_new_with_free_func ((GDestroyNotify) voice_free);
  self->reported = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

MayflySpeaker *
mayfly_speaker_new (void)
{
  return g_object_new (MAYFLY_TYPE_SPEAKER, NULL);
}

MayflySpeaker *
mayfly_speaker_new_for_preview (MayflyPreview *preview, MayflyDocument *document)
{
  MayflySpeaker *self = mayfly_speaker_new ();

  self->document = g_object_ref (document);
  g_signal_connect_object (preview, "event", G_CALLBACK (on_event), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (preview, "jumped", G_CALLBACK (mayfly_speaker_stop), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (preview, "notify::playing", G_CALLBACK (on_playing_changed), self, G_CONNECT_SWAPPED);
  return self;
}

void
mayfly_speaker_play (MayflySpeaker *self, const char *path, double volume)
{
  g_return_if_fail (MAYFLY_IS_SPEAKER (self));

  if (self->muted)
    return;
  if (self->voices->len == MAX_VOICES)
    {
      const Voice *oldest = self->voices->pdata[0];

      /* Sounds that come faster than files open would push each other out unheard. */
      if (oldest->stream == NULL)
        return;
      g_ptr_array_remove_index (self->voices, 0);
    }

  Voice *voice = g_new (Voice, 1);
  *voice = (Voice){ self, g_strdup (path), g_cancellable_new () };
  g_ptr_array_add (self->voices, voice);
  mayfly_sound_file_open_async (path, volume, voice->opening, on_opened, voice);
}

void
mayfly_speaker_stop (MayflySpeaker *self)
{
  g_return_if_fail (MAYFLY_IS_SPEAKER (self));
  g_ptr_array_set_size (self->voices, 0);
}
