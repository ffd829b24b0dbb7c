/* Hashes of bytes and texts that are the same on every machine, as GLib's are not promised to be. */

#include "math/random.h"

#include <string.h>

uint64_t
mf_hash_bytes (const void *data, size_t size)
{
  const uint8_t *bytes = data;
  uint64_t hash = mf_mix (size);

  for (size_t done = 0; done < size; done += sizeof (uint64_t))
    {
      uint64_t word = 0;

      memcpy (&word, bytes + done, MIN (sizeof word, size - done));
      hash = mf_random_at (hash, word);
    }
  return hash;
}

uint64_t
mf_hash_text (const char *text)
{
  return mf_hash_bytes (text, strlen (text));
}
