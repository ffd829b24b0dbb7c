/* The parts of an archive that are not inline. Numbers are stored little-endian. */

#include "sim/storage/archive.h"

#include <math.h>

MfArchive
mf_archive_for_reading (MfMemory *memory, const void *data, size_t size)
{
  return (MfArchive){ .reading = true, .memory = memory, .data = (uint8_t *) data, .size = size, .part = "header" };
}

bool
mf_archive_make_room (MfArchive *archive, size_t size)
{
  if (archive->reading)
    return mf_archive_expect (archive, false);

  size_t wanted = MAX (archive->used + size, 2 * archive->size + 1024);
  uint8_t *data = archive->memory->exhausted ? NULL : mf_memory_resize (archive->memory, archive->data, wanted, 1);

  if (data == NULL)
    return false;
  archive->data = data;
  archive->size = wanted;
  return true;
}

bool
mf_archive_boolean (MfArchive *archive, bool value)
{
  uint8_t stored = value != false;

  mf_archive_u8 (archive, &stored);
  return mf_archive_expect (archive, stored <= 1) && stored;
}

uint32_t
mf_archive_count (MfArchive *archive, uint32_t count, size_t item_size)
{
  mf_archive_u32 (archive, &count);
  return mf_archive_expect (archive, count <= (archive->size - archive->used) / item_size) ? count : 0;
}

void
mf_archive_floats (MfArchive *archive, float *values, unsigned count, float bound)
{
  for (unsigned i = 0; i < count; i++)
    {
      union
      {
        float value;
        uint32_t bits;
      } stored = { values[i] };

      mf_archive_u32 (archive, &stored.bits);
      values[i] = mf_archive_expect (archive, fabsf (stored.value) <= bound) ? stored.value : 0;
    }
}

void
mf_archive_doubles (MfArchive *archive, double *values, unsigned count, double bound)
{
  for (unsigned i = 0; i < count; i++)
    {
      /* Adding 0 turns -0 into 0: they simulate alike, so they must hash alike. */
      union
      {
        double value;
        uint64_t bits;
      } stored = { values[i] + 0.0 };

      mf_archive_u64 (archive, &stored.bits);
      if (archive->reading)
        values[i] = mf_archive_expect (archive, fabs (stored.value) <= bound) ? stored.value : 0;
    }
}

const char *
mf_archive_text (MfArchive *archive, const char *text, MfNames *texts)
{
  bool given = text != NULL && !archive->reading;
  uint32_t size = mf_archive_count (archive, given ? strlen (text) + 1 : 0, 1);

  if (size == 0)
    return NULL;
  if (given)
    {
      mf_archive_bytes (archive, (void *) text, size);
      return text;
    }

  const char *stored = (const char *) archive->data + archive->used;
  archive->used += size;
  if (!mf_archive_expect (archive, memchr (stored, 0, size) == stored + size - 1))
    return NULL;
  text = mf_names_keep (archive->memory, texts, stored);
  mf_archive_expect (archive, text != NULL);
  return text;
}

void
mf_archive_numbers (MfArchive *archive, MfNumbers *numbers, uint32_t bound)
{
  uint32_t count = mf_archive_count (archive, numbers->count, sizeof (uint32_t));

  if (!mf_archive_expect (archive, mf_array_extend (archive->memory, numbers, count)))
    return;
  numbers->count = count;
  for (uint32_t i = 0; i < count; i++)
    numbers->items[i] = mf_archive_int (archive, (int32_t) numbers->items[i], 0, (int32_t) bound - 1);
}
