/* The paths of sounds. */

#include "document/sounds.h"

#include "document/references.h"

#include <stdlib.h>

/* ".." leaves the folder that a link leads to, not the one that it stands in, so links are resolved first. */
static char *
resolve_folder (const char *folder)
{
  g_autofree char *real = realpath (folder, NULL);
  return g_canonicalize_filename (real != NULL ? real : folder, NULL);
}

char *
mayfly_resolve_sound (const char *folder, const char *file)
{
  g_autofree char *real = resolve_folder (folder);
  return g_canonicalize_filename (file, real);
}

static char *
relate (const char *folder, const char *path)
{
  g_autofree char *real = resolve_folder (folder);
  g_autoptr (GFile) base = g_file_new_for_path (real);
  g_autoptr (GFile) as_given = g_file_new_for_path (folder);
  g_autoptr (GFile) target = g_file_new_for_path (path);
  g_autofree char *below = g_file_get_relative_path (as_given, target);
  GString *relative = g_string_new (NULL);

  while (below == NULL && (below = g_file_get_relative_path (base, target)) == NULL && g_file_has_parent (base, NULL))
    {
      g_autoptr (GFile) child = base;
      base = g_file_get_parent (child);
      g_string_append (relative, "../");
    }
  g_string_append (relative, below != NULL ? below : ".");
  return g_string_free (relative, FALSE);
}

char *
mayfly_document_resolve_sound (MayflyDocument *self, const char *file)
{
  return mayfly_resolve_sound (mayfly_document_get_folder (self), file);
}

char *
mayfly_document_relate_sound (MayflyDocument *self, const char *path)
{
  return relate (mayfly_document_get_folder (self), path);
}

char *
mayfly_rebase_sound (const char *file, const char *from, const char *to)
{
  if (*file == '\0' || g_path_is_absolute (file))
    return NULL;

  g_autofree char *path = mayfly_resolve_sound (from, file);
  char *rebased = relate (to, path);

  /* JSON cannot hold a folder's name in another encoding; the problem list will say that the sound is missing. */
  if (!g_utf8_validate (rebased, -1, NULL))
    g_clear_pointer (&rebased, g_free);
  return rebased;
}

static char *
rebase (const char *file, gpointer user_data)
{
  const char *const *folders = user_data;
  return mayfly_rebase_sound (file, folders[0], folders[1]);
}

JsonNode *
mayfly_json_rebase_paths (const MfField *field, JsonNode *json, const char *from, const char *to)
{
  const char *folders[] = { from, to };

  if (g_str_equal (from, to))
    return json_node_ref (json);
  return mayfly_json_map_texts (field, json, MF_FIELD_SOUND, rebase, folders);
}

JsonNode *
mayfly_json_rebase_sounds (JsonNode *node, const char *from, const char *to)
{
  return mayfly_json_rebase_paths (mf_node_field (), node, from, to);
}
