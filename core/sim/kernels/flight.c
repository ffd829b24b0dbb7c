/* Draws flights, and finds where they are. Both are too long to inline wherever they are needed. */

#include "sim/kernels/flight.h"

#include "sim/kernels/draw.h"

void
locate_flights (const MfSim *sim, const Flyer *flyer, const Moment *moment, const MfStance *stances, Vectors *position)
{
  Carry carry = find_carry (flyer->flight, stances);

  *position = carry_point (flyer->flight, &carry,
                           flight_at (sim, *flyer, *moment, rotation_at (flyer->path, *moment)).position);
}

LANES_INLINE void
draw_frames (const Batch *batch, Flight *flight)
{
  const RecipeExtras *extra = &batch->extra;
  Ints pinned = (batch->flags & MF_RECORD_PINNED) != 0;

  flight->zone = batch->zone;
  flight->flags =
      extra->orientation | ((extra->carried != 0) & FLIGHT_CARRIED) | ((extra->route != MF_NO_NODE) & FLIGHT_ROUTED);
  flight->centre = choose_vectors (pinned, vectors_of (batch->frame.centre), vectors_of (batch->recipe.centre));
  flight->pivot = choose_vectors (pinned, vectors_of (batch->frame.pivot), vectors_of (extra->pivot));
  flight->axes = choose_quaternions (pinned, quaternions_of (batch->frame.axes), quaternions_of (extra->axes));
  flight->span = batch->span;
  flight->roll = draw_step (batch->own, MF_DRAW (angle), extra->angle.base, extra->angle.span);
  flight->roll_step =
      draw_step (batch->own, MF_DRAW (turning), batch->recipe.spin_step.base, batch->recipe.spin_step.span);
}

LANES_INLINE void
draw_forces (const Batch *batch, const Launch *launch, Motion *motion)
{
  const RecipeExtras *extra = &batch->extra;
  Flight *flight = &motion->flight;
  Keys keys = batch->focal;
  Vectors thrust = times (launch->direction, draw_in_range (keys, MF_DRAW (thrust), extra->half_thrust));
  Vectors radial = times (direction_of (subtract (launch->point, flight->centre)),
                          draw_in_range (keys, MF_DRAW (radial), extra->half_radial));

  motion->half_acceleration = add (vectors_of (batch->recipe.half_acceleration), add (thrust, radial));
  flight->drag = draw_in_range (keys, MF_DRAW (drag), extra->drag);
  flight->swirl_step = draw_step (keys, MF_DRAW (swirl), extra->swirl_step.base, extra->swirl_step.span);
  flight->wander_amplitude = draw_in_range (keys, MF_DRAW (wander_amplitude), extra->wander_amplitude);
  flight->wander_frequency = absolute (draw_in_range (keys, MF_DRAW (wander_frequency), extra->wander_frequency));
  flight->wander_noise = draw_bits (keys, MF_DRAW (wander_noise));
  flight->heading = motion->path.velocity;
}

LANES_INLINE void
put_on_routes (const Batch *batch, const Launch *launch, Motion *motion)
{
  Flight *flight = &motion->flight;
  Ints routed = (flight->flags & FLIGHT_ROUTED) != 0;

  flight->route = batch->extra.route;
  flight->route_speed = choose (routed, launch->speed, floats (0));
  flight->route_start = flight->route_speed * batch->head_start;
  flight->swirl_step &= (Bits) ~routed;
  motion->path.start = choose_vectors (routed, launch->point, motion->path.start);
  motion->path.velocity = choose_vectors (routed, (Vectors){ 0 }, motion->path.velocity);
  motion->half_acceleration = choose_vectors (routed, (Vectors){ 0 }, motion->half_acceleration);
}

LANES_INLINE void
end_swirl_and_wander (Flight *flight, Ints lanes)
{
  flight->swirl_step &= (Bits) ~lanes;
  flight->wander_amplitude = choose (lanes, floats (0), flight->wander_amplitude);
}

/* A shape that has touched a barrier only falls, so that it can come to rest. */
LANES_INLINE void
put_on_arcs (const Batch *batch, Ints bounced, Motion *motion)
{
  const ArcCourses *course = &batch->course;
  Path *path = &motion->path;
  Flight *flight = &motion->flight;

  path->epoch = choose_ints (bounced, course->epoch, path->epoch);
  path->start = choose_vectors (bounced, vectors_of (course->start), path->start);
  path->velocity = choose_vectors (bounced, vectors_of (course->velocity), path->velocity);
  path->swing = choose_vectors (bounced, (Vectors){ 0 }, path->swing);
  motion->half_acceleration =
      choose_vectors (bounced, vectors_of (course->half_acceleration), motion->half_acceleration);
  flight->drag = choose (bounced, course->drag, flight->drag);
  flight->heading = choose_vectors (bounced, vectors_of (course->heading), flight->heading);
  flight->flags = choose_ints (bounced, (flight->flags & FLIGHT_ORIENTATION) | FLIGHT_BOUNCED, flight->flags);
  end_swirl_and_wander (flight, bounced);
}

LANES_INLINE void
let_escape (const MfSim *sim, Ints escaped, Ints tick, Motion *motion)
{
  Flight *flight = &motion->flight;
  Flyer flyer = flyer_of (sim, motion);
  Ints is_irregular = is_curved (flight) | ((flight->flags & FLIGHT_BOUNCED) != 0);
  Vectors start = locate (sim, flyer, tick, NULL);
  Vectors step = choose_vectors (is_irregular, subtract (start, locate (sim, flyer, tick - 1, NULL)),
                                 last_step (&motion->path, &motion->half_acceleration, tick));

  escape (&motion->path, &motion->half_acceleration, escaped, tick, start, step);
  flight->drag = choose (escaped, floats (0), flight->drag);
  flight->flags &= ~(escaped & (FLIGHT_BOUNCED | FLIGHT_ROUTED));
  end_swirl_and_wander (flight, escaped);
}

void
draw_flights (const MfSim *sim, const Batch *batch, Motion *motion)
{
  Launch launch = draw_launch (batch, &motion->path);
  Ints bounced = (batch->flags & MF_RECORD_BOUNCED) != 0;
  Ints escaped = (batch->flags & MF_RECORD_ESCAPED) != 0;

  draw_frames (batch, &motion->flight);
  draw_forces (batch, &launch, motion);
  put_on_routes (batch, &launch, motion);
  motion->flight.before = vectors_of (batch->course.before);
  if (lanes_of (bounced))
    put_on_arcs (batch, bounced, motion);
  if (lanes_of (escaped))
    let_escape (sim, escaped, batch->escape_tick, motion);
}
