/* Builds the tree of still volumes by halving them along their longest side. */

#include "sim/volumes/tree.h"

static int
compare_along (gconstpointer a, gconstpointer b, gpointer axis_pointer)
{
  const MfVolumeBranch *first = a;
  const MfVolumeBranch *second = b;
  int axis = *(const int *) axis_pointer;
  float ahead = (first->low[axis] + first->high[axis]) - (second->low[axis] + second->high[axis]);

  return (ahead > 0) - (ahead < 0);
}

static void
add_branch (MfVolumeTree *tree, MfVolumeBranch *leaves, guint count)
{
  guint32 place = tree->count;
  MfVolumeBranch branch = leaves[0];
  int longest = 0;

  for (int axis = 0; axis < 3; axis++)
    {
      for (guint i = 1; i < count; i++)
        {
          branch.low[axis] = MIN (branch.low[axis], leaves[i].low[axis]);
          branch.high[axis] = MAX (branch.high[axis], leaves[i].high[axis]);
        }
      if (branch.high[axis] - branch.low[axis] > branch.high[longest] - branch.low[longest])
        longest = axis;
    }
  *mf_array_push (tree) = branch;

  if (count > 1)
    {
      g_qsort_with_data (leaves, (int) count, sizeof *leaves, compare_along, &longest);
      add_branch (tree, leaves, count / 2);
      add_branch (tree, leaves + count / 2, count - count / 2);
      tree->items[place].volume = -1;
    }
  tree->items[place].end = tree->count;
}

void
mf_volume_tree_build (MfVolumeTree *tree, MfVolumeBranch *leaves, guint count)
{
  tree->count = 0;
  if (count > 0)
    add_branch (tree, leaves, count);
}
