/* The lines of routes. */

#pragma once

#include "render/scene.h"
#include "render/sketch.h"

G_BEGIN_DECLS

static inline MayflyVec
mayfly_route_line_get_point (const MayflyRouteLine *line, gsize index)
{
  return vec (line->points[3 * index], line->points[3 * index + 1], line->points[3 * index + 2]);
}

/* Each with arrowheads that show which way it runs. */
void mayfly_sketch_routes (MayflySketch *sketch, const MayflyScene *scene);

G_END_DECLS
