/* Levels written in a line, and what to expect of them. */

#include "levels.h"

char *
json_text (const char *text)
{
  return g_strdelimit (g_strdup (text), "'", '"');
}

JsonNode *
read_tree (const char *text)
{
  g_autofree char *json = json_text (text);
  g_autoptr (GError) error = NULL;
  JsonNode *root = mf_document_read_data (json, strlen (json), NULL, &error);
  g_autoptr (MfLevel) compared = load_in_both (json, strlen (json), NULL, NULL);

  g_assert_no_error (error);
  return root;
}

char *
save_text (const char *text)
{
  g_autoptr (JsonNode) root = read_tree (text);

  return mf_document_print (root);
}

char *
dump_text (const char *text)
{
  g_autoptr (JsonNode) root = read_tree (text);
  g_autoptr (MfCompilation) compilation = mf_document_compile (root, NULL);

  return level_dump (compilation->level);
}

char *
list_problems (const char *text, int *code)
{
  g_autofree char *json = json_text (text);
  g_autoptr (GPtrArray) problems = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (MfLevel) level = load_in_both (json, strlen (json), &problems, &error);
  GString *lines = g_string_new (NULL);

  g_assert_true ((level == NULL) == (error != NULL));
  *code = error != NULL ? error->code : -1;
  for (guint i = 0; i < problems->len; i++)
    {
      g_autofree char *line = mf_problem_format (problems->pdata[i], NULL);

      g_string_append_printf (lines, i > 0 ? "\n%s" : "%s", line);
    }
  return g_string_free (lines, FALSE);
}

char *
read_seed (const char *name)
{
  g_autoptr (GError) error = NULL;
  char *text = NULL;

  g_file_get_contents (g_test_get_filename (G_TEST_DIST, "tests/fuzz/seeds/level", name, NULL), &text, NULL, &error);
  g_assert_no_error (error);
  return text;
}

JsonNode *
new_other_value (const MfField *field, const char *id)
{
  MfValue value = { .numbers = { 0.25, 0.75, 3 } };

  if (field->type == MF_FIELD_JSON)
    return mf_document_read_fragment (NULL, "{\"big\": 123456789012345678901234567890}", NULL);
  if (field->flags & MF_FIELD_WHOLE)
    value = (MfValue){ .numbers = { MIN (field->max, 7), 8 } };
  if (field->type == MF_FIELD_BOOLEAN || field->type == MF_FIELD_KEYWORD)
    value.numbers[0] = field->initial.numbers[0] == 0 && (field->choices == NULL || field->choices[1].keyword != NULL);
  if (field->type == MF_FIELD_TEXT || field->type == MF_FIELD_SOUND)
    value.text = "<b>& \"ü:\"";
  if (field->type == MF_FIELD_REFERENCE)
    value.text = id;
  return mf_field_new_json (field, &value);
}
