/* One handle of a range slider or a ramp, which takes the focus and tells assistive technology its name and value. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_SLIDER_HANDLE (mayfly_slider_handle_get_type ())
G_DECLARE_FINAL_TYPE (MayflySliderHandle, mayfly_slider_handle, MAYFLY, SLIDER_HANDLE, GtkRange)

/* Gives the widget that holds the handles its input, each handler with @slider first: the start and the course of a
 * drag, keys before a handle sees them, and @commit when a drag ends or the focus leaves. Returns the drag. */
GtkGesture *mayfly_slider_add_controllers (GtkWidget *slider, GCallback drag_begin, GCallback drag_update,
                                           GCallback key_pressed, GCallback commit);

G_END_DECLS
