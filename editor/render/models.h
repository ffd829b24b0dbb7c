/* What each shape is made of. Meshes, sprites and picking all come from this one description. */

#pragma once

#include <mayfly/mayfly.h>

#include "render/vector.h"

G_BEGIN_DECLS

/* Models are numbered as MfShapeKind, followed by the one that stands for a game's own shapes. */
#define MAYFLY_MODEL_PLACEHOLDER (MF_SHAPE_CUBE_CLUSTER + 1)
#define MAYFLY_MODEL_COUNT (MAYFLY_MODEL_PLACEHOLDER + 1)

typedef enum
{
  MAYFLY_SOLID_CUBE,
  MAYFLY_SOLID_CAPSULE, /* along Y; a sphere is one of no length */
  MAYFLY_SOLID_DIAMOND,
} MayflySolid;

typedef struct
{
  MayflySolid solid;
  float radius;      /* half a cube's side */
  float half_length; /* of a capsule's straight piece */
  double angles[3];
} MayflyPart;

typedef struct
{
  float radius; /* of the sphere that holds it */
  int part_count;
  MayflyPart parts[MF_MAX_PARTS];
} MayflyModel;

extern const MayflyModel mayfly_models[MAYFLY_MODEL_COUNT];

static inline int
mayfly_model_of_shape (int shape)
{
  return MIN (shape, MAYFLY_MODEL_PLACEHOLDER);
}

/* Where the line of @ray, in the part's own space, enters and leaves it, in lengths of the ray's direction.
 *
 * Returns: %FALSE if it misses */
gboolean mayfly_part_hit (const MayflyPart *self, MayflyRay ray, float *enter, float *leave);

G_END_DECLS
