/* What a zone's lifecycle means, in sentences. */

#include "config.h"

#include "panels/inspector/life-words.h"

#include "widgets/number-text.h"

#include <glib/gi18n.h>
#include <math.h>

static double
mean (MfRange range)
{
  return (range.min + range.max) / 2;
}

char *
mayfly_life_words_for_span (const MfSpawnDefinition *spawn)
{
  MfRange growing = spawn->lifecycle.growing;
  MfRange adult = spawn->lifecycle.adult;
  MfRange dying = spawn->lifecycle.dying;
  g_autofree char *shortest = mayfly_number_format (growing.min + adult.min + dying.min, 4);
  g_autofree char *longest = mayfly_number_format (growing.max + adult.max + dying.max, 4);
  gboolean fixed = g_str_equal (shortest, longest);

  if (mf_spawn_never_dies (spawn) && growing.max == 0)
    return g_strdup (_ ("Appears at once and never dies."));
  if (mf_spawn_never_dies (spawn))
    return fixed ? g_strdup_printf (_ ("Grows for %s s and never dies."), longest)
                 : g_strdup_printf (_ ("Grows for %s to %s s and never dies."), shortest, longest);
  if (growing.max == 0 && adult.max == 0)
    return fixed ? g_strdup_printf (_ ("Is born dying and lasts %s s."), longest)
                 : g_strdup_printf (_ ("Is born dying and lasts %s to %s s."), shortest, longest);
  if (dying.max == 0)
    return fixed ? g_strdup_printf (_ ("Lives %s s, then vanishes."), longest)
                 : g_strdup_printf (_ ("Lives %s to %s s, then vanishes."), shortest, longest);
  return fixed ? g_strdup_printf (_ ("Lives %s s."), longest)
               : g_strdup_printf (_ ("Lives %s to %s s."), shortest, longest);
}

static gboolean
is_enabled (const MfLevelDefinition *level, int node)
{
  while (node != MF_NO_NODE && level->nodes[node].enabled)
    node = level->nodes[node].parent;
  return node == MF_NO_NODE;
}

static gboolean
passes_spawns_on (const MfNodeDefinition *node)
{
  return node->type == MF_NODE_COMPOSITE_ZONE && !node->overrides;
}

/* The share of the spawns asked of @node that are made with @maker's settings. @known holds each answer plus one. */
static double
share_made_by (const MfLevelDefinition *level, int node, int maker, double *known)
{
  const MfNodeDefinition *zone = &level->nodes[node];

  if (node != maker && !passes_spawns_on (zone))
    return 0;
  if (!is_enabled (level, node))
    return 0;
  if (node == maker)
    return zone->type != MF_NODE_COMPOSITE_ZONE || zone->members.count > 0;
  if (known[node] == 0)
    {
      double sum = 0;

      for (guint i = 0; i < zone->members.count; i++)
        sum += share_made_by (level, zone->members.items[i], maker, known);
      known[node] = 1 + sum / MAX (zone->members.count, 1);
    }
  return known[node] - 1;
}

static double
spawns_per_second (const MfLevelDefinition *level, int maker)
{
  g_autofree double *known = g_new0 (double, level->node_count);
  double sum = 0;

  for (int node = 0; node < level->node_count; node++)
    {
      double rate = level->nodes[node].rate + (node == level->main_zone ? level->creation_rate : 0);

      if (rate > 0)
        sum += rate * share_made_by (level, node, maker, known);
    }
  return sum;
}

/* A draw below 0 is none. */
static double
mean_satellites (MfRange count)
{
  double least = MAX (count.min, 0);

  return count.max <= 0 ? 0 : (least + count.max) / 2 * (count.max - least + 1) / (count.max - count.min + 1);
}

static char *
format_count (double count)
{
  return count < 10 ? mayfly_number_format (count, 2) : g_strdup_printf ("%'.0f", count);
}

char *
mayfly_life_words_for_population (const MfLevel *level, int node)
{
  const MfLevelDefinition *definition = mf_level_get_definition (level);
  const MfSpawnDefinition *spawn = definition->nodes[node].spawn;

  if (passes_spawns_on (&definition->nodes[node]))
    return g_strdup (_ ("Without Override, each member spawns with its own settings instead."));
  if (!is_enabled (definition, node))
    return g_strdup (_ ("The zone is disabled."));

  double births = spawns_per_second (definition, node) * (1 + mean_satellites (spawn->satellites.count));
  double not_dying = births * (mean (spawn->lifecycle.growing) + mean (spawn->lifecycle.adult));
  double steady = not_dying + births * mean (spawn->lifecycle.dying);
  guint limit = definition->population_limit;
  g_autofree char *count = format_count (mf_spawn_never_dies (spawn) ? births : steady);

  if (births == 0)
    return g_strdup (_ ("With no rate, it spawns only when asked."));
  if (mf_spawn_never_dies (spawn) && limit == 0)
    return g_strdup_printf (_ ("The population rises by %s a second."), count);
  if (mf_spawn_never_dies (spawn))
    return g_strdup_printf (_ ("The population rises to the level’s limit of %u."), limit);
  if (limit > 0 && not_dying > limit)
    return g_strdup_printf (_ ("The population would settle near %s, but the level’s limit is %u."), count, limit);
  return g_strdup_printf (_ ("The population settles near %s."), count);
}
