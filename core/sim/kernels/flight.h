/* A flight is what features add to a path: drag, a route, swirl, wander, a bounce, a carrier and an orientation. It is
 * still a formula of the tick. A shape that has none of these has the bits of its path alone. */

#pragma once

#include "sim/kernels/chance.h"
#include "sim/kernels/motion.h"
#include "sim/kernels/table.h"

typedef enum
{
  FLIGHT_ORIENTATION = 3, /* an MfOrientation */
  FLIGHT_CARRIED = 1 << 2,
  FLIGHT_BOUNCED = 1 << 3,
  FLIGHT_ROUTED = 1 << 4,
} FlightFlags;

typedef struct
{
  Ints flags;
  Ints zone;
  Floats drag;
  Floats span;          /* the ticks of its progress */
  Bits roll, roll_step; /* half angles */
  Bits swirl_step;
  Floats wander_amplitude;

  /* A pose pass reads the rest only where it is needed. */
  Bits color[MF_MAX_PARTS];
  Floats wander_frequency;
  Bits wander_noise;

  Ints route;
  Floats route_start, route_speed;

  /* Its zone at its birth: see MfFrame. */
  Vectors centre, pivot;
  Quaternions axes;

  Vectors heading; /* what it faces while it is at rest, or none */
  Vectors before;  /* where a bounced shape was a tick before its epoch */
} Flight;

MF_STATIC_ASSERT (sizeof (Flight) == MF_FLIGHT_WORDS * sizeof (Ints));

/* The parts of a shape's motion lie apart in the pose cache. `flight` is NULL in a level without flights, and then
 * `half_acceleration` may be. */
typedef struct
{
  const Path *path;
  const Vectors *half_acceleration;
  const Flight *flight;
} Flyer;

typedef struct
{
  Path path;
  Vectors half_acceleration;
  Flight flight;
} Motion;

LANES_INLINE Flyer
flyer_of (const MfSim *sim, const Motion *motion)
{
  if (sim->recipes.flies)
    return (Flyer){ &motion->path, &motion->half_acceleration, &motion->flight };
  return (Flyer){ &motion->path, sim->recipes.any_accelerates ? &motion->half_acceleration : NULL, NULL };
}

/* Draws all but the flight's colours. */
void draw_flights (const MfSim *sim, const Batch *batch, Motion *motion);

/* @stances are the carriers' at that tick, or NULL to leave shapes where they would be without them. */
void locate_flights (const MfSim *sim, const Flyer *flyer, const Moment *moment, const MfStance *stances,
                     Vectors *position);

LANES_INLINE Vectors
locate (const MfSim *sim, Flyer flyer, Ints tick, const MfStance *stances)
{
  Vectors position;

  if (flyer.flight == NULL)
    return position_at (flyer.path, flyer.half_acceleration, tick);
  locate_flights (sim, &flyer, &(Moment){ tick }, stances, &position);
  return position;
}

/* The lanes whose travel is no parabola. */
LANES_INLINE Ints
is_curved (const Flight *flight)
{
  return (flight->drag > 0.0f) | (flight->swirl_step != 0) | (flight->wander_amplitude != 0.0f)
         | ((flight->flags & FLIGHT_ROUTED) != 0);
}

/* What is left of a velocity after drag × time = x, and of the ways that it and an acceleration would have gone. */
typedef struct
{
  Floats decay; /* e^-x */
  Floats coast; /* (1 - e^-x) / x */
  Floats push;  /* 2 (x - 1 + e^-x) / x² */
} Slowing;

/* Below 1 the closed forms would lose their digits, so there it goes by the series of `push`. All are 1 at 0. */
LANES_INLINE Slowing
slow_by (Floats x)
{
  Ints is_small = x < 1.0f;
  Slowing near = { 0 }, far = { 0 };

  if (lanes_of (is_small))
    {
      Floats y = lesser (x, floats (1));
      Floats tail =
          1.0f / 2520 - y * (1.0f / 20160 - y * (1.0f / 181440 - y * (1.0f / 1814400 - y * (1.0f / 19958400))));

      near.push = 1.0f - y * (1.0f / 3 - y * (1.0f / 12 - y * (1.0f / 60 - y * (1.0f / 360 - y * tail))));
      near.coast = 1.0f - 0.5f * y * near.push;
      near.decay = 1.0f - y * near.coast;
    }
  if (lanes_of (~is_small))
    {
      Floats per_x = 1.0f / greater (x, floats (1));

      far.decay = decay_by (x);
      far.coast = (1.0f - far.decay) * per_x;
      far.push = 2.0f * (1.0f - far.coast) * per_x;
    }
  return (Slowing){ choose (is_small, near.decay, far.decay), choose (is_small, near.coast, far.coast),
                    choose (is_small, near.push, far.push) };
}

/* A position and a velocity. Inlining removes the cost of the one that is not used. */
typedef struct
{
  Vectors position, velocity;
  Vectors route_heading;
} Going;

LANES_INLINE Vectors
heading_of (const Flight *flight, const Going *going)
{
  return choose_vectors ((flight->flags & FLIGHT_ROUTED) != 0, going->route_heading, flight->heading);
}

LANES_INLINE void
follow_routes (const MfSim *sim, const Flight *flight, Floats time, Slowing slowing, Going *going)
{
  Ints routed = (flight->flags & FLIGHT_ROUTED) != 0;
  Floats distance = flight->route_start + flight->route_speed * slowing.coast * time;
  Vectors offset = { 0 }, heading = { 0 };
  Floats speed = flight->route_speed * slowing.decay;

  for (unsigned lanes = lanes_of (routed); lanes != 0;)
    {
      int lane = take_lane (&lanes);
      float at[3], along[3];

      if (!mf_route_follow (&sim->routes.by_node[flight->route[lane]], distance[lane], at, along))
        speed[lane] = 0;
      set_vector (&offset, lane, at);
      set_vector (&heading, lane, along);
    }
  going->position = choose_vectors (routed, add (going->position, offset), going->position);
  going->velocity = choose_vectors (routed, add (going->velocity, times (heading, speed)), going->velocity);
  going->route_heading = times (heading, choose (flight->route_speed < 0.0f, floats (-1), floats (1)));
}

LANES_INLINE Going
travel_at (const MfSim *sim, Flyer flyer, Moment moment)
{
  const Path *path = flyer.path;
  const Flight *flight = flyer.flight;
  Floats time = ticks_since (moment, path->epoch);
  Slowing slowing = { floats (1), floats (1), floats (1) };

  if (lanes_of (flight->drag > 0.0f))
    slowing = slow_by (flight->drag * greater (time, floats (0)));

  Vectors mean_velocity =
      add (times (path->velocity, slowing.coast), times (*flyer.half_acceleration, slowing.push * time));
  Going going = {
    add (path->start, times (mean_velocity, time)),
    add (times (path->velocity, slowing.decay), times (*flyer.half_acceleration, 2.0f * slowing.coast * time)),
  };

  if (lanes_of ((flight->flags & FLIGHT_ROUTED) != 0))
    follow_routes (sim, flight, time, slowing, &going);

  /* Within the tick of a bounce it is drawn going straight. */
  Ints bouncing = ((flight->flags & FLIGHT_BOUNCED) != 0) & (time < 0.0f);
  if (lanes_of (bouncing))
    going.position = choose_vectors (
        bouncing, add (flight->before, times (subtract (path->start, flight->before), time + 1.0f)), going.position);
  return going;
}

LANES_INLINE void
apply_swirl (Flyer flyer, Moment moment, Going *going)
{
  const Flight *flight = flyer.flight;
  Ints swirls = flight->swirl_step != 0;
  Bits phase = phase_at (flyer.path, moment, flight->swirl_step, (Bits) ints (0));
  Vectors up = times (half_y_axis (flight->axes), floats (2));
  Floats across = sine (phase), inward = 1.0f - cosine (phase);
  Vectors round = cross (up, subtract (going->position, flight->centre));
  Vectors drift = cross (up, going->velocity);
  Vectors position = add (going->position, add (times (round, across), times (cross (up, round), inward)));
  Vectors velocity = add (going->velocity, add (times (drift, across), times (cross (up, drift), inward)));

  velocity = add (velocity, times (cross (up, subtract (position, flight->centre)),
                                   RADIANS_A_STEP * to_floats ((Ints) flight->swirl_step)));
  going->position = choose_vectors (swirls, position, going->position);
  going->velocity = choose_vectors (swirls, velocity, going->velocity);
}

/* Three numbers from -1 to 1. Those at 0 are the opposites of those at 1. */
LANES_INLINE Vectors
wander_knot (const Flight *flight, Ints knot)
{
  Bits bits = draw_bits ((Keys){ flight->wander_noise + (Bits) choose_ints (knot == 0, ints (1), knot) * 0x9e3779b9u,
                                 flight->wander_noise },
                         0);
  Vectors value = { to_floats ((Ints) (bits & 1023)) - 511.5f, to_floats ((Ints) (bits >> 10 & 1023)) - 511.5f,
                    to_floats ((Ints) (bits >> 20 & 1023)) - 511.5f };

  return times (value, choose (knot == 0, floats (-1.0f / 512), floats (1.0f / 512)));
}

/* A quadratic B-spline through random knots. It is a weighted mean of them, so it stays within the amplitude, and it
 * starts halfway between the first two, which is 0. */
LANES_INLINE void
apply_wander (Flyer flyer, Moment moment, Going *going)
{
  const Flight *flight = flyer.flight;
  Ints wanders = flight->wander_amplitude != 0.0f;
  Floats knots =
      lesser (flight->wander_frequency * greater (ticks_since (moment, flyer.path->birth), floats (0)), floats (2e9f));
  Ints knot = to_ints (knots);
  Floats t = knots - to_floats (knot);
  Vectors middle = wander_knot (flight, knot + 1);
  Vectors back = times (subtract (wander_knot (flight, knot), middle), 1.0f - t);
  Vectors on = times (subtract (wander_knot (flight, knot + 2), middle), t);
  Vectors offset = add (middle, add (times (back, 0.5f * (1.0f - t)), times (on, 0.5f * t)));
  Vectors velocity = times (subtract (on, back), flight->wander_amplitude * flight->wander_frequency);

  going->position =
      choose_vectors (wanders, add (going->position, times (offset, flight->wander_amplitude)), going->position);
  going->velocity = choose_vectors (wanders, add (going->velocity, velocity), going->velocity);
}

/* As if no zone carried it. @turning is the path's rotation at that moment. */
LANES_INLINE Going
flight_at (const MfSim *sim, Flyer flyer, Moment moment, Quaternions turning)
{
  const Path *path = flyer.path;
  Going going = travel_at (sim, flyer, moment);
  Floats swinging = RADIANS_A_STEP * to_floats ((Ints) path->swing_step) * cosine (swing_phase (path, moment));
  Floats orbiting = 4.0f * RADIANS_A_STEP * to_floats ((Ints) path->turn_step) * path->radius;

  if (lanes_of (flyer.flight->swirl_step != 0))
    apply_swirl (flyer, moment, &going);
  if (lanes_of (flyer.flight->wander_amplitude != 0.0f))
    apply_wander (flyer, moment, &going);
  going.position = add (add (going.position, oscillation_at (path, moment)), orbit_at (path, turning));
  going.velocity = add (add (going.velocity, times (path->swing, swinging)), times (half_y_axis (turning), orbiting));
  return going;
}

/* What the zones of carried shapes have turned since their births, and where they stand. */
typedef struct
{
  Ints moved;
  Quaternions turn;
  Vectors centre;
} Carry;

LANES_INLINE Carry
find_carry (const Flight *flight, const MfStance *stances)
{
  Carry carry = { .moved = stances != NULL ? (flight->flags & FLIGHT_CARRIED) != 0 : ints (0) };
  struct
  {
    Floats centre[3], axes[4];
  } now = { 0 };

  if (stances == NULL || !lanes_of (carry.moved))
    return carry;
  for (unsigned lanes = lanes_of (carry.moved); lanes != 0;)
    {
      int lane = take_lane (&lanes);

      set_lane (&now, lane, &stances[flight->zone[lane]], sizeof *stances);
    }

  Quaternions then = flight->axes;
  carry.centre = vectors_of (now.centre);
  carry.turn = compose (quaternions_of (now.axes), (Quaternions){ -then.x, -then.y, -then.z, then.w });
  carry.moved &= (now.centre[0] != flight->pivot.x) | (now.centre[1] != flight->pivot.y)
                 | (now.centre[2] != flight->pivot.z) | (now.axes[0] != then.x) | (now.axes[1] != then.y)
                 | (now.axes[2] != then.z) | (now.axes[3] != then.w);
  return carry;
}

LANES_INLINE Vectors
carry_point (const Flight *flight, const Carry *carry, Vectors point)
{
  if (!lanes_of (carry->moved))
    return point;
  return choose_vectors (carry->moved, add (carry->centre, rotate (carry->turn, subtract (point, flight->pivot))),
                         point);
}
