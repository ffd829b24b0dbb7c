/* Edits a curve or a gradient: a picker of presets, the keys on their track, and the current key's numbers. */

#include "config.h"

#include "panels/fields/field-editor-private.h"
#include "panels/fields/ramps.h"
#include "widgets/color-field.h"
#include "widgets/number-field.h"
#include "widgets/number-text.h"
#include "widgets/picker.h"
#include "widgets/ramp-track.h"

#include <glib/gi18n.h>

typedef struct
{
  MayflyFieldEditor base;
  MayflyRampTrack *track;
  GtkWidget *progress;
  GtkWidget *value; /* a number field or a colour field */
  GtkWidget *remove;
} RampEditor;

static void
show_current (RampEditor *self)
{
  MayflyRampKey key = mayfly_ramp_track_get_current (self->track);

  mayfly_number_field_set_value (MAYFLY_NUMBER_FIELD (self->progress), mayfly_number_snap (100 * key.progress, 1e-6));
  if (MAYFLY_IS_COLOR_FIELD (self->value))
    mayfly_color_field_show (MAYFLY_COLOR_FIELD (self->value), (GdkRGBA){ key.value[0], key.value[1], key.value[2], 1 },
                             NULL);
  else
    mayfly_number_field_set_value (MAYFLY_NUMBER_FIELD (self->value), key.value[0]);
  gtk_widget_set_sensitive (self->remove, mayfly_ramp_track_get_ramp (self->track)->count > 1);
}

static void
show_preset (RampEditor *self, const MayflyRamp *ramp)
{
  MayflyRamp preset;
  const char *name;

  for (guint i = 0; (name = mayfly_ramp_get_preset (self->base.field, i, &preset)) != NULL; i++)
    if (mayfly_ramp_equal (ramp, &preset))
      break;
  mayfly_picker_show_choice (MAYFLY_PICKER (self->base.beside), name ?: "custom", name ?: C_ ("preset", "Custom"),
                             NULL);
}

/* Nodes whose keys differ show none, and a preset gives them all the same. */
static void
refresh (MayflyFieldEditor *editor)
{
  RampEditor *self = (RampEditor *) editor;
  gboolean mixed;
  MayflyRamp ramp = mayfly_ramp_from_json (editor->field, mayfly_subject_get (editor->subject, editor->path, &mixed));
  gboolean shown = !mixed && ramp.count > 0;

  if (!shown && gtk_widget_get_focus_child (editor->below) != NULL)
    gtk_widget_grab_focus (editor->beside);
  gtk_widget_set_visible (editor->below, shown);
  if (!shown)
    {
      mayfly_picker_show_choice (MAYFLY_PICKER (editor->beside), NULL, mixed ? _ ("Mixed") : C_ ("preset", "None"),
                                 NULL);
      return;
    }
  mayfly_ramp_track_set_ramp (self->track, &ramp);
  show_preset (self, &ramp);
  show_current (self);
}

static void
on_fill (RampEditor *self, MayflyPicker *picker)
{
  MayflyRamp preset;
  const char *name;

  mayfly_picker_add (picker, "", C_ ("preset", "None"), NULL, NULL);
  for (guint i = 0; (name = mayfly_ramp_get_preset (self->base.field, i, &preset)) != NULL; i++)
    mayfly_picker_add (picker, name, name, NULL, NULL);
}

static void
on_picked (RampEditor *self, const char *picked)
{
  MayflyRamp preset;
  const char *name;

  for (guint i = 0; (name = mayfly_ramp_get_preset (self->base.field, i, &preset)) != NULL; i++)
    if (g_str_equal (name, picked))
      break;
  mayfly_field_editor_set (&self->base, name != NULL ? mayfly_ramp_to_json (self->base.field, &preset) : NULL);
}

static void
on_edited (RampEditor *self, gboolean stepping)
{
  if (stepping)
    mayfly_document_coalesce (self->base.document, self->track);
  mayfly_field_editor_set (&self->base,
                           mayfly_ramp_to_json (self->base.field, mayfly_ramp_track_get_ramp (self->track)));
}

static void
on_full (RampEditor *self)
{
  g_autofree char *reason = g_strdup_printf (
      ngettext ("There can be at most %d key.", "There can be at most %d keys.", MF_MAX_KEYS), MF_MAX_KEYS);

  mayfly_field_editor_refuse (&self->base, reason);
}

static void
on_number_entered (RampEditor *self, double number, GtkWidget *field)
{
  MayflyRampKey key = mayfly_ramp_track_get_current (self->track);

  if (field == self->progress)
    key.progress = mayfly_number_snap (number / 100, 1e-8);
  else
    key.value[0] = number;
  if (mayfly_number_field_is_stepping (MAYFLY_NUMBER_FIELD (field)))
    mayfly_document_coalesce (self->base.document, field);
  mayfly_ramp_track_change_current (self->track, key);
}

static void
on_color_entered (RampEditor *self, const GdkRGBA *color)
{
  if (color != NULL)
    mayfly_ramp_track_change_current (self->track,
                                      (MayflyRampKey){ mayfly_ramp_track_get_current (self->track).progress,
                                                       { color->red, color->green, color->blue } });
}

static GtkWidget *
new_number_field (RampEditor *self, const char *name, double most, double step, const char *unit)
{
  GtkWidget *field = g_object_new (MAYFLY_TYPE_NUMBER_FIELD, "minimum", 0.0, "maximum", most, "step", step, "unit",
                                   unit, "tooltip-text", name, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (field), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  g_signal_connect_swapped (field, "value-entered", G_CALLBACK (on_number_entered), self);
  mayfly_field_editor_follow_refusals (&self->base, field);
  mayfly_field_editor_follow_drags (&self->base, field);
  return field;
}

static GtkWidget *
new_key_line (RampEditor *self)
{
  const MfField *number = &self->base.field->item->members[1];
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *fields = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 4, "hexpand", TRUE, NULL);
  GtkWidget *add = mayfly_tool_button_new ("list-add-symbolic", _ ("Add a Key"));

  self->progress = new_number_field (self, _ ("Progress of the Key"), 100, 1, "%");
  if (self->base.field->flags & MF_FIELD_GRADIENT)
    {
      self->value = mayfly_color_field_new (_ ("Colour of the Key"));
      g_signal_connect_swapped (self->value, "color-entered", G_CALLBACK (on_color_entered), self);
      mayfly_field_editor_follow_refusals (&self->base, self->value);
    }
  else
    self->value = new_number_field (self, _ ("Value of the Key"), number->max, 0.05, "×");
  self->remove = mayfly_tool_button_new ("list-remove-symbolic", _ ("Remove the Key"));
  g_signal_connect_swapped (add, "clicked", G_CALLBACK (mayfly_ramp_track_add_key), self->track);
  g_signal_connect_swapped (self->remove, "clicked", G_CALLBACK (mayfly_ramp_track_remove_key), self->track);

  gtk_box_append (GTK_BOX (fields), self->progress);
  gtk_box_append (GTK_BOX (fields), self->value);
  gtk_box_append (GTK_BOX (line), fields);
  gtk_box_append (GTK_BOX (line), add);
  gtk_box_append (GTK_BOX (line), self->remove);
  return line;
}

static void
build (MayflyFieldEditor *editor)
{
  RampEditor *self = (RampEditor *) editor;
  GtkWidget *track = editor->field->flags & MF_FIELD_GRADIENT
                         ? mayfly_ramp_track_new_gradient (editor->name)
                         : mayfly_ramp_track_new_curve (editor->name, editor->field->item->members[1].max);

  editor->beside = editor->component[0] = mayfly_picker_new (editor->name);
  g_signal_connect_swapped (editor->beside, "fill", G_CALLBACK (on_fill), self);
  g_signal_connect_swapped (editor->beside, "picked", G_CALLBACK (on_picked), self);

  self->track = MAYFLY_RAMP_TRACK (track);
  g_signal_connect_swapped (track, "edited", G_CALLBACK (on_edited), self);
  g_signal_connect_swapped (track, "chosen", G_CALLBACK (show_current), self);
  g_signal_connect_swapped (track, "full", G_CALLBACK (on_full), self);
  mayfly_field_editor_follow_drags (editor, track);

  editor->below = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);
  gtk_widget_add_css_class (editor->below, "ramp");
  gtk_box_append (GTK_BOX (editor->below), track);
  gtk_box_append (GTK_BOX (editor->below), new_key_line (self));
}

static void
commit (MayflyFieldEditor *editor)
{
  RampEditor *self = (RampEditor *) editor;

  mayfly_number_field_commit (MAYFLY_NUMBER_FIELD (self->progress));
  if (MAYFLY_IS_COLOR_FIELD (self->value))
    mayfly_color_field_commit (MAYFLY_COLOR_FIELD (self->value));
  else
    mayfly_number_field_commit (MAYFLY_NUMBER_FIELD (self->value));
  mayfly_ramp_track_commit (self->track);
}

const MayflyFieldEditorKind mayfly_ramp_editor = { sizeof (RampEditor), build, refresh, commit };
