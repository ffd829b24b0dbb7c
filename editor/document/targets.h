/* Which nodes a reference can usefully name. */

#pragma once

#include "document/document.h"

G_BEGIN_DECLS

/* The nodes and copies that fit at `path` of `owner`, which is a reference or a list of them: as MayflyKey, in document
 * order. They are of the right type, make no cycle, and have what the reference acts on. */
GArray *mayfly_document_list_targets (MayflyDocument *self, MayflyKey owner, const char *path);

/* A sentence on what is left out there for another reason than the field's own types, or NULL. */
const char *mayfly_document_explain_targets (MayflyDocument *self, MayflyKey owner, const char *path);

/* The label of `key` in a reference of `owner`. A copy in another instance names that too: "Flame (Torch 2)". */
char *mayfly_document_dup_target_label (MayflyDocument *self, MayflyKey owner, MayflyKey key);

G_END_DECLS
