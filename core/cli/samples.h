/* What `simulate` prints: samples as lines of JSON or CSV, and events. */

#pragma once

#include <mayfly/mayfly.h>

#define MF_PRINTED_EVENTS (MF_EVENT_STATE | MF_EVENT_SOUND | MF_EVENT_ANIMATION | MF_EVENT_EMIT)

void mf_print_json_sample (MfSim *sim, gboolean with_shapes, gboolean with_nodes);
void mf_print_csv_header (void);
void mf_print_csv_sample (MfSim *sim);

/* Prints an event of one of the MF_PRINTED_EVENTS. */
void mf_print_event (const MfLevel *level, const MfEvent *event);
