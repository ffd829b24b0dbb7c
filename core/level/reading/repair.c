/* Repairing the slips that leave no doubt: numbers in quotes, the case and spacing of names, backslashes in paths. */

#include "level/reading/repair.h"

#include "level/spelling.h"
#include "level/table/values.h"

#include <math.h>

/* The tree is the reader's own, so here it may be changed. */
static void
set_number (const MfJson *json, double number)
{
  ((MfJson *) json)->type = MF_JSON_REAL;
  ((MfJson *) json)->real = number;
}

static void
repair_number (const MfPlace *place, MfProblemList *problems)
{
  static const char spaces[] = " \t\n\v\f\r";
  const char *text = mf_json_get_text (place->json);
  double number = 0;

  /* A number with more digits than a double has is kept verbatim only where it is the game's. */
  if (mf_json_is (place->json, MF_JSON_TEXT) && mf_json_get_number (place->json, &number)
      && fabs (number) <= UINT32_MAX)
    set_number (place->json, number);
  if (text == NULL)
    return;

  const char *bare = text + strspn (text, spaces);
  const char *end = bare + mf_measure_number (bare);

  if (end == bare || end[strspn (end, spaces)] != '\0')
    return;
  number = mf_parse_number (bare);
  if (!isfinite (number))
    return;
  mf_report_warning (problems, place, _ ("The number %s is in quotes; saving removes them."),
                     mf_excerpt_json (place->json).text);
  set_number (place->json, number);
}

static void
repair_keyword (const MfField *field, const MfPlace *place, MfProblemList *problems)
{
  const char *text = mf_json_get_text (place->json);
  MfValue value;

  if (text == NULL || mf_field_parse (field, place->json, &value))
    return;

  MfFoldedName folded = mf_fold_name (text);
  MfJson repaired = mf_json_make_text (folded.text);

  if (!mf_field_parse (field, &repaired, &value))
    return;
  mf_report_warning (problems, place, _ ("%s is read as \"%s\"; saving corrects it."),
                     mf_excerpt_json (place->json).text, folded.text);
  ((MfJson *) place->json)->text = mf_text_keep (problems->memory, folded.text);
}

static void
repair_path (const MfJson *json)
{
  for (char *at = (char *) mf_json_get_text (json); at != NULL && *at != '\0'; at++)
    if (*at == '\\')
      *at = '/';
}

static void
repair_object (const MfField *field, const MfPlace *place, MfProblemList *problems)
{
  MfJson *object = (MfJson *) place->json;

  for (unsigned i = 0; i < mf_json_count_members (object); i++)
    {
      const char *name = object->items[i].name;
      const MfField *exact = mf_field_lookup (field, name);
      const MfField *member = exact ?: mf_field_lookup_loosely (field, name);

      /* Beside the right spelling it is a duplicate, which is the compiler's to report. */
      if (member == NULL || (exact == NULL && mf_json_find_member (object, member->key) != NULL))
        continue;

      MfPlace inner = { .parent = place, .name = member->key, .json = &object->items[i] };

      if (exact == NULL)
        {
          mf_report_warning (problems, &inner, _ ("The member “%s” is read as “%s”; saving corrects it."),
                             mf_excerpt (name).text, member->key);
          object->items[i].name = member->key;
          mf_json_index_members (problems->memory, object);
        }
      mf_repair (member, &inner, problems);
    }
}

void
mf_repair (const MfField *field, const MfPlace *place, MfProblemList *problems)
{
  bool holds_numbers = field->type == MF_FIELD_RANGE || field->type == MF_FIELD_VECTOR;

  if (field->type == MF_FIELD_OBJECT)
    repair_object (field, place, problems);
  else if (field->type == MF_FIELD_NUMBER || field->type == MF_FIELD_RANGE)
    repair_number (place, problems);
  else if (field->type == MF_FIELD_KEYWORD || field->type == MF_FIELD_COLOR)
    repair_keyword (field, place, problems);
  else if (field->type == MF_FIELD_SOUND)
    repair_path (place->json);

  for (unsigned i = 0; (field->flags & MF_FIELD_PATCHES) && i < mf_json_count_members (place->json); i++)
    {
      MfPlace patch = mf_place_nth_member (place, i);

      repair_object (mf_node_field (), &patch, problems);
    }

  for (unsigned i = 0; i < mf_json_get_length (place->json); i++)
    {
      MfPlace element = mf_place_element (place, i);

      if (holds_numbers)
        repair_number (&element, problems);
      else if (mf_field_get_element (field, i) != NULL)
        mf_repair (mf_field_get_element (field, i), &element, problems);
    }
}
