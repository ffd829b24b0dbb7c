/* Turns the pointer's path, from a handle, into new poses.
 *
 * Poses come from those at the start and never from the last ones, so rounding does not add up. A component that the
 * drag does not move keeps its very bits; the others are rounded to what a pixel can mean. */

#pragma once

#include "viewport/gizmo.h"

G_BEGIN_DECLS

/* Zeros for no snapping. */
typedef struct
{
  double metres; /* for places and sizes */
  double degrees;
  double factor; /* for scaling all axes at once */
} MayflySnap;

typedef struct
{
  MayflyGizmo gizmo; /* as it stood at the start */
  MayflyHandle handle;
  MayflySnap snap;
  graphene_point_t start;
  MayflyVec anchor; /* the point that was grabbed */
  MayflyVec travel; /* of that point, in the world */
  double radians;   /* turned so far, whole turns included */
  gboolean landed;
} MayflyDrag;

MayflyDrag mayfly_drag_begin (const MayflyGizmo *gizmo, const MayflyHandle *handle, graphene_point_t pointer);

/* A pointer that means no place on the handle's line or plane, such as one above the horizon, changes nothing. */
void mayfly_drag_update (MayflyDrag *self, graphene_point_t pointer, MayflySnap snap);

/* In place of an update: takes the gizmo of a free move to @point, whatever the snapping. */
void mayfly_drag_land (MayflyDrag *self, MayflyVec point);

/* @subject: as it was at the start */
MayflyPose mayfly_drag_apply (const MayflyDrag *self, const MayflyPlacement *subject);

/* How far a ring has been turned, snapped and rounded. */
double mayfly_drag_get_degrees (const MayflyDrag *self);

G_END_DECLS
