/* What adding, moving and pasting nodes share. */

#pragma once

#include "document/structure.h"

G_BEGIN_DECLS

/* Whether `parent` can take `added` more nodes, in a tree that is `height` deep. */
gboolean mayfly_document_check_room (MayflyDocument *self, MayflyKey parent, guint added, guint height, GError **error);

/* Inside a group: makes nodes that have no parent children of `parent`. */
void mayfly_document_attach (MayflyDocument *self, MayflyKey parent, int index, const MayflyKey *keys, guint count);

/* An instance that has no source yet, with an id such as "torch-k3f9" if it is to be `of` "Torch". */
MayflyKey mayfly_document_add_instance (MayflyDocument *self, const char *of, MayflyKey parent, int index,
                                        GError **error);

/* Whether the level may have an instance of the file at `path`. */
gboolean mayfly_document_check_prefab_path (MayflyDocument *self, const char *path, GError **error);

G_END_DECLS
