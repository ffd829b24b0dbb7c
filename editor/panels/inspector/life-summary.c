/* The head of the lifecycle section: the life on its time axis, where its ranges are dragged, and what it means. */

#include "config.h"

#include "panels/inspector/life-summary.h"

#include "document/edits.h"
#include "panels/fields/ramps.h"
#include "panels/inspector/life-curve.h"
#include "panels/inspector/life-words.h"
#include "render/palette.h"
#include "widgets/envelope.h"
#include "widgets/stylesheet.h"

#include <adwaita.h>
#include <glib/gi18n.h>

struct _MayflyLifeSummary
{
  GtkBox parent_instance;

  MayflyEnvelope *envelope;
  GtkLabel *span;
  GtkLabel *population;
  MayflySubject *subject;

  MayflyLifeCurve curve;
  gboolean shows_opacity; /* whether the filled graph is of it, and the dashed line of the size */
};

static const char *const phase_paths[] = { "spawn/lifecycle/growing", "spawn/lifecycle/adult",
                                           "spawn/lifecycle/dying" };

G_DEFINE_FINAL_TYPE (MayflyLifeSummary, mayfly_life_summary, GTK_TYPE_BOX)

static MfSpawnDefinition
make_spawn (const MayflyRange phases[3])
{
  return (MfSpawnDefinition){ .lifecycle = { { phases[0].end[0], phases[0].end[1] },
                                             { phases[1].end[0], phases[1].end[1] },
                                             { phases[2].end[0], phases[2].end[1] } } };
}

static double
get_height (const double durations[3], double age, gboolean second, void *data)
{
  MayflyLifeSummary *self = data;
  gboolean opacity = self->shows_opacity != second;

  return mayfly_life_curve_sample (&self->curve, durations, age, opacity)
         / (opacity ? 1 : MAX (mayfly_ramp_get_peak (&self->curve.size), 1));
}

/* Zones whose curves differ are shown with none. */
static MayflyRamp
read_ramp (MayflyLifeSummary *self, const char *path)
{
  gboolean mixed;
  JsonNode *json = mayfly_subject_get (self->subject, path, &mixed);

  return mayfly_ramp_from_json (mf_field_find (mf_node_field (), path), mixed ? NULL : json);
}

static int
read_choice (MayflyLifeSummary *self, const char *path)
{
  return (int) mayfly_subject_read (self->subject, path).value.numbers[0];
}

static const char *
explain_graph (gboolean shows_opacity, gboolean has_second_line)
{
  if (has_second_line)
    return shows_opacity ? _ (
               "A shape’s opacity as it ages, in the shortest life and in the longest. The dashed line is its size.")
                         : _ ("A shape’s size as it ages, in the shortest life and in the longest. The dashed line is "
                              "its opacity.");
  return shows_opacity ? _ ("A shape’s opacity as it ages, in the shortest life and in the longest.")
                       : _ ("A shape’s size as it ages, in the shortest life and in the longest.");
}

/* The graph is of what presence changes, and of a curve if presence changes both. */
static void
show_life (MayflyLifeSummary *self, MayflyEnvelopeLife *life)
{
  MayflyLifeCurve *curve = &self->curve;

  *curve = (MayflyLifeCurve){
    .style = read_choice (self, "spawn/lifecycle/style"),
    .growing_easing = read_choice (self, "spawn/lifecycle/growing_easing"),
    .dying_easing = read_choice (self, "spawn/lifecycle/dying_easing"),
    .never_dies = life->never_dies,
    .size = read_ramp (self, "spawn/over_life/size"),
    .opacity = read_ramp (self, "spawn/over_life/opacity"),
  };
  self->shows_opacity = curve->style == MF_STYLE_FADE
                        || (curve->style == MF_STYLE_BOTH && curve->size.count == 0 && curve->opacity.count > 0);
  life->has_second_line = (self->shows_opacity ? curve->size : curve->opacity).count > 0;
  mayfly_envelope_set_life (self->envelope, life);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->envelope), explain_graph (self->shows_opacity, life->has_second_line));
}

/* Takes over @text. */
static void
say (GtkLabel *label, char *text)
{
  mayfly_label_update (label, text);
  g_free (text);
}

static void
say_population (MayflyLifeSummary *self)
{
  MayflyDocument *document = mayfly_subject_get_document (self->subject);
  MfLevel *level = mayfly_document_get_level (document);
  guint count;
  const MayflyKey *keys = mayfly_subject_get_keys (self->subject, &count);
  int node = mayfly_document_get_node_number (document, level, keys[0]);

  if (count > 1)
    say (self->population, g_strdup (_ ("This covers all the selected zones.")));
  else if (node != MF_NO_NODE && mf_level_get_definition (level)->nodes[node].spawn != NULL)
    say (self->population, mayfly_life_words_for_population (level, node));
  else
    say (self->population, g_strdup (""));
}

/* Of several zones, it shows the least and the most that any of them allows. */
static void
refresh (MayflyLifeSummary *self)
{
  MayflyEnvelopeLife life = { 0 };

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || mayfly_subject_get_first (self->subject) == MAYFLY_LEVEL_KEY)
    return;

  for (int phase = 0; phase < 3; phase++)
    {
      MayflyReading reading = mayfly_subject_read (self->subject, phase_paths[phase]);
      MayflyRangeSlider *slider = mayfly_envelope_get_slider (self->envelope, phase);

      life.phases[phase] = (MayflyRange){ { reading.least, reading.most } };
      life.colors[phase] = mayfly_color_to_rgba (mayfly_palette_get_current ()->phases[phase], 1);
      mayfly_range_slider_set_range (slider, life.phases[phase]);
      mayfly_range_slider_set_mixed (slider, reading.mixed[0], reading.mixed[1]);
    }

  MfSpawnDefinition spawn = make_spawn (life.phases);

  life.never_dies = mf_spawn_never_dies (&spawn);
  show_life (self, &life);
  say (self->span, mayfly_life_words_for_span (&spawn));
  say_population (self);
}

/* Editing */

static void
on_moved (MayflyLifeSummary *self, int part, MayflyRangeSlider *slider)
{
  MayflyDocument *document = mayfly_subject_get_document (self->subject);
  const char *path = g_object_get_data (G_OBJECT (slider), "path");
  MayflyReading reading = mayfly_subject_read (self->subject, path);
  MayflyRange range = mayfly_range_slider_get_range (slider);
  guint count;
  const MayflyKey *keys = mayfly_subject_get_keys (self->subject, &count);

  if (!mayfly_document_in_transaction (document))
    mayfly_document_coalesce (document, slider);
  mayfly_document_begin_group (document, _ ("Change Lifecycle"));
  for (guint i = 0; i < count; i++)
    if (reading.mixed[0] || reading.mixed[1])
      mayfly_document_set_component (document, keys[i], path, part, range.end[part]);
    else
      mayfly_document_set_value (document, keys[i], path, &(MfValue){ { range.end[0], range.end[1] } });
  mayfly_document_end_group (document);
}

static void
on_drag_began (MayflyLifeSummary *self)
{
  mayfly_document_begin_transaction (mayfly_subject_get_document (self->subject), _ ("Change Lifecycle"));
}

static void
on_drag_ended (MayflyLifeSummary *self, gboolean keep)
{
  (keep ? mayfly_document_commit_transaction
        : mayfly_document_cancel_transaction) (mayfly_subject_get_document (self->subject));
}

static void
commit (MayflyLifeSummary *self)
{
  for (int phase = 0; phase < 3; phase++)
    mayfly_range_slider_commit (mayfly_envelope_get_slider (self->envelope, phase));
}

static void
add_envelope (MayflyLifeSummary *self)
{
  const char *names[3];

  for (int phase = 0; phase < 3; phase++)
    names[phase] = _ (mf_field_find (mf_node_field (), phase_paths[phase])->label);
  self->envelope = MAYFLY_ENVELOPE (mayfly_envelope_new (names, get_height, self));
  gtk_box_prepend (GTK_BOX (self), GTK_WIDGET (self->envelope));
  for (int phase = 0; phase < 3; phase++)
    {
      MayflyRangeSlider *slider = mayfly_envelope_get_slider (self->envelope, phase);

      g_object_set_data (G_OBJECT (slider), "path", (gpointer) phase_paths[phase]);
      g_signal_connect_swapped (slider, "moved", G_CALLBACK (on_moved), self);
      g_signal_connect_swapped (slider, "drag-began", G_CALLBACK (on_drag_began), self);
      g_signal_connect_swapped (slider, "drag-ended", G_CALLBACK (on_drag_ended), self);
    }
}

static void
mayfly_life_summary_finalize (GObject *object)
{
  g_clear_object (&MAYFLY_LIFE_SUMMARY (object)->subject);
  G_OBJECT_CLASS (mayfly_life_summary_parent_class)->finalize (object);
}

static void
mayfly_life_summary_class_init (MayflyLifeSummaryClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mayfly_life_summary_finalize;
  gtk_widget_class_set_css_name (widget_class, "lifesummary");
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/inspector/life-summary.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyLifeSummary, span);
  gtk_widget_class_bind_template_child (widget_class, MayflyLifeSummary, population);
}

static void
mayfly_life_summary_init (MayflyLifeSummary *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
mayfly_life_summary_new (MayflySubject *subject)
{
  MayflyLifeSummary *self = g_object_new (MAYFLY_TYPE_LIFE_SUMMARY, NULL);

  self->subject = g_object_ref (subject);
  add_envelope (self);
  g_signal_connect_after (self, "map", G_CALLBACK (refresh), NULL);
  g_signal_connect_object (subject, "changed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (mayfly_subject_get_document (subject), "flush", G_CALLBACK (commit), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
