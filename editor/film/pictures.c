/* A film as numbered PNG files. They gather in a hidden folder beside their places, and move there at the end. */

#include "config.h"

#include "film/reel.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define LEAST_DIGITS 4

typedef struct
{
  MayflyReel reel;
  const char *path;
  guint frames;
  guint added;
  char *folder;
} Pictures;

/* All numbers are as long, so that the names sort. */
static char *
name_picture (const char *path, guint frames, guint number)
{
  const char *suffix = strrchr (path, '.');

  return g_strdup_printf ("%.*s-%0*u%s", (int) (suffix - path), path,
                          MAX (g_snprintf (NULL, 0, "%u", frames), LEAST_DIGITS), number + 1, suffix);
}

static char *
name_waiting (const Pictures *self, guint number)
{
  return g_strdup_printf ("%s/%u", self->folder, number);
}

static gboolean
fail (const char *path, int code, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (code), _ ("Could not write “%s”: %s"), name,
               g_strerror (code));
  return FALSE;
}

static gboolean
add (MayflyReel *reel, GdkTexture *frame, guint number, GError **error)
{
  Pictures *self = (Pictures *) reel;
  g_autoptr (GBytes) png = gdk_texture_save_to_png_bytes (frame);
  g_autofree char *waiting = name_waiting (self, self->added++);

  return mf_write_file (waiting, g_bytes_get_data (png, NULL), g_bytes_get_size (png), error);
}

/* A file that is there keeps its mode, and a link stays one. */
static gboolean
move (const char *waiting, const char *path, GError **error)
{
  g_autofree char *png = NULL;
  gsize size;

  if (!g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
    return g_rename (waiting, path) == 0 || fail (path, errno, error);
  return g_file_get_contents (waiting, &png, &size, error) && g_remove (waiting) == 0
         && mf_write_file (path, png, size, error);
}

static gboolean
finish (MayflyReel *reel, GError **error)
{
  Pictures *self = (Pictures *) reel;

  for (guint number = 0; number < self->frames; number++)
    {
      g_autofree char *waiting = name_waiting (self, number), *path = name_picture (self->path, self->frames, number);

      if (!move (waiting, path, error))
        return FALSE;
    }
  self->added = 0;
  return TRUE;
}

static void
free_pictures (MayflyReel *reel)
{
  Pictures *self = (Pictures *) reel;

  for (guint number = 0; number < self->added; number++)
    {
      g_autofree char *waiting = name_waiting (self, number);

      (void) g_remove (waiting);
    }
  (void) g_rmdir (self->folder);
  g_free (self->folder);
  g_free (self);
}

MayflyReel *
mayfly_pictures_reel_new (const MayflyFilm *film, const char *path, guint frames, GError **error)
{
  for (guint number = 0; number < frames; number++)
    {
      g_autofree char *name = name_picture (path, frames, number);

      if ((number == 0 || g_file_test (name, G_FILE_TEST_EXISTS)) && !film->may_write (name, film->user_data, error))
        return NULL;
    }

  g_autofree char *parent = g_path_get_dirname (path), *folder = g_build_filename (parent, ".mayfly-XXXXXX", NULL);

  if (g_mkdtemp (folder) == NULL)
    {
      fail (path, errno, error);
      return NULL;
    }

  Pictures *self = g_new (Pictures, 1);

  *self = (Pictures){ { NULL, add, finish, free_pictures }, path, frames, 0, g_steal_pointer (&folder) };
  return &self->reel;
}
