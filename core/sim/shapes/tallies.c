/* Counting parts of a level. */

#include "sim/sim.h"

bool
mf_tallies_init (MfSim *sim)
{
  sim->tallies.by_zone = mf_memory_new (&sim->memory, MfTally, sim->definition->node_count);
  if (mf_sim_has (sim, MF_FEATURE_COUNTS))
    sim->tallies.sums = mf_memory_new (&sim->memory, MfTallySum, sim->definition->node_count + 1);
  return !sim->memory.exhausted;
}

void
mf_tallies_reset (MfSim *sim)
{
  memset (sim->tallies.by_zone, 0, sim->definition->node_count * sizeof (MfTally));
}

static bool
has_begun (const MfTally *tally)
{
  return tally->has_spawned || tally->born > 0;
}

void
mf_tallies_add_up (MfSim *sim)
{
  MfTallySum sum = { 0 };

  for (int node = 0; node < sim->definition->node_count; node++)
    {
      if (sim->definition->nodes[node].spawn != NULL)
        {
          sum.population += mf_tally_population (&sim->tallies.by_zone[node]);
          sum.zones_begun += has_begun (&sim->tallies.by_zone[node]);
          sum.zones_waiting += mf_waves_are_to_come (sim, node);
        }
      sim->tallies.sums[node + 1] = sum;
    }
}

MfTallySum
mf_tallies_get_part (const MfSim *sim, int node)
{
  MfTallySum before = sim->tallies.sums[node];
  MfTallySum after = sim->tallies.sums[sim->definition->nodes[node].subtree_end];

  return (MfTallySum){ after.population - before.population, after.zones_begun - before.zones_begun,
                       after.zones_waiting - before.zones_waiting };
}

uint32_t
mf_sim_get_population (const MfSim *sim, int node)
{
  mf_return_val_if_fail (sim != NULL && (node == MF_NO_NODE || mf_sim_is_node (sim, node)), 0);

  uint32_t population = 0;

  if (node == MF_NO_NODE)
    return sim->population.counts.population;
  for (int zone = node; zone < sim->definition->nodes[node].subtree_end; zone++)
    population += mf_tally_population (&sim->tallies.by_zone[zone]);
  return population;
}

void
mf_tallies_archive (MfSim *sim, MfArchive *archive)
{
  for (uint32_t i = 0; i < sim->spawning.spawners.count; i++)
    {
      MfTally *tally = &sim->tallies.by_zone[sim->spawning.spawners.items[i].node];

      tally->has_spawned = mf_archive_boolean (archive, has_begun (tally));
    }
}
