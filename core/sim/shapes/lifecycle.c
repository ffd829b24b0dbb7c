/* Turns lifecycle durations from seconds into parts of a tick, and back. */

#include "sim/shapes/lifecycle.h"

#define STEPS (1 << MF_DURATION_DRAW_BITS)

/* Three of these fit a signed 64-bit number, and each is past the last tick. */
#define LONGEST_TICKS 2.8e9

static gint64
to_duration (double seconds, double tick_rate)
{
  return (gint64) (MIN (seconds * tick_rate, LONGEST_TICKS) * MF_DURATION_TICK + 0.5);
}

static gint64
step_of (MfRange range, double tick_rate)
{
  return (to_duration (range.max, tick_rate) - to_duration (range.min, tick_rate)) / STEPS;
}

/* A range from 0 may draw a duration of as good as none, but never the very 0 that would change the kind of life. */
MfLifecycleRanges
mf_lifecycle_ranges (const MfSpawnDefinition *spawn, double tick_rate)
{
  MfRange growing = spawn->lifecycle.growing;
  MfRange adult = spawn->lifecycle.adult;
  MfRange dying = spawn->lifecycle.dying;

  return (MfLifecycleRanges){
    .shortest = { to_duration (growing.min, tick_rate), to_duration (adult.min, tick_rate),
                  to_duration (dying.min, tick_rate) },
    .step = { step_of (growing, tick_rate), step_of (adult, tick_rate), step_of (dying, tick_rate) },
    .immortal = adult.max == 0 && dying.max == 0,
    .vanishes = dying.max == 0,
    .uniform = spawn->satellites.uniform_lifecycles,
  };
}

static double
seconds_drawn (MfRange range, guint64 bits, int duration)
{
  return range.min + (range.max - range.min) * ((double) mf_lifecycle_steps (bits, duration) / STEPS);
}

void
mf_lifecycle_describe (const MfSpawnDefinition *spawn, const MfRecord *record, MfShape *shape)
{
  guint64 bits = mf_lifecycle_bits (spawn->satellites.uniform_lifecycles, record);

  shape->growing = seconds_drawn (spawn->lifecycle.growing, bits, 0);
  shape->adult = seconds_drawn (spawn->lifecycle.adult, bits, 1);
  shape->dying = seconds_drawn (spawn->lifecycle.dying, bits, 2);
}
