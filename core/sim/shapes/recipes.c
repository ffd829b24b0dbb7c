/* Turns spawn settings into recipes. */

#include "sim/sim.h"

#include <math.h>

static void
set_range (float *recipe, MfRange range, double factor)
{
  recipe[0] = (float) (range.min * factor) + 0.0f;
  recipe[1] = (float) ((range.max - range.min) * factor) + 0.0f;
}

/* @per_turn is how many of the range's units make one turn a tick. */
static void
set_step (int32_t *base, int32_t *fine, float *span, MfRange range, double per_turn)
{
  double turns = range.min / per_turn;
  uint64_t step = (uint64_t) ((turns - floor (turns)) * 0x1p48 + 0.5);

  *base = (int32_t) (uint32_t) ((step + 0x8000) >> 16);
  *fine = (int32_t) (step & 0xffff);
  *fine += *fine == 0x8000; /* the one 16-bit number that has no opposite */
  *span = (float) MIN ((range.max - range.min) / per_turn, 1e6);
}

#define SET_STEP(step, range, per_turn) set_step (&(step).base, &(step).fine, &(step).span, (range), (per_turn))

static void
write_recipe (MfRecipe *recipe, const MfSpawnDefinition *spawn, double tick_rate)
{
  MfRange hue = spawn->color.hue;
  double sine, cosine;

  mf_sin_cos_degrees (spawn->spread, &sine, &cosine);
  recipe->cap = (float) (1 - cosine);
  recipe->direction = spawn->direction;
  set_range (recipe->speed, spawn->speed, 1 / tick_rate);
  for (int axis = 0; axis < 3; axis++)
    recipe->half_acceleration[axis] = (float) (spawn->acceleration[axis] / (2 * tick_rate * tick_rate)) + 0.0f;

  recipe->swing_direction = spawn->oscillation.direction;
  set_range (recipe->amplitude, spawn->oscillation.amplitude, 1);
  set_range (recipe->radius, spawn->satellites.orbit_radius, 1);
  SET_STEP (recipe->swing_step, spawn->oscillation.frequency, tick_rate);
  SET_STEP (recipe->spin_step, spawn->angular_speed, 2 * 360 * tick_rate);
  SET_STEP (recipe->orbit_step, spawn->satellites.orbit_frequency, 2 * tick_rate);

  set_range (recipe->size, spawn->size, 1);
  set_range (recipe->relative_scale, spawn->satellites.relative_scale, 1);
  hue.max += hue.min > hue.max ? 1 : 0; /* through red */
  set_range (recipe->hue, hue, 1);
  set_range (recipe->saturation, spawn->color.saturation, 1);
  set_range (recipe->value, spawn->color.value, 1);
  recipe->uniform_color = spawn->color.uniform;
}

bool
mf_recipes_init (MfSim *sim)
{
  MfRecipes *recipes = &sim->recipes;

  recipes->recipes = mf_memory_new (&sim->memory, MfRecipe, sim->definition->node_count);
  recipes->placements = mf_memory_new (&sim->memory, MfPlacement, sim->definition->node_count);
  recipes->lifecycles = mf_memory_new (&sim->memory, MfLifecycleRanges, sim->definition->node_count);
  if (sim->memory.exhausted)
    return false;
  for (int zone = 0; zone < sim->definition->node_count; zone++)
    {
      const MfNodeDefinition *node = &sim->definition->nodes[zone];

      if (node->spawn == NULL)
        continue;
      write_recipe (&recipes->recipes[zone], node->spawn, sim->tick_rate);
      recipes->lifecycles[zone] = mf_lifecycle_ranges (node->spawn, sim->tick_rate);
      recipes->placements[zone].is_sphere = node->type == MF_NODE_SPHERE_ZONE;
      recipes->placements[zone].surface_only = node->surface_only;
      recipes->any_accelerates |= mf_dot (node->spawn->acceleration, node->spawn->acceleration) > 0;
      recipes->any_fades |= node->spawn->lifecycle.style != MF_STYLE_SCALE;
    }
  return true;
}

static void
place_zone (MfSim *sim, int zone)
{
  static const double zero[3] = { 0, 0, 0 };
  static const double one[3] = { 1, 1, 1 };
  const MfWorld *world = mf_nodes_get_world (&sim->nodes, zone);
  MfMatrix axes = mf_matrix_compose (zero, world->axes, one);
  MfRecipe *recipe = &sim->recipes.recipes[zone];

  for (int axis = 0; axis < 3; axis++)
    {
      recipe->centre[axis] = (float) world->matrix.row[axis][3];
      recipe->up[axis] = (float) axes.row[axis][1];
      recipe->forward[axis] = (float) axes.row[axis][2];
      for (int column = 0; column < 4; column++)
        sim->recipes.placements[zone].columns[column][axis] = (float) world->matrix.row[axis][column];
    }
}

void
mf_recipes_place_all (MfSim *sim)
{
  sim->recipes.any_zone_moves = false;
  for (int zone = 0; zone < sim->definition->node_count; zone++)
    if (sim->definition->nodes[zone].spawn != NULL)
      {
        place_zone (sim, zone);
        sim->recipes.any_zone_moves |= (sim->nodes.items[zone].changes & MF_NODE_MOVES) != 0;
      }
}

bool
mf_recipes_origin_may_move (const MfSim *sim, int zone, int placer)
{
  return (sim->nodes.items[zone].changes | sim->nodes.items[placer].changes) & MF_NODE_MOVES;
}

void
mf_recipes_pin_origin (MfSim *sim, uint32_t slot)
{
  MfRecord *record = mf_population_at (&sim->population, slot);

  place_zone (sim, record->zone);
  if (record->placer != record->zone)
    place_zone (sim, record->placer);
  if (!mf_array_extend (&sim->memory, &sim->population.origins, slot + 1))
    return;
  sim->population.origins.items[slot] = mf_one_shape_origin (sim, slot);
  record->flags |= MF_RECORD_PINNED;
}

void
mf_recipes_pin_origins_below (MfSim *sim, int node)
{
  int end = sim->definition->nodes[node].subtree_end;

  for (uint32_t slot = 0; slot < sim->population.records.count; slot++)
    {
      const MfRecord *record = mf_population_at (&sim->population, slot);

      if ((record->flags & (MF_RECORD_ALIVE | MF_RECORD_PINNED)) == MF_RECORD_ALIVE
          && ((record->zone >= node && record->zone < end) || (record->placer >= node && record->placer < end)))
        mf_recipes_pin_origin (sim, slot);
    }
}
