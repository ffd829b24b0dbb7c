/* How shapes are born. */

#include "sim/sim.h"

#define MILLION 1000000

/* Newborns are given their lives while their records are still in the nearest cache. */
#define NEWBORN_BATCH 256

void
mf_rate_set (MfRate *rate, double per_second)
{
  rate->millionths = per_second > 0 ? (guint64) (MIN (per_second, MF_LARGEST_RATE) * MILLION + 0.5) : 0;
}

double
mf_rate_get (const MfRate *rate)
{
  return (double) rate->millionths / MILLION;
}

static inline guint64
whole_event (const MfSim *sim)
{
  return (guint64) sim->definition->tick_rate * MILLION;
}

/* Adds a tick, and gives the number of events that fall in it. */
static inline guint32
advance_rate (MfRate *rate, guint64 whole)
{
  guint32 count = 0;

  rate->sum += rate->millionths;
  if (rate->sum >= whole)
    {
      count = rate->sum / whole;
      rate->sum %= whole;
    }
  return count;
}

static int
compare_pairs (gconstpointer a, gconstpointer b, gpointer unused)
{
  return (GPOINTER_TO_UINT (a) > GPOINTER_TO_UINT (b)) - (GPOINTER_TO_UINT (a) < GPOINTER_TO_UINT (b));
}

/* Worked out when first needed, and once for each zone, since composites may share members. */
static guint32
find_smallest_family (MfSim *sim, int zone)
{
  const MfNodeDefinition *node = &sim->definition->nodes[zone];
  MfSpawner *spawner = mf_spawning_get (&sim->spawning, zone);

  if (spawner->smallest_family != 0)
    return spawner->smallest_family;

  guint32 smallest = node->members.count > 0 && !node->overrides
                         ? G_MAXUINT32
                         : 1 + (guint32) MAX (node->spawn->satellites.count.min, 0);
  for (guint i = 0; !node->overrides && i < node->members.count; i++)
    {
      guint32 member = find_smallest_family (sim, node->members.items[i]);

      smallest = MIN (smallest, member);
    }
  return spawner->smallest_family = smallest;
}

void
mf_spawning_init (MfSim *sim)
{
  MfSpawning *spawning = &sim->spawning;

  spawning->burst_turns = g_tree_new_full (compare_pairs, NULL, NULL, g_free);
  spawning->spawner_of = g_new0 (guint32, sim->definition->node_count);
  for (int node = 0; node < sim->definition->node_count; node++)
    if (sim->definition->nodes[node].spawn != NULL)
      {
        spawning->spawner_of[node] = spawning->spawners.count;
        *mf_array_push (&spawning->spawners) = (MfSpawner){ .node = node };
      }
}

static guint64
zone_stream (const MfSim *sim, MfStream source, int zone)
{
  return mf_sim_stream (sim, source, sim->nodes.items[zone].id_hash);
}

void
mf_spawning_reset (MfSim *sim)
{
  MfSpawning *spawning = &sim->spawning;

  for (guint32 i = 0; i < spawning->spawners.count; i++)
    {
      MfSpawner *spawner = &spawning->spawners.items[i];

      *spawner = (MfSpawner){ .node = spawner->node, .rate_stream = zone_stream (sim, MF_STREAM_RATE, spawner->node) };
      mf_rate_set (&spawner->rate, sim->definition->nodes[spawner->node].rate);
    }
  spawning->creation = spawning->destruction = (MfRate){ 0 };
  mf_rate_set (&spawning->creation, sim->definition->creation_rate);
  mf_rate_set (&spawning->destruction, sim->definition->destruction_rate);
  spawning->creation_turns = 0;
  spawning->drops_reported = FALSE;
  g_tree_remove_all (spawning->burst_turns);
}

void
mf_spawning_free (MfSpawning *spawning)
{
  mf_array_free (&spawning->spawners);
  mf_array_free (&spawning->newborns);
  mf_array_free (&spawning->requested);
  g_free (spawning->spawner_of);
  g_tree_unref (spawning->burst_turns);
}

gsize
mf_spawning_memory (const MfSim *sim)
{
  return mf_array_bytes (&sim->spawning.spawners) + mf_array_bytes (&sim->spawning.newborns)
         + mf_array_bytes (&sim->spawning.requested) + sim->definition->node_count * sizeof *sim->spawning.spawner_of;
}

/* Spawns that are destroyed at once, or that make nothing, never fill the capacity. This bounds them too, so that no
 * level can hang a tick. */
void
mf_spawning_begin_tick (MfSim *sim)
{
  sim->spawning.births_left = sim->spawning.idle_turns_left =
      2 * (guint64) MAX (sim->options.capacity, MF_DEFAULT_CAPACITY);
}

static int
next_member (MfSim *sim, int composite, guint64 key, guint depth)
{
  const MfNodeDefinition *node = &sim->definition->nodes[composite];
  MfSpawner *spawner = mf_spawning_get (&sim->spawning, composite);
  guint32 turn = spawner->cursor;

  if (node->order == MF_ORDER_SEQUENTIAL)
    spawner->cursor = (turn + 1) % node->members.count;
  else
    turn = mf_random_below (mf_random_at (key, MF_DRAW_MEMBER + depth), node->members.count);
  return node->members.items[turn];
}

/* Follows composites down to a sphere or a box. FALSE if the turn makes nothing. */
static gboolean
resolve_composites (MfSim *sim, MfSpawn *spawn)
{
  const MfNodeDefinition *nodes = sim->definition->nodes;
  int overriding = MF_NO_NODE;

  for (guint depth = 0; nodes[spawn->placer].type == MF_NODE_COMPOSITE_ZONE; depth++)
    {
      if (nodes[spawn->placer].members.count == 0)
        return FALSE;
      if (overriding == MF_NO_NODE && nodes[spawn->placer].overrides)
        overriding = spawn->placer;
      spawn->placer = next_member (sim, spawn->placer, spawn->key, depth);
      if (!mf_nodes_is_active (&sim->nodes, spawn->placer))
        return FALSE;
    }
  spawn->zone = overriding != MF_NO_NODE ? overriding : spawn->placer;
  return TRUE;
}

static inline guint32
draw_satellite_count (const MfSpawnDefinition *settings, guint64 key)
{
  gint64 count = (gint64) settings->satellites.count.min;
  guint32 choices = (guint32) ((gint64) settings->satellites.count.max - count + 1);

  if (choices > 1)
    count += mf_random_below (mf_random_at (key, MF_DRAW_SATELLITE_COUNT), choices);
  return (guint32) MAX (count, 0);
}

/* Whoever has asked to know of births. Most levels have nobody. */
static void
announce_birth (MfSim *sim, guint32 slot)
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

static inline gboolean
births_are_announced (const MfSim *sim)
{
  return sim->recipes.any_zone_moves || (sim->events.kinds & (MF_EVENT_BORN | MF_EVENT_DYING))
         || mf_volumes_watch_births (sim) || sim->behaviours.zone_rules.entries.count > 0;
}

/* Writes the records of a focal shape and its satellites, and gives the focal shape's slot. */
static inline guint32
make_family (MfSim *sim, const MfSpawn *spawn, guint32 shapes)
{
  MfPopulation *population = &sim->population;
  MfNumbers *newborns = &sim->spawning.newborns;

  mf_array_reserve (newborns, newborns->count + shapes);
  guint32 *slots = &newborns->items[newborns->count];
  newborns->count += shapes;
  population->counts.spawned += shapes;
  population->counts.population += shapes;

  for (guint32 number = 0; number < shapes; number++)
    {
      guint32 slot = slots[number] = mf_population_take_slot (population);

      mf_record_init (mf_population_at (population, slot), spawn, number);
      mf_population_join_family (population, slot, slots[0]);
    }
  return slots[0];
}

static void
plan_lives (MfSim *sim, const guint32 *slots, guint32 count)
{
  MfPopulation *population = &sim->population;
  MfRecord *records = population->records.items;
  const MfLifecycleRanges *lifecycles = sim->recipes.lifecycles;
  gint32 tick = sim->tick;
  guint32 growing = 0;

  mf_array_reserve (&population->living, population->living.count + count);
  MfNumbers living = population->living;
  for (guint32 i = 0; i < count; i++)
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
  const guint32 *slots = sim->spawning.newborns.items;
  guint32 count = sim->spawning.newborns.count;

  if (count == 0)
    return;
  plan_lives (sim, slots, count);
  for (guint32 i = 0; i < count; i++)
    mf_deaths_schedule (&sim->deaths, slots[i], records[slots[i]].schedule, records[slots[i]].phase);
  if (sim->volumes.still.count > 0)
    for (guint32 i = 0; i < count; i++)
      mf_volumes_watch (&sim->volumes, &sim->population, slots[i]);
  if (births_are_announced (sim))
    for (guint32 i = 0; i < count; i++)
      announce_birth (sim, slots[i]);
  sim->spawning.newborns.count = 0;
}

static void
drop_spawns (MfSim *sim, int zone, guint32 count)
{
  sim->population.counts.dropped += count;
  if (sim->spawning.drops_reported || !(sim->events.kinds & MF_EVENT_CAPACITY))
    return;
  sim->spawning.drops_reported = TRUE;
  mf_events_report (sim, (MfEvent){ .kind = MF_EVENT_CAPACITY, .node = zone });
}

static guint64
room_for_shapes (const MfSim *sim)
{
  guint32 population = sim->population.counts.population;

  return MIN (sim->options.capacity - MIN (population, sim->options.capacity), sim->spawning.births_left);
}

/* Deals with a turn that made no shape, because it @makes none or did not fit. If the @left turns after it can do no
 * better, they are passed over at no cost, moving only the cursor of the zone asked. Returns whether they are. */
static gboolean
pass_idle_turn (MfSim *sim, int zone, gboolean makes, guint32 left)
{
  const MfNodeDefinition *node = &sim->definition->nodes[zone];
  MfSpawner *spawner = mf_spawning_get (&sim->spawning, zone);
  gboolean hopeless =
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
static guint32
take_turns (MfSim *sim, int zone, guint64 stream, guint64 *turns, guint32 count, gboolean staggered)
{
  const MfNodeDefinition *nodes = sim->definition->nodes;
  float stagger = staggered ? 1 / (float) count : 0;

  guint64 first = *turns;
  guint32 focal = MF_NO_SLOT;

  *turns += count;
  for (guint32 k = 0; k < count; k++)
    {
      MfSpawn spawn = {
        .key = mf_random_at (stream, first + k),
        .serial = sim->population.counts.spawned + 1,
        .birth_tick = sim->tick,
        .lead = (float) (count - 1 - k) * stagger,
        .zone = zone,
        .placer = zone,
      };
      gboolean makes = nodes[zone].type != MF_NODE_COMPOSITE_ZONE || resolve_composites (sim, &spawn);
      guint32 shapes = makes ? 1 + draw_satellite_count (nodes[spawn.zone].spawn, spawn.key) : 0;

      if (G_UNLIKELY (!makes || shapes > room_for_shapes (sim)))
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

guint32
mf_spawning_request (MfSim *sim, int zone)
{
  if (sim->stage == MF_STAGE_UPDATING)
    {
      *mf_array_push (&sim->spawning.requested) = zone;
      return MF_NO_SLOT;
    }
  if (!mf_nodes_is_active (&sim->nodes, zone))
    return MF_NO_SLOT;
  if (sim->stage == MF_STAGE_BETWEEN_TICKS)
    mf_spawning_begin_tick (sim);
  return take_turns (sim, zone, zone_stream (sim, MF_STREAM_INPUT, zone),
                     &mf_spawning_get (&sim->spawning, zone)->input_turns, 1, FALSE);
}

static guint64 *
find_burst_turns (MfSpawning *spawning, guint32 pair)
{
  guint64 *turns = g_tree_lookup (spawning->burst_turns, GUINT_TO_POINTER (pair));

  if (turns == NULL)
    {
      turns = g_new0 (guint64, 1);
      g_tree_insert (spawning->burst_turns, GUINT_TO_POINTER (pair), turns);
    }
  return turns;
}

void
mf_spawning_burst (MfSim *sim, int asker, int zone, guint32 count)
{
  if (!mf_nodes_is_active (&sim->nodes, zone))
    return;

  guint64 stream = mf_random_at (zone_stream (sim, MF_STREAM_TRIGGER, zone), sim->nodes.items[asker].id_hash);
  take_turns (sim, zone, stream, find_burst_turns (&sim->spawning, (guint32) asker << 16 | zone), count, FALSE);
}

void
mf_spawning_run_rates (MfSim *sim)
{
  MfSpawning *spawning = &sim->spawning;
  guint64 whole = whole_event (sim);
  int main_zone = sim->definition->main_zone;

  for (guint32 i = 0; i < spawning->spawners.count; i++)
    {
      MfSpawner *spawner = &spawning->spawners.items[i];
      gboolean runs = spawner->rate.millionths > 0 && mf_nodes_is_active (&sim->nodes, spawner->node);
      guint32 count = runs ? advance_rate (&spawner->rate, whole) : 0;

      if (count > 0)
        take_turns (sim, spawner->node, spawner->rate_stream, &spawner->rate_turns, count, TRUE);
    }

  guint32 creations = advance_rate (&spawning->creation, whole);
  if (creations > 0 && main_zone != MF_NO_NODE && mf_nodes_is_active (&sim->nodes, main_zone))
    take_turns (sim, main_zone, zone_stream (sim, MF_STREAM_CREATION, main_zone), &spawning->creation_turns, creations,
                TRUE);

  for (guint32 i = 0; i < spawning->requested.count; i++)
    mf_spawning_request (sim, (int) spawning->requested.items[i]);
  spawning->requested.count = 0;
}

void
mf_spawning_run_destruction (MfSim *sim)
{
  guint32 destructions = advance_rate (&sim->spawning.destruction, whole_event (sim));
  guint32 limit = sim->definition->population_limit;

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
  mf_archive_expect (archive, rate->millionths <= (guint64) MF_LARGEST_RATE * MILLION && rate->sum < whole_event (sim));
}

static void
archive_burst_turns (MfSpawning *spawning, MfArchive *archive)
{
  guint32 count = mf_archive_count (archive, g_tree_nnodes (spawning->burst_turns), 12);
  GTreeNode *entry = g_tree_node_first (spawning->burst_turns);

  for (guint32 i = 0; i < count; i++)
    {
      guint32 pair = entry != NULL ? GPOINTER_TO_UINT (g_tree_node_key (entry)) : 0;

      mf_archive_u32 (archive, &pair);
      mf_archive_u64 (archive, find_burst_turns (spawning, pair));
      entry = entry != NULL ? g_tree_node_next (entry) : NULL;
    }
}

void
mf_spawning_archive (MfSim *sim, MfArchive *archive)
{
  MfSpawning *spawning = &sim->spawning;

  archive->part = "rates";
  for (guint32 i = 0; i < spawning->spawners.count; i++)
    {
      MfSpawner *spawner = &spawning->spawners.items[i];
      guint members = sim->definition->nodes[spawner->node].members.count;

      archive_rate (sim, archive, &spawner->rate);
      mf_archive_u64 (archive, &spawner->rate_turns);
      mf_archive_u64 (archive, &spawner->input_turns);
      spawner->cursor = mf_archive_int (archive, (gint32) spawner->cursor, 0, (gint32) MAX (members, 1) - 1);
    }
  archive_rate (sim, archive, &spawning->creation);
  mf_archive_u64 (archive, &spawning->creation_turns);
  archive_rate (sim, archive, &spawning->destruction);
  mf_archive_u64 (archive, &sim->deaths.destructions);
  archive_burst_turns (spawning, archive);
}
