/* Fields' values, out of JSON and into it. */

#include "level/table/values.h"

#include <math.h>
#include <stdio.h>

int
mf_field_count_numbers (const MfField *field)
{
  return field->type == MF_FIELD_VECTOR ? 3 : field->type == MF_FIELD_RANGE ? 2 : field->type == MF_FIELD_NUMBER;
}

static bool
parse_numbers (const MfJson *json, unsigned count, double *numbers)
{
  if (mf_json_get_length (json) != count)
    return false;
  for (unsigned i = 0; i < count; i++)
    if (!mf_json_get_number (mf_json_get_element (json, i), &numbers[i]))
      return false;
  return true;
}

static bool
parse_color (const char *text, double *bytes)
{
  if (text[0] != '#' || strlen (text) != 7 || strspn (text + 1, "0123456789abcdefABCDEF") != 6)
    return false;
  for (int i = 0; i < 3; i++)
    bytes[i] = mf_hex_value (text[1 + 2 * i]) * 16 + mf_hex_value (text[2 + 2 * i]);
  return true;
}

bool
mf_field_parse (const MfField *field, const MfJson *json, MfValue *value)
{
  *value = (MfValue){ .text = mf_json_get_text (json) };

  switch (field->type)
    {
    case MF_FIELD_BOOLEAN:
      if (!mf_json_is (json, MF_JSON_BOOLEAN))
        return false;
      value->numbers[0] = json->boolean;
      return true;
    case MF_FIELD_NUMBER:
      return mf_json_get_number (json, &value->numbers[0]);
    case MF_FIELD_RANGE:
      if (!mf_json_get_number (json, &value->numbers[0]))
        return parse_numbers (json, 2, value->numbers);
      value->numbers[1] = value->numbers[0];
      return true;
    case MF_FIELD_VECTOR:
      return parse_numbers (json, 3, value->numbers);
    case MF_FIELD_KEYWORD:
      if (value->text == NULL)
        return false;
      value->numbers[0] = mf_field_find_choice (field, value->text);
      return value->numbers[0] >= 0 || ((field->flags & MF_FIELD_CUSTOM) && mf_is_game_name (value->text));
    case MF_FIELD_COLOR:
      return value->text != NULL && parse_color (value->text, value->numbers);
    case MF_FIELD_TEXT:
    case MF_FIELD_REFERENCE:
    case MF_FIELD_SOUND:
      return value->text != NULL && (value->text[0] != '\0' || !(field->flags & MF_FIELD_NOT_EMPTY));
    default:
      return false;
    }
}

static bool
bring_within_bounds (const MfField *field, MfValue *value)
{
  double *numbers = value->numbers;

  for (int i = 0; i < mf_field_count_numbers (field); i++)
    {
      if (!isfinite (numbers[i]) || ((field->flags & MF_FIELD_ABOVE_MIN) && numbers[i] <= field->min))
        return false;
      numbers[i] = CLAMP (numbers[i], field->min, field->max);
      if (field->flags & MF_FIELD_WHOLE)
        numbers[i] = round (numbers[i]);
    }
  if (field->type == MF_FIELD_RANGE && !(field->flags & MF_FIELD_WRAPS) && numbers[0] > numbers[1])
    *value = (MfValue){ .numbers = { numbers[1], numbers[0] } };
  return true;
}

bool
mf_field_read_value (const MfField *field, const MfJson *json, MfValue *value)
{
  if (json != NULL && mf_field_parse (field, json, value) && bring_within_bounds (field, value))
    return true;
  *value = field->initial;
  return false;
}

static MfJson
make_array (MfMemory *memory, const MfField *field, const MfValue *value)
{
  bool is_list = field->type == MF_FIELD_LIST;
  MfJson array = mf_json_make_container (memory, MF_JSON_ARRAY,
                                         is_list ? (int) field->initial.numbers[0] : mf_field_count_numbers (field));

  for (unsigned i = 0; i < array.count; i++)
    array.items[i] = is_list ? mf_field_make_json (memory, field->item, &(MfValue){ .numbers = { i } })
                             : mf_json_make_number (value->numbers[i]);
  return array;
}

/* @value is that of the first element, unless it is the tuple's own `initial`. */
static MfJson
make_tuple (MfMemory *memory, const MfField *field, const MfValue *value)
{
  MfJson array = mf_json_make_container (memory, MF_JSON_ARRAY, mf_field_count_members (field));

  for (unsigned i = 0; i < array.count; i++)
    array.items[i] = mf_field_make_json (memory, &field->members[i], i == 0 && value != &field->initial ? value : NULL);
  return array;
}

MfJson
mf_field_make_json (MfMemory *memory, const MfField *field, const MfValue *value)
{
  char color[sizeof "#rrggbb"];

  if (value == NULL)
    value = &field->initial;

  switch (field->type)
    {
    case MF_FIELD_BOOLEAN:
      return (MfJson){ MF_JSON_BOOLEAN, .boolean = value->numbers[0] != 0 };
    case MF_FIELD_NUMBER:
      return mf_json_make_number (value->numbers[0]);
    case MF_FIELD_RANGE:
    case MF_FIELD_VECTOR:
    case MF_FIELD_LIST:
      return make_array (memory, field, value);
    case MF_FIELD_TUPLE:
      return make_tuple (memory, field, value);
    case MF_FIELD_JSON:
    case MF_FIELD_OBJECT:
      return (MfJson){ MF_JSON_OBJECT };
    case MF_FIELD_KEYWORD:
      return mf_json_make_text (value->text != NULL ? value->text : field->choices[(int) value->numbers[0]].keyword);
    case MF_FIELD_COLOR:
      (void) snprintf (color, sizeof color, "#%02x%02x%02x", (uint8_t) value->numbers[0], (uint8_t) value->numbers[1],
                       (uint8_t) value->numbers[2]);
      return mf_json_make_text (value->text != NULL ? value->text : mf_text_keep (memory, color));
    default:
      return mf_json_make_text (value->text != NULL ? value->text : "");
    }
}

static bool
list_is_default (const MfField *field, const MfJson *json)
{
  MfValue item;

  if (!mf_json_is (json, MF_JSON_ARRAY) || mf_json_get_length (json) != field->initial.numbers[0])
    return false;
  for (unsigned i = 0; i < mf_json_get_length (json); i++)
    if (!mf_field_parse (field->item, mf_json_get_element (json, i), &item) || item.numbers[0] != i)
      return false;
  return true;
}

static bool
tuple_is_default (const MfField *field, const MfJson *json)
{
  for (unsigned i = 0; i < mf_field_count_members (field); i++)
    if (mf_json_is_absent (mf_json_get_element (json, i))
        || !mf_field_holds_default (&field->members[i], &json->items[i]))
      return false;
  return json->count == mf_field_count_members (field);
}

/* JSON of the game's own has no members in the table, so it is at its default only when empty. */
static bool
object_is_default (const MfField *field, const MfJson *json)
{
  for (unsigned i = 0; i < mf_json_count_members (json); i++)
    {
      const MfField *member = mf_field_lookup (field, json->items[i].name);

      if (member == NULL || !mf_field_holds_default (member, &json->items[i]))
        return false;
    }
  return mf_json_is (json, MF_JSON_OBJECT);
}

bool
mf_field_holds_default (const MfField *field, const MfJson *json)
{
  MfValue value;

  if (mf_json_is_absent (json))
    return true;
  if (!mf_field_has_default (field))
    return false;
  if (field->type == MF_FIELD_LIST)
    return list_is_default (field, json);
  if (field->type == MF_FIELD_TUPLE)
    return tuple_is_default (field, json);
  if (field->type == MF_FIELD_OBJECT || field->type == MF_FIELD_JSON)
    return object_is_default (field, json);
  if (!mf_field_parse (field, json, &value))
    return false;
  if (value.text != NULL && field->type != MF_FIELD_COLOR)
    return field->initial.text != NULL && mf_text_equals (value.text, field->initial.text);
  for (int i = 0; i < 3; i++)
    if (value.numbers[i] != field->initial.numbers[i])
      return false;
  return true;
}

static double
get_key_progress (const MfJson *key)
{
  double progress = 0;

  return mf_json_get_number (mf_json_get_element (key, 0), &progress) ? CLAMP (progress, 0, 1) : 0;
}

const MfJson *
mf_field_sort_keys (const MfField *field, const MfJson *json, MfSortedKeys *sorted)
{
  unsigned count = MIN (mf_json_get_length (json), MF_MAX_KEYS);
  bool moved = false;

  if (!(field->flags & (MF_FIELD_CURVE | MF_FIELD_GRADIENT)))
    return json;
  for (unsigned i = 0; i < count; i++)
    {
      unsigned place = i;

      for (; place > 0 && get_key_progress (&sorted->keys[place - 1]) > get_key_progress (&json->items[i]); place--)
        sorted->keys[place] = sorted->keys[place - 1];
      sorted->keys[place] = json->items[i];
      moved |= place != i;
    }
  sorted->list = (MfJson){ MF_JSON_ARRAY, count, .items = sorted->keys };
  return moved ? &sorted->list : json;
}

unsigned
mf_field_read_key_values (const MfField *field, const MfJson *json, MfKey *keys)
{
  const MfField *parts = field->item->members;
  double unit = field->flags & MF_FIELD_GRADIENT ? 255 : 1;
  MfSortedKeys sorted;
  unsigned count = 0;

  json = mf_field_sort_keys (field, json, &sorted);
  for (unsigned i = 0; i < MIN (mf_json_get_length (json), MF_MAX_KEYS); i++)
    {
      const MfJson *key = &json->items[i];
      MfValue progress, value;

      if (mf_json_get_length (key) == 2 && mf_field_read_value (&parts[0], &key->items[0], &progress)
          && mf_field_read_value (&parts[1], &key->items[1], &value))
        keys[count++] = (MfKey){ progress.numbers[0],
                                 { value.numbers[0] / unit, value.numbers[1] / unit, value.numbers[2] / unit } };
    }
  return count;
}
