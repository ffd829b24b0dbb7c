/* One trigger: what its parts do, and how long it takes. */

#pragma once

#include "sim/triggers/runner.h"

#define MF_HOLDABLE_PARTS (MF_PART_MOVEMENT | MF_PART_ANIMATION | MF_PART_SOUND)

/* Starts each part on the component that it belongs to. */
void mf_trigger_start_parts (const MfTrigger *trigger, MfRunner *runner, MfSim *sim);

/* Whether a trigger from a game or a snapshot is one that a level could have. */
bool mf_trigger_is_valid (const MfTrigger *trigger, const MfSim *sim);

/* Passes all that decides the simulation: not the sound's file and volume, nor the animation's name. */
void mf_trigger_archive (MfTrigger *trigger, MfArchive *archive, MfNames *texts);
