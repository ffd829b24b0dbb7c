/* The whole state of a simulation as bytes. Hashes, checkpoints and snapshots are all made from this.
 *
 * It starts with what release 1.0.0 wrote, whose bytes are fixed however the state is held in memory. All that came
 * later is in sections (sections.c), so a new feature changes no other level's hash and voids no snapshot. */

#pragma once

#include "sim/sim.h"

/* Writes the state, or reads it over whatever @sim held. After a fault @sim is fit only to be reset or freed. Returns
 * the name of a behaviour that was needed and is not registered, or NULL. */
const char *mf_state_archive (MfSim *sim, MfArchive *archive);

/* Writes the state. Returns false if memory has run out, now or before. */
bool mf_state_write (MfSim *sim, MfArchive *archive);

void mf_state_archive_shapes (MfSim *sim, MfArchive *archive);
void mf_state_archive_sections (MfSim *sim, MfArchive *archive);

/* A hash of all in the level that decides the simulation, its seed apart. */
uint64_t mf_state_fingerprint (MfSim *sim);
