/* The rules that span several zones: composites' cycles and depth, and shapes that nothing ever removes.
 *
 * Each walk visits a zone once, however many composites share it. */

#include "level/compiler/compiler.h"

typedef enum
{
  UNSEEN,
  OPEN,
  DONE,
} Progress;

typedef struct
{
  Progress progress;
  int caller;    /* the composite that the walk came from */
  unsigned next; /* the member to look at */
  unsigned kept; /* members so far that stay */
  int depth;     /* of composites, from this one down */
} Visit;

static void
report_bad_member (MfCompiler *compiler, int composite, unsigned index, bool is_cycle)
{
  const MfNodeDefinition *node = &compiler->nodes[composite];
  MfPlace list = mf_place_member (&compiler->sources[composite]->place, "members");
  MfPlace place = mf_place_element (&list, index);

  if (is_cycle)
    {
      mf_report_error (compiler->problems, &place, MF_ERROR_INVALID,
                       _ ("The member “%s” makes a cycle: it leads back to “%s”."),
                       mf_excerpt (compiler->nodes[node->members.items[index]].id).text, mf_excerpt (node->id).text);
      mf_offer_removal (compiler->problems, &place);
    }
  else
    mf_report_error (compiler->problems, &place, MF_ERROR_LIMIT,
                     _ ("Composites are nested past the depth limit of 64."));
}

/* Takes one step from @composite, and returns where the walk goes on. It keeps its own stack in @visits, because a
 * chain may be as long as the level. */
static int
step (MfCompiler *compiler, Visit *visits, int composite)
{
  MfNumberList *members = &compiler->nodes[composite].members;
  Visit *visit = &visits[composite];

  if (visit->next == members->count)
    {
      members->count = visit->kept;
      visit->progress = DONE;
      return visit->caller;
    }

  int member = members->items[visit->next];

  if (member != MF_NO_NODE)
    {
      Visit *inner = &visits[member];

      if (inner->progress == UNSEEN && compiler->nodes[member].type == MF_NODE_COMPOSITE_ZONE)
        {
          *inner = (Visit){ .progress = OPEN, .caller = composite, .depth = 1 };
          return member;
        }
      if (inner->progress == OPEN || inner->depth == MF_MAX_TREE_DEPTH)
        report_bad_member (compiler, composite, visit->next, inner->progress == OPEN);
      else
        {
          ((int *) members->items)[visit->kept++] = member;
          visit->depth = MAX (visit->depth, inner->depth + 1);
        }
    }
  visit->next++;
  return composite;
}

void
mf_link_composites (MfCompiler *compiler)
{
  Visit *visits = mf_memory_new (compiler->scratch, Visit, compiler->node_count);

  for (int i = 0; visits != NULL && i < compiler->node_count; i++)
    {
      if (compiler->nodes[i].type != MF_NODE_COMPOSITE_ZONE)
        continue;

      MfPlace members = mf_place_member (&compiler->sources[i]->place, "members");

      if (mf_field_holds_default (mf_field_lookup (mf_node_field (), "members"), members.json))
        mf_report_warning (compiler->problems, &members, _ ("This composite has no members, so it spawns nothing."));
      if (visits[i].progress != UNSEEN)
        continue;
      visits[i] = (Visit){ .progress = OPEN, .caller = MF_NO_NODE, .depth = 1 };
      for (int at = i; at != MF_NO_NODE;)
        at = step (compiler, visits, at);
    }
}

static bool
passes_spawns_on (const MfNodeDefinition *zone)
{
  return zone->type == MF_NODE_COMPOSITE_ZONE && !zone->overrides;
}

static void
mark_asked (MfCompiler *compiler, bool *asked, int zone)
{
  const MfNodeDefinition *node = &compiler->nodes[zone];

  if (asked[zone])
    return;
  asked[zone] = true;
  for (unsigned i = 0; passes_spawns_on (node) && i < node->members.count; i++)
    mark_asked (compiler, asked, node->members.items[i]);
}

static void
mark_asked_by_triggers (MfCompiler *compiler, bool *asked, const MfUseDefinition *use)
{
  for (int state = MF_USE_START; state <= MF_USE_END; state++)
    for (unsigned i = 0; i < use->lists[state].count; i++)
      {
        const MfTrigger *trigger = &use->lists[state].items[i];

        if (trigger->spawn_count > 0 || ((trigger->parts & MF_PART_RATE) && trigger->rate > 0))
          mark_asked (compiler, asked, trigger->target);
      }
}

void
mf_check_immortal_shapes (MfCompiler *compiler)
{
  const MfLevelDefinition *level = &compiler->level->definition;
  bool *asked = mf_memory_new (compiler->scratch, bool, compiler->node_count);
  uint32_t mortal_layers = 0;

  if (asked == NULL || level->population_limit > 0 || level->destruction_rate > 0)
    return;

  for (int i = 0; i < compiler->node_count; i++)
    {
      const MfNodeDefinition *node = &compiler->nodes[i];

      if (node->rate > 0 || (i == level->main_zone && level->creation_rate > 0))
        mark_asked (compiler, asked, i);
      if (node->use != NULL)
        mark_asked_by_triggers (compiler, asked, node->use);
      if (MF_TYPE_BIT (node->type) & MF_TYPES_DEATH_ZONE)
        mortal_layers |= node->layers;
    }

  for (int i = 0; i < compiler->node_count; i++)
    {
      const MfNodeDefinition *node = &compiler->nodes[i];

      if (!asked[i] || passes_spawns_on (node) || (mortal_layers & (1u << node->layer))
          || node->spawn->lifecycle.adult.max > 0 || node->spawn->lifecycle.dying.max > 0)
        continue;

      MfPlace spawn = mf_place_member (&compiler->sources[i]->place, "spawn");
      MfPlace lifecycle = mf_place_member (&spawn, "lifecycle");

      mf_report_warning (compiler->problems, &lifecycle,
                         _ ("The shapes of “%s” never die, and the level has no population limit. Give them an adult "
                            "or dying duration, or set a limit."),
                         mf_excerpt (node->name).text);
    }
}
