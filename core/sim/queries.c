/* The calls by which a game or a tool asks about the simulation. */

#include "sim/sim.h"

#include "sim/shapes/lifecycle.h"

#include <mayfly/tools/inspection.h>

MfLevel *
mf_sim_get_level (const MfSim *sim)
{
  g_return_val_if_fail (sim != NULL, NULL);

  return sim->level;
}

gint64
mf_sim_get_tick (const MfSim *sim)
{
  g_return_val_if_fail (sim != NULL, 0);

  return sim->tick;
}

guint32
mf_sim_get_seed (const MfSim *sim)
{
  g_return_val_if_fail (sim != NULL, 0);

  return sim->options.seed;
}

float
mf_sim_get_blend (const MfSim *sim)
{
  g_return_val_if_fail (sim != NULL, 1);

  return (float) sim->ticks_owed;
}

double
mf_sim_get_creation_rate (const MfSim *sim)
{
  g_return_val_if_fail (sim != NULL, 0);

  return mf_rate_get (&sim->spawning.creation);
}

double
mf_sim_get_destruction_rate (const MfSim *sim)
{
  g_return_val_if_fail (sim != NULL, 0);

  return mf_rate_get (&sim->spawning.destruction);
}

MfCounts
mf_sim_get_counts (const MfSim *sim)
{
  g_return_val_if_fail (sim != NULL, (MfCounts){ 0 });

  MfCounts counts = sim->population.counts;
  counts.adult = sim->population.living.count - counts.growing;
  counts.dying = counts.population - sim->population.living.count;
  return counts;
}

gboolean
mf_sim_get_shape (const MfSim *sim, MfShapeId id, MfShape *shape)
{
  g_return_val_if_fail (sim != NULL, FALSE);

  const MfPopulation *population = &sim->population;
  guint32 slot = mf_population_find (population, id);
  if (slot == MF_NO_SLOT || shape == NULL)
    return slot != MF_NO_SLOT;

  const MfRecord *record = mf_population_at (population, slot);
  const MfNodeDefinition *zone = &sim->definition->nodes[record->zone];

  guint32 focal = mf_population_find_focal (population, slot);

  *shape = (MfShape){
    .id = id,
    .focal = focal != MF_NO_SLOT ? mf_population_id (population, focal) : MF_NO_SHAPE,
    .key = record->key,
    .satellite = record->satellite,
    .zone = record->zone,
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
  return TRUE;
}

MfNodeState
mf_sim_get_node (MfSim *sim, int node, float blend)
{
  g_return_val_if_fail (mf_sim_is_node (sim, node), (MfNodeState){ 0 });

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

MfShapeId
mf_sim_find_shape (const MfSim *sim, guint64 key)
{
  g_return_val_if_fail (sim != NULL, MF_NO_SHAPE);

  for (guint32 slot = 0; slot < sim->population.records.count; slot++)
    {
      const MfRecord *record = mf_population_at (&sim->population, slot);

      if (record->key == key && (record->flags & MF_RECORD_ALIVE))
        return mf_population_id (&sim->population, slot);
    }
  return MF_NO_SHAPE;
}

GArray *
mf_sim_list_shapes (const MfSim *sim)
{
  g_return_val_if_fail (sim != NULL, NULL);

  GArray *ids = g_array_sized_new (FALSE, FALSE, sizeof (MfShapeId), sim->population.counts.population);
  MfBirthList list = { 0 };

  mf_population_list (&sim->population, &list);
  g_array_set_size (ids, list.count);
  for (guint32 i = 0; i < list.count; i++)
    g_array_index (ids, MfShapeId, i) = mf_population_id (&sim->population, list.items[i].slot);
  mf_array_free (&list);
  return ids;
}
