/* Edits a tuple of whole numbers, such as a flipbook's columns and rows: a field for each. */

#include "config.h"

#include "document/json-edit.h"
#include "panels/fields/field-editor-private.h"
#include "widgets/number-field.h"

#include <glib/gi18n.h>

static gboolean
has_component (const MayflyFieldEditor *editor, guint index)
{
  return index < G_N_ELEMENTS (editor->component) && editor->field->members[index].key != NULL;
}

static MfValue
read_component (MayflyFieldEditor *editor, guint index)
{
  g_autofree char *path = g_strdup_printf ("%s/%u", editor->path, index);

  return mayfly_subject_read (editor->subject, path).value;
}

static void
on_value_entered (MayflyFieldEditor *editor, double number, GtkWidget *field)
{
  JsonNode *tuple = mayfly_json_new_list ();

  for (guint i = 0; has_component (editor, i); i++)
    {
      MfValue value = field == editor->component[i] ? (MfValue){ { number } } : read_component (editor, i);

      json_array_add_element (json_node_get_array (tuple), mf_field_new_json (&editor->field->members[i], &value));
    }
  mayfly_document_coalesce (editor->document, field);
  mayfly_field_editor_set (editor, tuple);
}

static void
build (MayflyFieldEditor *editor)
{
  editor->beside = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 4, NULL);
  for (guint i = 0; has_component (editor, i); i++)
    {
      const MfField *member = &editor->field->members[i];
      GtkWidget *field = g_object_new (MAYFLY_TYPE_NUMBER_FIELD, "minimum", member->min, "maximum", member->max, "step",
                                       1.0, "integer", TRUE, "tooltip-text", _ (member->label), NULL);

      gtk_accessible_update_property (GTK_ACCESSIBLE (field), GTK_ACCESSIBLE_PROPERTY_LABEL, _ (member->label), -1);
      g_signal_connect_swapped (field, "value-entered", G_CALLBACK (on_value_entered), editor);
      g_signal_connect_swapped (field, "refused", G_CALLBACK (mayfly_field_editor_refuse), editor);
      g_signal_connect_swapped (field, "retried", G_CALLBACK (mayfly_field_editor_forgive), editor);
      gtk_box_append (GTK_BOX (editor->beside), editor->component[i] = field);
    }
}

static void
refresh (MayflyFieldEditor *editor)
{
  for (guint i = 0; has_component (editor, i); i++)
    mayfly_number_field_set_value (MAYFLY_NUMBER_FIELD (editor->component[i]), read_component (editor, i).numbers[0]);
}

static void
commit (MayflyFieldEditor *editor)
{
  for (guint i = 0; has_component (editor, i); i++)
    mayfly_number_field_commit (MAYFLY_NUMBER_FIELD (editor->component[i]));
}

const MayflyFieldEditorKind mayfly_tuple_editor = { sizeof (MayflyFieldEditor), build, refresh, commit };
