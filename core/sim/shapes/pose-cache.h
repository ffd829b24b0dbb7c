/* The dense rows from which poses are computed, and the arrays that they are computed into.
 *
 * All of this can be drawn again from the population, and is brought up to date only when someone looks. The layout of
 * a row is the kernels' own: kernels/rows.h. */

#pragma once

#include "base/array.h"
#include "sim/batches.h"

#include <mayfly/runtime.h>

/* The columns that are computed on each look. */
typedef enum
{
  MF_COLUMN_POSITION,     /* three of these */
  MF_COLUMN_ROTATION = 3, /* four */
  MF_COLUMN_SIZE = 7,
  MF_COLUMN_OPACITY,
  MF_COLUMN_COUNT,
} MfColumn;

typedef struct
{
  uint32_t count;   /* rows in use */
  MfNumbers row_of; /* by slot: its row plus 1, or 0 */

  /* Blocks of rows, as 32-bit words. The last three are empty in a level that has no use for them. */
  MfNumbers rows;
  MfNumbers accelerations;
  MfNumbers fades;
  MfNumbers flights;

  MF_ARRAY (float) computed; /* column after column */
  uint32_t stride;           /* from one column to the next */

  /* By row, kept. */
  MF_ARRAY (uint16_t) shape, material, zone;
  MF_ARRAY (MfColor) color[MF_MAX_PARTS];
  MF_ARRAY (uint8_t) phase;
  MF_ARRAY (uint8_t) billboard; /* empty in a level without any */
  MF_ARRAY (MfShapeId) id;

  MfNumbers holes;   /* scratch: rows whose shapes are gone */
  MfNumbers undrawn; /* scratch: slots whose rows must be drawn */

  MF_ARRAY (float) progress;
  MfPoses view;
  MfBatches batches;
} MfPoseCache;

void mf_pose_cache_empty (MfPoseCache *cache);

/* Gives every shape a row that is up to date, unless memory has run out. */
bool mf_pose_cache_update (MfSim *sim);

static inline uint32_t
mf_pose_cache_row (const MfPoseCache *cache, uint32_t slot)
{
  return cache->row_of.items[slot] - 1;
}

static inline float *
mf_pose_cache_column (const MfPoseCache *cache, int column)
{
  return &cache->computed.items[(size_t) column * cache->stride];
}
