/* The rules that the peers follow, in C that is also C++. They differ only in how they store and visit shapes. */

#pragma once

#include "peer.h"

#include <math.h>

#define TURN (2 * (float) G_PI)

typedef struct
{
  float x, y, z, w;
} Rotation;

typedef struct
{
  int next_tick; /* that of its next change of phase, so that most ticks cost one comparison */
  int birth_tick;
  MfPhase phase;
  MfCause cause;
  float growing, adult, dying;
  float dying_from, peak; /* the age and the presence at which it started dying */
} Life;

/* A satellite has a copy of its focal shape's, which is quicker than looking it up. */
typedef struct
{
  Vector start, velocity, swing;
  float swing_speed;
  Vector u, v; /* of its orbit, times the radius */
  float orbit_speed;
  gboolean orbits;
} Motion;

typedef struct
{
  Rotation attitude;
  Vector axis;
  float turn_speed;
  float full_size;
  guint32 color[MF_MAX_PARTS];
  guint16 shape, material;
} Body;

typedef struct
{
  Rotation rotation;
  float size;
} Bearing;

typedef struct
{
  Life life;
  Motion motion;
  Body body;
} Newborn;

typedef struct
{
  const Workload *workload;
  int tick;
  float tick_seconds;
  guint64 random;
  Vector hazards[MOST_HAZARDS];
  guint32 living;
  MfCounts counts;
} Clock;

static inline Vector
plus (Vector a, Vector b, float factor)
{
  Vector sum = { a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor };
  return sum;
}

static inline Vector
scaled (Vector a, float factor)
{
  Vector product = { a.x * factor, a.y * factor, a.z * factor };
  return product;
}

static inline float
dot (Vector a, Vector b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vector
cross (Vector a, Vector b)
{
  Vector product = { a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
  return product;
}

static inline guint32
random_bits (Clock *clock)
{
  clock->random = clock->random * G_GUINT64_CONSTANT (6364136223846793005) + 1;
  return (guint32) (clock->random >> 32);
}

static inline float
random_fraction (Clock *clock)
{
  return (float) (random_bits (clock) >> 8) / 16777216.0f;
}

static inline guint32
random_below (Clock *clock, guint32 count)
{
  return (guint32) (((guint64) random_bits (clock) * count) >> 32);
}

static inline float
random_in (Clock *clock, MfRange range)
{
  return (float) range.min + (float) (range.max - range.min) * random_fraction (clock);
}

static inline Vector
random_direction (Clock *clock)
{
  float z = 2 * random_fraction (clock) - 1;
  float ring = sqrtf (1 - z * z);
  float angle = TURN * random_fraction (clock);
  Vector direction = { ring * cosf (angle), ring * sinf (angle), z };

  return direction;
}

static inline int
tick_at_age (const Clock *clock, const Life *life, float age)
{
  return life->birth_tick + (int) ceilf (age * (float) clock->workload->tick_rate - 0.001f);
}

static inline void
draw_life_and_body (Clock *clock, const MfSpawnDefinition *spawn, Newborn *shape)
{
  float share = random_fraction (clock);
  float a = TURN * random_fraction (clock);
  float b = TURN * random_fraction (clock);
  Rotation attitude = { sqrtf (share) * sinf (a), sqrtf (share) * cosf (a), sqrtf (1 - share) * sinf (b),
                        sqrtf (1 - share) * cosf (b) };

  shape->life.birth_tick = clock->tick;
  shape->life.growing = random_in (clock, spawn->lifecycle.growing);
  shape->life.adult = random_in (clock, spawn->lifecycle.adult);
  shape->life.dying = random_in (clock, spawn->lifecycle.dying);
  shape->life.phase = shape->life.growing > 0 ? MF_PHASE_GROWING : MF_PHASE_ADULT;
  shape->life.next_tick =
      tick_at_age (clock, &shape->life, shape->life.growing > 0 ? shape->life.growing : shape->life.adult);
  shape->body.attitude = attitude;
  shape->body.shape = (guint16) spawn->shapes.items[random_below (clock, spawn->shapes.count)];
  shape->body.material = (guint16) spawn->materials.items[random_below (clock, spawn->materials.count)];
  for (int part = 0; part < MF_MAX_PARTS; part++)
    shape->body.color[part] = random_bits (clock);
  clock->living++;
  clock->counts.population++;
}

static inline void
draw_pair (Clock *clock, Newborn *focal, Newborn *satellite)
{
  const MfSpawnDefinition *spawn = clock->workload->spawn;
  const Vector up = { 0, 1, 0 };

  memset (focal, 0, sizeof *focal);
  focal->motion.start = random_direction (clock);
  focal->motion.start = scaled (focal->motion.start, clock->workload->zone_radius * cbrtf (random_fraction (clock)));
  focal->motion.velocity = random_direction (clock);
  focal->motion.velocity = scaled (focal->motion.velocity, random_in (clock, spawn->speed));
  focal->motion.swing = scaled (up, random_in (clock, spawn->oscillation.amplitude));
  focal->motion.swing_speed = TURN * random_in (clock, spawn->oscillation.frequency);
  focal->body.axis = random_direction (clock);
  focal->body.turn_speed = random_in (clock, spawn->angular_speed) * (TURN / 360);
  focal->body.full_size = random_in (clock, spawn->size);
  draw_life_and_body (clock, spawn, focal);

  Vector u = random_direction (clock);
  Vector v = cross (u, random_direction (clock));
  float radius = random_in (clock, spawn->satellites.orbit_radius);

  *satellite = *focal;
  satellite->motion.orbits = TRUE;
  satellite->motion.u = scaled (u, radius);
  satellite->motion.v = scaled (v, radius / sqrtf (dot (v, v) + 1e-12f));
  satellite->motion.orbit_speed = TURN * random_in (clock, spawn->satellites.orbit_frequency);
  satellite->body.turn_speed = satellite->motion.orbit_speed;
  satellite->body.full_size *= random_in (clock, spawn->satellites.relative_scale);
  draw_life_and_body (clock, spawn, satellite);
}

static inline void
start_clock (Clock *clock, const Workload *workload)
{
  memset (clock, 0, sizeof *clock);
  clock->workload = workload;
  clock->tick_seconds = 1.0f / (float) workload->tick_rate;
}

/* Moves the hazards, and gives the number of pairs to spawn in the new tick. */
static inline int
advance_clock (Clock *clock)
{
  const Workload *workload = clock->workload;
  float angle = workload->hazard_spin * (float) ++clock->tick * clock->tick_seconds;

  for (int i = 0; i < workload->hazard_count; i++)
    {
      Vector rest = workload->hazards[i];
      Vector turned = { rest.x * cosf (angle) + rest.z * sinf (angle), rest.y,
                        rest.z * cosf (angle) - rest.x * sinf (angle) };

      clock->hazards[i] = turned;
    }
  return (int) (clock->tick * workload->rate / workload->tick_rate)
         - (int) ((clock->tick - 1) * workload->rate / workload->tick_rate);
}

static inline float
age_of (const Clock *clock, const Life *life)
{
  return (float) (clock->tick - life->birth_tick) * clock->tick_seconds;
}

static inline float
smooth (float s)
{
  return s * s * (3 - 2 * s);
}

static inline float
presence_of (const Life *life, float age)
{
  if (life->phase == MF_PHASE_GROWING)
    return smooth (age / life->growing);
  return life->phase == MF_PHASE_DYING ? life->peak * smooth (1 - (age - life->dying_from) / life->dying) : 1;
}

static inline void
start_dying (Clock *clock, Life *life, MfCause cause, float duration)
{
  life->dying_from = age_of (clock, life);
  life->peak = presence_of (life, life->dying_from);
  life->phase = MF_PHASE_DYING;
  life->cause = cause;
  life->dying = duration;
  life->next_tick = tick_at_age (clock, life, life->dying_from + duration);
  clock->living--;
}

/* Returns FALSE once the shape is gone. */
static inline gboolean
live (Clock *clock, Life *life)
{
  if (G_LIKELY (clock->tick < life->next_tick))
    return TRUE;

  switch (life->phase)
    {
    case MF_PHASE_GROWING:
      life->phase = MF_PHASE_ADULT;
      life->next_tick = tick_at_age (clock, life, life->growing + life->adult);
      return TRUE;
    case MF_PHASE_ADULT:
      start_dying (clock, life, MF_CAUSE_AGE, life->growing + life->adult + life->dying - age_of (clock, life));
      return TRUE;
    default:
      clock->counts.population--;
      clock->counts.died[life->cause]++;
      return FALSE;
    }
}

static inline Vector
position_at (const Motion *motion, float age)
{
  Vector position = plus (plus (motion->start, motion->velocity, age), motion->swing, sinf (motion->swing_speed * age));

  if (!motion->orbits)
    return position;
  return plus (plus (position, motion->u, cosf (motion->orbit_speed * age)), motion->v,
               sinf (motion->orbit_speed * age));
}

static inline void
escape (const Clock *clock, const Life *life, Motion *motion)
{
  float age = age_of (clock, life);
  Vector here = position_at (motion, age);
  Vector velocity = scaled (plus (here, position_at (motion, age - clock->tick_seconds), -1), 1 / clock->tick_seconds);

  memset (motion, 0, sizeof *motion);
  motion->velocity = velocity;
  motion->start = plus (here, velocity, -age);
}

static inline gboolean
touches_hazard (const Clock *clock, Vector from, Vector to)
{
  Vector way = plus (to, from, -1);
  float per_square = 1 / (dot (way, way) + 1e-20f);
  float radius = clock->workload->hazard_radius;

  for (int i = 0; i < clock->workload->hazard_count; i++)
    {
      Vector start = plus (from, clock->hazards[i], -1);
      float part = -dot (start, way) * per_square;
      Vector nearest = plus (start, way, CLAMP (part, 0.0f, 1.0f));

      if (dot (nearest, nearest) <= radius * radius)
        return TRUE;
    }
  return FALSE;
}

/* Without @poses, a dying shape has no need of a position. */
static inline void
move (Clock *clock, Life *life, const Motion *motion, Vector *position, gboolean poses)
{
  gboolean at_risk = clock->workload->hazard_count > 0 && life->phase != MF_PHASE_DYING;

  if (!at_risk && !poses)
    return;

  Vector before = *position;
  *position = position_at (motion, age_of (clock, life));
  if (at_risk && touches_hazard (clock, before, *position))
    start_dying (clock, life, MF_CAUSE_ZONE, clock->workload->hazard_duration);
}

/* @a, and then the turn whose quaternion is @v and @w. */
static inline Rotation
turn (Rotation a, Vector v, float w)
{
  Rotation turned = { a.w * v.x + a.x * w + a.y * v.z - a.z * v.y, a.w * v.y + a.y * w + a.z * v.x - a.x * v.z,
                      a.w * v.z + a.z * w + a.x * v.y - a.y * v.x, a.w * w - a.x * v.x - a.y * v.y - a.z * v.z };
  return turned;
}

static inline Bearing
bearing_of (const Clock *clock, const Life *life, const Body *body)
{
  float age = age_of (clock, life);
  float half_turn = body->turn_speed * age / 2;
  Bearing bearing = { turn (body->attitude, scaled (body->axis, sinf (half_turn)), cosf (half_turn)),
                      body->full_size * presence_of (life, age) };

  return bearing;
}
