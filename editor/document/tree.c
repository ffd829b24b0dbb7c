/* A level's JSON as one record for each node. */

#include "document/tree.h"

#include "document/json-edit.h"

#include <string.h>

struct MayflyTree
{
  GArray *records; /* of MayflyRecord, by key */

  /* Derived from the records when asked for. */
  gboolean places_valid;
  GArray *places; /* of MayflyPlace, by key */
  GArray *order;  /* of MayflyKey */
};

void
mayfly_record_clear (MayflyRecord *record)
{
  g_clear_pointer (&record->json, json_node_unref);
  g_clear_pointer (&record->children, g_bytes_unref);
}

gboolean
mayfly_record_has_same_children (const MayflyRecord *a, const MayflyRecord *b)
{
  return a->children == b->children
         || (a->children != NULL && b->children != NULL && g_bytes_equal (a->children, b->children));
}

gboolean
mayfly_record_has_same_json (const MayflyRecord *a, const MayflyRecord *b)
{
  return a->json == b->json || (a->json != NULL && b->json != NULL && json_node_equal (a->json, b->json));
}

const char *
mayfly_key_get_children_member (MayflyKey key)
{
  return key == MAYFLY_LEVEL_KEY ? "nodes" : "children";
}

MayflyTree *
mayfly_tree_new (void)
{
  MayflyTree *tree = g_new0 (MayflyTree, 1);

  tree->records = g_array_new (FALSE, TRUE, sizeof (MayflyRecord));
  g_array_set_clear_func (tree->records, (GDestroyNotify) mayfly_record_clear);
  g_array_set_size (tree->records, MAYFLY_LEVEL_KEY + 1);
  tree->places = g_array_new (FALSE, TRUE, sizeof (MayflyPlace));
  tree->order = g_array_new (FALSE, FALSE, sizeof (MayflyKey));
  return tree;
}

void
mayfly_tree_free (MayflyTree *tree)
{
  g_array_unref (tree->records);
  g_array_unref (tree->places);
  g_array_unref (tree->order);
  g_free (tree);
}

MayflyTree *
mayfly_tree_copy (const MayflyTree *tree)
{
  MayflyTree *copy = mayfly_tree_new ();

  g_array_set_size (copy->records, tree->records->len);
  for (MayflyKey key = 0; key < tree->records->len; key++)
    {
      const MayflyRecord *record = mayfly_tree_get (tree, key);

      g_array_index (copy->records, MayflyRecord, key) = (MayflyRecord){
        .json = record->json != NULL ? json_node_ref (record->json) : NULL,
        .children = record->children != NULL ? g_bytes_ref (record->children) : NULL,
      };
    }
  return copy;
}

MayflyKey
mayfly_tree_new_key (MayflyTree *tree)
{
  g_array_set_size (tree->records, tree->records->len + 1);
  return tree->records->len - 1;
}

guint
mayfly_tree_get_key_limit (const MayflyTree *tree)
{
  return tree->records->len;
}

const MayflyRecord *
mayfly_tree_get (const MayflyTree *tree, MayflyKey key)
{
  return &g_array_index (tree->records, MayflyRecord, key < tree->records->len ? key : MAYFLY_NO_KEY);
}

const MayflyKey *
mayfly_tree_get_children (const MayflyTree *tree, MayflyKey key, guint *count)
{
  GBytes *children = mayfly_tree_get (tree, key)->children;
  gsize size = 0;
  const MayflyKey *keys = children != NULL ? g_bytes_get_data (children, &size) : NULL;

  *count = size / sizeof (MayflyKey);
  return keys;
}

void
mayfly_tree_swap (MayflyTree *tree, MayflyKey key, MayflyRecord *record)
{
  g_return_if_fail (key != MAYFLY_NO_KEY && key < tree->records->len);

  MayflyRecord *slot = &g_array_index (tree->records, MayflyRecord, key);
  MayflyRecord old = *slot;

  if (!mayfly_record_has_same_children (slot, record))
    tree->places_valid = FALSE;
  *slot = *record;
  *record = old;
}

static void
place_children (MayflyTree *tree, MayflyKey parent, guint depth)
{
  guint count;
  const MayflyKey *children = mayfly_tree_get_children (tree, parent, &count);

  for (guint i = 0; i < count; i++)
    {
      g_array_index (tree->places, MayflyPlace, children[i]) = (MayflyPlace){ parent, i, depth, tree->order->len };
      g_array_append_val (tree->order, children[i]);
      place_children (tree, children[i], depth + 1);
    }
  g_array_index (tree->places, MayflyPlace, parent).end = tree->order->len;
}

static void
ensure_places (MayflyTree *tree)
{
  if (tree->places_valid)
    return;
  g_array_set_size (tree->order, 0);
  g_array_set_size (tree->places, 0);
  g_array_set_size (tree->places, tree->records->len);
  place_children (tree, MAYFLY_LEVEL_KEY, 1);
  tree->places_valid = TRUE;
}

MayflyPlace
mayfly_tree_get_place (MayflyTree *tree, MayflyKey key)
{
  ensure_places (tree);
  return g_array_index (tree->places, MayflyPlace, key < tree->places->len ? key : MAYFLY_NO_KEY);
}

const MayflyKey *
mayfly_tree_get_order (MayflyTree *tree, guint *count)
{
  ensure_places (tree);
  *count = tree->order->len;
  return (const MayflyKey *) tree->order->data;
}

JsonNode *
mayfly_tree_to_json (const MayflyTree *tree, MayflyKey key, GHashTable *keys)
{
  guint count;
  const MayflyKey *children = mayfly_tree_get_children (tree, key, &count);
  JsonNode *json = json_node_ref (mayfly_tree_get (tree, key)->json);

  if (count > 0)
    {
      JsonNode *list = mayfly_json_new_list ();

      for (guint i = 0; i < count; i++)
        json_array_add_element (json_node_get_array (list), mayfly_tree_to_json (tree, children[i], keys));
      mayfly_json_update (&json, mayfly_key_get_children_member (key), list);
    }
  if (keys != NULL)
    g_hash_table_insert (keys, json, GUINT_TO_POINTER (key));
  return json;
}

JsonNode *
mayfly_tree_to_level (const MayflyTree *tree)
{
  JsonNode *root = mayfly_tree_to_json (tree, MAYFLY_LEVEL_KEY, NULL);
  const char *zone = mayfly_json_get (root, "main_zone") == NULL ? mf_document_get_first_spawn_zone (root) : NULL;

  if (zone != NULL)
    mayfly_json_update (&root, "main_zone", mayfly_json_new_text (zone));
  return root;
}

MayflyKey
mayfly_tree_resolve (const MayflyTree *tree, const char *pointer, const char **path)
{
  MayflyKey key = MAYFLY_LEVEL_KEY;

  for (;;)
    {
      const char *member = mayfly_key_get_children_member (key);
      gsize length = strlen (member);
      guint count;
      const MayflyKey *children = mayfly_tree_get_children (tree, key, &count);
      char *end;

      *path = pointer + (*pointer == '/');
      if (!g_str_has_prefix (*path, member) || (*path)[length] != '/')
        return key;

      guint64 index = g_ascii_strtoull (*path + length + 1, &end, 10);
      if (index >= count || !JSON_NODE_HOLDS_OBJECT (mayfly_tree_get (tree, children[index])->json))
        return key;
      key = children[index];
      pointer = end;
    }
}
