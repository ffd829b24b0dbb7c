/* How an array grows. */

#include "base/array.h"

/* Below this size an array doubles: small queues vary much from tick to tick, and their slack costs little. */
#define SMALL_BYTES (8 * 1024)

bool
mf_array_grow (MfMemory *memory, void *items_place, uint32_t *capacity, uint64_t needed, size_t item_size)
{
  uint64_t wanted = MIN (needed + MAX (needed / 32, MIN (needed + 8, SMALL_BYTES / item_size)), UINT32_MAX);
  void *items;

  memcpy (&items, items_place, sizeof items);
  items = mf_memory_resize (memory, items, needed <= wanted ? (size_t) wanted : SIZE_MAX, item_size);
  if (items == NULL)
    return false;
  memcpy (items_place, &items, sizeof items);
  *capacity = (uint32_t) wanted;
  return true;
}
