/* A compiled level as text again, from the field table. It has all that simulates and the colours of props, and no
 * other label. */

#pragma once

#include "base/text.h"
#include "level/level.h"

/* @level gives the names of the game's own shapes and materials, and @definition all else. */
void mf_print_level (MfText *out, const MfLevel *level, const MfLevelDefinition *definition);

/* Two that print alike draw alike. */
void mf_print_spawn (MfText *out, const MfLevel *level, const MfSpawnDefinition *spawn);
