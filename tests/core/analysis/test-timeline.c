/* Seeking, checkpoints and the history. */

#include "plain-run.h"

#define LAST_TICK 1000
#define INPUT_COUNT 24

static MfInput
random_input (GRand *rand)
{
  static const MfInput kinds[] = {
    { MF_INPUT_USE, 0, "lever" },
    { MF_INPUT_SPAWN, 0, NULL },
    { MF_INPUT_SPAWN, 0, "jet" },
    { MF_INPUT_DESTROY },
  };
  MfInput input = kinds[g_rand_int_range (rand, 0, G_N_ELEMENTS (kinds))];

  /* Even seconds are where checkpoints fall, and where inputs meet in one tick. */
  input.time = g_rand_boolean (rand) ? 2 * g_rand_int_range (rand, 0, 10) : g_rand_double_range (rand, 0, 20);
  return input;
}

static guint64 *
plain_hashes (MfLevel *level, guint32 seed, const MfInput *inputs, guint input_count)
{
  g_autoptr (MfSim) sim = plain_start (level, seed, inputs, input_count);
  guint64 *hashes = g_new (guint64, LAST_TICK + 1);

  for (int tick = 0; tick <= LAST_TICK; tick++)
    {
      hashes[tick] = mf_sim_get_hash (sim);
      plain_step (sim, inputs, input_count);
    }
  return hashes;
}

static void
walk (GRand *rand, MfTimeline *timeline, MfPlayhead *playhead, const guint64 *hashes)
{
  for (int move = 0; move < 40; move++)
    {
      MfSim *sim = mf_playhead_get_sim (playhead);
      gint64 tick =
          g_rand_boolean (rand) ? g_rand_int_range (rand, 0, LAST_TICK) : 100 * g_rand_int_range (rand, 0, 10);

      g_assert_cmphex (mf_sim_get_hash (sim), ==, hashes[mf_sim_get_tick (sim)]);
      switch (g_rand_int_range (rand, 0, 6))
        {
        case 0:
          g_assert_true (mf_timeline_record_to (timeline, tick, NULL, NULL));
          break;
        case 1:
          mf_playhead_seek (playhead, tick, stop_at_once, NULL);
          g_assert_cmpint (mf_sim_get_tick (sim), <=, tick);
          break;
        case 2:
          if (mf_sim_get_tick (sim) < LAST_TICK)
            mf_playhead_step (playhead, MF_EVENT_BORN);
          break;
        default:
          g_assert_true (mf_playhead_seek (playhead, tick, NULL, NULL));
          g_assert_cmpint (mf_sim_get_tick (sim), ==, tick);
        }
    }
}

static void
test_any_walk_equals_stepping (void)
{
  static const gsize budgets[] = { MF_CHECKPOINT_BUDGET, 40000, 0 };
  g_autoptr (MfLevel) level = busy_level ();

  for (guint32 round = 0; round < 9; round++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (round);
      g_autoptr (MfPlayhead) playhead = NULL;
      MfInput inputs[INPUT_COUNT + 3];
      guint count = 0;

      while (count < INPUT_COUNT)
        inputs[count++] = random_input (rand);

      /* The playhead is taken from timeline to timeline: with an input added where it stands, anywhere, and dropped. */
      for (int change = 0; change < 4; change++)
        {
          g_autoptr (MfTimeline) timeline = mf_timeline_new (level, round, inputs, count, budgets[round % 3]);
          g_autofree guint64 *hashes = plain_hashes (level, round, inputs, count);

          if (playhead == NULL)
            playhead = mf_playhead_new (timeline);
          mf_playhead_set_timeline (playhead, timeline);
          walk (rand, timeline, playhead, hashes);
          g_assert_cmpuint (mf_timeline_get_checkpoint_size (timeline), <=, budgets[round % 3]);

          inputs[count] = random_input (rand);
          if (change == 0)
            inputs[count].time = (double) mf_sim_get_tick (mf_playhead_get_sim (playhead)) / 50;
          count = change < 2 ? count + 1 : count / 2;
        }
    }
}

typedef struct
{
  MfTimeline *timeline;
  const guint64 *hashes;
  guint32 seed;
} Walker;

static void *
walk_on_thread (void *data)
{
  Walker *walker = data;
  g_autoptr (GRand) rand = g_rand_new_with_seed (walker->seed);
  g_autoptr (MfPlayhead) playhead = mf_playhead_new (walker->timeline);

  walk (rand, walker->timeline, playhead, walker->hashes);
  return NULL;
}

static void
test_threads_share_a_timeline (void)
{
  g_autoptr (MfLevel) level = busy_level ();
  g_autoptr (MfTimeline) timeline = mf_timeline_new (level, 5, NULL, 0, 60000);
  g_autofree guint64 *hashes = plain_hashes (level, 5, NULL, 0);
  Walker walkers[4];
  GThread *threads[G_N_ELEMENTS (walkers)];

  for (guint i = 0; i < G_N_ELEMENTS (walkers); i++)
    {
      walkers[i] = (Walker){ timeline, hashes, i };
      threads[i] = g_thread_new (NULL, walk_on_thread, &walkers[i]);
    }
  for (guint i = 0; i < G_N_ELEMENTS (walkers); i++)
    g_thread_join (threads[i]);
}

/* How many ticks a seek from 0 has to step. */
static gint64
steps_to (MfTimeline *timeline, gint64 tick)
{
  g_autoptr (MfPlayhead) playhead = mf_playhead_new (timeline);

  mf_playhead_seek (playhead, tick, stop_at_once, NULL);
  return tick - mf_sim_get_tick (mf_playhead_get_sim (playhead));
}

static void
test_checkpoints_thin_out_evenly (void)
{
  g_autoptr (MfLevel) level = busy_level ();
  g_autoptr (MfSim) sim = plain_start (level, 1, NULL, 0);

  mf_sim_run_to (sim, 1000);

  g_autoptr (MfCheckpoint) sample = mf_checkpoint_new (sim);
  gsize budget = 20 * mf_checkpoint_get_size (sample);
  g_autoptr (MfTimeline) timeline = mf_timeline_new (level, 1, NULL, 0, budget);

  for (gint64 length = 1000; length <= 32000; length *= 2)
    {
      mf_timeline_record_to (timeline, length, NULL, NULL);
      g_assert_cmpuint (mf_timeline_get_checkpoint_size (timeline), <=, budget);
      for (gint64 tick = 0; tick <= length; tick += length / 50)
        g_assert_cmpint (steps_to (timeline, tick), <=, 3 * length / 20);
    }
}

static void
test_a_new_input_keeps_the_place (void)
{
  g_autoptr (MfLevel) level = busy_level ();
  MfInput input = { MF_INPUT_SPAWN, 10, NULL };
  g_autoptr (MfTimeline) before = mf_timeline_new (level, 1, NULL, 0, 0);
  g_autoptr (MfTimeline) after = mf_timeline_new (level, 1, &input, 1, 0);
  g_autoptr (MfPlayhead) playhead = mf_playhead_new (before);

  mf_playhead_seek (playhead, 500, NULL, NULL);
  guint64 spawned = mf_sim_get_counts (mf_playhead_get_sim (playhead)).spawned;
  mf_playhead_set_timeline (playhead, after);
  g_assert_cmpint (mf_sim_get_tick (mf_playhead_get_sim (playhead)), ==, 500);
  g_assert_cmpuint (mf_sim_get_counts (mf_playhead_get_sim (playhead)).spawned, >, spawned);
}

static void
test_inputs_for_missing_nodes_do_nothing (void)
{
  g_autoptr (MfLevel) level = busy_level ();
  const MfInput inputs[] = { { MF_INPUT_USE, 1, "gone" }, { MF_INPUT_SPAWN, 1, "gone" }, { MF_INPUT_SPAWN, 1, "lid" } };
  g_autoptr (MfTimeline) timeline = mf_timeline_new (level, 1, inputs, G_N_ELEMENTS (inputs), 0);
  g_autoptr (MfPlayhead) playhead = mf_playhead_new (timeline);
  g_autofree guint64 *hashes = plain_hashes (level, 1, NULL, 0);

  mf_playhead_seek (playhead, 100, NULL, NULL);
  g_assert_cmphex (mf_sim_get_hash (mf_playhead_get_sim (playhead)), ==, hashes[100]);
}

static void
test_history_has_every_tick (void)
{
  g_autoptr (MfLevel) level = busy_level ();
  const MfInput inputs[] = { { MF_INPUT_SPAWN, 0, NULL }, { MF_INPUT_DESTROY, 6 }, { MF_INPUT_USE, 6, "lever" } };
  g_autoptr (MfTimeline) timeline = mf_timeline_new (level, 3, inputs, 3, MF_CHECKPOINT_BUDGET);
  g_autoptr (MfSim) sim = plain_start (level, 3, inputs, 3);

  g_assert_false (mf_timeline_record_to (timeline, LAST_TICK, stop_at_once, NULL));
  g_assert_true (mf_timeline_survey (timeline, 333, NULL, NULL)); /* the same call, by its older name */
  g_assert_true (mf_timeline_record_to (timeline, LAST_TICK, NULL, NULL));

  g_autoptr (MfHistory) history = mf_timeline_get_history (timeline);
  g_assert_cmpint (history->last_tick, ==, LAST_TICK);
  g_assert_cmpuint (history->census_count, ==, LAST_TICK + 1);
  for (int tick = 0; tick <= LAST_TICK; tick++)
    {
      MfCounts counts = mf_sim_get_counts (sim);
      MfCensus expected = { counts.growing, counts.adult, counts.dying };

      g_assert_cmpmem (&history->censuses[tick], sizeof expected, &expected, sizeof expected);
      plain_step (sim, inputs, 3);
    }
}

static void
test_spans_are_the_triggers (void)
{
  g_autoptr (MfLevel) level = level_with ("'nodes': [{'id': 'bell', 'type': 'prop', 'use': {'on': [{'time': 1}],"
                                          "'start': [{'wait': 1}, {'emit': 'ring'}], 'success': [{'wait': 100}]}}]");
  const MfSpan expected[] = {
    { 0, MF_USE_START, 0, 1, 50, 100 },
    { 0, MF_USE_START, 1, 1, 100, 100 },
    { 0, MF_USE_SUCCESS, 0, 1, 100, 400 },
  };
  g_autoptr (MfTimeline) timeline = mf_timeline_new (level, 1, NULL, 0, MF_CHECKPOINT_BUDGET);

  mf_timeline_record_to (timeline, 75, NULL, NULL);
  mf_timeline_record_to (timeline, 400, NULL, NULL);

  g_autoptr (MfHistory) history = mf_timeline_get_history (timeline);
  g_assert_cmpmem (history->spans, history->span_count * sizeof (MfSpan), expected, sizeof expected);
}

/* A trigger runs every fifth tick, and a burst of 500 lives for one tick at 777 s. */
static void
test_a_long_history_is_bounded_and_keeps_peaks (void)
{
  g_autoptr (MfLevel) level = level_with ("'nodes': [{'id': 'clock', 'type': 'group', 'use': {'on': [{'time': 0.1, "
                                          "'every': 0.1}], 'start': [{'wait': 0.04}]}},"
                                          "{'id': 'flash', 'type': 'box_zone', 'spawn': {'lifecycle': {'adult': 0.02}},"
                                          " 'use': {'on': [{'time': 777.02}], 'start': [{'spawn_count': 500}]}}]");
  g_autoptr (MfTimeline) timeline = mf_timeline_new (level, 1, NULL, 0, MF_CHECKPOINT_BUDGET);
  guint triggers = 0;

  mf_timeline_record_to (timeline, 200000, NULL, NULL);

  g_autoptr (MfHistory) history = mf_timeline_get_history (timeline);
  g_assert_cmpuint (history->census_count, <=, 32768);
  g_assert_cmpuint (history->census_count, ==, 200000 / history->stride + 1);
  g_assert_cmpuint (history->censuses[38851 / history->stride].adult, ==, 500);
  g_assert_cmpuint (history->span_count, <, 20000);
  for (guint i = 0; i < history->span_count; i++)
    triggers += history->spans[i].count;
  g_assert_cmpuint (triggers, ==, 200000 / 5 + 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/timeline/any-walk-of-seeks-equals-stepping", test_any_walk_equals_stepping);
  g_test_add_func ("/timeline/threads-share-a-timeline", test_threads_share_a_timeline);
  g_test_add_func ("/timeline/checkpoints-thin-out-evenly", test_checkpoints_thin_out_evenly);
  g_test_add_func ("/timeline/a-new-input-keeps-the-place", test_a_new_input_keeps_the_place);
  g_test_add_func ("/timeline/inputs-for-missing-nodes-do-nothing", test_inputs_for_missing_nodes_do_nothing);
  g_test_add_func ("/history/has-every-tick", test_history_has_every_tick);
  g_test_add_func ("/history/spans-are-the-triggers", test_spans_are_the_triggers);
  g_test_add_func ("/history/a-long-one-is-bounded-and-keeps-peaks", test_a_long_history_is_bounded_and_keeps_peaks);
  return g_test_run ();
}
