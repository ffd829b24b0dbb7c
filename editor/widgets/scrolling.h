/* Brings a widget into view. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Scrolls the viewport around @widget so that it shows, once it has been laid out: it may be new or just unfolded. */
void mayfly_scroll_into_view (GtkWidget *widget);

G_END_DECLS
