/* The kernels of the instruction set being compiled, MF_INSTRUCTIONS, whose name goes into each of theirs. */

#pragma once

#include "sim/sim.h"

#define KERNEL(name) G_PASTE (G_PASTE (mf_, MF_INSTRUCTIONS), _##name)

#define draw_rows_kernel KERNEL (draw_rows)
#define age_rows_kernel KERNEL (age_rows)
#define compute_poses_kernel KERNEL (compute_poses)
#define look_ahead_kernel KERNEL (look_ahead)
#define sweep_kernel KERNEL (sweep)

void draw_rows_kernel (MfSim *sim, const guint32 *slots, guint32 count);
void age_rows_kernel (MfSim *sim, const MfBitSet *slots);
void compute_poses_kernel (MfPoseCache *cache, gint32 tick, float blend);
void look_ahead_kernel (MfSim *sim, const guint32 *slots, guint32 count);
void sweep_kernel (MfSim *sim);
