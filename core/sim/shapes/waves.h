/* Waves. Each has a cursor at its next spawn. What a limit holds back is owed by leaving the cursor behind the clock,
 * so any debt takes the same memory. */

#pragma once

#include "sim/storage/archive.h"

typedef struct
{
  int32_t tick; /* on the zone's clock, or MF_NEVER once the wave is over */
  uint32_t wave;
  uint64_t repeat; /* with the next, the first spawn of that tick that is not made */
  uint32_t index;
} MfWaveCursor;

/* A zone's. */
typedef struct
{
  int32_t clock;
  MfWaveCursor *cursors; /* a heap, by tick and then by wave; NULL if it has no waves */
} MfWaves;

bool mf_waves_init (MfSim *sim);
void mf_waves_reset (MfSim *sim);
void mf_waves_archive (MfSim *sim, MfArchive *archive);

/* Has a zone go on from where @old_zone of @source is, which may be MF_NO_NODE. A wave that is new or changed goes on
 * from the zone's clock, or from the level's if it had none. Returns false if such a wave owed spawns. */
bool mf_waves_take_over (MfSim *sim, int zone, const MfSim *source, int old_zone);

/* Moves the clock of an enabled zone that has waves on, and makes what is due or owed. */
void mf_waves_run (MfSim *sim, int zone);

bool mf_waves_are_to_come (const MfSim *sim, int zone);
