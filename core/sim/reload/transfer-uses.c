/* Carries over running sequences, flags, and what `on` entries have counted. */

#include "sim/reload/transfer.h"

#include "sim/triggers/trigger.h"

static void
transfer_runner (MfTransfer *transfer, const MfRunner *old, MfRunner *runner, MfTriggerList triggers)
{
  MfRunner own = *runner;

  *runner = *old;
  runner->number = own.number;
  runner->node = own.node;
  runner->triggers = triggers;

  /* The ids that the game has of its holds name the runner by its number. */
  if (old->held != 0 && old->number != own.number)
    {
      runner->held = 0;
      mf_transfer_lose (transfer, old->node,
                        _ ("What the game held on “%s” is released: the node has another number."));
    }
}

/* It fits if the list still has a trigger in the place of the running one, and with the same parts. */
static void
transfer_use_sequence (MfTransfer *transfer, const MfUse *old, int node)
{
  const MfUseDefinition *definition = transfer->draft->definition->nodes[node].use;
  const MfRunner *runner = &old->runners[MF_RUNNER_USE];
  MfTriggerList triggers = definition != NULL ? definition->lists[old->state] : (MfTriggerList){ 0 };
  MfUse *use = &transfer->draft->uses.items[node];

  if (runner->next == 0
      || (runner->next <= triggers.count
          && triggers.items[runner->next - 1].parts == runner->triggers.items[runner->next - 1].parts))
    {
      use->state = old->state;
      transfer_runner (transfer, runner, &use->runners[MF_RUNNER_USE], triggers);
    }
  else
    mf_transfer_lose (transfer, runner->node, _ ("The sequence of “%s” is stopped: its running trigger has changed."));
}

static void
transfer_game_sequence (MfTransfer *transfer, const MfRunner *old, int node)
{
  MfSim *draft = transfer->draft;
  MfTrigger *triggers = mf_memory_new (transfer->scratch, MfTrigger, old->triggers.count);

  if (triggers == NULL)
    return;
  for (unsigned i = 0; i < old->triggers.count; i++)
    {
      triggers[i] = old->triggers.items[i];
      triggers[i].target = mf_transfer_node (transfer, triggers[i].target);
      triggers[i].use_node = mf_transfer_node (transfer, triggers[i].use_node);
      if (!mf_trigger_is_valid (&triggers[i], draft)
          || (triggers[i].use_node == MF_NO_NODE) != (old->triggers.items[i].use_node == MF_NO_NODE))
        {
          mf_transfer_lose (transfer, old->node,
                            _ ("The game’s sequence on “%s” is stopped: a node that it needs is gone."));
          return;
        }
    }
  draft->uses.items[node].game_triggers = triggers;
  transfer_runner (transfer, old, &draft->uses.items[node].runners[MF_RUNNER_GAME],
                   (MfTriggerList){ triggers, old->triggers.count });
}

static void
transfer_use (MfTransfer *transfer, int before)
{
  const MfUse *old = &transfer->source->uses.items[before];
  int node = transfer->node_after[before];

  if (node == MF_NO_NODE)
    {
      if (old->state != MF_USE_NONE || old->runners[MF_RUNNER_GAME].running)
        mf_transfer_lose (transfer, before, _ ("The sequence of “%s” is stopped: the node is gone."));
      return;
    }

  MfUse *use = &transfer->draft->uses.items[node];

  use->starts = old->starts;
  use->vetoed = old->vetoed;
  use->held_parts = old->held_parts;
  for (int kind = 0; kind < MF_RUNNERS_A_NODE; kind++)
    use->runners[kind].started = old->runners[kind].started;
  if (old->state != MF_USE_NONE)
    transfer_use_sequence (transfer, old, node);
  if (old->runners[MF_RUNNER_GAME].running)
    transfer_game_sequence (transfer, &old->runners[MF_RUNNER_GAME], node);
}

/* The node that a counter, or an entry about a part of the level, watches. */
static int
find_watched (const MfCue *cue)
{
  return cue->on->kind == MF_ON_ENTER     ? cue->on->enter
         : cue->on->kind == MF_ON_CLEARED ? cue->extra->cleared
                                          : cue->extra->of;
}

/* Entries of one node that watch the same thing in the same way are paired in order. Both lists are by node. */
static void
transfer_cues (MfTransfer *transfer, const MfCue *before, uint32_t before_count, MfCue *after, uint32_t after_count)
{
  const struct
  {
    uint32_t count;
  } list = { after_count };
  bool *is_paired = mf_memory_new (transfer->scratch, bool, after_count);

  for (const MfCue *old = before; is_paired != NULL && (uint32_t) (old - before) < before_count; old++)
    {
      int node = transfer->node_after[old->node], watched = transfer->node_after[find_watched (old)];

      for (uint32_t i = mf_array_bisect (&list, at, after[at].node < node); i < after_count && after[i].node == node;
           i++)
        if (!is_paired[i] && after[i].on->kind == old->on->kind && find_watched (&after[i]) == watched)
          {
            is_paired[i] = true;
            after[i].was_met = old->was_met;
            if (old->on->kind == MF_ON_ENTER)
              after[i].carried = old->carried + transfer->source->cues.by_volume[old->on->enter].entered;
            break;
          }
    }
}

void
mf_transfer_uses (MfTransfer *transfer)
{
  const MfSim *source = transfer->source;
  const MfCues *before = &source->cues;
  MfSim *draft = transfer->draft;
  MfCues *after = &draft->cues;

  for (int node = 0; node < source->retired.first; node++)
    transfer_use (transfer, node);
  for (uint32_t i = 0; i < source->uses.flags.count; i++)
    mf_sim_set_flag (draft, source->uses.flags.items[i], true);

  after->last_population = before->last_population;
  for (uint32_t i = 0; i < before->next_inputs.count; i++)
    if (transfer->node_after[before->next_inputs.items[i]] != MF_NO_NODE)
      mf_sim_use (draft, transfer->node_after[before->next_inputs.items[i]]);
  for (int node = 0; (node = mf_bit_set_next (&before->next_called, node)) >= 0; node++)
    if (transfer->node_after[node] != MF_NO_NODE)
      mf_cues_call (after, transfer->node_after[node]);
  transfer_cues (transfer, before->counters.items, before->counters.count, after->counters.items,
                 after->counters.count);
  transfer_cues (transfer, before->part_crossings.items, before->part_crossings.count, after->part_crossings.items,
                 after->part_crossings.count);
}
