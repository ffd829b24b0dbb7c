/* Zones, families and heat in histories, stories and forecasts. */

#include <math.h>

#include "plain-run.h"

#define POINT "'type': 'box_zone', 'scale': [0, 0, 0]"

/* Four foes are born at 1 s and walk 1 m a second for 2 s. Each leaves three coins, which last a second. */
#define FOES_AND_COINS                                                                                                 \
  "'nodes': [{'id': 'arena', 'type': 'group', 'children': ["                                                           \
  "{'id': 'foes', " POINT ", 'position': [0.1, 0, 0.1], 'waves': [{'at': 1, 'count': 4}],"                             \
  " 'spawn': {'speed': 1, 'lifecycle': {'adult': 2}, 'offspring': [{'zone': 'coins', 'count': 3}]}},"                  \
  "{'id': 'coins', " POINT ", 'spawn': {'lifecycle': {'adult': 1}}}]}]"

static MfForecastOptions
few_runs (double seconds)
{
  MfForecastOptions options = mf_forecast_options_default ((gint64) (seconds * 50));

  options.seed_count = 5;
  return options;
}

static MfStory *
story_of (MfTimeline *timeline, gint64 tick, guint place)
{
  g_autoptr (MfPlayhead) playhead = mf_playhead_new (timeline);
  MfSim *sim = mf_playhead_get_sim (playhead);
  MfShape shape;

  mf_playhead_seek (playhead, tick, NULL, NULL);

  g_autoptr (GArray) ids = mf_sim_list_shapes (sim);

  g_assert_cmpuint (place, <, ids->len);
  mf_sim_get_shape (sim, g_array_index (ids, MfShapeId, place), &shape);
  return mf_story_new (timeline, shape.key, tick, 1000, NULL, NULL);
}

/* The run is long enough for censuses to be joined. */
static void
test_a_historys_zones_add_up (void)
{
  g_autoptr (MfLevel) level =
      level_with ("'nodes': [{'id': 'late', " POINT ", 'waves': [{'at': 700, 'count': 9}]},"
                  "{'id': 'early', " POINT
                  ", 'rate': 3, 'spawn': {'lifecycle': {'adult': [1, 3]}, 'satellites': {'count': [0, 2]}}}]");
  g_autoptr (MfTimeline) timeline = mf_timeline_new (level, 1, NULL, 0, 0);

  mf_timeline_record_to (timeline, 70000, NULL, NULL);

  g_autoptr (MfHistory) history = mf_timeline_get_history (timeline);

  g_assert_cmpint (history->stride, ==, 4);
  g_assert_cmpmem (history->zones, history->zone_count * sizeof (int), ((int[]){ 1, 0 }), 2 * sizeof (int));
  for (guint i = 0; i < history->census_count; i++)
    {
      MfCensus census = history->censuses[i];

      g_assert_cmpuint (history->zone_populations[0][i] + history->zone_populations[1][i], ==,
                        census.growing + census.adult + census.dying);
      g_assert_cmpuint (history->zone_populations[1][i], ==, i * history->stride >= 35000 ? 9 : 0);
    }
}

static void
test_a_history_knows_when_a_clock_runs (void)
{
  g_autoptr (MfLevel) level =
      level_with ("'nodes': [{'id': 'z', " POINT ", 'enabled': false, 'waves': [{'at': 1.5, 'count': 1}]},"
                  "{'id': 'switch', 'type': 'group', 'use': {'on': [{'time': 2, 'every': 3}],"
                  " 'start': [{'target': 'z', 'enable': true, 'wait': 1}, {'target': 'z', 'enable': false}]}}]");
  g_autoptr (MfTimeline) timeline = mf_timeline_new (level, 1, NULL, 0, 0);

  mf_timeline_record_to (timeline, 350, NULL, NULL);

  g_autoptr (MfHistory) history = mf_timeline_get_history (timeline);

  g_assert_cmpuint (history->clock_run_count, ==, 2);
  for (gint64 i = 0; i < 2; i++)
    {
      g_assert_cmpint (history->clock_runs[i].start, ==, 99 + 150 * i);
      g_assert_cmpint (history->clock_runs[i].end, ==, 149 + 150 * i);
      g_assert_cmpint (history->clock_runs[i].clock, ==, 50 * i);
    }

  /* The wave is at 75 on the clock, so 25 ticks into the second run. */
  g_assert_cmpuint (history->zone_populations[0][249 + 24], ==, 0);
  g_assert_cmpuint (history->zone_populations[0][249 + 25], ==, 1);
}

static void
check_family (MfTimeline *timeline, gint64 birth_tick, gint64 last_seen)
{
  g_autoptr (MfStory) parent = story_of (timeline, 60, 2);

  g_assert_false (parent->has_parent);
  g_assert_cmpuint (parent->offspring_total, ==, 3);
  for (guint i = 0; i < parent->offspring_count; i++)
    {
      g_autoptr (MfStory) child = mf_story_new (timeline, parent->offspring[i].key, 0, 1000, NULL, NULL);

      g_assert_cmpint (parent->offspring[i].tick, ==, birth_tick);
      g_assert_cmpint (child->shape.birth_tick, ==, birth_tick);
      g_assert_cmpint (child->shape.zone, ==, parent->offspring[i].zone);
      g_assert_true (child->has_parent);
      g_assert_cmphex (child->parent.key, ==, parent->shape.key);
      g_assert_cmpint (child->parent.zone, ==, parent->shape.zone);
      g_assert_cmpint (child->parent.tick, ==, last_seen);
    }
}

/* Destroyed after a tick, a shape has its offspring in the next. */
static void
test_parent_and_offspring_name_each_other (void)
{
  const MfInput input = { MF_INPUT_DESTROY, 2 }, inputs[] = { input, input, input, input };
  g_autoptr (MfLevel) level = level_with (FOES_AND_COINS);
  g_autoptr (MfTimeline) aging = mf_timeline_new (level, 1, NULL, 0, 0);
  g_autoptr (MfTimeline) destroying = mf_timeline_new (level, 1, inputs, G_N_ELEMENTS (inputs), 0);

  check_family (aging, 150, 149);
  check_family (destroying, 101, 99);
}

/* In the tick at 2 s a trigger takes two of the seven, the rate one and an input one. */
static void
test_a_story_names_its_destroyer (void)
{
  for (int slow = 0; slow < 2; slow++)
    {
      g_autofree char *members = g_strdup_printf (
          "'destruction_rate': 0.5, 'destroy_duration': %d, 'nodes': [{'id': 'z', " POINT ", 'waves': [{'count': 7}]},"
          "{'id': 'trap', 'type': 'group', 'use': {'on': [{'time': 2}], 'start': [{'destroy_count': 2}]}}]",
          slow);
      g_autoptr (MfLevel) level = level_with (members);
      g_autoptr (MfTimeline) timeline = mf_timeline_new (level, 1, &(MfInput){ MF_INPUT_DESTROY, 2 }, 1, 0);
      guint taken[MF_DESTROYER_INPUT + 1] = { 0 };

      for (guint place = 0; place < 7; place++)
        {
          g_autoptr (MfStory) story = story_of (timeline, 10, place);

          taken[story->destroyer] += story->dying_tick == 100;
          g_assert_cmpint (story->destroyed_by, ==, story->destroyer == MF_DESTROYER_TRIGGER ? 1 : MF_NO_NODE);
        }
      g_assert_cmpmem (taken, sizeof taken, ((guint[]){ 0, 1, 2, 1 }), sizeof taken);
    }
}

/* It flies at 1 m a second between two walls that are 2 m apart. */
static void
test_a_story_lists_hits (void)
{
  g_autoptr (MfLevel) level = level_with (
      "'nodes': [{'id': 'z', " POINT ", 'waves': [{'count': 1}], 'spawn': {'speed': 1, 'lifecycle': {'adult': 6}}},"
      "{'id': 'front', 'type': 'barrier', 'position': [0, 0, 1.5], 'bounce': 1},"
      "{'id': 'back', 'type': 'barrier', 'position': [0, 0, -1.5], 'bounce': 1}]");
  g_autoptr (MfTimeline) timeline = mf_timeline_new (level, 1, NULL, 0, 0);
  g_autoptr (MfStory) story = story_of (timeline, 10, 0);

  g_assert_cmpuint (story->hit_total, ==, 3);
  for (guint i = 0; i < story->hit_count; i++)
    {
      g_assert_cmpint (story->hits[i].barrier, ==, 1 + i % 2);
      g_assert_cmpfloat_with_epsilon (story->hits[i].tick / 50.0, 1 + 2 * i, 0.15);
      g_assert_cmpfloat_with_epsilon (story->hits[i].position[2], i % 2 ? -1 : 1, 0.01);
    }
}

static void
test_a_forecast_counts_zones_and_budgets (void)
{
  g_autoptr (MfLevel) level = level_with (FOES_AND_COINS);
  MfForecastOptions options = few_runs (3.5);
  const MfBudget budgets[] = { { 0, 11 }, { 1, 4 } };
  g_autoptr (MfForecast) forecast = mf_forecast_new_by_zone (level, &options, budgets, 2, NULL, NULL);

  g_assert_cmpuint (forecast->zone_count, ==, 2);
  g_assert_cmpuint (forecast->zones[0].peak.median, ==, 4);
  g_assert_cmpuint (forecast->zones[0].died[MF_CAUSE_AGE].min, ==, 4);
  g_assert_cmpuint (forecast->zones[1].peak.max, ==, 12);
  g_assert_cmpuint (forecast->zones[1].died[MF_CAUSE_AGE].max, ==, 0);

  g_assert_cmpuint (forecast->budgets[0].over_budget, ==, 5);
  g_assert_cmpint (forecast->budgets[0].over_budget_tick, ==, 150);
  g_assert_cmpuint (forecast->budgets[0].peak, ==, 12);
  g_assert_cmpuint (forecast->budgets[1].over_budget, ==, 0);
}

static void
test_unbounded_knows_limits_waves_and_offspring (void)
{
  static const struct
  {
    const char *zone;
    gboolean unbounded;
  } cases[] = {
    { "'rate': 1, 'limit': 1000", FALSE },
    { "'rate': 1, 'limit': 3, 'limit_policy': 'oldest', 'spawn': {'satellites': {'count': 1}}", TRUE },
    { "'waves': [{'count': 3, 'every': 2, 'times': 50}]", FALSE },
    { "'waves': [{'count': 3, 'every': 2}]", TRUE },
    { "'waves': [{'count': 3, 'every': 2}], 'spawn': {'lifecycle': {'adult': 1}}", FALSE },
    { "'waves': [{'count': 3, 'every': 2, 'more': 1}], 'spawn': {'lifecycle': {'adult': 1}}", TRUE },
    { "'waves': [{'count': 1}], 'spawn': {'lifecycle': {'adult': 2}, 'offspring': [{'zone': 'z', 'count': 2}]}", TRUE },
    { "'waves': [{'count': 1}], 'spawn': {'lifecycle': {'adult': 2}, 'offspring': [{'zone': 'z', 'count': 1}]}",
      FALSE },
    { "'waves': [{'count': 1}], 'limit': 5000,"
      "'spawn': {'lifecycle': {'adult': 2}, 'offspring': [{'zone': 'z', 'count': 2}]}",
      FALSE },
    { "'waves': [{'count': 1}], 'spawn': {'offspring': [{'zone': 'dust', 'when': 'living'}]}", TRUE },
    { "'waves': [{'count': 50, 'over': 30}], 'spawn': {'lifecycle': {'adult': 1}, 'offspring': [{'zone': 'dust'}]}",
      FALSE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *members =
          g_strdup_printf ("'nodes': [{'id': 'z', " POINT ", %s}, {'id': 'dust', " POINT "}]", cases[i].zone);
      g_autoptr (MfLevel) level = level_with (members);
      MfForecastOptions options = few_runs (20);
      g_autoptr (MfForecast) forecast = mf_forecast_new (level, &options, NULL, NULL);

      g_test_message ("%s", cases[i].zone);
      g_assert_cmpint (forecast->unbounded, ==, cases[i].unbounded);
    }
}

static double
heat_at (const MfHeatMap *map, double x, double z)
{
  return map->cells[(guint) ((z - map->z) / map->cell_size) * map->columns + (guint) ((x - map->x) / map->cell_size)];
}

/* Foes live 4 × 2 s along their way, and coins 12 × 1 s at its end, where all 16 die. */
static void
test_heat_is_where_shapes_live_and_die (void)
{
  g_autoptr (MfLevel) level = level_with (FOES_AND_COINS);
  MfForecastOptions options = few_runs (5);
  g_autoptr (MfHeatMap) lives = mf_heat_map_new (level, &options, MF_HEAT_LIVES, 8, NULL, NULL);
  g_autoptr (MfHeatMap) deaths = mf_heat_map_new (level, &options, MF_HEAT_DEATHS, 8, NULL, NULL);

  g_assert_cmpfloat (lives->cell_size, ==, 0.5);
  g_assert_cmpfloat_with_epsilon (lives->total, 20, 1e-6);
  g_assert_cmpfloat_with_epsilon (heat_at (lives, 0.1, 1.25), 4 * 0.5, 0.1);
  g_assert_cmpfloat_with_epsilon (heat_at (lives, 0.1, 2.1), 12 + 4 * 0.1, 0.1);
  g_assert_cmpfloat_with_epsilon (deaths->total, 16, 1e-6);
  g_assert_cmpfloat_with_epsilon (heat_at (deaths, 0.1, 2.1), 16, 1e-6);
  g_assert_null (mf_heat_map_new (level, &options, MF_HEAT_LIVES, 8, stop_at_once, NULL));
}

static void
test_heat_is_the_same_on_any_threads (void)
{
  g_autoptr (MfLevel) level = busy_level ();
  MfForecastOptions options = few_runs (10);

  for (MfHeatKind kind = MF_HEAT_LIVES; kind <= MF_HEAT_DEATHS; kind++)
    {
      options.threads = 1;
      g_autoptr (MfHeatMap) alone = mf_heat_map_new (level, &options, kind, 32, NULL, NULL);
      options.threads = 4;
      g_autoptr (MfHeatMap) together = mf_heat_map_new (level, &options, kind, 32, NULL, NULL);

      g_assert_cmpuint (MAX (alone->columns, alone->rows), >=, 16);
      g_assert_cmpuint (MAX (alone->columns, alone->rows), <=, 32);
      g_assert_cmpmem (alone->cells, sizeof (double) * alone->columns * alone->rows, together->cells,
                       sizeof (double) * together->columns * together->rows);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/populations/a-historys-zones-add-up", test_a_historys_zones_add_up);
  g_test_add_func ("/populations/a-history-knows-when-a-clock-runs", test_a_history_knows_when_a_clock_runs);
  g_test_add_func ("/populations/parent-and-offspring-name-each-other", test_parent_and_offspring_name_each_other);
  g_test_add_func ("/populations/a-story-names-its-destroyer", test_a_story_names_its_destroyer);
  g_test_add_func ("/populations/a-story-lists-hits", test_a_story_lists_hits);
  g_test_add_func ("/populations/a-forecast-counts-zones-and-budgets", test_a_forecast_counts_zones_and_budgets);
  g_test_add_func ("/populations/unbounded-knows-limits-waves-and-offspring",
                   test_unbounded_knows_limits_waves_and_offspring);
  g_test_add_func ("/populations/heat-is-where-shapes-live-and-die", test_heat_is_where_shapes_live_and_die);
  g_test_add_func ("/populations/heat-is-the-same-on-any-threads", test_heat_is_the_same_on_any_threads);
  return g_test_run ();
}
