/* Carrying a game over to an edited level.
 *
 * The state goes from the source into a draft of the new level, and only what a snapshot holds is filled in. The draft
 * is then written, and read by the game's simulation, which works out all the rest and checks it as it would a
 * snapshot.
 *
 * Where both the edit and the game have changed a value, the edit wins. */

#pragma once

#include "level/problems.h"
#include "sim/sim.h"

typedef struct
{
  MfMemory *scratch;
  MfProblemList losses;
  MfSim *source; /* nothing in its state changes */
  MfLevel *level;
  bool is_unchanged; /* the level simulates as the source's does */
  MfSim *draft;

  int *node_after;  /* by the source's node: that with its id, or its heir's; or MF_NO_NODE */
  int *node_before; /* by the level's node: the source's, or MF_NO_NODE */
  int *zone_after;  /* by the source's node: the draft's zone for its shapes, or MF_NO_NODE if they go */
} MfTransfer;

/* Fills in `zone_after`, and gives what the draft is to be made for. */
MfPlan mf_transfer_plan (MfTransfer *transfer);

/* In this order. */
void mf_transfer_nodes (MfTransfer *transfer);
void mf_transfer_uses (MfTransfer *transfer);
void mf_transfer_spawning (MfTransfer *transfer);
void mf_transfer_shapes (MfTransfer *transfer);

/* The place in @volumes, which are the draft's, of the volume that one of the source's has become; or -1. */
int mf_transfer_find_volume (const MfTransfer *transfer, const MfVolume *old, const MfVolumes *volumes);

/* Whether a node of the source is in the draft, and the edit has neither moved nor switched it. */
bool mf_transfer_stands_still (const MfTransfer *transfer, int node);

/* For a node of the source, or MF_NO_NODE. */
static inline int
mf_transfer_node (const MfTransfer *transfer, int node)
{
  return node != MF_NO_NODE ? transfer->node_after[node] : MF_NO_NODE;
}

/* Reports a loss. The @format has one %s, for the id of the source's @node. */
#define mf_transfer_lose(transfer, node, format)                                                                       \
  mf_report_warning (                                                                                                  \
      &(transfer)->losses, NULL, (format),                                                                             \
      mf_excerpt ((transfer)->source->definition->nodes[mf_retired_heir (&(transfer)->source->retired, (node))].id)    \
          .text)
