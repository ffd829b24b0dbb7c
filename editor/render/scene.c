/* Where the shapes and nodes of a scene stand. */

#include "render/scene.h"

float
mayfly_scene_shape_radius (const MayflyScene *self, guint shape)
{
  const double *proportions = self->level->nodes[self->poses->zone[shape]].spawn->proportions;

  return self->poses->size[shape] * mayfly_looks_get_model (self->looks, self->poses->shape[shape])->radius
         * fmax (fabs (proportions[0]), fmax (fabs (proportions[1]), fabs (proportions[2])));
}

MayflyAffine
mayfly_scene_shape_frame (const MayflyScene *self, guint shape, const MayflyView *view)
{
  const MfPoses *poses = self->poses;
  const MfSpawnDefinition *spawn = self->level->nodes[poses->zone[shape]].spawn;
  const MayflyAffine viewer = { { view->right, view->up, view->back } };
  MayflyAffine world = mayfly_affine_from_quaternion ((float[]){
      poses->rotation[0][shape], poses->rotation[1][shape], poses->rotation[2][shape], poses->rotation[3][shape] });

  if (poses->billboard != NULL && poses->billboard[shape])
    world = mayfly_affine_multiply (&viewer, &world);
  world.origin = mayfly_scene_shape_position (self, shape);
  for (int axis = 0; axis < 3; axis++)
    world.axes[axis] = vec_scale (world.axes[axis], poses->size[shape] * spawn->proportions[axis]);
  return world;
}

MayflyAffine
mayfly_scene_body_frame (const MayflyScene *self, int node)
{
  MayflyAffine world = mayfly_affine_from_matrix (self->nodes[node].matrix);

  if (self->level->nodes[node].type != MF_NODE_PROP)
    return world;
  return mayfly_model_get_box (mayfly_scene_prop_model (self, node), &world);
}
