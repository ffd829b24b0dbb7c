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

static const MayflyModel placeholder = { 0.65f, 1, { { MAYFLY_SOLID_DIAMOND, 0.65f } } };

static const MayflyModel built_in[] = {
  [MF_SHAPE_CUBE] = { CUBE_RADIUS, 1, { CUBE (0) } },
  [MF_SHAPE_SPHERE] = { 0.5f, 1, { SPHERE (1.0f) } },
  [MF_SHAPE_CAPSULE] = { 1, 1, { CAPSULE (0) } },
  [MF_SHAPE_CUBE_SPHERE] = { CUBE_RADIUS, 2, { CUBE (0), SPHERE (1.35f) } },
  [MF_SHAPE_CAPSULE_CROSS] = { 1, 3, { CAPSULE (0), CAPSULE (90, 0, 0), CAPSULE (0, 0, 90) } },
  [MF_SHAPE_CUBE_CLUSTER] = { CUBE_RADIUS, 3, { CUBE (45, 0, 0), CUBE (0, 45, 0), CUBE (0, 0, 45) } },
  [MF_SHAPE_QUAD] = { G_SQRT2 / 2, 1, { { MAYFLY_SOLID_QUAD, 0.5f } } },
  [MF_SHAPE_CYLINDER] = { G_SQRT2 / 2, 1, { { MAYFLY_SOLID_CYLINDER, 0.5f, 0.5f } } },
  [MF_SHAPE_CONE] = { G_SQRT2 / 2, 1, { { MAYFLY_SOLID_CONE, 0.5f, 0.5f } } },
};

const MayflyModel *
mayfly_model_get_built_in (int shape)
{
  return (guint) shape < G_N_ELEMENTS (built_in) ? &built_in[shape] : &placeholder;
}

MayflyAffine
mayfly_model_get_box (const MayflyModel *self, const MayflyAffine *world)
{
  MayflyAffine box = mayfly_affine_identity ();

  for (int axis = 0; self->mesh != NULL && axis < 3; axis++)
    {
      float low = self->mesh->low[axis] * self->scale, high = self->mesh->high[axis] * self->scale;

      box.origin = vec_along (box.origin, vec_axis (axis), (low + high) / 2);
      box.axes[axis] = vec_scale (vec_axis (axis), high - low);
    }
  return mayfly_affine_multiply (world, &box);
}

static float
get_part_depth (const MayflyPart *self, const MayflyAffine *world)
{
  MayflyAffine turn = mayfly_affine_from_angles (self->angles);
  MayflyAffine frame = mayfly_affine_multiply (world, &turn);
  float x = fabsf (vec_get (frame.axes[0], 1)), y = fabsf (vec_get (frame.axes[1], 1));
  float z = fabsf (vec_get (frame.axes[2], 1));

  if (self->solid == MAYFLY_SOLID_CUBE)
    return self->radius * (x + y + z);
  if (self->solid == MAYFLY_SOLID_QUAD)
    return self->radius * (x + y);
  if (self->solid == MAYFLY_SOLID_CYLINDER || self->solid == MAYFLY_SOLID_CONE)
    return self->half_length * y + self->radius * hypotf (x, z);
  return self->half_length * y + self->radius * vec_length (vec (x, y, z));
}

float
mayfly_model_get_depth (const MayflyModel *self, const MayflyAffine *world)
{
  float depth = 0;

  if (self->mesh != NULL)
    {
      MayflyAffine box = mayfly_model_get_box (self, world);

      return get_part_depth (built_in[MF_SHAPE_CUBE].parts, &box) + vec_get (vec_sub (world->origin, box.origin), 1);
    }
  for (int i = 0; i < self->part_count; i++)
    depth = fmaxf (depth, get_part_depth (&self->parts[i], world));
  return depth;
}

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

/* Narrows the span to where the ray is no farther from the Y axis than @radius + @flare × y. Within the span, that is
 * not negative. */
static void
clip_to_round (MayflyRay ray, float radius, float flare, float *enter, float *leave)
{
  double x = vec_get (ray.origin, 0), z = vec_get (ray.origin, 2), r = radius + flare * vec_get (ray.origin, 1);
  double dx = vec_get (ray.direction, 0), dz = vec_get (ray.direction, 2), dr = flare * vec_get (ray.direction, 1);
  double a = dx * dx + dz * dz - dr * dr, b = x * dx + z * dz - r * dr, c = x * x + z * z - r * r;
  double root = sqrt (b * b - a * c), first = (-b - root) / a, second = (-b + root) / a;

  if (a > 0 && root >= 0)
    {
      *enter = fmax (*enter, first);
      *leave = fmin (*leave, second);
    }
  /* A ray that is steeper than a cone's side crosses it once, and stays inside towards its base. */
  else if (a < 0 && dr > 0)
    *enter = fmax (*enter, root >= 0 ? first : -b / a);
  else if (a < 0)
    *leave = fmin (*leave, root >= 0 ? second : -b / a);
  else if (a > 0 || c > 0)
    *leave = -INFINITY;
}

gboolean
mayfly_part_hit (const MayflyPart *self, MayflyRay ray, float *enter, float *leave)
{
  *enter = -INFINITY;
  *leave = INFINITY;
  switch (self->solid)
    {
    case MAYFLY_SOLID_CAPSULE:
      return hit_capsule (self, ray, enter, leave);
    case MAYFLY_SOLID_CUBE:
    case MAYFLY_SOLID_QUAD:
      for (int axis = 0; axis < 3; axis++)
        clip_to_slab (ray, vec_axis (axis), axis == 2 && self->solid == MAYFLY_SOLID_QUAD ? 0 : self->radius, enter,
                      leave);
      break;
    case MAYFLY_SOLID_DIAMOND:
      for (int face = 0; face < 4; face++)
        clip_to_slab (ray, vec (face & 1 ? 1 : -1, 1, face & 2 ? 1 : -1), self->radius, enter, leave);
      break;
    case MAYFLY_SOLID_CYLINDER:
      clip_to_slab (ray, vec_axis (1), self->half_length, enter, leave);
      clip_to_round (ray, self->radius, 0, enter, leave);
      break;
    case MAYFLY_SOLID_CONE:
      clip_to_slab (ray, vec_axis (1), self->half_length, enter, leave);
      clip_to_round (ray, self->radius / 2, -self->radius / (2 * self->half_length), enter, leave);
      break;
    }
  return *enter <= *leave;
}

MayflyRay
mayfly_ray_within (const MayflyAffine *frame, MayflyRay ray)
{
  MayflyAffine inverse = mayfly_affine_invert (frame);

  return (MayflyRay){ mayfly_affine_direction (&inverse, vec_sub (ray.origin, frame->origin)),
                      mayfly_affine_direction (&inverse, ray.direction) };
}

float
mayfly_model_hit (const MayflyModel *self, const MayflyAffine *world, const MayflyView *view, MayflyRay ray)
{
  MayflyRay local = mayfly_ray_within (world, ray);
  float nearest = INFINITY, enter, leave, origin[3], direction[3];

  if (self->mesh != NULL)
    {
      local = (MayflyRay){ vec_scale (local.origin, 1 / self->scale), vec_scale (local.direction, 1 / self->scale) };
      graphene_vec3_to_float (&local.origin, origin);
      graphene_vec3_to_float (&local.direction, direction);
      return mayfly_mesh_hit (self->mesh, origin, direction, view->near);
    }
  for (int part = 0; part < self->part_count; part++)
    {
      MayflyAffine turn = mayfly_affine_from_angles (self->parts[part].angles);

      if (mayfly_part_hit (&self->parts[part], mayfly_ray_within (&turn, local), &enter, &leave) && enter > view->near)
        nearest = fminf (nearest, enter);
    }
  return nearest;
}
