/* The shapes that a game has shifted from where their motion puts them. */

#pragma once

#include "sim/storage/archive.h"

#include <mayfly/runtime.h>

typedef struct
{
  MfShapeId shape;
  float tested[3]; /* as volumes last saw it */
  float shown[3];
  float wanted[3]; /* set while shapes update, and shown when they all have */
} MfOffset;

typedef struct
{
  MF_ARRAY (MfOffset) list; /* those of shapes that are gone stay until the next tick */
  MfNumbers place_of;       /* by slot, where the record's flag says so */
  uint64_t changes;         /* goes up whenever the game has a shape shown elsewhere at once */
} MfOffsets;

void mf_offsets_archive (MfSim *sim, MfArchive *archive);

/* Called once all shapes have updated. */
void mf_offsets_settle (MfSim *sim);

void mf_offsets_shift_poses (MfSim *sim, float blend);

/* NULL for a shape that is not shifted. */
const MfOffset *mf_offsets_find (const MfSim *sim, uint32_t slot);
