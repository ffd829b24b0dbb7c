/* How shapes are born: rates, bursts, composites and the capacity. */

#pragma once

#include "sim/storage/archive.h"

#include <mayfly/mayfly.h>

/* Events a second, summed as whole millionths so that nothing drifts. */
typedef struct
{
  guint64 millionths;
  guint64 sum; /* below a million times the tick rate */
} MfRate;

/* The state of one spawn zone. */
typedef struct
{
  MfRate rate;
  guint64 rate_stream;
  guint64 rate_turns;      /* how often its rate has asked */
  guint64 input_turns;     /* how often the game has */
  guint32 smallest_family; /* the fewest shapes that a turn of it can make, if it makes any */
  guint32 cursor;          /* a sequential composite's next member */
  int node;
} MfSpawner;

typedef struct
{
  MF_ARRAY (MfSpawner) spawners; /* in document order */
  guint32 *spawner_of;           /* by node */
  MfRate creation;
  guint64 creation_turns;
  MfRate destruction;
  GTree *burst_turns;  /* how often each node's triggers have asked each zone */
  MfNumbers newborns;  /* scratch: the slots of shapes that have a record and no life yet */
  MfNumbers requested; /* the zones that behaviours have asked in this tick */
  gboolean drops_reported;

  /* What is left in this tick: shapes to make, and turns that make none. */
  guint64 births_left;
  guint64 idle_turns_left;
} MfSpawning;

void mf_rate_set (MfRate *rate, double per_second);
double mf_rate_get (const MfRate *rate);

void mf_spawning_init (MfSim *sim);
void mf_spawning_reset (MfSim *sim);
void mf_spawning_free (MfSpawning *spawning);
gsize mf_spawning_memory (const MfSim *sim);
void mf_spawning_archive (MfSim *sim, MfArchive *archive);

static inline MfSpawner *
mf_spawning_get (const MfSpawning *spawning, int zone)
{
  return &spawning->spawners.items[spawning->spawner_of[zone]];
}

void mf_spawning_begin_tick (MfSim *sim);

/* Step 4 of a tick: the zones' rates, the creation rate, then what behaviours asked for. */
void mf_spawning_run_rates (MfSim *sim);

/* Step 5: the destruction rate, then the limit. */
void mf_spawning_run_destruction (MfSim *sim);

/* A burst that a trigger of the node @asker asks for. */
void mf_spawning_burst (MfSim *sim, int asker, int zone, guint32 count);

/* One spawn that the game asks for. Gives the focal shape's slot, or MF_NO_SLOT. */
guint32 mf_spawning_request (MfSim *sim, int zone);
