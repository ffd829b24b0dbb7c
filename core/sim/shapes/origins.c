/* Placing zones for the kernels, and pinning shapes to where they were born. */

#include "sim/sim.h"

#include "sim/shapes/evenness.h"

#define LARGEST_ORIGIN 1e17f

static MfQuaternion
axes_of (const MfSim *sim, const MfWorld *world)
{
  const MfQuaternion half_turn_about_x = { 1, 0, 0, 0 };

  if (!sim->definition->exact_emission)
    return world->axes;
  return world->inverted ? mf_quaternion_multiply (world->signed_axes, half_turn_about_x) : world->signed_axes;
}

MfStance
mf_origins_stance_of (const MfSim *sim, const MfWorld *world)
{
  const double (*row)[4] = world->matrix.row;
  MfQuaternion axes = axes_of (sim, world);

  return (MfStance){ { (float) row[0][3], (float) row[1][3], (float) row[2][3] },
                     { (float) axes.x, (float) axes.y, (float) axes.z, (float) axes.w } };
}

/* As it stood a @blend of the way through this tick. */
static void
place_zone (MfSim *sim, int zone, double blend)
{
  static const double zero[3] = { 0, 0, 0 };
  static const double one[3] = { 1, 1, 1 };
  MfWorld world = mf_nodes_blend_world (&sim->nodes, zone, sim->tick, blend);
  MfMatrix axes = mf_matrix_compose (zero, axes_of (sim, &world), one);
  MfRecipe *recipe = &sim->recipes.recipes[zone];
  MfPlacement *placement = &sim->recipes.placements[zone];
  MfVolumeKind kind = mf_geometry_kind_of (&sim->definition->nodes[zone]);

  if (sim->recipes.extras != NULL)
    {
      MfStance stance = mf_origins_stance_of (sim, &world);

      memcpy (sim->recipes.extras[zone].pivot, stance.centre, sizeof stance.centre);
      memcpy (sim->recipes.extras[zone].axes, stance.axes, sizeof stance.axes);
    }
  for (int axis = 0; axis < 3; axis++)
    {
      recipe->centre[axis] = (float) world.matrix.row[axis][3];
      recipe->up[axis] = (float) axes.row[axis][1];
      recipe->forward[axis] = (float) axes.row[axis][2];
    }

  placement->surface_only = sim->definition->nodes[zone].surface_only;
  if (sim->definition->exact_emission)
    mf_evenness_arrange (&world, &kind, &placement->surface_only, sim->recipes.shapings[zone].normals);
  placement->kind = kind;
  for (int axis = 0; axis < 3; axis++)
    for (int column = 0; column < 4; column++)
      placement->columns[column][axis] = (float) world.matrix.row[axis][column];
}

void
mf_origins_place_zones (MfSim *sim)
{
  sim->recipes.any_zone_moves = sim->recipes.any_carrier_moves = false;
  for (int zone = 0; zone < sim->definition->node_count; zone++)
    {
      const MfSpawnDefinition *spawn = sim->definition->nodes[zone].spawn;

      if (spawn == NULL)
        continue;
      place_zone (sim, zone, 1);
      sim->recipes.any_zone_moves |= mf_origins_may_move (sim, zone, zone);
      sim->recipes.any_carrier_moves |=
          mf_origins_may_move (sim, zone, mf_retired_heir (&sim->retired, zone)) && spawn->space == MF_SPACE_ZONE;
    }
}

bool
mf_origins_may_move (const MfSim *sim, int zone, int placer)
{
  return (sim->nodes.items[zone].changes | sim->nodes.items[placer].changes) & MF_NODE_MOVES;
}

static bool
make_room_to_pin (MfSim *sim, uint32_t slot)
{
  return mf_array_extend (&sim->memory, &sim->population.origins, slot + 1)
         && mf_array_extend (&sim->memory, &sim->population.frames, sim->recipes.keeps_frames ? slot + 1 : 0);
}

static void
place_zones_of (MfSim *sim, const MfRecord *record, double blend)
{
  if (mf_origins_may_move (sim, record->zone, record->zone))
    place_zone (sim, record->zone, blend);
  if (record->placer != record->zone && mf_origins_may_move (sim, record->placer, record->placer))
    place_zone (sim, record->placer, blend);
}

MfFrame
mf_origins_frame_of (const MfSim *sim, int zone)
{
  MfFrame frame = { 0 };

  memcpy (frame.centre, sim->recipes.recipes[zone].centre, sizeof frame.centre);
  memcpy (frame.pivot, sim->recipes.extras[zone].pivot, sizeof frame.pivot);
  memcpy (frame.axes, sim->recipes.extras[zone].axes, sizeof frame.axes);
  return frame;
}

static void
pin (MfSim *sim, uint32_t slot, double blend)
{
  MfRecord *record = mf_population_at (&sim->population, slot);

  if (!make_room_to_pin (sim, slot))
    return;
  place_zones_of (sim, record, blend);
  sim->population.origins.items[slot] = mf_one_shape_origin (sim, slot);
  record->flags |= MF_RECORD_PINNED;
  if (sim->recipes.keeps_frames)
    sim->population.frames.items[slot] = mf_origins_frame_of (sim, record->zone);
}

void
mf_origins_pin_offspring (MfSim *sim, const uint32_t *slots, const MfInheritance *inheritances, uint32_t count)
{
  MfPopulation *population = &sim->population;

  if (!make_room_to_pin (sim, population->records.count - 1))
    return;
  for (uint32_t i = 0; sim->recipes.any_zone_moves && i < count; i++)
    if (i == 0 || mf_population_at (population, slots[i])->placer != mf_population_at (population, slots[i - 1])->placer
        || mf_population_at (population, slots[i])->zone != mf_population_at (population, slots[i - 1])->zone)
      place_zones_of (sim, mf_population_at (population, slots[i]), 1);
  sim->kernels->draw_origins (sim, slots, count);

  for (uint32_t i = 0; i < count; i++)
    {
      const MfInheritance *inherited = &inheritances[i];
      MfRecord *record = mf_population_at (population, slots[i]);
      MfFrame *frame = &population->frames.items[slots[i]];
      float *point = population->origins.items[slots[i]].point;

      record->flags |= MF_RECORD_PINNED;
      *frame = mf_origins_frame_of (sim, record->zone);
      for (int axis = 0; axis < 3; axis++)
        {
          point[axis] = (point[axis] - inherited->zone_origin[axis]) + inherited->point[axis];
          frame->centre[axis] = (frame->centre[axis] - inherited->zone_origin[axis]) + inherited->point[axis];
        }
      memcpy (frame->velocity, inherited->velocity, sizeof frame->velocity);
      memcpy (frame->color, inherited->color, sizeof frame->color);
    }
}

void
mf_origins_pin_newborn (MfSim *sim, uint32_t slot)
{
  pin (sim, slot, sim->definition->exact_emission ? 1.0 - mf_population_at (&sim->population, slot)->head_start : 1);
}

void
mf_origins_pin_below (MfSim *sim, int node)
{
  int end = sim->definition->nodes[node].subtree_end;

  for (uint32_t slot = 0; slot < sim->population.records.count; slot++)
    {
      const MfRecord *record = mf_population_at (&sim->population, slot);

      if ((record->flags & (MF_RECORD_ALIVE | MF_RECORD_PINNED)) == MF_RECORD_ALIVE
          && ((record->zone >= node && record->zone < end) || (record->placer >= node && record->placer < end)))
        pin (sim, slot, 1);
    }
}

void
mf_origins_archive_stance (MfArchive *archive, MfStance *stance)
{
  mf_archive_floats (archive, stance->centre, 3, LARGEST_ORIGIN);
  mf_archive_floats (archive, stance->axes, 4, 2);
}

void
mf_origins_archive_frames (MfSim *sim, MfArchive *archive)
{
  for (uint32_t slot = 0; slot < sim->population.records.count; slot++)
    {
      if (!(mf_population_at (&sim->population, slot)->flags & MF_RECORD_PINNED))
        continue;
      if (!mf_archive_expect (archive, make_room_to_pin (sim, slot)))
        return;

      MfFrame *frame = &sim->population.frames.items[slot];
      mf_archive_floats (archive, frame->centre, 3, LARGEST_ORIGIN);
      mf_archive_floats (archive, frame->pivot, 3, LARGEST_ORIGIN);
      mf_archive_floats (archive, frame->axes, 4, 2);
      mf_archive_floats (archive, frame->velocity, 3, MF_LARGEST_SPEED);
      mf_archive_bytes (archive, frame->color, sizeof frame->color);
    }
}
