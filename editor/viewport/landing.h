/* Puts nodes where the pointer points: on scenery, or on the ground. */

#pragma once

#include "document/document.h"
#include "viewport/canvas.h"

G_BEGIN_DECLS

/* Finds the nearest surface of scenery under the pointer. With @passes_selection, what is selected or below a selected
 * node does not count. */
gboolean mayfly_find_scenery (MayflyCanvas *canvas, graphene_point_t pointer, gboolean passes_selection,
                              MayflyVec *point);

/* The ground, or else a point as far away as what the camera looks at. */
MayflyVec mayfly_find_ground (const MayflyView *view, graphene_point_t pointer);

/* Scenery, or else that. */
MayflyVec mayfly_find_landing (MayflyCanvas *canvas, graphene_point_t pointer);

/* Returns: whether the pointer is over the canvas */
gboolean mayfly_find_pointer (MayflyCanvas *canvas, graphene_point_t *pointer);

/* Where the canvas shows a node. For the level, and a node that it does not show yet, that is the world itself. */
MayflyAffine mayfly_find_frame (MayflyCanvas *canvas, MayflyDocument *document, MayflyKey key);

/* Sets the position of a node, which may be newer than the canvas's frame, so that it is at @point in the world. */
void mayfly_land_node (MayflyCanvas *canvas, MayflyDocument *document, MayflyKey key, MayflyVec point);

/* How far @height, in the world, is over the lowest underside of these nodes' props, or their lowest origin. */
float mayfly_find_footing (MayflyCanvas *canvas, MayflyDocument *document, const MayflyKey *keys, guint count,
                           float height);

/* Raises a new node until its props of built-in shapes stand where its origin was. */
void mayfly_stand_node (MayflyDocument *document, MayflyKey key);

G_END_DECLS
