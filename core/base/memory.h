/* All the memory of one owner, such as a level or a simulation, from the game's allocator.
 *
 * The owner frees nothing piece by piece, and asks one place how much it holds. Running out is never an abort: the call
 * returns NULL or false, and `exhausted` stays set, so work that can simply skip an item need be checked only once, at
 * its end. */

#pragma once

#include "base/base.h"

typedef struct MfBlock MfBlock;

/* All zeros is empty, and uses the C library's allocator. It may be copied to move it. */
typedef struct
{
  MfAllocator allocator;
  MfBlock *blocks;
  size_t bytes;
  bool exhausted;

  /* What mf_memory_take() has left of its last block. */
  char *spare;
  size_t spare_size;
} MfMemory;

/* Frees all, and leaves it empty. The memory may itself lie in one of its blocks. */
void mf_memory_clear (MfMemory *memory);

/* Makes an owner: a zeroed struct of @size bytes that starts with the MfMemory in which it lies. Clearing that frees
 * it. @allocator may be NULL. */
void *mf_memory_new_owner (const MfAllocator *allocator, size_t size);

/* For what a function needs only while it runs: `MF_SCRATCH MfMemory scratch = { allocator };`. */
#define MF_SCRATCH __attribute__ ((cleanup (mf_memory_clear)))

/* A block starts on a cache line, and can be resized or freed by itself. @block may be NULL; on failure it is kept. */
void *mf_memory_resize (MfMemory *memory, void *block, size_t count, size_t item_size);
void mf_memory_free (MfMemory *memory, void *block);

/* Makes a block that mf_memory_resize() gave, such as an owner, part of another memory with the same allocator. */
void mf_memory_hand_over (MfMemory *from, MfMemory *to, void *block);

/* These are quick and zeroed, and last until the memory is cleared. A count of 0 still gives an address. */
void *mf_memory_take (MfMemory *memory, size_t count, size_t item_size);
char *mf_memory_take_text (MfMemory *memory, const char *text, size_t length);

#define mf_memory_new(memory, Type, count) ((Type *) mf_memory_take ((memory), (count), sizeof (Type)))
