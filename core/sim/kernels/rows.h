/* A block of the pose cache: MF_LANES rows, field by field, so that a pose pass reads memory straight through. A
 * satellite's row has a copy of its focal shape's motion, which is much quicker than looking that up. */

#pragma once

#include "sim/kernels/flight.h"

/* An MfPresence, with its peak multiplied into the size where the style scales. */
typedef struct
{
  Ints since;
  Floats slope;
  Floats size;
} Growth;

typedef struct
{
  Path path;
  Growth growth;
} Block;

typedef struct
{
  Floats opacity; /* the peak, where the style fades */
  Ints style;
} Fades;

MF_STATIC_ASSERT (sizeof (Block) == MF_ROW_WORDS * sizeof (Ints));
MF_STATIC_ASSERT (sizeof (Vectors) == MF_ACCELERATION_WORDS * sizeof (Ints));
MF_STATIC_ASSERT (sizeof (Fades) == MF_FADE_WORDS * sizeof (Ints));

LANES_INLINE Block *
blocks_of (const MfPoseCache *cache)
{
  return (Block *) cache->rows.items;
}

/* NULL in a level without acceleration. */
LANES_INLINE Vectors *
accelerations_of (const MfPoseCache *cache)
{
  return (Vectors *) cache->accelerations.items;
}

/* NULL in a level where nothing fades. */
LANES_INLINE Fades *
fades_of (const MfPoseCache *cache)
{
  return (Fades *) cache->fades.items;
}

/* NULL in a level without flights. */
LANES_INLINE Flight *
flights_of (const MfPoseCache *cache)
{
  return (Flight *) cache->flights.items;
}

LANES_INLINE Flyer
flyer_of_block (const MfSim *sim, size_t block)
{
  const MfPoseCache *cache = &sim->poses;

  return (Flyer){ &blocks_of (cache)[block].path,
                  sim->recipes.any_accelerates ? &accelerations_of (cache)[block] : NULL,
                  sim->recipes.flies ? &flights_of (cache)[block] : NULL };
}

/* The lane's size must be its full size: a shape gets a peak below 1 only once, when it starts dying. */
LANES_INLINE void
set_presence (Growth *growth, Fades *fades, unsigned lane, MfPresence presence, MfStyle style)
{
  growth->since[lane] = presence.since;
  growth->slope[lane] = presence.slope;
  growth->size[lane] *= style != MF_STYLE_FADE ? presence.peak : 1;
  if (fades != NULL)
    {
      fades->opacity[lane] = style != MF_STYLE_SCALE ? presence.peak : 1;
      fades->style[lane] = style;
    }
}

/* From 0 to 1 as it grows, and back as it dies, before the easing. */
LANES_INLINE Floats
growth_at (const Growth *growth, Moment moment)
{
  Floats from = choose (growth->slope > 0.0f, floats (0), floats (1));

  return saturate (from + growth->slope * ticks_since (moment, growth->since));
}

LANES_INLINE Floats
smoothstep (Floats s)
{
  return s * s * (3.0f - (s + s));
}

LANES_INLINE Floats
size_at (const Growth *growth, const Fades *fades, Floats presence)
{
  return growth->size * (fades != NULL ? choose (fades->style == MF_STYLE_FADE, floats (1), presence) : presence);
}

LANES_INLINE Floats
opacity_at (const Fades *fades, Floats presence)
{
  return fades->opacity * choose (fades->style == MF_STYLE_SCALE, floats (1), presence);
}
