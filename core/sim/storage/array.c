/* The allocations behind MF_ARRAY. */

#include "sim/storage/array.h"

#include <string.h>

#define CACHE_LINE 64

/* Below this size an array doubles: small queues vary much from tick to tick, and their slack costs little. */
#define SMALL_BYTES (8 * 1024)

/* The byte before the items says how far they lie from the start of their block. */
static gsize
padding_of (const guint8 *items)
{
  return items != NULL ? items[-1] : 0;
}

static guint8 *
block_of (guint8 *items)
{
  return items != NULL ? items - padding_of (items) : NULL;
}

/* g_realloc() moves large blocks without copying them, which g_aligned_alloc() cannot. */
void *
mf_array_reallocate (void *items, guint32 *capacity, guint32 needed, gsize item_size)
{
  gsize old_bytes = *capacity * item_size;
  gsize old_padding = padding_of (items);
  gsize slack = MAX (needed / 32, MIN (needed + 8, SMALL_BYTES / item_size));

  *capacity = (guint32) MIN (needed + slack, G_MAXUINT32);

  guint8 *block = g_realloc (block_of (items), *capacity * item_size + CACHE_LINE);
  gsize padding = CACHE_LINE - (guintptr) block % CACHE_LINE;

  if (padding != old_padding)
    memmove (block + padding, block + old_padding, old_bytes);
  block[padding - 1] = (guint8) padding;
  return block + padding;
}

void *
mf_array_grow_zeroed (void *items, guint32 *count, guint32 *capacity, guint32 needed, gsize item_size)
{
  if (needed > *capacity)
    items = mf_array_reallocate (items, capacity, needed, item_size);
  memset ((guint8 *) items + *count * item_size, 0, (needed - *count) * item_size);
  *count = needed;
  return items;
}

void
mf_array_release (void *items)
{
  g_free (block_of (items));
}
