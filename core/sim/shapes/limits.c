/* Holding spawns back, and destroying shapes, to meet limits. */

#include "sim/sim.h"

/* Fewer doomed shapes than this are born and destroyed as any others are, with their events. */
#define FEWEST_DOOMED 4096

bool
mf_limits_init (MfSim *sim)
{
  const MfLevelDefinition *definition = sim->definition;
  MfLimits *limits = &sim->limits;

  limits->level = (MfLimit){ definition->population_limit, definition->limit_policy, MF_NO_NODE };
  if (!mf_sim_has (sim, MF_FEATURE_LIMITS))
    return true;

  limits->by_zone = mf_memory_new (&sim->memory, MfLimit *, definition->node_count);
  for (int zone = 0; zone < definition->node_count; zone++)
    if (definition->nodes[zone].spawn != NULL && definition->extras[zone]->limit > 0)
      mf_array_add (&sim->memory, &limits->zones,
                    (MfLimit){ definition->extras[zone]->limit, definition->extras[zone]->limit_policy, zone });
  if (sim->memory.exhausted)
    return false;
  for (uint32_t i = 0; i < limits->zones.count; i++)
    limits->by_zone[limits->zones.items[i].zone] = &limits->zones.items[i];
  for (int zone = sim->retired.first; zone < definition->node_count; zone++)
    limits->by_zone[zone] = limits->by_zone[mf_retired_heir (&sim->retired, zone)];
  return true;
}

static void
reset_limit (MfLimit *limit)
{
  limit->count = limit->candidates.count = limit->first = 0;
  limit->picks = 0;
}

void
mf_limits_reset (MfLimits *limits)
{
  reset_limit (&limits->level);
  for (uint32_t i = 0; i < limits->zones.count; i++)
    reset_limit (&limits->zones.items[i]);
}

static uint32_t
count_of (const MfSim *sim, const MfLimit *limit)
{
  return limit->zone != MF_NO_NODE ? limit->count : sim->population.living.count;
}

static bool
has_policy (const MfLimit *limit, MfLimitPolicy policy)
{
  return limit != NULL && limit->most > 0 && limit->policy == policy;
}

static uint32_t
find_living (const MfSim *sim, MfShapeId id)
{
  uint32_t slot = mf_population_find (&sim->population, id);

  return slot != MF_NO_SLOT && mf_population_at (&sim->population, slot)->phase != MF_PHASE_DYING ? slot : MF_NO_SLOT;
}

static void
drop_dying_candidates (MfSim *sim, MfLimit *limit)
{
  uint32_t kept = 0;

  for (uint32_t i = limit->first; i < limit->candidates.count; i++)
    if (find_living (sim, limit->candidates.items[i]) != MF_NO_SLOT)
      limit->candidates.items[kept++] = limit->candidates.items[i];
  limit->candidates.count = kept;
  limit->first = 0;
}

static void
add_candidate (MfSim *sim, MfLimit *limit, uint32_t slot)
{
  uint32_t waiting = limit->candidates.count - limit->first;

  /* Only the first of these changes what a snapshot holds, and it goes by nothing else. */
  if (waiting > 2 * (uint64_t) count_of (sim, limit) + 16)
    drop_dying_candidates (sim, limit);
  else if (limit->first > waiting)
    {
      memmove (limit->candidates.items, &limit->candidates.items[limit->first], waiting * sizeof (MfShapeId));
      limit->candidates.count = waiting;
      limit->first = 0;
    }
  mf_array_add (&sim->memory, &limit->candidates, mf_population_id (&sim->population, slot));
}

static MfLimit *
limit_that_counts (const MfSim *sim, const MfRecord *record)
{
  return record->satellite == 0 ? sim->limits.by_zone[record->zone] : NULL;
}

void
mf_limits_note_birth (MfSim *sim, uint32_t slot)
{
  const MfRecord *record = mf_population_at (&sim->population, slot);
  MfLimit *limit = limit_that_counts (sim, record);

  if (record->phase == MF_PHASE_DYING)
    return;
  if (has_policy (&sim->limits.level, MF_LIMIT_OLDEST))
    add_candidate (sim, &sim->limits.level, slot);
  if (limit == NULL)
    return;
  limit->count++;
  if (limit->policy != MF_LIMIT_WAIT)
    add_candidate (sim, limit, slot);
}

void
mf_limits_note_dying (MfSim *sim, const MfRecord *record)
{
  MfLimit *limit = limit_that_counts (sim, record);

  if (limit != NULL)
    limit->count--;
}

/* Newborns count once they have a life, since some are born dying. */
static bool
is_full (MfSim *sim, const MfLimit *limit)
{
  if (!has_policy (limit, MF_LIMIT_WAIT) || count_of (sim, limit) + sim->spawning.newborns.count < limit->most)
    return false;
  mf_newborns_start_lives (sim);
  return count_of (sim, limit) >= limit->most;
}

bool
mf_limits_hold_back (MfSim *sim, int zone)
{
  return is_full (sim, &sim->limits.level) || (zone != MF_NO_NODE && is_full (sim, sim->limits.by_zone[zone]));
}

uint32_t
mf_limits_count_doomed (const MfSim *sim, int zone, uint32_t count)
{
  const MfSpawnDefinition *spawn = sim->definition->nodes[zone].spawn;
  const MfLifecycleRanges *life = &sim->recipes.lifecycles[zone];
  const MfLimit *own = sim->limits.by_zone[zone];
  const MfLimit *level = &sim->limits.level;
  double most_satellites = MAX (spawn->satellites.count.max, 0);

  /* A zone's limit leaves satellites alive, and only one limit is reckoned with. */
  const MfLimit *limit = own == NULL ? level : most_satellites == 0 && level->most == 0 ? own : NULL;
  if (!has_policy (limit, MF_LIMIT_OLDEST) || count <= limit->most
      || (count - limit->most) * (1 + most_satellites) < FEWEST_DOOMED)
    return 0;

  bool may_be_born_dying = !life->vanishes && mf_lifecycle_ticks (life->shortest.growing + life->shortest.adult) == 0;
  bool are_seen = sim->volumes.sensors.count > 0 || spawn->offspring.count > 0
                  || sim->spawning.destruction.millionths > 0
                  || mf_ticks (sim->definition->destroy_duration, sim->tick_rate) > 0;
  bool is_before_destruction = sim->stage == MF_STAGE_SPAWNING;

  return is_before_destruction && !may_be_born_dying && !are_seen ? count - limit->most : 0;
}

static MfShapeId
take_candidate (MfSim *sim, MfLimit *limit)
{
  MfShapeId *candidates = &limit->candidates.items[limit->first++];

  if (limit->policy == MF_LIMIT_RANDOM)
    {
      uint64_t stream = mf_sim_stream (sim, MF_STREAM_LIMIT, sim->nodes.items[limit->zone].id_hash);
      uint32_t pick =
          mf_random_below (mf_random_at (stream, limit->picks++), limit->candidates.count - limit->first + 1);

      mf_array_swap (&candidates[0], &candidates[pick]);
    }
  return candidates[0];
}

static void
meet (MfSim *sim, MfLimit *limit)
{
  while (count_of (sim, limit) > limit->most && limit->first < limit->candidates.count)
    {
      uint32_t slot = find_living (sim, take_candidate (sim, limit));

      if (slot != MF_NO_SLOT)
        mf_deaths_destroy_shape (sim, slot, MF_CAUSE_LIMIT);
    }
}

void
mf_limits_meet (MfSim *sim)
{
  MfLimit *level = &sim->limits.level;

  for (uint32_t i = 0; i < sim->limits.zones.count; i++)
    meet (sim, &sim->limits.zones.items[i]);
  if (has_policy (level, MF_LIMIT_OLDEST))
    meet (sim, level);
  else if (has_policy (level, MF_LIMIT_RANDOM) && sim->population.living.count > level->most)
    mf_deaths_destroy (sim, sim->population.living.count - level->most, MF_CAUSE_LIMIT);
}

static void
archive_limit (MfArchive *archive, MfLimit *limit)
{
  uint32_t count = mf_archive_count (archive, limit->candidates.count - limit->first, sizeof (MfShapeId));

  if (!mf_archive_expect (archive, mf_array_extend (archive->memory, &limit->candidates, limit->first + count)))
    return;
  for (uint32_t i = limit->first; i < limit->candidates.count; i++)
    mf_archive_u64 (archive, &limit->candidates.items[i]);
  mf_archive_u64 (archive, &limit->picks);
}

void
mf_limits_archive (MfSim *sim, MfArchive *archive)
{
  archive_limit (archive, &sim->limits.level);
  for (uint32_t i = 0; i < sim->limits.zones.count; i++)
    archive_limit (archive, &sim->limits.zones.items[i]);

  for (uint32_t i = 0; archive->reading && archive->fault == NULL && i < sim->population.living.count; i++)
    {
      MfLimit *limit = limit_that_counts (sim, mf_population_at (&sim->population, sim->population.living.items[i]));

      if (limit != NULL)
        limit->count++;
    }
}
