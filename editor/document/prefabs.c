/* Save as Prefab. */

#include "config.h"

#include "document/compiled.h"
#include "document/document-private.h"
#include "document/edits.h"
#include "document/instances.h"
#include "document/json-edit.h"
#include "document/linked-private.h"
#include "document/looks.h"
#include "document/sounds.h"
#include "document/structure-private.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

static gboolean
is_same_file (const char *a, const char *b)
{
  GStatBuf first, second;

  return a != NULL && g_stat (a, &first) == 0 && g_stat (b, &second) == 0 && first.st_dev == second.st_dev
         && first.st_ino == second.st_ino;
}

gboolean
mayfly_document_check_prefab_path (MayflyDocument *self, const char *path, GError **error)
{
  g_autofree char *file = mayfly_document_relate_sound (self, path);

  if (is_same_file (self->path, path))
    g_set_error_literal (error, MF_ERROR, MF_ERROR_INVALID, _ ("A level cannot be its own prefab"));
  else if (!g_utf8_validate (file, -1, NULL))
    g_set_error_literal (error, MF_ERROR, MF_ERROR_INVALID, _ ("A prefab’s path must be in UTF-8"));
  else
    return TRUE;
  return FALSE;
}

/* The nodes as a level in `folder`, around the `origin`. One node alone is enabled, as the copy of a source is. */
static JsonNode *
new_prefab (MayflyDocument *self, const GArray *keys, const MfValue *origin, const char *folder)
{
  const MfField *position_field = mf_field_find (mf_node_field (), "position");
  JsonNode *nodes = mayfly_json_new_list ();
  g_autoptr (JsonNode) level = mayfly_json_new_object ();

  for (guint i = 0; i < keys->len; i++)
    {
      JsonNode *node = mayfly_tree_to_json (self->tree, g_array_index (keys, MayflyKey, i), NULL);
      MfValue position = mayfly_document_read (self, g_array_index (keys, MayflyKey, i), "position");

      for (int axis = 0; axis < 3; axis++)
        position.numbers[axis] -= origin->numbers[axis];
      mayfly_json_update (&node, "position", mf_field_new_json (position_field, &position));
      if (keys->len == 1)
        mayfly_json_update (&node, "enabled", NULL);
      json_array_add_element (json_node_get_array (nodes), node);
    }
  mayfly_linked_pack (self, &nodes);
  mayfly_linked_unpack (NULL, &nodes);

  for (const MfField *member = mf_level_field ()->members; member->key != NULL; member++)
    if (member->flags & MF_FIELD_REQUIRED)
      mayfly_json_update (&level, member->key, mf_field_new_json (member, NULL));
  if (mayfly_document_read (self, MAYFLY_LEVEL_KEY, "exact_emission").numbers[0] != 0)
    mayfly_json_update (&level, "exact_emission", mayfly_json_new_boolean (TRUE));
  mayfly_json_update (&level, "name",
                      mayfly_json_new_text (mayfly_document_get_label (self, g_array_index (keys, MayflyKey, 0))));
  mayfly_json_update (&level, "nodes", nodes);
  mayfly_document_lend_looks (self, &level);
  return mayfly_json_rebase_paths (mf_level_field (), level, self->folder, folder);
}

static gboolean
write_prefab (JsonNode *level, const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (MfCompilation) compilation = mf_document_compile (level, folder);
  g_autofree char *text = mf_document_print (level);

  for (char **used = compilation->prefabs; *used != NULL; used++)
    if (is_same_file (*used, path))
      {
        g_set_error_literal (error, MF_ERROR, MF_ERROR_INVALID,
                             _ ("These nodes hold an instance of that very file. Choose another."));
        return FALSE;
      }
  return mf_write_file (path, text, strlen (text), error);
}

/* The instances of the one node that has become a prefab become instances of that. */
static void
relink_instances (MayflyDocument *self, const char *id, const char *file)
{
  g_autoptr (GArray) all = mayfly_document_list_all_nodes (self);

  for (guint i = 0; i < all->len; i++)
    {
      MayflyKey key = g_array_index (all, MayflyKey, i);

      if (id == NULL || g_strcmp0 (mayfly_json_get_text (mayfly_document_get (self, key, ""), "source"), id) != 0)
        continue;
      mayfly_document_reset (self, key, "source");
      mayfly_document_set_text (self, key, "file", file);
    }
}

typedef struct
{
  GHashTable *ids;
  const char *instance;
} Moving;

static char *
name_copy (const char *id, gpointer user_data)
{
  const Moving *moving = user_data;

  return g_hash_table_contains (moving->ids, id) ? g_strconcat (moving->instance, "/", id, NULL) : NULL;
}

static void
redirect_to_copies (MayflyDocument *self, const GArray *keys, MayflyKey instance)
{
  g_autoptr (GArray) all = mayfly_document_list_all_nodes (self);
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *prefix = g_strdup (mayfly_document_get_id (self, instance));

  for (guint i = 0; i < all->len; i++)
    for (guint j = 0; j < keys->len; j++)
      if (mayfly_document_is_within (self, g_array_index (all, MayflyKey, i), g_array_index (keys, MayflyKey, j)))
        g_hash_table_add (ids, g_strdup (mayfly_document_get_id (self, g_array_index (all, MayflyKey, i)) ?: ""));
  mayfly_document_map_references (self, name_copy, &(Moving){ ids, prefix });
}

static gboolean
have_one_parent (MayflyDocument *self, const GArray *keys, GError **error)
{
  gboolean same = keys->len > 0;

  for (guint i = 0; i < keys->len; i++)
    same = same && mayfly_document_is_object (self, g_array_index (keys, MayflyKey, i))
           && mayfly_document_get_parent (self, g_array_index (keys, MayflyKey, i))
                  == mayfly_document_get_parent (self, g_array_index (keys, MayflyKey, 0));
  if (!same)
    g_set_error_literal (error, MF_ERROR, MF_ERROR_INVALID, _ ("The nodes of a prefab must have the same parent"));
  return same;
}

MayflyKey
mayfly_document_save_as_prefab (MayflyDocument *self, const MayflyKey *keys, guint count, const char *path,
                                GError **error)
{
  g_autoptr (GArray) topmost = mayfly_document_get_topmost (self, keys, count);

  mayfly_document_flush (self);
  mayfly_document_compile_now (self);
  if (!have_one_parent (self, topmost, error) || !mayfly_document_check_prefab_path (self, path, error))
    return MAYFLY_NO_KEY;

  MayflyKey first = g_array_index (topmost, MayflyKey, 0);
  MayflyKey parent = mayfly_document_get_parent (self, first);
  MfValue origin = mayfly_document_read (self, first, "position");
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *file = mayfly_document_relate_sound (self, path);
  g_autofree char *id = g_strdup (mayfly_document_get_id (self, first));
  g_autoptr (JsonNode) level = new_prefab (self, topmost, &origin, folder);

  if (!mayfly_document_check_room (self, parent, 1, 1, error) || !write_prefab (level, path, error))
    return MAYFLY_NO_KEY;

  mayfly_document_begin_group (self, _ ("Save as Prefab"));
  if (topmost->len == 1)
    relink_instances (self, id, file);
  mayfly_document_unlink_from (self, topmost);

  MayflyKey key = mayfly_document_add_instance (self, mayfly_document_get_label (self, first), parent,
                                                (int) mayfly_document_get_index (self, first), NULL);

  mayfly_document_set_text (self, key, "name", mayfly_document_get_label (self, first));
  mayfly_document_set_text (self, key, "file", file);
  mayfly_document_set_value (self, key, "position", &origin);
  if (topmost->len == 1 && mayfly_document_read (self, first, "enabled").numbers[0] == 0)
    mayfly_document_set_boolean (self, key, "enabled", FALSE);
  redirect_to_copies (self, topmost, key);
  mayfly_document_delete_nodes (self, (const MayflyKey *) topmost->data, topmost->len);
  mayfly_document_end_group (self);
  mayfly_document_compile_now (self);
  return key;
}
