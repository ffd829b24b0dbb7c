/* Moves a canvas's camera by mouse, touchpad and keys. */

#include "viewport/navigation.h"

#define WHEEL_FACTOR 1.15f
#define FINGER_PIXELS_PER_CLICK 25.0f
#define KEY_PIXELS 30.0f

typedef struct
{
  MayflyCanvas *canvas;
  graphene_point_t pointer;
  graphene_point_t dragged; /* so far */
  double pinched;           /* so far */
} Navigation;

static void
move (Navigation *self, gboolean pan, float dx, float dy)
{
  MayflyView view = mayfly_canvas_get_view (self->canvas);
  MayflyCamera camera = view.camera;

  if (pan)
    mayfly_camera_pan (&camera, &view, dx, dy);
  else
    mayfly_camera_orbit (&camera, dx, dy);
  mayfly_canvas_set_camera (self->canvas, &camera, FALSE);
}

/* @anchor: %NULL for the middle */
static void
zoom (Navigation *self, float factor, const graphene_point_t *anchor)
{
  MayflyView view = mayfly_canvas_get_view (self->canvas);
  MayflyCamera camera = view.camera;

  mayfly_camera_zoom (&camera, &view, factor,
                      anchor != NULL ? *anchor : GRAPHENE_POINT_INIT (view.width / 2, view.height / 2));
  mayfly_canvas_set_camera (self->canvas, &camera, FALSE);
}

static gboolean
is_held (gpointer controller, GdkModifierType modifier)
{
  return (gtk_event_controller_get_current_event_state (controller) & modifier) != 0;
}

static gboolean
is_orthographic (Navigation *self)
{
  return mayfly_canvas_get_view (self->canvas).camera.orthographic;
}

static void
on_drag_begin (GtkGesture *gesture, double x, double y, Navigation *self)
{
  gboolean primary = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)) == GDK_BUTTON_PRIMARY;

  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  self->dragged = GRAPHENE_POINT_INIT (0, 0);
  if (primary && mayfly_canvas_get_editing (self->canvas) && !is_held (gesture, GDK_ALT_MASK))
    gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_DENIED);
}

static void
on_drag_update (GtkGesture *gesture, double x, double y, Navigation *self)
{
  if (self->dragged.x == 0 && self->dragged.y == 0 && hypot (x, y) < 3)
    return;

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  move (self, is_held (gesture, GDK_SHIFT_MASK), x - self->dragged.x, y - self->dragged.y);
  self->dragged = GRAPHENE_POINT_INIT (x, y);
}

static void
on_motion (GtkEventController *controller, double x, double y, Navigation *self)
{
  self->pointer = GRAPHENE_POINT_INIT (x, y);
}

/* Wayland gives a touchpad's scroll in pixels. X11 gives it in clicks of a wheel, and names the device. */
static gboolean
on_scroll (GtkEventControllerScroll *controller, double dx, double dy, Navigation *self)
{
  GdkDevice *device = gtk_event_controller_get_current_event_device (GTK_EVENT_CONTROLLER (controller));
  gboolean in_pixels = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_SURFACE;
  gboolean fingers = in_pixels || (device != NULL && gdk_device_get_source (device) == GDK_SOURCE_TOUCHPAD);
  float pixels = in_pixels ? 1 : FINGER_PIXELS_PER_CLICK;

  if (fingers && !is_held (controller, GDK_CONTROL_MASK))
    move (self, is_held (controller, GDK_SHIFT_MASK) || is_orthographic (self), -dx * pixels, -dy * pixels);
  else
    zoom (self, powf (WHEEL_FACTOR, dy * pixels / FINGER_PIXELS_PER_CLICK), &self->pointer);
  return GDK_EVENT_STOP;
}

static void
on_pinch_begin (GtkGesture *gesture, GdkEventSequence *sequence, Navigation *self)
{
  self->pinched = 1;
}

static void
on_pinch (GtkGesture *gesture, double scale, Navigation *self)
{
  double x = self->pointer.x, y = self->pointer.y;

  if (scale <= 0)
    return;
  gtk_gesture_get_bounding_box_center (gesture, &x, &y);
  zoom (self, self->pinched / scale, &GRAPHENE_POINT_INIT (x, y));
  self->pinched = scale;
}

static gboolean
on_key (GtkEventController *controller, guint key, guint code, GdkModifierType state, Navigation *self)
{
  int across = (key == GDK_KEY_Left) - (key == GDK_KEY_Right), down = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
  int out = (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
            - (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add);

  if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK) || (across == 0 && down == 0 && out == 0))
    return GDK_EVENT_PROPAGATE;

  if (out != 0)
    zoom (self, powf (WHEEL_FACTOR, out), NULL);
  else
    move (self, state & GDK_SHIFT_MASK || is_orthographic (self), across * KEY_PIXELS, down * KEY_PIXELS);
  return GDK_EVENT_STOP;
}

void
mayfly_navigation_attach (MayflyCanvas *canvas)
{
  Navigation *self = g_new0 (Navigation, 1);
  GtkGesture *drag = gtk_gesture_drag_new (), *pinch = gtk_gesture_zoom_new ();
  GtkEventController *motion = gtk_event_controller_motion_new (), *keys = gtk_event_controller_key_new ();
  GtkEventController *scroll = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  gpointer controllers[] = { drag, pinch, motion, scroll, keys };

  self->canvas = canvas;
  g_object_set_data_full (G_OBJECT (canvas), "mayfly-navigation", self, g_free);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  g_signal_connect (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect (keys, "key-pressed", G_CALLBACK (on_key), self);
  for (gsize i = 0; i < G_N_ELEMENTS (controllers); i++)
    gtk_widget_add_controller (GTK_WIDGET (canvas), controllers[i]);
}
