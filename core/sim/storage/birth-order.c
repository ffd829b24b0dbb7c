/* Sorts by serial number in linear time. This runs every tick, where a comparison sort would cost more than the deaths
 * that it orders. */

#include "sim/storage/birth-order.h"

#include <string.h>

#define SHORT_LIST 24
#define WIDEST_DIGIT 9

static guint32
count_in_order (const MfBirthEntry *entries, guint32 count)
{
  guint32 sorted = MIN (count, 1);

  while (sorted < count && entries[sorted - 1].serial <= entries[sorted].serial)
    sorted++;
  return sorted;
}

static void
sort_by_insertion (MfBirthEntry *entries, guint32 count)
{
  for (guint32 i = 1; i < count; i++)
    {
      MfBirthEntry entry = entries[i];
      guint32 place = i;

      for (; place > 0 && entries[place - 1].serial > entry.serial; place--)
        entries[place] = entries[place - 1];
      entries[place] = entry;
    }
}

static void
sort_by_digit (const MfBirthEntry *from, MfBirthEntry *to, guint32 count, guint64 lowest, guint shift, guint width)
{
  guint32 places[1 << WIDEST_DIGIT];
  guint32 mask = (1u << width) - 1;
  guint32 before = 0;

  memset (places, 0, (mask + 1) * sizeof *places);
  for (guint32 i = 0; i < count; i++)
    places[(from[i].serial - lowest) >> shift & mask]++;
  for (guint32 digit = 0; digit <= mask; digit++)
    {
      guint32 here = places[digit];

      places[digit] = before;
      before += here;
    }
  for (guint32 i = 0; i < count; i++)
    to[places[(from[i].serial - lowest) >> shift & mask]++] = from[i];
}

/* Returns whichever of the two arrays the result is in. */
static MfBirthEntry *
sort_by_radix (MfBirthEntry *entries, MfBirthEntry *spare, guint32 count)
{
  guint64 lowest = G_MAXUINT64;
  guint64 highest = 0;

  for (guint32 i = 0; i < count; i++)
    {
      lowest = MIN (lowest, entries[i].serial);
      highest = MAX (highest, entries[i].serial);
    }

  guint bits = 64 - __builtin_clzll ((highest - lowest) | 1);
  guint passes = (bits + WIDEST_DIGIT - 1) / WIDEST_DIGIT;
  guint width = (bits + passes - 1) / passes;

  for (guint shift = 0; shift < bits; shift += width)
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
merge (MfBirthEntry *entries, guint32 head, const MfBirthEntry *tail, guint32 tail_count)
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
mf_birth_list_sort (MfBirthList *list, MfBirthList *spare)
{
  guint32 head = count_in_order (list->items, list->count);
  guint32 count = list->count - head;

  if (count == 0)
    return;

  mf_array_reserve (spare, count);
  MfBirthEntry *tail = &list->items[head];
  if (count <= SHORT_LIST)
    sort_by_insertion (tail, count);
  else if (count_in_order (tail, count) < count)
    tail = sort_by_radix (tail, spare->items, count);

  if (tail != spare->items)
    memcpy (spare->items, tail, count * sizeof *tail);
  merge (list->items, head, spare->items, count);
}
