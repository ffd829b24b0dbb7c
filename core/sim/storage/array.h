/* Typed arrays for the hot paths. Unlike GArray, they append inline, start on a cache line, and grow by a
 * thirty-second, which keeps the memory for a shape close to what it uses. */

#pragma once

#include <glib.h>

/* All zeros is an empty array. */
#define MF_ARRAY(Type)                                                                                                 \
  struct                                                                                                               \
  {                                                                                                                    \
    Type *items; /* NOLINT(bugprone-macro-parentheses) */                                                              \
    guint32 count;                                                                                                     \
    guint32 capacity;                                                                                                  \
  }

typedef MF_ARRAY (guint32) MfNumbers;

void *mf_array_reallocate (void *items, guint32 *capacity, guint32 needed, gsize item_size);
void *mf_array_grow_zeroed (void *items, guint32 *count, guint32 *capacity, guint32 needed, gsize item_size);
void mf_array_release (void *items);

/* Makes room for @needed items. */
#define mf_array_reserve(array, needed)                                                                                \
  ((void) (G_UNLIKELY ((needed) > (array)->capacity)                                                                   \
               ? (array)->items =                                                                                      \
                     mf_array_reallocate ((array)->items, &(array)->capacity, (needed), sizeof *(array)->items)        \
               : NULL))

/* Makes the array at least @needed items long. New items are zeros. */
#define mf_array_extend(array, needed)                                                                                 \
  ((void) (G_UNLIKELY ((needed) > (array)->count)                                                                      \
               ? (array)->items = mf_array_grow_zeroed ((array)->items, &(array)->count, &(array)->capacity, (needed), \
                                                        sizeof *(array)->items)                                        \
               : NULL))

/* Appends an item and gives its address, for the caller to fill in. */
#define mf_array_push(array) (mf_array_reserve ((array), (array)->count + 1), &(array)->items[(array)->count++])

#define mf_array_bytes(array) ((gsize) (array)->capacity * sizeof *(array)->items)
#define mf_array_free(array) mf_array_release ((array)->items)

#define mf_array_swap(a, b)                                                                                            \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    __typeof__ (*(a)) swapped = *(a);                                                                                  \
    *(a) = *(b);                                                                                                       \
    *(b) = swapped;                                                                                                    \
  }                                                                                                                    \
  G_STMT_END

/* A set of small numbers, a bit each. Extend it before adding. */
typedef MF_ARRAY (guint64) MfBitSet;

static inline void
mf_bit_set_extend (MfBitSet *set, guint32 size)
{
  mf_array_extend (set, (size + 63) / 64);
}

static inline void
mf_bit_set_add (MfBitSet *set, guint32 number)
{
  set->items[number / 64] |= (guint64) 1 << (number % 64);
}

static inline void
mf_bit_set_remove (MfBitSet *set, guint32 number)
{
  set->items[number / 64] &= ~((guint64) 1 << (number % 64));
}

static inline gboolean
mf_bit_set_has (const MfBitSet *set, guint32 number)
{
  return (gboolean) (set->items[number / 64] >> (number % 64) & 1);
}

/* The smallest member that is @from or more, or -1. */
static inline int
mf_bit_set_next (const MfBitSet *set, guint32 from)
{
  guint64 wanted = G_MAXUINT64 << (from % 64);

  for (guint32 word = from / 64; word < set->count; word++, wanted = G_MAXUINT64)
    if (set->items[word] & wanted)
      return (int) (word * 64 + __builtin_ctzll (set->items[word] & wanted));
  return -1;
}

static inline void
mf_bit_set_empty (MfBitSet *set)
{
  for (guint32 word = 0; word < set->count; word++)
    set->items[word] = 0;
}
