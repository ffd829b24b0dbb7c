/* Limits that do nothing, that destroy a wave as it comes, or that are kept at great cost. */

#include "level/advice/advice.h"

/* About as many shapes as one core makes and destroys in a second. */
#define MOST_SHAPES_A_SECOND 2e7

/* Returns the lowest limit that destroys a zone's shapes before one makes it wait, or 0. */
static uint32_t
get_destroying_limit (const MfLevelDefinition *level, int zone)
{
  const MfNodeExtra *extra = level->extras[zone];
  uint32_t own = mf_passes_spawns_on (&level->nodes[zone]) ? 0 : extra->limit;

  if (own > 0 && (level->population_limit == 0 || own <= level->population_limit))
    return extra->limit_policy != MF_LIMIT_WAIT ? own : 0;
  return level->limit_policy != MF_LIMIT_WAIT ? level->population_limit : 0;
}

/* The most of a wave's shapes that live at once, in its largest run. One that grows for ever counts as it starts. */
static double
get_wave_peak (const MfWave *wave, double life)
{
  double growth = wave->every > 0 && wave->times > 0 && wave->more > 0 ? (double) wave->more * (wave->times - 1) : 0;
  double count = MIN (wave->count + growth, MF_MAX_RATE);

  return wave->over > life ? count * life / wave->over : count;
}

static void
advise_on_waves (MfAdviser *adviser, int zone, uint32_t limit)
{
  const MfNodeDefinition *node = &adviser->level->nodes[zone];
  MfWaveList waves = adviser->level->extras[zone]->waves;
  MfPlace list = mf_adviser_get_place (adviser, zone, "waves");
  double life = mf_passes_spawns_on (node) ? 0 : mf_get_mean_life (node->spawn);

  for (unsigned i = 0; i < waves.count && waves.count == mf_json_get_length (list.json); i++)
    {
      MfPlace wave = mf_place_element (&list, i);
      MfPlace count = mf_place_member (&wave, "count");

      if (get_wave_peak (&waves.items[i], life) > limit)
        mf_report_warning (adviser->problems, &count,
                           _ ("This wave is larger than the limit of %u, which destroys its shapes as they are born. "
                              "Raise the limit, or let the zone wait for room."),
                           limit);
    }
}

/* The mean number of shapes in a spawn. @known has 0 for a zone that has not been looked at. */
static double
get_spawn_size (const MfLevelDefinition *level, int zone, double *known)
{
  const MfNodeDefinition *node = &level->nodes[zone];

  if (!mf_passes_spawns_on (node) || node->members.count == 0)
    return 1 + mf_get_mean_count (node->spawn->satellites.count);
  if (known[zone] == 0)
    for (unsigned i = 0; i < node->members.count; i++)
      known[zone] += get_spawn_size (level, node->members.items[i], known) / node->members.count;
  return known[zone];
}

static double
get_steady_rate (const MfLevelDefinition *level, int zone)
{
  MfWaveList waves = level->extras[zone]->waves;
  double rate = level->nodes[zone].rate + (zone == level->main_zone ? level->creation_rate : 0);

  /* A wave that comes once, or seldom, counts for the second in which it does. */
  for (unsigned i = 0; i < waves.count; i++)
    {
      const MfWave *wave = &waves.items[i];
      double runs = wave->every > 0 ? CLAMP (1 / wave->every, 1, wave->times > 0 ? wave->times : MF_MAX_NUMBER) : 1;

      rate = MAX (rate, wave->count * runs / MAX (wave->over, 1));
    }
  return rate;
}

void
mf_advise_on_limits (MfAdviser *adviser)
{
  const MfLevelDefinition *level = adviser->level;
  double *sizes = mf_memory_new (adviser->compiler->scratch, double, level->node_count);

  for (int i = 0; sizes != NULL && i < level->node_count; i++)
    {
      if (level->nodes[i].spawn == NULL)
        continue;
      if (level->extras[i]->limit > 0 && mf_passes_spawns_on (&level->nodes[i]))
        {
          MfPlace place = mf_adviser_get_place (adviser, i, "limit");

          mf_report_warning (adviser->problems, &place,
                             _ ("A composite without “override” has no shapes of its own, so its limit does nothing. "
                                "Set limits on its members."));
          mf_offer_removal (adviser->problems, &place);
        }

      uint32_t limit = get_destroying_limit (level, i);
      double shapes = limit > 0 ? get_steady_rate (level, i) * get_spawn_size (level, i, sizes) : 0;

      if (limit > 0 && level->extras[i]->waves.count > 0)
        advise_on_waves (adviser, i, limit);
      if (shapes > MOST_SHAPES_A_SECOND)
        mf_report_warning (adviser->problems, &adviser->compiler->sources[i]->place,
                           _ ("This zone makes about %.0f million shapes a second only for the limit to destroy them, "
                              "which makes every tick very slow. Lower its rate or its satellites, or let it wait at "
                              "the limit."),
                           shapes / 1e6);
    }
}
