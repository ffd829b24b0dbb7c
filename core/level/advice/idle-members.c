/* Members that have no effect where they stand. One that can only be a slip is a warning; one that a designer may well
 * leave as it is while trying something else is a hint. */

#include "level/compiler/journal.h"

/* An object of the tree, with its row. */
typedef struct
{
  const MfField *field;
  MfPlace place;
} Object;

static Object
enter (const Object *object, const char *key)
{
  return (Object){ mf_field_lookup (object->field, key), mf_place_member (&object->place, key) };
}

static Object
enter_element (const Object *list, unsigned index)
{
  return (Object){ list->field->item, mf_place_element (&list->place, index) };
}

static bool
is_set (const Object *object, const char *key)
{
  return !mf_field_holds_default (mf_field_lookup (object->field, key), mf_json_get_member (object->place.json, key));
}

/* Reports a member that is not at its default, and offers to remove it. */
#define REPORT_IDLE(report, adviser, object, key, ...)                                                                 \
  do                                                                                                                   \
    if (is_set ((object), (key)))                                                                                      \
      {                                                                                                                \
        MfPlace idle = mf_place_member (&(object)->place, (key));                                                      \
        report ((adviser)->problems, &idle, __VA_ARGS__);                                                              \
        mf_offer_removal ((adviser)->problems, &idle);                                                                 \
      }                                                                                                                \
  while (0)

/* @second may be NULL. */
static void
needs (MfAdviser *adviser, const Object *object, const char *key, const char *first, const char *second)
{
  if (is_set (object, first) || (second != NULL && is_set (object, second)))
    return;
  if (second == NULL)
    REPORT_IDLE (mf_report_warning, adviser, object, key, _ ("“%s” has no effect without “%s”."), key, first);
  else
    REPORT_IDLE (mf_report_warning, adviser, object, key, _ ("“%s” has no effect without “%s” or “%s”."), key, first,
                 second);
}

static void
hint_without (MfAdviser *adviser, const Object *object, const char *key, const char *other)
{
  if (!is_set (object, other))
    REPORT_IDLE (mf_report_hint, adviser, object, key, _ ("“%s” has no effect without “%s”."), key, other);
}

static void
hint_beside (MfAdviser *adviser, const Object *object, const char *key, const char *other)
{
  if (is_set (object, other))
    REPORT_IDLE (mf_report_hint, adviser, object, key, _ ("“%s” has no effect together with “%s”."), key, other);
}

static void
advise_on_counted_node (MfAdviser *adviser, const Object *object, const char *key)
{
  MfPlace place = mf_place_member (&object->place, key);
  const char *id = mf_json_get_text (place.json);
  int node = id != NULL ? mf_level_find_node (adviser->compiler->level, id) : MF_NO_NODE;

  if (node == MF_NO_NODE)
    return;

  const MfNodeFacts *first = &adviser->facts[node];
  const MfNodeFacts *end = &adviser->facts[adviser->level->nodes[node].subtree_end];

  if (first->zones_before == end->zones_before && adviser->level->nodes[node].type == MF_NODE_COMPOSITE_ZONE)
    mf_report_warning (adviser->problems, &place,
                       _ ("The shapes of the composite “%s” count as those of its members. Put the members below it, "
                          "or turn on its override."),
                       mf_excerpt (id).text);
  else if (first->zones_before == end->zones_before)
    mf_report_warning (adviser->problems, &place,
                       _ ("There is no spawn zone at or below “%s”, so it never has a shape."), mf_excerpt (id).text);
  else if (first->endless_before != end->endless_before && mf_text_equals (key, "cleared"))
    mf_report_warning (adviser->problems, &place,
                       _ ("A wave at or below “%s” repeats for ever, so it is never cleared."), mf_excerpt (id).text);
}

static void
advise_on_use (MfAdviser *adviser, const Object *use)
{
  Object condition = enter (use, "condition");

  needs (adviser, &condition, "of", "min_population", "max_population");
  advise_on_counted_node (adviser, &condition, "of");
  for (const MfField *member = use->field->members; member->key != NULL; member++)
    {
      Object list = enter (use, member->key);

      for (unsigned i = 0; member->item != NULL && i < mf_json_get_length (list.place.json); i++)
        {
          Object entry = enter_element (&list, i);

          if (member->item == &mf_trigger_field)
            {
              needs (adviser, &entry, "destroy_of", "destroy_count", NULL);
              advise_on_counted_node (adviser, &entry, "destroy_of");
              continue;
            }
          needs (adviser, &entry, "count", "enter", NULL);
          needs (adviser, &entry, "of", "population_above", "population_below");
          advise_on_counted_node (adviser, &entry, "of");
          advise_on_counted_node (adviser, &entry, "cleared");
        }
    }
}

static void
advise_on_offspring (MfAdviser *adviser, const MfNodeDefinition *node, const Object *entry,
                     const MfOffspring *offspring)
{
  const char *when = mf_field_lookup (entry->field, "when")->choices[offspring->when].keyword;
  const char *unused = offspring->when == MF_WHEN_LIVING ? "count" : "rate";

  REPORT_IDLE (mf_report_hint, adviser, entry, unused, _ ("“%s” has no effect when “when” is \"%s\"."), unused, when);
  if (offspring->when != MF_WHEN_DYING && offspring->when != MF_WHEN_GONE)
    REPORT_IDLE (mf_report_hint, adviser, entry, "causes", _ ("“%s” has no effect when “when” is \"%s\"."), "causes",
                 when);

  if (mf_offspring_can_come (adviser, node, offspring))
    return;
  if (offspring->when == MF_WHEN_ADULT)
    mf_report_warning (adviser->problems, &entry->place,
                       _ ("These offspring never come: the shapes take no time to grow."));
  else if (offspring->when == MF_WHEN_HIT)
    mf_report_warning (adviser->problems, &entry->place,
                       _ ("These offspring never come: no barrier acts on the shapes."));
  else
    mf_report_warning (adviser->problems, &entry->place,
                       _ ("These offspring never come: the shapes die of none of these causes."));
}

static void
advise_on_spawn (MfAdviser *adviser, const MfNodeDefinition *node, const Object *spawn)
{
  static const char *const replaced_by_route[] = { "direction", "spread", "acceleration", "thrust", "radial" };
  MfOffspringList offspring = node->spawn->offspring;
  Object list = enter (spawn, "offspring");
  Object over_life = enter (spawn, "over_life");

  for (unsigned i = 0; i < offspring.count && offspring.count == mf_json_get_length (list.place.json); i++)
    {
      Object entry = enter_element (&list, i);

      advise_on_offspring (adviser, node, &entry, &offspring.items[i]);
    }
  for (size_t i = 0; i < MF_N_ELEMENTS (replaced_by_route) && node->spawn->route != MF_NO_NODE; i++)
    hint_beside (adviser, spawn, replaced_by_route[i], "route");
  hint_without (adviser, spawn, "angle", "orientation");
  hint_without (adviser, &over_life, "keep_color", "color");
  if (is_set (spawn, "over_life") && mf_spawn_never_dies (node->spawn) && node->spawn->lifecycle.growing.max == 0)
    mf_report_warning (adviser->problems, &over_life.place,
                       _ ("These shapes neither grow nor die, so they stay at the last key. Give them a lifecycle."));
}

static void
advise_on_zone (MfAdviser *adviser, const MfNodeDefinition *node, const Object *zone)
{
  Object waves = enter (zone, "waves");
  Object spawn = enter (zone, "spawn");

  for (unsigned i = 0; i < mf_json_get_length (waves.place.json); i++)
    {
      Object wave = enter_element (&waves, i);

      needs (adviser, &wave, "times", "every", NULL);
      needs (adviser, &wave, "more", "every", NULL);
    }
  hint_without (adviser, zone, "limit_policy", "limit");
  if (MF_TYPE_BIT (node->type) & MF_TYPES_ROUND_ZONE)
    hint_beside (adviser, zone, "inner_radius", "surface_only");
  if (!mf_passes_spawns_on (node))
    advise_on_spawn (adviser, node, &spawn);
}

/* In a revision, whether all is as it was that this advice reads beyond the node that it is about. */
static bool
has_same_facts (const MfAdviser *adviser)
{
  const MfJournal *before = adviser->compiler->whole != NULL ? adviser->compiler->whole->journal : NULL;

  if (before == NULL || before->facts == NULL || before->barrier_layers != adviser->barrier_layers)
    return false;
  for (int i = 0; i <= adviser->level->node_count; i++)
    if (before->facts[i].zones_before != adviser->facts[i].zones_before
        || before->facts[i].endless_before != adviser->facts[i].endless_before)
      return false;
  return true;
}

void
mf_advise_on_idle_members (MfAdviser *adviser)
{
  MfCompiler *compiler = adviser->compiler;
  bool is_known = has_same_facts (adviser);

  if (compiler->journal != NULL)
    {
      compiler->journal->facts = adviser->facts;
      compiler->journal->barrier_layers = adviser->barrier_layers;
    }
  hint_without (adviser, &(Object){ mf_level_field (), compiler->root }, "limit_policy", "population_limit");
  for (int i = 0; i < adviser->level->node_count; i++)
    {
      if (is_known && !compiler->whole->journal->nodes[i].has_idle_members && !mf_node_is_edited (compiler, i))
        continue;

      const MfNodeDefinition *node = &adviser->level->nodes[i];
      MfNodeEntry *entry = mf_get_node_entry (compiler, i);
      size_t reports = adviser->problems->reports;
      Object object = { mf_node_field (), mf_adviser_get_place (adviser, i, NULL) };
      Object use = enter (&object, "use");

      if (node->spawn != NULL)
        advise_on_zone (adviser, node, &object);
      if (node->use != NULL)
        advise_on_use (adviser, &use);
      if (entry != NULL)
        entry->has_idle_members = adviser->problems->reports != reports;
    }
}
