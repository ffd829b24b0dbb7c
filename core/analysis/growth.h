/* Which zones of a level could make its population grow for ever, going by its rules alone. */

#pragma once

#include <mayfly/mayfly.h>

typedef enum
{
  MF_GROWTH_PILES_UP = 1 << 0,   /* it never stops making shapes that never die of age */
  MF_GROWTH_SWELLS = 1 << 1,     /* it is fed by a wave that repeats for ever and is larger each time */
  MF_GROWTH_MULTIPLIES = 1 << 2, /* it is in a cycle of offspring, or fed by one */
} MfGrowth;

/* Returns the MfGrowth bits of each node, or NULL if none has any. What a limit holds has none. */
guint8 *mf_level_find_growth (const MfLevel *level);
