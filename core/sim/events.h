/* The events that wait for the game. */

#pragma once

#include "sim/storage/array.h"

#include <mayfly/mayfly.h>

typedef struct
{
  guint32 kinds; /* those that are recorded */
  MF_ARRAY (MfEvent) queue;
  guint32 taken;
  MfEvent current;
} MfEvents;

/* Records an event that is about no shape, at the current tick, if its kind is asked for. */
void mf_events_report (MfSim *sim, MfEvent event);

void mf_events_record_shape (MfSim *sim, MfEventKind kind, guint32 slot, int by);

#define mf_events_report_shape(sim, kind, slot, by)                                                                    \
  (G_UNLIKELY ((sim)->events.kinds & (kind)) ? mf_events_record_shape ((sim), (kind), (slot), (by)) : (void) 0)
