/* Changed copies of a tree, which share with it all that did not change. */

#pragma once

#include "level/json/tree.h"

/* Applies a merge patch (RFC 7386). @target may be NULL. */
MfJson mf_json_merge (MfMemory *memory, const MfJson *target, const MfJson *patch);

/* Returns @object with @count members replaced or added. One that is `null` is removed. */
MfJson mf_json_with_members (MfMemory *memory, const MfJson *object, const MfJson *members, unsigned count);

static inline MfJson
mf_json_named (const char *name, MfJson value)
{
  value.name = name;
  return value;
}
