/* The field table's values, in json-glib's trees. Nothing here changes a tree or its reference counts. */

#pragma once

#include <json-glib/json-glib.h>
#include <mayfly/mayfly.h>
#include <mayfly/tools/table.h>

G_BEGIN_DECLS

/**
 * mf_field_get_member:
 * @object: (nullable): any JSON
 *
 * Returns: (transfer none) (nullable): @field's member of @object; %NULL if it is absent or `null`, or if @object is
 *   no object
 */
MF_API JsonNode *mf_field_get_member (const MfField *field, JsonNode *object);

/**
 * mf_field_read:
 * @json: (nullable): the field's value in a document
 * @value: (out): what the compiler makes of it: the default if @json is absent or of the wrong form, numbers brought
 *   within their bounds, and a range in order. Its text belongs to @json or to the table.
 *
 * Reads any field that is not JSON, an object, a list or a tuple.
 *
 * Returns: whether @json is there and of the right form
 */
MF_API gboolean mf_field_read (const MfField *field, JsonNode *json, MfValue *value);

/**
 * mf_field_read_keys:
 * @field: a list with %MF_FIELD_CURVE or %MF_FIELD_GRADIENT
 * @json: (nullable): its value in a document
 * @keys: (out): what the compiler makes of it: the keys that are of the right form, in order of progress
 *
 * Returns: how many there are
 */
MF_API guint mf_field_read_keys (const MfField *field, JsonNode *json, MfKey keys[MF_MAX_KEYS]);

/**
 * mf_field_new_json:
 * @value: (nullable): %NULL for `initial`, which works for every type of field
 *
 * Returns: (transfer full): @value as JSON. A range is always a pair, and a colour is made from `numbers` if `text` is
 *   %NULL.
 */
MF_API JsonNode *mf_field_new_json (const MfField *field, const MfValue *value);

/**
 * mf_field_is_default:
 * @json: (nullable): the field's value in a document
 *
 * Returns: whether leaving @json out would mean the same. An object is at its default if all its members are.
 */
MF_API gboolean mf_field_is_default (const MfField *field, JsonNode *json);

/**
 * MfFieldFunc:
 * @pointer: the JSON Pointer of @json, from where the walk began; it holds only during the call
 *
 * Returns: whether to go on into an object or list
 */
typedef gboolean (*MfFieldFunc) (const MfField *field, JsonNode *json, const char *pointer, void *user_data);

/**
 * mf_field_walk:
 *
 * Calls @func for @json and for every value below it that the table describes and that is not `null`, parents first.
 * Values may be of the wrong form. This is how to find every %MF_FIELD_REFERENCE or %MF_FIELD_SOUND, those in an
 * instance's overrides too.
 */
MF_API void mf_field_walk (const MfField *field, JsonNode *json, MfFieldFunc func, void *user_data);

G_END_DECLS
