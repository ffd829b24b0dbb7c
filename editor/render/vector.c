/* The affine maps of nodes. */

#include "render/vector.h"

MayflyAffine
mayfly_affine_identity (void)
{
  return (MayflyAffine){ { vec_axis (0), vec_axis (1), vec_axis (2) }, vec (0, 0, 0) };
}

MayflyAffine
mayfly_affine_from_matrix (const float *matrix)
{
  MayflyAffine self;

  for (int axis = 0; axis < 3; axis++)
    graphene_vec3_init_from_float (&self.axes[axis], &matrix[4 * axis]);
  graphene_vec3_init_from_float (&self.origin, &matrix[12]);
  return self;
}

MayflyAffine
mayfly_affine_from_quaternion (const float *quaternion)
{
  graphene_quaternion_t turn;
  graphene_matrix_t matrix;
  float values[16];

  graphene_quaternion_init (&turn, quaternion[0], quaternion[1], quaternion[2], quaternion[3]);
  graphene_quaternion_to_matrix (&turn, &matrix);
  graphene_matrix_to_float (&matrix, values);
  return mayfly_affine_from_matrix (values);
}

MayflyAffine
mayfly_affine_from_angles (const double *angles)
{
  static const int order[] = { 2, 0, 1 };
  MayflyAffine self = mayfly_affine_identity ();

  for (int i = 0; i < 3; i++)
    for (int axis = 0; axis < 3 && angles[order[i]] != 0; axis++)
      self.axes[axis] = vec_turn (self.axes[axis], vec_axis (order[i]), fmod (angles[order[i]], 360) * MAYFLY_DEGREE);
  return self;
}

MayflyAffine
mayfly_affine_from_parts (const double *position, const double *rotation, const double *scale)
{
  MayflyAffine self = mayfly_affine_from_angles (rotation);

  for (int axis = 0; axis < 3; axis++)
    self.axes[axis] = vec_scale (self.axes[axis], scale[axis]);
  self.origin = vec (position[0], position[1], position[2]);
  return self;
}

MayflyVec
mayfly_affine_direction (const MayflyAffine *self, MayflyVec direction)
{
  float components[3];

  graphene_vec3_to_float (&direction, components);
  return vec_along (vec_along (vec_scale (self->axes[0], components[0]), self->axes[1], components[1]), self->axes[2],
                    components[2]);
}

MayflyVec
mayfly_affine_point (const MayflyAffine *self, MayflyVec point)
{
  return vec_add (self->origin, mayfly_affine_direction (self, point));
}

MayflyAffine
mayfly_affine_multiply (const MayflyAffine *outer, const MayflyAffine *inner)
{
  MayflyAffine self = { .origin = mayfly_affine_point (outer, inner->origin) };

  for (int axis = 0; axis < 3; axis++)
    self.axes[axis] = mayfly_affine_direction (outer, inner->axes[axis]);
  return self;
}

float
mayfly_affine_reach (const MayflyAffine *self)
{
  return fmaxf (vec_length (self->axes[0]), fmaxf (vec_length (self->axes[1]), vec_length (self->axes[2])));
}

/* Finds the axes that add nothing to those before them, and for each a unit vector that the others lack. */
static void
find_flat_axes (const MayflyAffine *self, float sliver, gboolean *flat, MayflyVec *missing)
{
  MayflyVec spanned[3];
  int count = 0;

  for (int axis = 0; axis < 3; axis++)
    {
      MayflyVec rest = self->axes[axis];

      for (int i = 0; i < count; i++)
        rest = vec_along (rest, spanned[i], -vec_dot (rest, spanned[i]));
      flat[axis] = !(vec_length (rest) > sliver);
      if (!flat[axis])
        spanned[count++] = vec_unit_or (rest, vec_axis (axis));
    }

  for (int axis = 0; axis < 3; axis++)
    if (flat[axis])
      {
        spanned[count] = count == 0   ? vec_axis (0)
                         : count == 1 ? vec_perpendicular (spanned[0])
                                      : vec_cross (spanned[0], spanned[1]);
        missing[axis] = spanned[count++];
      }
}

/* The rows of the inverse. With @thicken a flat axis counts as a sliver; without, it is left out. */
static void
find_inverse_rows (const MayflyAffine *self, gboolean thicken, MayflyVec *rows)
{
  float sliver = fmaxf (1e-5f * mayfly_affine_reach (self), 1e-9f);
  MayflyVec axes[3];
  gboolean flat[3];

  find_flat_axes (self, sliver, flat, axes);
  for (int axis = 0; axis < 3; axis++)
    if (!flat[axis])
      axes[axis] = self->axes[axis];
    else if (thicken)
      axes[axis] = vec_along (self->axes[axis], axes[axis], 2 * sliver);

  for (int axis = 0; axis < 3; axis++)
    {
      MayflyVec normal = vec_cross (axes[(axis + 1) % 3], axes[(axis + 2) % 3]);

      rows[axis] = vec_scale (normal, flat[axis] && !thicken ? 0 : 1 / vec_dot (normal, axes[axis]));
    }
}

MayflyAffine
mayfly_affine_invert (const MayflyAffine *self)
{
  MayflyAffine inverse;
  MayflyVec rows[3];

  find_inverse_rows (self, TRUE, rows);
  for (int axis = 0; axis < 3; axis++)
    inverse.axes[axis] = vec (vec_get (rows[0], axis), vec_get (rows[1], axis), vec_get (rows[2], axis));
  inverse.origin = vec_scale (mayfly_affine_direction (&inverse, self->origin), -1);
  return inverse;
}

MayflyVec
mayfly_affine_solve (const MayflyAffine *self, MayflyVec direction)
{
  MayflyVec rows[3];

  find_inverse_rows (self, FALSE, rows);
  return vec (vec_dot (rows[0], direction), vec_dot (rows[1], direction), vec_dot (rows[2], direction));
}
