/* The lines that an outliner shows, as a GtkSelectionModel over a document and its selection: the level, then every
 * node that is not folded away or, during a search, every node that matches and its ancestors. */

#pragma once

#include "document/selection.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_OUTLINE (mayfly_outline_get_type ())
G_DECLARE_FINAL_TYPE (MayflyOutline, mayfly_outline, MAYFLY, OUTLINE, GObject)

/* Signal: reshaped (), when lines may have changed their depth, or whether they are open. */
MayflyOutline *mayfly_outline_new (MayflySelection *selection);

MayflySelection *mayfly_outline_get_selection (MayflyOutline *self);

/* The key of one of the model's items. */
MayflyKey mayfly_outline_item_get_key (gpointer item);

/* GTK_INVALID_LIST_POSITION if it has no line. */
guint mayfly_outline_get_position (MayflyOutline *self, MayflyKey key);

gboolean mayfly_outline_get_expanded (MayflyOutline *self, MayflyKey key);
void mayfly_outline_set_expanded (MayflyOutline *self, MayflyKey key, gboolean expanded);
void mayfly_outline_expand_to (MayflyOutline *self, MayflyKey key);

/* Looks for `text` in labels, ids and types, whatever its case. "" ends the search. */
void mayfly_outline_search (MayflyOutline *self, const char *text);

/* The first node that matches the search itself, or MAYFLY_NO_KEY. */
MayflyKey mayfly_outline_get_first_match (MayflyOutline *self);

G_END_DECLS
