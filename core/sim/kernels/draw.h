/* Draws a shape's motion and look from its key.
 *
 * Every property has a draw of its own, so changing one range leaves all else as it was. Work is skipped only where its
 * result would be chosen in no lane, so a shape's bits never depend on its neighbours. */

#pragma once

#include "sim/kernels/batch.h"
#include "sim/kernels/motion.h"

/* These numbers decide every result: add to the end, and never reorder. */
typedef enum
{
  DRAW_POINT = 0,           /* three of these */
  DRAW_POINT_DIRECTION = 3, /* two of each direction */
  DRAW_HEADING = 5,
  DRAW_SPREAD = 7,
  DRAW_SWING_DIRECTION = 9,
  DRAW_AXIS = 11,
  DRAW_ATTITUDE = 13, /* three */
  DRAW_SPEED = 16,
  DRAW_AMPLITUDE,
  DRAW_FREQUENCY,
  DRAW_TURNING,
  DRAW_RADIUS,
  DRAW_SIZE,
  DRAW_RELATIVE_SCALE,
  DRAW_SHAPE,
  DRAW_MATERIAL,
  DRAW_COLOR, /* one a part */
} Draw;

typedef struct
{
  Floats full_size;
  Bits shape_choice;
  Bits material_choice;
  Bits color[MF_MAX_PARTS]; /* red in the lowest byte */
} Looks;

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

/* Uniform over all orientations: two circles whose radii make a unit quaternion. */
LANES_INLINE Quaternions
draw_attitude (Keys keys)
{
  Floats share = draw_fraction (keys, DRAW_ATTITUDE);
  Floats first = square_root (share);
  Floats second = square_root (1.0f - share);
  Bits a = draw_bits (keys, DRAW_ATTITUDE + 1);
  Bits b = draw_bits (keys, DRAW_ATTITUDE + 2);

  return (Quaternions){ first * sine (a), first * cosine (a), second * sine (b), second * cosine (b) };
}

/* The largest of three fractions is distributed as the cube root of one, which fills a ball evenly. */
LANES_INLINE Vectors
draw_in_ball (Keys keys, Vectors fractions, Ints on_surface)
{
  Floats radius = choose (on_surface, floats (1), greater (fractions.x, greater (fractions.y, fractions.z)));

  return times (draw_unit_vector (keys, DRAW_POINT_DIRECTION), radius);
}

LANES_INLINE Vectors
draw_in_box (Keys keys, Vectors fractions, Ints on_surface)
{
  Bits face = ((draw_bits (keys, DRAW_POINT_DIRECTION) >> 8) * 6) >> 24;
  Ints axis = choose_ints (on_surface, (Ints) (face >> 1), ints (-1));
  Floats side = to_floats ((Ints) (face & 1));

  return (Vectors){
    choose (axis == 0, side, fractions.x) - 0.5f,
    choose (axis == 1, side, fractions.y) - 0.5f,
    choose (axis == 2, side, fractions.z) - 0.5f,
  };
}

/* From the centre of the zone that gives the point, in world axes. */
LANES_INLINE Vectors
draw_offset (const Batch *batch)
{
  const Placements *zone = &batch->placement;
  Keys keys = batch->focal;
  Ints on_surface = zone->surface_only != 0;
  Ints in_ball = zone->is_sphere != 0;
  Vectors fractions = { draw_fraction (keys, DRAW_POINT), draw_fraction (keys, DRAW_POINT + 1),
                        draw_fraction (keys, DRAW_POINT + 2) };
  Vectors point = fractions;

  if (lanes_of (in_ball))
    point = draw_in_ball (keys, fractions, on_surface);
  if (lanes_of (~in_ball))
    point = choose_vectors (in_ball, point, draw_in_box (keys, fractions, on_surface));

  return add (add (times (vectors_of (zone->columns[0]), point.x), times (vectors_of (zone->columns[1]), point.y)),
              times (vectors_of (zone->columns[2]), point.z));
}

LANES_INLINE Vectors
draw_direction (const Batch *batch, Ints kind, unsigned draw, Vectors from_centre)
{
  const Recipes *recipe = &batch->recipe;
  Vectors direction = choose_vectors (kind == MF_DIRECTION_UP, vectors_of (recipe->up), vectors_of (recipe->forward));

  if (lanes_of (kind == MF_DIRECTION_OUTWARD))
    {
      Floats distance = length (from_centre);
      Floats unit = choose (distance > 1e-15f, 1.0f / greater (distance, floats (1e-15f)), floats (0));

      direction = choose_vectors (kind == MF_DIRECTION_OUTWARD, times (from_centre, unit), direction);
    }
  if (lanes_of (kind == MF_DIRECTION_RANDOM))
    direction = choose_vectors (kind == MF_DIRECTION_RANDOM, draw_unit_vector (batch->focal, draw), direction);
  return direction;
}

LANES_INLINE Origins
draw_origins (const Batch *batch)
{
  Vectors placer = vectors_of (batch->placement.columns[3]);
  Vectors offset = draw_offset (batch);
  Vectors from_centre = add (subtract (placer, vectors_of (batch->recipe.centre)), offset);
  Ints pinned = (batch->flags & MF_RECORD_PINNED) != 0;
  Origins origins = {
    add (placer, offset),
    draw_direction (batch, batch->recipe.direction, DRAW_HEADING, from_centre),
    draw_direction (batch, batch->recipe.swing_direction, DRAW_SWING_DIRECTION, from_centre),
  };

  if (lanes_of (pinned))
    {
      origins.point = choose_vectors (pinned, batch->pinned.point, origins.point);
      origins.heading = choose_vectors (pinned, batch->pinned.heading, origins.heading);
      origins.swing = choose_vectors (pinned, batch->pinned.swing, origins.swing);
    }
  return origins;
}

/* Turns a draw about +Z into one about the heading, by the shortest turn from whichever of +Z and -Z is nearer. */
LANES_INLINE Vectors
draw_spread (const Batch *batch, Vectors heading)
{
  Ints spreads = (batch->recipe.cap > 0.0f) & (dot (heading, heading) > 0.5f);

  if (!lanes_of (spreads))
    return heading;

  Vectors turn = draw_on_cap (batch->focal, DRAW_SPREAD, batch->recipe.cap);
  Floats pole = choose (heading.z < 0.0f, floats (-1), floats (1));
  Floats along = heading.x * turn.x + heading.y * turn.y;
  Floats bend = along / (1.0f + pole * heading.z);
  Vectors sideways = { turn.x - heading.x * bend, turn.y - heading.y * bend, -pole * along };

  return choose_vectors (spreads, add (sideways, times (heading, turn.z)), heading);
}

LANES_INLINE Bits
draw_step (Keys keys, unsigned draw, Ints base, Floats span)
{
  Floats turns = span * draw_fraction (keys, draw);
  Floats part = turns - to_floats (to_ints (turns));

  return (Bits) base + ((Bits) to_ints (part * 0x1p31f) << 1);
}

/* A turn about an axis that points down Z is kept as the opposite turn about the opposite axis. */
LANES_INLINE void
draw_turning (const Batch *batch, Path *path)
{
  const Recipes *recipe = &batch->recipe;
  Ints orbits = batch->satellite != 0;
  Vectors axis = draw_unit_vector (batch->own, DRAW_AXIS);
  Ints reversed = ~orbits & (axis.z < 0.0f);
  Bits fine = (Bits) choose_ints (orbits, recipe->orbit_step.fine, recipe->spin_step.fine);
  Bits step =
      draw_step (batch->own, DRAW_TURNING, choose_ints (orbits, recipe->orbit_step.base, recipe->spin_step.base),
                 choose (orbits, recipe->orbit_step.span, recipe->spin_step.span));

  path->attitude = draw_attitude (batch->own);
  path->axis_x = choose (orbits, floats (0), axis.x);
  path->axis_y = choose (orbits, floats (0), axis.y);
  path->radius = choose (orbits, draw_in_range (batch->own, DRAW_RADIUS, recipe->radius), floats (0));
  path->turn_step = (Bits) choose_ints (reversed, (Ints) -step, (Ints) step);
  path->fine_steps = (Bits) choose_ints (reversed, (Ints) -fine, (Ints) fine) << 16 | (Bits) recipe->swing_step.fine;
}

/* @half_acceleration is NULL in a level without any. */
LANES_INLINE void
draw_paths (const Batch *batch, Path *path, Vectors *half_acceleration)
{
  const Recipes *recipe = &batch->recipe;
  Origins origins = draw_origins (batch);
  Ints escaped = (batch->flags & MF_RECORD_ESCAPED) != 0;

  path->birth = path->epoch = batch->birth;
  path->velocity =
      times (draw_spread (batch, origins.heading), draw_in_range (batch->focal, DRAW_SPEED, recipe->speed));
  path->start = add (origins.point, times (path->velocity, batch->head_start));
  path->swing = times (origins.swing, draw_in_range (batch->focal, DRAW_AMPLITUDE, recipe->amplitude));
  path->swing_step = draw_step (batch->focal, DRAW_FREQUENCY, recipe->swing_step.base, recipe->swing_step.span);
  draw_turning (batch, path);
  if (half_acceleration != NULL)
    *half_acceleration = vectors_of (recipe->half_acceleration);
  if (lanes_of (escaped))
    escape (path, half_acceleration, escaped, batch->escape_tick);
}

/* A channel falls from the value as the hue, in sixths of a turn, leaves the channel's own. */
LANES_INLINE Bits
color_channel (Floats sixths, float own_sixth, Floats saturation, Floats value)
{
  Floats away = absolute (sixths - own_sixth);
  Floats loss = saturate (lesser (away, 6.0f - away) - 1.0f);

  return (Bits) to_ints (saturate (value - value * saturation * loss) * 255.0f + 0.5f);
}

LANES_INLINE Bits
draw_color (const Batch *batch, unsigned part)
{
  const Recipes *recipe = &batch->recipe;
  Bits bits = draw_bits (batch->own, DRAW_COLOR + part);
  Floats hue = recipe->hue[0] + recipe->hue[1] * (to_floats ((Ints) (bits >> 20)) * (1.0f / 4095));
  Floats saturation =
      recipe->saturation[0] + recipe->saturation[1] * (to_floats ((Ints) (bits >> 10 & 1023)) * (1.0f / 1023));
  Floats value = recipe->value[0] + recipe->value[1] * (to_floats ((Ints) (bits & 1023)) * (1.0f / 1023));
  Floats sixths = 6.0f * (hue - to_floats (to_ints (hue)));

  return color_channel (sixths, 0, saturation, value) | color_channel (sixths, 2, saturation, value) << 8
         | color_channel (sixths, 4, saturation, value) << 16 | 0xff000000u;
}

LANES_INLINE void
draw_looks (const Batch *batch, Looks *looks)
{
  Floats relative = draw_in_range (batch->own, DRAW_RELATIVE_SCALE, batch->recipe.relative_scale);

  looks->full_size = draw_in_range (batch->focal, DRAW_SIZE, batch->recipe.size)
                     * choose (batch->satellite != 0, relative, floats (1));
  looks->shape_choice = draw_bits (batch->own, DRAW_SHAPE);
  looks->material_choice = draw_bits (batch->own, DRAW_MATERIAL);
  looks->color[0] = draw_color (batch, 0);
  for (unsigned part = 1; part < MF_MAX_PARTS; part++)
    looks->color[part] =
        (Bits) choose_ints (batch->recipe.uniform_color != 0, (Ints) looks->color[0], (Ints) draw_color (batch, part));
}

LANES_INLINE int
pick_from (MfNumberList list, uint32_t choice)
{
  return list.items[((uint64_t) choice * list.count) >> 32];
}

LANES_INLINE MfColor
unpack_color (uint32_t bits)
{
  MfColor color;

  memcpy (&color, &bits, sizeof color);
  return color;
}
