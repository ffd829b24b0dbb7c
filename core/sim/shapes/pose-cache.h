/* The dense rows from which poses are computed, and the arrays that they are computed into.
 *
 * All of this can be drawn again from the population, and is brought up to date only when someone looks. The layout of
 * a row is the kernels' own: kernels/rows.h. */

#pragma once

#include "sim/storage/array.h"

#include <mayfly/mayfly.h>

typedef MF_ARRAY (float) MfFloats;

typedef struct
{
  guint32 count;    /* rows in use */
  MfNumbers row_of; /* by slot: its row plus 1, or 0 */

  /* Blocks of rows, as 32-bit words. The last two are empty in a level that has no use for them. */
  MfNumbers rows;
  MfNumbers accelerations;
  MfNumbers fades;

  /* By row, computed on each look. */
  MfFloats position[3];
  MfFloats rotation[4];
  MfFloats size;
  MfFloats opacity;

  /* By row, kept. */
  MF_ARRAY (guint16) shape, material, zone;
  MF_ARRAY (MfColor) color[MF_MAX_PARTS];
  MF_ARRAY (guint8) phase;
  MF_ARRAY (MfShapeId) id;

  MfNumbers holes;   /* scratch: rows whose shapes are gone */
  MfNumbers undrawn; /* scratch: slots whose rows must be drawn */

  MfPoses view;
} MfPoseCache;

void mf_pose_cache_empty (MfPoseCache *cache);
void mf_pose_cache_free (MfPoseCache *cache);
gsize mf_pose_cache_memory (const MfPoseCache *cache);

/* Gives every shape a row that is up to date. */
void mf_pose_cache_update (MfSim *sim);

static inline guint32
mf_pose_cache_row (const MfPoseCache *cache, guint32 slot)
{
  return cache->row_of.items[slot] - 1;
}
