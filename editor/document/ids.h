/* The id that a user gives a node. mayfly_document_set() takes the references along. */

#pragma once

#include "document/document.h"

G_BEGIN_DECLS

/* Why `key` cannot have `id`, or NULL if it can. */
char *mayfly_document_check_id (MayflyDocument *self, MayflyKey key, const char *id);

/* An id that `key` can have, made of its name: "north-gate" for "North Gate", or "north-gate-2" if that is taken. NULL
 * if it has that id already, or its name has no letter or digit. */
char *mayfly_document_suggest_id (MayflyDocument *self, MayflyKey key);

G_END_DECLS
