/* Where the zones stand whose shapes go with them. */

#pragma once

#include "sim/storage/archive.h"

typedef struct
{
  float centre[3];
  float axes[4];
} MfStance;

typedef struct
{
  MfNumbers zones;

  /* By node, or NULL in a level without the feature. */
  MfStance *now;
  MfStance *tested; /* when shapes were last tested */
  MfStance *before; /* at the test before that */
  MfStance *shown;  /* between two ticks */
} MfCarriers;

bool mf_carriers_init (MfSim *sim);
void mf_carriers_reset (MfSim *sim);
void mf_carriers_archive (MfSim *sim, MfArchive *archive);

/* Brings `now` up to date. */
void mf_carriers_follow (MfSim *sim);

/* Around the part of a tick in which triggers move nodes. */
void mf_carriers_begin_tick (MfSim *sim);
void mf_carriers_end_moves (MfSim *sim);

/* Gives the stances at which to draw, by node. */
const MfStance *mf_carriers_blend (MfSim *sim, float blend);
