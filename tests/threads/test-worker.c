/* The preview's worker, while other threads record its timeline, follow a shape along it and forecast its level. */

#include "preview/worker.h"

#define LAST_TICK 1500
#define SMALL_BUDGET 100000 /* so that checkpoints are thinned out while they are restored */

static const char level_text[] =
    "{ 'format': 'mayfly-level', 'version': 1, 'nodes': ["
    "{ 'id': 'jet', 'type': 'sphere_zone', 'rate': 100,"
    "  'spawn': { 'speed': 1, 'lifecycle': { 'adult': [2, 4], 'dying': 1 } } },"
    "{ 'id': 'lid', 'type': 'kill_zone', 'position': [0, 2, 0], 'spin': [0, 30, 0] },"
    "{ 'id': 'bell', 'type': 'prop', 'use': { 'on': [{ 'time': 0.1, 'every': 0.1 }], 'start': [{ 'emit': "
    "'ring' }] } }"
    "] }";

typedef struct
{
  MfLevel *level;
  MfTimeline *timeline;
  guint answered; /* the serial of the latest reply */
  MayflyFrame *frame;
  guint32 populations[2 * LAST_TICK]; /* of a plain run */
} Bench;

static void *
record (void *data)
{
  g_autoptr (MfTimeline) timeline = data;

  g_assert_true (mf_timeline_record_to (timeline, LAST_TICK, NULL, NULL));
  return NULL;
}

static gboolean
keep_going (double fraction, void *data)
{
  return TRUE;
}

static void *
forecast (void *data)
{
  g_autoptr (MfLevel) level = data;
  MfForecastOptions options = mf_forecast_options_default (LAST_TICK / 5);

  options.seed_count = 6;
  options.threads = 3;

  MfForecast *result = mf_forecast_new (level, &options, keep_going, NULL);
  g_assert_cmpuint (result->peak.min, >, 0);
  mf_forecast_free (result);
  return NULL;
}

static void *
follow (void *data)
{
  g_autoptr (MfTimeline) timeline = data;
  g_autoptr (MfPlayhead) playhead = mf_playhead_new (timeline);
  MfSim *sim = mf_playhead_get_sim (playhead);
  MfShape shape;

  mf_playhead_seek (playhead, LAST_TICK / 2, NULL, NULL);
  g_assert_true (mf_sim_get_shape (sim, mf_sim_get_poses (sim, 1)->id[0], &shape));

  g_autoptr (MfStory) story = mf_story_new (timeline, shape.key, LAST_TICK / 2, LAST_TICK, NULL, NULL);
  g_assert_cmpint (story->gone_tick, >, LAST_TICK / 2);
  return NULL;
}

static void
keep_reply (const MayflyReply *reply, void *data)
{
  Bench *bench = data;

  g_assert_cmpuint (reply->request.serial, >, bench->answered);
  g_assert_cmpuint (reply->frame->counts.population, ==, bench->populations[reply->frame->tick]);
  for (guint i = 0; i < reply->events->len; i++)
    g_assert_cmpstr (g_array_index (reply->events, MfEvent, i).name, ==, "ring");
  bench->answered = reply->request.serial;
  g_clear_pointer (&bench->frame, mayfly_frame_unref);
  bench->frame = mayfly_frame_ref (reply->frame);
}

static void
count_plainly (Bench *bench, guint32 seed)
{
  g_autoptr (MfSim) sim = mf_sim_new (bench->level, NULL);

  mf_sim_restart (sim, seed);
  for (gsize tick = 0; tick < G_N_ELEMENTS (bench->populations); tick++, mf_sim_step (sim))
    bench->populations[tick] = mf_sim_get_counts (sim).population;
}

/* As the window does between requests, it looks at the progress and the history. */
static void
wait_for_reply (Bench *bench, MayflyWorker *worker, guint serial)
{
  while (bench->answered < serial)
    {
      g_autoptr (MfHistory) history = mf_timeline_get_history (bench->timeline);

      g_assert_cmpint (history->last_tick, <=, LAST_TICK);
      g_assert_cmpuint (mf_timeline_get_checkpoint_size (bench->timeline), <=, SMALL_BUDGET);
      g_assert_cmpfloat (mayfly_worker_get_progress (worker), <=, 1);
      if (!g_main_context_iteration (NULL, FALSE))
        g_usleep (200);
    }
}

static void
test_the_last_request_is_answered (void)
{
  g_autofree char *text = g_strdelimit (g_strdup (level_text), "'", '"');
  g_autoptr (MfLevel) level = mf_level_load_data (text, strlen (text), NULL, NULL);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GPtrArray) threads = g_ptr_array_new ();
  Bench bench = { level };
  MayflyWorker *worker = mayfly_worker_new (keep_reply, &bench);
  MayflyRequest request = { .blend = 1, .picked = MF_NO_SHAPE };

  g_ptr_array_add (threads, g_thread_new (NULL, forecast, mf_level_ref (level)));
  for (guint32 seed = 1; seed <= 6; seed++)
    {
      count_plainly (&bench, seed);

      /* As after an edit: whichever thread is the last with the old timeline frees it. */
      g_clear_pointer (&bench.timeline, mf_timeline_unref);
      request.timeline = bench.timeline = mf_timeline_new (level, seed, NULL, 0, SMALL_BUDGET);
      g_ptr_array_add (threads, g_thread_new (NULL, record, mf_timeline_ref (bench.timeline)));
      g_ptr_array_add (threads, g_thread_new (NULL, follow, mf_timeline_ref (bench.timeline)));

      for (int i = 0; i < 30; i++)
        {
          request.serial++;
          request.move = g_rand_int_range (rand, MAYFLY_MOVE_SEEK, MAYFLY_MOVE_HALT + 1);
          request.tick =
              request.move == MAYFLY_MOVE_PLAY ? request.tick + 10 : g_rand_int_range (rand, 0, LAST_TICK + 1);
          mayfly_worker_submit (worker, &request);
          if (g_rand_boolean (rand))
            wait_for_reply (&bench, worker, request.serial);
        }

      request.serial++;
      request.move = MAYFLY_MOVE_SEEK;
      mayfly_worker_submit (worker, &request);
      wait_for_reply (&bench, worker, request.serial);
      g_assert_cmpint (bench.frame->tick, ==, request.tick);
      g_assert_cmpuint (bench.frame->seed, ==, seed);
    }

  /* It is freed in the middle of a seek. */
  request.tick = MF_TICK_MAX;
  mayfly_worker_submit (worker, &request);
  mayfly_worker_free (worker);
  mf_timeline_unref (bench.timeline);
  mayfly_frame_unref (bench.frame);
  for (guint i = 0; i < threads->len; i++)
    g_thread_join (threads->pdata[i]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/worker/the-last-request-is-answered", test_the_last_request_is_answered);
  return g_test_run ();
}
