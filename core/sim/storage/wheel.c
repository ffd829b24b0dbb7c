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

static uint32_t
take_chunk (MfWheel *wheel)
{
  uint32_t chunk = wheel->free_chunk;

  if (chunk != 0)
    {
      wheel->free_chunk = wheel->chunks.items[chunk + LINK];
      return chunk;
    }

  /* The chunk at place 0 is never used, so that 0 can mean none. */
  chunk = MAX (wheel->chunks.count, MF_WHEEL_CHUNK);
  if (!mf_array_reserve (wheel->memory, &wheel->chunks, (uint64_t) chunk + MF_WHEEL_CHUNK))
    return 0;
  wheel->chunks.count = chunk + MF_WHEEL_CHUNK;
  return chunk;
}

uint32_t
mf_wheel_add_chunk (MfWheel *wheel, uint32_t bucket)
{
  uint32_t chunk = take_chunk (wheel);
  uint32_t end = wheel->buckets[bucket].end;

  if (chunk == 0)
    return 0;
  if (end == 0)
    wheel->buckets[bucket].first = chunk;
  else
    wheel->chunks.items[end - MF_WHEEL_CHUNK + LINK] = chunk;
  return chunk + 1;
}

static void
prefetch_chunk (const MfWheel *wheel, uint32_t chunk)
{
  for (uint32_t entry = 0; entry < MF_WHEEL_CHUNK; entry += 16)
    __builtin_prefetch (&wheel->chunks.items[chunk + entry]);
}

void
mf_wheel_drain (MfWheel *wheel, int32_t tick, MfNumbers *slots)
{
  uint32_t bucket = (uint32_t) tick % MF_WHEEL_TICKS;
  uint32_t end = wheel->buckets[bucket].end;
  uint32_t chunk = wheel->buckets[bucket].first;

  slots->count = 0;
  if (end == 0)
    return;

  wheel->buckets[bucket].end = 0;
  prefetch_chunk (wheel, wheel->buckets[(bucket + 1) % MF_WHEEL_TICKS].first);
  for (bool last = false; !last;)
    {
      uint32_t *words = &wheel->chunks.items[chunk];
      uint32_t next = words[LINK];

      last = end - chunk - 1 < MF_WHEEL_CHUNK;
      if (!last)
        prefetch_chunk (wheel, next);
      if (!mf_array_reserve (wheel->memory, slots, slots->count + ENTRIES + MF_WHEEL_LOOK_AHEAD))
        {
          slots->count = 0;
          return;
        }
      memcpy (&slots->items[slots->count], words + 1, ENTRIES * sizeof *words);
      slots->count += last ? end - chunk - 1 : ENTRIES;

      words[LINK] = wheel->free_chunk;
      wheel->free_chunk = chunk;
      chunk = next;
    }
  memset (&slots->items[slots->count], 0, MF_WHEEL_LOOK_AHEAD * sizeof *slots->items);
}
