/* What is selected in a document: some nodes, and one shape. With no node selected, the level itself is.
 *
 * A change of the nodes flushes the document first. Nodes that leave the document leave the selection, and those that
 * an undo or a redo brings back are selected.
 *
 * Signals:
 *   changed ()                                the nodes changed
 *   shape-changed ()                          the shape changed
 *   reveal (guint key, const char *path)      show that field of the selected node (or of the level), and focus it
 *   request (const MayflyNodeRequest *)       let the user point at a node, in place of selecting one */

#pragma once

#include "document/document.h"

G_BEGIN_DECLS

#define MAYFLY_TYPE_SELECTION (mayfly_selection_get_type ())
G_DECLARE_FINAL_TYPE (MayflySelection, mayfly_selection, MAYFLY, SELECTION, GObject)

MayflySelection *mayfly_selection_new (MayflyDocument *document);
MayflyDocument *mayfly_selection_get_document (MayflySelection *self);

/* The nodes in the order that they were selected; never the level. The array holds until the selection changes. */
const MayflyKey *mayfly_selection_get_keys (MayflySelection *self, guint *count);

/* The node selected last, or MAYFLY_LEVEL_KEY if there is none. */
MayflyKey mayfly_selection_get_primary (MayflySelection *self);

gboolean mayfly_selection_contains (MayflySelection *self, MayflyKey key);

/* These ignore the level, repeats, and keys that are gone; so to select MAYFLY_LEVEL_KEY selects no node. */
void mayfly_selection_set (MayflySelection *self, const MayflyKey *keys, guint count);
void mayfly_selection_add (MayflySelection *self, const MayflyKey *keys, guint count);
void mayfly_selection_select (MayflySelection *self, MayflyKey key);
void mayfly_selection_toggle (MayflySelection *self, MayflyKey key);

/* Selects no node and no shape. */
void mayfly_selection_clear (MayflySelection *self);

/* Selects a node alone, or the level, and emits "reveal". */
void mayfly_selection_reveal (MayflySelection *self, MayflyKey key, const char *path);

typedef struct
{
  const char *prompt;
  GArray *keys;   /* those that may be picked */
  GObject *asker; /* if it is gone by then, the answer is dropped */
  void (*answer) (GObject *asker, const char *id);
} MayflyNodeRequest;

/* Flushes, and emits "request". There is no answer if the user gives up. */
void mayfly_selection_request_node (MayflySelection *self, const MayflyNodeRequest *request);

/* The selected shape, by the `key` of its MfShape, which outlasts seeks and edits. It is independent of the nodes.
 * The getter returns whether there is one; `shape_key` is optional. */
gboolean mayfly_selection_get_shape (MayflySelection *self, guint64 *shape_key);
void mayfly_selection_set_shape (MayflySelection *self, guint64 shape_key);
void mayfly_selection_clear_shape (MayflySelection *self);

/* New nodes go into the selected group, or else after the selected node, or after the instance of a copy. Returns their
 * parent. */
MayflyKey mayfly_selection_get_spot_for_new (MayflySelection *self, int *index);

G_END_DECLS
