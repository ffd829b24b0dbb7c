/* A temporary folder for one test, and other things that tests of files need. */

#include "scratch.h"

#include <errno.h>
#include <ftw.h>
#include <glib/gstdio.h>
#include <unistd.h>

Scratch *
scratch_new (void)
{
  g_autoptr (GError) error = NULL;
  Scratch *scratch = g_new (Scratch, 1);

  scratch->folder = g_dir_make_tmp ("mayfly 蜉蝣-XXXXXX", &error);
  g_assert_no_error (error);
  scratch->texts = g_ptr_array_new_with_free_func (g_free);
  return scratch;
}

static int
remove_entry (const char *path, const struct stat *status, int kind, struct FTW *place)
{
  return g_remove (path);
}

void
scratch_free (Scratch *scratch)
{
  g_assert_no_errno (nftw (scratch->folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS));
  g_ptr_array_unref (scratch->texts);
  g_free (scratch->folder);
  g_free (scratch);
}

static const char *
keep (Scratch *scratch, char *text)
{
  g_ptr_array_add (scratch->texts, text);
  return text;
}

const char *
scratch_path (Scratch *scratch, const char *name)
{
  return keep (scratch, g_build_filename (scratch->folder, name, NULL));
}

const char *
scratch_write (Scratch *scratch, const char *name, const char *text)
{
  const char *path = scratch_path (scratch, name);
  g_autoptr (GError) error = NULL;

  g_assert_no_errno (g_mkdir_with_parents (keep (scratch, g_path_get_dirname (path)), 0777));
  /* GLib 2.74 leaves the end of a longer file in place. */
  g_assert_true (truncate (path, 0) == 0 || errno == ENOENT);
  g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, &error);
  g_assert_no_error (error);
  return path;
}

const char *
scratch_read (Scratch *scratch, const char *name)
{
  g_autoptr (GError) error = NULL;
  char *text = NULL;

  g_file_get_contents (scratch_path (scratch, name), &text, NULL, &error);
  g_assert_no_error (error);
  return keep (scratch, text);
}

static int
compare_names (const void *a, const void *b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

const char *
scratch_list (Scratch *scratch, const char *name)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GDir) folder = g_dir_open (scratch_path (scratch, name), 0, &error);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  g_assert_no_error (error);
  for (const char *entry; (entry = g_dir_read_name (folder)) != NULL;)
    g_ptr_array_add (names, g_strdup (entry));
  g_ptr_array_sort (names, compare_names);
  g_ptr_array_add (names, NULL);
  return keep (scratch, g_strjoinv (" ", (char **) names->pdata));
}

const char *
scratch_build_comma_locale (Scratch *scratch)
{
  const char *command[] = { "localedef", "-i", "de_DE", "-f", "UTF-8", scratch_path (scratch, COMMA_LOCALE), NULL };
  int status = 0;

  if (g_spawn_sync (NULL, (char **) command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status, NULL)
      && g_spawn_check_wait_status (status, NULL))
    return scratch->folder;
  g_test_skip ("localedef cannot build " COMMA_LOCALE);
  return NULL;
}
