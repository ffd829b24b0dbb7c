/* The shapes that a game has shifted. */

#include "sim/sim.h"

#include <math.h>

#define LARGEST_OFFSET 1e15f

void
mf_offsets_free (MfOffsets *offsets)
{
  mf_array_free (&offsets->list);
  mf_array_free (&offsets->place_of);
}

gsize
mf_offsets_memory (const MfOffsets *offsets)
{
  return mf_array_bytes (&offsets->list) + mf_array_bytes (&offsets->place_of);
}

static MfOffset *
find_or_add (MfSim *sim, guint32 slot)
{
  MfOffsets *offsets = &sim->offsets;
  MfRecord *record = mf_population_at (&sim->population, slot);

  if (!(record->flags & MF_RECORD_OFFSET))
    {
      record->flags |= MF_RECORD_OFFSET;
      mf_array_extend (&offsets->place_of, slot + 1);
      offsets->place_of.items[slot] = offsets->list.count;
      *mf_array_push (&offsets->list) = (MfOffset){ mf_population_id (&sim->population, slot) };
    }
  return &offsets->list.items[offsets->place_of.items[slot]];
}

gboolean
mf_sim_set_offset (MfSim *sim, MfShapeId shape, const float *offset)
{
  g_return_val_if_fail (sim != NULL && offset != NULL, FALSE);
  g_return_val_if_fail (isfinite (offset[0]) && isfinite (offset[1]) && isfinite (offset[2]), FALSE);

  guint32 slot = mf_population_find (&sim->population, shape);
  if (slot == MF_NO_SLOT)
    return FALSE;

  MfOffset *entry = find_or_add (sim, slot);
  for (int axis = 0; axis < 3; axis++)
    entry->wanted[axis] = CLAMP (offset[axis], -LARGEST_OFFSET, LARGEST_OFFSET);
  if (sim->stage != MF_STAGE_UPDATING)
    memcpy (entry->shown, entry->wanted, sizeof entry->shown);
  return TRUE;
}

static void
drop_stale (MfSim *sim)
{
  MfOffsets *offsets = &sim->offsets;
  guint32 kept = 0;

  for (guint32 i = 0; i < offsets->list.count; i++)
    {
      guint32 slot = mf_population_find (&sim->population, offsets->list.items[i].shape);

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
  for (guint32 i = 0; i < sim->offsets.list.count; i++)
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
  for (guint32 i = 0; i < sim->offsets.list.count; i++)
    {
      const MfOffset *offset = &sim->offsets.list.items[i];
      guint32 slot = mf_population_find (&sim->population, offset->shape);

      for (int axis = 0; slot != MF_NO_SLOT && axis < 3; axis++)
        mf_pose_cache_column (&sim->poses, MF_COLUMN_POSITION + axis)[mf_pose_cache_row (&sim->poses, slot)] +=
            blend_axis (offset, axis, blend);
    }
}

const MfOffset *
mf_offsets_find (const MfSim *sim, guint32 slot)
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

  guint32 count = mf_archive_count (archive, sim->offsets.list.count, sizeof (MfShapeId));
  for (guint32 i = 0; i < count; i++)
    {
      MfShapeId shape = archive->reading ? MF_NO_SHAPE : sim->offsets.list.items[i].shape;

      mf_archive_u64 (archive, &shape);
      guint32 slot = mf_population_find (&sim->population, shape);
      if (!mf_archive_expect (archive, slot != MF_NO_SLOT))
        return;

      MfOffset *offset = find_or_add (sim, slot);
      mf_archive_floats (archive, offset->tested, 3, LARGEST_OFFSET);
      mf_archive_floats (archive, offset->shown, 3, LARGEST_OFFSET);
      memcpy (offset->wanted, offset->shown, sizeof offset->wanted);
    }
}
