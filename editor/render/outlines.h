/* The outlines of zones. */

#pragma once

#include "render/scene.h"
#include "render/sketch.h"

G_BEGIN_DECLS

void mayfly_sketch_body (MayflySketch *sketch, MayflyPen pen, MayflyBody body, const MayflyAffine *world);

/* Outlines every zone that is not hidden, and props that are selected, hovered or disabled. Where there are too many to
 * draw in a frame, those that are largest on screen come first. */
void mayfly_sketch_outlines (MayflySketch *sketch, const MayflyScene *scene);

G_END_DECLS
