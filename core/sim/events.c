/* The events that wait for the game. */

#include "sim/sim.h"

void
mf_events_report (MfSim *sim, MfEvent event)
{
  if (!(sim->events.kinds & event.kind))
    return;
  event.tick = sim->tick;
  event.by = MF_NO_NODE;
  mf_array_add (&sim->memory, &sim->events.queue, event);
}

void
mf_events_record_shape (MfSim *sim, MfEventKind kind, uint32_t slot, int by, const float *point)
{
  const MfRecord *record = mf_population_at (&sim->population, slot);
  const MfInheritance *parent = kind == MF_EVENT_BORN && record->satellite == 0 ? sim->broods.announced : NULL;
  MfEvent event = {
    .kind = kind,
    .tick = sim->tick,
    .node = mf_retired_heir (&sim->retired, record->zone),
    .shape = mf_population_id (&sim->population, slot),
    .tag = mf_population_tag (&sim->population, slot),
    .cause = record->cause,
    .by = by,
    .key = record->key,
    .has_parent = parent != NULL,
    .parent_key = parent != NULL ? parent->parent_key : 0,
  };

  if (point != NULL)
    memcpy (event.position, point, sizeof event.position);
  else if (sim->events.kinds & MF_EVENT_POSITIONS)
    {
      MfStep step = mf_volumes_find_last_step (sim, slot, kind == MF_EVENT_GONE ? by : MF_NO_NODE);

      memcpy (event.position, step.to, sizeof event.position);
    }
  mf_array_add (&sim->memory, &sim->events.queue, event);
}

void
mf_sim_set_events (MfSim *sim, uint32_t kinds)
{
  mf_return_if_fail (sim != NULL);

  sim->events.kinds = kinds;
}

const MfEvent *
mf_sim_next_event (MfSim *sim)
{
  mf_return_val_if_fail (sim != NULL, NULL);

  MfEvents *events = &sim->events;
  if (events->taken == events->queue.count)
    return NULL;

  /* A copy, because the game may act on it, and so make the queue grow and move. */
  events->current = events->queue.items[events->taken++];
  if (events->taken == events->queue.count)
    events->taken = events->queue.count = 0;
  return &events->current;
}
