/* A hash table with open addressing, at most half full. */

#include "base/names.h"

#include "math/random.h"

/* Where a text is in the table, or would go. */
static uint32_t *
find_entry (const MfNames *names, const char *text)
{
  uint32_t mask = names->table.count - 1;
  uint32_t place = mf_hash_text (text) & mask;

  while (names->table.items[place] != 0 && strcmp (names->texts.items[names->table.items[place] - 1], text) != 0)
    place = (place + 1) & mask;
  return &names->table.items[place];
}

int
mf_names_find (const MfNames *names, const char *text)
{
  return names->table.count > 0 ? (int) *find_entry (names, text) - 1 : -1;
}

static bool
double_table (MfMemory *memory, MfNames *names)
{
  if (!mf_array_extend (memory, &names->table, MAX (2 * (uint64_t) names->table.count, 8)))
    return false;
  memset (names->table.items, 0, names->table.count * sizeof *names->table.items);
  for (uint32_t number = 0; number < names->texts.count; number++)
    *find_entry (names, names->texts.items[number]) = number + 1;
  return true;
}

int
mf_names_add (MfMemory *memory, MfNames *names, const char *text)
{
  int number = mf_names_find (names, text);

  if (number >= 0 || (2 * names->texts.count >= names->table.count && !double_table (memory, names)))
    return number;

  const char *copy = mf_memory_take_text (memory, text, strlen (text));
  if (copy == NULL || !mf_array_add (memory, &names->texts, copy))
    return -1;
  *find_entry (names, copy) = names->texts.count;
  return (int) names->texts.count - 1;
}

const char *
mf_names_keep (MfMemory *memory, MfNames *names, const char *text)
{
  int number = mf_names_add (memory, names, text);

  return number >= 0 ? names->texts.items[number] : NULL;
}
