/* Writes the rows of the pose cache. */

#include "sim/kernels/rows.h"

#include "sim/kernels/draw.h"
#include "sim/kernels/table.h"

LANES_INLINE void
write_presence (MfSim *sim, uint32_t row, const MfRecord *record)
{
  MfPoseCache *cache = &sim->poses;
  const MfSpawnDefinition *spawn = sim->definition->nodes[record->zone].spawn;
  Fades *fades = sim->recipes.any_fades ? &fades_of (cache)[row / MF_LANES] : NULL;

  set_presence (&blocks_of (cache)[row / MF_LANES].growth, fades, row % MF_LANES,
                mf_lifecycle_presence (&sim->recipes.lifecycles[record->zone], record, sim->tick_rate),
                spawn->lifecycle.style);
  cache->phase.items[row] = record->phase;
}

LANES_INLINE void
write_look (MfSim *sim, uint32_t slot, const Looks *looks, int lane)
{
  MfPoseCache *cache = &sim->poses;
  const MfRecord *record = mf_population_at (&sim->population, slot);
  const MfSpawnDefinition *spawn = sim->definition->nodes[record->zone].spawn;
  uint32_t row = mf_pose_cache_row (cache, slot);

  cache->id.items[row] = mf_population_id (&sim->population, slot);
  cache->zone.items[row] = record->zone;
  if (sim->recipes.any_billboards)
    cache->billboard.items[row] = spawn->orientation == MF_ORIENTATION_CAMERA;
  cache->shape.items[row] = pick_from (spawn->shapes, looks->shape_choice[lane]);
  cache->material.items[row] = pick_from (spawn->materials, looks->material_choice[lane]);
  for (int part = 0; part < MF_MAX_PARTS; part++)
    cache->color[part].items[row] = unpack_color (looks->color[part][lane]);

  blocks_of (cache)[row / MF_LANES].growth.size[row % MF_LANES] = looks->full_size[lane];
  write_presence (sim, row, record);
}

/* After a seek, neighbouring shapes get neighbouring rows, and whole blocks can be written at once. */
LANES_INLINE void
write_motions (MfPoseCache *cache, Ints rows, int count, Flyer drawn)
{
  uint32_t block = (uint32_t) rows[0] / MF_LANES;

  if (count == MF_LANES && !lanes_of (rows != lane_numbers () + (int32_t) (block * MF_LANES)))
    {
      blocks_of (cache)[block].path = *drawn.path;
      if (drawn.half_acceleration != NULL)
        accelerations_of (cache)[block] = *drawn.half_acceleration;
      if (drawn.flight != NULL)
        flights_of (cache)[block] = *drawn.flight;
      return;
    }

  for (int lane = 0; lane < count; lane++)
    {
      uint32_t row = rows[lane];

      copy_lane (&blocks_of (cache)[row / MF_LANES].path, row % MF_LANES, drawn.path, lane, sizeof (Path));
      if (drawn.half_acceleration != NULL)
        copy_lane (&accelerations_of (cache)[row / MF_LANES], row % MF_LANES, drawn.half_acceleration, lane,
                   sizeof (Vectors));
      if (drawn.flight != NULL)
        copy_lane (&flights_of (cache)[row / MF_LANES], row % MF_LANES, drawn.flight, lane, sizeof (Flight));
    }
}

void
draw_rows_kernel (MfSim *sim, uint32_t first, uint32_t end, const void *data)
{
  const uint32_t *slots = data;
  Batch batch;

  batch_init (&batch, sim, slots[first]);
  for (; first < end; first += MF_LANES)
    {
      int filled = MIN (MF_LANES, end - first);
      Ints rows = { 0 };
      Motion motion;
      Looks looks;

      batch_set (&batch, sim, &slots[first], filled);
      for (int lane = 0; lane < filled; lane++)
        rows[lane] = (int32_t) mf_pose_cache_row (&sim->poses, slots[first + lane]);
      draw_motions (sim, &batch, &motion);
      draw_looks (&batch, &looks);
      if (sim->recipes.flies)
        memcpy (motion.flight.color, looks.color, sizeof looks.color);
      write_motions (&sim->poses, rows, filled, flyer_of (sim, &motion));
      for (int lane = 0; lane < filled; lane++)
        write_look (sim, slots[first + lane], &looks, lane);
    }
}

void
age_rows_kernel (MfSim *sim, const MfBitSet *slots)
{
  for (int slot = 0; (slot = mf_bit_set_next (slots, slot)) >= 0; slot++)
    {
      const MfRecord *record = mf_population_at (&sim->population, slot);
      uint32_t row = mf_pose_cache_row (&sim->poses, slot);

      /* Growth stops at 1 by itself. */
      if (record->phase == MF_PHASE_ADULT)
        sim->poses.phase.items[row] = MF_PHASE_ADULT;
      else
        write_presence (sim, row, record);
    }
}
