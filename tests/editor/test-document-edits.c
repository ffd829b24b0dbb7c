/* Edits of values, problems and their remedies, marks, and the selection. */

#include "harness-document.h"

#include "document/compiled.h"
#include "document/edits.h"
#include "document/json-edit.h"
#include "document/structure.h"
#include "document/visibility.h"

#define TWO_ZONES                                                                                                      \
  "'nodes': [{ 'id': 'a', 'type': 'sphere_zone', 'spawn': { 'speed': [1, 2] } }, "                                     \
  "{ 'id': 'g', 'type': 'group', 'children': [{ 'id': 'b', 'type': 'box_zone' }] }, "                                  \
  "{ 'id': 'mix', 'type': 'composite_zone', 'members': ['a', 'b'] }]"

static void
test_component_leaves_the_others (void)
{
  g_autoptr (MayflyDocument) document = harness_document (TWO_ZONES);
  MayflyKey a = harness_key_of (document, "a");

  mayfly_document_set_component (document, a, "scale", 1, 4);
  g_assert_true (harness_document_holds (document, "a", "scale", "[1, 4, 1]"));
  mayfly_document_set_component (document, a, "spawn/speed", 0, 5);
  g_assert_true (harness_document_holds (document, "a", "spawn/speed", "[5, 5]"));
  mayfly_document_set_component (document, a, "spawn/color/hue", 1, 0.1);
  mayfly_document_set_component (document, a, "spawn/color/hue", 0, 0.9);
  g_assert_true (harness_document_holds (document, "a", "spawn/color/hue", "[0.9, 0.1]"));
  mayfly_document_set_number (document, a, "layer", 40.2);
  g_assert_true (harness_document_holds (document, "a", "layer", "31"));
}

static void
test_held_json_never_changes (void)
{
  g_autoptr (MayflyDocument) document = harness_document (TWO_ZONES);
  g_autoptr (JsonNode) held = mayfly_document_to_json (document);
  g_autofree char *before = mf_document_print (held);

  mayfly_document_set_component (document, harness_key_of (document, "a"), "spawn/speed", 1, 9);
  mayfly_document_list_remove (document, harness_key_of (document, "mix"), "members", 0);

  g_autofree char *after = mf_document_print (held);
  g_assert_cmpstr (after, ==, before);
}

static void
test_lists_start_as_their_default (void)
{
  g_autoptr (MayflyDocument) document = harness_document (TWO_ZONES);
  MayflyKey a = harness_key_of (document, "a");

  mayfly_document_list_remove (document, a, "spawn/shapes", 0);
  mayfly_document_list_insert (document, a, "spawn/shapes", 2, mayfly_json_new_text ("cube"));
  g_assert_true (harness_document_holds (document, "a", "spawn/shapes", "['sphere', 'capsule', 'cube']"));
  mayfly_document_list_remove (document, a, "spawn/shapes", 1);
  g_assert_true (harness_document_holds (document, "a", "spawn/shapes", "['sphere', 'cube']"));

  mayfly_document_set_number (document, a, "use/start/3/wait", 1);
  g_assert_true (harness_document_holds (document, "a", "use", NULL));
}

static void
test_new_id_takes_references_along (void)
{
  g_autoptr (MayflyDocument) document = harness_document ("'main_zone': 'a', " TWO_ZONES);
  MayflyKey a = harness_key_of (document, "a");

  mayfly_document_set_text (document, a, "id", "jet");
  g_assert_true (harness_document_holds (document, "mix", "members", "['jet', 'b']"));
  g_assert_true (harness_document_holds (document, NULL, "main_zone", "'jet'"));

  /* Not to an id that is taken: they could never be told apart again. */
  mayfly_document_set_text (document, a, "id", "b");
  g_assert_true (harness_document_holds (document, "mix", "members", "['jet', 'b']"));
}

static void
test_compiling_catches_up_with_the_last_edit (void)
{
  g_autoptr (MayflyDocument) document = harness_document (TWO_ZONES);
  g_autoptr (MfLevel) old = mf_level_ref (mayfly_document_get_level (document));
  MayflyKey a = harness_key_of (document, "a"), b = harness_key_of (document, "b");

  mayfly_document_delete_nodes (document, &a, 1);
  for (int seed = 2; seed <= 50; seed++)
    mayfly_document_set_number (document, MAYFLY_LEVEL_KEY, "seed", seed);
  HARNESS_WAIT_UNTIL (mayfly_document_is_compiled (document));

  g_assert_cmpuint (mf_sim_options_default (mayfly_document_get_level (document)).seed, ==, 50);
  g_assert_cmpint (mayfly_document_get_node_number (document, NULL, b), ==, 1);
  g_assert_cmpint (mayfly_document_get_node_number (document, old, b), ==, 2);
  g_assert_cmpuint (mayfly_document_get_node_key (document, old, 2), ==, b);
  g_assert_cmpuint (mayfly_document_get_node_key (document, old, 0), ==, MAYFLY_NO_KEY);
}

static void
test_problems_name_their_node_despite_its_id (void)
{
  g_autoptr (MayflyDocument) document =
      harness_document ("'nodes': [7, { 'id': 'x', 'type': 'prop' }, { 'id': 'x', 'type': 'box_zone', 'rate': -1 }]");
  guint count;
  const MayflyKey *keys = mayfly_document_get_nodes (document, &count);

  g_assert_cmpuint (count, ==, 3);
  g_assert_null (mayfly_document_find_problem (document, keys[1], ""));
  g_assert_nonnull (mayfly_document_find_problem (document, keys[2], "rate"));
  g_assert_null (mayfly_document_find_problem (document, keys[2], "ra"));
  g_assert_cmpint (mayfly_document_get_node_number (document, NULL, keys[0]), ==, MF_NO_NODE);
  g_assert_cmpint (mayfly_document_get_node_number (document, NULL, keys[2]), ==, 1);
}

static gboolean
apply_first_fix (MayflyDocument *document)
{
  guint count;

  mayfly_document_compile_now (document);

  const MayflyProblem *problems = mayfly_document_get_problems (document, &count);
  for (guint i = 0; i < count; i++)
    if (problems[i].fix != NULL)
      {
        mayfly_document_apply_fix (document, problems[i].key, problems[i].fix);
        return TRUE;
      }
  return FALSE;
}

static void
test_remedies_settle_their_problems (void)
{
  g_autoptr (MayflyDocument) document =
      harness_document ("'nodes': [{ 'id': 'a', 'type': 'box_zone', 'spawn': { 'sped': 3, 'size': [2, 1] } }, "
                        "{ 'id': 'g', 'type': 'group', 'childern': [{ 'id': 'a', 'name': 'twin', 'type': 'prop' }] }]");

  for (int applied = 0; apply_first_fix (document); applied++)
    g_assert_cmpint (applied, <, 4);

  g_assert_cmpuint (harness_count_problems (document, MF_SEVERITY_ERROR), ==, 0);
  g_assert_cmpuint (harness_count_problems (document, MF_SEVERITY_WARNING), ==, 0);
  g_assert_true (harness_document_holds (document, "a", "spawn", "{ 'speed': 3, 'size': [1, 2] }"));
  g_assert_true (harness_tree_is (document, "a g(twin)"));
}

static void
test_marks_pass_down_the_tree (void)
{
  g_autoptr (MayflyDocument) document = harness_document (TWO_ZONES);
  MayflyKey a = harness_key_of (document, "a"), g = harness_key_of (document, "g"), b = harness_key_of (document, "b");

  mayfly_document_set_mark (document, g, MAYFLY_MARK_SOLO, TRUE);
  g_assert_true (mayfly_document_is_visible (document, b));
  g_assert_false (mayfly_document_is_visible (document, a));
  g_assert_false (mayfly_document_get_modified (document));

  mayfly_document_set_mark (document, g, MAYFLY_MARK_HIDDEN, TRUE);
  mayfly_document_set_mark (document, g, MAYFLY_MARK_LOCKED, TRUE);
  g_assert_false (mayfly_document_is_visible (document, b));
  g_assert_true (mayfly_document_is_locked (document, b));
  g_assert_false (mayfly_document_is_locked (document, a));

  /* With the solo node gone, nothing could be seen or clicked to end it. */
  mayfly_document_delete_nodes (document, &g, 1);
  g_assert_true (mayfly_document_is_visible (document, a));
}

static void
test_selection_follows_delete_and_undo (void)
{
  g_autoptr (MayflyDocument) document = harness_document (TWO_ZONES);
  g_autoptr (MayflySelection) selection = mayfly_selection_new (document);
  MayflyKey g = harness_key_of (document, "g"), b = harness_key_of (document, "b");

  mayfly_selection_select (selection, b);
  mayfly_document_delete_nodes (document, &g, 1);
  g_assert_cmpuint (mayfly_selection_get_primary (selection), ==, MAYFLY_LEVEL_KEY);
  mayfly_document_undo (document);
  g_assert_cmpuint (mayfly_selection_get_primary (selection), ==, g);
  g_assert_false (mayfly_selection_contains (selection, b));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/edits/component-leaves-the-others", test_component_leaves_the_others);
  g_test_add_func ("/edits/held-json-never-changes", test_held_json_never_changes);
  g_test_add_func ("/edits/lists-start-as-their-default", test_lists_start_as_their_default);
  g_test_add_func ("/edits/new-id-takes-references-along", test_new_id_takes_references_along);
  g_test_add_func ("/edits/compiling-catches-up-with-the-last-edit", test_compiling_catches_up_with_the_last_edit);
  g_test_add_func ("/problems/name-their-node-despite-its-id", test_problems_name_their_node_despite_its_id);
  g_test_add_func ("/problems/remedies-settle-their-problems", test_remedies_settle_their_problems);
  g_test_add_func ("/marks/pass-down-the-tree", test_marks_pass_down_the_tree);
  g_test_add_func ("/selection/follows-delete-and-undo", test_selection_follows_delete_and_undo);
  return g_test_run ();
}
