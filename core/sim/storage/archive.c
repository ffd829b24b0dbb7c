/* The parts of an archive that are not inline. Numbers are stored little-endian. */

#include "sim/storage/archive.h"

#include <math.h>

MfArchive
mf_archive_for_reading (const void *data, gsize size)
{
  return (MfArchive){ .reading = TRUE, .data = (guint8 *) data, .size = size, .part = "header" };
}

GBytes *
mf_archive_finish (MfArchive *archive)
{
  return g_bytes_new_take (g_realloc (g_steal_pointer (&archive->data), archive->used), archive->used);
}

gboolean
mf_archive_make_room (MfArchive *archive, gsize size)
{
  if (archive->reading)
    return mf_archive_expect (archive, FALSE);

  archive->size = MAX (archive->used + size, 2 * archive->size + 1024);
  archive->data = g_realloc (archive->data, archive->size);
  return TRUE;
}

gboolean
mf_archive_boolean (MfArchive *archive, gboolean value)
{
  guint8 stored = value != FALSE;

  mf_archive_u8 (archive, &stored);
  return mf_archive_expect (archive, stored <= 1) && stored;
}

guint32
mf_archive_count (MfArchive *archive, guint32 count, gsize item_size)
{
  mf_archive_u32 (archive, &count);
  return mf_archive_expect (archive, count <= (archive->size - archive->used) / item_size) ? count : 0;
}

void
mf_archive_floats (MfArchive *archive, float *values, guint count, float bound)
{
  for (guint i = 0; i < count; i++)
    {
      union
      {
        float value;
        guint32 bits;
      } stored = { values[i] };

      mf_archive_u32 (archive, &stored.bits);
      values[i] = mf_archive_expect (archive, fabsf (stored.value) <= bound) ? stored.value : 0;
    }
}

void
mf_archive_doubles (MfArchive *archive, double *values, guint count, double bound)
{
  for (guint i = 0; i < count; i++)
    {
      /* Adding 0 turns -0 into 0: they simulate alike, so they must hash alike. */
      union
      {
        double value;
        guint64 bits;
      } stored = { values[i] + 0.0 };

      mf_archive_u64 (archive, &stored.bits);
      if (archive->reading)
        values[i] = mf_archive_expect (archive, fabs (stored.value) <= bound) ? stored.value : 0;
    }
}

const char *
mf_archive_text (MfArchive *archive, const char *text, GStringChunk *texts)
{
  gboolean given = text != NULL && !archive->reading;
  guint32 size = mf_archive_count (archive, given ? strlen (text) + 1 : 0, 1);

  if (size == 0)
    return NULL;
  if (given)
    {
      mf_archive_bytes (archive, (void *) text, size);
      return text;
    }

  const char *stored = (const char *) archive->data + archive->used;
  archive->used += size;
  if (!mf_archive_expect (archive, strnlen (stored, size) == size - 1))
    return NULL;
  return g_string_chunk_insert_const (texts, stored);
}

void
mf_archive_numbers (MfArchive *archive, MfNumbers *numbers, guint32 bound)
{
  guint32 count = mf_archive_count (archive, numbers->count, sizeof (guint32));

  mf_array_extend (numbers, count);
  numbers->count = count;
  for (guint32 i = 0; i < count; i++)
    numbers->items[i] = mf_archive_int (archive, (gint32) numbers->items[i], 0, (gint32) bound - 1);
}
