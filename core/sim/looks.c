/* What a game needs to draw shapes beyond their poses: progress, velocities, proportions and trails. */

#include "sim/sim.h"

static float
find_progress (const MfSim *sim, uint32_t slot, float blend)
{
  const MfRecord *record = mf_population_at (&sim->population, slot);
  float span = mf_lifecycle_span (&sim->recipes.lifecycles[record->zone], record);
  float age = MAX ((float) (sim->tick - record->birth_tick) - (1 - blend), 0);

  return age < span ? age / span : 1;
}

const float *
mf_sim_get_progress (MfSim *sim, float blend)
{
  mf_return_val_if_fail (sim != NULL, NULL);

  MF_STANDARD_ARITHMETIC;
  MfPoseCache *cache = &sim->poses;

  if (!mf_pose_cache_update (sim) || !mf_array_reserve (&sim->memory, &cache->progress, cache->count))
    return NULL;
  for (uint32_t row = 0; row < cache->count; row++)
    cache->progress.items[row] = find_progress (sim, mf_shape_id_slot (cache->id.items[row]), mf_clamp_blend (blend));
  return cache->progress.items;
}

MfBool
mf_sim_get_motion (const MfSim *sim, MfShapeId id, float *velocity, float *progress)
{
  mf_return_val_if_fail (sim != NULL, false);

  MF_STANDARD_ARITHMETIC;
  uint32_t slot = mf_population_find (&sim->population, id);

  if (slot == MF_NO_SLOT)
    return false;
  if (progress != NULL)
    *progress = find_progress (sim, slot, 1);
  if (velocity != NULL)
    mf_one_shape_find_velocity (sim, slot, velocity);
  for (int axis = 0; velocity != NULL && axis < 3; axis++)
    velocity[axis] *= (float) sim->tick_rate;
  return true;
}

MfLook
mf_sim_get_look (const MfSim *sim, int zone)
{
  mf_return_val_if_fail (mf_sim_is_spawn_zone (sim, zone), (MfLook){ 0 });

  MF_STANDARD_ARITHMETIC;
  const MfSpawnDefinition *spawn = sim->definition->nodes[zone].spawn;

  return (MfLook){ { (float) spawn->proportions[0], (float) spawn->proportions[1], (float) spawn->proportions[2] },
                   (float) spawn->trail.seconds,
                   (float) spawn->trail.width };
}

MfBool
mf_sim_get_trail (MfSim *sim, MfShapeId id, float blend, float *points, unsigned count)
{
  mf_return_val_if_fail (sim != NULL && (points != NULL || count == 0), false);

  MF_STANDARD_ARITHMETIC;
  uint32_t slot = mf_population_find (&sim->population, id);

  if (slot == MF_NO_SLOT)
    return false;

  const MfRecord *record = mf_population_at (&sim->population, slot);
  const MfOffset *offset = mf_offsets_find (sim, slot);
  double age = sim->tick - record->birth_tick;
  double newest = MIN (1 - mf_clamp_blend (blend), age);
  double oldest = MIN (newest + sim->definition->nodes[record->zone].spawn->trail.seconds * sim->tick_rate, age);

  mf_one_shape_trace (sim, slot, mf_carriers_blend (sim, mf_clamp_blend (blend)), newest, oldest, points, count);
  for (size_t i = 0; offset != NULL && i < 3 * (size_t) count; i++)
    points[i] += offset->shown[i % 3];
  return true;
}
