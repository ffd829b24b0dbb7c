/* The one way that Mayfly writes a file.
 *
 * g_file_set_contents_full() keeps the old file whole, but by itself it would replace a symbolic link, overwrite a
 * read-only file and reset the mode. */

#include "config.h"

#include "document/write-file.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <mayfly/tools/document.h>
#include <sys/resource.h>
#include <unistd.h>

#define MAX_LINKS 40

gboolean
mf_fail_writing (const char *path, int code, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (code), _ ("Could not write “%s”: %s"), name,
               g_strerror (code));
  return FALSE;
}

/* Unlike realpath(), this also follows a link to a file that does not exist yet. */
static char *
follow_links (const char *path)
{
  char *current = g_strdup (path);

  for (int i = 0; i < MAX_LINKS; i++)
    {
      g_autofree char *target = g_file_read_link (current, NULL);
      g_autofree char *folder = g_path_get_dirname (current);

      if (target == NULL)
        break;
      g_free (current);
      current = g_path_is_absolute (target) ? g_strdup (target) : g_build_filename (folder, target, NULL);
    }
  return current;
}

/* A device or a pipe has no old contents to keep, and must not be replaced by a file. */
static gboolean
write_in_place (const char *path, const void *data, gsize size, GError **error)
{
  FILE *stream = fopen (path, "wbe");

  if (stream == NULL)
    return mf_fail_writing (path, errno, error);

  int code = fwrite (data, 1, size, stream) == size ? 0 : errno;

  if (fclose (stream) != 0 && code == 0)
    code = errno;
  return code == 0 || mf_fail_writing (path, code, error);
}

/* Writing past this limit raises SIGXFSZ, which would end a game that has not thought of it. */
static gboolean
fits_size_limit (gsize size)
{
  struct rlimit limit;

  return getrlimit (RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY || size <= limit.rlim_cur;
}

/* GLib's message is about its temporary file. Only the cause, after the last colon, is of use to a user. */
static gboolean
fail_replacing (const char *path, const GError *cause, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  const char *colon = g_strrstr (cause->message, ": ");

  g_set_error (error, cause->domain, cause->code, _ ("Could not write “%s”: %s"), name,
               colon != NULL ? colon + 2 : cause->message);
  return FALSE;
}

gboolean
mf_write_file (const char *path, const void *data, gsize size, GError **error)
{
  g_return_val_if_fail (path != NULL && (data != NULL || size == 0), FALSE);

  g_autoptr (GError) cause = NULL;
  GStatBuf old;
  gboolean exists = g_stat (path, &old) == 0;

  if (!exists && errno != ENOENT)
    return mf_fail_writing (path, errno, error);
  if (exists && !S_ISREG (old.st_mode))
    return write_in_place (path, data ?: "", size, error);
  if (exists && ((old.st_mode & 0222) == 0 || g_access (path, W_OK) != 0))
    return mf_fail_writing (path, (old.st_mode & 0222) == 0 ? EACCES : errno, error);
  if (!fits_size_limit (size))
    return mf_fail_writing (path, EFBIG, error);

  g_autofree char *target = follow_links (path);

  if (!g_file_set_contents_full (target, data ?: "", (gssize) size,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                 exists ? (int) (old.st_mode & 0777) : 0666, &cause))
    return fail_replacing (path, cause, error);

  /* The contents are safe by now, so a file system without owners or modes is no failure. The umask may have taken
   * bits off the mode. */
  if (exists)
    {
      if (chown (target, old.st_uid, old.st_gid) != 0 && chown (target, (uid_t) -1, old.st_gid) != 0)
        g_debug ("%s keeps neither its owner nor its group", target);
      (void) g_chmod (target, (int) (old.st_mode & 07777));
    }
  return TRUE;
}
