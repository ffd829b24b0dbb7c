/* The copies that instances make, as nodes of the document.
 *
 * A copy has a key, values and a parent as any node has, but is not in the tree: it comes from the latest compiled
 * level, a moment after the edit that makes it. An edit of its values is stored as an override in its instance. */

#pragma once

#include "document/document.h"

G_BEGIN_DECLS

/* The instance in the tree that has made `key`, or MAYFLY_NO_KEY if that is no copy. */
MayflyKey mayfly_document_get_instance (MayflyDocument *self, MayflyKey key);

/* The copies right below a node, which come before its children. They hold until the next "changed". */
const MayflyKey *mayfly_document_get_linked_children (MayflyDocument *self, MayflyKey key, guint *count);

/* Its copies and its children together. */
guint mayfly_document_count_below (MayflyDocument *self, MayflyKey key);

/* Every node and every copy, as MayflyKey, in document order. */
GArray *mayfly_document_list_all_nodes (MayflyDocument *self);

/* Whether a copy has a value of its own at or below `path`. */
gboolean mayfly_document_is_overridden (MayflyDocument *self, MayflyKey key, const char *path);

/* Lets it follow its source there again. */
void mayfly_document_revert_override (MayflyDocument *self, MayflyKey key, const char *path);

/* FALSE for where the copy of a source stands and whether it is enabled, which do not come from the source. */
gboolean mayfly_document_can_apply_override (MayflyDocument *self, MayflyKey key, const char *path);

/* Gives the source that value, and reverts the override. A prefab file is saved at once, which undo does not take back.
 */
gboolean mayfly_document_apply_override (MayflyDocument *self, MayflyKey key, const char *path, GError **error);

G_END_DECLS
