/* Lets a widget bring its own CSS, so that it looks right in any window. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Adds the CSS at @resource_path to @widget's display, once. Call it when the widget is made. */
void mayfly_stylesheet_ensure (GtkWidget *widget, const char *resource_path);

/* Adds or removes a style class. */
void mayfly_widget_set_css_class (GtkWidget *widget, const char *name, gboolean present);

/* Gives a widget the style "warning" or "error", or neither for NULL. */
void mayfly_widget_set_alert (GtkWidget *widget, const char *style);

#define MAYFLY_WIDGETS_STYLESHEET "/app/mayfly/Mayfly/widgets/widgets.css"

G_END_DECLS
