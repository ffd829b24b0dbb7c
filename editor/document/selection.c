/* What is selected in a document. */

#include "document/selection.h"

#include "document/linked.h"

#include <string.h>

struct _MayflySelection
{
  GObject parent_instance;

  MayflyDocument *document;
  GArray *keys;
  GHashTable *members; /* the same keys, to look up */
  GHashTable *known;   /* every node as of the last change of the tree, to tell which ones an undo brings back */
  gboolean has_shape;
  guint64 shape_key;
};

static guint changed_signal, shape_changed_signal, reveal_signal, request_signal;

G_DEFINE_FINAL_TYPE (MayflySelection, mayfly_selection, G_TYPE_OBJECT)

static GArray *
copy_keys (const MayflyKey *keys, guint count)
{
  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (MayflyKey)), keys, count);
}

static gboolean
is_selected (MayflySelection *self, const GArray *keys)
{
  return keys->len == self->keys->len
         && (keys->len == 0 || memcmp (keys->data, self->keys->data, keys->len * sizeof (MayflyKey)) == 0);
}

static void
replace_keys (MayflySelection *self, const GArray *wanted)
{
  g_autoptr (GArray) keys = copy_keys (NULL, 0);

  g_hash_table_remove_all (self->members);
  for (guint i = 0; i < wanted->len; i++)
    {
      MayflyKey key = g_array_index (wanted, MayflyKey, i);

      if (key != MAYFLY_LEVEL_KEY && mayfly_document_contains (self->document, key)
          && g_hash_table_add (self->members, GUINT_TO_POINTER (key)))
        g_array_append_val (keys, key);
    }
  if (is_selected (self, keys))
    return;
  g_array_unref (self->keys);
  self->keys = g_steal_pointer (&keys);
  g_signal_emit (self, changed_signal, 0);
}

static void
select_keys (MayflySelection *self, const GArray *keys)
{
  if (is_selected (self, keys))
    return;
  mayfly_document_flush (self->document);
  replace_keys (self, keys);
}

/* Returns the topmost of the nodes that were not there before. */
static GArray *
update_known (MayflySelection *self)
{
  g_autoptr (GHashTable) before = self->known;
  GArray *arrived = copy_keys (NULL, 0);
  guint count;
  const MayflyKey *keys = mayfly_document_get_nodes (self->document, &count);

  self->known = g_hash_table_new (NULL, NULL);
  g_hash_table_add (self->known, GUINT_TO_POINTER (MAYFLY_LEVEL_KEY));
  for (guint i = 0; i < count; i++)
    {
      g_hash_table_add (self->known, GUINT_TO_POINTER (keys[i]));
      if (!g_hash_table_contains (before, GUINT_TO_POINTER (keys[i]))
          && g_hash_table_contains (before, GUINT_TO_POINTER (mayfly_document_get_parent (self->document, keys[i]))))
        g_array_append_val (arrived, keys[i]);
    }
  return arrived;
}

static void
on_document_changed (MayflySelection *self, const MayflyChange *change)
{
  if (!(change->flags & MAYFLY_CHANGE_TREE))
    return;

  g_autoptr (GArray) arrived = update_known (self);
  replace_keys (self, arrived->len > 0 && (change->flags & MAYFLY_CHANGE_HISTORY) ? arrived : self->keys);
}

MayflySelection *
mayfly_selection_new (MayflyDocument *document)
{
  g_return_val_if_fail (MAYFLY_IS_DOCUMENT (document), NULL);

  MayflySelection *self = g_object_new (MAYFLY_TYPE_SELECTION, NULL);

  self->document = g_object_ref (document);
  g_array_unref (update_known (self));
  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self, G_CONNECT_SWAPPED);
  return self;
}

MayflyDocument *
mayfly_selection_get_document (MayflySelection *self)
{
  return self->document;
}

const MayflyKey *
mayfly_selection_get_keys (MayflySelection *self, guint *count)
{
  *count = self->keys->len;
  return (const MayflyKey *) self->keys->data;
}

MayflyKey
mayfly_selection_get_primary (MayflySelection *self)
{
  return self->keys->len > 0 ? g_array_index (self->keys, MayflyKey, self->keys->len - 1) : MAYFLY_LEVEL_KEY;
}

MayflyKey
mayfly_selection_get_spot_for_new (MayflySelection *self, int *index)
{
  MayflyKey primary = mayfly_selection_get_primary (self);
  MayflyKey key = mayfly_document_get_instance (self->document, primary) ?: primary;
  gboolean is_group = mayfly_document_get_node_type (self->document, key) == MF_NODE_GROUP;

  *index = is_group ? -1 : (int) mayfly_document_get_index (self->document, key) + 1;
  return is_group ? key : mayfly_document_get_parent (self->document, key);
}

gboolean
mayfly_selection_contains (MayflySelection *self, MayflyKey key)
{
  return g_hash_table_contains (self->members, GUINT_TO_POINTER (key));
}

void
mayfly_selection_set (MayflySelection *self, const MayflyKey *keys, guint count)
{
  g_return_if_fail (MAYFLY_IS_SELECTION (self));

  g_autoptr (GArray) wanted = copy_keys (keys, count);
  select_keys (self, wanted);
}

void
mayfly_selection_add (MayflySelection *self, const MayflyKey *keys, guint count)
{
  g_return_if_fail (MAYFLY_IS_SELECTION (self));

  g_autoptr (GArray) wanted = g_array_append_vals (g_array_copy (self->keys), keys, count);
  select_keys (self, wanted);
}

void
mayfly_selection_select (MayflySelection *self, MayflyKey key)
{
  mayfly_selection_set (self, &key, key > MAYFLY_LEVEL_KEY ? 1 : 0);
}

void
mayfly_selection_toggle (MayflySelection *self, MayflyKey key)
{
  g_return_if_fail (MAYFLY_IS_SELECTION (self));

  g_autoptr (GArray) wanted = copy_keys (NULL, 0);

  for (guint i = 0; i < self->keys->len; i++)
    if (g_array_index (self->keys, MayflyKey, i) != key)
      g_array_append_val (wanted, g_array_index (self->keys, MayflyKey, i));
  if (wanted->len == self->keys->len)
    g_array_append_val (wanted, key);
  select_keys (self, wanted);
}

void
mayfly_selection_clear (MayflySelection *self)
{
  mayfly_selection_set (self, NULL, 0);
  mayfly_selection_clear_shape (self);
}

void
mayfly_selection_reveal (MayflySelection *self, MayflyKey key, const char *path)
{
  g_autofree char *kept = g_strdup (path); /* a problem's path may not outlast the flush */

  mayfly_selection_select (self, key);
  g_signal_emit (self, reveal_signal, 0, key, kept);
}

void
mayfly_selection_request_node (MayflySelection *self, const MayflyNodeRequest *request)
{
  mayfly_document_flush (self->document);
  g_signal_emit (self, request_signal, 0, request);
}

gboolean
mayfly_selection_get_shape (MayflySelection *self, guint64 *shape_key)
{
  if (shape_key != NULL)
    *shape_key = self->shape_key;
  return self->has_shape;
}

static void
replace_shape (MayflySelection *self, gboolean has_shape, guint64 shape_key)
{
  g_return_if_fail (MAYFLY_IS_SELECTION (self));

  if (self->has_shape == has_shape && self->shape_key == shape_key)
    return;
  self->has_shape = has_shape;
  self->shape_key = shape_key;
  g_signal_emit (self, shape_changed_signal, 0);
}

void
mayfly_selection_set_shape (MayflySelection *self, guint64 shape_key)
{
  replace_shape (self, TRUE, shape_key);
}

void
mayfly_selection_clear_shape (MayflySelection *self)
{
  replace_shape (self, FALSE, 0);
}

static void
mayfly_selection_finalize (GObject *object)
{
  MayflySelection *self = MAYFLY_SELECTION (object);

  g_clear_object (&self->document);
  g_array_unref (self->keys);
  g_hash_table_unref (self->members);
  g_hash_table_unref (self->known);
  G_OBJECT_CLASS (mayfly_selection_parent_class)->finalize (object);
}

static void
mayfly_selection_class_init (MayflySelectionClass *klass)
{
  GType type = G_TYPE_FROM_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mayfly_selection_finalize;
  changed_signal = g_signal_new ("changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  shape_changed_signal = g_signal_new ("shape-changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  reveal_signal =
      g_signal_new ("reveal", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_STRING);
  request_signal =
      g_signal_new ("request", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
mayfly_selection_init (MayflySelection *self)
{
  self->keys = copy_keys (NULL, 0);
  self->members = g_hash_table_new (NULL, NULL);
  self->known = g_hash_table_new (NULL, NULL);
}
