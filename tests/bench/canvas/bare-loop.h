/* The canvas's peer: a window that does nothing but draw instanced cubes, as fast as it can. */

#pragma once

#include <gtk/gtk.h>

#include "preview/frame.h"
#include "render/camera.h"

/* One flat-lit cube for each shape of @frame, at its place and size, seen through @view. They are uploaded once, and
 * are not multisampled. Each picture adds 1 to @draw_count. */
GtkWidget *bare_loop_new (const MayflyFrame *frame, const MayflyView *view, guint64 *draw_count);
