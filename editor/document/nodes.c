/* Reading a document's nodes, and storing them. */

#include "config.h"

#include "document/document-private.h"
#include "document/json-edit.h"
#include "document/linked-private.h"

#include <glib/gi18n.h>

static JsonNode *
get_json (MayflyDocument *self, MayflyKey key)
{
  JsonNode *json = mayfly_tree_get (self->tree, key)->json;
  const MayflyCopy *copy = json == NULL ? mayfly_linked_get (self, key) : NULL;

  return copy != NULL ? copy->json : json;
}

JsonNode *
mayfly_document_to_json (MayflyDocument *self)
{
  return mayfly_tree_to_level (self->tree);
}

gboolean
mayfly_document_contains (MayflyDocument *self, MayflyKey key)
{
  return get_json (self, key) != NULL;
}

gboolean
mayfly_document_is_object (MayflyDocument *self, MayflyKey key)
{
  return mayfly_document_contains (self, key) && JSON_NODE_HOLDS_OBJECT (get_json (self, key));
}

MayflyKey
mayfly_document_get_parent (MayflyDocument *self, MayflyKey key)
{
  const MayflyCopy *copy = mayfly_linked_get (self, key);

  return copy != NULL ? copy->parent : mayfly_tree_get_place (self->tree, key).parent;
}

guint
mayfly_document_get_index (MayflyDocument *self, MayflyKey key)
{
  return mayfly_tree_get_place (self->tree, key).index;
}

gboolean
mayfly_document_is_within (MayflyDocument *self, MayflyKey key, MayflyKey ancestor)
{
  for (; key != MAYFLY_NO_KEY; key = mayfly_document_get_parent (self, key))
    if (key == ancestor)
      return TRUE;
  return FALSE;
}

const MayflyKey *
mayfly_document_get_children (MayflyDocument *self, MayflyKey key, guint *count)
{
  return mayfly_tree_get_children (self->tree, key, count);
}

const MayflyKey *
mayfly_document_get_nodes (MayflyDocument *self, guint *count)
{
  return mayfly_tree_get_order (self->tree, count);
}

MayflyKey
mayfly_document_find (MayflyDocument *self, const char *id)
{
  guint count;
  const MayflyKey *keys = mayfly_document_get_nodes (self, &count);

  for (guint i = 0; i < count && id != NULL; i++)
    if (g_strcmp0 (mayfly_document_get_id (self, keys[i]), id) == 0)
      return keys[i];

  const MayflyCopy *copy = mayfly_linked_find (self, id);

  return copy != NULL ? copy->key : MAYFLY_NO_KEY;
}

const char *
mayfly_document_get_id (MayflyDocument *self, MayflyKey key)
{
  const char *id = key != MAYFLY_LEVEL_KEY ? mayfly_json_get_text (get_json (self, key), "id") : NULL;
  return id != NULL && *id != '\0' ? id : NULL;
}

const char *
mayfly_document_get_label (MayflyDocument *self, MayflyKey key)
{
  const char *name = mayfly_json_get_text (get_json (self, key), "name");
  const char *id = mayfly_document_get_id (self, key);

  if (name != NULL && *name != '\0')
    return name;
  if (key == MAYFLY_LEVEL_KEY)
    return _ ("Level");
  if (id != NULL && mayfly_linked_get (self, key) != NULL)
    return strrchr (id, '/') + 1;
  return id != NULL ? id : _ ("Unnamed Node");
}

MfNodeType
mayfly_document_get_node_type (MayflyDocument *self, MayflyKey key)
{
  MfValue type;

  if (key == MAYFLY_LEVEL_KEY
      || !mf_field_read (mayfly_key_get_field (key, "type"), mayfly_document_get (self, key, "type"), &type))
    return MF_NODE_GROUP;
  return (MfNodeType) type.numbers[0];
}

gboolean
mayfly_path_is_within (const char *path, const char *ancestor)
{
  size_t length = strlen (ancestor);

  return strncmp (path, ancestor, length) == 0 && (length == 0 || path[length] == '\0' || path[length] == '/');
}

const MfField *
mayfly_key_get_field (MayflyKey key, const char *path)
{
  return mf_field_find (key == MAYFLY_LEVEL_KEY ? mf_level_field () : mf_node_field (), path);
}

JsonNode *
mayfly_document_get (MayflyDocument *self, MayflyKey key, const char *path)
{
  return mayfly_json_get (get_json (self, key), path);
}

MfValue
mayfly_document_read (MayflyDocument *self, MayflyKey key, const char *path)
{
  const MfField *field = mayfly_key_get_field (key, path);
  MfValue value = { 0 };

  g_return_val_if_fail (field != NULL, value);

  if (!mf_field_read (field, mayfly_document_get (self, key, path), &value) && (field->flags & MF_FIELD_OWN_ID))
    value.text = mayfly_document_get_id (self, key);
  return value;
}

static GBytes *
pack_keys (const MayflyKey *keys, guint count)
{
  return count > 0 ? g_bytes_new (keys, count * sizeof *keys) : NULL;
}

void
mayfly_document_store_children (MayflyDocument *self, MayflyKey key, const MayflyKey *children, guint count)
{
  mayfly_history_store (self->history, key,
                        (MayflyRecord){ json_node_ref (get_json (self, key)), pack_keys (children, count) });
}

/* Stores `json` under `key`. The nodes that it lists become children, after those in `children`. */
static void
store_apart (MayflyDocument *self, MayflyKey key, JsonNode *json, GArray *children, GHashTable *reusable)
{
  const char *member = mayfly_key_get_children_member (key);
  JsonArray *listed = mayfly_json_get_array (json, member);

  for (guint i = 0; listed != NULL && i < json_array_get_length (listed); i++)
    {
      MayflyKey child = mayfly_document_store_subtree (self, json_array_get_element (listed, i), reusable);
      g_array_append_val (children, child);
    }

  JsonNode *own = listed != NULL ? mayfly_json_with (json, member, NULL) : json_node_ref (json);
  mayfly_history_store (self->history, key,
                        (MayflyRecord){ own, pack_keys ((const MayflyKey *) children->data, children->len) });
}

void
mayfly_document_store_json (MayflyDocument *self, MayflyKey key, JsonNode *json)
{
  GBytes *children = mayfly_tree_get (self->tree, key)->children;
  MayflyCopy *copy = mayfly_linked_get (self, key);

  if (copy != NULL)
    {
      mayfly_linked_store (self, copy, json);
      return;
    }
  if (mayfly_json_get_array (json, mayfly_key_get_children_member (key)) == NULL)
    {
      mayfly_history_store (self->history, key,
                            (MayflyRecord){ json, children != NULL ? g_bytes_ref (children) : NULL });
      return;
    }

  /* The edit made a list of nodes, as mending a misspelt `children` does. */
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (MayflyKey));
  guint count;
  const MayflyKey *present = mayfly_document_get_children (self, key, &count);

  g_array_append_vals (keys, present, count);
  store_apart (self, key, json, keys, NULL);
  json_node_unref (json);
}

MayflyKey
mayfly_document_store_subtree (MayflyDocument *self, JsonNode *json, GHashTable *reusable)
{
  g_autoptr (GArray) children = g_array_new (FALSE, FALSE, sizeof (MayflyKey));
  const char *id = mayfly_json_get_text (json, "id");
  MayflyKey key = reusable != NULL && id != NULL ? GPOINTER_TO_UINT (g_hash_table_lookup (reusable, id)) : 0;

  if (key != MAYFLY_NO_KEY)
    g_hash_table_remove (reusable, id);
  else
    key = mayfly_tree_new_key (self->tree);
  store_apart (self, key, json, children, reusable);
  return key;
}

void
mayfly_document_store_level (MayflyDocument *self, JsonNode *root)
{
  g_autoptr (GHashTable) reusable = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GArray) roots = g_array_new (FALSE, FALSE, sizeof (MayflyKey));
  guint count;
  const MayflyKey *keys = mayfly_document_get_nodes (self, &count);

  for (guint i = count; i-- > 0;)
    if (mayfly_document_get_id (self, keys[i]) != NULL)
      g_hash_table_insert (reusable, g_strdup (mayfly_document_get_id (self, keys[i])), GUINT_TO_POINTER (keys[i]));
  store_apart (self, MAYFLY_LEVEL_KEY, root, roots, reusable);

  for (MayflyKey key = MAYFLY_LEVEL_KEY + 1; key < mayfly_tree_get_key_limit (self->tree); key++)
    if (mayfly_document_get_parent (self, key) == MAYFLY_NO_KEY)
      mayfly_history_store (self->history, key, (MayflyRecord){ 0 });
}

void
mayfly_document_pin_main_zone (MayflyDocument *self)
{
  if (mayfly_document_get (self, MAYFLY_LEVEL_KEY, "main_zone") != NULL)
    return;

  g_autoptr (JsonNode) root = mayfly_document_to_json (self);
  JsonNode *zone = mayfly_json_get (root, "main_zone");

  if (zone != NULL)
    mayfly_document_store_json (
        self, MAYFLY_LEVEL_KEY,
        mayfly_json_with (get_json (self, MAYFLY_LEVEL_KEY), "main_zone", json_node_ref (zone)));
}
