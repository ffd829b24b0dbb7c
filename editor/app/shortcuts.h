/* The editor's keys: one table binds them and lists them. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

void mayfly_shortcuts_install (GtkWindow *window);

/* The window that lists them. */
GtkWindow *mayfly_shortcuts_window_new (void);

G_END_DECLS
