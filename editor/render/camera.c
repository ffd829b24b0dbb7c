/* The orbiting camera, and the view that it gives of a canvas of some size. */

#include "render/camera.h"

#define FIELD_OF_VIEW 38.0f
#define DEGREES_PER_PIXEL 0.35f
#define NEAREST_DISTANCE 0.02f
#define FARTHEST_DISTANCE 1e10f
#define FIT_MARGIN 0.86f

MayflyCamera
mayfly_camera_default (void)
{
  return (MayflyCamera){ .target = vec (0, 1, 0), .yaw = 30, .pitch = 22, .distance = 18 };
}

void
mayfly_camera_orbit (MayflyCamera *self, float dx, float dy)
{
  self->yaw = remainderf (self->yaw - dx * DEGREES_PER_PIXEL, 360);
  self->pitch = CLAMP (self->pitch + dy * DEGREES_PER_PIXEL, -90, 90);
  self->orthographic = FALSE;
}

void
mayfly_camera_pan (MayflyCamera *self, const MayflyView *view, float dx, float dy)
{
  float pixel = self->distance / view->focal_length;

  self->target = vec_along (vec_along (self->target, view->right, -dx * pixel), view->up, dy * pixel);
}

void
mayfly_camera_zoom (MayflyCamera *self, const MayflyView *view, float factor, graphene_point_t anchor)
{
  float dx = anchor.x - view->width / 2, dy = anchor.y - view->height / 2;

  mayfly_camera_pan (self, view, -dx, -dy);
  self->distance = CLAMP (self->distance * factor, NEAREST_DISTANCE, FARTHEST_DISTANCE);
  mayfly_camera_pan (self, view, dx, dy);
}

void
mayfly_camera_look_from (MayflyCamera *self, int axis, int sign)
{
  self->yaw = axis == 0 ? 90 * sign : axis == 2 && sign < 0 ? 180 : 0;
  self->pitch = axis == 1 ? 90 * sign : 0;
  self->orthographic = TRUE;
}

MayflyCamera
mayfly_camera_blend (const MayflyCamera *from, const MayflyCamera *to, float progress)
{
  if (progress >= 1)
    return *to;

  return (MayflyCamera){
    .target = vec_along (from->target, vec_sub (to->target, from->target), progress),
    .yaw = from->yaw + remainderf (to->yaw - from->yaw, 360) * progress,
    .pitch = from->pitch + (to->pitch - from->pitch) * progress,
    .distance = from->distance * powf (to->distance / from->distance, progress),
    .orthographic = from->orthographic && to->orthographic,
  };
}

void
mayfly_camera_fit (MayflyCamera *self, float width, float height, const graphene_vec4_t *spheres, guint count)
{
  MayflyView view = mayfly_view_new (self, width, height);
  MayflyVec sides[] = { view.right, view.up }, eye = vec (0, 0, 0);
  float slopes[] = { FIT_MARGIN * view.width / 2 / view.focal_length,
                     FIT_MARGIN * view.height / 2 / view.focal_length };
  float nearest = -INFINITY, farthest = INFINITY, eye_place = -INFINITY, distance = 0;

  if (count == 0)
    return;

  /* Slide each pair of the view's sides in until both touch. Where they then cross is the nearest eye for that pair. */
  for (int side = 0; side < 2; side++)
    {
      float lean = self->orthographic ? 0 : slopes[side], high = -INFINITY, low = INFINITY;

      for (guint i = 0; i < count; i++)
        {
          MayflyVec centre;

          graphene_vec4_get_xyz (&spheres[i], &centre);
          float across = vec_dot (centre, sides[side]), along = vec_dot (centre, view.back);
          float reach = graphene_vec4_get_w (&spheres[i]) * hypotf (1, lean) + along * lean;

          high = fmaxf (high, across + reach);
          low = fminf (low, across - reach);
          nearest = fmaxf (nearest, along);
          farthest = fminf (farthest, along);
        }
      eye = vec_along (eye, sides[side], (high + low) / 2);
      eye_place = fmaxf (eye_place, (high - low) / 2 / slopes[side]);
    }

  float middle = (nearest + farthest) / 2;

  distance = self->orthographic ? eye_place : eye_place - middle;
  if (!isfinite (distance) || !isfinite (vec_length (eye)))
    return;
  self->target = vec_along (eye, view.back, middle);
  self->distance = CLAMP (distance, NEAREST_DISTANCE, FARTHEST_DISTANCE);
}

MayflyView
mayfly_view_new (const MayflyCamera *camera, float width, float height)
{
  float yaw = camera->yaw * MAYFLY_DEGREE, pitch = camera->pitch * MAYFLY_DEGREE;
  MayflyView self = { .camera = *camera, .width = fmaxf (width, 1), .height = fmaxf (height, 1) };

  self.back = vec (cosf (pitch) * sinf (yaw), sinf (pitch), cosf (pitch) * cosf (yaw));
  self.right = vec (cosf (yaw), 0, -sinf (yaw));
  self.up = vec_cross (self.back, self.right);
  self.eye = vec_along (camera->target, self.back, camera->distance);
  self.focal_length = self.height / 2 / tanf (FIELD_OF_VIEW / 2 * MAYFLY_DEGREE);
  self.near = camera->distance * (camera->orthographic ? -100 : 0.01f);
  self.far = camera->distance * (camera->orthographic ? 100 : 5000);
  return self;
}

float
mayfly_view_depth (const MayflyView *self, MayflyVec point)
{
  return vec_dot (vec_sub (self->eye, point), self->back);
}

float
mayfly_view_pixel_size (const MayflyView *self, MayflyVec point)
{
  float depth = self->camera.orthographic ? self->camera.distance : fmaxf (mayfly_view_depth (self, point), self->near);

  return depth / self->focal_length;
}

gboolean
mayfly_view_project (const MayflyView *self, MayflyVec point, graphene_point_t *screen)
{
  MayflyVec offset = vec_sub (point, self->eye);
  float pixel = mayfly_view_pixel_size (self, point);

  screen->x = self->width / 2 + vec_dot (offset, self->right) / pixel;
  screen->y = self->height / 2 - vec_dot (offset, self->up) / pixel;
  return mayfly_view_depth (self, point) >= self->near;
}

MayflyVec
mayfly_view_towards_eye (const MayflyView *self, MayflyVec point)
{
  return self->camera.orthographic ? self->back : vec_unit_or (vec_sub (self->eye, point), self->back);
}

MayflyRay
mayfly_view_ray (const MayflyView *self, graphene_point_t screen)
{
  MayflyVec aside = vec_along (vec_scale (self->right, (screen.x - self->width / 2) / self->focal_length), self->up,
                               (self->height / 2 - screen.y) / self->focal_length);
  MayflyVec ahead = vec_scale (self->back, -1);

  if (self->camera.orthographic)
    return (MayflyRay){ vec_along (self->eye, aside, self->camera.distance), ahead };
  return (MayflyRay){ self->eye, vec_unit_or (vec_add (ahead, aside), ahead) };
}

void
mayfly_view_get_matrices (const MayflyView *self, float *to_view, float *to_clip)
{
  const MayflyVec rows[] = { self->right, self->up, self->back };
  float half_height = self->camera.distance * self->height / 2 / self->focal_length;
  float half_width = half_height * self->width / self->height;
  graphene_matrix_t projection;

  for (int row = 0; row < 3; row++)
    {
      for (int column = 0; column < 3; column++)
        to_view[4 * column + row] = vec_get (rows[row], column);
      to_view[12 + row] = -vec_dot (rows[row], self->eye);
      to_view[4 * row + 3] = 0;
    }
  to_view[15] = 1;

  if (self->camera.orthographic)
    graphene_matrix_init_ortho (&projection, -half_width, half_width, -half_height, half_height, self->near, self->far);
  else
    graphene_matrix_init_perspective (&projection, FIELD_OF_VIEW, self->width / self->height, self->near, self->far);
  graphene_matrix_to_float (&projection, to_clip);
}
