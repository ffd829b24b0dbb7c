/* One handle of a range slider or a ramp.
 *
 * It is a GtkRange because GTK 4.8 lets assistive technology read and set the value of no other custom widget. Nothing
 * else of GtkRange is wanted: CSS draws the handle, and the pointer, with its wheel, passes through it. */

#include "widgets/slider-handle.h"

struct _MayflySliderHandle
{
  GtkRange parent_instance;
};

G_DEFINE_FINAL_TYPE (MayflySliderHandle, mayfly_slider_handle, GTK_TYPE_RANGE)

static void
mayfly_slider_handle_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                              int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = 0;
}

static void
mayfly_slider_handle_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
}

static void
mayfly_slider_handle_class_init (MayflySliderHandleClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->measure = mayfly_slider_handle_measure;
  widget_class->size_allocate = mayfly_slider_handle_size_allocate;
  gtk_widget_class_set_css_name (widget_class, "knob");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_SLIDER);
}

static void
mayfly_slider_handle_init (MayflySliderHandle *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  gtk_widget_set_visible (gtk_widget_get_first_child (widget), FALSE);
  gtk_widget_set_can_target (widget, FALSE);
  gtk_widget_set_focusable (widget, TRUE);
}

GtkGesture *
mayfly_slider_add_controllers (GtkWidget *slider, GCallback drag_begin, GCallback drag_update, GCallback key_pressed,
                               GCallback commit)
{
  GtkGesture *drag = gtk_gesture_drag_new ();
  g_signal_connect_swapped (drag, "drag-begin", drag_begin, slider);
  g_signal_connect_swapped (drag, "drag-update", drag_update, slider);
  g_signal_connect_swapped (drag, "drag-end", commit, slider);
  gtk_widget_add_controller (slider, GTK_EVENT_CONTROLLER (drag));

  GtkEventController *keys = gtk_event_controller_key_new ();
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", key_pressed, slider);
  gtk_widget_add_controller (slider, keys);

  GtkEventController *focus = gtk_event_controller_focus_new ();
  g_signal_connect_swapped (focus, "leave", commit, slider);
  gtk_widget_add_controller (slider, focus);
  return drag;
}
