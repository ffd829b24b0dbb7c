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

/* What is asked of one zone's settings. */
typedef struct
{
  double per_second;    /* by rates, and on average by the waves that repeat for ever */
  double in_waves;      /* by the waves that end */
  gboolean waves_swell; /* whether one repeats for ever, and is larger each time */
  int parent;           /* a zone whose offspring it makes, itself for preference; or MF_NO_NODE */
} Demand;

/* All the spawns of a wave that ends, or that dwindles to nothing. */
static double
count_wave (const MfWave *wave)
{
  double most = mf_field_find (mf_node_field (), "waves/0/count")->max;
  double repeats = wave->every == 0 ? 1 : wave->times > 0 ? wave->times : INFINITY;

  if (wave->more == 0)
    return wave->count > 0 ? repeats * wave->count : 0;

  /* It changes until it meets a bound, and stays there. */
  double changing = MIN (repeats, floor (((wave->more > 0 ? most : 0) - wave->count) / wave->more) + 1);

  return changing * (wave->count + wave->more * (changing - 1) / 2)
         + (wave->more > 0 ? (repeats - changing) * most : 0);
}

static void
add_waves (Demand *demand, const MfWaveList *waves, double share)
{
  for (guint i = 0; share > 0 && i < waves->count; i++)
    {
      const MfWave *wave = &waves->items[i];

      if (isfinite (count_wave (wave)))
        demand->in_waves += share * count_wave (wave);
      else if (wave->more > 0)
        demand->waves_swell = TRUE;
      else
        demand->per_second += share * wave->count / wave->every;
    }
}

static Demand
find_demand (const MfLevelDefinition *level, int maker)
{
  g_autofree double *known = g_new0 (double, level->node_count);
  Demand demand = { .parent = MF_NO_NODE };

  for (int node = 0; node < level->node_count; node++)
    {
      const MfNodeDefinition *zone = &level->nodes[node];

      if (zone->spawn == NULL)
        continue;

      double share = share_made_by (level, node, maker, known);

      demand.per_second += share * (zone->rate + (node == level->main_zone ? level->creation_rate : 0));
      add_waves (&demand, &level->extras[node]->waves, share);
      for (guint i = 0; i < zone->spawn->offspring.count && !passes_spawns_on (zone) && demand.parent != maker; i++)
        if (zone->spawn->offspring.items[i].zone != MF_NO_NODE
            && share_made_by (level, zone->spawn->offspring.items[i].zone, maker, known) > 0)
          demand.parent = node;
    }
  return demand;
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

static char *
tell_steady_state (const MfLevelDefinition *level, int node, double spawns)
{
  const MfSpawnDefinition *spawn = level->nodes[node].spawn;
  double family = 1 + mean_satellites (spawn->satellites.count), births = spawns * family;
  double not_dying = births * (mean (spawn->lifecycle.growing) + mean (spawn->lifecycle.adult));
  double steady = not_dying + births * mean (spawn->lifecycle.dying);
  gboolean never_dies = mf_spawn_never_dies (spawn);
  guint limit = level->population_limit, own_limit = level->extras[node]->limit;
  gboolean own_first = own_limit > 0 && (limit == 0 || own_limit * family <= limit);
  g_autofree char *count = format_count (never_dies ? births : steady);

  if (own_first && never_dies)
    return g_strdup_printf (_ ("The population rises to the zone’s limit of %u."), own_limit);
  if (own_first && not_dying / family > own_limit)
    return g_strdup_printf (_ ("The population would settle near %s, but the zone’s limit is %u."), count, own_limit);
  if (never_dies && limit == 0)
    return g_strdup_printf (_ ("The population rises by %s a second."), count);
  if (never_dies)
    return g_strdup_printf (_ ("The population rises to the level’s limit of %u."), limit);
  if (limit > 0 && not_dying > limit)
    return g_strdup_printf (_ ("The population would settle near %s, but the level’s limit is %u."), count, limit);
  return g_strdup_printf (_ ("The population settles near %s."), count);
}

/* NULL if nothing but age and limits takes the zone's shapes. */
static const char *
tell_omission (const MfLevelDefinition *level, int zone)
{
  gboolean zones = FALSE, destruction = level->destruction_rate > 0, triggers = FALSE;

  for (const MfNodeDefinition *node = level->nodes; node < level->nodes + level->node_count; node++)
    {
      zones |= MF_TYPE_BIT (node->type) & MF_TYPES_DEATH_ZONE && node->layers & 1u << level->nodes[zone].layer;
      for (gsize state = 0; node->use != NULL && state < G_N_ELEMENTS (node->use->lists); state++)
        for (guint i = 0; i < node->use->lists[state].count; i++)
          {
            const MfTrigger *trigger = &node->use->lists[state].items[i];

            triggers |= trigger->destroy_count > 0 || trigger->spawn_count > 0
                        || trigger->parts & (MF_PART_RATE | MF_PART_ENABLE);
          }
    }

  if (zones + destruction + triggers > 1)
    return _ ("That leaves out kill zones, life zones, destruction and triggers; the chart has them.");
  if (zones)
    return _ ("That leaves out kill zones and life zones; the chart has them.");
  if (destruction)
    return _ ("That leaves out the destruction rate; the chart has it.");
  return triggers ? _ ("That leaves out triggers; the chart has them.") : NULL;
}

/* Takes over @sentence. */
static void
add_sentence (GString *words, char *sentence)
{
  if (words->len > 0)
    g_string_append_c (words, ' ');
  g_string_append (words, sentence);
  g_free (sentence);
}

char *
mayfly_life_words_for_population (const MfLevel *level, int node)
{
  const MfLevelDefinition *definition = mf_level_get_definition (level);

  if (passes_spawns_on (&definition->nodes[node]))
    return g_strdup (_ ("Without Override, each member spawns with its own settings instead."));
  if (!is_enabled (definition, node))
    return g_strdup (_ ("The zone is disabled."));

  Demand demand = find_demand (definition, node);
  gboolean steady = demand.per_second > 0 && demand.parent == MF_NO_NODE && !demand.waves_swell;
  const char *omission = steady ? tell_omission (definition, node) : NULL;
  g_autofree char *in_waves = format_count (demand.in_waves);
  GString *words = g_string_new (NULL);

  if (demand.parent == node)
    add_sentence (words,
                  g_strdup (_ ("Its shapes are their own offspring, so only the chart can say how many there are.")));
  else if (demand.parent != MF_NO_NODE)
    add_sentence (words,
                  g_strdup_printf (_ ("Its shapes are offspring of %s, so only the chart can say how many there are."),
                                   definition->nodes[demand.parent].name));
  else if (demand.waves_swell)
    add_sentence (words, g_strdup (_ ("Its waves get larger for ever.")));
  else if (steady)
    add_sentence (words, tell_steady_state (definition, node, demand.per_second));
  else if (demand.in_waves == 0)
    return g_string_free (g_string_assign (words, _ ("With no rate, it spawns only when asked.")), FALSE);

  if (omission != NULL)
    add_sentence (words, g_strdup (omission));
  if (demand.in_waves > 0 && !demand.waves_swell)
    add_sentence (words, g_strdup_printf (
                             words->len > 0 ? _ ("Waves add %s in all.") : _ ("Its waves bring %s in all."), in_waves));
  if (!steady && definition->extras[node]->limit > 0)
    add_sentence (words,
                  g_strdup_printf (_ ("Its limit holds them to %u at a time."), definition->extras[node]->limit));
  return g_string_free (words, FALSE);
}
