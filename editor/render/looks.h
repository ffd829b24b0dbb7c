/* What the shapes and materials of one level look like: those built in, and those of its `models` and `materials`.
 * Immutable, so make a new one when an asset has changed. */

#pragma once

#include <mayfly/mayfly-tools.h>

#include "render/models.h"

G_BEGIN_DECLS

/* A game's own material. */
typedef struct
{
  MayflyImage *image; /* or NULL */
  MfBlend blend;
  gboolean lit;
  int frames[2];
} MayflySurface;

typedef struct MayflyLooks MayflyLooks;

/* Reads the files on this thread. */
MayflyLooks *mayfly_looks_load (MfLevel *level);

/* Has the files read on other threads, and makes do without those that are not there yet. See assets/asset.h. */
MayflyLooks *mayfly_looks_watch (MfLevel *level);

void mayfly_looks_free (MayflyLooks *self);

/* Whether any file is still being read for the first time. */
gboolean mayfly_looks_is_loading (const MayflyLooks *self);

/* Returns: (transfer none): a sentence on each file that something is amiss with */
const GPtrArray *mayfly_looks_get_problems (const MayflyLooks *self);

guint mayfly_looks_count_triangles (const MayflyLooks *self);

/* In these, @self may be %NULL. */

/* Returns: the placeholder for a shape that has no other */
const MayflyModel *mayfly_looks_get_model (const MayflyLooks *self, int shape);

/* Returns: %NULL for a built-in material, and for one that the level does not describe */
const MayflySurface *mayfly_looks_get_surface (const MayflyLooks *self, int material);

/* Whether @asset, a MayflyMesh or a MayflyImage, is one of its own. */
gboolean mayfly_looks_holds (const MayflyLooks *self, gconstpointer asset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MayflyLooks, mayfly_looks_free)

G_END_DECLS
