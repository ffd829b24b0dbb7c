/* Zones as they were before a reload, kept for the shapes that they made.
 *
 * A shape is drawn from its zone's settings whenever someone looks, so it keeps what it drew only while those exist.
 * They become zones of their own, numbered after the level's nodes, that spawn nothing. To the game, and to counts and
 * limits, their shapes belong to the heir: the level's zone of the same id. */

#pragma once

#include "base/array.h"

#include <mayfly/tools/definitions.h>

typedef struct
{
  int heir;
  MfSpawnDefinition spawn; /* with the level's numbers for nodes, shapes and materials */
} MfRetiredZone;

/* What a simulation is made for. */
typedef struct
{
  MfLevel *level;
  int node_count;    /* of the level's that count */
  uint32_t features; /* the level's, and those that shapes from before still need */
  const MfRetiredZone *zones;
  uint32_t zone_count;
} MfPlan;

typedef struct
{
  int first; /* the number of the first, after the level's nodes */
  uint32_t count;
  int *heirs;
  MF_ARRAY (uint16_t) shown; /* by row of the poses: its zone's heir */
} MfRetired;

/* The level as it is. */
MfPlan mf_plan_for (MfLevel *level);

/* Sets the simulation's definition: the level's own, or a copy with the plan's zones and features. */
bool mf_retired_init (MfSim *sim, const MfPlan *plan);

/* Whether it plays by anything but its level alone. */
bool mf_retired_any (const MfSim *sim);

/* The column of zones for the poses; NULL if memory has run out. */
const uint16_t *mf_retired_show_zones (MfSim *sim);

/* Any other node is its own heir. */
static inline int
mf_retired_heir (const MfRetired *retired, int node)
{
  return MF_LIKELY (node < retired->first) ? node : retired->heirs[node - retired->first];
}
