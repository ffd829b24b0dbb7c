/* Where the program's own files are. */

#include "config.h"

#include "app/locations.h"

/* Meson leaves this file at the top of a build folder, with the path of the sources' data folder in it. */
#define BUILD_MARKER "mayfly-uninstalled.txt"
#define MAX_BUILD_DEPTH 4

static char *
get_program_folder (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  return program != NULL ? g_path_get_dirname (program) : NULL;
}

/* NULL if the program is not in one. `source_data` is optional. */
static char *
find_build_folder (char **source_data)
{
  g_autofree char *folder = get_program_folder ();

  for (int depth = 0; folder != NULL && depth < MAX_BUILD_DEPTH; depth++)
    {
      g_autofree char *marker = g_build_filename (folder, BUILD_MARKER, NULL);
      g_autofree char *contents = NULL;

      if (g_file_get_contents (marker, &contents, NULL, NULL))
        {
          if (source_data != NULL)
            *source_data = g_strdup (g_strchomp (contents));
          return g_steal_pointer (&folder);
        }

      g_autofree char *below = folder;
      folder = g_path_get_dirname (below);
    }
  return NULL;
}

/* An installation that was moved as a whole still finds its files. */
static char *
locate_installed (const char *folder, const char *name)
{
  g_autofree char *program_folder = get_program_folder ();
  g_autofree char *prefix = g_path_get_dirname (program_folder != NULL ? program_folder : "/");
  g_autofree char *beside = g_build_filename (prefix, folder, name, NULL);
  g_autofree char *configured = g_canonicalize_filename (folder, MAYFLY_PREFIX);

  return g_file_test (beside, G_FILE_TEST_EXISTS) ? g_steal_pointer (&beside)
                                                  : g_build_filename (configured, name, NULL);
}

char *
mayfly_locate_data (const char *name)
{
  g_autofree char *source_data = NULL;
  g_autofree char *build = find_build_folder (&source_data);
  g_autofree char *data = build != NULL ? g_steal_pointer (&source_data) : locate_installed (MAYFLY_DATADIR, "mayfly");

  return g_build_filename (data, name, NULL);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return g_strcmp0 (*(const char *const *) a, *(const char *const *) b);
}

GPtrArray *
mayfly_list_files (const char *folder, const char *suffix, const char *const *order)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  const char *name;
  guint placed = 0, index;

  while (entries != NULL && (name = g_dir_read_name (entries)) != NULL)
    if (g_str_has_suffix (name, suffix))
      g_ptr_array_add (names, g_strdup (name));
  g_ptr_array_sort (names, compare_names);

  for (; *order != NULL; order++)
    {
      g_autofree char *wanted = g_strconcat (*order, suffix, NULL);

      if (g_ptr_array_find_with_equal_func (names, wanted, g_str_equal, &index))
        g_ptr_array_insert (names, placed++, g_ptr_array_steal_index (names, index));
    }
  return names;
}

char *
mayfly_locate_schemas (void)
{
  g_autofree char *build = find_build_folder (NULL);
  return build != NULL ? g_build_filename (build, "data", "settings", NULL)
                       : locate_installed (MAYFLY_DATADIR, "glib-2.0/schemas");
}

char *
mayfly_locate_translations (void)
{
  g_autofree char *build = find_build_folder (NULL);
  return build != NULL ? g_build_filename (build, "po", NULL) : g_strdup (MAYFLY_LOCALEDIR);
}
