/* Graphene's vectors by value, so that a formula reads as one expression, and the affine maps of nodes. */

#pragma once

#include <glib.h>
#include <graphene.h>
#include <math.h>

G_BEGIN_DECLS

#define MAYFLY_DEGREE (G_PI / 180)

typedef graphene_vec3_t MayflyVec;

static inline MayflyVec
vec (float x, float y, float z)
{
  MayflyVec result;
  graphene_vec3_init (&result, x, y, z);
  return result;
}

/* The unit vector along X, Y or Z. */
static inline MayflyVec
vec_axis (int axis)
{
  return vec (axis == 0, axis == 1, axis == 2);
}

static inline float
vec_get (MayflyVec a, int axis)
{
  float components[3];
  graphene_vec3_to_float (&a, components);
  return components[axis];
}

static inline MayflyVec
vec_add (MayflyVec a, MayflyVec b)
{
  graphene_vec3_add (&a, &b, &a);
  return a;
}

static inline MayflyVec
vec_sub (MayflyVec a, MayflyVec b)
{
  graphene_vec3_subtract (&a, &b, &a);
  return a;
}

static inline MayflyVec
vec_scale (MayflyVec a, float factor)
{
  graphene_vec3_scale (&a, factor, &a);
  return a;
}

/* The point @distance times @direction away from @origin. */
static inline MayflyVec
vec_along (MayflyVec origin, MayflyVec direction, float distance)
{
  return vec_add (origin, vec_scale (direction, distance));
}

static inline MayflyVec
vec_cross (MayflyVec a, MayflyVec b)
{
  graphene_vec3_cross (&a, &b, &a);
  return a;
}

static inline float
vec_dot (MayflyVec a, MayflyVec b)
{
  return graphene_vec3_dot (&a, &b);
}

static inline float
vec_length (MayflyVec a)
{
  return sqrtf (vec_dot (a, a));
}

/* @a at unit length, or @fallback where @a has no direction. */
static inline MayflyVec
vec_unit_or (MayflyVec a, MayflyVec fallback)
{
  float length = vec_length (a);
  return length > 1e-12f && isfinite (length) ? vec_scale (a, 1 / length) : fallback;
}

/* Some unit vector at right angles to the unit vector @a. */
static inline MayflyVec
vec_perpendicular (MayflyVec a)
{
  return vec_unit_or (vec_cross (a, vec_axis (fabsf (vec_get (a, 1)) < 0.9f ? 1 : 0)), vec_axis (0));
}

/* The point at @radians on the ellipse with the half axes @u and @v. */
static inline MayflyVec
vec_on_ellipse (MayflyVec centre, MayflyVec u, MayflyVec v, float radians)
{
  return vec_along (vec_along (centre, u, cosf (radians)), v, sinf (radians));
}

/* @a turned about the unit vector @axis. */
static inline MayflyVec
vec_turn (MayflyVec a, MayflyVec axis, float radians)
{
  MayflyVec parallel = vec_scale (axis, vec_dot (a, axis));
  return vec_on_ellipse (parallel, vec_sub (a, parallel), vec_cross (axis, a), radians);
}

typedef struct
{
  MayflyVec origin;
  MayflyVec direction;
} MayflyRay;

/* Kept as axes, not as a graphene_matrix_t, whose inverse gives up on a node that is merely small. */
typedef struct
{
  MayflyVec axes[3];
  MayflyVec origin;
} MayflyAffine;

MayflyAffine mayfly_affine_identity (void);

/* From an MfNodeState's `matrix`. */
MayflyAffine mayfly_affine_from_matrix (const float *matrix);

/* From a unit quaternion x, y, z, w. */
MayflyAffine mayfly_affine_from_quaternion (const float *quaternion);

/* From a node's `rotation`: degrees about Z, then X, then Y. */
MayflyAffine mayfly_affine_from_angles (const double *angles);

/* From a node's `position`, `rotation` and `scale`. */
MayflyAffine mayfly_affine_from_parts (const double *position, const double *rotation, const double *scale);

MayflyAffine mayfly_affine_multiply (const MayflyAffine *outer, const MayflyAffine *inner);
MayflyVec mayfly_affine_direction (const MayflyAffine *self, MayflyVec direction);
MayflyVec mayfly_affine_point (const MayflyAffine *self, MayflyVec point);

/* The length of the longest axis. */
float mayfly_affine_reach (const MayflyAffine *self);

/* An axis of no length counts as a very short one, so a flat node has an inverse too. */
MayflyAffine mayfly_affine_invert (const MayflyAffine *self);

/* The local direction that comes nearest to @direction in the world. It has nothing along a flat axis. */
MayflyVec mayfly_affine_solve (const MayflyAffine *self, MayflyVec direction);

G_END_DECLS
