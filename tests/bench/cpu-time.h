/* The clock of the benchmarks. CPU time changes little with what else the machine is doing. */

#pragma once

#include <time.h>

static inline double
clock_milliseconds (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

/* Of the calling thread. */
static inline double
cpu_milliseconds (void)
{
  return clock_milliseconds (CLOCK_THREAD_CPUTIME_ID);
}
