/* The handles on the selection: where they are, which one is under the pointer, and how they look. */

#pragma once

#include "render/sketch.h"
#include "viewport/placement.h"

G_BEGIN_DECLS

/* The length of an arrow, in pixels. */
#define MAYFLY_GIZMO_SIZE 92.0f

typedef enum
{
  MAYFLY_TOOL_MOVE,
  MAYFLY_TOOL_ROTATE,
  MAYFLY_TOOL_SCALE,
} MayflyTool;

typedef enum
{
  MAYFLY_HANDLE_MOVE_AXIS,
  MAYFLY_HANDLE_MOVE_PLANE, /* across its axis */
  MAYFLY_HANDLE_MOVE_FREE,  /* over the ground or, from the side, across the view */
  MAYFLY_HANDLE_RING,
  MAYFLY_HANDLE_VIEW_RING,
  MAYFLY_HANDLE_SCALE_AXIS,
  MAYFLY_HANDLE_SCALE_ALL,
  MAYFLY_HANDLE_FACE,
  MAYFLY_HANDLE_RADIUS,
} MayflyHandleKind;

typedef struct
{
  MayflyHandleKind kind;
  int axis;
  int side;            /* a face's: 1 or -1 */
  MayflyVec direction; /* the unit vector that it slides along, turns about, or lies across */
  MayflyVec grip;      /* a point on it */
} MayflyHandle;

typedef struct
{
  MayflyView view;
  MayflyVec origin;
  MayflyVec axes[3];
  MayflyHandle handles[16];
  int handle_count;
  float length; /* of an arrow, in metres */
  gboolean local;
} MayflyGizmo;

/* The gizmo stands in the middle of @subjects, and takes its local axes from the last. A subject that is alone also
 * gets the handles of its body. Handles that the view shows end on are left out. */
MayflyGizmo mayfly_gizmo_new (const MayflyView *view, MayflyTool tool, gboolean local, const MayflyPlacement *subjects,
                              guint count);

/* These return %NULL if there is none. */
const MayflyHandle *mayfly_gizmo_hit (const MayflyGizmo *self, graphene_point_t pointer);
const MayflyHandle *mayfly_gizmo_find (const MayflyGizmo *self, MayflyHandleKind kind, int axis, int side);

/* Appends to @points (graphene_point_t) places on screen, close enough together to stand for the handles. */
void mayfly_gizmo_trace (const MayflyGizmo *self, GArray *points);

/* The four corners of a plane's handle. */
void mayfly_gizmo_get_plane (const MayflyGizmo *self, const MayflyHandle *handle, MayflyVec *corners);

/* The half axes of a ring, with @u towards the viewer. Returns: how far it is drawn either side of @u, in radians */
float mayfly_gizmo_get_ring (const MayflyGizmo *self, const MayflyHandle *handle, MayflyVec *u, MayflyVec *v);

/* @active: (nullable): the handle to light up
 * @alone: whether to leave out the others */
void mayfly_gizmo_sketch (const MayflyGizmo *self, MayflySketch *sketch, const MayflyPalette *palette,
                          const MayflyHandle *active, gboolean alone);

G_END_DECLS
