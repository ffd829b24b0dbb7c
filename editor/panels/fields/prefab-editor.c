/* Edits an instance's file: picks another, or opens it in a window of its own. */

#include "config.h"

#include "document/json-edit.h"
#include "document/sounds.h"
#include "panels/fields/field-editor-private.h"
#include "widgets/file-chooser.h"

#include <glib/gi18n.h>

typedef struct
{
  MayflyFieldEditor base;
  GtkWidget *open;
  MayflyKey choosing_for;
} PrefabEditor;

static const char *
get_file (PrefabEditor *self)
{
  return mayfly_subject_read (self->base.subject, self->base.path).value.text ?: "";
}

static void
on_chosen (GObject *row, GFile *chosen, gpointer user_data)
{
  PrefabEditor *self = user_data;
  const char *path = g_file_peek_path (chosen);
  g_autofree char *file = path != NULL ? mayfly_document_relate_sound (self->base.document, path) : NULL;

  if (mayfly_subject_get_first (self->base.subject) != self->choosing_for)
    return;
  if (file != NULL && g_utf8_validate (file, -1, NULL))
    mayfly_field_editor_set (&self->base, mayfly_json_new_text (file));
  else
    mayfly_field_editor_refuse (&self->base, _ ("A prefab must be a file on this computer, with a name in UTF-8."));
}

static void
on_choose (PrefabEditor *self)
{
  g_autoptr (GFile) folder = g_file_new_for_path (mayfly_document_get_folder (self->base.document));
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (self->open));

  self->choosing_for = mayfly_subject_get_first (self->base.subject);
  mayfly_file_chooser_show (mayfly_prefab_chooser_new (window, folder), self->base.row, on_chosen, self, NULL);
}

static void
on_open (PrefabEditor *self)
{
  g_autofree char *path = mayfly_document_resolve_sound (self->base.document, get_file (self));
  g_autoptr (GFile) file = g_file_new_for_path (path);

  g_application_open (G_APPLICATION (gtk_window_get_application (GTK_WINDOW (gtk_widget_get_root (self->open)))), &file,
                      1, "");
}

static void
refresh (MayflyFieldEditor *editor)
{
  PrefabEditor *self = (PrefabEditor *) editor;
  const char *file = get_file (self);

  gtk_label_set_text (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (editor->component[0]))),
                      *file != '\0' ? file : _ ("Choose a File…"));
  gtk_widget_set_sensitive (self->open, *file != '\0');
}

static void
build (MayflyFieldEditor *editor)
{
  PrefabEditor *self = (PrefabEditor *) editor;
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_START, "xalign", 0.0, NULL);

  editor->component[0] = g_object_new (GTK_TYPE_BUTTON, "child", label, "hexpand", TRUE, NULL);
  self->open = mayfly_tool_button_new ("document-edit-symbolic", _ ("Open the Prefab"));
  editor->beside = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2);
  gtk_widget_add_css_class (editor->component[0], "prefab");
  gtk_accessible_update_property (GTK_ACCESSIBLE (editor->component[0]), GTK_ACCESSIBLE_PROPERTY_LABEL, editor->name,
                                  -1);
  gtk_box_append (GTK_BOX (editor->beside), editor->component[0]);
  gtk_box_append (GTK_BOX (editor->beside), self->open);
  g_signal_connect_swapped (editor->component[0], "clicked", G_CALLBACK (on_choose), self);
  g_signal_connect_swapped (self->open, "clicked", G_CALLBACK (on_open), self);
}

const MayflyFieldEditorKind mayfly_prefab_editor = { sizeof (PrefabEditor), build, refresh };
