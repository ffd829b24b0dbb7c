/* How shapes are born. */

#include "sim/sim.h"

#define MILLION 1000000

/* Newborns are given their lives while their records are still in the nearest cache. */
#define NEWBORN_BATCH 256

void
mf_rate_set (MfRate *rate, double per_second)
{
  rate->millionths = per_second > 0 ? (uint64_t) (MIN (per_second, MF_LARGEST_RATE) * MILLION + 0.5) : 0;
}

double
mf_rate_get (const MfRate *rate)
{
  return (double) rate->millionths / MILLION;
}

static inline uint64_t
whole_event (const MfSim *sim)
{
  return (uint64_t) sim->definition->tick_rate * MILLION;
}

/* Adds a tick, and gives the number of events that fall in it. */
static inline uint32_t
advance_rate (MfRate *rate, uint64_t whole)
{
  uint32_t count = 0;

  rate->sum += rate->millionths;
  if (rate->sum >= whole)
    {
      count = rate->sum / whole;
      rate->sum %= whole;
    }
  return count;
}

/* Worked out when first needed, and once for each zone, since composites may share members. */
static uint32_t
find_smallest_family (MfSim *sim, int zone)
{
  const MfNodeDefinition *node = &sim->definition->nodes[zone];
  MfSpawner *spawner = mf_spawning_get (&sim->spawning, zone);

  if (spawner->smallest_family != 0)
    return spawner->smallest_family;

  uint32_t smallest = node->members.count > 0 && !node->overrides
                          ? UINT32_MAX
                          : 1 + (uint32_t) MAX (node->spawn->satellites.count.min, 0);
  for (unsigned i = 0; !node->overrides && i < node->members.count; i++)
    {
      uint32_t member = find_smallest_family (sim, node->members.items[i]);

      smallest = MIN (smallest, member);
    }
  return spawner->smallest_family = smallest;
}

bool
mf_spawning_init (MfSim *sim)
{
  MfSpawning *spawning = &sim->spawning;

  spawning->spawner_of = mf_memory_new (&sim->memory, uint32_t, sim->definition->node_count);
  if (spawning->spawner_of == NULL)
    return false;
  for (int node = 0; node < sim->definition->node_count; node++)
    if (sim->definition->nodes[node].spawn != NULL)
      {
        spawning->spawner_of[node] = spawning->spawners.count;
        mf_array_add (&sim->memory, &spawning->spawners, (MfSpawner){ .node = node });
      }
  return !sim->memory.exhausted;
}

static uint64_t
zone_stream (const MfSim *sim, MfStream source, int zone)
{
  return mf_sim_stream (sim, source, sim->nodes.items[zone].id_hash);
}

void
mf_spawning_reset (MfSim *sim)
{
  MfSpawning *spawning = &sim->spawning;

  for (uint32_t i = 0; i < spawning->spawners.count; i++)
    {
      MfSpawner *spawner = &spawning->spawners.items[i];

      *spawner = (MfSpawner){ .node = spawner->node, .rate_stream = zone_stream (sim, MF_STREAM_RATE, spawner->node) };
      mf_rate_set (&spawner->rate, sim->definition->nodes[spawner->node].rate);
    }
  spawning->creation = spawning->destruction = (MfRate){ 0 };
  mf_rate_set (&spawning->creation, sim->definition->creation_rate);
  mf_rate_set (&spawning->destruction, sim->definition->destruction_rate);
  spawning->creation_turns = 0;
  spawning->drops_reported = false;
  spawning->burst_turns.count = 0;
}

/* Spawns that are destroyed at once, or that make nothing, never fill the capacity. This bounds them too, so that no
 * level can hang a tick. */
void
mf_spawning_begin_tick (MfSim *sim)
{
  sim->spawning.births_left = sim->spawning.idle_turns_left =
      2 * (uint64_t) MAX (sim->options.capacity, MF_DEFAULT_CAPACITY);
}

static int
next_member (MfSim *sim, int composite, uint64_t key, unsigned depth)
{
  const MfNodeDefinition *node = &sim->definition->nodes[composite];
  MfSpawner *spawner = mf_spawning_get (&sim->spawning, composite);
  uint32_t turn = spawner->cursor;

  if (node->order == MF_ORDER_SEQUENTIAL)
    spawner->cursor = (turn + 1) % node->members.count;
  else
    turn = mf_random_below (mf_random_at (key, MF_DRAW_MEMBER + depth), node->members.count);
  return node->members.items[turn];
}

/* Follows composites down to a sphere or a box. false if the turn makes nothing. */
static bool
resolve_composites (MfSim *sim, MfSpawn *spawn)
{
  const MfNodeDefinition *nodes = sim->definition->nodes;
  int overriding = MF_NO_NODE;

  for (unsigned depth = 0; nodes[spawn->placer].type == MF_NODE_COMPOSITE_ZONE; depth++)
    {
      if (nodes[spawn->placer].members.count == 0)
        return false;
      if (overriding == MF_NO_NODE && nodes[spawn->placer].overrides)
        overriding = spawn->placer;
      spawn->placer = next_member (sim, spawn->placer, spawn->key, depth);
      if (!mf_nodes_is_active (&sim->nodes, spawn->placer))
        return false;
    }
  spawn->zone = overriding != MF_NO_NODE ? overriding : spawn->placer;
  return true;
}

static inline uint32_t
draw_satellite_count (const MfSpawnDefinition *settings, uint64_t key)
{
  int64_t count = (int64_t) settings->satellites.count.min;
  uint32_t choices = (uint32_t) ((int64_t) settings->satellites.count.max - count + 1);

  if (choices > 1)
    count += mf_random_below (mf_random_at (key, MF_DRAW_SATELLITE_COUNT), choices);
  return (uint32_t) MAX (count, 0);
}

/* Whoever has asked to know of births. Most levels have nobody. */
static void
announce_birth (MfSim *sim, uint32_t slot)
{
  const MfRecord *record = mf_population_at (&sim->population, slot);

  if (mf_recipes_origin_may_move (sim, record->zone, record->placer))
    mf_recipes_pin_origin (sim, slot);
  mf_events_report_shape (sim, MF_EVENT_BORN, slot, MF_NO_NODE);
  if (record->phase == MF_PHASE_DYING)
    mf_events_report_shape (sim, MF_EVENT_DYING, slot, MF_NO_NODE);
  mf_volumes_sense_birth (sim, slot);
  mf_behaviours_attach_at_birth (sim, slot);
}

static inline bool
births_are_announced (const MfSim *sim)
{
  return sim->recipes.any_zone_moves || (sim->events.kinds & (MF_EVENT_BORN | MF_EVENT_DYING))
         || mf_volumes_watch_births (sim) || sim->behaviours.zone_rules.entries.count > 0;
}

/* Writes the records of a focal shape and its satellites, and gives the focal shape's slot. */
static inline uint32_t
make_family (MfSim *sim, const MfSpawn *spawn, uint32_t shapes)
{
  MfPopulation *population = &sim->population;
  MfNumbers *newborns = &sim->spawning.newborns;

  uint32_t *slots = &newborns->items[newborns->count];
  newborns->count += shapes;
  population->counts.spawned += shapes;
  population->counts.population += shapes;

  for (uint32_t number = 0; number < shapes; number++)
    {
      uint32_t slot = slots[number] = mf_population_take_slot (population);

      mf_record_init (mf_population_at (population, slot), spawn, number);
      mf_population_join_family (population, slot, slots[0]);
    }
  return slots[0];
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

/* Each pass is a short loop of its own, which runs much faster than one loop that does it all. */
static void
start_lives (MfSim *sim)
{
  const MfRecord *records = sim->population.records.items;
  const uint32_t *slots = sim->spawning.newborns.items;
  uint32_t count = sim->spawning.newborns.count;

  if (count == 0)
    return;
  plan_lives (sim, slots, count);
  for (uint32_t i = 0; i < count; i++)
    mf_deaths_schedule (&sim->deaths, slots[i], records[slots[i]].schedule, records[slots[i]].phase);
  if (sim->volumes.still.count > 0)
    for (uint32_t i = 0; i < count; i++)
      mf_volumes_watch (&sim->volumes, &sim->population, slots[i]);
  if (births_are_announced (sim))
    for (uint32_t i = 0; i < count; i++)
      announce_birth (sim, slots[i]);
  sim->spawning.newborns.count = 0;
}

static void
drop_spawns (MfSim *sim, int zone, uint32_t count)
{
  sim->population.counts.dropped += count;
  if (sim->spawning.drops_reported || !(sim->events.kinds & MF_EVENT_CAPACITY))
    return;
  sim->spawning.drops_reported = true;
  mf_events_report (sim, (MfEvent){ .kind = MF_EVENT_CAPACITY, .node = zone });
}

static uint64_t
room_for_shapes (const MfSim *sim)
{
  uint32_t population = sim->population.counts.population;

  return MIN (sim->options.capacity - MIN (population, sim->options.capacity), sim->spawning.births_left);
}

/* A spawn that finds no memory is dropped, and so is the rest of this tick's, but the simulation goes on. */
static bool
find_memory (MfSim *sim, uint32_t shapes)
{
  bool was_exhausted = sim->memory.exhausted;
  bool found = mf_population_reserve (&sim->population, sim->population.counts.population + shapes)
               && mf_array_reserve (&sim->memory, &sim->spawning.newborns, sim->spawning.newborns.count + shapes);

  sim->memory.exhausted = was_exhausted;
  if (!found)
    sim->spawning.births_left = 0;
  return found;
}

static inline bool
has_room (MfSim *sim, uint32_t shapes)
{
  const MfNumbers *newborns = &sim->spawning.newborns;

  return shapes <= room_for_shapes (sim)
         && (MF_LIKELY (sim->population.counts.population + shapes <= sim->population.reserved
                        && newborns->count + shapes <= newborns->capacity)
             || find_memory (sim, shapes));
}

/* Deals with a turn that made no shape, because it @makes none or did not fit. If the @left turns after it can do no
 * better, they are passed over at no cost, moving only the cursor of the zone asked. Returns whether they are. */
static bool
pass_idle_turn (MfSim *sim, int zone, bool makes, uint32_t left)
{
  const MfNodeDefinition *node = &sim->definition->nodes[zone];
  MfSpawner *spawner = mf_spawning_get (&sim->spawning, zone);
  bool hopeless =
      sim->spawning.idle_turns_left == 0 || (makes && room_for_shapes (sim) < find_smallest_family (sim, zone));

  start_lives (sim);
  if (makes)
    drop_spawns (sim, zone, hopeless ? 1 + left : 1);
  if (!hopeless)
    sim->spawning.idle_turns_left--;
  else if (node->members.count > 0 && node->order == MF_ORDER_SEQUENTIAL)
    spawner->cursor = (spawner->cursor + left) % node->members.count;
  return hopeless;
}

/* Takes @count turns of an enabled zone, and gives the last focal shape made. A rate's spawns are @staggered along
 * their paths, so that fast streams do not clump. */
static uint32_t
take_turns (MfSim *sim, int zone, uint64_t stream, uint64_t *turns, uint32_t count, bool staggered)
{
  const MfNodeDefinition *nodes = sim->definition->nodes;
  float stagger = staggered ? 1 / (float) count : 0;

  uint64_t first = *turns;
  uint32_t focal = MF_NO_SLOT;

  *turns += count;
  for (uint32_t k = 0; k < count; k++)
    {
      MfSpawn spawn = {
        .key = mf_random_at (stream, first + k),
        .serial = sim->population.counts.spawned + 1,
        .birth_tick = sim->tick,
        .head_start = (float) (count - 1 - k) * stagger,
        .zone = zone,
        .placer = zone,
      };
      bool makes = nodes[zone].type != MF_NODE_COMPOSITE_ZONE || resolve_composites (sim, &spawn);
      uint32_t shapes = makes ? 1 + draw_satellite_count (nodes[spawn.zone].spawn, spawn.key) : 0;

      if (MF_UNLIKELY (!makes || !has_room (sim, shapes)))
        {
          if (pass_idle_turn (sim, zone, makes, count - 1 - k))
            break;
          continue;
        }
      sim->spawning.births_left -= shapes;
      focal = make_family (sim, &spawn, shapes);
      if (sim->spawning.newborns.count >= NEWBORN_BATCH)
        start_lives (sim);
    }
  start_lives (sim);
  return focal;
}

uint32_t
mf_spawning_request (MfSim *sim, int zone)
{
  if (sim->stage == MF_STAGE_UPDATING)
    {
      mf_array_add (&sim->memory, &sim->spawning.requested, zone);
      return MF_NO_SLOT;
    }
  if (!mf_nodes_is_active (&sim->nodes, zone))
    return MF_NO_SLOT;
  if (sim->stage == MF_STAGE_BETWEEN_TICKS)
    mf_spawning_begin_tick (sim);
  return take_turns (sim, zone, zone_stream (sim, MF_STREAM_INPUT, zone),
                     &mf_spawning_get (&sim->spawning, zone)->input_turns, 1, false);
}

/* NULL if memory has run out. */
static uint64_t *
find_burst_turns (MfSim *sim, uint32_t pair)
{
  __auto_type list = &sim->spawning.burst_turns;
  uint32_t place = mf_array_bisect (list, at, list->items[at].pair < pair);

  if ((place == list->count || list->items[place].pair != pair)
      && !mf_array_insert (&sim->memory, list, place, (MfBurstTurns){ pair }))
    return NULL;
  return &list->items[place].turns;
}

void
mf_spawning_burst (MfSim *sim, int asker, int zone, uint32_t count)
{
  if (!mf_nodes_is_active (&sim->nodes, zone))
    return;

  uint64_t stream = mf_random_at (zone_stream (sim, MF_STREAM_TRIGGER, zone), sim->nodes.items[asker].id_hash);
  uint64_t *turns = find_burst_turns (sim, (uint32_t) asker << 16 | zone);

  if (turns != NULL)
    take_turns (sim, zone, stream, turns, count, false);
}

void
mf_spawning_run_rates (MfSim *sim)
{
  MfSpawning *spawning = &sim->spawning;
  uint64_t whole = whole_event (sim);
  int main_zone = sim->definition->main_zone;

  for (uint32_t i = 0; i < spawning->spawners.count; i++)
    {
      MfSpawner *spawner = &spawning->spawners.items[i];
      bool runs = spawner->rate.millionths > 0 && mf_nodes_is_active (&sim->nodes, spawner->node);
      uint32_t count = runs ? advance_rate (&spawner->rate, whole) : 0;

      if (count > 0)
        take_turns (sim, spawner->node, spawner->rate_stream, &spawner->rate_turns, count, true);
    }

  uint32_t creations = advance_rate (&spawning->creation, whole);
  if (creations > 0 && main_zone != MF_NO_NODE && mf_nodes_is_active (&sim->nodes, main_zone))
    take_turns (sim, main_zone, zone_stream (sim, MF_STREAM_CREATION, main_zone), &spawning->creation_turns, creations,
                true);

  for (uint32_t i = 0; i < spawning->requested.count; i++)
    mf_spawning_request (sim, (int) spawning->requested.items[i]);
  spawning->requested.count = 0;
}

void
mf_spawning_run_destruction (MfSim *sim)
{
  uint32_t destructions = advance_rate (&sim->spawning.destruction, whole_event (sim));
  uint32_t limit = sim->definition->population_limit;

  if (destructions > 0)
    mf_deaths_destroy (sim, destructions, MF_CAUSE_DESTROYED);
  if (limit > 0 && sim->population.living.count > limit)
    mf_deaths_destroy (sim, sim->population.living.count - limit, MF_CAUSE_LIMIT);
}

static void
archive_rate (const MfSim *sim, MfArchive *archive, MfRate *rate)
{
  mf_archive_u64 (archive, &rate->millionths);
  mf_archive_u64 (archive, &rate->sum);
  mf_archive_expect (archive,
                     rate->millionths <= (uint64_t) MF_LARGEST_RATE * MILLION && rate->sum < whole_event (sim));
}

static void
archive_burst_turns (MfSim *sim, MfArchive *archive)
{
  __auto_type list = &sim->spawning.burst_turns;

  mf_archive_length (archive, list, 12);
  for (uint32_t i = 0; i < list->count; i++)
    {
      mf_archive_u32 (archive, &list->items[i].pair);
      mf_archive_u64 (archive, &list->items[i].turns);
      mf_archive_expect (archive, i == 0 || list->items[i - 1].pair < list->items[i].pair);
    }
}

void
mf_spawning_archive (MfSim *sim, MfArchive *archive)
{
  MfSpawning *spawning = &sim->spawning;

  archive->part = "rates";
  for (uint32_t i = 0; i < spawning->spawners.count; i++)
    {
      MfSpawner *spawner = &spawning->spawners.items[i];
      unsigned members = sim->definition->nodes[spawner->node].members.count;

      archive_rate (sim, archive, &spawner->rate);
      mf_archive_u64 (archive, &spawner->rate_turns);
      mf_archive_u64 (archive, &spawner->input_turns);
      spawner->cursor = mf_archive_int (archive, (int32_t) spawner->cursor, 0, (int32_t) MAX (members, 1) - 1);
    }
  archive_rate (sim, archive, &spawning->creation);
  mf_archive_u64 (archive, &spawning->creation_turns);
  archive_rate (sim, archive, &spawning->destruction);
  mf_archive_u64 (archive, &sim->deaths.destructions);
  archive_burst_turns (sim, archive);
}
