/* Routes that seem to move, directions that lead nowhere, and zones that exact emission would mend. */

#include "level/advice/advice.h"

static void
advise_on_direction (MfAdviser *adviser, int zone)
{
  const MfNodeDefinition *node = &adviser->level->nodes[zone];

  if (!adviser->facts[zone].is_point || adviser->facts[zone].is_resized
      || node->spawn->direction != MF_DIRECTION_OUTWARD || node->spawn->route != MF_NO_NODE)
    return;

  MfPlace spawn = mf_adviser_get_place (adviser, zone, "spawn");
  MfPlace place = mf_place_member (&spawn, "direction");

  mf_report_warning (adviser->problems, &place,
                     _ ("This zone has no size, so \"outward\" points nowhere and its shapes do not move. Give it a "
                        "size, or use \"random\"."));
  mf_offer_value (adviser->problems, &place, mf_json_make_text ("random"));
}

/* Returns whether it would matter to this zone. */
static bool
suggest_exact_emission (MfAdviser *adviser, int zone, const MfPlace *place)
{
  const MfNodeDefinition *node = &adviser->level->nodes[zone];
  const MfNodeFacts *facts = &adviser->facts[zone];
  const MfSpawnDefinition *spawn = node->spawn;
  int flat_axes = (node->scale[0] == 0) + (node->scale[1] == 0) + (node->scale[2] == 0);
  bool is_bunched = node->surface_only ? facts->is_uneven : node->type == MF_NODE_SPHERE_ZONE && flat_axes > 0;
  bool is_mirrored = spawn->direction == MF_DIRECTION_UP
                         ? facts->mirrors[1]
                         : spawn->direction == MF_DIRECTION_FORWARD && facts->mirrors[2];

  if (is_bunched && !facts->is_point)
    mf_report_hint (adviser->problems, place,
                    _ ("With exact emission, the shapes of “%s” would be spread evenly over it."),
                    mf_excerpt (node->name).text);
  else if (facts->moves && node->rate >= 2 * adviser->level->tick_rate)
    mf_report_hint (adviser->problems, place,
                    _ ("With exact emission, “%s” would leave an even trail as it moves, instead of clumps."),
                    mf_excerpt (node->name).text);
  else if (is_mirrored && (spawn->speed.min != 0 || spawn->speed.max != 0))
    mf_report_hint (adviser->problems, place,
                    _ ("With exact emission, the mirrored zone “%s” would aim the mirrored way."),
                    mf_excerpt (node->name).text);
  else
    return false;
  mf_offer_value (adviser->problems, place, (MfJson){ MF_JSON_BOOLEAN, .boolean = true });
  return true;
}

void
mf_advise_on_motion (MfAdviser *adviser)
{
  const MfLevelDefinition *level = adviser->level;
  MfPlace setting = mf_place_member (&adviser->compiler->root, "exact_emission");
  bool settled = level->exact_emission;

  for (int i = 0; i < level->node_count; i++)
    {
      const MfNodeDefinition *node = &level->nodes[i];

      if (node->type == MF_NODE_ROUTE && adviser->facts[i].moves)
        mf_report_warning (adviser->problems, &adviser->compiler->sources[i]->place,
                           _ ("This route spins or is moved, but shapes follow it where it stands at the start."));
      if (!(MF_TYPE_BIT (node->type) & MF_TYPES_SOLID_ZONE))
        continue;
      advise_on_direction (adviser, i);
      settled = settled || suggest_exact_emission (adviser, i, &setting);
    }
}
