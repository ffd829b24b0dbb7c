/* Repairing the slips that leave no doubt: numbers in quotes, the case and spacing of names, backslashes in paths. */

#include "config.h"

#include "level/repair.h"

#include "level/spelling.h"
#include "level/table.h"
#include "level/tokens.h"
#include "level/values.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static void
repair_number (const MfPlace *place, MfProblemList *problems)
{
  g_autofree char *bare = g_strdup (mf_json_get_text (place->json));
  double number = 0;

  /* A number with more digits than a double has is kept verbatim only where it is the game's. */
  if (mf_json_get_number (place->json, &number) && json_node_get_value_type (place->json) == G_TYPE_STRING
      && fabs (number) <= G_MAXUINT32)
    json_node_set_double (place->json, number);

  if (bare == NULL || g_strstrip (bare)[0] == '\0' || mf_measure_number (bare) != strlen (bare))
    return;
  number = g_ascii_strtod (bare, NULL);
  if (!isfinite (number))
    return;
  mf_report_warning (problems, place, _ ("The number %s is in quotes; saving removes them."),
                     mf_excerpt_json (place->json).text);
  json_node_set_double (place->json, number);
}

static void
repair_keyword (const MfField *field, const MfPlace *place, MfProblemList *problems)
{
  const char *text = mf_json_get_text (place->json);
  MfValue value;

  if (text == NULL || mf_field_parse (field, place->json, &value))
    return;

  g_autofree char *folded = mf_fold_name (text);
  g_autoptr (JsonNode) repaired = mf_json_new_text (folded);

  if (!mf_field_parse (field, repaired, &value))
    return;
  mf_report_warning (problems, place, _ ("%s is read as \"%s\"; saving corrects it."),
                     mf_excerpt_json (place->json).text, folded);
  json_node_set_string (place->json, folded);
}

static void
repair_path (JsonNode *json)
{
  const char *text = mf_json_get_text (json);

  if (text != NULL && strchr (text, '\\') != NULL)
    {
      g_autofree char *path = g_strdelimit (g_strdup (text), "\\", '/');

      json_node_set_string (json, path);
    }
}

/* json-glib cannot rename a member, so the object is built again around the same values. */
static void
rename_members (const MfField *field, JsonNode *json, const char *const *misspelt)
{
  JsonObject *renamed = json_object_new ();
  MfMembers members;

  for (mf_members_init (&members, json); mf_members_next (&members);)
    {
      const char *name = members.name;

      for (int i = 0; field->members[i].key != NULL; i++)
        if (misspelt[i] == members.name)
          name = field->members[i].key;
      json_object_set_member (renamed, name, json_node_ref (members.value));
    }
  json_node_take_object (json, renamed);
}

static void
repair_object (const MfField *field, const MfPlace *place, MfProblemList *problems)
{
  const char *misspelt[MF_MAX_MEMBERS] = { NULL };
  gboolean any_misspelt = FALSE;
  MfMembers members;

  for (mf_members_init (&members, place->json); mf_members_next (&members);)
    {
      const MfField *member = mf_field_lookup (field, members.name);
      gboolean exact = member != NULL;

      if (!exact)
        member = mf_field_lookup_loosely (field, members.name);
      if (member == NULL)
        continue;

      MfPlace inner = { .parent = place, .name = member->key, .json = members.value };

      if (!exact)
        {
          /* Beside the right spelling it is a duplicate, which is the compiler's to report. */
          if (misspelt[member - field->members] != NULL
              || json_object_has_member (json_node_get_object (place->json), member->key))
            continue;
          misspelt[member - field->members] = members.name;
          any_misspelt = TRUE;
          mf_report_warning (problems, &inner, _ ("The member “%s” is read as “%s”; saving corrects it."),
                             mf_excerpt (members.name).text, member->key);
        }
      mf_repair (member, &inner, problems);
    }
  if (any_misspelt)
    rename_members (field, place->json, misspelt);
}

void
mf_repair (const MfField *field, const MfPlace *place, MfProblemList *problems)
{
  gboolean holds_numbers = field->type == MF_FIELD_RANGE || field->type == MF_FIELD_VECTOR;

  if (field->type == MF_FIELD_OBJECT)
    repair_object (field, place, problems);
  else if (field->type == MF_FIELD_NUMBER || field->type == MF_FIELD_RANGE)
    repair_number (place, problems);
  else if (field->type == MF_FIELD_KEYWORD || field->type == MF_FIELD_COLOR)
    repair_keyword (field, place, problems);
  else if (field->type == MF_FIELD_SOUND)
    repair_path (place->json);

  for (guint i = 0; (holds_numbers || field->item != NULL) && i < mf_json_get_length (place->json); i++)
    {
      MfPlace element = mf_place_element (place, i);

      if (holds_numbers)
        repair_number (&element, problems);
      else
        mf_repair (field->item, &element, problems);
    }
}
