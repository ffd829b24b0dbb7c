/* The look of widgets: the CSS that each brings along, and changes of style that cost nothing when repeated. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Adds the CSS at @resource_path to @widget's display, once. Call it when the widget is made. */
void mayfly_stylesheet_ensure (GtkWidget *widget, const char *resource_path);

/* Adds or removes a style class. */
void mayfly_widget_set_css_class (GtkWidget *widget, const char *name, gboolean present);

/* Gives a widget the style "warning" or "error", or neither for NULL. A warning icon changes its shape too. */
void mayfly_widget_set_alert (GtkWidget *widget, const char *style);

/* Sets a label's text unless it has it already, which would still cost a new layout. */
void mayfly_label_update (GtkLabel *label, const char *text);

#define MAYFLY_WIDGETS_STYLESHEET "/app/mayfly/Mayfly/widgets/widgets.css"

G_END_DECLS
