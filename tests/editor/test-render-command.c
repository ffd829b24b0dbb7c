/* `mayfly --render`, and the example levels. */

#include <glib/gstdio.h>
#include <gtk/gtk.h>
#include <mayfly/mayfly-tools.h>

static char *folder;

/* Runs the program in the temporary folder, with no display. Returns: its exit status */
static int
render (const char *arguments, const char *variable, const char *value, char **errors)
{
  g_autofree char *program =
      g_canonicalize_filename (g_test_get_filename (G_TEST_BUILT, "editor", "mayfly", NULL), NULL);
  g_autofree char *quoted = g_shell_quote (program), *line = g_strdup_printf ("%s --render %s", quoted, arguments);
  g_auto (GStrv) environment = g_environ_unsetenv (g_environ_unsetenv (g_get_environ (), "DISPLAY"), "WAYLAND_DISPLAY");
  g_auto (GStrv) words = NULL;
  int status;

  if (variable != NULL)
    environment = g_environ_setenv (environment, variable, value, TRUE);
  g_assert_true (g_shell_parse_argv (line, NULL, &words, NULL));
  g_assert_true (g_spawn_sync (folder, words, environment, G_SPAWN_DEFAULT, NULL, NULL, NULL, errors, &status, NULL));
  g_assert_true (WIFEXITED (status));
  return WEXITSTATUS (status);
}

static char *
path_of (const char *name)
{
  return g_build_filename (folder, name, NULL);
}

static void
write_level (const char *name, const char *rate)
{
  g_autofree char *path = path_of (name);
  g_autofree char *text = g_strdup_printf ("{ \"format\": \"mayfly-level\", \"version\": 1, \"population_limit\": 99, "
                                           "\"nodes\": [{ \"id\": \"a\", \"type\": \"sphere_zone\", \"rate\": %s }] }",
                                           rate);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

/* Takes out.png away. Returns: how many of its pixels are colourful */
static int
take_picture (int width, int height)
{
  g_autofree char *path = path_of ("out.png");
  g_autoptr (GdkTexture) texture = gdk_texture_new_from_filename (path, NULL);
  g_autofree guint8 *pixels = g_malloc0_n (width * height, 4);
  int count = 0;

  g_assert_cmpint (gdk_texture_get_width (texture), ==, width);
  g_assert_cmpint (gdk_texture_get_height (texture), ==, height);
  gdk_texture_download (texture, pixels, width * 4);
  for (const guint8 *pixel = pixels; pixel < pixels + 4 * width * height; pixel += 4)
    count += abs (pixel[0] - pixel[1]) + abs (pixel[1] - pixel[2]) > 40;
  g_remove (path);
  return count;
}

static void
test_draws_the_moment_asked_for (void)
{
  g_assert_cmpint (render ("good.json --time 0 --plain -o out.png", NULL, NULL, NULL), ==, 0);
  g_assert_cmpint (take_picture (1280, 720), ==, 0);
  g_assert_cmpint (render ("good.json --time 2.5 --plain --size 160x90 -o out.png", NULL, NULL, NULL), ==, 0);
  g_assert_cmpint (take_picture (160, 90), >, 500);
}

static void
test_films_until_the_moment_asked_for (void)
{
  g_autofree char *first = path_of ("out-0001.png"), *last = path_of ("out-0002.png"), *past = path_of ("out-0003.png");
  g_autofree char *taken = path_of ("out.png");

  g_assert_cmpint (render ("good.json --time 0 --until 2 --fps 1 --plain --size 160x90 -o out.png", NULL, NULL, NULL),
                   ==, 0);
  g_assert_false (g_file_test (past, G_FILE_TEST_EXISTS));
  g_assert_cmpint (g_rename (first, taken), ==, 0);
  g_assert_cmpint (take_picture (160, 90), ==, 0);
  g_assert_cmpint (g_rename (last, taken), ==, 0);
  g_assert_cmpint (take_picture (160, 90), >, 100);
}

static void
test_names_each_asset_that_it_cannot_draw_once (void)
{
  g_autofree char *path = path_of ("assets.json"), *errors = NULL;

  g_assert_true (g_file_set_contents (
      path,
      "{ \"format\": \"mayfly-level\", \"version\": 1, \"models\": [{ \"name\": \"a:b\", \"file\": \"gone.glb\" }],"
      "  \"materials\": [{ \"name\": \"a:b\", \"texture\": \"good.json\" }],"
      "  \"nodes\": [{ \"id\": \"a\", \"type\": \"prop\", \"shape\": \"a:b\", \"material\": \"a:b\", \"color\": "
      "\"#ff0000\" }] }",
      -1, NULL));
  g_assert_cmpint (render ("assets.json --time 0 --plain --size 160x90 -o out.png", NULL, NULL, &errors), ==, 0);
  g_assert_cmpint (take_picture (160, 90), >, 50);
  g_assert_true (g_pattern_match_simple ("*gone.glb*is missing*good.json*neither a PNG nor a JPEG*", errors));
  g_assert_false (g_pattern_match_simple ("*missing*missing*", errors));
  g_remove (path);
}

static void
test_falls_back_on_opengl_es (void)
{
  g_assert_cmpint (
      render ("good.json --time 2.5 --plain --size 160x90 -o out.png", "MESA_GL_VERSION_OVERRIDE", "2.1", NULL), ==, 0);
  g_assert_cmpint (take_picture (160, 90), >, 500);
}

static void
test_says_that_there_is_no_driver (void)
{
  g_autofree char *errors = NULL;

  g_assert_cmpint (render ("good.json --time 1 -o out.png", "__EGL_VENDOR_LIBRARY_FILENAMES", "none.json", &errors), ==,
                   1);
  g_assert_nonnull (strstr (errors, "no EGL driver"));
}

static void
test_refuses_by_name_and_writes_nothing (void)
{
  static const struct
  {
    const char *arguments;
    int status;
    const char *cause;
  } calls[] = {
    { "--time 1 -o out.png", 2, "one level" },
    { "good.json -o out.png", 2, "--time" },
    { "good.json --time 1", 2, "-o" },
    { "good.json --time 1,5 -o out.png", 2, "1,5" },
    { "good.json --time -1 -o out.png", 2, "-1" },
    { "good.json --time nan -o out.png", 2, "nan" },
    { "good.json --time 1e30 -o out.png", 2, "last tick" },
    { "good.json --time 1 --size 0x10 -o out.png", 2, "0x10" },
    { "good.json --time 1 --size 99999x10 -o out.png", 2, "8192" },
    { "good.json --time 1 --color-by age -o out.png", 2, "phase or zone" },
    { "good.json --time 1 -o ./good.json", 2, "itself" },
    { "good.json --time 1 --fps 10 -o out.png", 2, "needs --until" },
    { "good.json --time 1 --until 1 -o out.png", 2, "after --time" },
    { "good.json --time 1 --until 2 -o out.mp4", 2, ".webm, .gif or .png" },
    { "good.json --time 1 --until 2 --fps 60 -o out.gif", 2, "1 to 50" },
    { "good.json --time 1 --until 2 --size 8x80 -o out.webm", 2, "at least 16" },
    { "good.json --time 1 --until 2 -o absent/out.webm", 1, "absent/out.webm" },
    { "absent.json --time 1 -o out.png", 1, "absent.json" },
    { "bad.json --time 1 -o out.png", 1, "/nodes/0/rate" },
    { "good.json --time 1 --size 8x8 -o absent/out.png", 1, "absent/out.png" },
  };
  g_autofree char *output = path_of ("out.png");

  for (gsize i = 0; i < G_N_ELEMENTS (calls); i++)
    {
      g_autofree char *errors = NULL;

      g_test_message ("%s", calls[i].arguments);
      g_assert_cmpint (render (calls[i].arguments, NULL, NULL, &errors), ==, calls[i].status);
      g_assert_nonnull (strstr (errors, calls[i].cause));
      g_assert_false (g_file_test (output, G_FILE_TEST_EXISTS));
    }
}

static void
check_example (const char *path)
{
  g_autoptr (GPtrArray) problems = NULL;
  g_autoptr (MfLevel) level = mf_level_load (path, &problems, NULL);
  g_autoptr (JsonNode) root = mf_document_read (path, NULL, NULL);
  g_autoptr (MfSim) sim = mf_sim_new (level, NULL);
  g_autofree char *canonical = mf_document_print (root), *text = NULL;
  JsonObject *editor = json_object_get_object_member (json_node_get_object (root), "editor");

  g_assert_cmpuint (problems->len, ==, 0);
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, canonical);
  g_assert_true (g_str_has_suffix (json_object_get_string_member (editor, "description"), "."));
  mf_sim_run_to (sim, mf_level_tick_at (level, 3));
  g_assert_cmpuint (mf_sim_get_counts (sim).population, >, 0);
}

static void
test_examples_are_clean_described_and_spawn_unasked (void)
{
  const char *examples = g_test_get_filename (G_TEST_DIST, "data", "examples", NULL), *name;
  g_autoptr (GDir) listing = g_dir_open (examples, 0, NULL);
  int count = 0;

  while ((name = g_dir_read_name (listing)) != NULL)
    if (g_str_has_suffix (name, ".level.json"))
      {
        g_autofree char *path = g_build_filename (examples, name, NULL);

        g_test_message ("%s", name);
        check_example (path);
        count++;
      }
  g_assert_cmpint (count, >=, 8);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  folder = g_dir_make_tmp ("mayfly-render-XXXXXX", NULL);
  write_level ("good.json", "20");
  write_level ("bad.json", "-1");
  g_test_add_func ("/render-command/names-each-asset-that-it-cannot-draw-once",
                   test_names_each_asset_that_it_cannot_draw_once);
  g_test_add_func ("/render-command/draws-the-moment-asked-for", test_draws_the_moment_asked_for);
  g_test_add_func ("/render-command/films-until-the-moment-asked-for", test_films_until_the_moment_asked_for);
  g_test_add_func ("/render-command/falls-back-on-opengl-es", test_falls_back_on_opengl_es);
  g_test_add_func ("/render-command/says-that-there-is-no-driver", test_says_that_there_is_no_driver);
  g_test_add_func ("/render-command/refuses-by-name-and-writes-nothing", test_refuses_by_name_and_writes_nothing);
  g_test_add_func ("/render-command/examples-are-clean-described-and-spawn-unasked",
                   test_examples_are_clean_described_and_spawn_unasked);

  int status = g_test_run ();
  g_autofree char *good = path_of ("good.json"), *bad = path_of ("bad.json");

  g_remove (good);
  g_remove (bad);
  g_rmdir (folder);
  return status;
}
