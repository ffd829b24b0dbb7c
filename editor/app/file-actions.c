/* A window's commands on its level's file. */

#include "config.h"

#include "app/file-actions.h"

#include "app/dialogs.h"
#include "app/disk-banner.h"
#include "app/recent-list.h"
#include "app/settings.h"
#include "app/showing-form.h"
#include "document/compiled.h"
#include "document/drafts.h"
#include "document/files.h"

#include <glib/gi18n.h>

#define LEVEL_SUFFIX ".level.json"
#define EXPORT_SUFFIX ".export.json"

struct _MayflyFileActions
{
  GObject parent_instance;

  GtkWindow *window; /* which owns this */
  MayflyDocument *document;
  MayflyDraft *draft;
  MayflyDiskBanner *banner;

  char *export_target;
  gboolean export_on_save;
  MayflyShowing showings[MAYFLY_SHOWING_FILM + 1]; /* as last set, by kind */
  MayflyShowingKind showing;                       /* the one being asked about */

  GtkWindow *close_question; /* weak */
  gboolean close_after_save; /* the save under way answers that question */
  gboolean discarding;
};

G_DEFINE_FINAL_TYPE (MayflyFileActions, mayfly_file_actions, G_TYPE_OBJECT)

static void
tell (MayflyFileActions *self, const char *text)
{
  gtk_widget_activate_action (GTK_WIDGET (self->window), "win.tell", "s", text);
}

static GSimpleAction *
get_action (MayflyFileActions *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->window), name));
}

/* The level's path without its suffixes; for an untitled one, its title in the folder last used. */
static char *
suggest_stem (MayflyFileActions *self)
{
  const char *path = mayfly_document_get_path (self->document);

  if (path != NULL)
    {
      const char *suffix = g_str_has_suffix (path, LEVEL_SUFFIX) ? LEVEL_SUFFIX : ".json";
      return g_strndup (path, strlen (path) - (g_str_has_suffix (path, suffix) ? strlen (suffix) : 0));
    }

  g_auto (GStrv) recent = mayfly_settings_get_recent_files ();
  g_autofree char *folder = recent[0] != NULL ? g_path_get_dirname (recent[0]) : g_strdup (g_get_home_dir ());
  g_autofree char *title = mayfly_document_dup_title (self->document);
  g_autofree char *name = g_utf8_strdown (title, -1);

  return g_build_filename (folder, g_strdelimit (name, " /\n", '-'), NULL);
}

/* Exporting */

static void
set_export (MayflyFileActions *self, const char *target, gboolean on_save)
{
  g_autofree char *old = self->export_target;
  const char *path = mayfly_document_get_path (self->document);

  self->export_target = g_strdup (target);
  self->export_on_save = on_save;
  g_simple_action_set_state (get_action (self, "export-on-save"), g_variant_new_boolean (on_save));
  if (path != NULL)
    mayfly_settings_set_export (path, target, on_save);
}

/* Says so, and shows them, if the level has errors. */
static gboolean
is_fit_to_export (MayflyFileActions *self)
{
  guint count, errors = 0;

  mayfly_document_flush (self->document);
  mayfly_document_compile_now (self->document);

  const MayflyProblem *problems = mayfly_document_get_problems (self->document, &count);
  while (errors < count && problems[errors].severity == MF_SEVERITY_ERROR)
    errors++;
  if (errors == 0)
    return TRUE;

  g_autofree char *message = g_strdup_printf (
      ngettext ("Not exported: the level has %u error", "Not exported: the level has %u errors", errors), errors);
  gtk_widget_activate_action (GTK_WIDGET (self->window), "win.focus", "s", "problems");
  tell (self, message);
  return FALSE;
}

static gboolean
export_to (MayflyFileActions *self, const char *target)
{
  g_autoptr (GError) error = NULL;

  if (!is_fit_to_export (self))
    return FALSE;
  if (!mayfly_document_export (self->document, target, &error))
    {
      mayfly_show_failure (self->window, _ ("Could Not Export"), error->message);
      return FALSE;
    }

  g_autofree char *place = mayfly_describe_path (target);
  g_autofree char *message = g_strdup_printf (_ ("Exported to %s"), place);
  tell (self, message);
  return TRUE;
}

static void
on_target_chosen (GObject *owner, const char *target)
{
  MayflyFileActions *self = MAYFLY_FILE_ACTIONS (owner);

  if (export_to (self, target))
    set_export (self, target, self->export_on_save);
}

static void
on_target_chosen_for_every_save (GObject *owner, const char *target)
{
  if (export_to (MAYFLY_FILE_ACTIONS (owner), target))
    set_export (MAYFLY_FILE_ACTIONS (owner), target, TRUE);
}

static void
choose_target (MayflyFileActions *self, MayflyChosenFunc chosen)
{
  g_autofree char *stem = suggest_stem (self);
  g_autofree char *suggestion = g_strconcat (stem, EXPORT_SUFFIX, NULL);

  if (is_fit_to_export (self))
    mayfly_choose_target (self->window, _ ("Export for the Game"), _ ("_Export"),
                          self->export_target != NULL ? self->export_target : suggestion, EXPORT_SUFFIX, chosen, self);
}

static void
export_as (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  choose_target (self, on_target_chosen);
}

static void
export_again (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  MayflyFileActions *self = user_data;

  if (self->export_target != NULL)
    export_to (self, self->export_target);
  else
    choose_target (self, on_target_chosen);
}

static void
set_export_on_save (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  MayflyFileActions *self = user_data;

  if (g_variant_get_boolean (state) && self->export_target == NULL)
    choose_target (self, on_target_chosen_for_every_save);
  else
    set_export (self, self->export_target, g_variant_get_boolean (state));
}

/* Showing */

static const char *const showing_titles[] = {
  [MAYFLY_SHOWING_PAGE] = N_ ("Export as Web Page"),
  [MAYFLY_SHOWING_BAKE] = N_ ("Export as glTF Animation"),
  [MAYFLY_SHOWING_FILM] = N_ ("Export as Film"),
};

static void
on_showing_chosen (GObject *owner, const char *target)
{
  MayflyFileActions *self = MAYFLY_FILE_ACTIONS (owner);

  if (is_fit_to_export (self))
    mayfly_showing_export (&self->showings[self->showing], self->window, self->document, target);
}

static void
choose_showing_target (MayflyFileActions *self)
{
  const char *suffix = mayfly_showing_get_suffix (&self->showings[self->showing]);
  g_autofree char *stem = suggest_stem (self);
  g_autofree char *suggestion = g_strconcat (stem, suffix, NULL);

  mayfly_choose_target (self->window, _ (showing_titles[self->showing]), _ ("_Export"), suggestion, suffix,
                        on_showing_chosen, self);
}

static void
on_settings_confirmed (MayflyFileActions *self, const char *response, AdwMessageDialog *dialog)
{
  self->showings[self->showing] =
      mayfly_showing_form_read (MAYFLY_SHOWING_FORM (adw_message_dialog_get_extra_child (dialog)));
  choose_showing_target (self);
}

static void
ask_for_settings (MayflyFileActions *self, MayflyShowingKind kind, const char *purpose)
{
  if (!is_fit_to_export (self))
    return;

  AdwMessageDialog *dialog = mayfly_question_new (self->window, _ (showing_titles[kind]), purpose);

  self->showing = kind;
  adw_message_dialog_set_extra_child (dialog, mayfly_showing_form_new (&self->showings[kind]));
  adw_message_dialog_add_response (dialog, "export", _ ("_Export…"));
  adw_message_dialog_set_response_appearance (dialog, "export", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "export");
  g_signal_connect_object (dialog, "response::export", G_CALLBACK (on_settings_confirmed), self, G_CONNECT_SWAPPED);
  mayfly_dialog_present (dialog);
}

static void
export_page (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  MayflyFileActions *self = user_data;

  self->showing = MAYFLY_SHOWING_PAGE;
  if (is_fit_to_export (self))
    choose_showing_target (self);
}

static void
export_bake (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ask_for_settings (self, MAYFLY_SHOWING_BAKE, _ ("The run from its start, for Blender or any engine."));
}

static void
export_film (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ask_for_settings (self, MAYFLY_SHOWING_FILM, _ ("A stretch of the run, without sound."));
}

/* Saving */

static void choose_path (MayflyFileActions *self);

static void
on_failure_answered (MayflyFileActions *self, const char *response)
{
  if (g_str_equal (response, "save-as"))
    choose_path (self);
}

static void
show_save_failure (MayflyFileActions *self, const GError *error)
{
  g_autofree char *body =
      g_strdup_printf (_ ("%s\n\nNothing on disk has changed, and your edits are still here."), error->message);
  AdwMessageDialog *dialog = mayfly_question_new (self->window, _ ("Could Not Save"), body);

  adw_message_dialog_add_response (dialog, "save-as", _ ("Save _As…"));
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_failure_answered), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
save_to (MayflyFileActions *self, const char *path)
{
  g_autofree char *old_path = g_strdup (mayfly_document_get_path (self->document));
  g_autoptr (GError) error = NULL;

  if (!mayfly_document_save (self->document, path, &error))
    {
      show_save_failure (self, error);
      return;
    }

  /* A copy under another name must not overwrite the export of the original. */
  path = mayfly_document_get_path (self->document);
  if (old_path == NULL)
    set_export (self, self->export_target, self->export_on_save);
  else if (!g_str_equal (old_path, path))
    set_export (self, NULL, FALSE);

  mayfly_settings_add_recent_file (path);
  mayfly_disk_banner_check (self->banner);
  g_simple_action_set_enabled (get_action (self, "reload"), TRUE);
  if ((!self->export_on_save || export_to (self, self->export_target)) && self->close_after_save)
    gtk_window_close (self->window);
}

static void
on_path_chosen (GObject *owner, const char *path)
{
  save_to (MAYFLY_FILE_ACTIONS (owner), path);
}

static void
choose_path (MayflyFileActions *self)
{
  g_autofree char *stem = suggest_stem (self);
  g_autofree char *suggestion = g_strconcat (stem, LEVEL_SUFFIX, NULL);

  mayfly_choose_target (self->window, _ ("Save the Level"), _ ("_Save"), suggestion, LEVEL_SUFFIX, on_path_chosen,
                        self);
}

static void
on_overwrite_answered (MayflyFileActions *self, const char *response)
{
  if (g_str_equal (response, "overwrite"))
    save_to (self, mayfly_document_get_path (self->document));
  else
    on_failure_answered (self, response);
}

static void
ask_to_overwrite (MayflyFileActions *self)
{
  AdwMessageDialog *dialog = mayfly_question_new (
      self->window, _ ("Overwrite the Changed File?"),
      _ ("Another program has changed the file since it was opened here. Saving over it loses those changes."));

  adw_message_dialog_add_responses (dialog, "save-as", _ ("Save _As…"), "overwrite", _ ("_Overwrite"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "overwrite", ADW_RESPONSE_DESTRUCTIVE);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_overwrite_answered), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
start_saving (MayflyFileActions *self, gboolean choose, gboolean then_close)
{
  mayfly_document_flush (self->document);
  self->close_after_save = then_close;
  if (choose || mayfly_document_get_path (self->document) == NULL)
    choose_path (self);
  else if (mayfly_document_check_file (self->document) == MAYFLY_FILE_CHANGED)
    ask_to_overwrite (self);
  else
    save_to (self, mayfly_document_get_path (self->document));
}

static void
save (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  start_saving (self, FALSE, FALSE);
}

static void
save_as (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  start_saving (self, TRUE, FALSE);
}

static void
reload (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  mayfly_disk_banner_reload (MAYFLY_FILE_ACTIONS (self)->banner);
}

/* Closing */

static void
on_close_answered (MayflyFileActions *self, const char *response)
{
  g_clear_weak_pointer (&self->close_question);
  self->discarding = g_str_equal (response, "discard");
  if (self->discarding)
    gtk_window_close (self->window);
  else if (g_str_equal (response, "save"))
    start_saving (self, FALSE, TRUE);
}

gboolean
mayfly_file_actions_confirm_close (MayflyFileActions *self)
{
  mayfly_document_flush (self->document);

  /* With its file gone, this window holds the only copy of the level. */
  if (self->discarding
      || (!mayfly_document_get_modified (self->document)
          && mayfly_document_check_file (self->document) != MAYFLY_FILE_MISSING))
    return TRUE;

  if (self->close_question == NULL)
    {
      g_autofree char *title = mayfly_document_dup_title (self->document);
      g_autofree char *body = g_strdup_printf (_ ("“%s” has changes that will be lost unless they are saved."), title);
      AdwMessageDialog *dialog = mayfly_question_new (self->window, _ ("Save Changes?"), body);

      adw_message_dialog_add_responses (dialog, "discard", _ ("_Discard"), "save", _ ("_Save"), NULL);
      adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
      adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
      adw_message_dialog_set_default_response (dialog, "save");
      g_signal_connect_object (dialog, "response", G_CALLBACK (on_close_answered), self, G_CONNECT_SWAPPED);
      g_set_weak_pointer (&self->close_question, GTK_WINDOW (dialog));
    }
  gtk_window_present (self->close_question);
  return FALSE;
}

void
mayfly_file_actions_abandon (MayflyFileActions *self)
{
  mayfly_draft_abandon (self->draft);
}

static void
on_draft_failed (MayflyFileActions *self, const char *cause)
{
  g_autofree char *message = g_strdup_printf (_ ("Unsaved work cannot be kept safe from a crash: %s"), cause);
  tell (self, message);
}

MayflyFileActions *
mayfly_file_actions_new (GtkApplicationWindow *window, MayflyDocument *document)
{
  static const GActionEntry entries[] = {
    { "save", save },
    { "save-as", save_as },
    { "reload", reload },
    { "export", export_again },
    { "export-page", export_page },
    { "export-bake", export_bake },
    { "export-film", export_film },
    { "export-as", export_as },
    { "export-on-save", .state = "false", .change_state = set_export_on_save },
  };
  MayflyFileActions *self = g_object_new (MAYFLY_TYPE_FILE_ACTIONS, NULL);
  const char *path = mayfly_document_get_path (document);

  self->window = GTK_WINDOW (window);
  self->document = g_object_ref (document);
  self->draft = mayfly_draft_new (document);
  self->banner = g_object_ref_sink (mayfly_disk_banner_new (document));
  if (path != NULL)
    self->export_target = mayfly_settings_get_export (path, &self->export_on_save);

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), self);
  g_simple_action_set_enabled (get_action (self, "reload"), path != NULL);
  g_simple_action_set_state (get_action (self, "export-on-save"), g_variant_new_boolean (self->export_on_save));
  g_signal_connect_object (self->draft, "failed", G_CALLBACK (on_draft_failed), self, G_CONNECT_SWAPPED);
  return self;
}

GtkWidget *
mayfly_file_actions_get_banner (MayflyFileActions *self)
{
  return GTK_WIDGET (self->banner);
}

static void
mayfly_file_actions_dispose (GObject *object)
{
  MayflyFileActions *self = MAYFLY_FILE_ACTIONS (object);

  /* A write under way holds a reference, and the draft must be gone before the program is. */
  if (self->draft != NULL)
    g_object_run_dispose (G_OBJECT (self->draft));
  g_clear_object (&self->draft);
  g_clear_object (&self->banner);
  g_clear_object (&self->document);
  g_clear_pointer (&self->export_target, g_free);
  g_clear_weak_pointer (&self->close_question);
  G_OBJECT_CLASS (mayfly_file_actions_parent_class)->dispose (object);
}

static void
mayfly_file_actions_class_init (MayflyFileActionsClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = mayfly_file_actions_dispose;
}

static void
mayfly_file_actions_init (MayflyFileActions *self)
{
  for (MayflyShowingKind kind = 0; kind < G_N_ELEMENTS (self->showings); kind++)
    self->showings[kind] = mayfly_showing_default (kind);
}
