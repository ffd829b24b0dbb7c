/* Draws the point in its zone at which a shape is born. */

#pragma once

#include "sim/kernels/chance.h"

/* The area in the world, from 0 to 1, of the bit of a zone's surface that has this normal. */
LANES_INLINE Floats
area_at (const Shapings *shaping, Vectors normal)
{
  return length (
      add (add (times (vectors_of (shaping->normals[0]), normal.x), times (vectors_of (shaping->normals[1]), normal.y)),
           times (vectors_of (shaping->normals[2]), normal.z)));
}

LANES_INLINE Vectors
draw_on_round (Keys keys, unsigned draw, MfVolumeKind kind)
{
  Bits angle = draw_bits (keys, draw + 1);

  return kind == MF_VOLUME_SPHERE ? draw_unit_vector (keys, draw)
                                  : (Vectors){ cosine (angle), floats (0), sine (angle) };
}

/* A direction from the middle of a ball or a cylinder. On an exact surface it is drawn again while a chance by its area
 * fails, which on average is less than every second time. */
LANES_INLINE Vectors
draw_outward (const Batch *batch, MfVolumeKind kind, Ints on_surface)
{
  Vectors outward = draw_on_round (batch->focal, MF_DRAW (point_direction), kind);
  Ints undecided = batch->is_exact ? on_surface : ints (0);

  for (unsigned turn = 0; turn < MF_SURFACE_TRIES && lanes_of (undecided); turn++)
    {
      unsigned draw = MF_DRAW (surface) + 3 * turn;

      undecided &= draw_fraction (batch->focal, draw) > area_at (&batch->shaping, outward);
      outward = choose_vectors (undecided, draw_on_round (batch->focal, draw + 1, kind), outward);
    }
  return outward;
}

/* The largest of three fractions is distributed as the cube root of one, which fills a ball evenly. */
LANES_INLINE Vectors
draw_in_ball (const Batch *batch, Vectors fractions, Ints on_surface)
{
  Floats radius = greater (fractions.x, greater (fractions.y, fractions.z));

  if (batch->has_extras && lanes_of (batch->shaping.inner_radius > 0.0f))
    {
      Floats inner = batch->shaping.inner_radius;
      Floats hollow = inner * inner * inner;

      radius = choose (inner > 0.0f, cube_root (hollow + (1.0f - hollow) * radius * radius * radius), radius);
    }
  return times (draw_outward (batch, MF_VOLUME_SPHERE, on_surface), choose (on_surface, floats (1), radius));
}

LANES_INLINE Vectors
draw_in_cylinder (const Batch *batch, Vectors fractions, Ints on_surface)
{
  Floats hollow = batch->shaping.inner_radius * batch->shaping.inner_radius;
  Floats radius = choose (on_surface, floats (1), square_root (hollow + (1.0f - hollow) * fractions.x));
  Vectors point = times (draw_outward (batch, MF_VOLUME_CYLINDER, on_surface | (hollow == 1.0f)), radius);

  point.y = fractions.y - 0.5f;
  return point;
}

/* Twice the axis that a face is across, plus 1 for the far one. */
LANES_INLINE Ints
draw_face (const Batch *batch)
{
  if (!batch->is_exact)
    return (Ints) (((draw_bits (batch->focal, MF_DRAW (point_direction)) >> 8) * 6) >> 24);

  Floats x = length (vectors_of (batch->shaping.normals[0]));
  Floats xy = x + length (vectors_of (batch->shaping.normals[1]));
  Floats pick =
      draw_fraction (batch->focal, MF_DRAW (point_direction)) * (xy + length (vectors_of (batch->shaping.normals[2])));

  return ((pick >= x) & 2) + ((pick >= xy) & 2)
         + (Ints) (draw_bits (batch->focal, MF_DRAW (point_direction) + 1) >> 31);
}

LANES_INLINE Vectors
draw_in_box (const Batch *batch, Vectors fractions, Ints on_surface)
{
  Ints face = draw_face (batch);
  Ints axis = choose_ints (on_surface, face >> 1, ints (-1));
  Floats side = to_floats (face & 1);

  return (Vectors){
    choose (axis == 0, side, fractions.x) - 0.5f,
    choose (axis == 1, side, fractions.y) - 0.5f,
    choose (axis == 2, side, fractions.z) - 0.5f,
  };
}

LANES_INLINE Vectors
draw_in_volume (const Batch *batch, MfVolumeKind kind, Vectors fractions)
{
  Ints on_surface = batch->placement.surface_only != 0;

  switch (kind)
    {
    case MF_VOLUME_SPHERE:
      return draw_in_ball (batch, fractions, on_surface);
    case MF_VOLUME_CYLINDER:
      return draw_in_cylinder (batch, fractions, on_surface);
    case MF_VOLUME_BOX:
    case MF_N_VOLUME_KINDS:
      break;
    }
  return draw_in_box (batch, fractions, on_surface);
}

/* From the centre of the zone that gives the point, in world axes. */
LANES_INLINE Vectors
draw_offset (const Batch *batch)
{
  const Placements *zone = &batch->placement;
  Keys keys = batch->focal;
  Vectors fractions = { draw_fraction (keys, MF_DRAW (point)), draw_fraction (keys, MF_DRAW (point) + 1),
                        draw_fraction (keys, MF_DRAW (point) + 2) };
  Vectors point = fractions;

  for (int kind = 0; kind < MF_N_VOLUME_KINDS; kind++)
    if (lanes_of (zone->kind == kind))
      point = choose_vectors (zone->kind == kind, draw_in_volume (batch, kind, fractions), point);
  return add (add (times (vectors_of (zone->columns[0]), point.x), times (vectors_of (zone->columns[1]), point.y)),
              times (vectors_of (zone->columns[2]), point.z));
}
