/* What the pointer and the keyboard do on the chart. */

#include <math.h>

#include "panels/timeline/chart-private.h"

#define GRIP 6         /* how near an end of the loop a press takes hold of it */
#define WHEEL_ZOOM 1.3 /* a notch */
#define WHEEL_PAN 40   /* pixels a notch */

static double
time_within (MayflyChart *self, double x)
{
  return CLAMP (mayfly_chart_get_time (self, x), 0, mayfly_preview_get_length (self->preview));
}

/* Whether a point is on an end of the loop, and if so which time is its other end. */
static gboolean
is_on_loop_end (MayflyChart *self, double x, double y, double *other_end)
{
  double start, end;

  mayfly_preview_get_loop (self->preview, &start, &end);

  double to_start = fabs (x - mayfly_chart_get_x (self, start)), to_end = fabs (x - mayfly_chart_get_x (self, end));

  *other_end = to_start < to_end ? end : start;
  return mayfly_preview_get_looping (self->preview) && y < MAYFLY_CHART_RULER_HEIGHT && MIN (to_start, to_end) <= GRIP;
}

static void
update_drag (GtkGestureDrag *gesture, double offset_x, double offset_y, MayflyChart *self)
{
  double x;

  gtk_gesture_drag_get_start_point (gesture, &x, NULL);
  x += offset_x;
  if (self->drag == MAYFLY_CHART_SCRUBBING)
    mayfly_preview_seek (self->preview, time_within (self, x));
  else if (self->drag == MAYFLY_CHART_EDITING_WAVE)
    mayfly_chart_drag_wave (self, offset_x);
  else if (self->drag == MAYFLY_CHART_PANNING)
    mayfly_chart_show (self, mayfly_chart_get_span (self), self->anchor, x);
  else if (self->drag == MAYFLY_CHART_MARKING_LOOP && fabs (x - mayfly_chart_get_x (self, self->anchor)) > 2)
    {
      mayfly_preview_set_loop (self->preview, self->anchor, time_within (self, x));
      mayfly_preview_set_looping (self->preview, TRUE);
    }
}

/* A press takes hold of a bar. A double click opens it in the inspector, or adds one. */
static void
press_wave_row (MayflyChart *self, double x, double y, gboolean is_double)
{
  const MayflyWaveBar *bar = &self->held_bar;
  gboolean on_bar = mayfly_chart_find_wave_bar (self, x, y, &self->held_bar, &self->held_grip);

  if (is_double && on_bar)
    {
      g_autofree char *path = g_strdup_printf ("waves/%u/count", bar->index);

      mayfly_selection_reveal (self->selection, bar->zone, path);
    }
  else if (is_double)
    mayfly_chart_add_wave (self, mayfly_chart_find_wave_row (self, y), x);

  if (!on_bar)
    return;
  mayfly_document_flush (self->document);
  mayfly_selection_select (self->selection, bar->zone);
  self->drag = MAYFLY_CHART_EDITING_WAVE;
  self->bar_moved = FALSE;
}

static void
begin_drag (GtkGestureDrag *gesture, double x, double y, MayflyChart *self)
{
  guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture));
  GdkModifierType modifiers = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));

  if (button == GDK_BUTTON_MIDDLE)
    {
      self->drag = MAYFLY_CHART_PANNING;
      self->anchor = mayfly_chart_get_time (self, x);
    }
  else if (button != GDK_BUTTON_PRIMARY)
    return;
  else if (is_on_loop_end (self, x, y, &self->anchor))
    self->drag = MAYFLY_CHART_MARKING_LOOP;
  else if (mayfly_chart_find_wave_row (self, y) != NULL)
    {
      gtk_widget_grab_focus (self->handle);
      press_wave_row (self, x, y,
                      mayfly_double_click_add_press (&self->double_click, GTK_EVENT_CONTROLLER (gesture), x, y));
      return;
    }
  else if (modifiers & GDK_SHIFT_MASK)
    {
      self->drag = MAYFLY_CHART_MARKING_LOOP;
      self->anchor = time_within (self, x);
    }
  else
    {
      self->drag = MAYFLY_CHART_SCRUBBING;
      self->was_playing = mayfly_preview_get_playing (self->preview);
      mayfly_preview_set_playing (self->preview, FALSE);
      update_drag (gesture, 0, 0, self);
    }
  gtk_widget_grab_focus (self->handle);
}

static void
end_drag (MayflyChart *self)
{
  mayfly_chart_drop_wave (self, TRUE);
  if (self->drag == MAYFLY_CHART_SCRUBBING && self->was_playing)
    mayfly_preview_set_playing (self->preview, TRUE);
  self->drag = MAYFLY_CHART_IDLE;
}

static const char *
choose_cursor (MayflyChart *self, double x, double y)
{
  double other_end;
  MayflyWaveBar bar;
  MayflyWaveGrip grip;

  if (mayfly_chart_find_wave_bar (self, x, y, &bar, &grip))
    return grip == MAYFLY_WAVE_MIDDLE ? "grab" : "ew-resize";
  return is_on_loop_end (self, x, y, &other_end) ? "ew-resize" : NULL;
}

static void
move_pointer (GtkEventControllerMotion *controller, double x, double y, MayflyChart *self)
{
  self->pointer_x = x;
  if (self->drag == MAYFLY_CHART_IDLE)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), choose_cursor (self, x, y));
}

static void
zoom_at (MayflyChart *self, double factor, double x)
{
  mayfly_chart_show (self, mayfly_chart_get_span (self) / factor, mayfly_chart_get_time (self, x), x);
}

static gboolean
scroll (GtkEventControllerScroll *controller, double dx, double dy, MayflyChart *self)
{
  gboolean sideways = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller)) & GDK_SHIFT_MASK;
  double pixels = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL ? WHEEL_PAN : 1;

  if (sideways || fabs (dx) > fabs (dy))
    mayfly_chart_show (self, mayfly_chart_get_span (self), mayfly_chart_get_time (self, (dx + dy) * pixels), 0);
  else
    zoom_at (self, pow (WHEEL_ZOOM, -dy * pixels / WHEEL_PAN), self->pointer_x);
  return TRUE;
}

static void
begin_pinch (MayflyChart *self)
{
  self->pinch_scale = 1;
}

static void
update_pinch (GtkGestureZoom *gesture, double scale, MayflyChart *self)
{
  double x, y;

  if (scale <= 0 || !gtk_gesture_get_bounding_box_center (GTK_GESTURE (gesture), &x, &y))
    return;
  zoom_at (self, scale / self->pinch_scale, x);
  self->pinch_scale = scale;
}

static void
skip (MayflyChart *self, double seconds)
{
  double time = mayfly_preview_get_time (self->preview) + seconds;

  mayfly_preview_seek (self->preview, CLAMP (time, 0, mayfly_preview_get_length (self->preview)));
}

static gboolean
press_key (GtkEventControllerKey *controller, guint key, guint code, GdkModifierType modifiers, MayflyChart *self)
{
  if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return FALSE;

  if (key == GDK_KEY_Escape && self->drag == MAYFLY_CHART_EDITING_WAVE)
    mayfly_chart_drop_wave (self, FALSE);
  else if ((key == GDK_KEY_Left || key == GDK_KEY_Right) && (modifiers & GDK_SHIFT_MASK))
    skip (self, key == GDK_KEY_Left ? -1 : 1);
  else if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    mayfly_preview_step (self->preview, key == GDK_KEY_Left ? -1 : 1);
  else if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
    skip (self, key == GDK_KEY_Page_Up ? -10 : 10);
  else if (key == GDK_KEY_Home || key == GDK_KEY_End)
    skip (self, key == GDK_KEY_Home ? -INFINITY : INFINITY);
  else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    mayfly_chart_zoom (self, 2);
  else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    mayfly_chart_zoom (self, 0.5);
  else if (key == GDK_KEY_0 || key == GDK_KEY_KP_0)
    mayfly_chart_zoom (self, 0);
  else
    return FALSE;
  return TRUE;
}

void
mayfly_chart_add_controllers (MayflyChart *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkGesture *drag = gtk_gesture_drag_new ();

  GtkGesture *pinch = gtk_gesture_zoom_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *wheel = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect (drag, "drag-begin", G_CALLBACK (begin_drag), self);
  g_signal_connect (drag, "drag-update", G_CALLBACK (update_drag), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (end_drag), self);

  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (begin_pinch), self);
  g_signal_connect (pinch, "scale-changed", G_CALLBACK (update_pinch), self);
  g_signal_connect (motion, "enter", G_CALLBACK (move_pointer), self);
  g_signal_connect (motion, "motion", G_CALLBACK (move_pointer), self);
  g_signal_connect (wheel, "scroll", G_CALLBACK (scroll), self);
  g_signal_connect (keys, "key-pressed", G_CALLBACK (press_key), self);

  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (drag));

  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (pinch));
  gtk_widget_add_controller (widget, motion);
  gtk_widget_add_controller (widget, wheel);
  gtk_widget_add_controller (widget, keys);
}
