/* Finding one's way in the field table. */

#include "level/spelling.h"
#include "level/table/table.h"
#include "level/table/values.h"

#include <stdlib.h>

const MfField *
mf_field_lookup (const MfField *object, const char *key)
{
  for (const MfField *member = object->members; member != NULL && member->key != NULL; member++)
    if (mf_text_equals (member->key, key))
      return member;
  return NULL;
}

const MfField *
mf_field_get_inner (const MfField *object, const char *key)
{
  return object->flags & MF_FIELD_PATCHES ? mf_node_field () : mf_field_lookup (object, key);
}

const MfField *
mf_field_lookup_loosely (const MfField *object, const char *name)
{
  return mf_field_lookup (object, mf_fold_name (name).text);
}

unsigned
mf_field_count_members (const MfField *field)
{
  unsigned count = 0;

  while (field->members != NULL && field->members[count].key != NULL)
    count++;
  return count;
}

const MfField *
mf_field_get_element (const MfField *field, unsigned index)
{
  if (field->type == MF_FIELD_TUPLE)
    return index < mf_field_count_members (field) ? &field->members[index] : NULL;
  return field->item;
}

int
mf_field_find_choice (const MfField *field, const char *keyword)
{
  for (int i = 0; field->choices[i].keyword != NULL; i++)
    if (mf_text_equals (field->choices[i].keyword, keyword))
      return i;
  return -1;
}

MfBool
mf_field_has_default (const MfField *field)
{
  return field->key[0] != '\0' && !(field->flags & (MF_FIELD_REQUIRED | MF_FIELD_OPTIONAL | MF_FIELD_OWN_ID));
}

bool
mf_is_game_name (const char *name)
{
  return strchr (name, ':') != NULL;
}

static const MfField *
step_into (const MfField *field, const char *step)
{
  bool is_index = step[strspn (step, "0123456789")] == '\0';

  if (field->type == MF_FIELD_RANGE || field->type == MF_FIELD_VECTOR)
    return is_index ? field : NULL;
  if (field->type == MF_FIELD_TUPLE)
    return is_index && strtoul (step, NULL, 10) < mf_field_count_members (field)
               ? &field->members[strtoul (step, NULL, 10)]
               : NULL;
  if (field->type == MF_FIELD_LIST)
    return is_index ? field->item : NULL;
  return mf_field_get_inner (field, step);
}

const MfField *
mf_field_find (const MfField *field, const char *path)
{
  mf_return_val_if_fail (field != NULL && path != NULL, NULL);

  while (field != NULL && *(path += strspn (path, "/")) != '\0')
    {
      char buffer[64];
      MfText step = mf_text_in (buffer);
      size_t length = strcspn (path, "/");

      field = step_into (field, mf_text_get (mf_text_add_bytes (&step, path, length)));
      path += length;
    }
  return field;
}

MfBool
mf_field_applies (const MfField *field, MfNodeType type)
{
  return field->node_types == 0 || (field->node_types & MF_TYPE_BIT (type)) != 0;
}

/* In the order to show them. */
static const struct
{
  MfSection section;
  const char *label;
} sections[] = {
  { MF_SECTION_NONE, "" },
  { MF_SECTION_GENERAL, N_ ("General") },
  { MF_SECTION_INSTANCE, N_ ("Instance") },
  { MF_SECTION_TRANSFORM, N_ ("Transform") },
  { MF_SECTION_POPULATION, N_ ("Population") },
  { MF_SECTION_SPAWNING, N_ ("Spawning") },
  { MF_SECTION_WAVES, N_ ("Waves") },
  { MF_SECTION_VOLUME, N_ ("Zone") },
  { MF_SECTION_ROUTE, N_ ("Route") },
  { MF_SECTION_LIFECYCLE, N_ ("Lifecycle") },
  { MF_SECTION_APPEARANCE, N_ ("Appearance") },
  { MF_SECTION_COLOR, N_ ("Colour") },
  { MF_SECTION_OVER_LIFE, N_ ("Over a Life") },
  { MF_SECTION_MOTION, N_ ("Motion") },
  { MF_SECTION_FORCES, N_ ("Forces") },
  { MF_SECTION_ORIENTATION, N_ ("Orientation") },
  { MF_SECTION_OSCILLATION, N_ ("Oscillation") },
  { MF_SECTION_TRAIL, N_ ("Trail") },
  { MF_SECTION_SATELLITES, N_ ("Satellites") },
  { MF_SECTION_OFFSPRING, N_ ("Offspring") },
  { MF_SECTION_MODELS, N_ ("Models and Materials") },
  { MF_SECTION_TRIGGERS, N_ ("Triggers") },
  { MF_SECTION_PROPERTIES, N_ ("Properties") },
};

/* All but MF_SECTION_COUNT. */
MF_STATIC_ASSERT (MF_N_ELEMENTS (sections) == MF_N_SECTIONS - 1);

const char *
mf_section_get_label (MfSection section)
{
  mf_return_val_if_fail (section < MF_N_SECTIONS, "");

  for (size_t i = 1; i < MF_N_ELEMENTS (sections); i++)
    if (sections[i].section == section)
      return _ (sections[i].label);
  return "";
}

MfSection
mf_section_get_next (MfSection section)
{
  for (size_t i = 1; i < MF_N_ELEMENTS (sections); i++)
    if (sections[i - 1].section == section)
      return sections[i].section;
  return MF_SECTION_NONE;
}

bool
mf_read_node_type (const MfJson *node, MfNodeType *type)
{
  const MfField *field = mf_field_lookup (mf_node_field (), "type");
  MfValue value;
  bool known = mf_field_read_value (field, mf_json_get_member (node, field->key), &value);

  *type = (MfNodeType) value.numbers[0];
  return known;
}

static const MfJson *
find_spawn_zone (const MfJson *list)
{
  for (unsigned i = 0; i < mf_json_get_length (list); i++)
    {
      const MfJson *node = mf_json_get_element (list, i);
      MfNodeType type;

      if (!mf_read_node_type (node, &type)
          || !(MF_TYPE_BIT (type) & (MF_TYPES_SPAWN_ZONE | MF_TYPE_BIT (MF_NODE_INSTANCE))))
        node = find_spawn_zone (mf_json_get_member (node, "children"));
      if (node != NULL)
        return node;
    }
  return NULL;
}

const char *
mf_find_first_spawn_zone (const MfJson *root)
{
  const MfJson *first = find_spawn_zone (mf_json_get_member (root, "nodes"));
  MfNodeType type;

  mf_read_node_type (first, &type);
  return type != MF_NODE_INSTANCE ? mf_json_get_text (mf_json_get_member (first, "id")) : NULL;
}
