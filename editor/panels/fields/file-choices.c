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
} Choices;

typedef struct
{
  MayflyFieldEditor *editor;
  MayflyKey key;
  MayflyChosenFunc chosen;
} Question;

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
on_answered (GObject *picker, GFile *answer, gpointer user_data)
{
  const Question *question = user_data;
  MayflyFieldEditor *editor = question->editor;

  if (mayfly_subject_get_first (editor->subject) != question->key)
    return;

  const char *path = g_file_peek_path (answer);
  g_autofree char *file = path != NULL ? mayfly_document_relate_sound (editor->document, path) : NULL;

  if (file != NULL && g_utf8_validate (file, -1, NULL))
    question->chosen (editor, GTK_WIDGET (picker), file);
  else
    mayfly_field_editor_refuse (editor, _ ("It must be a file on this computer, with a name in UTF-8."));
}

void
mayfly_file_choices_ask (MayflyFieldEditor *editor, const MayflyFileKind *kind, GtkWidget *picker,
                         MayflyChosenFunc chosen)
{
  g_autoptr (GFile) folder = g_file_new_for_path (mayfly_document_get_folder (editor->document));
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();
  g_auto (GStrv) endings = g_strsplit (kind->endings, "|", -1);
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      _ (kind->title), GTK_WINDOW (gtk_widget_get_root (picker)), GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  Question question = { editor, mayfly_subject_get_first (editor->subject), chosen };

  gtk_file_filter_set_name (filter, _ (kind->filter));
  if (kind->mime_type != NULL)
    gtk_file_filter_add_mime_type (filter, kind->mime_type);
  for (char **ending = endings; *ending != NULL; ending++)
    gtk_file_filter_add_suffix (filter, *ending);
  gtk_file_chooser_add_filter (GTK_FILE_CHOOSER (chooser), filter);
  gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (chooser), folder, NULL);
  mayfly_file_chooser_show (chooser, picker, on_answered, g_memdup2 (&question, sizeof question), g_free);
}

/* The level may have been reloaded meanwhile, without what the file is for. */
static void
on_chosen (MayflyFieldEditor *editor, GtkWidget *picker, const char *file)
{
  g_autofree char *holder = g_path_get_dirname (editor->path);

  if (mayfly_document_get (editor->document, mayfly_subject_get_first (editor->subject), holder) != NULL)
    g_signal_emit_by_name (picker, "picked", file);
}

static void
on_picked (Choices *self, const char *file, GtkWidget *picker)
{
  if (*file != '\0')
    self->kind->choose (self->editor, file);
  else
    mayfly_file_choices_ask (self->editor, self->kind, picker, on_chosen);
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
