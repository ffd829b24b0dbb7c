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

static void
credit_heirs (MfSim *sim)
{
  for (int zone = sim->retired.first; zone < sim->definition->node_count; zone++)
    {
      MfTally *own = &sim->tallies.by_zone[zone], *heirs = &sim->tallies.by_zone[mf_retired_heir (&sim->retired, zone)];

      heirs->born += own->born;
      for (int cause = 0; cause < MF_N_CAUSES; cause++)
        heirs->died[cause] += own->died[cause];
      *own = (MfTally){ 0 };
    }
}

void
mf_tallies_add_up (MfSim *sim)
{
  MfTallySum sum = { 0 };

  credit_heirs (sim);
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
  for (int zone = sim->retired.first; zone < sim->definition->node_count; zone++)
    {
      int heir = mf_retired_heir (&sim->retired, zone);

      if (heir >= node && heir < sim->definition->nodes[node].subtree_end)
        population += mf_tally_population (&sim->tallies.by_zone[zone]);
    }
  return population;
}

void
mf_tallies_archive (MfSim *sim, MfArchive *archive)
{
  credit_heirs (sim);
  for (uint32_t i = 0; i < sim->spawning.spawners.count; i++)
    {
      MfTally *tally = &sim->tallies.by_zone[sim->spawning.spawners.items[i].node];

      tally->has_spawned = mf_archive_boolean (archive, has_begun (tally));
    }
}
