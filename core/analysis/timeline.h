/* What a timeline holds. */

#pragma once

#include "analysis/checkpoint-store.h"
#include "analysis/history.h"

/* An input, in the ticks and node numbers of one level. */
typedef struct
{
  gint64 tick;
  MfInputKind kind;
  int node;
} MfStamp;

struct MfTimeline
{
  MfLevel *level;
  guint32 seed;
  GArray *stamps; /* in the order in which they act */

  MfCheckpointStore checkpoints;
  GMutex recording_lock; /* held all through a recording */
  GMutex recorder_lock;
  MfRecorder recorder;
};
