/* Turns a scene's shapes, props and trails into batches to draw: culled, given a level of detail, and put in order. */

#pragma once

#include "render/scene.h"
#include "render/styles.h"

G_BEGIN_DECLS

typedef struct
{
  float rows[3][4]; /* to world space */
  /* The first's alpha is the opacity, and the second's the MfMaterial. With a MayflySurface, the second's and the
   * third's are the column and the row of the frame. */
  MfColor colors[MF_MAX_PARTS];
} MayflyInstance;

/* Detail falls with size on screen. Before these come the levels of the model's mesh. */
enum
{
  MAYFLY_DETAIL_SPRITE = MAYFLY_MESH_DETAILS, /* one point, in which a shader traces the model */
  MAYFLY_DETAIL_DOT,                          /* one point of one colour */
  MAYFLY_DETAIL_COUNT,
};

typedef enum
{
  MAYFLY_PIECES_ALL,
  MAYFLY_PIECES_SOLID,
  MAYFLY_PIECES_BLENDING,
} MayflyPieces;

/* One instanced draw for each piece of its model. */
typedef struct
{
  MayflyGroup group;
  int detail;
  MayflyPieces pieces;
  gboolean translucent;
  guint first, count; /* of the instances or, for trails, of the ribbons' vertices */
} MayflyBatch;

typedef struct
{
  const MayflyView *view;
  float scale;          /* device pixels to one of the view's */
  float largest_sprite; /* the widest point that the driver draws */
  gboolean for_shadows; /* whether to gather only what casts one, and roughly */
} MayflyLens;

typedef struct
{
  GArray *instances; /* of MayflyInstance */
  GArray *ribbons;   /* of MayflyRibbonVertex */
  GArray *batches;   /* of MayflyBatch: the opaque ones, then the translucent from back to front */
  /* Whether opaque sprites go from back to front too, so that their edges can blend. That smooths a draft of few shapes
   * for much less than multisampling costs. */
  gboolean softened;

  MayflyStyles styles;
  GArray *candidates, *scratch;
} MayflyInstances;

void mayfly_instances_init (MayflyInstances *self);
void mayfly_instances_clear (MayflyInstances *self);
void mayfly_instances_gather (MayflyInstances *self, const MayflyScene *scene, const MayflyLens *lens);

G_END_DECLS
