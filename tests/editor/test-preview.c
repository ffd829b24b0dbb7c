/* The preview, without a window. */

#include "harness-document.h"

#include "document/compiled.h"
#include "document/edits.h"
#include "document/files.h"
#include "preview/preview.h"

#define JET                                                                                                            \
  "{'id': 'jet', 'type': 'sphere_zone', 'rate': 20, 'spawn': {'speed': 1, 'lifecycle': {'adult': [2, 4], 'dying': "    \
  "1}}}"
#define BELL                                                                                                           \
  "{'id': 'bell', 'type': 'prop', 'use': {'on': [{'time': 1, 'every': 1}], 'start': [{'emit': 'ring', 'wait': 0.1}]}}"

/* It counts the population, so a seek has to make every shape. */
#define FLOOD(rate)                                                                                                    \
  "{'id': 'jet', 'type': 'box_zone', 'rate': " rate                                                                    \
  ", 'spawn': {'lifecycle': {'adult': 0.1}}, 'use': {'on': [{'population_above': 1000000}]}}"

typedef struct
{
  MayflyDocument *document;
  MayflySelection *selection;
  MayflyPreview *preview;
  GActionGroup *actions;
  GPtrArray *frames; /* all that were shown, if it is set */
  GArray *event_ticks;
} Bench;

static gboolean
wake (void *data)
{
  return G_SOURCE_CONTINUE;
}

#define WAIT_UNTIL(condition)                                                                                          \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    gint64 deadline = g_get_monotonic_time () + 60 * G_TIME_SPAN_SECOND;                                               \
    guint waker = g_timeout_add (5, wake, NULL);                                                                       \
    while (!(condition))                                                                                               \
      {                                                                                                                \
        g_assert_cmpint (g_get_monotonic_time (), <, deadline);                                                        \
        g_main_context_iteration (NULL, TRUE);                                                                         \
      }                                                                                                                \
    g_source_remove (waker);                                                                                           \
  }                                                                                                                    \
  G_STMT_END

static void
keep_frame (Bench *bench)
{
  if (bench->frames != NULL)
    g_ptr_array_add (bench->frames, mayfly_frame_ref (mayfly_preview_get_frame (bench->preview)));
}

static void
keep_event (Bench *bench, MfLevel *level, const MfEvent *event)
{
  g_assert_cmpstr (event->name, ==, "ring");
  g_array_append_val (bench->event_ticks, event->tick);
}

static void
record_frames (Bench *bench)
{
  bench->frames = g_ptr_array_new_with_free_func ((GDestroyNotify) mayfly_frame_unref);
}

static Bench *
bench_for (MayflyDocument *document)
{
  Bench *bench = g_new0 (Bench, 1);

  bench->document = document;
  bench->selection = mayfly_selection_new (document);
  bench->preview = mayfly_preview_new (document, bench->selection);
  bench->actions = G_ACTION_GROUP (g_simple_action_group_new ());
  bench->event_ticks = g_array_new (FALSE, FALSE, sizeof (gint64));
  mayfly_preview_add_actions (bench->preview, G_ACTION_MAP (bench->actions));
  g_signal_connect_swapped (bench->preview, "notify::frame", G_CALLBACK (keep_frame), bench);
  return bench;
}

static Bench *
bench_with (const char *nodes)
{
  g_autofree char *text = g_strdup_printf ("{'format': 'mayfly-level', 'version': 1, 'nodes': [%s]}", nodes);

  return bench_for (mayfly_document_new_from_text (g_strdelimit (text, "'", '"'), NULL, NULL));
}

static void
bench_free (Bench *bench)
{
  g_object_unref (bench->actions);
  g_assert_finalize_object (bench->preview);
  g_object_unref (bench->selection);
  g_object_unref (bench->document);
  g_clear_pointer (&bench->frames, g_ptr_array_unref);
  g_array_unref (bench->event_ticks);
  g_free (bench);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Bench, bench_free)

static MayflyFrame *
settle (Bench *bench)
{
  WAIT_UNTIL (mayfly_document_is_compiled (bench->document) && mayfly_preview_is_settled (bench->preview));
  return mayfly_preview_get_frame (bench->preview);
}

static void
act (Bench *bench, const char *name)
{
  g_assert_true (g_action_group_get_action_enabled (bench->actions, name));
  g_action_group_activate_action (bench->actions, name, NULL);
}

static void
edit_jet (Bench *bench, const char *path, double number)
{
  mayfly_document_set (bench->document, mayfly_document_find (bench->document, "jet"), path,
                       json_node_init_double (json_node_alloc (), number));
  mayfly_document_compile_now (bench->document);
}

static MfSim *
start_plainly (Bench *bench)
{
  MfLevel *level = mayfly_document_get_level (bench->document);
  MfSimOptions options = mf_sim_options_default (level);

  options.prewarm = FALSE;
  options.seed = mayfly_preview_get_seed (bench->preview);
  return mf_sim_new (level, &options);
}

static void
assert_shows_plain_run (Bench *bench)
{
  MayflyFrame *frame = settle (bench);
  g_autoptr (MfSim) sim = start_plainly (bench);

  while (mf_sim_get_tick (sim) < mf_level_tick_at (frame->level, mayfly_preview_get_time (bench->preview)))
    mf_sim_step (sim);
  harness_assert_frame_shows (frame, sim);
}

static void
wait_for_history (Bench *bench)
{
  MayflyChartData *chart_data = mayfly_preview_get_chart_data (bench->preview);
  gint64 last_tick = mf_level_tick_at (settle (bench)->level, mayfly_preview_get_length (bench->preview));

  WAIT_UNTIL (mayfly_chart_data_get_history (chart_data) != NULL
              && mayfly_chart_data_get_history (chart_data)->last_tick == last_tick);
}

static void
test_examples_equal_plain_stepping (void)
{
  const char *folder = g_test_get_filename (G_TEST_DIST, "data", "examples", NULL);
  g_autoptr (GDir) examples = g_dir_open (folder, 0, NULL);
  int count = 0;

  for (const char *name; (name = g_dir_read_name (examples)) != NULL;)
    {
      if (!g_str_has_suffix (name, ".level.json"))
        continue;

      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autoptr (Bench) bench = bench_for (mayfly_document_open (path, NULL));

      g_test_message ("%s", name);
      mayfly_preview_seek (bench->preview, 21.5);
      assert_shows_plain_run (bench);
      wait_for_history (bench);
      mayfly_preview_seek (bench->preview, 9.3);
      assert_shows_plain_run (bench);
      mayfly_preview_set_speed (bench->preview, 10);
      act (bench, "play");
      WAIT_UNTIL (mayfly_preview_get_time (bench->preview) > 11);
      act (bench, "play");
      assert_shows_plain_run (bench);
      g_assert_false (mayfly_document_get_modified (bench->document));
      count++;
    }
  g_assert_cmpint (count, >=, 3);
}

static void
test_an_edit_keeps_the_playhead (void)
{
  g_autoptr (Bench) bench = bench_with (JET);

  mayfly_preview_seek (bench->preview, 60);
  guint32 population = settle (bench)->counts.population;
  record_frames (bench);
  for (int size = 2; size <= 30; size++)
    {
      edit_jet (bench, "spawn/size", size);
      g_main_context_iteration (NULL, FALSE);
    }
  assert_shows_plain_run (bench);
  g_assert_cmpfloat (settle (bench)->poses.size[0], >, 0);
  for (guint i = 0; i < bench->frames->len; i++)
    {
      const MayflyFrame *frame = bench->frames->pdata[i];

      g_assert_cmpint (frame->tick, ==, 3000);
      g_assert_cmpuint (frame->poses.count, ==, population);
    }
}

/* The first seek would take hours. */
static void
test_a_newer_edit_cancels_an_older_seek (void)
{
  g_autoptr (Bench) bench = bench_with (FLOOD ("1000000"));

  settle (bench);
  mayfly_preview_seek (bench->preview, 36000);
  WAIT_UNTIL (mayfly_preview_get_progress (bench->preview) >= 0);
  g_assert_cmpint (mayfly_preview_get_frame (bench->preview)->tick, ==, 0);
  edit_jet (bench, "rate", 1);
  g_assert_cmpuint (settle (bench)->counts.spawned, ==, 36000);
  g_assert_cmpfloat (mayfly_preview_get_progress (bench->preview), ==, -1);
}

static gboolean
drag_on (void *data)
{
  edit_jet (data, "spawn/size", g_test_rand_double_range (1, 2));
  return G_SOURCE_CONTINUE;
}

/* Each seek has three million births to make, and an edit comes every other millisecond. */
static void
test_an_endless_drag_still_gets_frames (void)
{
  g_autoptr (Bench) bench = bench_with (FLOOD ("50000"));

  mayfly_preview_seek (bench->preview, 60);
  settle (bench);
  record_frames (bench);

  guint drag = g_timeout_add (2, drag_on, bench);
  WAIT_UNTIL (bench->frames->len >= 3);
  g_source_remove (drag);
  g_assert_cmpint (((MayflyFrame *) bench->frames->pdata[2])->tick, ==, 3000);
}

static void
test_long_work_can_be_stopped (void)
{
  g_autoptr (Bench) bench = bench_with (FLOOD ("1000000"));
  MayflyChartData *chart_data = mayfly_preview_get_chart_data (bench->preview);

  mayfly_preview_seek (bench->preview, 36000);
  WAIT_UNTIL (mayfly_preview_get_progress (bench->preview) > 0);
  act (bench, "stop-work");

  MayflyFrame *frame = settle (bench);
  g_assert_cmpint (frame->tick, >, 0);
  g_assert_cmpint (frame->tick, <, 36000 * 50);
  g_assert_cmpuint (frame->counts.spawned, ==, frame->tick * 20000);
  g_assert_cmpfloat (mayfly_preview_get_time (bench->preview), ==, frame->time);
  g_assert_cmpfloat (mayfly_preview_get_length (bench->preview), <=, MAX (60, 2 * frame->time));
  g_assert_cmpint (mayfly_chart_data_get_forecast_state (chart_data), ==, MAYFLY_FORECAST_ON_REQUEST);
}

static void
test_at_rest_nothing_is_scheduled (void)
{
  g_autoptr (Bench) bench = bench_with (JET);
  MayflyChartData *chart_data = mayfly_preview_get_chart_data (bench->preview);
  GPollFD polls[8];
  int priority, timeout;

  act (bench, "play");
  WAIT_UNTIL (mayfly_preview_get_time (bench->preview) > 0.1);
  act (bench, "play");
  settle (bench);
  WAIT_UNTIL (mayfly_chart_data_get_forecast_state (chart_data) == MAYFLY_FORECAST_READY
              && !g_main_context_pending (NULL));

  g_main_context_acquire (NULL);
  g_main_context_prepare (NULL, &priority);
  g_main_context_query (g_main_context_default (), priority, &timeout, polls, G_N_ELEMENTS (polls));
  g_main_context_release (NULL);
  g_assert_cmpint (timeout, ==, -1);
}

/* Its one shape is born at 1 s at the origin, and flies 1 m a second. */
static void
test_slow_play_shows_moments_between_ticks (void)
{
  g_autoptr (Bench) bench =
      bench_with ("{'id': 'jet', 'type': 'box_zone', 'scale': [0, 0, 0], 'rate': 1, 'spawn': {'speed': 1}}");
  guint between = 0;

  mayfly_preview_seek (bench->preview, 1.1);
  settle (bench);
  record_frames (bench);
  mayfly_preview_set_speed (bench->preview, 0.1);
  act (bench, "play");
  WAIT_UNTIL (bench->frames->len >= 20);
  for (guint i = 0; i < 20; i++)
    {
      const MayflyFrame *frame = bench->frames->pdata[i];

      g_assert_cmpfloat_with_epsilon (frame->poses.position[2][0], frame->time - 1, 1e-4);
      between += frame->time * 50 < (double) frame->tick - 0.01;
    }
  g_assert_cmpuint (between, >=, 10);
}

static void
test_events_come_in_play_only_and_loops_repeat_them (void)
{
  g_autoptr (Bench) bench = bench_with (BELL);
  const gint64 expected[] = { 300, 350, 300, 350, 300 };

  g_signal_connect_swapped (bench->preview, "event", G_CALLBACK (keep_event), bench);
  mayfly_preview_seek (bench->preview, 5.5);
  settle (bench);
  act (bench, "loop-from-here");
  mayfly_preview_seek (bench->preview, 7.5);
  act (bench, "loop-to-here");
  settle (bench);
  g_assert_cmpuint (bench->event_ticks->len, ==, 0);

  mayfly_preview_set_speed (bench->preview, 10);
  act (bench, "play");
  WAIT_UNTIL (bench->event_ticks->len >= G_N_ELEMENTS (expected));
  g_assert_cmpmem (bench->event_ticks->data, sizeof expected, expected, sizeof expected);
}

static void
test_a_stamped_use_follows_a_new_id (void)
{
  g_autoptr (Bench) bench = bench_with (JET "," BELL);

  mayfly_preview_seek (bench->preview, 0.5);
  mayfly_preview_add_input (bench->preview, MF_INPUT_USE, "bell");
  mayfly_preview_seek (bench->preview, 0.56);
  mayfly_document_set_text (bench->document, harness_key_of (bench->document, "bell"), "id", "gong");
  mayfly_document_compile_now (bench->document);
  g_assert_cmpint (settle (bench)->nodes[1].state, ==, MF_USE_START);
  mayfly_document_undo (bench->document);
  mayfly_document_compile_now (bench->document);
  g_assert_cmpint (settle (bench)->nodes[1].state, ==, MF_USE_START);
}

static void
test_inputs_replay_and_clear (void)
{
  g_autoptr (Bench) bench = bench_with (JET "," BELL);
  g_autoptr (MfSim) sim = start_plainly (bench);

  mayfly_preview_seek (bench->preview, 2.5);
  act (bench, "spawn-one");
  g_assert_cmpuint (settle (bench)->counts.spawned, ==, 2.5 * 20 + 1);
  act (bench, "destroy-one");
  g_assert_false (g_action_group_get_action_enabled (bench->actions, "use-node"));
  mayfly_selection_select (bench->selection, mayfly_document_find (bench->document, "bell"));
  act (bench, "use-node");
  act (bench, "step-forward");
  g_assert_cmpint (settle (bench)->nodes[1].state, ==, MF_USE_START);

  mf_sim_run_to (sim, 125);
  mf_sim_spawn (sim, MF_NO_NODE);
  mf_sim_destroy_random (sim);
  mf_sim_use (sim, 1);
  mf_sim_run_to (sim, 200);
  act (bench, "restart");
  g_assert_cmpint (settle (bench)->tick, ==, 0);
  mayfly_preview_seek (bench->preview, 4);
  harness_assert_frame_shows (settle (bench), sim);
  g_assert_false (mayfly_document_get_modified (bench->document));

  act (bench, "clear-inputs");
  assert_shows_plain_run (bench);
}

static void
test_the_worst_seed_is_one_action_away (void)
{
  g_autoptr (Bench) bench = bench_with (JET);
  MayflyChartData *chart_data = mayfly_preview_get_chart_data (bench->preview);

  WAIT_UNTIL (mayfly_chart_data_get_forecast_state (chart_data) == MAYFLY_FORECAST_READY);
  MfForecast forecast = *mayfly_chart_data_get_forecast (chart_data);
  act (bench, "reroll");
  act (bench, "worst-seed");
  assert_shows_plain_run (bench);
  g_assert_cmpuint (settle (bench)->seed, ==, forecast.worst_seed);
  g_assert_cmpuint (settle (bench)->counts.population, ==, forecast.peak.max);
  g_assert_false (mayfly_document_get_modified (bench->document));

  mayfly_preview_set_seed (bench->preview, 4000000000);
  act (bench, "keep-seed");
  g_assert_cmpuint (mf_level_get_definition (settle (bench)->level)->seed, ==, 4000000000);
  mayfly_document_undo (bench->document);
  g_assert_cmpuint (settle (bench)->seed, ==, 1);
}

static void
test_the_selected_shape_outlasts_edits (void)
{
  g_autoptr (Bench) bench = bench_with (JET);
  MayflyPreview *preview = bench->preview;

  mayfly_preview_seek (preview, 10);
  mayfly_preview_select_shape (preview, settle (bench)->poses.id[7]);
  WAIT_UNTIL (mayfly_preview_get_story (preview) != NULL);
  MfShape shape = settle (bench)->selected;
  g_assert_cmpint (mayfly_preview_get_story (preview)->shape.birth_tick, ==, shape.birth_tick);

  edit_jet (bench, "spawn/lifecycle/adult", 30);
  WAIT_UNTIL (!mayfly_preview_is_story_coming (preview));
  g_assert_cmphex (settle (bench)->selected.key, ==, shape.key);
  g_assert_cmpint (mayfly_preview_get_story (preview)->gone_tick, ==, shape.birth_tick + 31 * 50);

  edit_jet (bench, "rate", 0);
  WAIT_UNTIL (!mayfly_preview_is_story_coming (preview));
  g_assert_null (mayfly_preview_get_story (preview));
}

static void
test_a_slow_story_shows_progress (void)
{
  g_autoptr (Bench) bench = bench_with ("{'id': 'lasting', 'type': 'box_zone', 'rate': 1}, " FLOOD ("0"));
  MayflyPreview *preview = bench->preview;

  mayfly_preview_seek (preview, 1.5);
  mayfly_preview_select_shape (preview, settle (bench)->poses.id[0]);
  WAIT_UNTIL (mayfly_preview_get_story (preview) != NULL);
  g_assert_cmpfloat (mayfly_preview_get_story_progress (preview), ==, -1);

  mayfly_preview_set_length (preview, 36000);
  edit_jet (bench, "rate", 100000);
  WAIT_UNTIL (mayfly_preview_get_story_progress (preview) >= 0);
  act (bench, "stop-work");
  g_assert_cmpfloat (mayfly_preview_get_story_progress (preview), ==, -1);
  g_assert_false (mayfly_preview_is_story_coming (preview));
}

static void
test_the_timeline_grows (void)
{
  g_autoptr (Bench) bench = bench_with (JET);

  mayfly_preview_seek (bench->preview, 59.9);
  act (bench, "play");
  WAIT_UNTIL (mayfly_preview_get_time (bench->preview) > 60);
  act (bench, "play");
  g_assert_cmpfloat (mayfly_preview_get_length (bench->preview), ==, 120);
  wait_for_history (bench);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/preview/an-edit-keeps-the-playhead", test_an_edit_keeps_the_playhead);
  g_test_add_func ("/preview/a-newer-edit-cancels-an-older-seek", test_a_newer_edit_cancels_an_older_seek);
  g_test_add_func ("/preview/an-endless-drag-still-gets-frames", test_an_endless_drag_still_gets_frames);
  g_test_add_func ("/preview/long-work-can-be-stopped", test_long_work_can_be_stopped);
  g_test_add_func ("/preview/at-rest-nothing-is-scheduled", test_at_rest_nothing_is_scheduled);
  g_test_add_func ("/preview/slow-play-shows-moments-between-ticks", test_slow_play_shows_moments_between_ticks);
  g_test_add_func ("/preview/events-come-in-play-only-and-loops-repeat-them",
                   test_events_come_in_play_only_and_loops_repeat_them);
  g_test_add_func ("/preview/a-stamped-use-follows-a-new-id", test_a_stamped_use_follows_a_new_id);
  g_test_add_func ("/preview/inputs-replay-and-clear", test_inputs_replay_and_clear);
  g_test_add_func ("/preview/the-worst-seed-is-one-action-away", test_the_worst_seed_is_one_action_away);
  g_test_add_func ("/preview/the-selected-shape-outlasts-edits", test_the_selected_shape_outlasts_edits);
  g_test_add_func ("/preview/the-timeline-grows", test_the_timeline_grows);
  g_test_add_func ("/preview/examples-equal-plain-stepping", test_examples_equal_plain_stepping);
  g_test_add_func ("/preview/a-slow-story-shows-progress", test_a_slow_story_shows_progress);
  return g_test_run ();
}
