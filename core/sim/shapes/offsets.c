/* The shapes that a game has shifted. */

#include "sim/sim.h"

#include <math.h>

#define LARGEST_OFFSET 1e15f

static MfOffset *
find_or_add (MfSim *sim, uint32_t slot)
{
  MfOffsets *offsets = &sim->offsets;
  MfRecord *record = mf_population_at (&sim->population, slot);

  if (!(record->flags & MF_RECORD_OFFSET))
    {
      if (!mf_array_extend (&sim->memory, &offsets->place_of, slot + 1)
          || !mf_array_add (&sim->memory, &offsets->list, (MfOffset){ mf_population_id (&sim->population, slot) }))
        return NULL;
      record->flags |= MF_RECORD_OFFSET;
      offsets->place_of.items[slot] = offsets->list.count - 1;
    }
  return &offsets->list.items[offsets->place_of.items[slot]];
}

MfBool
mf_sim_set_offset (MfSim *sim, MfShapeId shape, const float *offset)
{
  mf_return_val_if_fail (sim != NULL && offset != NULL, false);
  mf_return_val_if_fail (isfinite (offset[0]) && isfinite (offset[1]) && isfinite (offset[2]), false);

  MF_STANDARD_ARITHMETIC;
  uint32_t slot = mf_population_find (&sim->population, shape);
  MfOffset *entry = slot != MF_NO_SLOT ? find_or_add (sim, slot) : NULL;

  if (entry == NULL)
    return false;
  for (int axis = 0; axis < 3; axis++)
    entry->wanted[axis] = CLAMP (offset[axis], -LARGEST_OFFSET, LARGEST_OFFSET);
  if (sim->stage != MF_STAGE_UPDATING)
    {
      memcpy (entry->shown, entry->wanted, sizeof entry->shown);
      sim->offsets.changes++;
    }
  return true;
}

static void
drop_stale (MfSim *sim)
{
  MfOffsets *offsets = &sim->offsets;
  uint32_t kept = 0;

  for (uint32_t i = 0; i < offsets->list.count; i++)
    {
      uint32_t slot = mf_population_find (&sim->population, offsets->list.items[i].shape);

      if (slot == MF_NO_SLOT)
        continue;
      offsets->place_of.items[slot] = kept;
      offsets->list.items[kept++] = offsets->list.items[i];
    }
  offsets->list.count = kept;
}

void
mf_offsets_settle (MfSim *sim)
{
  drop_stale (sim);
  for (uint32_t i = 0; i < sim->offsets.list.count; i++)
    {
      MfOffset *offset = &sim->offsets.list.items[i];

      memcpy (offset->tested, offset->shown, sizeof offset->tested);
      memcpy (offset->shown, offset->wanted, sizeof offset->shown);
    }
}

static float
blend_axis (const MfOffset *offset, int axis, float blend)
{
  return blend < 1 ? offset->tested[axis] + (offset->shown[axis] - offset->tested[axis]) * blend : offset->shown[axis];
}

void
mf_offsets_shift_poses (MfSim *sim, float blend)
{
  for (uint32_t i = 0; i < sim->offsets.list.count; i++)
    {
      const MfOffset *offset = &sim->offsets.list.items[i];
      uint32_t slot = mf_population_find (&sim->population, offset->shape);

      for (int axis = 0; slot != MF_NO_SLOT && axis < 3; axis++)
        mf_pose_cache_column (&sim->poses, MF_COLUMN_POSITION + axis)[mf_pose_cache_row (&sim->poses, slot)] +=
            blend_axis (offset, axis, blend);
    }
}

const MfOffset *
mf_offsets_find (const MfSim *sim, uint32_t slot)
{
  if (!(mf_population_at (&sim->population, slot)->flags & MF_RECORD_OFFSET))
    return NULL;
  return &sim->offsets.list.items[sim->offsets.place_of.items[slot]];
}

void
mf_offsets_archive (MfSim *sim, MfArchive *archive)
{
  archive->part = "offsets";
  drop_stale (sim);

  uint32_t count = mf_archive_count (archive, sim->offsets.list.count, sizeof (MfShapeId));
  for (uint32_t i = 0; i < count; i++)
    {
      MfShapeId shape = archive->reading ? MF_NO_SHAPE : sim->offsets.list.items[i].shape;

      mf_archive_u64 (archive, &shape);
      uint32_t slot = mf_population_find (&sim->population, shape);
      MfOffset *offset = slot != MF_NO_SLOT ? find_or_add (sim, slot) : NULL;
      if (!mf_archive_expect (archive, offset != NULL) || offset == NULL)
        return;

      mf_archive_floats (archive, offset->tested, 3, LARGEST_OFFSET);
      mf_archive_floats (archive, offset->shown, 3, LARGEST_OFFSET);
      memcpy (offset->wanted, offset->shown, sizeof offset->wanted);
    }
}
