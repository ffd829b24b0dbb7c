/* Reading: the forms that mean the same as a clean file, and what is said about those that do not. */

#include "levels.h"

#include <locale.h>

#define FINE (-1)

typedef struct
{
  const char *name;
  const char *text;
  const char *clean;
  const char *warning; /* or NULL for none */
} SameCase;

/* clang-format off */
static const SameCase same_cases[] = {
  { "byte-order-mark", "\xef\xbb\xbf" ZONE ("'rate': 2"), ZONE ("'rate': 2") },
  { "crlf", ZONE ("\r\n\t'rate'\r\n:2\r\n"), ZONE ("'rate': 2") },
  { "member-order", NODES ("{'rate': 2, 'g:b': 1, 'g:a': 1, 'type': 'box_zone', 'id': 'z'}"),
    ZONE ("'rate': 2, 'g:a': 1, 'g:b': 1") },
  { "integer-with-fraction", ZONE ("'layer': 5.0"), ZONE ("'layer': 5") },
  { "integer-with-exponent", ZONE ("'layer': 1E+1"), ZONE ("'layer': 10") },
  { "seventeen-digits", ZONE ("'rate': 0.10000000000000001"), ZONE ("'rate': 0.1") },
  { "negative-zero", ZONE ("'position': [-0, -0.0, 1]"), ZONE ("'position': [0, 0, 1]") },
  { "null", ZONE ("'rate': null, 'use': null, 'name': null, 'spawn': {'color': null}"), ZONE ("'rate': 0") },
  { "bare-range", SPAWN ("'speed': 3"), SPAWN ("'speed': [3, 3]") },
  { "escapes", ZONE ("'n\\u0061me': '\\u00e9\\/\\ud83e\\udd8b'"), ZONE ("'name': 'é/🦋'") },
  { "colour-case", PROP ("'color': '#FFaa00'"), PROP ("'color': '#ffaa00'") },
  { "backslashes", TRIGGER ("'sound': {'file': 'a\\\\b.ogg'}"), TRIGGER ("'sound': {'file': 'a/b.ogg'}") },
  { "slashes-in-text", ZONE ("'name': '\\/\\/ /* ,]'"), ZONE ("'name': '// /* ,]'") },
  { "line-comment", ZONE ("// it's\n'rate': 2"), ZONE ("'rate': 2"), "saving drops" },
  { "block-comment", ZONE ("'rate' /* } */: 2"), ZONE ("'rate': 2"), "saving drops" },
  { "trailing-comma", ZONE ("'spin': [1, 2, 3,],"), ZONE ("'spin': [1, 2, 3]"), "trailing comma" },
  { "quoted-number", ZONE ("'rate': ' 2.5'"), ZONE ("'rate': 2.5"), "/nodes/0/rate: The number" },
  { "quoted-in-range", SPAWN ("'speed': ['1', 2]"), SPAWN ("'speed': [1, 2]"), "/nodes/0/spawn/speed/0" },
  { "keyword-case", SPAWN ("'shapes': ['Cube\u00a0']"), SPAWN ("'shapes': ['cube']"), "read as \"cube\"" },
  { "member-case", ZONE ("' Spawn': {'SPREAD': '2'}"), SPAWN ("'spread': 2"), "read as “spawn”" },
};

typedef struct
{
  const char *name;
  const char *text;
  int code;
  const char *says[2];
} ProblemCase;

static const ProblemCase problem_cases[] = {
  { "empty", " \n", MF_ERROR_SYNTAX, { "empty" } },
  { "latin-1", "{\n'é': '\xe9'}", MF_ERROR_SYNTAX, { "2:7:", "UTF-8" } },
  { "conflict", "{\n<<<<<<< HEAD\n", MF_ERROR_SYNTAX, { "2:1:", "merge conflict" } },
  { "conflict-after-value", "{'a': 1\r\n=======\r\n", MF_ERROR_SYNTAX, { "2:1:", "merge conflict" } },
  { "missing-comma", "{'ü': 1 'b': 2}", MF_ERROR_SYNTAX, { "1:9:", "comma is missing" } },
  { "leading-zero", "[010]", MF_ERROR_SYNTAX, { "1:2:", "leading zero" } },
  { "hexadecimal", "[0x10]", MF_ERROR_SYNTAX, { "1:2:", "“0x10”" } },
  { "no-digit-before-dot", "[.5]", MF_ERROR_SYNTAX, { "“.5”" } },
  { "no-digit-after-dot", "[5.]", MF_ERROR_SYNTAX, { "“5.”" } },
  { "nan", "[NaN]", MF_ERROR_SYNTAX, { "finite" } },
  { "curly-quotes", "{“a”: 1}", MF_ERROR_SYNTAX, { "straight double quotes" } },
  { "invisible", "{\u00a0}", MF_ERROR_SYNTAX, { "U+00A0" } },
  { "assignment", "var x = {};", MF_ERROR_SYNTAX, { "“var”" } },
  { "second-document", "{} {}", MF_ERROR_SYNTAX, { "1:4:", "end of the file" } },
  { "cut-short", "{'a': [1, ", MF_ERROR_SYNTAX, { "ends too soon" } },
  { "open-text", "{'a': 'b\n}", MF_ERROR_SYNTAX, { "1:7:", "closing quote" } },
  { "open-comment", "{/* ", MF_ERROR_SYNTAX, { "1:2:", "never closed" } },
  { "lone-backslash", "['C:\\sounds']", MF_ERROR_SYNTAX, { "1:5:", "backslash" } },
  { "bare-decimal-comma", ZONE ("'rate': 0,5"), MF_ERROR_SYNTAX, { "decimal comma" } },
  { "decimal-comma-before-zero", SPAWN ("'size': [0,05, 1]"), MF_ERROR_SYNTAX, { "decimal comma" } },
  { "quoted-decimal-comma", ZONE ("'rate': '0,5'"), MF_ERROR_INVALID, { "/nodes/0/rate:", "decimal comma" } },
  { "decimal-comma-in-range", SPAWN ("'size': [1,5, 2,5]"), MF_ERROR_INVALID, { "/size:", "decimal comma" } },
  { "decimal-comma-in-vector", ZONE ("'scale': [1,5, 2, 1]"), MF_ERROR_INVALID, { "/scale:", "decimal comma" } },
  { "other-json", "{'name': 'left-pad', 'version': '1.3.0'}", MF_ERROR_INVALID, { "not a Mayfly level" } },
  { "other-format", "{'format': 'tiled', 'x': 1}", MF_ERROR_INVALID, { "not a Mayfly level", "\"tiled\"" } },
  { "no-object", "[1]", MF_ERROR_INVALID, { "not a Mayfly level" } },
  { "no-format", "{'version': 1, 'nodes': []}", MF_ERROR_INVALID, { "/format:", "\"mayfly-level\"" } },
  { "no-version", "{'format': 'mayfly-level'}", MF_ERROR_INVALID, { "/version:", "missing" } },
  { "newer-version", "{'format': 'mayfly-level', 'version': 2.0}", MF_ERROR_VERSION, { "version 2;", "newer Mayfly" } },
  { "unknown-feature", LEVEL ("'requires': ['wind']"), MF_ERROR_VERSION, { "/requires/0:", "“wind”" } },
  { "duplicate-member", ZONE ("'rate': 0, 'r\\u0061te': 2"), MF_ERROR_INVALID, { "/nodes/0/rate:", "Duplicate" } },
  { "duplicate-in-other-case", ZONE ("'Rate': 1, 'rate': 0"), MF_ERROR_INVALID, { "Duplicate member “rate”" } },
  { "duplicate-in-properties", LEVEL ("'properties': {'a/~': {'b': 1, 'b': 2}}"), MF_ERROR_INVALID,
    { "/properties/a~1~0/b:" } },
  { "duplicate-id", NODES ("{'id': 'a', 'type': 'group', 'children': [{'id': 'a', 'type': 'prop'}]}"),
    MF_ERROR_INVALID, { "/nodes/0/children/0/id:", "“a”" } },
  { "no-id", NODES ("{'type': 'group'}"), MF_ERROR_INVALID, { "/nodes/0/id:", "missing" } },
  { "empty-id", NODES ("{'id': '', 'type': 'group'}"), MF_ERROR_INVALID, { "/nodes/0/id:", "not empty" } },
  { "no-type", NODES ("{'id': 'a', 'rate': 1}"), MF_ERROR_INVALID, { "/nodes/0/type:", "missing" } },
  { "node-is-null", NODES ("null"), MF_ERROR_INVALID, { "/nodes/0: Found null" } },
  { "wrong-type", ZONE ("'enabled': 1"), MF_ERROR_INVALID, { "Found 1; expected true or false" } },
  { "misspelt-keyword", SPAWN ("'direction': 'outwrad'"), MF_ERROR_INVALID, { "Did you mean \"outward\"" } },
  { "no-shapes", SPAWN ("'shapes': []"), MF_ERROR_INVALID, { "/shapes:", "not empty" } },
  { "bad-colour", PROP ("'color': 'red'"), MF_ERROR_INVALID, { "/color: Found \"red\"" } },
  { "out-of-bounds", SPAWN ("'color': {'hue': [0, 2]}"), MF_ERROR_INVALID, { "/hue/1: Found 2", "from 0 to 1" } },
  { "fraction", LEVEL ("'tick_rate': 59.94"), MF_ERROR_INVALID, { "59.94", "whole number from 1 to 1000" } },
  { "seed-past-64-bits", LEVEL ("'seed': 100000000000000000000"), MF_ERROR_INVALID, { "100000000000000000000" } },
  { "not-finite", LEVEL ("'prewarm': 1e999"), MF_ERROR_INVALID, { "1e999", "not finite" } },
  { "nul-in-name", LEVEL ("'name': 'a\\u0000b'"), MF_ERROR_INVALID, { "/name:", "NUL" } },
  { "backspace-in-path", TRIGGER ("'sound': {'file': 'a\\bell.ogg'}"), MF_ERROR_INVALID, { "backslash" } },
  { "dangling", TRIGGER ("'use_node': 'G'"), MF_ERROR_INVALID, { "/use_node:", "Did you mean “g”" } },
  { "main-zone-is-no-zone", LEVEL ("'main_zone': 'g', 'nodes': [{'id': 'g', 'type': 'group'}]"), MF_ERROR_INVALID,
    { "/main_zone:", "expected a spawn zone" } },
  { "rate-on-prop", TRIGGER ("'rate': 1"), MF_ERROR_INVALID, { "/start/0/rate:", "\"prop\"" } },
  { "burst-from-group", TRIGGER ("'target': 'g', 'spawn_count': 1"), MF_ERROR_INVALID, { "/spawn_count:" } },
  { "entering-group", PROP ("'use': {'on': [{'enter': 'g'}]}"), MF_ERROR_INVALID, { "no volume" } },
  { "two-causes", PROP ("'use': {'on': [{'time': 1, 'event': 'e'}]}"), MF_ERROR_INVALID, { "/on/0:", "both" } },
  { "every-zero", PROP ("'use': {'on': [{'time': 1, 'every': 0}]}"), MF_ERROR_INVALID, { "above 0" } },
  { "every-alone", PROP ("'use': {'on': [{'every': 1}]}"), MF_ERROR_INVALID, { "“time”" } },
  { "to-and-by", TRIGGER ("'movement': {'to': [0, 0, 0], 'by': [0, 0, 0]}"), MF_ERROR_INVALID, { "together" } },
  { "cycle", NODES ("{'id': 'a', 'type': 'composite_zone', 'members': ['b']},"
                    "{'id': 'b', 'type': 'composite_zone', 'members': ['a']}"),
    MF_ERROR_INVALID, { "/nodes/1/members/0:", "cycle" } },
  { "unknown-member", SPAWN ("'sped': 1"), FINE, { "warning: /nodes/0/spawn/sped:", "Did you mean “speed”" } },
  { "misplaced-member", ZONE ("'speed': 1"), FINE, { "inside “spawn”" } },
  { "member-of-other-type", PROP ("'layer': 1"), FINE, { "/nodes/0/layer:", "\"prop\"" } },
  { "swapped-range", SPAWN ("'speed': [6, 4]"), FINE, { "[6, 4]", "swapped" } },
  { "no-members", NODES ("{'id': 'a', 'type': 'composite_zone'}"), FINE, { "no members" } },
  { "control-characters", LEVEL ("'a\\nb\\u001b': 1"), FINE, { "/a\\u000ab\\u001b:" } },
};
/* clang-format on */

static void
test_same_as_clean (const void *data)
{
  const SameCase *same = data;
  int code = 0;
  g_autofree char *problems = list_problems (same->text, &code);
  g_autofree char *found = dump_text (same->text);
  g_autofree char *expected = dump_text (same->clean);
  g_autofree char *saved = save_text (same->text);
  g_autofree char *saved_clean = save_text (same->clean);

  g_assert_cmpint (code, ==, FINE);
  if (same->warning != NULL)
    assert_contains (problems, same->warning);
  else
    g_assert_cmpstr (problems, ==, "");
  g_assert_cmpstr (found, ==, expected);
  g_assert_cmpstr (saved, ==, saved_clean);
}

static void
test_one_problem (const void *data)
{
  const ProblemCase *problem = data;
  int code = 0;
  g_autofree char *problems = list_problems (problem->text, &code);
  g_autofree char *json = json_text (problem->text);

  assert_contains (problems, problem->says[0]);
  assert_contains (problems, problem->says[1] ?: "");
  g_assert_cmpstr (strchr (problems, '\n'), ==, NULL);
  g_assert_cmpint (code, ==, problem->code);
  assert_level_promises (json, strlen (json));
}

static void
test_utf16_is_read (void)
{
  g_autofree char *text = json_text ("\xef\xbb\xbf" LEVEL ("'name': 'Café 🦋'"));

  for (int big = 0; big < 2; big++)
    {
      gsize size = 0;
      g_autofree char *wide = g_convert (text, -1, big ? "UTF-16BE" : "UTF-16LE", "UTF-8", NULL, &size, NULL);
      g_autoptr (MfLevel) level = load_in_both (wide, size, NULL, NULL);
      g_autoptr (GError) unmarked = NULL;
      g_autoptr (GError) cut = NULL;

      g_assert_cmpstr (mf_level_get_name (level), ==, "Café 🦋");
      g_assert_null (load_in_both (wide + 2, size - 2, NULL, &unmarked));
      assert_contains (unmarked->message, "UTF-16");
      g_assert_null (load_in_both (wide, size - 1, NULL, &cut));
      assert_contains (cut->message, "UTF-16");
    }
}

static void
test_every_problem_is_listed_by_line (void)
{
  int code = 0;
  g_autofree char *values = list_problems (ZONE ("\n'layer': 40,\n  'Rate': 'x', // c\n'id': 2"), &code);
  g_autofree char *syntax = list_problems ("{'a': 01,\n'b': 2\n'c': '\\q'}", &code);
  g_auto (GStrv) lines = g_strsplit (values, "\n", -1);

  g_assert_cmpuint (g_strv_length (lines), ==, 5);
  g_assert_true (g_str_has_prefix (lines[0], "2:10: error: /nodes/0/layer: Found 40"));
  g_assert_true (g_str_has_prefix (lines[1], "3:11: warning: /nodes/0/rate:"));
  g_assert_true (g_str_has_prefix (lines[2], "3:11: error: /nodes/0/rate: Found \"x\""));
  g_assert_true (g_str_has_prefix (lines[3], "3:16: warning:"));
  g_assert_true (g_str_has_prefix (lines[4], "4:7: error: /nodes/0/id: Duplicate member"));
  assert_contains (syntax, "1:7: error");
  assert_contains (syntax, "3:1: error");
  assert_contains (syntax, "3:7: error");
}

static gboolean
warns_of_immortals (const char *members, const char *nodes)
{
  int code = 0;
  g_autofree char *text =
      g_strdup_printf ("{'format': 'mayfly-level', 'version': 1, %s 'nodes': [%s]}", members, nodes);
  g_autofree char *problems = list_problems (text, &code);

  g_assert_cmpint (code, ==, FINE);
  return strstr (problems, "never die") != NULL;
}

#define IDLE "{'id': 'z', 'type': 'box_zone'}"
#define BUSY "{'id': 'z', 'type': 'box_zone', 'rate': 1}"
#define MORTAL_MIX                                                                                                     \
  ", {'id': 'c', 'type': 'composite_zone', 'rate': 1, 'members': ['z'], 'spawn': {'lifecycle': {'dying': 1}}"

static void
test_immortal_shapes_need_a_limit (void)
{
  g_assert_true (warns_of_immortals ("", BUSY));
  g_assert_true (warns_of_immortals ("'creation_rate': 1,", IDLE));
  g_assert_true (warns_of_immortals ("", IDLE MORTAL_MIX "}"));
  g_assert_true (warns_of_immortals ("", BUSY ", {'id': 'k', 'type': 'kill_zone', 'layers': [1]}"));
  g_assert_true (warns_of_immortals ("", "{'id': 'z', 'type': 'box_zone', 'use': {'end': [{'rate': 1}]}}"));
  g_assert_false (warns_of_immortals ("", IDLE));
  g_assert_false (warns_of_immortals ("", IDLE MORTAL_MIX ", 'override': true}"));
  g_assert_false (warns_of_immortals ("'population_limit': 1,", BUSY));
  g_assert_false (warns_of_immortals ("", BUSY ", {'id': 'k', 'type': 'kill_zone'}"));
}

static void
test_files_are_named (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autofree char *text = json_text (TRIGGER ("'sound': {'file': 'a b/ö.ogg'}"));
  const char *path = scratch_write (scratch, "ü.json", text);
  g_autoptr (GPtrArray) without = NULL;
  g_autoptr (GPtrArray) with = NULL;
  g_autoptr (GError) absent = NULL;
  g_autoptr (GError) broken = NULL;

  mf_level_unref (load_file_in_both (path, 0, &without, NULL));
  scratch_write (scratch, "a b/ö.ogg", "sound");
  mf_level_unref (load_file_in_both (path, 0, &with, NULL));
  g_assert_cmpuint (without->len, ==, 1);
  assert_contains (((MfProblem *) without->pdata[0])->message, "“a b/ö.ogg” is missing");
  g_assert_cmpuint (with->len, ==, 0);

  g_assert_null (load_file_in_both (scratch_path (scratch, "none.json"), 0, NULL, &absent));
  g_assert_error (absent, G_FILE_ERROR, G_FILE_ERROR_NOENT);
  assert_contains (absent->message, "none.json");
  g_assert_null (load_file_in_both (scratch_write (scratch, "bad.json", "\n{x"), 0, NULL, &broken));
  assert_contains (broken->message, "bad.json:2:2:");
}

static void
test_locale_changes_nothing (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *text = SPAWN ("'spread': '0.5', 'speed': [0.1, 1.5e3], 'g:n': [2.5, 0.1234567890123456789]");
  g_autofree char *expected = save_text (text);
  const char *locales = scratch_build_comma_locale (scratch);

  if (locales == NULL)
    return;
  g_setenv ("LOCPATH", locales, TRUE);
  g_assert_nonnull (setlocale (LC_NUMERIC, COMMA_LOCALE));
  g_assert_cmpstr (localeconv ()->decimal_point, ==, ",");

  g_autofree char *found = save_text (text);
  g_autofree char *dump = dump_text (text);

  g_assert_nonnull (setlocale (LC_NUMERIC, "C"));
  g_assert_cmpstr (found, ==, expected);
  assert_contains (found, "[0.1, 1500]");
  assert_contains (dump, "direction=0,0.5 ");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (same_cases); i++)
    {
      g_autofree char *name = g_strconcat ("/reading/same-as-clean/", same_cases[i].name, NULL);

      g_test_add_data_func (name, &same_cases[i], test_same_as_clean);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (problem_cases); i++)
    {
      g_autofree char *name = g_strconcat ("/reading/names-the-cause/", problem_cases[i].name, NULL);

      g_test_add_data_func (name, &problem_cases[i], test_one_problem);
    }
  g_test_add_func ("/reading/utf-16-is-read", test_utf16_is_read);
  g_test_add_func ("/reading/every-problem-is-listed-by-line", test_every_problem_is_listed_by_line);
  g_test_add_func ("/reading/immortal-shapes-need-a-limit", test_immortal_shapes_need_a_limit);
  g_test_add_func ("/reading/files-are-named", test_files_are_named);
  g_test_add_func ("/reading/locale-changes-nothing", test_locale_changes_nothing);
  return g_test_run ();
}
