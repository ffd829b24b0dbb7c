/* mayfly-cli forecast. */

#include <json-glib/json-glib.h>

#include "cli-harness.h"

#define LEVEL(members) "{\"format\": \"mayfly-level\", \"version\": 1, " members "}"
#define ZONE(members) "\"nodes\": [{\"id\": \"z\", \"type\": \"box_zone\", \"rate\": 10" members "}]"
#define MORTALS LEVEL (ZONE (", \"spawn\": {\"lifecycle\": {\"adult\": [0.5, 4]}}"))
#define IMMORTALS LEVEL ("\"name\": \"<Fish> & \\u0001 chips\", " ZONE (""))

#define forecast(level, ...) cli_run_with (&(CliSetup){ .input = (level) }, "forecast", "-", __VA_ARGS__)

static gint64
member (JsonNode *json, const char *object, const char *name)
{
  JsonObject *root = json_node_get_object (json);

  return json_object_get_int_member (object != NULL ? json_object_get_object_member (root, object) : root, name);
}

static void
test_figures_are_those_of_simulate (void)
{
  g_autoptr (CliRun) run = forecast (MORTALS, "--seconds", "9", "--seeds", "2", "--first-seed", "7");
  g_autoptr (JsonNode) json = json_from_string (run->out, NULL);
  gint64 peaks[2] = { 0 }, finals[2] = { 0 };

  for (int i = 0; i < 2; i++)
    {
      g_autoptr (CliRun) single = cli_run_with (&(CliSetup){ .input = MORTALS }, "simulate", "-", "--seconds", "9",
                                                "--every", "0.02", "--seed", i == 0 ? "7" : "8");
      g_auto (GStrv) lines = g_strsplit (g_strchomp (single->out), "\n", -1);

      for (char **line = lines; *line != NULL; line++)
        {
          g_autoptr (JsonNode) sample = json_from_string (*line, NULL);

          finals[i] = member (sample, NULL, "population");
          peaks[i] = MAX (peaks[i], finals[i]);
        }
    }
  assert_status (run, 0);
  g_assert_cmpstr (run->err, ==, "");
  g_assert_cmpint (member (json, "peak", "median"), ==, MIN (peaks[0], peaks[1]));
  g_assert_cmpint (member (json, "peak", "max"), ==, MAX (peaks[0], peaks[1]));
  g_assert_cmpint (member (json, "final", "min"), ==, MIN (finals[0], finals[1]));
  g_assert_cmpint (member (json, "final", "max"), ==, MAX (finals[0], finals[1]));
  g_assert_cmpint (member (json, NULL, "worst_seed"), ==, peaks[1] > peaks[0] ? 8 : 7);
  assert_contains (run->out, "\"unbounded\":false");
}

/* Ten a second make the 51st at 5.1 s. */
static void
test_a_passed_budget_fails_with_seed_and_time (void)
{
  g_autoptr (CliRun) met = forecast (IMMORTALS, "--seconds", "5", "--budget", "50");
  g_autoptr (CliRun) passed = forecast (IMMORTALS, "--seconds", "6", "--budget", "50", "--first-seed", "12");

  assert_status (met, 0);
  assert_status (passed, 1);
  assert_contains (passed->err, "seed 12, passes it at 5.1 s");
  assert_contains (passed->out, "\"unbounded\":true");
  assert_contains (passed->out, "{\"time\":6,\"min\":60,\"median\":60,\"max\":60}]}");
}

/* An id may hold an equals sign. Ten a second make the 21st at 2.1 s. */
static void
test_a_zone_has_figures_and_a_budget (void)
{
  const char *level =
      LEVEL ("\"nodes\": [{\"id\": \"g\", \"type\": \"group\", \"children\": ["
             "{\"id\": \"a=\\\"b\", \"type\": \"box_zone\", \"rate\": 10},"
             "{\"id\": \"c\", \"type\": \"box_zone\", \"rate\": 1}]}, {\"id\": \"p\", \"type\": \"prop\"}]");
  g_autoptr (CliRun) met = forecast (level, "--seconds", "3", "--budget", "g=33", "--budget", "33");
  g_autoptr (CliRun) passed = forecast (level, "--seconds", "3", "--budget", "c=3", "--budget", "a=\"b=20");
  g_autoptr (CliRun) unknown = forecast (level, "--seconds", "3", "--budget", "d=3");
  g_autoptr (CliRun) empty = forecast (level, "--seconds", "3", "--budget", "p=3");
  g_autoptr (JsonNode) json = json_from_string (passed->out, NULL);

  assert_status (met, 0);
  assert_contains (met->out, "\"c\":{\"peak\":{\"min\":3,\"median\":3,\"max\":3},\"died\":{\"age\":{\"min\":0,");
  assert_status (passed, 1);
  g_assert_nonnull (json);
  assert_contains (passed->out, "\"a=\\\"b\":{\"budget\":20,\"peak\":30,\"worst_seed\":1,\"over_budget\":32}");
  assert_contains (passed->err, "passes it at 2.1 s");
  assert_status (unknown, 2);
  assert_contains (unknown->err, "no node with the id");
  assert_status (empty, 2);
}

/* Ten a second, which last 1 s each, make 20 deaths by 3 s. */
static void
test_a_heat_map_is_written (void)
{
  const char *level = LEVEL (ZONE (", \"spawn\": {\"lifecycle\": {\"adult\": 1}}"));
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *path = scratch_path (scratch, "heat.png");
  g_autoptr (CliRun) run = forecast (level, "--seconds", "3", "--heat-map", path, "--of", "deaths");
  g_autoptr (CliRun) nothing = forecast (level, "--seconds", "0", "--heat-map", scratch_path (scratch, "empty.png"));
  g_autoptr (CliRun) alone = forecast (level, "--seconds", "3", "--of", "deaths");
  g_autoptr (CliRun) twice = forecast (level, "--seconds", "3", "--heat-map", path, "--plot", path);
  g_autofree char *png = NULL;
  gsize size;

  assert_status (run, 0);
  assert_contains (run->out, "\"heat_map\":{\"of\":\"deaths\"");
  assert_contains (run->out, "\"total\":20}");
  g_assert_true (g_file_get_contents (path, &png, &size, NULL));
  g_assert_cmpmem (png, 24, "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\4\0\0\0\4\0", 24);
  g_assert_cmpmem (png + size - 12, 12, "\0\0\0\0IEND\xae\x42\x60\x82", 12);
  assert_status (nothing, 0);
  assert_status (alone, 2);
  assert_status (twice, 2);
}

static void
gather_text (GMarkupParseContext *context, const char *text, gsize length, void *all, GError **error)
{
  g_string_append_len (all, text, (gssize) length);
}

static void
test_the_plot_is_well_formed (void)
{
  static const GMarkupParser parser = { .text = gather_text };
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, text, NULL);
  g_autoptr (CliRun) run = forecast (IMMORTALS, "--seconds", "5", "--plot", scratch_path (scratch, "plot.svg"));
  g_autoptr (CliRun) piped = forecast (IMMORTALS, "--seconds", "5", "--plot", "-");
  g_autoptr (CliRun) empty = forecast (IMMORTALS, "--seconds", "0", "--plot", "-");

  assert_status (run, 0);
  g_assert_cmpstr (scratch_read (scratch, "plot.svg"), ==, piped->out);
  g_assert_true (g_markup_parse_context_parse (context, piped->out, -1, NULL));
  g_assert_true (g_markup_parse_context_end_parse (context, NULL));
  assert_contains (text->str, "<Fish> &   chips");
  assert_contains (text->str, "Peak: 50, with seed 1 at 5 s");
  g_assert_null (strstr (empty->out, "nan"));
}

static void
test_the_plot_never_replaces_the_level (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *path = scratch_write (scratch, "a.level.json", MORTALS);
  g_autoptr (CliRun) run = cli_run ("forecast", path, "--seconds", "1", "--plot", path);

  assert_status (run, 2);
  g_assert_cmpstr (scratch_read (scratch, "a.level.json"), ==, MORTALS);
}

static void
test_a_wrong_number_names_its_option (void)
{
  static const char *const wrong[][2] = {
    { "--seconds", "-1" },    { "--seconds", "nan" }, { "--seconds", "1,5" },  { "--seconds", "40000001" },
    { "--seeds", "0" },       { "--seeds", "2.5" },   { "--seeds", "100001" }, { "--first-seed", "4294967295" },
    { "--first-seed", "-1" }, { "--budget", "many" }, { "--threads", "0" },    { "--of", "births" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (wrong); i++)
    {
      g_autoptr (CliRun) run = g_str_equal (wrong[i][0], "--seconds")
                                   ? forecast (MORTALS, wrong[i][0], wrong[i][1])
                                   : forecast (MORTALS, "--seconds", "1", wrong[i][0], wrong[i][1]);

      assert_status (run, 2);
      assert_contains (run->err, wrong[i][0]);
      assert_contains (run->err, wrong[i][1]);
      g_assert_cmpstr (run->out, ==, "");
    }

  g_autoptr (CliRun) missing = forecast (MORTALS, "--seeds", "1");
  assert_status (missing, 2);
  assert_contains (missing->err, "--seconds");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/forecast/figures-are-those-of-simulate", test_figures_are_those_of_simulate);
  g_test_add_func ("/forecast/a-passed-budget-fails-with-seed-and-time", test_a_passed_budget_fails_with_seed_and_time);
  g_test_add_func ("/forecast/the-plot-is-well-formed", test_the_plot_is_well_formed);
  g_test_add_func ("/forecast/the-plot-never-replaces-the-level", test_the_plot_never_replaces_the_level);
  g_test_add_func ("/forecast/a-wrong-number-names-its-option", test_a_wrong_number_names_its_option);
  g_test_add_func ("/forecast/a-zone-has-figures-and-a-budget", test_a_zone_has_figures_and_a_budget);
  g_test_add_func ("/forecast/a-heat-map-is-written", test_a_heat_map_is_written);
  return g_test_run ();
}
