/* The head of the lifecycle section. */

#include "config.h"

#include "panels/inspector/life-summary.h"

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
  MayflyRange phases[3];
};

G_DEFINE_FINAL_TYPE (MayflyLifeSummary, mayfly_life_summary, GTK_TYPE_BOX)

/* Of several zones: the least and the most that any of them allows. */
static void
read_phases (MayflyLifeSummary *self, MayflyRange phases[3])
{
  static const char *const paths[] = { "spawn/lifecycle/growing", "spawn/lifecycle/adult", "spawn/lifecycle/dying" };

  for (int phase = 0; phase < 3; phase++)
    {
      MayflyReading reading = mayfly_subject_read (self->subject, paths[phase]);
      phases[phase] = (MayflyRange){ { reading.least, reading.most } };
    }
}

static MfSpawnDefinition
make_spawn (const MayflyRange phases[3])
{
  return (MfSpawnDefinition){ .lifecycle = { { phases[0].end[0], phases[0].end[1] },
                                             { phases[1].end[0], phases[1].end[1] },
                                             { phases[2].end[0], phases[2].end[1] } } };
}

static void
paint_envelope (MayflyLifeSummary *self)
{
  const MfColor *phases = mayfly_palette_get_current ()->phases;
  MfSpawnDefinition spawn = make_spawn (self->phases);
  GdkRGBA colors[3];

  for (int i = 0; i < 3; i++)
    colors[i] = mayfly_color_to_rgba (phases[i], 1);
  mayfly_envelope_set_phases (self->envelope, self->phases, colors, mf_spawn_never_dies (&spawn));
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

static void
refresh (MayflyLifeSummary *self)
{
  MayflyRange phases[3];

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || mayfly_subject_get_first (self->subject) == MAYFLY_LEVEL_KEY)
    return;

  gboolean changed = FALSE;
  read_phases (self, phases);
  for (int i = 0; i < 3; i++)
    {
      changed |= phases[i].end[0] != self->phases[i].end[0] || phases[i].end[1] != self->phases[i].end[1];
      self->phases[i] = phases[i];
    }
  if (changed)
    paint_envelope (self);

  MfSpawnDefinition spawn = make_spawn (phases);
  say (self->span, mayfly_life_words_for_span (&spawn));
  say_population (self);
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
  g_type_ensure (MAYFLY_TYPE_ENVELOPE);
  gtk_widget_class_set_css_name (widget_class, "lifesummary");
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/inspector/life-summary.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyLifeSummary, envelope);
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
  paint_envelope (self);
  g_signal_connect_after (self, "map", G_CALLBACK (refresh), NULL);
  g_signal_connect_object (subject, "changed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (paint_envelope), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
