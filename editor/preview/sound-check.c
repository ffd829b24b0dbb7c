/* Tries a level's sounds, one at a time. */

#include "preview/sound-check.h"

#include "document/compiled.h"
#include "preview/sound-file.h"

#include <glib/gstdio.h>

struct _MayflySoundCheck
{
  GObject parent_instance;

  MayflyDocument *document;
  GHashTable *tried; /* paths to the versions that were tried */
  guint next;        /* the place among the document's sounds to go on from */
  char *trying;      /* a path, or NULL */
  GCancellable *cancellable;
};

G_DEFINE_FINAL_TYPE (MayflySoundCheck, mayfly_sound_check, G_TYPE_OBJECT)

static void try_next (MayflySoundCheck *self);

static char *
describe_version (const char *path)
{
  GStatBuf status;

  if (g_stat (path, &status) != 0)
    return g_strdup ("missing");
  return g_strdup_printf ("%jd %jd.%ld", (intmax_t) status.st_size, (intmax_t) status.st_mtim.tv_sec,
                          status.st_mtim.tv_nsec);
}

/* A missing file is the compiler's to report, and a missing back end is no fault of the level's. */
static void
on_tried (GObject *source, GAsyncResult *result, void *user_data)
{
  g_autoptr (GError) error = NULL;
  GtkMediaStream *stream = mayfly_sound_file_open_finish (result, &error);

  g_clear_pointer (&stream, mayfly_sound_file_close);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  MayflySoundCheck *self = user_data;
  g_autofree char *path = g_steal_pointer (&self->trying);

  mayfly_document_set_sound_warning (
      self->document, path, g_error_matches (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA) ? error->message : NULL);
  try_next (self);
}

static void
try_next (MayflySoundCheck *self)
{
  const GPtrArray *paths = mayfly_document_get_sound_paths (self->document);

  while (self->trying == NULL && self->next < paths->len)
    {
      const char *path = paths->pdata[self->next++];
      g_autofree char *version = describe_version (path);

      if (g_strcmp0 (version, g_hash_table_lookup (self->tried, path)) == 0)
        continue;
      g_hash_table_insert (self->tried, g_strdup (path), g_steal_pointer (&version));
      self->trying = g_strdup (path);
      mayfly_sound_file_open_async (path, 0, self->cancellable, on_tried, self);
    }
}

static void
start_over (MayflySoundCheck *self)
{
  self->next = 0;
  try_next (self);
}

static void
mayfly_sound_check_finalize (GObject *object)
{
  MayflySoundCheck *self = MAYFLY_SOUND_CHECK (object);

  g_cancellable_cancel (self->cancellable);
  g_object_unref (self->cancellable);
  g_object_unref (self->document);
  g_hash_table_unref (self->tried);
  g_free (self->trying);
  G_OBJECT_CLASS (mayfly_sound_check_parent_class)->finalize (object);
}

static void
mayfly_sound_check_class_init (MayflySoundCheckClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = mayfly_sound_check_finalize;
}

static void
mayfly_sound_check_init (MayflySoundCheck *self)
{
  self->tried = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->cancellable = g_cancellable_new ();
}

MayflySoundCheck *
mayfly_sound_check_new (MayflyDocument *document)
{
  MayflySoundCheck *self = g_object_new (MAYFLY_TYPE_SOUND_CHECK, NULL);

  self->document = g_object_ref (document);
  g_signal_connect_object (document, "compiled", G_CALLBACK (start_over), self, G_CONNECT_SWAPPED);
  start_over (self);
  return self;
}
