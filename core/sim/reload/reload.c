/* A running game, or a saved one, takes an edited level. */

#include "sim/reload/transfer.h"

#include "level/level.h"
#include "level/reading/read.h"
#include "sim/state/snapshot.h"
#include "sim/state/state.h"

static bool
match_nodes (MfTransfer *transfer)
{
  const MfSim *source = transfer->source;
  int count = transfer->level->definition.node_count;

  transfer->node_after = mf_memory_new (transfer->scratch, int, source->definition->node_count);
  transfer->zone_after = mf_memory_new (transfer->scratch, int, source->definition->node_count);
  transfer->node_before = mf_memory_new (transfer->scratch, int, count);
  if (transfer->scratch->exhausted)
    return false;
  for (int node = 0; node < count; node++)
    transfer->node_before[node] = MF_NO_NODE;
  for (int node = 0; node < source->definition->node_count; node++)
    {
      int heir = mf_retired_heir (&source->retired, node);
      int after = mf_level_find_node (transfer->level, source->definition->nodes[heir].id);

      transfer->node_after[node] = after;
      transfer->is_unchanged &= after == heir;
      if (after != MF_NO_NODE)
        transfer->node_before[after] = heir;
    }
  transfer->is_unchanged &= count == source->retired.first;
  return true;
}

static bool
write_draft (MfTransfer *transfer, const MfPlan *plan, MfArchive *archive)
{
  static void (*const steps[]) (MfTransfer * transfer) = { mf_transfer_nodes, mf_transfer_uses, mf_transfer_spawning,
                                                           mf_transfer_shapes };
  MfSim *draft = transfer->draft = mf_sim_new_spare (transfer->source, plan);

  if (draft == NULL)
    return false;
  mf_sim_reset (draft, transfer->source->options.seed, transfer->source->tick);
  for (size_t i = 0; i < MF_N_ELEMENTS (steps) && !draft->memory.exhausted && !transfer->scratch->exhausted; i++)
    steps[i](transfer);
  return !transfer->scratch->exhausted && mf_state_write (draft, archive);
}

/* What no snapshot holds, and a running game keeps all the same. */
static void
keep_going (MfSim *sim, const MfSim *draft, double ticks_owed)
{
  sim->ticks_owed = ticks_owed;
  for (int node = 0; node < sim->retired.first; node++)
    {
      MfCompletion done = draft->uses.items[node].runners[MF_RUNNER_GAME].completion;

      mf_sim_set_sequence_callback (sim, node, done.func, done.data);
    }
}

static bool
carry_over (MfSim *sim, MfTransfer *transfer, MfProblems **losses, MfFailure *failure)
{
  const MfSim *source = transfer->source;
  double ticks_owed = source->ticks_owed;
  MfArchive archive = { .memory = transfer->scratch };

  if (source->definition->tick_rate != transfer->level->definition.tick_rate)
    return mf_fail (failure, MF_ERROR_SNAPSHOT_FOREIGN,
                    _ ("The level now has %d ticks a second, so a game that had %d cannot go on in it"),
                    transfer->level->definition.tick_rate, source->definition->tick_rate);
  if (source->memory.exhausted || !match_nodes (transfer))
    return mf_fail_for_memory (failure);

  MfPlan plan = mf_transfer_plan (transfer);

  if (transfer->scratch->exhausted || !write_draft (transfer, &plan, &archive)
      || (losses != NULL && (*losses = mf_copy_problems (&transfer->losses)) == NULL))
    return mf_fail_for_memory (failure);
  if (!mf_sim_replace (sim, &plan, &(MfSavedState){ archive.data, archive.used, source->options.capacity }, failure))
    return false;
  keep_going (sim, transfer->draft, ticks_owed);
  return true;
}

/* Such a snapshot does not tell the old level's rates from those set in play, and an edit of them must show. */
static void
assume_same_nodes (MfTransfer *transfer)
{
  MfSpawning *spawning = &transfer->source->spawning;
  const MfLevelDefinition *definition = &transfer->level->definition;

  for (uint32_t i = 0; i < spawning->spawners.count; i++)
    mf_rate_set (&spawning->spawners.items[i].rate, definition->nodes[spawning->spawners.items[i].node].rate);
  mf_rate_set (&spawning->creation, definition->creation_rate);
  mf_rate_set (&spawning->destruction, definition->destruction_rate);
  mf_report_warning (&transfer->losses, NULL,
                     _ ("The snapshot does not carry its level, so nodes are matched by their order, shapes are drawn "
                        "again from the new settings, and rates are the level’s."));
}

MfBool
mf_sim_reload (MfSim *sim, MfLevel *level, const void *snapshot, size_t size, MfProblems **losses, MfFailure *failure)
{
  if (losses != NULL)
    *losses = NULL;
  mf_return_val_if_fail (mf_sim_is_between_ticks (sim) && level != NULL, false);

  MF_STANDARD_ARITHMETIC;
  MF_SCRATCH MfMemory scratch = { sim->memory.allocator };
  MfTransfer transfer = { &scratch, { .memory = &scratch }, sim, level };
  bool is_guess = false;

  if (snapshot != NULL)
    transfer.source = mf_snapshot_start (sim, level, snapshot, size, &is_guess, failure);
  if (transfer.source == NULL)
    return false;
  transfer.is_unchanged = mf_state_fingerprint (transfer.source) == mf_level_get_fingerprint (level);
  if (is_guess)
    assume_same_nodes (&transfer);

  bool reloaded = carry_over (sim, &transfer, losses, failure);

  mf_sim_free (transfer.draft);
  if (transfer.source != sim)
    mf_sim_free (transfer.source);
  if (!reloaded && losses != NULL)
    {
      mf_problems_free (*losses);
      *losses = NULL;
    }
  return reloaded;
}
