/* Time as whole ticks. */

#pragma once

#include <mayfly/mayfly.h>

/* Later than any tick. */
#define MF_NEVER G_MAXINT32

/* The largest magnitude of a number in a level, and of a rate or a count. */
#define MF_LARGEST_NUMBER 1e9
#define MF_LARGEST_RATE 1000000

/* The ticks that a duration lasts: it ends at the first tick that is not earlier by a thousandth of a tick or more. */
static inline gint64
mf_ticks (double seconds, double tick_rate)
{
  double exact = seconds * tick_rate - 0.001;
  gint64 whole = (gint64) (exact > 0 ? MIN (exact, (double) MF_NEVER) : 0);

  return whole + ((double) whole < exact);
}

static inline gint32
mf_tick_after (gint32 tick, gint64 ticks)
{
  return (gint32) MIN (tick + ticks, MF_NEVER);
}

static inline double
mf_smooth (double s)
{
  return s * s * (3 - 2 * s);
}
