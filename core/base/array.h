/* Typed arrays in an owner's memory. They append inline, start on a cache line, and grow by a thirty-second, which
 * keeps the memory for a shape close to what it uses. Whatever makes one longer gives false if memory has run out. */

#pragma once

#include "base/memory.h"

/* All zeros is an empty array. */
#define MF_ARRAY(Type)                                                                                                 \
  struct                                                                                                               \
  {                                                                                                                    \
    Type *items; /* NOLINT(bugprone-macro-parentheses) */                                                              \
    uint32_t count;                                                                                                    \
    uint32_t capacity;                                                                                                 \
  }

typedef MF_ARRAY (uint32_t) MfNumbers;

bool mf_array_grow (MfMemory *memory, void *items_place, uint32_t *capacity, uint64_t needed, size_t item_size);

/* Makes room for @needed items. */
#define mf_array_reserve(memory, array, needed)                                                                        \
  ({                                                                                                                   \
    MF_LIKELY ((uint64_t) (needed) <= (array)->capacity)                                                               \
    || mf_array_grow ((memory), &(array)->items, &(array)->capacity, (needed), sizeof *(array)->items);                \
  })

/* Makes the array at least @needed items long. New items are zeros. */
#define mf_array_extend(memory, array, needed)                                                                         \
  ({                                                                                                                   \
    uint64_t extent = (needed);                                                                                        \
    bool extended = mf_array_reserve ((memory), (array), extent);                                                      \
    if (MF_UNLIKELY (extent > (array)->count) && extended)                                                             \
      {                                                                                                                \
        memset (&(array)->items[(array)->count], 0, (extent - (array)->count) * sizeof *(array)->items);               \
        (array)->count = (uint32_t) extent;                                                                            \
      }                                                                                                                \
    extended;                                                                                                          \
  })

#define mf_array_add(memory, array, ...)                                                                               \
  ({                                                                                                                   \
    bool added = mf_array_reserve ((memory), (array), (uint64_t) (array)->count + 1);                                  \
    if (MF_LIKELY (added))                                                                                             \
      {                                                                                                                \
        (array)->items[(array)->count] = (__VA_ARGS__);                                                                \
        (array)->count++;                                                                                              \
      }                                                                                                                \
    added;                                                                                                             \
  })

/* Makes a gap at @place, and puts an item there. */
#define mf_array_insert(memory, array, place, ...)                                                                     \
  ({                                                                                                                   \
    bool inserted = mf_array_reserve ((memory), (array), (uint64_t) (array)->count + 1);                               \
    if (inserted)                                                                                                      \
      {                                                                                                                \
        memmove (&(array)->items[(place) + 1], &(array)->items[place],                                                 \
                 ((array)->count++ - (place)) * sizeof *(array)->items);                                               \
        (array)->items[place] = (__VA_ARGS__);                                                                         \
      }                                                                                                                \
    inserted;                                                                                                          \
  })

/* The first place in a sorted array at which @comes_before, an expression of the name @at, is false. */
#define mf_array_bisect(array, at, comes_before)                                                                       \
  ({                                                                                                                   \
    uint32_t lowest = 0;                                                                                               \
    for (uint32_t highest = (array)->count; lowest < highest;)                                                         \
      {                                                                                                                \
        uint32_t at = lowest + (highest - lowest) / 2; /* NOLINT(bugprone-macro-parentheses) */                        \
        if (comes_before)                                                                                              \
          lowest = (at) + 1;                                                                                           \
        else                                                                                                           \
          highest = (at);                                                                                              \
      }                                                                                                                \
    lowest;                                                                                                            \
  })

#define mf_array_swap(a, b)                                                                                            \
  ({                                                                                                                   \
    __typeof__ (*(a)) swapped = *(a);                                                                                  \
    *(a) = *(b);                                                                                                       \
    *(b) = swapped;                                                                                                    \
  })

/* A set of small numbers, a bit each. Extend it before adding. */
typedef MF_ARRAY (uint64_t) MfBitSet;

static inline bool
mf_bit_set_extend (MfMemory *memory, MfBitSet *set, uint32_t size)
{
  return mf_array_extend (memory, set, (size + 63) / 64);
}

static inline void
mf_bit_set_add (MfBitSet *set, uint32_t number)
{
  set->items[number / 64] |= (uint64_t) 1 << (number % 64);
}

static inline void
mf_bit_set_remove (MfBitSet *set, uint32_t number)
{
  set->items[number / 64] &= ~((uint64_t) 1 << (number % 64));
}

static inline bool
mf_bit_set_has (const MfBitSet *set, uint32_t number)
{
  return (bool) (set->items[number / 64] >> (number % 64) & 1);
}

/* The smallest member that is @from or more, or -1. */
static inline int
mf_bit_set_next (const MfBitSet *set, uint32_t from)
{
  uint64_t wanted = UINT64_MAX << (from % 64);

  for (uint32_t word = from / 64; word < set->count; word++, wanted = UINT64_MAX)
    if (set->items[word] & wanted)
      return (int) (word * 64 + __builtin_ctzll (set->items[word] & wanted));
  return -1;
}

static inline void
mf_bit_set_empty (MfBitSet *set)
{
  for (uint32_t word = 0; word < set->count; word++)
    set->items[word] = 0;
}
