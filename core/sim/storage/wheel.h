/* A timing wheel: which slots to look at in which tick.
 *
 * Entries are never taken back. Whoever drains a tick looks at each slot's shape to see whether it is due, is due in a
 * later turn of the wheel, or has changed its plans. A tick's slots come out in the order they went in. */

#pragma once

#include "base/array.h"

#define MF_WHEEL_TICKS 1024
#define MF_WHEEL_LOOK_AHEAD 16

/* The entries of one bucket are a chain of chunks, each the place of the next chunk and then slots. */
#define MF_WHEEL_CHUNK 64

typedef struct
{
  struct
  {
    uint32_t first; /* the place of its first chunk */
    uint32_t end;   /* the place for its next entry; 0 if it is empty */
  } buckets[MF_WHEEL_TICKS];
  MfMemory *memory;
  MfNumbers chunks;
  uint32_t free_chunk; /* 0 if there is none */
} MfWheel;

void mf_wheel_empty (MfWheel *wheel);

/* Gives a bucket another chunk, and returns the place for its first entry, or 0 if memory has run out. */
uint32_t mf_wheel_add_chunk (MfWheel *wheel, uint32_t bucket);

static inline void
mf_wheel_add (MfWheel *wheel, int32_t tick, uint32_t slot)
{
  uint32_t bucket = (uint32_t) tick % MF_WHEEL_TICKS;
  uint32_t end = wheel->buckets[bucket].end;

  if (MF_UNLIKELY (end % MF_WHEEL_CHUNK == 0))
    end = mf_wheel_add_chunk (wheel, bucket);
  if (MF_UNLIKELY (end == 0))
    return;
  wheel->chunks.items[end] = slot;
  wheel->buckets[bucket].end = end + 1;
}

/* Replaces @slots with the entries of @tick. If there are any, MF_WHEEL_LOOK_AHEAD zeros follow the last. */
void mf_wheel_drain (MfWheel *wheel, int32_t tick, MfNumbers *slots);

/* Whether an entry drained at @now is due. One that is due in a later turn goes back on the wheel. */
static inline bool
mf_wheel_is_due (MfWheel *wheel, int32_t now, int32_t due, uint32_t slot)
{
  if (MF_UNLIKELY (((uint32_t) (due ^ now) % MF_WHEEL_TICKS == 0) & (due > now)) && due != INT32_MAX)
    mf_wheel_add (wheel, due, slot);
  return due == now;
}
