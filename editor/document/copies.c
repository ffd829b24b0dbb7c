/* Copying, pasting and duplicating nodes and spawn settings. Copied nodes are a level, whose `editor` names its folder.
 */

#include "config.h"

#include "document/document-private.h"
#include "document/edits.h"
#include "document/json-edit.h"
#include "document/linked-private.h"
#include "document/looks.h"
#include "document/names.h"
#include "document/references.h"
#include "document/sounds.h"
#include "document/structure-private.h"

#include <glib/gi18n.h>

#define FOLDER_PATH "editor/copied_from"

static JsonNode *
list_subtrees (MayflyDocument *self, const GArray *keys)
{
  JsonNode *list = mayfly_json_new_list ();

  for (guint i = 0; i < keys->len; i++)
    json_array_add_element (json_node_get_array (list),
                            mayfly_tree_to_json (self->tree, g_array_index (keys, MayflyKey, i), NULL));
  return list;
}

static void
note_folder (MayflyDocument *self, JsonNode **copied)
{
  if (g_utf8_validate (self->folder, -1, NULL))
    mayfly_json_update (copied, FOLDER_PATH, mayfly_json_new_text (self->folder));
}

static char *
dup_noted_folder (MayflyDocument *self, JsonNode *copied)
{
  const char *folder = mayfly_json_get_text (copied, FOLDER_PATH);

  return g_strdup (folder != NULL && g_path_is_absolute (folder) ? folder : self->folder);
}

char *
mayfly_document_copy_nodes (MayflyDocument *self, const MayflyKey *keys, guint count)
{
  g_return_val_if_fail (MAYFLY_IS_DOCUMENT (self), NULL);

  g_autoptr (GArray) topmost = mayfly_document_get_topmost (self, keys, count);
  g_autoptr (JsonNode) level = mayfly_json_new_object ();

  mayfly_document_flush (self);
  json_object_set_string_member (json_node_get_object (level), "format", "mayfly-level");
  json_object_set_int_member (json_node_get_object (level), "version", MF_FORMAT_VERSION);
  JsonNode *nodes = list_subtrees (self, topmost);

  mayfly_linked_pack (self, &nodes);
  mayfly_json_update (&level, "nodes", nodes);
  mayfly_document_lend_looks (self, &level);
  note_folder (self, &level);
  return mf_document_print (level);
}

/* Returns how deep a list of nodes is, and adds to `count` how many it holds. */
static guint
measure (JsonArray *nodes, guint *count)
{
  guint height = 0;

  for (guint i = 0; nodes != NULL && i < json_array_get_length (nodes); i++)
    {
      guint own = 1 + measure (mayfly_json_get_array (json_array_get_element (nodes, i), "children"), count);

      height = MAX (height, own);
      ++*count;
    }
  return height;
}

static gboolean
has_room_for (MayflyDocument *self, MayflyKey parent, JsonArray *nodes, GError **error)
{
  guint count = 0;
  guint height = measure (nodes, &count);

  return mayfly_document_check_room (self, parent, count, height, error);
}

static void
collect_subtree (MayflyDocument *self, MayflyKey key, GArray *keys)
{
  guint count;
  const MayflyKey *children = mayfly_document_get_children (self, key, &count);

  if (mayfly_document_is_object (self, key))
    g_array_append_val (keys, key);
  for (guint i = 0; i < count; i++)
    collect_subtree (self, children[i], keys);
}

static char *
look_up_id (const char *id, gpointer new_ids)
{
  const char *slash = strchr (id, '/');

  if (slash == NULL || g_hash_table_contains (new_ids, id))
    return g_strdup (g_hash_table_lookup (new_ids, id));

  /* That of a copy is made of its instance's and its source's. */
  g_autofree char *instance = g_strndup (id, slash - id);
  g_autofree char *source = look_up_id (slash + 1, new_ids);

  if (!g_hash_table_contains (new_ids, instance))
    return NULL;
  return g_strconcat (g_hash_table_lookup (new_ids, instance), "/", source ?: slash + 1, NULL);
}

/* Gives a copy an id that is free, and notes in `new_ids` what its old one has become. */
static void
settle_id (MayflyDocument *self, MayflyKey key, MayflyNames *names, GHashTable *new_ids, gboolean is_top)
{
  JsonNode *json = json_node_ref (mayfly_document_get (self, key, ""));
  const char *old_id = mayfly_document_get_id (self, key);
  const char *old_name = mayfly_json_get_text (json, "name");
  gboolean keeps_id = old_id != NULL && mayfly_names_claim_id (names, old_id);
  g_autofree char *id = keeps_id ? g_strdup (old_id) : mayfly_names_make_id (names, old_id != NULL ? old_id : "node");

  if (old_id != NULL && !g_hash_table_contains (new_ids, old_id))
    g_hash_table_insert (new_ids, g_strdup (old_id), g_strdup (id));
  if (is_top && !keeps_id && old_name != NULL)
    {
      g_autofree char *name = mayfly_names_make_name (names, old_name);
      mayfly_json_update (&json, "name", mayfly_json_new_text (name));
    }
  mayfly_json_update (&json, "id", mayfly_json_new_text (id));
  mayfly_document_store_json (self, key, json);
}

/* Inside a group: stores copies of `nodes`, whose sounds are relative to `folder`, and returns their keys. */
static GArray *
store_copies (MayflyDocument *self, JsonArray *nodes, const char *folder)
{
  g_autoptr (MayflyNames) names = mayfly_names_new (self);
  g_autoptr (GHashTable) new_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (MayflyKey));
  GArray *tops = g_array_new (FALSE, FALSE, sizeof (MayflyKey));

  for (guint i = 0; i < json_array_get_length (nodes); i++)
    {
      MayflyKey top = mayfly_document_store_subtree (self, json_array_get_element (nodes, i), NULL);
      guint first = all->len;

      g_array_append_val (tops, top);
      collect_subtree (self, top, all);
      for (guint j = first; j < all->len; j++)
        settle_id (self, g_array_index (all, MayflyKey, j), names, new_ids, j == first);
    }

  for (guint i = 0; i < all->len; i++)
    {
      MayflyKey key = g_array_index (all, MayflyKey, i);
      g_autoptr (JsonNode) json = mayfly_json_map_texts (mf_node_field (), mayfly_document_get (self, key, ""),
                                                         MF_FIELD_REFERENCE, look_up_id, new_ids);
      const char *source = mayfly_json_get_text (mayfly_document_get (self, key, ""), "source");
      g_autoptr (JsonNode) linked = source != NULL && g_hash_table_contains (new_ids, source)
                                        ? mayfly_json_map_overridden_ids (json, look_up_id, new_ids)
                                        : json_node_ref (json);

      mayfly_document_store_json (self, key, mayfly_json_rebase_sounds (linked, folder, self->folder));
    }
  return tops;
}

static gboolean
is_list_of_nodes (JsonArray *nodes)
{
  for (guint i = 0; nodes != NULL && i < json_array_get_length (nodes); i++)
    if (mayfly_json_get_text (json_array_get_element (nodes, i), "type") == NULL
        || mayfly_json_get (json_array_get_element (nodes, i), "id") == NULL)
      return FALSE;
  return nodes != NULL && json_array_get_length (nodes) > 0;
}

/* Reads a level, a list of nodes or one node, as a level. */
static JsonNode *
read_pasted (const char *text)
{
  g_autoptr (JsonNode) json = mf_document_read_fragment (NULL, text, NULL);

  if (json == NULL)
    return NULL;
  if (mayfly_json_get (json, "format") != NULL)
    return mf_document_read_data (text, strlen (text), NULL, NULL);

  g_autoptr (JsonNode) empty = mayfly_json_new_object ();
  JsonNode *list;

  if (JSON_NODE_HOLDS_ARRAY (json))
    list = mf_document_read_fragment (mf_field_find (mf_level_field (), "nodes"), text, NULL);
  else
    {
      list = mayfly_json_new_list ();
      json_array_add_element (json_node_get_array (list), mf_document_read_fragment (mf_node_field (), text, NULL));
    }

  JsonNode *level = mayfly_json_with (empty, "nodes", list);
  if (!is_list_of_nodes (mayfly_json_get_array (level, "nodes")))
    g_clear_pointer (&level, json_node_unref);
  return level;
}

GArray *
mayfly_document_paste_nodes (MayflyDocument *self, const char *text, MayflyKey parent, int index, GError **error)
{
  g_return_val_if_fail (MAYFLY_IS_DOCUMENT (self) && text != NULL, NULL);

  g_autoptr (JsonNode) level = read_pasted (text);
  JsonArray *nodes = mayfly_json_get_array (level, "nodes");

  if (nodes == NULL || json_array_get_length (nodes) == 0)
    {
      g_set_error_literal (error, MF_ERROR, MF_ERROR_INVALID, _ ("The clipboard holds no nodes of a level"));
      return NULL;
    }

  JsonNode *unpacked = json_node_ref (mayfly_json_get (level, "nodes"));

  mayfly_document_flush (self);
  mayfly_linked_unpack (self, &unpacked);
  mayfly_json_update (&level, "nodes", unpacked);
  if (!has_room_for (self, parent, json_node_get_array (unpacked), error))
    return NULL;

  mayfly_document_begin_group (self, _ ("Paste"));
  mayfly_document_pin_main_zone (self);
  g_autofree char *from = dup_noted_folder (self, level);
  mayfly_document_adopt_looks (self, &level, from);
  GArray *keys = store_copies (self, mayfly_json_get_array (level, "nodes"), from);
  mayfly_document_attach (self, parent, index, (const MayflyKey *) keys->data, keys->len);
  mayfly_document_pin_main_zone (self);
  mayfly_document_end_group (self);
  return keys;
}

GArray *
mayfly_document_duplicate_nodes (MayflyDocument *self, const MayflyKey *keys, guint count, GError **error)
{
  g_return_val_if_fail (MAYFLY_IS_DOCUMENT (self), NULL);

  g_autoptr (GArray) originals = mayfly_document_get_topmost (self, keys, count);
  mayfly_document_flush (self);

  g_autoptr (JsonNode) nodes = list_subtrees (self, originals);
  g_autofree MayflyPlace *places = g_new (MayflyPlace, originals->len);

  if (!has_room_for (self, MAYFLY_LEVEL_KEY, json_node_get_array (nodes), error))
    return NULL;
  for (guint i = 0; i < originals->len; i++)
    places[i] = mayfly_tree_get_place (self->tree, g_array_index (originals, MayflyKey, i));

  mayfly_document_begin_group (self, _ ("Duplicate"));
  GArray *copies = store_copies (self, json_node_get_array (nodes), self->folder);

  /* From the last, so that the places of those still to come hold. */
  for (guint i = originals->len; i-- > 0;)
    mayfly_document_attach (self, places[i].parent, places[i].index + 1, &g_array_index (copies, MayflyKey, i), 1);
  mayfly_document_end_group (self);
  return copies;
}

/* Looks are lent to a level and adopted from one, so for that while the settings are those of its only node. */
static void
set_only_spawn (JsonNode **level, JsonNode *spawn)
{
  JsonNode *zone = mayfly_json_new_object (), *nodes = mayfly_json_new_list ();

  mayfly_json_update (&zone, "spawn", spawn);
  json_array_add_element (json_node_get_array (nodes), zone);
  mayfly_json_update (level, "nodes", nodes);
}

char *
mayfly_document_copy_spawn (MayflyDocument *self, MayflyKey key)
{
  g_return_val_if_fail (MAYFLY_IS_DOCUMENT (self), NULL);

  mayfly_document_flush (self);

  JsonNode *given = mayfly_document_get (self, key, "spawn");
  g_autoptr (JsonNode) spawn = given != NULL ? json_node_ref (given) : mayfly_json_new_object ();
  g_autoptr (JsonNode) copied = mayfly_json_new_object ();

  set_only_spawn (&copied, json_node_ref (spawn));
  mayfly_document_lend_looks (self, &copied);
  mayfly_json_update (&copied, "nodes", NULL);
  if (json_object_get_size (json_node_get_object (copied)) > 0)
    note_folder (self, &copied);
  mayfly_json_update (&copied, "spawn", json_node_ref (spawn));
  return mf_document_print_fragment (mf_node_field (), copied);
}

gboolean
mayfly_document_paste_spawn (MayflyDocument *self, const char *text, const MayflyKey *keys, guint count)
{
  g_return_val_if_fail (MAYFLY_IS_DOCUMENT (self) && text != NULL, FALSE);

  g_autoptr (JsonNode) copied = mf_document_read_fragment (mf_node_field (), text, NULL);
  JsonNode *spawn = mayfly_json_get (copied, "spawn") ?: mayfly_json_get (copied, "nodes/0/spawn");

  if (spawn == NULL || !JSON_NODE_HOLDS_OBJECT (spawn))
    return FALSE;

  g_autofree char *from = dup_noted_folder (self, copied);

  set_only_spawn (&copied, json_node_ref (spawn));
  mayfly_document_flush (self);
  mayfly_document_begin_group (self, _ ("Paste Spawn Settings"));
  mayfly_document_adopt_looks (self, &copied, from);
  for (guint i = 0; i < count; i++)
    if (MF_TYPE_BIT (mayfly_document_get_node_type (self, keys[i])) & MF_TYPES_SPAWN_ZONE)
      mayfly_document_set (self, keys[i], "spawn", json_node_ref (mayfly_json_get (copied, "nodes/0/spawn")));
  mayfly_document_end_group (self);
  return TRUE;
}
