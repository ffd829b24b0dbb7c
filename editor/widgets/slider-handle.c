/* One handle of a range slider.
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
