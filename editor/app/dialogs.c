/* The dialogs that several commands use. */

#include "config.h"

#include "app/dialogs.h"

#include "app/settings.h"

#include <glib/gi18n.h>

/* A response may destroy the parent while the dialog is still held, and GTK 4.8 would then keep a dangling pointer. */
static void
leave_parent (GtkWindow *dialog)
{
  gtk_window_set_transient_for (dialog, NULL);
}

static AdwMessageDialog *
new_dialog (GtkWindow *parent, const char *heading, const char *body, const char *close_label)
{
  g_autofree char *text = g_utf8_make_valid (body, -1);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, heading, text));

  adw_message_dialog_add_response (dialog, "cancel", close_label);
  adw_message_dialog_set_close_response (dialog, "cancel");
  adw_message_dialog_set_default_response (dialog, "cancel");
  gtk_window_set_destroy_with_parent (GTK_WINDOW (dialog), TRUE);
  g_signal_connect (dialog, "response", G_CALLBACK (leave_parent), NULL);
  return dialog;
}

static gboolean
present_once_laid_out (GtkWidget *parent, GdkFrameClock *clock, gpointer dialog)
{
  if (gtk_widget_get_width (parent) == 0)
    return G_SOURCE_CONTINUE;

  /* A dialog that has been answered or destroyed meanwhile has left its parent. */
  if (gtk_window_get_transient_for (dialog) != NULL)
    {
      gtk_window_set_transient_for (dialog, NULL);
      gtk_window_set_transient_for (dialog, GTK_WINDOW (parent));
      gtk_window_present (dialog);
    }
  return G_SOURCE_REMOVE;
}

/* A dialog measures its parent on getting one, and then only as the parent's next layout begins. Over a window that is
 * just opening it would come up narrow, and widen at some later moment, moving its buttons from under the pointer. */
void
mayfly_dialog_present (AdwMessageDialog *dialog)
{
  GtkWidget *parent = GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (dialog)));

  if (parent != NULL && gtk_widget_get_width (parent) == 0)
    gtk_widget_add_tick_callback (parent, present_once_laid_out, g_object_ref (dialog), g_object_unref);
  else
    gtk_window_present (GTK_WINDOW (dialog));
}

void
mayfly_show_failure (GtkWindow *parent, const char *heading, const char *cause)
{
  mayfly_dialog_present (new_dialog (parent, heading, cause, _ ("_Close")));
}

AdwMessageDialog *
mayfly_question_new (GtkWindow *parent, const char *heading, const char *body)
{
  return new_dialog (parent, heading, body, _ ("_Cancel"));
}

typedef struct
{
  GtkWindow *parent;
  MayflyChosenFunc chosen;
  GObject *owner;
} Choice;

static void
on_response (GtkNativeDialog *chooser, int response, Choice *choice)
{
  g_autoptr (GListModel) files = gtk_file_chooser_get_files (GTK_FILE_CHOOSER (chooser));

  for (guint i = 0; response == GTK_RESPONSE_ACCEPT && choice->owner != NULL && i < g_list_model_get_n_items (files);
       i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);

      if (g_file_peek_path (file) != NULL)
        choice->chosen (choice->owner, g_file_peek_path (file));
      else
        mayfly_show_failure (choice->parent, _ ("Could Not Use That Place"), _ ("Levels must be local files."));
    }
  g_clear_weak_pointer (&choice->parent);
  g_clear_weak_pointer (&choice->owner);
  g_free (choice);
  g_object_unref (chooser);
}

static void
add_filter (GtkFileChooser *chooser, const char *name, const char *pattern)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, name);
  gtk_file_filter_add_pattern (filter, pattern);
  gtk_file_chooser_add_filter (chooser, filter);
}

static void
start_beside (GtkFileChooser *chooser, const char *path)
{
  g_autofree char *folder_path = g_path_get_dirname (path);
  g_autoptr (GFile) folder = g_file_new_for_path (folder_path);

  if (g_file_test (folder_path, G_FILE_TEST_IS_DIR))
    gtk_file_chooser_set_current_folder (chooser, folder, NULL);
}

void
mayfly_choose_file (GtkWindow *parent, const char *title, const char *accept_label, const char *suggestion,
                    MayflyChosenFunc chosen, gpointer owner)
{
  GtkFileChooserAction action = suggestion != NULL ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN;
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (gtk_file_chooser_native_new (title, parent, action, accept_label, NULL));
  Choice *choice = g_new0 (Choice, 1);

  add_filter (chooser, _ ("Levels"), "*.json");
  add_filter (chooser, _ ("All Files"), "*");
  if (suggestion != NULL)
    {
      g_autofree char *name = g_filename_display_basename (suggestion);

      start_beside (chooser, suggestion);
      gtk_file_chooser_set_current_name (chooser, name);
    }
  else
    {
      g_auto (GStrv) recent = mayfly_settings_get_recent_files ();

      gtk_file_chooser_set_select_multiple (chooser, TRUE);
      if (recent[0] != NULL)
        start_beside (chooser, recent[0]);
    }

  choice->chosen = chosen;
  g_set_weak_pointer (&choice->parent, parent);
  g_set_weak_pointer (&choice->owner, owner);
  g_signal_connect (chooser, "response", G_CALLBACK (on_response), choice);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}
