/* The lines that an outliner shows.
 *
 * It is one flat list, not a GtkTreeListModel, so that what is folded survives an undo and a search, and so that a
 * change of the selection costs nothing for each node. */

#include "panels/outliner/outline.h"

#include "document/linked.h"
#include "document/node-types.h"

struct _MayflyOutline
{
  GObject parent_instance;

  MayflyDocument *document;
  MayflySelection *selection;
  GArray *lines;         /* of MayflyKey */
  GHashTable *positions; /* a key to its line, plus one */
  GHashTable *items;     /* a key to its item, made when asked for; the same item keeps its widget */
  GHashTable *toggled;   /* the nodes that are folded, and the instances that are not: those start folded */
  char *search;          /* folded to one case; NULL if there is none */
};

static guint reshaped_signal;

static void list_model_init (GListModelInterface *iface);
static void selection_model_init (GtkSelectionModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (MayflyOutline, mayfly_outline, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init)
                                   G_IMPLEMENT_INTERFACE (GTK_TYPE_SELECTION_MODEL, selection_model_init))

static MayflyKey
get_key (const GArray *lines, guint position)
{
  return position < lines->len ? g_array_index (lines, MayflyKey, position) : MAYFLY_NO_KEY;
}

static gboolean
contains_search (MayflyOutline *self, const char *text)
{
  g_autofree char *folded = text != NULL ? g_utf8_casefold (text, -1) : NULL;
  return folded != NULL && strstr (folded, self->search) != NULL;
}

static gboolean
matches (MayflyOutline *self, MayflyKey key)
{
  return self->search == NULL || contains_search (self, mayfly_document_get_label (self->document, key))
         || contains_search (self, mayfly_document_get_id (self->document, key))
         || contains_search (self, mayfly_node_type_get_label (mayfly_document_get_node_type (self->document, key)));
}

static void
append_lines (MayflyOutline *self, GArray *lines, MayflyKey key)
{
  guint own = lines->len, count;
  const MayflyKey *children = mayfly_document_get_children (self->document, key, &count);
  guint copy_count;
  const MayflyKey *copies = mayfly_document_get_linked_children (self->document, key, &copy_count);
  gboolean expanded = count + copy_count > 0 && mayfly_outline_get_expanded (self, key);

  g_array_append_val (lines, key);
  for (guint i = 0; i < copy_count && expanded; i++)
    append_lines (self, lines, copies[i]);
  for (guint i = 0; i < count && expanded; i++)
    append_lines (self, lines, children[i]);
  if (lines->len == own + 1 && key != MAYFLY_LEVEL_KEY && !matches (self, key))
    g_array_set_size (lines, own);
}

static void
rebuild (MayflyOutline *self)
{
  g_autoptr (GArray) old = self->lines;
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (MayflyKey));
  guint head = 0, tail = 0;

  append_lines (self, lines, MAYFLY_LEVEL_KEY);
  self->lines = lines;
  g_hash_table_remove_all (self->positions);
  for (guint i = 0; i < lines->len; i++)
    g_hash_table_insert (self->positions, GUINT_TO_POINTER (get_key (lines, i)), GUINT_TO_POINTER (i + 1));

  guint shared = MIN (old->len, lines->len);
  while (head < shared && get_key (old, head) == get_key (lines, head))
    head++;
  while (head + tail < shared && get_key (old, old->len - 1 - tail) == get_key (lines, lines->len - 1 - tail))
    tail++;
  if (head + tail < MAX (old->len, lines->len))
    g_list_model_items_changed (G_LIST_MODEL (self), head, old->len - head - tail, lines->len - head - tail);
  g_signal_emit (self, reshaped_signal, 0);
}

static void
on_document_changed (MayflyOutline *self, const MayflyChange *change)
{
  gboolean stale = (change->flags & MAYFLY_CHANGE_TREE) != 0;

  for (guint i = 0; i < change->key_count && self->search != NULL && !stale; i++)
    stale = matches (self, change->keys[i])
            != (mayfly_outline_get_position (self, change->keys[i]) != GTK_INVALID_LIST_POSITION);
  if (stale)
    rebuild (self);
}

static void
on_selection_changed (MayflyOutline *self)
{
  gtk_selection_model_selection_changed (GTK_SELECTION_MODEL (self), 0, self->lines->len);
}

MayflyOutline *
mayfly_outline_new (MayflySelection *selection)
{
  MayflyOutline *self = g_object_new (MAYFLY_TYPE_OUTLINE, NULL);

  self->selection = g_object_ref (selection);
  self->document = mayfly_selection_get_document (selection);
  g_signal_connect_object (self->document, "changed", G_CALLBACK (on_document_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "changed", G_CALLBACK (on_selection_changed), self, G_CONNECT_SWAPPED);
  rebuild (self);
  return self;
}

MayflySelection *
mayfly_outline_get_selection (MayflyOutline *self)
{
  return self->selection;
}

MayflyKey
mayfly_outline_item_get_key (gpointer item)
{
  return GPOINTER_TO_UINT (g_object_get_data (item, "key"));
}

guint
mayfly_outline_get_position (MayflyOutline *self, MayflyKey key)
{
  guint line = GPOINTER_TO_UINT (g_hash_table_lookup (self->positions, GUINT_TO_POINTER (key)));
  return line > 0 ? line - 1 : GTK_INVALID_LIST_POSITION;
}

static gboolean
is_open (MayflyOutline *self, MayflyKey key)
{
  return g_hash_table_contains (self->toggled, GUINT_TO_POINTER (key))
         == (mayfly_document_get_node_type (self->document, key) == MF_NODE_INSTANCE);
}

/* Returns whether that changed anything. */
static gboolean
set_open (MayflyOutline *self, MayflyKey key, gboolean open)
{
  if (key == MAYFLY_LEVEL_KEY || is_open (self, key) == !!open)
    return FALSE;
  return g_hash_table_remove (self->toggled, GUINT_TO_POINTER (key))
         || g_hash_table_add (self->toggled, GUINT_TO_POINTER (key));
}

gboolean
mayfly_outline_get_expanded (MayflyOutline *self, MayflyKey key)
{
  return self->search != NULL || is_open (self, key);
}

void
mayfly_outline_set_expanded (MayflyOutline *self, MayflyKey key, gboolean expanded)
{
  if (set_open (self, key, expanded))
    rebuild (self);
}

void
mayfly_outline_expand_to (MayflyOutline *self, MayflyKey key)
{
  gboolean unfolded = FALSE;

  while ((key = mayfly_document_get_parent (self->document, key)) != MAYFLY_NO_KEY)
    unfolded |= set_open (self, key, TRUE);
  if (unfolded)
    rebuild (self);
}

void
mayfly_outline_search (MayflyOutline *self, const char *text)
{
  g_free (self->search);
  self->search = *text != '\0' ? g_utf8_casefold (text, -1) : NULL;
  rebuild (self);
}

MayflyKey
mayfly_outline_get_first_match (MayflyOutline *self)
{
  for (guint i = 1; i < self->lines->len; i++)
    if (matches (self, get_key (self->lines, i)))
      return get_key (self->lines, i);
  return MAYFLY_NO_KEY;
}

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return MAYFLY_OUTLINE (model)->lines->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  MayflyOutline *self = MAYFLY_OUTLINE (model);
  gpointer key = GUINT_TO_POINTER (get_key (self->lines, position));
  GObject *item = g_hash_table_lookup (self->items, key);

  if (position >= self->lines->len)
    return NULL;
  if (item == NULL)
    {
      item = g_object_new (G_TYPE_OBJECT, NULL);
      g_object_set_data (item, "key", key);
      g_hash_table_insert (self->items, key, item);
    }
  return g_object_ref (item);
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static gboolean
is_selected (GtkSelectionModel *model, guint position)
{
  MayflyOutline *self = MAYFLY_OUTLINE (model);
  MayflyKey key = get_key (self->lines, position);

  return key == mayfly_selection_get_primary (self->selection) || mayfly_selection_contains (self->selection, key);
}

/* A mask of every line means the whole selection, nodes without a line included. */
static gboolean
set_selection (GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
  MayflyOutline *self = MAYFLY_OUTLINE (model);
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (MayflyKey));
  guint count, position;
  const MayflyKey *present = mayfly_selection_get_keys (self->selection, &count);
  GtkBitsetIter iter;

  for (guint i = 0; i < count && gtk_bitset_get_size (mask) < self->lines->len; i++)
    if (!gtk_bitset_contains (mask, mayfly_outline_get_position (self, present[i])))
      g_array_append_val (keys, present[i]);
  for (gboolean more = gtk_bitset_iter_init_first (&iter, selected, &position); more && position < self->lines->len;
       more = gtk_bitset_iter_next (&iter, &position))
    if (gtk_bitset_contains (mask, position))
      g_array_append_val (keys, g_array_index (self->lines, MayflyKey, position));

  mayfly_selection_set (self->selection, (const MayflyKey *) keys->data, keys->len);
  return TRUE;
}

static void
selection_model_init (GtkSelectionModelInterface *iface)
{
  iface->is_selected = is_selected;
  iface->set_selection = set_selection;
}

static void
mayfly_outline_finalize (GObject *object)
{
  MayflyOutline *self = MAYFLY_OUTLINE (object);

  g_object_unref (self->selection);
  g_array_unref (self->lines);
  g_hash_table_unref (self->positions);
  g_hash_table_unref (self->items);
  g_hash_table_unref (self->toggled);
  g_free (self->search);
  G_OBJECT_CLASS (mayfly_outline_parent_class)->finalize (object);
}

static void
mayfly_outline_class_init (MayflyOutlineClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = mayfly_outline_finalize;
  reshaped_signal =
      g_signal_new ("reshaped", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
mayfly_outline_init (MayflyOutline *self)
{
  self->lines = g_array_new (FALSE, FALSE, sizeof (MayflyKey));
  self->positions = g_hash_table_new (NULL, NULL);
  self->items = g_hash_table_new_full (NULL, NULL, NULL, g_object_unref);
  self->toggled = g_hash_table_new (NULL, NULL);
}
