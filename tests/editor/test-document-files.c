/* Saving, reloading and drafts, without a window. */

#include "harness-document.h"

#include "document/compiled.h"
#include "document/drafts.h"
#include "document/edits.h"
#include "document/files.h"
#include "document/sounds.h"
#include "document/structure.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

#define JET(rate) "'nodes': [{ 'id': 'jet', 'type': 'sphere_zone', 'rate': " #rate " }]"
#define BELL                                                                                                           \
  "'nodes': [{ 'id': 'bell', 'type': 'prop', 'use': { 'start': [{ 'sound': { 'file': 'audio/ding.ogg' } }] } }]"
#define SOUND_PATH "use/start/0/sound/file"

static MayflyDocument *
open_level (const char *name, const char *members)
{
  g_autofree char *path = harness_write_level (name, members);
  return mayfly_document_open (path, NULL);
}

static void
set_rate (MayflyDocument *document, double rate)
{
  mayfly_document_set_number (document, harness_key_of (document, "jet"), "rate", rate);
}

static void
test_level_with_errors_saves_without_loss (void)
{
  static const char *const kept[] = { "100000000000000000000", "\"fast\"",   "\"teapot\"", "\"stray\"", "\"nobody\"",
                                      "\"children\": 5",       "\"sped\": 2" };
  g_autoptr (MayflyDocument) document = open_level (
      "broken.level.json", "'mygame:big': 100000000000000000000, 'nodes': ['stray', "
                           "{ 'id': 'jet', 'type': 'sphere_zone', 'spawn': { 'speed': 'fast', 'sped': 2 } }, "
                           "{ 'id': 'jet', 'type': 'teapot', 'children': 5 }, "
                           "{ 'type': 'composite_zone', 'members': ['nobody'] }]");
  g_autofree char *target = harness_path ("broken.json");

  g_assert_cmpuint (harness_count_problems (document, MF_SEVERITY_ERROR), >=, 6);
  g_assert_cmpint (mf_level_get_node_count (mayfly_document_get_level (document)), ==, 3);
  set_rate (document, 3);
  g_assert_true (mayfly_document_save (document, mayfly_document_get_path (document), NULL));

  g_autofree char *saved = harness_read (mayfly_document_get_path (document));
  for (guint i = 0; i < G_N_ELEMENTS (kept); i++)
    g_assert_nonnull (strstr (saved, kept[i]));
  g_assert_false (mayfly_document_export (document, target, NULL));
  g_assert_false (g_file_test (target, G_FILE_TEST_EXISTS));
}

static void
test_saving_settles_the_warning_about_comments (void)
{
  g_autoptr (MayflyDocument) document = open_level ("commented.level.json", "/* why */ 'seed': 2");

  g_assert_cmpuint (harness_count_problems (document, MF_SEVERITY_WARNING), ==, 1);
  g_assert_true (mayfly_document_save (document, mayfly_document_get_path (document), NULL));
  g_assert_cmpuint (harness_count_problems (document, MF_SEVERITY_WARNING), ==, 0);
}

static void
test_save_that_fails_half_way_loses_nothing (void)
{
  g_autoptr (MayflyDocument) document = open_level ("full.level.json", JET (5));
  g_autofree char *before = harness_read (mayfly_document_get_path (document));
  g_autoptr (GError) error = NULL;
  struct rlimit unlimited;

  set_rate (document, 6);
  getrlimit (RLIMIT_FSIZE, &unlimited);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ strlen (before) / 2, unlimited.rlim_max });
  gboolean saved = mayfly_document_save (document, mayfly_document_get_path (document), &error);
  setrlimit (RLIMIT_FSIZE, &unlimited);

  g_autofree char *after = harness_read (mayfly_document_get_path (document));
  g_assert_false (saved);
  g_assert_nonnull (strstr (error->message, "full.level.json"));
  g_assert_cmpstr (after, ==, before);
  g_assert_true (mayfly_document_get_modified (document));
  g_assert_true (harness_document_holds (document, "jet", "rate", "6"));
}

static void
test_save_as_keeps_sounds_working_even_after_undo (void)
{
  g_autoptr (MayflyDocument) document = open_level ("one/bell.level.json", BELL);
  g_autofree char *sound = harness_write ("one/audio/ding.ogg", "ding");
  g_autofree char *elsewhere = harness_write ("two/bell.level.json", "");
  g_autofree char *nowhere = harness_path ("missing/bell.level.json");
  MayflyKey bell = harness_key_of (document, "bell");

  g_assert_false (mayfly_document_save (document, nowhere, NULL));
  g_assert_true (harness_document_holds (document, "bell", SOUND_PATH, "'audio/ding.ogg'"));

  mayfly_document_set_text (document, bell, "name", "Bell");
  g_assert_true (mayfly_document_save (document, elsewhere, NULL));
  g_assert_false (mayfly_document_get_modified (document));

  g_autoptr (MayflyDocument) reopened = mayfly_document_open (elsewhere, NULL);
  g_assert_true (harness_document_holds (reopened, "bell", SOUND_PATH, "'../one/audio/ding.ogg'"));
  mayfly_document_undo (document);
  g_assert_true (harness_document_holds (document, "bell", SOUND_PATH, "'../one/audio/ding.ogg'"));
  g_assert_cmpuint (harness_count_problems (document, MF_SEVERITY_WARNING), ==, 0);
}

static void
test_copy_of_an_example_takes_its_sounds (void)
{
  g_autofree char *example = g_test_build_filename (G_TEST_DIST, "data", "examples", "lever-and-gate.level.json", NULL);
  g_autoptr (MayflyDocument) document = mayfly_document_open_copy (example, NULL);
  g_autofree char *theirs = harness_write ("mine/sounds/gate.wav", "another sound");
  g_autofree char *path = harness_path ("mine/gate.level.json");
  g_autofree char *target = harness_path ("export.json");

  g_assert_null (mayfly_document_get_path (document));
  g_assert_true (mayfly_document_export (document, target, NULL));
  g_assert_true (mayfly_document_save (document, path, NULL));

  g_autoptr (MayflyDocument) saved = mayfly_document_open (path, NULL);
  g_autoptr (MayflyDocument) exported = mayfly_document_open (target, NULL);
  g_autofree char *text = harness_read (path);
  g_autofree char *untouched = harness_read (theirs);

  g_assert_cmpuint (harness_count_problems (saved, MF_SEVERITY_WARNING), ==, 0);
  g_assert_cmpuint (harness_count_problems (exported, MF_SEVERITY_WARNING), ==, 0);
  g_assert_nonnull (strstr (text, "\"sounds/lever.wav\""));
  g_assert_null (strstr (text, "\"sounds/gate.wav\""));
  g_assert_cmpstr (untouched, ==, "another sound");
}

static void
test_reload_keeps_keys_and_can_be_undone (void)
{
  g_autoptr (MayflyDocument) document = open_level ("jet.level.json", JET (5));
  MayflyKey jet = harness_key_of (document, "jet");

  g_free (harness_write_level ("jet.level.json", JET (5)));
  g_assert_cmpint (mayfly_document_check_file (document), ==, MAYFLY_FILE_SAME);
  g_free (harness_write_level (
      "jet.level.json", "'nodes': [{ 'id': 'g', 'type': 'group', 'children': [{ 'id': 'jet', 'type': 'prop' }] }]"));
  g_assert_cmpint (mayfly_document_check_file (document), ==, MAYFLY_FILE_CHANGED);

  g_assert_true (mayfly_document_reload (document, NULL));
  g_assert_true (harness_tree_is (document, "g(jet)"));
  g_assert_cmpuint (harness_key_of (document, "jet"), ==, jet);
  g_assert_false (mayfly_document_get_modified (document));

  mayfly_document_undo (document);
  g_assert_true (harness_document_holds (document, "jet", "rate", "5"));
  g_assert_true (mayfly_document_get_modified (document));
}

static void
test_draft_lasts_while_modified (void)
{
  g_autoptr (MayflyDocument) document = harness_document (JET (5));
  g_autoptr (MayflyDraft) draft = mayfly_draft_new (document);

  /* Edits that never pause do not put it off. */
  mayfly_document_begin_transaction (document, "Drag");
  for (gint64 start = g_get_monotonic_time (), rate = 6; harness_count_drafts () == 0; rate++)
    {
      set_rate (document, rate);
      harness_wait_a_little (start, "the draft");
    }

  g_autoptr (GPtrArray) leftovers = mayfly_leftovers_find ();
  g_assert_cmpuint (leftovers->len, ==, 0);
  mayfly_document_undo (document);
  g_assert_cmpuint (harness_count_drafts (), ==, 0);
}

static void
test_draft_remembers_what_its_file_was (void)
{
  g_autoptr (MayflyDocument) document = open_level ("jet.level.json", JET (5));
  MayflyDraft *draft = mayfly_draft_new (document);

  set_rate (document, 6);
  mayfly_draft_abandon (draft);
  g_object_unref (draft);
  g_free (harness_write_level ("jet.level.json", JET (7)));

  g_autoptr (GPtrArray) leftovers = mayfly_leftovers_find ();
  g_assert_cmpuint (leftovers->len, ==, 1);

  MayflyDocument *recovered = ((MayflyLeftover *) leftovers->pdata[0])->document;
  g_assert_cmpstr (mayfly_document_get_path (recovered), ==, mayfly_document_get_path (document));
  g_assert_true (harness_document_holds (recovered, "jet", "rate", "6"));
  g_assert_true (mayfly_document_get_modified (recovered));
  g_assert_cmpint (mayfly_document_check_file (recovered), ==, MAYFLY_FILE_CHANGED);
}

static void
test_damaged_drafts_are_passed_over (void)
{
  g_autofree char *folder = g_build_filename (g_get_user_state_dir (), "mayfly", "drafts", NULL);
  g_autofree char *level = harness_level (JET (5));
  const char *files[][2] = {
    { "cut.level.json", "{ \"format\": \"mayf" },
    { "empty.level.json", "" },
    { "alone.origin", "[Origin]" },
    { "good.level.json", level },
    { "good.origin", "\xff\xfe" },
  };

  g_mkdir_with_parents (folder, 0700);
  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *path = g_build_filename (folder, files[i][0], NULL);
      g_assert_true (g_file_set_contents (path, files[i][1], -1, NULL));
    }

  g_autoptr (GPtrArray) leftovers = mayfly_leftovers_find ();
  g_autofree char *set_aside = g_build_filename (folder, "cut.damaged", NULL);

  g_assert_cmpuint (leftovers->len, ==, 1);
  g_assert_null (mayfly_document_get_path (((MayflyLeftover *) leftovers->pdata[0])->document));
  g_assert_true (g_file_test (set_aside, G_FILE_TEST_EXISTS));
}

static void
test_draft_of_first_release_opens_whole (void)
{
  g_autofree char *stored = g_test_build_filename (G_TEST_DIST, "tests/releases/1.0.0/drafts", NULL);
  g_autofree char *folder = g_build_filename (g_get_user_state_dir (), "mayfly", "drafts", NULL);
  g_autoptr (GDir) files = g_dir_open (stored, 0, NULL);
  g_autofree char *drafted = NULL;

  g_mkdir_with_parents (folder, 0700);
  for (const char *name; (name = g_dir_read_name (files)) != NULL;)
    {
      g_autofree char *from = g_build_filename (stored, name, NULL);
      g_autofree char *to = g_build_filename (folder, name, NULL);
      g_autofree char *text = NULL;

      g_assert_true (g_file_get_contents (from, &text, NULL, NULL) && g_file_set_contents (to, text, -1, NULL));
      if (g_str_has_suffix (name, ".level.json"))
        drafted = g_steal_pointer (&text);
    }

  g_autoptr (GPtrArray) leftovers = mayfly_leftovers_find ();
  g_assert_cmpuint (leftovers->len, ==, 1);

  MayflyDocument *recovered = ((MayflyLeftover *) leftovers->pdata[0])->document;
  g_autofree char *text = harness_print (recovered);
  g_assert_cmpstr (mayfly_document_get_path (recovered), ==, "/tmp/My Levels/étang.level.json");
  g_assert_cmpstr (text, ==, drafted);
}

int
main (int argc, char **argv)
{
  signal (SIGXFSZ, SIG_IGN);
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/save/level-with-errors-saves-without-loss", test_level_with_errors_saves_without_loss);
  g_test_add_func ("/save/settles-the-warning-about-comments", test_saving_settles_the_warning_about_comments);
  g_test_add_func ("/save/that-fails-half-way-loses-nothing", test_save_that_fails_half_way_loses_nothing);
  g_test_add_func ("/save/as-keeps-sounds-working-even-after-undo", test_save_as_keeps_sounds_working_even_after_undo);
  g_test_add_func ("/save/copy-of-an-example-takes-its-sounds", test_copy_of_an_example_takes_its_sounds);
  g_test_add_func ("/reload/keeps-keys-and-can-be-undone", test_reload_keeps_keys_and_can_be_undone);
  g_test_add_func ("/drafts/last-while-modified", test_draft_lasts_while_modified);
  g_test_add_func ("/drafts/remember-what-their-file-was", test_draft_remembers_what_its_file_was);
  g_test_add_func ("/drafts/damaged-ones-are-passed-over", test_damaged_drafts_are_passed_over);
  g_test_add_func ("/drafts/those-of-the-first-release-open-whole", test_draft_of_first_release_opens_whole);
  return g_test_run ();
}
