/* A set of texts, each kept once and numbered from 0 in the order of adding. */

#pragma once

#include "base/array.h"

/* All zeros is an empty set. */
typedef struct
{
  MF_ARRAY (const char *) texts; /* by number */
  MfNumbers table;               /* by hash: a number plus 1, or 0 */
} MfNames;

/* These give the text's number; -1 if it is not there, or if memory has run out. Adding copies a new text. */
int mf_names_find (const MfNames *names, const char *text);
int mf_names_add (MfMemory *memory, MfNames *names, const char *text);

/* Adds a text, and gives the copy that is kept, or NULL. */
const char *mf_names_keep (MfMemory *memory, MfNames *names, const char *text);
