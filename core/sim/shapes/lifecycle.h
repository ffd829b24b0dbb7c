/* The rules of a life: which durations a shape draws, at which ticks its phases change, and how present it is. */

#pragma once

#include "math/random.h"
#include "sim/shapes/population.h"
#include "sim/ticks.h"

#include <mayfly/tools/definitions.h>

/* What a key's 64-bit draws are for. The draws of motion and look are in kernels/draw.h. */
enum
{
  MF_DRAW_LIFECYCLE,
  MF_DRAW_SATELLITE_COUNT,
  MF_DRAW_MEMBER, /* plus the depth of the composite */
};

typedef struct
{
  double growing, adult, dying;
} MfLifecycle;

/* Presence is peak * smooth (s), where s moves by slope each tick from the tick since: up from 0 if the slope is above
 * 0, and otherwise down from 1. */
typedef struct
{
  gint32 since;
  float slope;
  float peak;
} MfPresence;

/* Never the range's very end, so a range from 0 does not now and then give the 0 that means "never dies". */
static inline double
mf_lifecycle_pick (MfRange range, guint64 bits)
{
  return range.min + (range.max - range.min) * (((double) (gint32) (bits & 0x1fffff) + 0.5) * 0x1p-21);
}

static inline MfLifecycle
mf_lifecycle_draw (const MfSpawnDefinition *spawn, const MfRecord *record)
{
  guint64 key = spawn->satellites.uniform_lifecycles ? mf_record_spawn_key (record) : record->key;
  guint64 bits = mf_random_at (key, MF_DRAW_LIFECYCLE);

  return (MfLifecycle){
    mf_lifecycle_pick (spawn->lifecycle.growing, bits),
    mf_lifecycle_pick (spawn->lifecycle.adult, bits >> 21),
    mf_lifecycle_pick (spawn->lifecycle.dying, bits >> 42),
  };
}

/* Sets the ticks at which a shape that is left alone is grown, starts dying and is gone. */
static inline void
mf_lifecycle_plan (MfRecord *record, MfLifecycle life, double tick_rate)
{
  gint32 birth = record->birth_tick;

  record->grown_tick = mf_tick_after (birth, mf_ticks (life.growing, tick_rate));
  if (life.adult == 0 && life.dying == 0)
    {
      record->dying_tick = record->gone_tick = MF_NEVER;
      return;
    }

  /* No shape is gone by age at age 0. */
  gint64 whole_life = mf_ticks (life.growing + life.adult + life.dying, tick_rate);
  record->gone_tick = mf_tick_after (birth, MAX (whole_life, 1));
  record->dying_tick =
      life.dying == 0 ? record->gone_tick : mf_tick_after (birth, mf_ticks (life.growing + life.adult, tick_rate));
}

static inline MfPhase
mf_lifecycle_phase_at (const MfRecord *record, gint32 tick)
{
  return tick >= record->dying_tick ? MF_PHASE_DYING : tick >= record->grown_tick ? MF_PHASE_ADULT : MF_PHASE_GROWING;
}

/* Death can only start on a tick, so it starts a little late. The delay comes off the shrinking: a life is never
 * longer than the designer set it. */
static inline double
mf_lifecycle_natural_dying_ticks (const MfRecord *record, MfLifecycle life, double tick_rate)
{
  return (life.growing + life.adult + life.dying) * tick_rate - (record->dying_tick - record->birth_tick);
}

static inline MfPresence
mf_lifecycle_presence (const MfSpawnDefinition *spawn, const MfRecord *record, double tick_rate)
{
  gboolean grows = record->grown_tick > record->birth_tick;
  MfLifecycle life = mf_lifecycle_draw (spawn, record);
  double growing_ticks = life.growing * tick_rate;

  if (record->phase != MF_PHASE_DYING)
    return (MfPresence){ record->birth_tick, grows ? 1 / (float) growing_ticks : 0, 1 };

  double dying_ticks = record->cause == MF_CAUSE_AGE ? mf_lifecycle_natural_dying_ticks (record, life, tick_rate)
                                                     : record->dying_duration * tick_rate;
  gboolean cut_short = record->dying_tick < record->grown_tick;
  double peak = cut_short ? mf_smooth ((record->dying_tick - record->birth_tick) / growing_ticks) : 1;

  return (MfPresence){ record->dying_tick, -1 / (float) MAX (dying_ticks, 1e-6), (float) peak };
}
