/* What asks zones to spawn: rates, triggers and the game. Each has a stream of draws, and counts its turns. */

#include "sim/sim.h"

#define MILLION 1000000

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

uint64_t
mf_spawning_stream (const MfSim *sim, MfStream source, int zone)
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

      *spawner = (MfSpawner){ .node = spawner->node,
                              .rate_stream = mf_spawning_stream (sim, MF_STREAM_RATE, spawner->node),
                              .waves = spawner->waves };
      mf_rate_set (&spawner->rate, sim->definition->nodes[spawner->node].rate);
    }
  spawning->creation = spawning->destruction = (MfRate){ 0 };
  mf_rate_set (&spawning->creation, sim->definition->creation_rate);
  mf_rate_set (&spawning->destruction, sim->definition->destruction_rate);
  spawning->creation_turns = 0;
  spawning->drops_reported = false;
  spawning->burst_turns.count = 0;
}

/* Takes a source's next @count turns, and gives the last focal shape made. */
static uint32_t
take_turns (MfSim *sim, int zone, uint64_t stream, uint64_t *taken, uint32_t count, bool staggered)
{
  MfTurns turns = { .zone = zone, .stream = stream, .first = *taken, .count = count, .staggered = staggered };

  *taken += mf_spawning_take_turns (sim, &turns);
  return turns.focal;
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
  return take_turns (sim, zone, mf_spawning_stream (sim, MF_STREAM_INPUT, zone),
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

  uint64_t stream = mf_random_at (mf_spawning_stream (sim, MF_STREAM_TRIGGER, zone), sim->nodes.items[asker].id_hash);
  uint64_t *turns = find_burst_turns (sim, (uint32_t) asker << 16 | zone);

  if (turns != NULL)
    take_turns (sim, zone, stream, turns, count, false);
}

void
mf_spawning_run (MfSim *sim)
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
      if (spawner->waves.cursors != NULL && mf_nodes_is_active (&sim->nodes, spawner->node))
        mf_waves_run (sim, spawner->node);
    }

  uint32_t creations = advance_rate (&spawning->creation, whole);
  if (creations > 0 && main_zone != MF_NO_NODE && mf_nodes_is_active (&sim->nodes, main_zone))
    take_turns (sim, main_zone, mf_spawning_stream (sim, MF_STREAM_CREATION, main_zone), &spawning->creation_turns,
                creations, true);

  for (uint32_t i = 0; i < spawning->requested.count; i++)
    mf_spawning_request (sim, (int) spawning->requested.items[i]);
  spawning->requested.count = 0;
}

void
mf_spawning_run_destruction (MfSim *sim)
{
  uint32_t destructions = advance_rate (&sim->spawning.destruction, whole_event (sim));

  if (destructions > 0)
    mf_deaths_destroy (sim, destructions, MF_CAUSE_DESTROYED);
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
