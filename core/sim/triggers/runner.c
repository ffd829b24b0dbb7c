/* The sequence runner. */

#include "sim/sim.h"

#include "sim/triggers/trigger.h"

/* A hold's id is the number of its trigger, then of its runner, then its part's bit. */
#define PART_BITS 3
#define RUNNER_BITS 16

MF_STATIC_ASSERT (MF_HOLDABLE_PARTS < 1 << PART_BITS);

void
mf_runner_cancel (MfRunner *runner)
{
  *runner = (MfRunner){ .number = runner->number, .node = runner->node, .started = runner->started };
}

void
mf_runner_start (MfRunner *runner, MfTriggerList triggers, MfCompletion completion, int32_t tick)
{
  mf_runner_cancel (runner);
  runner->running = true;
  runner->triggers = triggers;
  runner->completion = completion;
  runner->due_tick = tick;
}

static void
report (const MfRunner *runner, MfSim *sim, MfEventKind kind)
{
  int place = (int) runner->next - 1;

  if (sim->events.kinds & kind)
    mf_events_report (sim, (MfEvent){ .kind = kind,
                                      .node = runner->node,
                                      .state = runner->label,
                                      .trigger = place,
                                      .duration = mf_trigger_get_duration (&runner->triggers.items[place]) });
}

static void
start_next_trigger (MfRunner *runner, MfSim *sim)
{
  const MfTrigger *trigger = &runner->triggers.items[runner->next++];

  runner->busy = true;
  runner->started++;
  runner->due_tick = mf_tick_after (sim->tick, mf_ticks (mf_trigger_get_duration (trigger), sim->tick_rate));
  report (runner, sim, MF_EVENT_TRIGGER_STARTED);
  mf_trigger_start_parts (trigger, runner, sim);
}

static void
complete (MfRunner *runner, MfSim *sim)
{
  /* Taken before the call, because the callback may start the next sequence on this runner. */
  MfCompletion done = runner->completion;

  mf_runner_cancel (runner);
  if (done.func != NULL)
    done.func (sim, runner->node, done.data);
}

void
mf_runner_advance (MfRunner *runner, MfSim *sim)
{
  while (runner->running && runner->due_tick <= sim->tick && runner->held == 0)
    {
      if (runner->busy)
        report (runner, sim, MF_EVENT_TRIGGER_FINISHED);
      runner->busy = false;

      if (runner->next < runner->triggers.count)
        start_next_trigger (runner, sim);
      else
        complete (runner, sim);
    }
}

static MfHoldId
hold_id (const MfRunner *runner, uint32_t part)
{
  return (runner->started << RUNNER_BITS | runner->number) << PART_BITS | part;
}

MfHoldId
mf_runner_hold (MfRunner *runner, MfTriggerPart part)
{
  runner->held |= part;
  return hold_id (runner, part);
}

uint32_t
mf_hold_get_runner (MfHoldId hold)
{
  return hold >> PART_BITS & ((1u << RUNNER_BITS) - 1);
}

bool
mf_runner_release (MfRunner *runner, MfHoldId hold)
{
  uint32_t part = hold & MF_HOLDABLE_PARTS;

  if (hold != hold_id (runner, part) || !(runner->held & part))
    return false;
  runner->held &= ~part;
  return true;
}

void
mf_runner_archive (MfRunner *runner, MfArchive *archive)
{
  mf_archive_u64 (archive, &runner->started);
  if (!runner->running)
    return;

  runner->next = mf_archive_int (archive, (int32_t) runner->next, 0, (int32_t) runner->triggers.count);
  runner->busy = mf_archive_boolean (archive, runner->busy);
  runner->due_tick = mf_archive_int (archive, runner->due_tick, 0, MF_NEVER);
  runner->held = mf_archive_int (archive, (int32_t) runner->held, 0, MF_HOLDABLE_PARTS);
  mf_archive_expect (archive, runner->busy == (runner->next > 0));
}
