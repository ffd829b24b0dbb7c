/* What uses nodes: inputs, and the `on` entries for times, entering shapes, the population and events. */

#pragma once

#include "sim/storage/archive.h"

#include <mayfly/tools/definitions.h>

/* The nodes that wait for one thing. */
typedef struct
{
  MfNumbers nodes;
  int32_t called_in; /* the tick in which they were last called, so that a crowd costs no more than one */
  uint64_t entered;  /* of a volume: the shapes that its counters have not yet been given */
  bool is_counted;
} MfListeners;

typedef struct
{
  int node;
  const MfOnDefinition *on;
  const MfOnExtra *extra;
  int32_t tick;     /* a timer's next */
  bool was_met;     /* of a part of the level, at the end of the last tick */
  uint64_t carried; /* a counter's shapes since it last fired */
} MfCue;

typedef struct
{
  MF_ARRAY (MfCue) timers;
  int32_t next_timer_tick;
  MF_ARRAY (MfCue) crossings;
  MF_ARRAY (MfCue) part_crossings, counters;
  uint32_t last_population; /* at the end of the last tick */
  MfNames event_names;
  MF_ARRAY (MfListeners) by_event; /* by the number of the name */
  MfListeners *by_volume;          /* by node */

  /* Who is to be used at the next tick, and who at this one. */
  MfNumbers next_inputs, inputs;
  MfBitSet next_called, called;
} MfCues;

bool mf_cues_init (MfSim *sim);
void mf_cues_reset (MfSim *sim);
void mf_cues_archive (MfSim *sim, MfArchive *archive);
void mf_cues_archive_counts (MfSim *sim, MfArchive *archive);

/* Fills `inputs` and `called` for the tick that has begun. */
void mf_cues_begin_tick (MfSim *sim);
void mf_cues_end_tick (MfSim *sim);

/* Has a node used at the next tick, in its turn among the `on` entries. */
void mf_cues_call (MfCues *cues, int node);

bool mf_cues_awaits_entering (const MfCues *cues, int volume);

void mf_cues_notice_entering (MfSim *sim, int volume);
