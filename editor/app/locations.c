/* Where the program's own files are. */

#include "app/locations.h"

#include <mayfly/tools/locations.h>

char *
mayfly_locate_data (const char *name)
{
  g_autofree char *data = mf_locate (MF_LOCATION_DATA);
  return g_build_filename (data, name, NULL);
}

char *
mayfly_locate_prefabs (void)
{
  return g_build_filename (g_get_user_data_dir (), "mayfly", "prefabs", NULL);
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
