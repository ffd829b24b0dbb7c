/* What uses nodes. */

#include "sim/sim.h"

#include <math.h>

/* NULL if memory has run out. */
static MfListeners *
listeners_of_event (MfSim *sim, const char *name)
{
  MfCues *cues = &sim->cues;
  int number = mf_names_add (&sim->memory, &cues->event_names, name);

  return number >= 0 && mf_array_extend (&sim->memory, &cues->by_event, number + 1) ? &cues->by_event.items[number]
                                                                                    : NULL;
}

static void
add_listener (MfSim *sim, MfListeners *listeners, int node)
{
  if (listeners != NULL)
    mf_array_add (&sim->memory, &listeners->nodes, node);
}

static void
add_cue (MfSim *sim, MfCue cue)
{
  MfCues *cues = &sim->cues;

  switch (cue.on->kind)
    {
    case MF_ON_TIME:
      mf_array_add (&sim->memory, &cues->timers, cue);
      break;
    case MF_ON_ENTER:
      cues->by_volume[cue.on->enter].is_counted |= cue.extra->count > 0;
      if (cue.extra->count > 0)
        mf_array_add (&sim->memory, &cues->counters, cue);
      else
        add_listener (sim, &cues->by_volume[cue.on->enter], cue.node);
      break;
    case MF_ON_POPULATION_ABOVE:
    case MF_ON_POPULATION_BELOW:
      if (cue.extra->of != MF_NO_NODE)
        mf_array_add (&sim->memory, &cues->part_crossings, cue);
      else
        mf_array_add (&sim->memory, &cues->crossings, cue);
      break;
    case MF_ON_EVENT:
      add_listener (sim, listeners_of_event (sim, cue.on->event), cue.node);
      break;
    case MF_ON_CLEARED:
      mf_array_add (&sim->memory, &cues->part_crossings, cue);
      break;
    }
}

bool
mf_cues_init (MfSim *sim)
{
  MfCues *cues = &sim->cues;

  cues->by_volume = mf_memory_new (&sim->memory, MfListeners, sim->definition->node_count);
  mf_bit_set_extend (&sim->memory, &cues->called, sim->definition->node_count);
  mf_bit_set_extend (&sim->memory, &cues->next_called, sim->definition->node_count);
  if (sim->memory.exhausted)
    return false;
  for (int node = 0; node < sim->definition->node_count; node++)
    {
      const MfUseDefinition *use = sim->definition->nodes[node].use;

      for (unsigned i = 0; use != NULL && i < use->on_count; i++)
        add_cue (sim, (MfCue){ node, &use->on[i], use->on_extras[i] });
    }
  return !sim->memory.exhausted;
}

static int32_t
firing_tick (const MfOnDefinition *on, double repeat, double tick_rate)
{
  return (int32_t) MAX (mf_ticks (on->time + repeat * on->every, tick_rate), 1);
}

/* The first tick after @tick at which a timer fires. The repeats between are never counted through, since there may be
 * billions in a tick. */
static int32_t
next_firing (const MfOnDefinition *on, int32_t tick, double tick_rate)
{
  int32_t first = firing_tick (on, 0, tick_rate);

  if (first > tick)
    return first;
  if (on->every == 0)
    return MF_NEVER;
  if (on->every * tick_rate <= 0.5)
    return tick + 1;

  double repeat = MAX (floor ((tick / tick_rate - on->time) / on->every) - 1, 0);
  while (firing_tick (on, repeat, tick_rate) <= tick)
    repeat++;
  return firing_tick (on, repeat, tick_rate);
}

/* Sets each timer that is not ahead of this tick to its next firing. */
static void
wind_timers (MfSim *sim)
{
  MfCues *cues = &sim->cues;

  cues->next_timer_tick = MF_NEVER;
  for (uint32_t i = 0; i < cues->timers.count; i++)
    {
      MfCue *timer = &cues->timers.items[i];

      if (timer->tick <= sim->tick)
        timer->tick = next_firing (timer->on, sim->tick, sim->tick_rate);
      cues->next_timer_tick = MIN (cues->next_timer_tick, timer->tick);
    }
}

static bool
is_met (const MfOnDefinition *on, uint32_t population)
{
  return on->kind == MF_ON_POPULATION_ABOVE ? population > on->population : population < on->population;
}

static bool
is_met_by_part (const MfCue *cue, MfTallySum part)
{
  if (cue->on->kind == MF_ON_CLEARED)
    return part.zones_begun > 0 && part.population == 0 && part.zones_waiting == 0;
  return is_met (cue->on, part.population);
}

/* Hands the shapes that have entered each volume to all its counters. */
static void
share_out_entries (MfCues *cues)
{
  for (uint32_t i = 0; i < cues->counters.count; i++)
    cues->counters.items[i].carried += cues->by_volume[cues->counters.items[i].on->enter].entered;
  for (uint32_t i = 0; i < cues->counters.count; i++)
    cues->by_volume[cues->counters.items[i].on->enter].entered = 0;
}

static void
fire_counters (MfCues *cues)
{
  share_out_entries (cues);
  for (uint32_t i = 0; i < cues->counters.count; i++)
    {
      MfCue *counter = &cues->counters.items[i];

      if (counter->carried < counter->extra->count)
        continue;
      counter->carried -= counter->extra->count;
      mf_bit_set_add (&cues->called, counter->node);
    }
}

void
mf_cues_reset (MfSim *sim)
{
  MfCues *cues = &sim->cues;

  cues->next_inputs.count = 0;
  cues->last_population = 0;
  mf_bit_set_empty (&cues->next_called);
  for (int node = 0; node < sim->definition->node_count; node++)
    cues->by_volume[node].called_in = -1;
  for (uint32_t i = 0; i < cues->by_event.count; i++)
    cues->by_event.items[i].called_in = -1;

  share_out_entries (cues);
  for (uint32_t i = 0; i < cues->counters.count; i++)
    cues->counters.items[i].carried = 0;
  for (uint32_t i = 0; i < cues->part_crossings.count; i++)
    cues->part_crossings.items[i].was_met = is_met_by_part (&cues->part_crossings.items[i], (MfTallySum){ 0 });
  for (uint32_t i = 0; i < cues->timers.count; i++)
    cues->timers.items[i].tick = 0;
  wind_timers (sim);
}

void
mf_cues_begin_tick (MfSim *sim)
{
  MfCues *cues = &sim->cues;

  mf_array_swap (&cues->inputs, &cues->next_inputs);
  mf_array_swap (&cues->called, &cues->next_called);
  cues->next_inputs.count = 0;
  mf_bit_set_empty (&cues->next_called);

  fire_counters (cues);
  if (sim->tick < cues->next_timer_tick)
    return;
  for (uint32_t i = 0; i < cues->timers.count; i++)
    if (cues->timers.items[i].tick == sim->tick)
      mf_bit_set_add (&cues->called, cues->timers.items[i].node);
  wind_timers (sim);
}

void
mf_cues_end_tick (MfSim *sim)
{
  MfCues *cues = &sim->cues;
  uint32_t population = sim->population.counts.population;

  for (uint32_t i = 0; i < cues->crossings.count; i++)
    {
      const MfCue *crossing = &cues->crossings.items[i];

      if (is_met (crossing->on, population) && !is_met (crossing->on, cues->last_population))
        mf_cues_call (cues, crossing->node);
    }
  cues->last_population = population;

  if (cues->part_crossings.count > 0)
    mf_tallies_add_up (sim);
  for (uint32_t i = 0; i < cues->part_crossings.count; i++)
    {
      MfCue *crossing = &cues->part_crossings.items[i];
      int node = crossing->on->kind == MF_ON_CLEARED ? crossing->extra->cleared : crossing->extra->of;
      bool met = is_met_by_part (crossing, mf_tallies_get_part (sim, node));

      if (met && !crossing->was_met)
        mf_cues_call (cues, crossing->node);
      crossing->was_met = met;
    }
}

void
mf_cues_call (MfCues *cues, int node)
{
  mf_bit_set_add (&cues->next_called, node);
}

static void
call_listeners (MfSim *sim, MfListeners *listeners)
{
  if (listeners->called_in == sim->tick)
    return;
  listeners->called_in = sim->tick;
  for (uint32_t i = 0; i < listeners->nodes.count; i++)
    mf_cues_call (&sim->cues, (int) listeners->nodes.items[i]);
}

bool
mf_cues_awaits_entering (const MfCues *cues, int volume)
{
  return cues->by_volume[volume].nodes.count > 0 || cues->by_volume[volume].is_counted;
}

void
mf_cues_notice_entering (MfSim *sim, int volume)
{
  sim->cues.by_volume[volume].entered++;
  call_listeners (sim, &sim->cues.by_volume[volume]);
}

void
mf_sim_emit (MfSim *sim, const char *name)
{
  mf_return_if_fail (sim != NULL && name != NULL);

  int number = mf_names_find (&sim->cues.event_names, name);

  if (number >= 0)
    call_listeners (sim, &sim->cues.by_event.items[number]);
}

void
mf_sim_use (MfSim *sim, int node)
{
  mf_return_if_fail (mf_sim_is_node (sim, node));

  mf_array_add (&sim->memory, &sim->cues.next_inputs, node);
}

void
mf_cues_archive (MfSim *sim, MfArchive *archive)
{
  MfCues *cues = &sim->cues;

  archive->part = "pending uses";
  mf_archive_u32 (archive, &cues->last_population);
  mf_archive_numbers (archive, &cues->next_inputs, sim->definition->node_count);
  for (uint32_t word = 0; word < cues->next_called.count; word++)
    mf_archive_u64 (archive, &cues->next_called.items[word]);
  mf_archive_expect (archive, mf_bit_set_next (&cues->next_called, sim->definition->node_count) < 0);
}

void
mf_cues_archive_counts (MfSim *sim, MfArchive *archive)
{
  MfCues *cues = &sim->cues;

  share_out_entries (cues);
  for (uint32_t i = 0; i < cues->counters.count; i++)
    mf_archive_u64 (archive, &cues->counters.items[i].carried);
  for (uint32_t i = 0; i < cues->part_crossings.count; i++)
    cues->part_crossings.items[i].was_met = mf_archive_boolean (archive, cues->part_crossings.items[i].was_met);
  mf_tallies_archive (sim, archive);
}
