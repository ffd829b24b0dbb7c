/* Puts the timeline panel together, and keeps its fields and the preview in step. */

#include "config.h"

#include "panels/timeline/timeline.h"

#include <glib/gi18n.h>
#include <math.h>

#include "document/compiled.h"
#include "document/edits.h"
#include "panels/timeline/chart.h"
#include "panels/timeline/story-card.h"
#include "panels/timeline/time-text.h"
#include "panels/timeline/work-status.h"
#include "widgets/number-field.h"
#include "widgets/number-text.h"
#include "widgets/stylesheet.h"

#define COMPLAINT_SECONDS 6

struct _MayflyTimeline
{
  GtkBox parent_instance;

  MayflyDocument *document;
  MayflyPreview *preview;
  guint complaint_timeout;

  GtkWidget *play_button, *speed_button, *complaint, *loop_offer;
  GtkLabel *loop_label;
  MayflyNumberField *time_field, *length_field, *seed_field;
  MayflyWorkStatus *status;
  MayflyChart *chart;
  MayflyStoryCard *story;
};

G_DEFINE_FINAL_TYPE (MayflyTimeline, mayfly_timeline, GTK_TYPE_BOX)

static gboolean
withdraw_complaint (void *data)
{
  MayflyTimeline *self = data;

  g_clear_handle_id (&self->complaint_timeout, g_source_remove);
  gtk_label_set_text (GTK_LABEL (self->complaint), "");
  gtk_widget_set_tooltip_text (self->complaint, NULL);
  return G_SOURCE_REMOVE;
}

static void
complain (MayflyTimeline *self, const char *reason)
{
  withdraw_complaint (self);
  gtk_label_set_text (GTK_LABEL (self->complaint), reason);
  gtk_widget_set_tooltip_text (self->complaint, reason);
  self->complaint_timeout = g_timeout_add_seconds (COMPLAINT_SECONDS, withdraw_complaint, self);
}

static void
show_time (MayflyTimeline *self)
{
  double precision = mayfly_preview_get_playing (self->preview) ? 0.1 : 0.001;
  double time = mayfly_number_snap (mayfly_preview_get_time (self->preview), precision);

  if (time != mayfly_number_field_get_value (self->time_field))
    mayfly_number_field_set_value (self->time_field, time);
}

static void
offer_loop (MayflyTimeline *self)
{
  double stored = mayfly_preview_get_stored_length (self->preview);
  g_autofree char *length = mayfly_time_format (stored);
  /* Translators: %s is a time, such as "60 s". */
  g_autofree char *label = g_strdup_printf (_ ("Loop the First %s"), length);

  gtk_label_set_text (self->loop_label, label);
  gtk_widget_set_visible (self->loop_offer, mayfly_preview_get_playing (self->preview)
                                                && !mayfly_preview_get_looping (self->preview)
                                                && mayfly_preview_get_length (self->preview) > stored);
}

static void
show_settings (MayflyTimeline *self)
{
  gboolean playing = mayfly_preview_get_playing (self->preview);
  g_autofree char *speed = mayfly_number_format (mayfly_preview_get_speed (self->preview), 3);
  /* Translators: how many times as fast as real time. */
  g_autofree char *speed_label = g_strdup_printf (_ ("%s×"), speed);
  const char *play_label = playing ? _ ("Pause") : _ ("Play");

  gtk_button_set_icon_name (GTK_BUTTON (self->play_button),
                            playing ? "media-playback-pause-symbolic" : "media-playback-start-symbolic");
  gtk_widget_set_tooltip_text (self->play_button, play_label);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->play_button), GTK_ACCESSIBLE_PROPERTY_LABEL, play_label, -1);
  gtk_label_set_text (GTK_LABEL (gtk_menu_button_get_child (GTK_MENU_BUTTON (self->speed_button))), speed_label);
  mayfly_number_field_set_value (self->seed_field, mayfly_preview_get_seed (self->preview));
  mayfly_number_field_set_value (self->length_field, mayfly_preview_get_length (self->preview));
  offer_loop (self);
  show_time (self);
}

/* Complains, and returns FALSE, unless a number of seconds is from @least to the end of the simulation. */
static gboolean
check_seconds (MayflyTimeline *self, double seconds, int least)
{
  int most = MF_TICK_MAX / mf_level_get_tick_rate (mayfly_document_get_level (self->document));
  gboolean valid = seconds >= least && seconds <= most;
  g_autofree char *reason = g_strdup_printf (_ ("Enter a time from %d to %d seconds"), least, most);

  if (valid)
    withdraw_complaint (self);
  else
    complain (self, reason);
  return valid;
}

static void
enter_time (MayflyTimeline *self, double time)
{
  if (check_seconds (self, time, 0))
    mayfly_preview_seek (self->preview, time);
  show_time (self);
}

static void
enter_length (MayflyTimeline *self, double length)
{
  if (check_seconds (self, length, 1))
    {
      mayfly_document_coalesce (self->document, self->length_field);
      mayfly_document_begin_group (self->document, _ ("Change Timeline Length"));
      mayfly_document_set (self->document, MAYFLY_LEVEL_KEY, MAYFLY_PREVIEW_LENGTH_PATH,
                           json_node_init_double (json_node_alloc (), length));
      mayfly_document_end_group (self->document);
      mayfly_preview_set_length (self->preview, length);
    }
  show_settings (self);
}

static void
enter_seed (MayflyTimeline *self, double seed)
{
  if (seed >= 0 && seed <= G_MAXUINT32 && seed == floor (seed))
    {
      withdraw_complaint (self);
      mayfly_preview_set_seed (self->preview, (guint32) seed);
    }
  else
    complain (self, _ ("A seed is a whole number from 0 to 4294967295"));
  show_settings (self);
}

/* After Enter the keys go back to moving in time. */
static void
focus_chart (MayflyTimeline *self)
{
  gtk_widget_child_focus (GTK_WIDGET (self->chart), GTK_DIR_TAB_FORWARD);
}

static void
commit_length (MayflyTimeline *self)
{
  mayfly_number_field_commit (self->length_field);
}

static void
zoom (GtkWidget *widget, const char *action, GVariant *factor)
{
  mayfly_chart_zoom (MAYFLY_TIMELINE (widget)->chart, g_variant_get_double (factor));
}

static void
stack_by_zone (MayflyChart *chart, GParamSpec *pspec, GAction *action)
{
  g_autoptr (GVariant) state = g_action_get_state (action);

  mayfly_chart_set_by_zone (chart, g_variant_get_boolean (state));
}

void
mayfly_timeline_add_actions (MayflyTimeline *self, GActionMap *map)
{
  g_return_if_fail (MAYFLY_IS_TIMELINE (self));

  g_autoptr (GSimpleAction) action =
      g_simple_action_new_stateful ("chart-by-zone", NULL, g_variant_new_boolean (FALSE));

  g_signal_connect_object (action, "notify::state", G_CALLBACK (stack_by_zone), self->chart, G_CONNECT_SWAPPED);
  g_action_map_add_action (map, G_ACTION (action));
}

static void
mayfly_timeline_finalize (GObject *object)
{
  MayflyTimeline *self = MAYFLY_TIMELINE (object);

  g_clear_handle_id (&self->complaint_timeout, g_source_remove);
  g_clear_object (&self->preview);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (mayfly_timeline_parent_class)->finalize (object);
}

static void
mayfly_timeline_class_init (MayflyTimelineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mayfly_timeline_finalize;

  g_type_ensure (MAYFLY_TYPE_CHART);
  g_type_ensure (MAYFLY_TYPE_NUMBER_FIELD);
  g_type_ensure (MAYFLY_TYPE_STORY_CARD);
  g_type_ensure (MAYFLY_TYPE_WORK_STATUS);
  gtk_widget_class_set_css_name (widget_class, "timeline");
  gtk_widget_class_install_action (widget_class, "timeline.zoom", "d", zoom);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/timeline/timeline.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyTimeline, play_button);
  gtk_widget_class_bind_template_child (widget_class, MayflyTimeline, speed_button);
  gtk_widget_class_bind_template_child (widget_class, MayflyTimeline, complaint);
  gtk_widget_class_bind_template_child (widget_class, MayflyTimeline, loop_offer);
  gtk_widget_class_bind_template_child (widget_class, MayflyTimeline, loop_label);
  gtk_widget_class_bind_template_child (widget_class, MayflyTimeline, time_field);
  gtk_widget_class_bind_template_child (widget_class, MayflyTimeline, length_field);
  gtk_widget_class_bind_template_child (widget_class, MayflyTimeline, seed_field);
  gtk_widget_class_bind_template_child (widget_class, MayflyTimeline, status);
  gtk_widget_class_bind_template_child (widget_class, MayflyTimeline, chart);
  gtk_widget_class_bind_template_child (widget_class, MayflyTimeline, story);
  gtk_widget_class_bind_template_callback (widget_class, enter_time);
  gtk_widget_class_bind_template_callback (widget_class, enter_length);
  gtk_widget_class_bind_template_callback (widget_class, enter_seed);
  gtk_widget_class_bind_template_callback (widget_class, complain);
  gtk_widget_class_bind_template_callback (widget_class, focus_chart);
}

static void
mayfly_timeline_init (MayflyTimeline *self)
{
  mayfly_stylesheet_ensure (GTK_WIDGET (self), "/app/mayfly/Mayfly/timeline/timeline.css");
  gtk_widget_init_template (GTK_WIDGET (self));
  /* Like the chart, the buttons that move along it are never mirrored. */
  gtk_widget_set_direction (gtk_widget_get_parent (self->play_button), GTK_TEXT_DIR_LTR);
  for (GtkWidget *button = gtk_widget_get_first_child (gtk_widget_get_parent (self->play_button)); button != NULL;
       button = gtk_widget_get_next_sibling (button))
    gtk_widget_set_direction (gtk_button_get_child (GTK_BUTTON (button)), GTK_TEXT_DIR_LTR);
}

GtkWidget *
mayfly_timeline_new (MayflyDocument *document, MayflySelection *selection, MayflyPreview *preview)
{
  static const char *const settings[] = { "notify::playing", "notify::speed", "notify::seed", "notify::length",
                                          "notify::looping" };

  g_return_val_if_fail (MAYFLY_IS_DOCUMENT (document) && MAYFLY_IS_PREVIEW (preview), NULL);

  MayflyTimeline *self = g_object_new (MAYFLY_TYPE_TIMELINE, NULL);

  self->document = g_object_ref (document);
  self->preview = g_object_ref (preview);
  mayfly_chart_set_preview (self->chart, preview, selection);
  mayfly_work_status_set_preview (self->status, preview);
  mayfly_story_card_set_preview (self->story, preview, selection);
  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    g_signal_connect_object (preview, settings[i], G_CALLBACK (show_settings), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (preview, "notify::time", G_CALLBACK (show_time), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "flush", G_CALLBACK (commit_length), self, G_CONNECT_SWAPPED);
  show_settings (self);
  return GTK_WIDGET (self);
}
