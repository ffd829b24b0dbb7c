/* Finding, adding and carrying the entries of a level's `models` and `materials`. */

#include "document/looks.h"

#include "document/edits.h"
#include "document/json-edit.h"
#include "document/references.h"
#include "document/sounds.h"

/* By MfAssetKind. */
static const struct
{
  const char *key, *file;
} lists[] = { { "models", "file" }, { "materials", "texture" } };

gboolean
mayfly_guess_asset_kind (const char *path, MfAssetKind *kind)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);

  *kind = g_str_has_suffix (lower, ".glb") || g_str_has_suffix (lower, ".gltf") ? MF_ASSET_MODEL : MF_ASSET_PICTURE;
  return *kind == MF_ASSET_MODEL || g_str_has_suffix (lower, ".png") || g_str_has_suffix (lower, ".jpg")
         || g_str_has_suffix (lower, ".jpeg");
}

static JsonNode *
get_entry (JsonNode *level, const char *list, guint index)
{
  JsonArray *entries = mayfly_json_get_array (level, list);

  return entries != NULL && index < json_array_get_length (entries) ? json_array_get_element (entries, index) : NULL;
}

static JsonNode *
get_settings (MayflyDocument *self)
{
  return mayfly_document_get (self, MAYFLY_LEVEL_KEY, "");
}

JsonNode *
mayfly_document_find_look (MayflyDocument *self, const char *list, const char *name)
{
  JsonNode *entry;

  for (guint i = 0; (entry = get_entry (get_settings (self), list, i)) != NULL; i++)
    if (g_strcmp0 (mayfly_json_get_text (entry, "name"), name) == 0)
      return entry;
  return NULL;
}

static char *
free_name (MayflyDocument *self, const char *wanted, JsonNode *other_level)
{
  for (guint serial = 1;; serial++)
    {
      g_autofree char *name = serial == 1 ? g_strdup (wanted) : g_strdup_printf ("%s-%u", wanted, serial);
      gboolean taken = FALSE;
      JsonNode *entry;

      for (gsize list = 0; list < G_N_ELEMENTS (lists); list++)
        {
          taken |= mayfly_document_find_look (self, lists[list].key, name) != NULL;
          for (guint i = 0; (entry = get_entry (other_level, lists[list].key, i)) != NULL; i++)
            taken |= g_strcmp0 (mayfly_json_get_text (entry, "name"), name) == 0;
        }
      if (!taken)
        return g_steal_pointer (&name);
    }
}

/* It starts as the level's first name does, which is the game's. */
char *
mayfly_document_make_look_name (MayflyDocument *self, const char *file)
{
  const char *first = mayfly_json_get_text (get_settings (self), "models/0/name")
                          ?: mayfly_json_get_text (get_settings (self), "materials/0/name");
  const char *like = first != NULL && strchr (first, ':') > first ? first : "game:";
  g_autofree char *base = g_path_get_basename (file);
  const char *dot = strrchr (base, '.');
  g_autofree char *name =
      g_strdup_printf ("%.*s:%.*s", (int) strcspn (like, ":"), like,
                       (int) (dot != NULL && dot > base ? (gsize) (dot - base) : strlen (base)), base);

  return free_name (self, name, NULL);
}

static gboolean
are_same_file (const char *folder, const char *file, const char *other_folder, const char *other)
{
  g_autofree char *path = mayfly_resolve_sound (folder, file ?: "");
  g_autofree char *other_path = mayfly_resolve_sound (other_folder, other ?: "");

  return file == NULL || other == NULL ? file == other : g_str_equal (path, other_path);
}

char *
mayfly_document_ensure_look (MayflyDocument *self, MfAssetKind kind, const char *file)
{
  const char *folder = mayfly_document_get_folder (self);
  JsonNode *entry;

  for (guint i = 0; (entry = get_entry (get_settings (self), lists[kind].key, i)) != NULL; i++)
    if (mayfly_json_get_text (entry, "name") != NULL
        && are_same_file (folder, mayfly_json_get_text (entry, lists[kind].file), folder, file))
      return g_strdup (mayfly_json_get_text (entry, "name"));

  char *name = mayfly_document_make_look_name (self, file);

  entry = mayfly_json_new_object ();
  mayfly_json_update (&entry, "name", mayfly_json_new_text (name));
  mayfly_json_update (&entry, lists[kind].file, mayfly_json_new_text (file));
  mayfly_document_list_insert (self, MAYFLY_LEVEL_KEY, lists[kind].key, -1, entry);
  return name;
}

static char *
note_name (const char *name, gpointer names)
{
  g_hash_table_add (names, g_strdup (name));
  return NULL;
}

void
mayfly_document_lend_looks (MayflyDocument *self, JsonNode **level)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  JsonNode *entry;

  json_node_unref (mayfly_json_map_texts (mf_level_field (), *level, MF_FIELD_KEYWORD, note_name, names));
  for (gsize list = 0; list < G_N_ELEMENTS (lists); list++)
    {
      g_autoptr (JsonNode) used = mayfly_json_new_list ();

      for (guint i = 0; (entry = get_entry (get_settings (self), lists[list].key, i)) != NULL; i++)
        if (g_hash_table_contains (names, mayfly_json_get_text (entry, "name") ?: ""))
          json_array_add_element (json_node_get_array (used), json_node_ref (entry));
      if (json_array_get_length (json_node_get_array (used)) > 0)
        mayfly_json_update (level, lists[list].key, g_steal_pointer (&used));
    }
}

static char *
look_up_name (const char *name, gpointer new_names)
{
  return g_strdup (g_hash_table_lookup (new_names, name));
}

/* What was pasted before under a changed name is found again by its file. */
static char *
rename_look (MayflyDocument *self, gsize list, JsonNode *level, JsonNode *entry, const char *folder)
{
  const char *name = mayfly_json_get_text (entry, "name");
  JsonNode *own;

  for (guint i = 0; (own = get_entry (get_settings (self), lists[list].key, i)) != NULL; i++)
    if (g_str_has_prefix (mayfly_json_get_text (own, "name") ?: "", name)
        && are_same_file (mayfly_document_get_folder (self), mayfly_json_get_text (own, lists[list].file), folder,
                          mayfly_json_get_text (entry, lists[list].file)))
      return g_strdup (mayfly_json_get_text (own, "name"));
  return free_name (self, name, level);
}

void
mayfly_document_adopt_looks (MayflyDocument *self, JsonNode **level, const char *folder)
{
  g_autoptr (GHashTable) new_names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  const char *own_folder = mayfly_document_get_folder (self);
  JsonNode *entry;

  for (gsize list = 0; list < G_N_ELEMENTS (lists); list++)
    for (guint i = 0; (entry = get_entry (*level, lists[list].key, i)) != NULL; i++)
      {
        const char *name = mayfly_json_get_text (entry, "name");
        JsonNode *own = name != NULL ? mayfly_document_find_look (self, lists[list].key, name) : NULL;

        if (own != NULL
            && !are_same_file (own_folder, mayfly_json_get_text (own, lists[list].file), folder,
                               mayfly_json_get_text (entry, lists[list].file)))
          g_hash_table_insert (new_names, g_strdup (name), rename_look (self, list, *level, entry, folder));
      }

  for (gsize list = 0; list < G_N_ELEMENTS (lists); list++)
    for (guint i = 0; (entry = get_entry (*level, lists[list].key, i)) != NULL; i++)
      {
        const char *old_name = mayfly_json_get_text (entry, "name"),
                   *file = mayfly_json_get_text (entry, lists[list].file);
        const char *name = old_name != NULL ? g_hash_table_lookup (new_names, old_name) ?: old_name : NULL;
        g_autofree char *rebased = file != NULL ? mayfly_rebase_sound (file, folder, own_folder) : NULL;

        if (name == NULL || mayfly_document_find_look (self, lists[list].key, name) != NULL)
          continue;
        entry = mayfly_json_with (entry, "name", mayfly_json_new_text (name));
        if (rebased != NULL)
          mayfly_json_update (&entry, lists[list].file, mayfly_json_new_text (rebased));
        mayfly_document_list_insert (self, MAYFLY_LEVEL_KEY, lists[list].key, -1, entry);
      }

  g_autoptr (JsonNode) old = *level;

  *level = mayfly_json_map_texts (mf_level_field (), old, MF_FIELD_KEYWORD, look_up_name, new_names);
}
