/* Warnings and hints about a compiled level that runs, but not as its designer may think. They change nothing in it,
 * and each takes time in proportion to its size. */

#pragma once

#include "level/compiler/compiler.h"

/* What holds for a node through itself or its ancestors. */
typedef struct
{
  bool moves;      /* by a spin or a trigger */
  bool is_resized; /* by a trigger */
  bool is_point;   /* as it starts */
  bool is_uneven;  /* its axes are not all scaled alike */
  bool mirrors[3];
  int zones_before;   /* how many zones with shapes of their own have lower numbers */
  int endless_before; /* and how many zones have a wave that never ends */
} MfNodeFacts;

typedef struct
{
  MfCompiler *compiler;
  MfProblemList *problems;
  const MfLevelDefinition *level;
  MfNodeFacts *facts;     /* by node, and one more for the counts */
  uint32_t mortal_layers; /* those that a kill zone or a life zone acts on */
  uint32_t barrier_layers;
} MfAdviser;

/* The compiler's last pass. */
void mf_advise (MfCompiler *compiler);

void mf_advise_on_immortal_shapes (MfAdviser *adviser);
void mf_advise_on_limits (MfAdviser *adviser);
void mf_advise_on_cycles (MfAdviser *adviser);
void mf_advise_on_motion (MfAdviser *adviser);
void mf_advise_on_idle_members (MfAdviser *adviser);

/* Returns the place of a member of a node, or of the node itself for NULL. */
MfPlace mf_adviser_get_place (const MfAdviser *adviser, int node, const char *member);

/* Whether it is a composite that leaves it to its members what its shapes are like. */
static inline bool
mf_passes_spawns_on (const MfNodeDefinition *zone)
{
  return zone->type == MF_NODE_COMPOSITE_ZONE && !zone->overrides;
}

/* The mean of a range of whole numbers, where those below 0 count as none. */
double mf_get_mean_count (MfRange range);

/* In seconds. It is very large for shapes that never die. */
double mf_get_mean_life (const MfSpawnDefinition *spawn);

/* Whether nothing in the level keeps the moment of these offspring from ever coming. */
bool mf_offspring_can_come (const MfAdviser *adviser, const MfNodeDefinition *parent, const MfOffspring *offspring);
