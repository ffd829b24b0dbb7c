/* Every row of the field table, and random levels made from it, through saving, reopening and exporting. */

#include "level/table.h"
#include "level/values.h"
#include "levels.h"

/* The node under test is the first; the others are there to be named. */
#define SUBJECT "{'id': 'subject', 'type': '%s'}, {'id': 'zone', 'type': 'box_zone'}"

static JsonNode *
find_json (JsonNode *json, const char *pointer)
{
  g_auto (GStrv) steps = g_strsplit (pointer + 1, "/", -1);

  for (char **step = steps; *step != NULL; step++)
    json = g_ascii_isdigit (**step) ? mf_json_get_element (json, 0) : mf_json_get_member (json, *step);
  return json;
}

/* Makes what is on the way. A list's index is always 0. */
static void
set_json (JsonNode *json, char **steps, JsonNode *value)
{
  gboolean in_list = JSON_NODE_HOLDS_ARRAY (json);
  JsonNode *inner = in_list ? mf_json_get_element (json, 0) : mf_json_get_member (json, steps[0]);

  if (inner == NULL || steps[1] == NULL)
    {
      inner = steps[1] == NULL ? value : json_from_string (g_ascii_isdigit (*steps[1]) ? "[]" : "{}", NULL);
      if (in_list)
        json_array_add_element (json_node_get_array (json), inner);
      else
        json_object_set_member (json_node_get_object (json), steps[0], inner);
    }
  if (steps[1] != NULL)
    set_json (inner, steps + 1, value);
}

static JsonNode *
new_other_value (const MfField *field)
{
  MfValue value = { .numbers = { 0.25, 0.75, 3 } };

  if (field->type == MF_FIELD_JSON)
    return mf_document_read_fragment (NULL, "{\"big\": 123456789012345678901234567890}", NULL);
  if (field->flags & MF_FIELD_WHOLE)
    value = (MfValue){ .numbers = { MIN (field->max, 7), 8 } };
  if (field->type == MF_FIELD_BOOLEAN || field->type == MF_FIELD_KEYWORD)
    value.numbers[0] = field->initial.numbers[0] == 0 && (field->choices == NULL || field->choices[1].keyword != NULL);
  if (field->type == MF_FIELD_TEXT || field->type == MF_FIELD_SOUND)
    value.text = "<b>& \"ü\"";
  if (field->type == MF_FIELD_REFERENCE)
    value.text = "zone";
  return mf_field_new_json (field, &value);
}

static void
assert_value (JsonNode *root, const char *pointer, const char *expected)
{
  JsonNode *json = find_json (root, pointer);
  g_autofree char *found = json != NULL ? mf_document_print_fragment (NULL, json) : NULL;

  g_assert_cmpstr (found, ==, expected);
}

static const char *
type_that_has (const char *pointer)
{
  g_auto (GStrv) steps = g_strsplit (pointer, "/", -1);
  const MfField *member = g_str_has_prefix (pointer, "/nodes/") ? mf_field_find (mf_node_field (), steps[3]) : NULL;
  int type = member != NULL && member->node_types != 0 ? g_bit_nth_lsf (member->node_types, -1) : MF_NODE_BOX_ZONE;

  return mf_field_find (mf_node_field (), "type")->choices[type].keyword;
}

static void
test_row_is_kept (const void *data)
{
  const char *pointer = data;
  const MfField *field = mf_field_find (mf_level_field (), pointer);
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autofree char *base = g_strdup_printf (NODES (SUBJECT), type_that_has (pointer));
  g_autoptr (JsonNode) root = read_tree (base);
  g_auto (GStrv) steps = g_strsplit (pointer + 1, "/", -1);
  JsonNode *value = new_other_value (field);
  g_autofree char *expected = mf_document_print_fragment (NULL, value);
  g_autoptr (GError) error = NULL;

  set_json (root, steps, value);
  if (g_str_equal (field->key, "every"))
    json_object_set_int_member (json_node_get_object (find_json (root, "/nodes/0/use/on/0")), "time", 1);

  g_autofree char *saved = mf_document_print (root);
  const char *source = scratch_write (scratch, "source.json", saved);
  g_autoptr (JsonNode) reopened = mf_document_read (source, NULL, NULL);

  assert_value (reopened, pointer, expected);

  /* No feature exists yet, so a level that requires one is saved but never exported. */
  mf_document_export (reopened, source, scratch_path (scratch, "out.json"), &error);
  if (g_str_has_prefix (pointer, "/requires"))
    {
      g_assert_error (error, MF_ERROR, MF_ERROR_VERSION);
      return;
    }
  g_assert_no_error (error);

  g_autoptr (JsonNode) exported = mf_document_read (scratch_path (scratch, "out.json"), NULL, NULL);
  g_autofree char *as_sound = g_strconcat ("\"out.sounds/", expected + 1, NULL);

  assert_value (exported, pointer,
                field->flags & MF_FIELD_EDITOR_ONLY ? NULL
                : field->type == MF_FIELD_SOUND     ? as_sound
                                                    : expected);
  g_assert_true (assert_level_promises (saved, strlen (saved)));
}

static void
add_row_tests (const MfField *field, const char *pointer)
{
  if (field->item != NULL && !g_str_equal (field->key, "children"))
    {
      g_autofree char *inner = g_strconcat (pointer, "/0", NULL);

      add_row_tests (field->item, inner);
    }
  for (const MfField *member = field->members; member != NULL && member->key != NULL; member++)
    {
      g_autofree char *inner = g_strconcat (pointer, "/", member->key, NULL);

      add_row_tests (member, inner);
    }
  if (field->item == NULL && field->members == NULL)
    {
      g_autofree char *name = g_strconcat ("/round-trip/row-is-kept", pointer, NULL);

      g_test_add_data_func_full (name, g_strdup (pointer), test_row_is_kept, g_free);
    }
}

typedef struct
{
  GRand *random;
  GString *out;
  double slips; /* the chance that a value is a wrong one */
  int node_count;
} Maker;

#define PICK(maker, ...) pick (maker, (const char *const[]){ __VA_ARGS__, NULL })

static const char *
pick (Maker *maker, const char *const *texts)
{
  return texts[g_rand_int_range (maker->random, 0, (gint32) g_strv_length ((char **) texts))];
}

static void
make_number (Maker *maker, const MfField *field)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  double number = g_rand_double_range (maker->random, MAX (field->min, -50), MIN (field->max, 50));

  if (g_rand_int_range (maker->random, 0, 4) == 0)
    number = field->initial.numbers[0];
  g_ascii_dtostr (text, sizeof text, field->flags & MF_FIELD_WHOLE ? (int) number : number);
  g_string_append_printf (maker->out, g_rand_int_range (maker->random, 0, 9) == 0 ? "\"%s\"" : "%s", text);
}

static void make_value (Maker *maker, const MfField *field);

/* The first node is a box zone, and every reference names it. */
static void
make_object (Maker *maker, const MfField *field)
{
  int type = maker->node_count == 0 ? MF_NODE_BOX_ZONE : g_rand_int_range (maker->random, 0, MF_NODE_PROP + 1);

  g_string_append_c (maker->out, '{');
  if (field == mf_node_field ())
    g_string_append_printf (maker->out, "\"id\": \"n%d\", \"type\": \"%s\",", maker->node_count++,
                            mf_field_find (field, "type")->choices[type].keyword);
  for (const MfField *member = field->members; member->key != NULL; member++)
    {
      gboolean is_needed = field == mf_level_field () && (member->flags & MF_FIELD_REQUIRED);
      gboolean is_wanted = !(member->flags & MF_FIELD_REQUIRED) && mf_field_applies (member, type)
                           && !g_str_equal (member->key, "requires") && g_rand_int_range (maker->random, 0, 3) == 0;

      if (!is_needed && !is_wanted && !g_str_equal (member->key, "nodes")
          && g_rand_double (maker->random) >= maker->slips)
        continue;
      g_string_append_printf (maker->out, "\"%s\": ", member->key);
      make_value (maker, member);
      g_string_append (maker->out, PICK (maker, ",", ",\r\n", " /* , */ ,"));
    }
  g_string_append (maker->out, PICK (maker, "}", "}", "\"g:é\": [1.50, {\"\": 1e400}]}", "\"other\": null}"));
}

static void
make_value (Maker *maker, const MfField *field)
{
  int count = field->item != NULL ? g_rand_int_range (maker->random, 1, 3) : mf_field_count_numbers (field);

  if (g_rand_double (maker->random) < maker->slips && field != mf_level_field () && !g_str_equal (field->key, "format"))
    g_string_append (maker->out, PICK (maker, "null", "-1", "1e30", "\"n1\"", "\"\"", "[]", "{}", "[2, 1]", "true"));
  else if (field->type == MF_FIELD_OBJECT)
    make_object (maker, field);
  else if (field->type == MF_FIELD_NUMBER)
    make_number (maker, field);
  else if (count > 0)
    {
      for (int i = 0; i < count; i++)
        {
          g_string_append_c (maker->out, i == 0 ? '[' : ',');
          (field->item != NULL ? make_value : make_number) (maker, field->item ?: field);
        }
      g_string_append_c (maker->out, ']');
    }
  else if (field->type == MF_FIELD_REFERENCE)
    g_string_append (maker->out, "\"n0\"");
  else
    {
      gboolean as_default = g_rand_boolean (maker->random);
      g_autoptr (JsonNode) json = as_default ? mf_field_new_json (field, NULL) : new_other_value (field);
      g_autofree char *text = mf_document_print_fragment (NULL, json);

      g_string_append (maker->out, text);
    }
}

static int
count_valid_levels (double slips, int count)
{
  int valid = 0;

  for (int seed = 0; seed < count; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GString) text = g_string_new (NULL);

      make_value (&(Maker){ random, text, slips }, mf_level_field ());
      valid += assert_level_promises (text->str, text->len);
    }
  return valid;
}

static void
test_random_levels_are_kept (void)
{
  g_assert_cmpint (count_valid_levels (0, 300), >, 100);
}

static void
test_random_mistakes_are_kept (void)
{
  g_assert_cmpint (count_valid_levels (0.1, 300), <, 100);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_row_tests (mf_level_field (), "");
  g_test_add_func ("/round-trip/random-levels-are-kept", test_random_levels_are_kept);
  g_test_add_func ("/round-trip/random-mistakes-are-kept", test_random_mistakes_are_kept);
  return g_test_run ();
}
