/* Sequences that a game makes itself and runs on a node. */

#include "sim/sim.h"

#include "sim/triggers/trigger.h"

/* A callback that keeps starting sequences that take no time must not hang the tick. */
#define MOST_RESTARTS_A_TICK 64

static const char *
keep_text (MfSim *sim, const char *text, const char *otherwise)
{
  return text != NULL ? g_string_chunk_insert_const (sim->texts, text) : otherwise;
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
start (MfSim *sim, int node, MfTrigger *triggers, guint count, MfCompletion completion, gint32 tick)
{
  MfUse *use = &sim->uses.items[node];

  for (guint i = 0; i < count; i++)
    keep_texts (sim, &triggers[i]);
  g_free (use->game_triggers);
  use->game_triggers = triggers;
  mf_runner_start (&use->runners[MF_RUNNER_GAME], (MfTriggerList){ triggers, count }, completion, tick);
  mf_bit_set_add (&sim->uses.running, use->runners[MF_RUNNER_GAME].number);
}

void
mf_sim_run_sequence (MfSim *sim, int node, const MfTrigger *triggers, guint count, MfSequenceFunc done, void *user_data)
{
  g_return_if_fail (mf_sim_is_node (sim, node));
  g_return_if_fail (triggers != NULL || count == 0);

  g_autofree MfTrigger *copies = g_new (MfTrigger, count);
  for (guint i = 0; i < count; i++)
    {
      copies[i] = triggers[i];
      copies[i].target = triggers[i].target == MF_NO_NODE ? node : triggers[i].target;
      g_return_if_fail (mf_trigger_is_valid (&copies[i], sim));
    }
  for (guint i = 0; i < count; i++)
    mf_sim_expect_changes (sim, copies[i].target, mf_trigger_changes (&copies[i]));

  gboolean at_once = sim->uses.advancing == &sim->uses.items[node].runners[MF_RUNNER_GAME]
                     && sim->uses.restarts++ < MOST_RESTARTS_A_TICK;
  start (sim, node, g_steal_pointer (&copies), count, (MfCompletion){ done, user_data },
         at_once ? sim->tick : sim->tick + 1);
}

gboolean
mf_sim_set_sequence_callback (MfSim *sim, int node, MfSequenceFunc done, void *user_data)
{
  g_return_val_if_fail (mf_sim_is_node (sim, node), FALSE);

  MfRunner *runner = &sim->uses.items[node].runners[MF_RUNNER_GAME];
  if (runner->running)
    runner->completion = (MfCompletion){ done, user_data };
  return runner->running;
}

void
mf_sim_cancel_sequence (MfSim *sim, int node)
{
  g_return_if_fail (mf_sim_is_node (sim, node));

  mf_runner_cancel (&sim->uses.items[node].runners[MF_RUNNER_GAME]);
}

static void
archive_triggers (MfSim *sim, MfTrigger *triggers, guint count, MfArchive *archive)
{
  for (guint i = 0; i < count; i++)
    {
      MfTrigger *trigger = &triggers[i];

      mf_trigger_archive (trigger, archive, sim->texts);
      trigger->animation.name = mf_archive_text (archive, trigger->animation.name, sim->texts);
      trigger->sound.file = mf_archive_text (archive, trigger->sound.file, sim->texts);
      mf_archive_doubles (archive, &trigger->sound.volume, 1, MF_LARGEST_NUMBER);
      mf_archive_expect (archive, mf_trigger_is_valid (trigger, sim)
                                      && !(mf_trigger_changes (trigger) & ~sim->nodes.items[trigger->target].changes));
    }
}

void
mf_game_sequence_archive (MfSim *sim, int node, MfArchive *archive)
{
  const gsize smallest_trigger = 128;
  MfUse *use = &sim->uses.items[node];
  MfRunner *runner = &use->runners[MF_RUNNER_GAME];

  if (mf_archive_boolean (archive, runner->running))
    {
      guint count = mf_archive_count (archive, runner->triggers.count, smallest_trigger);

      if (archive->reading)
        start (sim, node, g_new0 (MfTrigger, count), count, (MfCompletion){ 0 }, 0);
      archive_triggers (sim, use->game_triggers, count, archive);
      for (guint i = 0; i < count; i++)
        keep_texts (sim, &use->game_triggers[i]);
    }
  mf_runner_archive (runner, archive);
}
