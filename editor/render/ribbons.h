/* Makes a trail into a strip of triangles that faces the viewer. */

#pragma once

#include <mayfly/mayfly.h>

#include "render/camera.h"

G_BEGIN_DECLS

typedef struct
{
  const float *points; /* x, y and z of each, from the head back */
  guint length;        /* 2 or more */
  float width;         /* at the head */
  MfColor color;
  guint8 look[2]; /* as the second and third alphas of a MayflyInstance */
} MayflyRibbon;

typedef struct
{
  float position[3];
  MfColor color;
  guint8 look[2];
  guint8 side; /* 0 or 255 */
  guint8 along;
} MayflyRibbonVertex;

/* Appends to one long triangle strip, in which it is joined to the last by triangles of no area.
 *
 * @scale: device pixels to one of the view's */
void mayfly_ribbon_append (const MayflyRibbon *self, const MayflyView *view, float scale, GArray *vertices);

G_END_DECLS
