/* Edits that tie a spawn zone to another node: its offspring, and its route. */

#pragma once

#include "document/document.h"

G_BEGIN_DECLS

/* Adds a zone after @zone that spawns only as its offspring, and the entry that says so, as one step. Returns the new
 * zone, or MAYFLY_NO_KEY if the level or the list has no room. */
MayflyKey mayfly_document_add_offspring (MayflyDocument *self, MayflyKey zone, GError **error);

/* Moves a route, which is not turned and has the same parent as @zone, so that it starts there, and sends the zone's
 * shapes along it in place of their direction, spread and acceleration. */
void mayfly_document_start_route_at (MayflyDocument *self, MayflyKey route, MayflyKey zone);

G_END_DECLS
