/* Edits a list in which repeats weight a choice: shapes, materials, or a composite's members. Each run of one choice is
 * a line with a weight and its share of the whole. */

#include "config.h"

#include "document/edits.h"
#include "document/json-edit.h"
#include "panels/fields/choices-private.h"
#include "widgets/number-field.h"
#include "widgets/stylesheet.h"

#include <glib/gi18n.h>

#define MOST_WEIGHT 1000
#define LINES_AT_ONCE 40

typedef struct
{
  JsonNode *item;
  guint weight;
} Run;

typedef struct
{
  MayflyFieldEditor base;
  GPtrArray *lines; /* made as needed, and hidden when not */
  GtkWidget *more;
  guint most_lines;
} WeightsEditor;

typedef struct
{
  WeightsEditor *owner;
  guint index;
  GtkWidget *box, *picker, *weight, *share, *raise, *remove;
} Line;

static void
run_clear (Run *run)
{
  json_node_unref (run->item);
}

static GArray *
read_runs (MayflyFieldEditor *editor, MayflyKey key)
{
  JsonNode *given = mayfly_document_get (editor->document, key, editor->path);
  g_autoptr (JsonNode) json =
      given != NULL && JSON_NODE_HOLDS_ARRAY (given) ? json_node_ref (given) : mf_field_new_json (editor->field, NULL);
  JsonArray *list = json_node_get_array (json);
  GArray *runs = g_array_new (FALSE, FALSE, sizeof (Run));

  g_array_set_clear_func (runs, (GDestroyNotify) run_clear);
  for (guint i = 0; i < json_array_get_length (list); i++)
    {
      JsonNode *item = json_array_get_element (list, i);

      if (runs->len > 0 && json_node_equal (item, g_array_index (runs, Run, runs->len - 1).item))
        g_array_index (runs, Run, runs->len - 1).weight++;
      else
        g_array_append_vals (runs, &(Run){ json_node_ref (item), 1 }, 1);
    }
  return runs;
}

static JsonNode *
runs_to_json (GArray *runs)
{
  g_autoptr (JsonArray) list = json_array_new ();

  for (guint i = 0; i < runs->len; i++)
    for (guint repeat = 0; repeat < g_array_index (runs, Run, i).weight; repeat++)
      json_array_add_element (list, json_node_ref (g_array_index (runs, Run, i).item));
  return json_node_init_array (json_node_alloc (), list);
}

static gboolean
is_ordered (MayflyFieldEditor *editor)
{
  return editor->field->item->type == MF_FIELD_REFERENCE;
}

/* Lines are shown only while every node has the same list, so the first node's stands for all. */
static void
edit_line (Line *line, const char *choice, int weight, gboolean raise)
{
  MayflyFieldEditor *editor = &line->owner->base;
  g_autoptr (GArray) runs = read_runs (editor, mayfly_subject_get_first (editor->subject));

  if (line->index >= runs->len)
    return;

  Run *run = &g_array_index (runs, Run, line->index);
  if (choice != NULL)
    {
      json_node_unref (run->item);
      run->item = mayfly_json_new_text (choice);
    }
  if (weight >= 0)
    run->weight = weight;
  if (raise && line->index > 0)
    {
      Run above = run[-1];
      run[-1] = *run;
      *run = above;
    }
  mayfly_field_editor_set (editor, runs_to_json (runs));
}

static void
on_choice_picked (Line *line, const char *choice)
{
  edit_line (line, choice, -1, FALSE);
}

static void
on_weight_entered (Line *line, double weight)
{
  if (mayfly_number_field_is_stepping (MAYFLY_NUMBER_FIELD (line->weight)))
    mayfly_document_coalesce (line->owner->base.document, line);
  edit_line (line, NULL, weight, FALSE);
}

static void
on_raise (Line *line)
{
  const Line *above = line->owner->lines->pdata[line->index - 1];

  edit_line (line, NULL, -1, TRUE);
  gtk_widget_grab_focus (above->index > 0 ? above->raise : above->picker);
}

static void
on_remove (Line *line)
{
  gtk_widget_grab_focus (line->owner->base.beside);
  edit_line (line, NULL, 0, FALSE);
}

/* Where order means nothing, a choice that is there already gains weight instead of a second line. */
static void
on_added (MayflyFieldEditor *editor, const char *choice)
{
  g_autoptr (JsonNode) item = mayfly_json_new_text (choice);
  guint count;
  const MayflyKey *keys = mayfly_field_editor_begin (editor, &count);

  for (guint i = 0; i < count; i++)
    {
      g_autoptr (GArray) runs = read_runs (editor, keys[i]);
      guint at = is_ordered (editor) ? runs->len : 0;

      while (at < runs->len && !json_node_equal (item, g_array_index (runs, Run, at).item))
        at++;
      g_array_insert_vals (runs, at, &(Run){ json_node_ref (item), 1 }, 1);
      mayfly_document_set (editor->document, keys[i], editor->path, runs_to_json (runs));
    }
  mayfly_field_editor_end (editor);
}

static void
add_line (WeightsEditor *self)
{
  MayflyFieldEditor *editor = &self->base;
  Line *line = g_new0 (Line, 1);
  /* Translators: a list's name and a place in it, such as "Shapes 2". */
  g_autofree char *name = g_strdup_printf (C_ ("list item", "%s %u"), editor->name, self->lines->len + 1);
  g_autofree char *weight = g_strdup_printf (_ ("Weight of %s"), name);
  g_autofree char *raise = g_strdup_printf (_ ("Move %s Up"), name);
  g_autofree char *remove = g_strdup_printf (_ ("Remove %s"), name);

  *line = (Line){
    .owner = self,
    .index = self->lines->len,
    .box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4),
    .picker = mayfly_choices_new_picker (editor, name),
    .weight = g_object_new (MAYFLY_TYPE_NUMBER_FIELD, "minimum", 1.0, "maximum", (double) MOST_WEIGHT, "integer", TRUE,
                            "unit", "×", "max-width-chars", 5, "tooltip-text", _ ("Weight"), NULL),
    .share = g_object_new (GTK_TYPE_LABEL, "width-chars", 5, "xalign", 1.0, NULL),
    .raise = mayfly_tool_button_new ("go-up-symbolic", raise),
    .remove = mayfly_tool_button_new ("window-close-symbolic", remove),
  };
  gtk_widget_set_hexpand (line->picker, TRUE);
  gtk_widget_add_css_class (line->share, "share");
  gtk_widget_set_visible (line->raise, is_ordered (editor));
  gtk_widget_set_sensitive (line->raise, line->index > 0);
  gtk_accessible_update_property (GTK_ACCESSIBLE (line->weight), GTK_ACCESSIBLE_PROPERTY_LABEL, weight, -1);

  GtkWidget *parts[] = { line->picker, line->weight, line->share, line->raise, line->remove };
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    gtk_box_append (GTK_BOX (line->box), parts[i]);
  gtk_widget_insert_before (line->box, editor->below, self->more);
  g_ptr_array_add (self->lines, line);

  g_signal_connect_swapped (line->picker, "picked", G_CALLBACK (on_choice_picked), line);
  g_signal_connect_swapped (line->weight, "value-entered", G_CALLBACK (on_weight_entered), line);
  g_signal_connect_swapped (line->weight, "refused", G_CALLBACK (mayfly_field_editor_refuse), editor);
  g_signal_connect_swapped (line->weight, "retried", G_CALLBACK (mayfly_field_editor_forgive), editor);
  g_signal_connect_swapped (line->weight, "drag-began", G_CALLBACK (mayfly_field_editor_begin_drag), editor);
  g_signal_connect_swapped (line->weight, "drag-ended", G_CALLBACK (mayfly_field_editor_end_drag), editor);
  g_signal_connect_swapped (line->raise, "clicked", G_CALLBACK (on_raise), line);
  g_signal_connect_swapped (line->remove, "clicked", G_CALLBACK (on_remove), line);
}

static void
show_run (Line *line, const Run *run, guint total, gboolean is_last_left)
{
  MayflyFieldEditor *editor = &line->owner->base;
  gboolean is_text = json_node_get_value_type (run->item) == G_TYPE_STRING;
  /* Translators: a percentage. */
  g_autofree char *share = g_strdup_printf (_ ("%.0f%%"), 100.0 * run->weight / total);

  mayfly_choices_show (editor, MAYFLY_PICKER (line->picker), is_text ? json_node_get_string (run->item) : "?");
  mayfly_number_field_set_value (MAYFLY_NUMBER_FIELD (line->weight), run->weight);
  mayfly_label_update (GTK_LABEL (line->share), share);
  gtk_widget_set_sensitive (line->remove, !is_last_left || !(editor->field->flags & MF_FIELD_NOT_EMPTY));
}

static void
refresh (MayflyFieldEditor *editor)
{
  WeightsEditor *self = (WeightsEditor *) editor;
  g_autoptr (GArray) runs = read_runs (editor, mayfly_subject_get_first (editor->subject));
  gboolean mixed;
  guint total = 0;

  mayfly_subject_get (editor->subject, editor->path, &mixed);
  for (guint i = 0; i < runs->len; i++)
    total += g_array_index (runs, Run, i).weight;

  guint shown = mixed ? 0 : MIN (runs->len, self->most_lines);
  while (self->lines->len < shown)
    add_line (self);
  for (guint i = 0; i < self->lines->len; i++)
    {
      Line *line = self->lines->pdata[i];

      gtk_widget_set_visible (line->box, i < shown);
      if (i < shown)
        show_run (line, &g_array_index (runs, Run, i), total, runs->len == 1);
    }
  gtk_widget_set_visible (self->more, !mixed && shown < runs->len);
  mayfly_picker_show_choice (MAYFLY_PICKER (editor->beside), NULL, mixed ? _ ("Mixed; add to each") : _ ("Add"),
                             "list-add-symbolic");
}

static void
on_more (WeightsEditor *self)
{
  self->most_lines += LINES_AT_ONCE;
  refresh (&self->base);
}

static void
build (MayflyFieldEditor *editor)
{
  WeightsEditor *self = (WeightsEditor *) editor;
  g_autofree char *add = g_strdup_printf (_ ("Add to %s"), editor->name);

  self->lines = g_ptr_array_new_with_free_func (g_free);
  self->most_lines = LINES_AT_ONCE;
  self->more = gtk_button_new_with_label (_ ("Show More"));
  editor->beside = editor->component[0] = mayfly_choices_new_picker (editor, add);
  editor->below = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gtk_widget_add_css_class (editor->beside, "flat");
  gtk_widget_add_css_class (editor->below, "weights");
  gtk_box_append (GTK_BOX (editor->below), self->more);
  g_signal_connect_swapped (editor->beside, "picked", G_CALLBACK (on_added), editor);
  g_signal_connect_swapped (self->more, "clicked", G_CALLBACK (on_more), self);
}

static void
commit (MayflyFieldEditor *editor)
{
  WeightsEditor *self = (WeightsEditor *) editor;

  for (guint i = 0; i < self->lines->len; i++)
    mayfly_number_field_commit (MAYFLY_NUMBER_FIELD (((Line *) self->lines->pdata[i])->weight));
}

static void
clear (MayflyFieldEditor *editor)
{
  g_ptr_array_unref (((WeightsEditor *) editor)->lines);
}

const MayflyFieldEditorKind mayfly_weights_editor = { sizeof (WeightsEditor), build, refresh, commit, clear };
