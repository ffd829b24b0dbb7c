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
  uint32_t number;  /* unique in the simulation; it goes into the ids of holds */
  int node;         /* the one that runs it */
  MfUseState label; /* for events */

  bool running;
  MfTriggerList triggers;
  MfCompletion completion;
  uint32_t next;    /* the first trigger that has not started */
  bool busy;        /* the trigger before that has not finished */
  int32_t due_tick; /* nothing happens before this */
  uint32_t held;    /* the parts that the game has not released */
  uint64_t started; /* how many triggers it has ever started */
};

/* Replaces whatever runs, whose callback is dropped. Nothing happens until it is advanced, at @tick or later. */
void mf_runner_start (MfRunner *runner, MfTriggerList triggers, MfCompletion completion, int32_t tick);
void mf_runner_cancel (MfRunner *runner);

/* Runs on until a trigger takes time, or nothing is left: a sequence that a callback starts runs in the same call. */
void mf_runner_advance (MfRunner *runner, MfSim *sim);

MfHoldId mf_runner_hold (MfRunner *runner, MfTriggerPart part);
uint32_t mf_hold_get_runner (MfHoldId hold);
bool mf_runner_release (MfRunner *runner, MfHoldId hold);

/* Passes how far it has come. Its owner passes whether it runs, and which triggers. */
void mf_runner_archive (MfRunner *runner, MfArchive *archive);
