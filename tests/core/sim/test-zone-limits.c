/* The limits of zones and of the level, under each policy. */

#include "probes.h"

static void
test_a_rate_skips_and_uses_up_its_draws (void)
{
  g_autoptr (MfSim) limited =
      start_level ("'nodes':[{'id':'z'," POINT ",'rate':50,'limit':2,'spawn':{'lifecycle':{'adult':0.2}}}]");
  g_autoptr (MfSim) unlimited = start_level ("'nodes':[{'id':'z'," POINT ",'rate':50}]");

  g_assert_cmpuint (counts_at (limited, 10).spawned, ==, 2);
  g_assert_cmpuint (counts_at (limited, 11).dropped, ==, 0);
  g_assert_cmphex (nth_shape_at (limited, 11, 1).key, ==, nth_shape_at (unlimited, 11, 10).key);
}

static void
test_a_zone_counts_focal_shapes_that_are_not_dying (void)
{
  g_autoptr (MfSim) sim =
      start_level ("'nodes':[{'id':'z'," POINT
                   ",'rate':500,'limit':3,'spawn':{'satellites':{'count':2},'lifecycle':{'adult':1,'dying':5}}}]");
  g_autoptr (MfSim) born_dying =
      start_level ("'nodes':[{'id':'z'," POINT ",'rate':500,'limit':3,'spawn':{'lifecycle':{'dying':5}}}]");

  g_assert_cmpuint (counts_at (sim, 50).population, ==, 9);
  g_assert_cmpuint (counts_at (sim, 51).population, ==, 18);
  g_assert_cmpuint (counts_at (born_dying, 2).population, ==, 20);
}

static void
test_owed_spawns_keep_their_order (void)
{
  const char *level = "'nodes':[{'id':'c','type':'composite_zone','order':'sequential','members':['a','b','b'],"
                      "'waves':[{'at':0.1,'count':3},{'count':6,'over':0.2}]},{'id':'a'," POINT "},{'id':'b'," POINT;
  g_autoptr (MfSim) limited = start_level ("%s,'limit':1}]", level);
  g_autoptr (MfSim) unlimited = start_level ("%s}]", level);
  guint born = 0;

  mf_sim_set_events (limited, MF_EVENT_BORN);
  for (int tick = 20; tick < 40; tick++)
    {
      g_assert_cmpuint (population_at (limited, tick, "b"), <=, 1);
      for (const MfEvent *event; (event = mf_sim_next_event (limited)) != NULL; born++)
        {
          g_assert_cmphex (event->key, ==, nth_shape_at (unlimited, 20, born).key);
          g_assert_cmpint (event->node, ==, nth_shape_at (unlimited, 20, born).zone);
          mf_sim_kill (limited, event->shape);
        }
    }
  g_assert_cmpuint (born, ==, 9);
}

static void
test_the_oldest_make_way (void)
{
  const char *places[][2] = { { "'population_limit':5,'limit_policy':'oldest',", "" },
                              { "", ",'limit':5,'limit_policy':'oldest'" } };

  for (gsize i = 0; i < G_N_ELEMENTS (places); i++)
    {
      g_autoptr (MfSim) sim = start_level ("%s'destroy_duration':0.1,'nodes':[{'id':'z'," POINT ",'rate':50%s}]",
                                           places[i][0], places[i][1]);
      g_autoptr (GArray) shapes = shapes_at (sim, 100);

      g_assert_cmpuint (shapes->len, ==, 10);
      g_assert_cmpuint (mf_sim_get_counts (sim).died[MF_CAUSE_LIMIT], ==, 90);
      for (guint place = 0; place < 10; place++)
        {
          g_assert_cmpint (shape_at (shapes, place)->birth_tick, ==, 91 + place);
          g_assert_cmpint (shape_at (shapes, place)->phase, ==, place < 5 ? MF_PHASE_DYING : MF_PHASE_ADULT);
        }
    }
}

static void
test_a_random_limit_is_fair_and_spares_other_zones (void)
{
  g_autoptr (MfSim) sim =
      start_level ("'nodes':[{'id':'other'," POINT ",'rate':50},{'id':'z'," POINT
                   ",'limit':1000,'limit_policy':'random','waves':[{'count':1000},{'at':1,'count':1000}]}]");
  g_autoptr (GArray) shapes = shapes_at (sim, 50);
  int old = 0;

  g_assert_cmpuint (population_at (sim, 50, "other"), ==, 50);
  g_assert_cmpuint (population_at (sim, 50, "z"), ==, 1000);
  for (guint i = 0; i < shapes->len; i++)
    old += shape_at (shapes, i)->zone == 1 && shape_at (shapes, i)->birth_tick == 1;
  g_assert_cmpint (ABS (old - 500), <, 50);
}

static void
test_the_level_waits_with_satellites_counted (void)
{
  g_autoptr (MfSim) sim = start_level ("'population_limit':100,'limit_policy':'wait','nodes':[{'id':'z'," POINT
                                       ",'rate':1000000,'spawn':{'satellites':{'count':29}}}]");

  g_assert_cmpuint (counts_at (sim, 500).spawned, ==, 120);
  g_assert_cmpuint (mf_sim_spawn (sim, 0), ==, MF_NO_SHAPE);
}

/* A sensor has every shape really born: the plain path. */
static void
test_the_doomed_are_counted_as_if_born (void)
{
  const char *levels[] = {
    "'population_limit':100,'limit_policy':'oldest','nodes':[{'id':'z','type':'sphere_zone','rate':100000,'spawn':{'"
    "speed':1,'satellites':{'count':[0,5]}}}",
    "'nodes':[{'id':'z','type':'sphere_zone','limit':7,'limit_policy':'oldest','waves':[{'count':9000,'every':0.04}]}"
  };

  for (gsize i = 0; i < G_N_ELEMENTS (levels); i++)
    {
      g_autoptr (MfSim) quick = start_level ("%s]", levels[i]);
      g_autoptr (MfSim) plain = start_level ("%s,{'id':'p','type':'prop','use':{'on':[{'enter':'p'}]}}]", levels[i]);
      g_autoptr (GArray) shapes = shapes_at (plain, 5);

      g_assert_cmpuint (counts_at (quick, 5).spawned, ==, counts_at (plain, 5).spawned);
      g_assert_cmpuint (counts_at (quick, 5).died[MF_CAUSE_LIMIT], ==, counts_at (plain, 5).died[MF_CAUSE_LIMIT]);
      g_assert_cmpuint (mf_sim_get_memory (quick), <, mf_sim_get_memory (plain) / 2);
      for (guint place = 0; place < shapes->len; place++)
        g_assert_cmpfloat (
            distance_between (nth_shape_at (quick, 5, place).position, shape_at (shapes, place)->position), ==, 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/limits/a-rate-skips-and-uses-up-its-draws", test_a_rate_skips_and_uses_up_its_draws);
  g_test_add_func ("/limits/a-zone-counts-focal-shapes-that-are-not-dying",
                   test_a_zone_counts_focal_shapes_that_are_not_dying);
  g_test_add_func ("/limits/owed-spawns-keep-their-order", test_owed_spawns_keep_their_order);
  g_test_add_func ("/limits/the-oldest-make-way", test_the_oldest_make_way);
  g_test_add_func ("/limits/a-random-limit-is-fair-and-spares-other-zones",
                   test_a_random_limit_is_fair_and_spares_other_zones);
  g_test_add_func ("/limits/the-level-waits-with-satellites-counted", test_the_level_waits_with_satellites_counted);
  g_test_add_func ("/limits/the-doomed-are-counted-as-if-born", test_the_doomed_are_counted_as_if_born);
  return g_test_run ();
}
