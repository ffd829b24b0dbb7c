/* A glimpse has the shapes of the whole run. */

#include "plain-run.h"
#include "random-levels.h"
#include "sim/sim.h"

/* What ties the shapes of a level together. */
static const char *const ties[] = { "population_limit", "destruction_rate", "destroy_count", "destroy_of",
                                    "min_population",   "max_population",   "limit",         NULL };

static gboolean
counts_all_shapes (JsonNode *item)
{
  JsonObject *on = JSON_NODE_HOLDS_OBJECT (item) ? json_node_get_object (item) : NULL;

  return on != NULL
         && (json_object_has_member (on, "enter")
             || ((json_object_has_member (on, "population_above") || json_object_has_member (on, "population_below"))
                 && !json_object_has_member (on, "of")));
}

/* Takes out all but a few of the ties, so that each is sometimes the only one. */
static void
loosen (JsonNode *json, GRand *random)
{
  if (JSON_NODE_HOLDS_ARRAY (json))
    for (guint i = json_array_get_length (json_node_get_array (json)); i-- > 0;)
      {
        JsonNode *item = json_array_get_element (json_node_get_array (json), i);

        if (counts_all_shapes (item) && g_rand_int_range (random, 0, 12) > 0)
          json_array_remove_element (json_node_get_array (json), i);
        else
          loosen (item, random);
      }
  if (!JSON_NODE_HOLDS_OBJECT (json))
    return;

  JsonObject *object = json_node_get_object (json);
  g_autoptr (GList) names = json_object_get_members (object);
  for (GList *name = names; name != NULL; name = name->next)
    if (g_strv_contains (ties, name->data) && g_rand_int_range (random, 0, 12) > 0)
      json_object_remove_member (object, name->data);
    else
      loosen (json_object_get_member (object, name->data), random);
}

static MfLevel *
load_loose_level (GRand *random)
{
  g_autofree char *text = make_random_level (random, g_rand_boolean (random) ? ALL_FEATURES : g_rand_int (random));
  g_autoptr (JsonNode) root = json_from_string (text, NULL);

  loosen (root, random);

  g_autofree char *loose = json_to_string (root, FALSE);
  g_autoptr (GError) error = NULL;
  MfLevel *level = mf_level_load_data (loose, strlen (loose), NULL, &error);
  g_assert_no_error (error);
  return level;
}

/* Rows are in no fixed order, so their hashes are added up. */
static guint64
hash_picture (MfSim *sim)
{
  const MfPoses *poses = mf_sim_get_poses (sim, 0.5f);
  guint64 sum = 0;

  for (guint32 row = 0; row < poses->count; row++)
    {
      const float values[] = { poses->position[0][row], poses->position[1][row],  poses->position[2][row],
                               poses->rotation[0][row], poses->rotation[3][row],  poses->size[row],
                               poses->opacity[row],     poses->color[0][row].red, poses->phase[row],
                               poses->zone[row],        poses->shape[row] };

      sum += mf_hash_bytes (values, sizeof values);
    }
  for (int node = 0; node < mf_level_get_node_count (mf_sim_get_level (sim)); node++)
    {
      MfNodeState state = mf_sim_get_node (sim, node, 1);

      sum += mf_hash_bytes (state.matrix, sizeof state.matrix) * (1 + state.state);
    }
  return sum;
}

/* Returns whether anything was left out. */
static gboolean
assert_same_picture (MfPlayhead *playhead, MfSim *plain, const MfInput *inputs, guint input_count)
{
  MfSim *sim = mf_playhead_get_sim (playhead);

  while (mf_sim_get_tick (plain) < mf_sim_get_tick (sim))
    plain_step (plain, inputs, input_count);
  g_assert_cmpint (mf_sim_get_tick (plain), ==, mf_sim_get_tick (sim));
  g_assert_cmpuint (mf_sim_get_counts (sim).population, ==, mf_sim_get_counts (plain).population);
  g_assert_cmpuint (mf_sim_get_counts (sim).growing, ==, mf_sim_get_counts (plain).growing);
  g_assert_cmphex (hash_picture (sim), ==, hash_picture (plain));
  return mf_sim_get_counts (sim).spawned < mf_sim_get_counts (plain).spawned;
}

static void
test_random_levels_look_as_when_stepped (void)
{
  const MfInput inputs[] = { { MF_INPUT_USE, 1, "lever" }, { MF_INPUT_SPAWN, 2, "mix" }, { MF_INPUT_USE, 9, "lever" } };
  guint rounds = g_test_thorough () ? 2000 : 60, shortened = 0;

  for (guint32 seed = 0; seed < rounds; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (MfLevel) level = load_loose_level (random);
      g_autoptr (MfTimeline) timeline = mf_timeline_new (level, seed, inputs, G_N_ELEMENTS (inputs), 1 << 20);
      g_autoptr (MfPlayhead) playhead = mf_playhead_new (timeline);
      g_autoptr (MfSim) plain = plain_start (level, seed, inputs, G_N_ELEMENTS (inputs));
      gboolean left_out = FALSE;

      mf_timeline_record_to (timeline, mf_level_tick_at (level, seed % 4), NULL, NULL);
      for (int leap = 0; leap < 2 && mf_sim_get_counts (plain).population < 5000; leap++)
        {
          gint64 tick = mf_sim_get_tick (plain) + mf_level_tick_at (level, g_rand_double_range (random, 0, 12));

          g_assert_true (mf_playhead_glimpse (playhead, tick, NULL, NULL));
          g_assert_cmpint (mf_sim_get_tick (mf_playhead_get_sim (playhead)), ==, tick);
          left_out |= assert_same_picture (playhead, plain, inputs, G_N_ELEMENTS (inputs));
          for (int step = 0; step < 20; step++)
            mf_playhead_step (playhead, 0);
          assert_same_picture (playhead, plain, inputs, G_N_ELEMENTS (inputs));
        }
      shortened += left_out;
    }
  g_assert_cmpuint (shortened, >, rounds / 6);
}

#define JET "{'id':'jet','type':'sphere_zone','rate':100,'spawn':{'speed':1,'lifecycle':{'adult':[1,2]}}}"

static void
test_the_work_does_not_grow_with_the_tick (void)
{
  g_autoptr (MfLevel) level = level_with ("'nodes':[" JET "]");
  g_autoptr (MfTimeline) timeline = mf_timeline_new (level, 1, NULL, 0, 0);
  g_autoptr (MfPlayhead) playhead = mf_playhead_new (timeline);
  g_autoptr (MfSim) plain = plain_start (level, 1, NULL, 0);

  mf_playhead_glimpse (playhead, 30000, NULL, NULL);
  assert_same_picture (playhead, plain, NULL, 0);
  g_assert_cmpuint (mf_sim_get_counts (mf_playhead_get_sim (playhead)).spawned, <, 220);

  mf_playhead_seek (playhead, 30000, NULL, NULL);
  g_assert_cmphex (mf_sim_get_hash (mf_playhead_get_sim (playhead)), ==, mf_sim_get_hash (plain));
}

/* The gate waits for the guards, which are all kept. The jet is nothing to it. */
static void
test_a_counted_part_is_kept_whole (void)
{
  g_autoptr (MfLevel) level = level_with (
      "'nodes':[" JET ",{'id':'guards','type':'box_zone','waves':[{'count':5}],'spawn':{'lifecycle':{'adult':"
      "1}}},{'id':'gate','type':'prop','use':{'on':[{'cleared':'guards'}],'start':[{'movement':{'by':[0,3,0]}}]}}]");
  g_autoptr (MfTimeline) timeline = mf_timeline_new (level, 1, NULL, 0, 0);
  g_autoptr (MfPlayhead) playhead = mf_playhead_new (timeline);
  g_autoptr (MfSim) plain = plain_start (level, 1, NULL, 0);

  mf_playhead_glimpse (playhead, 1000, NULL, NULL);
  g_assert_true (assert_same_picture (playhead, plain, NULL, 0));
  g_assert_cmpfloat (mf_sim_get_node (mf_playhead_get_sim (playhead), 2, 1).matrix[13], ==, 3);
}

static void
test_a_full_capacity_ties_shapes_together (void)
{
  g_autoptr (MfLevel) level = level_with ("'nodes':[" JET "]");
  g_autoptr (MfTimeline) timeline = mf_timeline_new (level, 1, NULL, 0, 0);
  g_autoptr (MfPlayhead) playhead = mf_playhead_new (timeline);
  g_autoptr (MfSim) plain = plain_start (level, 1, NULL, 0);

  plain->options.capacity = mf_playhead_get_sim (playhead)->options.capacity = 120;
  g_assert_true (mf_playhead_glimpse (playhead, 1000, NULL, NULL));
  g_assert_false (assert_same_picture (playhead, plain, NULL, 0));
  g_assert_cmpuint (mf_sim_get_counts (plain).dropped, >, 0);
}

static void
test_a_later_destruction_picks_from_the_whole_run (void)
{
  const MfInput inputs[] = { { MF_INPUT_DESTROY, 20 }, { MF_INPUT_DESTROY, 20.1 } };
  g_autoptr (MfLevel) level = level_with ("'nodes':[" JET "]");
  g_autoptr (MfTimeline) before = mf_timeline_new (level, 1, NULL, 0, 0);
  g_autoptr (MfTimeline) after = mf_timeline_new (level, 1, inputs, G_N_ELEMENTS (inputs), 0);
  g_autoptr (MfPlayhead) playhead = mf_playhead_new (before);
  g_autoptr (MfSim) plain = plain_start (level, 1, inputs, G_N_ELEMENTS (inputs));

  mf_playhead_glimpse (playhead, 1000, NULL, NULL);
  mf_playhead_set_timeline (playhead, after);
  mf_playhead_glimpse (playhead, 1010, NULL, NULL);
  assert_same_picture (playhead, plain, inputs, G_N_ELEMENTS (inputs));
}

static gboolean
stop_once_begun (double fraction, void *user_data)
{
  return fraction == 0;
}

static void
test_a_stopped_glimpse_stands_at_a_true_tick (void)
{
  g_autoptr (MfLevel) level = level_with ("'nodes':[" JET "]");
  g_autoptr (MfTimeline) timeline = mf_timeline_new (level, 1, NULL, 0, MF_CHECKPOINT_BUDGET);
  g_autoptr (MfPlayhead) playhead = mf_playhead_new (timeline);
  g_autoptr (MfSim) plain = plain_start (level, 1, NULL, 0);

  mf_timeline_record_to (timeline, 500, NULL, NULL);
  g_assert_false (mf_playhead_glimpse (playhead, MF_TICK_MAX, stop_once_begun, NULL));
  assert_same_picture (playhead, plain, NULL, 0);
  g_assert_cmpuint (mf_sim_get_counts (plain).population, >, 0);
}

/* As edits do, it takes one playhead from level to level. */
static void
test_memory_handed_down_changes_nothing (void)
{
  g_autoptr (MfPlayhead) playhead = NULL;

  for (guint32 seed = 0; seed < 40; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (MfLevel) level = load_random_level (random, g_rand_boolean (random) ? 0 : g_rand_int (random));
      g_autoptr (MfTimeline) timeline = mf_timeline_new (level, seed, NULL, 0, 0);
      g_autoptr (MfSim) plain = plain_start (level, seed, NULL, 0);

      if (playhead == NULL)
        playhead = mf_playhead_new (timeline);
      mf_playhead_set_timeline (playhead, timeline);
      mf_playhead_seek (playhead, 100, NULL, NULL);
      mf_sim_run_to (plain, 100);
      g_assert_cmphex (mf_sim_get_hash (mf_playhead_get_sim (playhead)), ==, mf_sim_get_hash (plain));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/glimpse/random-levels-look-as-when-stepped", test_random_levels_look_as_when_stepped);
  g_test_add_func ("/glimpse/the-work-does-not-grow-with-the-tick", test_the_work_does_not_grow_with_the_tick);
  g_test_add_func ("/glimpse/a-counted-part-is-kept-whole", test_a_counted_part_is_kept_whole);
  g_test_add_func ("/glimpse/a-full-capacity-ties-shapes-together", test_a_full_capacity_ties_shapes_together);
  g_test_add_func ("/glimpse/a-later-destruction-picks-from-the-whole-run",
                   test_a_later_destruction_picks_from_the_whole_run);
  g_test_add_func ("/glimpse/a-stopped-glimpse-stands-at-a-true-tick", test_a_stopped_glimpse_stands_at_a_true_tick);
  g_test_add_func ("/glimpse/memory-handed-down-changes-nothing", test_memory_handed_down_changes_nothing);
  return g_test_run ();
}
