/* Kill zones, life zones, and the volumes whose entering uses a node.
 *
 * The rules test every shape against every volume in every tick. Against a volume that stands still, a shape is instead
 * watched only at the tick where it will be acted on (kernels/look-ahead.c), and likewise against a kill zone that
 * keeps to a circuit. Other volumes that may move or be switched need every position in every tick (kernels/sweep.c).
 */

#pragma once

#include "sim/shapes/population.h"
#include "sim/storage/archive.h"
#include "sim/storage/wheel.h"
#include "sim/volumes/circuits.h"
#include "sim/volumes/tree.h"

typedef enum
{
  MF_ROLE_KILL,
  MF_ROLE_LIFE,
  MF_ROLE_SENSOR, /* a node waits for a shape to enter it */
  MF_ROLE_BARRIER,
} MfVolumeRole;

typedef struct
{
  int node;
  MfVolumeRole role;
  uint32_t layers;
  bool concerns_dying; /* a slow death does nothing to a shape that is dying */
  MfGeometry now;
  MfGeometry before;        /* as it stood a tick ago */
  const MfCircuit *circuit; /* or NULL */

  /* As it stands between two tests, for births. It is up to date while the stamp is the nodes'. */
  MfGeometry latest;
  uint64_t latest_stamp;

  /* Of a barrier: whether `now` differs from `before`, and twice the most that any point of it has moved. */
  bool has_changed;
  float travel;
} MfVolume;

/* Where a shape was a tick ago and is now. `way` is their difference, without the rounding of either. */
typedef struct
{
  float from[3], to[3], way[3];
} MfStep;

/* A shape that was born while a volume stood elsewhere than at the test before or after. For the shape's first test
 * this says whether it was inside "a tick before". */
typedef struct
{
  MfShapeId shape;
  uint32_t volume;
  bool inside;
} MfBirthNote;

/* Those that are tested together: the barriers, or all the others. */
typedef struct
{
  MF_ARRAY (MfVolume) all;
  MfNumbers sensors;
  MfNumbers moving_life_zones;
  MfNumbers moving;
  MfNumbers swept; /* those of the moving that have no circuit */
  MF_ARRAY (MfCircuit) circuits;
  MF_ARRAY (uint8_t) near_blocks; /* scratch, by block of the pose cache */
  MfVolumeTree still;             /* with the envelopes of circuits */
  bool still_concern_dying;
  uint32_t still_layers;

  MF_ARRAY (MfBirthNote) notes; /* in order of birth, then of volume */

  MfWheel watches;
  MF_ARRAY (uint16_t) watch_ticks; /* by slot; the low bits are enough, as no watch is a turn of the wheel ahead */
  MfNumbers due;
  int32_t next_test; /* the tick in which shapes are next tested */
} MfVolumes;

bool mf_volumes_init (MfSim *sim);
void mf_volumes_add (MfSim *sim, MfVolumes *volumes, int node, MfVolumeRole role);

/* Takes every volume from the nodes as they stand, and forgets all watches. */
void mf_volumes_reset (MfSim *sim, MfVolumes *volumes);

/* Sorts the volumes into those that stand still and those that may not. */
void mf_volumes_classify (MfSim *sim, MfVolumes *volumes);

void mf_volumes_archive (MfVolumes *volumes, MfArchive *archive);

/* Tests the shapes born before this tick. */
void mf_volumes_test (MfSim *sim);

/* The part of that which goes by the kernels. */
void mf_volumes_scan (MfSim *sim, MfVolumes *volumes);

/* Whether the volume acts on a shape that went straight between two points in this tick. */
bool mf_volume_acts (const MfVolume *volume, const float *from, const float *to);
bool mf_volume_acts_if (const MfVolume *volume, bool was_inside, const float *from, const float *to);
void mf_volumes_act (MfSim *sim, const MfVolume *volume, uint32_t slot);

/* Sets a geometry from a node as it stands. */
void mf_volumes_follow_node (MfSim *sim, int node, MfGeometry *geometry);

/* The ends of a shape's step in this tick, with the game's offset. */
void mf_volumes_locate (const MfSim *sim, uint32_t slot, float *from, float *to);

/* The step that a shape is seen to have made, with the game's offset. If @by is a kill zone, it ends just short of
 * that. */
MfStep mf_volumes_find_last_step (const MfSim *sim, uint32_t slot, int by);

static inline bool
mf_volume_turns (const MfVolume *volume)
{
  return volume->circuit != NULL && volume->circuit->degrees_a_tick != 0;
}

static inline bool
mf_volume_concerns (const MfVolume *volume, int layer, MfPhase phase)
{
  return (volume->layers >> layer & 1) && (volume->concerns_dying || phase != MF_PHASE_DYING);
}

static inline void
mf_volumes_watch_at (MfVolumes *volumes, uint32_t slot, int32_t tick)
{
  volumes->watch_ticks.items[slot] = (uint16_t) tick;
  mf_wheel_add (&volumes->watches, tick, slot);
}

/* Has a shape looked at in the next test, because it is new or its course has changed. */
static inline void
mf_volumes_watch (MfVolumes *volumes, const MfPopulation *population, uint32_t slot)
{
  if (volumes->still.count == 0
      || !mf_array_extend (population->memory, &volumes->watch_ticks, population->records.count))
    return;

  mf_volumes_watch_at (volumes, slot, MAX (volumes->next_test, mf_population_at (population, slot)->birth_tick + 1));
}
