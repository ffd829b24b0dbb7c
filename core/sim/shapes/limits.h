/* Limits: each zone's own, and the level's. A spawn waits for room, or shapes are destroyed to make it. */

#pragma once

#include "sim/shapes/population.h"
#include "sim/storage/archive.h"

#include <mayfly/tools/definitions.h>

typedef struct
{
  uint32_t most; /* 0 for no limit */
  MfLimitPolicy policy;
  int zone;       /* or MF_NO_NODE */
  uint32_t count; /* of a zone: its focal shapes that are not dying */

  /* Those that may have to be destroyed, from `first` on. One that dies stays until it is met, or they grow too many.
   * The oldest come first unless the policy is random. */
  MF_ARRAY (MfShapeId) candidates;
  uint32_t first;
  uint64_t picks;
} MfLimit;

typedef struct
{
  MfLimit level;
  MF_ARRAY (MfLimit) zones; /* in document order */
  MfLimit **by_zone;        /* by node, or NULL; itself NULL in a level without the feature */
} MfLimits;

bool mf_limits_init (MfSim *sim);
void mf_limits_reset (MfLimits *limits);
void mf_limits_archive (MfSim *sim, MfArchive *archive);

/* Only for a level with the feature. */
void mf_limits_note_birth (MfSim *sim, uint32_t slot);
void mf_limits_note_dying (MfSim *sim, const MfRecord *record);

/* Whether a spawn with @zone's settings must wait. For MF_NO_NODE, whether every spawn must. */
bool mf_limits_hold_back (MfSim *sim, int zone);

/* How many of the first of @count spawns of @zone would be destroyed within this tick, unseen by any rule, for the sake
 * of the last. It is 0 unless they are thousands. */
uint32_t mf_limits_count_doomed (const MfSim *sim, int zone, uint32_t count);

/* Destroys what is past the zones' limits, and then what is past the level's. */
void mf_limits_meet (MfSim *sim);
