/* Puts nodes where the pointer points: on scenery, or on the ground. */

#pragma once

#include "document/document.h"
#include "viewport/canvas.h"

G_BEGIN_DECLS

/* Finds the nearest surface of scenery under the pointer. With @passes_selection, what is selected or below a selected
 * node does not count. */
gboolean mayfly_find_scenery (MayflyCanvas *canvas, graphene_point_t pointer, gboolean passes_selection,
                              MayflyVec *point);

/* That, or else the ground, or else a point as far away as what the camera looks at. */
MayflyVec mayfly_find_landing (MayflyCanvas *canvas, graphene_point_t pointer);

/* Where the pointer is if it is over the canvas, and otherwise its middle. */
graphene_point_t mayfly_find_aim (MayflyCanvas *canvas);

/* Sets the position of a node, which may be newer than the canvas's frame, so that it is at @point in the world. */
void mayfly_land_node (MayflyCanvas *canvas, MayflyDocument *document, MayflyKey key, MayflyVec point);

G_END_DECLS
