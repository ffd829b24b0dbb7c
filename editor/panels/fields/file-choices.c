/* A picker of the files beside a level, which also opens a file chooser. */

#include "config.h"

#include "panels/fields/file-choices-private.h"

#include "document/sounds.h"
#include "widgets/file-chooser.h"

#include <glib/gi18n.h>

#define MOST_FILES_SEARCHED 5000

/* The picker owns it. */
typedef struct
{
  MayflyFieldEditor *editor;
  const MayflyFileKind *kind;
  MayflyKey choosing_for;
} Choices;

static void
find_files (Choices *self, const char *below, GList **files)
{
  g_autofree char *path = g_build_filename (mayfly_document_get_folder (self->editor->document), below, NULL);
  g_autofree char *pattern = g_strdup_printf ("\\.(%s)$", self->kind->endings);
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  const char *name;

  for (int i = 0; folder != NULL && i < MOST_FILES_SEARCHED && (name = g_dir_read_name (folder)) != NULL; i++)
    if (g_utf8_validate (name, -1, NULL) && g_regex_match_simple (pattern, name, G_REGEX_CASELESS, 0))
      *files = g_list_prepend (*files, g_build_filename (below, name, NULL));
}

static void
on_fill (Choices *self, MayflyPicker *picker)
{
  g_auto (GStrv) folders = g_strsplit (self->kind->folders, "|", -1);
  GList *files = NULL;

  find_files (self, "", &files);
  for (char **folder = folders; *folder != NULL; folder++)
    find_files (self, *folder, &files);
  files = g_list_sort (files, (GCompareFunc) g_utf8_collate);
  mayfly_picker_add (picker, "", _ ("Choose a File…"), "document-open-symbolic", NULL);
  for (GList *file = files; file != NULL; file = file->next)
    self->kind->offer (self->editor, picker, file->data);
  g_list_free_full (files, g_free);
}

static void
on_chosen (GObject *row, GFile *chosen, gpointer user_data)
{
  Choices *self = user_data;
  g_autofree char *holder = g_path_get_dirname (self->editor->path);

  /* The level may have been reloaded meanwhile, without what the file is for. */
  if (mayfly_subject_get_first (self->editor->subject) != self->choosing_for
      || mayfly_document_get (self->editor->document, self->choosing_for, holder) == NULL)
    return;

  const char *path = g_file_peek_path (chosen);
  g_autofree char *file = path != NULL ? mayfly_document_relate_sound (self->editor->document, path) : NULL;

  if (file != NULL && g_utf8_validate (file, -1, NULL))
    self->kind->choose (self->editor, file);
  else
    mayfly_field_editor_refuse (self->editor, _ ("It must be a file on this computer, with a name in UTF-8."));
}

static void
on_picked (Choices *self, const char *file)
{
  if (*file != '\0')
    {
      self->kind->choose (self->editor, file);
      return;
    }

  g_autoptr (GFile) folder = g_file_new_for_path (mayfly_document_get_folder (self->editor->document));
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();
  g_auto (GStrv) endings = g_strsplit (self->kind->endings, "|", -1);
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self->editor->row)));
  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new (_ (self->kind->title), window, GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);

  gtk_file_filter_set_name (filter, _ (self->kind->filter));
  if (self->kind->mime_type != NULL)
    gtk_file_filter_add_mime_type (filter, self->kind->mime_type);
  for (char **ending = endings; *ending != NULL; ending++)
    gtk_file_filter_add_suffix (filter, *ending);
  gtk_file_chooser_add_filter (GTK_FILE_CHOOSER (chooser), filter);
  gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (chooser), folder, NULL);
  self->choosing_for = mayfly_subject_get_first (self->editor->subject);
  mayfly_file_chooser_show (chooser, self->editor->row, on_chosen, self, NULL);
}

GtkWidget *
mayfly_file_choices_new_picker (MayflyFieldEditor *editor, const MayflyFileKind *kind)
{
  GtkWidget *picker = mayfly_picker_new (editor->name);
  Choices *self = g_memdup2 (&(Choices){ editor, kind }, sizeof (Choices));

  g_object_set_data_full (G_OBJECT (picker), "mayfly-file-choices", self, g_free);
  gtk_widget_set_hexpand (picker, TRUE);
  g_signal_connect_swapped (picker, "fill", G_CALLBACK (on_fill), self);
  g_signal_connect_swapped (picker, "picked", G_CALLBACK (on_picked), self);
  return picker;
}
