/* Says how many shapes a canvas shows, by phase, and how fast it is drawing. */

#pragma once

#include "viewport/canvas.h"

G_BEGIN_DECLS

#define MAYFLY_TYPE_STATUS_LINE (mayfly_status_line_get_type ())
G_DECLARE_FINAL_TYPE (MayflyStatusLine, mayfly_status_line, MAYFLY, STATUS_LINE, GtkWidget)

/* Call it for each new frame. The text follows a few times a second, which is as fast as it can be read. */
void mayfly_status_line_update (MayflyStatusLine *self, MayflyCanvas *canvas);

G_END_DECLS
