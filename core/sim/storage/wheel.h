/* A timing wheel: which slots to look at in which tick.
 *
 * Entries are never taken back. Whoever drains a tick looks at each slot's shape to see whether it is due, is due in a
 * later turn of the wheel, or has changed its plans. A tick's slots come out in the order they went in. */

#pragma once

#include "sim/storage/array.h"

#define MF_WHEEL_TICKS 1024
#define MF_WHEEL_LOOK_AHEAD 16

/* The entries of one bucket are a chain of chunks, each the place of the next chunk and then slots. */
#define MF_WHEEL_CHUNK 64

typedef struct
{
  struct
  {
    guint32 first; /* the place of its first chunk */
    guint32 end;   /* the place for its next entry; 0 if it is empty */
  } buckets[MF_WHEEL_TICKS];
  MfNumbers chunks;
  guint32 free_chunk; /* 0 if there is none */
} MfWheel;

void mf_wheel_empty (MfWheel *wheel);
void mf_wheel_free (MfWheel *wheel);

/* Gives a bucket another chunk, and returns the place for its first entry. */
guint32 mf_wheel_add_chunk (MfWheel *wheel, guint32 bucket);

static inline void
mf_wheel_add (MfWheel *wheel, gint32 tick, guint32 slot)
{
  guint32 bucket = (guint32) tick % MF_WHEEL_TICKS;
  guint32 end = wheel->buckets[bucket].end;

  if (G_UNLIKELY (end % MF_WHEEL_CHUNK == 0))
    end = mf_wheel_add_chunk (wheel, bucket);
  wheel->chunks.items[end] = slot;
  wheel->buckets[bucket].end = end + 1;
}

/* Replaces @slots with the entries of @tick. If there are any, MF_WHEEL_LOOK_AHEAD zeros follow the last. */
void mf_wheel_drain (MfWheel *wheel, gint32 tick, MfNumbers *slots);

/* Whether an entry drained at @now is due. One that is due in a later turn goes back on the wheel. */
static inline gboolean
mf_wheel_is_due (MfWheel *wheel, gint32 now, gint32 due, guint32 slot)
{
  if (G_UNLIKELY (((guint32) (due ^ now) % MF_WHEEL_TICKS == 0) & (due > now)) && due != G_MAXINT32)
    mf_wheel_add (wheel, due, slot);
  return due == now;
}
