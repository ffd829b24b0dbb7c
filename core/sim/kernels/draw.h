/* Draws a shape's motion and look from its key.
 *
 * Every property has a draw of its own, so changing one range leaves all else as it was. Work is skipped only where its
 * result would be chosen in no lane, so a shape's bits never depend on its neighbours. */

#pragma once

#include "sim/kernels/flight.h"
#include "sim/kernels/points.h"

typedef struct
{
  Floats full_size;
  Bits shape_choice;
  Bits material_choice;
  Bits color[MF_MAX_PARTS]; /* red in the lowest byte */
} Looks;

/* Uniform over all orientations: two circles whose radii make a unit quaternion. */
LANES_INLINE Quaternions
draw_attitude (Keys keys)
{
  Floats share = draw_fraction (keys, MF_DRAW (attitude));
  Floats first = square_root (share);
  Floats second = square_root (1.0f - share);
  Bits a = draw_bits (keys, MF_DRAW (attitude) + 1);
  Bits b = draw_bits (keys, MF_DRAW (attitude) + 2);

  return (Quaternions){ first * sine (a), first * cosine (a), second * sine (b), second * cosine (b) };
}

/* None for a vector of no length. */
LANES_INLINE Vectors
direction_of (Vectors vector)
{
  Floats distance = length (vector);

  return times (vector, choose (distance > 1e-15f, 1.0f / greater (distance, floats (1e-15f)), floats (0)));
}

LANES_INLINE Vectors
draw_direction (const Batch *batch, Ints kind, unsigned draw, Vectors from_centre)
{
  const Recipes *recipe = &batch->recipe;
  Vectors direction = choose_vectors (kind == MF_DIRECTION_UP, vectors_of (recipe->up), vectors_of (recipe->forward));

  if (lanes_of (kind == MF_DIRECTION_OUTWARD))
    direction = choose_vectors (kind == MF_DIRECTION_OUTWARD, direction_of (from_centre), direction);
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
    draw_direction (batch, batch->recipe.direction, MF_DRAW (heading), from_centre),
    draw_direction (batch, batch->recipe.swing_direction, MF_DRAW (swing_direction), from_centre),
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

  Vectors turn = draw_on_cap (batch->focal, MF_DRAW (spread), batch->recipe.cap);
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
  Vectors axis = draw_unit_vector (batch->own, MF_DRAW (axis));
  Ints reversed = ~orbits & (axis.z < 0.0f);
  Bits fine = (Bits) choose_ints (orbits, recipe->orbit_step.fine, recipe->spin_step.fine);
  Bits step =
      draw_step (batch->own, MF_DRAW (turning), choose_ints (orbits, recipe->orbit_step.base, recipe->spin_step.base),
                 choose (orbits, recipe->orbit_step.span, recipe->spin_step.span));

  path->attitude = draw_attitude (batch->own);
  path->axis_x = choose (orbits, floats (0), axis.x);
  path->axis_y = choose (orbits, floats (0), axis.y);
  path->radius = choose (orbits, draw_in_range (batch->own, MF_DRAW (radius), recipe->radius), floats (0));
  path->turn_step = (Bits) choose_ints (reversed, (Ints) -step, (Ints) step);
  path->fine_steps = (Bits) choose_ints (reversed, (Ints) -fine, (Ints) fine) << 16 | (Bits) recipe->swing_step.fine;
}

/* How a shape sets out. */
typedef struct
{
  Vectors point;
  Vectors direction;
  Floats speed;

} Launch;

LANES_INLINE Launch
draw_launch (const Batch *batch, Path *path)
{
  const Recipes *recipe = &batch->recipe;
  Origins origins = draw_origins (batch);
  Launch launch = { origins.point, draw_spread (batch, origins.heading),
                    draw_in_range (batch->focal, MF_DRAW (speed), recipe->speed) };

  path->birth = path->epoch = batch->birth;
  path->velocity = times (launch.direction, launch.speed);
  path->start = add (origins.point, times (path->velocity, batch->head_start));
  path->swing = times (origins.swing, draw_in_range (batch->focal, MF_DRAW (amplitude), recipe->amplitude));
  path->swing_step = draw_step (batch->focal, MF_DRAW (frequency), recipe->swing_step.base, recipe->swing_step.span);
  draw_turning (batch, path);
  if (batch->has_extras)
    path->velocity = add (path->velocity, choose_vectors ((batch->flags & MF_RECORD_PINNED) != 0,
                                                          vectors_of (batch->frame.velocity), (Vectors){ 0 }));
  return launch;
}

/* For a level that has no flights. @half_acceleration is NULL in one without any. */
LANES_INLINE void
draw_paths (const Batch *batch, Path *path, Vectors *half_acceleration)
{
  Ints escaped = (batch->flags & MF_RECORD_ESCAPED) != 0;

  draw_launch (batch, path);
  if (half_acceleration != NULL)
    *half_acceleration = vectors_of (batch->recipe.half_acceleration);
  if (lanes_of (escaped))
    escape (path, half_acceleration, escaped, batch->escape_tick,
            position_at (path, half_acceleration, batch->escape_tick),
            last_step (path, half_acceleration, batch->escape_tick));
}

LANES_INLINE void
draw_motions (const MfSim *sim, const Batch *batch, Motion *motion)
{
  if (sim->recipes.flies)
    draw_flights (sim, batch, motion);
  else
    draw_paths (batch, &motion->path, sim->recipes.any_accelerates ? &motion->half_acceleration : NULL);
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
  Bits bits = draw_bits (batch->own, MF_DRAW (color) + part);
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
  Floats relative = draw_in_range (batch->own, MF_DRAW (relative_scale), batch->recipe.relative_scale);

  looks->full_size = draw_in_range (batch->focal, MF_DRAW (size), batch->recipe.size)
                     * choose (batch->satellite != 0, relative, floats (1));
  looks->shape_choice = draw_bits (batch->own, MF_DRAW (shape));
  looks->material_choice = draw_bits (batch->own, MF_DRAW (material));
  looks->color[0] = draw_color (batch, 0);
  for (unsigned part = 1; part < MF_MAX_PARTS; part++)
    looks->color[part] =
        (Bits) choose_ints (batch->recipe.uniform_color != 0, (Ints) looks->color[0], (Ints) draw_color (batch, part));

  for (unsigned part = 0; batch->has_extras && part < MF_MAX_PARTS; part++)
    looks->color[part] = (Bits) choose_ints (((batch->flags & MF_RECORD_PINNED) != 0) & (batch->frame.color[part] != 0),
                                             batch->frame.color[part], (Ints) looks->color[part]);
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
