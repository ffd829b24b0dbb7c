/* The whole pose of a flight: how it is turned, and its size, opacity and colours over its life. */

#pragma once

#include "sim/kernels/rows.h"

typedef struct
{
  Pose pose;
  Floats size, opacity;
  Bits color[MF_MAX_PARTS]; /* only in a level with curves */
} Appearance;

/* A turn about Y and then about its own X that takes +Z to @forward, which need not be of any length but 0. */
LANES_INLINE Quaternions
face (Vectors forward, Floats largest)
{
  Vectors f = times (forward, 1.0f / largest);
  Floats level = square_root (f.x * f.x + f.z * f.z);
  Ints is_upright = level < 1e-10f;
  Floats yaw_sine = choose (is_upright, floats (0), choose (f.z < 0.0f, level - f.z, f.x));
  Floats yaw_cosine = choose (is_upright, floats (1), choose (f.z < 0.0f, f.x, level + f.z));
  Floats pitch_sine = -f.y, pitch_cosine = square_root (dot (f, f)) + level;
  Floats unit = 1.0f
                / square_root ((yaw_sine * yaw_sine + yaw_cosine * yaw_cosine)
                               * (pitch_sine * pitch_sine + pitch_cosine * pitch_cosine));

  yaw_sine *= unit;
  yaw_cosine *= unit;
  return (Quaternions){ yaw_cosine * pitch_sine, yaw_sine * pitch_cosine, -yaw_sine * pitch_sine,
                        yaw_cosine * pitch_cosine };
}

LANES_INLINE Floats
largest_of (Vectors a)
{
  return greater (absolute (a.x), greater (absolute (a.y), absolute (a.z)));
}

/* The way that a shape faces before its roll. One that neither moves nor has moved keeps its zone's axes. */
LANES_INLINE Quaternions
aim (const Flight *flight, Ints orientation, const Going *going)
{
  const float slowest = 1e-30f;
  Ints faces = orientation == MF_ORIENTATION_MOTION;
  Quaternions q = { .w = floats (1) };

  if (lanes_of (faces))
    {
      Vectors forward = going->velocity;
      Floats largest = largest_of (forward);

      if (MF_UNLIKELY (lanes_of (~(largest > slowest))))
        {
          forward = choose_vectors (largest > slowest, forward, heading_of (flight, going));
          largest = largest_of (forward);
          faces &= largest > slowest;
        }
      q = choose_quaternions (faces, face (forward, greater (largest, floats (slowest))), q);
    }

  Ints keeps_axes = ~faces & (orientation != MF_ORIENTATION_CAMERA) & (orientation != MF_ORIENTATION_RANDOM);
  return lanes_of (keeps_axes) ? choose_quaternions (keeps_axes, flight->axes, q) : q;
}

LANES_INLINE Quaternions
orient (Flyer flyer, Moment moment, const Going *going, Quaternions turning)
{
  const Flight *flight = flyer.flight;
  Ints orientation = flight->flags & FLIGHT_ORIENTATION;

  if (!lanes_of (orientation != MF_ORIENTATION_RANDOM))
    return turning;

  Quaternions q = aim (flight, orientation, going);
  Bits roll = flight->roll + phase_at (flyer.path, moment, flight->roll_step, (Bits) ints (0));
  Floats s = sine (roll), c = cosine (roll);
  Quaternions rolled = { q.x * c + q.y * s, q.y * c - q.x * s, q.z * c + q.w * s, q.w * c - q.z * s };
  return choose_quaternions (orientation != MF_ORIENTATION_RANDOM, rolled, turning);
}

LANES_INLINE Floats
ease_lanes (MfEasing easing, Floats s)
{
  switch (easing)
    {
    case MF_EASING_LINEAR:
      return s;
    case MF_EASING_IN:
      return s * s;
    case MF_EASING_OUT:
      return s * (2.0f - s);
    case MF_EASING_SMOOTHSTEP:
      break;
    }
  return smoothstep (s);
}

/* The last key that a lane has reached decides, so of two at one progress the later holds. */
LANES_INLINE Vectors
curve_at (const MfCurve *curve, Floats progress)
{
  Vectors value = vectors (curve->keys[0].value);

  for (const MfCurveKey *key = curve->keys; key < curve->keys + curve->count; key++)
    {
      Floats part = lesser ((progress - key->progress) * key->per_progress, floats (1));

      value = choose_vectors (progress >= key->progress, add (vectors (key->value), times (vectors (key->rise), part)),
                              value);
    }
  return value;
}

LANES_INLINE Bits
pack_color (Vectors channels)
{
  return (Bits) to_ints (channels.x + 0.5f) | (Bits) to_ints (channels.y + 0.5f) << 8
         | (Bits) to_ints (channels.z + 0.5f) << 16 | 0xff000000u;
}

LANES_INLINE Bits
tint (Bits color, Vectors by)
{
  return pack_color ((Vectors){ by.x * to_floats ((Ints) (color & 255)), by.y * to_floats ((Ints) (color >> 8 & 255)),
                                by.z * to_floats ((Ints) (color >> 16 & 255)) });
}

/* The factors of size and opacity, and the presence. */
typedef struct
{
  Floats size, opacity, presence;
} Factors;

/* Sets the @lanes, which are of one zone. */
LANES_INLINE void
apply_curves (const MfCurves *curves, Ints lanes, Floats progress, const Growth *growth, Floats s, const Bits *drawn,
              Factors *factors, Bits *color)
{
  Floats presence =
      choose (growth->slope < 0.0f, ease_lanes (curves->dying_easing, s), ease_lanes (curves->growing_easing, s));

  factors->presence = choose (lanes, presence, factors->presence);
  if (curves->size.count > 0)
    factors->size = choose (lanes, curve_at (&curves->size, progress).x, factors->size);
  if (curves->opacity.count > 0)
    factors->opacity = choose (lanes, curve_at (&curves->opacity, progress).x, factors->opacity);

  Vectors ramp = curves->color.count > 0 ? curve_at (&curves->color, progress) : (Vectors){ 0 };
  Bits replaced = pack_color (times (ramp, floats (255)));
#pragma GCC unroll 3
  for (int part = 0; part < MF_MAX_PARTS; part++)
    {
      Bits shown = curves->color.count == 0 ? drawn[part] : curves->keeps_color ? tint (drawn[part], ramp) : replaced;

      color[part] = (Bits) choose_ints (lanes, (Ints) shown, (Ints) color[part]);
    }
}

/* @fades is NULL in a level where nothing fades. */
LANES_INLINE Appearance
appearance_at (const MfSim *sim, Flyer flyer, const Growth *growth, const Fades *fades, Moment moment,
               const MfStance *stances)
{
  const Flight *flight = flyer.flight;
  Ints orientation = flight->flags & FLIGHT_ORIENTATION;
  Quaternions turning = rotation_at (flyer.path, moment);
  Going going = flight_at (sim, flyer, moment, turning);
  Carry carry = find_carry (flight, stances);
  Appearance appearance = {
    .pose = { carry_point (flight, &carry, going.position), orient (flyer, moment, &going, turning) },
  };

  if (lanes_of (carry.moved))
    appearance.pose.rotation =
        choose_quaternions (carry.moved & (orientation != MF_ORIENTATION_CAMERA),
                            compose (carry.turn, appearance.pose.rotation), appearance.pose.rotation);

  Floats s = growth_at (growth, moment);
  Factors factors = { floats (1), floats (1), smoothstep (s) };
  if (sim->recipes.curves != NULL)
    {
      Floats age = ticks_since (moment, flyer.path->birth);
      Floats progress = choose (age < flight->span, age / greater (flight->span, floats (1e-30f)), floats (1));

      for (unsigned left = lanes_of (ints (-1)); left != 0;)
        {
          int zone = flight->zone[__builtin_ctz (left)];

          apply_curves (&sim->recipes.curves[zone], flight->zone == zone, progress, growth, s, flight->color, &factors,
                        appearance.color);
          left &= ~lanes_of (flight->zone == zone);
        }
    }
  appearance.size = size_at (growth, fades, factors.presence) * factors.size;
  appearance.opacity = fades != NULL ? opacity_at (fades, factors.presence) * factors.opacity : factors.opacity;
  return appearance;
}
