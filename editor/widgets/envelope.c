/* A life on one time axis. */

#include "config.h"

#include "widgets/envelope.h"

#include "widgets/number-text.h"
#include "widgets/stylesheet.h"

#include <glib/gi18n.h>
#include <math.h>

#define PLOT_HEIGHT 48
#define PLOT_TOP 2
#define LANE_HEIGHT 18
#define LANES_TOP (PLOT_HEIGHT + 3)
#define LABELS_TOP (LANES_TOP + 3 * LANE_HEIGHT)
#define INSET (MAYFLY_RANGE_HANDLE_SIZE / 2.0)
#define LEAST_WIDTH 200
#define LEAST_LANE 0.2 /* of the axis */
#define LABEL_GAP 10

struct _MayflyEnvelope
{
  GtkWidget parent_instance;

  GtkWidget *sliders[3];
  const char *names[3];
  MayflyEnvelopeFunc func;
  void *data;

  MayflyEnvelopeLife life;
  MayflyRangeAxis axis;
  gboolean dragging;
};

G_DEFINE_FINAL_TYPE (MayflyEnvelope, mayfly_envelope, GTK_TYPE_WIDGET)

/* The age at which a phase starts, or for 3 at which the life ends. */
static double
start_of (MayflyEnvelope *self, int phase, MayflyRangePart end)
{
  return phase == 0 ? 0 : start_of (self, phase - 1, end) + self->life.phases[phase - 1].end[end];
}

static double
lane_length (MayflyEnvelope *self, int phase)
{
  return fmax (self->axis.length - start_of (self, phase, MAYFLY_RANGE_HIGH), LEAST_LANE * self->axis.length);
}

/* From the side where lines start. */
static double
x_at (MayflyEnvelope *self, double age)
{
  return INSET + fmin (age / self->axis.length, 3) * (gtk_widget_get_width (GTK_WIDGET (self)) - 2 * INSET);
}

static double
mirror (MayflyEnvelope *self, double x, double width)
{
  GtkWidget *widget = GTK_WIDGET (self);

  return gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL ? gtk_widget_get_width (widget) - x - width : x;
}

static void
fit (MayflyEnvelope *self)
{
  if (!self->dragging)
    self->axis = mayfly_range_axis_fit (start_of (self, 3, MAYFLY_RANGE_HIGH) * (self->life.never_dies ? 2 : 1));
  for (int phase = 0; phase < 3; phase++)
    mayfly_range_slider_set_bar (MAYFLY_RANGE_SLIDER (self->sliders[phase]), lane_length (self, phase),
                                 self->life.colors[phase]);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_drag_began (MayflyEnvelope *self)
{
  self->dragging = TRUE;
}

static void
on_drag_ended (MayflyEnvelope *self)
{
  self->dragging = FALSE;
  fit (self);
}

/* Adds the graph between two ages to the path, with a point for each pixel. */
static void
trace (MayflyEnvelope *self, cairo_t *cr, MayflyRangePart end, double from, double to, gboolean second)
{
  const MayflyRange *phases = self->life.phases;
  const double durations[] = { phases[0].end[end], phases[1].end[end], phases[2].end[end] };
  int steps = ceil (x_at (self, to) - x_at (self, from));

  for (int i = 0; i <= steps; i++)
    {
      double age = from + (to - from) * i / MAX (steps, 1);

      cairo_line_to (cr, x_at (self, age),
                     PLOT_HEIGHT - self->func (durations, age, second, self->data) * (PLOT_HEIGHT - PLOT_TOP));
    }
}

static double
end_of (MayflyEnvelope *self, int phase, MayflyRangePart end)
{
  return self->life.never_dies && phase > 0 ? self->axis.length : start_of (self, phase + 1, end);
}

static void
draw_life (MayflyEnvelope *self, cairo_t *cr, MayflyRangePart end)
{
  for (int phase = 0; phase < (self->life.never_dies ? 2 : 3); phase++)
    {
      double from = start_of (self, phase, end), to = end_of (self, phase, end);
      const GdkRGBA *color = &self->life.colors[phase];

      if (phase == 0)
        cairo_move_to (cr, x_at (self, from), PLOT_HEIGHT);
      trace (self, cr, end, from, to, FALSE);
      if (phase == 2)
        cairo_line_to (cr, x_at (self, to), PLOT_HEIGHT);
      gdk_cairo_set_source_rgba (cr, color);
      cairo_stroke_preserve (cr);
      cairo_line_to (cr, x_at (self, to), PLOT_HEIGHT);
      cairo_line_to (cr, x_at (self, from), PLOT_HEIGHT);
      cairo_set_source_rgba (cr, color->red, color->green, color->blue, end == MAYFLY_RANGE_HIGH ? 0.2 : 0.35);
      cairo_fill (cr);
    }
}

static void
draw_graph (MayflyEnvelope *self, GtkSnapshot *snapshot, const GdkRGBA *ink)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self));
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, width, PLOT_HEIGHT + 1));

  if (gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL)
    cairo_transform (cr, &(cairo_matrix_t){ .xx = -1, .yy = 1, .x0 = width });
  cairo_set_line_width (cr, 1.5);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  draw_life (self, cr, MAYFLY_RANGE_HIGH);
  draw_life (self, cr, MAYFLY_RANGE_LOW);
  if (self->life.has_second_line)
    {
      trace (self, cr, MAYFLY_RANGE_HIGH, 0, end_of (self, 2, MAYFLY_RANGE_HIGH), TRUE);
      cairo_set_dash (cr, (double[]){ 3, 3 }, 2, 0);
      gdk_cairo_set_source_rgba (cr, ink);
      cairo_stroke (cr);
    }
  cairo_destroy (cr);
}

static void
draw_text (MayflyEnvelope *self, GtkSnapshot *snapshot, PangoLayout *layout, double x, double y, const GdkRGBA *ink)
{
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (round (mirror (self, x, width)), round (y)));
  gtk_snapshot_append_layout (snapshot, layout, ink);
  gtk_snapshot_restore (snapshot);
}

static void
draw_axis (MayflyEnvelope *self, GtkSnapshot *snapshot, const GdkRGBA *ink)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self));
  GdkRGBA faint = { ink->red, ink->green, ink->blue, 0.1f };
  double free_from = 0;

  gtk_snapshot_append_color (snapshot, &faint, &GRAPHENE_RECT_INIT (INSET, PLOT_HEIGHT, width - 2 * INSET, 1));
  for (int mark = 0; mark <= lround (self->axis.length / self->axis.step); mark++)
    {
      g_autofree char *number = mayfly_number_format (mark * self->axis.step, 4);
      /* Translators: a number of seconds. */
      g_autofree char *text = g_strdup_printf (_ ("%s s"), number);
      g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
      double x = round (x_at (self, mark * self->axis.step));
      int text_width;

      gtk_snapshot_append_color (snapshot, &faint, &GRAPHENE_RECT_INIT (mirror (self, x, 1), 0, 1, LABELS_TOP));
      pango_layout_get_pixel_size (layout, &text_width, NULL);
      x = fmax (fmin (x - text_width / 2.0, width - text_width), 0);
      if (x < free_from)
        continue;
      draw_text (self, snapshot, layout, x, LABELS_TOP, ink);
      free_from = x + text_width + LABEL_GAP;
    }
}

/* After its bar if there is room, or else before it. */
static void
draw_name (MayflyEnvelope *self, GtkSnapshot *snapshot, int phase, const GdkRGBA *ink)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), self->names[phase]);
  double x = x_at (self, start_of (self, phase + 1, MAYFLY_RANGE_HIGH)) + LABEL_GAP;
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  if (x + width > gtk_widget_get_width (GTK_WIDGET (self)))
    x = x_at (self, start_of (self, phase, MAYFLY_RANGE_HIGH)) - LABEL_GAP - width;
  if (x >= 0)
    draw_text (self, snapshot, layout, x, LANES_TOP + (phase + 0.5) * LANE_HEIGHT - height / 2.0, ink);
}

static void
mayfly_envelope_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  MayflyEnvelope *self = MAYFLY_ENVELOPE (widget);
  GdkRGBA ink;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &ink);
  ink.alpha *= 0.7f;
  draw_axis (self, snapshot, &ink);
  draw_graph (self, snapshot, &ink);
  for (int phase = 0; phase < 3; phase++)
    {
      draw_name (self, snapshot, phase, &ink);
      gtk_widget_snapshot_child (widget, self->sliders[phase], snapshot);
    }
}

static void
mayfly_envelope_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                         int *minimum_baseline, int *natural_baseline)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, "0");
  int text_height;

  pango_layout_get_pixel_size (layout, NULL, &text_height);
  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? LEAST_WIDTH : LABELS_TOP + text_height;
}

static void
mayfly_envelope_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  MayflyEnvelope *self = MAYFLY_ENVELOPE (widget);

  for (int phase = 0; phase < 3; phase++)
    {
      int x = round (x_at (self, start_of (self, phase, MAYFLY_RANGE_HIGH))) - INSET;
      int length = round (x_at (self, lane_length (self, phase))) + INSET;

      gtk_widget_measure (self->sliders[phase], GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
      gtk_widget_size_allocate (
          self->sliders[phase],
          &(GtkAllocation){ mirror (self, x, length), LANES_TOP + phase * LANE_HEIGHT, length, LANE_HEIGHT }, -1);
    }
}

static void
mayfly_envelope_dispose (GObject *object)
{
  for (int phase = 0; phase < 3; phase++)
    g_clear_pointer (&MAYFLY_ENVELOPE (object)->sliders[phase], gtk_widget_unparent);
  G_OBJECT_CLASS (mayfly_envelope_parent_class)->dispose (object);
}

static void
mayfly_envelope_class_init (MayflyEnvelopeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = mayfly_envelope_dispose;
  widget_class->snapshot = mayfly_envelope_snapshot;
  widget_class->measure = mayfly_envelope_measure;
  widget_class->size_allocate = mayfly_envelope_size_allocate;
  gtk_widget_class_set_css_name (widget_class, "envelope");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
mayfly_envelope_init (MayflyEnvelope *self)
{
  mayfly_stylesheet_ensure (GTK_WIDGET (self), MAYFLY_WIDGETS_STYLESHEET);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Presence over age"), -1);
}

GtkWidget *
mayfly_envelope_new (const char *const names[3], MayflyEnvelopeFunc func, void *data)
{
  MayflyEnvelope *self = g_object_new (MAYFLY_TYPE_ENVELOPE, NULL);

  self->func = func;
  self->data = data;
  for (int phase = 0; phase < 3; phase++)
    {
      self->names[phase] = g_intern_string (names[phase]);
      self->sliders[phase] = mayfly_range_slider_new (names[phase], (MayflyRangeScale){ 0, 1 }, FALSE);
      g_signal_connect_swapped (self->sliders[phase], "drag-began", G_CALLBACK (on_drag_began), self);
      g_signal_connect_swapped (self->sliders[phase], "drag-ended", G_CALLBACK (on_drag_ended), self);
      gtk_widget_set_parent (self->sliders[phase], GTK_WIDGET (self));
    }
  fit (self);
  return GTK_WIDGET (self);
}

void
mayfly_envelope_set_life (MayflyEnvelope *self, const MayflyEnvelopeLife *life)
{
  g_return_if_fail (MAYFLY_IS_ENVELOPE (self));

  self->life = *life;
  fit (self);
}

MayflyRangeSlider *
mayfly_envelope_get_slider (MayflyEnvelope *self, int phase)
{
  return MAYFLY_RANGE_SLIDER (self->sliders[phase]);
}
