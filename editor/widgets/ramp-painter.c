/* The picture of a curve or a gradient. */

#include "widgets/ramp-painter.h"

#include "widgets/number-text.h"

#include <math.h>

#define MARGIN (MAYFLY_RAMP_KEY_SIZE / 2.0 + 2)
#define CURVE_HEIGHT 76
#define BAND_HEIGHT 22
#define CORNER 5

int
mayfly_ramp_plot_get_height (const MayflyRampPlot *self)
{
  return self->is_gradient ? BAND_HEIGHT + MARGIN + 2 : CURVE_HEIGHT;
}

/* The pixels from progress 0 to 1, negative from right to left. */
static double
travel (const MayflyRampPlot *self)
{
  return MAX (gtk_widget_get_width (self->widget) - 2 * MARGIN, 1)
         * (gtk_widget_get_direction (self->widget) == GTK_TEXT_DIR_RTL ? -1 : 1);
}

static double
x_at (const MayflyRampPlot *self, double progress)
{
  return gtk_widget_get_width (self->widget) / 2.0 + (progress - 0.5) * travel (self);
}

static double
y_at (const MayflyRampPlot *self, double number)
{
  return CURVE_HEIGHT - MARGIN - fmin (number / self->top, 1) * (CURVE_HEIGHT - 2 * MARGIN);
}

graphene_point_t
mayfly_ramp_plot_locate (const MayflyRampPlot *self, MayflyRampKey key)
{
  return GRAPHENE_POINT_INIT (round (x_at (self, key.progress)),
                              self->is_gradient ? BAND_HEIGHT : round (y_at (self, key.value[0])));
}

double
mayfly_ramp_plot_get_step (const MayflyRampPlot *self)
{
  return mayfly_number_round_step (self->top / 40);
}

MayflyRampKey
mayfly_ramp_plot_place (const MayflyRampPlot *self, MayflyRampKey key, graphene_point_t point)
{
  double progress = (point.x - x_at (self, 0)) / travel (self);
  double share = (y_at (self, 0) - point.y) / (CURVE_HEIGHT - 2 * MARGIN);

  key.progress = mayfly_number_snap (CLAMP (progress, 0, 1), 0.01);
  if (!self->is_gradient)
    key.value[0] = mayfly_number_snap (CLAMP (share, 0, 1) * self->top, mayfly_ramp_plot_get_step (self));
  return key;
}

static GdkRGBA
color_of (MayflyRampKey key)
{
  return (GdkRGBA){ key.value[0], key.value[1], key.value[2], 1 };
}

static void
paint_gradient (const MayflyRampPlot *self, const MayflyRamp *ramp, GtkSnapshot *snapshot, const graphene_rect_t *band)
{
  GskColorStop stops[MAYFLY_RAMP_MOST_KEYS + 2];

  for (guint i = 0; i < ramp->count; i++)
    stops[i + 1] = (GskColorStop){ ramp->keys[i].progress, color_of (ramp->keys[i]) };
  stops[0] = (GskColorStop){ 0, stops[1].color };
  stops[ramp->count + 1] = (GskColorStop){ 1, stops[ramp->count].color };
  gtk_snapshot_append_linear_gradient (snapshot, band, &GRAPHENE_POINT_INIT (x_at (self, 0), 0),
                                       &GRAPHENE_POINT_INIT (x_at (self, 1), 0), stops, ramp->count + 2);
}

/* A line across the plot, with its number at the end where the curve is farther from it, clear of a key there. */
static void
paint_guide (const MayflyRampPlot *self, const MayflyRamp *ramp, GtkSnapshot *snapshot, double number, GdkRGBA ink)
{
  g_autofree char *text = mayfly_number_format (number, 3);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (self->widget, text);
  double y = round (y_at (self, number));
  gboolean at_start = fabs (mayfly_ramp_sample (ramp, 0.04).value[0] - number)
                      >= fabs (mayfly_ramp_sample (ramp, 0.96).value[0] - number);
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  ink.alpha = 0.15f;
  gtk_snapshot_append_color (snapshot, &ink, &GRAPHENE_RECT_INIT (0, y, gtk_widget_get_width (self->widget), 1));
  ink.alpha = 0.55f;
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (
      snapshot, &GRAPHENE_POINT_INIT (
                    round (x_at (self, at_start ? 0.03 : 0.97) - (at_start == (travel (self) > 0) ? 0 : width)), y));
  gtk_snapshot_append_layout (snapshot, layout, &ink);
  gtk_snapshot_restore (snapshot);
}

static void
paint_curve (const MayflyRampPlot *self, const MayflyRamp *ramp, GtkSnapshot *snapshot, const graphene_rect_t *frame,
             GdkRGBA ink)
{
  GdkRGBA color;

  ink.alpha = 0.06f;
  gtk_snapshot_append_color (snapshot, &ink, frame);
  for (int quarter = 1; quarter < 4; quarter++)
    gtk_snapshot_append_color (snapshot, &ink,
                               &GRAPHENE_RECT_INIT (round (x_at (self, quarter / 4.0)), 0, 1, CURVE_HEIGHT));
  paint_guide (self, ramp, snapshot, self->top, ink);
  if (self->top > 1 && self->top <= 4)
    paint_guide (self, ramp, snapshot, 1, ink);

  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, frame);

  gtk_style_context_get_color (gtk_widget_get_style_context (self->widget), &color);
  cairo_move_to (cr, x_at (self, 0), y_at (self, ramp->keys[0].value[0]));
  for (guint i = 0; i < ramp->count; i++)
    cairo_line_to (cr, x_at (self, ramp->keys[i].progress), y_at (self, ramp->keys[i].value[0]));
  cairo_line_to (cr, x_at (self, 1), y_at (self, ramp->keys[ramp->count - 1].value[0]));
  gdk_cairo_set_source_rgba (cr, &color);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke_preserve (cr);
  cairo_line_to (cr, x_at (self, 1), y_at (self, 0));
  cairo_line_to (cr, x_at (self, 0), y_at (self, 0));
  cairo_set_source_rgba (cr, color.red, color.green, color.blue, 0.2);
  cairo_fill (cr);
  cairo_destroy (cr);
}

void
mayfly_ramp_plot_paint (const MayflyRampPlot *self, const MayflyRamp *ramp, GtkSnapshot *snapshot)
{
  graphene_rect_t frame =
      GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (self->widget), self->is_gradient ? BAND_HEIGHT : CURVE_HEIGHT);
  GdkRGBA ink = { 0.5f, 0.5f, 0.5f, 1 };
  GskRoundedRect outline;

  if (ramp->count == 0)
    return;
  gtk_style_context_lookup_color (gtk_widget_get_style_context (self->widget), "window_fg_color", &ink);
  gtk_snapshot_push_rounded_clip (snapshot, gsk_rounded_rect_init_from_rect (&outline, &frame, CORNER));
  if (self->is_gradient)
    paint_gradient (self, ramp, snapshot, &frame);
  else
    paint_curve (self, ramp, snapshot, &frame, ink);
  gtk_snapshot_pop (snapshot);

  ink.alpha = 0.15f;
  if (self->is_gradient)
    gtk_snapshot_append_border (snapshot, &outline, (float[]){ 1, 1, 1, 1 }, (GdkRGBA[]){ ink, ink, ink, ink });
}

void
mayfly_ramp_plot_paint_key (const MayflyRampPlot *self, MayflyRampKey key, GtkSnapshot *snapshot)
{
  const float radius = MAYFLY_RAMP_KEY_SIZE / 2.0f - 2;
  graphene_point_t middle = mayfly_ramp_plot_locate (self, key);
  graphene_rect_t square = GRAPHENE_RECT_INIT (middle.x - radius, middle.y - radius, 2 * radius, 2 * radius);
  GdkRGBA color = color_of (key);
  GskRoundedRect disc;

  if (!self->is_gradient)
    return;
  gtk_snapshot_push_rounded_clip (snapshot, gsk_rounded_rect_init_from_rect (&disc, &square, radius));
  gtk_snapshot_append_color (snapshot, &color, &square);
  gtk_snapshot_pop (snapshot);
}
