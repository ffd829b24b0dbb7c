/* Where zones stand for the shapes that they make.
 *
 * A shape is drawn late, from where its zone stands then. So one whose zone may move, or that is offspring, is pinned:
 * it keeps its origin, from birth or from just before the game first moves its zone. */

#pragma once

#include "sim/nodes.h"
#include "sim/shapes/carriers.h"
#include "sim/shapes/offspring.h"
#include "sim/shapes/population.h"

/* Takes every zone's place from the nodes. */
void mf_origins_place_zones (MfSim *sim);

bool mf_origins_may_move (const MfSim *sim, int zone, int placer);
void mf_origins_pin_newborn (MfSim *sim, uint32_t slot);
void mf_origins_pin_offspring (MfSim *sim, const uint32_t *slots, const MfInheritance *inheritances, uint32_t count);
void mf_origins_pin_below (MfSim *sim, int node);

/* As the zone was last placed, in a level that keeps frames. */
MfFrame mf_origins_frame_of (const MfSim *sim, int zone);

/* A zone's origin, and the axes whose +Z is its `forward` and whose +Y is its `up`. */
MfStance mf_origins_stance_of (const MfSim *sim, const MfWorld *world);

void mf_origins_archive_stance (MfArchive *archive, MfStance *stance);
void mf_origins_archive_frames (MfSim *sim, MfArchive *archive);
