/* Shapes that make spawns. */

#include "sim/sim.h"

#define MILLION 1000000
#define LARGEST_COUNT 1000
#define LARGEST_COORDINATE 1e15f

/* An entry of `order` that is no occasion, but a shape that lives on. */
#define LIVES_ON UINT32_MAX

static bool
is_at_death (const MfOffspring *entry)
{
  return entry->when == MF_WHEN_DYING || entry->when == MF_WHEN_GONE;
}

/* The zone that @zone asks by its member or its entry with this @number, when a limit destroys; or MF_NO_NODE. */
static int
find_fed_zone (const MfNodeDefinition *zone, unsigned number)
{
  if (zone->type == MF_NODE_COMPOSITE_ZONE && !zone->overrides)
    return zone->members.items[number];

  const MfOffspring *entry = &zone->spawn->offspring.items[number];
  return is_at_death (entry) && (entry->causes >> MF_CAUSE_LIMIT & 1) ? entry->zone : MF_NO_NODE;
}

/* Adds @change to the feeders of each zone that @node feeds, and lists those that are left with none. */
static void
count_feeders (MfSim *sim, int node, int change, MfNumbers *unfed)
{
  const MfNodeDefinition *zone = &sim->definition->nodes[node];
  bool passes_on = zone->type == MF_NODE_COMPOSITE_ZONE && !zone->overrides;
  unsigned count = zone->spawn == NULL ? 0 : passes_on ? zone->members.count : zone->spawn->offspring.count;

  for (unsigned number = 0; number < count; number++)
    {
      int fed = find_fed_zone (zone, number);

      if (fed != MF_NO_NODE && (sim->broods.feeders[fed] += change) == 0)
        mf_array_add (&sim->memory, unfed, fed);
    }
}

/* Takes away the zones that nothing feeds, until only cycles and what they feed are left. */
static void
find_cycles (MfSim *sim)
{
  MfNumbers unfed = { 0 };

  for (int node = 0; node < sim->definition->node_count; node++)
    count_feeders (sim, node, 1, &unfed);
  for (int node = 0; node < sim->definition->node_count; node++)
    if (sim->broods.feeders[node] == 0)
      mf_array_add (&sim->memory, &unfed, node);
  while (unfed.count > 0)
    count_feeders (sim, (int) unfed.items[--unfed.count], -1, &unfed);
  mf_memory_free (&sim->memory, unfed.items);
}

bool
mf_offspring_init (MfSim *sim)
{
  if (!mf_sim_has (sim, MF_FEATURE_OFFSPRING))
    return true;

  sim->broods.whens = mf_memory_new (&sim->memory, uint8_t, sim->definition->node_count);
  sim->broods.feeders = mf_memory_new (&sim->memory, uint32_t, sim->definition->node_count);
  if (sim->memory.exhausted)
    return false;
  for (int zone = 0; zone < sim->definition->node_count; zone++)
    {
      const MfSpawnDefinition *spawn = sim->definition->nodes[zone].spawn;

      for (unsigned i = 0; spawn != NULL && i < spawn->offspring.count; i++)
        sim->broods.whens[zone] |= 1 << spawn->offspring.items[i].when;
    }
  find_cycles (sim);
  return !sim->memory.exhausted;
}

void
mf_offspring_reset (MfBroods *broods)
{
  broods->occasions.count = broods->grown.count = broods->bearers.count = 0;
}

/* Those of @whens at which a shape has offspring. */
static unsigned
awaited (const MfSim *sim, uint32_t slot, unsigned whens)
{
  const MfRecord *record = mf_population_at (&sim->population, slot);

  whens &= sim->broods.whens[record->zone];
  return whens != 0 && record->satellite == 0 ? whens : 0;
}

/* It is at @point, or if that is NULL, at the end of its step or where that first touched the kill zone @by. */
static MfOccasion
describe (const MfSim *sim, uint32_t slot, unsigned whens, int by, const float *point)
{
  const MfRecord *record = mf_population_at (&sim->population, slot);
  MfOccasion occasion = { record->serial, record->key, record->zone, whens, record->cause };
  MfStep step = mf_volumes_find_last_step (sim, slot, by);

  for (int axis = 0; axis < 3; axis++)
    {
      occasion.point[axis] = CLAMP ((point != NULL ? point : step.to)[axis], -LARGEST_COORDINATE, LARGEST_COORDINATE);
      occasion.step[axis] =
          record->birth_tick < sim->tick ? CLAMP (step.way[axis], -LARGEST_COORDINATE, LARGEST_COORDINATE) : 0;
    }

  const MfOffspringList *list = &sim->definition->nodes[record->zone].spawn->offspring;
  bool passes_color_on = false;
  for (unsigned i = 0; i < list->count; i++)
    passes_color_on |= list->items[i].inherit_color;
  if (passes_color_on)
    mf_one_shape_draw_colors (sim, slot, occasion.color);
  return occasion;
}

/* If those that a limit destroys as they are born had offspring, a cycle would multiply in every tick, limit or not. */
static bool
is_barren (const MfSim *sim, const MfRecord *record)
{
  return record->cause == MF_CAUSE_LIMIT && sim->broods.feeders[record->zone] > 0
         && (record->birth_tick == sim->tick || record->birth_tick == record->schedule.dying);
}

void
mf_offspring_note_death (MfSim *sim, uint32_t slot, unsigned whens, int by)
{
  whens = awaited (sim, slot, whens);
  if (whens != 0 && !is_barren (sim, mf_population_at (&sim->population, slot)))
    mf_array_add (&sim->memory, &sim->broods.occasions, describe (sim, slot, whens, by, NULL));
}

void
mf_offspring_note_hit (MfSim *sim, uint32_t slot, uint32_t earlier_hits, const float *point)
{
  if (!awaited (sim, slot, 1 << MF_WHEN_HIT))
    return;

  MfOccasion occasion = describe (sim, slot, 1 << MF_WHEN_HIT, MF_NO_NODE, point);
  occasion.hit = earlier_hits;
  mf_array_add (&sim->memory, &sim->broods.occasions, occasion);
}

static void
note_bearer (MfSim *sim, uint32_t slot)
{
  if (awaited (sim, slot, 1 << MF_WHEN_LIVING) && mf_bit_set_extend (&sim->memory, &sim->broods.bearers, slot + 1))
    mf_bit_set_add (&sim->broods.bearers, slot);
}

void
mf_offspring_note_birth (MfSim *sim, uint32_t slot)
{
  note_bearer (sim, slot);
  if (mf_population_at (&sim->population, slot)->phase == MF_PHASE_DYING)
    mf_offspring_note_death (sim, slot, 1 << MF_WHEN_DYING, MF_NO_NODE);
}

void
mf_offspring_note_grown (MfSim *sim, uint32_t slot)
{
  if (awaited (sim, slot, 1 << MF_WHEN_ADULT))
    mf_array_add (&sim->memory, &sim->broods.grown, mf_population_id (&sim->population, slot));
}

void
mf_offspring_locate_grown (MfSim *sim)
{
  MfBroods *broods = &sim->broods;

  for (uint32_t i = 0; i < broods->grown.count; i++)
    {
      uint32_t slot = mf_population_find (&sim->population, broods->grown.items[i]);

      if (slot != MF_NO_SLOT)
        mf_array_add (&sim->memory, &broods->occasions, describe (sim, slot, 1 << MF_WHEN_ADULT, MF_NO_NODE, NULL));
    }
  broods->grown.count = 0;
}

/* How many an entry has made after @age ticks of life, in whole millionths as a zone's rate is. */
static uint64_t
count_by_age (const MfSim *sim, const MfOffspring *entry, int32_t age)
{
  return (uint64_t) (entry->rate * MILLION + 0.5) * MAX (age, 0) / ((uint64_t) sim->definition->tick_rate * MILLION);
}

static bool
bears_now (const MfSim *sim, const MfRecord *record)
{
  const MfOffspringList *list = &sim->definition->nodes[record->zone].spawn->offspring;
  int32_t age = sim->tick - record->birth_tick;

  for (unsigned i = 0; i < list->count; i++)
    if (list->items[i].when == MF_WHEN_LIVING
        && count_by_age (sim, &list->items[i], age) > count_by_age (sim, &list->items[i], age - 1))
      return true;
  return false;
}

static void
list_parents (MfSim *sim)
{
  MfBroods *broods = &sim->broods;

  broods->order.count = 0;
  for (uint32_t i = 0; i < broods->being_made.count; i++)
    mf_array_add (&sim->memory, &broods->order, (MfBirthEntry){ broods->being_made.items[i].serial, .detail = i });
  for (int slot = 0; (slot = mf_bit_set_next (&broods->bearers, slot)) >= 0; slot++)
    {
      const MfRecord *record = mf_population_at (&sim->population, slot);

      if (!(record->flags & MF_RECORD_ALIVE) || !awaited (sim, slot, 1 << MF_WHEN_LIVING))
        mf_bit_set_remove (&broods->bearers, slot);
      else if (bears_now (sim, record))
        mf_array_add (&sim->memory, &broods->order, (MfBirthEntry){ record->serial, slot, LIVES_ON });
    }
  mf_birth_list_sort (&sim->memory, &broods->order, &broods->spare);
}

/* The turns that the entry with this @number takes on an occasion; none if it is for another. */
static MfTurns
plan_turns (const MfSim *sim, const MfOccasion *occasion, unsigned number, int32_t age)
{
  const MfOffspring *entry = &sim->definition->nodes[occasion->zone].spawn->offspring.items[number];
  MfTurns turns = { .zone = entry->zone, .stream = mf_random_at (occasion->key, MF_WIDE_DRAW (offspring) + number) };

  if (!(occasion->whens >> entry->when & 1) || (is_at_death (entry) && !(entry->causes >> occasion->cause & 1)))
    return turns;
  if (entry->when == MF_WHEN_LIVING)
    {
      turns.first = count_by_age (sim, entry, age - 1);
      turns.count = (uint32_t) (count_by_age (sim, entry, age) - turns.first);
      return turns;
    }

  uint64_t counts = mf_random_at (occasion->key, MF_WIDE_DRAW (offspring_count) + number);
  turns.first = (uint64_t) occasion->hit * LARGEST_COUNT;
  turns.count = mf_draw_count (entry->count, counts, occasion->hit);
  return turns;
}

void
mf_offspring_bequeath (MfSim *sim)
{
  MfBroods *broods = &sim->broods;

  while (broods->bequest != NULL && broods->inheritances.count < sim->spawning.newborns.count)
    if (!mf_array_add (&sim->memory, &broods->inheritances, *broods->bequest))
      return;
}

static void
make_brood (MfSim *sim, const MfOccasion *occasion, const MfOffspring *entry, MfTurns *turns)
{
  const MfWorld *asked = mf_nodes_get_world (&sim->nodes, entry->zone);
  MfInheritance bequest = { occasion->key };

  for (int axis = 0; axis < 3; axis++)
    {
      bequest.point[axis] = occasion->point[axis];
      bequest.zone_origin[axis] = (float) asked->matrix.row[axis][3];
      bequest.velocity[axis] = mf_limit_speed (occasion->step[axis] * entry->inherit_velocity);
    }
  if (entry->inherit_color)
    memcpy (bequest.color, occasion->color, sizeof bequest.color);

  sim->broods.bequest = &bequest;
  mf_spawning_take_turns (sim, turns);
  mf_offspring_bequeath (sim);
  sim->broods.bequest = NULL;
}

/* @parent has @count entries of `order`, of which the last is the one that says that it lives on, if any does. */
static void
make_broods_of (MfSim *sim, const MfBirthEntry *parent, uint32_t count)
{
  MfBroods *broods = &sim->broods;
  const MfBirthEntry *last = &parent[count - 1];
  MfOccasion living = { 0 };
  int32_t age = 0;

  if (last->detail == LIVES_ON)
    {
      living = describe (sim, last->slot, 1 << MF_WHEN_LIVING, MF_NO_NODE, NULL);
      age = sim->tick - mf_population_at (&sim->population, last->slot)->birth_tick;
    }

  int zone = last->detail == LIVES_ON ? living.zone : broods->being_made.items[last->detail].zone;
  const MfOffspringList *list = &sim->definition->nodes[zone].spawn->offspring;
  for (unsigned number = 0; number < list->count; number++)
    for (uint32_t i = 0; i < count; i++)
      {
        const MfOccasion *occasion =
            parent[i].detail == LIVES_ON ? &living : &broods->being_made.items[parent[i].detail];
        MfTurns turns = occasion->zone == zone ? plan_turns (sim, occasion, number, age) : (MfTurns){ 0 };

        if (turns.count > 0 && turns.zone != MF_NO_NODE && mf_nodes_is_active (&sim->nodes, turns.zone))
          make_brood (sim, occasion, &list->items[number], &turns);
      }
}

/* What happens to these offspring as they are born waits for the next tick, so a cycle cannot hang this one. */
void
mf_offspring_run (MfSim *sim)
{
  MfBroods *broods = &sim->broods;

  if (broods->whens == NULL)
    return;
  mf_array_swap (&broods->occasions, &broods->being_made);
  broods->occasions.count = 0;
  list_parents (sim);

  for (uint32_t first = 0, end = 0; first < broods->order.count; first = end)
    {
      while (end < broods->order.count && broods->order.items[end].serial == broods->order.items[first].serial)
        end++;
      make_broods_of (sim, &broods->order.items[first], end - first);
    }
  mf_newborns_start_lives (sim);
}

void
mf_offspring_archive (MfSim *sim, MfArchive *archive)
{
  __auto_type occasions = &sim->broods.occasions;

  mf_archive_length (archive, occasions, sizeof (uint64_t));
  for (uint32_t i = 0; i < occasions->count; i++)
    {
      MfOccasion *occasion = &occasions->items[i];

      mf_archive_u64 (archive, &occasion->serial);
      mf_archive_u64 (archive, &occasion->key);
      mf_archive_u16 (archive, &occasion->zone);
      mf_archive_u8 (archive, &occasion->whens);
      occasion->cause = mf_archive_int (archive, occasion->cause, 0, MF_N_CAUSES - 1);
      mf_archive_floats (archive, occasion->point, 3, LARGEST_COORDINATE);
      mf_archive_floats (archive, occasion->step, 3, LARGEST_COORDINATE);
      mf_archive_bytes (archive, occasion->color, sizeof occasion->color);
      mf_archive_expect (archive, mf_sim_is_spawn_zone (sim, occasion->zone));
    }

  for (uint32_t slot = 0; archive->reading && archive->fault == NULL && slot < sim->population.records.count; slot++)
    if (mf_population_at (&sim->population, slot)->flags & MF_RECORD_ALIVE)
      note_bearer (sim, slot);
}
