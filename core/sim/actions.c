/* The calls by which a game acts on shapes, rates and nodes. */

#include "sim/sim.h"

#include <math.h>

static MfShapeId
id_of_slot (const MfSim *sim, uint32_t slot)
{
  return slot != MF_NO_SLOT ? mf_population_id (&sim->population, slot) : MF_NO_SHAPE;
}

MfShapeId
mf_sim_spawn (MfSim *sim, int zone)
{
  mf_return_val_if_fail (sim != NULL, MF_NO_SHAPE);
  mf_return_val_if_fail (zone == MF_NO_NODE || mf_sim_is_spawn_zone (sim, zone), MF_NO_SHAPE);

  MF_STANDARD_ARITHMETIC;
  zone = zone != MF_NO_NODE ? zone : sim->definition->main_zone;
  return zone != MF_NO_NODE ? id_of_slot (sim, mf_spawning_request (sim, zone)) : MF_NO_SHAPE;
}

MfBool
mf_sim_kill (MfSim *sim, MfShapeId id)
{
  mf_return_val_if_fail (sim != NULL, false);

  MF_STANDARD_ARITHMETIC;
  uint32_t slot = mf_population_find (&sim->population, id);
  if (slot != MF_NO_SLOT)
    mf_deaths_request (sim, slot, 0);
  return slot != MF_NO_SLOT;
}

MfBool
mf_sim_start_dying (MfSim *sim, MfShapeId id, double duration)
{
  mf_return_val_if_fail (sim != NULL, false);

  MF_STANDARD_ARITHMETIC;
  uint32_t slot = mf_population_find (&sim->population, id);
  if (slot == MF_NO_SLOT || mf_population_at (&sim->population, slot)->phase == MF_PHASE_DYING)
    return false;
  mf_deaths_request (sim, slot, duration > 0 ? MIN (duration, MF_LARGEST_NUMBER) : 0);
  return true;
}

MfShapeId
mf_sim_destroy_random (MfSim *sim)
{
  mf_return_val_if_fail (sim != NULL, MF_NO_SHAPE);

  MF_STANDARD_ARITHMETIC;
  if (sim->population.living.count == 0)
    return MF_NO_SHAPE;

  MfShapeId id = id_of_slot (sim, mf_deaths_pick (sim));
  mf_sim_start_dying (sim, id, sim->definition->destroy_duration);
  return id;
}

MfBool
mf_sim_set_tag (MfSim *sim, MfShapeId id, uint64_t tag)
{
  mf_return_val_if_fail (sim != NULL, false);

  uint32_t slot = mf_population_find (&sim->population, id);
  if (slot == MF_NO_SLOT || !mf_array_extend (&sim->memory, &sim->population.tags, slot + 1))
    return false;

  sim->population.tags.items[slot] = tag;
  mf_population_at (&sim->population, slot)->flags |= MF_RECORD_TAGGED;
  return true;
}

void
mf_sim_set_rate (MfSim *sim, int zone, double rate)
{
  mf_return_if_fail (mf_sim_is_spawn_zone (sim, zone));

  MF_STANDARD_ARITHMETIC;
  mf_rate_set (&mf_spawning_get (&sim->spawning, zone)->rate, rate);
}

void
mf_sim_set_creation_rate (MfSim *sim, double rate)
{
  mf_return_if_fail (sim != NULL);

  MF_STANDARD_ARITHMETIC;
  mf_rate_set (&sim->spawning.creation, rate);
}

void
mf_sim_set_destruction_rate (MfSim *sim, double rate)
{
  mf_return_if_fail (sim != NULL);

  MF_STANDARD_ARITHMETIC;
  mf_rate_set (&sim->spawning.destruction, rate);
}

void
mf_sim_set_enabled (MfSim *sim, int node, MfBool enabled)
{
  mf_return_if_fail (mf_sim_is_node (sim, node));

  MF_STANDARD_ARITHMETIC;
  mf_sim_expect_changes (sim, node, MF_NODE_TOGGLES);
  mf_nodes_set_enabled (&sim->nodes, node, enabled);
}

static bool
is_absent_or_finite (const double *vector)
{
  return vector == NULL || (isfinite (vector[0]) && isfinite (vector[1]) && isfinite (vector[2]));
}

void
mf_sim_move_node (MfSim *sim, int node, const double *position, const double *rotation, const double *scale)
{
  mf_return_if_fail (mf_sim_is_node (sim, node));
  mf_return_if_fail (is_absent_or_finite (position) && is_absent_or_finite (rotation) && is_absent_or_finite (scale));

  MF_STANDARD_ARITHMETIC;
  const double *given[] = {
    [MF_PROPERTY_POSITION] = position, [MF_PROPERTY_ROTATION] = rotation, [MF_PROPERTY_SCALE] = scale
  };

  mf_sim_expect_changes (sim, node, MF_NODE_MOVES);
  for (size_t property = 0; property < MF_N_ELEMENTS (given); property++)
    {
      const double *to = given[property];

      if (to != NULL)
        mf_nodes_start_tween (&sim->nodes,
                              (MfTween){ node, property, .start_tick = sim->tick, .to = { to[0], to[1], to[2] } });
    }
  mf_carriers_follow (sim);
}
