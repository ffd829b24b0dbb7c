/* The blocks of an owner's memory. */

#include "base/memory.h"

#include <stdlib.h>

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

#define CACHE_LINE 64
#define ALIGNMENT 16

/* From this size on, huge pages save more than their slower first use costs. */
#define LARGE_BYTES (16 * 1024 * 1024)

/* mf_memory_take() asks for a quarter of what the owner has already, within these. */
#define SMALLEST_SHARED_BLOCK 1024
#define LARGEST_SHARED_BLOCK (256 * 1024)

/* It lies just before the bytes that it describes. */
struct MfBlock
{
  MfBlock *previous, *next;
  size_t size;    /* as the allocator knows it */
  size_t padding; /* from there to this */
};

#define OVERHEAD (sizeof (MfBlock) + CACHE_LINE)

static void *
reallocate (const MfAllocator *allocator, void *start, size_t old_size, size_t size)
{
  if (allocator->reallocate != NULL)
    return allocator->reallocate (start, old_size, size, allocator->user_data);
  if (size > 0)
    return realloc (start, size);
  free (start);
  return NULL;
}

static void
link_block (MfMemory *memory, MfBlock *block)
{
  block->previous = NULL;
  block->next = memory->blocks;
  if (block->next != NULL)
    block->next->previous = block;
  memory->blocks = block;
  memory->bytes += block->size;
}

static void
unlink_block (MfMemory *memory, MfBlock *block)
{
  *(block->previous != NULL ? &block->previous->next : &memory->blocks) = block->next;
  if (block->next != NULL)
    block->next->previous = block->previous;
  memory->bytes -= block->size;
}

/* Large arrays are walked through or jumped about in every tick, and small pages make that wait for the page tables.
 * The advice covers every page of the block, since a mapping in two parts could no longer be moved as one. */
static void
ask_for_huge_pages (const MfMemory *memory, char *start, size_t size)
{
#ifdef MADV_HUGEPAGE
  if (size < LARGE_BYTES || memory->allocator.reallocate != NULL)
    return;

  size_t into_page = (uintptr_t) start % sysconf (_SC_PAGESIZE);
  (void) madvise (start - into_page, size + into_page, MADV_HUGEPAGE);
#endif
}

/* Aligned by hand, because realloc() moves large blocks without copying them and aligned_alloc() cannot. */
void *
mf_memory_resize (MfMemory *memory, void *block, size_t count, size_t item_size)
{
  MfBlock *header = block != NULL ? (MfBlock *) block - 1 : NULL;
  MfBlock old = header != NULL ? *header : (MfBlock){ 0 };
  char *start = NULL;
  size_t size = 0;

  if (header != NULL)
    unlink_block (memory, header);
  if (!__builtin_mul_overflow (count, item_size, &size) && !__builtin_add_overflow (size, OVERHEAD, &size))
    start = reallocate (&memory->allocator, header != NULL ? (char *) header - old.padding : NULL, old.size, size);
  if (start == NULL)
    {
      if (header != NULL)
        link_block (memory, header);
      memory->exhausted = true;
      return NULL;
    }

  size_t padding = -((uintptr_t) start + sizeof (MfBlock)) % CACHE_LINE;
  ask_for_huge_pages (memory, start, size);
  if (header != NULL && padding != old.padding)
    memmove (start + padding, start + old.padding, MIN (size, old.size) - CACHE_LINE);
  header = (MfBlock *) (start + padding);
  *header = (MfBlock){ .size = size, .padding = padding };
  link_block (memory, header);
  return header + 1;
}

void
mf_memory_free (MfMemory *memory, void *block)
{
  if (block == NULL)
    return;

  MfBlock *header = (MfBlock *) block - 1;
  unlink_block (memory, header);
  reallocate (&memory->allocator, (char *) header - header->padding, header->size, 0);
}

void
mf_memory_hand_over (MfMemory *from, MfMemory *to, void *block)
{
  unlink_block (from, (MfBlock *) block - 1);
  link_block (to, (MfBlock *) block - 1);
}

void
mf_memory_clear (MfMemory *memory)
{
  MfMemory cleared = *memory;

  *memory = (MfMemory){ .allocator = cleared.allocator };
  while (cleared.blocks != NULL)
    mf_memory_free (&cleared, cleared.blocks + 1);
}

void *
mf_memory_new_owner (const MfAllocator *allocator, size_t size)
{
  MfMemory memory = { .allocator = allocator != NULL ? *allocator : (MfAllocator){ 0 } };
  MfMemory *owner = mf_memory_resize (&memory, NULL, 1, size);

  if (owner != NULL)
    *(MfMemory *) memset (owner, 0, size) = memory;
  return owner;
}

static char *
take_bytes (MfMemory *memory, size_t size, size_t alignment)
{
  size_t skipped = -(uintptr_t) memory->spare % alignment;

  if (memory->spare == NULL || size > memory->spare_size || skipped > memory->spare_size - size)
    {
      size_t shared_size = CLAMP (memory->bytes / 4, SMALLEST_SHARED_BLOCK, LARGEST_SHARED_BLOCK);
      bool is_large = size > shared_size / 4;
      char *block = mf_memory_resize (memory, NULL, 1, is_large ? size : shared_size);

      if (block == NULL || is_large)
        return block;
      memory->spare = block;
      memory->spare_size = shared_size;
      skipped = 0;
    }
  memory->spare += skipped + size;
  memory->spare_size -= skipped + size;
  return memory->spare - size;
}

void *
mf_memory_take (MfMemory *memory, size_t count, size_t item_size)
{
  size_t size = 0;
  char *bytes = take_bytes (memory, __builtin_mul_overflow (count, item_size, &size) ? SIZE_MAX : size, ALIGNMENT);

  return bytes != NULL ? memset (bytes, 0, size) : NULL;
}

char *
mf_memory_take_text (MfMemory *memory, const char *text, size_t length)
{
  char *copy = take_bytes (memory, length + 1, 1);

  if (copy == NULL)
    return NULL;
  copy[length] = '\0';
  return memcpy (copy, text, length);
}
