/* Use: the state machine, its condition and the flags. */

#include "sim/sim.h"

#include "sim/triggers/trigger.h"

bool
mf_uses_init (MfSim *sim)
{
  sim->uses.items = mf_memory_new (&sim->memory, MfUse, sim->definition->node_count);
  mf_bit_set_extend (&sim->memory, &sim->uses.running, sim->definition->node_count * MF_RUNNERS_A_NODE);
  return !sim->memory.exhausted;
}

void
mf_uses_reset (MfSim *sim)
{
  for (int node = 0; node < sim->definition->node_count; node++)
    {
      MfUse *use = &sim->uses.items[node];

      mf_memory_free (&sim->memory, use->game_triggers);
      *use = (MfUse){ 0 };
      for (int kind = 0; kind < MF_RUNNERS_A_NODE; kind++)
        use->runners[kind] = (MfRunner){ .number = node * MF_RUNNERS_A_NODE + kind, .node = node };
    }
  mf_bit_set_empty (&sim->uses.running);
  sim->uses.flags.count = 0;
}

/* Gives whether the flag is set, and where it stands or would. */
static bool
find_flag (const MfUses *uses, const char *name, uint32_t *place)
{
  *place = mf_array_bisect (&uses->flags, at, strcmp (uses->flags.items[at], name) < 0);
  return *place < uses->flags.count && strcmp (uses->flags.items[*place], name) == 0;
}

void
mf_sim_set_flag (MfSim *sim, const char *name, MfBool value)
{
  mf_return_if_fail (sim != NULL && name != NULL);

  __auto_type flags = &sim->uses.flags;
  uint32_t place;

  if (find_flag (&sim->uses, name, &place) == (value != 0))
    return;
  if (!value)
    memmove (&flags->items[place], &flags->items[place + 1], (--flags->count - place) * sizeof *flags->items);
  else if (mf_names_keep (&sim->memory, &sim->texts, name) != NULL)
    mf_array_insert (&sim->memory, flags, place, mf_names_keep (&sim->memory, &sim->texts, name));
}

MfBool
mf_sim_get_flag (const MfSim *sim, const char *name)
{
  mf_return_val_if_fail (sim != NULL && name != NULL, false);

  return find_flag (&sim->uses, name, &(uint32_t){ 0 });
}

static bool
condition_holds (MfSim *sim, int node)
{
  const MfUse *use = &sim->uses.items[node];

  if (use->vetoed || sim->definition->nodes[node].use == NULL)
    return !use->vetoed;

  const MfCondition *condition = &sim->definition->nodes[node].use->condition;
  uint32_t population = mf_sim_get_population (sim, sim->definition->nodes[node].use->condition_of);
  uint64_t stream = mf_sim_stream (sim, MF_STREAM_CHANCE, sim->nodes.items[node].id_hash);
  return mf_random_fraction (mf_random_at (stream, use->starts)) < condition->chance
         && population >= condition->min_population && population <= condition->max_population
         && (condition->node_enabled == MF_NO_NODE || mf_nodes_is_active (&sim->nodes, condition->node_enabled))
         && (condition->flag == NULL || mf_sim_get_flag (sim, condition->flag));
}

static void finish_state (MfSim *sim, int node, void *unused);

static void
run_list_of_state (MfSim *sim, int node)
{
  const MfUseDefinition *definition = sim->definition->nodes[node].use;
  MfUse *use = &sim->uses.items[node];
  MfRunner *runner = &use->runners[MF_RUNNER_USE];

  if (use->state == MF_USE_NONE)
    return;
  mf_runner_start (runner, definition != NULL ? definition->lists[use->state] : (MfTriggerList){ 0 },
                   (MfCompletion){ finish_state }, sim->tick);
  runner->label = use->state;
  mf_bit_set_add (&sim->uses.running, runner->number);
}

static void
enter_state (MfSim *sim, int node, MfUseState state)
{
  sim->uses.items[node].state = state;
  mf_events_report (sim, (MfEvent){ .kind = MF_EVENT_STATE, .node = node, .state = state });
  run_list_of_state (sim, node);
}

static void
finish_state (MfSim *sim, int node, void *unused)
{
  MfUseState state = sim->uses.items[node].state;

  if (state == MF_USE_START)
    enter_state (sim, node, condition_holds (sim, node) ? MF_USE_SUCCESS : MF_USE_FAILURE);
  else
    enter_state (sim, node, state == MF_USE_END ? MF_USE_NONE : MF_USE_END);
}

static void
advance_runner (MfSim *sim, MfRunner *runner)
{
  sim->uses.advancing = runner;
  sim->uses.restarts = 0;
  mf_runner_advance (runner, sim);
  sim->uses.advancing = NULL;
  if (!runner->running)
    mf_bit_set_remove (&sim->uses.running, runner->number);
}

static void
use_node (MfSim *sim, int node)
{
  MfUse *use = &sim->uses.items[node];

  if (use->state != MF_USE_NONE || use->last_start_tick == sim->tick || !mf_nodes_is_active (&sim->nodes, node))
    return;
  use->starts++;
  use->last_start_tick = sim->tick;
  enter_state (sim, node, MF_USE_START);
  advance_runner (sim, &use->runners[MF_RUNNER_USE]);
}

static MfRunner *
runner_by_number (const MfSim *sim, uint32_t number)
{
  return &sim->uses.items[number / MF_RUNNERS_A_NODE].runners[number % MF_RUNNERS_A_NODE];
}

void
mf_uses_run (MfSim *sim)
{
  for (int number = 0; (number = mf_bit_set_next (&sim->uses.running, number)) >= 0; number++)
    advance_runner (sim, runner_by_number (sim, number));
  for (uint32_t i = 0; i < sim->cues.inputs.count; i++)
    use_node (sim, (int) sim->cues.inputs.items[i]);
  for (int node = 0; (node = mf_bit_set_next (&sim->cues.called, node)) >= 0; node++)
    use_node (sim, node);
}

void
mf_sim_veto (MfSim *sim, int node, MfBool vetoed)
{
  mf_return_if_fail (mf_sim_is_node (sim, node));

  sim->uses.items[node].vetoed = vetoed != false;
}

void
mf_sim_hold (MfSim *sim, int node, uint32_t parts)
{
  mf_return_if_fail (mf_sim_is_node (sim, node));
  mf_return_if_fail ((parts & ~MF_HOLDABLE_PARTS) == 0);

  sim->uses.items[node].held_parts = parts;
}

MfBool
mf_sim_release (MfSim *sim, MfHoldId hold)
{
  mf_return_val_if_fail (sim != NULL, false);

  uint32_t number = mf_hold_get_runner (hold);
  return mf_sim_is_node (sim, (int) number / MF_RUNNERS_A_NODE)
         && mf_runner_release (runner_by_number (sim, number), hold);
}

static void
archive_flags (MfSim *sim, MfArchive *archive)
{
  const char *name;

  archive->part = "flags";
  for (uint32_t i = 0; i < sim->uses.flags.count; i++)
    mf_archive_text (archive, sim->uses.flags.items[i], NULL);

  /* The list ends with no name. */
  while ((name = mf_archive_text (archive, NULL, &sim->texts)) != NULL)
    mf_sim_set_flag (sim, name, true);
}

static bool
is_untouched (const MfUse *use)
{
  const MfRunner *game = &use->runners[MF_RUNNER_GAME];

  return use->starts == 0 && use->state == MF_USE_NONE && !use->vetoed && use->held_parts == 0 && !game->running
         && game->started == 0;
}

void
mf_uses_archive (MfSim *sim, MfArchive *archive)
{
  archive->part = "sequences";
  for (int node = 0; node < sim->definition->node_count; node++)
    {
      MfUse *use = &sim->uses.items[node];

      if (mf_archive_boolean (archive, is_untouched (use)) || archive->fault != NULL)
        continue;
      use->state = mf_archive_int (archive, use->state, MF_USE_NONE, MF_USE_END);
      mf_archive_u64 (archive, &use->starts);
      use->vetoed = mf_archive_boolean (archive, use->vetoed);
      use->held_parts = mf_archive_int (archive, (int32_t) use->held_parts, 0, MF_HOLDABLE_PARTS);
      if (archive->reading)
        run_list_of_state (sim, node);
      mf_runner_archive (&use->runners[MF_RUNNER_USE], archive);
      mf_game_sequence_archive (sim, node, archive);
    }
  archive_flags (sim, archive);
}
