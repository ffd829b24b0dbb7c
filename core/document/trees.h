/* Between json-glib's trees, which tools hold, and the runtime's, which are checked, compiled and printed. */

#pragma once

/* GLib comes first, since it defines MIN and MAX whether or not they are there. */
#include <mayfly/tools/document.h>

#include "level/problems.h"

/* Declares scratch memory that, as all of GLib's, ends the program rather than run out. */
#define MF_TOOL_SCRATCH(name) MF_SCRATCH MfMemory name = { { mf_reallocate_or_abort } }
void *mf_reallocate_or_abort (void *block, size_t old_size, size_t size, void *user_data);

/* The result borrows the texts of @node. */
MfJson mf_json_from_node (MfMemory *memory, JsonNode *node);

/* Like that, but an array or object comes out empty. */
MfJson mf_json_from_scalar (JsonNode *node);

JsonNode *mf_json_to_node (const MfJson *json);

/* Sets @error from the error that explains most, and makes an array of MfProblem if the caller asked for it. */
void mf_hand_over_problems (const MfProblemList *list, const char *file, GPtrArray **problems, GError **error);
