/* Which spawns a run can do without. */

#include "analysis/glimpse.h"

#include "sim/sim.h"

#include <math.h>

/* Offspring and composites are followed no deeper than this. */
#define DEEPEST 100

/* Ticks that cover the rounding of a life, and the wait of its offspring. */
#define MARGIN 4

/* What one turn of a zone can lead to, through all generations. */
typedef struct
{
  double ticks; /* until the last of it is gone; infinite if it must never be left out, and 0 until known */
  double shapes;
  gboolean moves_cursors;

  /* The shapes left out in the latest two periods of `ticks`. Any that were left out earlier would be gone. */
  gint64 period;
  double left_out[2];
} Legacy;

struct MfGlimpse
{
  MfSim *sim;
  gint64 last_tick;
  double slowest_death; /* seconds */
  Legacy *legacies;     /* by node */
  double absent;        /* no less than the shapes that the whole run has and this one lacks */
  MfCounts checked;
};

static gboolean
counts_population (const MfCondition *condition)
{
  return condition->min_population > 0 || condition->max_population < UINT32_MAX;
}

static gboolean
counts_population_on (const MfOnDefinition *on)
{
  return on->kind == MF_ON_POPULATION_ABOVE || on->kind == MF_ON_POPULATION_BELOW;
}

static gboolean
ties_all_shapes (const MfUseDefinition *use)
{
  gboolean ties = counts_population (&use->condition) && use->condition_of == MF_NO_NODE;

  for (guint i = 0; i < use->on_count; i++)
    ties |=
        use->on[i].kind == MF_ON_ENTER || (counts_population_on (&use->on[i]) && use->on_extras[i]->of == MF_NO_NODE);
  for (gsize list = 0; list < G_N_ELEMENTS (use->lists); list++)
    for (guint i = 0; i < use->lists[list].count; i++)
      ties |= use->lists[list].items[i].destroy_count > 0;
  return ties;
}

gboolean
mf_glimpse_is_possible (const MfTimeline *timeline)
{
  const MfLevelDefinition *level = mf_level_get_definition (timeline->level);
  gboolean tied = level->population_limit > 0 || level->destruction_rate > 0;

  for (guint i = 0; i < timeline->stamps->len; i++)
    tied |= g_array_index (timeline->stamps, MfStamp, i).kind == MF_INPUT_DESTROY;
  for (int node = 0; node < level->node_count; node++)
    tied |= level->nodes[node].use != NULL && ties_all_shapes (level->nodes[node].use);
  return !tied;
}

/* Notes in @kept_until, by node, that @part is counted. */
static void
keep_part (const MfLevelDefinition *level, int part, int *kept_until)
{
  if (part != MF_NO_NODE)
    kept_until[part] = level->nodes[part].subtree_end;
}

/* Every shape matters in a zone that has a limit, or that a trigger counts. */
static void
keep_counted_zones (MfGlimpse *glimpse)
{
  const MfLevelDefinition *level = glimpse->sim->definition;
  g_autofree int *kept_until = g_new0 (int, level->node_count);

  for (int node = 0; node < level->node_count; node++)
    {
      const MfUseDefinition *use = level->nodes[node].use;

      if (use != NULL && counts_population (&use->condition))
        keep_part (level, use->condition_of, kept_until);
      for (guint i = 0; use != NULL && i < use->on_count; i++)
        if (use->on[i].kind == MF_ON_CLEARED)
          keep_part (level, use->on_extras[i]->cleared, kept_until);
        else if (counts_population_on (&use->on[i]))
          keep_part (level, use->on_extras[i]->of, kept_until);
    }
  for (int node = 0, end = 0; node < level->node_count; node++)
    {
      end = MAX (end, kept_until[node]);
      if (node < end || level->extras[node]->limit > 0)
        glimpse->legacies[node].ticks = INFINITY;
    }
}

static Legacy find_legacy (MfGlimpse *glimpse, int zone, int depth);

static double
most_spawns_of (const MfOffspring *entry, double life_ticks, double tick_rate)
{
  if (entry->when == MF_WHEN_LIVING)
    return entry->rate * life_ticks / tick_rate + 1;
  return entry->count.max * (entry->when == MF_WHEN_HIT ? MF_MOST_TOUCHES * life_ticks : 1);
}

/* A zone may start a slow death in the last tick of a life. */
static Legacy
find_legacy_of_spawn (MfGlimpse *glimpse, const MfSpawnDefinition *spawn, int depth)
{
  double tick_rate = glimpse->sim->tick_rate;
  double seconds = spawn->lifecycle.growing.max + spawn->lifecycle.adult.max + spawn->lifecycle.dying.max;
  double life = mf_spawn_never_dies (spawn) ? INFINITY : ceil ((seconds + glimpse->slowest_death) * tick_rate) + MARGIN;
  Legacy legacy = { life, 1 + MAX (spawn->satellites.count.max, 0) };

  for (guint i = 0; i < spawn->offspring.count && isfinite (legacy.ticks); i++)
    if (spawn->offspring.items[i].zone != MF_NO_NODE)
      {
        Legacy young = find_legacy (glimpse, spawn->offspring.items[i].zone, depth + 1);

        legacy.ticks = young.moves_cursors ? INFINITY : MAX (legacy.ticks, life + young.ticks);
        legacy.shapes += most_spawns_of (&spawn->offspring.items[i], life, tick_rate) * young.shapes;
      }
  return legacy;
}

static Legacy
find_legacy (MfGlimpse *glimpse, int zone, int depth)
{
  const MfNodeDefinition *node = &glimpse->sim->definition->nodes[zone];
  Legacy *known = &glimpse->legacies[zone];
  Legacy legacy = { 1, 1 };

  if (known->ticks != 0)
    return *known;
  known->ticks = INFINITY; /* which is what a cycle finds */
  if (depth == DEEPEST)
    return *known;

  if (node->type != MF_NODE_COMPOSITE_ZONE || node->overrides)
    legacy = find_legacy_of_spawn (glimpse, node->spawn, depth);
  for (guint i = 0; i < node->members.count; i++)
    {
      Legacy member = find_legacy (glimpse, node->members.items[i], depth + 1);

      legacy.ticks = MAX (legacy.ticks, member.ticks);
      legacy.shapes = MAX (legacy.shapes, member.shapes);
      legacy.moves_cursors |= member.moves_cursors || node->order == MF_ORDER_SEQUENTIAL;
    }
  return *known = legacy;
}

static void
count_absent (MfGlimpse *glimpse, Legacy *legacy, guint32 turns)
{
  gint64 period = glimpse->sim->tick / (gint64) legacy->ticks;

  for (int passed = 0; passed < MIN (period - legacy->period, 2); passed++)
    {
      glimpse->absent -= legacy->left_out[1];
      legacy->left_out[1] = legacy->left_out[0];
      legacy->left_out[0] = 0;
    }

  /* Whole numbers of this size add and subtract exactly, and one that is cut to it fails the check. */
  double shapes = MIN (turns * ceil (legacy->shapes), 2.0 * MF_CAPACITY_MAX);
  legacy->period = period;
  legacy->left_out[0] += shapes;
  glimpse->absent += shapes;
}

static bool
leave_out (const MfTurns *turns, void *data)
{
  MfGlimpse *glimpse = data;
  Legacy *legacy = &glimpse->legacies[turns->zone];

  if (legacy->ticks == 0)
    find_legacy (glimpse, turns->zone, 0);
  if (turns->count == 0 || glimpse->sim->tick + legacy->ticks >= (double) glimpse->last_tick)
    return false;
  if (legacy->moves_cursors)
    mf_spawning_move_cursors (glimpse->sim, turns);
  count_absent (glimpse, legacy, turns->count);
  return true;
}

MfGlimpse *
mf_glimpse_new (MfSim *sim, gint64 last_tick)
{
  MfGlimpse *glimpse = g_new (MfGlimpse, 1);

  *glimpse = (MfGlimpse){
    .sim = sim,
    .last_tick = last_tick,
    .legacies = g_new0 (Legacy, sim->definition->node_count),
    .checked = sim->population.counts,
  };
  for (int node = 0; node < sim->definition->node_count; node++)
    if (sim->definition->nodes[node].type == MF_NODE_KILL_ZONE
        || sim->definition->nodes[node].type == MF_NODE_LIFE_ZONE)
      glimpse->slowest_death = MAX (glimpse->slowest_death, sim->definition->nodes[node].dying_duration);
  keep_counted_zones (glimpse);
  sim->spawning.leaves_out = leave_out;
  sim->spawning.leaves_out_data = glimpse;
  return glimpse;
}

void
mf_glimpse_free (MfGlimpse *glimpse)
{
  glimpse->sim->spawning.leaves_out = NULL;
  g_free (glimpse->legacies);
  g_free (glimpse);
}

gboolean
mf_glimpse_check_tick (MfGlimpse *glimpse)
{
  const MfSim *sim = glimpse->sim;
  const MfCounts *counts = &sim->population.counts;
  double fullest = (double) (glimpse->checked.population + counts->spawned - glimpse->checked.spawned);
  gboolean had_room = fullest + glimpse->absent <= sim->options.capacity && counts->dropped == glimpse->checked.dropped
                      && (double) sim->spawning.idle_turns_left > glimpse->absent;

  glimpse->checked = *counts;
  return had_room || !mf_glimpse_has_left_out (glimpse);
}

gboolean
mf_glimpse_has_left_out (const MfGlimpse *glimpse)
{
  return glimpse->absent > 0;
}
