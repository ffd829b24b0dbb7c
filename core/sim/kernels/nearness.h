/* Quick bounds on how near points are to a volume. They only rule shapes out: what is left gets the exact test. */

#pragma once

#include "math/lanes.h"
#include "sim/volumes/geometry.h"

/* Float arithmetic may be off by this part of the largest number in it, with much to spare. */
#define ROUNDING 1e-5f

LANES_INLINE Vectors
into_volume (const MfBounds *bounds, Vectors point)
{
  Vectors offset = subtract (point, vectors (bounds->centre));

  return (Vectors){
    dot (vectors (bounds->inverse[0]), offset),
    dot (vectors (bounds->inverse[1]), offset),
    dot (vectors (bounds->inverse[2]), offset),
  };
}

/* Metres to the surface or less, and negative inside. */
LANES_INLINE Floats
clearance (const MfGeometry *geometry, Vectors point)
{
  const MfBounds *bounds = &geometry->bounds;
  Vectors local = into_volume (bounds, point);

  if (geometry->kind == MF_VOLUME_SPHERE)
    return (length (local) - 1.0f) * bounds->metres[0];
  return greater (
      (absolute (local.x) - 0.5f) * bounds->metres[0],
      greater ((absolute (local.y) - 0.5f) * bounds->metres[1], (absolute (local.z) - 0.5f) * bounds->metres[2]));
}

/* No less than the length, and with no square root. */
LANES_INLINE Floats
taxicab_length (Vectors a)
{
  return absolute (a.x) + absolute (a.y) + absolute (a.z);
}
