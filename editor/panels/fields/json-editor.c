/* Edits any JSON as text. Text that does not parse changes nothing, and waits for its node to be selected again. */

#include "config.h"

#include "panels/fields/field-editor-private.h"

#include <glib/gi18n.h>

/* A text view lays out a whole paragraph at once, which freezes the window for one of megabytes. */
#define MOST_BYTES 100000

typedef struct
{
  MayflyFieldEditor base;
  GtkTextBuffer *buffer;
  GHashTable *drafts; /* by key: the text that was refused */

  /* What the buffer was filled from. */
  MayflyKey key;
  JsonNode *json;
  gboolean mixed;
} JsonEditor;

static void
fill_buffer (JsonEditor *self)
{
  const MfField *field = self->base.field;
  g_autoptr (JsonNode) json = self->json != NULL ? json_node_ref (self->json) : mf_field_new_json (field, NULL);
  g_autofree char *text = self->mixed ? g_strdup ("") : mf_document_print_fragment (field, json);
  const char *draft = g_hash_table_lookup (self->drafts, GUINT_TO_POINTER (self->key));
  gboolean fits = strlen (text) <= MOST_BYTES;

  gtk_text_buffer_begin_irreversible_action (self->buffer);
  gtk_text_buffer_set_text (self->buffer, draft ?: fits ? text : "", -1);
  gtk_text_buffer_end_irreversible_action (self->buffer);
  gtk_text_buffer_set_modified (self->buffer, FALSE);
  gtk_widget_set_sensitive (self->base.below, fits);
  gtk_widget_set_child_visible (self->base.beside, self->mixed);
  mayfly_field_editor_warn (&self->base, draft != NULL ? _ ("This text is not valid, so it is not in the level.")
                                         : !fits       ? _ ("This is too long to edit here. It is kept as it is.")
                                                       : NULL);
}

static void
refresh (MayflyFieldEditor *editor)
{
  JsonEditor *self = (JsonEditor *) editor;
  MayflyKey key = mayfly_subject_get_first (editor->subject);
  gboolean mixed;
  JsonNode *json = mayfly_subject_get (editor->subject, editor->path, &mixed);

  if (key == self->key && json == self->json && mixed == self->mixed)
    return;
  if (key == self->key && json != self->json)
    g_hash_table_remove (self->drafts, GUINT_TO_POINTER (key));
  g_clear_pointer (&self->json, json_node_unref);
  self->json = json != NULL ? json_node_ref (json) : NULL;
  self->key = key;
  self->mixed = mixed;
  fill_buffer (self);
}

static void
commit (MayflyFieldEditor *editor)
{
  JsonEditor *self = (JsonEditor *) editor;
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;

  if (!gtk_text_buffer_get_modified (self->buffer))
    return;
  gtk_text_buffer_set_modified (self->buffer, FALSE);
  g_object_get (self->buffer, "text", &text, NULL);

  gboolean blank = text[strspn (text, " \t\r\n")] == '\0';
  JsonNode *json = blank ? NULL : mf_document_read_fragment (editor->field, text, &error);

  if (error != NULL)
    {
      g_hash_table_insert (self->drafts, GUINT_TO_POINTER (self->key), g_steal_pointer (&text));
      mayfly_field_editor_refuse (editor, error->message);
      return;
    }
  g_hash_table_remove (self->drafts, GUINT_TO_POINTER (self->key));
  self->key = MAYFLY_NO_KEY; /* so that the text is printed afresh, even if it means what it did */
  mayfly_field_editor_set (editor, json);
}

static gboolean
on_key_pressed (JsonEditor *self, guint key, guint keycode, GdkModifierType modifiers)
{
  if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && (modifiers & GDK_CONTROL_MASK))
    commit (&self->base);
  else if (key == GDK_KEY_Escape)
    {
      g_hash_table_remove (self->drafts, GUINT_TO_POINTER (self->key));
      mayfly_field_editor_forgive (&self->base);
      fill_buffer (self);
    }
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
build (MayflyFieldEditor *editor)
{
  JsonEditor *self = (JsonEditor *) editor;
  GtkWidget *view =
      g_object_new (GTK_TYPE_TEXT_VIEW, "monospace", TRUE, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab", FALSE,
                    "left-margin", 6, "right-margin", 6, "top-margin", 4, "bottom-margin", 4, NULL);
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));
  self->drafts = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  editor->component[0] = view;
  editor->beside = g_object_new (GTK_TYPE_LABEL, "label", _ ("Mixed"), "xalign", 0.0, "sensitive", FALSE, NULL);
  editor->below = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, "min-content-height",
                                editor->field->type == MF_FIELD_JSON ? 96 : 48, NULL);
  gtk_widget_add_css_class (editor->below, "json");
  gtk_widget_set_direction (view, GTK_TEXT_DIR_LTR);
  gtk_accessible_update_property (GTK_ACCESSIBLE (view), GTK_ACCESSIBLE_PROPERTY_LABEL, editor->name, -1);

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (view, keys);
  mayfly_field_editor_commit_on_leave (editor, view);
}

static void
clear (MayflyFieldEditor *editor)
{
  JsonEditor *self = (JsonEditor *) editor;

  g_hash_table_unref (self->drafts);
  g_clear_pointer (&self->json, json_node_unref);
}

const MayflyFieldEditorKind mayfly_json_editor = { sizeof (JsonEditor), build, refresh, commit, clear };
