/* Sequences, use, and every source, condition and part. */

#include "support.h"

#define ALL_PARTS (MF_EVENT_SOUND | MF_EVENT_ANIMATION | MF_EVENT_MOVEMENT | MF_EVENT_EMIT)

/* Runs to @tick, and compares the events with "TICK:NODE:WHAT ...". */
static void
assert_events (MfSim *sim, guint32 kinds, int tick, const char *expected)
{
  static const char *const states[] = { "none", "start", "success", "failure", "end" };
  g_autoptr (GString) seen = g_string_new (NULL);

  mf_sim_set_events (sim, kinds);
  mf_sim_run_to (sim, tick);
  for (const MfEvent *event; (event = mf_sim_next_event (sim)) != NULL;)
    g_string_append_printf (seen, "%s%d:%s:%s", seen->len > 0 ? " " : "", (int) event->tick,
                            mf_level_get_node_id (mf_sim_get_level (sim), event->node),
                            event->kind == MF_EVENT_STATE ? states[event->state] : event->name ?: "move");
  g_assert_cmpstr (seen->str, ==, expected);
}

static void
assert_node_at (MfSim *sim, const char *id, double x, double y, double z)
{
  MfNodeState state = mf_sim_get_node (sim, find_node (sim, id), 1);

  assert_point (&state.matrix[12], x, y, z);
}

static void
test_a_use_goes_through_all_its_lists (void)
{
  g_autoptr (MfSim) sim = start_level ("'nodes':[{'id':'a','type':'group','use':{'start':[{'wait':0.1},{'wait':0.1}],"
                                       "'success':[{'sound':{'file':'x.wav','duration':0.2},'wait':0.1}],'failure':[{'"
                                       "emit':'no'}],'end':[{'wait':0.06}]}}]");

  mf_sim_use (sim, 0);
  mf_sim_run_to (sim, 7);
  g_assert_cmpint (mf_sim_get_node (sim, 0, 1).state, ==, MF_USE_START);
  g_assert_cmpint (mf_sim_get_node (sim, 0, 1).trigger, ==, 1);
  mf_sim_use (sim, 0);
  assert_events (sim, MF_EVENT_STATE | ALL_PARTS, 99, "11:a:success 11:a:x.wav 21:a:end 24:a:none");
  g_assert_cmpint (mf_sim_get_node (sim, 0, 1).trigger, ==, -1);
}

static void
test_parts_start_in_their_order (void)
{
  g_autoptr (MfSim) sim = start_level (
      "'nodes':[{'id':'z'," POINT ",'enabled':false},{'id':'a','type':'group','use':{'start':[{'target':'z',"
      "'emit':'e','sound':{'file':'s'},'animation':{'name':'clip'},'movement':{'to':[5,0,0]},'destroy_count':1,"
      "'spawn_count':3,'set_flag':'f','clear_flag':'f','rate':50,'enable':true}]}}]");

  mf_sim_use (sim, 1);
  assert_events (sim, ALL_PARTS, 1, "1:z:move 1:z:clip 1:z:s 1:z:e");
  g_assert_true (mf_sim_get_flag (sim, "f"));

  g_autoptr (GArray) shapes = get_shapes (sim);
  g_assert_cmpuint (shapes->len, ==, 3);
  assert_point (shape_at (shapes, 1)->position, 0, 0, 0);
  assert_point (shape_at (shapes, 2)->position, 5, 0, 0);
}

static void
test_conditions_need_all_that_is_given (void)
{
  static const struct
  {
    const char *condition;
    gboolean holds;
  } cases[] = {
    { "'min_population':2,'max_population':2", TRUE },
    { "'min_population':3", FALSE },
    { "'max_population':1", FALSE },
    { "'chance':1,'flag':'set'", TRUE },
    { "'chance':0,'flag':'set'", FALSE },
    { "'flag':'other'", FALSE },
    { "'node_enabled':'z'", TRUE },
    { "'node_enabled':'inner'", FALSE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (MfSim) sim = start_level (
          "'nodes':[{'id':'a','type':'group','use':{'condition':{%s},"
          "'start':[{'wait':0.1},{'target':'z','spawn_count':2,'set_flag':'set'}],'success':[{'emit':'yes'}],'failure':"
          "[{'emit':'no'}]}},"
          "{'id':'z'," POINT "},{'id':'off','type':'group','enabled':false,'children':[{'id':'inner','type':'prop'}]}]",
          cases[i].condition);

      mf_sim_use (sim, 0);
      assert_events (sim, MF_EVENT_EMIT, 20, cases[i].holds ? "6:a:yes" : "6:a:no");
    }
}

static void
test_chance_succeeds_that_often (void)
{
  g_autoptr (MfSim) sim = start_level (
      "'nodes':[{'id':'z'," POINT
      ",'use':{'on':[{'time':0,'every':1e-9}],'condition':{'chance':0.2},'success':[{'spawn_count':1}]}}]");

  run_ticks (sim, 10000);
  g_assert_cmpint (ABS ((int) mf_sim_get_counts (sim).spawned - 2000), <, 160);
}

static void
test_every_source_uses_its_node (void)
{
  static const struct
  {
    const char *on;
    const char *uses;
  } cases[] = {
    { "{'time':0}", "1:a:used" },
    { "{'time':0.03,'every':0.55}", "2:a:used 29:a:used 57:a:used" },
    { "{'time':1.17,'every':0.015}", "59:a:used 60:a:used" },
    { "{'time':0.2},{'time':0.2},{'time':0.1}", "5:a:used 10:a:used" },
    { "{'population_above':1}", "51:a:used" },
    { "{'population_below':2}", "57:a:used" },
    { "{'population_below':1}", "" },
    { "{'event':'ring'}", "16:a:used" },
    { "{'enter':'z'}", "" }, /* flat, so it holds nothing */
    { "{'enter':'around'}", "26:a:used 51:a:used" },
    { "{'enter':'ahead'}", "29:a:used 54:a:used" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (MfSim) sim = start_level (
          "'nodes':[{'id':'a','type':'group','use':{'on':[%s],'start':[{'animation':{'name':'used'}}]}},"
          "{'id':'z'," POINT ",'rate':2,'spawn':{'speed':100,'lifecycle':{'adult':0.62}},'use':{'on':[{'time':0.3}],'"
          "start':[{'emit':'ring'}]}},"
          "{'id':'around','type':'sphere_zone'},{'id':'ahead','type':'prop','position':[0,0,5],'scale':[1,1,0.01]}]",
          cases[i].on);

      assert_events (sim, MF_EVENT_ANIMATION, 60, cases[i].uses);
    }
}

static void
test_inputs_go_before_on_entries (void)
{
  g_autoptr (MfSim) sim =
      start_level ("'nodes':[{'id':'a','type':'group','use':{'on':[{'time':0}],'end':[{'emit':'x'}]}},"
                   "{'id':'b','type':'group','use':{'on':[{'time':0}],'end':[{'emit':'x'}]}},{'id':'c','type':'group','"
                   "use':{'end':[{'emit':'x'}]}},"
                   "{'id':'off','type':'group','enabled':false,'use':{'end':[{'emit':'x'}]}}]");

  mf_sim_use (sim, 3);
  mf_sim_use (sim, 2);
  mf_sim_use (sim, 1);
  mf_sim_use (sim, 2);
  assert_events (sim, MF_EVENT_EMIT, 5, "1:c:x 1:b:x 1:a:x");
}

static void
test_movements_follow_their_easing (void)
{
  const char *names[] = { "smoothstep", "linear", "ease_in", "ease_out" };
  const double shown[] = { smooth (0.3), 0.3, 0.09, 0.51 };

  for (int easing = 0; easing < 4; easing++)
    {
      g_autoptr (MfSim) sim = start_level (
          "'nodes':[{'id':'g','type':'group','scale':[2,1,1],'children':[{'id':'a','type':'prop','position':[1,0,0],"
          "'use':{'start':[{'movement':{'by':[5,0,0],'duration':0.2,'easing':'%s'}}]}}]}]",
          names[easing]);

      mf_sim_use (sim, 1);
      mf_sim_step (sim);
      assert_node_at (sim, "a", 2, 0, 0);
      run_ticks (sim, 3);
      assert_node_at (sim, "a", 2 + 10 * shown[easing], 0, 0);
      run_ticks (sim, 7);
      assert_node_at (sim, "a", 12, 0, 0);
    }
}

static void
test_animations_turn_scale_and_tint (void)
{
  g_autoptr (MfSim) sim = start_level (
      "'nodes':[{'id':'a','type':'prop','color':'#000000','use':{'on':[{'time':0}],'start':[{'animation':"
      "{'rotate_by':[0,540,0],'scale_to':[5,5,5],'color_to':'#c86400','duration':0.2,'easing':'linear'}}]},"
      "'children':[{'id':'tip','type':'group','position':[0,0,1]}]}]");

  run_ticks (sim, 6);
  assert_node_at (sim, "tip", -3, 0, 0);
  MfColor color = mf_sim_get_node (sim, 0, 1).color;
  g_assert_cmpmem (&color, sizeof color, &((MfColor){ 100, 50, 0, 255 }), sizeof color);
  g_assert_cmpint (mf_sim_get_node (sim, 0, 0.5f).color.red, ==, 90);
}

static void
test_a_new_movement_takes_over (void)
{
  g_autoptr (MfSim) sim = start_level ("'nodes':[{'id':'a','type':'prop','use':{'on':[{'time':0}],'start':[{'movement':"
                                       "{'to':[10,0,0],'duration':1,'easing':'linear'}}]}},"
                                       "{'id':'b','type':'group','use':{'on':[{'time':0.22}],'start':[{'target':'a','"
                                       "movement':{'by':[0,1,0],'duration':0.1}}]}}]");

  mf_sim_run_to (sim, 20);
  assert_events (sim, MF_EVENT_STATE, 60, "51:a:success 51:a:end 51:a:none");
  assert_node_at (sim, "a", 2, 1, 0);
}

static void
test_spin_counts_the_time_enabled (void)
{
  g_autoptr (MfSim) sim = start_level ("'nodes':[{'id':'arm','type':'group','rotation':[0,0,90],'spin':[0,90,0],'"
                                       "children':[{'id':'tip','type':'group','position':[0,0,1]}]}]");

  run_ticks (sim, 20);
  mf_sim_set_enabled (sim, 0, FALSE);
  run_ticks (sim, 77);
  g_assert_false (mf_sim_get_node (sim, 1, 1).enabled);
  mf_sim_set_enabled (sim, 0, TRUE);
  run_ticks (sim, 30);
  assert_node_at (sim, "tip", 0, 1, 0);
}

static void
test_nodes_that_use_each_other_take_turns (void)
{
  g_autoptr (MfSim) sim = start_level (
      "'nodes':[{'id':'a','type':'group','use':{'on':[{'time':0}],'end':[{'use_node':'b','emit':'ping'}]}},"
      "{'id':'b','type':'group','use':{'end':[{'use_node':'a','emit':'pong'}]}}]");

  assert_events (sim, MF_EVENT_EMIT, 4, "1:a:ping 2:b:pong 3:a:ping 4:b:pong");
}

static void
test_a_hundred_thousand_triggers_chain_in_a_tick (void)
{
  g_autoptr (GString) triggers = g_string_new ("{}");

  for (int i = 0; i < 100000; i++)
    g_string_append (triggers, ",{'movement':{'by':[1,0,0]}}");

  g_autoptr (MfSim) sim =
      start_level ("'nodes':[{'id':'a','type':'prop','use':{'on':[{'time':0}],'start':[%s]}}]", triggers->str);
  assert_events (sim, MF_EVENT_STATE, 1, "1:a:start 1:a:success 1:a:end 1:a:none");
  assert_node_at (sim, "a", 100000, 0, 0);
}

static void
test_turns_that_make_nothing_are_bounded (void)
{
  g_autoptr (GString) triggers = g_string_new ("{}");

  for (int i = 0; i < 10000; i++)
    g_string_append (triggers, ",{'spawn_count':1000000}");

  g_autoptr (MfSim) sim =
      start_level ("'nodes':[{'id':'c','type':'composite_zone','use':{'on':[{'time':0}],'start':[%s]}},{'id':'z'," POINT
                   ",'rate':50}]",
                   triggers->str);
  mf_sim_step (sim);
  g_assert_cmpuint (mf_sim_get_counts (sim).dropped, ==, 0);
  g_assert_cmpuint (mf_sim_get_counts (sim).spawned, ==, 1);
}

static void
test_a_held_part_waits_for_its_release (void)
{
  g_autoptr (MfSim) sim = start_level ("'nodes':[{'id':'a','type':'prop','use':{'on':[{'time':0}],'start':[{'animation'"
                                       ":{'name':'open'},'sound':{'file':'s'}}]}}]");

  mf_sim_hold (sim, 0, MF_PART_ANIMATION);
  mf_sim_set_events (sim, MF_EVENT_ANIMATION | MF_EVENT_SOUND);
  mf_sim_step (sim);
  MfHoldId hold = mf_sim_next_event (sim)->hold;
  g_assert_cmpuint (mf_sim_next_event (sim)->hold, ==, 0);

  assert_events (sim, MF_EVENT_STATE, 30, "");
  g_assert_false (mf_sim_release (sim, 0));
  g_assert_true (mf_sim_release (sim, hold));
  g_assert_false (mf_sim_release (sim, hold));
  mf_sim_veto (sim, 0, TRUE);
  assert_events (sim, MF_EVENT_STATE, 40, "31:a:failure 31:a:end 31:a:none");
}

typedef struct
{
  GString *calls;
  int restarts_left;
  double wait;
} Chain;

static void
note_completion (MfSim *sim, int node, void *data)
{
  Chain *chain = data;
  MfTrigger trigger = mf_trigger_default ();

  g_string_append_printf (chain->calls, "%d ", (int) mf_sim_get_tick (sim));
  trigger.wait = chain->wait;
  if (chain->restarts_left-- > 0)
    mf_sim_run_sequence (sim, node, &trigger, 1, note_completion, chain);
}

static void
start_waiting (MfSim *sim, Chain *chain)
{
  MfTrigger trigger = mf_trigger_default ();

  trigger.wait = 0.2;
  mf_sim_run_sequence (sim, 0, &trigger, 1, note_completion, chain);
}

static void
test_the_completion_callback_fires_once (void)
{
  g_autoptr (MfSim) sim = start_point ("'size':1");
  g_autoptr (GString) calls = g_string_new (NULL);

  start_waiting (sim, &(Chain){ calls });
  run_ticks (sim, 100);
  g_assert_cmpstr (calls->str, ==, "11 ");
}

static void
test_a_callback_that_starts_a_sequence_keeps_its_new_callback (void)
{
  g_autoptr (MfSim) sim = start_point ("'size':1");
  g_autoptr (GString) calls = g_string_new (NULL);

  start_waiting (sim, &(Chain){ calls, .restarts_left = 2, .wait = 0.1 });
  run_ticks (sim, 100);
  g_assert_cmpstr (calls->str, ==, "11 16 21 ");
}

static void
test_replacing_or_cancelling_drops_the_callback (void)
{
  g_autoptr (MfSim) sim = start_point ("'size':1");
  g_autoptr (GString) dropped = g_string_new (NULL);
  g_autoptr (GString) kept = g_string_new (NULL);

  start_waiting (sim, &(Chain){ dropped });
  run_ticks (sim, 5);
  start_waiting (sim, &(Chain){ kept });
  run_ticks (sim, 20);
  start_waiting (sim, &(Chain){ dropped });
  run_ticks (sim, 5);
  mf_sim_cancel_sequence (sim, 0);
  run_ticks (sim, 50);
  g_assert_cmpstr (dropped->str, ==, "");
  g_assert_cmpstr (kept->str, ==, "16 ");
}

static void
test_a_callback_cannot_hang_a_tick (void)
{
  g_autoptr (MfSim) sim = start_point ("'size':1");
  g_autoptr (GString) calls = g_string_new (NULL);
  Chain chain = { calls, .restarts_left = G_MAXINT };

  start_waiting (sim, &chain);
  run_ticks (sim, 12);
  g_assert_cmpint (G_MAXINT - chain.restarts_left, ==, 2 * 65);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/triggers/a-use-goes-through-all-its-lists", test_a_use_goes_through_all_its_lists);
  g_test_add_func ("/triggers/parts-start-in-their-order", test_parts_start_in_their_order);
  g_test_add_func ("/triggers/conditions-need-all-that-is-given", test_conditions_need_all_that_is_given);
  g_test_add_func ("/triggers/chance-succeeds-that-often", test_chance_succeeds_that_often);
  g_test_add_func ("/triggers/every-source-uses-its-node", test_every_source_uses_its_node);
  g_test_add_func ("/triggers/inputs-go-before-on-entries", test_inputs_go_before_on_entries);
  g_test_add_func ("/triggers/movements-follow-their-easing", test_movements_follow_their_easing);
  g_test_add_func ("/triggers/animations-turn-scale-and-tint", test_animations_turn_scale_and_tint);
  g_test_add_func ("/triggers/a-new-movement-takes-over", test_a_new_movement_takes_over);
  g_test_add_func ("/triggers/spin-counts-the-time-enabled", test_spin_counts_the_time_enabled);
  g_test_add_func ("/triggers/nodes-that-use-each-other-take-turns", test_nodes_that_use_each_other_take_turns);
  g_test_add_func ("/triggers/a-hundred-thousand-triggers-chain-in-a-tick",
                   test_a_hundred_thousand_triggers_chain_in_a_tick);
  g_test_add_func ("/triggers/turns-that-make-nothing-are-bounded", test_turns_that_make_nothing_are_bounded);
  g_test_add_func ("/triggers/a-held-part-waits-for-its-release", test_a_held_part_waits_for_its_release);
  g_test_add_func ("/triggers/the-completion-callback-fires-once", test_the_completion_callback_fires_once);
  g_test_add_func ("/triggers/a-callback-that-starts-a-sequence-keeps-its-new-callback",
                   test_a_callback_that_starts_a_sequence_keeps_its_new_callback);
  g_test_add_func ("/triggers/replacing-or-cancelling-drops-the-callback",
                   test_replacing_or_cancelling_drops_the_callback);
  g_test_add_func ("/triggers/a-callback-cannot-hang-a-tick", test_a_callback_cannot_hang_a_tick);
  return g_test_run ();
}
