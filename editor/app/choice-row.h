/* A row of a popover's list: an icon, a title, and a line that says more. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* The texts are plain. */
GtkWidget *mayfly_choice_row_new (const char *icon_name, const char *title, const char *detail);

G_END_DECLS
