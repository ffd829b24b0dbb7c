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
  Whole is_sphere;                                                                                                     \
  Whole surface_only;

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

  /* What no zone of the level does costs no memory and no time. */
  bool any_accelerates;
  bool any_fades;
  bool any_zone_moves;
} MfRecipes;

bool mf_recipes_init (MfSim *sim);

/* Takes every zone's place from the nodes. */
void mf_recipes_place_all (MfSim *sim);

/* A shape is drawn late, from where its zone stands then. So one whose zone may move keeps its origin: from birth, or
 * from just before the game first moves @node. */
bool mf_recipes_origin_may_move (const MfSim *sim, int zone, int placer);
void mf_recipes_pin_origin (MfSim *sim, uint32_t slot);
void mf_recipes_pin_origins_below (MfSim *sim, int node);
