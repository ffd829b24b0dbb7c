/* Sorts by serial number in linear time. This runs every tick, where a comparison sort would cost more than the deaths
 * that it orders. */

#include "sim/storage/birth-order.h"

#include <string.h>

#define SHORT_LIST 24
#define WIDEST_DIGIT 9

static uint32_t
count_in_order (const MfBirthEntry *entries, uint32_t count)
{
  uint32_t sorted = MIN (count, 1);

  while (sorted < count && entries[sorted - 1].serial <= entries[sorted].serial)
    sorted++;
  return sorted;
}

static void
sort_by_insertion (MfBirthEntry *entries, uint32_t count)
{
  for (uint32_t i = 1; i < count; i++)
    {
      MfBirthEntry entry = entries[i];
      uint32_t place = i;

      for (; place > 0 && entries[place - 1].serial > entry.serial; place--)
        entries[place] = entries[place - 1];
      entries[place] = entry;
    }
}

static void
sort_by_digit (const MfBirthEntry *from, MfBirthEntry *to, uint32_t count, uint64_t lowest, unsigned shift,
               unsigned width)
{
  uint32_t places[1 << WIDEST_DIGIT];
  uint32_t mask = (1u << width) - 1;
  uint32_t before = 0;

  memset (places, 0, (mask + 1) * sizeof *places);
  for (uint32_t i = 0; i < count; i++)
    places[(from[i].serial - lowest) >> shift & mask]++;
  for (uint32_t digit = 0; digit <= mask; digit++)
    {
      uint32_t here = places[digit];

      places[digit] = before;
      before += here;
    }
  for (uint32_t i = 0; i < count; i++)
    to[places[(from[i].serial - lowest) >> shift & mask]++] = from[i];
}

/* Returns whichever of the two arrays the result is in. */
static MfBirthEntry *
sort_by_radix (MfBirthEntry *entries, MfBirthEntry *spare, uint32_t count)
{
  uint64_t lowest = UINT64_MAX;
  uint64_t highest = 0;

  for (uint32_t i = 0; i < count; i++)
    {
      lowest = MIN (lowest, entries[i].serial);
      highest = MAX (highest, entries[i].serial);
    }

  unsigned bits = 64 - __builtin_clzll ((highest - lowest) | 1);
  unsigned passes = (bits + WIDEST_DIGIT - 1) / WIDEST_DIGIT;
  unsigned width = (bits + passes - 1) / passes;

  for (unsigned shift = 0; shift < bits; shift += width)
    {
      MfBirthEntry *sorted = spare;

      sort_by_digit (entries, sorted, count, lowest, shift, width);
      spare = entries;
      entries = sorted;
    }
  return entries;
}

/* Merges from the back, into the room that @tail has left behind the first @head entries. */
static void
merge (MfBirthEntry *entries, uint32_t head, const MfBirthEntry *tail, uint32_t tail_count)
{
  for (; tail_count > 0; tail_count--)
    {
      for (; head > 0 && entries[head - 1].serial > tail[tail_count - 1].serial; head--)
        entries[head + tail_count - 1] = entries[head - 1];
      entries[head + tail_count - 1] = tail[tail_count - 1];
    }
}

/* Deaths by age are scheduled at birth, and so arrive first and in order. Only what follows them needs sorting. */
void
mf_birth_list_sort (MfMemory *memory, MfBirthList *list, MfBirthList *spare)
{
  uint32_t head = count_in_order (list->items, list->count);
  uint32_t count = list->count - head;

  if (count == 0)
    return;

  /* Without memory it keeps only what is in order, so that no caller meets a shape twice. */
  if (!mf_array_reserve (memory, spare, count))
    {
      list->count = head;
      return;
    }
  MfBirthEntry *tail = &list->items[head];
  if (count <= SHORT_LIST)
    sort_by_insertion (tail, count);
  else if (count_in_order (tail, count) < count)
    tail = sort_by_radix (tail, spare->items, count);

  if (tail != spare->items)
    memcpy (spare->items, tail, count * sizeof *tail);
  merge (list->items, head, spare->items, count);
}
