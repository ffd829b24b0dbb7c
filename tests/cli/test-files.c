/* mayfly-cli itself, and its commands for files: check, format, export and schema. */

#include "cli-harness.h"

#define HEAD "{\"format\": \"mayfly-level\", \"version\": 1"
#define CLEAN HEAD ", \"name\": \"Étang\", \"prewarm\": 0.5}"
#define WARNED HEAD ", \"name\": \"Étang\", \"prewarm\": \"0.5\"}"
#define BROKEN HEAD ", \"seed\": -1, \"tick_rate\": 0}"
#define CANONICAL                                                                                                      \
  "{\n  \"format\": \"mayfly-level\",\n  \"version\": 1,\n  \"name\": \"Étang\",\n  \"prewarm\": 0.5\n}\n"

static void
test_wrong_calls_exit_2 (void)
{
  const char *const calls[][4] = {
    { NULL },
    { "chek", "a" },
    { "--nonsense" },
    { "check" },
    { "check", "--nonsense", "a" },
    { "format", "a", "b" },
    { "format", "a", "-o" },
    { "export", "a" },
    { "schema", "a" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (calls); i++)
    {
      g_autoptr (CliRun) run = cli_run_argv (&(CliSetup){ 0 }, calls[i]);

      assert_status (run, 2);
      g_assert_cmpstr (run->out, ==, "");
      assert_contains (run->err, "--help");
    }
}

static void
test_help_and_version (void)
{
  g_autoptr (CliRun) help = cli_run ("--help");
  g_autoptr (CliRun) command_help = cli_run ("check", "--help");
  g_autoptr (CliRun) version = cli_run ("--version");

  assert_status (help, 0);
  assert_contains (help->out, "export");
  assert_status (command_help, 0);
  assert_contains (command_help->out, "--strict");
  assert_status (version, 0);
  g_assert_true (g_regex_match_simple ("^mayfly-cli \\d+\\.\\d+\\.\\d+$", version->out, 0, 0));
}

static void
test_check_lists_every_file (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (CliRun) run = cli_run ("check", scratch_write (scratch, "a", BROKEN), scratch_path (scratch, "absent"),
                                    scratch_write (scratch, "b", WARNED));

  assert_status (run, 1);
  g_assert_cmpstr (run->out, ==, "");
  assert_contains (run->err, "/a:1:50: error: /seed:");
  assert_contains (run->err, "error: /tick_rate:");
  assert_contains (run->err, "/absent”");
  assert_contains (run->err, "warning: /prewarm:");
}

static void
test_only_strict_fails_on_warnings (void)
{
  g_autoptr (CliRun) lenient = cli_run_with (&(CliSetup){ .input = WARNED }, "check", "-");
  g_autoptr (CliRun) strict = cli_run_with (&(CliSetup){ .input = WARNED }, "check", "-", "--strict");
  g_autoptr (CliRun) clean = cli_run_with (&(CliSetup){ .input = CLEAN }, "check", "--strict", "-");

  assert_status (lenient, 0);
  assert_status (strict, 1);
  assert_status (clean, 0);
  g_assert_cmpstr (clean->err, ==, "");
}

static void
test_format_repairs_in_place (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *path = scratch_write (scratch, "a", WARNED);
  g_autoptr (CliRun) printed = cli_run ("format", path);

  g_assert_cmpstr (printed->out, ==, CANONICAL);
  g_assert_cmpstr (scratch_read (scratch, "a"), ==, WARNED);

  g_autoptr (CliRun) written = cli_run ("format", path, "-o", path);

  assert_status (written, 0);
  g_assert_cmpstr (written->out, ==, "");
  g_assert_cmpstr (scratch_read (scratch, "a"), ==, CANONICAL);
}

static void
test_errors_write_nothing (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  CliSetup setup = { .input = BROKEN, .folder = scratch->folder };
  g_autoptr (CliRun) format = cli_run_with (&setup, "format", "-", "-o", "out");
  g_autoptr (CliRun) export = cli_run_with (&setup, "export", "-", "-o", "out");

  assert_status (format, 1);
  assert_status (export, 1);
  g_assert_cmpstr (scratch_list (scratch, ""), ==, "");
}

static void
test_failed_writes_are_reported (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *path = scratch_write (scratch, "a", WARNED);
  g_autoptr (CliRun) limited = cli_run_with (&(CliSetup){ .file_size_limit = 10 }, "format", path, "-o", path);
  g_autoptr (CliRun) full = cli_run_with (&(CliSetup){ .output_path = "/dev/full" }, "format", path);
  g_autoptr (CliRun) nowhere = cli_run ("export", path, "-o", scratch_path (scratch, "no/folder"));

  assert_status (limited, 1);
  g_assert_cmpstr (scratch_read (scratch, "a"), ==, WARNED);
  assert_status (full, 1);
  assert_contains (full->err, "No space left");
  assert_status (nowhere, 1);
  assert_contains (nowhere->err, "no/folder”: No such file");
}

static void
test_export_is_the_same_in_a_pipe (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *path = scratch_write (scratch, "a", WARNED);
  g_autoptr (CliRun) to_file = cli_run ("export", path, "-o", scratch_path (scratch, "b"));
  g_autoptr (CliRun) piped = cli_run_with (&(CliSetup){ .input = CLEAN }, "export", "-", "-o", "-");
  g_autoptr (CliRun) onto_source = cli_run ("export", path, "-o", path);

  assert_status (to_file, 0);
  assert_contains (piped->out, "\"tick_rate\": 50");
  g_assert_cmpstr (piped->out, ==, scratch_read (scratch, "b"));
  assert_status (onto_source, 1);
  g_assert_cmpstr (scratch_read (scratch, "a"), ==, WARNED);
}

static void
test_locale_changes_nothing (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *const names[] = { "C", COMMA_LOCALE };
  const char *locales = scratch_build_comma_locale (scratch);
  const char *path = scratch_write (scratch, "пруд ü.json", WARNED);

  for (gsize i = 0; locales != NULL && i < G_N_ELEMENTS (names); i++)
    {
      const char *const environment[] = { "LOCPATH", locales, "LC_ALL", names[i], NULL };
      g_autoptr (CliRun) run = cli_run_with (&(CliSetup){ .environment = environment }, "format", path);

      g_assert_cmpstr (run->out, ==, CANONICAL);
      assert_contains (run->err, path);
    }
}

static void
assert_up_to_date (const char *name, const char *option)
{
  g_autoptr (CliRun) run = cli_run ("schema", option);
  g_autofree char *committed = NULL;

  assert_status (run, 0);
  g_assert_true (g_file_get_contents (g_test_get_filename (G_TEST_DIST, name, NULL), &committed, NULL, NULL));
  if (!g_str_equal (run->out, committed))
    g_test_fail_printf ("%s is stale: run ./dev generate", name);
}

static void
test_schema_is_up_to_date (void)
{
  assert_up_to_date ("data/schema/mayfly-level.schema.json", NULL);
}

static void
test_reference_is_up_to_date (void)
{
  assert_up_to_date ("data/help/format.md", "--markdown");
}

/* Returns the first group of each line of --help that matches. */
static GStrv
find_in_help (const char *command, const char *pattern)
{
  g_autoptr (CliRun) run = command != NULL ? cli_run (command, "--help") : cli_run ("--help");
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GStrvBuilder) found = g_strv_builder_new ();
  g_autoptr (GMatchInfo) match = NULL;

  g_assert_true (g_regex_match (regex, run->out, 0, &match));
  for (; g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_autofree char *word = g_match_info_fetch (match, 1);

      g_strv_builder_add (found, word);
    }
  return g_strv_builder_end (found);
}

static void
test_page_has_every_option (const void *name)
{
  g_auto (GStrv) commands = find_in_help (NULL, "^  ([a-z]+) ");
  g_autofree char *source = NULL;

  g_assert_true (g_file_get_contents (g_test_get_filename (G_TEST_DIST, "data/help", name, NULL), &source, NULL, NULL));

  g_autoptr (GString) page = g_string_new (source);

  g_string_replace (page, "\\-", "-", 0);
  for (char **command = commands; *command != NULL; command++)
    {
      g_auto (GStrv) options = find_in_help (*command, "^  (?:-., )?(--[a-z-]+)");

      assert_contains (page->str, *command);
      for (char **option = options; *option != NULL; option++)
        assert_contains (page->str, *option);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cli/wrong-calls-exit-2", test_wrong_calls_exit_2);
  g_test_add_func ("/cli/help-and-version", test_help_and_version);
  g_test_add_func ("/cli/check-lists-every-file", test_check_lists_every_file);
  g_test_add_func ("/cli/only-strict-fails-on-warnings", test_only_strict_fails_on_warnings);
  g_test_add_func ("/cli/format-repairs-in-place", test_format_repairs_in_place);
  g_test_add_func ("/cli/errors-write-nothing", test_errors_write_nothing);
  g_test_add_func ("/cli/failed-writes-are-reported", test_failed_writes_are_reported);
  g_test_add_func ("/cli/export-is-the-same-in-a-pipe", test_export_is_the_same_in_a_pipe);
  g_test_add_func ("/cli/locale-changes-nothing", test_locale_changes_nothing);
  g_test_add_func ("/cli/schema-is-up-to-date", test_schema_is_up_to_date);
  g_test_add_func ("/cli/reference-is-up-to-date", test_reference_is_up_to_date);
  g_test_add_data_func ("/cli/manual-has-every-option", "command-line.md", test_page_has_every_option);
  g_test_add_data_func ("/cli/man-page-has-every-option", "mayfly-cli.1", test_page_has_every_option);
  return g_test_run ();
}
