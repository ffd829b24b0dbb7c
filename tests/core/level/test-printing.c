/* Saving: the canonical form, and that nothing is lost on the way through it. */

#include "levels.h"

#include "level/json/tokens.h"

#include <math.h>

static void
test_form_is_canonical (void)
{
  g_autofree char *saved = save_text (
      "{'nodes': [{'spawn': {'size': [2, 2], 'color': {'hue': [0, 1]}, 'speed': [0.1, 1e2]}, 'name': 'z', 'g:a': {},"
      "'use': {'end': [{'target': 'z', 'animation': {'name': ''}, 'wait': 0}]}, 'scale': [1, 1, 1], 'children': [],"
      "'type': 'box_zone', 'id': 'z'}], 'seed': 1, 'main_zone': 'z', 'version': 1, 'format': 'mayfly-level',"
      "'$schema': 's.json'}");
  g_autofree char *expected = json_text ("{\n"
                                         "  '$schema': 's.json',\n"
                                         "  'format': 'mayfly-level',\n"
                                         "  'version': 1,\n"
                                         "  'main_zone': 'z',\n"
                                         "  'nodes': [\n"
                                         "    {\n"
                                         "      'id': 'z',\n"
                                         "      'type': 'box_zone',\n"
                                         "      'spawn': {\n"
                                         "        'speed': [0.1, 100],\n"
                                         "        'size': 2\n"
                                         "      },\n"
                                         "      'use': {\n"
                                         "        'end': [\n"
                                         "          {\n"
                                         "            'animation': {},\n"
                                         "            'wait': 0\n"
                                         "          }\n"
                                         "        ]\n"
                                         "      },\n"
                                         "      'g:a': {}\n"
                                         "    }\n"
                                         "  ]\n"
                                         "}\n");

  g_assert_cmpstr (saved, ==, expected);
}

static void
assert_kept (const char *text, const char *part)
{
  g_autofree char *saved = save_text (text);
  g_autofree char *json = json_text (part);

  assert_contains (saved, json);
}

#define GAME_VALUES                                                                                                    \
  "[9223372036854775808, -100000000000000000000, 9007199254740993, 1.0, -0, 1e999, 1e-999, 1234567890123457e5, "       \
  "0.1234567890123456789012, 'a\\u0000b', '\\ud800', '\xef\xb7\x90"                                                    \
  "1', '\\u0001\\n\\\\', null, true]"

static void
test_games_json_is_kept (void)
{
  assert_kept (LEVEL ("'properties': " GAME_VALUES), GAME_VALUES);
  assert_kept (SPAWN ("'g:x': " GAME_VALUES), GAME_VALUES);
  assert_kept (LEVEL ("'properties': {'b': 1, '': 2, '\\u0000': 3}"), "'b': 1,\n    '': 2,\n    '\\u0000': 3\n");
  assert_kept (SPAWN ("'shapes': ['G:Big Ore']"), "['G:Big Ore']");
}

static void
test_mistakes_are_kept (void)
{
  assert_kept (ZONE ("'rate': -1"), "'rate': -1");
  assert_kept (ZONE ("'rate': 'fast'"), "'rate': 'fast'");
  assert_kept (ZONE ("'rate': 1e999"), "'rate': 1e999");
  assert_kept (ZONE ("'rate': 0, 'rate': 3, 'rate': 2"), "'rate': 0,\n      'rate': 3,\n      'rate': 2\n");
  assert_kept (SPAWN ("'color': {'heu': null}"), "'heu': null");
  assert_kept (SPAWN ("'size': [0,5, 2]"), "[0, 5, 2]");
  assert_kept (PROP ("'rate': 0"), "'rate': 0");
  assert_kept (NODES ("3"), "'nodes': [3]");
  assert_kept (NODES ("{'id': 'a'}, {'id': 'a', 'use': {'end': [{'target': 'a'}]}}"), "'target': 'a'");
  assert_kept (NODES ("{'id': '', 'name': ''}"), "'name': ''");
}

static void
test_repeats_settle_in_one_save (void)
{
  g_autofree char *once = save_text (LEVEL ("'seed': 1, 'seed': 2, 'Name': 'a', 'Name': 'b', 'x': 1, 'x': 2"));
  g_autofree char *twice = save_text (once);

  g_assert_cmpstr (twice, ==, once);
}

static void
test_typed_marks_stay_text (void)
{
  g_autoptr (JsonNode) typed = json_node_init_string (json_node_alloc (), MF_VERBATIM_MARK "1, \"seed\": 2");
  g_autofree char *printed = mf_document_print_fragment (NULL, typed);

  g_assert_cmpstr (printed, ==, "\"" MF_VERBATIM_MARK "1, \\\"seed\\\": 2\"");
}

static void
test_one_value_is_one_line (void)
{
  g_autofree char *before = save_text (SPAWN ("'speed': [1, 2], 'size': 2, 'shapes': ['cube']"));
  g_autofree char *after = save_text (SPAWN ("'speed': 3, 'size': 2, 'shapes': ['cube']"));
  g_auto (GStrv) old_lines = g_strsplit (before, "\n", -1);
  g_auto (GStrv) new_lines = g_strsplit (after, "\n", -1);
  int changed = 0;

  g_assert_cmpuint (g_strv_length (old_lines), ==, g_strv_length (new_lines));
  for (guint i = 0; old_lines[i] != NULL; i++)
    changed += !g_str_equal (old_lines[i], new_lines[i]);
  g_assert_cmpint (changed, ==, 1);
}

static void
test_numbers_are_shortest (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  char text[MF_NUMBER_SIZE];

  g_assert_cmpstr (mf_format_number (text, 0.1), ==, "0.1");
  g_assert_cmpstr (mf_format_number (text, 0.1 + 0.2), ==, "0.30000000000000004");
  g_assert_cmpstr (mf_format_number (text, -12.5), ==, "-12.5");
  g_assert_cmpstr (mf_format_number (text, 0.000001), ==, "0.000001");
  g_assert_cmpstr (mf_format_number (text, 1.5e-20), ==, "1.5e-20");
  g_assert_cmpstr (mf_format_number (text, 1e17), ==, "1e17");
  for (int i = 0; i < 20000; i++)
    {
      double number =
          ldexp (g_rand_double_range (random, -1, 1), g_rand_int_range (random, -70, 70) * (i % 2 ? 1 : 14));
      g_autoptr (JsonNode) read = mf_document_read_fragment (NULL, mf_format_number (text, number), NULL);

      g_assert_cmpfloat (json_node_get_double (read), ==, number);
    }
}

static void
test_fragments_are_repaired_and_printed (void)
{
  const MfField *spawn = mf_field_find (mf_node_field (), "spawn");
  g_autoptr (JsonNode) fragment = mf_document_read_fragment (spawn, "{\"Size\": \"2\", \"spread\": 0,}", NULL);
  g_autofree char *printed = mf_document_print_fragment (spawn, fragment);
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (printed, ==, "{\n  \"size\": 2\n}");
  g_assert_null (mf_document_read_fragment (spawn, "plain words", &error));
  g_assert_error (error, MF_ERROR, MF_ERROR_SYNTAX);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/printing/form-is-canonical", test_form_is_canonical);
  g_test_add_func ("/printing/games-json-is-kept", test_games_json_is_kept);
  g_test_add_func ("/printing/mistakes-are-kept", test_mistakes_are_kept);
  g_test_add_func ("/printing/repeats-settle-in-one-save", test_repeats_settle_in_one_save);
  g_test_add_func ("/printing/typed-marks-stay-text", test_typed_marks_stay_text);
  g_test_add_func ("/printing/one-value-is-one-line", test_one_value_is_one_line);
  g_test_add_func ("/printing/numbers-are-shortest", test_numbers_are_shortest);
  g_test_add_func ("/printing/fragments-are-repaired-and-printed", test_fragments_are_repaired_and_printed);
  return g_test_run ();
}
