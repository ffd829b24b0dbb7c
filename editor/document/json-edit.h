/* Changed copies of JSON that leave the original as it is, and share with it all that did not change.
 *
 * Sharing is by json_node_ref(), which is atomic; json_node_copy() would share an object by a count that is not.
 * Paths are as in document.h. Every function returns a new reference, and takes over the `value` that it is given. */

#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

JsonNode *mayfly_json_new_object (void);
JsonNode *mayfly_json_new_list (void);
JsonNode *mayfly_json_new_text (const char *text);
JsonNode *mayfly_json_new_boolean (gboolean value);

/* Escapes members' names, and joins them to a path. */
char *mayfly_json_join_path (const char *const *names);

/* These three return what `json` holds, not a reference; NULL if it is absent, `null` or of another type. */
JsonNode *mayfly_json_get (JsonNode *json, const char *path);
const char *mayfly_json_get_text (JsonNode *json, const char *path);
JsonArray *mayfly_json_get_array (JsonNode *json, const char *path);

/* `json` with `value` at `path`, or without what is there if `value` is NULL. Missing objects on the way are made. */
JsonNode *mayfly_json_with (JsonNode *json, const char *path, JsonNode *value);

/* Replaces `*json` by mayfly_json_with() of it. */
void mayfly_json_update (JsonNode **json, const char *path, JsonNode *value);

/* `array` without `removed` elements from `index` on, and with `value`, unless that is NULL, in their place. */
JsonNode *mayfly_json_splice (JsonArray *array, guint index, guint removed, JsonNode *value);

G_END_DECLS
