/* What uses nodes: inputs, and the `on` entries for times, entering shapes, the population and events. */

#pragma once

#include "sim/storage/archive.h"

#include <mayfly/tools/definitions.h>

/* The nodes that wait for one thing. */
typedef struct
{
  MfNumbers nodes;
  gint32 called_in; /* the tick in which they were last called, so that a crowd costs no more than one */
} MfListeners;

typedef struct
{
  int node;
  const MfOnDefinition *on;
  gint32 tick; /* a timer's next */
} MfCue;

typedef struct
{
  MF_ARRAY (MfCue) timers;
  gint32 next_timer_tick;
  MF_ARRAY (MfCue) crossings;
  guint32 last_population; /* at the end of the last tick */
  GHashTable *by_event;    /* MfListeners by name */
  MfListeners *by_volume;  /* by node */

  /* Who is to be used at the next tick, and who at this one. */
  MfNumbers next_inputs, inputs;
  MfBitSet next_called, called;
} MfCues;

void mf_cues_init (MfSim *sim);
void mf_cues_reset (MfSim *sim);
void mf_cues_free (MfSim *sim);
gsize mf_cues_memory (const MfSim *sim);
void mf_cues_archive (MfSim *sim, MfArchive *archive);

/* Fills `inputs` and `called` for the tick that has begun. */
void mf_cues_begin_tick (MfSim *sim);
void mf_cues_end_tick (MfSim *sim);

/* Has a node used at the next tick, in its turn among the `on` entries. */
void mf_cues_call (MfCues *cues, int node);

gboolean mf_cues_awaits_entering (const MfCues *cues, int volume);

void mf_cues_notice_entering (MfSim *sim, int volume);
