/* The editor as a whole. */

#include "config.h"

#include "app/application.h"

#include "app/dialogs.h"
#include "app/gallery.h"
#include "app/locations.h"
#include "app/manual.h"
#include "app/recovery.h"
#include "app/settings.h"
#include "app/shortcuts.h"
#include "document/files.h"
#include "viewport/compositing.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#define FIRST_EXAMPLE "fountain.level.json"

struct _MayflyApplication
{
  AdwApplication parent_instance;

  gboolean offered_recovery;
};

G_DEFINE_FINAL_TYPE (MayflyApplication, mayfly_application, ADW_TYPE_APPLICATION)

/* The editor windows, the one used last first. */
static GPtrArray *
list_windows (MayflyApplication *self)
{
  GPtrArray *windows = g_ptr_array_new_with_free_func (g_object_unref);

  for (GList *link = gtk_application_get_windows (GTK_APPLICATION (self)); link != NULL; link = link->next)
    if (MAYFLY_IS_WINDOW (link->data))
      g_ptr_array_add (windows, g_object_ref (link->data));
  return windows;
}

static GtkWindow *
get_front_window (MayflyApplication *self)
{
  g_autoptr (GPtrArray) windows = list_windows (self);
  return windows->len > 0 ? windows->pdata[0] : NULL;
}

static gboolean
is_untouched (MayflyDocument *document)
{
  return !mayfly_document_get_modified (document) && mayfly_document_get_undo_label (document) == NULL
         && mayfly_document_get_redo_label (document) == NULL;
}

/* A level may take the place of an untouched one: an untitled one in front, or one of the same file. */
static MayflyWindow *
find_window_to_reuse (MayflyApplication *self, const char *path)
{
  g_autoptr (GPtrArray) windows = list_windows (self);

  for (guint i = 0; i < windows->len; i++)
    {
      MayflyDocument *shown = mayfly_window_get_document (windows->pdata[i]);
      const char *shown_path = mayfly_document_get_path (shown);

      if (shown_path == NULL ? i == 0 : g_strcmp0 (shown_path, path) == 0)
        {
          mayfly_document_flush (shown);
          if (is_untouched (shown))
            return windows->pdata[i];
        }
    }
  return NULL;
}

MayflyWindow *
mayfly_application_show (MayflyApplication *self, MayflyDocument *document)
{
  MayflyWindow *window = find_window_to_reuse (self, mayfly_document_get_path (document));
  guint node_count;

  if (window != NULL)
    mayfly_window_set_document (window, document);
  else
    window = mayfly_window_new (GTK_APPLICATION (self), document);
  gtk_window_present (GTK_WINDOW (window));

  mayfly_document_get_nodes (document, &node_count);
  mayfly_preview_set_playing (mayfly_window_get_preview (window), node_count > 0);
  return window;
}

/* A failure is shown over a window, an empty one if there is no other. */
static void
show_or_fail (MayflyApplication *self, MayflyDocument *document, const GError *error)
{
  g_autoptr (MayflyDocument) empty =
      document == NULL && get_front_window (self) == NULL ? mayfly_document_new () : NULL;

  if (document != NULL || empty != NULL)
    mayfly_application_show (self, document != NULL ? document : empty);
  if (document == NULL)
    mayfly_show_failure (get_front_window (self), _ ("Could Not Open the Level"), error->message);
}

static gboolean
is_same_file (const char *first, const char *second)
{
  g_autofree char *real_first = realpath (first, NULL);
  g_autofree char *real_second = second != NULL ? realpath (second, NULL) : NULL;

  return real_first != NULL && g_strcmp0 (real_first, real_second) == 0;
}

static void
open_path (GObject *application, const char *path)
{
  MayflyApplication *self = MAYFLY_APPLICATION (application);
  g_autoptr (GPtrArray) windows = list_windows (self);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < windows->len; i++)
    if (is_same_file (path, mayfly_document_get_path (mayfly_window_get_document (windows->pdata[i]))))
      {
        gtk_window_present (windows->pdata[i]);
        return;
      }

  g_autoptr (MayflyDocument) document = mayfly_document_open (path, &error);
  if (document != NULL)
    mayfly_settings_add_recent_file (mayfly_document_get_path (document));
  show_or_fail (self, document, error);
}

static void
open_example_named (MayflyApplication *self, const char *name)
{
  g_autofree char *folder = mayfly_locate_data ("examples");
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (MayflyDocument) document = mayfly_document_open_copy (path, &error);

  show_or_fail (self, document, error);
}

static void
offer_recovery_once (MayflyApplication *self)
{
  if (!self->offered_recovery)
    mayfly_offer_recovery (self, get_front_window (self));
  self->offered_recovery = TRUE;
}

static void
mayfly_application_activate (GApplication *application)
{
  MayflyApplication *self = MAYFLY_APPLICATION (application);

  if (get_front_window (self) != NULL)
    gtk_window_present (get_front_window (self));
  else
    open_example_named (self, FIRST_EXAMPLE);
  offer_recovery_once (self);
}

static void
mayfly_application_open (GApplication *application, GFile **files, int count, const char *hint)
{
  for (int i = 0; i < count; i++)
    {
      g_autofree char *uri = g_file_get_uri (files[i]);
      g_autoptr (GError) remote =
          g_error_new (G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, _ ("%s is not a local file."), uri);

      if (g_file_peek_path (files[i]) != NULL)
        open_path (G_OBJECT (application), g_file_peek_path (files[i]));
      else
        show_or_fail (MAYFLY_APPLICATION (application), NULL, remote);
    }
  offer_recovery_once (MAYFLY_APPLICATION (application));
}

static void
new_level (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (MayflyDocument) document = mayfly_document_new ();
  mayfly_application_show (self, document);
}

static void
choose_level (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  mayfly_choose_levels (get_front_window (self), open_path, self);
}

static void
open_example (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  open_example_named (self, g_variant_get_string (parameter, NULL));
}

static void
present_over_front (MayflyApplication *self, GtkWindow *window)
{
  gtk_window_set_transient_for (window, get_front_window (self));
  gtk_window_set_destroy_with_parent (window, TRUE);
  gtk_window_set_modal (window, TRUE);
  gtk_window_present (window);
}

static void
show_examples (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  present_over_front (self, mayfly_gallery_new_for_examples ());
}

static void
show_help (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GList *link = gtk_application_get_windows (self);

  while (link != NULL && !MAYFLY_IS_MANUAL (link->data))
    link = link->next;
  gtk_window_present (link != NULL ? link->data : mayfly_manual_new (self));
}

static void
show_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  present_over_front (self, mayfly_shortcuts_window_new ());
}

static void
show_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  /* Translators: put your names here, one on each line. */
  const char *translators = _ ("translator-credits");

  present_over_front (
      self, g_object_new (ADW_TYPE_ABOUT_WINDOW, "application-name", _ ("Mayfly"), "application-icon", MAYFLY_APP_ID,
                          "version", MAYFLY_VERSION, "license-type", GTK_LICENSE_MIT_X11, "comments",
                          _ ("Design levels in which shapes are born, grow and die, and watch them as you work."),
                          "translator-credits", translators, NULL));
}

/* Each window asks about its own changes, and the program ends with the last. */
static void
quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (self));

  for (GList *link = windows; link != NULL; link = link->next)
    if (g_list_find (gtk_application_get_windows (self), link->data) != NULL)
      gtk_window_close (link->data);
}

void
mayfly_application_abandon (MayflyApplication *self)
{
  g_autoptr (GPtrArray) windows = list_windows (self);

  for (guint i = 0; i < windows->len; i++)
    mayfly_window_abandon (windows->pdata[i]);
  g_application_quit (G_APPLICATION (self));
}

static void
apply_color_scheme (GSettings *settings)
{
  g_autofree char *scheme = g_settings_get_string (settings, "color-scheme");

  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      g_str_equal (scheme, "light")  ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                      : g_str_equal (scheme, "dark") ? ADW_COLOR_SCHEME_FORCE_DARK
                                                                     : ADW_COLOR_SCHEME_DEFAULT);
}

static void
mayfly_application_startup (GApplication *application)
{
  static const GActionEntry entries[] = {
    { "new", new_level },          { "open", choose_level },        { "open-example", open_example, "s" },
    { "about", show_about },       { "shortcuts", show_shortcuts }, { "quit", quit },
    { "examples", show_examples }, { "help", show_help },
  };
  GSettings *settings = mayfly_settings_get ();
  g_autoptr (GAction) color_scheme = g_settings_create_action (settings, "color-scheme");

  G_APPLICATION_CLASS (mayfly_application_parent_class)->startup (application);
  mayfly_choose_compositing (gdk_display_get_default ());
  gtk_window_set_default_icon_name (MAYFLY_APP_ID);
  g_action_map_add_action_entries (G_ACTION_MAP (application), entries, G_N_ELEMENTS (entries), application);
  g_action_map_add_action (G_ACTION_MAP (application), color_scheme);
  g_signal_connect_object (settings, "changed::color-scheme", G_CALLBACK (apply_color_scheme), application, 0);
  apply_color_scheme (settings);
}

MayflyApplication *
mayfly_application_new (void)
{
  return g_object_new (MAYFLY_TYPE_APPLICATION, "application-id", MAYFLY_APP_ID, "flags", G_APPLICATION_HANDLES_OPEN,
                       NULL);
}

static void
mayfly_application_class_init (MayflyApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->startup = mayfly_application_startup;
  application_class->activate = mayfly_application_activate;
  application_class->open = mayfly_application_open;
}

static void
mayfly_application_init (MayflyApplication *self)
{
}
