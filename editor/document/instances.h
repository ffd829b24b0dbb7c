/* Making instances, and undoing their links. Each of these is one undo step, and leaves the copies up to date. */

#pragma once

#include "document/document.h"

G_BEGIN_DECLS

/* Puts an instance of each node after it; of an instance, another like it. Returns the new nodes, or NULL. */
GArray *mayfly_document_duplicate_linked (MayflyDocument *self, const MayflyKey *keys, guint count, GError **error);

/* Adds an instance of the level at the absolute `path`. Returns MAYFLY_NO_KEY on failure. */
MayflyKey mayfly_document_add_prefab (MayflyDocument *self, const char *path, MayflyKey parent, int index,
                                      GError **error);

/* Makes each instance among `keys`, and that of each copy, a group of plain nodes. They keep their ids, so the level
 * plays as before. */
void mayfly_document_make_local (MayflyDocument *self, const MayflyKey *keys, guint count);

/* Writes nodes of one parent to a new level at the absolute `path`, and puts an instance of that in their place.
 * Returns it, or MAYFLY_NO_KEY with the document as it was. */
MayflyKey mayfly_document_save_as_prefab (MayflyDocument *self, const MayflyKey *keys, guint count, const char *path,
                                          GError **error);

G_END_DECLS
