/* Choosing files through the desktop portal, which a stand-in on the test's own bus plays. */

#include "harness-document.h"
#include "harness-fields.h"

#include "document/edits.h"

#define BELL "'nodes': [{ 'id': 'bell', 'type': 'prop', 'use': { 'start': [{ 'sound': { 'file': '' } }] } }]"
#define METHOD(name)                                                                                                   \
  "<method name='" name "'><arg type='s'/><arg type='s'/><arg type='a{sv}'/><arg type='o' direction='out'/></method>"

static GDBusConnection *bus;
static char *request;      /* the object path of the chooser that is open, or NULL */
static char *offered_name; /* by the last */

static void
on_call (GDBusConnection *connection, const char *sender, const char *object, const char *interface, const char *method,
         GVariant *parameters, GDBusMethodInvocation *invocation, gpointer data)
{
  g_autoptr (GVariant) options = g_variant_get_child_value (parameters, 2);
  g_autofree char *caller = g_strdelimit (g_strdup (sender + 1), ".", '_');
  const char *token;

  g_assert_true (g_variant_lookup (options, "handle_token", "&s", &token));
  g_clear_pointer (&offered_name, g_free);
  g_variant_lookup (options, "current_name", "s", &offered_name);
  request = g_strdup_printf ("%s/request/%s/%s", object, caller, token);
  g_dbus_method_invocation_return_value (invocation, g_variant_new ("(o)", request));
}

static GVariant *
ask_bus (const char *method, GVariant *parameters)
{
  return g_dbus_connection_call_sync (bus, "org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus",
                                      method, parameters, NULL, G_DBUS_CALL_FLAGS_NONE, -1, NULL, NULL);
}

static void
start_portal (void)
{
  static const GDBusInterfaceVTable calls = { on_call };
  g_autoptr (GDBusNodeInfo) info =
      g_dbus_node_info_new_for_xml ("<node><interface name='org.freedesktop.portal.FileChooser'>" METHOD ("OpenFile")
                                        METHOD ("SaveFile") "</interface></node>",
                                    NULL);

  bus = g_bus_get_sync (G_BUS_TYPE_SESSION, NULL, NULL);
  g_dbus_connection_register_object (bus, "/org/freedesktop/portal/desktop", info->interfaces[0], &calls, NULL, NULL,
                                     NULL);
  g_variant_unref (ask_bus ("RequestName", g_variant_new ("(su)", "org.freedesktop.portal.Desktop", 0)));
}

/* The bus keeps order, so the response has arrived once a later call has returned. */
static void
choose (const char *name)
{
  g_autofree char *path = harness_path (name), *uri = g_filename_to_uri (path, NULL, NULL);

  HARNESS_WAIT_UNTIL (request != NULL);
  g_dbus_connection_emit_signal (bus, g_dbus_connection_get_unique_name (bus), request,
                                 "org.freedesktop.portal.Request", "Response",
                                 g_variant_new_parsed ("(@u 0, {'uris': <[%s]>})", uri), NULL);
  g_clear_pointer (&request, g_free);
  g_variant_unref (ask_bus ("GetId", NULL));
  harness_settle ();
}

static gboolean
exists (const char *name)
{
  g_autofree char *path = harness_path (name);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

static void
act (MayflyWindow *window, const char *action)
{
  g_action_group_activate_action (G_ACTION_GROUP (window), action, NULL);
}

static void
test_names_are_completed (void)
{
  static const struct
  {
    const char *action, *typed, *written, *offered_next;
  } cases[] = {
    { "save-as", "pond", "pond.level.json", "pond" },
    { "export-as", "pond", "pond.export.json", "pond" },
    { "export-as", "game.json", "game.json", "game.json" },
    { "export-as", "half.export", "half.export.json", "half" },
    { "save-as", "half.level", "half.level.json", "half" },
    { "save-as", "dot.", "dot.level.json", "dot" },
    { "save-as", "pond v1.2", "pond v1.2.level.json", "pond v1.2" },
    { "save-as", "whole.level.json", "whole.level.json", "whole" },
    { "save-as", "folder.level", "folder.level.json", "folder.level.json" },
  };
  MayflyWindow *window = harness_open_level ("");

  g_free (harness_write ("folder/file", ""));
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      act (window, cases[i].action);
      choose (cases[i].typed);
      HARNESS_WAIT_UNTIL (exists (cases[i].written));
      g_assert_true (g_str_equal (cases[i].typed, cases[i].written) || !exists (cases[i].typed));

      act (window, cases[i].action);
      choose (cases[i].written);
      g_assert_cmpstr (offered_name, ==, cases[i].offered_next);
    }
  harness_close_all ();
}

static void
test_a_completed_name_asks_before_replacing (void)
{
  g_autofree char *path = harness_write ("taken.level.json", "precious");
  MayflyWindow *window = harness_open_level ("");

  act (window, "save");
  choose ("taken");
  harness_answer ("Cancel");

  g_autofree char *kept = harness_read (path);
  g_assert_cmpstr (kept, ==, "precious");

  act (window, "save");
  choose ("taken");
  harness_answer ("Replace");
  g_assert_cmpstr (mayfly_document_get_path (mayfly_window_get_document (window)), ==, path);
  harness_close_all ();
}

static void
start_choosing_sound (MayflyWindow *window)
{
  harness_pick (harness_reveal (window, "bell", "use/start/0/sound/file"), "Choose a File…");
  HARNESS_WAIT_UNTIL (request != NULL);
}

static void
test_a_chooser_may_outlive_its_owner (void)
{
  g_autofree char *path = harness_write_level ("bell.level.json", BELL);
  MayflyWindow *window = harness_open_file (path);
  g_autoptr (MayflyDocument) document = g_object_ref (mayfly_window_get_document (window));

  start_choosing_sound (window);
  choose ("first.wav");
  HARNESS_WAIT_UNTIL (harness_holds (window, "bell", "use/start/0/sound/file", "'first.wav'"));

  start_choosing_sound (window);
  mayfly_document_reset (document, harness_node (window, "bell"), "use");
  choose ("second.wav");
  g_assert_true (harness_holds (window, "bell", "use", NULL));

  g_assert_true (mayfly_document_undo (document));
  start_choosing_sound (window);

  gpointer row = harness_find (window, "use/start/0/sound/file");
  g_object_add_weak_pointer (row, &row);
  harness_close_all ();
  choose ("third.wav");
  g_assert_null (row);
  g_assert_true (harness_document_holds (document, "bell", "use/start/0/sound/file", "'first.wav'"));

  window = harness_open_level ("");
  act (window, "save-as");
  HARNESS_WAIT_UNTIL (request != NULL);
  harness_close_all ();
  choose ("late");
  g_assert_false (exists ("late.level.json"));
}

int
main (int argc, char **argv)
{
  g_setenv ("GDK_DEBUG", "portals", TRUE);
  harness_init (&argc, &argv);
  start_portal ();
  g_test_add_func ("/portal/names-are-completed", test_names_are_completed);
  g_test_add_func ("/portal/a-completed-name-asks-before-replacing", test_a_completed_name_asks_before_replacing);
  g_test_add_func ("/portal/a-chooser-may-outlive-its-owner", test_a_chooser_may_outlive_its_owner);
  return harness_run ();
}
