/* Points the camera at what matters in a level. */

#include "render/framing.h"

#include "render/routes.h"

#define MOST_SAMPLES 4000
#define STRAY_SHARE 0.015
#define LEAST_RADIUS 2.5f

static void
add_sphere (GArray *spheres, MayflyVec centre, float radius)
{
  graphene_vec4_t sphere;

  if (isfinite (vec_length (centre) + radius))
    g_array_append_vals (spheres, graphene_vec4_init_from_vec3 (&sphere, &centre, radius), 1);
}

static MayflyVec
centre_of (const GArray *spheres, guint i)
{
  MayflyVec centre;

  graphene_vec4_get_xyz (&g_array_index (spheres, graphene_vec4_t, i), &centre);
  return centre;
}

/* Returns: the size of the box around the centres */
static MayflyVec
measure (const GArray *spheres, MayflyVec *middle)
{
  MayflyVec low = spheres->len > 0 ? centre_of (spheres, 0) : vec (0, 0, 0), high = low;

  for (guint i = 1; i < spheres->len; i++)
    {
      MayflyVec centre = centre_of (spheres, i);

      graphene_vec3_min (&low, &centre, &low);
      graphene_vec3_max (&high, &centre, &high);
    }
  *middle = vec_scale (vec_add (low, high), 0.5f);
  return vec_sub (high, low);
}

static void
add_node (GArray *spheres, const MayflyScene *scene, int node)
{
  MayflyAffine world = mayfly_scene_body_frame (scene, node);
  MayflyBody body = mayfly_node_get_body (&scene->level->nodes[node]);

  add_sphere (spheres, world.origin, 0);
  for (guint i = 0; scene->level->nodes[node].type == MF_NODE_ROUTE && scene->routes != NULL && i < scene->routes->len;
       i++)
    {
      const MayflyRouteLine *line = &g_array_index (scene->routes, MayflyRouteLine, i);

      for (guint point = 0; line->node == node && point < line->count; point++)
        add_sphere (spheres, mayfly_route_line_get_point (line, point), 0);
    }
  for (int corner = 0; corner < 8 && body == MAYFLY_BODY_BOX; corner++)
    add_sphere (spheres, mayfly_box_corner (&world, corner), 0);
  for (int step = 0; step < 24 && body == MAYFLY_BODY_CYLINDER; step++)
    add_sphere (spheres,
                vec_on_ellipse (vec_along (world.origin, world.axes[1], step % 2 - 0.5f), world.axes[0], world.axes[2],
                                step * G_PI / 12),
                0);
  /* The directions to the 26 neighbours of a cell lie close enough to hold the sphere. */
  for (int cell = 0; cell < 27 && body == MAYFLY_BODY_SPHERE; cell++)
    {
      div_t column = div (cell, 3), row = div (column.quot, 3);
      MayflyVec direction = vec_unit_or (vec (column.rem - 1, row.rem - 1, row.quot - 1), vec (0, 0, 0));

      add_sphere (spheres, mayfly_affine_point (&world, vec_scale (direction, 1.05f)), 0);
    }
}

static int
compare_by_distance (gconstpointer a, gconstpointer b, gpointer from)
{
  MayflyVec first, second;

  graphene_vec4_get_xyz (a, &first);
  graphene_vec4_get_xyz (b, &second);

  float gap = vec_length (vec_sub (first, *(MayflyVec *) from)) - vec_length (vec_sub (second, *(MayflyVec *) from));

  return (gap > 0) - (gap < 0);
}

/* Adds a sample of the shapes, less the few that are farthest out. */
static void
add_shapes (GArray *spheres, const MayflyScene *scene)
{
  const MfPoses *poses = scene->poses;
  MayflyVec mean = vec (0, 0, 0);

  for (guint32 i = 0; i < poses->count; i += poses->count / MOST_SAMPLES + 1)
    if (!mayfly_scene_is_marked (scene, poses->zone[i], MAYFLY_NODE_HIDDEN))
      add_sphere (spheres, mayfly_scene_shape_position (scene, i), mayfly_scene_shape_radius (scene, i));

  for (guint i = 0; i < spheres->len; i++)
    mean = vec_along (mean, centre_of (spheres, i), 1.0f / spheres->len);
  g_array_sort_with_data (spheres, compare_by_distance, &mean);
  g_array_set_size (spheres, spheres->len - (guint) (spheres->len * STRAY_SHARE));
}

static gboolean
is_scenery (const MayflyScene *scene, int node)
{
  return mayfly_scene_shows_prop (scene, node) && mayfly_scene_prop_model (scene, node)->mesh != NULL;
}

static GArray *
list_scene (const MayflyScene *scene)
{
  GArray *spheres = g_array_new (FALSE, FALSE, sizeof (graphene_vec4_t));
  MayflyVec middle;

  add_shapes (spheres, scene);
  for (int node = 0; node < scene->level->node_count; node++)
    if (scene->level->nodes[node].spawn != NULL && !mayfly_scene_is_marked (scene, node, MAYFLY_NODE_HIDDEN))
      add_node (spheres, scene, node);

  float widest = spheres->len > 0 ? fmaxf (2 * vec_length (measure (spheres, &middle)), 20) : INFINITY;

  for (int node = 0; node < scene->level->node_count; node++)
    {
      MayflyAffine world = mayfly_scene_body_frame (scene, node);

      if (scene->level->nodes[node].spawn == NULL && !mayfly_scene_is_marked (scene, node, MAYFLY_NODE_HIDDEN)
          && (mayfly_affine_reach (&world) < widest || is_scenery (scene, node)))
        add_node (spheres, scene, node);
    }
  return spheres;
}

/* Something small is shown with room around it, and nothing with room for a first zone and its shapes. */
static void
fit (MayflyCamera *camera, float width, float height, GArray *spheres)
{
  MayflyVec middle;

  measure (spheres, &middle);
  if (spheres->len > 0)
    add_sphere (spheres, middle, LEAST_RADIUS);
  else
    add_sphere (spheres, vec (0, 3, 0), 2 * LEAST_RADIUS);
  mayfly_camera_fit (camera, width, height, (graphene_vec4_t *) spheres->data, spheres->len);
}

void
mayfly_camera_frame_scene (MayflyCamera *camera, float width, float height, const MayflyScene *scene)
{
  g_autoptr (GArray) spheres = list_scene (scene);

  fit (camera, width, height, spheres);
}

MayflyCamera
mayfly_camera_for_scene (float width, float height, const MayflyScene *scene)
{
  return mayfly_camera_for_scenes (width, height, scene, 1);
}

MayflyCamera
mayfly_camera_for_scenes (float width, float height, const MayflyScene *scenes, guint count)
{
  g_autoptr (GArray) spheres = list_scene (&scenes[0]);

  for (guint i = 1; i < count; i++)
    {
      g_autoptr (GArray) more = list_scene (&scenes[i]);

      g_array_append_vals (spheres, more->data, more->len);
    }

  MayflyCamera camera = mayfly_camera_default ();
  MayflyVec middle, size = measure (spheres, &middle);
  float narrowest = fminf (vec_get (size, 0), vec_get (size, 2));

  if (vec_get (size, 1) < 0.4f * narrowest)
    camera.pitch = 42;
  fit (&camera, width, height, spheres);
  return camera;
}

void
mayfly_camera_frame_selection (MayflyCamera *camera, float width, float height, const MayflyScene *scene)
{
  g_autoptr (GArray) spheres = g_array_new (FALSE, FALSE, sizeof (graphene_vec4_t));
  int end = 0;

  for (int node = 0; node < scene->level->node_count; node++)
    {
      if (mayfly_scene_is_marked (scene, node, MAYFLY_NODE_SELECTED))
        end = MAX (end, scene->level->nodes[node].subtree_end);
      if (node < end)
        add_node (spheres, scene, node);
    }
  fit (camera, width, height, spheres);
}
