/* Quick bounds on how near points are to a volume. They only rule shapes out: what is left gets the exact test. */

#pragma once

#include "math/lanes.h"
#include "sim/volumes/volumes.h"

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

  Floats over = (absolute (local.y) - 0.5f) * bounds->metres[1];

  switch (geometry->kind)
    {
    case MF_VOLUME_SPHERE:
      return (length (local) - 1.0f) * bounds->metres[0];
    case MF_VOLUME_CYLINDER:
      return greater ((square_root (local.x * local.x + local.z * local.z) - 1.0f) * bounds->metres[0], over);
    case MF_VOLUME_BOX:
    case MF_N_VOLUME_KINDS:
      break;
    }
  return greater ((absolute (local.x) - 0.5f) * bounds->metres[0],
                  greater (over, (absolute (local.z) - 0.5f) * bounds->metres[2]));
}

/* Narrows [*enter, *leave], in parts of a line, to where its coordinate is within @half of 0. */
LANES_INLINE void
clip_to_slab (Floats from, Floats to, Floats half, Floats *enter, Floats *leave)
{
  Floats way = to - from;
  Floats per_way = 1.0f / choose (absolute (way) > 1e-20f, way, floats (1e-20f));
  Floats a = (-half - from) * per_way;
  Floats b = (half - from) * per_way;

  *enter = greater (lesser (a, b), *enter);
  *leave = lesser (greater (a, b), *leave);
}

LANES_INLINE void
clip_to_ball (Vectors from, Vectors to, Floats radius, Floats *enter, Floats *leave)
{
  Vectors way = subtract (to, from);
  Floats per_square = 1.0f / (dot (way, way) + 1e-20f);
  Floats nearest_at = -dot (from, way) * per_square;
  Vectors nearest = add (from, times (way, nearest_at));
  Floats depth = radius * radius - dot (nearest, nearest);
  Floats half = square_root (greater (floats (0), depth * per_square));

  *enter = greater (nearest_at - half, *enter);
  *leave = choose (depth < 0.0f, floats (-1), lesser (nearest_at + half, *leave));
}

/* Parts of a line, from 0 at its start to 1 at its end. It is empty if it is left before it is entered. */
typedef struct
{
  Floats enter, leave;
} Stretch;

/* No less than the stretch of a line that comes within @reach metres of a volume. */
LANES_INLINE Stretch
find_stretch_near (const MfGeometry *geometry, Vectors start, Vectors end, Floats reach)
{
  const MfBounds *bounds = &geometry->bounds;
  Vectors from = into_volume (bounds, start);
  Vectors to = into_volume (bounds, end);
  Stretch near = { floats (0), floats (1) };

  reach += bounds->slack;
  switch (geometry->kind)
    {
    case MF_VOLUME_SPHERE:
      clip_to_ball (from, to, 1.0f + reach * bounds->per_metre[0], &near.enter, &near.leave);
      break;
    case MF_VOLUME_CYLINDER:
      clip_to_slab (from.y, to.y, 0.5f + reach * bounds->per_metre[1], &near.enter, &near.leave);
      from.y = to.y = floats (0);
      clip_to_ball (from, to, 1.0f + reach * bounds->per_metre[0], &near.enter, &near.leave);
      break;
    case MF_VOLUME_BOX:
    case MF_N_VOLUME_KINDS:
      clip_to_slab (from.x, to.x, 0.5f + reach * bounds->per_metre[0], &near.enter, &near.leave);
      clip_to_slab (from.y, to.y, 0.5f + reach * bounds->per_metre[1], &near.enter, &near.leave);
      clip_to_slab (from.z, to.z, 0.5f + reach * bounds->per_metre[2], &near.enter, &near.leave);
      break;
    }
  return near;
}

/* No less than the length, and with no square root. */
LANES_INLINE Floats
taxicab_length (Vectors a)
{
  return absolute (a.x) + absolute (a.y) + absolute (a.z);
}

/* Those of the @lanes in which a volume acts on a shape that has stepped between two points: exactly, but with the
 * scalar test only where rounding could matter or it does act. With @first_only it stops at the first. */
LANES_INLINE unsigned
lanes_acted_on (const MfVolume *volume, unsigned lanes, Vectors from, Vectors to, bool first_only)
{
  const MfGeometry *reached = volume->role == MF_ROLE_LIFE ? &volume->before : &volume->now;
  Stretch near = find_stretch_near (reached, from, to, ROUNDING * (taxicab_length (from) + taxicab_length (to)));
  unsigned acted = 0;

  for (lanes &= lanes_of (near.enter <= near.leave); lanes != 0 && !(first_only && acted != 0);)
    {
      int lane = take_lane (&lanes);
      float start[3], end[3];

      get_vector (from, lane, start);
      get_vector (to, lane, end);
      acted |= (unsigned) mf_volume_acts (volume, start, end) << lane;
    }
  return acted;
}
