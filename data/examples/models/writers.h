/* Writes the two formats of the examples' assets, with the same bytes on every machine. */

#pragma once

#include <glib.h>

typedef struct
{
  float position[3];
  guint16 color[4]; /* linear */
} Vertex;

/* A .glb of one mesh with no normals, so that it is shaded flat. @indices are guint16. */
GBytes *write_model (GArray *vertices, GArray *indices);

/* A PNG of white, with an @alpha for each pixel. It is not compressed, since compressors differ. */
GBytes *write_picture (const guint8 *alpha, int width, int height);
