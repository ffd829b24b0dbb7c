/* The position pass: tests every shape against the volumes that may move. */

#include "sim/kernels/nearness.h"
#include "sim/kernels/rows.h"
#include "sim/kernels/table.h"

/* No less than the way from the tick before to @position, rounding included. */
LANES_INLINE Floats
longest_step (const Path *path, const Vectors *half_acceleration, int32_t tick, Vectors position)
{
  Floats time = to_floats (tick - path->epoch);
  Floats amplitude = taxicab_length (path->swing);
  Floats speed = taxicab_length (path->velocity);

  if (half_acceleration != NULL)
    speed += taxicab_length (*half_acceleration) * (2.0f * time + 1.0f);
  return speed + fastest_wobble (path, amplitude)
         + ROUNDING * (taxicab_length (position) + speed * time + amplitude + absolute (path->radius));
}

/* Those of the @lanes in which the volume might act on a shape that has come at most @step to @position. */
LANES_INLINE unsigned
find_candidates (const MfVolume *volume, unsigned lanes, Vectors position, Floats step)
{
  const MfGeometry *reached = volume->role == MF_ROLE_LIFE ? &volume->before : &volume->now;
  const MfGeometry *left = volume->role == MF_ROLE_LIFE ? &volume->now : &volume->before;
  Vectors offset = subtract (position, vectors (reached->bounds.centre));
  Floats reach = step + reached->bounds.radius;

  if (MF_LIKELY (!(lanes & lanes_of (dot (offset, offset) <= reach * reach))) || !reached->solid)
    return 0;

  Ints near = clearance (reached, position) <= step + reached->bounds.slack;
  if (volume->role != MF_ROLE_KILL && left->solid)
    near &= clearance (left, position) >= -(step + left->bounds.slack);
  return lanes & lanes_of (near);
}

/* Drops the lanes past the last row, and those in layers that the volume does not act on. */
LANES_INLINE unsigned
drop_unconcerned (const MfSim *sim, const MfVolume *volume, uint32_t first_row, unsigned lanes)
{
  const MfPoseCache *cache = &sim->poses;

  for (unsigned left = lanes; left != 0;)
    {
      int lane = take_lane (&left);
      uint32_t row = first_row + lane;

      if (row >= cache->count
          || !mf_volume_concerns (volume, sim->definition->nodes[cache->zone.items[row]].layer,
                                  cache->phase.items[row]))
        lanes &= ~(1u << lane);
    }
  return lanes;
}

static void
test_exactly (MfSim *sim, const MfVolume *volume, uint32_t block, unsigned lanes, const Vectors *position)
{
  const MfPoseCache *cache = &sim->poses;
  const Vectors *half_acceleration = sim->recipes.any_accelerates ? &accelerations_of (cache)[block] : NULL;
  Vectors earlier = position_at (&blocks_of (cache)[block].path, half_acceleration, ints (sim->tick - 1));

  for (lanes = lanes_acted_on (volume, lanes, earlier, *position, false); lanes != 0;)
    {
      int lane = take_lane (&lanes);
      uint32_t slot = mf_shape_id_slot (cache->id.items[block * MF_LANES + lane]);
      const MfRecord *record = mf_population_at (&sim->population, slot);
      float point[3];

      /* A shape that a trigger has just made is not tested yet, but enters a volume that a later trigger put round it.
       */
      get_vector (*position, lane, point);
      if (record->birth_tick < sim->tick ? !(record->flags & MF_RECORD_OFFSET)
                                         : volume->role == MF_ROLE_SENSOR && mf_geometry_holds (&volume->now, point))
        mf_volumes_act (sim, volume, slot);
    }
}

void
sweep_kernel (MfSim *sim)
{
  const MfPoseCache *cache = &sim->poses;
  const MfVolumes *volumes = &sim->volumes;

  for (uint32_t block = 0; block * MF_LANES < cache->count; block++)
    {
      const Path *path = &blocks_of (cache)[block].path;
      const Vectors *half_acceleration = sim->recipes.any_accelerates ? &accelerations_of (cache)[block] : NULL;
      Vectors position = position_at (path, half_acceleration, ints (sim->tick));
      Floats step = longest_step (path, half_acceleration, sim->tick, position);
      unsigned living = lanes_of (blocks_of (cache)[block].growth.slope >= 0.0f);

      for (uint32_t i = 0; i < volumes->moving.count; i++)
        {
          const MfVolume *volume = &volumes->all.items[volumes->moving.items[i]];
          unsigned lanes = volume->now.solid
                               ? find_candidates (volume, volume->concerns_dying ? UINT32_MAX : living, position, step)
                               : 0;

          lanes = drop_unconcerned (sim, volume, block * MF_LANES, lanes);
          if (lanes != 0)
            test_exactly (sim, volume, block, lanes, &position);
        }
    }
}
