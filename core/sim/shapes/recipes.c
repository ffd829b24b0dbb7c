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

static void
write_extra (MfRecipeExtra *extra, const MfSpawnDefinition *spawn, double tick_rate)
{
  double halving = 1 / (2 * tick_rate * tick_rate);

  set_range (extra->drag, spawn->drag, 1 / tick_rate);
  set_range (extra->half_thrust, spawn->thrust, halving);
  set_range (extra->half_radial, spawn->radial, halving);
  set_range (extra->wander_amplitude, spawn->wander.amplitude, 1);
  set_range (extra->wander_frequency, spawn->wander.frequency, 1 / tick_rate);
  SET_STEP (extra->swirl_step, spawn->swirl, 360 * tick_rate);
  SET_STEP (extra->angle, spawn->angle, 2 * 360);
  extra->route = spawn->route;
  extra->orientation = spawn->orientation;
  extra->carried = spawn->space == MF_SPACE_ZONE;
}

static MfCurve
make_curve (MfMemory *memory, MfKeyList list)
{
  MfCurveKey *keys = mf_memory_new (memory, MfCurveKey, list.count);

  for (unsigned i = 0; keys != NULL && i < list.count; i++)
    {
      const MfKey *next = &list.items[MIN (i + 1, list.count - 1)];
      double width = next->progress - list.items[i].progress;

      keys[i].progress = (float) list.items[i].progress;
      keys[i].per_progress = width > 0 ? (float) MIN (1 / width, 1e30) : 0;
      for (int channel = 0; channel < 3; channel++)
        {
          keys[i].value[channel] = (float) list.items[i].value[channel];
          keys[i].rise[channel] = (float) next->value[channel] - keys[i].value[channel];
        }
    }
  return (MfCurve){ keys, list.count };
}

static bool
init_features (MfSim *sim)
{
  const uint32_t flying = MF_FEATURE_BIT (MF_FEATURE_ROUTES) | MF_FEATURE_BIT (MF_FEATURE_FORCES)
                          | MF_FEATURE_BIT (MF_FEATURE_OVER_LIFE) | MF_FEATURE_BIT (MF_FEATURE_ORIENTATION)
                          | MF_FEATURE_BIT (MF_FEATURE_CARRIED) | MF_FEATURE_BIT (MF_FEATURE_BARRIERS);
  MfRecipes *recipes = &sim->recipes;
  MfMemory *memory = &sim->memory;
  int count = sim->definition->node_count;

  recipes->flies = (sim->definition->features & flying) != 0;
  recipes->any_accelerates |= recipes->flies;
  recipes->keeps_frames = recipes->flies || mf_sim_has (sim, MF_FEATURE_OFFSPRING);
  if (!recipes->keeps_frames && !mf_sim_has (sim, MF_FEATURE_ROUND_ZONES) && !sim->definition->exact_emission)
    return true;

  recipes->extras = mf_memory_new (memory, MfRecipeExtra, count);
  recipes->shapings = mf_memory_new (memory, MfShaping, count);
  if (mf_sim_has (sim, MF_FEATURE_OVER_LIFE))
    recipes->curves = mf_memory_new (memory, MfCurves, count);
  for (int zone = 0; zone < count && !memory->exhausted; zone++)
    {
      const MfSpawnDefinition *spawn = sim->definition->nodes[zone].spawn;

      if (spawn == NULL)
        continue;
      write_extra (&recipes->extras[zone], spawn, sim->tick_rate);
      recipes->shapings[zone].inner_radius = (float) sim->definition->extras[zone]->inner_radius;
      recipes->any_billboards |= spawn->orientation == MF_ORIENTATION_CAMERA;
      if (recipes->curves != NULL)
        recipes->curves[zone] = (MfCurves){
          make_curve (memory, spawn->over_life.size),
          make_curve (memory, spawn->over_life.opacity),
          make_curve (memory, spawn->over_life.color),
          spawn->over_life.keep_color,
          spawn->growing_easing,
          spawn->dying_easing,
        };
    }
  return !memory->exhausted;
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
      recipes->any_accelerates |= mf_dot (node->spawn->acceleration, node->spawn->acceleration) > 0;
      recipes->any_fades |= node->spawn->lifecycle.style != MF_STYLE_SCALE;
    }
  return init_features (sim);
}
