/* Random games take random edits at random ticks. */

#include "support.h"

#include "math/sha256.h"
#include "random-levels.h"

#include <json-glib/json-glib.h>

static JsonNode *
make_random_tree (GRand *random)
{
  guint32 choices[] = { 0, g_rand_int (random), ALL_FEATURES };
  g_autofree char *text = make_random_level (random, choices[g_rand_int_range (random, 0, G_N_ELEMENTS (choices))]);

  return json_from_string (text, NULL);
}

/* NULL if it has an error. */
static MfLevel *
compile_tree (JsonNode *root)
{
  g_autofree char *text = json_to_string (root, FALSE);

  return mf_level_read (text, strlen (text), NULL, NULL, NULL);
}

/* Takes some members from the same place in another random level, and removes or reorders some elements. */
static void
blend_trees (GRand *random, JsonNode *node, JsonNode *donor, int odds)
{
  if (JSON_NODE_HOLDS_ARRAY (node) && JSON_NODE_HOLDS_ARRAY (donor))
    {
      JsonArray *own = json_node_get_array (node), *other = json_node_get_array (donor);
      guint count = json_array_get_length (own), pick = g_rand_int (random) % MAX (count, 1);

      for (guint i = 0; i < MIN (count, json_array_get_length (other)); i++)
        blend_trees (random, json_array_get_element (own, i), json_array_get_element (other, i), odds);
      if (count == 0 || g_rand_int_range (random, 0, 6) != 0
          || !JSON_NODE_HOLDS_OBJECT (json_array_get_element (own, 0)))
        return;
      if (g_rand_boolean (random))
        json_array_add_element (own, json_array_dup_element (own, pick));
      json_array_remove_element (own, pick);
    }
  else if (JSON_NODE_HOLDS_OBJECT (node) && JSON_NODE_HOLDS_OBJECT (donor))
    {
      JsonObject *own = json_node_get_object (node), *other = json_node_get_object (donor);
      g_autoptr (GList) names = json_object_get_members (other);

      for (GList *name = names; name != NULL; name = name->next)
        if (g_str_equal (name->data, "id") || g_str_equal (name->data, "tick_rate"))
          continue;
        else if (g_rand_int_range (random, 0, odds) == 0)
          json_object_set_member (own, name->data, json_object_dup_member (other, name->data));
        else if (json_object_has_member (own, name->data))
          blend_trees (random, json_object_get_member (own, name->data), json_object_get_member (other, name->data),
                       odds);
    }
}

/* Replaces @root with an edit of it that has no error. */
static MfLevel *
edit_level (GRand *random, JsonNode **root)
{
  g_autofree char *text = json_to_string (*root, FALSE);

  for (;;)
    {
      g_autoptr (JsonNode) edited = json_from_string (text, NULL);
      g_autoptr (JsonNode) donor = make_random_tree (random);

      blend_trees (random, edited, donor, g_rand_int_range (random, 2, 40));

      MfLevel *level = compile_tree (edited);
      if (level == NULL)
        continue;
      json_node_unref (*root);
      *root = g_steal_pointer (&edited);
      return level;
    }
}

static gboolean
drift (MfSim *sim, MfShapeId shape, void *data, void *user_data)
{
  guint32 *ticks = data;

  mf_sim_set_offset (sim, shape, (const float[]){ 0.05f * (float) ++*ticks, 0, 0 });
  return *ticks < 60;
}

static MfSim *
start_game (MfLevel *level)
{
  MfSimOptions options = mf_sim_options_default (level);

  options.capacity = 1000;

  MfSim *sim = mf_sim_new (level, &options);
  mf_sim_register_behaviour (sim, "drift", sizeof (guint32), drift, NULL);
  return sim;
}

/* With one of each thing that a game can do, by the tick. */
static void
play (MfSim *sim, int ticks)
{
  const MfLevelDefinition *level = mf_level_get_definition (mf_sim_get_level (sim));
  MfTrigger trigger = mf_trigger_default ();

  trigger.parts = MF_PART_MOVEMENT | MF_PART_MOVE_BY;
  trigger.movement.vector[1] = trigger.movement.duration = 0.5;
  for (; ticks > 0 && level->node_count > 0; ticks--)
    {
      mf_sim_step (sim);

      int tick = (int) mf_sim_get_tick (sim), node = tick % level->node_count;

      if (tick % 7 == 0)
        mf_sim_set_tag (sim, mf_sim_spawn (sim, MF_NO_NODE), tick);
      if (tick % 11 == 0)
        mf_sim_attach (sim, mf_sim_spawn (sim, MF_NO_NODE), 0, NULL);
      if (tick % 13 == 0)
        mf_sim_destroy_random (sim);
      if (tick % 5 == 0)
        mf_sim_use (sim, node);
      if (tick % 37 == 0)
        mf_sim_move_node (sim, node, (const double[]){ tick % 5, 0, 0 }, NULL, NULL);
      if (tick % 43 == 0)
        mf_sim_run_sequence (sim, node, &trigger, 1, NULL, NULL);
      if (tick % 47 == 0)
        mf_sim_set_enabled (sim, node, tick % 2);
      if (tick % 29 == 0 && level->nodes[node].spawn != NULL)
        mf_sim_attach_to_zone (sim, node, 0, &(guint32){ 50 });
    }
}

static void
reload (MfSim *sim, MfLevel *level, const MfSnapshot *save)
{
  MfFailure failure;

  if (!mf_sim_reload (sim, level, save != NULL ? save->data : NULL, save != NULL ? save->size : 0, NULL, &failure))
    g_error ("%s", failure.message);
}

static void
assert_same_future (MfSim *a, MfSim *b, int ticks)
{
  g_assert_cmphex (mf_sim_get_hash (a), ==, mf_sim_get_hash (b));
  play (a, ticks);
  play (b, ticks);
  g_assert_cmphex (mf_sim_get_hash (a), ==, mf_sim_get_hash (b));
}

/* A shape may go only with its zone or its route, and move only with those. @features are those of all levels so far.
 * Returns how many were kept. */
static guint
assert_shapes_kept (MfSim *sim, const MfLevel *old_level, guint32 features, GArray *before)
{
  const MfLevel *level = mf_sim_get_level (sim);
  gboolean may_move = (features & (MF_FEATURE_BIT (MF_FEATURE_ROUTES) | MF_FEATURE_BIT (MF_FEATURE_CARRIED))) != 0;
  guint32 *by_zone = g_newa0 (guint32, mf_level_get_node_count (level) + 1);
  guint kept = 0;

  for (guint i = 0; i < before->len; i++)
    {
      const MfShape *old = shape_at (before, i);
      int zone = mf_level_find_node (level, mf_level_get_node_id (old_level, old->zone));
      const MfNodeDefinition *node = zone != MF_NO_NODE ? &mf_level_get_definition (level)->nodes[zone] : NULL;
      MfShape now;

      if (!mf_sim_get_shape (sim, old->id, &now))
        {
          g_assert_true (node == NULL || node->spawn == NULL || may_move);
          continue;
        }
      g_assert_true (now.zone == zone && now.key == old->key && now.tag == old->tag && now.phase == old->phase);
      g_assert_true (now.full_size == old->full_size && now.adult == old->adult && now.focal == old->focal);
      g_assert_cmpmem (now.color, sizeof now.color, old->color, sizeof old->color);
      g_assert_cmpfloat_with_epsilon (now.size, old->size, 1e-4);
      g_assert_true (may_move || distance_between (now.position, old->position) < 1e-3);
      by_zone[zone]++;
      kept++;
    }
  for (int node = 0; node < mf_level_get_node_count (level); node++)
    if (mf_level_get_definition (level)->nodes[node].subtree_end == node + 1)
      g_assert_cmpuint (mf_sim_get_population (sim, node), ==, by_zone[node]);
  g_assert_cmpuint (mf_sim_get_counts (sim).population, ==, kept);
  return kept;
}

/* The running game and its save must come to the same, and reloading that once more must change nothing. */
static guint
take_an_edit (MfSim *sim, MfLevel *level, guint32 features, int ticks)
{
  g_autoptr (MfLevel) old_level = mf_level_ref (mf_sim_get_level (sim));
  g_autoptr (GArray) before = get_shapes (sim);
  g_autoptr (MfSim) resumed = start_game (level);
  MfSnapshot *save = mf_sim_take_lasting_snapshot (sim);

  reload (sim, level, NULL);
  reload (resumed, level, save);
  mf_snapshot_free (save);

  guint kept = assert_shapes_kept (sim, old_level, features, before);
  assert_same_future (sim, resumed, ticks);
  reload (resumed, level, NULL);
  assert_same_future (sim, resumed, 9);

  g_autoptr (GBytes) strict = mf_sim_save (sim);
  g_autoptr (GError) error = NULL;
  mf_sim_load (resumed, g_bytes_get_data (strict, NULL), g_bytes_get_size (strict), &error);
  g_assert_no_error (error);
  assert_same_future (sim, resumed, 3);
  return kept;
}

static void
test_a_game_survives_random_edits (void)
{
  guint kept = 0;

  for (guint32 seed = 0; seed < (g_test_thorough () ? 600 : 30); seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (JsonNode) root = make_random_tree (random);
      g_autoptr (MfLevel) first = compile_tree (root);
      g_autoptr (MfSim) sim = start_game (first);
      guint32 features = 0;

      play (sim, g_rand_int_range (random, 0, 150));
      for (int edit = 0; edit < 5; edit++)
        {
          g_autoptr (MfLevel) level = edit_level (random, &root);

          features |= mf_level_get_definition (mf_sim_get_level (sim))->features;
          kept += take_an_edit (sim, level, features, g_rand_int_range (random, 0, 60));
        }
    }
  g_assert_cmpuint (kept, >, 5000);
}

static void
test_an_unchanged_level_changes_nothing (void)
{
  for (guint32 seed = 0; seed < (g_test_thorough () ? 1000 : 40); seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (JsonNode) root = make_random_tree (random);
      g_autoptr (MfLevel) level = compile_tree (root);
      g_autoptr (MfLevel) again = compile_tree (root);
      g_autoptr (MfSim) straight = start_game (level);
      g_autoptr (MfSim) sim = start_game (level);

      for (int leg = 0; leg < 4; leg++)
        {
          MfSnapshot *save = leg % 2 ? mf_sim_take_lasting_snapshot (straight) : NULL;

          reload (sim, leg % 3 ? level : again, save);
          mf_snapshot_free (save);
          assert_same_future (sim, straight, g_rand_int_range (random, 1, 80));
        }
    }
}

static void
test_a_restart_or_a_plain_snapshot_leaves_the_old_settings (void)
{
  g_autoptr (MfSim) fresh = start_point ("'speed':2");
  g_autoptr (GBytes) plain = mf_sim_save (fresh);

  for (int way = 0; way < 2; way++)
    {
      g_autoptr (MfSim) sim = start_point ("'speed':1,'drag':1");

      spawn_from (sim, "z");
      reload (sim, mf_sim_get_level (fresh), NULL);
      if (way == 0)
        mf_sim_restart (sim, 1);
      else
        g_assert_true (mf_sim_load (sim, g_bytes_get_data (plain, NULL), g_bytes_get_size (plain), NULL));

      g_autoptr (GBytes) saved = mf_sim_save (sim);
      g_assert_true (g_bytes_equal (saved, plain));
    }
}

/* With the checksum made right, as one who forges a save would. Whatever loads must run. */
static void
test_an_altered_save_is_refused_or_runs (void)
{
  guint refused = 0, loaded = 0;

  for (guint32 seed = 0; seed < (g_test_thorough () ? 100 : 4); seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (JsonNode) root = make_random_tree (random);
      g_autoptr (MfLevel) level = compile_tree (root);
      g_autoptr (MfLevel) edited = edit_level (random, &root);
      g_autoptr (MfSim) sim = start_game (level);

      play (sim, 40);
      reload (sim, edited, NULL);

      MfSnapshot *save = mf_sim_take_lasting_snapshot (sim);
      for (int turn = 0; turn < 100; turn++)
        {
          g_autofree guint8 *bytes = g_memdup2 (save->data, save->size);
          gsize summed = save->size - MF_SHA256_SIZE;

          bytes[g_rand_int (random) % summed] ^= 1 << g_rand_int_range (random, 0, 4);
          mf_sha256 (bytes, summed, bytes + summed);

          gboolean loads = mf_sim_reload (sim, turn % 2 ? level : edited, bytes, save->size, NULL, NULL);
          run_ticks (sim, 2 * loads);
          g_assert_cmphex (mf_sim_get_hash (sim), !=, 0);
          loaded += loads;
          refused += !loads;
        }
      mf_snapshot_free (save);
    }
  g_assert_true (loaded > 20 && refused > 20);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/random-edits/an-unchanged-level-changes-nothing", test_an_unchanged_level_changes_nothing);
  g_test_add_func ("/random-edits/a-game-survives-random-edits", test_a_game_survives_random_edits);
  g_test_add_func ("/random-edits/a-restart-or-a-plain-snapshot-leaves-the-old-settings",
                   test_a_restart_or_a_plain_snapshot_leaves_the_old_settings);
  g_test_add_func ("/random-edits/an-altered-save-is-refused-or-runs", test_an_altered_save_is_refused_or_runs);
  return g_test_run ();
}
