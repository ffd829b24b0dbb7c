/* Turns a scene's shapes and props into batches to draw: culled, given a level of detail, and put in order. */

#pragma once

#include "render/meshes.h"
#include "render/scene.h"

G_BEGIN_DECLS

typedef struct
{
  float rows[3][4];             /* to world space */
  MfColor colors[MF_MAX_PARTS]; /* the first's alpha is the opacity, and the second's the MfMaterial */
} MayflyInstance;

typedef struct
{
  int model;
  MayflyDetail detail;
  gboolean translucent;
  guint first, count;
} MayflyBatch;

typedef struct
{
  GArray *instances;  /* of MayflyInstance */
  GArray *batches;    /* of MayflyBatch: the opaque ones, then the translucent from back to front */
  GArray *candidates; /* scratch */
  /* Whether the opaque ones go from back to front too, so that the edges of sprites can blend. That smooths a draft of
   * few shapes for much less than multisampling costs. */
  gboolean softened;
} MayflyInstances;

void mayfly_instances_init (MayflyInstances *self);
void mayfly_instances_clear (MayflyInstances *self);

/* @scale: device pixels to one of the view's
 * @largest_sprite: the widest point that the driver draws */
void mayfly_instances_gather (MayflyInstances *self, const MayflyScene *scene, const MayflyView *view, float scale,
                              float largest_sprite);

G_END_DECLS
