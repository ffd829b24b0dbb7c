/* Shows which way the axes point. A click on the end of one looks from there. */

#pragma once

#include "viewport/canvas.h"

G_BEGIN_DECLS

#define MAYFLY_TYPE_COMPASS (mayfly_compass_get_type ())
G_DECLARE_FINAL_TYPE (MayflyCompass, mayfly_compass, MAYFLY, COMPASS, GtkDrawingArea)

void mayfly_compass_set_canvas (MayflyCompass *self, MayflyCanvas *canvas);

G_END_DECLS
