/* One handle of a range slider, which takes the focus and tells assistive technology its name and value. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_SLIDER_HANDLE (mayfly_slider_handle_get_type ())
G_DECLARE_FINAL_TYPE (MayflySliderHandle, mayfly_slider_handle, MAYFLY, SLIDER_HANDLE, GtkRange)

G_END_DECLS
