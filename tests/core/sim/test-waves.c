/* When the spawns of waves come. */

#include "probes.h"

typedef struct
{
  double at, over, every;
  int count, times, more;
} Wave;

/* Counts through every spawn, as the manual words it. */
static guint64
count_due (const Wave *wave, int tick)
{
  guint64 due = 0;

  for (int repeat = 0; repeat < wave->times; repeat++)
    for (int i = 0, count = wave->count + repeat * wave->more; i < count; i++)
      due += MAX (ceil ((wave->at + repeat * wave->every + i * wave->over / count) * 50 - 0.001), 1) <= tick;
  return due;
}

static void
test_spawns_come_when_the_formula_says (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int round = 0; round < 100; round++)
    {
      g_autoptr (GString) list = g_string_new (NULL);
      Wave waves[3];

      for (int i = 0; i < 3; i++)
        {
          Wave *wave = &waves[i];

          wave->at = g_rand_int_range (random, 0, 100) / 100.0;
          wave->over = g_rand_int_range (random, 0, 3) * 0.37;
          wave->every = g_rand_int_range (random, 1, 200) / (i == 0 ? 10000.0 : 200.0);
          wave->count = g_rand_int_range (random, 0, 30);
          wave->times = g_rand_int_range (random, 1, 9);
          wave->more = g_rand_int_range (random, -6, 4);
          g_string_append_printf (list, "%s{'at':%.17g,'over':%.17g,'every':%.17g,'count':%d,'times':%d,'more':%d}",
                                  i > 0 ? "," : "", wave->at, wave->over, wave->every, wave->count, wave->times,
                                  wave->more);
        }

      g_autoptr (MfSim) sim = start_level ("'nodes':[{'id':'z'," POINT ",'waves':[%s]}]", list->str);
      for (int tick = 1; tick < 200; tick++)
        g_assert_cmpuint (counts_at (sim, tick).spawned, ==,
                          count_due (&waves[0], tick) + count_due (&waves[1], tick) + count_due (&waves[2], tick));
    }
}

static void
test_the_clock_runs_while_the_zone_is_enabled (void)
{
  g_autoptr (MfSim) sim =
      start_level ("'nodes':[{'id':'z'," POINT ",'enabled':false,'waves':[{'count':1},{'at':0.2,'count':2}]}]");

  g_assert_cmpuint (counts_at (sim, 30).spawned, ==, 0);
  mf_sim_set_enabled (sim, 0, TRUE);
  g_assert_cmpuint (counts_at (sim, 35).spawned, ==, 1);
  mf_sim_set_enabled (sim, 0, FALSE);
  run_ticks (sim, 65);
  mf_sim_set_enabled (sim, 0, TRUE);
  g_assert_cmpuint (counts_at (sim, 104).spawned, ==, 1);
  g_assert_cmpuint (counts_at (sim, 105).spawned, ==, 3);
}

static void
test_births_of_one_tick_are_spaced_only_with_over (void)
{
  g_autoptr (MfSim) spread =
      start_level ("'nodes':[{'id':'z'," POINT ",'spawn':{'speed':50},'waves':[{'at':1,'count':200,'over':1}]}]");
  g_autoptr (MfSim) burst = start_level ("'nodes':[{'id':'z'," POINT ",'spawn':{'speed':50},'waves':[{'count':4}]}]");

  for (guint i = 0; i < 9; i++)
    assert_point (nth_shape_at (spread, 52, i).position, 0, 0, 2 - 0.25 * i);
  assert_point (position_at (burst, 1), 0, 0, 0);
}

static void
test_an_edit_leaves_the_other_shapes (void)
{
  g_autoptr (MfSim) before =
      start_level ("'nodes':[{'id':'z','type':'sphere_zone','rate':5,'waves':[{'count':5,'every':1,'times':2}]}]");
  g_autoptr (MfSim) after = start_level ("'nodes':[{'id':'z','type':'sphere_zone','rate':5,'waves':[{'at':0.3,'count':"
                                         "7,'every':0.5,'times':2},{'count':9}]}]");
  g_autoptr (GArray) shapes = shapes_at (before, 100);

  run_ticks (after, 100);
  g_assert_cmpuint (shapes->len, ==, 20);
  for (guint i = 0; i < shapes->len; i++)
    g_assert_cmpfloat (
        distance_between (shape_at (shapes, i)->position,
                          get_shape (after, mf_sim_find_shape (after, shape_at (shapes, i)->key)).position),
        ==, 0);
}

static void
test_times_past_the_last_tick_never_come (void)
{
  g_autoptr (MfSim) sim =
      start_level ("'nodes':[{'id':'z'," POINT ",'waves':[{'count':2,'over':1e9},{'at':1e9,'count':5}],"
                   "'use':{'on':[{'time':1e9,'every':1},{'time':0.1,'every':1e9}],'start':[{'movement':{'by':[1,0,0],'"
                   "duration':1e9}}]}}]");

  assert_uses (sim, "z", 20, "5");
  g_assert_cmpuint (counts_at (sim, 20).spawned, ==, 1);
  assert_near (mf_sim_get_node (sim, 0, 1).matrix[12], 0);
}

/* Counted through one by one, these would take days. */
static void
test_countless_repeats_are_dropped_in_bulk (void)
{
  g_autoptr (MfSim) made =
      start_level ("'nodes':[{'id':'z'," POINT ",'waves':[{'count':1000000,'every':1e-9,'times':1000000000}]}]");
  MfSimOptions options = mf_sim_options_default (mf_sim_get_level (made));

  options.capacity = 100;
  g_autoptr (MfSim) sim = mf_sim_new (mf_sim_get_level (made), &options);
  g_assert_cmpuint (counts_at (sim, 60).spawned, ==, 100);
  g_assert_cmpuint (counts_at (sim, 60).dropped, ==, G_GUINT64_CONSTANT (1000000000000000) - 100);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/waves/spawns-come-when-the-formula-says", test_spawns_come_when_the_formula_says);
  g_test_add_func ("/waves/the-clock-runs-while-the-zone-is-enabled", test_the_clock_runs_while_the_zone_is_enabled);
  g_test_add_func ("/waves/births-of-one-tick-are-spaced-only-with-over",
                   test_births_of_one_tick_are_spaced_only_with_over);
  g_test_add_func ("/waves/an-edit-leaves-the-other-shapes", test_an_edit_leaves_the_other_shapes);
  g_test_add_func ("/waves/countless-repeats-are-dropped-in-bulk", test_countless_repeats_are_dropped_in_bulk);
  g_test_add_func ("/waves/times-past-the-last-tick-never-come", test_times_past_the_last_tick_never_come);
  return g_test_run ();
}
