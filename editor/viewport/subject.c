/* A node at rest, as a gizmo sees it. */

#include "viewport/subject.h"

MayflySubject
mayfly_subject_new (const MayflySubject *parent, const MayflyPose *pose, MayflyBody body)
{
  MayflySubject self = { *pose, mayfly_affine_identity (), mayfly_affine_identity (), body };

  if (parent == NULL)
    return self;

  self.parent = mayfly_subject_get_world (parent);
  self.parent_turn = mayfly_subject_get_turn (parent);
  for (int axis = 0; axis < 3; axis++)
    if (parent->pose.scale[axis] < 0)
      self.parent_turn.axes[axis] = vec_scale (self.parent_turn.axes[axis], -1);
  return self;
}

MayflySubject
mayfly_subject_of_node (const MfLevelDefinition *level, int node)
{
  const MfNodeDefinition *definition = &level->nodes[node];
  MayflySubject parent;
  MayflyPose pose;

  for (int axis = 0; axis < 3; axis++)
    {
      pose.position[axis] = definition->position[axis];
      pose.rotation[axis] = definition->rotation[axis];
      pose.scale[axis] = definition->scale[axis];
    }
  if (definition->parent == MF_NO_NODE)
    return mayfly_subject_new (NULL, &pose, mayfly_node_get_body (definition));

  parent = mayfly_subject_of_node (level, definition->parent);
  return mayfly_subject_new (&parent, &pose, mayfly_node_get_body (definition));
}

MayflyAffine
mayfly_subject_get_world (const MayflySubject *self)
{
  MayflyAffine local = mayfly_affine_from_parts (self->pose.position, self->pose.rotation, self->pose.scale);

  return mayfly_affine_multiply (&self->parent, &local);
}

MayflyVec
mayfly_subject_get_unit (const MayflySubject *self, int axis)
{
  return mayfly_affine_direction (&self->parent, mayfly_affine_from_angles (self->pose.rotation).axes[axis]);
}

MayflyAffine
mayfly_subject_get_turn (const MayflySubject *self)
{
  MayflyAffine own = mayfly_affine_from_angles (self->pose.rotation);

  return mayfly_affine_multiply (&self->parent_turn, &own);
}

MayflyVec
mayfly_subject_get_direction (const MayflySubject *self, int axis)
{
  MayflyVec unit = mayfly_subject_get_unit (self, axis);

  if (vec_length (unit) > 1e-5f * mayfly_affine_reach (&self->parent))
    return vec_unit_or (unit, vec_axis (axis));
  return mayfly_subject_get_turn (self).axes[axis];
}
