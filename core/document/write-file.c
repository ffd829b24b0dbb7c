/* The one way that Mayfly writes a file.
 *
 * The data goes to a temporary file, which then takes the old one's place. g_file_set_contents_full() does that too,
 * but it would replace a symbolic link, overwrite a read-only file, and fail on a name too long to add a suffix to. */

#include "config.h"

#include "document/write-file.h"

#include <errno.h>
#include <fcntl.h>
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

/* Returns: 0 or an error number, as does the next */
static int
write_durably (int descriptor, const char *data, gsize size)
{
  while (size > 0)
    {
      ssize_t count = write (descriptor, data, size);

      if (count < 0 && errno != EINTR)
        return errno;
      data += MAX (count, 0);
      size -= MAX (count, 0);
    }

  /* Some file systems cannot be asked. */
  return fsync (descriptor) == 0 || errno == EINVAL || errno == ENOTSUP ? 0 : errno;
}

static int
replace (const char *target, const void *data, gsize size, int mode)
{
  g_autofree char *folder = g_path_get_dirname (target);
  g_autofree char *temporary = g_build_filename (folder, ".mayfly-XXXXXX", NULL);
  int descriptor = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, mode);

  if (descriptor < 0)
    return errno;

  int code = write_durably (descriptor, data, size);

  if (close (descriptor) != 0 && code == 0)
    code = errno;
  if (code == 0 && g_rename (temporary, target) != 0)
    code = errno;
  if (code != 0)
    {
      (void) g_unlink (temporary);
      return code;
    }

  /* So that the new name outlasts a power cut. Should this fail, one of the two files is still whole. */
  descriptor = open (folder, O_RDONLY | O_CLOEXEC);
  if (descriptor >= 0)
    {
      (void) fsync (descriptor);
      close (descriptor);
    }
  return 0;
}

gboolean
mf_write_file (const char *path, const void *data, gsize size, GError **error)
{
  g_return_val_if_fail (path != NULL && (data != NULL || size == 0), FALSE);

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
  int code = replace (target, data, size, exists ? (int) (old.st_mode & 0777) : 0666);

  if (code != 0)
    return mf_fail_writing (path, code, error);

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
