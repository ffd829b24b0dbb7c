/* The checkpoints of one run, kept within a budget. One thread adds them; any may look them up. */

#pragma once

#include <mayfly/tools/inspection.h>

typedef struct
{
  GMutex lock;
  GPtrArray *entries; /* in order of tick */
  gsize size;
  gsize budget;
  double bytes_per_shape; /* of the last one made */
} MfCheckpointStore;

void mf_checkpoint_store_init (MfCheckpointStore *store, gsize budget);
void mf_checkpoint_store_clear (MfCheckpointStore *store);
gsize mf_checkpoint_store_get_size (MfCheckpointStore *store);

/* Keeps the moment of @sim if one is due there, spacing them so that the budget lasts until @last_tick. */
void mf_checkpoint_store_offer (MfCheckpointStore *store, MfSim *sim, gint64 last_tick);

/* Takes @sim to the latest checkpoint from @earliest to @latest. Returns FALSE if there is none. */
gboolean mf_checkpoint_store_restore (MfCheckpointStore *store, MfSim *sim, gint64 earliest, gint64 latest);
