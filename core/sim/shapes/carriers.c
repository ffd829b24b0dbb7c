/* Follows the zones that carry their shapes. */

#include "sim/sim.h"

bool
mf_carriers_init (MfSim *sim)
{
  MfCarriers *carriers = &sim->carriers;
  int count = sim->definition->node_count;

  if (!mf_sim_has (sim, MF_FEATURE_CARRIED))
    return true;

  MfStance *stances = mf_memory_new (&sim->memory, MfStance, 4 * count);
  if (stances == NULL)
    return false;
  *carriers = (MfCarriers){
    .now = stances, .tested = stances + count, .before = stances + 2 * count, .shown = stances + 3 * count
  };
  for (int zone = 0; zone < count; zone++)
    if (sim->definition->nodes[zone].spawn != NULL && sim->definition->nodes[zone].spawn->space == MF_SPACE_ZONE)
      mf_array_add (&sim->memory, &carriers->zones, zone);
  return !sim->memory.exhausted;
}

static void
find_stances (MfSim *sim, MfStance *stances, float blend)
{
  for (uint32_t i = 0; i < sim->carriers.zones.count; i++)
    {
      int zone = (int) sim->carriers.zones.items[i];
      MfWorld world = mf_nodes_blend_world (&sim->nodes, mf_retired_heir (&sim->retired, zone), sim->tick, blend);

      stances[zone] = mf_origins_stance_of (sim, &world);
    }
}

static void
copy_stances (const MfCarriers *carriers, MfStance *to, const MfStance *from)
{
  for (uint32_t i = 0; i < carriers->zones.count; i++)
    to[carriers->zones.items[i]] = from[carriers->zones.items[i]];
}

void
mf_carriers_follow (MfSim *sim)
{
  find_stances (sim, sim->carriers.now, 1);
}

void
mf_carriers_end_moves (MfSim *sim)
{
  mf_carriers_follow (sim);
  copy_stances (&sim->carriers, sim->carriers.tested, sim->carriers.now);
}

void
mf_carriers_begin_tick (MfSim *sim)
{
  copy_stances (&sim->carriers, sim->carriers.before, sim->carriers.tested);
  mf_carriers_follow (sim);
}

void
mf_carriers_reset (MfSim *sim)
{
  mf_carriers_end_moves (sim);
  mf_carriers_begin_tick (sim);
}

const MfStance *
mf_carriers_blend (MfSim *sim, float blend)
{
  find_stances (sim, sim->carriers.shown, blend);
  return sim->carriers.shown;
}

void
mf_carriers_archive (MfSim *sim, MfArchive *archive)
{
  for (uint32_t i = 0; i < sim->carriers.zones.count; i++)
    {
      mf_origins_archive_stance (archive, &sim->carriers.tested[sim->carriers.zones.items[i]]);
      mf_origins_archive_stance (archive, &sim->carriers.before[sim->carriers.zones.items[i]]);
    }
}
