/* The JSON Schema of a level, in draft 7, which is the one that text editors know best. It describes the clean form:
 * what the reader repairs or warns about does not pass. */

#include "cli/describe.h"

#include <mayfly/tools/document.h>

static JsonObject *describe (const MfField *field);

static JsonObject *
add_object (JsonObject *parent, const char *name)
{
  JsonObject *object = json_object_new ();

  json_object_set_object_member (parent, name, object);
  return object;
}

static JsonArray *
add_array (JsonObject *parent, const char *name)
{
  JsonArray *array = json_array_new ();

  json_object_set_array_member (parent, name, array);
  return array;
}

static JsonObject *
append_object (JsonArray *array)
{
  JsonObject *object = json_object_new ();

  json_array_add_object_element (array, object);
  return object;
}

static const MfField *
get_trigger_field (void)
{
  return mf_field_find (mf_node_field (), "use/start/0");
}

/* The objects that appear in several places, or inside themselves, are defined once. */
static const char *
definition_name (const MfField *field)
{
  return field == mf_node_field () ? "node" : field == get_trigger_field () ? "trigger" : NULL;
}

static void
describe_number (JsonObject *schema, const MfField *field)
{
  json_object_set_string_member (schema, "type", field->flags & MF_FIELD_WHOLE ? "integer" : "number");
  json_object_set_int_member (schema, field->flags & MF_FIELD_ABOVE_MIN ? "exclusiveMinimum" : "minimum",
                              (gint64) field->min);
  json_object_set_int_member (schema, "maximum", (gint64) field->max);
}

static void
describe_numbers (JsonObject *schema, const MfField *field)
{
  json_object_set_string_member (schema, "type", "array");
  describe_number (add_object (schema, "items"), field);
  json_object_set_int_member (schema, "minItems", mf_field_count_numbers (field));
  json_object_set_int_member (schema, "maxItems", mf_field_count_numbers (field));
}

static void
describe_range (JsonObject *schema, const MfField *field)
{
  JsonArray *forms = add_array (schema, "anyOf");

  describe_number (append_object (forms), field);
  describe_numbers (append_object (forms), field);
}

static void
list_choices (JsonObject *schema, const MfChoice *choices, guint32 wanted)
{
  JsonArray *keywords = add_array (schema, "enum");

  for (guint i = 0; choices[i].keyword != NULL; i++)
    if (wanted & (1u << i))
      json_array_add_string_element (keywords, choices[i].keyword);
}

static void
describe_keyword (JsonObject *schema, const MfField *field)
{
  JsonArray *forms = field->flags & MF_FIELD_CUSTOM ? add_array (schema, "anyOf") : NULL;

  list_choices (forms != NULL ? append_object (forms) : schema, field->choices, G_MAXUINT32);
  if (forms != NULL)
    json_object_set_string_member (append_object (forms), "pattern", ":");
}

static void
describe_object (JsonObject *schema, const MfField *field)
{
  g_autoptr (JsonArray) required = json_array_new ();
  g_autoptr (JsonObject) dependencies = json_object_new ();
  JsonObject *members;

  json_object_set_string_member (schema, "type", "object");
  members = add_object (schema, "properties");
  for (const MfField *member = field->members; member->key != NULL; member++)
    {
      json_object_set_object_member (members, member->key, describe (member));
      if (member->flags & MF_FIELD_REQUIRED)
        json_array_add_string_element (required, member->key);
      if (member->node_types != 0)
        list_choices (add_object (add_object (add_object (dependencies, member->key), "properties"), "type"),
                      mf_field_find (field, "type")->choices, member->node_types);
    }

  if (json_array_get_length (required) > 0)
    json_object_set_array_member (schema, "required", g_steal_pointer (&required));
  if (json_object_get_size (dependencies) > 0)
    json_object_set_object_member (schema, "dependencies", g_steal_pointer (&dependencies));
  json_object_set_boolean_member (add_object (schema, "patternProperties"), ":", TRUE);
  json_object_set_boolean_member (schema, "additionalProperties", FALSE);
}

static void
describe_list (JsonObject *schema, const MfField *field)
{
  json_object_set_string_member (schema, "type", "array");
  if (definition_name (field->item) != NULL)
    {
      g_autofree char *reference = g_strconcat ("#/definitions/", definition_name (field->item), NULL);

      json_object_set_string_member (add_object (schema, "items"), "$ref", reference);
    }
  else
    json_object_set_object_member (schema, "items", describe (field->item));
  if ((field->flags & MF_FIELD_NOT_EMPTY) || field->min > 0)
    json_object_set_int_member (schema, "minItems", MAX ((gint64) field->min, 1));
  if (field->max > 0)
    json_object_set_int_member (schema, "maxItems", (gint64) field->max);
}

static void
describe_tuple (JsonObject *schema, const MfField *field)
{
  json_object_set_string_member (schema, "type", "array");

  JsonArray *items = add_array (schema, "items");

  for (const MfField *member = field->members; member->key != NULL; member++)
    json_array_add_object_element (items, describe (member));
  json_object_set_int_member (schema, "minItems", json_array_get_length (items));
  json_object_set_int_member (schema, "maxItems", json_array_get_length (items));
}

static void
describe_text (JsonObject *schema, const MfField *field)
{
  json_object_set_string_member (schema, "type", "string");
  if (field->type == MF_FIELD_KEYWORD)
    describe_keyword (schema, field);
  else if (field->type == MF_FIELD_COLOR)
    json_object_set_string_member (schema, "pattern", "^#[0-9a-fA-F]{6}$");
  else if (field->type == MF_FIELD_REFERENCE || (field->flags & MF_FIELD_NOT_EMPTY))
    json_object_set_int_member (schema, "minLength", 1);
}

static void
describe_into (JsonObject *schema, const MfField *field)
{
  g_autofree char *help = field->unit != NULL ? g_strdup_printf ("%s Unit: %s", field->help, field->unit) : NULL;

  json_object_set_string_member (schema, "title", field->label);
  json_object_set_string_member (schema, "description", help ?: field->help);
  if (mf_field_has_default (field))
    json_object_set_member (schema, "default", mf_field_new_json (field, NULL));

  if (field->type == MF_FIELD_BOOLEAN)
    json_object_set_string_member (schema, "type", "boolean");
  else if (field->type == MF_FIELD_NUMBER)
    describe_number (schema, field);
  else if (field->type == MF_FIELD_RANGE)
    describe_range (schema, field);
  else if (field->type == MF_FIELD_VECTOR)
    describe_numbers (schema, field);
  else if (field->type == MF_FIELD_OBJECT)
    describe_object (schema, field);
  else if (field->type == MF_FIELD_LIST)
    describe_list (schema, field);
  else if (field->type == MF_FIELD_TUPLE)
    describe_tuple (schema, field);
  else if (field->type != MF_FIELD_JSON)
    describe_text (schema, field);
}

static JsonObject *
describe (const MfField *field)
{
  JsonObject *schema = json_object_new ();

  describe_into (schema, field);
  return schema;
}

char *
mf_describe_as_schema (void)
{
  const MfField *shared[] = { mf_node_field (), get_trigger_field () };
  g_autoptr (JsonObject) schema = json_object_new ();
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), schema);

  json_object_set_string_member (schema, "$schema", "http://json-schema.org/draft-07/schema#");
  describe_into (schema, mf_level_field ());

  JsonObject *definitions = add_object (schema, "definitions");

  for (gsize i = 0; i < G_N_ELEMENTS (shared); i++)
    json_object_set_object_member (definitions, definition_name (shared[i]), describe (shared[i]));

  g_autofree char *text = mf_document_print_fragment (NULL, root);

  return g_strconcat (text, "\n", NULL);
}
