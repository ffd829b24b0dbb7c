/* Edits a number, a range or a vector: a field for each number, and a slider where the field has a span. */

#include "config.h"

#include "document/edits.h"
#include "panels/fields/field-editor-private.h"
#include "widgets/color-range.h"
#include "widgets/number-field.h"
#include "widgets/number-text.h"

#include <glib/gi18n.h>

/* The least value offered where the minimum itself is out of bounds. */
#define JUST_ABOVE 0.001

static const char *const channel_paths[] = { "spawn/color/hue", "spawn/color/saturation", "spawn/color/value" };

typedef struct
{
  MayflyFieldEditor base;
  guint count;
  MayflyRangeSlider *slider; /* or NULL */
  GArray *origins;           /* during a drag: the MfValue that each node began with */
} NumberEditor;

static MayflyRange
range_of (const MfField *field, const MfValue *value)
{
  return (MayflyRange){ { value->numbers[0], value->numbers[field->type == MF_FIELD_RANGE] } };
}

/* Changes one number of each node's own value. A drag starts from where it began each time, so that the end of a range
 * that was pushed along comes back. */
static void
set_number (NumberEditor *self, guint index, double number)
{
  MayflyFieldEditor *editor = &self->base;
  guint count;
  const MayflyKey *keys = mayfly_field_editor_begin (editor, &count);

  for (guint i = 0; i < count; i++)
    {
      if (editor->field->type == MF_FIELD_NUMBER)
        {
          mayfly_document_set_number (editor->document, keys[i], editor->path, number);
          continue;
        }
      if (editor->field->type == MF_FIELD_RANGE && self->origins != NULL)
        mayfly_document_set_value (editor->document, keys[i], editor->path, &g_array_index (self->origins, MfValue, i));
      mayfly_document_set_component (editor->document, keys[i], editor->path, index, number);
    }
  mayfly_field_editor_end (editor);
}

static void
on_value_entered (NumberEditor *self, double number, GtkWidget *field)
{
  if (mayfly_number_field_is_stepping (MAYFLY_NUMBER_FIELD (field)))
    mayfly_document_coalesce (self->base.document, field);
  for (guint i = 0; i < self->count; i++)
    if (field == self->base.component[i])
      set_number (self, i, number);
}

static void
on_slider_moved (NumberEditor *self, int part)
{
  MayflyRange range = mayfly_range_slider_get_range (self->slider);

  if (self->origins == NULL)
    mayfly_document_coalesce (self->base.document, self->slider);
  if (part == MAYFLY_RANGE_WHOLE)
    mayfly_field_editor_set (&self->base,
                             mf_field_new_json (self->base.field, &(MfValue){ { range.end[0], range.end[1] } }));
  else
    set_number (self, part, range.end[part]);
}

static void
on_drag_began (NumberEditor *self)
{
  MayflyFieldEditor *editor = &self->base;
  guint count;
  const MayflyKey *keys = mayfly_subject_get_keys (editor->subject, &count);

  mayfly_field_editor_begin_drag (editor);
  g_clear_pointer (&self->origins, g_array_unref);
  self->origins = g_array_sized_new (FALSE, FALSE, sizeof (MfValue), count);
  for (guint i = 0; i < count; i++)
    {
      MfValue value = mayfly_document_read (editor->document, keys[i], editor->path);
      g_array_append_val (self->origins, value);
    }
}

static void
on_drag_ended (NumberEditor *self, gboolean keep)
{
  g_clear_pointer (&self->origins, g_array_unref);
  mayfly_field_editor_end_drag (&self->base, keep);
}

static void
follow_drags (NumberEditor *self, GtkWidget *control)
{
  g_signal_connect_swapped (control, "drag-began", G_CALLBACK (on_drag_began), self);
  g_signal_connect_swapped (control, "drag-ended", G_CALLBACK (on_drag_ended), self);
}

static gboolean
has_slider (const MfField *field)
{
  return field->type != MF_FIELD_VECTOR && field->slider_min < field->slider_max;
}

static double
step_of (const MfField *field)
{
  if (field->flags & MF_FIELD_WHOLE)
    return 1;
  if (has_slider (field))
    return MIN (mayfly_number_round_step ((field->slider_max - field->slider_min) / 40), 1);
  return field->unit != NULL && g_str_has_prefix (field->unit, "°") ? 1 : 0.1;
}

static char *
name_component (const MayflyFieldEditor *editor, guint index)
{
  if (editor->field->type == MF_FIELD_RANGE)
    return g_strdup_printf (index == 0 ? _ ("%s, minimum") : _ ("%s, maximum"), editor->name);
  if (editor->field->type == MF_FIELD_VECTOR)
    /* Translators: a vector's name and an axis, such as "Position X". */
    return g_strdup_printf (C_ ("vector component", "%s %c"), editor->name, 'X' + index);
  return g_strdup (editor->name);
}

static GtkWidget *
new_field (NumberEditor *self, guint index)
{
  static const char *const axis_styles[] = { "axis-x", "axis-y", "axis-z" };
  const MfField *field = self->base.field;
  gboolean is_vector = field->type == MF_FIELD_VECTOR;
  g_autofree char *name = name_component (&self->base, index);
  GtkWidget *widget = g_object_new (
      MAYFLY_TYPE_NUMBER_FIELD, "minimum", field->min + (field->flags & MF_FIELD_ABOVE_MIN ? JUST_ABOVE : 0), "maximum",
      field->max, "step", step_of (field), "integer", (field->flags & MF_FIELD_WHOLE) != 0, "unit",
      field->unit != NULL && !is_vector ? _ (field->unit) : NULL, "tooltip-text", self->count > 1 ? name : NULL, NULL);

  if (is_vector)
    gtk_widget_add_css_class (widget, axis_styles[index % 3]);
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  g_signal_connect_swapped (widget, "value-entered", G_CALLBACK (on_value_entered), self);
  mayfly_field_editor_follow_refusals (&self->base, widget);
  follow_drags (self, widget);
  return widget;
}

static void
build_slider (NumberEditor *self)
{
  const MfField *field = self->base.field;
  MayflyRangeScale scale = { field->slider_min, field->slider_max, (field->flags & MF_FIELD_WHOLE) != 0,
                             (field->flags & MF_FIELD_WRAPS) != 0 };
  GtkWidget *slider = mayfly_range_slider_new (self->base.name, scale, self->count == 1);

  self->slider = MAYFLY_RANGE_SLIDER (slider);
  g_signal_connect_swapped (slider, "moved", G_CALLBACK (on_slider_moved), self);
  follow_drags (self, slider);
  if (self->count == 1)
    gtk_box_prepend (GTK_BOX (self->base.beside), slider);
  else
    self->base.below = slider;
}

static void
build (MayflyFieldEditor *editor)
{
  NumberEditor *self = (NumberEditor *) editor;

  self->count = editor->field->type == MF_FIELD_VECTOR ? 3 : editor->field->type == MF_FIELD_RANGE ? 2 : 1;
  editor->beside = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 4, NULL);
  /* X, Y and Z keep their order in every language. */
  if (self->count == 3)
    gtk_widget_set_direction (editor->beside, GTK_TEXT_DIR_LTR);
  for (guint i = 0; i < self->count; i++)
    {
      editor->component[i] = new_field (self, i);
      gtk_box_append (GTK_BOX (editor->beside), editor->component[i]);
    }
  if (has_slider (editor->field))
    build_slider (self);
}

static void
paint_channel (NumberEditor *self, MayflyChannel channel)
{
  MayflyRange channels[3];

  for (int i = 0; i < 3; i++)
    {
      MfValue value =
          mayfly_document_read (self->base.document, mayfly_subject_get_first (self->base.subject), channel_paths[i]);
      channels[i] = range_of (self->base.field, &value);
    }
  mayfly_color_range_paint (channels, channel, self->slider);
}

static void
refresh (MayflyFieldEditor *editor)
{
  NumberEditor *self = (NumberEditor *) editor;
  MayflyReading reading = mayfly_subject_read (editor->subject, editor->path);

  for (guint i = 0; i < self->count; i++)
    {
      MayflyNumberField *field = MAYFLY_NUMBER_FIELD (editor->component[i]);

      if (reading.mixed[i] || reading.unset)
        mayfly_number_field_set_blank (field, !reading.unset ? _ ("Mixed") : self->count == 1 ? _ ("Not set") : "–");
      else
        mayfly_number_field_set_value (field, reading.value.numbers[i]);
    }
  if (self->slider == NULL)
    return;

  mayfly_range_slider_set_range (self->slider, range_of (editor->field, &reading.value));
  mayfly_range_slider_set_mixed (self->slider, reading.mixed[0] || reading.unset, reading.mixed[1]);
  for (int channel = 0; channel < 3; channel++)
    if (g_str_equal (editor->path, channel_paths[channel]))
      paint_channel (self, channel);
}

static void
commit (MayflyFieldEditor *editor)
{
  NumberEditor *self = (NumberEditor *) editor;

  for (guint i = 0; i < self->count; i++)
    mayfly_number_field_commit (MAYFLY_NUMBER_FIELD (editor->component[i]));
  if (self->slider != NULL)
    mayfly_range_slider_commit (self->slider);
}

static void
clear (MayflyFieldEditor *editor)
{
  g_clear_pointer (&((NumberEditor *) editor)->origins, g_array_unref);
}

const MayflyFieldEditorKind mayfly_number_editor = { sizeof (NumberEditor), build, refresh, commit, clear };
