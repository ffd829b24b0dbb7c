/* Adding, deleting, moving, copying and pasting nodes. */

#include "harness-document.h"

#include "document/arrival.h"
#include "document/compiled.h"
#include "document/edits.h"
#include "document/sounds.h"
#include "document/structure.h"

#define TREE                                                                                                           \
  "'nodes': [{ 'id': 'a', 'type': 'sphere_zone' }, { 'id': 'b', 'type': 'box_zone' }, "                                \
  "{ 'id': 'g', 'type': 'group', 'children': [{ 'id': 'c', 'type': 'box_zone' }, "                                     \
  "{ 'id': 'mix', 'type': 'composite_zone', 'members': ['a', 'c', 'a'] }] }]"

static gboolean
move (MayflyDocument *document, const char *id, const char *parent, int index, gboolean *exact)
{
  MayflyKey key = harness_key_of (document, id);
  return mayfly_document_move_nodes (document, &key, 1, harness_key_of (document, parent), index, exact, NULL);
}

static guint32
count_shapes_after (MayflyDocument *document, double seconds)
{
  mayfly_document_compile_now (document);

  g_autoptr (MfSim) sim = mf_sim_new (mayfly_document_get_level (document), NULL);
  mf_sim_run_to (sim, mf_level_tick_at (mayfly_document_get_level (document), seconds));
  return mf_sim_get_counts (sim).population;
}

static void
test_new_zone_shows_shapes_at_once (void)
{
  for (MfNodeType type = MF_NODE_SPHERE_ZONE; type <= MF_NODE_BOX_ZONE; type++)
    {
      g_autoptr (MayflyDocument) document = mayfly_document_new ();
      MayflyKey key = mayfly_document_add_node (document, type, MAYFLY_LEVEL_KEY, -1, NULL);

      g_assert_true (g_regex_match_simple ("^(sphere|box)-[a-z0-9]{4}$", mayfly_document_get_id (document, key), 0, 0));
      g_assert_cmpuint (count_shapes_after (document, 0.5), >=, 10);
      g_assert_cmpuint (count_shapes_after (document, 60), <, 200);
      g_assert_cmpuint (harness_count_problems (document, MF_SEVERITY_WARNING), ==, 0);
    }
}

static void
test_every_type_can_be_added (void)
{
  g_autoptr (MayflyDocument) document = mayfly_document_new ();

  for (MfNodeType type = 0; type <= MF_NODE_PROP; type++)
    {
      MayflyKey key = mayfly_document_add_node (document, type, MAYFLY_LEVEL_KEY, -1, NULL);

      g_assert_cmpuint (harness_count_problems (document, MF_SEVERITY_ERROR), ==, 0);
      g_assert_cmpint (mf_level_get_node_type (mayfly_document_get_level (document),
                                               mayfly_document_get_node_number (document, NULL, key)),
                       ==, type);
    }
}

static void
test_new_nodes_do_not_cover_each_other (void)
{
  static const struct
  {
    MfNodeType type;
    double x;
  } added[] = {
    { MF_NODE_SPHERE_ZONE, 0 }, { MF_NODE_SPHERE_ZONE, 4 }, { MF_NODE_PROP, -4 },
    { MF_NODE_KILL_ZONE, 0 },   { MF_NODE_BARRIER, 0 },
  };
  g_autoptr (MayflyDocument) document = mayfly_document_new ();

  for (guint i = 0; i < G_N_ELEMENTS (added); i++)
    {
      MayflyKey key = mayfly_document_add_node (document, added[i].type, MAYFLY_LEVEL_KEY, -1, NULL);

      mayfly_document_settle (document, &key, 1, &(MayflySite){ .room = 8 });
      g_assert_cmpfloat (mayfly_document_read (document, key, "position").numbers[0], ==, added[i].x);
    }
}

#define TORCH                                                                                                          \
  "'nodes': [{ 'id': 'torch', 'type': 'group', 'children': [{ 'id': 'flame', 'type': 'box_zone', 'position': [0, 1, "  \
  "0], 'spawn': { 'speed': [1, 3], 'drag': 2, 'wander': { 'amplitude': 0.7 } } }] }]"

/* It reaches 4 m: 1 m to the flame, and 3 m for the flight of its shapes. */
static void
test_new_nodes_suit_the_view (void)
{
  static const struct
  {
    double room;
    const char *scale, *size, *speed, *amplitude;
  } views[] = {
    { 1, "[0.2, 0.2, 0.2]", "[0.2, 0.2]", "[0.2, 0.6]", "[0.14, 0.14]" },
    { 4, NULL, NULL, "[1, 3]", "0.7" },
    { 30, NULL, NULL, "[1, 3]", "0.7" },
    { 200, "[10, 10, 10]", "[10, 10]", "[10, 30]", "[7, 7]" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (views); i++)
    {
      g_autoptr (MayflyDocument) document = harness_document (TORCH);
      MayflyKey key = harness_key_of (document, "torch");

      mayfly_document_settle (document, &key, 1, &(MayflySite){ { 5, 0, -7 }, views[i].room });
      g_assert_true (harness_document_holds (document, "torch", "position", "[5, 0, -7]"));
      g_assert_true (harness_document_holds (document, "torch", "scale", views[i].scale));
      g_assert_true (harness_document_holds (document, "flame", "position", "[0, 1, 0]"));
      g_assert_true (harness_document_holds (document, "flame", "spawn/size", views[i].size));
      g_assert_true (harness_document_holds (document, "flame", "spawn/speed", views[i].speed));
      g_assert_true (harness_document_holds (document, "flame", "spawn/wander/amplitude", views[i].amplitude));
      g_assert_true (harness_document_holds (document, "flame", "spawn/drag", "2"));
      g_assert_true (harness_document_holds (document, "flame", "spawn/acceleration", NULL));
    }
}

static void
test_a_scaled_parent_does_not_enlarge_a_new_node_twice (void)
{
  g_autoptr (MayflyDocument) document = harness_document ("'nodes': [{ 'id': 'g', 'type': 'group', 'scale': [10, 10, "
                                                          "10], 'children': [{ 'id': 'z', 'type': 'sphere_zone' }] }]");
  MayflyKey key = harness_key_of (document, "z");

  mayfly_document_settle (document, &key, 1, &(MayflySite){ .room = 200 });
  g_assert_true (harness_document_holds (document, "z", "scale", NULL));
  g_assert_true (harness_document_holds (document, "z", "spawn/size", "[10, 10]"));
}

static void
test_new_nodes_arrive_together_on_a_chosen_point (void)
{
  g_autoptr (MayflyDocument) document = harness_document (
      "'nodes': [{ 'id': 'there', 'type': 'prop' }, { 'id': 'a', 'type': 'prop', 'position': [99, 0, 0] },"
      "{ 'id': 'b', 'type': 'prop', 'position': [101, 1, 0] }]");
  const MayflyKey keys[] = { harness_key_of (document, "a"), harness_key_of (document, "b") };

  mayfly_document_settle (document, keys, 2, &(MayflySite){ .room = 8, .pointed = TRUE });
  g_assert_true (harness_document_holds (document, "a", "position", "[-1, 0, 0]"));
  g_assert_true (harness_document_holds (document, "b", "position", "[1, 1, 0]"));
}

static void
test_reordering_keeps_the_main_zone (void)
{
  g_autoptr (MayflyDocument) document = harness_document (TREE);

  g_assert_true (move (document, "a", NULL, 2, NULL));
  g_assert_true (harness_tree_is (document, "b a g(c mix)"));
  g_assert_true (harness_document_holds (document, NULL, "main_zone", "'a'"));
  g_assert_true (move (document, "mix", NULL, 0, NULL));
  g_assert_true (harness_tree_is (document, "mix b a g(c)"));
}

static void
test_cycle_is_refused (void)
{
  g_autoptr (MayflyDocument) document = harness_document (TREE);

  g_assert_false (move (document, "g", "c", 0, NULL));
  g_assert_false (move (document, "g", "g", 0, NULL));
  g_assert_false (mayfly_document_get_modified (document));
}

static void
test_depth_limit_is_refused (void)
{
  g_autoptr (MayflyDocument) document = harness_document (TREE);
  g_autoptr (GError) error = NULL;
  MayflyKey deepest = MAYFLY_LEVEL_KEY, g = harness_key_of (document, "g");

  for (int depth = 1; depth <= MF_MAX_TREE_DEPTH; depth++)
    deepest = mayfly_document_add_node (document, MF_NODE_GROUP, deepest, -1, NULL);
  g_assert_cmpuint (harness_count_problems (document, MF_SEVERITY_ERROR), ==, 0);
  g_assert_cmpuint (mayfly_document_add_node (document, MF_NODE_PROP, deepest, -1, &error), ==, MAYFLY_NO_KEY);
  g_assert_error (error, MF_ERROR, MF_ERROR_LIMIT);
  g_assert_false (
      mayfly_document_can_move_nodes (document, &g, 1, mayfly_document_get_parent (document, deepest), NULL));
}

static void
test_delete_removes_references_in_one_step (void)
{
  g_autoptr (MayflyDocument) document = harness_document (
      "'main_zone': 'a', 'nodes': [{ 'id': 'a', 'type': 'sphere_zone' }, { 'id': 'b', 'type': 'box_zone' }, "
      "{ 'id': 'mix', 'type': 'composite_zone', 'members': ['a', 'b', 'a'], 'use': { "
      "'on': [{ 'enter': 'a' }, { 'time': 1 }], 'condition': { 'node_enabled': 'a', 'chance': 0.5 }, "
      "'start': [{ 'target': 'a', 'rate': 9, 'use_node': 'a' }, { 'target': 'a', 'enable': false, 'wait': 2 }] } }]");
  g_autofree char *before = harness_print (document);
  MayflyKey a = harness_key_of (document, "a");

  mayfly_document_delete_nodes (document, &a, 1);
  g_assert_cmpuint (harness_count_problems (document, MF_SEVERITY_ERROR), ==, 0);
  g_assert_true (harness_document_holds (document, NULL, "main_zone", "'b'"));
  g_assert_true (harness_document_holds (document, "mix", "members", "['b']"));
  g_assert_true (harness_document_holds (
      document, "mix", "use", "{ 'on': [{ 'time': 1 }], 'condition': { 'chance': 0.5 }, 'start': [{ 'wait': 2 }] }"));

  mayfly_document_undo (document);
  g_autofree char *after = harness_print (document);
  g_assert_cmpstr (after, ==, before);
}

static void
test_reparenting_writes_tidy_numbers (void)
{
  g_autoptr (MayflyDocument) document = harness_document (
      "'nodes': [{ 'id': 'g', 'type': 'group', 'position': [1, 0, 0], 'rotation': [0, 90, 0], 'scale': [2, 2, 2] }, "
      "{ 'id': 'p', 'type': 'prop', 'position': [3, 0.1, 0] }]");
  gboolean exact = FALSE;

  /* Turned 90° about Y, the group's +Z is the world's +X. */
  g_assert_true (move (document, "p", "g", -1, &exact) && exact);
  g_assert_true (harness_document_holds (document, "p", "position", "[0, 0.05, 1]"));
  g_assert_true (harness_document_holds (document, "p", "rotation", "[0, -90, 0]"));
  g_assert_true (harness_document_holds (document, "p", "scale", "[0.5, 0.5, 0.5]"));

  g_assert_true (move (document, "p", NULL, -1, &exact) && exact);
  g_assert_true (harness_document_holds (document, "p", "position", "[3, 0.1, 0]"));
  g_assert_true (harness_document_holds (document, "p", "rotation", "[0, 0, 0]"));
}

/* As the simulation has it. */
static MfNodeState
get_state (MayflyDocument *document, const char *id)
{
  mayfly_document_compile_now (document);

  g_autoptr (MfSim) sim = mf_sim_new (mayfly_document_get_level (document), NULL);
  return mf_sim_get_node (sim, mf_level_find_node (mayfly_document_get_level (document), id), 1);
}

static void
set_random_transform (MayflyDocument *document, GRand *random, const char *id, gboolean even)
{
  MayflyKey key = harness_key_of (document, id);
  double factor = g_rand_double_range (random, 0.5, 3);

  for (guint axis = 0; axis < 3; axis++)
    {
      mayfly_document_set_component (document, key, "position", axis, g_rand_double_range (random, -5, 5));
      mayfly_document_set_component (document, key, "rotation", axis, g_rand_double_range (random, -180, 180));
      mayfly_document_set_component (document, key, "scale", axis,
                                     (even ? factor : factor + axis) * (g_rand_boolean (random) ? 1 : -1));
    }
}

static void
test_reparenting_keeps_the_world_transform (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);

  for (int round = 0; round < 100; round++)
    {
      g_autoptr (MayflyDocument) document = harness_document (TREE);
      gboolean even = round % 2 == 0, exact;

      set_random_transform (document, random, "g", TRUE);
      set_random_transform (document, random, "a", even);
      set_random_transform (document, random, "c", FALSE);
      if (round % 3 == 0)
        mayfly_document_set_component (document, harness_key_of (document, "c"), "scale", 1, 0);

      MfNodeState before = get_state (document, "c");
      g_assert_true (move (document, "c", "a", -1, &exact));
      MfNodeState after = get_state (document, "c");

      /* An uneven scale shears what is turned below it, so only the position, the last column, can be kept. */
      g_assert_cmpint (exact, ==, even);
      for (int i = exact ? 0 : 12; i < 16; i++)
        g_assert_cmpfloat_with_epsilon (after.matrix[i], before.matrix[i], 1e-3);
    }
}

static void
test_flat_parent_is_inexact_and_finite (void)
{
  g_autoptr (MayflyDocument) document =
      harness_document ("'nodes': [{ 'id': 'g', 'type': 'box_zone', 'scale': [4, 0, 4] }, { 'id': 'p', 'type': 'prop', "
                        "'position': [2, 1, 0] }]");
  gboolean exact = TRUE;

  g_assert_true (move (document, "p", "g", -1, &exact));
  g_assert_false (exact);
  g_assert_true (harness_document_holds (document, "p", "position", "[0.5, 1, 0]"));
  g_assert_true (harness_document_holds (document, "p", "scale", "[0.25, 1, 0.25]"));
}

static void
test_references_in_a_copy_stay_inside_it (void)
{
  g_autoptr (MayflyDocument) document = harness_document (TREE);
  MayflyKey keys[] = { harness_key_of (document, "mix"), harness_key_of (document, "g") };
  g_autoptr (GArray) copies = mayfly_document_duplicate_nodes (document, keys, 2, NULL);
  guint count;

  g_assert_cmpuint (copies->len, ==, 1);

  const MayflyKey *children = mayfly_document_get_children (document, g_array_index (copies, MayflyKey, 0), &count);
  g_autofree char *members = g_strdup_printf ("['a', '%s', 'a']", mayfly_document_get_id (document, children[0]));

  g_assert_true (g_str_has_prefix (mayfly_document_get_id (document, children[0]), "c-"));
  g_assert_true (harness_document_holds (document, mayfly_document_get_id (document, children[1]), "members", members));
  g_assert_true (harness_document_holds (document, "mix", "members", "['a', 'c', 'a']"));
  g_assert_cmpuint (harness_count_problems (document, MF_SEVERITY_ERROR), ==, 0);
}

static void
test_paste_keeps_free_ids_and_finds_sounds (void)
{
  g_autofree char *text = harness_level ("'nodes': [{ 'id': 'bell', 'type': 'prop', 'mygame:loot': 3, "
                                         "'use': { 'start': [{ 'sound': { 'file': 'audio/ding.ogg' } }] } }]");
  g_autofree char *source_path = harness_write ("one/source.level.json", text);
  g_autofree char *target_folder = harness_path ("two/deep");
  g_autofree char *empty = harness_level ("");
  g_autoptr (MayflyDocument) source = mayfly_document_open (source_path, NULL);
  g_autoptr (MayflyDocument) target = mayfly_document_new_from_text (empty, target_folder, NULL);
  MayflyKey bell = harness_key_of (source, "bell");
  g_autofree char *copied = mayfly_document_copy_nodes (source, &bell, 1);
  g_autoptr (GArray) pasted = mayfly_document_paste_nodes (target, copied, MAYFLY_LEVEL_KEY, -1, NULL);

  g_assert_nonnull (pasted);
  g_assert_true (harness_document_holds (target, "bell", "mygame:loot", "3"));
  g_assert_true (harness_document_holds (target, "bell", "use/start/0/sound/file", "'../../one/audio/ding.ogg'"));
}

static void
test_paste_takes_nodes_and_nothing_else (void)
{
  static const char *const refused[] = {
    "", "hello", "3", "[]", "[1, 2]", "{}", "{ \"type\": \"module\" }", "{ \"format\": \"other\" }", "[{ \"id\": "
  };
  g_autoptr (MayflyDocument) document = mayfly_document_new ();

  for (guint i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (mayfly_document_paste_nodes (document, refused[i], MAYFLY_LEVEL_KEY, -1, &error));
      g_assert_error (error, MF_ERROR, MF_ERROR_INVALID);
    }
  g_assert_false (mayfly_document_get_modified (document));

  g_array_unref (
      mayfly_document_paste_nodes (document, "{ \"id\": \"p\", \"type\": \"prop\" }", MAYFLY_LEVEL_KEY, 0, NULL));
  g_array_unref (
      mayfly_document_paste_nodes (document, "[{ \"id\": \"q\", \"type\": \"prop\" }]", MAYFLY_LEVEL_KEY, 0, NULL));
  g_assert_true (harness_tree_is (document, "q p"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/add/new-zone-shows-shapes-at-once", test_new_zone_shows_shapes_at_once);
  g_test_add_func ("/add/new-nodes-suit-the-view", test_new_nodes_suit_the_view);
  g_test_add_func ("/add/new-nodes-arrive-together-on-a-chosen-point",
                   test_new_nodes_arrive_together_on_a_chosen_point);
  g_test_add_func ("/add/a-scaled-parent-does-not-enlarge-a-new-node-twice",
                   test_a_scaled_parent_does_not_enlarge_a_new_node_twice);
  g_test_add_func ("/add/new-nodes-do-not-cover-each-other", test_new_nodes_do_not_cover_each_other);
  g_test_add_func ("/add/every-type-can-be-added", test_every_type_can_be_added);
  g_test_add_func ("/add/depth-limit-is-refused", test_depth_limit_is_refused);
  g_test_add_func ("/delete/removes-references-in-one-step", test_delete_removes_references_in_one_step);
  g_test_add_func ("/move/reordering-keeps-the-main-zone", test_reordering_keeps_the_main_zone);
  g_test_add_func ("/move/cycle-is-refused", test_cycle_is_refused);
  g_test_add_func ("/move/reparenting-writes-tidy-numbers", test_reparenting_writes_tidy_numbers);
  g_test_add_func ("/move/reparenting-keeps-the-world-transform", test_reparenting_keeps_the_world_transform);
  g_test_add_func ("/move/flat-parent-is-inexact-and-finite", test_flat_parent_is_inexact_and_finite);
  g_test_add_func ("/copy/references-in-a-copy-stay-inside-it", test_references_in_a_copy_stay_inside_it);
  g_test_add_func ("/copy/paste-keeps-free-ids-and-finds-sounds", test_paste_keeps_free_ids_and_finds_sounds);
  g_test_add_func ("/copy/paste-takes-nodes-and-nothing-else", test_paste_takes_nodes_and_nothing_else);
  return g_test_run ();
}
