/* mayfly-cli simulate and profile. */

#include <json-glib/json-glib.h>

#include "cli-harness.h"

#define LEVEL                                                                                                          \
  "{\"format\": \"mayfly-level\", \"version\": 1, \"prewarm\": 5, \"nodes\": ["                                        \
  "{\"id\": \"a@\\\"b\", \"type\": \"prop\", \"position\": [1, 2, 3], \"use\": {\"start\": [{\"emit\": \"é\", "       \
  "\"animation\": {}, \"wait\": 0.5}]}},"                                                                              \
  "{\"id\": \"z\", \"type\": \"box_zone\", \"scale\": [0, 0, 0], \"rate\": 2, \"spawn\": {\"speed\": 0.5, "            \
  "\"satellites\": {\"count\": 1}, \"lifecycle\": {\"growing\": 1, \"adult\": 1}}}]}"

#define simulate(...) cli_run_with (&(CliSetup){ .input = LEVEL }, "simulate", "-", __VA_ARGS__)

/* The value of one member in each line, as JSON, with spaces between. */
static void
assert_column (CliRun *run, const char *member, const char *expected)
{
  g_autofree char *text = g_strchomp (g_strdup (run->out));
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autoptr (GString) column = g_string_new (NULL);

  assert_status (run, 0);
  for (char **line = lines; *line != NULL; line++)
    {
      g_autoptr (JsonNode) json = json_from_string (*line, NULL);
      JsonNode *value = json_object_get_member (json_node_get_object (json), member);
      g_autofree char *printed = value != NULL ? json_to_string (value, FALSE) : g_strdup ("-");

      g_string_append_printf (column, "%s%s", line == lines ? "" : " ", printed);
    }
  g_assert_cmpstr (column->str, ==, expected);
}

static void
test_samples_fall_on_each_tick_once (void)
{
  g_autoptr (CliRun) uneven = simulate ("--seconds", "1", "--every", "0.33");
  g_autoptr (CliRun) tiny = simulate ("--seconds", "0.06", "--every", "0.001");
  g_autoptr (CliRun) none = simulate ("--seconds", "0");

  assert_column (uneven, "tick", "17 33 50");
  assert_column (uneven, "spawned", "0 2 4");
  assert_column (tiny, "tick", "1 2 3");
  assert_column (none, "population", "0");
}

static void
test_shapes_and_nodes_are_listed (void)
{
  g_autoptr (CliRun) run = simulate ("--seconds", "0.9", "--shapes", "--nodes");
  g_autoptr (JsonNode) json = json_from_string (run->out, NULL);
  JsonArray *shapes = json_object_get_array_member (json_node_get_object (json), "shapes");
  JsonObject *focal = json_array_get_object_element (shapes, 0);

  g_assert_cmpuint (json_array_get_length (shapes), ==, 2);
  g_assert_true (json_object_get_null_member (focal, "focal"));
  g_assert_cmpstr (json_object_get_string_member (json_array_get_object_element (shapes, 1), "focal"), ==,
                   json_object_get_string_member (focal, "id"));
  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (focal, "size"), 0.352, 1e-6);
  assert_contains (run->out, "\"phase\":\"growing\",\"age\":0.4,");
  assert_contains (run->out, "\"a@\\\"b\":{\"position\":[1,2,3],\"enabled\":true,\"state\":\"none\"}");
}

static void
test_events_come_before_their_sample (void)
{
  g_autoptr (CliRun) run = simulate ("--seconds", "1", "--every", "0.5", "--events", "--use", "a@\"b@0.5");

  assert_column (run, "tick", "25 25 25 25 50 50 50 50");
  assert_column (run, "event", "\"state\" \"animation\" \"emit\" - \"state\" \"state\" \"state\" -");
  assert_column (run, "name", "- \"\" \"é\" - - - - -");
}

static void
test_csv_is_a_table_of_counts (void)
{
  g_autoptr (CliRun) run = simulate ("--seconds", "2.5", "--every", "2", "--format", "csv");

  g_assert_cmpstr (run->out, ==,
                   "tick,time,population,growing,adult,dying,spawned,died_age,died_limit,died_zone,died_destroyed\n"
                   "100,2,8,4,4,0,8,0,0,0,0\n125,2.5,8,4,4,0,10,2,0,0,0\n");
}

static void
test_nodes_are_moved_and_turned (void)
{
  g_autoptr (CliRun) run = simulate ("--seconds", "1.5", "--shapes", "--move", "z@1=5,0,0", "--turn", "z@1=0,90,0");
  g_autoptr (JsonNode) json = json_from_string (run->out, NULL);
  JsonArray *shapes = json_object_get_array_member (json_node_get_object (json), "shapes");

  /* The first spawn goes on as it was. The second, half a second old, has left the new place along +X. */
  const double expected[2][3] = { { 0, 0, 0.5 }, { 5.25, 0, 0 } };

  for (guint spawn = 0; spawn < 2; spawn++)
    for (guint axis = 0; axis < 3; axis++)
      {
        JsonArray *position =
            json_object_get_array_member (json_array_get_object_element (shapes, 2 * spawn), "position");

        g_assert_cmpfloat_with_epsilon (json_array_get_double_element (position, axis), expected[spawn][axis], 1e-4);
      }
}

static void
test_a_resumed_run_prints_the_rest (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *snapshot = scratch_path (scratch, "game.snapshot");

#define INPUTS                                                                                                         \
  "--every", "0.6", "--events", "--use", "a@\"b@1", "--use", "a@\"b@2", "--move", "z@1=5,0,0", "--turn", "z@2=0,90,0"
  g_autoptr (CliRun) whole = simulate ("--seconds", "3", "--seed", "9", INPUTS);
  g_autoptr (CliRun) first = simulate ("--seconds", "1.2", "--seed", "9", INPUTS, "--save", snapshot);
  g_autoptr (CliRun) rest = simulate ("--seconds", "3", INPUTS, "--resume", snapshot);
  g_autofree char *joined = g_strconcat (first->out, rest->out, NULL);

  assert_status (rest, 0);
  g_assert_cmpstr (joined, ==, whole->out);

  g_autoptr (CliRun) too_early = simulate ("--seconds", "1", "--resume", snapshot);
  g_autoptr (CliRun) other_seed = simulate ("--seconds", "3", "--seed", "1", "--resume", snapshot);
  g_autoptr (CliRun) no_snapshot = simulate ("--seconds", "3", "--resume", scratch_write (scratch, "notes", "hello"));
  assert_status (too_early, 1);
  assert_contains (too_early->err, "1.2 s");
  assert_status (other_seed, 1);
  assert_contains (other_seed->err, "seed 9");
  assert_status (no_snapshot, 1);
  assert_contains (no_snapshot->err, "notes: This is not a Mayfly snapshot");
}

static void
test_a_save_adapts_to_an_edited_level (void)
{
#define EDITED(nodes) "{\"format\": \"mayfly-level\", \"version\": 1, \"nodes\": [" nodes "]}"
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *lasting = scratch_path (scratch, "lasting"), *plain = scratch_path (scratch, "plain");
  const char *old = scratch_write (scratch, "old.json", LEVEL);
  const char *quiet = scratch_write (scratch, "quiet.json", EDITED ("{\"id\": \"z\", \"type\": \"box_zone\"}"));
  const char *empty = scratch_write (scratch, "empty.json", EDITED (""));
  g_autoptr (CliRun) first = simulate ("--seconds", "1", "--save", lasting, "--adapt");
  g_autoptr (CliRun) second = simulate ("--seconds", "1", "--save", plain);
  g_autoptr (CliRun) same = simulate ("--seconds", "3", "--resume", plain, "--adapt");
  g_autoptr (CliRun) whole = simulate ("--seconds", "3");

  g_assert_cmpstr (first->out, ==, second->out);
  g_assert_cmpstr (same->out, ==, whole->out);

  /* Spawns of two shapes were made at 0.5 s and 1 s, and drew lives of 2 s. */
#define RESUME(level, ...) cli_run ("simulate", level, "--seconds", "3", "--every", "0.7", "--resume", __VA_ARGS__)
  g_autoptr (CliRun) adapted = RESUME (quiet, lasting, "--adapt");
  g_autoptr (CliRun) told = RESUME (quiet, plain, "--adapt", "--saved-with", old);
  assert_column (adapted, "population", "4 4 2 0");
  g_assert_cmpstr (adapted->err, ==, "");
  g_assert_cmpstr (told->out, ==, adapted->out);

  g_autoptr (CliRun) lossy = RESUME (empty, lasting, "--adapt");
  g_autoptr (CliRun) strict = RESUME (quiet, lasting);
  g_autoptr (CliRun) untold = RESUME (quiet, plain, "--adapt");
  assert_column (lossy, "population", "0 0 0 0");
  assert_contains (lossy->err, "warning: The shapes of “z” are removed");
  assert_status (strict, 1);
  assert_status (untold, 1);
  assert_contains (untold->err, "--saved-with");
}

static void
test_a_wrong_call_names_its_option (void)
{
  static const char *const calls[][2] = {
    { "--seconds", "-1" },   { "--seconds", "1e30" },     { "--seconds", "nan" },
    { "--every", "0" },      { "--seed", "4294967296" },  { "--use", "z" },
    { "--use", "nobody@1" }, { "--use", "z@soon" },       { "--format", "xml" },
    { "--move", "z" },       { "--adapt", "--nodes" },    { "--saved-with", "old.json" },
    { "--move", "z@1=1,2" }, { "--turn", "z@1=0,nan,0" }, { "--turn", "nobody@1=0,0,0" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (calls); i++)
    {
      g_autoptr (CliRun) run = g_str_equal (calls[i][0], "--seconds")
                                   ? simulate (calls[i][0], calls[i][1])
                                   : simulate ("--seconds", "1", calls[i][0], calls[i][1]);

      assert_status (run, 2);
      assert_contains (run->err, calls[i][0]);
      g_assert_cmpstr (run->out, ==, "");
    }
}

static void
test_a_snapshot_never_replaces_its_level (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *level = scratch_write (scratch, "a.level.json", LEVEL);
  g_autoptr (CliRun) run = cli_run ("simulate", level, "--seconds", "1", "--save", level);

  assert_status (run, 2);
  g_assert_cmpstr (scratch_read (scratch, "a.level.json"), ==, LEVEL);
}

static void
test_profile_reports_the_population_at_its_time (void)
{
  g_autoptr (CliRun) run = cli_run_with (&(CliSetup){ .input = LEVEL }, "profile", "-", "--seconds", "1");
  g_autoptr (JsonNode) json = json_from_string (run->out, NULL);
  const char *figures[] = { "seek_ms", "frame_ms", "bytes_per_shape" };

  assert_column (run, "population", "4");
  for (gsize i = 0; i < G_N_ELEMENTS (figures); i++)
    g_assert_true (json_object_has_member (json_node_get_object (json), figures[i]));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/simulate/samples-fall-on-each-tick-once", test_samples_fall_on_each_tick_once);
  g_test_add_func ("/simulate/shapes-and-nodes-are-listed", test_shapes_and_nodes_are_listed);
  g_test_add_func ("/simulate/events-come-before-their-sample", test_events_come_before_their_sample);
  g_test_add_func ("/simulate/csv-is-a-table-of-counts", test_csv_is_a_table_of_counts);
  g_test_add_func ("/simulate/nodes-are-moved-and-turned", test_nodes_are_moved_and_turned);
  g_test_add_func ("/simulate/a-resumed-run-prints-the-rest", test_a_resumed_run_prints_the_rest);
  g_test_add_func ("/simulate/a-save-adapts-to-an-edited-level", test_a_save_adapts_to_an_edited_level);
  g_test_add_func ("/simulate/a-wrong-call-names-its-option", test_a_wrong_call_names_its_option);
  g_test_add_func ("/simulate/a-snapshot-never-replaces-its-level", test_a_snapshot_never_replaces_its_level);
  g_test_add_func ("/simulate/profile-reports-the-population-at-its-time",
                   test_profile_reports_the_population_at_its_time);
  return g_test_run ();
}
