/* The dialogs that several commands use. */

#include "config.h"

#include "app/dialogs.h"

#include "app/settings.h"
#include "widgets/file-chooser.h"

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
  mayfly_show_report (parent, heading, cause, NULL);
}

void
mayfly_show_report (GtkWindow *parent, const char *heading, const char *body, GtkWidget *details)
{
  AdwMessageDialog *dialog = new_dialog (parent, heading, body, _ ("_Close"));

  adw_message_dialog_set_extra_child (dialog, details);
  mayfly_dialog_present (dialog);
}

AdwMessageDialog *
mayfly_question_new (GtkWindow *parent, const char *heading, const char *body)
{
  return new_dialog (parent, heading, body, _ ("_Cancel"));
}

/* Choosing files */

typedef struct
{
  GtkWindow *parent; /* weak */
  GObject *owner;    /* weak */
  MayflyChosenFunc chosen;
  const char *suffix; /* NULL when opening */
} Choice;

static Choice *
choice_new (GtkWindow *parent, gpointer owner, MayflyChosenFunc chosen, const char *suffix)
{
  Choice *choice = g_new (Choice, 1);

  *choice = (Choice){ .chosen = chosen, .suffix = suffix };
  g_set_weak_pointer (&choice->parent, parent);
  g_set_weak_pointer (&choice->owner, owner);
  return choice;
}

static void
choice_free (gpointer data)
{
  Choice *choice = data;

  g_clear_weak_pointer (&choice->parent);
  g_clear_weak_pointer (&choice->owner);
  g_free (choice);
}

/* A name that has the suffix's extension is meant as it is, and so is that of a file that the user has agreed to
 * replace. One that ends in the start of the suffix gets the rest. */
static char *
complete_name (const char *path, const char *suffix)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);
  const char *extension = strrchr (suffix, '.');
  g_autofree char *start = g_strndup (suffix, extension - suffix);

  if (g_str_has_suffix (lower, extension) || g_file_test (path, G_FILE_TEST_EXISTS))
    return g_strdup (path);
  if (*start != '\0' && g_str_has_suffix (path, start))
    return g_strconcat (path, extension, NULL);
  return g_strconcat (path, suffix + g_str_has_suffix (path, "."), NULL);
}

static void
on_replace_answered (GObject *dialog, const char *response)
{
  Choice *choice = g_object_get_data (dialog, "choice");

  if (g_str_equal (response, "replace") && choice->owner != NULL)
    choice->chosen (choice->owner, g_object_get_data (dialog, "path"));
}

static void
ask_to_replace (const Choice *choice, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *body = g_strdup_printf (_ ("“%s” already exists. Replacing it loses what it holds."), name);
  AdwMessageDialog *dialog = mayfly_question_new (choice->parent, _ ("Replace the File?"), body);

  adw_message_dialog_add_response (dialog, "replace", _ ("_Replace"));
  adw_message_dialog_set_response_appearance (dialog, "replace", ADW_RESPONSE_DESTRUCTIVE);
  g_object_set_data_full (G_OBJECT (dialog), "choice",
                          choice_new (choice->parent, choice->owner, choice->chosen, choice->suffix), choice_free);
  g_object_set_data_full (G_OBJECT (dialog), "path", g_strdup (path), g_free);
  g_signal_connect (dialog, "response", G_CALLBACK (on_replace_answered), NULL);
  mayfly_dialog_present (dialog);
}

static void
on_chosen (GObject *owner, GFile *file, gpointer data)
{
  const Choice *choice = data;
  const char *typed = g_file_peek_path (file);

  if (typed == NULL)
    {
      mayfly_show_failure (choice->parent, _ ("Could Not Use That Place"), _ ("Levels must be local files."));
      return;
    }

  g_autofree char *path = choice->suffix != NULL ? complete_name (typed, choice->suffix) : g_strdup (typed);

  /* The chooser has asked only about the name as it was typed. */
  if (!g_str_equal (path, typed) && g_file_test (path, G_FILE_TEST_EXISTS))
    ask_to_replace (choice, path);
  else
    choice->chosen (owner, path);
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

static GtkFileChooser *
new_chooser (GtkWindow *parent, const char *title, GtkFileChooserAction action, const char *accept_label,
             const char *suffix)
{
  static const char *const kinds[][2] = {
    { "*.json", N_ ("Levels") },      { "*.html", N_ ("Web Pages") },   { "*.glb", N_ ("glTF Models") },
    { "*.webm", N_ ("WebM Videos") }, { "*.gif", N_ ("GIF Pictures") }, { "*.png", N_ ("PNG Pictures") },
  };
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (gtk_file_chooser_native_new (title, parent, action, accept_label, NULL));

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_pattern_match_simple (kinds[i][0], suffix))
      add_filter (chooser, _ (kinds[i][1]), kinds[i][0]);
  add_filter (chooser, _ ("All Files"), "*");
  return chooser;
}

void
mayfly_choose_levels (GtkWindow *parent, MayflyChosenFunc chosen, gpointer owner)
{
  GtkFileChooser *chooser =
      new_chooser (parent, _ ("Open a Level"), GTK_FILE_CHOOSER_ACTION_OPEN, _ ("_Open"), ".json");
  g_auto (GStrv) recent = mayfly_settings_get_recent_files ();

  gtk_file_chooser_set_select_multiple (chooser, TRUE);
  if (recent[0] != NULL)
    start_beside (chooser, recent[0]);
  mayfly_file_chooser_show (GTK_FILE_CHOOSER_NATIVE (chooser), owner, on_chosen,
                            choice_new (parent, owner, chosen, NULL), choice_free);
}

/* Choosers select a name up to its last dot, so typing over "a.level.json" would leave only ".json". So the suffix is
 * left off, unless the rest would not be completed to the same name: it may be a folder's, say. */
static char *
name_to_offer (const char *suggestion, const char *suffix)
{
  g_autofree char *stem =
      g_strndup (suggestion, strlen (suggestion) - (g_str_has_suffix (suggestion, suffix) ? strlen (suffix) : 0));
  g_autofree char *completed = complete_name (stem, suffix);

  return g_filename_display_basename (
      g_str_equal (completed, suggestion) && !g_str_has_suffix (stem, G_DIR_SEPARATOR_S) ? stem : suggestion);
}

void
mayfly_choose_target (GtkWindow *parent, const char *title, const char *accept_label, const char *suggestion,
                      const char *suffix, MayflyChosenFunc chosen, gpointer owner)
{
  GtkFileChooser *chooser = new_chooser (parent, title, GTK_FILE_CHOOSER_ACTION_SAVE, accept_label, suffix);
  g_autofree char *name = name_to_offer (suggestion, suffix);

  start_beside (chooser, suggestion);
  gtk_file_chooser_set_current_name (chooser, name);
  mayfly_file_chooser_show (GTK_FILE_CHOOSER_NATIVE (chooser), owner, on_chosen,
                            choice_new (parent, owner, chosen, suffix), choice_free);
}
