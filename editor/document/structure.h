/* Edits of the tree of nodes. Each flushes first, and is one undo step.
 *
 * `parent` may be MAYFLY_LEVEL_KEY, and an `index` of -1 is after the last child. A node that is among `keys` together
 * with an ancestor simply goes with that ancestor. Arrays that are returned hold MayflyKey, and are the caller's. */

#pragma once

#include "document/document.h"

G_BEGIN_DECLS

/* Adds a node with settings that show something at once, and an id with a random suffix.
 * Returns MAYFLY_NO_KEY if the level would pass a limit. */
MayflyKey mayfly_document_add_node (MayflyDocument *self, MfNodeType type, MayflyKey parent, int index, GError **error);

/* Deletes nodes, all below them, and every reference to any of those. */
void mayfly_document_delete_nodes (MayflyDocument *self, const MayflyKey *keys, guint count);

/* Whether a move would keep the tree a tree, and within its depth. */
gboolean mayfly_document_can_move_nodes (MayflyDocument *self, const MayflyKey *keys, guint count, MayflyKey parent,
                                         GError **error);

/* Moves nodes to before the child that is now at `index`, keeping where they are in the world. `exact` (optional) is
 * FALSE if a node could only keep the nearest rotation and scale. */
gboolean mayfly_document_move_nodes (MayflyDocument *self, const MayflyKey *keys, guint count, MayflyKey parent,
                                     int index, gboolean *exact, GError **error);

/* What to tell the user then. */
const char *mayfly_get_inexact_move_message (void);

/* The nodes as JSON text, for the clipboard. */
char *mayfly_document_copy_nodes (MayflyDocument *self, const MayflyKey *keys, guint count);

/* Inserts copied nodes, a whole level's nodes, a list of nodes or one node. Ids that are taken are replaced, references
 * inside the copy stay inside it, and sounds are still found. Returns the new nodes, or NULL. */
GArray *mayfly_document_paste_nodes (MayflyDocument *self, const char *text, MayflyKey parent, int index,
                                     GError **error);

/* A zone's spawn settings as JSON text, with the models and materials that they name. */
char *mayfly_document_copy_spawn (MayflyDocument *self, MayflyKey key);

/* Gives the spawn zones among `keys` the settings in `text`, which may also be a copied zone. Returns FALSE, and
 * changes nothing, if it holds none. */
gboolean mayfly_document_paste_spawn (MayflyDocument *self, const char *text, const MayflyKey *keys, guint count);

/* Puts a copy of each node after it. Returns the copies, or NULL. */
GArray *mayfly_document_duplicate_nodes (MayflyDocument *self, const MayflyKey *keys, guint count, GError **error);

/* Those of `keys` that are nodes with no ancestor among them, in document order. */
GArray *mayfly_document_get_topmost (MayflyDocument *self, const MayflyKey *keys, guint count);

G_END_DECLS
