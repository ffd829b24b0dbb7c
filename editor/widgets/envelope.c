/* A graph of presence over age. */

#include "config.h"

#include "widgets/envelope.h"

#include "widgets/number-text.h"
#include "widgets/stylesheet.h"

#include <glib/gi18n.h>
#include <math.h>

#define PLOT_HEIGHT 44
#define PLOT_TOP 2
#define LINE_WIDTH 1.5
#define LABEL_GAP 8

enum
{
  GROWING,
  ADULT,
  DYING,
};

struct _MayflyEnvelope
{
  GtkWidget parent_instance;

  MayflyRange phases[3];
  GdkRGBA colors[3];
  gboolean never_dies;
};

G_DEFINE_FINAL_TYPE (MayflyEnvelope, mayfly_envelope, GTK_TYPE_WIDGET)

static double
life_length (MayflyEnvelope *self, MayflyRangePart end)
{
  return self->phases[GROWING].end[end] + self->phases[ADULT].end[end] + self->phases[DYING].end[end];
}

/* The age at the right edge. An endless life shows its growth in the first third. */
static double
shown_age (MayflyEnvelope *self)
{
  double longest = life_length (self, MAYFLY_RANGE_HIGH);

  return longest == 0 ? 1 : self->never_dies ? 3 * longest : longest;
}

/* A cubic with level ends and its controls at the thirds is smoothstep exactly. */
static void
ease_to (cairo_t *cr, double from_x, double from_y, double to_x, double to_y)
{
  double third = (to_x - from_x) / 3;

  cairo_move_to (cr, from_x, from_y);
  cairo_curve_to (cr, from_x + third, from_y, to_x - third, to_y, to_x, to_y);
}

static void
draw_life (MayflyEnvelope *self, cairo_t *cr, MayflyRangePart end, double width)
{
  static const double heights[] = { PLOT_HEIGHT, PLOT_TOP, PLOT_TOP, PLOT_HEIGHT };
  double scale = (width - LINE_WIDTH) / shown_age (self);
  double from = LINE_WIDTH / 2;

  for (int phase = GROWING; phase <= (self->never_dies ? ADULT : DYING); phase++)
    {
      double to = phase == ADULT && self->never_dies ? width : from + self->phases[phase].end[end] * scale;
      const GdkRGBA *color = &self->colors[phase];

      ease_to (cr, from, heights[phase], to, heights[phase + 1]);
      cairo_line_to (cr, to, PLOT_HEIGHT);
      cairo_line_to (cr, from, PLOT_HEIGHT);
      cairo_set_source_rgba (cr, color->red, color->green, color->blue, end == MAYFLY_RANGE_HIGH ? 0.2 : 0.35);
      cairo_fill (cr);

      ease_to (cr, from, heights[phase], to, heights[phase + 1]);
      gdk_cairo_set_source_rgba (cr, color);
      cairo_stroke (cr);
      from = to;
    }
}

static PangoLayout *
new_age_label (MayflyEnvelope *self, double age)
{
  g_autofree char *number = mayfly_number_format (age, 4);
  /* Translators: a number of seconds. */
  g_autofree char *text = isinf (age) ? g_strdup ("∞") : g_strdup_printf (_ ("%s s"), number);

  return gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
}

/* Labels an age below the plot, unless that would reach past @limit. Returns the limit for a label before it. */
static double
label_age (MayflyEnvelope *self, GtkSnapshot *snapshot, double age, double limit, const GdkRGBA *color)
{
  g_autoptr (PangoLayout) layout = new_age_label (self, age);
  int width = gtk_widget_get_width (GTK_WIDGET (self));
  int text_width;

  pango_layout_get_pixel_size (layout, &text_width, NULL);
  double x = round (fmax (fmin (age / shown_age (self) * width - text_width / 2.0, width - text_width), 0));
  if (x + text_width > limit)
    return limit;

  gboolean mirrored = gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL;
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (mirrored ? width - x - text_width : x, PLOT_HEIGHT + 2));
  gtk_snapshot_append_layout (snapshot, layout, color);
  gtk_snapshot_restore (snapshot);
  return x - LABEL_GAP;
}

static void
mayfly_envelope_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  MayflyEnvelope *self = MAYFLY_ENVELOPE (widget);
  int width = gtk_widget_get_width (widget);
  GdkRGBA ink;

  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, width, PLOT_HEIGHT + 1));
  if (gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL)
    cairo_transform (cr, &(cairo_matrix_t){ .xx = -1, .yy = 1, .x0 = width });
  cairo_set_line_width (cr, LINE_WIDTH);
  draw_life (self, cr, MAYFLY_RANGE_HIGH, width);
  draw_life (self, cr, MAYFLY_RANGE_LOW, width);
  cairo_destroy (cr);

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &ink);
  ink.alpha *= 0.2f;
  gtk_snapshot_append_color (snapshot, &ink, &GRAPHENE_RECT_INIT (0, PLOT_HEIGHT, width, 1));

  ink.alpha *= 3;
  double limit = self->never_dies ? label_age (self, snapshot, INFINITY, width, &ink) : width;
  limit = label_age (self, snapshot, life_length (self, MAYFLY_RANGE_HIGH), limit, &ink);
  limit = label_age (self, snapshot, life_length (self, MAYFLY_RANGE_LOW), limit, &ink);
  label_age (self, snapshot, 0, limit, &ink);
}

static void
mayfly_envelope_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                         int *minimum_baseline, int *natural_baseline)
{
  g_autoptr (PangoLayout) layout = new_age_label (MAYFLY_ENVELOPE (widget), 0);
  int text_height;

  pango_layout_get_pixel_size (layout, NULL, &text_height);
  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? 2 * PLOT_HEIGHT : PLOT_HEIGHT + 2 + text_height;
}

static void
mayfly_envelope_class_init (MayflyEnvelopeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->snapshot = mayfly_envelope_snapshot;
  widget_class->measure = mayfly_envelope_measure;
  gtk_widget_class_set_css_name (widget_class, "envelope");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
mayfly_envelope_init (MayflyEnvelope *self)
{
  mayfly_stylesheet_ensure (GTK_WIDGET (self), MAYFLY_WIDGETS_STYLESHEET);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Presence over age"), -1);
}

void
mayfly_envelope_set_phases (MayflyEnvelope *self, const MayflyRange phases[3], const GdkRGBA colors[3],
                            gboolean never_dies)
{
  g_return_if_fail (MAYFLY_IS_ENVELOPE (self));

  memcpy (self->phases, phases, sizeof self->phases);
  memcpy (self->colors, colors, sizeof self->colors);
  self->never_dies = never_dies;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
