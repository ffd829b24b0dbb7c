/* Kill zones, life zones and sensors: which there are, and what they do. */

#include "sim/sim.h"

#include <math.h>

void
mf_volumes_add (MfSim *sim, MfVolumes *volumes, int node, MfVolumeRole role)
{
  const MfNodeDefinition *definition = &sim->definition->nodes[node];
  MfVolumeKind kind = mf_geometry_kind_of (definition);
  bool takes_shapes = role == MF_ROLE_KILL || role == MF_ROLE_LIFE;

  if (role == MF_ROLE_SENSOR)
    mf_array_add (&sim->memory, &volumes->sensors, volumes->all.count);
  mf_array_add (&sim->memory, &volumes->all,
                (MfVolume){
                    .node = node,
                    .role = role,
                    .layers = role == MF_ROLE_SENSOR ? UINT32_MAX : definition->layers,
                    .concerns_dying = !takes_shapes || mf_ticks (definition->dying_duration, sim->tick_rate) == 0,
                    .now = { .kind = kind, .is_open = role == MF_ROLE_BARRIER },
                    .latest.kind = kind,
                });
}

bool
mf_volumes_init (MfSim *sim)
{
  sim->volumes.watches.memory = &sim->memory;
  for (int node = 0; node < sim->definition->node_count; node++)
    {
      if (sim->definition->nodes[node].type == MF_NODE_KILL_ZONE)
        mf_volumes_add (sim, &sim->volumes, node, MF_ROLE_KILL);
      if (sim->definition->nodes[node].type == MF_NODE_LIFE_ZONE)
        mf_volumes_add (sim, &sim->volumes, node, MF_ROLE_LIFE);
    }

  /* After the zones, so that births meet the volumes in the order of their numbers. */
  for (int node = 0; node < sim->definition->node_count; node++)
    if (mf_cues_awaits_entering (&sim->cues, node))
      mf_volumes_add (sim, &sim->volumes, node, MF_ROLE_SENSOR);
  return !sim->memory.exhausted;
}

void
mf_volumes_follow_node (MfSim *sim, int node, MfGeometry *geometry)
{
  const MfWorld *world = mf_nodes_get_world (&sim->nodes, node);

  mf_geometry_set (geometry, &world->matrix, !world->flat && mf_nodes_is_active (&sim->nodes, node));
}

static bool
may_have_circuit (const MfSim *sim, const MfVolume *volume)
{
  return volume->role == MF_ROLE_KILL && sim->nodes.items[volume->node].changes != 0 && volume->now.solid;
}

/* Only while no shape is watched, since a watch must allow for every circuit. */
static void
foresee_circuits (MfSim *sim, MfVolumes *volumes)
{
  uint32_t count = 0;

  for (uint32_t i = 0; i < volumes->all.count; i++)
    count += may_have_circuit (sim, &volumes->all.items[i]);

  bool has_room = mf_array_extend (&sim->memory, &volumes->circuits, count);
  for (uint32_t i = 0; i < volumes->all.count; i++)
    {
      MfVolume *volume = &volumes->all.items[i];

      volume->circuit = NULL;
      if (!has_room || !may_have_circuit (sim, volume))
        continue;
      volumes->circuits.items[--count] = mf_circuit_foresee (sim, volume->node, &volume->now);
      volume->circuit = &volumes->circuits.items[count];
    }
}

void
mf_volumes_reset (MfSim *sim, MfVolumes *volumes)
{
  for (uint32_t i = 0; i < volumes->all.count; i++)
    {
      mf_volumes_follow_node (sim, volumes->all.items[i].node, &volumes->all.items[i].now);
      volumes->all.items[i].has_changed = false;
      volumes->all.items[i].travel = 0;
      volumes->all.items[i].before = volumes->all.items[i].now;
    }
  mf_wheel_empty (&volumes->watches);
  volumes->watch_ticks.count = volumes->notes.count = 0;
  volumes->next_test = sim->tick + 1;
  foresee_circuits (sim, volumes);
  mf_volumes_classify (sim, volumes);
}

static MfVolumeBranch
make_leaf (const MfVolume *volume, uint32_t number)
{
  const MfBounds *bounds = mf_volume_turns (volume) ? &volume->circuit->envelope.bounds : &volume->now.bounds;
  MfVolumeBranch leaf = { .volume = (int) number };

  for (int axis = 0; axis < 3; axis++)
    {
      leaf.low[axis] = bounds->centre[axis] - bounds->extent[axis];
      leaf.high[axis] = bounds->centre[axis] + bounds->extent[axis];
    }
  return leaf;
}

/* A volume only ever goes from still to moving, so the watches that were set with it in the tree stay early enough. */
void
mf_volumes_classify (MfSim *sim, MfVolumes *volumes)
{
  MfVolumeBranch *leaves = mf_memory_resize (&sim->memory, NULL, volumes->all.count, sizeof *leaves);
  unsigned leaf_count = 0;

  if (leaves == NULL)
    return;
  volumes->moving.count = volumes->swept.count = volumes->moving_life_zones.count = 0;
  volumes->still_concern_dying = false;
  volumes->still_layers = 0;
  for (uint32_t i = 0; i < volumes->all.count; i++)
    {
      MfVolume *volume = &volumes->all.items[i];
      bool moves = sim->nodes.items[volume->node].changes != 0 || sim->recipes.any_carrier_moves;

      /* Where a carried shape will go is not known ahead. */
      if (sim->recipes.any_carrier_moves)
        volume->circuit = NULL;
      if (moves)
        mf_array_add (&sim->memory, &volumes->moving, i);
      if (moves && volume->role == MF_ROLE_LIFE)
        mf_array_add (&sim->memory, &volumes->moving_life_zones, i);

      if (moves && volume->circuit == NULL)
        mf_array_add (&sim->memory, &volumes->swept, i);
      else if (volume->now.solid)
        {
          leaves[leaf_count++] = make_leaf (volume, i);
          volumes->still_concern_dying |= volume->concerns_dying;
          volumes->still_layers |= volume->layers;
        }
    }
  mf_volume_tree_build (&sim->memory, &volumes->still, leaves, leaf_count);
  mf_memory_free (&sim->memory, leaves);
}

/* The game may have moved a node since the last test, so where its volume stood then is state of its own. */
void
mf_volumes_archive (MfVolumes *volumes, MfArchive *archive)
{
  for (uint32_t i = 0; i < volumes->moving.count; i++)
    {
      MfGeometry *geometry = &volumes->all.items[volumes->moving.items[i]].now;
      MfMatrix matrix = geometry->matrix;
      bool solid = mf_archive_boolean (archive, geometry->solid);

      for (int row = 0; row < 3; row++)
        mf_archive_doubles (archive, matrix.row[row], 4, 1e16);
      if (archive->reading)
        mf_geometry_set (geometry, &matrix, solid);
    }
}

bool
mf_volume_acts_if (const MfVolume *volume, bool was_inside, const float *from, const float *to)
{
  if (volume->role == MF_ROLE_LIFE)
    return was_inside && volume->now.solid && !mf_geometry_holds (&volume->now, to);
  return (volume->role == MF_ROLE_KILL || !was_inside) && mf_geometry_touches (&volume->now, from, to);
}

bool
mf_volume_acts (const MfVolume *volume, const float *from, const float *to)
{
  return mf_volume_acts_if (volume, volume->role != MF_ROLE_KILL && mf_geometry_holds (&volume->before, from), from,
                            to);
}

void
mf_volumes_act (MfSim *sim, const MfVolume *volume, uint32_t slot)
{
  if (volume->role == MF_ROLE_BARRIER)
    mf_barriers_suspect (sim, slot);
  else if (mf_birth_notes_decide (sim, volume, slot))
    return;
  else if (volume->role == MF_ROLE_SENSOR)
    mf_cues_notice_entering (sim, volume->node);
  else
    mf_deaths_queue_by_zone (sim, slot, volume->node);
}

static MfStep
find_shifted_step (const MfSim *sim, uint32_t slot)
{
  const MfOffset *offset = mf_offsets_find (sim, slot);
  MfStep step = mf_one_shape_step (sim, slot);

  for (int axis = 0; offset != NULL && axis < 3; axis++)
    {
      step.from[axis] += offset->tested[axis];
      step.to[axis] += offset->shown[axis];
      step.way[axis] += offset->shown[axis] - offset->tested[axis];
    }
  return step;
}

void
mf_volumes_locate (const MfSim *sim, uint32_t slot, float *from, float *to)
{
  MfStep step = find_shifted_step (sim, slot);

  memcpy (from, step.from, sizeof step.from);
  memcpy (to, step.to, sizeof step.to);
}

/* Outside by as little as floats allow, so that what is born there and leaves is not taken in turn. */
static void
stop_short (const MfGeometry *geometry, MfStep *step)
{
  const double from[3] = { step->from[0], step->from[1], step->from[2] };
  const double to[3] = { step->to[0], step->to[1], step->to[2] };
  double part = 0, normal[3], inset;

  if (!mf_geometry_holds (geometry, step->from))
    mf_geometry_enter (geometry, from, to, &part, normal, &inset);
  for (int bits = 24; bits >= 0; bits--)
    {
      for (int axis = 0; axis < 3; axis++)
        step->to[axis] = (float) (from[axis] + (to[axis] - from[axis]) * part * (1 - 1.0 / (1 << bits)));
      if (!mf_geometry_holds (geometry, step->to))
        return;
    }
}

MfStep
mf_volumes_find_last_step (const MfSim *sim, uint32_t slot, int by)
{
  __auto_type all = &sim->volumes.all;
  MfStep step = find_shifted_step (sim, slot);

  if (by != MF_NO_NODE && sim->definition->nodes[by].type == MF_NODE_KILL_ZONE)
    {
      uint32_t place = mf_array_bisect (all, at, all->items[at].role != MF_ROLE_SENSOR && all->items[at].node < by);

      mf_barriers_find_detour (sim, slot, &all->items[place].now, &step);
      stop_short (&all->items[place].now, &step);
    }
  return step;
}

static void
test_watched (MfSim *sim, MfVolumes *volumes)
{
  bool are_barriers = volumes != &sim->volumes;
  uint32_t count = 0;

  mf_wheel_drain (&volumes->watches, sim->tick, &volumes->due);
  for (uint32_t i = 0; i < volumes->due.count; i++)
    {
      uint32_t slot = volumes->due.items[i];
      const MfRecord *record = mf_population_at (&sim->population, slot);

      if (volumes->watch_ticks.items[slot] != (uint16_t) sim->tick || !(record->flags & MF_RECORD_ALIVE))
        continue;
      if (are_barriers && (record->flags & MF_RECORD_BOUNCED))
        mf_barriers_suspect (sim, slot);
      else if ((are_barriers || !(record->flags & MF_RECORD_OFFSET))
               && (volumes->still_concern_dying || record->phase != MF_PHASE_DYING))
        {
          volumes->watch_ticks.items[slot]--;
          volumes->due.items[count++] = slot;
        }
    }
  if (count > 0)
    sim->kernels->look_ahead (sim, volumes, volumes->due.items, count);
}

static void
measure_change (MfVolume *volume)
{
  double travel = 0;

  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 4; column++)
      travel += fabs (volume->now.matrix.row[row][column] - volume->before.matrix.row[row][column]);
  volume->has_changed = volume->now.solid != volume->before.solid || (volume->now.solid && travel > 0);
  volume->travel = volume->now.solid && volume->before.solid ? (float) (2 * travel) : 0;
}

static void
follow_moving_nodes (MfSim *sim, MfVolumes *volumes)
{
  bool any_strayed = false;

  for (uint32_t i = 0; i < volumes->moving.count; i++)
    {
      MfVolume *volume = &volumes->all.items[volumes->moving.items[i]];

      volume->before = volume->now;
      mf_volumes_follow_node (sim, volume->node, &volume->now);
      if (volume->role == MF_ROLE_BARRIER)
        measure_change (volume);
      if (volume->circuit != NULL && !mf_circuit_holds (volume->circuit, &volume->now, sim->tick))
        {
          volume->circuit = NULL;
          any_strayed = true;
        }
    }
  if (any_strayed)
    mf_volumes_classify (sim, volumes);
}

static void
sweep (MfSim *sim, MfVolumes *volumes)
{
  bool any_solid = false;

  for (uint32_t i = 0; i < volumes->swept.count; i++)
    any_solid |= volumes->all.items[volumes->swept.items[i]].now.solid;
  if (!any_solid || !mf_pose_cache_update (sim))
    return;

  uint32_t rows = sim->poses.count;
  bool sifts = mf_tasks_would_share (sim, rows, MF_ROWS_A_TASK)
               && mf_array_extend (&sim->memory, &volumes->near_blocks, rows / sim->kernels->lanes + 1);
  if (sifts)
    mf_tasks_share (sim, rows, MF_ROWS_A_TASK, sim->kernels->sift, volumes);
  sim->kernels->sweep (sim, volumes, sifts);
}

void
mf_volumes_scan (MfSim *sim, MfVolumes *volumes)
{
  volumes->next_test = sim->tick + 1;
  follow_moving_nodes (sim, volumes);
  test_watched (sim, volumes);
  sweep (sim, volumes);
}

/* A shape that the game shifts has no course that could be known ahead. */
static void
test_shifted (MfSim *sim, const MfOffset *offset)
{
  uint32_t slot = mf_population_find (&sim->population, offset->shape);
  float from[3], to[3];

  if (slot == MF_NO_SLOT || mf_population_at (&sim->population, slot)->birth_tick == sim->tick)
    return;

  const MfRecord *record = mf_population_at (&sim->population, slot);
  mf_volumes_locate (sim, slot, from, to);
  for (uint32_t i = 0; i < sim->volumes.all.count; i++)
    {
      const MfVolume *volume = &sim->volumes.all.items[i];

      if (mf_volume_concerns (volume, sim->definition->nodes[record->zone].layer, record->phase)
          && mf_volume_acts (volume, from, to))
        mf_volumes_act (sim, volume, slot);
    }
}

/* A bounce takes a shape off its straight step, perhaps through a volume that the step misses. */
static void
test_detour (MfSim *sim, uint32_t slot)
{
  const MfRecord *record = mf_population_at (&sim->population, slot);
  const MfStep step = find_shifted_step (sim, slot);

  for (uint32_t i = 0; i < sim->volumes.all.count; i++)
    {
      const MfVolume *volume = &sim->volumes.all.items[i];
      MfStep piece = step;

      if (volume->role != MF_ROLE_LIFE
          && mf_volume_concerns (volume, sim->definition->nodes[record->zone].layer, record->phase)
          && mf_barriers_find_detour (sim, slot, &volume->now, &piece)
          && !mf_geometry_touches (&volume->now, step.from, step.to))
        mf_volumes_act (sim, volume, slot);
    }
}

void
mf_volumes_test (MfSim *sim)
{
  sim->volumes.next_test = sim->tick + 1;
  if (sim->volumes.all.count == 0)
    return;

  mf_volumes_scan (sim, &sim->volumes);
  for (uint32_t i = 0; i < sim->offsets.list.count; i++)
    test_shifted (sim, &sim->offsets.list.items[i]);
  for (uint32_t i = 0; i < sim->barriers.corners.count; i++)
    if (i == 0 || sim->barriers.corners.items[i].slot != sim->barriers.corners.items[i - 1].slot)
      test_detour (sim, sim->barriers.corners.items[i].slot);
  mf_birth_notes_test (sim);
}
