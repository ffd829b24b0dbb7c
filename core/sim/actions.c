/* The calls by which a game acts on shapes, rates and nodes. */

#include "sim/sim.h"

#include <math.h>

static MfShapeId
id_of_slot (const MfSim *sim, guint32 slot)
{
  return slot != MF_NO_SLOT ? mf_population_id (&sim->population, slot) : MF_NO_SHAPE;
}

MfShapeId
mf_sim_spawn (MfSim *sim, int zone)
{
  g_return_val_if_fail (sim != NULL, MF_NO_SHAPE);
  g_return_val_if_fail (zone == MF_NO_NODE || mf_sim_is_spawn_zone (sim, zone), MF_NO_SHAPE);

  zone = zone != MF_NO_NODE ? zone : sim->definition->main_zone;
  return zone != MF_NO_NODE ? id_of_slot (sim, mf_spawning_request (sim, zone)) : MF_NO_SHAPE;
}

gboolean
mf_sim_kill (MfSim *sim, MfShapeId id)
{
  g_return_val_if_fail (sim != NULL, FALSE);

  guint32 slot = mf_population_find (&sim->population, id);
  if (slot != MF_NO_SLOT)
    mf_deaths_request (sim, slot, 0);
  return slot != MF_NO_SLOT;
}

gboolean
mf_sim_start_dying (MfSim *sim, MfShapeId id, double duration)
{
  g_return_val_if_fail (sim != NULL, FALSE);

  guint32 slot = mf_population_find (&sim->population, id);
  if (slot == MF_NO_SLOT || mf_population_at (&sim->population, slot)->phase == MF_PHASE_DYING)
    return FALSE;
  mf_deaths_request (sim, slot, duration > 0 ? MIN (duration, MF_LARGEST_NUMBER) : 0);
  return TRUE;
}

MfShapeId
mf_sim_destroy_random (MfSim *sim)
{
  g_return_val_if_fail (sim != NULL, MF_NO_SHAPE);

  if (sim->population.living.count == 0)
    return MF_NO_SHAPE;

  MfShapeId id = id_of_slot (sim, mf_deaths_pick (sim));
  mf_sim_start_dying (sim, id, sim->definition->destroy_duration);
  return id;
}

gboolean
mf_sim_set_tag (MfSim *sim, MfShapeId id, guint64 tag)
{
  g_return_val_if_fail (sim != NULL, FALSE);

  guint32 slot = mf_population_find (&sim->population, id);
  if (slot == MF_NO_SLOT)
    return FALSE;
  mf_array_extend (&sim->population.tags, slot + 1);
  sim->population.tags.items[slot] = tag;
  mf_population_at (&sim->population, slot)->flags |= MF_RECORD_TAGGED;
  return TRUE;
}

void
mf_sim_set_rate (MfSim *sim, int zone, double rate)
{
  g_return_if_fail (mf_sim_is_spawn_zone (sim, zone));

  mf_rate_set (&mf_spawning_get (&sim->spawning, zone)->rate, rate);
}

void
mf_sim_set_creation_rate (MfSim *sim, double rate)
{
  g_return_if_fail (sim != NULL);

  mf_rate_set (&sim->spawning.creation, rate);
}

void
mf_sim_set_destruction_rate (MfSim *sim, double rate)
{
  g_return_if_fail (sim != NULL);

  mf_rate_set (&sim->spawning.destruction, rate);
}

void
mf_sim_set_enabled (MfSim *sim, int node, gboolean enabled)
{
  g_return_if_fail (mf_sim_is_node (sim, node));

  mf_sim_expect_changes (sim, node, MF_NODE_TOGGLES);
  mf_nodes_set_enabled (&sim->nodes, node, enabled);
}

static gboolean
is_absent_or_finite (const double *vector)
{
  return vector == NULL || (isfinite (vector[0]) && isfinite (vector[1]) && isfinite (vector[2]));
}

void
mf_sim_move_node (MfSim *sim, int node, const double *position, const double *rotation, const double *scale)
{
  g_return_if_fail (mf_sim_is_node (sim, node));
  g_return_if_fail (is_absent_or_finite (position) && is_absent_or_finite (rotation) && is_absent_or_finite (scale));

  const double *given[] = {
    [MF_PROPERTY_POSITION] = position, [MF_PROPERTY_ROTATION] = rotation, [MF_PROPERTY_SCALE] = scale
  };

  mf_sim_expect_changes (sim, node, MF_NODE_MOVES);
  for (gsize property = 0; property < G_N_ELEMENTS (given); property++)
    {
      const double *to = given[property];

      if (to != NULL)
        mf_nodes_start_tween (&sim->nodes,
                              (MfTween){ node, property, .start_tick = sim->tick, .to = { to[0], to[1], to[2] } });
    }
}
