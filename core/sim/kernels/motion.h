/* Where a shape is and how it is turned, as a function of the tick. */

#pragma once

#include "math/lanes.h"

#define RADIANS_A_STEP ((float) (2 * MF_PI * 0x1p-32))

/* A shape's whole motion but its acceleration, which most levels do without. Time is in ticks. */
typedef struct
{
  Ints birth;
  Ints epoch; /* the tick at which it is at `start`: its birth, or its escape */
  Vectors start;
  Vectors velocity;
  Vectors swing; /* the oscillation's direction times its amplitude */
  Bits swing_step;
  Quaternions attitude;  /* at birth */
  Floats axis_x, axis_y; /* of its turning, in its own frame; its z is positive */
  Bits turn_step;
  Bits fine_steps; /* 16 more bits of each step: the swing's in the low half */
  Floats radius;   /* of its orbit */
} Path;

typedef struct
{
  Vectors position;
  Quaternions rotation;
} Pose;

/* A tick, less a part of one. A NULL pointer to a part stands for none, and inlining removes its cost. */
typedef struct
{
  Ints tick;
  const Floats *earlier_by;
} Moment;

LANES_INLINE Floats
ticks_since (Moment moment, Ints tick)
{
  return moment.earlier_by != NULL ? to_floats (moment.tick - tick) - *moment.earlier_by
                                   : to_floats (moment.tick - tick);
}

/* Whole numbers wrap exactly, so an old shape's phase is as good as a newborn's. @fine is in the top 16 bits. */
LANES_INLINE Bits
phase_at (const Path *path, Moment moment, Bits step, Bits fine)
{
  Ints age = moment.tick - path->birth;
  Bits phase = (Bits) age * step + (Bits) to_ints (to_floats (age) * 0x1p-32f * to_floats ((Ints) fine));

  if (moment.earlier_by != NULL)
    phase -= (Bits) to_ints (*moment.earlier_by * 0.5f * to_floats ((Ints) step)) << 1;
  return phase;
}

LANES_INLINE Bits
swing_phase (const Path *path, Moment moment)
{
  return phase_at (path, moment, path->swing_step, path->fine_steps << 16);
}

/* The attitude at birth, followed by a turn about the axis. */
LANES_INLINE Quaternions
rotation_at (const Path *path, Moment moment)
{
  Bits half_angle = phase_at (path, moment, path->turn_step, path->fine_steps & 0xffff0000u);
  Floats axis_z = square_root (absolute (1.0f - (path->axis_x * path->axis_x + path->axis_y * path->axis_y)));
  Vectors v = times ((Vectors){ path->axis_x, path->axis_y, axis_z }, sine (half_angle));

  return compose (path->attitude, (Quaternions){ v.x, v.y, v.z, cosine (half_angle) });
}

LANES_INLINE Vectors
movement_at (const Path *path, const Vectors *half_acceleration, Moment moment)
{
  Floats time = ticks_since (moment, path->epoch);
  Vectors mean_velocity =
      half_acceleration != NULL ? add (path->velocity, times (*half_acceleration, time)) : path->velocity;

  return add (path->start, times (mean_velocity, time));
}

LANES_INLINE Vectors
oscillation_at (const Path *path, Moment moment)
{
  return times (path->swing, sine (swing_phase (path, moment)));
}

/* A satellite turns about its own Z once an orbit and keeps its -X face to the focal shape. So its own X axis points
 * from the focal shape to it, and the orbit needs no trigonometry of its own. */
LANES_INLINE Vectors
orbit_at (const Path *path, Quaternions q)
{
  Vectors half_x_axis = { 0.5f - (q.y * q.y + q.z * q.z), q.x * q.y + q.z * q.w, q.x * q.z - q.y * q.w };

  return times (half_x_axis, path->radius + path->radius);
}

/* A satellite moves along its own Y. */
LANES_INLINE Vectors
half_y_axis (Quaternions q)
{
  return (Vectors){ q.x * q.y - q.z * q.w, 0.5f - (q.x * q.x + q.z * q.z), q.y * q.z + q.x * q.w };
}

LANES_INLINE Pose
pose_at (const Path *path, const Vectors *half_acceleration, Moment moment)
{
  Quaternions rotation = rotation_at (path, moment);
  Vectors focal = add (movement_at (path, half_acceleration, moment), oscillation_at (path, moment));

  return (Pose){ add (focal, orbit_at (path, rotation)), rotation };
}

LANES_INLINE Vectors
position_at (const Path *path, const Vectors *half_acceleration, Ints tick)
{
  return pose_at (path, half_acceleration, (Moment){ tick }).position;
}

/* The step from the tick before @tick. Subtracting two positions would lose most of its digits, so each part uses
 * sin (a) - sin (a - d) = 2 sin (d / 2) cos (a - d / 2). */
LANES_INLINE Vectors
last_step (const Path *path, const Vectors *half_acceleration, Ints tick)
{
  const Floats half = floats (0.5f);
  Moment midway = { tick, &half };
  Quaternions q = rotation_at (path, midway);

  Floats swung = 2.0f * sine ((Bits) ((Ints) path->swing_step >> 1)) * cosine (swing_phase (path, midway));
  Vectors step =
      add (times (path->swing, swung), times (half_y_axis (q), 4.0f * path->radius * sine (path->turn_step)));

  if (half_acceleration != NULL)
    step = add (step, times (*half_acceleration, 2.0f * ticks_since (midway, path->epoch)));
  return add (step, path->velocity);
}

/* In the lanes of @escaped, goes on in a straight line from @start at @tick, still turning. @step led it there. */
LANES_INLINE void
escape (Path *path, Vectors *half_acceleration, Ints escaped, Ints tick, Vectors start, Vectors step)
{
  const Vectors zero = { 0 };

  path->epoch = choose_ints (escaped, tick, path->epoch);
  path->start = choose_vectors (escaped, start, path->start);
  path->velocity = choose_vectors (escaped, choose_vectors (tick > path->birth, step, zero), path->velocity);
  path->swing = choose_vectors (escaped, zero, path->swing);
  path->radius = choose (escaped, zero.x, path->radius);
  if (half_acceleration != NULL)
    *half_acceleration = choose_vectors (escaped, zero, *half_acceleration);
}

/* No less than the metres that oscillation and orbit move a shape in a tick. @amplitude is no less than the swing's. */
LANES_INLINE Floats
fastest_wobble (const Path *path, Floats amplitude)
{
  return RADIANS_A_STEP
         * (amplitude * (absolute (to_floats ((Ints) path->swing_step)) + 2.0f)
            + 2.0f * absolute (path->radius) * (absolute (to_floats ((Ints) path->turn_step)) + 2.0f));
}
