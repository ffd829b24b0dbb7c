/* What every file of the runtime starts from. The runtime needs only the C library, so it has no GLib to give these. */

#pragma once

#include <mayfly/runtime.h>
#include <stdbool.h>
#include <string.h>

#define MF_PI 3.14159265358979323846

#ifndef MIN
#define MIN(a, b) (((a) < (b)) ? (a) : (b))
#define MAX(a, b) (((a) > (b)) ? (a) : (b))
#endif
#ifndef CLAMP
#define CLAMP(x, low, high) (((x) > (high)) ? (high) : (((x) < (low)) ? (low) : (x)))
#endif

#define MF_N_ELEMENTS(array) (sizeof (array) / sizeof ((array)[0]))
#define MF_LIKELY(condition) __builtin_expect (!!(condition), 1)
#define MF_UNLIKELY(condition) __builtin_expect (!!(condition), 0)
#define MF_ALWAYS_INLINE __attribute__ ((always_inline))
#define MF_PRINTF(format_place, first_argument) __attribute__ ((format (printf, format_place, first_argument)))
#define MF_STATIC_ASSERT(condition) _Static_assert(condition, #condition)

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Mayfly stores numbers as a little-endian processor does"
#endif

/* The two things in which libmayfly-runtime (base/host.c) and libmayfly (glib/host.c) differ. */
const char *mf_host_translate (const char *text) __attribute__ ((format_arg (1)));
void mf_host_report_misuse (const char *function, const char *condition);

/* For what only a programmer can get wrong. */
#define mf_return_val_if_fail(condition, ...)                                                                          \
  do                                                                                                                   \
    {                                                                                                                  \
      if (MF_UNLIKELY (!(condition)))                                                                                  \
        {                                                                                                              \
          mf_host_report_misuse (__func__, #condition);                                                                \
          return __VA_ARGS__;                                                                                          \
        }                                                                                                              \
    }                                                                                                                  \
  while (0)
#define mf_return_if_fail(condition) mf_return_val_if_fail (condition, )
