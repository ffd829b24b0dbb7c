/* Fields' values, out of a tree and into one. <mayfly/tools/fields.h> has the same for json-glib, and describes them.
 */

#pragma once

#include "level/table/table.h"

bool mf_field_read_value (const MfField *field, const MfJson *json, MfValue *value);

/* Like mf_field_read_value(), but numbers stay as written, and @value is undefined on failure. */
bool mf_field_parse (const MfField *field, const MfJson *json, MfValue *value);

/* The result borrows @value's text. */
MfJson mf_field_make_json (MfMemory *memory, const MfField *field, const MfValue *value);

bool mf_field_holds_default (const MfField *field, const MfJson *json);

typedef struct
{
  MfJson list;
  MfJson keys[MF_MAX_KEYS];
} MfSortedKeys;

/* Returns @json, or if that is a curve or a gradient whose keys are out of order, a copy in @sorted that has them in
 * order. Keys of one progress keep their turns. */
const MfJson *mf_field_sort_keys (const MfField *field, const MfJson *json, MfSortedKeys *sorted);

/* @keys needs room for as many as @json has, or MF_MAX_KEYS. */
unsigned mf_field_read_key_values (const MfField *field, const MfJson *json, MfKey *keys);
