/* Which shapes barriers have to deal with in a tick. */

#include "sim/sim.h"

/* In ticks. A frame's few are not worth a look at every node. */
#define SHORTEST_UNSEEN_RUN 16

bool
mf_barriers_init (MfSim *sim)
{
  sim->barriers.volumes.watches.memory = &sim->memory;
  for (int node = 0; node < sim->definition->node_count; node++)
    if (sim->definition->nodes[node].type == MF_NODE_BARRIER)
      mf_volumes_add (sim, &sim->barriers.volumes, node, MF_ROLE_BARRIER);
  return !sim->memory.exhausted;
}

void
mf_barriers_reset (MfSim *sim)
{
  sim->barriers.suspects.count = sim->barriers.corners.count = 0;
  if (sim->barriers.volumes.all.count > 0)
    mf_volumes_reset (sim, &sim->barriers.volumes);
}

void
mf_barriers_archive (MfSim *sim, MfArchive *archive)
{
  mf_volumes_archive (&sim->barriers.volumes, archive);
  mf_arcs_archive (sim, archive);
}

static bool
game_can_look (const MfSim *sim)
{
  bool can_look =
      (sim->events.kinds & (MF_EVENT_HIT | MF_EVENT_POSITIONS)) != 0 || sim->behaviours.registered.count > 0;

  for (int node = 0; node < sim->definition->node_count; node++)
    can_look |= sim->uses.items[node].runners[MF_RUNNER_GAME].running;
  return can_look;
}

void
mf_barriers_begin_run (MfSim *sim, int64_t tick)
{
  MfBarriers *barriers = &sim->barriers;

  if (barriers->volumes.all.count == 0 || tick < sim->tick + SHORTEST_UNSEEN_RUN || game_can_look (sim))
    return;

  /* A slow death may begin in the last tick of a life. */
  barriers->unseen_until = tick - mf_ticks (sim->definition->destroy_duration, sim->tick_rate);
  barriers->unseen_layers = UINT32_MAX;
  for (uint32_t i = 0; i < sim->volumes.all.count; i++)
    barriers->unseen_layers &= ~sim->volumes.all.items[i].layers;
}

void
mf_barriers_end_run (MfSim *sim)
{
  sim->barriers.unseen_layers = 0;
}

/* Satellites and offspring outlive a shape, and take its place with them. */
static bool
is_unseen (const MfSim *sim, uint32_t slot)
{
  const MfRecord *record = mf_population_at (&sim->population, slot);
  const MfNodeDefinition *zone = &sim->definition->nodes[record->zone];

  return (sim->barriers.unseen_layers >> zone->layer & 1) && record->schedule.gone < sim->barriers.unseen_until
         && record->next == slot && zone->spawn->offspring.count == 0;
}

bool
mf_barriers_concern (const MfSim *sim, uint32_t slot)
{
  const MfRecord *record = mf_population_at (&sim->population, slot);

  return record->satellite == 0 && sim->definition->nodes[record->zone].spawn->route == MF_NO_NODE
         && !is_unseen (sim, slot);
}

void
mf_barriers_suspect (MfSim *sim, uint32_t slot)
{
  if (mf_barriers_concern (sim, slot) && mf_bit_set_extend (&sim->memory, &sim->barriers.suspects, slot + 1))
    mf_bit_set_add (&sim->barriers.suspects, slot);
}

static void
suspect_all (MfSim *sim, const MfBitSet *slots)
{
  MfBitSet *suspects = &sim->barriers.suspects;

  if (mf_array_extend (&sim->memory, suspects, slots->count))
    for (uint32_t word = 0; word < slots->count; word++)
      suspects->items[word] |= slots->items[word];
}

/* Where barriers may move, one that slides is a suspect in every tick anyway. */
static void
watch_arc (MfSim *sim, uint32_t slot)
{
  MfVolumes *volumes = &sim->barriers.volumes;
  const MfArc *arc = mf_arcs_find (sim, slot);

  if (arc == NULL || volumes->still.count == 0
      || (volumes->moving.count > 0 && mf_bit_set_has (&sim->arcs.sliding, slot))
      || !mf_array_extend (&sim->memory, &volumes->watch_ticks, slot + 1))
    return;

  int32_t next = mf_barriers_find_next_touch (sim, slot, arc);
  if (next <= mf_population_at (&sim->population, slot)->schedule.gone)
    mf_volumes_watch_at (volumes, slot, next);
}

void
mf_barriers_run (MfSim *sim)
{
  MfBarriers *barriers = &sim->barriers;
  const MfVolumes *volumes = &barriers->volumes;

  if (volumes->all.count == 0)
    return;
  mf_volumes_scan (sim, &barriers->volumes);

  barriers->corners.count = 0;
  barriers->any_has_changed = false;
  for (uint32_t i = 0; i < volumes->moving.count; i++)
    barriers->any_has_changed |= volumes->all.items[volumes->moving.items[i]].has_changed;
  if (volumes->moving.count > 0)
    suspect_all (sim, &sim->arcs.sliding);
  if (barriers->any_has_changed)
    suspect_all (sim, &sim->arcs.resting);

  for (int slot = 0; (slot = mf_bit_set_next (&barriers->suspects, slot)) >= 0; slot++)
    {
      const MfRecord *record = mf_population_at (&sim->population, slot);
      int later = mf_bit_set_next (&barriers->suspects, slot + 1);

      if (later >= 0 && (uint32_t) later < sim->arcs.by_slot.count)
        for (size_t offset = 0; offset < sizeof (MfArcEntry); offset += 64)
          __builtin_prefetch ((const char *) &sim->arcs.by_slot.items[later] + offset);
      if (!(record->flags & MF_RECORD_ALIVE) || record->birth_tick == sim->tick)
        continue;
      mf_barriers_resolve (sim, slot);
      watch_arc (sim, slot);
    }
  mf_bit_set_empty (&barriers->suspects);
}

static bool
is_beside (const MfVolumeBranch *branch, const double *from, const double *to)
{
  for (int axis = 0; axis < 3; axis++)
    if (MIN (from[axis], to[axis]) > branch->high[axis] || MAX (from[axis], to[axis]) < branch->low[axis])
      return true;
  return false;
}

static void
add_near (MfSim *sim, int layer, uint32_t number)
{
  const MfVolume *volume = &sim->barriers.volumes.all.items[number];

  if (volume->now.solid && mf_volume_concerns (volume, layer, MF_PHASE_ADULT))
    mf_array_add (&sim->memory, &sim->barriers.near, number);
}

void
mf_barriers_find_near (MfSim *sim, int layer, const double *from, const double *to)
{
  const MfVolumes *volumes = &sim->barriers.volumes;

  sim->barriers.near.count = 0;
  for (uint32_t i = 0; i < volumes->moving.count; i++)
    add_near (sim, layer, volumes->moving.items[i]);
  for (uint32_t i = 0; i < volumes->still.count;)
    {
      const MfVolumeBranch *branch = &volumes->still.items[i];
      bool misses = is_beside (branch, from, to);

      if (!misses && branch->volume >= 0)
        add_near (sim, layer, (uint32_t) branch->volume);
      i = misses ? branch->end : i + 1;
    }
}

void
mf_barriers_check_head_start (MfSim *sim, uint32_t slot)
{
  const MfRecord *record = mf_population_at (&sim->population, slot);
  const MfNumbers *near = &sim->barriers.near;
  bool is_blocked = false;
  float from[3], to[3];

  if (record->head_start == 0 || !mf_barriers_concern (sim, slot))
    return;
  mf_one_shape_find_head_start (sim, slot, from, to);
  mf_barriers_find_near (sim, sim->definition->nodes[record->zone].layer, (const double[]){ from[0], from[1], from[2] },
                         (const double[]){ to[0], to[1], to[2] });
  for (uint32_t i = 0; i < near->count; i++)
    {
      const MfGeometry *geometry = &sim->barriers.volumes.all.items[near->items[i]].now;

      is_blocked |= !mf_geometry_holds (geometry, from) && mf_geometry_touches (geometry, from, to);
    }

  for (uint32_t member = slot; is_blocked && mf_population_at (&sim->population, member)->head_start != 0;)
    {
      mf_population_at (&sim->population, member)->head_start = 0;
      member = mf_population_at (&sim->population, member)->next;
    }
}

bool
mf_barriers_find_detour (const MfSim *sim, uint32_t slot, const MfGeometry *geometry, MfStep *step)
{
  __auto_type corners = &sim->barriers.corners;
  uint32_t first = mf_array_bisect (corners, at, corners->items[at].slot < slot);
  uint32_t end = mf_array_bisect (corners, at, corners->items[at].slot <= slot);

  for (uint32_t piece = first; first < end && piece <= end; piece++)
    {
      const float *from = piece > first ? corners->items[piece - 1].point : step->from;
      const float *to = piece < end ? corners->items[piece].point : step->to;

      if (mf_geometry_touches (geometry, from, to))
        {
          memmove (step->from, from, sizeof step->from);
          memmove (step->to, to, sizeof step->to);
          return true;
        }
    }
  return false;
}
