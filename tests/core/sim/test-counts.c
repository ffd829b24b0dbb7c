/* Triggers that count a part of the level. */

#include "probes.h"

#define ARENA                                                                                                          \
  "{'id':'noise'," POINT ",'rate':50},{'id':'arena','type':'group','children':[{'id':'z'," POINT                       \
  ",'spawn':{'satellites':{'count':1},'lifecycle':{'adult':0.2,'dying':0.2}},'waves':[{'at':0.1,'count':2},{'at':1,'"  \
  "count':1}]}]}"

static void
test_a_crossing_counts_below_its_node (void)
{
  g_autoptr (MfSim) below =
      start_level ("'nodes':[" ARENA ",{'id':'g','type':'prop','use':{'on':[{'population_below':1,'of':'arena'}]}}]");
  g_autoptr (MfSim) above =
      start_level ("'nodes':[" ARENA ",{'id':'g','type':'prop','use':{'on':[{'population_above':3,'of':'z'}]}}]");

  assert_uses (below, "g", 100, "26 71");
  assert_uses (above, "g", 100, "6");
}

static void
test_cleared_waits_for_every_wave (void)
{
  g_autoptr (MfSim) sim =
      start_level ("'nodes':[" ARENA ",{'id':'g','type':'prop','use':{'on':[{'cleared':'arena'}]}}]");
  g_autoptr (MfSim) owed =
      start_level ("'population_limit':1,'limit_policy':'wait','nodes':[{'id':'first'," POINT
                   ",'spawn':{'lifecycle':{'adult':1}},'waves':[{'at':0.2,'count':1}]},"
                   "{'id':'z'," POINT
                   ",'spawn':{'lifecycle':{'adult':0.18}},'waves':[{'count':2}],'use':{'on':[{'cleared':'z'}]}}]");
  g_autoptr (MfSim) unbegun = start_level ("'nodes':[{'id':'z'," POINT ",'use':{'on':[{'cleared':'z'}]}}]");

  assert_uses (sim, "g", 100, "71");
  assert_uses (owed, "z", 100, "70");
  assert_uses (unbegun, "z", 10, "");
}

static void
test_a_condition_counts_below_its_node (void)
{
  g_autoptr (MfSim) sim = start_level (
      "'nodes':[" ARENA ",{'id':'g','type':'prop','use':{'on':[{'time':0.2,'every':0.5}],"
      "'condition':{'max_population':0,'of':'arena'},'success':[{'use_node':'h'}]}},{'id':'h','type':'prop'}]");

  assert_uses (sim, "h", 100, "36 86");
}

static void
test_entries_are_counted_and_carried_over (void)
{
  const char *sensors[] = { "", ",'spin':[0,0,10]" };

  for (gsize i = 0; i < G_N_ELEMENTS (sensors); i++)
    {
      g_autoptr (MfSim) sim =
          start_level ("'nodes':[{'id':'z'," POINT ",'spawn':{'speed':50},'waves':[{'count':25},{'at':1,'count':5}]},"
                       "{'id':'p','type':'prop','position':[0,0,3]%s,'use':{'on':[{'enter':'p','count':10}]}}]",
                       sensors[i]);

      assert_uses (sim, "p", 100, "5 6 54");
    }
}

static void
test_a_shape_born_inside_enters_once (void)
{
  g_autoptr (MfSim) sim =
      start_level ("'nodes':[{'id':'z'," POINT
                   ",'spawn':{'speed':50},'use':{'on':[{'time':0.1,'every':0.1}],'start':[{'spawn_count':1}]}},"
                   "{'id':'p','type':'prop','spin':[0,0,10],'use':{'on':[{'enter':'p','count':2}]}}]");

  assert_uses (sim, "p", 25, "11 21");
}

static void
test_destruction_keeps_to_its_node (void)
{
  g_autoptr (MfSim) sim = start_level (
      "'nodes':[" ARENA
      ",{'id':'g','type':'prop','use':{'on':[{'time':0.2}],'start':[{'destroy_count':3,'destroy_of':'arena'}]}}]");

  g_assert_cmpuint (population_at (sim, 10, "arena"), ==, 1);
  g_assert_cmpuint (population_at (sim, 10, "noise"), ==, 10);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/counts/a-crossing-counts-below-its-node", test_a_crossing_counts_below_its_node);
  g_test_add_func ("/counts/cleared-waits-for-every-wave", test_cleared_waits_for_every_wave);
  g_test_add_func ("/counts/a-condition-counts-below-its-node", test_a_condition_counts_below_its_node);
  g_test_add_func ("/counts/entries-are-counted-and-carried-over", test_entries_are_counted_and_carried_over);
  g_test_add_func ("/counts/a-shape-born-inside-enters-once", test_a_shape_born_inside_enters_once);
  g_test_add_func ("/counts/destruction-keeps-to-its-node", test_destruction_keeps_to_its_node);
  return g_test_run ();
}
