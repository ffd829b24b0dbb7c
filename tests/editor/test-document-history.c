/* Undo, redo, transactions and the modified mark. */

#include "harness-document.h"

#include "document/compiled.h"
#include "document/edits.h"
#include "document/files.h"
#include "document/json-edit.h"
#include "document/structure.h"
#include "document/visibility.h"

#define JET "'nodes': [{ 'id': 'jet', 'type': 'sphere_zone', 'rate': 5 }]"
#define EDITS 400

static void
set_rate (MayflyDocument *document, double rate)
{
  mayfly_document_set_number (document, harness_key_of (document, "jet"), "rate", rate);
}

static guint
undo_all (MayflyDocument *document)
{
  guint steps = 0;

  while (mayfly_document_undo (document))
    steps++;
  return steps;
}

static void
test_undoing_to_the_saved_state_is_unmodified (void)
{
  g_autoptr (MayflyDocument) document = harness_document (JET);
  g_autofree char *path = harness_write ("jet.level.json", "");

  set_rate (document, 6);
  g_assert_true (mayfly_document_save (document, path, NULL));
  set_rate (document, 7);
  g_assert_true (mayfly_document_get_modified (document));
  mayfly_document_undo (document);
  g_assert_false (mayfly_document_get_modified (document));
  mayfly_document_undo (document);
  g_assert_true (mayfly_document_get_modified (document));

  /* As many steps from the start as the saved state, but another. */
  set_rate (document, 8);
  g_assert_true (mayfly_document_get_modified (document));
  g_assert_false (mayfly_document_redo (document));
}

static void
test_no_change_is_no_step (void)
{
  g_autoptr (MayflyDocument) document = harness_document (JET);

  set_rate (document, 5);
  mayfly_document_set_number (document, MAYFLY_LEVEL_KEY, "tick_rate", 50);
  mayfly_document_reset (document, harness_key_of (document, "jet"), "spawn/speed");
  mayfly_document_begin_transaction (document, "There and back");
  set_rate (document, 9);
  set_rate (document, 5);
  mayfly_document_commit_transaction (document);

  g_assert_false (mayfly_document_get_modified (document));
  g_assert_cmpuint (undo_all (document), ==, 0);
}

static void
test_transaction_is_one_step_or_none (void)
{
  g_autoptr (MayflyDocument) document = harness_document (JET);

  mayfly_document_begin_transaction (document, "Kept");
  set_rate (document, 6);
  set_rate (document, 7);
  mayfly_document_commit_transaction (document);

  mayfly_document_begin_transaction (document, "Cancelled");
  set_rate (document, 8);
  mayfly_document_cancel_transaction (document);
  g_assert_true (harness_document_holds (document, "jet", "rate", "7"));

  mayfly_document_begin_transaction (document, "Ended by undo");
  set_rate (document, 9);
  g_assert_cmpuint (undo_all (document), ==, 2);
  g_assert_false (mayfly_document_in_transaction (document));
  g_assert_true (harness_document_holds (document, "jet", "rate", "5"));
}

static void
test_held_key_is_one_step_but_stops_at_a_save (void)
{
  g_autoptr (MayflyDocument) document = harness_document (JET);
  g_autofree char *path = harness_write ("jet.level.json", "");

  for (int rate = 6; rate <= 11; rate++)
    {
      mayfly_document_coalesce (document, path);
      set_rate (document, rate);
      if (rate == 8)
        g_assert_true (mayfly_document_save (document, path, NULL));
    }
  mayfly_document_undo (document);
  g_assert_true (harness_document_holds (document, "jet", "rate", "8"));
  g_assert_cmpuint (undo_all (document), ==, 1);
}

static MayflyKey
pick (MayflyDocument *document, GRand *random)
{
  guint count;
  const MayflyKey *keys = mayfly_document_get_nodes (document, &count);
  guint index = g_rand_int_range (random, 0, count + 1);

  return index < count ? keys[index] : MAYFLY_LEVEL_KEY;
}

static void
edit_a_value (MayflyDocument *document, GRand *random, MayflyKey key)
{
  static const char *const paths[] = { "position", "rotation", "scale", "spawn/speed", "spawn/lifecycle/adult" };
  const char *path = paths[g_rand_int_range (random, 0, G_N_ELEMENTS (paths))];
  const char *other = mayfly_document_get_id (document, pick (document, random));
  g_autofree char *text = g_strdup_printf ("n%d", g_rand_int_range (random, 0, 60));
  g_autoptr (JsonNode) empty = mayfly_json_new_object ();
  double number = g_rand_double_range (random, -3, 3);

  switch (key == MAYFLY_LEVEL_KEY ? -1 : g_rand_int_range (random, 0, 9))
    {
    case 0:
      mayfly_document_set_component (document, key, path, g_rand_int_range (random, 0, 2), number);
      break;
    case 1:
      mayfly_document_reset (document, key, path);
      break;
    case 2:
      mayfly_document_set_text (document, key, g_rand_boolean (random) ? "name" : "id", text);
      break;
    case 3:
      mayfly_document_list_insert (document, key, "members", 0, mayfly_json_new_text (other != NULL ? other : text));
      break;
    case 4:
      mayfly_document_list_insert (
          document, key, "use/start", -1,
          mayfly_json_with (empty, "target", mayfly_json_new_text (other != NULL ? other : text)));
      break;
    case 5:
      mayfly_document_list_insert (document, key, "spawn/shapes", 1, mayfly_json_new_text ("cube"));
      break;
    case 6:
      mayfly_document_list_remove (document, key, "spawn/shapes", 0);
      break;
    case 7:
      mayfly_document_set_mark (document, key, g_rand_int_range (random, 0, 4), g_rand_boolean (random));
      break;
    case 8:
      mayfly_document_set_number (document, key, path, number);
      break;
    default:
      mayfly_document_set_number (document, key, "seed", g_rand_int (random));
    }
}

static void
drag (MayflyDocument *document, GRand *random, const MayflyKey keys[2])
{
  mayfly_document_begin_transaction (document, "Drag");
  for (int i = 0; i < 4; i++)
    edit_a_value (document, random, keys[i % 2]);
  if (g_rand_boolean (random))
    mayfly_document_commit_transaction (document);
  else
    mayfly_document_cancel_transaction (document);
}

static void
fix_something (MayflyDocument *document, GRand *random)
{
  guint count;

  mayfly_document_compile_now (document);

  const MayflyProblem *problems = mayfly_document_get_problems (document, &count);
  const MayflyProblem *problem = count > 0 ? &problems[g_rand_int_range (random, 0, count)] : NULL;
  if (problem != NULL && problem->fix != NULL)
    mayfly_document_apply_fix (document, problem->key, problem->fix);
}

static void
forget (GArray *keys)
{
  g_clear_pointer (&keys, g_array_unref);
}

static void
edit_anything (MayflyDocument *document, GRand *random)
{
  MayflyKey keys[] = { pick (document, random), pick (document, random) }, parent = pick (document, random);
  int index = g_rand_int_range (random, -1, 4);
  g_autofree char *copied = NULL;
  guint count;

  mayfly_document_get_nodes (document, &count);
  switch (count > 80 ? 2 : g_rand_int_range (random, 0, 16))
    {
    case 0:
    case 1:
      mayfly_document_add_node (document, g_rand_int_range (random, 0, MF_NODE_PROP + 1), parent, index, NULL);
      break;
    case 2:
      mayfly_document_delete_nodes (document, keys, 2);
      break;
    case 3:
    case 4:
      mayfly_document_move_nodes (document, keys, 2, parent, index, NULL, NULL);
      break;
    case 5:
      forget (mayfly_document_duplicate_nodes (document, keys, 2, NULL));
      break;
    case 6:
      copied = mayfly_document_copy_nodes (document, keys, 2);
      forget (mayfly_document_paste_nodes (document, copied, parent, index, NULL));
      break;
    case 7:
      drag (document, random, keys);
      break;
    case 8:
      fix_something (document, random);
      break;
    case 9:
      if (g_rand_int_range (random, 0, 8) == 0)
        g_assert_true (mayfly_document_reload (document, NULL));
      break;
    default:
      edit_a_value (document, random, keys[0]);
    }
}

static void
assert_prints (MayflyDocument *document, const char *expected)
{
  g_autofree char *text = harness_print (document);
  g_assert_cmpstr (text, ==, expected);
}

/* Every state on the way is checked, not only the two ends. */
static void
test_undo_all_then_redo_all (gconstpointer seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (GPOINTER_TO_UINT (seed));
  g_autofree char *level = harness_level (
      "'mygame:notes': [1, 100000000000000000000], 'nodes': [{ 'id': 'a', 'type': 'sphere_zone', 'colour': 'red' }, 7, "
      "{ 'id': 'a', 'type': 'group', 'children': [{ 'type': 'prop' }, { 'id': 'b', 'type': 'box_zone', 'rate': 'x' }] "
      "}]");
  g_autofree char *path = harness_write ("random.level.json", level);
  g_autoptr (MayflyDocument) document = mayfly_document_open (path, NULL);
  g_autoptr (GPtrArray) states = g_ptr_array_new_with_free_func (g_free);

  g_random_set_seed (GPOINTER_TO_UINT (seed));
  g_ptr_array_add (states, harness_print (document));
  for (int i = 0; i < EDITS; i++)
    {
      /* Each step has a label of its own, so a new label is a new step. */
      const char *last = mayfly_document_get_undo_label (document);

      edit_anything (document, random);
      if (mayfly_document_get_undo_label (document) != last)
        g_ptr_array_add (states, harness_print (document));
      else
        assert_prints (document, states->pdata[states->len - 1]);
    }
  g_assert_cmpuint (states->len, >, EDITS / 2);

  for (guint i = states->len - 1; i-- > 0;)
    {
      g_assert_true (mayfly_document_undo (document));
      assert_prints (document, states->pdata[i]);
    }
  g_assert_false (mayfly_document_undo (document));
  for (guint i = 1; i < states->len; i++)
    {
      g_assert_true (mayfly_document_redo (document));
      assert_prints (document, states->pdata[i]);
    }
  g_assert_false (mayfly_document_redo (document));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/history/undoing-to-the-saved-state-is-unmodified", test_undoing_to_the_saved_state_is_unmodified);
  g_test_add_func ("/history/no-change-is-no-step", test_no_change_is_no_step);
  g_test_add_func ("/history/transaction-is-one-step-or-none", test_transaction_is_one_step_or_none);
  g_test_add_func ("/history/held-key-is-one-step-but-stops-at-a-save", test_held_key_is_one_step_but_stops_at_a_save);
  for (guint seed = 1; seed <= 4; seed++)
    {
      g_autofree char *name = g_strdup_printf ("/history/undo-all-then-redo-all/seed-%u", seed);
      g_test_add_data_func (name, GUINT_TO_POINTER (seed), test_undo_all_then_redo_all);
    }
  return g_test_run ();
}
