/* Lists of shapes that are put in order of birth. */

#pragma once

#include "base/array.h"

typedef struct
{
  uint64_t serial;
  uint32_t slot;
  uint32_t detail; /* the list's own */
} MfBirthEntry;

typedef MF_ARRAY (MfBirthEntry) MfBirthList;

/* Entries of the same shape keep their order. @spare is scratch space. */
void mf_birth_list_sort (MfMemory *memory, MfBirthList *list, MfBirthList *spare);
