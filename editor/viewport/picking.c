/* Finds what lies under the pointer. */

#include "viewport/picking.h"

/* A speck is as easy to hit as a shape whose radius is this many pixels. */
#define LEAST_SHAPE_RADIUS 6.0f
/* In a swarm, clicking on would otherwise never get past the shapes. */
#define MOST_SHAPES 3
/* In pixels, to either side. */
#define LINE_REACH 5.0f

/* Returns: how far along the ray the zone ends, or infinity. One that holds the eye is not hit: it is everywhere. */
static float
hit_zone (MayflyBody body, const MayflyAffine *world, MayflyRay ray, float near)
{
  static const MayflyPart volumes[] = {
    [MAYFLY_BODY_BOX] = { MAYFLY_SOLID_CUBE, 0.5f },
    [MAYFLY_BODY_SPHERE] = { MAYFLY_SOLID_CAPSULE, 1 },
    [MAYFLY_BODY_CYLINDER] = { MAYFLY_SOLID_CYLINDER, 1, 0.5f },
  };
  /* Starting beside the zone keeps the numbers small where a flat axis magnifies them. */
  float skipped = vec_dot (vec_sub (world->origin, ray.origin), ray.direction), enter, leave;

  ray.origin = vec_along (ray.origin, ray.direction, skipped);
  if (mayfly_part_hit (&volumes[body], mayfly_ray_within (world, ray), &enter, &leave) && skipped + enter > near)
    return skipped + leave;
  return INFINITY;
}

static gboolean
passes_near (MayflyRay ray, MayflyVec centre, float radius)
{
  return vec_length (vec_cross (vec_sub (centre, ray.origin), ray.direction)) <= radius;
}

static int
compare_picks (gconstpointer a, gconstpointer b)
{
  const MayflyPick *first = a, *second = b;
  int icons = (second->kind == MAYFLY_PICK_ICONS) - (first->kind == MAYFLY_PICK_ICONS);

  return icons != 0 ? icons : (first->rank > second->rank) - (first->rank < second->rank);
}

static void
pick_shapes (GArray *picks, const MayflyScene *scene, const MayflyView *view, MayflyRay ray)
{
  const MfPoses *poses = scene->poses;

  for (guint32 i = 0; i < poses->count; i++)
    {
      MayflyVec centre = mayfly_scene_shape_position (scene, i);
      float radius = mayfly_scene_shape_radius (scene, i);
      float enlargement = fmaxf (1, LEAST_SHAPE_RADIUS * mayfly_view_pixel_size (view, centre) / radius);

      if (!passes_near (ray, centre, radius * enlargement) || poses->size[i] == 0 || poses->opacity[i] < 0.02f
          || !mayfly_scene_shows_shape (scene, i))
        continue;

      MayflyAffine world = mayfly_scene_shape_frame (scene, i, view);

      for (int axis = 0; axis < 3; axis++)
        world.axes[axis] = vec_scale (world.axes[axis], enlargement);

      MayflyPick pick = { MAYFLY_PICK_SHAPES, MF_NO_NODE, poses->id[i],
                          mayfly_model_hit (mayfly_looks_get_model (scene->looks, poses->shape[i]), &world, view,
                                            ray) };

      if (pick.rank > view->near && pick.rank < INFINITY)
        g_array_append_val (picks, pick);
    }
  g_array_sort (picks, compare_picks);
  g_array_set_size (picks, MIN (picks->len, MOST_SHAPES));
}

static gboolean
find_icon (const MayflyScene *scene, const MayflyView *view, int node, graphene_point_t *place)
{
  return mayfly_scene_shows_node (scene, node)
         && !mayfly_scene_is_marked (scene, node, MAYFLY_NODE_LOCKED | MAYFLY_NODE_NO_ICON)
         && mayfly_view_project (view, mayfly_scene_node_position (scene, node), place);
}

static MayflyPick
pick_body (const MayflyScene *scene, const MayflyView *view, MayflyRay ray, int node)
{
  MayflyBody body = mayfly_node_get_body (&scene->level->nodes[node]);
  MayflyAffine world = mayfly_affine_from_matrix (scene->nodes[node].matrix),
               box = mayfly_scene_body_frame (scene, node);

  if (body == MAYFLY_BODY_NONE || mayfly_scene_is_marked (scene, node, MAYFLY_NODE_HIDDEN | MAYFLY_NODE_LOCKED)
      || !passes_near (ray, box.origin, 2 * mayfly_affine_reach (&box)))
    return (MayflyPick){ 0 };
  if (mayfly_scene_shows_prop (scene, node))
    return (MayflyPick){ MAYFLY_PICK_PROPS, node, MF_NO_SHAPE,
                         mayfly_model_hit (mayfly_scene_prop_model (scene, node), &world, view, ray) };
  if (!mayfly_scene_shows_node (scene, node))
    return (MayflyPick){ 0 };
  return (MayflyPick){ MAYFLY_PICK_ZONES, node, MF_NO_SHAPE, hit_zone (body, &world, ray, view->near) };
}

/* Returns: the depth of the line where it passes the pointer, or infinity */
static float
hit_line (const MayflyRouteLine *line, const MayflyView *view, MayflyRay ray)
{
  for (guint i = 1; i < line->count; i++)
    {
      const float *end = &line->points[3 * (gsize) i];
      MayflyVec from = vec (end[-3], end[-2], end[-1]), along = vec_sub (vec (end[0], end[1], end[2]), from);
      MayflyVec across = vec_cross (along, ray.direction), off = vec_cross (vec_sub (ray.origin, from), ray.direction);
      float share = vec_dot (off, across) / fmaxf (vec_dot (across, across), FLT_MIN);
      MayflyVec nearest = vec_along (from, along, CLAMP (share, 0, 1));

      if (mayfly_view_depth (view, nearest) > view->near
          && passes_near (ray, nearest, LINE_REACH * mayfly_view_pixel_size (view, nearest)))
        return mayfly_view_depth (view, nearest);
    }
  return INFINITY;
}

static MayflyPick
pick_route (const MayflyScene *scene, const MayflyView *view, MayflyRay ray, int node)
{
  if (!mayfly_scene_shows_node (scene, node) || mayfly_scene_is_marked (scene, node, MAYFLY_NODE_LOCKED))
    return (MayflyPick){ 0 };

  for (guint i = 0; scene->routes != NULL && i < scene->routes->len; i++)
    if (g_array_index (scene->routes, MayflyRouteLine, i).node == node)
      return (MayflyPick){ MAYFLY_PICK_ZONES, node, MF_NO_SHAPE,
                           hit_line (&g_array_index (scene->routes, MayflyRouteLine, i), view, ray) };
  return (MayflyPick){ 0 };
}

GArray *
mayfly_pick (const MayflyScene *scene, const MayflyView *view, graphene_point_t pointer, MayflyPickKinds kinds)
{
  GArray *picks = g_array_new (FALSE, FALSE, sizeof (MayflyPick));
  MayflyRay ray = mayfly_view_ray (view, pointer);

  if (kinds & MAYFLY_PICK_SHAPES)
    pick_shapes (picks, scene, view, ray);

  for (int node = 0; node < scene->level->node_count; node++)
    {
      MayflyPick pick = { MAYFLY_PICK_ICONS, node, MF_NO_SHAPE, INFINITY };
      graphene_point_t place;

      if (kinds & MAYFLY_PICK_ICONS && find_icon (scene, view, node, &place))
        pick.rank = graphene_point_distance (&place, &pointer, NULL, NULL);
      if (pick.rank <= MAYFLY_ICON_RADIUS + 1)
        g_array_append_val (picks, pick);
      else if (kinds & (MAYFLY_PICK_PROPS | MAYFLY_PICK_ZONES))
        {
          pick = scene->level->nodes[node].type == MF_NODE_ROUTE ? pick_route (scene, view, ray, node)
                                                                 : pick_body (scene, view, ray, node);
          if (pick.kind & kinds && pick.rank > view->near && pick.rank < INFINITY)
            g_array_append_val (picks, pick);
        }
    }
  g_array_sort (picks, compare_picks);
  return picks;
}

GArray *
mayfly_pick_box (const MayflyScene *scene, const MayflyView *view, const graphene_rect_t *box)
{
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (int));
  graphene_point_t place;

  for (int node = 0; node < scene->level->node_count; node++)
    if (find_icon (scene, view, node, &place) && graphene_rect_contains_point (box, &place))
      g_array_append_val (nodes, node);
  return nodes;
}
