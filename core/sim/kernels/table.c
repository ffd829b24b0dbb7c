/* The table of one instruction set's kernels. */

#include "sim/kernels/table.h"

#define QUOTED(word) #word
#define NAME_OF(instructions) QUOTED (instructions)

const MfKernels KERNEL (kernels) = {
  .name = NAME_OF (MF_INSTRUCTIONS),
  .lanes = MF_LANES,
  .draw_rows = draw_rows_kernel,
  .draw_origins = draw_origins_kernel,
  .age_rows = age_rows_kernel,
  .compute_poses = compute_poses_kernel,
  .look_ahead = look_ahead_kernel,
  .sift = sift_kernel,
  .sweep = sweep_kernel,
};
