/* The Export menu's web page, bake and film: their settings, their progress, and Cancel. */

#include "app/showing.h"
#include "harness.h"

#include <glib/gstdio.h>

#define JET                                                                                                            \
  "'name': 'Jet', 'nodes': [{ 'id': 'jet', 'type': 'sphere_zone', 'rate': 5, 'spawn': { 'materials': ['glow'] } }]"

static gpointer
search_dialog (const char *heading)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *link = windows; link != NULL; link = link->next)
    if (ADW_IS_MESSAGE_DIALOG (link->data) && g_str_equal (adw_message_dialog_get_heading (link->data), heading))
      return link->data;
  return NULL;
}

static gpointer
wait_for_dialog (const char *heading)
{
  HARNESS_WAIT_UNTIL (search_dialog (heading) != NULL);
  return search_dialog (heading);
}

static gboolean
is_number_beside (GtkWidget *widget, gconstpointer title)
{
  return GTK_IS_SPIN_BUTTON (widget)
         && harness_search (gtk_widget_get_ancestor (widget, ADW_TYPE_ACTION_ROW), harness_is_named, title) != NULL;
}

/* Answers the dialog of settings, leaving the length half typed. */
static void
answer_length (const char *seconds)
{
  GtkWindow *dialog = harness_wait_for_window (ADW_TYPE_MESSAGE_DIALOG);

  gtk_editable_set_text (harness_search (dialog, is_number_beside, "Length in Seconds"), seconds);
  harness_answer ("Export…");
}

static void
test_bake_gets_its_suffix_and_names_its_losses (void)
{
  MayflyWindow *window = harness_open_level (JET);
  g_autofree char *stem = harness_path ("jet"), *path = harness_path ("jet.glb");

  harness_click (harness_find (window, "More Ways to Export"));
  harness_click (harness_find (window, "Export as glTF Animation…"));
  answer_length ("2");
  harness_choose_file (stem);
  HARNESS_WAIT_UNTIL (g_file_test (path, G_FILE_TEST_EXISTS));

  g_autofree char *file = harness_read (path);

  g_assert_true (g_str_has_prefix (file, "glTF"));
  g_assert_nonnull (strstr (file + 20, "\"max\":[2]"));
  g_assert_null (strstr (file + 20, "\"max\":[10]"));
  harness_find (wait_for_dialog ("Baked, with Some Differences"),
                "glTF cannot add light, so these materials are blended: glow");
  harness_close_all ();
}

static void
test_cancelled_film_keeps_the_old_file (void)
{
  MayflyWindow *window = harness_open_level (JET);
  g_autofree char *stem = harness_path ("old"), *path = harness_write ("old.webm", "old");

  g_action_group_activate_action (G_ACTION_GROUP (window), "export-film", NULL);
  answer_length ("3600");
  harness_choose_file (stem);
  harness_answer ("Replace");

  GtkProgressBar *bar = harness_find_type (wait_for_dialog ("Exporting…"), GTK_TYPE_PROGRESS_BAR);

  HARNESS_WAIT_UNTIL (gtk_progress_bar_get_fraction (bar) > 0);
  harness_answer ("Cancel");
  harness_find (window, "Not exported: cancelled");

  g_autofree char *kept = harness_read (path);

  g_assert_cmpstr (kept, ==, "old");
  harness_close_all ();
}

/* These go straight to the work, with no dialogs before it. */

static void
test_numbered_pictures_replace_nothing_unasked (void)
{
  MayflyWindow *window = harness_open_level (JET);
  g_autofree char *target = harness_path ("a.png"), *first = harness_path ("a-0001.png");
  g_autofree char *second = harness_write ("a-0002.png", "old");
  MayflyShowing film = { MAYFLY_SHOWING_FILM, 1, 2, MAYFLY_FILM_PICTURES, .height = 36, .as_seen = TRUE };

  mayfly_showing_export (&film, GTK_WINDOW (window), mayfly_window_get_document (window), target);
  harness_find (wait_for_dialog ("Could Not Export"), "“a-0002.png” already exists. Choose another name or folder.");
  g_assert_false (g_file_test (first, G_FILE_TEST_EXISTS));

  g_assert_cmpint (g_remove (second), ==, 0);
  mayfly_showing_export (&film, GTK_WINDOW (window), mayfly_window_get_document (window), target);
  HARNESS_WAIT_UNTIL (g_file_test (second, G_FILE_TEST_EXISTS));

  g_autoptr (GdkTexture) picture = gdk_texture_new_from_filename (first, NULL);

  g_assert_cmpint (gdk_texture_get_width (picture), ==, 64);
  harness_close_all ();
}

static gboolean
is_empty (const char *folder)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);

  return g_dir_read_name (listing) == NULL;
}

static void
test_closing_the_window_clears_the_work_away (void)
{
  MayflyWindow *window = harness_open_level (JET);
  g_autofree char *folder = harness_path ("frames"), *target = harness_path ("frames/a.png");
  MayflyShowing film = { MAYFLY_SHOWING_FILM, 3600, 30, MAYFLY_FILM_PICTURES, .height = 36 };

  g_assert_cmpint (g_mkdir (folder, 0700), ==, 0);
  mayfly_showing_export (&film, GTK_WINDOW (window), mayfly_window_get_document (window), target);
  wait_for_dialog ("Exporting…");
  HARNESS_WAIT_UNTIL (!is_empty (folder));
  harness_close_all ();
  HARNESS_WAIT_UNTIL (is_empty (folder));
}

int
main (int argc, char **argv)
{
  harness_init (&argc, &argv);
  g_test_add_func ("/showing/bake-gets-its-suffix-and-names-its-losses",
                   test_bake_gets_its_suffix_and_names_its_losses);
  g_test_add_func ("/showing/numbered-pictures-replace-nothing-unasked",
                   test_numbered_pictures_replace_nothing_unasked);
  g_test_add_func ("/showing/closing-the-window-clears-the-work-away", test_closing_the_window_clears_the_work_away);
  g_test_add_func ("/showing/cancelled-film-keeps-the-old-file", test_cancelled_film_keeps_the_old_file);
  return harness_run ();
}
