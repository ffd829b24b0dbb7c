/* Adding, deleting and moving nodes. */

#include "config.h"

#include "document/document-private.h"
#include "document/json-edit.h"
#include "document/linked-private.h"
#include "document/names.h"
#include "document/node-types.h"
#include "document/placement.h"
#include "document/references.h"
#include "document/structure-private.h"

#include <glib/gi18n.h>

static GHashTable *
new_key_set (const MayflyKey *keys, guint count)
{
  GHashTable *set = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < count; i++)
    g_hash_table_add (set, GUINT_TO_POINTER (keys[i]));
  return set;
}

GArray *
mayfly_document_get_topmost (MayflyDocument *self, const MayflyKey *keys, guint count)
{
  g_autoptr (GHashTable) wanted = new_key_set (keys, count);
  GArray *topmost = g_array_new (FALSE, FALSE, sizeof (MayflyKey));
  guint node_count;
  const MayflyKey *nodes = mayfly_document_get_nodes (self, &node_count);

  for (guint i = 0; i < node_count;)
    if (g_hash_table_contains (wanted, GUINT_TO_POINTER (nodes[i])))
      {
        g_array_append_val (topmost, nodes[i]);
        i = mayfly_tree_get_place (self->tree, nodes[i]).end;
      }
    else
      i++;
  return topmost;
}

gboolean
mayfly_document_check_room (MayflyDocument *self, MayflyKey parent, guint added, guint height, GError **error)
{
  guint count;

  mayfly_document_get_nodes (self, &count);
  if (!mayfly_document_is_object (self, parent))
    g_set_error_literal (error, MF_ERROR, MF_ERROR_INVALID, _ ("Only a node can hold other nodes"));
  else if (mayfly_document_get_instance (self, parent) != MAYFLY_NO_KEY)
    g_set_error_literal (error, MF_ERROR, MF_ERROR_INVALID, _ ("A linked copy has only the nodes of its source"));
  else if (added > 0 && count + added > MF_MAX_NODES)
    g_set_error (error, MF_ERROR, MF_ERROR_LIMIT, _ ("A level holds at most %d nodes"), MF_MAX_NODES);
  else if (mayfly_tree_get_place (self->tree, parent).depth + height > MF_MAX_TREE_DEPTH)
    g_set_error (error, MF_ERROR, MF_ERROR_LIMIT, _ ("Nodes nest at most %d deep"), MF_MAX_TREE_DEPTH);
  else
    return TRUE;
  return FALSE;
}

void
mayfly_document_attach (MayflyDocument *self, MayflyKey parent, int index, const MayflyKey *keys, guint count)
{
  g_autoptr (GArray) children = g_array_new (FALSE, FALSE, sizeof (MayflyKey));
  guint present_count;
  const MayflyKey *present = mayfly_document_get_children (self, parent, &present_count);

  g_array_append_vals (children, present, present_count);
  g_array_insert_vals (children, index < 0 ? present_count : MIN ((guint) index, present_count), keys, count);
  mayfly_document_store_children (self, parent, (const MayflyKey *) children->data, children->len);
}

/* Takes nodes out of their parents, which are all looked up first: each change of the tree makes that slow again. */
static void
detach (MayflyDocument *self, const GArray *keys)
{
  g_autoptr (GHashTable) leaving = new_key_set ((const MayflyKey *) keys->data, keys->len);
  g_autoptr (GHashTable) parents = new_key_set (NULL, 0);
  GHashTableIter iter;
  gpointer parent;

  for (guint i = 0; i < keys->len; i++)
    g_hash_table_add (parents,
                      GUINT_TO_POINTER (mayfly_document_get_parent (self, g_array_index (keys, MayflyKey, i))));

  g_hash_table_iter_init (&iter, parents);
  while (g_hash_table_iter_next (&iter, &parent, NULL))
    {
      g_autoptr (GArray) staying = g_array_new (FALSE, FALSE, sizeof (MayflyKey));
      guint count;
      const MayflyKey *children = mayfly_document_get_children (self, GPOINTER_TO_UINT (parent), &count);

      for (guint i = 0; i < count; i++)
        if (!g_hash_table_contains (leaving, GUINT_TO_POINTER (children[i])))
          g_array_append_val (staying, children[i]);
      mayfly_document_store_children (self, GPOINTER_TO_UINT (parent), (const MayflyKey *) staying->data, staying->len);
    }
}

static guint
count_spawn_zones (MayflyDocument *self)
{
  guint count, zones = 0;
  const MayflyKey *keys = mayfly_document_get_nodes (self, &count);

  for (guint i = 0; i < count; i++)
    zones += (MF_TYPE_BIT (mayfly_document_get_node_type (self, keys[i])) & MF_TYPES_SPAWN_ZONE) != 0;
  return zones;
}

static MayflyKey
add_node (MayflyDocument *self, MfNodeType type, const char *stem, MayflyKey parent, int index, GError **error)
{
  mayfly_document_flush (self);
  if (!mayfly_document_check_room (self, parent, 1, 1, error))
    return MAYFLY_NO_KEY;

  g_autoptr (MayflyNames) names = mayfly_names_new (self);
  g_autofree char *id = mayfly_names_make_id (names, stem);
  g_autofree char *name = mayfly_names_make_name (names, mayfly_node_type_get_label (type));
  g_autoptr (JsonNode) json = mayfly_node_type_new_json (type, count_spawn_zones (self));

  mayfly_json_update (&json, "id", mayfly_json_new_text (id));
  mayfly_json_update (&json, "name", mayfly_json_new_text (name));

  mayfly_document_begin_group (self, _ ("Add Node"));
  mayfly_document_pin_main_zone (self);
  MayflyKey key = mayfly_document_store_subtree (self, json, NULL);
  mayfly_document_attach (self, parent, index, &key, 1);
  mayfly_document_pin_main_zone (self);
  mayfly_document_end_group (self);
  return key;
}

MayflyKey
mayfly_document_add_node (MayflyDocument *self, MfNodeType type, MayflyKey parent, int index, GError **error)
{
  g_return_val_if_fail (MAYFLY_IS_DOCUMENT (self) && type < MF_N_NODE_TYPES, MAYFLY_NO_KEY);

  const char *keyword = mayfly_node_type_get_keyword (type);
  g_autofree char *stem = g_strndup (keyword, strcspn (keyword, "_"));

  return add_node (self, type, stem, parent, index, error);
}

MayflyKey
mayfly_document_add_instance (MayflyDocument *self, const char *of, MayflyKey parent, int index, GError **error)
{
  g_autofree char *stem = mayfly_name_to_stem (of);

  return add_node (self, MF_NODE_INSTANCE, stem ?: "instance", parent, index, error);
}

static void
erase_subtree (MayflyDocument *self, MayflyKey key, GHashTable *ids)
{
  guint count;
  const MayflyKey *children = mayfly_document_get_children (self, key, &count);

  for (guint i = 0; i < count; i++)
    erase_subtree (self, children[i], ids);
  children = mayfly_document_get_linked_children (self, key, &count);
  for (guint i = 0; i < count; i++)
    erase_subtree (self, children[i], ids);
  if (mayfly_document_get_id (self, key) != NULL)
    g_hash_table_add (ids, g_strdup (mayfly_document_get_id (self, key)));
  mayfly_history_store (self->history, key, (MayflyRecord){ 0 });
}

void
mayfly_document_delete_nodes (MayflyDocument *self, const MayflyKey *keys, guint count)
{
  g_return_if_fail (MAYFLY_IS_DOCUMENT (self));

  g_autoptr (GArray) topmost = mayfly_document_get_topmost (self, keys, count);
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (topmost->len == 0)
    return;
  mayfly_document_flush (self);
  mayfly_document_begin_group (self, _ ("Delete"));
  mayfly_document_unlink_from (self, topmost);
  detach (self, topmost);
  for (guint i = 0; i < topmost->len; i++)
    erase_subtree (self, g_array_index (topmost, MayflyKey, i), ids);

  /* Where two nodes had one id, its references now belong to the one that is left. */
  guint left_count;
  const MayflyKey *left = mayfly_document_get_nodes (self, &left_count);
  for (guint i = 0; i < left_count; i++)
    if (mayfly_document_get_id (self, left[i]) != NULL)
      g_hash_table_remove (ids, mayfly_document_get_id (self, left[i]));

  mayfly_document_remove_references (self, ids);
  mayfly_document_pin_main_zone (self);
  mayfly_document_end_group (self);
}

static guint
get_height (MayflyDocument *self, MayflyKey key)
{
  guint count, height = 0;
  const MayflyKey *children = mayfly_document_get_children (self, key, &count);

  for (guint i = 0; i < count; i++)
    {
      guint below = get_height (self, children[i]);
      height = MAX (height, below);
    }
  return height + 1;
}

gboolean
mayfly_document_can_move_nodes (MayflyDocument *self, const MayflyKey *keys, guint count, MayflyKey parent,
                                GError **error)
{
  g_return_val_if_fail (MAYFLY_IS_DOCUMENT (self), FALSE);

  for (guint i = 0; i < count; i++)
    {
      if (mayfly_document_is_within (self, parent, keys[i]))
        {
          g_set_error_literal (error, MF_ERROR, MF_ERROR_INVALID, _ ("A node cannot be moved into itself"));
          return FALSE;
        }
      if (!mayfly_document_check_room (self, parent, 0, get_height (self, keys[i]), error))
        return FALSE;
    }
  return TRUE;
}

gboolean
mayfly_document_move_nodes (MayflyDocument *self, const MayflyKey *keys, guint count, MayflyKey parent, int index,
                            gboolean *exact, GError **error)
{
  g_return_val_if_fail (MAYFLY_IS_DOCUMENT (self), FALSE);

  g_autoptr (GArray) topmost = mayfly_document_get_topmost (self, keys, count);
  const MayflyKey *moved = (const MayflyKey *) topmost->data;
  gboolean all_exact = TRUE;
  int place = index;

  if (!mayfly_document_can_move_nodes (self, moved, topmost->len, parent, error))
    return FALSE;

  mayfly_document_flush (self);
  mayfly_document_begin_group (self, _ ("Move in the Tree"));
  mayfly_document_pin_main_zone (self);
  for (guint i = 0; i < topmost->len; i++)
    if (mayfly_document_get_parent (self, moved[i]) == parent)
      place -= (int) mayfly_document_get_index (self, moved[i]) < index;
    else if (mayfly_document_is_object (self, moved[i]))
      mayfly_document_store_json (self, moved[i], mayfly_document_place_under (self, moved[i], parent, &all_exact));
  detach (self, topmost);
  mayfly_document_attach (self, parent, place, moved, topmost->len);
  mayfly_document_end_group (self);

  if (exact != NULL)
    *exact = all_exact;
  return TRUE;
}

const char *
mayfly_get_inexact_move_message (void)
{
  return _ ("Under this parent only the nearest position, rotation and scale could be kept");
}
