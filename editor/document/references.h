/* The texts in a node that point somewhere: ids of other nodes, and paths of sounds. */

#pragma once

#include "document/document.h"

G_BEGIN_DECLS

/* Returns the text to put in place of `text`, or NULL to leave it. */
typedef char *(*MayflyTextFunc) (const char *text, gpointer user_data);

/* A new reference to `json`, a value of `field`, with each text of `type` in it passed through `func`. */
JsonNode *mayfly_json_map_texts (const MfField *field, JsonNode *json, MfFieldType type, MayflyTextFunc func,
                                 gpointer user_data);

/* Inside a group: passes every reference, and every id that an instance of a source overrides, through `func`. */
void mayfly_document_map_references (MayflyDocument *self, MayflyTextFunc func, gpointer user_data);

/* Inside a group: points every reference to `from` at `to`, and those to copies whose ids are made of it. */
void mayfly_document_redirect_references (MayflyDocument *self, const char *from, const char *to);

/* Inside a group: removes every reference to one of `ids`, a set, and what has no meaning without it. */
void mayfly_document_remove_references (MayflyDocument *self, GHashTable *ids);

G_END_DECLS
