/* What files that are dropped on the canvas become. */

#pragma once

#include "document/selection.h"
#include "viewport/canvas.h"

G_BEGIN_DECLS

/* A model or a picture that is dropped on a spawn zone is given to it, and so is a picture on a prop; anywhere else it
 * makes a prop. Any other file is opened. */
void mayfly_dropping_attach (MayflyCanvas *canvas, MayflySelection *selection);

G_END_DECLS
