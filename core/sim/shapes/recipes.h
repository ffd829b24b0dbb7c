/* Each spawn zone's settings and place, in the form that the kernels draw shapes from.
 *
 * Time is in ticks here. A range is its minimum and its span. Every field is 32 bits wide, and the lists of fields are
 * macros, so that a kernel can have the same struct with a zone in each lane. */

#pragma once

#include "sim/shapes/lifecycle.h"

/* A phase's step a tick, in 2^-32 turns. `fine` adds 16 more bits, so that a frequency that the designer fixed is
 * still in step after weeks. */
#define MF_STEP_FIELDS(Real, Whole)                                                                                    \
  struct                                                                                                               \
  {                                                                                                                    \
    Whole base;                                                                                                        \
    Whole fine;                                                                                                        \
    Real span;                                                                                                         \
  }

/* What the zone whose `spawn` applies gives. Orientations step by half their angle, as quaternions do. */
#define MF_RECIPE_FIELDS(Real, Whole)                                                                                  \
  Real centre[3];                                                                                                      \
  Real forward[3];                                                                                                     \
  Real up[3];                                                                                                          \
  Whole direction;                                                                                                     \
  Real cap; /* 1 - cos (spread) */                                                                                     \
  Real speed[2];                                                                                                       \
  Real half_acceleration[3];                                                                                           \
  Whole swing_direction;                                                                                               \
  Real amplitude[2];                                                                                                   \
  Real radius[2];                                                                                                      \
  MF_STEP_FIELDS (Real, Whole) swing_step, spin_step, orbit_step;                                                      \
  Real size[2];                                                                                                        \
  Real relative_scale[2];                                                                                              \
  Real hue[2];                                                                                                         \
  Real saturation[2];                                                                                                  \
  Real value[2];                                                                                                       \
  Whole uniform_color;

/* What the zone that gives the point gives. */
#define MF_PLACEMENT_FIELDS(Real, Whole)                                                                               \
  Real columns[4][3];                                                                                                  \
  Whole kind;                                                                                                          \
  Whole surface_only;

/* What features add to each of those. A level without them never loads these. */
#define MF_RECIPE_EXTRA_FIELDS(Real, Whole)                                                                            \
  Real pivot[3];                                                                                                       \
  Real axes[4];                                                                                                        \
  Real drag[2];                                                                                                        \
  Real half_thrust[2];                                                                                                 \
  Real half_radial[2];                                                                                                 \
  Real wander_amplitude[2];                                                                                            \
  Real wander_frequency[2];                                                                                            \
  MF_STEP_FIELDS (Real, Whole) swirl_step, angle;                                                                      \
  Whole route;                                                                                                         \
  Whole orientation;                                                                                                   \
  Whole carried;

#define MF_SHAPING_FIELDS(Real, Whole)                                                                                 \
  Real inner_radius;                                                                                                   \
  Real normals[3][3]; /* see evenness.h */

typedef struct
{
  MF_RECIPE_EXTRA_FIELDS (float, int32_t)
} MfRecipeExtra;

typedef struct
{
  MF_SHAPING_FIELDS (float, int32_t)
} MfShaping;

/* From its progress on, a curve has this value, and rises on the way to the next key. */
typedef struct
{
  float progress;
  float per_progress;
  float value[3];
  float rise[3];
} MfCurveKey;

typedef struct
{
  const MfCurveKey *keys;
  unsigned count;
} MfCurve;

typedef struct
{
  MfCurve size, opacity, color;
  bool keeps_color;
  MfEasing growing_easing, dying_easing;
} MfCurves;

typedef struct
{
  MF_RECIPE_FIELDS (float, int32_t)
} MfRecipe;

typedef struct
{
  MF_PLACEMENT_FIELDS (float, int32_t)
} MfPlacement;

typedef struct
{
  MfRecipe *recipes;             /* by node */
  MfPlacement *placements;       /* by node */
  MfLifecycleRanges *lifecycles; /* by node */
  MfRecipeExtra *extras;         /* by node, or NULL with the next */
  MfShaping *shapings;
  MfCurves *curves; /* by node, or NULL */

  /* What no zone of the level does costs no memory and no time. */
  bool any_accelerates;
  bool any_fades;
  bool any_zone_moves;
  bool any_carrier_moves;
  bool any_billboards;
  bool flies; /* poses need more than a path: see kernels/flight.h */
  bool keeps_frames;
} MfRecipes;

bool mf_recipes_init (MfSim *sim);
