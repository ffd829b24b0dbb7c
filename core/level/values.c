/* Fields' values, out of JSON and into it. */

#include "level/values.h"

#include "level/table.h"
#include "level/tokens.h"

#include <math.h>

gboolean
mf_json_is_absent (JsonNode *json)
{
  return json == NULL || JSON_NODE_HOLDS_NULL (json);
}

JsonNode *
mf_json_get_member (JsonNode *object, const char *key)
{
  if (object == NULL || !JSON_NODE_HOLDS_OBJECT (object))
    return NULL;

  JsonNode *member = json_object_get_member (json_node_get_object (object), key);

  return mf_json_is_absent (member) ? NULL : member;
}

guint
mf_json_get_length (JsonNode *array)
{
  return array != NULL && JSON_NODE_HOLDS_ARRAY (array) ? json_array_get_length (json_node_get_array (array)) : 0;
}

JsonNode *
mf_json_get_element (JsonNode *array, guint index)
{
  return index < mf_json_get_length (array) ? json_array_get_element (json_node_get_array (array), index) : NULL;
}

static GType
scalar_type (JsonNode *json)
{
  return json != NULL && JSON_NODE_HOLDS_VALUE (json) ? json_node_get_value_type (json) : G_TYPE_INVALID;
}

const char *
mf_json_get_text (JsonNode *json)
{
  const char *text = scalar_type (json) == G_TYPE_STRING ? json_node_get_string (json) : NULL;

  return text != NULL && mf_get_verbatim (text) == NULL ? text : NULL;
}

gboolean
mf_json_get_number (JsonNode *json, double *number)
{
  GType type = scalar_type (json);
  const char *token = type == G_TYPE_STRING ? mf_get_verbatim (json_node_get_string (json)) : NULL;

  if (type == G_TYPE_INT64 || type == G_TYPE_DOUBLE)
    *number = json_node_get_double (json);
  else if (token != NULL && *token != '"')
    *number = g_ascii_strtod (token, NULL);
  else
    return FALSE;

  /* -0 is saved as 0, so it must play as 0. */
  if (*number == 0)
    *number = 0;
  return TRUE;
}

JsonNode *
mf_json_new_text (const char *text)
{
  return json_node_init_string (json_node_alloc (), text);
}

void
mf_members_init (MfMembers *members, JsonNode *object)
{
  members->is_object = object != NULL && JSON_NODE_HOLDS_OBJECT (object);
  if (members->is_object)
    json_object_iter_init_ordered (&members->iter, json_node_get_object (object));
}

gboolean
mf_members_next (MfMembers *members)
{
  return members->is_object && json_object_iter_next_ordered (&members->iter, &members->name, &members->value);
}

int
mf_field_count_numbers (const MfField *field)
{
  return field->type == MF_FIELD_VECTOR ? 3 : field->type == MF_FIELD_RANGE ? 2 : field->type == MF_FIELD_NUMBER;
}

static gboolean
parse_numbers (JsonNode *json, guint count, double *numbers)
{
  if (mf_json_get_length (json) != count)
    return FALSE;
  for (guint i = 0; i < count; i++)
    if (!mf_json_get_number (mf_json_get_element (json, i), &numbers[i]))
      return FALSE;
  return TRUE;
}

static gboolean
parse_color (const char *text, double *bytes)
{
  if (text[0] != '#' || strlen (text) != 7 || strspn (text + 1, "0123456789abcdefABCDEF") != 6)
    return FALSE;
  for (int i = 0; i < 3; i++)
    bytes[i] = g_ascii_xdigit_value (text[1 + 2 * i]) * 16 + g_ascii_xdigit_value (text[2 + 2 * i]);
  return TRUE;
}

gboolean
mf_field_parse (const MfField *field, JsonNode *json, MfValue *value)
{
  *value = (MfValue){ .text = mf_json_get_text (json) };

  switch (field->type)
    {
    case MF_FIELD_BOOLEAN:
      if (scalar_type (json) != G_TYPE_BOOLEAN)
        return FALSE;
      value->numbers[0] = json_node_get_boolean (json) != FALSE;
      return TRUE;
    case MF_FIELD_NUMBER:
      return mf_json_get_number (json, &value->numbers[0]);
    case MF_FIELD_RANGE:
      if (!mf_json_get_number (json, &value->numbers[0]))
        return parse_numbers (json, 2, value->numbers);
      value->numbers[1] = value->numbers[0];
      return TRUE;
    case MF_FIELD_VECTOR:
      return parse_numbers (json, 3, value->numbers);
    case MF_FIELD_KEYWORD:
      if (value->text == NULL)
        return FALSE;
      value->numbers[0] = mf_field_find_choice (field, value->text);
      return value->numbers[0] >= 0 || ((field->flags & MF_FIELD_CUSTOM) && mf_is_game_name (value->text));
    case MF_FIELD_COLOR:
      return value->text != NULL && parse_color (value->text, value->numbers);
    case MF_FIELD_TEXT:
    case MF_FIELD_REFERENCE:
    case MF_FIELD_SOUND:
      return value->text != NULL && (value->text[0] != '\0' || !(field->flags & MF_FIELD_NOT_EMPTY));
    default:
      return FALSE;
    }
}

static gboolean
bring_within_bounds (const MfField *field, MfValue *value)
{
  double *numbers = value->numbers;

  for (int i = 0; i < mf_field_count_numbers (field); i++)
    {
      if (!isfinite (numbers[i]) || ((field->flags & MF_FIELD_ABOVE_MIN) && numbers[i] <= field->min))
        return FALSE;
      numbers[i] = CLAMP (numbers[i], field->min, field->max);
      if (field->flags & MF_FIELD_WHOLE)
        numbers[i] = round (numbers[i]);
    }
  if (field->type == MF_FIELD_RANGE && !(field->flags & MF_FIELD_WRAPS) && numbers[0] > numbers[1])
    *value = (MfValue){ .numbers = { numbers[1], numbers[0] } };
  return TRUE;
}

gboolean
mf_field_read (const MfField *field, JsonNode *json, MfValue *value)
{
  if (json != NULL && mf_field_parse (field, json, value) && bring_within_bounds (field, value))
    return TRUE;
  *value = field->initial;
  return FALSE;
}

static JsonNode *
new_number (double number)
{
  if (fabs (number) < 1e15 && number == trunc (number))
    return json_node_init_int (json_node_alloc (), (gint64) number);
  return json_node_init_double (json_node_alloc (), number);
}

static JsonNode *
new_array (const MfField *field, const MfValue *value)
{
  g_autoptr (JsonArray) array = json_array_new ();

  for (int i = 0; i < mf_field_count_numbers (field); i++)
    json_array_add_element (array, new_number (value->numbers[i]));
  for (int i = 0; field->type == MF_FIELD_LIST && i < (int) field->initial.numbers[0]; i++)
    json_array_add_element (array, mf_field_new_json (field->item, &(MfValue){ .numbers = { i } }));
  return json_node_init_array (json_node_alloc (), array);
}

JsonNode *
mf_field_new_json (const MfField *field, const MfValue *value)
{
  g_autoptr (JsonObject) object = NULL;
  char color[sizeof "#rrggbb"];

  if (value == NULL)
    value = &field->initial;

  switch (field->type)
    {
    case MF_FIELD_BOOLEAN:
      return json_node_init_boolean (json_node_alloc (), value->numbers[0] != 0);
    case MF_FIELD_NUMBER:
      return new_number (value->numbers[0]);
    case MF_FIELD_RANGE:
    case MF_FIELD_VECTOR:
    case MF_FIELD_LIST:
      return new_array (field, value);
    case MF_FIELD_JSON:
    case MF_FIELD_OBJECT:
      object = json_object_new ();
      return json_node_init_object (json_node_alloc (), object);
    case MF_FIELD_KEYWORD:
      return mf_json_new_text (value->text != NULL ? value->text : field->choices[(int) value->numbers[0]].keyword);
    case MF_FIELD_COLOR:
      g_snprintf (color, sizeof color, "#%02x%02x%02x", (guint8) value->numbers[0], (guint8) value->numbers[1],
                  (guint8) value->numbers[2]);
      return mf_json_new_text (value->text != NULL ? value->text : color);
    default:
      return mf_json_new_text (value->text != NULL ? value->text : "");
    }
}

static gboolean
list_is_default (const MfField *field, JsonNode *json)
{
  MfValue item;

  if (!JSON_NODE_HOLDS_ARRAY (json) || mf_json_get_length (json) != field->initial.numbers[0])
    return FALSE;
  for (guint i = 0; i < mf_json_get_length (json); i++)
    if (!mf_field_parse (field->item, mf_json_get_element (json, i), &item) || item.numbers[0] != i)
      return FALSE;
  return TRUE;
}

/* JSON of the game's own has no members in the table, so it is at its default only when empty. */
static gboolean
object_is_default (const MfField *field, JsonNode *json)
{
  MfMembers members;

  for (mf_members_init (&members, json); mf_members_next (&members);)
    {
      const MfField *member = mf_field_lookup (field, members.name);

      if (member == NULL || !mf_field_is_default (member, members.value))
        return FALSE;
    }
  return JSON_NODE_HOLDS_OBJECT (json);
}

gboolean
mf_field_is_default (const MfField *field, JsonNode *json)
{
  MfValue value;

  if (mf_json_is_absent (json))
    return TRUE;
  if (!mf_field_has_default (field))
    return FALSE;
  if (field->type == MF_FIELD_LIST)
    return list_is_default (field, json);
  if (field->type == MF_FIELD_OBJECT || field->type == MF_FIELD_JSON)
    return object_is_default (field, json);
  if (!mf_field_parse (field, json, &value))
    return FALSE;
  if (value.text != NULL && field->type != MF_FIELD_COLOR)
    return g_strcmp0 (value.text, field->initial.text) == 0;
  for (int i = 0; i < 3; i++)
    if (value.numbers[i] != field->initial.numbers[i])
      return FALSE;
  return TRUE;
}
