/* What each shape is made of. */

#include "render/models.h"

#define CUBE(...)                                                                                                      \
  {                                                                                                                    \
    MAYFLY_SOLID_CUBE, 0.5f, 0,                                                                                        \
    {                                                                                                                  \
      __VA_ARGS__                                                                                                      \
    }                                                                                                                  \
  }
#define CAPSULE(...)                                                                                                   \
  {                                                                                                                    \
    MAYFLY_SOLID_CAPSULE, 0.5f, 0.5f,                                                                                  \
    {                                                                                                                  \
      __VA_ARGS__                                                                                                      \
    }                                                                                                                  \
  }
#define SPHERE(diameter)                                                                                               \
  {                                                                                                                    \
    MAYFLY_SOLID_CAPSULE, (diameter) / 2, 0,                                                                           \
    {                                                                                                                  \
      0                                                                                                                \
    }                                                                                                                  \
  }
#define CUBE_RADIUS 0.8661f

const MayflyModel mayfly_models[MAYFLY_MODEL_COUNT] = {
  [MF_SHAPE_CUBE] = { CUBE_RADIUS, 1, { CUBE (0) } },
  [MF_SHAPE_SPHERE] = { 0.5f, 1, { SPHERE (1.0f) } },
  [MF_SHAPE_CAPSULE] = { 1, 1, { CAPSULE (0) } },
  [MF_SHAPE_CUBE_SPHERE] = { CUBE_RADIUS, 2, { CUBE (0), SPHERE (1.35f) } },
  [MF_SHAPE_CAPSULE_CROSS] = { 1, 3, { CAPSULE (0), CAPSULE (90, 0, 0), CAPSULE (0, 0, 90) } },
  [MF_SHAPE_CUBE_CLUSTER] = { CUBE_RADIUS, 3, { CUBE (45, 0, 0), CUBE (0, 45, 0), CUBE (0, 0, 45) } },
  [MAYFLY_MODEL_PLACEHOLDER] = { 0.65f, 1, { { MAYFLY_SOLID_DIAMOND, 0.65f, 0, { 0 } } } },
};

/* Narrows the span to where the ray is within @half_width of the plane through the centre. */
static void
clip_to_slab (MayflyRay ray, MayflyVec normal, float half_width, float *enter, float *leave)
{
  float height = vec_dot (ray.origin, normal), climb = vec_dot (ray.direction, normal);

  if (climb != 0)
    {
      *enter = fmaxf (*enter, -height / climb - half_width / fabsf (climb));
      *leave = fminf (*leave, -height / climb + half_width / fabsf (climb));
    }
  else if (fabsf (height) > half_width)
    *leave = -INFINITY;
}

/* The span is that of the ball, among those that sweep out the capsule, that the ray passes nearest to. */
static gboolean
hit_capsule (const MayflyPart *self, MayflyRay ray, float *enter, float *leave)
{
  float speed = vec_length (ray.direction);
  MayflyVec direction = vec_scale (ray.direction, 1 / speed);
  float middle = -vec_dot (ray.origin, direction), slope = vec_get (direction, 1);
  MayflyVec nearest = vec_along (ray.origin, direction, middle);
  float height = CLAMP (vec_get (nearest, 1) / fmaxf (1 - slope * slope, 1e-6f), -self->half_length, self->half_length);
  float miss = vec_length (vec_sub (vec_along (nearest, direction, height * slope), vec (0, height, 0)));

  if (!(miss <= self->radius))
    return FALSE;

  float half_chord = sqrtf (self->radius * self->radius - miss * miss);

  *enter = (middle + height * slope - half_chord) / speed;
  *leave = (middle + height * slope + half_chord) / speed;
  return TRUE;
}

gboolean
mayfly_part_hit (const MayflyPart *self, MayflyRay ray, float *enter, float *leave)
{
  if (self->solid == MAYFLY_SOLID_CAPSULE)
    return hit_capsule (self, ray, enter, leave);

  *enter = -INFINITY;
  *leave = INFINITY;
  if (self->solid == MAYFLY_SOLID_CUBE)
    for (int axis = 0; axis < 3; axis++)
      clip_to_slab (ray, vec_axis (axis), self->radius, enter, leave);
  else
    for (int face = 0; face < 4; face++)
      clip_to_slab (ray, vec (face & 1 ? 1 : -1, 1, face & 2 ? 1 : -1), self->radius, enter, leave);
  return *enter <= *leave;
}
