/* The points of the selected route as handles. One of them may be the current point, on which the gizmo then stands.
 * Points are read from the document, so that a dragged one stays under the pointer. */

#pragma once

#include "viewport/gizmo.h"
#include "viewport/stage.h"

G_BEGIN_DECLS

typedef struct MayflyRouteTool MayflyRouteTool;

/* A point, or a place where one can be added: the middle of a segment, or past the end. */
typedef struct
{
  guint index; /* that it has, or would have */
  gboolean is_new;
  double position[3]; /* in the route's own frame */
} MayflyRouteGrip;

/* It borrows both. */
MayflyRouteTool *mayfly_route_tool_new (MayflyDocument *document, MayflyStage *stage);
void mayfly_route_tool_free (MayflyRouteTool *self);

/* Call it whenever the stage has been invalidated. */
void mayfly_route_tool_invalidate (MayflyRouteTool *self);

gboolean mayfly_route_tool_find_grip (MayflyRouteTool *self, const MayflyView *view, graphene_point_t pointer,
                                      MayflyRouteGrip *grip);

/* Makes the grip's point the current one. A new one is added to the document. */
void mayfly_route_tool_take (MayflyRouteTool *self, const MayflyRouteGrip *grip);

/* These return FALSE if there is no current point. A route's last two points stay. */
gboolean mayfly_route_tool_let_go (MayflyRouteTool *self);
gboolean mayfly_route_tool_remove_current (MayflyRouteTool *self);
gboolean mayfly_route_tool_get_current (MayflyRouteTool *self, MayflyRouteGrip *grip);

/* A point as the gizmo sees it: as a node inside the route. */
MayflyPlacement mayfly_route_tool_place (MayflyRouteTool *self, const MayflyRouteGrip *grip);
MayflyKey mayfly_route_tool_get_route (MayflyRouteTool *self);

/* @dragging leaves out the places to add points. */
void mayfly_route_tool_sketch (MayflyRouteTool *self, MayflySketch *sketch, const MayflyPalette *palette,
                               gboolean dragging);

G_END_DECLS
