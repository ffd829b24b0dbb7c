/* What each draw from a shape's key is for. These numbers decide every result.
 *
 * A draw is a member of one of these structs, with a byte for each number that it takes. To add one, put its name at
 * the end; two can never overlap. */

#pragma once

#include "math/random.h"

#include <mayfly/tools/definitions.h>

/* What a stream of random numbers is for. */
typedef enum
{
  MF_STREAM_RATE,
  MF_STREAM_CREATION,
  MF_STREAM_TRIGGER,
  MF_STREAM_INPUT,
  MF_STREAM_DESTRUCTION,
  MF_STREAM_CHANCE,
  MF_STREAM_WAVE,
  MF_STREAM_LIMIT,
} MfStream;

/* The draws of 64 bits, which are made one shape at a time. */
typedef struct
{
  char lifecycle;
  char satellite_count;
  char member[65]; /* by the depth of the composite */
  char offspring[8];
  char offspring_count[8];
} MfWideDraws;

#define MF_WIDE_DRAW(name) offsetof (MfWideDraws, name)

/* A direction takes two numbers. */
typedef char MfDirectionDraw[2];

#define MF_SURFACE_TRIES 16

/* The draws of 32 bits, which the kernels make. */
typedef struct
{
  char point[3];
  MfDirectionDraw point_direction, heading, spread, swing_direction, axis;
  char attitude[3];
  char speed, amplitude, frequency, turning, radius, size, relative_scale, shape, material;
  char color[MF_MAX_PARTS];
  char drag, thrust, radial, swirl, wander_amplitude, wander_frequency, wander_noise, angle;
  char surface[MF_SURFACE_TRIES][3];
} MfDraws;

#define MF_DRAW(name) ((unsigned) offsetof (MfDraws, name))

MF_STATIC_ASSERT (MF_DRAW (speed) == 16 && MF_DRAW (color) == 25 && MF_WIDE_DRAW (member) == 2);

/* A whole number of a range, both ends included, of which one below 0 is none. */
static inline uint32_t
mf_draw_count (MfRange range, uint64_t stream, uint64_t draw)
{
  int64_t count = (int64_t) range.min;
  uint32_t choices = (uint32_t) ((int64_t) range.max - count + 1);

  if (choices > 1)
    count += mf_random_below (mf_random_at (stream, draw), choices);
  return (uint32_t) MAX (count, 0);
}
