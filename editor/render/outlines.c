/* The outlines of zones. */

#include "render/outlines.h"

#include "render/routes.h"

#define MOST_OUTLINES 1500
#define MOST_DRAFT_OUTLINES 64
/* A larger selection is only outlined. */
#define MOST_HIGHLIGHTS 12

typedef struct
{
  int node;
  float priority;
} Outline;

typedef struct
{
  MayflyVec centre, u, v;
} Ellipse;

/* The ellipse that a viewer sees as the edge of a stretched sphere.
 *
 * Returns: %FALSE from inside it */
static gboolean
find_silhouette (const MayflyView *view, const MayflyAffine *world, Ellipse *ellipse)
{
  MayflyAffine to_local = mayfly_affine_invert (world);
  MayflyVec eye = view->camera.orthographic ? mayfly_affine_direction (&to_local, view->back)
                                            : mayfly_affine_point (&to_local, view->eye);
  float height = view->camera.orthographic ? 0 : 1 / vec_length (eye), radius = sqrtf (1 - height * height);
  MayflyVec normal = vec_unit_or (eye, vec_axis (1)), u = vec_perpendicular (normal);

  ellipse->centre = mayfly_affine_point (world, vec_scale (normal, height));
  ellipse->u = mayfly_affine_direction (world, vec_scale (u, radius));
  ellipse->v = mayfly_affine_direction (world, vec_scale (vec_cross (normal, u), radius));
  return height < 1;
}

static void
draw_sphere (MayflySketch *sketch, MayflyPen pen, const MayflyAffine *world)
{
  Ellipse edge;

  if (find_silhouette (&sketch->view, world, &edge))
    {
      mayfly_sketch_arc (sketch, pen, edge.centre, edge.u, edge.v, 0, 2 * G_PI);
      if (mayfly_affine_reach (world) < 14 * mayfly_view_pixel_size (&sketch->view, world->origin))
        return;
      pen = (MayflyPen){ pen.layer, mayfly_color_fade (pen.color, 0.4f), 1, pen.dashed };
    }
  for (int axis = 0; axis < 3; axis++)
    mayfly_sketch_arc (sketch, pen, world->origin, world->axes[axis], world->axes[(axis + 1) % 3], 0, 2 * G_PI);
}

/* The rims, the two lines that a viewer sees as its sides, and fainter ones that show how it is turned. */
static void
draw_cylinder (MayflySketch *sketch, MayflyPen pen, const MayflyAffine *world)
{
  const MayflyView *view = &sketch->view;
  MayflyAffine to_local = mayfly_affine_invert (world);
  MayflyVec eye = view->camera.orthographic ? mayfly_affine_direction (&to_local, view->back)
                                            : mayfly_affine_point (&to_local, view->eye);
  float x = vec_get (eye, 0), z = vec_get (eye, 2), aside = acosf (view->camera.orthographic ? 0 : 1 / hypotf (x, z));
  MayflyVec bottom = vec_along (world->origin, world->axes[1], -0.5f);
  MayflyPen faint = { pen.layer, mayfly_color_fade (pen.color, 0.4f), 1, pen.dashed };
  gboolean flat = vec_length (world->axes[1]) < mayfly_view_pixel_size (view, world->origin);

  for (int end = 0; end < (flat ? 1 : 2); end++)
    mayfly_sketch_arc (sketch, pen, vec_along (bottom, world->axes[1], end), world->axes[0], world->axes[2], 0,
                       2 * G_PI);
  for (int line = isnan (aside) ? 2 : 0; line < 6 && !flat; line++)
    {
      float angle = line < 2 ? atan2f (z, x) + (2 * line - 1) * aside : line * G_PI_2;
      MayflyVec foot = vec_on_ellipse (bottom, world->axes[0], world->axes[2], angle);

      mayfly_sketch_line (sketch, line < 2 ? pen : faint, foot, vec_add (foot, world->axes[1]));
    }
}

void
mayfly_sketch_body (MayflySketch *sketch, MayflyPen pen, MayflyBody body, const MayflyAffine *world)
{
  if (body == MAYFLY_BODY_SPHERE)
    draw_sphere (sketch, pen, world);
  else if (body == MAYFLY_BODY_CYLINDER)
    draw_cylinder (sketch, pen, world);
  else if (body == MAYFLY_BODY_BOX)
    for (int corner = 0; corner < 8; corner++)
      for (int step = 1; step < 8; step *= 2)
        if (!(corner & step))
          mayfly_sketch_line (sketch, pen, mayfly_box_corner (world, corner), mayfly_box_corner (world, corner | step));
}

static void
tint_body (MayflySketch *sketch, MayflyPen pen, MayflyBody body, const MayflyAffine *world)
{
  Ellipse edge;

  if (body == MAYFLY_BODY_SPHERE && find_silhouette (&sketch->view, world, &edge))
    mayfly_sketch_sector (sketch, pen, edge.centre, edge.u, edge.v, 0, 2 * G_PI);
  for (int end = 0; end < 2 && body == MAYFLY_BODY_CYLINDER; end++)
    mayfly_sketch_sector (sketch, pen, vec_along (world->origin, world->axes[1], end - 0.5f), world->axes[0],
                          world->axes[2], 0, 2 * G_PI);

  for (int face = 0; face < 6 && body == MAYFLY_BODY_BOX; face++)
    {
      int axis = face / 2, base = face % 2 << axis, u = 1 << (axis + 1) % 3, v = 1 << (axis + 2) % 3;
      MayflyVec corners[] = { mayfly_box_corner (world, base), mayfly_box_corner (world, base | u),
                              mayfly_box_corner (world, base | u | v), mayfly_box_corner (world, base | v) };
      MayflyVec normal = vec_cross (world->axes[(axis + 1) % 3], world->axes[(axis + 2) % 3]);

      if ((vec_dot (normal, mayfly_view_towards_eye (&sketch->view, corners[0])) > 0) == face % 2)
        mayfly_sketch_polygon (sketch, pen, corners, 4);
    }
}

/* The part of a round zone in which nothing is born. */
static void
draw_hollow (MayflySketch *sketch, MayflyPen pen, MayflyBody body, MayflyAffine world, float inner_radius)
{
  for (int axis = 0; axis < 3; axis += body == MAYFLY_BODY_CYLINDER ? 2 : 1)
    world.axes[axis] = vec_scale (world.axes[axis], inner_radius);
  if (inner_radius > 0 && inner_radius < 1)
    mayfly_sketch_body (sketch, (MayflyPen){ pen.layer, mayfly_color_fade (pen.color, 0.6f), 1, pen.dashed }, body,
                        &world);
}

static gboolean
has_outline (const MayflyScene *scene, int node)
{
  if (mayfly_node_get_body (&scene->level->nodes[node]) == MAYFLY_BODY_NONE || !mayfly_scene_shows_node (scene, node))
    return FALSE;
  return !mayfly_scene_shows_prop (scene, node)
         || mayfly_scene_is_marked (scene, node, MAYFLY_NODE_SELECTED | MAYFLY_NODE_HOVERED);
}

/* Returns: about the node's radius in pixels, or 0 if it is off screen */
static float
measure_on_screen (const MayflyView *view, const MayflyAffine *world)
{
  float reach = mayfly_affine_reach (world), radius = reach / mayfly_view_pixel_size (view, world->origin);
  graphene_point_t place;

  mayfly_view_project (view, world->origin, &place);
  if (mayfly_view_depth (view, world->origin) + 2 * reach < view->near
      || fabsf (place.x - view->width / 2) > view->width / 2 + 3 * radius
      || fabsf (place.y - view->height / 2) > view->height / 2 + 3 * radius)
    return 0;
  return radius;
}

static int
compare_outlines (gconstpointer a, gconstpointer b)
{
  float first = ((const Outline *) a)->priority, second = ((const Outline *) b)->priority;

  return (first < second) - (first > second);
}

void
mayfly_sketch_outlines (MayflySketch *sketch, const MayflyScene *scene)
{
  g_autoptr (GArray) outlines = g_array_new (FALSE, FALSE, sizeof (Outline));
  guint most = scene->draft ? MOST_DRAFT_OUTLINES : MOST_OUTLINES, selected_count = 0;

  mayfly_sketch_routes (sketch, scene);

  for (int node = 0; node < scene->level->node_count; node++)
    if (has_outline (scene, node))
      {
        MayflyAffine world = mayfly_scene_body_frame (scene, node);
        Outline outline = { node, measure_on_screen (&sketch->view, &world) };

        if (!(outline.priority > 1))
          continue;
        if (mayfly_scene_is_marked (scene, node, MAYFLY_NODE_SELECTED | MAYFLY_NODE_HOVERED))
          outline.priority = INFINITY;
        selected_count += mayfly_scene_is_marked (scene, node, MAYFLY_NODE_SELECTED);
        g_array_append_val (outlines, outline);
      }
  if (outlines->len > most)
    g_array_sort (outlines, compare_outlines);

  for (guint i = 0; i < MIN (outlines->len, most); i++)
    {
      int node = g_array_index (outlines, Outline, i).node;
      const MfNodeDefinition *definition = &scene->level->nodes[node];
      MayflyAffine world = mayfly_scene_body_frame (scene, node);
      MayflyBody body = mayfly_node_get_body (definition);
      gboolean selected = mayfly_scene_is_marked (scene, node, MAYFLY_NODE_SELECTED);
      gboolean prop = definition->type == MF_NODE_PROP;
      MfColor color =
          selected && prop ? scene->palette->selection : mayfly_palette_node_color (scene->palette, definition->type);
      MayflyPen pen = { MAYFLY_LAYER_THROUGH, color, selected ? 2 : 1.25f, !scene->nodes[node].enabled };

      if (selected && !prop && selected_count <= MOST_HIGHLIGHTS)
        {
          tint_body (sketch, (MayflyPen){ MAYFLY_LAYER_SCENE, mayfly_color_fade (color, 0.07f) }, body, &world);
          pen = mayfly_pen_in_front (scene->palette, color, 1.75f);
          pen.dashed = !scene->nodes[node].enabled;
        }
      if (!mayfly_scene_is_marked (scene, node, MAYFLY_NODE_SELECTED | MAYFLY_NODE_HOVERED))
        pen.color = mayfly_color_fade (color, 0.65f);
      mayfly_sketch_body (sketch, pen, body, &world);
      draw_hollow (sketch, pen, body, world, scene->level->extras[node]->inner_radius);
    }
}
