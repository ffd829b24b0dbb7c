/* The field table's values in json-glib's trees, and walking such a tree beside the table. */

#include "document/trees.h"
#include "level/table/values.h"

static guint
get_length (JsonNode *array)
{
  return array != NULL && JSON_NODE_HOLDS_ARRAY (array) ? json_array_get_length (json_node_get_array (array)) : 0;
}

static JsonNode *
get_element (JsonNode *array, guint index)
{
  return json_array_get_element (json_node_get_array (array), index);
}

JsonNode *
mf_field_get_member (const MfField *field, JsonNode *object)
{
  if (object == NULL || !JSON_NODE_HOLDS_OBJECT (object))
    return NULL;

  JsonNode *member = json_object_get_member (json_node_get_object (object), field->key);

  return member == NULL || JSON_NODE_HOLDS_NULL (member) ? NULL : member;
}

gboolean
mf_field_read (const MfField *field, JsonNode *json, MfValue *value)
{
  MfJson converted = mf_json_from_scalar (json);
  MfJson elements[G_N_ELEMENTS (value->numbers)];

  /* No value is a longer array, or a deeper one. */
  if (converted.type == MF_JSON_ARRAY && get_length (json) <= G_N_ELEMENTS (elements))
    for (converted.items = elements; converted.count < get_length (json); converted.count++)
      elements[converted.count] = mf_json_from_scalar (get_element (json, converted.count));
  return mf_field_read_value (field, &converted, value);
}

guint
mf_field_read_keys (const MfField *field, JsonNode *json, MfKey keys[MF_MAX_KEYS])
{
  MF_TOOL_SCRATCH (scratch);
  MfJson converted = mf_json_from_node (&scratch, json);

  return mf_field_read_key_values (field, &converted, keys);
}

JsonNode *
mf_field_new_json (const MfField *field, const MfValue *value)
{
  MF_TOOL_SCRATCH (scratch);
  MfJson json = mf_field_make_json (&scratch, field, value);

  return mf_json_to_node (&json);
}

gboolean
mf_field_is_default (const MfField *field, JsonNode *json)
{
  /* This spares converting all the nodes of a list. */
  if (field->type == MF_FIELD_LIST && get_length (json) > field->initial.numbers[0])
    return FALSE;

  MF_TOOL_SCRATCH (scratch);
  MfJson converted = mf_field_has_default (field) ? mf_json_from_node (&scratch, json) : mf_json_from_scalar (json);

  return mf_field_holds_default (field, &converted);
}

static void walk (const MfField *field, JsonNode *json, GString *pointer, MfFieldFunc func, void *user_data);

static void
walk_members (const MfField *field, JsonNode *json, GString *pointer, MfFieldFunc func, void *user_data)
{
  gsize length = pointer->len;

  for (const MfField *member = field->members; member != NULL && member->key != NULL; member++)
    {
      g_string_append (g_string_append_c (pointer, '/'), member->key);
      walk (member, mf_field_get_member (member, json), pointer, func, user_data);
      g_string_truncate (pointer, length);
    }
}

static void
walk_patches (JsonObject *patches, GString *pointer, MfFieldFunc func, void *user_data)
{
  gsize length = pointer->len;
  JsonObjectIter members;
  const char *id;
  JsonNode *patch;

  for (json_object_iter_init_ordered (&members, patches); json_object_iter_next_ordered (&members, &id, &patch);)
    {
      g_autoptr (GString) step = g_string_new (id);

      g_string_replace (step, "~", "~0", 0);
      g_string_replace (step, "/", "~1", 0);
      g_string_append (g_string_append_c (pointer, '/'), step->str);
      walk_members (mf_node_field (), patch, pointer, func, user_data);
      g_string_truncate (pointer, length);
    }
}

static void
walk (const MfField *field, JsonNode *json, GString *pointer, MfFieldFunc func, void *user_data)
{
  gsize length = pointer->len;

  if (json == NULL || JSON_NODE_HOLDS_NULL (json) || !func (field, json, pointer->str, user_data))
    return;

  walk_members (field, json, pointer, func, user_data);
  if ((field->flags & MF_FIELD_PATCHES) && JSON_NODE_HOLDS_OBJECT (json))
    walk_patches (json_node_get_object (json), pointer, func, user_data);
  for (guint i = 0; field->item != NULL && i < get_length (json); i++)
    {
      g_string_append_printf (pointer, "/%u", i);
      walk (field->item, get_element (json, i), pointer, func, user_data);
      g_string_truncate (pointer, length);
    }
}

void
mf_field_walk (const MfField *field, JsonNode *json, MfFieldFunc func, void *user_data)
{
  g_return_if_fail (field != NULL && func != NULL);

  g_autoptr (GString) pointer = g_string_new (NULL);

  walk (field, json, pointer, func, user_data);
}
