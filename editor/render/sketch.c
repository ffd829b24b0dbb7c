/* Lines, dots and fills among the shapes: placed in the world, sized in pixels, and smooth without multisampling. */

#include "render/sketch.h"

#define FRINGE 0.5f
#define DASH_PERIOD 9.0f
#define MOST_DASHES 300

/* A place on screen: pixels from the middle with Y up, and the value for the depth buffer. */
typedef struct
{
  float x, y, z;
} Place;

static Place
place_of (const MayflyView *view, MayflyVec point)
{
  MayflyVec offset = vec_sub (point, view->eye);
  float depth = fmaxf (-vec_dot (offset, view->back), view->near), span = view->far - view->near;
  float divisor = view->camera.orthographic ? view->camera.distance : depth;
  /* A hair nearer than it is, so that a line lying on a prop's face is seen. */
  float lifted = depth - 0.001f * divisor;

  return (Place){
    vec_dot (offset, view->right) * view->focal_length / divisor,
    vec_dot (offset, view->up) * view->focal_length / divisor,
    fmaxf (-1, view->camera.orthographic ? (2 * lifted - view->far - view->near) / span
                                         : (view->far + view->near - 2 * view->far * (view->near / lifted)) / span),
  };
}

static Place
place_between (Place a, Place b, float part)
{
  return (Place){ a.x + (b.x - a.x) * part, a.y + (b.y - a.y) * part, a.z + (b.z - a.z) * part };
}

static MayflySketchVertex
vertex_at (const MayflySketch *self, Place place, float dx, float dy, MfColor color)
{
  return (MayflySketchVertex){
    { (place.x + dx) * 2 / self->view.width, (place.y + dy) * 2 / self->view.height, place.z }, { 0, 0, 1 }, color
  };
}

static void
add_quad (MayflySketch *self, MayflyLayer layer, const MayflySketchVertex *corners)
{
  g_array_append_vals (self->layers[layer], corners, 3);
  g_array_append_vals (self->layers[layer], corners + 1, 3);
}

static MayflyPen
halo_of (MayflyPen pen)
{
  return (MayflyPen){ MAYFLY_LAYER_HALO, pen.halo, pen.width + 2.5f };
}

static void
add_stroke (MayflySketch *self, MayflyPen pen, Place from, Place to, MfColor end_color)
{
  float length = hypotf (to.x - from.x, to.y - from.y), reach = pen.width / 2 + FRINGE;
  MayflySketchVertex corners[4];

  if (!(length > 1e-3f))
    return;
  if (pen.halo.alpha > 0)
    add_stroke (self, halo_of (pen), from, to, pen.halo);

  for (int i = 0; i < 4; i++)
    {
      float side = i & 1 ? reach : -reach;

      corners[i] = vertex_at (self, i < 2 ? from : to, (from.y - to.y) / length * side, (to.x - from.x) / length * side,
                              i < 2 ? pen.color : end_color);
      corners[i].edge[0] = side;
      corners[i].edge[2] = pen.width / 2;
    }
  add_quad (self, pen.layer, corners);
}

/* Narrows a span of a line to where @start + @change × t is at most @limit. */
static void
clip_span (float start, float change, float limit, float *first, float *last)
{
  if (change > 0)
    *last = fminf (*last, (limit - start) / change);
  else if (change < 0)
    *first = fmaxf (*first, (limit - start) / change);
  else if (start > limit)
    *last = -1;
}

/* Returns: %FALSE if none of the line is on screen */
static gboolean
place_line (const MayflyView *view, MayflyVec from, MayflyVec to, Place *start, Place *end)
{
  float first = 0, last = 1, depth = mayfly_view_depth (view, from);
  MayflyVec step = vec_sub (to, from);

  clip_span (-depth, vec_dot (step, view->back), -view->near, &first, &last);
  if (!(first < last))
    return FALSE;

  Place a = place_of (view, vec_along (from, step, first)), b = place_of (view, vec_along (from, step, last));

  first = 0;
  last = 1;
  for (int sign = -1; sign <= 1; sign += 2)
    {
      clip_span (sign * a.x, sign * (b.x - a.x), view->width / 2 + 4, &first, &last);
      clip_span (sign * a.y, sign * (b.y - a.y), view->height / 2 + 4, &first, &last);
    }
  *start = place_between (a, b, first);
  *end = place_between (a, b, last);
  return first < last;
}

void
mayfly_sketch_gradient (MayflySketch *self, MayflyPen pen, MayflyVec from, MayflyVec to, MfColor end_color)
{
  Place start, end;

  if ((pen.color.alpha == 0 && end_color.alpha == 0) || !place_line (&self->view, from, to, &start, &end))
    return;
  if (!pen.dashed)
    {
      add_stroke (self, pen, start, end, end_color);
      return;
    }

  int dashes = fminf (fmaxf (roundf (hypotf (end.x - start.x, end.y - start.y) / DASH_PERIOD), 1), MOST_DASHES);

  for (int i = 0; i < dashes; i++)
    add_stroke (self, pen, place_between (start, end, (i + 0.2f) / dashes),
                place_between (start, end, (i + 0.8f) / dashes), pen.color);
}

void
mayfly_sketch_line (MayflySketch *self, MayflyPen pen, MayflyVec from, MayflyVec to)
{
  mayfly_sketch_gradient (self, pen, from, to, pen.color);
}

void
mayfly_sketch_arrow (MayflySketch *self, MayflyPen pen, MayflyVec from, MayflyVec to)
{
  const MayflyView *view = &self->view;
  Place tail, tip;

  if (!place_line (view, from, to, &tail, &tip))
    return;

  float length = hypotf (tip.x - tail.x, tip.y - tail.y), head = 6 + 3 * pen.width;

  if (length <= head)
    return;

  Place neck = place_between (tip, tail, head / length), corners[] = { tip, neck, neck };
  MayflyPen fringe = { pen.layer, pen.color, 1, FALSE, pen.halo };
  Place tip_in_world = place_of (view, to);

  if (hypotf (tip_in_world.x - tip.x, tip_in_world.y - tip.y) > 1)
    {
      mayfly_sketch_line (self, pen, from, to);
      return;
    }

  if (pen.dashed)
    mayfly_sketch_line (self, pen, from, to);
  else
    add_stroke (self, pen, tail, neck, pen.color);
  for (int i = 1; i < 3; i++)
    {
      float side = i == 1 ? 0.36f : -0.36f;

      corners[i].x += (neck.y - tip.y) * side;
      corners[i].y += (tip.x - neck.x) * side;
    }
  for (int i = 0; i < 3; i++)
    {
      MayflySketchVertex vertex = vertex_at (self, corners[i], 0, 0, pen.color);

      g_array_append_val (self->layers[pen.layer], vertex);
    }
  for (int i = 0; i < 3; i++)
    add_stroke (self, fringe, corners[i], corners[(i + 1) % 3], pen.color);
}

void
mayfly_sketch_dot (MayflySketch *self, MayflyPen pen, MayflyVec centre)
{
  Place place = place_of (&self->view, centre);
  float reach = pen.width / 2 + FRINGE;
  MayflySketchVertex corners[4];

  if (!(mayfly_view_depth (&self->view, centre) > self->view.near))
    return;
  if (pen.halo.alpha > 0)
    mayfly_sketch_dot (self, halo_of (pen), centre);

  for (int i = 0; i < 4; i++)
    {
      float dx = i & 1 ? reach : -reach, dy = i & 2 ? reach : -reach;

      corners[i] = vertex_at (self, place, dx, dy, pen.color);
      corners[i].edge[0] = dx;
      corners[i].edge[1] = dy;
      corners[i].edge[2] = pen.width / 2;
    }
  add_quad (self, pen.layer, corners);
}

void
mayfly_sketch_polygon (MayflySketch *self, MayflyPen pen, const MayflyVec *corners, int count)
{
  for (int i = 0; i < count; i++)
    if (!(mayfly_view_depth (&self->view, corners[i]) > self->view.near))
      return;

  for (int last = 2; last < count; last++)
    for (int i = 0; i < 3; i++)
      {
        Place place = place_of (&self->view, corners[i == 0 ? 0 : last - 2 + i]);
        MayflySketchVertex vertex = vertex_at (self, place, 0, 0, pen.color);

        g_array_append_val (self->layers[pen.layer], vertex);
      }
}

/* Enough straight pieces that none strays by more than a fifth of a pixel. */
static int
count_arc_steps (const MayflySketch *self, MayflyVec centre, MayflyVec u, MayflyVec v, float radians)
{
  float radius = fmaxf (vec_length (u), vec_length (v)) / mayfly_view_pixel_size (&self->view, centre);

  return fminf (fmaxf (ceilf (fabsf (radians) * sqrtf (radius / 1.6f)), 8), 128);
}

void
mayfly_sketch_arc (MayflySketch *self, MayflyPen pen, MayflyVec centre, MayflyVec u, MayflyVec v, float start,
                   float end)
{
  int steps = count_arc_steps (self, centre, u, v, end - start);
  MayflyVec from = vec_on_ellipse (centre, u, v, start);

  for (int i = 1; i <= steps; i++)
    {
      MayflyVec to = vec_on_ellipse (centre, u, v, start + (end - start) * i / steps);

      mayfly_sketch_line (self, pen, from, to);
      from = to;
    }
}

void
mayfly_sketch_sector (MayflySketch *self, MayflyPen pen, MayflyVec centre, MayflyVec u, MayflyVec v, float start,
                      float end)
{
  int steps = count_arc_steps (self, centre, u, v, end - start);
  MayflyVec corners[] = { centre, centre, vec_on_ellipse (centre, u, v, start) };

  for (int i = 1; i <= steps; i++)
    {
      corners[1] = corners[2];
      corners[2] = vec_on_ellipse (centre, u, v, start + (end - start) * i / steps);
      mayfly_sketch_polygon (self, pen, corners, 3);
    }
}

void
mayfly_sketch_ring (MayflySketch *self, MayflyPen pen, MayflyVec centre, float radius)
{
  radius *= mayfly_view_pixel_size (&self->view, centre);
  mayfly_sketch_arc (self, pen, centre, vec_scale (self->view.right, radius), vec_scale (self->view.up, radius), 0,
                     2 * G_PI);
}

void
mayfly_sketch_begin (MayflySketch *self, const MayflyView *view)
{
  self->view = *view;
  for (int layer = 0; layer < MAYFLY_LAYER_COUNT; layer++)
    g_array_set_size (self->layers[layer], 0);
}

void
mayfly_sketch_init (MayflySketch *self)
{
  for (int layer = 0; layer < MAYFLY_LAYER_COUNT; layer++)
    self->layers[layer] = g_array_new (FALSE, FALSE, sizeof (MayflySketchVertex));
}

void
mayfly_sketch_clear (MayflySketch *self)
{
  for (int layer = 0; layer < MAYFLY_LAYER_COUNT; layer++)
    g_clear_pointer (&self->layers[layer], g_array_unref);
}
