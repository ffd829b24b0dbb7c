/* Edits a colour; and a spawn's ranges of hue, saturation and value, as one colour and how much it varies. */

#include "config.h"

#include "document/edits.h"
#include "panels/fields/field-editor-private.h"
#include "widgets/color-field.h"
#include "widgets/color-range.h"

#include <glib/gi18n.h>
#include <math.h>

static void
build_field (MayflyFieldEditor *editor, GCallback on_entered)
{
  editor->beside = editor->component[0] = mayfly_color_field_new (editor->name);
  g_signal_connect_swapped (editor->beside, "color-entered", on_entered, editor);
  mayfly_field_editor_follow_refusals (editor, editor->beside);
}

/* One colour */

static void
on_entered (MayflyFieldEditor *editor, const GdkRGBA *color)
{
  JsonNode *json = NULL;

  if (color != NULL)
    json = mf_field_new_json (editor->field, &(MfValue){ { roundf (color->red * 255), roundf (color->green * 255),
                                                           roundf (color->blue * 255) } });
  mayfly_field_editor_set (editor, json);
}

static void
build (MayflyFieldEditor *editor)
{
  build_field (editor, G_CALLBACK (on_entered));
}

static void
refresh (MayflyFieldEditor *editor)
{
  MayflyReading reading = mayfly_subject_read (editor->subject, editor->path);
  const double *bytes = reading.value.numbers;

  mayfly_color_field_show (MAYFLY_COLOR_FIELD (editor->beside),
                           (GdkRGBA){ bytes[0] / 255, bytes[1] / 255, bytes[2] / 255, 1 },
                           reading.mixed[0] ? _ ("Mixed")
                           : reading.unset  ? _ ("Not set")
                                            : NULL);
}

static void
commit (MayflyFieldEditor *editor)
{
  mayfly_color_field_commit (MAYFLY_COLOR_FIELD (editor->beside));
}

const MayflyFieldEditorKind mayfly_color_editor = { sizeof (MayflyFieldEditor), build, refresh, commit };

/* A varied colour. The first three members of its field are the channels. */

typedef struct
{
  MayflyFieldEditor base;
  MayflyRangeSlider *variation;
} VariedEditor;

static char *
path_of_channel (const MayflyFieldEditor *editor, int channel)
{
  return g_strconcat (editor->path, "/", editor->field->members[channel].key, NULL);
}

static gboolean
read_color (const MayflyFieldEditor *editor, MayflyKey key, MayflyVariedColor *color)
{
  MayflyRange channels[3];

  for (int channel = 0; channel < 3; channel++)
    {
      g_autofree char *path = path_of_channel (editor, channel);
      MfValue value = mayfly_document_read (editor->document, key, path);

      channels[channel] = (MayflyRange){ { value.numbers[0], value.numbers[1] } };
    }
  return mayfly_varied_color_from_ranges (channels, color);
}

/* Gives each node the colour @picked, or else the slider's variation, and leaves it the other. Ranges that were not
 * made here have no variation to keep, so a colour that is picked for them is shown just as it is. */
static void
change_colors (VariedEditor *self, const GdkRGBA *picked)
{
  MayflyFieldEditor *editor = &self->base;
  double variation = mayfly_range_slider_get_range (self->variation).end[0];
  guint count;
  const MayflyKey *keys = mayfly_field_editor_begin (editor, &count);

  for (guint i = 0; i < count; i++)
    {
      MayflyVariedColor color;
      MayflyRange channels[3];
      gboolean exact = read_color (editor, keys[i], &color);

      if (picked != NULL)
        color = mayfly_varied_color_new (*picked, exact ? color.variation : 0);
      else
        color.variation = variation;
      mayfly_varied_color_to_ranges (color, channels);
      for (int channel = 0; channel < 3; channel++)
        {
          g_autofree char *path = path_of_channel (editor, channel);

          mayfly_document_set_value (editor->document, keys[i], path,
                                     &(MfValue){ { channels[channel].end[0], channels[channel].end[1] } });
        }
    }
  mayfly_field_editor_end (editor);
}

static void
on_varied_entered (VariedEditor *self, const GdkRGBA *color)
{
  if (color != NULL)
    change_colors (self, color);
}

static void
on_variation_moved (VariedEditor *self)
{
  if (!mayfly_document_in_transaction (self->base.document))
    mayfly_document_coalesce (self->base.document, self->variation);
  change_colors (self, NULL);
}

static void
build_varied (MayflyFieldEditor *editor)
{
  VariedEditor *self = (VariedEditor *) editor;
  GtkWidget *slider = mayfly_range_slider_new (_ ("Variation"), (MayflyRangeScale){ 0, 1 }, TRUE);

  build_field (editor, G_CALLBACK (on_varied_entered));
  self->variation = MAYFLY_RANGE_SLIDER (slider);
  gtk_widget_set_hexpand (slider, TRUE);
  g_signal_connect_swapped (slider, "moved", G_CALLBACK (on_variation_moved), self);
  mayfly_field_editor_follow_drags (editor, slider);

  editor->below = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  gtk_widget_add_css_class (editor->below, "variation");
  gtk_widget_set_tooltip_text (editor->below,
                               _ ("How far shapes stray from this colour. It sets the three ranges below."));
  gtk_box_append (GTK_BOX (editor->below), gtk_label_new (_ ("Variation")));
  gtk_box_append (GTK_BOX (editor->below), slider);
}

static void
refresh_varied (MayflyFieldEditor *editor)
{
  VariedEditor *self = (VariedEditor *) editor;
  MayflyVariedColor color;
  gboolean exact = read_color (editor, mayfly_subject_get_first (editor->subject), &color);
  gboolean mixed = FALSE;

  for (int channel = 0; channel < 3; channel++)
    {
      g_autofree char *path = path_of_channel (editor, channel);
      MayflyReading reading = mayfly_subject_read (editor->subject, path);

      mixed |= reading.mixed[0] || reading.mixed[1];
    }
  mayfly_color_field_show (MAYFLY_COLOR_FIELD (editor->beside), mayfly_varied_color_get_rgba (color),
                           mixed                            ? _ ("Mixed")
                           : !exact && color.variation == 1 ? _ ("Many colours")
                                                            : NULL);
  mayfly_range_slider_set_range (self->variation, (MayflyRange){ { color.variation, color.variation } });
  mayfly_range_slider_set_mixed (self->variation, mixed || !exact, FALSE);
}

static void
commit_varied (MayflyFieldEditor *editor)
{
  commit (editor);
  mayfly_range_slider_commit (((VariedEditor *) editor)->variation);
}

/* The channels have rows of their own. */
static gboolean
reveal_varied (MayflyFieldEditor *editor, const char *path)
{
  return FALSE;
}

const MayflyFieldEditorKind mayfly_varied_color_editor = {
  sizeof (VariedEditor), build_varied, refresh_varied, commit_varied, .reveal = reveal_varied,
};
