/* Changed copies of JSON. */

#include "document/json-edit.h"

#include <string.h>

JsonNode *
mayfly_json_new_object (void)
{
  JsonNode *json = json_node_new (JSON_NODE_OBJECT);
  json_node_take_object (json, json_object_new ());
  return json;
}

JsonNode *
mayfly_json_new_list (void)
{
  JsonNode *list = json_node_new (JSON_NODE_ARRAY);
  json_node_take_array (list, json_array_new ());
  return list;
}

JsonNode *
mayfly_json_new_text (const char *text)
{
  return json_node_init_string (json_node_alloc (), text);
}

JsonNode *
mayfly_json_new_boolean (gboolean value)
{
  return json_node_init_boolean (json_node_alloc (), value);
}

char *
mayfly_json_join_path (const char *const *names)
{
  GString *path = g_string_new (NULL);

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autoptr (GString) name = g_string_new (names[i]);
      g_string_replace (name, "~", "~0", 0);
      g_string_replace (name, "/", "~1", 0);
      g_string_append_printf (path, "%s%s", i > 0 ? "/" : "", name->str);
    }
  return g_string_free (path, FALSE);
}

/* Returns the first name of a path, and moves `*path` to the rest, or to NULL if there is none. */
static char *
take_name (const char **path)
{
  const char *slash = strchr (*path, '/');
  char *name = slash != NULL ? g_strndup (*path, slash - *path) : g_strdup (*path);
  char *out = name;

  for (const char *in = name; *in != '\0'; in++)
    if (in[0] == '~' && (in[1] == '0' || in[1] == '1'))
      *out++ = *++in == '0' ? '~' : '/';
    else
      *out++ = *in;
  *out = '\0';
  *path = slash != NULL ? slash + 1 : NULL;
  return name;
}

static gboolean
parse_index (const char *name, guint *index)
{
  guint64 number;

  if (!g_ascii_isdigit (*name) || !g_ascii_string_to_unsigned (name, 10, 0, G_MAXUINT, &number, NULL))
    return FALSE;
  *index = number;
  return TRUE;
}

static JsonNode *
get_child (JsonNode *json, const char *name)
{
  guint index;

  if (json == NULL)
    return NULL;
  if (JSON_NODE_HOLDS_OBJECT (json))
    return json_object_get_member (json_node_get_object (json), name);
  if (JSON_NODE_HOLDS_ARRAY (json) && parse_index (name, &index)
      && index < json_array_get_length (json_node_get_array (json)))
    return json_array_get_element (json_node_get_array (json), index);
  return NULL;
}

JsonNode *
mayfly_json_get (JsonNode *json, const char *path)
{
  for (const char *rest = *path != '\0' ? path : NULL; rest != NULL && json != NULL;)
    {
      g_autofree char *name = take_name (&rest);
      json = get_child (json, name);
    }
  return json == NULL || JSON_NODE_HOLDS_NULL (json) ? NULL : json;
}

const char *
mayfly_json_get_text (JsonNode *json, const char *path)
{
  JsonNode *found = mayfly_json_get (json, path);
  return found != NULL && json_node_get_value_type (found) == G_TYPE_STRING ? json_node_get_string (found) : NULL;
}

JsonArray *
mayfly_json_get_array (JsonNode *json, const char *path)
{
  JsonNode *found = mayfly_json_get (json, path);
  return found != NULL && JSON_NODE_HOLDS_ARRAY (found) ? json_node_get_array (found) : NULL;
}

JsonNode *
mayfly_json_splice (JsonArray *array, guint index, guint removed, JsonNode *value)
{
  guint length = json_array_get_length (array);
  JsonArray *copy = json_array_sized_new (length + 1);
  JsonNode *json = json_node_new (JSON_NODE_ARRAY);

  for (guint i = 0; i < MIN (index, length); i++)
    json_array_add_element (copy, json_node_ref (json_array_get_element (array, i)));
  if (value != NULL)
    json_array_add_element (copy, value);
  for (guint i = index + removed; i < length; i++)
    json_array_add_element (copy, json_node_ref (json_array_get_element (array, i)));
  json_node_take_array (json, copy);
  return json;
}

static JsonNode *
with_member (JsonNode *json, const char *name, JsonNode *value)
{
  JsonNode *copy = mayfly_json_new_object ();
  JsonObject *object = json_node_get_object (copy);

  if (json != NULL && JSON_NODE_HOLDS_OBJECT (json))
    {
      JsonObjectIter iter;
      const char *member;
      JsonNode *old;

      json_object_iter_init_ordered (&iter, json_node_get_object (json));
      while (json_object_iter_next_ordered (&iter, &member, &old))
        if (!g_str_equal (member, name))
          json_object_set_member (object, member, json_node_ref (old));
        else if (value != NULL)
          json_object_set_member (object, name, g_steal_pointer (&value));
    }
  if (value != NULL)
    json_object_set_member (object, name, value);
  return copy;
}

/* Returns NULL if there is nothing to remove at `path`, or a list's element on the way is not there. */
static JsonNode *
rebuild (JsonNode *json, const char *path, JsonNode *value)
{
  g_autofree char *name = take_name (&path);
  JsonNode *child = get_child (json, name);
  guint index = 0;
  gboolean in_list = parse_index (name, &index) && (json == NULL || !JSON_NODE_HOLDS_OBJECT (json));

  if (child == NULL && (value == NULL || in_list))
    return NULL;

  JsonNode *replacement = path != NULL ? rebuild (child, path, value) : NULL;
  if (path != NULL && replacement == NULL)
    return NULL;
  if (path == NULL && value != NULL)
    replacement = json_node_ref (value);
  return in_list ? mayfly_json_splice (json_node_get_array (json), index, 1, replacement)
                 : with_member (json, name, replacement);
}

JsonNode *
mayfly_json_with (JsonNode *json, const char *path, JsonNode *value)
{
  g_autoptr (JsonNode) owned = value;

  if (*path == '\0')
    return json_node_ref (owned != NULL ? owned : json);

  JsonNode *changed = rebuild (json, path, owned);
  return changed != NULL ? changed : json_node_ref (json);
}

void
mayfly_json_update (JsonNode **json, const char *path, JsonNode *value)
{
  g_autoptr (JsonNode) old = *json;
  *json = mayfly_json_with (old, path, value);
}
