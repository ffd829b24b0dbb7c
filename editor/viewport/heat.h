/* A heat map on the canvas. */

#pragma once

#include <mayfly/mayfly-tools.h>

#include "render/sketch.h"

G_BEGIN_DECLS

/* Lays it on the ground. */
void mayfly_sketch_heat_map (MayflySketch *sketch, const MfHeatMap *map);

/* What it shows, and what its hottest colour means. */
char *mayfly_heat_map_describe (const MfHeatMap *map);

G_END_DECLS
