/* Shows a file chooser for an owner that may not outlive it.
 *
 * Under the desktop portal a chooser holds a reference to itself, so dropping ours would not stop its response; and
 * GTK 4.8 crashes if one is hidden before the portal has replied. So a chooser always runs to its response. */

#include "config.h"

#include "widgets/file-chooser.h"

#include <glib/gi18n.h>

typedef struct
{
  GObject *owner; /* weak */
  MayflyFileFunc func;
  gpointer user_data;
  GDestroyNotify free_data;
} Choice;

static void
on_response (GtkFileChooser *chooser, int response, Choice *choice)
{
  g_autoptr (GListModel) files = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files (chooser) : NULL;

  for (guint i = 0; files != NULL && choice->owner != NULL && i < g_list_model_get_n_items (files); i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);

      choice->func (choice->owner, file, choice->user_data);
    }
  if (choice->free_data != NULL)
    choice->free_data (choice->user_data);
  g_clear_weak_pointer (&choice->owner);
  g_free (choice);
  g_object_unref (chooser);
}

void
mayfly_file_chooser_show (GtkFileChooserNative *chooser, gpointer owner, MayflyFileFunc func, gpointer user_data,
                          GDestroyNotify free_data)
{
  g_return_if_fail (GTK_IS_FILE_CHOOSER_NATIVE (chooser) && G_IS_OBJECT (owner));

  Choice *choice = g_new (Choice, 1);

  *choice = (Choice){ NULL, func, user_data, free_data };
  g_set_weak_pointer (&choice->owner, owner);
  g_signal_connect (chooser, "response", G_CALLBACK (on_response), choice);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

GtkFileChooserNative *
mayfly_prefab_chooser_new (GtkWindow *parent, GFile *folder)
{
  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new (_ ("Choose a Prefab"), parent, GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, _ ("Levels and prefabs"));
  gtk_file_filter_add_suffix (filter, "json");
  gtk_file_chooser_add_filter (GTK_FILE_CHOOSER (chooser), filter);
  gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (chooser), folder, NULL);
  return chooser;
}
