/* Converting trees, either way. */

#include "document/trees.h"

void *
mf_reallocate_or_abort (void *block, size_t old_size, size_t size, void *user_data)
{
  return g_realloc (block, size);
}

static MfJson
convert_value (JsonNode *node)
{
  switch (json_node_get_value_type (node))
    {
    case G_TYPE_STRING:
      return mf_json_make_text (json_node_get_string (node));
    case G_TYPE_INT64:
      return (MfJson){ MF_JSON_INTEGER, .integer = json_node_get_int (node) };
    case G_TYPE_DOUBLE:
      return (MfJson){ MF_JSON_REAL, .real = json_node_get_double (node) };
    case G_TYPE_BOOLEAN:
      return (MfJson){ MF_JSON_BOOLEAN, .boolean = json_node_get_boolean (node) };
    default:
      return (MfJson){ MF_JSON_NULL };
    }
}

MfJson
mf_json_from_scalar (JsonNode *node)
{
  JsonNodeType type = node != NULL ? json_node_get_node_type (node) : JSON_NODE_NULL;

  if (type == JSON_NODE_VALUE)
    return convert_value (node);
  return (MfJson){ type == JSON_NODE_OBJECT ? MF_JSON_OBJECT : type == JSON_NODE_ARRAY ? MF_JSON_ARRAY : MF_JSON_NULL };
}

static MfJson
convert_array (MfMemory *memory, JsonArray *array)
{
  MfJson json = mf_json_make_container (memory, MF_JSON_ARRAY, json_array_get_length (array));

  for (guint i = 0; i < json.count; i++)
    json.items[i] = mf_json_from_node (memory, json_array_get_element (array, i));
  return json;
}

static MfJson
convert_object (MfMemory *memory, JsonObject *object)
{
  MfJson json = mf_json_make_container (memory, MF_JSON_OBJECT, json_object_get_size (object));
  JsonObjectIter members;
  const char *name;
  JsonNode *value;

  json_object_iter_init_ordered (&members, object);
  for (guint i = 0; i < json.count && json_object_iter_next_ordered (&members, &name, &value); i++)
    {
      json.items[i] = mf_json_from_node (memory, value);
      json.items[i].name = name;
    }
  mf_json_index_members (memory, &json);
  return json;
}

MfJson
mf_json_from_node (MfMemory *memory, JsonNode *node)
{
  MfJson json = mf_json_from_scalar (node);

  if (json.type == MF_JSON_ARRAY)
    json = convert_array (memory, json_node_get_array (node));
  else if (json.type == MF_JSON_OBJECT)
    json = convert_object (memory, json_node_get_object (node));
  json.origin = node;
  return json;
}

JsonNode *
mf_json_to_node (const MfJson *json)
{
  JsonNode *node = json_node_alloc ();
  g_autoptr (JsonArray) array = NULL;
  g_autoptr (JsonObject) object = NULL;

  switch (json->type)
    {
    case MF_JSON_NULL:
      break;
    case MF_JSON_BOOLEAN:
      return json_node_init_boolean (node, json->boolean);
    case MF_JSON_INTEGER:
      return json_node_init_int (node, json->integer);
    case MF_JSON_REAL:
      return json_node_init_double (node, json->real);
    case MF_JSON_TEXT:
      return json_node_init_string (node, json->text);
    case MF_JSON_ARRAY:
      array = json_array_sized_new (json->count);
      for (guint i = 0; i < json->count; i++)
        json_array_add_element (array, mf_json_to_node (&json->items[i]));
      return json_node_init_array (node, array);
    case MF_JSON_OBJECT:
      object = json_object_new ();
      for (guint i = 0; i < json->count; i++)
        json_object_set_member (object, json->items[i].name, mf_json_to_node (&json->items[i]));
      return json_node_init_object (node, object);
    }
  return json_node_init_null (node);
}
