/* Ending the real program with unsaved edits, and getting them back. */

#include "config.h"

#include "harness-document.h"

#include "app/recovery.h"
#include "document/drafts.h"

#include <signal.h>

#define JET "'name': '<b>&', 'nodes': [{ 'id': 'jet', 'type': 'prop' }]"

static gboolean
editor_does (const char *action, const char *parameter)
{
  g_autoptr (GDBusConnection) bus = g_bus_get_sync (G_BUS_TYPE_SESSION, NULL, NULL);
  GVariant *parameters =
      parameter != NULL ? g_variant_new_parsed ("[<%s>]", parameter) : g_variant_new_parsed ("@av []");
  g_autoptr (GVariant) reply =
      g_dbus_connection_call_sync (bus, MAYFLY_APP_ID, "/app/mayfly/Mayfly/window/1", "org.gtk.Actions", "Activate",
                                   g_variant_new ("(s@ava{sv})", action, parameters, NULL), NULL,
                                   G_DBUS_CALL_FLAGS_NO_AUTO_START, G_MAXINT, NULL, NULL);

  return reply != NULL;
}

/* Starts the editor, on its first example if `path` is NULL, and adds a group to the level. */
static GSubprocess *
start_and_edit (const char *path)
{
  g_autofree char *program = g_test_build_filename (G_TEST_BUILT, "editor", "mayfly", NULL);
  GSubprocess *editor = g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE, NULL, program, path, NULL);

  HARNESS_WAIT_UNTIL (editor_does ("add", "group"));
  g_assert_true (editor_does ("play", NULL));
  return editor;
}

static void
end (GSubprocess *editor, int signal_number)
{
  g_subprocess_send_signal (editor, signal_number);
  g_assert_true (g_subprocess_wait (editor, NULL, NULL));
  g_object_unref (editor);
}

static void
test_killed_editor_offers_its_work_back (void)
{
  g_autofree char *text = harness_level (JET);
  g_autofree char *path = harness_write ("killed.level.json", text);
  GSubprocess *editor = start_and_edit (path);

  HARNESS_WAIT_UNTIL (harness_count_drafts () == 1);
  end (editor, SIGKILL);

  /* As the next start would, with the same file named. */
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_application_open (G_APPLICATION (harness_get_application ()), &file, 1, "");
  harness_answer ("Recover");

  GList *windows = gtk_application_get_windows (GTK_APPLICATION (harness_get_application ()));
  MayflyDocument *document = mayfly_window_get_document (windows->data);
  g_assert_null (windows->next);
  g_assert_true (harness_tree_is (document, "jet Group"));
  g_assert_cmpstr (gtk_window_get_title (windows->data), ==, "• <b>&");
  g_assert_true (harness_count_drafts () == 1);

  harness_key ("ctrl+s");
  HARNESS_WAIT_UNTIL (harness_count_drafts () == 0);

  g_autoptr (MayflyDocument) saved = mayfly_document_open (path, NULL);
  g_assert_true (harness_tree_is (saved, "jet Group"));
  harness_close_all ();
}

static void
test_untitled_work_outlasts_a_logout_until_discarded (void)
{
  end (start_and_edit (NULL), SIGTERM);

  GtkWindow *window = GTK_WINDOW (harness_open_level (""));
  mayfly_offer_recovery (harness_get_application (), window);
  harness_answer ("Later");

  GPtrArray *leftovers = mayfly_leftovers_find ();
  g_assert_cmpuint (leftovers->len, ==, 1);

  MayflyDocument *document = ((MayflyLeftover *) leftovers->pdata[0])->document;
  guint count;
  const MayflyKey *keys = mayfly_document_get_nodes (document, &count);

  g_assert_null (mayfly_document_get_path (document));
  g_assert_cmpstr (mayfly_document_get_label (document, keys[count - 1]), ==, "Group");
  g_ptr_array_unref (leftovers);

  mayfly_offer_recovery (harness_get_application (), window);
  harness_answer ("Discard");
  g_assert_cmpuint (harness_count_drafts (), ==, 0);
  harness_close_all ();
}

int
main (int argc, char **argv)
{
  harness_init (&argc, &argv);
  g_test_add_func ("/crash/killed-editor-offers-its-work-back", test_killed_editor_offers_its_work_back);
  g_test_add_func ("/crash/untitled-work-outlasts-a-logout-until-discarded",
                   test_untitled_work_outlasts_a_logout_until_discarded);
  return harness_run ();
}
