/* What volumes make of a shape at its birth: it enters those that it is born inside, and its first test goes by where
 * they stood at that very moment. */

#pragma once

#include "sim/volumes/volumes.h"

/* Whether a birth now could matter to any volume. */
gboolean mf_volumes_watch_births (const MfSim *sim);
void mf_volumes_sense_birth (MfSim *sim, guint32 slot);

/* Whether a note, and not the usual test, decides what a volume does to a shape in this tick. */
gboolean mf_birth_notes_decide (const MfSim *sim, const MfVolume *volume, guint32 slot);

/* Tests the shapes whose notes are due, and drops those notes. It comes after all other tests. */
void mf_birth_notes_test (MfSim *sim);

void mf_birth_notes_archive (MfSim *sim, MfArchive *archive);
