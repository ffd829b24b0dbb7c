/* A heat map seen from above, with X to the right and Z down, over a grid and under the outlines of the level. */

#pragma once

#include <mayfly/mayfly-tools.h>

/* The square of ground that a picture shows, in metres. */
typedef struct
{
  double x, z; /* its top left corner */
  double metres;
  double grid_step;
} MfHeatPicture;

/* Returns a PNG file, and fills in @picture. */
GBytes *mf_heat_picture_draw (const MfHeatMap *map, MfLevel *level, MfHeatPicture *picture);
