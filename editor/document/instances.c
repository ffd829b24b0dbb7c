/* Duplicate Linked, Add from File and Make Local, and instances on the clipboard. */

#include "config.h"

#include "document/instances.h"

#include "document/compiled.h"
#include "document/document-private.h"
#include "document/edits.h"
#include "document/json-edit.h"
#include "document/linked-private.h"
#include "document/looks.h"
#include "document/names.h"
#include "document/sounds.h"
#include "document/structure-private.h"

#include <glib/gi18n.h>

#define PACKED_PATH "editor/linked_copies"

/* In metres, so that a new instance is not hidden in its source. */
#define SIDESTEP 2

static gboolean
is_instance (MayflyDocument *self, MayflyKey key)
{
  return mayfly_document_get_node_type (self, key) == MF_NODE_INSTANCE;
}

static MayflyKey
add_instance (MayflyDocument *self, const char *label, MayflyKey parent, int index, GError **error)
{
  g_autoptr (MayflyNames) names = mayfly_names_new (self);
  g_autofree char *name = mayfly_names_make_name (names, label);
  MayflyKey key = mayfly_document_add_instance (self, label, parent, index, error);

  mayfly_document_set_text (self, key, "name", name);
  return key;
}

static MayflyKey
link_one (MayflyDocument *self, MayflyKey source, GError **error)
{
  g_autoptr (JsonNode) json = json_node_ref (mayfly_document_get (self, source, ""));
  MfValue position = mayfly_document_read (self, source, "position");
  MayflyKey key =
      add_instance (self, mayfly_document_get_label (self, source), mayfly_document_get_parent (self, source),
                    (int) mayfly_document_get_index (self, source) + 1, error);
  static const char *const shared[] = { "source", "file", "overrides", "rotation", "scale" };

  position.numbers[0] += SIDESTEP;
  mayfly_document_set_value (self, key, "position", &position);
  if (!is_instance (self, source) || mayfly_json_get (json, "use") != NULL
      || mayfly_tree_get (self->tree, source)->children != NULL)
    mayfly_document_set_text (self, key, "source", mayfly_document_get_id (self, source) ?: "");
  else
    for (guint i = 0; i < G_N_ELEMENTS (shared); i++)
      if (mayfly_json_get (json, shared[i]) != NULL)
        mayfly_document_set (self, key, shared[i], json_node_ref (mayfly_json_get (json, shared[i])));
  return key;
}

/* A copy stands for its instance. */
static GArray *
get_topmost_written (MayflyDocument *self, const MayflyKey *keys, guint count)
{
  g_autofree MayflyKey *written = g_new (MayflyKey, count);

  for (guint i = 0; i < count; i++)
    written[i] = mayfly_document_get_instance (self, keys[i]) ?: keys[i];
  return mayfly_document_get_topmost (self, written, count);
}

GArray *
mayfly_document_duplicate_linked (MayflyDocument *self, const MayflyKey *keys, guint count, GError **error)
{
  g_autoptr (GArray) added = get_topmost_written (self, keys, count);
  MayflyKey last = MAYFLY_LEVEL_KEY;

  mayfly_document_flush (self);
  mayfly_document_begin_group (self, _ ("Duplicate Linked"));
  for (guint i = 0; i < added->len && last != MAYFLY_NO_KEY; i++)
    last = g_array_index (added, MayflyKey, i) = link_one (self, g_array_index (added, MayflyKey, i), error);
  mayfly_document_end_group (self);
  mayfly_document_compile_now (self);
  return last != MAYFLY_NO_KEY ? g_steal_pointer (&added) : NULL;
}

MayflyKey
mayfly_document_add_prefab (MayflyDocument *self, const char *path, MayflyKey parent, int index, GError **error)
{
  g_autoptr (JsonNode) prefab = mf_document_read (path, NULL, error);
  g_autofree char *file = mayfly_document_relate_sound (self, path);
  g_autofree char *stem = g_filename_display_basename (path);
  const char *name = mayfly_json_get_text (prefab, "name");

  if (prefab == NULL || !mayfly_document_check_prefab_path (self, path, error))
    return MAYFLY_NO_KEY;
  stem[strcspn (stem + 1, ".") + 1] = '\0';

  mayfly_document_flush (self);
  mayfly_document_begin_group (self, _ ("Add from File"));

  MayflyKey key = add_instance (self, name != NULL && *name != '\0' ? name : stem, parent, index, error);

  mayfly_document_set_text (self, key, "file", file);
  mayfly_document_end_group (self);
  mayfly_document_compile_now (self);
  return key;
}

static JsonNode *
as_group (JsonNode *instance)
{
  JsonNode *json = mayfly_json_with (instance, "type", mayfly_json_new_text ("group"));

  mayfly_json_update (&json, "source", NULL);
  mayfly_json_update (&json, "file", NULL);
  mayfly_json_update (&json, "overrides", NULL);
  return json;
}

typedef struct
{
  MayflyDocument *document;
  JsonNode *prefab;
} Borrowing;

static gboolean
borrow_look (const MfField *field, JsonNode *json, const char *pointer, void *user_data)
{
  const Borrowing *borrowing = user_data;
  const char *name = field->flags & MF_FIELD_CUSTOM ? mayfly_json_get_text (json, "") : NULL;
  const char *list = field->choices == mf_field_find (mf_node_field (), "shape")->choices ? "models" : "materials";
  JsonArray *entries = name != NULL ? mayfly_json_get_array (borrowing->prefab, list) : NULL;

  for (guint i = 0; entries != NULL && i < json_array_get_length (entries); i++)
    {
      JsonNode *entry = json_array_get_element (entries, i);

      if (g_strcmp0 (mayfly_json_get_text (entry, "name"), name) == 0
          && mayfly_document_find_look (borrowing->document, list, name) == NULL)
        mayfly_document_list_insert (borrowing->document, MAYFLY_LEVEL_KEY, list, -1, json_node_ref (entry));
    }
  return TRUE;
}

/* The models and materials that came along with prefabs must stay when the link is gone. */
static void
keep_looks (MayflyDocument *self, JsonNode *nodes)
{
  for (char **path = mayfly_document_get_prefabs (self); *path != NULL; path++)
    {
      g_autoptr (JsonNode) prefab =
          g_file_test (*path, G_FILE_TEST_IS_REGULAR) ? mf_document_read (*path, NULL, NULL) : NULL;
      g_autofree char *folder = g_path_get_dirname (*path);
      g_autoptr (JsonNode) rebased =
          prefab != NULL ? mayfly_json_rebase_paths (mf_level_field (), prefab, folder, self->folder) : NULL;

      mf_field_walk (mf_field_find (mf_level_field (), "nodes"), nodes, borrow_look, &(Borrowing){ self, rebased });
    }
}

/* Inside a group. */
static void
make_one_local (MayflyDocument *self, MayflyKey key)
{
  g_autoptr (JsonNode) copies = mayfly_linked_to_json (self, key);
  JsonArray *list = json_node_get_array (copies);
  g_autofree MayflyKey *keys = g_new (MayflyKey, json_array_get_length (list));

  /* One with an error has no copies, and would lose its overrides for nothing. */
  if (json_array_get_length (list) == 0)
    return;
  keep_looks (self, copies);
  for (guint i = 0; i < json_array_get_length (list); i++)
    keys[i] = mayfly_document_store_subtree (self, json_array_get_element (list, i), NULL);
  mayfly_document_attach (self, key, 0, keys, json_array_get_length (list));
  mayfly_document_store_json (self, key, as_group (mayfly_document_get (self, key, "")));
}

void
mayfly_document_make_local (MayflyDocument *self, const MayflyKey *keys, guint count)
{
  mayfly_document_flush (self);
  mayfly_document_compile_now (self);
  mayfly_document_begin_group (self, _ ("Make Local"));
  for (guint i = 0; i < count; i++)
    {
      MayflyKey key = mayfly_document_get_instance (self, keys[i]) ?: keys[i];

      if (is_instance (self, key))
        make_one_local (self, key);
    }
  mayfly_document_end_group (self);
  mayfly_document_compile_now (self);
}

static gboolean
is_within_any (MayflyDocument *self, MayflyKey key, GHashTable *ancestors)
{
  while (key != MAYFLY_NO_KEY && !g_hash_table_contains (ancestors, GUINT_TO_POINTER (key)))
    key = mayfly_document_get_parent (self, key);
  return key != MAYFLY_NO_KEY;
}

void
mayfly_document_unlink_from (MayflyDocument *self, const GArray *keys)
{
  g_autoptr (GHashTable) leaving = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) orphans = g_array_new (FALSE, FALSE, sizeof (MayflyKey));
  guint count;
  const MayflyKey *nodes = mayfly_document_get_nodes (self, &count);

  for (guint i = 0; i < keys->len; i++)
    g_hash_table_add (leaving, GUINT_TO_POINTER (g_array_index (keys, MayflyKey, i)));
  for (guint i = 0; i < count; i++)
    {
      const char *source = mayfly_json_get_text (mayfly_document_get (self, nodes[i], ""), "source");

      if (source != NULL && is_instance (self, nodes[i]) && !is_within_any (self, nodes[i], leaving)
          && is_within_any (self, mayfly_document_look_up (self, source), leaving))
        g_array_append_val (orphans, nodes[i]);
    }
  if (orphans->len > 0)
    mayfly_document_compile_now (self);
  for (guint i = 0; i < orphans->len; i++)
    make_one_local (self, g_array_index (orphans, MayflyKey, i));
}

/* Returns the node to put in place of `node`, which it takes over. */
typedef JsonNode *(*NodeFunc) (JsonNode *node, MayflyDocument *self, GHashTable *ids);

static JsonNode *
map_nodes (JsonNode *nodes, NodeFunc func, MayflyDocument *self, GHashTable *ids)
{
  JsonArray *old = json_node_get_array (nodes);
  JsonNode *list = mayfly_json_new_list ();

  for (guint i = 0; i < json_array_get_length (old); i++)
    {
      JsonNode *node = json_node_ref (json_array_get_element (old, i));

      if (mayfly_json_get_array (node, "children") != NULL)
        mayfly_json_update (&node, "children", map_nodes (mayfly_json_get (node, "children"), func, self, ids));
      json_array_add_element (json_node_get_array (list), func (node, self, ids));
    }
  return list;
}

static JsonNode *
note_id (JsonNode *node, MayflyDocument *self, GHashTable *ids)
{
  g_hash_table_add (ids, g_strdup (mayfly_json_get_text (node, "id") ?: ""));
  return node;
}

static void
map_knowing_ids (MayflyDocument *self, JsonNode **nodes, NodeFunc func)
{
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (JsonNode) old = *nodes;

  json_node_unref (map_nodes (old, note_id, self, ids));
  *nodes = map_nodes (old, func, self, ids);
}

static JsonNode *
pack_node (JsonNode *node, MayflyDocument *self, GHashTable *ids)
{
  const char *source = mayfly_json_get_text (node, "source");

  if (source == NULL || g_hash_table_contains (ids, source))
    return node;
  mayfly_document_compile_now (self);
  mayfly_json_update (
      &node, PACKED_PATH,
      mayfly_linked_to_json (self, mayfly_document_look_up (self, mayfly_json_get_text (node, "id") ?: "")));
  return node;
}

void
mayfly_linked_pack (MayflyDocument *self, JsonNode **nodes)
{
  map_knowing_ids (self, nodes, pack_node);
}

static JsonNode *
unpack_node (JsonNode *node, MayflyDocument *self, GHashTable *ids)
{
  g_autoptr (JsonNode) packed = node;
  const char *source = mayfly_json_get_text (node, "source");
  JsonArray *copies = mayfly_json_get_array (node, PACKED_PATH);

  if (copies == NULL)
    return g_steal_pointer (&packed);

  gboolean has_more = json_object_get_size (json_node_get_object (mayfly_json_get (node, "editor"))) > 1;
  g_autoptr (JsonNode) bare = mayfly_json_with (node, has_more ? PACKED_PATH : "editor", NULL);

  if (source == NULL || json_array_get_length (copies) == 0
      || (self != NULL && mayfly_document_look_up (self, source) != MAYFLY_NO_KEY))
    return g_steal_pointer (&bare);

  JsonArray *own = mayfly_json_get_array (node, "children");
  JsonNode *children = mayfly_json_splice (copies, 0, 0, NULL);
  JsonNode *group = as_group (bare);

  for (guint i = 0; own != NULL && i < json_array_get_length (own); i++)
    json_array_add_element (json_node_get_array (children), json_node_ref (json_array_get_element (own, i)));
  mayfly_json_update (&group, "children", children);
  return group;
}

void
mayfly_linked_unpack (MayflyDocument *self, JsonNode **nodes)
{
  map_knowing_ids (self, nodes, unpack_node);
}
