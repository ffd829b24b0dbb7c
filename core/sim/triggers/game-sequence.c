/* Sequences that a game makes itself and runs on a node. */

#include "sim/sim.h"

#include "sim/triggers/trigger.h"

/* A callback that keeps starting sequences that take no time must not hang the tick. */
#define MOST_RESTARTS_A_TICK 64

static const char *
keep_text (MfSim *sim, const char *text, const char *otherwise)
{
  const char *kept = text != NULL ? mf_names_keep (&sim->memory, &sim->texts, text) : NULL;

  return kept != NULL ? kept : otherwise;
}

static void
keep_texts (MfSim *sim, MfTrigger *trigger)
{
  trigger->animation.name = keep_text (sim, trigger->animation.name, "");
  trigger->sound.file = keep_text (sim, trigger->sound.file, "");
  trigger->set_flag = keep_text (sim, trigger->set_flag, NULL);
  trigger->clear_flag = keep_text (sim, trigger->clear_flag, NULL);
  trigger->emit = keep_text (sim, trigger->emit, NULL);
}

/* Takes over @triggers, which are valid. */
static void
start (MfSim *sim, int node, MfTrigger *triggers, unsigned count, MfCompletion completion, int32_t tick)
{
  MfUse *use = &sim->uses.items[node];

  for (unsigned i = 0; i < count; i++)
    keep_texts (sim, &triggers[i]);
  mf_memory_free (&sim->memory, use->game_triggers);
  use->game_triggers = triggers;
  mf_runner_start (&use->runners[MF_RUNNER_GAME], (MfTriggerList){ triggers, count }, completion, tick);
  mf_bit_set_add (&sim->uses.running, use->runners[MF_RUNNER_GAME].number);
}

static MfTrigger
aim (MfTrigger trigger, int node)
{
  trigger.target = trigger.target == MF_NO_NODE ? node : trigger.target;
  return trigger;
}

void
mf_sim_run_sequence (MfSim *sim, int node, const MfTrigger *triggers, unsigned count, MfSequenceFunc done,
                     void *user_data)
{
  mf_return_if_fail (mf_sim_is_node (sim, node));
  mf_return_if_fail (triggers != NULL || count == 0);

  MF_STANDARD_ARITHMETIC;
  for (unsigned i = 0; i < count; i++)
    {
      MfTrigger trigger = aim (triggers[i], node);

      mf_return_if_fail (mf_trigger_is_valid (&trigger, sim));
    }

  MfTrigger *copies = mf_memory_resize (&sim->memory, NULL, count, sizeof *copies);
  if (copies == NULL)
    return;
  for (unsigned i = 0; i < count; i++)
    {
      copies[i] = aim (triggers[i], node);
      mf_sim_expect_changes (sim, copies[i].target, mf_trigger_changes (&copies[i]));
    }

  bool at_once = sim->uses.advancing == &sim->uses.items[node].runners[MF_RUNNER_GAME]
                 && sim->uses.restarts++ < MOST_RESTARTS_A_TICK;
  start (sim, node, copies, count, (MfCompletion){ done, user_data }, at_once ? sim->tick : sim->tick + 1);
}

MfBool
mf_sim_set_sequence_callback (MfSim *sim, int node, MfSequenceFunc done, void *user_data)
{
  mf_return_val_if_fail (mf_sim_is_node (sim, node), false);

  MfRunner *runner = &sim->uses.items[node].runners[MF_RUNNER_GAME];
  if (runner->running)
    runner->completion = (MfCompletion){ done, user_data };
  return runner->running;
}

void
mf_sim_cancel_sequence (MfSim *sim, int node)
{
  mf_return_if_fail (mf_sim_is_node (sim, node));

  mf_runner_cancel (&sim->uses.items[node].runners[MF_RUNNER_GAME]);
}

static void
archive_triggers (MfSim *sim, MfTrigger *triggers, unsigned count, MfArchive *archive)
{
  for (unsigned i = 0; i < count; i++)
    {
      MfTrigger *trigger = &triggers[i];

      mf_trigger_archive (trigger, archive, &sim->texts);
      trigger->animation.name = mf_archive_text (archive, trigger->animation.name, &sim->texts);
      trigger->sound.file = mf_archive_text (archive, trigger->sound.file, &sim->texts);
      mf_archive_doubles (archive, &trigger->sound.volume, 1, MF_LARGEST_NUMBER);
      mf_archive_expect (archive, mf_trigger_is_valid (trigger, sim)
                                      && !(mf_trigger_changes (trigger) & ~sim->nodes.items[trigger->target].changes));
    }
}

void
mf_game_sequence_archive (MfSim *sim, int node, MfArchive *archive)
{
  const size_t smallest_trigger = 128;
  MfUse *use = &sim->uses.items[node];
  MfRunner *runner = &use->runners[MF_RUNNER_GAME];

  if (mf_archive_boolean (archive, runner->running))
    {
      unsigned count = mf_archive_count (archive, runner->triggers.count, smallest_trigger);

      if (archive->reading)
        {
          MfTrigger *triggers = mf_memory_resize (&sim->memory, NULL, count, sizeof *triggers);

          if (triggers == NULL)
            {
              mf_archive_expect (archive, false);
              return;
            }
          start (sim, node, memset (triggers, 0, count * sizeof *triggers), count, (MfCompletion){ 0 }, 0);
        }
      archive_triggers (sim, use->game_triggers, count, archive);
      for (unsigned i = 0; i < count; i++)
        keep_texts (sim, &use->game_triggers[i]);
    }
  mf_runner_archive (runner, archive);
}
