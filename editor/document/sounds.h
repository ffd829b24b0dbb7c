/* The paths of sounds, which a level holds relative to its folder. */

#pragma once

#include "document/document.h"

G_BEGIN_DECLS

/* The absolute path of a sound's `file`. */
char *mayfly_resolve_sound (const char *folder, const char *file);
char *mayfly_document_resolve_sound (MayflyDocument *self, const char *file);

/* The `file` to write for a sound at an absolute path. */
char *mayfly_document_relate_sound (MayflyDocument *self, const char *path);

/* The `file` that names from the folder `to` what it did from the folder `from`; NULL to leave it as it is. */
char *mayfly_rebase_sound (const char *file, const char *from, const char *to);

/* A new reference to `node`, with all below it, whose sounds are relative to the folder `to` instead of `from`. */
JsonNode *mayfly_json_rebase_sounds (JsonNode *node, const char *from, const char *to);

/* Likewise for a value of any field. */
JsonNode *mayfly_json_rebase_paths (const MfField *field, JsonNode *json, const char *from, const char *to);

G_END_DECLS
