/* Reading and checking a level in one go, as the runtime and the command line do. */

#pragma once

#include <mayfly/tools/document.h>

/* Reads and compiles @data, and lists all its problems by line. @name is for messages, and @folder is where to look
 * for sounds; either may be NULL. Returns the level, and its tree in @root if that is not NULL, unless it has an error.
 */
MfLevel *mf_read_level (GBytes *data, const char *name, const char *folder, JsonNode **root, GPtrArray **problems,
                        GError **error);
