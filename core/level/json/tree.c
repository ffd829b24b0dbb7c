/* Making a tree, finding things in it, and printing it on one line. */

#include "level/json/tree.h"

#include "math/random.h"

#include <inttypes.h>
#include <math.h>

static uint32_t
get_index_size (MfJsonType type, uint32_t count)
{
  return type == MF_JSON_OBJECT && count > MF_MOST_UNINDEXED_MEMBERS ? 2 * count : 0;
}

MfJson
mf_json_make_container (MfMemory *memory, MfJsonType type, uint32_t count)
{
  size_t index_bytes = get_index_size (type, count) * sizeof (uint32_t);
  MfJson *items =
      count > 0 ? mf_memory_new (memory, MfJson, count + (index_bytes + sizeof *items - 1) / sizeof *items) : NULL;

  return (MfJson){ type, items != NULL ? count : 0, .items = items };
}

/* Where a name is in an object's table, or would go. */
static uint32_t *
find_index_entry (const MfJson *object, const char *name)
{
  uint32_t size = get_index_size (object->type, object->count);
  uint32_t *table = (uint32_t *) (object->items + object->count);
  uint32_t place = mf_random_below (mf_hash_text (name), size);

  while (table[place] != 0 && !mf_text_equals (object->items[table[place] - 1].name, name))
    place = place + 1 < size ? place + 1 : 0;
  return &table[place];
}

/* Of a small object, only the @first members are looked at. */
static const MfJson *
find_among_first (const MfJson *object, uint32_t first, const char *name)
{
  if (object->count > MF_MOST_UNINDEXED_MEMBERS)
    {
      uint32_t entry = *find_index_entry (object, name);

      return entry != 0 ? &object->items[entry - 1] : NULL;
    }
  for (uint32_t i = 0; i < first; i++)
    if (mf_text_equals (object->items[i].name, name))
      return &object->items[i];
  return NULL;
}

void
mf_json_index_members (MfMemory *memory, MfJson *object)
{
  uint32_t index_size = get_index_size (object->type, object->count);

  if (index_size > 0)
    memset (object->items + object->count, 0, index_size * sizeof (uint32_t));
  for (uint32_t i = 0; i < object->count; i++)
    {
      MfJson *member = &object->items[i];

      if (find_among_first (object, i, member->name) != NULL)
        {
          MF_TEXT (repeat, memory);

          member->name =
              mf_text_keep (memory, mf_text_get (mf_text_print (&repeat, MF_REPEAT_FORMAT "%s", i, member->name)));
        }
      if (index_size > 0)
        *find_index_entry (object, member->name) = i + 1;
    }
}

MfJson
mf_json_make_number (double number)
{
  if (fabs (number) < 1e15 && number == trunc (number))
    return (MfJson){ MF_JSON_INTEGER, .integer = (int64_t) number };
  return (MfJson){ MF_JSON_REAL, .real = number };
}

const MfJson *
mf_json_find_member (const MfJson *object, const char *name)
{
  return mf_json_is (object, MF_JSON_OBJECT) ? find_among_first (object, object->count, name) : NULL;
}

const MfJson *
mf_json_get_member (const MfJson *object, const char *name)
{
  const MfJson *member = mf_json_find_member (object, name);

  return mf_json_is_absent (member) ? NULL : member;
}

const char *
mf_json_get_text (const MfJson *json)
{
  return mf_json_is (json, MF_JSON_TEXT) && mf_get_verbatim (json->text) == NULL ? json->text : NULL;
}

bool
mf_json_get_number (const MfJson *json, double *number)
{
  const char *token = mf_json_is (json, MF_JSON_TEXT) ? mf_get_verbatim (json->text) : NULL;

  if (mf_json_is (json, MF_JSON_INTEGER))
    *number = (double) json->integer;
  else if (mf_json_is (json, MF_JSON_REAL))
    *number = json->real;
  else if (token != NULL && *token != '"')
    *number = mf_parse_number (token);
  else
    return false;

  /* -0 is saved as 0, so it must play as 0. */
  if (*number == 0)
    *number = 0;
  return true;
}

static void
print_marked_text (MfText *out, const char *text)
{
  const char *token = mf_get_verbatim (text);

  if (token != NULL)
    mf_text_add (out, token);
  else
    mf_append_quoted (out, text);
}

void
mf_json_print_name (MfText *out, const char *name)
{
  print_marked_text (out, mf_get_repeated_name (name) ?: name);
  mf_text_add (out, ": ");
}

void
mf_json_print_line (MfText *out, const MfJson *json, bool for_game)
{
  char number[MF_NUMBER_SIZE];

  switch (json->type)
    {
    case MF_JSON_NULL:
      mf_text_add (out, "null");
      break;
    case MF_JSON_BOOLEAN:
      mf_text_add (out, json->boolean ? "true" : "false");
      break;
    case MF_JSON_INTEGER:
      mf_text_print (out, "%" PRId64, json->integer);
      break;
    case MF_JSON_REAL:
      mf_text_add (out, mf_format_number (number, json->real));
      if (for_game && strpbrk (number, ".e") == NULL)
        mf_text_add (out, ".0");
      break;
    case MF_JSON_TEXT:
      print_marked_text (out, json->text);
      break;
    case MF_JSON_ARRAY:
    case MF_JSON_OBJECT:
      mf_text_add (out, json->type == MF_JSON_ARRAY ? "[" : "{");
      for (uint32_t i = 0; i < json->count; i++)
        {
          mf_text_add (out, i > 0 ? ", " : "");
          if (json->type == MF_JSON_OBJECT)
            mf_json_print_name (out, json->items[i].name);
          mf_json_print_line (out, &json->items[i], for_game);
        }
      mf_text_add (out, json->type == MF_JSON_ARRAY ? "]" : "}");
      break;
    }
}
