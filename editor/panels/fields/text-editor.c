/* Edits a line of text. */

#include "config.h"

#include "document/ids.h"
#include "document/json-edit.h"
#include "panels/fields/field-editor-private.h"

#include <glib/gi18n.h>

typedef struct
{
  MayflyFieldEditor base;
  GtkEntry *entry;
  GtkWidget *suggest; /* only an id has it */
  gboolean typed;     /* the text is the user's, and not yet entered */
  gboolean refreshing;
} TextEditor;

static gboolean
edits_id (TextEditor *self)
{
  return g_str_equal (self->base.path, "id");
}

static void
warn_of_new_id (TextEditor *self)
{
  if (edits_id (self))
    mayfly_field_editor_warn (&self->base, self->typed ? _ ("A new id rerolls this node’s random draws. References in "
                                                            "the level follow it; those in your game’s code do not.")
                                                       : NULL);
}

static void
refresh (MayflyFieldEditor *editor)
{
  TextEditor *self = (TextEditor *) editor;
  MayflyReading reading = mayfly_subject_read (editor->subject, editor->path);
  const char *text = reading.mixed[0] || reading.unset || reading.value.text == NULL ? "" : reading.value.text;
  const char *placeholder = reading.mixed[0] ? _ ("Mixed") : reading.unset ? _ ("Not set") : "";
  guint count;
  const MayflyKey *keys = mayfly_subject_get_keys (editor->subject, &count);

  if ((editor->field->flags & MF_FIELD_OWN_ID) && count == 1)
    placeholder = mayfly_document_get_id (editor->document, keys[0]) ?: "";
  if (g_strcmp0 (placeholder, gtk_entry_get_placeholder_text (self->entry)) != 0)
    gtk_entry_set_placeholder_text (self->entry, placeholder);

  self->refreshing = TRUE;
  if (!self->typed && !g_str_equal (text, gtk_editable_get_text (GTK_EDITABLE (self->entry))))
    gtk_editable_set_text (GTK_EDITABLE (self->entry), text);
  self->refreshing = FALSE;
  warn_of_new_id (self);
  if (self->suggest != NULL)
    gtk_widget_set_sensitive (self->suggest, mayfly_document_get (editor->document, keys[0], "name") != NULL);
}

/* Returns why the text cannot be entered, or enters it and returns NULL. */
static char *
enter_text (TextEditor *self)
{
  MayflyFieldEditor *editor = &self->base;
  g_autofree char *text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry)));

  if (*text == '\0' && (editor->field->flags & MF_FIELD_REQUIRED))
    return g_strdup (_ ("This cannot be empty."));

  char *refusal = edits_id (self)
                      ? mayfly_document_check_id (editor->document, mayfly_subject_get_first (editor->subject), text)
                      : NULL;

  if (refusal != NULL)
    return refusal;

  self->typed = FALSE;
  if (*text == '\0' && *editor->field->key != '\0') /* an item of a list keeps its place */
    mayfly_field_editor_set (editor, NULL);
  else
    mayfly_field_editor_set (editor, mayfly_json_new_text (text));
  return NULL;
}

static void
on_activate (TextEditor *self)
{
  g_autofree char *refusal = self->typed ? enter_text (self) : NULL;

  if (refusal == NULL)
    return;
  mayfly_field_editor_refuse (&self->base, refusal);
  gtk_widget_error_bell (GTK_WIDGET (self->entry));
}

static void
drop_typed (TextEditor *self)
{
  if (!self->typed)
    return;
  self->typed = FALSE;
  refresh (&self->base);
}

static void
commit (MayflyFieldEditor *editor)
{
  on_activate ((TextEditor *) editor);
  drop_typed ((TextEditor *) editor);
}

static void
on_changed (TextEditor *self)
{
  if (self->refreshing)
    return;
  self->typed = TRUE;
  mayfly_field_editor_forgive (&self->base);
  warn_of_new_id (self);
}

/* It is only typed, so the warning comes before the change. */
static void
on_suggest (TextEditor *self)
{
  g_autofree char *id = mayfly_document_suggest_id (self->base.document, mayfly_subject_get_first (self->base.subject));

  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  if (id != NULL)
    gtk_editable_set_text (GTK_EDITABLE (self->entry), id);
  else
    drop_typed (self);
  gtk_editable_set_position (GTK_EDITABLE (self->entry), -1);
}

static gboolean
on_key_pressed (TextEditor *self, guint key)
{
  if (key != GDK_KEY_Escape || !self->typed)
    return GDK_EVENT_PROPAGATE;
  drop_typed (self);
  mayfly_field_editor_forgive (&self->base);
  return GDK_EVENT_STOP;
}

static void
build (MayflyFieldEditor *editor)
{
  TextEditor *self = (TextEditor *) editor;
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 4, "hexpand", TRUE, "enable-undo", FALSE, NULL);
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->entry = GTK_ENTRY (entry);
  editor->component[0] = entry;
  editor->beside = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  gtk_box_append (GTK_BOX (editor->beside), entry);
  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL, editor->name, -1);
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (on_activate), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (entry, keys);
  mayfly_field_editor_commit_on_leave (editor, entry);
  if (!edits_id (self))
    return;

  self->suggest = mayfly_tool_button_new ("insert-text-symbolic", _ ("Make an Id From the Name"));
  gtk_widget_set_focus_on_click (self->suggest, FALSE);
  gtk_box_append (GTK_BOX (editor->beside), self->suggest);
  g_signal_connect_swapped (self->suggest, "clicked", G_CALLBACK (on_suggest), self);
}

const MayflyFieldEditorKind mayfly_text_editor = { sizeof (TextEditor), build, refresh, commit };
