/* A command's input, output and messages.
 *
 * Text goes out as UTF-8 through stdio. g_printerr() would turn every other script into question marks under the C
 * locale, which is where build servers run. */

#include "config.h"

#include "cli/streams.h"

#include "cli/commands.h"

#include <glib/gstdio.h>
#include <stdio.h>

gboolean
mf_cli_is_standard_stream (const char *path)
{
  return g_str_equal (path, "-");
}

gboolean
mf_cli_is_same_file (const char *a, const char *b)
{
  GStatBuf status_a, status_b;

  return g_stat (a, &status_a) == 0 && g_stat (b, &status_b) == 0 && status_a.st_dev == status_b.st_dev
         && status_a.st_ino == status_b.st_ino;
}

int
mf_cli_fail (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  (void) fprintf (stderr, "mayfly-cli: %s\n", message);
  return MF_EXIT_FAILED;
}

static MfLevel *
load (const char *path, JsonNode **root, gboolean checking, guint *problem_count)
{
  gboolean piped = mf_cli_is_standard_stream (path);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) problems = NULL;
  MfLevel *level = checking ? mf_document_check (piped ? NULL : path, &problems, &error)
                            : mf_document_load (piped ? NULL : path, root, &problems, &error);

  if (error != NULL && error->domain == G_FILE_ERROR)
    {
      mf_cli_fail ("%s", error->message);
      return NULL;
    }
  for (guint i = 0; i < problems->len; i++)
    {
      const MfProblem *problem = problems->pdata[i];
      gboolean is_hint = problem->severity == MF_SEVERITY_HINT;
      g_autofree char *line = mf_problem_format (problem, piped ? "<stdin>" : path);

      if (!is_hint || checking)
        (void) fprintf (is_hint ? stdout : stderr, "%s\n", line);
      *problem_count += !is_hint;
    }
  return level;
}

MfLevel *
mf_cli_load_level (const char *path, JsonNode **root)
{
  guint problem_count = 0;

  return load (path, root, FALSE, &problem_count);
}

gboolean
mf_cli_check_level (const char *path, gboolean strict)
{
  guint problem_count = 0;
  g_autoptr (MfLevel) level = load (path, NULL, TRUE, &problem_count);

  return level != NULL && (!strict || problem_count == 0);
}

int
mf_cli_write (const char *path, const void *data, gsize size)
{
  g_autoptr (GError) error = NULL;

  if (mf_cli_is_standard_stream (path))
    return fwrite (data, 1, size, stdout) == size ? MF_EXIT_OK : MF_EXIT_FAILED;
  return mf_write_file (path, data, size, &error) ? MF_EXIT_OK : mf_cli_fail ("%s", error->message);
}
