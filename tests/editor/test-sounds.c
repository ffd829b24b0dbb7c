/* The examples' sounds and the levels that play them, and a system that cannot play any. */

#include "preview/sound-file.h"

#include <glib/gstdio.h>
#include <mayfly/mayfly.h>

#define WAV_HEADER_SIZE 44
#define WAV_BYTES_A_SECOND 32000.0

static GBytes *
read_bytes (const char *path)
{
  char *data;
  gsize size;

  g_assert_true (g_file_get_contents (path, &data, &size, NULL));
  return g_bytes_new_take (data, size);
}

static char *
example_path (const char *name)
{
  return g_test_build_filename (G_TEST_DIST, "data", "examples", name, NULL);
}

static void
test_files_are_what_the_synthesiser_makes (void)
{
  g_autofree char *program =
      g_test_build_filename (G_TEST_BUILT, "data", "examples", "sounds", "synthesise-sounds", NULL);
  g_autofree char *kept_folder = example_path ("sounds");
  g_autofree char *folder = g_dir_make_tmp ("mayfly-sounds-XXXXXX", NULL);
  g_autoptr (GSubprocess) process = g_subprocess_new (0, NULL, program, folder, NULL);
  g_autoptr (GDir) kept_names = g_dir_open (kept_folder, 0, NULL);
  const char *name;

  g_assert_true (g_subprocess_wait_check (process, NULL, NULL));
  while ((name = g_dir_read_name (kept_names)) != NULL)
    if (g_str_has_suffix (name, ".wav"))
      {
        g_autofree char *made_path = g_build_filename (folder, name, NULL);
        g_autofree char *kept_path = g_build_filename (kept_folder, name, NULL);
        g_autoptr (GBytes) made = read_bytes (made_path);
        g_autoptr (GBytes) kept = read_bytes (kept_path);

        if (!g_bytes_equal (made, kept))
          g_test_fail_printf ("%s is stale: run %s %s", name, program, kept_folder);
        g_remove (made_path);
      }

  /* It is empty only if every sound that was made is also kept. */
  g_assert_cmpint (g_rmdir (folder), ==, 0);
}

/* The sounds that an example plays in its first seconds, each of which must last as long as its file. */
static void
assert_tune (const char *example, double seconds, const char *expected)
{
  g_autofree char *path = example_path (example);
  g_autoptr (MfLevel) level = mf_level_load (path, NULL, NULL);
  g_autoptr (MfSim) sim = mf_sim_new (level, NULL);
  g_autoptr (GString) tune = g_string_new (NULL);
  const MfEvent *event;

  mf_sim_set_events (sim, MF_EVENT_SOUND);
  mf_sim_run_to (sim, mf_level_tick_at (level, seconds));
  while ((event = mf_sim_next_event (sim)) != NULL)
    {
      g_autofree char *sound_path = example_path (event->name);
      g_autoptr (GBytes) wav = read_bytes (sound_path);

      g_assert_cmpfloat (event->duration, ==, (g_bytes_get_size (wav) - WAV_HEADER_SIZE) / WAV_BYTES_A_SECOND);
      g_string_append (tune, event->name);
    }
  g_string_replace (tune, "sounds/", "", 0);
  g_string_replace (tune, ".wav", " ", 0);
  g_assert_cmpstr (g_strchomp (tune->str), ==, expected);
}

static void
test_the_gate_rattles_and_opens_in_turn (void)
{
  assert_tune ("lever-and-gate.level.json", 20, "lever rattle lever gate burst lever rattle lever gate burst");
}

static void
test_the_chimes_ring_their_scale (void)
{
  assert_tune ("chimes.level.json", 9.4, "note-c note-d note-e note-g note-a note-c note-d note-e note-g note-a");
}

static void
keep_result (GObject *source, GAsyncResult *result, void *kept)
{
  *(GAsyncResult **) kept = g_object_ref (result);
}

/* GTK's back end would abort. */
static void
test_missing_plugins_are_an_error (void)
{
  g_autofree char *path = example_path ("sounds/lever.wav");
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  g_setenv ("GST_PLUGIN_SYSTEM_PATH_1_0", "", TRUE);
  g_setenv ("GST_REGISTRY_DISABLE", "yes", TRUE);
  mayfly_sound_file_open_async (path, 0, NULL, keep_result, &result);
  while (result == NULL)
    g_main_context_iteration (NULL, TRUE);
  g_assert_null (mayfly_sound_file_open_finish (result, &error));
  g_assert_cmpstr (error->message, ==, "“lever.wav” cannot be played. GStreamer’s base plugins are not installed.");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sounds/files-are-what-the-synthesiser-makes", test_files_are_what_the_synthesiser_makes);
  g_test_add_func ("/sounds/the-gate-rattles-and-opens-in-turn", test_the_gate_rattles_and_opens_in_turn);
  g_test_add_func ("/sounds/the-chimes-ring-their-scale", test_the_chimes_ring_their_scale);
  g_test_add_func ("/sounds/missing-plugins-are-an-error", test_missing_plugins_are_an_error);
  return g_test_run ();
}
