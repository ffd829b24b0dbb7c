/* A simulation: its parts, and what they share. */

#pragma once

#include "base/names.h"
#include "math/environment.h"
#include "math/random.h"
#include "math/ticks.h"
#include "sim/events.h"
#include "sim/kernels/kernels.h"
#include "sim/nodes.h"
#include "sim/shapes/behaviours.h"
#include "sim/shapes/deaths.h"
#include "sim/shapes/offsets.h"
#include "sim/shapes/population.h"
#include "sim/shapes/pose-cache.h"
#include "sim/shapes/recipes.h"
#include "sim/shapes/spawning.h"
#include "sim/triggers/cues.h"
#include "sim/triggers/use.h"
#include "sim/volumes/births.h"
#include "sim/volumes/volumes.h"

#define MF_DEFAULT_CAPACITY 4000000

typedef enum
{
  MF_STAGE_BETWEEN_TICKS,
  MF_STAGE_UPDATING, /* step 2 of a tick, in which deaths and spawns are only queued */
  MF_STAGE_IN_TICK,  /* any other step */
} MfStage;

/* What a stream of random numbers is for. These numbers decide every result. */
typedef enum
{
  MF_STREAM_RATE,
  MF_STREAM_CREATION,
  MF_STREAM_TRIGGER,
  MF_STREAM_INPUT,
  MF_STREAM_DESTRUCTION,
  MF_STREAM_CHANCE,
} MfStream;

struct MfSim
{
  MfMemory memory;
  MfLevel *level;
  const MfLevelDefinition *definition;
  double tick_rate;
  MfSimOptions options;
  const MfKernels *kernels;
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
};

/* Empties every part, as at the start of a game, but with the clock at @tick. */
void mf_sim_reset (MfSim *sim, uint32_t seed, int32_t tick);

/* Call before changing a node in a way that the level does not foresee, with the MfNodeChanges to come. */
void mf_sim_expect_changes (MfSim *sim, int node, uint8_t changes);

static inline uint64_t
mf_sim_stream (const MfSim *sim, MfStream purpose, uint64_t id_hash)
{
  return mf_mix (mf_random_at (mf_mix (sim->options.seed), purpose) ^ id_hash);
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
