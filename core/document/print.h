/* The printer's form that only an export uses. */

#pragma once

#include "document/trees.h"

/* Prints the runtime form of a level that has no error. @sounds maps sounds' paths to the ones to write instead, and
 * may be NULL. Returns NULL if the result would be too large to load. */
char *mf_print_export (const MfJson *root, GHashTable *sounds, GError **error);
