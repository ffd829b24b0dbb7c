/* The calls by which a game or a tool asks about the simulation. */

#include "sim/sim.h"

#include "sim/shapes/lifecycle.h"

MfLevel *
mf_sim_get_level (const MfSim *sim)
{
  mf_return_val_if_fail (sim != NULL, NULL);

  return sim->level;
}

int64_t
mf_sim_get_tick (const MfSim *sim)
{
  mf_return_val_if_fail (sim != NULL, 0);

  return sim->tick;
}

uint32_t
mf_sim_get_seed (const MfSim *sim)
{
  mf_return_val_if_fail (sim != NULL, 0);

  return sim->options.seed;
}

float
mf_sim_get_blend (const MfSim *sim)
{
  mf_return_val_if_fail (sim != NULL, 1);

  MF_STANDARD_ARITHMETIC;
  return (float) sim->ticks_owed;
}

double
mf_sim_get_creation_rate (const MfSim *sim)
{
  mf_return_val_if_fail (sim != NULL, 0);

  MF_STANDARD_ARITHMETIC;
  return mf_rate_get (&sim->spawning.creation);
}

double
mf_sim_get_destruction_rate (const MfSim *sim)
{
  mf_return_val_if_fail (sim != NULL, 0);

  MF_STANDARD_ARITHMETIC;
  return mf_rate_get (&sim->spawning.destruction);
}

MfCounts
mf_sim_get_counts (const MfSim *sim)
{
  mf_return_val_if_fail (sim != NULL, (MfCounts){ 0 });

  MfCounts counts = sim->population.counts;
  counts.adult = sim->population.living.count - counts.growing;
  counts.dying = counts.population - sim->population.living.count;
  return counts;
}

MfBool
mf_sim_get_shape (const MfSim *sim, MfShapeId id, MfShape *shape)
{
  mf_return_val_if_fail (sim != NULL, false);

  MF_STANDARD_ARITHMETIC;
  const MfPopulation *population = &sim->population;
  uint32_t slot = mf_population_find (population, id);
  if (slot == MF_NO_SLOT || shape == NULL)
    return slot != MF_NO_SLOT;

  const MfRecord *record = mf_population_at (population, slot);
  const MfNodeDefinition *zone = &sim->definition->nodes[record->zone];

  uint32_t focal = mf_population_find_focal (population, slot);

  *shape = (MfShape){
    .id = id,
    .focal = focal != MF_NO_SLOT ? mf_population_id (population, focal) : MF_NO_SHAPE,
    .key = record->key,
    .satellite = record->satellite,
    .zone = mf_retired_heir (&sim->retired, record->zone),
    .layer = zone->layer,
    .phase = record->phase,
    .cause = record->cause,
    .birth_tick = record->birth_tick,
    .age = (sim->tick - record->birth_tick) / sim->tick_rate,

    .tag = mf_population_tag (population, slot),
  };
  mf_lifecycle_describe (zone->spawn, record, shape);
  mf_one_shape_describe (sim, slot, shape);

  const MfOffset *offset = mf_offsets_find (sim, slot);
  for (int axis = 0; offset != NULL && axis < 3; axis++)
    shape->position[axis] += offset->shown[axis];
  return true;
}

MfNodeState
mf_sim_get_node (MfSim *sim, int node, float blend)
{
  mf_return_val_if_fail (mf_sim_is_node (sim, node), (MfNodeState){ 0 });

  MF_STANDARD_ARITHMETIC;
  const MfNodeDefinition *definition = &sim->definition->nodes[node];
  const MfUse *use = &sim->uses.items[node];
  MfWorld world = mf_nodes_blend_world (&sim->nodes, node, sim->tick, mf_clamp_blend (blend));
  MfNodeState state = {
    .matrix[15] = 1,
    .axes = { (float) world.axes.x, (float) world.axes.y, (float) world.axes.z, (float) world.axes.w },
    .enabled = mf_nodes_is_active (&sim->nodes, node),
    .state = use->state,
    .trigger = (int) use->runners[MF_RUNNER_USE].next - 1,
    .rate = definition->spawn != NULL ? mf_rate_get (&mf_spawning_get (&sim->spawning, node)->rate) : 0,
    .shape = definition->shape,
    .material = definition->material,
    .color = mf_nodes_blend_color (&sim->nodes, node, sim->tick, mf_clamp_blend (blend)),
  };

  for (int column = 0; column < 4; column++)
    for (int row = 0; row < 3; row++)
      state.matrix[column * 4 + row] = (float) world.matrix.row[row][column];
  return state;
}
