/* Turns state into bytes and back.
 *
 * Each part of the simulation describes its state once, in a function that passes every member to an archive. The same
 * function then saves it, loads it and hashes it. Reading never trusts the bytes: after the first fault every number
 * reads as 0, and `fault` says what was wrong. An archive for writing starts as `{ .memory = memory }`, and its bytes
 * are whole unless that has run out. */

#pragma once

#include "base/names.h"

typedef struct
{
  bool reading;
  MfMemory *memory; /* of the bytes written, or of what is read into */
  uint8_t *data;
  size_t size; /* the bytes at data */
  size_t used;
  const char *fault; /* the part of the state that was wrong, untranslated, or NULL */
  const char *part;  /* the part being passed */
} MfArchive;

MfArchive mf_archive_for_reading (MfMemory *memory, const void *data, size_t size);

bool mf_archive_make_room (MfArchive *archive, size_t size);

/* Returns false if this, or anything before it, was wrong. */
static inline bool
mf_archive_expect (MfArchive *archive, bool holds)
{
  if (MF_UNLIKELY (!holds) && archive->reading && archive->fault == NULL)
    {
      archive->fault = archive->part;
      archive->used = archive->size;
    }
  return archive->fault == NULL;
}

/* Passes over @size bytes, and returns where they begin: their place in `data`, which may move while writing. */
static inline size_t
mf_archive_skip (MfArchive *archive, size_t size)
{
  size_t place = archive->used;

  if (MF_LIKELY (size <= archive->size - place) || mf_archive_make_room (archive, size))
    archive->used += size;
  return place;
}

static inline void
mf_archive_bytes (MfArchive *archive, void *bytes, size_t size)
{
  if (size == 0) /* then either pointer may be NULL */
    return;
  if (MF_UNLIKELY (size > archive->size - archive->used) && !mf_archive_make_room (archive, size))
    {
      if (archive->reading)
        memset (bytes, 0, size);
      return;
    }
  if (archive->reading)
    memcpy (bytes, archive->data + archive->used, size);
  else
    memcpy (archive->data + archive->used, bytes, size);
  archive->used += size;
}

static inline void
mf_archive_u8 (MfArchive *archive, uint8_t *value)
{
  mf_archive_bytes (archive, value, 1);
}

static inline void
mf_archive_u16 (MfArchive *archive, uint16_t *value)
{
  mf_archive_bytes (archive, value, sizeof *value);
}

static inline void
mf_archive_u32 (MfArchive *archive, uint32_t *value)
{
  mf_archive_bytes (archive, value, sizeof *value);
}

static inline void
mf_archive_u64 (MfArchive *archive, uint64_t *value)
{
  mf_archive_bytes (archive, value, sizeof *value);
}

/* Passes a whole number and returns it. One that is out of bounds is a fault, and reads as @min. */
static inline int32_t
mf_archive_int (MfArchive *archive, int32_t value, int32_t min, int32_t max)
{
  uint32_t stored = (uint32_t) value;

  mf_archive_u32 (archive, &stored);
  return mf_archive_expect (archive, (int32_t) stored >= min && (int32_t) stored <= max) ? (int32_t) stored : min;
}

bool mf_archive_boolean (MfArchive *archive, bool value);

/* Passes the length of a list. One whose items, of @item_size bytes or more, cannot all follow is a fault. */
uint32_t mf_archive_count (MfArchive *archive, uint32_t count, size_t item_size);

/* Passes an array's length in that way. One that is read into must be empty, and gets so many zeros. */
#define mf_archive_length(archive, array, item_size)                                                                   \
  mf_archive_expect ((archive), mf_array_extend ((archive)->memory, (array),                                           \
                                                 mf_archive_count ((archive), (array)->count, (item_size))))

/* A number past @bound either way, or NaN, is a fault. */
void mf_archive_floats (MfArchive *archive, float *values, unsigned count, float bound);
void mf_archive_doubles (MfArchive *archive, double *values, unsigned count, double bound);

/* Passes a text, or NULL, and returns it. One that is read lives in @texts. */
const char *mf_archive_text (MfArchive *archive, const char *text, MfNames *texts);

/* Passes a list of numbers, each below @bound. */
void mf_archive_numbers (MfArchive *archive, MfNumbers *numbers, uint32_t bound);
