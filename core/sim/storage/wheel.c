/* The chunks of a timing wheel. */

#include "sim/storage/wheel.h"

#include <string.h>

#define LINK 0
#define ENTRIES (MF_WHEEL_CHUNK - 1)

void
mf_wheel_empty (MfWheel *wheel)
{
  memset (wheel->buckets, 0, sizeof wheel->buckets);
  wheel->chunks.count = 0;
  wheel->free_chunk = 0;
}

void
mf_wheel_free (MfWheel *wheel)
{
  mf_array_free (&wheel->chunks);
}

static guint32
take_chunk (MfWheel *wheel)
{
  guint32 chunk = wheel->free_chunk;

  if (chunk != 0)
    {
      wheel->free_chunk = wheel->chunks.items[chunk + LINK];
      return chunk;
    }

  /* The chunk at place 0 is never used, so that 0 can mean none. */
  chunk = MAX (wheel->chunks.count, MF_WHEEL_CHUNK);
  mf_array_reserve (&wheel->chunks, chunk + MF_WHEEL_CHUNK);
  wheel->chunks.count = chunk + MF_WHEEL_CHUNK;
  return chunk;
}

guint32
mf_wheel_add_chunk (MfWheel *wheel, guint32 bucket)
{
  guint32 chunk = take_chunk (wheel);
  guint32 end = wheel->buckets[bucket].end;

  if (end == 0)
    wheel->buckets[bucket].first = chunk;
  else
    wheel->chunks.items[end - MF_WHEEL_CHUNK + LINK] = chunk;
  return chunk + 1;
}

static void
prefetch_chunk (const MfWheel *wheel, guint32 chunk)
{
  for (guint32 entry = 0; entry < MF_WHEEL_CHUNK; entry += 16)
    __builtin_prefetch (&wheel->chunks.items[chunk + entry]);
}

void
mf_wheel_drain (MfWheel *wheel, gint32 tick, MfNumbers *slots)
{
  guint32 bucket = (guint32) tick % MF_WHEEL_TICKS;
  guint32 end = wheel->buckets[bucket].end;
  guint32 chunk = wheel->buckets[bucket].first;

  slots->count = 0;
  if (end == 0)
    return;

  wheel->buckets[bucket].end = 0;
  prefetch_chunk (wheel, wheel->buckets[(bucket + 1) % MF_WHEEL_TICKS].first);
  for (gboolean last = FALSE; !last;)
    {
      guint32 *words = &wheel->chunks.items[chunk];
      guint32 next = words[LINK];

      last = end - chunk - 1 < MF_WHEEL_CHUNK;
      if (!last)
        prefetch_chunk (wheel, next);
      mf_array_reserve (slots, slots->count + ENTRIES + MF_WHEEL_LOOK_AHEAD);
      memcpy (&slots->items[slots->count], words + 1, ENTRIES * sizeof *words);
      slots->count += last ? end - chunk - 1 : ENTRIES;

      words[LINK] = wheel->free_chunk;
      wheel->free_chunk = chunk;
      chunk = next;
    }
  memset (&slots->items[slots->count], 0, MF_WHEEL_LOOK_AHEAD * sizeof *slots->items);
}
