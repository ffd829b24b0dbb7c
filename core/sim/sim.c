/* A simulation's life, and the order of a tick. */

#include "sim/sim.h"

#include "level/level.h"
#include "sim/state/snapshot.h"

MfSimOptions
mf_sim_options_default (const MfLevel *level)
{
  mf_return_val_if_fail (level != NULL, (MfSimOptions){ 0 });

  return (MfSimOptions){
    .seed = mf_level_get_definition (level)->seed,
    .capacity = MF_DEFAULT_CAPACITY,
    .prewarm = true,
    .max_catch_up = 0.25,
  };
}

static bool
init_parts (MfSim *sim)
{
  sim->population.memory = &sim->memory;
  mf_deaths_init (sim);
  return mf_nodes_init (&sim->nodes, &sim->memory, sim->definition) && mf_cues_init (sim) && mf_uses_init (sim)
         && mf_recipes_init (sim) && mf_spawning_init (sim) && mf_volumes_init (sim) && mf_waves_init (sim)
         && mf_tallies_init (sim) && mf_limits_init (sim) && mf_offspring_init (sim) && mf_routes_init (sim)
         && mf_carriers_init (sim) && mf_barriers_init (sim);
}

bool
mf_sim_init (MfSim *sim, const MfPlan *plan, const MfSimOptions *options)
{
  sim->level = mf_level_ref (plan->level);
  sim->tick_rate = plan->level->definition.tick_rate;
  sim->options = *options;
  sim->kernels = mf_kernels_choose ();
  sim->events.kinds = options->events;
  return mf_retired_init (sim, plan) && init_parts (sim);
}

MfSim *
mf_sim_new_spare (const MfSim *like, const MfPlan *plan)
{
  MfSim *sim = mf_memory_new_owner (&like->memory.allocator, sizeof *sim);

  if (sim != NULL && mf_sim_init (sim, plan, &(MfSimOptions){ 0 }))
    mf_behaviours_copy_registered (sim, like);
  if (sim == NULL || !sim->memory.exhausted)
    return sim;
  mf_sim_free (sim);
  return NULL;
}

MfSim *
mf_sim_new (MfLevel *level, const MfSimOptions *options)
{
  mf_return_val_if_fail (level != NULL, NULL);
  mf_return_val_if_fail (options == NULL || (options->capacity <= MF_CAPACITY_MAX && options->max_catch_up >= 0), NULL);

  MF_STANDARD_ARITHMETIC;
  MfSim *sim = mf_memory_new_owner (&level->memory.allocator, sizeof *sim);

  if (sim == NULL)
    return NULL;

  MfPlan plan = mf_plan_for (level);
  MfSimOptions chosen = options != NULL ? *options : mf_sim_options_default (level);

  if (mf_sim_init (sim, &plan, &chosen))
    mf_sim_restart (sim, sim->options.seed);
  if (!sim->memory.exhausted)
    return sim;
  mf_sim_free (sim);
  return NULL;
}

void
mf_sim_free (MfSim *sim)
{
  if (sim == NULL)
    return;
  mf_return_if_fail (mf_sim_is_between_ticks (sim));

  mf_level_unref (sim->level);
  mf_memory_clear (&sim->memory);
}

size_t
mf_sim_get_memory (const MfSim *sim)
{
  mf_return_val_if_fail (sim != NULL, 0);

  return sim->memory.bytes;
}

MfBool
mf_sim_is_out_of_memory (const MfSim *sim)
{
  mf_return_val_if_fail (sim != NULL, false);

  return sim->memory.exhausted;
}

void
mf_sim_reset (MfSim *sim, uint32_t seed, int32_t tick)
{
  sim->memory.exhausted = false;
  sim->options.seed = seed;
  sim->tick = tick;
  sim->ticks_owed = 0;

  mf_nodes_reset (&sim->nodes);
  mf_cues_reset (sim);
  mf_uses_reset (sim);
  mf_origins_place_zones (sim);
  mf_carriers_reset (sim);
  mf_spawning_reset (sim);
  mf_waves_reset (sim);
  mf_tallies_reset (sim);
  mf_limits_reset (&sim->limits);
  mf_offspring_reset (&sim->broods);
  mf_arcs_empty (&sim->arcs);
  mf_population_empty (&sim->population);
  mf_deaths_empty (&sim->deaths);
  mf_volumes_reset (sim, &sim->volumes);
  mf_barriers_reset (sim);
  mf_behaviours_empty (&sim->behaviours);
  sim->offsets.list.count = 0;
  sim->events.queue.count = sim->events.taken = 0;
  mf_pose_cache_empty (&sim->poses);
  mf_index_forget (&sim->index);
}

void
mf_sim_restart (MfSim *sim, uint32_t seed)
{
  mf_return_if_fail (mf_sim_is_between_ticks (sim));

  MF_STANDARD_ARITHMETIC;
  uint32_t kinds = sim->events.kinds;
  MfPlan plan = mf_plan_for (sim->level);
  bool is_plain = !mf_retired_any (sim) || mf_sim_replace (sim, &plan, NULL, NULL);

  mf_sim_reset (sim, seed, 0);
  sim->memory.exhausted |= !is_plain;
  sim->events.kinds = 0;
  if (sim->options.prewarm)
    mf_sim_run_to (sim, mf_ticks (sim->definition->prewarm, sim->tick_rate));
  sim->events.kinds = kinds;
}

void
mf_sim_follow_nodes (MfSim *sim)
{
  mf_nodes_forget_derived (&sim->nodes);
  mf_origins_place_zones (sim);
  mf_carriers_reset (sim);
  mf_volumes_reset (sim, &sim->volumes);
  mf_barriers_reset (sim);
}

void
mf_sim_expect_changes (MfSim *sim, int node, uint8_t changes)
{
  uint8_t unforeseen = changes & ~sim->nodes.items[node].changes;

  if (unforeseen == 0)
    return;
  if (unforeseen & MF_NODE_MOVES)
    mf_origins_pin_below (sim, node);
  mf_nodes_expect_changes (&sim->nodes, node, changes);
  mf_origins_place_zones (sim);
  mf_volumes_classify (sim, &sim->volumes);
  mf_volumes_classify (sim, &sim->barriers.volumes);
}

static void
run_nodes (MfSim *sim)
{
  mf_cues_begin_tick (sim);
  mf_nodes_advance (&sim->nodes, sim->tick);
  mf_carriers_begin_tick (sim);
  mf_uses_run (sim);
  mf_carriers_end_moves (sim);
}

static void
update_shapes (MfSim *sim)
{
  sim->stage = MF_STAGE_UPDATING;
  mf_deaths_queue_aged (sim);
  mf_barriers_run (sim);
  mf_offspring_locate_grown (sim);
  mf_volumes_test (sim);
  mf_behaviours_run (sim);
  mf_offsets_settle (sim);
  sim->stage = MF_STAGE_IN_TICK;
}

static void
spawn (MfSim *sim)
{
  sim->stage = MF_STAGE_SPAWNING;
  mf_spawning_run (sim);
  mf_offspring_run (sim);
  sim->stage = MF_STAGE_IN_TICK;
}

static void
run_tick (MfSim *sim)
{
  sim->tick++;
  sim->stage = MF_STAGE_IN_TICK;
  mf_spawning_begin_tick (sim);
  mf_deaths_mature (sim);

  run_nodes (sim);
  update_shapes (sim);
  mf_deaths_apply_queues (sim);
  spawn (sim);
  mf_spawning_run_destruction (sim);
  mf_limits_meet (sim);

  mf_cues_end_tick (sim);
  sim->stage = MF_STAGE_BETWEEN_TICKS;
}

void
mf_sim_run_to (MfSim *sim, int64_t tick)
{
  mf_return_if_fail (mf_sim_is_between_ticks (sim));

  MF_STANDARD_ARITHMETIC;
  int64_t last = MIN (tick, MF_TICK_MAX);

  mf_barriers_begin_run (sim, last);
  while (sim->tick < last && !sim->memory.exhausted)
    run_tick (sim);
  mf_barriers_end_run (sim);
}

void
mf_sim_step (MfSim *sim)
{
  mf_return_if_fail (sim != NULL);

  mf_sim_run_to (sim, sim->tick + 1);
}

int
mf_sim_advance (MfSim *sim, double seconds)
{
  mf_return_val_if_fail (mf_sim_is_between_ticks (sim), 0);

  MF_STANDARD_ARITHMETIC;
  int32_t before = sim->tick;
  double allowed = seconds > 0 ? MIN (seconds, sim->options.max_catch_up) : 0;
  double owed = MIN (sim->ticks_owed + allowed * sim->tick_rate, MF_TICK_MAX);

  /* Frames that add up to a whole tick but for rounding have earned it. */
  int64_t ticks = (int64_t) (owed + 1e-9);
  sim->ticks_owed = MAX (owed - (double) ticks, 0);
  mf_sim_run_to (sim, before + ticks);
  return sim->tick - before;
}
