/* The triangles of a model, at several levels of detail. Immutable once finished, so any thread may read it. */

#pragma once

#include "assets/image.h"

G_BEGIN_DECLS

#define MAYFLY_MESH_DETAILS 7

typedef struct
{
  float position[3];
  float normal[3]; /* zeros for that of the triangle */
  float uv[2];     /* of a built-in shape: the number of its part, and 1 if it is curved there */
  MfColor color;
} MayflyVertex;

typedef enum
{
  MAYFLY_ALPHA_IGNORED,
  MAYFLY_ALPHA_CUTS,
  MAYFLY_ALPHA_BLENDS,
} MayflyAlpha;

/* How a piece is coloured, beyond the colours of its vertices. */
typedef struct
{
  MayflyImage *image; /* or NULL */
  guint wrap[2];      /* as OpenGL and glTF number them */
  gboolean pixelated;
  MayflyAlpha alpha;
  float cutoff;
  gboolean two_sided;
  gboolean unlit;
  float finish;      /* from matte at 0, through shiny at 1, to metallic at 2 */
  float emission[3]; /* linear */
} MayflyCoat;

typedef struct
{
  guint first, count; /* of the indices */
} MayflySpan;

/* All the triangles of one coat, which are one draw. */
typedef struct
{
  MayflyCoat coat;
  MayflySpan spans[MAYFLY_MESH_DETAILS];
} MayflyPiece;

typedef struct
{
  GArray *vertices; /* of MayflyVertex */
  GArray *indices;  /* of guint32 */
  GArray *pieces;   /* of MayflyPiece */

  /* Set by mayfly_mesh_finish(). */
  float errors[MAYFLY_MESH_DETAILS]; /* how far each level of detail strays from the first */
  guint triangles[MAYFLY_MESH_DETAILS];
  float low[3], high[3];
  float radius; /* about the origin */
  MfColor mean;
  gboolean blends; /* whether any piece does */
  GArray *clusters;
} MayflyMesh;

MayflyMesh *mayfly_mesh_new (void);
MayflyMesh *mayfly_mesh_ref (MayflyMesh *self);
void mayfly_mesh_unref (MayflyMesh *self);

/* Adds triangles that have one coat. It takes a reference to the coat's image. */
void mayfly_mesh_add_piece (MayflyMesh *self, const MayflyCoat *coat, const MayflyVertex *vertices, guint vertex_count,
                            const guint32 *indices, guint index_count);

/* Measures the mesh, and works out its simpler forms. That takes seconds for millions of triangles. */
void mayfly_mesh_finish (MayflyMesh *self);

/* Finds the first triangle beyond @near that faces a ray, or is two-sided.
 *
 * Returns: how far it is, in lengths of @direction, or infinity */
float mayfly_mesh_hit (const MayflyMesh *self, const float *origin, const float *direction, float near);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MayflyMesh, mayfly_mesh_unref)

G_END_DECLS
