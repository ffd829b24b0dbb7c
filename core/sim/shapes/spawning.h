/* How shapes are born: rates, bursts, composites and the capacity. */

#pragma once

#include "sim/shapes/draws.h"
#include "sim/shapes/waves.h"

#include <mayfly/runtime.h>

/* Events a second, summed as whole millionths so that nothing drifts. */
typedef struct
{
  uint64_t millionths;
  uint64_t sum; /* below a million times the tick rate */
} MfRate;

/* The state of one spawn zone. */
typedef struct
{
  MfRate rate;
  uint64_t rate_stream;
  uint64_t rate_turns;      /* how often its rate has asked */
  uint64_t input_turns;     /* how often the game has */
  uint32_t smallest_family; /* the fewest shapes that a turn of it can make, if it makes any */
  uint32_t cursor;          /* a sequential composite's next member */
  int node;
  MfWaves waves;
} MfSpawner;

typedef struct MfTurns MfTurns;

/* How often one node's triggers have asked one zone. */
typedef struct
{
  uint32_t pair;
  uint64_t turns;
} MfBurstTurns;

typedef struct
{
  MF_ARRAY (MfSpawner) spawners; /* in document order */
  uint32_t *spawner_of;          /* by node */
  MfRate creation;
  uint64_t creation_turns;
  MfRate destruction;
  MF_ARRAY (MfBurstTurns) burst_turns; /* in order of their pairs */
  MfNumbers newborns;                  /* scratch: the slots of shapes that have a record and no life yet */
  MfNumbers requested;                 /* the zones that behaviours have asked in this tick */
  bool drops_reported;
  uint64_t wave_count;

  /* What is left in this tick: shapes to make, turns that make none, and repeats of waves to look at. */
  uint64_t births_left;
  uint64_t idle_turns_left;
  uint64_t repeats_left;

  /* Whether turns count as taken without making anything; or NULL. See analysis/glimpse.h. */
  bool (*leaves_out) (const MfTurns *turns, void *data);
  void *leaves_out_data;
} MfSpawning;

/* Some turns in a row of an enabled zone. */
struct MfTurns
{
  int zone;
  uint64_t stream;
  uint64_t first; /* the number of the first in the stream */
  uint32_t count;
  bool staggered;   /* they are spaced along their paths, so that fast streams do not clump */
  bool can_be_owed; /* at a limit that waits they stop, where others are skipped */

  /* What came of them. */
  uint32_t focal;   /* the slot of the last focal shape made, or MF_NO_SLOT */
  bool out_of_room; /* the zone's further turns in this tick would be dropped too */
};

void mf_rate_set (MfRate *rate, double per_second);
double mf_rate_get (const MfRate *rate);

bool mf_spawning_init (MfSim *sim);
void mf_spawning_reset (MfSim *sim);
void mf_spawning_archive (MfSim *sim, MfArchive *archive);

static inline MfSpawner *
mf_spawning_get (const MfSpawning *spawning, int zone)
{
  return &spawning->spawners.items[spawning->spawner_of[zone]];
}

void mf_spawning_begin_tick (MfSim *sim);

/* Step 4 of a tick: each zone's rate and waves, the creation rate, then what behaviours asked for. */
void mf_spawning_run (MfSim *sim);

/* The destruction rate, with which step 5 begins. */
void mf_spawning_run_destruction (MfSim *sim);

/* A burst that a trigger of the node @asker asks for. */
void mf_spawning_burst (MfSim *sim, int asker, int zone, uint32_t count);

/* One spawn that the game asks for. Gives the focal shape's slot, or MF_NO_SLOT. */
uint32_t mf_spawning_request (MfSim *sim, int zone);

uint64_t mf_spawning_stream (const MfSim *sim, MfStream source, int zone);

/* Gives how many turns were taken: all, unless they can be owed. */
uint32_t mf_spawning_take_turns (MfSim *sim, MfTurns *turns);

/* Moves the cursors of composites on as those turns would. */
void mf_spawning_move_cursors (MfSim *sim, const MfTurns *turns);

/* Counts spawns that @zone was asked for and that did not fit. */
void mf_spawning_drop (MfSim *sim, int zone, uint64_t count);

void mf_newborns_start_lives (MfSim *sim);
