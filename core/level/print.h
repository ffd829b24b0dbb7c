/* The printer's forms that only the library uses. */

#pragma once

#include <mayfly/tools/document.h>

/* Appends any JSON on one line. */
void mf_print_line (GString *out, JsonNode *json);

/* Prints the runtime form of a level that has no error. @sounds maps sounds' paths to the ones to write instead, and
 * may be NULL. Returns NULL if the result would be too large to load. */
char *mf_print_export (JsonNode *root, GHashTable *sounds, GError **error);
