/* What becomes of the turns that a zone is asked for: composites, limits and the capacity. */

#include "sim/sim.h"

/* The repeats of waves that one tick looks at, besides a few for each wave. Any more are owed. */
#define MOST_REPEATS_A_TICK 100000

/* Newborns are given their lives while their records are still in the nearest cache. */
#define NEWBORN_BATCH 256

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

/* Spawns that are destroyed at once, or that make nothing, never fill the capacity. This bounds them too, so that no
 * level can hang a tick. */
void
mf_spawning_begin_tick (MfSim *sim)
{
  sim->spawning.births_left = sim->spawning.idle_turns_left =
      2 * (uint64_t) MAX (sim->options.capacity, MF_DEFAULT_CAPACITY);
  sim->spawning.repeats_left = MOST_REPEATS_A_TICK + 4 * sim->spawning.wave_count;
}

static int
next_member (MfSim *sim, int composite, uint64_t key, unsigned depth, bool moves_on)
{
  const MfNodeDefinition *node = &sim->definition->nodes[composite];
  MfSpawner *spawner = mf_spawning_get (&sim->spawning, composite);
  uint32_t turn = spawner->cursor;

  if (node->order == MF_ORDER_SEQUENTIAL)
    spawner->cursor = (turn + moves_on) % node->members.count;
  else
    turn = mf_random_below (mf_random_at (key, MF_WIDE_DRAW (member) + depth), node->members.count);
  return node->members.items[turn];
}

/* Follows composites down to a zone with a volume, and moves their cursors on if asked. False if the turn makes
 * nothing. */
static bool
resolve_composites (MfSim *sim, MfSpawn *spawn, bool moves_on)
{
  const MfNodeDefinition *nodes = sim->definition->nodes;
  int overriding = MF_NO_NODE;

  for (unsigned depth = 0; nodes[spawn->placer].type == MF_NODE_COMPOSITE_ZONE; depth++)
    {
      if (nodes[spawn->placer].members.count == 0)
        return false;
      if (overriding == MF_NO_NODE && nodes[spawn->placer].overrides)
        overriding = spawn->placer;
      spawn->placer = next_member (sim, spawn->placer, spawn->key, depth, moves_on);
      if (!mf_nodes_is_active (&sim->nodes, spawn->placer))
        return false;
    }
  spawn->zone = overriding != MF_NO_NODE ? overriding : spawn->placer;
  return true;
}

void
mf_spawning_move_cursors (MfSim *sim, const MfTurns *turns)
{
  for (uint32_t k = 0; k < turns->count; k++)
    resolve_composites (sim, &(MfSpawn){ .key = mf_random_at (turns->stream, turns->first + k), .placer = turns->zone },
                        true);
}

/* Writes the records of a focal shape and its satellites, and gives the focal shape's slot. */
static inline MF_ALWAYS_INLINE uint32_t
make_family (MfSim *sim, const MfSpawn *spawn, uint32_t shapes)
{
  MfPopulation *population = &sim->population;
  MfNumbers *newborns = &sim->spawning.newborns;

  uint32_t *slots = &newborns->items[newborns->count];
  newborns->count += shapes;
  population->counts.spawned += shapes;
  population->counts.population += shapes;
  sim->tallies.by_zone[spawn->zone].born += shapes;

  uint32_t focal = slots[0] = mf_population_take_slot (population);
  mf_record_init (mf_population_at (population, focal), spawn, 0);
  mf_population_join_family (population, focal, focal);
  for (uint32_t number = 1; number < shapes; number++)
    {
      uint32_t slot = slots[number] = mf_population_take_slot (population);

      mf_record_init (mf_population_at (population, slot), spawn, number);
      mf_population_join_family (population, slot, focal);
    }
  return focal;
}

void
mf_spawning_drop (MfSim *sim, int zone, uint64_t count)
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

/* Turns that can do no better than the last are passed over at no cost, moving only the cursor of the zone asked. */
static void
pass_over (MfSim *sim, int zone, uint32_t count)
{
  const MfNodeDefinition *node = &sim->definition->nodes[zone];
  MfSpawner *spawner = mf_spawning_get (&sim->spawning, zone);

  if (node->members.count > 0 && node->order == MF_ORDER_SEQUENTIAL)
    spawner->cursor = (spawner->cursor + count) % node->members.count;
}

typedef enum
{
  IDLE_EMPTY, /* it fell on a disabled member, or on none */
  IDLE_SKIPPED,
  IDLE_DROPPED,
} Idleness;

/* Deals with a turn that made no shape. Returns whether that goes for the @left turns after it too. */
static bool
pass_idle_turn (MfSim *sim, MfTurns *turns, Idleness idleness, uint32_t left)
{
  int zone = turns->zone;
  bool hopeless = sim->spawning.idle_turns_left == 0;

  mf_newborns_start_lives (sim);
  if (idleness == IDLE_SKIPPED)
    hopeless |= mf_limits_hold_back (sim, zone);
  if (idleness == IDLE_DROPPED)
    {
      hopeless |= room_for_shapes (sim) < find_smallest_family (sim, zone);
      turns->out_of_room = hopeless;
      mf_spawning_drop (sim, zone, hopeless ? 1 + left : 1);
    }

  if (hopeless)
    pass_over (sim, zone, left);
  else
    sim->spawning.idle_turns_left--;
  return hopeless;
}

/* Whether a turn would meet a limit that waits. Nothing is used up. */
static bool
must_wait (MfSim *sim, MfSpawn spawn)
{
  return resolve_composites (sim, &spawn, false) && mf_limits_hold_back (sim, spawn.zone);
}

static inline uint32_t
count_family (const MfSim *sim, int zone, uint64_t key)
{
  return 1 + mf_draw_count (sim->definition->nodes[zone].spawn->satellites.count, key, MF_WIDE_DRAW (satellite_count));
}

/* Counts the first turns, whose shapes a limit would destroy in this very tick, as born and gone. Gives their number.
 */
static uint32_t
pass_doomed (MfSim *sim, const MfTurns *turns)
{
  MfRange satellites = sim->definition->nodes[turns->zone].spawn->satellites.count;
  uint32_t doomed = mf_limits_count_doomed (sim, turns->zone, turns->count);
  uint64_t shapes = 0;

  if (doomed == 0 || (turns->count - doomed) * (1 + MAX (satellites.max, 0)) > (double) room_for_shapes (sim))
    return 0;
  if (satellites.min == satellites.max || satellites.max <= 0)
    shapes = (uint64_t) doomed * count_family (sim, turns->zone, 0);
  else if (doomed <= sim->spawning.idle_turns_left)
    {
      sim->spawning.idle_turns_left -= doomed;
      for (uint32_t k = 0; k < doomed; k++)
        shapes += count_family (sim, turns->zone, mf_random_at (turns->stream, turns->first + k));
    }

  sim->population.counts.spawned += shapes;
  sim->population.counts.died[MF_CAUSE_LIMIT] += shapes;
  sim->tallies.by_zone[turns->zone].born += shapes;
  sim->tallies.by_zone[turns->zone].died[MF_CAUSE_LIMIT] += shapes;
  return shapes > 0 ? doomed : 0;
}

/* Where @limited is a constant, inlining leaves a level without limits none of their work. */
static inline MF_ALWAYS_INLINE uint32_t
take_turns (MfSim *sim, MfTurns *turns, bool limited)
{
  const MfTurns asked = *turns;
  bool is_composite = sim->definition->nodes[asked.zone].type == MF_NODE_COMPOSITE_ZONE;
  float stagger = asked.staggered ? 1 / (float) asked.count : 0;

  for (uint32_t k = limited && !is_composite ? pass_doomed (sim, turns) : 0; k < asked.count; k++)
    {
      uint32_t left = asked.count - 1 - k;
      MfSpawn spawn = {
        .key = mf_random_at (asked.stream, asked.first + k),
        .serial = sim->population.counts.spawned + 1,
        .birth_tick = sim->tick,
        .head_start = (float) left * stagger,
        .zone = asked.zone,
        .placer = asked.zone,
      };

      if (limited && asked.can_be_owed && must_wait (sim, spawn))
        return k;

      bool makes = !is_composite || resolve_composites (sim, &spawn, true);
      bool skipped = limited && makes && mf_limits_hold_back (sim, spawn.zone);
      uint32_t shapes = makes ? count_family (sim, spawn.zone, spawn.key) : 0;

      if (MF_UNLIKELY (!makes || skipped || !has_room (sim, shapes)))
        {
          if (pass_idle_turn (sim, turns, !makes ? IDLE_EMPTY : skipped ? IDLE_SKIPPED : IDLE_DROPPED, left))
            break;
          continue;
        }
      sim->spawning.births_left -= shapes;
      turns->focal = make_family (sim, &spawn, shapes);
      if (sim->spawning.newborns.count >= NEWBORN_BATCH)
        mf_newborns_start_lives (sim);
    }
  return asked.count;
}

uint32_t
mf_spawning_take_turns (MfSim *sim, MfTurns *turns)
{
  turns->focal = MF_NO_SLOT;
  if (sim->spawning.leaves_out != NULL && sim->spawning.leaves_out (turns, sim->spawning.leaves_out_data))
    return turns->count;

  uint32_t taken = sim->limits.by_zone != NULL ? take_turns (sim, turns, true) : take_turns (sim, turns, false);

  /* Broods are small, so the lives of many are started together. */
  if (sim->broods.bequest == NULL)
    mf_newborns_start_lives (sim);
  return taken;
}
