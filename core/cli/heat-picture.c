/* Draws a heat map. */

#include "cli/heat-picture.h"

#include <math.h>

#include "cli/png.h"

#define SIDE 1024
#define LEAST_METRES 4
#define LEAST_REACH 30 /* nodes this near to the heat are in the picture, however small the heat is */
#define CIRCLE_SIDES 48

static const MfColor ground = { 25, 27, 34, 255 };

typedef struct
{
  MfHeatPicture view;
  guint8 *pixels;
} Canvas;

typedef struct
{
  double low[2], high[2];
} Bounds;

static void
include_point (Bounds *bounds, const Bounds *near, double x, double z)
{
  const double place[2] = { x, z };

  if (!(x >= near->low[0] && x <= near->high[0] && z >= near->low[1] && z <= near->high[1]))
    return;
  for (int axis = 0; axis < 2; axis++)
    {
      bounds->low[axis] = MIN (bounds->low[axis], place[axis]);
      bounds->high[axis] = MAX (bounds->high[axis], place[axis]);
    }
}

static gboolean
is_route (const MfSim *sim, int node)
{
  return mf_level_get_definition (mf_sim_get_level (sim))->nodes[node].type == MF_NODE_ROUTE;
}

static MfHeatPicture
choose_view (const MfHeatMap *map, MfSim *sim)
{
  Bounds bounds = { { map->x, map->z },
                    { map->x + map->columns * map->cell_size, map->z + map->rows * map->cell_size } };
  double reach = MAX (MAX (map->columns, map->rows) * map->cell_size, LEAST_REACH);
  Bounds near = { { bounds.low[0] - reach, bounds.low[1] - reach },
                  { bounds.high[0] + reach, bounds.high[1] + reach } };

  for (int node = 0; node < mf_level_get_node_count (mf_sim_get_level (sim)); node++)
    {
      MfNodeState state = mf_sim_get_node (sim, node, 1);

      include_point (&bounds, &near, state.matrix[12], state.matrix[14]);
    }

  double metres = 1.2 * MAX (MAX (bounds.high[0] - bounds.low[0], bounds.high[1] - bounds.low[1]), LEAST_METRES);

  return (MfHeatPicture){ (bounds.low[0] + bounds.high[0] - metres) / 2, (bounds.low[1] + bounds.high[1] - metres) / 2,
                          metres, pow (10, floor (log10 (metres / 4))) };
}

static void
blend_pixel (Canvas *canvas, int x, int y, MfColor color)
{
  const guint8 channels[] = { color.red, color.green, color.blue };
  guint8 *pixel = canvas->pixels + (gsize) 3 * (y * SIDE + x);

  for (int i = 0; i < 3; i++)
    pixel[i] = (pixel[i] * (255 - color.alpha) + channels[i] * color.alpha + 127) / 255;
}

/* A pixel for each column or row that it crosses, whichever are more. */
static void
draw_line (Canvas *canvas, MfColor color, double x1, double z1, double x2, double z2)
{
  double scale = SIDE / canvas->view.metres;
  double from[2] = { (x1 - canvas->view.x) * scale, (z1 - canvas->view.z) * scale };
  double step[2] = { (x2 - x1) * scale, (z2 - z1) * scale };
  int along = fabs (step[1]) > fabs (step[0]);

  if (!isfinite (from[0] + from[1] + step[0] + step[1]) || step[along] == 0)
    return;

  int first = (int) CLAMP (ceil (from[along] + MIN (step[along], 0)), 0, SIDE);
  int end = (int) CLAMP (ceil (from[along] + MAX (step[along], 0)), 0, SIDE);

  for (int i = first; i < end; i++)
    {
      double across = from[!along] + (i - from[along]) * step[!along] / step[along];

      if (across >= 0 && across < SIDE)
        blend_pixel (canvas, along ? (int) across : i, along ? i : (int) across, color);
    }
}

static void
draw_ground (Canvas *canvas)
{
  const MfHeatPicture *view = &canvas->view;

  for (int i = 0; i < SIDE * SIDE; i++)
    blend_pixel (canvas, i % SIDE, i / SIDE, ground);

  for (int i = 0; i <= view->metres / view->grid_step; i++)
    {
      double x = (ceil (view->x / view->grid_step) + i) * view->grid_step;
      double z = (ceil (view->z / view->grid_step) + i) * view->grid_step;

      draw_line (canvas, (MfColor){ 208, 214, 228, x == 0 ? 70 : 20 }, x, view->z, x, view->z + view->metres);
      draw_line (canvas, (MfColor){ 208, 214, 228, z == 0 ? 70 : 20 }, view->x, z, view->x + view->metres, z);
    }
}

static void
draw_heat (Canvas *canvas, const MfHeatMap *map)
{
  const MfHeatPicture *view = &canvas->view;

  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      {
        double column = (view->x + (x + 0.5) * view->metres / SIDE - map->x) / map->cell_size;
        double row = (view->z + (y + 0.5) * view->metres / SIDE - map->z) / map->cell_size;

        if (column >= 0 && column < map->columns && row >= 0 && row < map->rows)
          blend_pixel (canvas, x, y, map->colors[(guint) row * map->columns + (guint) column]);
      }
}

/* From one point of a node's own frame to another. */
static void
draw_edge (Canvas *canvas, MfColor color, const float *matrix, const double *from, const double *to)
{
  double ends[2][2] = { { matrix[12], matrix[14] }, { matrix[12], matrix[14] } };

  for (gsize axis = 0; axis < 3; axis++)
    for (gsize i = 0; i < 2; i++)
      {
        ends[0][i] += matrix[4 * axis + 2 * i] * from[axis];
        ends[1][i] += matrix[4 * axis + 2 * i] * to[axis];
      }
  draw_line (canvas, color, ends[0][0], ends[0][1], ends[1][0], ends[1][1]);
}

/* Of radius 1, about @axis, and @height along it. */
static void
draw_circle (Canvas *canvas, MfColor color, const float *matrix, int axis, double height)
{
  for (int side = 0; side < CIRCLE_SIDES; side++)
    {
      double ends[2][3];

      for (int end = 0; end < 2; end++)
        {
          ends[end][axis] = height;
          ends[end][(axis + 1) % 3] = cos (2 * G_PI * (side + end) / CIRCLE_SIDES);
          ends[end][(axis + 2) % 3] = sin (2 * G_PI * (side + end) / CIRCLE_SIDES);
        }
      draw_edge (canvas, color, matrix, ends[0], ends[1]);
    }
}

static void
draw_volume (Canvas *canvas, MfColor color, const float *matrix, MfVolumeKind kind)
{
  for (int axis = 0; axis < 3 && kind == MF_VOLUME_SPHERE; axis++)
    draw_circle (canvas, color, matrix, axis, 0);
  for (int end = 0; end < 2 && kind == MF_VOLUME_CYLINDER; end++)
    draw_circle (canvas, color, matrix, 1, end - 0.5);
  for (int edge = 0; edge < 12 && kind == MF_VOLUME_BOX; edge++)
    {
      int axis = edge / 4;
      double ends[2][3];

      for (int end = 0; end < 2; end++)
        {
          ends[end][axis] = end - 0.5;
          ends[end][(axis + 1) % 3] = (edge & 1) - 0.5;
          ends[end][(axis + 2) % 3] = (edge >> 1 & 1) - 0.5;
        }
      draw_edge (canvas, color, matrix, ends[0], ends[1]);
    }
}

static void
draw_node (Canvas *canvas, MfSim *sim, int node)
{
  static const MfColor spawn = { 56, 214, 240, 150 }, kill = { 242, 92, 216, 150 }, life = { 246, 211, 45, 150 };
  static const MfColor ink = { 208, 214, 228, 70 };
  const MfNodeDefinition *definition = &mf_level_get_definition (mf_sim_get_level (sim))->nodes[node];
  MfNodeState state = mf_sim_get_node (sim, node, 1);

  switch (definition->type)
    {
    case MF_NODE_SPHERE_ZONE:
      draw_volume (canvas, spawn, state.matrix, MF_VOLUME_SPHERE);
      break;
    case MF_NODE_BOX_ZONE:
      draw_volume (canvas, spawn, state.matrix, MF_VOLUME_BOX);
      break;
    case MF_NODE_CYLINDER_ZONE:
      draw_volume (canvas, spawn, state.matrix, MF_VOLUME_CYLINDER);
      break;
    case MF_NODE_KILL_ZONE:
    case MF_NODE_LIFE_ZONE:
      draw_volume (canvas, definition->type == MF_NODE_KILL_ZONE ? kill : life, state.matrix, definition->volume);
      break;
    case MF_NODE_BARRIER:
      draw_volume (canvas, ink, state.matrix, definition->volume);
      break;
    case MF_NODE_PROP:
      draw_volume (canvas, ink, state.matrix, MF_VOLUME_BOX);
      break;
    default:
      break;
    }
}

static void
draw_route (Canvas *canvas, MfSim *sim, int node)
{
  guint count;
  const float *points = mf_sim_get_route (sim, node, &count);

  for (gsize i = 1; i < count; i++)
    draw_line (canvas, (MfColor){ 255, 255, 255, 150 }, points[3 * i - 3], points[3 * i - 1], points[3 * i],
               points[3 * i + 2]);
}

GBytes *
mf_heat_picture_draw (const MfHeatMap *map, MfLevel *level, MfHeatPicture *picture)
{
  MfSimOptions options = mf_sim_options_default (level);

  options.prewarm = FALSE;

  g_autoptr (MfSim) sim = mf_sim_new (level, &options);
  g_autofree guint8 *pixels = g_malloc0 ((gsize) 3 * SIDE * SIDE);
  Canvas canvas = { choose_view (map, sim), pixels };

  draw_ground (&canvas);
  draw_heat (&canvas, map);
  for (int node = 0; node < mf_level_get_node_count (level); node++)
    if (is_route (sim, node))
      draw_route (&canvas, sim, node);
    else
      draw_node (&canvas, sim, node);

  *picture = canvas.view;
  return mf_png_encode (pixels, SIDE, SIDE);
}
