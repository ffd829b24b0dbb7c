/* Adding an effect, or any other prefab, as a copy. The level then needs nothing that is installed with Mayfly or kept
 * in a person's own folders, so it plays the same on another machine and after an upgrade. */

#pragma once

#include "document/document.h"

G_BEGIN_DECLS

/* Inserts the nodes of the level at `path` as mayfly_document_paste_nodes() does, and returns them, or NULL.
 * `borrows` says whether they use sounds, models or pictures that lie outside the document's folder. */
GArray *mayfly_document_add_effect (MayflyDocument *self, const char *path, MayflyKey parent, int index,
                                    gboolean *borrows, GError **error);

G_END_DECLS
