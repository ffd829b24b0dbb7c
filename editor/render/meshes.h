/* Triangles for every model, at each level of detail. */

#pragma once

#include "render/models.h"

G_BEGIN_DECLS

/* Detail falls with size on screen. The first three are meshes. */
typedef enum
{
  MAYFLY_DETAIL_FINE,
  MAYFLY_DETAIL_MEDIUM,
  MAYFLY_DETAIL_COARSE,
  MAYFLY_DETAIL_SPRITE, /* one point, in which a shader traces the model */
  MAYFLY_DETAIL_DOT,    /* one point of one colour */
  MAYFLY_DETAIL_COUNT,
} MayflyDetail;

typedef struct
{
  float position[3];
  float normal[3];
  float part;
  float curved; /* 1 or 0 */
} MayflyMeshVertex;

typedef struct
{
  GArray *vertices; /* of MayflyMeshVertex */
  GArray *indices;  /* of guint16 */
  struct
  {
    guint first, count;
  } spans[MAYFLY_MODEL_COUNT][MAYFLY_DETAIL_SPRITE]; /* of the indices */
} MayflyMeshes;

void mayfly_meshes_init (MayflyMeshes *self);

/* Frees the arrays. The spans stay. */
void mayfly_meshes_clear (MayflyMeshes *self);

G_END_DECLS
