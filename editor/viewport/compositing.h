/* Chooses how GTK paints the windows around a canvas. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Call it before the first window is shown. GSK_RENDERER overrides it. */
void mayfly_choose_compositing (GdkDisplay *display);

G_END_DECLS
