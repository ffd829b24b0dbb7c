/* Decides what becomes of each zone's shapes: they stay with it, stay with its old settings, or go. */

#include "sim/reload/transfer.h"

#include "level/writing/level-text.h"

/* Those that a shape may need to go on as it is. */
#define SHAPE_FEATURES                                                                                                 \
  (MF_FEATURE_BIT (MF_FEATURE_OFFSPRING) | MF_FEATURE_BIT (MF_FEATURE_ROUTES) | MF_FEATURE_BIT (MF_FEATURE_FORCES)     \
   | MF_FEATURE_BIT (MF_FEATURE_OVER_LIFE) | MF_FEATURE_BIT (MF_FEATURE_ORIENTATION)                                   \
   | MF_FEATURE_BIT (MF_FEATURE_CARRIED) | MF_FEATURE_BIT (MF_FEATURE_BARRIERS) | MF_FEATURE_BIT (MF_FEATURE_LOOKS))

/* Gives a list of shapes or materials the new level's numbers. Returns false if that has no number for one. */
static bool
renumber_looks (MfTransfer *transfer, MfNumberList *list, const MfNames *before, const MfNames *after)
{
  int *items = mf_memory_new (transfer->scratch, int, list->count);

  for (unsigned i = 0; items != NULL && i < list->count; i++)
    {
      int custom = list->items[i] - MF_SHAPE_FIRST_CUSTOM;
      int number = custom >= 0 ? mf_names_find (after, before->texts.items[custom]) : custom;

      if (custom >= 0 && number < 0)
        return false;
      items[i] = number + MF_SHAPE_FIRST_CUSTOM;
    }
  list->items = items;
  return items != NULL;
}

/* What a shape does not draw, it takes from the heir. */
static MfSpawnDefinition
carry_spawn_over (MfTransfer *transfer, int zone, const MfSpawnDefinition *heirs, bool *keeps_looks)
{
  const MfLevel *before = transfer->source->level, *after = transfer->level;
  MfSpawnDefinition spawn = *transfer->source->definition->nodes[zone].spawn;
  bool keeps_shapes = renumber_looks (transfer, &spawn.shapes, &before->shapes, &after->shapes);
  bool keeps_materials = renumber_looks (transfer, &spawn.materials, &before->materials, &after->materials);

  *keeps_looks = keeps_shapes && keeps_materials;
  spawn.shapes = keeps_shapes ? spawn.shapes : heirs->shapes;
  spawn.materials = keeps_materials ? spawn.materials : heirs->materials;
  spawn.route = mf_transfer_node (transfer, spawn.route);
  spawn.offspring = heirs->offspring;
  spawn.trail = heirs->trail;
  memcpy (spawn.proportions, heirs->proportions, sizeof spawn.proportions);
  return spawn;
}

static bool
draw_alike (MfTransfer *transfer, const MfSpawnDefinition *a, const MfSpawnDefinition *b)
{
  MF_TEXT (first, transfer->scratch);
  MF_TEXT (second, transfer->scratch);

  mf_print_spawn (&first, transfer->level, a);
  mf_print_spawn (&second, transfer->level, b);
  return mf_text_equals (mf_text_get (&first), mf_text_get (&second));
}

typedef MF_ARRAY (MfRetiredZone) RetiredZones;

static int
place_shapes_of (MfTransfer *transfer, int zone, RetiredZones *retired)
{
  const MfLevelDefinition *after = &transfer->level->definition;
  int heir = transfer->node_after[zone];
  int route = transfer->source->definition->nodes[zone].spawn->route;
  bool keeps_looks = true;

  if (heir == MF_NO_NODE || after->nodes[heir].spawn == NULL)
    {
      mf_transfer_lose (transfer, zone,
                        _ ("The shapes of “%s” are removed: it is no longer a spawn zone of the level."));
      return MF_NO_NODE;
    }
  if (route != MF_NO_NODE
      && (transfer->node_after[route] == MF_NO_NODE || after->nodes[transfer->node_after[route]].type != MF_NODE_ROUTE))
    {
      mf_transfer_lose (transfer, zone, _ ("Shapes of “%s” are removed: the route that they followed is gone."));
      return MF_NO_NODE;
    }

  MfSpawnDefinition spawn = carry_spawn_over (transfer, zone, after->nodes[heir].spawn, &keeps_looks);
  bool stays_retired = transfer->is_unchanged && zone >= transfer->source->retired.first;

  if (!keeps_looks)
    mf_transfer_lose (transfer, zone,
                      _ ("Shapes of “%s” look different: the level no longer names their model or material."));
  if (!stays_retired && draw_alike (transfer, &spawn, after->nodes[heir].spawn))
    return heir;
  if (after->node_count + retired->count == MF_MAX_NODES)
    {
      mf_transfer_lose (
          transfer, zone,
          _ ("Shapes of “%s” are removed: keeping its old settings would pass the limit of 20,000 nodes."));
      return MF_NO_NODE;
    }
  mf_array_add (transfer->scratch, retired, (MfRetiredZone){ heir, spawn });
  return after->node_count + (int) retired->count - 1;
}

/* Whether any has bounced, or may have something from a parent. */
static bool
has_shapes_with_history (const MfSim *sim)
{
  uint8_t flags = MF_RECORD_BOUNCED | (mf_sim_has (sim, MF_FEATURE_OFFSPRING) ? MF_RECORD_PINNED : 0);

  for (uint32_t slot = 0; slot < sim->population.records.count; slot++)
    if (mf_population_at (&sim->population, slot)->flags & flags)
      return true;
  return false;
}

/* An unchanged level keeps even the retired zones whose shapes are all gone, and so its hash. */
MfPlan
mf_transfer_plan (MfTransfer *transfer)
{
  const MfSim *source = transfer->source;
  MfPlan plan = mf_plan_for (transfer->level);
  RetiredZones retired = { 0 };
  bool *in_use = mf_memory_new (transfer->scratch, bool, source->definition->node_count);

  if (in_use == NULL)
    return plan;
  for (uint32_t slot = 0; slot < source->population.records.count; slot++)
    if (mf_population_at (&source->population, slot)->flags & MF_RECORD_ALIVE)
      in_use[mf_population_at (&source->population, slot)->zone] = true;
  for (int zone = 0; zone < source->definition->node_count; zone++)
    transfer->zone_after[zone] = in_use[zone] || (transfer->is_unchanged && zone >= source->retired.first)
                                     ? place_shapes_of (transfer, zone, &retired)
                                     : MF_NO_NODE;

  if (transfer->is_unchanged || retired.count > 0 || has_shapes_with_history (source))
    plan.features |= source->definition->features & SHAPE_FEATURES;
  plan.zones = retired.items;
  plan.zone_count = retired.count;
  return plan;
}
