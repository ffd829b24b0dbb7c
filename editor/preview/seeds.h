/* New seeds. */

#pragma once

#include <glib.h>

/* A random seed other than @current, short enough to read out and to type. */
static inline guint32
mayfly_roll_seed (guint32 current)
{
  guint32 seed = g_random_int_range (1, 99999);

  return seed + (seed == current);
}
