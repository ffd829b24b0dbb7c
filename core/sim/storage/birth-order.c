/* Sorts by serial number in linear time. This runs every tick, where a comparison sort would cost more than the deaths
 * that it orders. */

#include "sim/storage/birth-order.h"

#include <string.h>

#define SHORT_LIST 24
#define WIDEST_DIGIT 9

static void
sort_by_insertion (MfBirthList *list)
{
  for (guint32 i = 1; i < list->count; i++)
    {
      MfBirthEntry entry = list->items[i];
      guint32 place = i;

      for (; place > 0 && list->items[place - 1].serial > entry.serial; place--)
        list->items[place] = list->items[place - 1];
      list->items[place] = entry;
    }
}

static void
sort_by_digit (const MfBirthList *from, MfBirthList *to, guint64 lowest, guint shift, guint width)
{
  guint32 places[1 << WIDEST_DIGIT];
  guint32 mask = (1u << width) - 1;
  guint32 count = from->count;
  guint32 before = 0;

  memset (places, 0, (mask + 1) * sizeof *places);
  for (guint32 i = 0; i < count; i++)
    places[(from->items[i].serial - lowest) >> shift & mask]++;
  for (guint32 digit = 0; digit <= mask; digit++)
    {
      guint32 here = places[digit];

      places[digit] = before;
      before += here;
    }
  for (guint32 i = 0; i < count; i++)
    to->items[places[(from->items[i].serial - lowest) >> shift & mask]++] = from->items[i];
  to->count = count;
}

static void
sort_by_radix (MfBirthList *list, MfBirthList *spare)
{
  guint64 lowest = G_MAXUINT64;
  guint64 highest = 0;

  for (guint32 i = 0; i < list->count; i++)
    {
      lowest = MIN (lowest, list->items[i].serial);
      highest = MAX (highest, list->items[i].serial);
    }

  guint bits = 64 - __builtin_clzll ((highest - lowest) | 1);
  guint passes = (bits + WIDEST_DIGIT - 1) / WIDEST_DIGIT;
  guint width = (bits + passes - 1) / passes;

  mf_array_reserve (spare, list->count);
  for (guint shift = 0; shift < bits; shift += width)
    {
      sort_by_digit (list, spare, lowest, shift, width);
      mf_array_swap (list, spare);
    }
}

void
mf_birth_list_sort (MfBirthList *list, MfBirthList *spare)
{
  guint32 sorted = 1;

  /* Deaths by age are scheduled at birth, and so arrive in order. */
  while (sorted < list->count && list->items[sorted - 1].serial <= list->items[sorted].serial)
    sorted++;
  if (sorted >= list->count)
    return;

  if (list->count <= SHORT_LIST)
    sort_by_insertion (list);
  else
    sort_by_radix (list, spare);
}
