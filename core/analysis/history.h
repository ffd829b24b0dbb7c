/* Records a run tick by tick, in bounded memory. */

#pragma once

#include <mayfly/tools/timeline.h>

#define MF_HISTORY_EVENTS (MF_EVENT_TRIGGER_STARTED | MF_EVENT_TRIGGER_FINISHED)

typedef struct
{
  gint64 last_tick;
  gint64 stride;
  MfCounts counts;
  GArray *censuses;
  GArray *spans;
  int *latest_span; /* by node: its place in `spans`, or -1 */
  int node_count;
  gint64 join_gap; /* spans of a node that are no further apart are one; -1 while none need be joined */

  int zones[MF_HISTORY_MAX_ZONES];
  GArray *zone_populations[MF_HISTORY_MAX_ZONES]; /* each as long as `censuses` */
  guint zone_count;

  GArray *clocks; /* one for each zone with waves */
  GArray *clock_runs;
} MfRecorder;

void mf_recorder_init (MfRecorder *recorder, const MfLevel *level);
void mf_recorder_clear (MfRecorder *recorder);

/* Records the tick after the last, at which @sim must stand, and takes its MF_HISTORY_EVENTS. */
void mf_recorder_add_tick (MfRecorder *recorder, MfSim *sim);

MfHistory *mf_recorder_copy (const MfRecorder *recorder, MfLevel *level);
