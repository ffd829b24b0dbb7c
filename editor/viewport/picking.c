/* Finds what lies under the pointer. */

#include "viewport/picking.h"

#include "render/models.h"

/* A speck is as easy to hit as a shape of this many pixels. */
#define LEAST_SHAPE_SIZE 8.0f
/* In a swarm, clicking on would otherwise never get past the shapes. */
#define MOST_SHAPES 3

static MayflyRay
ray_within (const MayflyAffine *frame, MayflyRay ray)
{
  MayflyAffine inverse = mayfly_affine_invert (frame);

  return (MayflyRay){ mayfly_affine_direction (&inverse, vec_sub (ray.origin, frame->origin)),
                      mayfly_affine_direction (&inverse, ray.direction) };
}

/* Returns: how far along the ray the model starts, or infinity */
static float
hit_model (int shape, const MayflyAffine *world, MayflyRay ray)
{
  const MayflyModel *model = &mayfly_models[mayfly_model_of_shape (shape)];
  MayflyRay local = ray_within (world, ray);
  float nearest = INFINITY, enter, leave;

  for (int part = 0; part < model->part_count; part++)
    {
      MayflyAffine turn = mayfly_affine_from_angles (model->parts[part].angles);

      if (mayfly_part_hit (&model->parts[part], ray_within (&turn, local), &enter, &leave))
        nearest = fminf (nearest, enter);
    }
  return nearest;
}

/* Returns: how far along the ray the zone ends, or infinity. One that holds the eye is not hit: it is everywhere. */
static float
hit_zone (MayflyBody body, const MayflyAffine *world, MayflyRay ray, float near)
{
  MayflyPart volume = { body == MAYFLY_BODY_BOX ? MAYFLY_SOLID_CUBE : MAYFLY_SOLID_CAPSULE,
                        body == MAYFLY_BODY_BOX ? 0.5f : 1 };
  /* Starting beside the zone keeps the numbers small where a flat axis magnifies them. */
  float skipped = vec_dot (vec_sub (world->origin, ray.origin), ray.direction), enter, leave;

  ray.origin = vec_along (ray.origin, ray.direction, skipped);
  if (mayfly_part_hit (&volume, ray_within (world, ray), &enter, &leave) && skipped + enter > near)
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
      float size = fmaxf (poses->size[i], LEAST_SHAPE_SIZE * mayfly_view_pixel_size (view, centre));

      if (!passes_near (ray, centre, size) || poses->size[i] == 0 || poses->opacity[i] < 0.02f
          || !mayfly_scene_shows_shape (scene, i))
        continue;

      MayflyAffine world = mayfly_affine_from_quaternion (
          (float[]){ poses->rotation[0][i], poses->rotation[1][i], poses->rotation[2][i], poses->rotation[3][i] });

      world.origin = centre;
      for (int axis = 0; axis < 3; axis++)
        world.axes[axis] = vec_scale (world.axes[axis], size);

      MayflyPick pick = { MAYFLY_PICK_SHAPES, MF_NO_NODE, poses->id[i], hit_model (poses->shape[i], &world, ray) };

      if (pick.rank > view->near && pick.rank < INFINITY)
        g_array_append_val (picks, pick);
    }
  g_array_sort (picks, compare_picks);
  g_array_set_size (picks, MIN (picks->len, MOST_SHAPES));
}

static gboolean
find_icon (const MayflyScene *scene, const MayflyView *view, int node, graphene_point_t *place)
{
  return mayfly_scene_shows_node (scene, node) && !mayfly_scene_is_marked (scene, node, MAYFLY_NODE_LOCKED)
         && mayfly_view_project (view, mayfly_scene_node_position (scene, node), place);
}

static MayflyPick
pick_body (const MayflyScene *scene, const MayflyView *view, MayflyRay ray, int node)
{
  MayflyBody body = mayfly_node_get_body (&scene->level->nodes[node]);
  MayflyAffine world = mayfly_affine_from_matrix (scene->nodes[node].matrix);

  if (body == MAYFLY_BODY_NONE || mayfly_scene_is_marked (scene, node, MAYFLY_NODE_HIDDEN | MAYFLY_NODE_LOCKED)
      || !passes_near (ray, world.origin, 2 * mayfly_affine_reach (&world)))
    return (MayflyPick){ 0 };
  if (mayfly_scene_shows_prop (scene, node))
    return (MayflyPick){ MAYFLY_PICK_PROPS, node, MF_NO_SHAPE, hit_model (scene->nodes[node].shape, &world, ray) };
  if (!mayfly_scene_shows_node (scene, node))
    return (MayflyPick){ 0 };
  return (MayflyPick){ MAYFLY_PICK_ZONES, node, MF_NO_SHAPE, hit_zone (body, &world, ray, view->near) };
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
          pick = pick_body (scene, view, ray, node);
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
