/* The manual's format reference: a table for each object of the field table. */

#include "cli/describe.h"

#include <mayfly/tools/document.h>

static const char introduction[] =
    "# Level format reference\n"
    "\n"
    "<!-- Generated from the field table by `./dev generate`. -->\n"
    "\n"
    "A level is one JSON object, by convention in `NAME.level.json`. [Level files](level-files.md) has an example,\n"
    "and says how levels are read, saved and exported.\n"
    "\n"
    "- Units are metres, seconds and degrees. Axes are right-handed, with +Y up and +Z forward. Colours are sRGB.\n"
    "- A **range** is `[min, max]`, drawn uniformly; a bare number `n` means `[n, n]`.\n"
    "- A **vector** is `[x, y, z]`.\n"
    "- A member, shape or material with a colon in its name, such as `mygame:loot`, is the game’s own.\n"
    "- A level uses a **feature** when such a member differs from its default, or has such a value.\n"
    "- No number may be beyond ±1e9, unless its row says so.\n";

static void
append_choices (GString *out, const MfField *field, guint32 wanted, gboolean with_features)
{
  const MfChoice *choices = field->choices;
  const char *separator = "";

  for (guint i = 0; choices[i].keyword != NULL; i++)
    if (wanted & (1u << i))
      {
        g_string_append_printf (out, "%s`%s`", separator, choices[i].keyword);
        if (with_features && mf_field_get_choice_feature (field, (int) i) != MF_FEATURE_NONE)
          g_string_append_printf (out, " (feature `%s`)",
                                  mf_feature_get_name (mf_field_get_choice_feature (field, (int) i)));
        separator = ", ";
      }
}

static void
append_node_types (GString *out, guint32 types)
{
  append_choices (out, mf_field_find (mf_node_field (), "type"), types, FALSE);
}

static void
append_bounds (GString *out, const MfField *field)
{
  char min[MF_NUMBER_SIZE], max[MF_NUMBER_SIZE];

  mf_format_number (min, field->min);
  mf_format_number (max, field->max);
  if (field->flags & MF_FIELD_WHOLE)
    g_string_append (out, ", whole");
  if (field->flags & MF_FIELD_ABOVE_MIN)
    g_string_append_printf (out, ", above %s", min);
  else if (field->min == field->max)
    g_string_append_printf (out, ", %s", min);
  else if (field->min > -MF_MAX_NUMBER && field->max != MF_MAX_NUMBER)
    g_string_append_printf (out, ", %s to %s", min, max);
  else if (field->min > -MF_MAX_NUMBER)
    g_string_append_printf (out, ", %s or more", min);
  else if (field->max != MF_MAX_NUMBER)
    g_string_append_printf (out, ", at most %s", max);
  if (field->unit != NULL)
    g_string_append_printf (out, " (%s)", field->unit);
}

/* An object's heading is its member's name; that of the level or of a list's item is its label. */
static const char *
heading (const MfField *object)
{
  return object->key[0] != '\0' ? object->key : object->label;
}

static void
append_form (GString *out, const MfField *field)
{
  static const char *const forms[] = {
    [MF_FIELD_BOOLEAN] = "boolean", [MF_FIELD_NUMBER] = "number", [MF_FIELD_RANGE] = "range",
    [MF_FIELD_VECTOR] = "vector",   [MF_FIELD_TEXT] = "text",     [MF_FIELD_COLOR] = "`#rrggbb`",
    [MF_FIELD_REFERENCE] = "id",    [MF_FIELD_SOUND] = "path",    [MF_FIELD_JSON] = "any JSON",
    [MF_FIELD_LIST] = "list of ",   [MF_FIELD_TUPLE] = "[",
  };
  g_autofree char *anchor = g_ascii_strdown (heading (field), -1);

  if (field->type == MF_FIELD_KEYWORD)
    append_choices (out, field, G_MAXUINT32, TRUE);
  else if (field->type == MF_FIELD_OBJECT)
    g_string_append_printf (out, "[%s](#%s)", anchor, anchor);
  else
    g_string_append (out, forms[field->type]);

  if (field->flags & MF_FIELD_CUSTOM)
    g_string_append (out, " or the game’s own");
  if (mf_field_count_numbers (field) > 0)
    append_bounds (out, field);
  if (field->item != NULL && field->max > 0)
    g_string_append_printf (out, "%d to %d × ", (int) field->min, (int) field->max);
  if (field->item != NULL)
    append_form (out, field->item);
  for (const MfField *member = field->members; field->type == MF_FIELD_TUPLE && member->key != NULL; member++)
    {
      append_form (g_string_append (g_string_append (out, member->key), ": "), member);
      g_string_append (out, member[1].key != NULL ? "; " : "]");
    }
}

static void
append_default (GString *out, const MfField *field)
{
  g_autoptr (JsonNode) json = mf_field_new_json (field, NULL);
  g_autofree char *text = mf_document_print_fragment (field, json);

  if (field->flags & MF_FIELD_REQUIRED)
    g_string_append (out, "required");
  else if (field->flags & MF_FIELD_OWN_ID)
    g_string_append (out, "the node’s id");
  else if (!mf_field_has_default (field))
    g_string_append (out, "absent");
  else if (field->type == MF_FIELD_LIST && field->initial.numbers[0] == MF_LAYER_COUNT)
    g_string_append (out, "all");
  else
    g_string_append_printf (out, "`%s`", text);
}

static void
append_row (GString *out, const MfField *field)
{
  g_string_append_printf (out, "| `%s` | ", field->key);
  append_form (out, field);
  append_default (g_string_append (out, " | "), field);
  g_string_append_printf (out, " | %s", field->help);
  if (mf_field_get_feature (field) != MF_FEATURE_NONE)
    g_string_append_printf (out, " Feature: `%s`.", mf_feature_get_name (mf_field_get_feature (field)));
  g_string_append (out, " |\n");
}

/* Members that the same types of node have share a table. */
static void
append_table (GString *out, const MfField *object, guint32 node_types)
{
  if (node_types != 0)
    {
      append_node_types (g_string_append (out, "\nOnly for "), node_types);
      g_string_append (out, ":\n");
    }
  g_string_append (out, "\n| member | value | default | meaning |\n| --- | --- | --- | --- |\n");
  for (const MfField *member = object->members; member->key != NULL; member++)
    if (member->node_types == node_types)
      append_row (out, member);
}

static void
append_object (GString *out, const MfField *object, GHashTable *seen)
{
  gboolean has_table[MF_TYPES_ALL + 1] = { FALSE };

  if (object->type != MF_FIELD_OBJECT || !g_hash_table_add (seen, (void *) object))
    return;

  g_string_append_printf (out, object->key[0] != '\0' ? "\n## `%s`\n\n%s\n" : "\n## %s\n\n%s\n", heading (object),
                          object->help);
  for (const MfField *member = object->members; member->key != NULL; member++)
    {
      if (!has_table[member->node_types])
        append_table (out, object, member->node_types);
      has_table[member->node_types] = TRUE;
    }
  for (const MfField *member = object->members; member->key != NULL; member++)
    append_object (out, member->item ?: member, seen);
}

char *
mf_describe_as_reference (void)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GString *out = g_string_new (introduction);

  append_object (out, mf_level_field (), seen);
  return g_string_free (out, FALSE);
}
