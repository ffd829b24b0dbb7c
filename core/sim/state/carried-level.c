/* The level in a snapshot. It is text, so that what is read has passed the same checks as any level. */

#include "sim/state/snapshot.h"

#include "level/writing/level-text.h"

void
mf_carried_level_write (const MfSim *sim, MfArchive *archive)
{
  MF_TEXT (text, archive->memory);
  uint32_t features = sim->definition->features;

  mf_print_level (&text, sim->level, sim->definition);
  mf_archive_count (archive, text.count, 1);
  mf_archive_bytes (archive, (void *) mf_text_get (&text), text.count);
  mf_archive_u32 (archive, &features);
  mf_archive_count (archive, sim->retired.count, sizeof (uint32_t));
  for (uint32_t i = 0; i < sim->retired.count; i++)
    mf_archive_int (archive, sim->retired.heirs[i], 0, INT32_MAX);
}

static bool
read_retired_zones (MfArchive *archive, MfPlan *plan)
{
  const MfLevelDefinition *definition = &plan->level->definition;
  uint32_t count = mf_archive_count (archive, 0, sizeof (uint32_t));
  MfRetiredZone *zones = mf_memory_new (archive->memory, MfRetiredZone, count);

  if (zones == NULL || count > (uint32_t) definition->node_count)
    return false;
  plan->node_count -= (int) count;
  plan->zones = zones;
  plan->zone_count = count;
  for (uint32_t i = 0; i < count; i++)
    {
      int heir = mf_archive_int (archive, 0, 0, plan->node_count - 1);
      const MfNodeDefinition *zone = &definition->nodes[plan->node_count + i];

      if (archive->fault != NULL || zone->spawn == NULL || zone->parent != MF_NO_NODE
          || definition->nodes[heir].spawn == NULL)
        return false;
      zones[i] = (MfRetiredZone){ heir, *zone->spawn };
    }
  return archive->fault == NULL;
}

bool
mf_carried_level_read (MfArchive *archive, MfPlan *plan)
{
  MfFailure failure = { MF_ERROR_INVALID };
  uint32_t size = mf_archive_count (archive, 0, 1), features = 0;
  size_t start = mf_archive_skip (archive, size);
  MfLevel *level = mf_level_read (archive->data + start, size, &archive->memory->allocator, NULL, &failure);

  archive->memory->exhausted |= failure.code == MF_ERROR_MEMORY;
  if (level == NULL)
    return false;
  *plan = mf_plan_for (level);
  mf_archive_u32 (archive, &features);
  plan->features |= features;
  if (features < MF_FEATURE_BIT (MF_N_FEATURES) && read_retired_zones (archive, plan))
    return true;
  mf_level_unref (level);
  return false;
}
