/* Shapes that something keeps asking for, and nothing ever removes. */

#include "level/advice/advice.h"

/* The zones that are asked to spawn, each once, in the order in which they were found. */
typedef struct
{
  bool *has;
  int *zones;
  int count;
} Asked;

static void
ask (Asked *asked, int zone)
{
  if (!asked->has[zone])
    asked->zones[asked->count++] = zone;
  asked->has[zone] = true;
}

static void
ask_by_triggers (Asked *asked, const MfUseDefinition *use)
{
  for (int state = MF_USE_START; state <= MF_USE_END; state++)
    for (unsigned i = 0; i < use->lists[state].count; i++)
      {
        const MfTrigger *trigger = &use->lists[state].items[i];

        if (trigger->spawn_count > 0 || ((trigger->parts & MF_PART_RATE) && trigger->rate > 0))
          ask (asked, trigger->target);
      }
}

static void
find_asked (const MfLevelDefinition *level, Asked *asked)
{
  for (int i = 0; i < level->node_count; i++)
    {
      const MfNodeDefinition *node = &level->nodes[i];

      if (node->rate > 0 || level->extras[i]->waves.count > 0 || (i == level->main_zone && level->creation_rate > 0))
        ask (asked, i);
      if (node->use != NULL)
        ask_by_triggers (asked, node->use);
    }
  for (int next = 0; next < asked->count; next++)
    {
      const MfNodeDefinition *node = &level->nodes[asked->zones[next]];

      for (unsigned i = 0; mf_passes_spawns_on (node) && i < node->members.count; i++)
        ask (asked, node->members.items[i]);
      for (unsigned i = 0; !mf_passes_spawns_on (node) && i < node->spawn->offspring.count; i++)
        ask (asked, node->spawn->offspring.items[i].zone);
    }
}

void
mf_advise_on_immortal_shapes (MfAdviser *adviser)
{
  const MfLevelDefinition *level = adviser->level;

  if (level->population_limit > 0 || level->destruction_rate > 0)
    return;

  MfMemory *scratch = adviser->compiler->scratch;
  Asked asked = { mf_memory_new (scratch, bool, level->node_count), mf_memory_new (scratch, int, level->node_count) };

  if (scratch->exhausted)
    return;
  find_asked (level, &asked);
  for (int i = 0; i < level->node_count; i++)
    {
      const MfNodeDefinition *node = &level->nodes[i];

      if (!asked.has[i] || mf_passes_spawns_on (node) || (adviser->mortal_layers >> node->layer & 1)
          || !mf_spawn_never_dies (node->spawn) || level->extras[i]->limit > 0)
        continue;

      MfPlace spawn = mf_adviser_get_place (adviser, i, "spawn");
      MfPlace lifecycle = mf_place_member (&spawn, "lifecycle");

      mf_report_warning (adviser->problems, &lifecycle,
                         _ ("The shapes of “%s” never die, and the level has no population limit. Give them an adult "
                            "or dying duration, or set a limit."),
                         mf_excerpt (node->name).text);
    }
}
