/* The kernels of the instruction set being compiled, MF_INSTRUCTIONS, whose name goes into each of theirs. */

#pragma once

#include "sim/sim.h"

#define KERNEL_OF(instructions, name) mf_##instructions##_##name
#define KERNEL_EXPANDED(instructions, name) KERNEL_OF (instructions, name)
#define KERNEL(name) KERNEL_EXPANDED (MF_INSTRUCTIONS, name)

#define draw_rows_kernel KERNEL (draw_rows)
#define draw_origins_kernel KERNEL (draw_origins)
#define age_rows_kernel KERNEL (age_rows)
#define compute_poses_kernel KERNEL (compute_poses)
#define look_ahead_kernel KERNEL (look_ahead)
#define sift_kernel KERNEL (sift)
#define sweep_kernel KERNEL (sweep)
#define draw_flights KERNEL (draw_flights)
#define locate_flights KERNEL (locate_flights)

void draw_rows_kernel (MfSim *sim, uint32_t first, uint32_t end, const void *data);
void draw_origins_kernel (MfSim *sim, const uint32_t *slots, uint32_t count);
void age_rows_kernel (MfSim *sim, const MfBitSet *slots);
void compute_poses_kernel (MfSim *sim, uint32_t first, uint32_t end, const void *data);
void look_ahead_kernel (MfSim *sim, MfVolumes *volumes, const uint32_t *slots, uint32_t count);
void sift_kernel (MfSim *sim, uint32_t first, uint32_t end, const void *data);
void sweep_kernel (MfSim *sim, const MfVolumes *volumes, bool sifted);
