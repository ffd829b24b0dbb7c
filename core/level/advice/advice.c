/* Gathering the facts that several kinds of advice need. */

#include "level/advice/advice.h"

#include <math.h>

MfPlace
mf_adviser_get_place (const MfAdviser *adviser, int node, const char *member)
{
  const MfPlace *place = &adviser->compiler->sources[node]->place;

  return member != NULL ? mf_place_member (place, member) : *place;
}

double
mf_get_mean_count (MfRange range)
{
  double low = MAX (range.min, 0);

  return range.max > 0 ? (low + range.max) / 2 * (range.max - low + 1) / (range.max - range.min + 1) : 0;
}

double
mf_get_mean_life (const MfSpawnDefinition *spawn)
{
  MfRange growing = spawn->lifecycle.growing, adult = spawn->lifecycle.adult, dying = spawn->lifecycle.dying;

  if (mf_spawn_never_dies (spawn))
    return MF_MAX_NUMBER;
  return (growing.min + growing.max + adult.min + adult.max + dying.min + dying.max) / 2;
}

bool
mf_offspring_can_come (const MfAdviser *adviser, const MfNodeDefinition *parent, const MfOffspring *offspring)
{
  switch (offspring->when)
    {
    case MF_WHEN_ADULT:
      return parent->spawn->lifecycle.growing.max > 0;
    case MF_WHEN_HIT:
      return (adviser->barrier_layers >> parent->layer & 1) && parent->spawn->route == MF_NO_NODE;
    case MF_WHEN_DYING:
    case MF_WHEN_GONE:
      return (offspring->causes & ~(mf_spawn_never_dies (parent->spawn) ? 1u << MF_CAUSE_AGE : 0)) != 0;
    case MF_WHEN_LIVING:
      break;
    }
  return true;
}

static void
note_triggers (MfAdviser *adviser, const MfUseDefinition *use)
{
  for (int state = MF_USE_START; state <= MF_USE_END; state++)
    for (unsigned i = 0; i < use->lists[state].count; i++)
      {
        const MfTrigger *trigger = &use->lists[state].items[i];
        MfNodeFacts *facts = &adviser->facts[trigger->target];

        facts->moves |=
            (trigger->parts & (MF_PART_MOVE_TO | MF_PART_MOVE_BY | MF_PART_ROTATE_BY | MF_PART_SCALE_TO)) != 0;
        facts->is_resized |= (trigger->parts & MF_PART_SCALE_TO) != 0;
      }
}

static bool
has_endless_wave (MfWaveList waves)
{
  for (unsigned i = 0; i < waves.count; i++)
    if (waves.items[i].every > 0 && waves.items[i].times == 0 && waves.items[i].more >= 0)
      return true;
  return false;
}

static void
gather_node_facts (MfAdviser *adviser, int number)
{
  const MfNodeDefinition *node = &adviser->level->nodes[number];
  MfNodeFacts above = node->parent != MF_NO_NODE ? adviser->facts[node->parent] : (MfNodeFacts){ 0 };
  MfNodeFacts *facts = &adviser->facts[number];
  const double *scale = node->scale;

  facts->moves |= above.moves || node->spin[0] != 0 || node->spin[1] != 0 || node->spin[2] != 0;
  facts->is_resized |= above.is_resized;
  facts->is_point = above.is_point || (scale[0] == 0 && scale[1] == 0 && scale[2] == 0);
  facts->is_uneven = above.is_uneven || fabs (scale[0]) != fabs (scale[1]) || fabs (scale[1]) != fabs (scale[2]);
  for (int axis = 0; axis < 3; axis++)
    facts->mirrors[axis] = above.mirrors[axis] != (scale[axis] < 0);
  facts[1].zones_before = facts->zones_before + (node->spawn != NULL && !mf_passes_spawns_on (node));
  facts[1].endless_before = facts->endless_before + has_endless_wave (adviser->level->extras[number]->waves);

  if (MF_TYPE_BIT (node->type) & MF_TYPES_DEATH_ZONE)
    adviser->mortal_layers |= node->layers;
  if (node->type == MF_NODE_BARRIER)
    adviser->barrier_layers |= node->layers;
}

void
mf_advise (MfCompiler *compiler)
{
  MfAdviser adviser = { compiler, compiler->problems, &compiler->level->definition,
                        mf_memory_new (compiler->scratch, MfNodeFacts, compiler->node_count + 1) };

  if (adviser.facts == NULL)
    return;
  for (int i = 0; i < compiler->node_count; i++)
    if (compiler->nodes[i].use != NULL)
      note_triggers (&adviser, compiler->nodes[i].use);
  for (int i = 0; i < compiler->node_count; i++)
    gather_node_facts (&adviser, i);

  mf_advise_on_immortal_shapes (&adviser);
  mf_advise_on_limits (&adviser);
  mf_advise_on_motion (&adviser);
  if (adviser.level->features & MF_FEATURE_BIT (MF_FEATURE_OFFSPRING))
    mf_advise_on_cycles (&adviser);
  if (adviser.level->features != 0)
    mf_advise_on_idle_members (&adviser);
}
