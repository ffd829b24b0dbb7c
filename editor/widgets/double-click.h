/* Tells a double click by the times of its presses. GtkGestureClick goes by when it gets to see them, and so loses one
 * whose first press is followed by a slow frame. */

#pragma once

#include <gtk/gtk.h>
#include <math.h>

G_BEGIN_DECLS

/* Zeros while no press waits for a second. */
typedef struct
{
  guint32 time_ms;
  double x, y;
} MayflyDoubleClick;

/* Notes the event that @controller is handling, and returns whether it is the second of a double click. */
static inline gboolean
mayfly_double_click_add_press (MayflyDoubleClick *self, GtkEventController *controller, double x, double y)
{
  guint32 time_ms = gtk_event_controller_get_current_event_time (controller);
  int most_ms, most_pixels;

  g_object_get (gtk_widget_get_settings (gtk_event_controller_get_widget (controller)), "gtk-double-click-time",
                &most_ms, "gtk-double-click-distance", &most_pixels, NULL);

  gboolean is_double = self->time_ms != 0 && time_ms - self->time_ms <= (guint32) most_ms
                       && hypot (x - self->x, y - self->y) <= most_pixels;

  *self = (MayflyDoubleClick){ is_double ? 0 : time_ms, x, y };
  return is_double;
}

G_END_DECLS
