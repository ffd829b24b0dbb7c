/* What lies over the canvas at a constant size: each node's icon and name, the selection box and the readout. */

#pragma once

#include "viewport/canvas.h"
#include "viewport/gizmo.h"

G_BEGIN_DECLS

#define MAYFLY_TYPE_MARKERS (mayfly_markers_get_type ())
G_DECLARE_FINAL_TYPE (MayflyMarkers, mayfly_markers, MAYFLY, MARKERS, GtkWidget)

/* The markers must cover @canvas exactly, and be drawn after it. */
void mayfly_markers_set_canvas (MayflyMarkers *self, MayflyCanvas *canvas);

/* Without, only nodes that are selected or under the pointer are named. */
void mayfly_markers_set_names (MayflyMarkers *self, gboolean names);

/* Names, and the icons of other nodes, keep off its handles from the next time that they are drawn. */
void mayfly_markers_avoid (MayflyMarkers *self, const MayflyGizmo *gizmo);

/* An icon that stands for others has their count beside it. These answer for the markers as they were last drawn.
 *
 * Returns: (transfer full) (element-type int): the node whose icon or count is at @pointer, and then those others */
GArray *mayfly_markers_list_crowd (MayflyMarkers *self, graphene_point_t pointer);
gboolean mayfly_markers_has_count_at (MayflyMarkers *self, graphene_point_t pointer);

/* %NULL for none. */
void mayfly_markers_set_box (MayflyMarkers *self, const graphene_rect_t *box);
void mayfly_markers_set_readout (MayflyMarkers *self, const char *text, graphene_point_t pointer);

G_END_DECLS
