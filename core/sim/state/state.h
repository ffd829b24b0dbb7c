/* The whole state of a simulation as bytes. Hashes, checkpoints and snapshots are all made from this. */

#pragma once

#include "sim/sim.h"

/* Writes the state, or reads it over whatever @sim held. After a fault @sim is fit only to be reset or freed. Returns
 * the name of a behaviour that was needed and is not registered, or NULL. */
const char *mf_state_archive (MfSim *sim, MfArchive *archive);

GBytes *mf_state_to_bytes (MfSim *sim);

void mf_state_archive_shapes (MfSim *sim, MfArchive *archive);

/* A hash of all in the level that decides the simulation, its seed apart. */
guint64 mf_state_fingerprint (MfSim *sim);
