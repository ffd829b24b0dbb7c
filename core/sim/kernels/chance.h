/* Random numbers, fractions and directions from the keys of many shapes at once. */

#pragma once

#include "sim/kernels/batch.h"

/* Two rounds of multiplying and folding, with Chris Wellons's "lowbias32" constants, each taking in half of the key. */
LANES_INLINE Bits
draw_bits (Keys keys, unsigned draw)
{
  Bits bits = keys.low + draw * 0x9e3779b9u;

  bits = (bits ^ (bits >> 16)) * 0x7feb352du + keys.high;
  bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
  return bits ^ (bits >> 16);
}

LANES_INLINE Floats
draw_fraction (Keys keys, unsigned draw)
{
  return to_floats ((Ints) (draw_bits (keys, draw) >> 8)) * 0x1p-24f;
}

LANES_INLINE Floats
draw_in_range (Keys keys, unsigned draw, const Floats *range)
{
  return range[0] + range[1] * draw_fraction (keys, draw);
}

/* Uniform over the cap about +Z whose height is @cap; 2 is the whole sphere. */
LANES_INLINE Vectors
draw_on_cap (Keys keys, unsigned draw, Floats cap)
{
  Floats drop = cap * draw_fraction (keys, draw);
  Floats ring = square_root (drop * (2.0f - drop));
  Bits angle = draw_bits (keys, draw + 1);

  return (Vectors){ ring * cosine (angle), ring * sine (angle), 1.0f - drop };
}

LANES_INLINE Vectors
draw_unit_vector (Keys keys, unsigned draw)
{
  return draw_on_cap (keys, draw, floats (2));
}
