/* Hashes of bytes and texts that are the same on every machine, as GLib's are not promised to be. */

#include "math/random.h"

#include <string.h>

guint64
mf_hash_bytes (const void *data, gsize size)
{
  const guint8 *bytes = data;
  guint64 hash = mf_mix (size);

  for (gsize done = 0; done < size; done += sizeof (guint64))
    {
      guint64 word = 0;

      memcpy (&word, bytes + done, MIN (sizeof word, size - done));
      hash = mf_random_at (hash, GUINT64_FROM_LE (word));
    }
  return hash;
}

guint64
mf_hash_text (const char *text)
{
  return mf_hash_bytes (text, strlen (text));
}
