/* Tells levels that simulate differently apart. Labels, sound files, `properties` and `editor` stay out of it, so a
 * level and its export have the same fingerprint. */

#include "sim/state/state.h"

#include "sim/triggers/trigger.h"

#include <math.h>

static void
add_numbers (MfArchive *archive, const double *numbers, unsigned count)
{
  /* An archive that is writing leaves the numbers alone. */
  mf_archive_doubles (archive, (double *) numbers, count, INFINITY);
}

#define ADD(archive, ...)                                                                                              \
  add_numbers ((archive), (const double[]){ __VA_ARGS__ }, sizeof ((const double[]){ __VA_ARGS__ }) / sizeof (double))

static void
add_list (MfArchive *archive, MfNumberList list)
{
  ADD (archive, list.count);
  for (unsigned i = 0; i < list.count; i++)
    ADD (archive, list.items[i]);
}

static void
add_spawn (MfArchive *archive, const MfSpawnDefinition *spawn)
{
  const MfRange ranges[] = {
    spawn->speed,
    spawn->angular_speed,
    spawn->size,
    spawn->color.hue,
    spawn->color.saturation,
    spawn->color.value,
    spawn->oscillation.amplitude,
    spawn->oscillation.frequency,
    spawn->satellites.count,
    spawn->satellites.relative_scale,
    spawn->satellites.orbit_radius,
    spawn->satellites.orbit_frequency,
    spawn->lifecycle.growing,
    spawn->lifecycle.adult,
    spawn->lifecycle.dying,
  };

  for (size_t i = 0; i < MF_N_ELEMENTS (ranges); i++)
    ADD (archive, ranges[i].min, ranges[i].max);
  add_list (archive, spawn->shapes);
  add_list (archive, spawn->materials);
  add_numbers (archive, spawn->acceleration, 3);
  ADD (archive, spawn->direction, spawn->spread, spawn->color.uniform, spawn->oscillation.direction,
       spawn->satellites.uniform_lifecycles, spawn->lifecycle.style);
}

static void
add_cue (MfArchive *archive, const MfOnDefinition *on)
{
  ADD (archive, on->kind);
  if (on->kind == MF_ON_TIME)
    ADD (archive, on->time, on->every);
  else if (on->kind == MF_ON_EVENT)
    mf_archive_text (archive, on->event, NULL);
  else
    ADD (archive, on->kind == MF_ON_ENTER ? (double) on->enter : (double) on->population);
}

static void
add_use (MfArchive *archive, const MfUseDefinition *use)
{
  static const MfUseDefinition empty = { .condition = { 1, 0, UINT32_MAX, MF_NO_NODE } };

  use = use != NULL ? use : &empty;
  ADD (archive, use->condition.chance, use->condition.min_population, use->condition.max_population,
       use->condition.node_enabled, use->on_count);
  mf_archive_text (archive, use->condition.flag, NULL);
  for (unsigned i = 0; i < use->on_count; i++)
    add_cue (archive, &use->on[i]);
  for (size_t list = 0; list < MF_N_ELEMENTS (use->lists); list++)
    {
      ADD (archive, use->lists[list].count);
      for (unsigned i = 0; i < use->lists[list].count; i++)
        {
          MfTrigger trigger = use->lists[list].items[i];

          mf_trigger_archive (&trigger, archive, NULL);
        }
    }
}

static void
add_node (MfArchive *archive, const MfNodeDefinition *node)
{
  mf_archive_text (archive, node->id, NULL);
  ADD (archive, node->type, node->parent, node->enabled);
  add_numbers (archive, node->position, 3);
  add_numbers (archive, node->rotation, 3);
  add_numbers (archive, node->scale, 3);
  add_numbers (archive, node->spin, 3);
  add_use (archive, node->use);

  if (node->spawn != NULL)
    {
      ADD (archive, node->rate, node->layer);
      add_spawn (archive, node->spawn);
    }
  if (node->type == MF_NODE_SPHERE_ZONE || node->type == MF_NODE_BOX_ZONE)
    ADD (archive, node->surface_only);
  if (node->type == MF_NODE_COMPOSITE_ZONE)
    {
      ADD (archive, node->order, node->overrides);
      add_list (archive, node->members);
    }
  if (node->type == MF_NODE_KILL_ZONE || node->type == MF_NODE_LIFE_ZONE)
    ADD (archive, node->volume, node->dying_duration, node->layers);
}

uint64_t
mf_state_fingerprint (MfSim *sim)
{
  const MfLevelDefinition *level = sim->definition;
  MF_SCRATCH MfMemory scratch = { sim->memory.allocator };
  MfArchive archive = { .memory = &scratch };

  if (sim->fingerprint != 0)
    return sim->fingerprint;

  ADD (&archive, level->tick_rate, level->population_limit, level->destroy_duration, level->main_zone,
       level->creation_rate, level->destruction_rate, level->node_count);
  for (int node = 0; node < level->node_count; node++)
    add_node (&archive, &level->nodes[node]);
  sim->fingerprint = scratch.exhausted ? 0 : mf_hash_bytes (archive.data, archive.used);

  return sim->fingerprint;
}
