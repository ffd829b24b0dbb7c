/* Draws routes. */

#include "render/routes.h"

#define MOST_SEGMENTS 40000 /* of routes that are not selected */
#define MOST_HEADS 40       /* on one route */

/* In pixels. */
#define LEAST_SEGMENT 3
#define HEAD_SPACING 110
#define HEAD_SIZE 5

static void
draw_head (MayflySketch *sketch, MayflyPen pen, MayflyVec tip, MayflyVec direction)
{
  float size = HEAD_SIZE * mayfly_view_pixel_size (&sketch->view, tip);
  MayflyVec side =
      vec_unit_or (vec_cross (direction, mayfly_view_towards_eye (&sketch->view, tip)), sketch->view.right);

  for (int sign = -1; sign <= 1; sign += 2)
    mayfly_sketch_line (sketch, pen, vec_along (vec_along (tip, direction, -1.4f * size), side, sign * size), tip);
}

/* Returns how many segments it drew. */
static guint
draw_route (MayflySketch *sketch, MayflyPen pen, const MayflyRouteLine *line)
{
  MayflyVec from = mayfly_route_line_get_point (line, 0);
  float to_next_head = HEAD_SPACING / 3.0f;
  guint segments = 0, heads = 0;

  for (guint i = 1; i < line->count; i++)
    {
      MayflyVec to = mayfly_route_line_get_point (line, i), step = vec_sub (to, from);
      float pixels = vec_length (step) / mayfly_view_pixel_size (&sketch->view, vec_along (from, step, 0.5f));

      if (pixels < LEAST_SEGMENT && i + 1 < line->count)
        continue;

      mayfly_sketch_line (sketch, pen, from, to);
      for (; to_next_head < pixels && heads < MOST_HEADS; heads++)
        {
          draw_head (sketch, pen, vec_along (from, step, to_next_head / pixels), vec_unit_or (step, vec_axis (0)));
          to_next_head += HEAD_SPACING;
        }
      to_next_head -= pixels;
      from = to;
      segments++;
    }
  return segments;
}

void
mayfly_sketch_routes (MayflySketch *sketch, const MayflyScene *scene)
{
  guint segments = 0;

  for (guint i = 0; scene->routes != NULL && i < scene->routes->len; i++)
    {
      const MayflyRouteLine *line = &g_array_index (scene->routes, MayflyRouteLine, i);
      gboolean hovered = mayfly_scene_is_marked (scene, line->node, MAYFLY_NODE_HOVERED);
      MayflyPen pen = { MAYFLY_LAYER_THROUGH, mayfly_color_fade (scene->palette->ink, hovered ? 1 : 0.6f), 1.75f };

      if (!mayfly_scene_shows_node (scene, line->node))
        continue;
      if (mayfly_scene_is_marked (scene, line->node, MAYFLY_NODE_SELECTED))
        draw_route (sketch, (MayflyPen){ MAYFLY_LAYER_FRONT, scene->palette->selection, 2.5f }, line);
      else if (segments < MOST_SEGMENTS)
        segments += draw_route (sketch, pen, line);
    }
}
