/* The ground grid. */

#include "render/grid.h"

/* Lines have faded away by the time that this many would fit in the camera's distance. */
#define MOST_CELLS 110.0f
#define MOST_LINES 36
#define PIECES 8

typedef struct
{
  MayflySketch *sketch;
  MayflyVec centre;
  float radius;
} Disc;

static MfColor
color_at (const Disc *disc, MfColor color, MayflyVec point)
{
  float out = fminf (vec_length (vec_sub (point, disc->centre)) / disc->radius, 1);

  if (disc->sketch->view.camera.orthographic)
    return color;
  return mayfly_color_fade (color, (1 - out * out) * (1 - out * out));
}

/* Draws the chord along @direction that passes @aside from the disc's centre. */
static void
draw_chord (const Disc *disc, MayflyPen pen, MayflyVec aside, MayflyVec direction)
{
  float half = sqrtf (fmaxf (disc->radius * disc->radius - vec_dot (aside, aside), 0));
  MayflyVec middle = vec_add (disc->centre, aside), from = vec_along (middle, direction, -half);
  MfColor color = pen.color;

  for (int piece = 1; piece <= PIECES; piece++)
    {
      MayflyVec to = vec_along (middle, direction, half * (2.0f * piece / PIECES - 1));

      pen.color = color_at (disc, color, from);
      mayfly_sketch_gradient (disc->sketch, pen, from, to, color_at (disc, color, to));
      from = to;
    }
}

/* Draws the lines along the axis @along that lie @spacing apart on @across, less those that a coarser grid draws. */
static void
draw_lines (const Disc *disc, const MayflyPalette *palette, int along, int across, float spacing, gboolean coarsest)
{
  float cells = disc->sketch->view.camera.distance / spacing, centre = vec_get (disc->centre, across);
  float strength = fminf (0.2f, 0.15f * log10f (MOST_CELLS / cells));
  double middle = round ((double) centre / spacing);
  int reach = fminf (ceilf (disc->radius / spacing), 2 * MOST_LINES);

  for (int i = -reach; i <= reach; i++)
    {
      double line = middle + i;
      MayflyPen pen = { MAYFLY_LAYER_SCENE, mayfly_color_fade (palette->ink, strength), 1 };

      if (!coarsest && fmod (line, 10) == 0)
        continue;
      if (line == 0)
        pen.color = mayfly_color_fade (palette->axes[along], 0.5f);
      draw_chord (disc, pen, vec_scale (vec_axis (across), line * spacing - centre), vec_axis (along));
    }
}

void
mayfly_sketch_grid (MayflySketch *sketch, const MayflyPalette *palette)
{
  const MayflyView *view = &sketch->view;
  float distance = view->camera.distance, spacing = powf (10, ceilf (log10f (distance / MOST_CELLS)));
  Disc disc = { sketch, view->camera.target };
  int normal = 1;

  if (view->camera.orthographic && fabsf (view->camera.pitch) < 1)
    normal = fabsf (vec_get (view->back, 0)) > 0.7f ? 0 : 2;
  disc.centre = vec_along (disc.centre, vec_axis (normal), -vec_get (disc.centre, normal));
  /* A floor that lies on the ground would otherwise flicker with it. */
  if (fabsf (view->camera.pitch) >= 1)
    disc.centre = vec_along (disc.centre, vec_axis (1), -copysignf (0.0015f * distance, vec_get (view->eye, 1)));

  for (int level = 0; level < 3; level++, spacing *= 10)
    {
      disc.radius = view->camera.orthographic ? hypotf (view->width, view->height) / 2 * distance / view->focal_length
                                              : fminf (1.3f * distance, MOST_LINES * spacing);
      draw_lines (&disc, palette, (normal + 1) % 3, (normal + 2) % 3, spacing, level == 2);
      draw_lines (&disc, palette, (normal + 2) % 3, (normal + 1) % 3, spacing, level == 2);
    }
}
