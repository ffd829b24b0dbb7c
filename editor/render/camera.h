/* The orbiting camera, and the view that it gives of a canvas of some size. */

#pragma once

#include "render/vector.h"

G_BEGIN_DECLS

typedef struct
{
  MayflyVec target;
  float yaw;      /* degrees about +Y; at 0 the camera stands on +Z */
  float pitch;    /* degrees above the horizon */
  float distance; /* from the target; in an orthographic view it only sets the zoom */
  gboolean orthographic;
} MayflyCamera;

/* Screen positions are in the canvas's own pixels, from its top left. Depth is in metres ahead of the eye. */
typedef struct
{
  MayflyCamera camera;
  MayflyVec eye, right, up, back;
  float width, height;
  float focal_length; /* in pixels */
  float near, far;
} MayflyView;

MayflyCamera mayfly_camera_default (void);

/* Turns by a pointer's movement in pixels, and goes back to perspective. */
void mayfly_camera_orbit (MayflyCamera *self, float dx, float dy);

/* Slides so that what is at the target's depth follows the pointer. */
void mayfly_camera_pan (MayflyCamera *self, const MayflyView *view, float dx, float dy);

/* Multiplies the distance by @factor, keeping what is under @anchor there. */
void mayfly_camera_zoom (MayflyCamera *self, const MayflyView *view, float factor, graphene_point_t anchor);

/* Looks at the target, without perspective, from the @sign (1 or -1) end of @axis. */
void mayfly_camera_look_from (MayflyCamera *self, int axis, int sign);

/* The camera @progress (0 to 1) of the way from @from to @to. */
MayflyCamera mayfly_camera_blend (const MayflyCamera *from, const MayflyCamera *to, float progress);

/* Keeps the direction, and comes as close as leaves a margin around all @spheres (x, y, z and radius). */
void mayfly_camera_fit (MayflyCamera *self, float width, float height, const graphene_vec4_t *spheres, guint count);

MayflyView mayfly_view_new (const MayflyCamera *camera, float width, float height);
float mayfly_view_depth (const MayflyView *self, MayflyVec point);

/* Returns: %FALSE if the point is behind the eye */
gboolean mayfly_view_project (const MayflyView *self, MayflyVec point, graphene_point_t *screen);

/* The metres that one pixel covers at @point. */
float mayfly_view_pixel_size (const MayflyView *self, MayflyVec point);

/* The unit vector from @point towards the viewer. */
MayflyVec mayfly_view_towards_eye (const MayflyView *self, MayflyVec point);

/* What a pixel sees. The direction has unit length. */
MayflyRay mayfly_view_ray (const MayflyView *self, graphene_point_t screen);

/* The matrices to view space and on to clip space, column by column. */
void mayfly_view_get_matrices (const MayflyView *self, float *to_view, float *to_clip);

G_END_DECLS
