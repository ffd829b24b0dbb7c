/* A shape's story against what then happens. */

#include "plain-run.h"

static MfShape
first_shape_at (MfLevel *level, gint64 tick, guint place)
{
  g_autoptr (MfSim) sim = plain_start (level, 1, NULL, 0);
  MfShape shape;

  mf_sim_run_to (sim, tick);

  g_autoptr (GArray) ids = mf_sim_list_shapes (sim);
  g_assert_cmpuint (place, <, ids->len);
  g_assert_true (mf_sim_get_shape (sim, g_array_index (ids, MfShapeId, place), &shape));
  return shape;
}

static MfStory *
story_of (MfLevel *level, gint64 tick, guint place, gint64 horizon)
{
  g_autoptr (MfTimeline) timeline = mf_timeline_new (level, 1, NULL, 0, 0);

  return mf_story_new (timeline, first_shape_at (level, tick, place).key, tick, horizon, NULL, NULL);
}

/* Watches the shape without events: by whether it is there, its phase, and the count of deaths by cause. */
static void
check_story (MfLevel *level, const MfStory *story, const MfInput *inputs, guint input_count)
{
  g_autoptr (MfSim) sim = plain_start (level, 1, inputs, input_count);
  gint64 dying_tick = -1;
  guint64 died = 0;
  MfShape shape;

  while (mf_sim_get_tick (sim) < story->shape.birth_tick)
    plain_step (sim, inputs, input_count);

  MfShapeId id = mf_sim_find_shape (sim, story->shape.key);
  for (guint i = 0; mf_sim_get_shape (sim, id, &shape); i++)
    {
      g_assert_cmpuint (i, <, story->path_count);
      g_assert_cmpint (story->path[i].tick, ==, mf_sim_get_tick (sim));
      g_assert_cmpmem (story->path[i].position, sizeof shape.position, shape.position, sizeof shape.position);
      if (shape.phase == MF_PHASE_DYING)
        {
          dying_tick = dying_tick < 0 ? mf_sim_get_tick (sim) : dying_tick;
          g_assert_cmpint (story->cause, ==, shape.cause);
        }
      if (shape.satellite > 0)
        g_assert_cmpint (shape.focal == MF_NO_SHAPE, ==,
                         story->escape_tick >= 0 && mf_sim_get_tick (sim) >= story->escape_tick);
      died = mf_sim_get_counts (sim).died[story->cause];
      plain_step (sim, inputs, input_count);
    }
  g_assert_cmpint (story->gone_tick, ==, mf_sim_get_tick (sim));
  g_assert_cmpint (story->dying_tick, ==, dying_tick < 0 ? story->gone_tick : dying_tick);
  g_assert_cmpuint (mf_sim_get_counts (sim).died[story->cause], >, died);
  g_assert_cmpint (story->by, ==, story->cause == MF_CAUSE_ZONE ? mf_level_find_node (level, "lid") : MF_NO_NODE);
}

static void
test_story_is_what_happens (void)
{
  g_autoptr (MfLevel) level = busy_level ();
  const MfInput inputs[] = { { MF_INPUT_SPAWN, 7, NULL }, { MF_INPUT_DESTROY, 8.5 }, { MF_INPUT_USE, 6.5, "lever" } };
  g_autoptr (MfTimeline) timeline = mf_timeline_new (level, 1, inputs, 3, MF_CHECKPOINT_BUDGET);
  g_autoptr (MfPlayhead) playhead = mf_playhead_new (timeline);
  guint causes = 0;

  mf_timeline_record_to (timeline, 1000, NULL, NULL);
  for (gint64 tick = 400; tick <= 800; tick += 400)
    {
      mf_playhead_seek (playhead, tick, NULL, NULL);

      g_autoptr (GArray) ids = mf_sim_list_shapes (mf_playhead_get_sim (playhead));
      for (guint i = 0; i < ids->len; i++)
        {
          MfShape shape;

          mf_sim_get_shape (mf_playhead_get_sim (playhead), g_array_index (ids, MfShapeId, i), &shape);

          /* Every other one is given a tick at which it is not alive. */
          g_autoptr (MfStory) story = mf_story_new (timeline, shape.key, i % 2 ? tick : 0, 1000, NULL, NULL);
          g_assert_cmpint (story->shape.birth_tick, ==, shape.birth_tick);
          check_story (level, story, inputs, 3);
          causes |= 1 << story->cause;
        }
    }
  g_assert_cmphex (causes, ==, 0xf);
}

/* It is born at 1 s. The horizon does not cut a death of age short. */
static void
test_a_long_life_is_followed_to_its_end (void)
{
  g_autoptr (MfLevel) level =
      level_with ("'nodes': [{'id': 'z', 'type': 'box_zone', 'rate': 1,"
                  "'spawn': {'speed': 1, 'lifecycle': {'growing': 1, 'adult': 500, 'dying': 2}}}]");
  g_autoptr (MfStory) story = story_of (level, 60, 0, 100);

  g_assert_cmpint (story->cause, ==, MF_CAUSE_AGE);
  g_assert_cmpint (story->dying_tick, ==, 502 * 50);
  g_assert_cmpint (story->gone_tick, ==, 504 * 50);
  g_assert_cmpuint (story->path_count, <, 10000);
  g_assert_cmpint (story->path[0].tick, ==, 50);
  g_assert_cmpint (story->path[story->path_count - 1].tick, ==, story->gone_tick - 1);
  for (guint i = 1; i + 1 < story->path_count; i++)
    g_assert_cmpint (story->path[i].tick - story->path[i - 1].tick, ==, story->path[1].tick - story->path[0].tick);
}

static void
test_an_immortal_has_no_end (void)
{
  g_autoptr (MfLevel) level = level_with ("'nodes': [{'id': 'z', 'type': 'box_zone', 'rate': 1}]");
  g_autoptr (MfStory) story = story_of (level, 60, 0, 700);

  g_assert_cmpint (story->dying_tick, ==, -1);
  g_assert_cmpint (story->gone_tick, ==, -1);
  g_assert_cmpint (story->last_tick, ==, 700);
}

/* Born dying at 1 s, it flies 1 m a second into a wall that begins at 2.01 m. */
static void
test_a_death_cut_short_names_both_causes (void)
{
  g_autoptr (MfLevel) level = level_with ("'nodes': [{'id': 'z', 'type': 'box_zone', 'scale': [0, 0, 0], 'rate': 1, "
                                          "'spawn': {'speed': 1, 'lifecycle': {'dying': 9}}},"
                                          "{'id': 'wall', 'type': 'kill_zone', 'position': [0, 0, 2.51]}]");
  g_autoptr (MfStory) story = story_of (level, 60, 0, 700);

  g_assert_cmpint (story->cause, ==, MF_CAUSE_AGE);
  g_assert_cmpint (story->dying_tick, ==, 50);
  g_assert_cmpint (story->by, ==, MF_NO_NODE);
  g_assert_cmpint (story->removed_by, ==, 1);
  g_assert_cmpint (story->gone_tick, ==, 151);
}

static void
test_a_satellite_names_its_focal_shape (void)
{
  g_autoptr (MfLevel) level =
      level_with ("'nodes': [{'id': 'z', 'type': 'box_zone', 'rate': 1, 'spawn': {'satellites': {'count': 1}}}]");
  g_autoptr (MfStory) story = story_of (level, 60, 1, 100);

  g_assert_cmpint (story->shape.satellite, ==, 1);
  g_assert_cmphex (story->focal_key, ==, first_shape_at (level, 60, 0).key);
}

static void
test_a_shape_is_found_after_an_edit (void)
{
  g_autoptr (MfLevel) before = level_with ("'nodes': [{'id': 'z', 'type': 'box_zone', 'rate': 1}]");
  g_autoptr (MfLevel) slower = level_with ("'nodes': [{'id': 'z', 'type': 'box_zone', 'rate': 0.25}]");
  g_autoptr (MfTimeline) timeline = mf_timeline_new (slower, 1, NULL, 0, 0);
  guint64 key = first_shape_at (before, 160, 2).key;
  g_autoptr (MfStory) story = mf_story_new (timeline, key, 160, 1000, NULL, NULL);

  g_assert_cmpint (story->shape.birth_tick, ==, 3 * 4 * 50);
  g_assert_null (mf_story_new (timeline, key, 160, 599, NULL, NULL));
  g_assert_null (mf_story_new (timeline, key, 160, 1000, stop_at_once, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/story/is-what-then-happens", test_story_is_what_happens);
  g_test_add_func ("/story/a-long-life-is-followed-to-its-end", test_a_long_life_is_followed_to_its_end);
  g_test_add_func ("/story/an-immortal-has-no-end", test_an_immortal_has_no_end);
  g_test_add_func ("/story/a-death-cut-short-names-both-causes", test_a_death_cut_short_names_both_causes);
  g_test_add_func ("/story/a-satellite-names-its-focal-shape", test_a_satellite_names_its_focal_shape);
  g_test_add_func ("/story/a-shape-is-found-after-an-edit", test_a_shape_is_found_after_an_edit);
  return g_test_run ();
}
