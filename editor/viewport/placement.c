/* A node at rest, as a gizmo sees it. */

#include "viewport/placement.h"

MayflyPlacement
mayfly_placement_new (const MayflyPlacement *parent, const MayflyPose *pose, MayflyBody body)
{
  MayflyPlacement self = { mayfly_affine_identity (), mayfly_affine_identity (), *pose, body };

  if (parent == NULL)
    return self;

  self.parent = mayfly_placement_get_world (parent);
  self.parent_turn = mayfly_placement_get_turn (parent);
  for (int axis = 0; axis < 3; axis++)
    if (parent->pose.scale[axis] < 0)
      self.parent_turn.axes[axis] = vec_scale (self.parent_turn.axes[axis], -1);
  return self;
}

MayflyPlacement
mayfly_placement_of_node (const MfLevelDefinition *level, int node)
{
  const MfNodeDefinition *definition = &level->nodes[node];
  MayflyPlacement parent;
  MayflyPose pose;

  for (int axis = 0; axis < 3; axis++)
    {
      pose.position[axis] = definition->position[axis];
      pose.rotation[axis] = definition->rotation[axis];
      pose.scale[axis] = definition->scale[axis];
    }
  if (definition->parent == MF_NO_NODE)
    return mayfly_placement_new (NULL, &pose, mayfly_node_get_body (definition));

  parent = mayfly_placement_of_node (level, definition->parent);
  return mayfly_placement_new (&parent, &pose, mayfly_node_get_body (definition));
}

MayflyAffine
mayfly_placement_get_world (const MayflyPlacement *self)
{
  MayflyAffine local = mayfly_affine_from_parts (self->pose.position, self->pose.rotation, self->pose.scale);

  return mayfly_affine_multiply (&self->parent, &local);
}

MayflyVec
mayfly_placement_get_unit (const MayflyPlacement *self, int axis)
{
  return mayfly_affine_direction (&self->parent, mayfly_affine_from_angles (self->pose.rotation).axes[axis]);
}

MayflyAffine
mayfly_placement_get_turn (const MayflyPlacement *self)
{
  MayflyAffine own = mayfly_affine_from_angles (self->pose.rotation);

  return mayfly_affine_multiply (&self->parent_turn, &own);
}

MayflyVec
mayfly_placement_get_direction (const MayflyPlacement *self, int axis)
{
  MayflyVec unit = mayfly_placement_get_unit (self, axis);

  if (vec_length (unit) > 1e-5f * mayfly_affine_reach (&self->parent))
    return vec_unit_or (unit, vec_axis (axis));
  return mayfly_placement_get_turn (self).axes[axis];
}
