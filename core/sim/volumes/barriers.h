/* Barriers. They are looked ahead to and swept as other volumes are, but first, and only to find suspects; for a
 * shape on an arc, next-touch.c does the looking. What then becomes of a shape is decided in one place (bounce.c),
 * which leaves alone one that touches nothing. */

#pragma once

#include "sim/shapes/arcs.h"
#include "sim/volumes/volumes.h"

/* A shape that rattles in a corner more often than this waits there for the next tick. */
#define MF_MOST_TOUCHES 8

/* Metres a tick, below which a sliding shape comes to rest. */
#define MF_SLOWEST_SLIDE 1e-6

/* A point at which a shape touched a barrier in this tick. */
typedef struct
{
  uint32_t slot;
  float point[3];
} MfCorner;

typedef struct
{
  MfVolumes volumes;
  MfBitSet suspects;
  bool any_has_changed;        /* in this tick */
  MF_ARRAY (MfCorner) corners; /* by slot, and then in the order of touching */
  MfNumbers near;              /* scratch */

  /* During a long run: nothing can notice where a shape of these layers goes, if it is gone by that tick. */
  uint32_t unseen_layers;
  int64_t unseen_until;
} MfBarriers;

bool mf_barriers_init (MfSim *sim);
void mf_barriers_reset (MfSim *sim);
void mf_barriers_archive (MfSim *sim, MfArchive *archive);

/* Says that the game will not look before @tick. Those of its bounces that leave no trace by then are skipped. */
void mf_barriers_begin_run (MfSim *sim, int64_t tick);
void mf_barriers_end_run (MfSim *sim);

/* Whether a shape is of the kind that bounces, and that can matter. */
bool mf_barriers_concern (const MfSim *sim, uint32_t slot);

void mf_barriers_suspect (MfSim *sim, uint32_t slot);

/* Takes a newborn's head start away if that would put it in or past a barrier. */
void mf_barriers_check_head_start (MfSim *sim, uint32_t slot);

/* Deals with the steps of all shapes born before this tick. */
void mf_barriers_run (MfSim *sim);

/* Fills `near` with the barriers of a layer that a straight way could touch, and maybe more. */
void mf_barriers_find_near (MfSim *sim, int layer, const double *from, const double *to);

void mf_barriers_resolve (MfSim *sim, uint32_t slot);

/* The point just under the surface that holds a shape at @position up, in floats. */
void mf_contact_find_footing (const MfContact *contact, const double *position, double *below);

/* A later tick, no later than the next in which resolving a shape against the still barriers could change its @arc. */
int32_t mf_barriers_find_next_touch (const MfSim *sim, uint32_t slot, const MfArc *arc);

/* Whether the way of a shape that has bounced in this tick touches a volume. If so, @step becomes the piece that does.
 */
bool mf_barriers_find_detour (const MfSim *sim, uint32_t slot, const MfGeometry *geometry, MfStep *step);
