/* A simulation: its parts, and what they share. */

#pragma once

#include "base/names.h"
#include "math/environment.h"
#include "math/random.h"
#include "math/ticks.h"
#include "sim/events.h"
#include "sim/kernels/kernels.h"
#include "sim/nodes.h"
#include "sim/reload/retired.h"
#include "sim/search/index.h"
#include "sim/shapes/arcs.h"
#include "sim/shapes/behaviours.h"
#include "sim/shapes/carriers.h"
#include "sim/shapes/deaths.h"
#include "sim/shapes/limits.h"
#include "sim/shapes/offsets.h"
#include "sim/shapes/offspring.h"
#include "sim/shapes/origins.h"
#include "sim/shapes/population.h"
#include "sim/shapes/pose-cache.h"
#include "sim/shapes/recipes.h"
#include "sim/shapes/routes.h"
#include "sim/shapes/spawning.h"
#include "sim/shapes/tallies.h"
#include "sim/tasks.h"
#include "sim/triggers/cues.h"
#include "sim/triggers/use.h"
#include "sim/volumes/barriers.h"
#include "sim/volumes/births.h"
#include "sim/volumes/volumes.h"

#define MF_DEFAULT_CAPACITY 4000000

typedef enum
{
  MF_STAGE_BETWEEN_TICKS,
  MF_STAGE_UPDATING, /* step 2 of a tick, in which deaths and spawns are only queued */
  MF_STAGE_SPAWNING, /* step 4 */
  MF_STAGE_IN_TICK,  /* any other step */
} MfStage;

struct MfSim
{
  MfMemory memory;
  MfLevel *level;
  const MfLevelDefinition *definition; /* the level's, with any retired zones after its nodes */
  MfRetired retired;
  double tick_rate;
  MfSimOptions options;
  const MfKernels *kernels;
  MfTasks tasks;
  MfNames texts;        /* names that the game or a snapshot gave */
  uint64_t fingerprint; /* of the level, or 0 until it is needed */

  int32_t tick;
  MfStage stage;
  double ticks_owed; /* the part of a tick that mf_sim_advance() has not run */

  MfNodes nodes;
  MfCues cues;
  MfUses uses;
  MfRecipes recipes;
  MfSpawning spawning;
  MfPopulation population;
  MfDeaths deaths;
  MfVolumes volumes;
  MfBehaviours behaviours;
  MfOffsets offsets;
  MfEvents events;
  MfPoseCache poses;
  MfTallies tallies;
  MfLimits limits;
  MfBroods broods;
  MfRoutes routes;
  MfCarriers carriers;
  MfArcs arcs;
  MfBarriers barriers;
  MfIndex index;
};

/* Makes the parts of a simulation that has only its memory. Reset it, or read a state into it, before use. */
bool mf_sim_init (MfSim *sim, const MfPlan *plan, const MfSimOptions *options);

/* One made in that way, with the allocator and the behaviours of @like; or NULL if memory has run out. */
MfSim *mf_sim_new_spare (const MfSim *like, const MfPlan *plan);

/* Empties every part, as at the start of a game, but with the clock at @tick. */
void mf_sim_reset (MfSim *sim, uint32_t seed, int32_t tick);

/* Takes zones, carriers and volumes from nodes whose state has been filled in. */
void mf_sim_follow_nodes (MfSim *sim);

/* Call before changing a node in a way that the level does not foresee, with the MfNodeChanges to come. */
void mf_sim_expect_changes (MfSim *sim, int node, uint8_t changes);

static inline uint64_t
mf_sim_stream (const MfSim *sim, MfStream purpose, uint64_t id_hash)
{
  return mf_mix (mf_random_at (mf_mix (sim->options.seed), purpose) ^ id_hash);
}

static inline bool
mf_sim_has (const MfSim *sim, MfFeature feature)
{
  return (sim->definition->features & MF_FEATURE_BIT (feature)) != 0;
}

/* Has still volumes and barriers look at a shape in their next test, because it is new or its course has changed. */
static inline void
mf_sim_watch (MfSim *sim, uint32_t slot)
{
  mf_volumes_watch (&sim->volumes, &sim->population, slot);
  if (MF_UNLIKELY (sim->barriers.volumes.still.count > 0) && mf_barriers_concern (sim, slot))
    mf_volumes_watch (&sim->barriers.volumes, &sim->population, slot);
}

static inline bool
mf_sim_is_node (const MfSim *sim, int node)
{
  return sim != NULL && node >= 0 && node < sim->definition->node_count;
}

static inline bool
mf_sim_is_spawn_zone (const MfSim *sim, int node)
{
  return mf_sim_is_node (sim, node) && sim->definition->nodes[node].spawn != NULL;
}

static inline bool
mf_sim_is_between_ticks (const MfSim *sim)
{
  return sim != NULL && sim->stage == MF_STAGE_BETWEEN_TICKS;
}

/* NaN counts as the current tick. */
static inline float
mf_clamp_blend (float blend)
{
  return blend < 1 ? MAX (blend, 0) : 1;
}
