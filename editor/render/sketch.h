/* Lines, dots and fills among the shapes: placed in the world, sized in pixels, and smooth without multisampling. */

#pragma once

#include "render/camera.h"
#include "render/palette.h"

G_BEGIN_DECLS

typedef enum
{
  MAYFLY_LAYER_SCENE,   /* shapes hide it */
  MAYFLY_LAYER_THROUGH, /* faint where shapes hide it */
  MAYFLY_LAYER_HALO,    /* just behind the front */
  MAYFLY_LAYER_FRONT,   /* nothing hides it */
  MAYFLY_LAYER_COUNT,
} MayflyLayer;

typedef struct
{
  MayflyLayer layer;
  MfColor color;
  float width;
  gboolean dashed;
  MfColor halo; /* of a rim that keeps a stroke or a dot in front clear of what is behind; zeros for none */
} MayflyPen;

/* A pen for what must be read over any shapes. */
static inline MayflyPen
mayfly_pen_in_front (const MayflyPalette *palette, MfColor color, float width)
{
  return (MayflyPen){ MAYFLY_LAYER_FRONT, color, width, FALSE, mayfly_color_fade (palette->background, 0.7f) };
}

typedef struct
{
  float position[3]; /* in normalised device coordinates */
  float edge[3];     /* the offset from the middle of the stroke, and its half width, in pixels */
  MfColor color;
} MayflySketchVertex;

typedef struct
{
  MayflyView view;
  GArray *layers[MAYFLY_LAYER_COUNT]; /* of MayflySketchVertex, three to a triangle */
} MayflySketch;

void mayfly_sketch_init (MayflySketch *self);
void mayfly_sketch_clear (MayflySketch *self);

/* Starts an empty picture. */
void mayfly_sketch_begin (MayflySketch *self, const MayflyView *view);

void mayfly_sketch_line (MayflySketch *self, MayflyPen pen, MayflyVec from, MayflyVec to);

/* A line that goes from the pen's colour to @end_color. */
void mayfly_sketch_gradient (MayflySketch *self, MayflyPen pen, MayflyVec from, MayflyVec to, MfColor end_color);

void mayfly_sketch_arrow (MayflySketch *self, MayflyPen pen, MayflyVec from, MayflyVec to);

/* A disc as wide as the pen. */
void mayfly_sketch_dot (MayflySketch *self, MayflyPen pen, MayflyVec centre);

/* Fills a convex polygon. Its edges are not smoothed, so draw lines over them. */
void mayfly_sketch_polygon (MayflySketch *self, MayflyPen pen, const MayflyVec *corners, int count);

/* The part of the ellipse with the half axes @u and @v that runs from @start to @end, in radians. */
void mayfly_sketch_arc (MayflySketch *self, MayflyPen pen, MayflyVec centre, MayflyVec u, MayflyVec v, float start,
                        float end);

/* Fills between such an arc and its centre. */
void mayfly_sketch_sector (MayflySketch *self, MayflyPen pen, MayflyVec centre, MayflyVec u, MayflyVec v, float start,
                           float end);

/* A circle that faces the viewer, with a @radius in pixels. */
void mayfly_sketch_ring (MayflySketch *self, MayflyPen pen, MayflyVec centre, float radius);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MayflySketch, mayfly_sketch_clear)

G_END_DECLS
