/* Edits of the values of a level or a node. To edit several nodes at once, loop inside a group.
 *
 * Objects on the way to `path` are made as needed. An edit of a key that is gone, or of a list's element that is not
 * there, does nothing. JSON that is passed in is taken over (transfer full). */

#pragma once

#include "document/document.h"

G_BEGIN_DECLS

/* Sets any JSON. A change of "id" to a free one takes the references to the node along. */
void mayfly_document_set (MayflyDocument *self, MayflyKey key, const char *path, JsonNode *json);

/* Removes a member, so that its default applies. */
void mayfly_document_reset (MayflyDocument *self, MayflyKey key, const char *path);

/* These need `path` to be in the field table, and keep numbers within its bounds. */
void mayfly_document_set_value (MayflyDocument *self, MayflyKey key, const char *path, const MfValue *value);
void mayfly_document_set_number (MayflyDocument *self, MayflyKey key, const char *path, double number);

/* Sets one component of a vector, or one end of a range (0 is min). An end that passes the other takes it along,
 * unless the range wraps. */
void mayfly_document_set_component (MayflyDocument *self, MayflyKey key, const char *path, guint index, double number);

void mayfly_document_set_boolean (MayflyDocument *self, MayflyKey key, const char *path, gboolean value);
void mayfly_document_set_text (MayflyDocument *self, MayflyKey key, const char *path, const char *text);

/* Lists. `path` is the list's; one that is absent starts as its default. An `index` of -1 appends. */
void mayfly_document_list_insert (MayflyDocument *self, MayflyKey key, const char *path, int index, JsonNode *json);
void mayfly_document_list_remove (MayflyDocument *self, MayflyKey key, const char *path, guint index);

/* Applies a problem's remedy. */
void mayfly_document_apply_fix (MayflyDocument *self, MayflyKey key, const MfFix *fix);

G_END_DECLS
