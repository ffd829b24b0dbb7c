/* Random levels made from the field table, sound and spoilt, through saving, reopening and exporting. */

#include "levels.h"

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
  int type = maker->node_count == 0 ? MF_NODE_BOX_ZONE : g_rand_int_range (maker->random, 0, MF_N_NODE_TYPES);

  g_string_append_c (maker->out, '{');
  if (field == mf_node_field ())
    g_string_append_printf (maker->out, "\"id\": \"n%d\", \"type\": \"%s\",", maker->node_count++,
                            mf_field_find (field, "type")->choices[type].keyword);
  if (field == mf_node_field () && type == MF_NODE_INSTANCE)
    g_string_append (maker->out, "\"source\": \"n0\", \"overrides\": {\"n0\": {\"rate\": \"2\"}},");
  for (const MfField *member = field->members; member->key != NULL; member++)
    {
      if (mf_field_get_feature (member) == MF_FEATURE_INSTANCES && maker->slips == 0)
        continue;

      gboolean is_needed = (member->flags & MF_FIELD_REQUIRED) && mf_field_applies (member, type)
                           && (field != mf_node_field () || member->node_types != 0);
      gboolean is_wanted = !(member->flags & MF_FIELD_REQUIRED) && mf_field_applies (member, type)
                           && !g_str_equal (member->key, "requires") && !g_str_equal (member->key, "route")
                           && g_rand_int_range (maker->random, 0, 3) == 0;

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
  int count = field->item != NULL             ? g_rand_int_range (maker->random, MAX ((int) field->min, 1), 3)
              : field->type == MF_FIELD_TUPLE ? 2
                                              : mf_field_count_numbers (field);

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
          if (field->type == MF_FIELD_TUPLE)
            make_value (maker, &field->members[i]);
          else
            (field->item != NULL ? make_value : make_number) (maker, field->item ?: field);
        }
      g_string_append_c (maker->out, ']');
    }
  else if (field->type == MF_FIELD_REFERENCE)
    g_string_append (maker->out, "\"n0\"");
  else
    {
      gboolean as_default = g_rand_boolean (maker->random);
      g_autoptr (JsonNode) json = as_default ? mf_field_new_json (field, NULL) : new_other_value (field, "n0");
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
  g_test_add_func ("/round-trip/random-levels-are-kept", test_random_levels_are_kept);
  g_test_add_func ("/round-trip/random-mistakes-are-kept", test_random_mistakes_are_kept);
  return g_test_run ();
}
