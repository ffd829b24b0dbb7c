/* Use: each node's state machine, none → start → success | failure → end → none, on top of a sequence runner. A node
 * has a second runner for the game's own sequences (game-sequence.c). */

#pragma once

#include "sim/triggers/runner.h"

typedef enum
{
  MF_RUNNER_USE,
  MF_RUNNER_GAME,
  MF_RUNNERS_A_NODE,
} MfRunnerKind;

typedef struct
{
  MfUseState state;
  uint64_t starts; /* how many of its uses have started */
  int32_t last_start_tick;
  bool vetoed;
  uint32_t held_parts; /* those that the game holds when they start on this node */
  MfRunner runners[MF_RUNNERS_A_NODE];
  MfTrigger *game_triggers;
} MfUse;

typedef struct
{
  MfUse *items;                  /* by node */
  MfBitSet running;              /* runners, by number, that may be running */
  MF_ARRAY (const char *) flags; /* those that are set, in order */

  /* The runner being advanced, and how often the game has restarted it from its callback. */
  const MfRunner *advancing;
  unsigned restarts;
} MfUses;

bool mf_uses_init (MfSim *sim);
void mf_uses_reset (MfSim *sim);
void mf_uses_archive (MfSim *sim, MfArchive *archive);

/* Moves the running sequences on, then uses the nodes that are cued. */
void mf_uses_run (MfSim *sim);

void mf_game_sequence_archive (MfSim *sim, int node, MfArchive *archive);
