/* Window tests: what the X server shows, which may differ from what GTK believes. */

#pragma once

#include "harness.h"

G_BEGIN_DECLS

/* Where a point of a widget is on the screen, in pixels. */
graphene_point_t harness_locate (gpointer widget, double x, double y);

/* Whether the widget's window or popover is the topmost at the pointer. */
gboolean harness_surface_has_pointer (gpointer widget);

gboolean harness_save_screen (const char *path);

/* Fails if the screen shows the widget otherwise than a repaint of its whole window would. */
void harness_assert_painted (gpointer widget);

G_END_DECLS
