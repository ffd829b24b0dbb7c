/* The position pass: tests every shape against the volumes that may move. */

#include "sim/kernels/nearness.h"
#include "sim/kernels/rows.h"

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

/* Drops the lanes past the last row, those in layers that the volume does not act on, and those that lie on a barrier.
 */
LANES_INLINE unsigned
drop_unconcerned (const MfSim *sim, const MfVolume *volume, uint32_t first_row, unsigned lanes)
{
  const MfPoseCache *cache = &sim->poses;

  for (unsigned left = lanes; left != 0;)
    {
      int lane = take_lane (&left);
      uint32_t row = first_row + lane;

      if (row >= cache->count
          || !mf_volume_concerns (volume, sim->definition->nodes[cache->zone.items[row]].layer, cache->phase.items[row])
          || (volume->role == MF_ROLE_BARRIER && mf_arcs_has_contacts (sim, mf_shape_id_slot (cache->id.items[row]))))
        lanes &= ~(1u << lane);
    }
  return lanes;
}

/* A shape that a trigger has just made is not tested yet, but enters a volume that a later trigger put round it. */
LANES_INLINE bool
is_acted_on (const MfSim *sim, const MfVolume *volume, const MfRecord *record, const float *point)
{
  if (record->birth_tick < sim->tick)
    return volume->role == MF_ROLE_BARRIER || !(record->flags & MF_RECORD_OFFSET);
  return volume->role == MF_ROLE_SENSOR && sim->nodes.items[volume->node].changes != 0
         && mf_geometry_holds (&volume->now, point);
}

/* Any shape near a barrier that has changed is a suspect. */
static void
test_exactly (MfSim *sim, const MfVolume *volume, uint32_t block, unsigned lanes, const Vectors *position)
{
  if (!volume->has_changed)
    lanes = lanes_acted_on (volume, lanes,
                            locate (sim, flyer_of_block (sim, block), ints (sim->tick - 1), sim->carriers.before),
                            *position, false);
  while (lanes != 0)
    {
      int lane = take_lane (&lanes);
      uint32_t slot = mf_shape_id_slot (sim->poses.id.items[block * MF_LANES + lane]);
      float point[3];

      get_vector (*position, lane, point);
      if (is_acted_on (sim, volume, mf_population_at (&sim->population, slot), point))
        mf_volumes_act (sim, volume, slot);
    }
}

/* A flight's step is measured, since a bound would cost as much. */
LANES_INLINE Floats
measure_step (const MfSim *sim, Flyer flyer, Vectors position)
{
  Vectors earlier = locate (sim, flyer, ints (sim->tick - 1), sim->carriers.before);

  return taxicab_length (subtract (position, earlier))
         + ROUNDING * (taxicab_length (position) + taxicab_length (earlier));
}

/* Gives whether any volume might act in a block. With @acts it also has those act that do. */
LANES_INLINE bool
sweep_block (MfSim *sim, const MfVolumes *volumes, uint32_t block, bool acts)
{
  Flyer flyer = flyer_of_block (sim, block);
  Vectors position = locate (sim, flyer, ints (sim->tick), sim->carriers.now);
  Floats step = flyer.flight != NULL ? measure_step (sim, flyer, position)
                                     : longest_step (flyer.path, flyer.half_acceleration, sim->tick, position);
  unsigned living = lanes_of (blocks_of (&sim->poses)[block].growth.slope >= 0.0f);
  bool any_near = false;

  for (uint32_t i = 0; i < volumes->swept.count; i++)
    {
      const MfVolume *volume = &volumes->all.items[volumes->swept.items[i]];
      unsigned lanes = volume->now.solid ? find_candidates (volume, volume->concerns_dying ? UINT32_MAX : living,
                                                            position, step + volume->travel)
                                         : 0;

      lanes = drop_unconcerned (sim, volume, block * MF_LANES, lanes);
      any_near |= lanes != 0;
      if (acts && lanes != 0)
        test_exactly (sim, volume, block, lanes, &position);
    }
  return any_near;
}

void
sift_kernel (MfSim *sim, uint32_t first, uint32_t end, const void *data)
{
  const MfVolumes *volumes = data;

  for (uint32_t block = first / MF_LANES; block * MF_LANES < end; block++)
    volumes->near_blocks.items[block] = sweep_block (sim, volumes, block, false);
}

void
sweep_kernel (MfSim *sim, const MfVolumes *volumes, bool sifted)
{
  for (uint32_t block = 0; block * MF_LANES < sim->poses.count; block++)
    if (!sifted || volumes->near_blocks.items[block])
      sweep_block (sim, volumes, block, true);
}
