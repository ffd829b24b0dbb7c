/* Follows spawns from where they are asked for, through composites and offspring, to the zones that make them. */

#include "analysis/growth.h"

#include <mayfly/tools/definitions.h>

static gboolean
passes_spawns_on (const MfNodeDefinition *node)
{
  return node->type == MF_NODE_COMPOSITE_ZONE && !node->overrides;
}

static guint
count_fed_zones (const MfNodeDefinition *node)
{
  return node->spawn == NULL ? 0 : passes_spawns_on (node) ? node->members.count : node->spawn->offspring.count;
}

/* It may be MF_NO_NODE. */
static int
get_fed_zone (const MfNodeDefinition *node, guint place)
{
  return passes_spawns_on (node) ? node->members.items[place] : node->spawn->offspring.items[place].zone;
}

static gboolean
is_limited (const MfLevelDefinition *level, int node)
{
  return level->extras[node]->limit > 0 && !passes_spawns_on (&level->nodes[node]);
}

/* Marks all that the marked zones feed. With @limits_hold, a zone that has a limit is left unmarked, and feeds none. */
static void
spread_marks (const MfLevelDefinition *level, guint8 *marks, gboolean limits_hold)
{
  g_autofree int *stack = g_new (int, level->node_count);
  int height = 0;

  for (int node = 0; node < level->node_count; node++)
    if (limits_hold && is_limited (level, node))
      marks[node] = FALSE;
    else if (marks[node])
      stack[height++] = node;

  while (height > 0)
    {
      const MfNodeDefinition *node = &level->nodes[stack[--height]];

      for (guint i = 0; i < count_fed_zones (node); i++)
        {
          int fed = get_fed_zone (node, i);

          if (fed != MF_NO_NODE && !marks[fed] && !(limits_hold && is_limited (level, fed)))
            marks[stack[height++] = fed] = TRUE;
        }
    }
}

/* Peels off the zones that nothing feeds, until only cycles and what they feed are left, and marks those. */
static guint8 *
mark_cycles (const MfLevelDefinition *level, gboolean limits_hold)
{
  g_autofree guint *feeders = g_new0 (guint, level->node_count);
  g_autofree int *stack = g_new (int, level->node_count);
  guint8 *marks = g_new (guint8, level->node_count);
  int height = 0;

  for (int node = 0; node < level->node_count; node++)
    for (guint i = 0; i < count_fed_zones (&level->nodes[node]); i++)
      if (get_fed_zone (&level->nodes[node], i) != MF_NO_NODE)
        feeders[get_fed_zone (&level->nodes[node], i)]++;

  for (int node = 0; node < level->node_count; node++)
    {
      marks[node] = feeders[node] > 0 && !(limits_hold && is_limited (level, node));
      if (!marks[node])
        stack[height++] = node;
    }

  while (height > 0)
    {
      const MfNodeDefinition *node = &level->nodes[stack[--height]];

      for (guint i = 0; i < count_fed_zones (node); i++)
        {
          int fed = get_fed_zone (node, i);

          if (fed != MF_NO_NODE && marks[fed] && --feeders[fed] == 0)
            marks[stack[height++] = fed] = FALSE;
        }
    }
  return marks;
}

static gboolean
has_endless_wave (const MfWaveList *waves, gboolean swelling)
{
  for (guint i = 0; i < waves->count; i++)
    {
      const MfWave *wave = &waves->items[i];

      if (wave->every > 0 && wave->times == 0 && (wave->more > 0 || (!swelling && wave->more == 0 && wave->count > 0)))
        return TRUE;
    }
  return FALSE;
}

/* Whether a trigger is used again and again is not looked into: it may be. */
static void
mark_trigger_targets (const MfUseDefinition *use, guint8 *marks)
{
  for (gsize state = 0; use != NULL && state < G_N_ELEMENTS (use->lists); state++)
    for (guint i = 0; i < use->lists[state].count; i++)
      {
        const MfTrigger *trigger = &use->lists[state].items[i];

        if (trigger->target != MF_NO_NODE && (trigger->spawn_count > 0 || trigger->parts & MF_PART_RATE))
          marks[trigger->target] = TRUE;
      }
}

static void
mark_offspring_of_immortals (const MfSpawnDefinition *spawn, guint8 *marks)
{
  for (guint i = 0; spawn != NULL && mf_spawn_never_dies (spawn) && i < spawn->offspring.count; i++)
    {
      const MfOffspring *offspring = &spawn->offspring.items[i];

      if (offspring->zone != MF_NO_NODE && (offspring->when == MF_WHEN_LIVING || offspring->when == MF_WHEN_HIT))
        marks[offspring->zone] = TRUE;
    }
}

/* The zones that may be asked for spawns for ever. Only waves come to an end of their own accord, so in a level without
 * any, whatever has lately been asked will be asked again. */
static guint8 *
mark_endless_zones (const MfLevelDefinition *level)
{
  guint8 *marks = mark_cycles (level, FALSE);

  for (int node = 0; node < level->node_count; node++)
    {
      marks[node] |= !(level->features & MF_FEATURE_BIT (MF_FEATURE_WAVES)) || level->nodes[node].rate > 0
                     || (node == level->main_zone && level->creation_rate > 0)
                     || has_endless_wave (&level->extras[node]->waves, FALSE);
      mark_trigger_targets (level->nodes[node].use, marks);
      mark_offspring_of_immortals (level->nodes[node].spawn, marks);
    }
  spread_marks (level, marks, FALSE);
  return marks;
}

/* A limit counts focal shapes, and the satellites of those that it destroys stay. */
static gboolean
can_pile_up (const MfLevelDefinition *level, int node)
{
  const MfSpawnDefinition *spawn = level->nodes[node].spawn;

  return mf_spawn_never_dies (spawn)
         && (!is_limited (level, node)
             || (spawn->satellites.count.max > 0 && level->extras[node]->limit_policy != MF_LIMIT_WAIT));
}

guint8 *
mf_level_find_growth (const MfLevel *level)
{
  const MfLevelDefinition *definition = mf_level_get_definition (level);

  if (definition->population_limit > 0 || definition->node_count == 0)
    return NULL;

  g_autofree guint8 *endless = mark_endless_zones (definition);
  g_autofree guint8 *multiplying = mark_cycles (definition, TRUE);
  g_autofree guint8 *swelling = g_new0 (guint8, definition->node_count);
  g_autofree guint8 *growth = g_new0 (guint8, definition->node_count);
  gboolean any = FALSE;

  for (int node = 0; node < definition->node_count; node++)
    swelling[node] = has_endless_wave (&definition->extras[node]->waves, TRUE);
  spread_marks (definition, swelling, TRUE);

  for (int node = 0; node < definition->node_count; node++)
    if (definition->nodes[node].spawn != NULL)
      {
        growth[node] = (endless[node] && can_pile_up (definition, node) ? MF_GROWTH_PILES_UP : 0)
                       | (swelling[node] ? MF_GROWTH_SWELLS : 0) | (multiplying[node] ? MF_GROWTH_MULTIPLIES : 0);
        any |= growth[node] != 0;
      }
  return any ? g_steal_pointer (&growth) : NULL;
}
