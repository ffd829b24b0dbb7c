/* Use: the state machine, its condition and the flags. */

#include "sim/sim.h"

#include "sim/triggers/trigger.h"

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (a, b);
}

void
mf_uses_init (MfSim *sim)
{
  sim->uses.items = g_new0 (MfUse, sim->definition->node_count);
  sim->uses.flags = g_tree_new (compare_names);
  mf_bit_set_extend (&sim->uses.running, sim->definition->node_count * MF_RUNNERS_A_NODE);
}

void
mf_uses_reset (MfSim *sim)
{
  for (int node = 0; node < sim->definition->node_count; node++)
    {
      MfUse *use = &sim->uses.items[node];

      g_free (use->game_triggers);
      *use = (MfUse){ 0 };
      for (int kind = 0; kind < MF_RUNNERS_A_NODE; kind++)
        use->runners[kind] = (MfRunner){ .number = node * MF_RUNNERS_A_NODE + kind, .node = node };
    }
  mf_bit_set_empty (&sim->uses.running);
  g_tree_remove_all (sim->uses.flags);
}

void
mf_uses_free (MfSim *sim)
{
  for (int node = 0; node < sim->definition->node_count; node++)
    g_free (sim->uses.items[node].game_triggers);
  g_free (sim->uses.items);
  mf_array_free (&sim->uses.running);
  g_tree_unref (sim->uses.flags);
}

gsize
mf_uses_memory (const MfSim *sim)
{
  return sim->definition->node_count * sizeof (MfUse) + mf_array_bytes (&sim->uses.running);
}

/* A cleared flag keeps its entry, so that setting it again allocates nothing. */
void
mf_sim_set_flag (MfSim *sim, const char *name, gboolean value)
{
  g_return_if_fail (sim != NULL && name != NULL);

  g_tree_insert (sim->uses.flags, g_string_chunk_insert_const (sim->texts, name), GINT_TO_POINTER (value != FALSE));
}

gboolean
mf_sim_get_flag (const MfSim *sim, const char *name)
{
  g_return_val_if_fail (sim != NULL && name != NULL, FALSE);

  return g_tree_lookup (sim->uses.flags, name) != NULL;
}

static gboolean
condition_holds (MfSim *sim, int node)
{
  const MfUse *use = &sim->uses.items[node];
  guint32 population = sim->population.counts.population;

  if (use->vetoed || sim->definition->nodes[node].use == NULL)
    return !use->vetoed;

  const MfCondition *condition = &sim->definition->nodes[node].use->condition;
  guint64 stream = mf_sim_stream (sim, MF_STREAM_CHANCE, sim->nodes.items[node].id_hash);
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
runner_by_number (const MfSim *sim, guint32 number)
{
  return &sim->uses.items[number / MF_RUNNERS_A_NODE].runners[number % MF_RUNNERS_A_NODE];
}

void
mf_uses_run (MfSim *sim)
{
  for (int number = 0; (number = mf_bit_set_next (&sim->uses.running, number)) >= 0; number++)
    advance_runner (sim, runner_by_number (sim, number));
  for (guint32 i = 0; i < sim->cues.inputs.count; i++)
    use_node (sim, (int) sim->cues.inputs.items[i]);
  for (int node = 0; (node = mf_bit_set_next (&sim->cues.called, node)) >= 0; node++)
    use_node (sim, node);
}

void
mf_sim_veto (MfSim *sim, int node, gboolean vetoed)
{
  g_return_if_fail (mf_sim_is_node (sim, node));

  sim->uses.items[node].vetoed = vetoed != FALSE;
}

void
mf_sim_hold (MfSim *sim, int node, guint32 parts)
{
  g_return_if_fail (mf_sim_is_node (sim, node));
  g_return_if_fail ((parts & ~MF_HOLDABLE_PARTS) == 0);

  sim->uses.items[node].held_parts = parts;
}

gboolean
mf_sim_release (MfSim *sim, MfHoldId hold)
{
  g_return_val_if_fail (sim != NULL, FALSE);

  guint32 number = mf_hold_get_runner (hold);
  return mf_sim_is_node (sim, (int) number / MF_RUNNERS_A_NODE)
         && mf_runner_release (runner_by_number (sim, number), hold);
}

static void
archive_flags (MfSim *sim, MfArchive *archive)
{
  const char *name;

  archive->part = "flags";
  for (GTreeNode *flag = g_tree_node_first (sim->uses.flags); flag != NULL; flag = g_tree_node_next (flag))
    if (g_tree_node_value (flag) != NULL)
      mf_archive_text (archive, g_tree_node_key (flag), sim->texts);

  /* The list ends with no name. */
  while ((name = mf_archive_text (archive, NULL, sim->texts)) != NULL)
    mf_sim_set_flag (sim, name, TRUE);
}

static gboolean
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
      use->held_parts = mf_archive_int (archive, (gint32) use->held_parts, 0, MF_HOLDABLE_PARTS);
      if (archive->reading)
        run_list_of_state (sim, node);
      mf_runner_archive (&use->runners[MF_RUNNER_USE], archive);
      mf_game_sequence_archive (sim, node, archive);
    }
  archive_flags (sim, archive);
}
