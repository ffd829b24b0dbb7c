/* Keeping the copies in step with the compiled level, and that with the prefab files. */

#include "document/document-private.h"
#include "document/json-edit.h"
#include "document/linked-private.h"

#include <stdlib.h>

#define SETTLE_MS 100 /* a save is several changes in a row */

struct MayflyLinked
{
  GHashTable *copies;   /* by key */
  GHashTable *by_id;    /* of the same */
  GHashTable *children; /* a key to a GArray of the copies right below it */
  GHashTable *keys; /* the instance's key and the source's id, to the key that such a copy has whenever it is there */

  GHashTable *monitors; /* by path */
  guint settling;
};

static void
copy_free (gpointer data)
{
  MayflyCopy *copy = data;

  g_free (copy->prefix);
  g_free (copy->source_id);
  json_node_unref (copy->json);
  g_clear_pointer (&copy->unpatched, json_node_unref);
  g_free (copy);
}

static void
monitor_free (gpointer monitor)
{
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

static GHashTable *
new_monitors (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, monitor_free);
}

MayflyLinked *
mayfly_linked_new (void)
{
  MayflyLinked *linked = g_new0 (MayflyLinked, 1);

  linked->copies = g_hash_table_new_full (NULL, NULL, NULL, copy_free);
  linked->by_id = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  linked->children = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  linked->keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  linked->monitors = new_monitors ();
  return linked;
}

void
mayfly_linked_free (MayflyLinked *linked)
{
  g_clear_handle_id (&linked->settling, g_source_remove);
  g_hash_table_unref (linked->monitors);
  g_hash_table_unref (linked->keys);
  g_hash_table_unref (linked->children);
  g_hash_table_unref (linked->by_id);
  g_hash_table_unref (linked->copies);
  g_free (linked);
}

/* A copy goes with its instance at once. */
static MayflyCopy *
if_present (MayflyDocument *self, MayflyCopy *copy)
{
  return copy != NULL && mayfly_tree_get (self->tree, copy->instance)->json != NULL ? copy : NULL;
}

MayflyCopy *
mayfly_linked_get (MayflyDocument *self, MayflyKey key)
{
  return if_present (self, g_hash_table_lookup (self->linked->copies, GUINT_TO_POINTER (key)));
}

MayflyCopy *
mayfly_linked_find (MayflyDocument *self, const char *id)
{
  return id != NULL ? if_present (self, g_hash_table_lookup (self->linked->by_id, id)) : NULL;
}

MayflyKey
mayfly_document_get_instance (MayflyDocument *self, MayflyKey key)
{
  const MayflyCopy *copy = mayfly_linked_get (self, key);

  return copy != NULL ? copy->instance : MAYFLY_NO_KEY;
}

const MayflyKey *
mayfly_document_get_linked_children (MayflyDocument *self, MayflyKey key, guint *count)
{
  const GArray *keys = g_hash_table_lookup (self->linked->children, GUINT_TO_POINTER (key));

  *count = keys != NULL ? keys->len : 0;
  return keys != NULL ? (const MayflyKey *) keys->data : NULL;
}

guint
mayfly_document_count_below (MayflyDocument *self, MayflyKey key)
{
  guint copies, children;

  mayfly_document_get_linked_children (self, key, &copies);
  mayfly_document_get_children (self, key, &children);
  return copies + children;
}

static void
list_with_copies (MayflyDocument *self, MayflyKey key, GArray *all)
{
  guint count;
  const MayflyKey *copies = mayfly_document_get_linked_children (self, key, &count);

  g_array_append_val (all, key);
  for (guint i = 0; i < count; i++)
    list_with_copies (self, copies[i], all);
}

GArray *
mayfly_document_list_all_nodes (MayflyDocument *self)
{
  GArray *all = g_array_new (FALSE, FALSE, sizeof (MayflyKey));
  guint count;
  const MayflyKey *keys = mayfly_document_get_nodes (self, &count);

  for (guint i = 0; i < count; i++)
    list_with_copies (self, keys[i], all);
  return all;
}

JsonNode *
mayfly_linked_to_json (MayflyDocument *self, MayflyKey key)
{
  JsonNode *list = mayfly_json_new_list ();
  guint count;
  const MayflyKey *copies = mayfly_document_get_linked_children (self, key, &count);

  for (guint i = 0; i < count; i++)
    {
      JsonNode *json = json_node_ref (mayfly_document_get (self, copies[i], ""));

      if (mayfly_document_count_below (self, copies[i]) > 0)
        mayfly_json_update (&json, "children", mayfly_linked_to_json (self, copies[i]));
      json_array_add_element (json_node_get_array (list), json);
    }
  return list;
}

/* Returns MAYFLY_NO_KEY for a copy without an id of its own, which no override could name. */
static MayflyKey
claim_key (MayflyDocument *self, MayflyKey instance, const char *source_id)
{
  if (source_id == NULL)
    return MAYFLY_NO_KEY;

  g_autofree char *name = g_strdup_printf ("%u %s", instance, source_id);
  gpointer key = g_hash_table_lookup (self->linked->keys, name);

  if (key == NULL)
    g_hash_table_insert (self->linked->keys, g_steal_pointer (&name),
                         key = GUINT_TO_POINTER (mayfly_tree_new_key (self->tree)));
  return g_hash_table_contains (self->linked->copies, key) ? MAYFLY_NO_KEY : GPOINTER_TO_UINT (key);
}

static void
enter_copy (MayflyLinked *linked, MayflyCopy *copy)
{
  GArray *siblings = g_hash_table_lookup (linked->children, GUINT_TO_POINTER (copy->parent));

  if (siblings == NULL)
    g_hash_table_insert (linked->children, GUINT_TO_POINTER (copy->parent),
                         siblings = g_array_new (FALSE, FALSE, sizeof (MayflyKey)));
  g_array_append_val (siblings, copy->key);
  g_hash_table_insert (linked->copies, GUINT_TO_POINTER (copy->key), copy);
  g_hash_table_insert (linked->by_id, g_strconcat (copy->prefix, copy->source_id, NULL), copy);
}

static MayflyCopy *
new_copy (const MfCompilation *compilation, int number, const MayflyKey *keys)
{
  const MfCopy *made = compilation->copies[number];
  const MfNodeDefinition *nodes = mf_level_get_definition (compilation->level)->nodes;
  MayflyCopy copy = { keys[number],
                      keys[nodes[number].parent],
                      keys[made->instance],
                      g_strconcat (nodes[made->instance].id, "/", NULL),
                      g_strdup (made->source_id),
                      json_node_ref (made->json),
                      made->unpatched != NULL ? json_node_ref (made->unpatched) : NULL };

  return g_memdup2 (&copy, sizeof copy);
}

/* Returns whether the values are the same as before. An edit that is not compiled yet is kept. */
static gboolean
carry_over (MayflyCopy *copy, const MayflyCopy *before, guint64 revision)
{
  if (before->edited > revision && copy->unpatched == NULL)
    copy->unpatched = json_node_ref (before->unpatched);
  if (before->edited <= revision && !json_node_equal (before->json, copy->json))
    return FALSE;
  json_node_unref (copy->json);
  copy->json = json_node_ref (before->json);
  copy->edited = before->edited;
  return TRUE;
}

static gboolean
has_same_children (GHashTable *before, GHashTable *after)
{
  GHashTableIter iter;
  gpointer key, value;

  for (g_hash_table_iter_init (&iter, after); g_hash_table_iter_next (&iter, &key, &value);)
    {
      const GArray *old = g_hash_table_lookup (before, key), *present = value;

      if (old == NULL || old->len != present->len
          || memcmp (old->data, present->data, old->len * sizeof (MayflyKey)) != 0)
        return FALSE;
    }
  return g_hash_table_size (before) == g_hash_table_size (after);
}

MayflyChangeFlags
mayfly_linked_update (MayflyDocument *self, const MfCompilation *compilation, guint64 revision, MayflyKey *keys,
                      GArray *changed)
{
  MayflyLinked *linked = self->linked;
  const MfLevelDefinition *level = mf_level_get_definition (compilation->level);
  g_autoptr (GHashTable) old_copies = linked->copies;
  g_autoptr (GHashTable) old_children = linked->children;

  linked->copies = g_hash_table_new_full (NULL, NULL, NULL, copy_free);
  linked->children = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  g_hash_table_remove_all (linked->by_id);
  for (int i = 0; i < level->node_count; i++)
    {
      const MfCopy *made = compilation->copies[i];

      if (made == NULL || keys[level->nodes[i].parent] == MAYFLY_NO_KEY
          || (keys[i] = claim_key (self, keys[made->instance], made->source_id)) == MAYFLY_NO_KEY)
        continue;

      MayflyCopy *copy = new_copy (compilation, i, keys);
      const MayflyCopy *before = g_hash_table_lookup (old_copies, GUINT_TO_POINTER (copy->key));

      if (before == NULL || !carry_over (copy, before, revision))
        g_array_append_val (changed, copy->key);
      enter_copy (linked, copy);
    }
  return (changed->len > 0 ? MAYFLY_CHANGE_VALUES | MAYFLY_CHANGE_VISIBILITY : 0)
         | (has_same_children (old_children, linked->children) ? 0 : MAYFLY_CHANGE_TREE);
}

static void
on_settled (gpointer user_data)
{
  MayflyDocument *self = user_data;

  self->linked->settling = 0;
  mayfly_document_invalidate (self);
}

static void
on_prefab_changed (MayflyDocument *self)
{
  g_clear_handle_id (&self->linked->settling, g_source_remove);
  self->linked->settling = g_timeout_add_once (SETTLE_MS, on_settled, self);
}

void
mayfly_linked_watch (MayflyDocument *self, char **paths)
{
  g_autoptr (GHashTable) old = self->linked->monitors;

  self->linked->monitors = new_monitors ();
  for (; *paths != NULL; paths++)
    {
      /* A save goes through a symbolic link, so it is the link's target that changes. */
      g_autofree char *target = realpath (*paths, NULL);
      g_autoptr (GFile) file = g_file_new_for_path (target ?: *paths);
      g_autofree char *old_path = NULL;
      GFileMonitor *monitor = NULL;

      if (!g_hash_table_steal_extended (old, g_file_peek_path (file), (gpointer *) &old_path, (gpointer *) &monitor)
          && (monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL)) != NULL)
        g_signal_connect_object (monitor, "changed", G_CALLBACK (on_prefab_changed), self, G_CONNECT_SWAPPED);
      if (monitor != NULL)
        g_hash_table_insert (self->linked->monitors, g_file_get_path (file), monitor);
    }
}
