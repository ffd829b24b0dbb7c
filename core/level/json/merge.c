/* Merging one object into another. */

#include "level/json/merge.h"

static MfJson
combine (MfMemory *memory, const MfJson *target, const MfJson *changes, bool deeply)
{
  unsigned old_count = mf_json_count_members (target);
  MfJson room = mf_json_make_container (memory, MF_JSON_OBJECT, old_count + changes->count);
  MfJson result = mf_json_is (target, MF_JSON_OBJECT) ? *target : *changes;

  result.items = room.items;
  result.count = 0;
  for (unsigned i = 0; i < room.count; i++)
    {
      const MfJson *old = i < old_count ? &target->items[i] : NULL;
      const MfJson *change = old != NULL ? mf_json_find_member (changes, old->name) : &changes->items[i - old_count];

      if (old != NULL && change == NULL)
        result.items[result.count++] = *old;
      else if (change->type != MF_JSON_NULL && (old != NULL || mf_json_find_member (target, change->name) == NULL))
        result.items[result.count++] =
            mf_json_named (change->name, deeply ? mf_json_merge (memory, old, change) : *change);
    }
  mf_json_index_members (memory, &result);
  return result;
}

MfJson
mf_json_merge (MfMemory *memory, const MfJson *target, const MfJson *patch)
{
  return patch->type == MF_JSON_OBJECT ? combine (memory, target, patch, true) : *patch;
}

MfJson
mf_json_with_members (MfMemory *memory, const MfJson *object, const MfJson *members, unsigned count)
{
  mf_return_val_if_fail (count <= MF_MOST_UNINDEXED_MEMBERS, *object);

  return combine (memory, object, &(MfJson){ MF_JSON_OBJECT, count, .items = (MfJson *) members }, false);
}
