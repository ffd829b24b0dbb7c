/* Noting the features that a level uses, and each one's section of the fingerprint.
 *
 * A section is a hash of the values whose rows have that feature, with their places. It is taken from the rows and the
 * tree, so a new row needs nothing here. What is at its default stays out, so a later row changes no old section. */

#include "level/compiler/journal.h"
#include "math/random.h"

static uint64_t
hash_place (const MfPlace *place)
{
  if (place->parent == NULL || place->is_node)
    return place->is_node ? (uint64_t) place->node + 1 : 0;
  return mf_random_at (hash_place (place->parent), place->name != NULL ? mf_hash_text (place->name) : place->index);
}

static uint64_t
hash_plain_value (const MfField *field, const MfJson *json)
{
  MfValue value;

  mf_field_read_value (field, json, &value);
  if (value.text != NULL && field->type != MF_FIELD_COLOR)
    return mf_hash_text (value.text);
  for (size_t i = 0; i < MF_N_ELEMENTS (value.numbers); i++)
    value.numbers[i] += 0.0; /* -0 plays as 0 */
  return mf_hash_bytes (value.numbers, sizeof value.numbers);
}

static uint64_t
hash_value (const MfField *field, const MfJson *json)
{
  MfSortedKeys sorted;
  uint64_t hash = 0;

  if (field->members == NULL && field->item == NULL)
    return hash_plain_value (field, json);

  for (const MfField *member = field->members; field->type == MF_FIELD_OBJECT && member != NULL && member->key != NULL;
       member++)
    {
      const MfJson *inner = mf_json_get_member (json, member->key);

      if (!(member->flags & MF_FIELD_LABEL) && !mf_field_holds_default (member, inner))
        hash = mf_random_at (hash, mf_random_at (mf_hash_text (member->key), hash_value (member, inner)));
    }
  json = mf_field_sort_keys (field, json, &sorted);
  for (unsigned i = 0; i < mf_json_get_length (json) && mf_field_get_element (field, i) != NULL; i++)
    hash = mf_random_at (hash, hash_value (mf_field_get_element (field, i), &json->items[i]));
  return hash;
}

int
mf_leave_mark (MfCompiler *compiler, MfMark mark)
{
  MfLevel *level = compiler->level;

  level->definition.features |= mark.features & ~MF_FEATURE_BIT (MF_FEATURE_INSTANCES);
  if (mark.section != MF_FEATURE_NONE)
    level->fingerprint_sections[mark.section] = mf_random_at (level->fingerprint_sections[mark.section], mark.hash);
  if (mark.name != NULL)
    mark.number = mf_level_add_custom_name (level, mark.is_shape ? &level->shapes : &level->materials, mark.name);
  if (compiler->journal != NULL)
    mf_array_add (compiler->scratch, &compiler->journal->marks, mark);
  return mark.number;
}

void
mf_note_features (MfCompiler *compiler, const MfField *field, const MfPlace *place)
{
  uint32_t features = mf_get_own_features (field, place->json);

  if ((features & MF_FEATURE_BIT (field->feature)) && !(field->flags & MF_FIELD_LABEL))
    mf_leave_mark (compiler, (MfMark){ features, field->feature,
                                       mf_random_at (hash_place (place), hash_value (field, place->json)) });
  else if (features != 0)
    mf_leave_mark (compiler, (MfMark){ features });
}
