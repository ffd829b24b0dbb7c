/* The work that is done for many shapes at once. It is compiled for each instruction set, and one is chosen when a
 * simulation is made. All give the same bits. */

#pragma once

#include "sim/shapes/population.h"
#include "sim/shapes/pose-cache.h"

#define MF_MOST_LANES 16

/* The 32-bit words of a row, and of its optional parts. */
#define MF_ROW_WORDS 24
#define MF_ACCELERATION_WORDS 3
#define MF_FADE_WORDS 2

typedef struct
{
  const char *name;
  unsigned lanes;

  /* Draws the rows of these shapes anew. */
  void (*draw_rows) (MfSim *sim, const uint32_t *slots, uint32_t count);

  /* Updates the rows of shapes that are in another phase. */
  void (*age_rows) (MfSim *sim, const MfBitSet *slots);

  void (*compute_poses) (MfPoseCache *cache, int32_t tick, float blend);

  /* Finds when a still volume next acts on each shape: it acts at once, or the shape is watched at that tick. */
  void (*look_ahead) (MfSim *sim, const uint32_t *slots, uint32_t count);

  /* Tests every row against the volumes that may move. */
  void (*sweep) (MfSim *sim);
} MfKernels;

/* The widest kernels that this processor runs, or those that MAYFLY_SIMD names if it runs them. */
const MfKernels *mf_kernels_choose (void);

/* Those that this processor runs, from the scalar ones at 0 on; NULL past the last. */
const MfKernels *mf_kernels_get (unsigned number);

/* One shape at a time, from the scalar kernels. */
MfOrigin mf_one_shape_origin (const MfSim *sim, uint32_t slot);
void mf_one_shape_locate (const MfSim *sim, uint32_t slot, float *before, float *now);

/* Fills in a shape's pose and look. */
void mf_one_shape_describe (const MfSim *sim, uint32_t slot, MfShape *shape);
