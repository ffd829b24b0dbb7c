/* How the gizmo's handles look. */

#include "viewport/gizmo.h"

#define STROKE 2.5f

static void
draw_square (MayflySketch *sketch, MayflyPen pen, MayflyVec centre, float size)
{
  MayflyVec half = vec_scale (sketch->view.right, size / 2 * mayfly_view_pixel_size (&sketch->view, centre));

  pen.width = size;
  mayfly_sketch_line (sketch, pen, vec_sub (centre, half), vec_add (centre, half));
}

static void
draw_plane (const MayflyGizmo *self, MayflySketch *sketch, MayflyPen pen, const MayflyHandle *handle)
{
  MayflyVec corners[4];

  mayfly_gizmo_get_plane (self, handle, corners);
  mayfly_sketch_polygon (sketch, (MayflyPen){ pen.layer, mayfly_color_fade (pen.color, 0.4f) }, corners, 4);
  pen.width = 1.25f;
  for (int i = 0; i < 4; i++)
    mayfly_sketch_line (sketch, pen, corners[i], corners[(i + 1) % 4]);
}

static void
draw_ring (const MayflyGizmo *self, MayflySketch *sketch, MayflyPen pen, const MayflyHandle *handle, gboolean whole)
{
  MayflyVec u, v;
  float span = mayfly_gizmo_get_ring (self, handle, &u, &v);

  if (whole)
    span = G_PI;
  if (handle->kind == MAYFLY_HANDLE_VIEW_RING)
    pen.width -= 1;
  mayfly_sketch_arc (sketch, pen, self->origin, u, v, -span, span);
}

static void
draw_handle (const MayflyGizmo *self, MayflySketch *sketch, const MayflyPalette *palette, const MayflyHandle *handle,
             gboolean active, gboolean alone)
{
  gboolean of_axis = handle->kind != MAYFLY_HANDLE_VIEW_RING && handle->kind != MAYFLY_HANDLE_RADIUS
                     && handle->kind != MAYFLY_HANDLE_MOVE_FREE && handle->kind != MAYFLY_HANDLE_SCALE_ALL;
  MfColor color = active ? palette->active : of_axis ? palette->axes[handle->axis] : palette->ink;
  MayflyPen pen = mayfly_pen_in_front (palette, color, active ? STROKE + 1 : STROKE);

  switch (handle->kind)
    {
    case MAYFLY_HANDLE_MOVE_AXIS:
      mayfly_sketch_arrow (sketch, pen, self->origin, handle->grip);
      break;
    case MAYFLY_HANDLE_SCALE_AXIS:
      mayfly_sketch_line (sketch, pen, self->origin, handle->grip);
      draw_square (sketch, pen, handle->grip, 11);
      break;
    case MAYFLY_HANDLE_MOVE_PLANE:
      draw_plane (self, sketch, pen, handle);
      break;
    case MAYFLY_HANDLE_RING:
    case MAYFLY_HANDLE_VIEW_RING:
      draw_ring (self, sketch, pen, handle, alone);
      break;
    case MAYFLY_HANDLE_MOVE_FREE:
    case MAYFLY_HANDLE_SCALE_ALL:
      pen.width -= 1;
      mayfly_sketch_ring (sketch, pen, handle->grip, 15.5f);
      break;
    case MAYFLY_HANDLE_FACE:
    case MAYFLY_HANDLE_RADIUS:
      pen.width = active ? 14 : 11;
      mayfly_sketch_dot (sketch, pen, handle->grip);
      mayfly_sketch_dot (sketch, (MayflyPen){ pen.layer, palette->background, pen.width - 5 }, handle->grip);
      break;
    }
}

void
mayfly_gizmo_sketch (const MayflyGizmo *self, MayflySketch *sketch, const MayflyPalette *palette,
                     const MayflyHandle *active, gboolean alone)
{
  for (int i = 0; i < self->handle_count && !alone; i++)
    if (&self->handles[i] != active)
      draw_handle (self, sketch, palette, &self->handles[i], FALSE, FALSE);
  if (active != NULL)
    draw_handle (self, sketch, palette, active, TRUE, alone);
}
