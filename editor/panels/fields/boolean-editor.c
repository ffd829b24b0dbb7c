/* Edits a boolean with a check button. */

#include "panels/fields/field-editor-private.h"

typedef struct
{
  MayflyFieldEditor base;
  gboolean refreshing;
} BooleanEditor;

static void
on_toggled (BooleanEditor *self, GtkCheckButton *check)
{
  MfValue value = { { gtk_check_button_get_active (check) } };

  if (!self->refreshing)
    mayfly_field_editor_set (&self->base, mf_field_new_json (self->base.field, &value));
}

static void
build (MayflyFieldEditor *editor)
{
  editor->beside = editor->component[0] = gtk_check_button_new ();
  gtk_accessible_update_property (GTK_ACCESSIBLE (editor->beside), GTK_ACCESSIBLE_PROPERTY_LABEL, editor->name, -1);
  g_signal_connect_swapped (editor->beside, "toggled", G_CALLBACK (on_toggled), editor);
}

static void
refresh (MayflyFieldEditor *editor)
{
  BooleanEditor *self = (BooleanEditor *) editor;
  MayflyReading reading = mayfly_subject_read (editor->subject, editor->path);

  self->refreshing = TRUE;
  gtk_check_button_set_active (GTK_CHECK_BUTTON (editor->beside), !reading.mixed[0] && reading.value.numbers[0] != 0);
  gtk_check_button_set_inconsistent (GTK_CHECK_BUTTON (editor->beside), reading.mixed[0]);
  self->refreshing = FALSE;
}

const MayflyFieldEditorKind mayfly_boolean_editor = { sizeof (BooleanEditor), build, refresh };
