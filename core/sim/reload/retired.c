/* Adds retired zones to a level's definition. */

#include "sim/sim.h"

#include "level/level.h"
#include "level/table/table.h"

#include <stdio.h>

MfPlan
mf_plan_for (MfLevel *level)
{
  return (MfPlan){ level, level->definition.node_count, level->definition.features };
}

bool
mf_retired_any (const MfSim *sim)
{
  return sim->definition != &sim->level->definition;
}

/* Gives a spawn lists of its own, since the level that it came from may go. */
static void
keep_lists (MfMemory *memory, const MfField *members, MfSpawnDefinition *spawn)
{
  for (const MfField *field = members; field->key != NULL; field++)
    if (field->type == MF_FIELD_OBJECT)
      keep_lists (memory, field->members, spawn);
    else if (field->type == MF_FIELD_LIST)
      {
        char *slot = (char *) spawn + field->offset;
        size_t size = field->item->size ?: sizeof (int);
        MfNumberList list;

        memcpy (&list, slot, sizeof list);

        void *items = list.count > 0 ? mf_memory_take (memory, list.count, size) : NULL;

        if (items != NULL)
          list.items = memcpy (items, list.items, list.count * size);
        memcpy (slot, &list, sizeof list);
      }
}

static const char *
make_unused_id (MfSim *sim, unsigned *serial)
{
  char id[sizeof "retired-4294967295"];

  do
    (void) snprintf (id, sizeof id, "retired-%u", ++*serial);
  while (mf_level_find_node (sim->level, id) != MF_NO_NODE);
  return mf_text_keep (&sim->memory, id);
}

bool
mf_retired_init (MfSim *sim, const MfPlan *plan)
{
  static const MfNodeExtra plain;
  const MfLevelDefinition *own = &plan->level->definition;
  MfMemory *memory = &sim->memory;
  int first = plan->node_count, count = first + (int) plan->zone_count;

  sim->definition = own;
  sim->retired = (MfRetired){ first, plan->zone_count };
  if (plan->zone_count == 0 && plan->features == own->features)
    return true;

  MfLevelDefinition *definition = mf_memory_new (memory, MfLevelDefinition, 1);
  MfNodeDefinition *nodes = mf_memory_new (memory, MfNodeDefinition, count);
  const MfNodeExtra **extras = mf_memory_new (memory, const MfNodeExtra *, count);
  MfSpawnDefinition *spawns = mf_memory_new (memory, MfSpawnDefinition, plan->zone_count);
  unsigned serial = 0;

  sim->retired.heirs = mf_memory_new (memory, int, plan->zone_count);
  if (memory->exhausted)
    return false;
  memcpy (nodes, own->nodes, first * sizeof *nodes);
  memcpy (extras, own->extras, first * sizeof (const MfNodeExtra *));
  for (int i = 0; first + i < count; i++)
    {
      sim->retired.heirs[i] = plan->zones[i].heir;
      spawns[i] = plan->zones[i].spawn;
      keep_lists (memory, mf_spawn_members, &spawns[i]);
      extras[first + i] = &plain;
      nodes[first + i] = (MfNodeDefinition){
        .id = make_unused_id (sim, &serial),
        .type = MF_NODE_BOX_ZONE,
        .parent = MF_NO_NODE,
        .subtree_end = first + i + 1,
        .spawn = &spawns[i],
        .layer = own->nodes[plan->zones[i].heir].layer,
      };
    }

  *definition = *own;
  definition->nodes = nodes;
  definition->extras = extras;
  definition->node_count = count;
  definition->features = plan->features;
  sim->definition = definition;
  return !memory->exhausted;
}

const uint16_t *
mf_retired_show_zones (MfSim *sim)
{
  const MfPoseCache *cache = &sim->poses;
  MfRetired *retired = &sim->retired;

  if (retired->count == 0)
    return cache->zone.items;
  if (!mf_array_reserve (&sim->memory, &retired->shown, cache->count + 1))
    return NULL;
  for (uint32_t row = 0; row < cache->count; row++)
    retired->shown.items[row] = mf_retired_heir (retired, cache->zone.items[row]);
  return retired->shown.items;
}
