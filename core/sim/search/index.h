/* An index of where the shapes are, built when a game first asks in a tick.
 *
 * Entries are sorted into the cells of a grid, row by row, and boxes are laid around runs of them only for rays and
 * nearest shapes. A game that kills and spawns between its questions does not have it built again: the shapes that have
 * changed are kept loose beside it. */

#pragma once

#include "sim/shapes/population.h"

#define MF_INDEX_BINS 1024
#define MF_INDEX_FAN_BITS 3
#define MF_INDEX_MOST_TIERS 10

typedef struct
{
  float centre[3];
  uint32_t slot : MF_SLOT_BITS;
  uint32_t layer : 6;
} MfIndexEntry;

typedef struct
{
  MfIndexEntry entry;
  float radius;
  MfShapeId id; /* MF_NO_SHAPE for a slot that is now free */
  uint8_t flags, phase;
} MfLooseShape;

/* Cells are not all of one width, but hold about as many shapes each, so that a far straggler costs nothing. */
typedef struct
{
  float start, bins_a_metre;
  uint32_t cell_count;
  uint32_t stride;
  uint32_t offsets[MF_INDEX_BINS]; /* by bin: its cell, times the stride */
} MfIndexAxis;

/* Around the bounding spheres of some entries, or around some boxes of the tier below. */
typedef struct
{
  float low[3], high[3];
  uint32_t layers;
} MfIndexBox;

/* All on which positions and sizes depend. */
typedef struct
{
  uint64_t clock, shifts, moves; /* a change of these may move any shape */
  uint64_t spawned, population, living;
} MfIndexMoment;

typedef struct
{
  bool is_built, has_boxes, has_poses;
  MfIndexMoment seen_at, posed_at;
  float posed_blend;

  MfIndexAxis *axes;
  MfNumbers starts; /* by cell, and one more: its first entry */
  MF_ARRAY (MfIndexEntry) entries;

  MF_ARRAY (float) radii; /* by entry */
  MF_ARRAY (MfIndexBox) boxes;
  uint32_t tier_starts[MF_INDEX_MOST_TIERS + 1];
  int top_tier;

  MF_ARRAY (MfLooseShape) loose;
  MfBitSet overruled; /* their slots, whose entries no longer count */

  MfNumbers numbers; /* scratch: the cell of each row, or the entries that a question has found */
  MfBirthList found, spare;
} MfIndex;

static inline void
mf_index_forget (MfIndex *index)
{
  index->is_built = index->has_poses = false;
}

/* Called when poses have been computed, so that the index can use them. */
void mf_index_note_poses (MfSim *sim, float blend);

/* Returns false if memory has run out. */
bool mf_index_update (MfSim *sim, bool with_boxes);

static inline bool
mf_index_is_overruled (const MfIndex *index, uint32_t slot)
{
  return index->loose.count > 0 && mf_bit_set_has (&index->overruled, slot);
}

/* It never falls as @place rises. */
static inline int
mf_index_find_bin (const MfIndexAxis *axis, float place)
{
  float bin = (place - axis->start) * axis->bins_a_metre;

  bin = bin > 0 ? bin : 0;
  return (int) (bin < MF_INDEX_BINS - 1 ? bin : MF_INDEX_BINS - 1);
}

static inline bool
mf_is_point (const float *point)
{
  return point != NULL && __builtin_isfinite (point[0]) && __builtin_isfinite (point[1])
         && __builtin_isfinite (point[2]);
}
