/* Soft shadows that fall straight down, so that height can be read: from shapes on props, and from both on the ground.
 */

#pragma once

#include "render/painter.h"

G_BEGIN_DECLS

typedef struct MayflyShadows MayflyShadows;

MayflyShadows *mayfly_shadows_new (GError **error);
void mayfly_shadows_free (MayflyShadows *self);

/* Draws the map of shadows around what @view looks at. It leaves another framebuffer bound.
 *
 * Returns: %NULL if there are none, or too many to afford */
const MayflyShadowMap *mayfly_shadows_cast (MayflyShadows *self, MayflyPainter *painter, const MayflyScene *scene,
                                            const MayflyView *view);

/* Draws the last map on the plane of the grid, behind all that is drawn later. */
void mayfly_shadows_draw_ground (MayflyShadows *self, const MayflyScene *scene, const MayflyView *view);

G_END_DECLS
