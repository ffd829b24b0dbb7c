/* The rules of a life: which durations a shape draws, at which ticks its phases change, and how present it is.
 *
 * Every birth comes through here, so durations are whole numbers of 2^-30 ticks, which add and round in an instruction.
 */

#pragma once

#include "math/ticks.h"
#include "sim/shapes/draws.h"
#include "sim/shapes/population.h"

#include <mayfly/tools/definitions.h>

#define MF_DURATION_BITS 30
#define MF_DURATION_TICK ((double) (1 << MF_DURATION_BITS))
#define MF_DURATION_DRAW_BITS 21

typedef struct
{
  int64_t growing, adult, dying;
} MfLifecycle;

/* A zone's ranges. A draw adds a random number of steps to the shortest life. */
typedef struct
{
  MfLifecycle shortest;
  MfLifecycle step;
  bool immortal; /* neither adult nor dying takes any time */
  bool vanishes; /* dying takes none */
  bool uniform;
  uint8_t growing_easing;
} MfLifecycleRanges;

/* Presence is peak * ease (s), where s moves by slope each tick from the tick since: up from 0 if the slope is above
 * 0, and otherwise down from 1. */
typedef struct
{
  int32_t since;
  float slope;
  float peak;
} MfPresence;

MfLifecycleRanges mf_lifecycle_ranges (const MfSpawnDefinition *spawn, double tick_rate);

/* Sets the three durations of @shape, in seconds. */
void mf_lifecycle_describe (const MfSpawnDefinition *spawn, const MfRecord *record, MfShape *shape);

static inline uint64_t
mf_lifecycle_bits (bool uniform, const MfRecord *record)
{
  return mf_random_at (uniform ? mf_record_spawn_key (record) : record->key, MF_WIDE_DRAW (lifecycle));
}

/* The steps that the first, second or third duration draws. */
static inline int64_t
mf_lifecycle_steps (uint64_t bits, int duration)
{
  return (int64_t) (bits >> (duration * MF_DURATION_DRAW_BITS) & ((1 << MF_DURATION_DRAW_BITS) - 1));
}

static inline MfLifecycle
mf_lifecycle_draw (const MfLifecycleRanges *ranges, const MfRecord *record)
{
  uint64_t bits = mf_lifecycle_bits (ranges->uniform, record);

  return (MfLifecycle){
    ranges->shortest.growing + ranges->step.growing * mf_lifecycle_steps (bits, 0),
    ranges->shortest.adult + ranges->step.adult * mf_lifecycle_steps (bits, 1),
    ranges->shortest.dying + ranges->step.dying * mf_lifecycle_steps (bits, 2),
  };
}

/* mf_ticks(), for these durations. */
static inline int64_t
mf_lifecycle_ticks (int64_t duration)
{
  return (duration + (int64_t) (0.999 * MF_DURATION_TICK)) >> MF_DURATION_BITS;
}

/* The ticks at which a shape that is left alone is grown, starts dying and is gone. */
static inline MfSchedule
mf_lifecycle_plan (const MfLifecycleRanges *ranges, MfLifecycle life, int32_t birth)
{
  int32_t grown = mf_tick_after (birth, mf_lifecycle_ticks (life.growing));

  if (ranges->immortal)
    return (MfSchedule){ grown, MF_NEVER, MF_NEVER };

  /* No shape is gone by age at age 0. */
  int64_t whole_life = mf_lifecycle_ticks (life.growing + life.adult + life.dying);
  int32_t gone = mf_tick_after (birth, MAX (whole_life, 1));
  return (MfSchedule){ grown,
                       ranges->vanishes ? gone : mf_tick_after (birth, mf_lifecycle_ticks (life.growing + life.adult)),
                       gone };
}

static inline MfPhase
mf_lifecycle_phase_at (MfSchedule schedule, int32_t tick)
{
  return tick >= schedule.dying ? MF_PHASE_DYING : tick >= schedule.grown ? MF_PHASE_ADULT : MF_PHASE_GROWING;
}

/* Death can only start on a tick, so it starts a little late. The delay comes off the shrinking: a life is never
 * longer than the designer set it. */
static inline int64_t
mf_lifecycle_natural_dying (const MfRecord *record, MfLifecycle life)
{
  int64_t lived = (int64_t) (record->schedule.dying - record->birth_tick) << MF_DURATION_BITS;

  return MAX (life.growing + life.adult + life.dying - lived, 1);
}

static inline MfPresence
mf_lifecycle_presence (const MfLifecycleRanges *ranges, const MfRecord *record, double tick_rate)
{
  MfLifecycle life = mf_lifecycle_draw (ranges, record);
  float growth = record->schedule.grown > record->birth_tick ? (float) MF_DURATION_TICK / (float) life.growing : 0;

  if (record->phase != MF_PHASE_DYING)
    return (MfPresence){ record->birth_tick, growth, 1 };

  float shrinking = record->cause == MF_CAUSE_AGE
                        ? (float) MF_DURATION_TICK / (float) mf_lifecycle_natural_dying (record, life)
                        : 1 / (float) MAX (record->dying_duration * tick_rate, 1e-6);
  bool cut_short = record->schedule.dying < record->schedule.grown;
  double peak =
      cut_short ? mf_ease (ranges->growing_easing, (record->schedule.dying - record->birth_tick) * (double) growth) : 1;

  return (MfPresence){ record->schedule.dying, -shrinking, (float) peak };
}

/* The ticks in which a shape's progress goes from 0 to 1. */
static inline float
mf_lifecycle_span (const MfLifecycleRanges *ranges, const MfRecord *record)
{
  MfLifecycle life = mf_lifecycle_draw (ranges, record);

  return (float) ((double) (life.growing + life.adult + life.dying) / MF_DURATION_TICK);
}
