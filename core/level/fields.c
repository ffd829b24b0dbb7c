/* Finding one's way in the field table, and walking a tree beside it. */

#include "config.h"

#include "level/spelling.h"
#include "level/table.h"
#include "level/values.h"

#include <glib/gi18n-lib.h>

const MfField *
mf_field_lookup (const MfField *object, const char *key)
{
  for (const MfField *member = object->members; member != NULL && member->key != NULL; member++)
    if (member->key[0] == key[0] && g_str_equal (member->key, key))
      return member;
  return NULL;
}

const MfField *
mf_field_lookup_loosely (const MfField *object, const char *name)
{
  g_autofree char *folded = mf_fold_name (name);

  return mf_field_lookup (object, folded);
}

int
mf_field_find_choice (const MfField *field, const char *keyword)
{
  for (int i = 0; field->choices[i].keyword != NULL; i++)
    if (g_str_equal (field->choices[i].keyword, keyword))
      return i;
  return -1;
}

gboolean
mf_field_has_default (const MfField *field)
{
  return field->key[0] != '\0' && !(field->flags & (MF_FIELD_REQUIRED | MF_FIELD_OPTIONAL | MF_FIELD_OWN_ID));
}

gboolean
mf_is_game_name (const char *name)
{
  return strchr (name, ':') != NULL;
}

static const MfField *
step_into (const MfField *field, const char *step)
{
  gboolean is_index = step[strspn (step, "0123456789")] == '\0';

  if (field->type == MF_FIELD_RANGE || field->type == MF_FIELD_VECTOR)
    return is_index ? field : NULL;
  if (field->type == MF_FIELD_LIST)
    return is_index ? field->item : NULL;
  return mf_field_lookup (field, step);
}

const MfField *
mf_field_find (const MfField *field, const char *path)
{
  g_return_val_if_fail (field != NULL && path != NULL, NULL);

  g_auto (GStrv) steps = g_strsplit (path, "/", -1);

  for (char **step = steps; field != NULL && *step != NULL; step++)
    if (**step != '\0')
      field = step_into (field, *step);
  return field;
}

gboolean
mf_field_applies (const MfField *field, MfNodeType type)
{
  return field->node_types == 0 || (field->node_types & MF_TYPE_BIT (type)) != 0;
}

const char *
mf_section_get_label (MfSection section)
{
  static const char *const labels[MF_SECTION_COUNT] = {
    [MF_SECTION_GENERAL] = N_ ("General"),       [MF_SECTION_TRANSFORM] = N_ ("Transform"),
    [MF_SECTION_POPULATION] = N_ ("Population"), [MF_SECTION_SPAWNING] = N_ ("Spawning"),
    [MF_SECTION_VOLUME] = N_ ("Zone"),           [MF_SECTION_LIFECYCLE] = N_ ("Lifecycle"),
    [MF_SECTION_APPEARANCE] = N_ ("Appearance"), [MF_SECTION_COLOR] = N_ ("Colour"),
    [MF_SECTION_MOTION] = N_ ("Motion"),         [MF_SECTION_OSCILLATION] = N_ ("Oscillation"),
    [MF_SECTION_SATELLITES] = N_ ("Satellites"), [MF_SECTION_TRIGGERS] = N_ ("Triggers"),
    [MF_SECTION_PROPERTIES] = N_ ("Properties"),
  };

  g_return_val_if_fail (section < MF_SECTION_COUNT, "");

  return section == MF_SECTION_NONE ? "" : _ (labels[section]);
}

JsonNode *
mf_field_get_member (const MfField *field, JsonNode *object)
{
  return mf_json_get_member (object, field->key);
}

gboolean
mf_read_node_type (JsonNode *node, MfNodeType *type)
{
  const MfField *field = mf_field_lookup (mf_node_field (), "type");
  MfValue value;
  gboolean known = mf_field_read (field, mf_field_get_member (field, node), &value);

  *type = (MfNodeType) value.numbers[0];
  return known;
}

static void
walk (const MfField *field, JsonNode *json, GString *pointer, MfFieldFunc func, void *user_data)
{
  gsize length = pointer->len;

  if (mf_json_is_absent (json) || !func (field, json, pointer->str, user_data))
    return;

  for (const MfField *member = field->members; member != NULL && member->key != NULL; member++)
    {
      g_string_append (g_string_append_c (pointer, '/'), member->key);
      walk (member, mf_field_get_member (member, json), pointer, func, user_data);
      g_string_truncate (pointer, length);
    }
  for (guint i = 0; field->item != NULL && i < mf_json_get_length (json); i++)
    {
      g_string_append_printf (pointer, "/%u", i);
      walk (field->item, mf_json_get_element (json, i), pointer, func, user_data);
      g_string_truncate (pointer, length);
    }
}

void
mf_field_walk (const MfField *field, JsonNode *json, MfFieldFunc func, void *user_data)
{
  g_return_if_fail (field != NULL && func != NULL);

  g_autoptr (GString) pointer = g_string_new (NULL);

  walk (field, json, pointer, func, user_data);
}
