/* Window tests: the display, the application, and its windows. */

#include "harness.h"

#include "app/settings.h"
#include "harness-document.h"

#include <gdk/x11/gdkx.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <signal.h>
#include <sys/prctl.h>

#define ON_OWN_BUS "MAYFLY_TEST_ON_OWN_BUS"

static MayflyApplication *application;
static char *home;

/* No service is ever started on this bus: the portals and file systems of the desktop stay out of the test. */
static void
restart_on_own_bus (char **argv)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  g_assert_nonnull (g_getenv ("G_TEST_SRCDIR"));
  g_autofree char *configuration =
      g_strdup_printf ("--config-file=%s/tests/editor/bus.conf", g_getenv ("G_TEST_SRCDIR"));
  g_strv_builder_add_many (builder, "dbus-run-session", configuration, "--", NULL);
  g_strv_builder_addv (builder, (const char **) argv);
  g_setenv (ON_OWN_BUS, "1", TRUE);

  g_auto (GStrv) command = g_strv_builder_end (builder);
  execvp (command[0], command);
  g_error ("Window tests need dbus-run-session: %s", g_strerror (errno));
}

static void
end_with_parent (gpointer data)
{
  prctl (PR_SET_PDEATHSIG, SIGTERM);
}

/* No key repeats (-r), however long a busy machine keeps it down. */
static void
start_display (void)
{
  const char *command[] = { "Xvfb",      "-displayfd", "1",        "-screen", "0", "1280x720x24",
                            "-nolisten", "tcp",        "-noreset", "-r",      NULL };
  g_autoptr (GError) error = NULL;
  g_autoptr (GString) display = g_string_new (":");
  int output;
  char digit;

  g_spawn_async_with_pipes (NULL, (char **) command, NULL,
                            G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL,
                            end_with_parent, NULL, NULL, NULL, &output, NULL, &error);
  g_assert_no_error (error);
  while (read (output, &digit, 1) == 1 && digit != '\n')
    g_string_append_c (display, digit);
  g_assert_cmpuint (display->len, >, 1);
  g_setenv ("DISPLAY", display->str, TRUE);
}

static void
make_home (void)
{
  static const char *const folders[] = { "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME",
                                         "XDG_RUNTIME_DIR" };
  g_autofree char *cache = g_build_filename (g_getenv ("G_TEST_BUILDDIR"), "tests", "editor", "cache", NULL);
  g_autofree char *registry = g_build_filename (cache, "gstreamer.bin", NULL);

  home = g_dir_make_tmp ("mayfly-test-XXXXXX", NULL);
  g_assert_nonnull (home);
  g_setenv ("HOME", home, TRUE);
  for (guint i = 0; i < G_N_ELEMENTS (folders); i++)
    {
      g_autofree char *folder = g_strdup_printf ("%s/.%s", home, folders[i]);

      g_mkdir (folder, 0700);
      g_setenv (folders[i], folder, TRUE);
    }

  /* These take seconds to fill, so they outlast the run. */
  g_mkdir_with_parents (cache, 0700);
  g_setenv ("MESA_SHADER_CACHE_DIR", cache, TRUE);
  g_setenv ("GST_REGISTRY", registry, TRUE);
}

void
harness_init (int *argc, char ***argv)
{
  g_autoptr (GError) error = NULL;

  if (g_getenv (ON_OWN_BUS) == NULL)
    restart_on_own_bus (*argv);
  end_with_parent (NULL);
  make_home ();
  start_display ();
  g_setenv ("GDK_BACKEND", "x11", TRUE);
  g_setenv ("GSETTINGS_BACKEND", "memory", TRUE);
  g_setenv ("GIO_USE_VFS", "local", TRUE);
  g_setenv ("GTK_A11Y", "test", TRUE);
  g_setenv ("ADW_DISABLE_PORTAL", "1", TRUE);
  signal (SIGXFSZ, SIG_IGN);
  g_test_init (argc, argv, NULL);

  application = mayfly_application_new ();
  g_application_set_flags (G_APPLICATION (application), G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE);
  g_application_set_default (G_APPLICATION (application));
  g_application_register (G_APPLICATION (application), NULL, &error);
  g_assert_no_error (error);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink", FALSE, NULL);
}

static void
remove_tree (const char *path)
{
  g_autoptr (GDir) folder = g_file_test (path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open (path, 0, NULL);
  const char *name;

  while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
    {
      g_autofree char *child = g_build_filename (path, name, NULL);
      remove_tree (child);
    }
  g_remove (path);
}

int
harness_run (void)
{
  int status = g_test_run ();

  harness_close_all ();
  remove_tree (home);
  return status;
}

MayflyApplication *
harness_get_application (void)
{
  return application;
}

char *
harness_path (const char *name)
{
  return g_build_filename (g_get_home_dir (), name, NULL);
}

char *
harness_write (const char *name, const char *contents)
{
  char *path = harness_path (name);
  g_autofree char *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents_full (path, contents, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, NULL));
  return path;
}

char *
harness_read (const char *path)
{
  char *contents = NULL;

  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  return contents;
}

char *
harness_level (const char *members)
{
  return g_strdelimit (
      g_strdup_printf ("{ 'format': 'mayfly-level', 'version': 1%s%s }", *members != '\0' ? ", " : "", members), "'",
      '"');
}

void
harness_present (gpointer window)
{
  gtk_window_present (window);
  HARNESS_WAIT_UNTIL (gtk_widget_get_mapped (window) && gtk_widget_get_width (window) > 0
                      && gdk_surface_get_mapped (gtk_native_get_surface (window)));
  harness_settle ();

  /* There is no window manager to do this. */
  unsigned long id = gdk_x11_surface_get_xid (gtk_native_get_surface (window));
  harness_xdotool ("windowraise %lu windowfocus %lu", id, id);
  HARNESS_WAIT_UNTIL (gtk_window_is_active (window));
}

MayflyWindow *
harness_open (MayflyDocument *document)
{
  g_assert_nonnull (document);

  MayflyWindow *window = mayfly_window_new (GTK_APPLICATION (application), document);
  harness_present (window);
  return window;
}

MayflyWindow *
harness_open_file (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MayflyDocument) document = mayfly_document_open (path, &error);

  g_assert_no_error (error);
  return harness_open (document);
}

MayflyWindow *
harness_open_level (const char *members)
{
  g_autoptr (MayflyDocument) document = harness_document (members);
  return harness_open (document);
}

static gpointer
find_window (GType type)
{
  GListModel *windows = gtk_window_get_toplevels ();

  for (guint i = g_list_model_get_n_items (windows); i-- > 0;)
    {
      g_autoptr (GtkWidget) window = g_list_model_get_item (windows, i);

      if (g_type_is_a (G_OBJECT_TYPE (window), type) && gtk_widget_get_visible (window))
        return window;
    }
  return NULL;
}

gpointer
harness_wait_for_window (GType type)
{
  HARNESS_WAIT_UNTIL (find_window (type) != NULL);

  gpointer window = find_window (type);
  harness_present (window);
  return window;
}

void
harness_close_all (void)
{
  g_autoptr (GSettingsSchema) schema = NULL;
  GtkWindow *window;

  while ((window = find_window (GTK_TYPE_WINDOW)) != NULL)
    gtk_window_destroy (window);

  g_object_get (mayfly_settings_get (), "settings-schema", &schema, NULL);
  g_auto (GStrv) keys = g_settings_schema_list_keys (schema);
  for (guint i = 0; keys[i] != NULL; i++)
    g_settings_reset (mayfly_settings_get (), keys[i]);
  harness_settle ();
}
