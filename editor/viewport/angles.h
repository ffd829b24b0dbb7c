/* Turns a node's `rotation`, and says the result in angles that a person would have written. */

#pragma once

#include "render/vector.h"

G_BEGIN_DECLS

/* Follows @angles by a turn about the unit vector @axis, in the parent's frame. Where one angle can say the turn, only
 * that one changes, by all of @degrees. Otherwise @result is the nearest to @angles of all that mean the same. */
void mayfly_angles_turn (const double *angles, MayflyVec axis, double degrees, double *result);

G_END_DECLS
