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

/* @point is where it happened, or NULL for where the shape is. */
void mf_events_record_shape (MfSim *sim, MfEventKind kind, uint32_t slot, int by, const float *point);

#define mf_events_report_shape(sim, kind, slot, by)                                                                    \
  (MF_UNLIKELY ((sim)->events.kinds & (kind)) ? mf_events_record_shape ((sim), (kind), (slot), (by), NULL) : (void) 0)
