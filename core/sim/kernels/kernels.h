/* The work that is done for many shapes at once. It is compiled for each instruction set, and one is chosen when a
 * simulation is made. All give the same bits. */

#pragma once

#include "sim/shapes/arcs.h"
#include "sim/shapes/carriers.h"
#include "sim/shapes/pose-cache.h"
#include "sim/tasks.h"
#include "sim/volumes/volumes.h"

#define MF_MOST_LANES 16

/* The 32-bit words of a row, and of its optional parts. */
#define MF_ROW_WORDS 24
#define MF_ACCELERATION_WORDS 3
#define MF_FADE_WORDS 2
#define MF_FLIGHT_WORDS 32

typedef struct
{
  float blend;
  const MfStance *stances; /* the carriers' at that blend */
} MfPoseMoment;

typedef struct
{
  const char *name;
  unsigned lanes;

  /* Draws anew the rows of the shapes in a range of an array of slots. */
  MfRangeFunc draw_rows;

  /* Writes the origins of shapes that are not pinned yet, for which there is room. */
  void (*draw_origins) (MfSim *sim, const uint32_t *slots, uint32_t count);

  /* Updates the rows of shapes that are in another phase. */
  void (*age_rows) (MfSim *sim, const MfBitSet *slots);

  /* Of a range of rows, at an MfPoseMoment. */
  MfRangeFunc compute_poses;

  /* Finds when a still volume next acts on each shape: it acts at once, or the shape is watched at that tick. */
  void (*look_ahead) (MfSim *sim, MfVolumes *volumes, const uint32_t *slots, uint32_t count);

  /* Notes in the MfVolumes' `near_blocks` which blocks in a range of rows a sweep has to test. */
  MfRangeFunc sift;

  /* Tests the rows against the volumes that may move: all, or if they are @sifted, those that need it. */
  void (*sweep) (MfSim *sim, const MfVolumes *volumes, bool sifted);
} MfKernels;

/* The widest kernels that this processor runs, or those that MAYFLY_SIMD names if it runs them. */
const MfKernels *mf_kernels_choose (void);

/* Those that this processor runs, from the scalar ones at 0 on; NULL past the last. */
const MfKernels *mf_kernels_get (unsigned number);

/* One shape at a time, from the scalar kernels. */
MfOrigin mf_one_shape_origin (const MfSim *sim, uint32_t slot);
void mf_one_shape_locate (const MfSim *sim, uint32_t slot, float *position);
MfStep mf_one_shape_step (const MfSim *sim, uint32_t slot);
void mf_one_shape_find_head_start (const MfSim *sim, uint32_t slot, float *from, float *to);
void mf_one_shape_draw_colors (const MfSim *sim, uint32_t slot, uint32_t *colors);
void mf_one_shape_find_exact_color (const MfSim *sim, uint32_t slot, float progress, float *channels);
void mf_one_shape_find_velocity (const MfSim *sim, uint32_t slot, float *metres_a_tick);

/* Gives a focal shape's arc, or for one that has none the forces of its first, and its last @step. */
MfArc mf_one_shape_arc (const MfSim *sim, uint32_t slot, MfStep *step);

/* Fills @points with where a shape was from @newest to @oldest ticks ago, at even times. */
void mf_one_shape_trace (const MfSim *sim, uint32_t slot, const MfStance *stances, double newest, double oldest,
                         float *points, unsigned count);

/* See Slowing in flight.h. */
typedef struct
{
  float decay, coast, push;
} MfSlowing;

MfSlowing mf_one_shape_slowing (float x);

/* Fills in a shape's pose and look. */
void mf_one_shape_describe (const MfSim *sim, uint32_t slot, MfShape *shape);
