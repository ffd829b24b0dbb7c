/* Gives the shapes that have just got a record their lives, and tells all that must know of them. */

#include "sim/sim.h"

/* Whoever has asked to know of births. Most levels have nobody. */
static void
announce_birth (MfSim *sim, uint32_t slot)
{
  const MfRecord *record = mf_population_at (&sim->population, slot);

  mf_events_report_shape (sim, MF_EVENT_BORN, slot, MF_NO_NODE);
  if (record->phase == MF_PHASE_DYING)
    mf_events_report_shape (sim, MF_EVENT_DYING, slot, MF_NO_NODE);
  mf_volumes_sense_birth (sim, slot);
  mf_behaviours_attach_at_birth (sim, slot);
  if (sim->broods.whens != NULL)
    mf_offspring_note_birth (sim, slot);
}

static inline bool
births_are_announced (const MfSim *sim)
{
  return sim->broods.whens != NULL || (sim->events.kinds & (MF_EVENT_BORN | MF_EVENT_DYING))
         || mf_volumes_watch_births (sim) || sim->behaviours.zone_rules.entries.count > 0;
}

static void
plan_lives (MfSim *sim, const uint32_t *slots, uint32_t count)
{
  MfPopulation *population = &sim->population;
  MfRecord *records = population->records.items;
  const MfLifecycleRanges *lifecycles = sim->recipes.lifecycles;
  int32_t tick = sim->tick;
  uint32_t growing = 0;

  MfNumbers living = population->living;
  for (uint32_t i = 0; i < count; i++)
    {
      MfRecord *record = &records[slots[i]];
      const MfLifecycleRanges *ranges = &lifecycles[record->zone];

      record->schedule = mf_lifecycle_plan (ranges, mf_lifecycle_draw (ranges, record), tick);
      record->phase = mf_lifecycle_phase_at (record->schedule, tick);
      record->place = living.count;
      living.items[living.count] = slots[i];
      living.count += record->phase != MF_PHASE_DYING;
      growing += record->phase == MF_PHASE_GROWING;
    }
  population->living.count = living.count;
  population->counts.growing += growing;
}

static void
watch_newborns (MfSim *sim, const uint32_t *slots, uint32_t count)
{
  MfVolumes *volumes = &sim->volumes;
  int32_t next_tick = sim->tick + 1;

  if (sim->barriers.volumes.still.count > 0)
    for (uint32_t i = 0; i < count; i++)
      mf_sim_watch (sim, slots[i]);
  else if (volumes->still.count > 0
           && mf_array_extend (&sim->memory, &volumes->watch_ticks, sim->population.records.count))
    for (uint32_t i = 0; i < count; i++)
      if (volumes->still_layers >> sim->definition->nodes[mf_population_at (&sim->population, slots[i])->zone].layer
          & 1)
        mf_volumes_watch_at (volumes, slots[i], next_tick);
}

static void
place_newborns (MfSim *sim, const uint32_t *slots, uint32_t count, bool are_offspring)
{
  if (are_offspring)
    mf_origins_pin_offspring (sim, slots, sim->broods.inheritances.items, count);
  for (uint32_t i = 0; !are_offspring && sim->recipes.any_zone_moves && i < count; i++)
    {
      const MfRecord *record = mf_population_at (&sim->population, slots[i]);

      if (mf_origins_may_move (sim, record->zone, record->placer))
        mf_origins_pin_newborn (sim, slots[i]);
    }
  for (uint32_t i = 0; sim->barriers.volumes.all.count > 0 && i < count; i++)
    mf_barriers_check_head_start (sim, slots[i]);
}

/* Each pass is a short loop of its own, which runs much faster than one loop that does it all. */
void
mf_newborns_start_lives (MfSim *sim)
{
  const MfRecord *records = sim->population.records.items;
  const uint32_t *slots = sim->spawning.newborns.items;
  uint32_t count = sim->spawning.newborns.count;

  if (count == 0)
    return;
  plan_lives (sim, slots, count);
  for (uint32_t i = 0; i < count; i++)
    mf_deaths_schedule (&sim->deaths, slots[i], records[slots[i]].schedule, records[slots[i]].phase);
  watch_newborns (sim, slots, count);
  if (sim->limits.by_zone != NULL)
    for (uint32_t i = 0; i < count; i++)
      mf_limits_note_birth (sim, slots[i]);
  mf_offspring_bequeath (sim);

  bool are_offspring = sim->broods.inheritances.count == count;
  place_newborns (sim, slots, count, are_offspring);
  if (births_are_announced (sim))
    for (uint32_t i = 0; i < count; i++)
      {
        sim->broods.announced = are_offspring ? &sim->broods.inheritances.items[i] : NULL;
        announce_birth (sim, slots[i]);
      }
  sim->spawning.newborns.count = sim->broods.inheritances.count = 0;
}
