/* Getting values out of a JSON tree that may hold anything. Every function accepts NULL and any type of JSON. */

#pragma once

#include <mayfly/tools/fields.h>

/* Absent or `null`. */
gboolean mf_json_is_absent (JsonNode *json);

/* Returns an object's member, or NULL if it is absent or `null`. */
JsonNode *mf_json_get_member (JsonNode *object, const char *key);

/* Returns an array's length, or 0. */
guint mf_json_get_length (JsonNode *array);
JsonNode *mf_json_get_element (JsonNode *array, guint index);

/* Returns an ordinary text, or NULL. */
const char *mf_json_get_text (JsonNode *json);

/* The number may be infinite. */
gboolean mf_json_get_number (JsonNode *json, double *number);

JsonNode *mf_json_new_text (const char *text);

/* Goes through an object's members in their order. Any other JSON has none. */
typedef struct
{
  const char *name;
  JsonNode *value;
  gboolean is_object;
  JsonObjectIter iter;
} MfMembers;

void mf_members_init (MfMembers *members, JsonNode *object);
gboolean mf_members_next (MfMembers *members);

/* How many of a value's `numbers` are held to the field's bounds. */
int mf_field_count_numbers (const MfField *field);

/* Like mf_field_read(), but numbers stay as written, and @value is undefined on failure. */
gboolean mf_field_parse (const MfField *field, JsonNode *json, MfValue *value);
