/* The Mayfly runtime in one file, for gcc or clang. It needs no flags; add -O2 for speed, and link with -lm.
 *
 * A simulation must give the same bits everywhere. So what a compiler may do to arithmetic is turned off here, or
 * refused where it cannot be. */

#if !defined(__GNUC__) || defined(__cplusplus)
#error "Compile mayfly.c as C, with gcc or clang. mayfly.h may be included from C++."
#elif defined(__FAST_MATH__)
#error "-ffast-math and -Ofast would change Mayfly's results: compile mayfly.c with -fno-fast-math"
#elif __FINITE_MATH_ONLY__
#error "-ffinite-math-only would change Mayfly's results: compile mayfly.c without it"
#elif defined(__ASSOCIATIVE_MATH__)
#error "-funsafe-math-optimizations and -fassociative-math would change Mayfly's results: compile mayfly.c without them"
#elif defined(__RECIPROCAL_MATH__)
#error "-freciprocal-math would change Mayfly's results: compile mayfly.c without it"
#elif defined(__NO_SIGNED_ZEROS__)
#error "-fno-signed-zeros would change Mayfly's results: compile mayfly.c without it"
#elif __FLT_EVAL_METHOD__ != 0 && __FLT_EVAL_METHOD__ != 16
#error "-mfpmath=387 would change Mayfly's results: compile mayfly.c with -msse2 -mfpmath=sse"
#endif

_Static_assert(sizeof 1.0 == 8, "-fsingle-precision-constant would change Mayfly's results");

/* clang-format off */
#define MF_PRAGMA(...) _Pragma (#__VA_ARGS__)
#ifdef __clang__
#ifdef __x86_64__
/* Clang has no macro for these settings, but under them it refuses this line, and quotes it. Arithmetic that may trap
 * is also the only kind that it leaves unfused under -ffp-contract=fast. */
#pragma float_control(except, on) /* no -funsafe-math-optimizations -fassociative-math -freciprocal-math -fno-signed-zeros */
#pragma clang fp exceptions(maytrap)
#endif
#pragma clang fp contract(off) reassociate(off)
#define MF_BEGIN_TARGET(features) MF_PRAGMA (clang attribute push (__attribute__ ((target (features))), apply_to = function))
#define MF_END_TARGET MF_PRAGMA (clang attribute pop)
#else
/* The vectoriser of gcc 12 fuses whatever it is told, and drops roundings. The kernels have their own vectors. */
#pragma GCC optimize("fp-contract=off", "no-tree-loop-vectorize", "no-tree-slp-vectorize")
#define MF_BEGIN_TARGET(features) MF_PRAGMA (GCC push_options) MF_PRAGMA (GCC target (features))
#define MF_END_TARGET MF_PRAGMA (GCC pop_options)
#endif

/* With AVX-512, clang 14 crashes on comparing vectors of one lane if that may trap. */
#if defined(__clang__) && defined(__AVX512F__)
#define MF_BEGIN_SCALAR MF_BEGIN_TARGET ("no-avx512f")
#define MF_END_SCALAR MF_END_TARGET
#else
#define MF_BEGIN_SCALAR
#define MF_END_SCALAR
#endif
/* clang-format on */

/* What only the editor calls is here too, and the compiler drops it. */
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-const-variable"
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include "mayfly.h"

#if defined(__x86_64__)
#include <immintrin.h>
#define MF_FOUR_LANES sse2
#if defined(__clang__) || !defined(_WIN32) /* as in sim/kernels/choice.c */
#define MF_WIDE_LANES
#endif
#elif defined(__aarch64__)
#include <arm_neon.h>
#define MF_FOUR_LANES neon
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define MF_FOUR_LANES simd128
#endif
