/* Kill zones that may move, but so far only spin or stand. Their places are known ahead, so shapes are watched against
 * them as against still ones. Each is checked against its circuit in every tick, and swept from when it leaves it. */

#pragma once

#include "sim/volumes/geometry.h"

typedef struct
{
  /* It stood at `start` in `tick`, and turns about a line in the world. */
  int32_t tick;
  MfMatrix start;
  double pivot[3], axis[3];
  double degrees_a_tick; /* 0 for one that stands */
  double tolerance;      /* metres */

  /* For the kernels, where it turns. */
  MfGeometry envelope; /* a still volume that it never leaves */
  uint32_t step;       /* in 2^-32 turns a tick */
  float speed;         /* no point of it goes more metres in a tick */
  float slack;
} MfCircuit;

/* The circuit that a node's volume, which is at @geometry, will keep to if only one spin moves it. */
MfCircuit mf_circuit_foresee (MfSim *sim, int node, const MfGeometry *geometry);

bool mf_circuit_holds (const MfCircuit *circuit, const MfGeometry *geometry, int32_t tick);
