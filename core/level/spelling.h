/* Names as people type them: folding case and spaces, and "did you mean". */

#pragma once

#include "base/text.h"

#include <mayfly/tools/table.h>

typedef struct
{
  char text[80];
} MfFoldedName;

/* Returns @name in lower case and without white space, cut short if it is longer than any in the table. */
MfFoldedName mf_fold_name (const char *name);

/* Whether two names differ only in the case of ASCII letters. */
bool mf_names_match (const char *a, const char *b);
