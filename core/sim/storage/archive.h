/* Turns state into bytes and back.
 *
 * Each part of the simulation describes its state once, in a function that passes every member to an archive. The same
 * function then saves it, loads it and hashes it. Reading never trusts the bytes: after the first fault every number
 * reads as 0, and `fault` says what was wrong. */

#pragma once

#include "sim/storage/array.h"

#include <string.h>

typedef struct
{
  gboolean reading;
  guint8 *data; /* owned while writing */
  gsize size;   /* the bytes at data */
  gsize used;
  const char *fault; /* the part of the state that was wrong, untranslated, or NULL */
  const char *part;  /* the part being passed */
} MfArchive;

MfArchive mf_archive_for_reading (const void *data, gsize size);

/* Ends writing, and gives the bytes. An archive for writing starts as all zeros. */
GBytes *mf_archive_finish (MfArchive *archive);

gboolean mf_archive_make_room (MfArchive *archive, gsize size);

/* Returns FALSE if this, or anything before it, was wrong. */
static inline gboolean
mf_archive_expect (MfArchive *archive, gboolean holds)
{
  if (G_UNLIKELY (!holds) && archive->reading && archive->fault == NULL)
    {
      archive->fault = archive->part;
      archive->used = archive->size;
    }
  return archive->fault == NULL;
}

/* Passes over @size bytes, and returns where they begin: their place in `data`, which may move while writing. */
static inline gsize
mf_archive_skip (MfArchive *archive, gsize size)
{
  gsize place = archive->used;

  if (G_LIKELY (size <= archive->size - place) || mf_archive_make_room (archive, size))
    archive->used += size;
  return place;
}

static inline void
mf_archive_bytes (MfArchive *archive, void *bytes, gsize size)
{
  if (G_UNLIKELY (size > archive->size - archive->used) && !mf_archive_make_room (archive, size))
    {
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
mf_archive_u8 (MfArchive *archive, guint8 *value)
{
  mf_archive_bytes (archive, value, 1);
}

static inline void
mf_archive_u16 (MfArchive *archive, guint16 *value)
{
  guint16 stored = GUINT16_TO_LE (*value);

  mf_archive_bytes (archive, &stored, sizeof stored);
  *value = GUINT16_FROM_LE (stored);
}

static inline void
mf_archive_u32 (MfArchive *archive, guint32 *value)
{
  guint32 stored = GUINT32_TO_LE (*value);

  mf_archive_bytes (archive, &stored, sizeof stored);
  *value = GUINT32_FROM_LE (stored);
}

static inline void
mf_archive_u64 (MfArchive *archive, guint64 *value)
{
  guint64 stored = GUINT64_TO_LE (*value);

  mf_archive_bytes (archive, &stored, sizeof stored);
  *value = GUINT64_FROM_LE (stored);
}

/* Passes a whole number and returns it. One that is out of bounds is a fault, and reads as @min. */
static inline gint32
mf_archive_int (MfArchive *archive, gint32 value, gint32 min, gint32 max)
{
  guint32 stored = (guint32) value;

  mf_archive_u32 (archive, &stored);
  return mf_archive_expect (archive, (gint32) stored >= min && (gint32) stored <= max) ? (gint32) stored : min;
}

gboolean mf_archive_boolean (MfArchive *archive, gboolean value);

/* Passes the length of a list. One whose items, of @item_size bytes or more, cannot all follow is a fault. */
guint32 mf_archive_count (MfArchive *archive, guint32 count, gsize item_size);

/* A number past @bound either way, or NaN, is a fault. */
void mf_archive_floats (MfArchive *archive, float *values, guint count, float bound);
void mf_archive_doubles (MfArchive *archive, double *values, guint count, double bound);

/* Passes a text, or NULL, and returns it. One that is read lives in @texts. */
const char *mf_archive_text (MfArchive *archive, const char *text, GStringChunk *texts);

/* Passes a list of numbers, each below @bound. */
void mf_archive_numbers (MfArchive *archive, MfNumbers *numbers, guint32 bound);
