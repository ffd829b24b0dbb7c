/* What each shape is made of. Meshes, sprites and picking all come from this one description. */

#pragma once

#include "assets/mesh.h"
#include "render/camera.h"

G_BEGIN_DECLS

typedef enum
{
  MAYFLY_SOLID_CUBE,
  MAYFLY_SOLID_CAPSULE, /* along Y; a sphere is one of no length */
  MAYFLY_SOLID_DIAMOND,
  MAYFLY_SOLID_QUAD,     /* across Z */
  MAYFLY_SOLID_CYLINDER, /* along Y */
  MAYFLY_SOLID_CONE,     /* pointing up Y */
} MayflySolid;

typedef struct
{
  MayflySolid solid;
  float radius;      /* half a cube's side */
  float half_length; /* of a cylinder, a cone, or a capsule's straight piece */
  double angles[3];
} MayflyPart;

typedef struct
{
  float radius; /* of the sphere about its origin that holds it */

  /* A built-in shape. */
  int part_count;
  MayflyPart parts[MF_MAX_PARTS];

  /* One from a file. */
  MayflyMesh *mesh;
  float scale;
  gboolean tint;
} MayflyModel;

/* Returns: the model of an MfShapeKind, or the placeholder for a game's own shape */
const MayflyModel *mayfly_model_get_built_in (int shape);

/* Whether a shader can trace it within one point. */
static inline gboolean
mayfly_model_is_traced (const MayflyModel *self)
{
  return self->mesh == NULL && self->parts[0].solid <= MAYFLY_SOLID_DIAMOND;
}

static inline gboolean
mayfly_model_is_quad (const MayflyModel *self)
{
  return self->parts[0].solid == MAYFLY_SOLID_QUAD;
}

/* Takes the box of side 1 to the one around a model that stands at @world. That of a built-in shape is of side 1. */
MayflyAffine mayfly_model_get_box (const MayflyModel *self, const MayflyAffine *world);

/* How far below its origin the model that stands at @world reaches. A model from a file counts as its box. */
float mayfly_model_get_depth (const MayflyModel *self, const MayflyAffine *world);

/* @ray: one of @view's, which may start beyond what the view shows
 * Returns: how far along it the model that stands at @world is first seen, or infinity */
float mayfly_model_hit (const MayflyModel *self, const MayflyAffine *world, const MayflyView *view, MayflyRay ray);

/* @ray in the space that @frame takes to the world. */
MayflyRay mayfly_ray_within (const MayflyAffine *frame, MayflyRay ray);

/* Where the line of @ray, in the part's own space, enters and leaves it, in lengths of the ray's direction.
 *
 * Returns: %FALSE if it misses */
gboolean mayfly_part_hit (const MayflyPart *self, MayflyRay ray, float *enter, float *leave);

G_END_DECLS
