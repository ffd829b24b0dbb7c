/* What the inspector says of a lifecycle. */

#include "panels/inspector/life-words.h"

#define LIFE "'lifecycle': { 'growing': [1, 2], 'adult': [1, 5], 'dying': [1, 2] }"

static MfLevel *
load (const char *members)
{
  g_autofree char *text = g_strdup_printf ("{ 'format': 'mayfly-level', 'version': 1, %s }", members);
  MfLevel *level = mf_level_load_data (g_strdelimit (text, "'", '"'), strlen (text), NULL, NULL);

  g_assert_nonnull (level);
  return level;
}

static void
assert_population (const char *members, const char *expected)
{
  g_autoptr (MfLevel) level = load (members);
  g_autofree char *words = mayfly_life_words_for_population (level, mf_level_find_node (level, "a"));

  g_assert_cmpstr (words, ==, expected);
}

static void
test_says_what_each_triple_means (void)
{
  static const struct
  {
    MfRange growing, adult, dying;
    const char *words;
  } cases[] = {
    { { 1, 2 }, { 1, 5 }, { 1, 2 }, "Lives 3 to 9 s." },
    { { 0.1, 0.1 }, { 0, 0 }, { 0.2, 0.2 }, "Lives 0.3 s." },
    { { 0, 0 }, { 0, 0 }, { 0, 0 }, "Appears at once and never dies." },
    { { 1, 2 }, { 0, 0 }, { 0, 0 }, "Grows for 1 to 2 s and never dies." },
    { { 0, 0 }, { 0, 0 }, { 2, 2 }, "Is born dying and lasts 2 s." },
    { { 1, 1 }, { 1, 3 }, { 0, 0 }, "Lives 2 to 4 s, then vanishes." },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      MfSpawnDefinition spawn = { .lifecycle = { cases[i].growing, cases[i].adult, cases[i].dying } };
      g_autofree char *words = mayfly_life_words_for_span (&spawn);

      g_assert_cmpstr (words, ==, cases[i].words);
    }
}

static void
test_population_is_rate_times_life (void)
{
  assert_population ("'nodes': [{ 'id': 'a', 'type': 'box_zone', 'rate': 20, 'spawn': { " LIFE " } }]",
                     "The population settles near 120.");
  assert_population ("'nodes': [{ 'id': 'a', 'type': 'box_zone', 'rate': 20 }]",
                     "The population rises by 20 a second.");
  assert_population ("'nodes': [{ 'id': 'a', 'type': 'box_zone' }]", "With no rate, it spawns only when asked.");
}

/* Of 120 shapes, 90 are not dying. */
static void
test_limit_ignores_the_dying (void)
{
  assert_population ("'population_limit': 100, 'nodes': [{ 'id': 'a', 'type': 'box_zone', 'rate': 20, 'spawn': { " LIFE
                     " } }]",
                     "The population settles near 120.");
  assert_population ("'population_limit': 80, 'nodes': [{ 'id': 'a', 'type': 'box_zone', 'rate': 20, 'spawn': { " LIFE
                     " } }]",
                     "The population would settle near 120, but the level’s limit is 80.");
}

/* 10 of its own, 30 from the level and two thirds of 90 make 100 spawns a second, each with half a satellite. */
static void
test_population_is_what_a_run_gives (void)
{
  const char *members =
      "'creation_rate': 30, 'nodes': ["
      "{ 'id': 'a', 'type': 'box_zone', 'rate': 10, 'spawn': { 'satellites': { 'count': [-3, 2] }, " LIFE " } },"
      "{ 'id': 'off', 'type': 'box_zone', 'enabled': false },"
      "{ 'id': 'mix', 'type': 'composite_zone', 'rate': 90, 'members': ['a', 'off', 'a'] },"
      "{ 'id': 'own', 'type': 'composite_zone', 'rate': 1, 'members': ['a'], 'override': true,"
      "  'spawn': { 'lifecycle': { 'adult': 1 } } }]";
  g_autoptr (MfLevel) level = load (members);
  g_autoptr (MfSim) sim = mf_sim_new (level, NULL);
  double sum = 0;

  assert_population (members, "The population settles near 900.");
  for (int second = 10; second < 410; second++)
    {
      mf_sim_run_to (sim, mf_level_tick_at (level, second));
      sum += mf_sim_get_counts (sim).population;
    }
  g_assert_cmpfloat_with_epsilon (sum / 400, 900, 20);
}

#define ZONE(members) "'nodes': [{ 'id': 'a', 'type': 'box_zone', " members " }]"

static void
test_waves_count_in_all_or_as_a_rate (void)
{
  /* 5, 8 and 11; then 7, 4 and 1. */
  assert_population (ZONE ("'waves': [{ 'count': 5, 'every': 2, 'times': 3, 'more': 3 },"
                           "{ 'count': 7, 'every': 1, 'more': -3 }], 'limit': 12"),
                     "Its waves bring 36 in all. Its limit holds them to 12 at a time.");
  assert_population (ZONE ("'rate': 5, 'waves': [{ 'count': 30, 'every': 2 }, { 'count': 9 }], 'spawn': { " LIFE " }"),
                     "The population settles near 120. Waves add 9 in all.");
  assert_population (ZONE ("'waves': [{ 'count': 0, 'every': 2, 'more': 1 }]"), "Its waves get larger for ever.");
}

/* Of 240 shapes, 90 are focal and not dying. */
static void
test_a_zones_limit_ignores_satellites (void)
{
  assert_population (ZONE ("'rate': 20, 'limit': 100, 'spawn': { 'satellites': { 'count': 1 }, " LIFE " }"),
                     "The population settles near 240.");
  assert_population (ZONE ("'rate': 20, 'limit': 80, 'spawn': { 'satellites': { 'count': 1 }, " LIFE " }"),
                     "The population would settle near 240, but the zone’s limit is 80.");
  assert_population (ZONE ("'rate': 20, 'limit': 80"), "The population rises to the zone’s limit of 80.");
}

static void
test_says_what_it_cannot_know (void)
{
  assert_population ("'nodes': [{ 'id': 'a', 'type': 'box_zone' }, { 'id': 'mix', 'type': 'composite_zone', 'members': "
                     "['a'] }, { 'id': 'b', 'type': 'box_zone', 'spawn': { 'offspring': [{ 'zone': 'mix' }] } }]",
                     "Its shapes are offspring of b, so only the chart can say how many there are.");
  assert_population (
      "'nodes': [{ 'id': 'a', 'type': 'box_zone', 'rate': 20 }, { 'id': 'k', 'type': 'kill_zone' }]",
      "The population rises by 20 a second. That leaves out kill zones and life zones; the chart has them.");
  assert_population (
      "'nodes': [{ 'id': 'a', 'type': 'box_zone', 'rate': 20 }, { 'id': 'k', 'type': 'kill_zone', 'layers': [1] }]",
      "The population rises by 20 a second.");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/life-words/says-what-each-triple-means", test_says_what_each_triple_means);
  g_test_add_func ("/life-words/population-is-rate-times-life", test_population_is_rate_times_life);
  g_test_add_func ("/life-words/limit-ignores-the-dying", test_limit_ignores_the_dying);
  g_test_add_func ("/life-words/population-is-what-a-run-gives", test_population_is_what_a_run_gives);
  g_test_add_func ("/life-words/waves-count-in-all-or-as-a-rate", test_waves_count_in_all_or_as_a_rate);
  g_test_add_func ("/life-words/a-zones-limit-ignores-satellites", test_a_zones_limit_ignores_satellites);
  g_test_add_func ("/life-words/says-what-it-cannot-know", test_says_what_it_cannot_know);
  return g_test_run ();
}
