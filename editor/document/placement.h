/* Keeping a node where it is in the world when its parent changes. */

#pragma once

#include "document/document.h"

G_BEGIN_DECLS

/* Returns a new reference to the node's JSON, with the position, rotation and scale that it needs under `parent`.
 * Where none will do, as under an unevenly scaled or flat parent, it takes the nearest and clears `*exact`. */
JsonNode *mayfly_document_place_under (MayflyDocument *self, MayflyKey key, MayflyKey parent, gboolean *exact);

G_END_DECLS
