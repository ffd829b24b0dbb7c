/* The sequence runner: consumes a list of triggers in order, waits for each, and says when the list is done.
 *
 * It knows nothing of use states or of the game; both are built on its completion callback. */

#pragma once

#include "sim/storage/archive.h"

#include <mayfly/tools/definitions.h>

typedef struct MfRunner MfRunner;

typedef struct
{
  MfSequenceFunc func;
  void *data;
} MfCompletion;

struct MfRunner
{
  guint32 number;   /* unique in the simulation; it goes into the ids of holds */
  int node;         /* the one that runs it */
  MfUseState label; /* for events */

  gboolean running;
  MfTriggerList triggers;
  MfCompletion completion;
  guint32 next;    /* the first trigger that has not started */
  gboolean busy;   /* the trigger before that has not finished */
  gint32 due_tick; /* nothing happens before this */
  guint32 held;    /* the parts that the game has not released */
  guint64 started; /* how many triggers it has ever started */
};

/* Replaces whatever runs, whose callback is dropped. Nothing happens until it is advanced, at @tick or later. */
void mf_runner_start (MfRunner *runner, MfTriggerList triggers, MfCompletion completion, gint32 tick);
void mf_runner_cancel (MfRunner *runner);

/* Runs on until a trigger takes time, or nothing is left: a sequence that a callback starts runs in the same call. */
void mf_runner_advance (MfRunner *runner, MfSim *sim);

MfHoldId mf_runner_hold (MfRunner *runner, MfTriggerPart part);
guint32 mf_hold_get_runner (MfHoldId hold);
gboolean mf_runner_release (MfRunner *runner, MfHoldId hold);

/* Passes how far it has come. Its owner passes whether it runs, and which triggers. */
void mf_runner_archive (MfRunner *runner, MfArchive *archive);
