/* Where the files that come with Mayfly's own programs are. */

#include "config.h"

#include <mayfly/tools/locations.h>

/* Meson leaves this file at the top of a build folder, with the path of the sources' data folder in it. */
#define BUILD_MARKER "mayfly-uninstalled.txt"
#define MAX_BUILD_DEPTH 4

static const struct
{
  const char *built; /* NULL for what stays among the sources */
  const char *installed;
} folders[] = {
  [MF_LOCATION_DATA] = { NULL, MAYFLY_DATADIR "/mayfly" },
  [MF_LOCATION_SETTINGS] = { "data/settings", MAYFLY_DATADIR "/glib-2.0/schemas" },
  [MF_LOCATION_TRANSLATIONS] = { "po", MAYFLY_LOCALEDIR },
};

/* NULL if the program is not in a build folder. */
static char *
locate_built (const char *program, MfLocation location)
{
  g_autofree char *folder = g_strdup (program);

  for (int depth = 0; depth < MAX_BUILD_DEPTH; depth++)
    {
      g_autofree char *below = folder;
      folder = g_path_get_dirname (below);

      g_autofree char *marker = g_build_filename (folder, BUILD_MARKER, NULL);
      g_autofree char *source_data = NULL;

      if (g_file_get_contents (marker, &source_data, NULL, NULL))
        return folders[location].built != NULL ? g_build_filename (folder, folders[location].built, NULL)
                                               : g_strdup (g_strchomp (source_data));
    }
  return NULL;
}

/* NULL if the program was copied somewhere by itself. */
static char *
locate_beside (const char *program, MfLocation location)
{
  g_autofree char *prefix = g_canonicalize_filename ("../..", program);
  g_autofree char *data = g_canonicalize_filename (folders[MF_LOCATION_DATA].installed, prefix);

  return g_file_test (data, G_FILE_TEST_IS_DIR) ? g_canonicalize_filename (folders[location].installed, prefix) : NULL;
}

char *
mf_locate (MfLocation location)
{
  g_return_val_if_fail (location < G_N_ELEMENTS (folders), NULL);

  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  char *found = program != NULL ? locate_built (program, location) ?: locate_beside (program, location) : NULL;

  return found ?: g_canonicalize_filename (folders[location].installed, MAYFLY_PREFIX);
}
