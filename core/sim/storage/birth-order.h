/* Lists of shapes that are put in order of birth. */

#pragma once

#include "sim/storage/array.h"

typedef struct
{
  guint64 serial;
  guint32 slot;
  guint32 detail; /* the list's own */
} MfBirthEntry;

typedef MF_ARRAY (MfBirthEntry) MfBirthList;

/* Entries of the same shape keep their order. @spare is scratch space. */
void mf_birth_list_sort (MfBirthList *list, MfBirthList *spare);
