/* The rows of the poses, sorted into those that can share a draw. Like the poses, it is made when someone looks. */

#pragma once

#include "base/array.h"

typedef struct
{
  bool is_current; /* until the pose cache is next touched */
  MF_ARRAY (MfBatch) list;
  MfNumbers rows;                   /* batch after batch */
  MF_ARRAY (uint64_t) keyed, spare; /* scratch: a key above a row */
  MF_ARRAY (float) linear;          /* by sRGB byte */
} MfBatches;
