/* The events that wait for the game. */

#pragma once

#include "base/array.h"

#include <mayfly/runtime.h>

typedef struct
{
  uint32_t kinds; /* those that are recorded */
  MF_ARRAY (MfEvent) queue;
  uint32_t taken;
  MfEvent current;
} MfEvents;

/* Records an event that is about no shape, at the current tick, if its kind is asked for. */
void mf_events_report (MfSim *sim, MfEvent event);

void mf_events_record_shape (MfSim *sim, MfEventKind kind, uint32_t slot, int by);

#define mf_events_report_shape(sim, kind, slot, by)                                                                    \
  (MF_UNLIKELY ((sim)->events.kinds & (kind)) ? mf_events_record_shape ((sim), (kind), (slot), (by)) : (void) 0)
