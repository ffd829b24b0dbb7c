/* The features' names, and finding those in use from the rows of the field table. */

#include "level/table/features.h"

#include <stdlib.h>

static const char *const feature_names[] = {
  [MF_FEATURE_NONE] = "",
  [MF_FEATURE_WAVES] = "waves",
  [MF_FEATURE_LIMITS] = "limits",
  [MF_FEATURE_COUNTS] = "counts",
  [MF_FEATURE_OFFSPRING] = "offspring",
  [MF_FEATURE_ROUTES] = "routes",
  [MF_FEATURE_FORCES] = "forces",
  [MF_FEATURE_OVER_LIFE] = "over_life",
  [MF_FEATURE_ORIENTATION] = "orientation",
  [MF_FEATURE_CARRIED] = "carried",
  [MF_FEATURE_BARRIERS] = "barriers",
  [MF_FEATURE_ROUND_ZONES] = "round_zones",
  [MF_FEATURE_EXACT_EMISSION] = "exact_emission",
  [MF_FEATURE_LOOKS] = "looks",
  [MF_FEATURE_INSTANCES] = "instances",
};

MF_STATIC_ASSERT (MF_N_ELEMENTS (feature_names) == MF_N_FEATURES);

const char *
mf_feature_get_name (MfFeature feature)
{
  mf_return_val_if_fail (feature < MF_N_FEATURES, "");

  return feature_names[feature];
}

MfFeature
mf_feature_find (const char *name)
{
  for (MfFeature feature = 0; name != NULL && feature < MF_N_FEATURES; feature++)
    if (mf_text_equals (feature_names[feature], name))
      return feature;
  return MF_FEATURE_NONE;
}

MfFeature
mf_field_get_feature (const MfField *field)
{
  return field->feature;
}

MfFeature
mf_field_get_choice_feature (const MfField *field, int choice)
{
  return field->choice_features != NULL && choice >= 0 ? field->choice_features[choice] : MF_FEATURE_NONE;
}

uint32_t
mf_get_own_features (const MfField *field, const MfJson *json)
{
  uint32_t features = 0;
  MfValue value;

  if (field->feature != MF_FEATURE_NONE && !mf_field_holds_default (field, json))
    features |= MF_FEATURE_BIT (field->feature);
  if (field->choice_features != NULL && mf_field_parse (field, json, &value))
    features |= MF_FEATURE_BIT (mf_field_get_choice_feature (field, (int) value.numbers[0]));
  return features & ~MF_FEATURE_BIT (MF_FEATURE_NONE);
}

uint32_t
mf_find_features (const MfField *field, const MfJson *json)
{
  uint32_t features = mf_get_own_features (field, json);
  MfNodeType type = MF_NODE_GROUP;
  bool typed = field == mf_node_field () && mf_read_node_type (json, &type);

  for (unsigned i = 0; i < mf_json_count_members (json); i++)
    {
      const MfField *member = mf_field_get_inner (field, json->items[i].name);

      if (member != NULL && (!typed || mf_field_applies (member, type)))
        features |= mf_find_features (member, &json->items[i]);
    }
  for (unsigned i = 0; field->item != NULL && i < mf_json_get_length (json); i++)
    features |= mf_find_features (field->item, &json->items[i]);
  return features;
}

static int
compare_feature_names (const void *a, const void *b)
{
  return strcmp (((const MfJson *) a)->text, ((const MfJson *) b)->text);
}

MfJson
mf_make_requirements (MfMemory *memory, uint32_t features, const MfJson *written)
{
  if (!mf_json_is_absent (written) && written->type != MF_JSON_ARRAY)
    return *written;

  MfJson list = mf_json_make_container (memory, MF_JSON_ARRAY, MF_N_FEATURES + mf_json_get_length (written));

  if (list.count == 0)
    return list;
  list.count = 0;
  for (MfFeature feature = 0; feature < MF_N_FEATURES; feature++)
    if (features & MF_FEATURE_BIT (feature))
      list.items[list.count++] = mf_json_make_text (feature_names[feature]);
  qsort (list.items, list.count, sizeof (MfJson), compare_feature_names);
  for (unsigned i = 0; i < mf_json_get_length (written); i++)
    if (mf_feature_find (mf_json_get_text (&written->items[i])) == MF_FEATURE_NONE)
      list.items[list.count++] = written->items[i];
  return list;
}
