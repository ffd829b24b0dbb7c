/* The allocations behind MF_ARRAY. */

#include "sim/storage/array.h"

#include <string.h>
#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

#define CACHE_LINE 64

/* From this size on, huge pages save more than their slower first use costs. */
#define LARGE_BYTES (16 * 1024 * 1024)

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

/* Large arrays are walked through or jumped about in every tick, and small pages make that wait for the page tables.
 * The advice covers every page of the block, since a mapping in two parts could no longer be moved as one. */
static void
ask_for_huge_pages (guint8 *block, gsize size)
{
#ifdef MADV_HUGEPAGE
  gsize into_page = (guintptr) block % sysconf (_SC_PAGESIZE);

  if (size >= LARGE_BYTES)
    (void) madvise (block - into_page, size + into_page, MADV_HUGEPAGE);
#endif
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

  ask_for_huge_pages (block, *capacity * item_size + CACHE_LINE);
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
