/* Shows slow work, and the forecast's figures. */

#include "config.h"

#include "panels/timeline/work-status.h"

#include <glib/gi18n.h>

#include "panels/timeline/time-text.h"

struct _MayflyWorkStatus
{
  GtkBox parent_instance;

  MayflyPreview *preview;
  GtkWidget *work, *work_label, *work_bar;
  GtkWidget *result, *unbounded, *peak_label, *worst_button;
  GtkWidget *forecast_button;
};

G_DEFINE_FINAL_TYPE (MayflyWorkStatus, mayfly_work_status, GTK_TYPE_BOX)

static gboolean
show_work (MayflyWorkStatus *self)
{
  MayflyChartData *chart_data = mayfly_preview_get_chart_data (self->preview);
  const struct
  {
    const char *label;
    double progress;
  } works[] = {
    { _ ("Seeking…"), mayfly_preview_get_progress (self->preview) },
    { _ ("Following it…"), mayfly_preview_get_story_progress (self->preview) },
    { _ ("Charting…"), mayfly_chart_data_get_recording_progress (chart_data) },
    { _ ("Forecasting…"), mayfly_chart_data_get_forecast_progress (chart_data) },
    { _ ("Mapping heat…"), mayfly_chart_data_get_heat_progress (chart_data) },
  };

  for (guint i = 0; i < G_N_ELEMENTS (works); i++)
    if (works[i].progress >= 0)
      {
        gtk_label_set_text (GTK_LABEL (self->work_label), works[i].label);
        gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->work_bar), works[i].progress);
        return TRUE;
      }
  return FALSE;
}

static void
show_forecast (MayflyWorkStatus *self, const MfForecast *forecast)
{
  g_autofree char *least = mayfly_count_format (forecast->peak.min);
  g_autofree char *median = mayfly_count_format (forecast->peak.median);
  g_autofree char *most = mayfly_count_format (forecast->peak.max);
  g_autofree char *when = mayfly_time_format ((double) forecast->worst_tick / forecast->tick_rate);
  g_autofree char *peak = forecast->peak.min == forecast->peak.max ? g_strdup_printf (_ ("Peak %s"), most)
                                                                   : g_strdup_printf (_ ("Peak %s–%s"), least, most);
  g_autofree char *peak_help =
      g_strdup_printf (ngettext ("Over %u seed the population peaks at %s to %s, typically %s",
                                 "Over %u seeds the population peaks at %s to %s, typically %s", forecast->seed_count),
                       forecast->seed_count, least, most, median);
  g_autofree char *worst_help = g_strdup_printf (_ ("Show seed %u at its peak, at %s"), forecast->worst_seed, when);

  gtk_label_set_text (GTK_LABEL (self->peak_label), peak);
  gtk_widget_set_tooltip_text (self->peak_label, peak_help);
  gtk_widget_set_tooltip_text (self->worst_button, worst_help);
  gtk_widget_set_visible (self->unbounded, forecast->unbounded);
}

static void
update (MayflyWorkStatus *self)
{
  MayflyChartData *chart_data = mayfly_preview_get_chart_data (self->preview);
  const MfForecast *forecast = mayfly_chart_data_get_forecast (chart_data);
  MayflyForecastState state = mayfly_chart_data_get_forecast_state (chart_data);
  gboolean working = show_work (self);

  if (forecast != NULL)
    show_forecast (self, forecast);
  gtk_widget_set_visible (self->work, working);
  gtk_widget_set_visible (self->result, !working && forecast != NULL);
  gtk_widget_set_sensitive (self->result, state == MAYFLY_FORECAST_READY);
  gtk_widget_set_visible (self->forecast_button, !working && state == MAYFLY_FORECAST_ON_REQUEST);
}

void
mayfly_work_status_set_preview (MayflyWorkStatus *self, MayflyPreview *preview)
{
  g_return_if_fail (MAYFLY_IS_WORK_STATUS (self) && self->preview == NULL);

  self->preview = g_object_ref (preview);
  g_signal_connect_object (preview, "notify::progress", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (preview, "notify::story-progress", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (mayfly_preview_get_chart_data (preview), "changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  update (self);
}

static void
mayfly_work_status_dispose (GObject *object)
{
  g_clear_object (&MAYFLY_WORK_STATUS (object)->preview);
  G_OBJECT_CLASS (mayfly_work_status_parent_class)->dispose (object);
}

static void
mayfly_work_status_class_init (MayflyWorkStatusClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = mayfly_work_status_dispose;
  gtk_widget_class_set_css_name (widget_class, "workstatus");
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/timeline/work-status.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyWorkStatus, work);
  gtk_widget_class_bind_template_child (widget_class, MayflyWorkStatus, work_label);
  gtk_widget_class_bind_template_child (widget_class, MayflyWorkStatus, work_bar);
  gtk_widget_class_bind_template_child (widget_class, MayflyWorkStatus, result);
  gtk_widget_class_bind_template_child (widget_class, MayflyWorkStatus, unbounded);
  gtk_widget_class_bind_template_child (widget_class, MayflyWorkStatus, peak_label);
  gtk_widget_class_bind_template_child (widget_class, MayflyWorkStatus, worst_button);
  gtk_widget_class_bind_template_child (widget_class, MayflyWorkStatus, forecast_button);
}

static void
mayfly_work_status_init (MayflyWorkStatus *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
