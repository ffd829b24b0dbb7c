/* What volumes make of a shape at its birth: it enters those that it is born inside, and its first test goes by where
 * they stood at that very moment. */

#pragma once

#include "sim/volumes/volumes.h"

/* Whether a birth now could matter to any volume. */
bool mf_volumes_watch_births (const MfSim *sim);
void mf_volumes_sense_birth (MfSim *sim, uint32_t slot);

/* Whether a note, and not the usual test, decides what a volume does to a shape in this tick. One that was born
 * in this tick has a note only if it has entered already. */
bool mf_birth_notes_decide (const MfSim *sim, const MfVolume *volume, uint32_t slot);

/* Tests the shapes whose notes are due, and drops those notes. It comes after all other tests. */
void mf_birth_notes_test (MfSim *sim);

void mf_birth_notes_archive (MfSim *sim, MfArchive *archive);
