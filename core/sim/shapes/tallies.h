/* How many shapes each zone has made and lost, and sums of that over parts of the tree. */

#pragma once

#include "sim/storage/archive.h"

/* Of the shapes whose `spawn` came from one zone, since the start or the last restore. */
typedef struct
{
  uint64_t born;
  uint64_t died[MF_N_CAUSES];
  bool has_spawned; /* before the last restore */
} MfTally;

/* Of all nodes before one, so that the difference of two is of a node and all below it. */
typedef struct
{
  uint32_t population;
  uint32_t zones_begun;   /* those that have spawned something */
  uint32_t zones_waiting; /* those with a wave to come or owed */
} MfTallySum;

typedef struct
{
  MfTally *by_zone; /* by node */
  MfTallySum *sums; /* by node, and one more; NULL in a level that counts no part of itself */
} MfTallies;

bool mf_tallies_init (MfSim *sim);
void mf_tallies_reset (MfSim *sim);
void mf_tallies_archive (MfSim *sim, MfArchive *archive);

static inline uint32_t
mf_tally_population (const MfTally *tally)
{
  uint64_t population = tally->born;

  for (int cause = 0; cause < MF_N_CAUSES; cause++)
    population -= tally->died[cause];
  return (uint32_t) population;
}

/* Brings the sums up to date. Any number of parts can then be asked for in constant time. */
void mf_tallies_add_up (MfSim *sim);
MfTallySum mf_tallies_get_part (const MfSim *sim, int node);
