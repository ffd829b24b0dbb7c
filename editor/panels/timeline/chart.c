/* The chart as a widget: which stretch of time it shows, and the playhead over its backdrop. */

#include "config.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

#include "document/compiled.h"
#include "panels/timeline/chart-private.h"
#include "widgets/slider-handle.h"

#define MARGIN 10 /* at each side, so that the playhead can be grabbed at the ends */
#define HEIGHT 92
#define MIN_PLOT_HEIGHT 60
#define MIN_SPAN 0.2

G_DEFINE_FINAL_TYPE (MayflyChart, mayfly_chart, GTK_TYPE_WIDGET)

double
mayfly_chart_get_span (MayflyChart *self)
{
  return self->zoom_span > 0 ? self->zoom_span : mayfly_preview_get_length (self->preview);
}

static double
inner_width (MayflyChart *self)
{
  return MAX (gtk_widget_get_width (GTK_WIDGET (self)) - 2 * MARGIN, 1);
}

double
mayfly_chart_get_x (MayflyChart *self, double time)
{
  return MARGIN + (time - self->zoom_start) / mayfly_chart_get_span (self) * inner_width (self);
}

double
mayfly_chart_get_time (MayflyChart *self, double x)
{
  return self->zoom_start + (x - MARGIN) / inner_width (self) * mayfly_chart_get_span (self);
}

const MfHistory *
mayfly_chart_get_history (MayflyChart *self)
{
  return mayfly_chart_data_get_history (mayfly_preview_get_chart_data (self->preview));
}

gboolean
mayfly_chart_is_outdated (MayflyChart *self)
{
  return mayfly_preview_get_progress (self->preview) >= 0
         && mayfly_chart_get_history (self)->level != mayfly_document_get_level (self->document);
}

double
mayfly_chart_get_lanes_top (MayflyChart *self)
{
  return gtk_widget_get_height (GTK_WIDGET (self)) - 4 - self->lane_count * MAYFLY_CHART_LANE_HEIGHT;
}

double
mayfly_chart_get_plot_bottom (MayflyChart *self)
{
  return mayfly_chart_get_lanes_top (self) - self->waves.count * MAYFLY_CHART_WAVE_ROW_HEIGHT;
}

GdkRGBA
mayfly_chart_get_theme_color (MayflyChart *self, const char *name, float alpha)
{
  GdkRGBA color = { 0.5f, 0.5f, 0.5f, 1 };

  gtk_style_context_lookup_color (gtk_widget_get_style_context (GTK_WIDGET (self)), name, &color);
  color.alpha *= alpha;
  return color;
}

static void
repaint (MayflyChart *self)
{
  g_clear_pointer (&self->backdrop, gsk_render_node_unref);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
mayfly_chart_show (MayflyChart *self, double span, double time, double x)
{
  double length = mayfly_preview_get_length (self->preview);

  span = CLAMP (span, MIN_SPAN, length);
  self->zoom_span = span < length ? span : 0;
  self->zoom_start = CLAMP (time - (x - MARGIN) / inner_width (self) * span, 0, length - span);
  repaint (self);
}

void
mayfly_chart_zoom (MayflyChart *self, double factor)
{
  g_return_if_fail (MAYFLY_IS_CHART (self));

  mayfly_chart_show (self, factor > 0 ? mayfly_chart_get_span (self) / factor : INFINITY,
                     mayfly_preview_get_time (self->preview), gtk_widget_get_width (GTK_WIDGET (self)) / 2.0);
}

static void
show_time (MayflyChart *self)
{
  double time = mayfly_preview_get_time (self->preview), span = mayfly_chart_get_span (self);
  gboolean playing = mayfly_preview_get_playing (self->preview);

  /* A screen reader is told of each change, so play shows it whole seconds only. */
  self->showing_time = TRUE;
  gtk_range_set_range (GTK_RANGE (self->handle), 0, mayfly_preview_get_length (self->preview));
  gtk_range_set_value (GTK_RANGE (self->handle), playing ? floor (time) : time);
  self->showing_time = FALSE;

  if (self->drag != MAYFLY_CHART_PANNING && (time < self->zoom_start || time > self->zoom_start + span))
    {
      double place = self->drag == MAYFLY_CHART_IDLE ? (playing ? 0 : 0.5) : time > self->zoom_start;

      mayfly_chart_show (self, span, time, MARGIN + place * inner_width (self));
    }
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
show_length (MayflyChart *self)
{
  mayfly_chart_show (self, mayfly_chart_get_span (self), self->zoom_start, MARGIN);
  show_time (self);
}

static void
show_waves (MayflyChart *self)
{
  int filled_before = self->waves.filled_count;

  mayfly_wave_rows_update (&self->waves, self->selection, mayfly_chart_get_history (self));
  if (self->waves.filled_count != filled_before)
    gtk_widget_queue_resize (GTK_WIDGET (self));
  repaint (self);
}

static void
drop_ghost (MayflyChart *self)
{
  mayfly_ghost_clear (&self->ghost);
  self->ghost_held = FALSE;
  repaint (self);
}

/* The history is still that of before the edit. One that is only begun would make a worse ghost than the last. */
static void
leave_ghost (MayflyChart *self, const MayflyChange *change)
{
  const MfHistory *history = mayfly_chart_get_history (self);

  if (change->flags & MAYFLY_CHANGE_HISTORY)
    {
      drop_ghost (self);
      return;
    }
  if (!self->ghost_held && history != NULL
      && history->last_tick >= mf_level_tick_at (history->level, mayfly_preview_get_length (self->preview)))
    mayfly_ghost_take (&self->ghost, history, self->fitting_top);
  self->ghost_held = mayfly_document_in_transaction (self->document);
}

static void
note_end_of_drag (MayflyChart *self)
{
  self->ghost_held = self->ghost_held && mayfly_document_in_transaction (self->document);
}

void
mayfly_chart_set_by_zone (MayflyChart *self, gboolean by_zone)
{
  g_return_if_fail (MAYFLY_IS_CHART (self));

  self->by_zone = by_zone;
  repaint (self);
}

static void
keep_dragged_wave (MayflyChart *self)
{
  mayfly_chart_drop_wave (self, TRUE);
}

/* Nodes get lanes in document order, and share them once there are too many. */
static void
show_chart_data (MayflyChart *self)
{
  const MfHistory *history = mayfly_chart_get_history (self);
  int node_count = history != NULL ? mf_level_get_node_count (history->level) : 0, taken = 0;

  g_free (self->lanes);
  self->lanes = g_new0 (int, node_count);
  for (guint i = 0; node_count > 0 && i < history->span_count; i++)
    self->lanes[history->spans[i].node] = TRUE;
  for (int node = 0; node < node_count; node++)
    self->lanes[node] = self->lanes[node] ? taken++ % MAYFLY_CHART_MAX_LANES : -1;

  if (self->lane_count != MIN (taken, MAYFLY_CHART_MAX_LANES))
    gtk_widget_queue_resize (GTK_WIDGET (self));
  self->lane_count = MIN (taken, MAYFLY_CHART_MAX_LANES);
  self->lanes_shared = taken > MAYFLY_CHART_MAX_LANES;
  show_waves (self);
}

static void
seek_to_handle (MayflyChart *self)
{
  if (!self->showing_time)
    mayfly_preview_seek (self->preview, gtk_range_get_value (GTK_RANGE (self->handle)));
}

void
mayfly_chart_set_preview (MayflyChart *self, MayflyPreview *preview, MayflySelection *selection)
{
  static const char *const backdrop_signals[] = { "marks-changed", "notify::looping", "notify::story",
                                                  "notify::progress" };

  g_return_if_fail (MAYFLY_IS_CHART (self) && self->preview == NULL);

  self->preview = g_object_ref (preview);
  self->selection = g_object_ref (selection);
  self->document = mayfly_selection_get_document (selection);
  g_signal_connect_object (selection, "changed", G_CALLBACK (show_waves), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "changed", G_CALLBACK (show_waves), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "changed", G_CALLBACK (leave_ghost), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "notify::can-undo", G_CALLBACK (note_end_of_drag), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "changed", G_CALLBACK (drop_ghost), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (preview, "notify::seed", G_CALLBACK (drop_ghost), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "flush", G_CALLBACK (keep_dragged_wave), self, G_CONNECT_SWAPPED);
  for (guint i = 0; i < G_N_ELEMENTS (backdrop_signals); i++)
    g_signal_connect_object (preview, backdrop_signals[i], G_CALLBACK (repaint), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (preview, "notify::time", G_CALLBACK (show_time), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (preview, "notify::playing", G_CALLBACK (show_time), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (preview, "notify::length", G_CALLBACK (show_length), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (mayfly_preview_get_chart_data (preview), "changed", G_CALLBACK (show_chart_data), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->handle, "value-changed", G_CALLBACK (seek_to_handle), self);
  mayfly_chart_add_controllers (self);
  show_chart_data (self);
  show_time (self);
}

static void
snapshot_playhead (MayflyChart *self, GtkSnapshot *snapshot, float height)
{
  float x = roundf ((float) mayfly_chart_get_x (self, mayfly_preview_get_time (self->preview)));
  GdkRGBA ink = mayfly_chart_get_theme_color (self, "view_fg_color", 1);
  GskRoundedRect head;

  gtk_snapshot_append_color (snapshot, &ink, &GRAPHENE_RECT_INIT (x - 1, 12, 2, height - 12));
  gsk_rounded_rect_init_from_rect (&head, &GRAPHENE_RECT_INIT (x - 5, 12, 10, 10), 5);
  gtk_snapshot_push_rounded_clip (snapshot, &head);
  gtk_snapshot_append_color (snapshot, &ink, &head.bounds);
  gtk_snapshot_pop (snapshot);
}

static void
mayfly_chart_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  MayflyChart *self = MAYFLY_CHART (widget);
  float width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);

  if (self->preview == NULL)
    return;
  if (self->backdrop == NULL)
    {
      self->backdrop = gsk_cairo_node_new (&GRAPHENE_RECT_INIT (0, 0, width, height));

      cairo_t *cr = gsk_cairo_node_get_draw_context (self->backdrop);
      mayfly_chart_paint (self, cr);
      cairo_destroy (cr);
    }
  gtk_snapshot_append_node (snapshot, self->backdrop);
  snapshot_playhead (self, snapshot, height);
  gtk_widget_snapshot_child (widget, self->handle, snapshot);
}

static void
mayfly_chart_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                      int *minimum_baseline, int *natural_baseline)
{
  MayflyChart *self = MAYFLY_CHART (widget);

  /* The empty row of a selected zone is taken from the plot, so that selecting moves no other panel. */
  int lanes = self->lane_count * MAYFLY_CHART_LANE_HEIGHT + self->waves.filled_count * MAYFLY_CHART_WAVE_ROW_HEIGHT;

  if (orientation == GTK_ORIENTATION_VERTICAL)
    *minimum = *natural = MAX (HEIGHT, MAYFLY_CHART_RULER_HEIGHT + MIN_PLOT_HEIGHT + lanes);
  else
    *minimum = *natural = 10 * MARGIN;
}

static void
mayfly_chart_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  MayflyChart *self = MAYFLY_CHART (widget);

  gtk_widget_measure (self->handle, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
  gtk_widget_allocate (self->handle, width, height, -1, NULL);
  if (self->backdrop == NULL)
    return;

  graphene_rect_t bounds;
  gsk_render_node_get_bounds (self->backdrop, &bounds);
  if ((int) bounds.size.width != width || (int) bounds.size.height != height)
    repaint (self);
}

static gboolean
mayfly_chart_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  MayflyChart *self = MAYFLY_CHART (widget);
  g_autofree char *text = self->drag == MAYFLY_CHART_IDLE && !by_keyboard ? mayfly_chart_describe (self, x, y) : NULL;

  gtk_tooltip_set_text (tooltip, text);
  gtk_tooltip_set_tip_area (tooltip, &(GdkRectangle){ x - 8, 0, 16, gtk_widget_get_height (widget) });
  return text != NULL;
}

static void
mayfly_chart_dispose (GObject *object)
{
  MayflyChart *self = MAYFLY_CHART (object);

  g_clear_pointer (&self->handle, gtk_widget_unparent);
  g_clear_pointer (&self->backdrop, gsk_render_node_unref);
  g_clear_pointer (&self->lanes, g_free);
  g_clear_object (&self->preview);
  g_clear_object (&self->selection);
  mayfly_wave_rows_clear (&self->waves);
  mayfly_ghost_clear (&self->ghost);
  G_OBJECT_CLASS (mayfly_chart_parent_class)->dispose (object);
}

static void
mayfly_chart_class_init (MayflyChartClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = mayfly_chart_dispose;
  widget_class->snapshot = mayfly_chart_snapshot;
  widget_class->measure = mayfly_chart_measure;
  widget_class->size_allocate = mayfly_chart_size_allocate;
  widget_class->query_tooltip = mayfly_chart_query_tooltip;
  gtk_widget_class_set_css_name (widget_class, "timechart");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
mayfly_chart_init (MayflyChart *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->handle = g_object_new (MAYFLY_TYPE_SLIDER_HANDLE, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->handle), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Playhead, in seconds"), -1);
  gtk_widget_set_parent (self->handle, widget);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_has_tooltip (widget, TRUE);
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (repaint), self, G_CONNECT_SWAPPED);
}
