/* Builds the tree of still volumes by halving them along their longest side. */

#include "sim/volumes/tree.h"

#include <stdlib.h>

static int
compare_along (const MfVolumeBranch *first, const MfVolumeBranch *second, int axis)
{
  float ahead = (first->low[axis] + first->high[axis]) - (second->low[axis] + second->high[axis]);

  return (ahead > 0) - (ahead < 0);
}

static int
compare_x (const void *a, const void *b)
{
  return compare_along (a, b, 0);
}

static int
compare_y (const void *a, const void *b)
{
  return compare_along (a, b, 1);
}

static int
compare_z (const void *a, const void *b)
{
  return compare_along (a, b, 2);
}

static void
add_branch (MfVolumeTree *tree, MfVolumeBranch *leaves, unsigned count)
{
  uint32_t place = tree->count;
  MfVolumeBranch branch = leaves[0];
  int longest = 0;

  for (int axis = 0; axis < 3; axis++)
    {
      for (unsigned i = 1; i < count; i++)
        {
          branch.low[axis] = MIN (branch.low[axis], leaves[i].low[axis]);
          branch.high[axis] = MAX (branch.high[axis], leaves[i].high[axis]);
        }
      if (branch.high[axis] - branch.low[axis] > branch.high[longest] - branch.low[longest])
        longest = axis;
    }
  tree->items[tree->count++] = branch;

  if (count > 1)
    {
      qsort (leaves, count, sizeof *leaves, longest == 0 ? compare_x : longest == 1 ? compare_y : compare_z);
      add_branch (tree, leaves, count / 2);
      add_branch (tree, leaves + count / 2, count - count / 2);
      tree->items[place].volume = -1;
    }
  tree->items[place].end = tree->count;
}

void
mf_volume_tree_build (MfMemory *memory, MfVolumeTree *tree, MfVolumeBranch *leaves, unsigned count)
{
  tree->count = 0;
  if (count > 0 && mf_array_reserve (memory, tree, 2 * count))
    add_branch (tree, leaves, count);
}
