/* Composites' cycles and depth. The walk visits a zone once, however many composites share it. */

#include "level/compiler/journal.h"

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
      MfNodeEntry *entry = mf_get_node_entry (compiler, composite);

      if (entry != NULL && visit->kept < members->count)
        entry->is_reusable = false;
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

static void
warn_if_empty (MfCompiler *compiler, int composite)
{
  MfPlace members = mf_place_member (&compiler->sources[composite]->place, "members");

  if (mf_field_holds_default (mf_field_lookup (mf_node_field (), "members"), members.json))
    mf_report_warning (compiler->problems, &members, _ ("This composite has no members, so it spawns nothing."));
}

void
mf_link_composites (MfCompiler *compiler)
{
  Visit *visits = mf_memory_new (compiler->scratch, Visit, compiler->node_count);

  for (int i = 0; visits != NULL && i < compiler->node_count; i++)
    {
      if (compiler->nodes[i].type != MF_NODE_COMPOSITE_ZONE)
        continue;
      if (compiler->nodes[i].members.count == 0)
        warn_if_empty (compiler, i);
      if (visits[i].progress != UNSEEN)
        continue;
      visits[i] = (Visit){ .progress = OPEN, .caller = MF_NO_NODE, .depth = 1 };
      for (int at = i; at != MF_NO_NODE;)
        at = step (compiler, visits, at);
    }
}
