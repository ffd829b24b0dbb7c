/* Edits a list of plain values, a row each: a route's points, or the names of layers. */

#include "config.h"

#include "document/edits.h"
#include "document/json-edit.h"
#include "panels/fields/field-editor-private.h"
#include "widgets/number-text.h"

#include <glib/gi18n.h>

#define ROWS_AT_ONCE 40

typedef struct
{
  MayflyFieldEditor base;
  GPtrArray *rows; /* made as needed, and hidden when not */
  GtkWidget *more;
  guint most_rows;
} ValuesEditor;

static gboolean
holds_points (const MayflyFieldEditor *editor)
{
  return (editor->field->flags & MF_FIELD_POINTS) != 0;
}

/* 0 while the selected nodes' lists differ. */
static guint
count_values (MayflyFieldEditor *editor)
{
  gboolean mixed;
  JsonArray *list = mayfly_json_get_array (mayfly_subject_get (editor->subject, editor->path, &mixed), "");

  return list != NULL && !mixed ? json_array_get_length (list) : 0;
}

static void
add_row (ValuesEditor *self)
{
  MayflyFieldEditor *editor = &self->base;
  guint index = self->rows->len;
  g_autofree char *path = g_strdup_printf ("%s/%u", editor->path, index);
  g_autofree char *name = holds_points (editor) ? g_strdup_printf (_ ("Point %u"), index + 1)
                                                : g_strdup_printf (_ ("Layer %d"), (int) index);
  GtkWidget *row = mayfly_field_row_new_named (editor->subject, editor->field->item, path, g_intern_string (name));

  gtk_widget_insert_before (row, editor->below, self->more);
  g_ptr_array_add (self->rows, row);
}

static void
refresh (MayflyFieldEditor *editor)
{
  ValuesEditor *self = (ValuesEditor *) editor;
  guint count = count_values (editor), shown = MIN (count, self->most_rows);

  while (self->rows->len < shown)
    add_row (self);
  for (guint i = 0; i < self->rows->len; i++)
    {
      GtkWidget *row = self->rows->pdata[i];

      if (i >= shown && gtk_widget_get_focus_child (row) != NULL)
        gtk_widget_grab_focus (editor->beside);
      gtk_widget_set_visible (row, i < shown);

      /* A name's place is its layer, so only the last can go. */
      mayfly_field_row_set_item (MAYFLY_FIELD_ROW (row),
                                 count > editor->field->min && (holds_points (editor) || i + 1 == count));
    }
  gtk_widget_set_visible (self->more, shown < count);
  gtk_widget_set_sensitive (editor->beside, count < editor->field->max);
}

static gboolean
reveal (MayflyFieldEditor *editor, const char *path)
{
  ValuesEditor *self = (ValuesEditor *) editor;
  guint index;

  if (!mayfly_field_editor_find_item (editor, path, &index))
    return FALSE;

  self->most_rows = MAX (self->most_rows, index + 1);
  refresh (editor);
  if (index < self->rows->len)
    mayfly_field_row_reveal (self->rows->pdata[index], path);
  return index < self->rows->len;
}

/* A new point carries on as the route was going. */
static JsonNode *
new_value (MayflyFieldEditor *editor, MayflyKey key)
{
  JsonArray *list = mayfly_json_get_array (mayfly_document_get (editor->document, key, editor->path), "");
  guint count = list != NULL ? json_array_get_length (list) : 0;
  MfValue last, before;

  if (!holds_points (editor))
    return mayfly_json_new_text ("");
  if (count < 2)
    return mf_field_new_json (editor->field->item, &(MfValue){ { 4.0 * count } });

  mf_field_read (editor->field->item, json_array_get_element (list, count - 1), &last);
  mf_field_read (editor->field->item, json_array_get_element (list, count - 2), &before);
  for (int axis = 0; axis < 3; axis++)
    last.numbers[axis] = mayfly_number_snap (2 * last.numbers[axis] - before.numbers[axis], 1e-6);
  return mf_field_new_json (editor->field->item, &last);
}

static void
on_add (MayflyFieldEditor *editor)
{
  guint count;

  mayfly_document_flush (editor->document);

  const MayflyKey *keys = mayfly_field_editor_begin (editor, &count);

  for (guint i = 0; i < count; i++)
    mayfly_document_list_insert (editor->document, keys[i], editor->path, -1, new_value (editor, keys[i]));
  mayfly_field_editor_end (editor);

  g_autofree char *path = g_strdup_printf ("%s/%u", editor->path, MAX (count_values (editor), 1) - 1);

  reveal (editor, path);
}

static void
on_more (ValuesEditor *self)
{
  self->most_rows += ROWS_AT_ONCE;
  refresh (&self->base);
}

static void
build (MayflyFieldEditor *editor)
{
  ValuesEditor *self = (ValuesEditor *) editor;

  self->rows = g_ptr_array_new ();
  self->most_rows = ROWS_AT_ONCE;
  self->more = mayfly_field_editor_build_list (editor, G_CALLBACK (on_add), G_CALLBACK (on_more));
  gtk_widget_add_css_class (editor->below, "values");
}

static void
clear (MayflyFieldEditor *editor)
{
  g_ptr_array_unref (((ValuesEditor *) editor)->rows);
}

const MayflyFieldEditorKind mayfly_values_editor = { sizeof (ValuesEditor), build, refresh, NULL, clear, reveal };
