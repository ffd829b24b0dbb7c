/* Edits a sound's file: picks one from beside the level or from anywhere, plays it, and fills in its duration. */

#include "config.h"

#include "document/edits.h"
#include "document/sounds.h"
#include "panels/fields/file-choices-private.h"
#include "preview/sound-file.h"
#include "preview/speaker.h"

#include <glib/gi18n.h>

typedef struct
{
  MayflyFieldEditor base;
  GtkWidget *listen;
  MayflySpeaker *speaker;
  char *checked_path;
  GCancellable *checking;
  char *failure; /* why that file cannot be played, or NULL */
  gboolean hides_length;
} SoundEditor;

/* It outlives the row: the designer may be elsewhere by the time that the file has opened. */
typedef struct
{
  MayflyDocument *document;
  MayflyKey key;
  char *file;
  GPtrArray *paths; /* of the durations to fill in */
} Measuring;

static const char *
file_of (MayflyFieldEditor *editor)
{
  return mayfly_subject_read (editor->subject, editor->path).value.text ?: "";
}

static char *
duration_path_for (const char *file_path)
{
  return g_strdup_printf ("%.*s/duration", (int) (strrchr (file_path, '/') - file_path), file_path);
}

static gboolean
note_unmeasured (const MfField *field, JsonNode *json, const char *pointer, void *user_data)
{
  Measuring *measuring = user_data;
  MfValue file;

  if (field->type == MF_FIELD_SOUND && mf_field_read (field, json, &file) && g_str_equal (file.text, measuring->file))
    {
      g_autofree char *path = duration_path_for (pointer + 1);

      if (mayfly_document_get (measuring->document, measuring->key, path) == NULL)
        g_ptr_array_add (measuring->paths, g_steal_pointer (&path));
    }
  return TRUE;
}

/* The trigger may have moved meanwhile, so it is found again by its file. */
static void
on_measured (GObject *source, GAsyncResult *result, void *user_data)
{
  g_autofree Measuring *measuring = user_data;
  g_autoptr (MayflyDocument) document = measuring->document;
  g_autoptr (GPtrArray) paths = measuring->paths;
  g_autofree char *file = measuring->file;
  GtkMediaStream *stream = mayfly_sound_file_open_finish (result, NULL); /* the row reports a failure */

  if (stream == NULL)
    return;
  if (mayfly_sound_file_get_duration (stream) > 0 && mayfly_document_contains (document, measuring->key))
    mf_field_walk (mf_node_field (), mayfly_document_get (document, measuring->key, ""), note_unmeasured, measuring);
  if (paths->len > 0)
    mayfly_document_coalesce (document, g_intern_string (file));
  mayfly_document_begin_group (document, _ ("Sound Duration"));
  for (guint i = 0; i < paths->len; i++)
    mayfly_document_set_number (document, measuring->key, paths->pdata[i], mayfly_sound_file_get_duration (stream));
  mayfly_document_end_group (document);
  mayfly_sound_file_close (stream);
}

static void
choose_file (MayflyFieldEditor *editor, const char *file)
{
  g_autofree char *duration = duration_path_for (editor->path);
  g_autofree char *path = mayfly_document_resolve_sound (editor->document, file);
  guint count;

  mayfly_document_coalesce (editor->document, g_intern_string (file));
  const MayflyKey *keys = mayfly_field_editor_begin (editor, &count);
  for (guint i = 0; i < count; i++)
    {
      Measuring measuring = { g_object_ref (editor->document), keys[i], g_strdup (file),
                              g_ptr_array_new_with_free_func (g_free) };

      mayfly_document_set_text (editor->document, keys[i], editor->path, file);
      mayfly_document_reset (editor->document, keys[i], duration);
      mayfly_sound_file_open_async (path, 0, NULL, on_measured, g_memdup2 (&measuring, sizeof measuring));
    }
  mayfly_field_editor_end (editor);
}

static void
offer_file (MayflyFieldEditor *editor, MayflyPicker *picker, const char *file)
{
  mayfly_picker_add (picker, file, file, "audio-x-generic-symbolic", NULL);
}

static const MayflyFileKind sounds = {
  N_ ("Choose a Sound"), N_ ("Sounds"), "wav|ogg|oga|opus|flac|mp3", "sounds", offer_file, choose_file, "audio/*",
};

static void
on_listen (SoundEditor *self)
{
  mayfly_speaker_stop (self->speaker);
  mayfly_speaker_play (self->speaker, self->checked_path, 1);
}

static void
show_warning (SoundEditor *self)
{
  g_autofree char *duration = duration_path_for (self->base.path);
  gboolean lacks_duration =
      self->hides_length && mayfly_subject_get (self->base.subject, duration, &(gboolean){ FALSE }) == NULL;

  mayfly_field_editor_warn (
      &self->base, lacks_duration
                       ? _ ("This file does not say how long it is. Enter its duration for the trigger to wait for it.")
                       : self->failure);
}

static void
on_checked (GObject *source, GAsyncResult *result, void *user_data)
{
  g_autoptr (GError) error = NULL;
  GtkMediaStream *stream = mayfly_sound_file_open_finish (result, &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  SoundEditor *self = user_data;

  /* A file that cannot be decoded is among the level's problems, until it is mended. */
  if (error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA))
    self->failure = g_strdup (error->message);
  self->hides_length = stream != NULL && mayfly_sound_file_get_duration (stream) == 0;
  g_clear_pointer (&stream, mayfly_sound_file_close);
  show_warning (self);
}

static void
stop_checking (SoundEditor *self)
{
  g_cancellable_cancel (self->checking);
  g_clear_object (&self->checking);
  g_clear_pointer (&self->checked_path, g_free);
  g_clear_pointer (&self->failure, g_free);
  self->hides_length = FALSE;
}

static void
refresh (MayflyFieldEditor *editor)
{
  SoundEditor *self = (SoundEditor *) editor;
  const char *file = file_of (editor);
  g_autofree char *path = *file != '\0' ? mayfly_document_resolve_sound (editor->document, file) : NULL;

  mayfly_picker_show_choice (MAYFLY_PICKER (editor->component[0]), path != NULL ? file : NULL,
                             path != NULL ? file : _ ("Choose a Sound"), NULL);
  gtk_widget_set_sensitive (self->listen, path != NULL);
  if (g_strcmp0 (path, self->checked_path) != 0)
    stop_checking (self);
  show_warning (self);
  if (path == NULL || self->checked_path != NULL)
    return;
  self->checked_path = g_strdup (path);
  self->checking = g_cancellable_new ();
  mayfly_sound_file_open_async (path, 0, self->checking, on_checked, editor);
}

static void
build (MayflyFieldEditor *editor)
{
  SoundEditor *self = (SoundEditor *) editor;
  GtkWidget *picker = mayfly_file_choices_new_picker (editor, &sounds);

  self->speaker = mayfly_speaker_new ();
  self->listen = mayfly_tool_button_new ("media-playback-start-symbolic", _ ("Listen"));
  editor->component[0] = picker;
  editor->beside = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2);
  gtk_box_append (GTK_BOX (editor->beside), picker);
  gtk_box_append (GTK_BOX (editor->beside), self->listen);
  g_signal_connect_swapped (self->listen, "clicked", G_CALLBACK (on_listen), self);
}

static void
clear (MayflyFieldEditor *editor)
{
  SoundEditor *self = (SoundEditor *) editor;

  stop_checking (self);
  g_clear_object (&self->speaker);
}

const MayflyFieldEditorKind mayfly_sound_editor = { sizeof (SoundEditor), build, refresh, NULL, clear };
