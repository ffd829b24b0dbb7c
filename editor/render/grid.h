/* The ground grid. */

#pragma once

#include "render/palette.h"
#include "render/sketch.h"

G_BEGIN_DECLS

/* Lines are a power of ten apart, and fade with distance. In a side view the grid stands up to face the viewer. */
void mayfly_sketch_grid (MayflySketch *sketch, const MayflyPalette *palette);

G_END_DECLS
