/* The wrapping of a snapshot. */

#pragma once

#include "math/sha256.h"
#include "sim/sim.h"

#define MF_SNAPSHOT_CHECKSUM_SIZE MF_SHA256_SIZE

/* Puts a header for @sim and a checksum around any bytes. Tests use this to get past the checksum. */
MfSnapshot *mf_snapshot_wrap (MfSim *sim, const void *state, size_t state_size);

typedef struct
{
  const uint8_t *data;
  size_t size;
  uint32_t capacity;
} MfSavedState;

/* After a failure @sim is fit only to be reset or freed. */
bool mf_state_read (MfSim *sim, const MfSavedState *state, MfFailure *failure);

/* Makes @sim one for @plan, with the same options and behaviours. Without a @state it must then be reset. On failure it
 * is untouched. */
bool mf_sim_replace (MfSim *sim, const MfPlan *plan, const MfSavedState *state, MfFailure *failure);

/* Gives a spare simulation in a snapshot's state, or NULL. It is of the level that the snapshot carries, or else of
 * @sim's if that fits, or else of @level, which @is_guess then says. */
MfSim *mf_snapshot_start (MfSim *sim, MfLevel *level, const void *data, size_t size, bool *is_guess,
                          MfFailure *failure);

/* What a snapshot of version 2 has before its state: the level, with its retired zones. */
void mf_carried_level_write (const MfSim *sim, MfArchive *archive);

/* The plan's level is a new reference, and its zones lie in the archive's memory. Returns false if it is damaged, or
 * that memory has run out. */
bool mf_carried_level_read (MfArchive *archive, MfPlan *plan);
