/* Shows which way the axes point. A click on the end of one looks from there. */

#include "viewport/compass.h"

#include "render/palette.h"

#define SIZE 84
#define ARM 30.0
#define KNOB 9.0

/* Ends are numbered +X, -X, +Y, -Y, +Z, -Z. */
#define END_COUNT 6

struct _MayflyCompass
{
  GtkDrawingArea parent_instance;

  MayflyCanvas *canvas;
  gboolean under_pointer;
  int hovered; /* an end, or -1 */
};

G_DEFINE_FINAL_TYPE (MayflyCompass, mayfly_compass, GTK_TYPE_DRAWING_AREA)

typedef struct
{
  int number;
  double x, y, nearness;
} End;

static int
compare_ends (gconstpointer a, gconstpointer b)
{
  const End *first = a, *second = b;

  return (first->nearness > second->nearness) - (first->nearness < second->nearness);
}

/* From far to near. */
static void
list_ends (MayflyCompass *self, End *ends)
{
  MayflyView view = mayfly_canvas_get_view (self->canvas);

  for (int number = 0; number < END_COUNT; number++)
    {
      MayflyVec direction = vec_scale (vec_axis (number / 2), number % 2 ? -1 : 1);

      ends[number] = (End){ number, SIZE / 2.0 + ARM * vec_dot (direction, view.right),
                            SIZE / 2.0 - ARM * vec_dot (direction, view.up), vec_dot (direction, view.back) };
    }
  qsort (ends, END_COUNT, sizeof *ends, compare_ends);
}

static void
set_color (cairo_t *cr, MfColor color, float opacity)
{
  GdkRGBA rgba = mayfly_color_to_rgba (color, opacity);

  gdk_cairo_set_source_rgba (cr, &rgba);
}

static void
draw_end (MayflyCompass *self, cairo_t *cr, const MayflyPalette *palette, const End *end)
{
  static const char *const letters[] = { "X", "Y", "Z" };
  MfColor color = end->number == self->hovered ? palette->active : palette->axes[end->number / 2];
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), letters[end->number / 2]);
  PangoRectangle ink;

  cairo_set_line_width (cr, 2);
  if (end->number % 2)
    {
      cairo_arc (cr, end->x, end->y, KNOB - 3, 0, 2 * G_PI);
      set_color (cr, palette->background, 1);
      cairo_fill_preserve (cr);
      set_color (cr, color, end->number == self->hovered ? 1 : 0.6f);
      cairo_stroke (cr);
      return;
    }

  set_color (cr, color, 1);
  cairo_move_to (cr, SIZE / 2.0, SIZE / 2.0);
  cairo_line_to (cr, end->x, end->y);
  cairo_stroke (cr);
  cairo_arc (cr, end->x, end->y, KNOB, 0, 2 * G_PI);
  cairo_fill (cr);

  pango_layout_get_pixel_extents (layout, &ink, NULL);
  set_color (cr, palette->background, 1);
  cairo_move_to (cr, end->x - ink.x - ink.width / 2.0, end->y - ink.y - ink.height / 2.0);
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  MayflyCompass *self = MAYFLY_COMPASS (area);
  End ends[END_COUNT];

  if (self->canvas == NULL || !mayfly_canvas_can_draw (self->canvas))
    return;

  const MayflyPalette *palette = mayfly_canvas_get_palette (self->canvas);

  cairo_arc (cr, SIZE / 2.0, SIZE / 2.0, SIZE / 2.0, 0, 2 * G_PI);
  set_color (cr, palette->background, 0.6f);
  cairo_fill_preserve (cr);
  set_color (cr, palette->ink, self->under_pointer ? 0.1f : 0);
  cairo_fill (cr);

  list_ends (self, ends);
  for (int i = 0; i < END_COUNT; i++)
    draw_end (self, cr, palette, &ends[i]);
}

static End
find_end (MayflyCompass *self, double x, double y)
{
  End ends[END_COUNT];

  list_ends (self, ends);
  for (int i = END_COUNT; i-- > 0;)
    if (hypot (x - ends[i].x, y - ends[i].y) <= KNOB + 2)
      return ends[i];
  return (End){ -1 };
}

/* The end that is already looked from stands for the one behind it. */
static void
on_click (MayflyCompass *self, int presses, double x, double y)
{
  static const char *const views[END_COUNT] = { "right", "left", "top", "bottom", "front", "back" };
  End end = find_end (self, x, y);

  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  if (end.number >= 0)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.view", "s", views[end.number ^ (end.nearness > 0.9999)]);
}

static void
on_motion (MayflyCompass *self, double x, double y)
{
  int hovered = find_end (self, x, y).number;

  if (self->hovered != hovered || !self->under_pointer)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->hovered = hovered;
  self->under_pointer = TRUE;
}

static void
on_leave (MayflyCompass *self)
{
  self->hovered = -1;
  self->under_pointer = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
mayfly_compass_set_canvas (MayflyCompass *self, MayflyCanvas *canvas)
{
  g_set_weak_pointer (&self->canvas, canvas);
  g_signal_connect_object (canvas, "view-changed", G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}

static void
mayfly_compass_dispose (GObject *object)
{
  g_clear_weak_pointer (&MAYFLY_COMPASS (object)->canvas);

  G_OBJECT_CLASS (mayfly_compass_parent_class)->dispose (object);
}

static void
mayfly_compass_class_init (MayflyCompassClass *class)
{
  G_OBJECT_CLASS (class)->dispose = mayfly_compass_dispose;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
mayfly_compass_init (MayflyCompass *self)
{
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();

  self->hovered = -1;
  g_object_set (self, "content-width", SIZE, "content-height", SIZE, NULL);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw, NULL, NULL);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_click), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
}
