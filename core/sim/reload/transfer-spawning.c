/* Carries over rates, waves, and how far each stream of draws has come, so that no spawn is made twice. */

#include "sim/reload/transfer.h"

/* Returns false if the edit overrules a rate that a trigger or the game had set. */
static bool
transfer_rate (MfRate old, double written_before, MfRate *rate)
{
  MfRate rest;

  mf_rate_set (&rest, written_before);
  rate->sum = old.sum;
  if (rate->millionths == rest.millionths)
    rate->millionths = old.millionths;
  return rate->millionths == old.millionths || old.millionths == rest.millionths;
}

static void
transfer_spawner (MfTransfer *transfer, MfSpawner *spawner)
{
  const MfSim *source = transfer->source;
  MfSim *draft = transfer->draft;
  int zone = spawner->node, before = transfer->node_before[zone];
  const MfSpawner *old = mf_sim_is_spawn_zone (source, before) ? mf_spawning_get (&source->spawning, before) : NULL;

  if (!mf_waves_take_over (draft, zone, source, old != NULL ? before : MF_NO_NODE))
    mf_transfer_lose (transfer, before, _ ("Spawns that “%s” still owed are dropped: their wave has changed."));
  if (old == NULL)
    return;
  if (!transfer_rate (old->rate, source->definition->nodes[before].rate, &spawner->rate))
    mf_transfer_lose (transfer, before, _ ("The rate of “%s” had been set in play, and is now the edited level’s."));
  spawner->rate_turns = old->rate_turns;
  spawner->input_turns = old->input_turns;
  spawner->cursor = old->cursor % MAX (draft->definition->nodes[zone].members.count, 1);
}

static void
transfer_burst_turns (MfTransfer *transfer)
{
  const MfSpawning *before = &transfer->source->spawning;
  const uint32_t node_count = transfer->source->retired.first;
  __auto_type list = &transfer->draft->spawning.burst_turns;

  for (uint32_t i = 0; i < before->burst_turns.count; i++)
    {
      MfBurstTurns turns = before->burst_turns.items[i];
      uint32_t asker = turns.pair >> 16, zone = turns.pair & UINT16_MAX;

      if (asker >= node_count || zone >= node_count || transfer->node_after[asker] == MF_NO_NODE
          || transfer->node_after[zone] == MF_NO_NODE)
        continue;
      turns.pair = (uint32_t) transfer->node_after[asker] << 16 | transfer->node_after[zone];

      uint32_t place = mf_array_bisect (list, at, list->items[at].pair < turns.pair);
      mf_array_insert (&transfer->draft->memory, list, place, turns);
    }
}

void
mf_transfer_spawning (MfTransfer *transfer)
{
  const MfSim *source = transfer->source;
  MfSim *draft = transfer->draft;
  MfSpawning *spawning = &draft->spawning;

  for (uint32_t i = 0; i < spawning->spawners.count && spawning->spawners.items[i].node < draft->retired.first; i++)
    transfer_spawner (transfer, &spawning->spawners.items[i]);
  for (int zone = 0; zone < source->definition->node_count; zone++)
    if (transfer->node_after[zone] != MF_NO_NODE)
      draft->tallies.by_zone[transfer->node_after[zone]].has_spawned |=
          source->tallies.by_zone[zone].has_spawned || source->tallies.by_zone[zone].born > 0;

  bool keeps_rates = transfer_rate (source->spawning.creation, source->definition->creation_rate, &spawning->creation);

  keeps_rates &=
      transfer_rate (source->spawning.destruction, source->definition->destruction_rate, &spawning->destruction);
  if (!keeps_rates)
    mf_report_warning (&transfer->losses, NULL,
                       _ ("The creation or destruction rate had been set in play, and is now the edited level’s."));
  spawning->creation_turns = source->spawning.creation_turns;
  draft->deaths.destructions = source->deaths.destructions;
  transfer_burst_turns (transfer);
}
