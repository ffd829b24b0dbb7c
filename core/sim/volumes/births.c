/* What volumes make of a shape at its birth. */

#include "sim/sim.h"

#include <stdlib.h>

bool
mf_volumes_watch_births (const MfSim *sim)
{
  return sim->volumes.sensors.count > 0 || sim->volumes.moving_life_zones.count > 0;
}

static const MfGeometry *
latest_geometry (MfSim *sim, MfVolume *volume)
{
  uint64_t stamp = sim->nodes.world_stamp + sim->nodes.active_stamp;

  if (sim->nodes.items[volume->node].changes == 0)
    return &volume->now;
  if (volume->latest_stamp != stamp)
    mf_volumes_follow_node (sim, volume->node, &volume->latest);
  volume->latest_stamp = stamp;
  return &volume->latest;
}

static void
sense (MfSim *sim, uint32_t number, uint32_t slot, const float *point)
{
  MfVolume *volume = &sim->volumes.all.items[number];
  const MfGeometry *latest = latest_geometry (sim, volume);
  bool inside = mf_geometry_holds (latest, point);

  if (inside && volume->role == MF_ROLE_SENSOR)
    mf_cues_notice_entering (sim, volume->node);
  if (latest == &volume->now)
    return;

  /* Before this tick's test it is not known where the volume will stand then. */
  bool test_to_come = sim->volumes.next_test == sim->tick;
  if (test_to_come ? inside : inside != mf_geometry_holds (&volume->now, point))
    mf_array_add (&sim->memory, &sim->volumes.notes,
                  (MfBirthNote){ mf_population_id (&sim->population, slot), number, inside });
}

void
mf_volumes_sense_birth (MfSim *sim, uint32_t slot)
{
  const MfVolumes *volumes = &sim->volumes;
  float point[3];

  if (!mf_volumes_watch_births (sim))
    return;
  mf_one_shape_locate (sim, slot, point);
  for (uint32_t i = 0; i < volumes->moving_life_zones.count; i++)
    sense (sim, volumes->moving_life_zones.items[i], slot, point);
  for (uint32_t i = 0; i < volumes->sensors.count; i++)
    sense (sim, volumes->sensors.items[i], slot, point);
}

static int
compare_notes (const void *a, const void *b)
{
  const MfBirthNote *first = a;
  const MfBirthNote *second = b;

  if (first->shape != second->shape)
    return first->shape < second->shape ? -1 : 1;
  return (first->volume > second->volume) - (first->volume < second->volume);
}

bool
mf_birth_notes_decide (const MfSim *sim, const MfVolume *volume, uint32_t slot)
{
  const MfVolumes *volumes = &sim->volumes;
  MfBirthNote wanted = { mf_population_id (&sim->population, slot), volume - volumes->all.items };

  return volumes->notes.count > 0
         && bsearch (&wanted, volumes->notes.items, volumes->notes.count, sizeof wanted, compare_notes) != NULL;
}

void
mf_birth_notes_test (MfSim *sim)
{
  MfVolumes *volumes = &sim->volumes;
  uint32_t count = volumes->notes.count;

  /* Emptied first, so that no note overrules itself. Those that are put back are of this tick's newborns. */
  volumes->notes.count = 0;
  for (uint32_t i = 0; i < count; i++)
    {
      MfBirthNote note = volumes->notes.items[i];
      const MfVolume *volume = &volumes->all.items[note.volume];
      uint32_t slot = mf_population_find (&sim->population, note.shape);
      float from[3], to[3];

      if (slot == MF_NO_SLOT)
        continue;

      const MfRecord *record = mf_population_at (&sim->population, slot);
      if (record->birth_tick == sim->tick)
        {
          volumes->notes.items[volumes->notes.count++] = note;
          continue;
        }
      mf_volumes_locate (sim, slot, from, to);
      if (mf_volume_concerns (volume, sim->definition->nodes[record->zone].layer, record->phase)
          && mf_volume_acts_if (volume, note.inside, from, to))
        mf_volumes_act (sim, volume, slot);
    }
}

void
mf_birth_notes_archive (MfSim *sim, MfArchive *archive)
{
  MfVolumes *volumes = &sim->volumes;

  mf_archive_length (archive, &volumes->notes, sizeof (MfShapeId));
  for (uint32_t i = 0; i < volumes->notes.count; i++)
    {
      MfBirthNote *note = &volumes->notes.items[i];

      mf_archive_u64 (archive, &note->shape);
      note->volume = mf_archive_int (archive, (int32_t) note->volume, 0, (int32_t) volumes->all.count - 1);
      note->inside = mf_archive_boolean (archive, note->inside);
    }
}
