/* Turns lifecycle durations from seconds into parts of a tick, and back. */

#include "sim/shapes/lifecycle.h"

#define STEPS (1 << MF_DURATION_DRAW_BITS)

/* Three of these fit a signed 64-bit number, and each is past the last tick. */
#define LONGEST_TICKS 2.8e9

static int64_t
to_duration (double seconds, double tick_rate)
{
  return (int64_t) (MIN (seconds * tick_rate, LONGEST_TICKS) * MF_DURATION_TICK + 0.5);
}

static int64_t
step_of (MfRange range, double tick_rate)
{
  return (to_duration (range.max, tick_rate) - to_duration (range.min, tick_rate)) / STEPS;
}

MfBool
mf_spawn_never_dies (const MfSpawnDefinition *spawn)
{
  return spawn->lifecycle.adult.max == 0 && spawn->lifecycle.dying.max == 0;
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
    .immortal = mf_spawn_never_dies (spawn),
    .vanishes = dying.max == 0,
    .uniform = spawn->satellites.uniform_lifecycles,
    .growing_easing = spawn->growing_easing,
  };
}

static double
seconds_drawn (MfRange range, uint64_t bits, int duration)
{
  return range.min + (range.max - range.min) * ((double) mf_lifecycle_steps (bits, duration) / STEPS);
}

void
mf_lifecycle_describe (const MfSpawnDefinition *spawn, const MfRecord *record, MfShape *shape)
{
  uint64_t bits = mf_lifecycle_bits (spawn->satellites.uniform_lifecycles, record);

  shape->growing = seconds_drawn (spawn->lifecycle.growing, bits, 0);
  shape->adult = seconds_drawn (spawn->lifecycle.adult, bits, 1);
  shape->dying = seconds_drawn (spawn->lifecycle.dying, bits, 2);
}
