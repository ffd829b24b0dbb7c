/* Arithmetic on MF_LANES numbers at once.
 *
 * Code that includes this is compiled once for each instruction set, with one lane for the scalar path. Every
 * operation here is exactly rounded, and no lane affects another, so each width gives the same bits. A comparison
 * gives a mask: all ones in a lane where it holds. */

#pragma once

#include "base/base.h"
#include <math.h>

#if MF_LANES > 1 && defined(__SSE2__)
#include <immintrin.h>
#elif MF_LANES > 1 && defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define WASM_LANES
#elif MF_LANES > 1 && defined(__aarch64__)
#include <arm_neon.h>
#define NEON_LANES
#endif

typedef float Floats __attribute__ ((vector_size (4 * MF_LANES)));
typedef int32_t Ints __attribute__ ((vector_size (4 * MF_LANES)));
typedef uint32_t Bits __attribute__ ((vector_size (4 * MF_LANES)));

typedef struct
{
  Floats x, y, z;
} Vectors;

typedef struct
{
  Floats x, y, z, w;
} Quaternions;

#define LANES_INLINE static inline __attribute__ ((always_inline))
#define SIGN_BIT 0x80000000u

LANES_INLINE Floats
floats (float value)
{
  return value - (Floats){ 0 };
}

LANES_INLINE Ints
ints (int32_t value)
{
  return value + (Ints){ 0 };
}

LANES_INLINE Ints
lane_numbers (void)
{
  static const int counting[16] = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 };
  Ints numbers;

  __builtin_memcpy (&numbers, counting, sizeof numbers);
  return numbers;
}

LANES_INLINE Floats
to_floats (Ints value)
{
  return __builtin_convertvector(value, Floats);
}

/* Rounds toward 0. The value must fit: processors disagree on what an overflow gives. */
LANES_INLINE Ints
to_ints (Floats value)
{
  return __builtin_convertvector(value, Ints);
}

LANES_INLINE Ints
choose_ints (Ints mask, Ints yes, Ints no)
{
  return (mask & yes) | (~mask & no);
}

LANES_INLINE Floats
choose (Ints mask, Floats yes, Floats no)
{
  return (Floats) choose_ints (mask, (Ints) yes, (Ints) no);
}

/* Where x86 has one instruction for a whole operation, NATIVE names it at this width. */
#if MF_LANES == 16
#define NATIVE(operation) _mm512_##operation##_ps
#elif MF_LANES == 8
#define NATIVE(operation) _mm256_##operation##_ps
#elif MF_LANES == 4 && defined(__SSE2__)
#define NATIVE(operation) _mm_##operation##_ps
#endif

/* Gives @b where either is NaN. */
LANES_INLINE Floats
lesser (Floats a, Floats b)
{
#ifdef NATIVE
  return NATIVE (min) (a, b);
#elif defined(WASM_LANES)
  return (Floats) wasm_f32x4_pmin ((v128_t) b, (v128_t) a);
#else
  return choose (a < b, a, b);
#endif
}

/* Gives @b where either is NaN. */
LANES_INLINE Floats
greater (Floats a, Floats b)
{
#ifdef NATIVE
  return NATIVE (max) (a, b);
#elif defined(WASM_LANES)
  return (Floats) wasm_f32x4_pmax ((v128_t) b, (v128_t) a);
#else
  return choose (a > b, a, b);
#endif
}

LANES_INLINE Floats
square_root (Floats value)
{
#ifdef NATIVE
  return NATIVE (sqrt) (value);
#elif defined(WASM_LANES)
  return (Floats) wasm_f32x4_sqrt ((v128_t) value);
#elif defined(NEON_LANES)
  return vsqrtq_f32 (value);
#else
  for (int lane = 0; lane < MF_LANES; lane++)
    value[lane] = sqrtf (value[lane]);
  return value;
#endif
}

/* A bit for each lane in which the mask holds. */
LANES_INLINE unsigned
lanes_of (Ints mask)
{
#if MF_LANES == 16
  return _mm512_movepi32_mask ((__m512i) mask);
#elif defined(NATIVE)
  return NATIVE (movemask) ((Floats) mask);
#elif defined(WASM_LANES)
  return wasm_i32x4_bitmask ((v128_t) mask);
#elif defined(NEON_LANES)
  return vaddvq_u32 ((Bits) mask & (Bits){ 1, 2, 4, 8 });
#else
  unsigned lanes = 0;

  for (int lane = 0; lane < MF_LANES; lane++)
    lanes |= (unsigned) (mask[lane] & 1) << lane;
  return lanes;
#endif
}

/* Removes the lowest lane from what lanes_of() gave, and returns its number. */
LANES_INLINE int
take_lane (unsigned *lanes)
{
  int lane = __builtin_ctz (*lanes);

  *lanes &= *lanes - 1;
  return lane;
}

LANES_INLINE Floats
absolute (Floats value)
{
  return (Floats) ((Bits) value & ~SIGN_BIT);
}

LANES_INLINE Floats
saturate (Floats value)
{
  return lesser (greater (value, floats (0)), floats (1));
}

LANES_INLINE Vectors
vectors (const float *value)
{
  return (Vectors){ floats (value[0]), floats (value[1]), floats (value[2]) };
}

LANES_INLINE Vectors
vectors_of (const Floats *value)
{
  return (Vectors){ value[0], value[1], value[2] };
}

LANES_INLINE void
get_vector (Vectors value, int lane, float *vector)
{
  vector[0] = value.x[lane];
  vector[1] = value.y[lane];
  vector[2] = value.z[lane];
}

LANES_INLINE void
set_vector (Vectors *value, int lane, const float *vector)
{
  value->x[lane] = vector[0];
  value->y[lane] = vector[1];
  value->z[lane] = vector[2];
}

LANES_INLINE Vectors
add (Vectors a, Vectors b)
{
  return (Vectors){ a.x + b.x, a.y + b.y, a.z + b.z };
}

LANES_INLINE Vectors
subtract (Vectors a, Vectors b)
{
  return (Vectors){ a.x - b.x, a.y - b.y, a.z - b.z };
}

LANES_INLINE Vectors
times (Vectors a, Floats factor)
{
  return (Vectors){ a.x * factor, a.y * factor, a.z * factor };
}

LANES_INLINE Floats
dot (Vectors a, Vectors b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

LANES_INLINE Vectors
cross (Vectors a, Vectors b)
{
  return (Vectors){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

LANES_INLINE Floats
length (Vectors a)
{
  return square_root (dot (a, a));
}

LANES_INLINE Vectors
choose_vectors (Ints mask, Vectors yes, Vectors no)
{
  return (Vectors){ choose (mask, yes.x, no.x), choose (mask, yes.y, no.y), choose (mask, yes.z, no.z) };
}

LANES_INLINE Quaternions
quaternions_of (const Floats *value)
{
  return (Quaternions){ value[0], value[1], value[2], value[3] };
}

LANES_INLINE Quaternions
choose_quaternions (Ints mask, Quaternions yes, Quaternions no)
{
  return (Quaternions){ choose (mask, yes.x, no.x), choose (mask, yes.y, no.y), choose (mask, yes.z, no.z),
                        choose (mask, yes.w, no.w) };
}

/* The turn @b, followed by the turn @a. */
LANES_INLINE Quaternions
compose (Quaternions a, Quaternions b)
{
  return (Quaternions){
    (a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
    (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
    (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
    (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z),
  };
}

LANES_INLINE Vectors
rotate (Quaternions q, Vectors v)
{
  Vectors axis = { q.x, q.y, q.z };
  Vectors twice = times (cross (axis, v), floats (2));

  return add (add (v, times (twice, q.w)), cross (axis, twice));
}

/* e to the power of -@x, good to about 2e-7. Past 40 it stays as it is there, so that no product is denormal. */
LANES_INLINE Floats
decay_by (Floats x)
{
  Floats bounded = lesser (x, floats (40));
  Ints halvings = to_ints (bounded * 1.44269504f + 0.5f);
  Floats r = (to_floats (halvings) * 0.693359375f - bounded) - to_floats (halvings) * 2.12194440e-4f;
  Floats tail = 1.0f / 24 + r * (1.0f / 120 + r * (1.0f / 720 + r * (1.0f / 5040)));

  return (1.0f + r * (1.0f + r * (0.5f + r * (1.0f / 6 + r * tail)))) * (Floats) ((127 - halvings) << 23);
}

/* For @x from 0 to 1: the square root of the square root of x y is nearer the root than y is, and Newton does the rest.
 */
LANES_INLINE Floats
cube_root (Floats x)
{
  Floats root = square_root (square_root (x + 1e-30f));

  for (int round = 0; round < 3; round++)
    root = square_root (square_root (x * root + 1e-30f));
  for (int round = 0; round < 2; round++)
    root = (root + root + x / (root * root)) * (1.0f / 3);
  return root;
}

/* An angle is a phase: 2^32 is a whole turn, so that wrapping around reduces it exactly. The polynomials are
 * least-squares fits within a quarter turn of 0, good to about 1e-7; the other half turn flips the sign. */

LANES_INLINE Floats
quarter_turns (Bits phase)
{
  return to_floats ((Ints) (phase << 1)) * 0x1p-31f;
}

LANES_INLINE Floats
flip_far_half (Floats value, Bits phase)
{
  return (Floats) ((Bits) value ^ ((phase + (1u << 30)) & SIGN_BIT));
}

LANES_INLINE Floats
sine (Bits phase)
{
  Floats x = quarter_turns (phase);
  Floats xx = x * x;
  Floats tail = 0.0796884667f + xx * (-0.00467220796f + xx * 0.000150811008f);

  return flip_far_half (x * (1.57079629f + xx * (-0.645963356f + xx * tail)), phase);
}

LANES_INLINE Floats
cosine (Bits phase)
{
  Floats x = quarter_turns (phase);
  Floats xx = x * x;
  Floats tail = 0.253652918f + xx * (-0.0208134917f + xx * 0.000859449823f);

  return flip_far_half (1.0f + xx * (-1.23369883f + xx * tail), phase);
}
