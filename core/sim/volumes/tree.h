/* A tree of boxes over the volumes that stand still, so that a shape meets only those near its course. */

#pragma once

#include "base/array.h"

typedef struct
{
  float low[3], high[3];
  int volume;   /* or -1 for a branch that has others below it */
  uint32_t end; /* the place of the first branch that is not below it */
} MfVolumeBranch;

/* A branch comes before those below it. */
typedef MF_ARRAY (MfVolumeBranch) MfVolumeTree;

/* Builds the tree from its @leaves, which it reorders. */
void mf_volume_tree_build (MfMemory *memory, MfVolumeTree *tree, MfVolumeBranch *leaves, unsigned count);
