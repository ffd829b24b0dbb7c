/* Times Mayfly and its peers on one level, in milliseconds of this thread's CPU time. */

#pragma once

#include "../cpu-time.h"
#include "peer.h"

#define FRAME_SECONDS 20
#define SEEK_SECONDS 60

typedef struct
{
  double milliseconds;
  MfCounts counts;
} Timing;

/* Loads a level of the benchmark folder, with its one rate multiplied by @crowding. */
MfLevel *load_workload (const char *name, double crowding);

/* A @peer of NULL is Mayfly. A frame is the tick after FRAME_SECONDS with all its poses, averaged over @frames, at
 * best. A seek goes from empty to SEEK_SECONDS and ends with one set of poses. */
Timing time_frame (const Peer *peer, MfLevel *level, int frames);
Timing time_seek (const Peer *peer, MfLevel *level);
