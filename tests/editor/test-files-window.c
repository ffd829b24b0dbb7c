/* Saving, exporting, closing and reloading, in a real window. */

#include "harness-document.h"
#include "harness-fields.h"

#include "document/compiled.h"
#include "document/edits.h"
#include "widgets/envelope.h"

#include <glib/gstdio.h>

#define JET(rate)                                                                                                      \
  "'nodes': [{ 'id': 'jet', 'type': 'sphere_zone', 'rate': " #rate ", 'spawn': { 'lifecycle': { 'adult': 1 } } }]"

static MayflyWindow *window;
static MayflyDocument *document;

static void
open_file (const char *path)
{
  window = harness_open_file (path);
  document = mayfly_window_get_document (window);
}

static void
set_rate (double rate)
{
  mayfly_document_set_number (document, harness_key_of (document, "jet"), "rate", rate);
}

static gboolean
file_has_rate (const char *path, const char *rate)
{
  g_autoptr (MayflyDocument) saved = mayfly_document_open (path, NULL);
  return saved != NULL && harness_document_holds (saved, "jet", "rate", rate);
}

static gboolean
is_closed (void)
{
  return gtk_application_get_windows (GTK_APPLICATION (harness_get_application ())) == NULL;
}

static void
assert_preview_plays (MfLevel *level, gint64 tick)
{
  g_autoptr (MfSim) sim = mf_sim_new (level, NULL);

  mf_sim_run_to (sim, tick);
  g_assert_cmpuint (mf_sim_get_counts (sim).population, >, 0);
  harness_assert_frame_shows (mayfly_preview_get_frame (mayfly_window_get_preview (window)), sim);
}

static void
test_design_save_and_export (void)
{
  static const char dying[] = "spawn/lifecycle/dying";
  g_autofree char *path = harness_path ("first ü.level.json"), *target = harness_path ("first.json");

  window = harness_open_level ("");
  document = mayfly_window_get_document (window);
  MayflyPreview *preview = mayfly_window_get_preview (window);

  harness_click (harness_find (window, "Add a Node"));
  harness_click (harness_find (window, "Sphere Zone"));
  HARNESS_WAIT_UNTIL (harness_tree_is (document, "Sphere Zone") && mayfly_preview_get_playing (preview));
  harness_key ("space");
  HARNESS_WAIT_UNTIL (!mayfly_preview_get_playing (preview));

  /* A new zone dies in 0.6 to 1.2 s. */
  g_autofree char *id =
      g_strdup (mayfly_document_get_id (document, mayfly_selection_get_primary (mayfly_window_get_selection (window))));
  MayflyKey key = harness_node (window, id);
  gpointer handle = harness_find (harness_find_type (window, MAYFLY_TYPE_ENVELOPE), "Dying, maximum");

  harness_scroll_to (handle);
  harness_drag (handle, 6, 6, 36, 6);
  HARNESS_WAIT_UNTIL (mayfly_document_read (document, key, dying).numbers[1] > 1.2
                      && !mayfly_document_in_transaction (document));

  g_autofree char *dragged = g_strdup_printf ("[0.6, %g]", mayfly_document_read (document, key, dying).numbers[1]);
  g_autofree char *member = g_strconcat ("\"dying\": ", dragged, NULL);

  harness_key ("ctrl+z");
  HARNESS_WAIT_UNTIL (harness_holds (window, id, dying, "[0.6, 1.2]"));
  harness_key ("ctrl+shift+z");
  HARNESS_WAIT_UNTIL (harness_holds (window, id, dying, dragged));

  g_assert_true (g_str_has_prefix (gtk_window_get_title (GTK_WINDOW (window)), "•"));
  harness_click (harness_find (window, "Save"));
  harness_choose_file (path);
  HARNESS_WAIT_UNTIL (g_str_equal (gtk_window_get_title (GTK_WINDOW (window)), "first ü.level.json"));
  harness_click (harness_find (window, "Export"));
  harness_choose_file (target);
  HARNESS_WAIT_UNTIL (g_file_test (target, G_FILE_TEST_EXISTS));

  g_autofree char *text = harness_read (path);
  g_autoptr (MfLevel) saved = mf_level_load (path, NULL, NULL);
  g_autoptr (MfLevel) exported = mf_level_load (target, NULL, NULL);

  mayfly_preview_seek (preview, 6);
  harness_wait_for_preview (window);
  g_assert_nonnull (strstr (text, member));
  assert_preview_plays (saved, 300);
  assert_preview_plays (exported, 300);
  harness_close_all ();
}

static void
type_name (const char *keys, const char *name)
{
  harness_key (keys);

  g_autoptr (GtkWindow) chooser = g_object_ref (harness_wait_for_window (GTK_TYPE_FILE_CHOOSER_DIALOG));

  harness_type (name);
  HARNESS_WAIT_UNTIL (
      gtk_widget_is_sensitive (gtk_dialog_get_widget_for_response (GTK_DIALOG (chooser), GTK_RESPONSE_ACCEPT)));
  harness_key ("Return");
  HARNESS_WAIT_UNTIL (!gtk_widget_get_visible (GTK_WIDGET (chooser)));
  harness_present (window);
}

static void
test_one_typed_name_serves_level_and_export (void)
{
  g_autofree char *path = harness_path ("fountain.level.json"), *target = harness_path ("fountain.export.json");

  window = harness_open_level (JET (5));
  type_name ("ctrl+s", "fountain");
  HARNESS_WAIT_UNTIL (file_has_rate (path, "5"));
  type_name ("ctrl+e", "fountain");
  HARNESS_WAIT_UNTIL (file_has_rate (target, "5"));
  harness_close_all ();
}

static void
test_closing_with_changes_asks (void)
{
  g_autofree char *path = harness_write_level ("close.level.json", JET (5));

  open_file (path);
  set_rate (6);
  harness_key ("ctrl+w");
  harness_answer ("Cancel");
  harness_key ("ctrl+q");
  harness_answer ("Discard");
  HARNESS_WAIT_UNTIL (is_closed ());
  g_assert_true (file_has_rate (path, "5"));

  /* A half-typed value is a change too. */
  open_file (path);
  harness_type_into (harness_reveal (window, "jet", "rate"), "7");
  harness_key ("ctrl+w");
  harness_answer ("Save");
  HARNESS_WAIT_UNTIL (is_closed ());
  g_assert_true (file_has_rate (path, "7"));
  harness_close_all ();
}

static void
test_failed_save_keeps_the_window_and_offers_another_place (void)
{
  g_autofree char *path = harness_write_level ("going/lost.level.json", JET (5)), *folder = harness_path ("going");
  g_autofree char *other = harness_path ("rescued.level.json");

  open_file (path);
  set_rate (6);
  g_assert_true (g_remove (path) == 0 && g_remove (folder) == 0);
  harness_find (window, "The file has been moved or deleted.");

  harness_key ("ctrl+s");
  harness_find (harness_wait_for_window (ADW_TYPE_MESSAGE_DIALOG), "Could Not Save");
  g_assert_true (mayfly_document_get_modified (document));
  harness_answer ("Save As…");
  harness_choose_file (other);
  HARNESS_WAIT_UNTIL (file_has_rate (other, "6"));
  harness_close_all ();
}

static void
test_export_on_save_lasts_until_save_as (void)
{
  g_autofree char *path = harness_write_level ("auto.level.json", JET (5));
  g_autofree char *target = harness_path ("auto.json"), *copy = harness_path ("auto-copy.level.json");

  open_file (path);
  g_action_group_activate_action (G_ACTION_GROUP (window), "export-on-save", NULL);
  harness_choose_file (target);
  HARNESS_WAIT_UNTIL (file_has_rate (target, "5"));
  harness_key ("ctrl+w");
  HARNESS_WAIT_UNTIL (is_closed ());

  open_file (path);
  set_rate (6);
  harness_key ("ctrl+s");
  HARNESS_WAIT_UNTIL (file_has_rate (target, "6"));
  set_rate (7);
  harness_key ("ctrl+e");
  HARNESS_WAIT_UNTIL (file_has_rate (target, "7"));

  set_rate (8);
  harness_key ("ctrl+shift+s");
  harness_choose_file (copy);
  HARNESS_WAIT_UNTIL (file_has_rate (copy, "8"));
  harness_key ("ctrl+e");
  harness_wait_for_window (GTK_TYPE_FILE_CHOOSER_DIALOG);
  g_assert_true (file_has_rate (target, "7"));
  harness_key ("Escape");
  harness_close_all ();
}

static void
test_error_stops_an_export_until_it_is_fixed (void)
{
  window =
      harness_open_level ("'nodes': [{ 'id': 'a', 'type': 'prop' }, { 'id': 'a', 'name': '<b>&', 'type': 'prop' }]");
  document = mayfly_window_get_document (window);

  harness_key ("ctrl+e");
  harness_find (window, "Not exported: the level has 1 error");

  guint count;
  const MayflyProblem *problem = mayfly_document_get_problems (document, &count);
  MayflyKey twin = problem->key;
  g_autofree char *remedy = g_strdup (problem->fix->label);

  harness_click (harness_find (window, problem->message));
  HARNESS_WAIT_UNTIL (mayfly_selection_get_primary (mayfly_window_get_selection (window)) == twin);
  harness_click (harness_find (window, remedy));
  harness_find (window, "No problems");
  g_assert_cmpstr (mayfly_document_get_id (document, twin), !=, "a");
  harness_close_all ();
}

static void
test_changed_file_reloads_and_keeps_the_place (void)
{
  g_autofree char *path = harness_write_level ("live.level.json", JET (5));

  open_file (path);
  MayflyKey jet = harness_node (window, "jet");
  mayfly_selection_select (mayfly_window_get_selection (window), jet);
  mayfly_preview_seek (mayfly_window_get_preview (window), 3);

  g_free (harness_write ("live.level.json", "{ \"format\": \"mayfly-level\", \"nod"));
  harness_find (window, "Keep This Version");
  g_assert_true (harness_holds (window, "jet", "rate", "5"));

  g_free (harness_write_level ("live.level.json", JET (20)));
  HARNESS_WAIT_UNTIL (harness_holds (window, "jet", "rate", "20"));
  harness_wait_for_preview (window);
  g_assert_null (harness_search (window, harness_is_named, "Keep This Version"));
  g_assert_false (mayfly_document_get_modified (document));
  g_assert_cmpuint (mayfly_selection_get_primary (mayfly_window_get_selection (window)), ==, jet);

  g_autoptr (MfLevel) changed = mf_level_load (path, NULL, NULL);
  assert_preview_plays (changed, 3 * 50);

  harness_key ("ctrl+z");
  HARNESS_WAIT_UNTIL (harness_holds (window, "jet", "rate", "5"));
  harness_close_all ();
}

static void
test_changed_file_asks_if_there_are_edits (void)
{
  g_autofree char *path = harness_write_level ("both.level.json", JET (5));

  open_file (path);
  set_rate (6);
  g_free (harness_write_level ("both.level.json", JET (7)));
  harness_find (window, "Reload");
  g_assert_true (harness_holds (window, "jet", "rate", "6"));

  harness_key ("ctrl+s");
  harness_answer ("Cancel");
  g_assert_true (file_has_rate (path, "7"));
  harness_click (harness_find (window, "Reload"));
  HARNESS_WAIT_UNTIL (harness_holds (window, "jet", "rate", "7"));

  set_rate (8);
  g_free (harness_write_level ("both.level.json", JET (9)));
  harness_click (harness_find (window, "Keep This Version"));
  harness_key ("ctrl+s");
  HARNESS_WAIT_UNTIL (file_has_rate (path, "8"));
  harness_close_all ();
}

int
main (int argc, char **argv)
{
  harness_init (&argc, &argv);
  g_test_add_func ("/files/design-save-and-export", test_design_save_and_export);
  g_test_add_func ("/files/one-typed-name-serves-level-and-export", test_one_typed_name_serves_level_and_export);
  g_test_add_func ("/files/closing-with-changes-asks", test_closing_with_changes_asks);
  g_test_add_func ("/files/failed-save-keeps-the-window-and-offers-another-place",
                   test_failed_save_keeps_the_window_and_offers_another_place);
  g_test_add_func ("/files/export-on-save-lasts-until-save-as", test_export_on_save_lasts_until_save_as);
  g_test_add_func ("/files/error-stops-an-export-until-it-is-fixed", test_error_stops_an_export_until_it_is_fixed);
  g_test_add_func ("/files/changed-file-reloads-and-keeps-the-place", test_changed_file_reloads_and_keeps_the_place);
  g_test_add_func ("/files/changed-file-asks-if-there-are-edits", test_changed_file_asks_if_there_are_edits);
  return harness_run ();
}
