/* Looking into a simulation, and keeping moments of it. Like the rest of the tools, this ends the program if memory
 * runs out. */

#include <mayfly/tools/inspection.h>

#include "sim/state/state.h"

struct MfCheckpoint
{
  MfMemory memory;
  MfArchive state;
};

static void
insist_on_memory (gboolean found)
{
  if (!found)
    g_error ("There is not enough memory");
}

MfShapeId
mf_sim_find_shape (const MfSim *sim, guint64 key)
{
  g_return_val_if_fail (sim != NULL, MF_NO_SHAPE);

  for (guint32 slot = 0; slot < sim->population.records.count; slot++)
    {
      const MfRecord *record = mf_population_at (&sim->population, slot);

      if (record->key == key && (record->flags & MF_RECORD_ALIVE))
        return mf_population_id (&sim->population, slot);
    }
  return MF_NO_SHAPE;
}

GArray *
mf_sim_list_shapes (const MfSim *sim)
{
  g_return_val_if_fail (sim != NULL, NULL);

  GArray *ids = g_array_sized_new (FALSE, FALSE, sizeof (MfShapeId), sim->population.counts.population);
  MF_SCRATCH MfMemory scratch = { 0 };
  MfBirthList list = { 0 };

  mf_population_list (&sim->population, &scratch, &list);
  insist_on_memory (!scratch.exhausted);
  g_array_set_size (ids, list.count);
  for (guint32 i = 0; i < list.count; i++)
    g_array_index (ids, MfShapeId, i) = mf_population_id (&sim->population, list.items[i].slot);
  return ids;
}

gboolean
mf_sim_get_exact_color (const MfSim *sim, MfShapeId id, float *channels)
{
  g_return_val_if_fail (sim != NULL && channels != NULL, FALSE);

  MF_STANDARD_ARITHMETIC;
  float progress;

  if (!mf_sim_get_motion (sim, id, NULL, &progress))
    return FALSE;
  mf_one_shape_find_exact_color (sim, mf_shape_id_slot (id), progress, channels);
  return TRUE;
}

MfZoneCounts
mf_sim_get_zone_counts (const MfSim *sim, int zone)
{
  g_return_val_if_fail (mf_sim_is_node (sim, zone), (MfZoneCounts){ 0 });

  MfZoneCounts counts = { mf_tally_population (&sim->tallies.by_zone[zone]) };

  memcpy (counts.died, sim->tallies.by_zone[zone].died, sizeof counts.died);
  return counts;
}

gint64
mf_sim_get_zone_clock (const MfSim *sim, int zone)
{
  g_return_val_if_fail (mf_sim_is_spawn_zone (sim, zone), 0);

  return mf_spawning_get (&sim->spawning, zone)->waves.clock;
}

const float *
mf_sim_get_route (MfSim *sim, int node, guint *count)
{
  g_return_val_if_fail (mf_sim_is_node (sim, node) && count != NULL, NULL);

  MF_STANDARD_ARITHMETIC;
  const MfRoute *route = mf_routes_lay (sim, node);

  insist_on_memory (!sim->memory.exhausted);
  *count = route != NULL ? route->count : 0;
  return route != NULL ? route->drawn[0] : NULL;
}

MfCheckpoint *
mf_checkpoint_new (MfSim *sim)
{
  g_return_val_if_fail (mf_sim_is_between_ticks (sim), NULL);

  MF_STANDARD_ARITHMETIC;
  MfCheckpoint *checkpoint = g_new0 (MfCheckpoint, 1);
  MfArchive *state = &checkpoint->state;

  state->memory = &checkpoint->memory;
  insist_on_memory (mf_state_write (sim, state));
  state->data = mf_memory_resize (state->memory, state->data, state->used, 1) ?: state->data;
  return checkpoint;
}

void
mf_checkpoint_free (MfCheckpoint *checkpoint)
{
  if (checkpoint != NULL)
    mf_memory_clear (&checkpoint->memory);
  g_free (checkpoint);
}

gsize
mf_checkpoint_get_size (const MfCheckpoint *checkpoint)
{
  g_return_val_if_fail (checkpoint != NULL, 0);

  return sizeof *checkpoint + checkpoint->memory.bytes;
}

void
mf_checkpoint_restore (const MfCheckpoint *checkpoint, MfSim *sim)
{
  g_return_if_fail (checkpoint != NULL && mf_sim_is_between_ticks (sim));

  MF_STANDARD_ARITHMETIC;
  MfArchive archive = mf_archive_for_reading (&sim->memory, checkpoint->state.data, checkpoint->state.used);

  mf_state_archive (sim, &archive);
  insist_on_memory (!sim->memory.exhausted);
  if (archive.fault != NULL)
    {
      g_critical ("The checkpoint's %s do not fit this simulation", archive.fault);
      mf_sim_reset (sim, sim->options.seed, 0);
    }
}

const char *
mf_simd_name (void)
{
  return mf_kernels_choose ()->name;
}
