/* Time as whole ticks. */

#pragma once

#include "base/base.h"

/* Later than any tick. */
#define MF_NEVER INT32_MAX

/* The largest magnitude of a number in a level, and of a rate or a count. */
#define MF_LARGEST_NUMBER 1e9
#define MF_LARGEST_RATE 1000000

/* The ticks that a duration lasts: it ends at the first tick that is not earlier by a thousandth of a tick or more.
 * It is at most MF_NEVER, so it fits a tick. */
static inline int64_t
mf_ticks (double seconds, double tick_rate)
{
  double exact = seconds * tick_rate - 0.001;
  int64_t whole = (int64_t) (exact > 0 ? MIN (exact, (double) MF_NEVER) : 0);

  return MIN (whole + ((double) whole < exact), MF_NEVER);
}

static inline int32_t
mf_tick_after (int32_t tick, int64_t ticks)
{
  return (int32_t) MIN (tick + ticks, MF_NEVER);
}
