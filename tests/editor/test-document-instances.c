/* Instances in a document: their copies, overrides, and the commands that make and undo links. */

#include "harness-document.h"

#include "document/compiled.h"
#include "document/edits.h"
#include "document/files.h"
#include "document/instances.h"
#include "document/linked.h"
#include "document/structure.h"

#include <glib/gstdio.h>

#define TRAP                                                                                                           \
  "{ 'id': 'trap', 'type': 'group', 'position': [5, 0, 0], 'children': [{ 'id': 'jet', 'type': 'box_zone', 'rate': "   \
  "4, "                                                                                                                \
  "'spawn': { 'lifecycle': { 'adult': 1 } }, 'use': { 'on': [{ 'enter': 'jet' }] } }] }"
#define LINKED(more)                                                                                                   \
  "'nodes': [" TRAP ", { 'id': 'a', 'type': 'instance', 'source': 'trap'" more " }, "                                  \
  "{ 'id': 'bell', 'type': 'prop', 'use': { 'start': [{ 'target': 'a/jet', 'spawn_count': 1 }] } }]"
#define TORCH(rate)                                                                                                    \
  "'models': [{ 'name': 'a:stick', 'file': 'stick.glb' }], 'nodes': [{ 'id': 'stick', 'type': 'prop', 'shape': "       \
  "'a:stick' }, { 'id': 'flame', 'type': 'box_zone', 'rate': " #rate ", 'spawn': { 'lifecycle': { 'adult': 1 } } }]"

static double
get_compiled_rate (MayflyDocument *document, const char *id)
{
  MfLevel *level = mayfly_document_get_level (document);

  return mf_level_get_definition (level)->nodes[mf_level_find_node (level, id)].rate;
}

static double
get_rate (MayflyDocument *document, const char *id)
{
  mayfly_document_compile_now (document);
  return get_compiled_rate (document, id);
}

static guint64
hash_after_a_second (MayflyDocument *document)
{
  g_assert_cmpuint (harness_count_problems (document, MF_SEVERITY_ERROR), ==, 0);

  g_autoptr (MfSim) sim = mf_sim_new (mayfly_document_get_level (document), NULL);

  mf_sim_run_to (sim, 50);
  return mf_sim_get_hash (sim);
}

static char *
make_path (const char *folder, const char *name)
{
  g_autofree char *full = g_build_filename (g_get_home_dir (), folder, NULL);

  g_mkdir_with_parents (full, 0777);
  return g_build_filename (full, name, NULL);
}

static void
test_editing_a_copy_makes_an_override (void)
{
  g_autoptr (MayflyDocument) document = harness_document (LINKED (", 'overrides': { 'jet': { 'layer': 0 } }"));
  MayflyKey copy = harness_key_of (document, "a/jet");

  g_assert_cmpuint (mayfly_document_get_instance (document, copy), ==, harness_key_of (document, "a"));
  g_assert_cmpuint (mayfly_document_get_parent (document, copy), ==, harness_key_of (document, "a/trap"));
  mayfly_document_set_number (document, copy, "spawn/lifecycle/dying", 2);
  mayfly_document_reset (document, copy, "rate");
  mayfly_document_set_text (document, copy, "use/on/0/enter", "bell");
  mayfly_document_set_text (document, copy, "id", "other");
  g_assert_true (harness_document_holds (document, "a", "overrides",
                                         "{ 'jet': { 'layer': 0, 'spawn': { 'lifecycle': { 'dying': [2, 2] } }, "
                                         "'rate': null, 'use': { 'on': [{ 'enter': 'bell' }] } } }"));
  g_assert_cmpfloat (get_rate (document, "a/jet"), ==, 0);
  g_assert_cmpuint (harness_key_of (document, "a/jet"), ==, copy);
  g_assert_true (mayfly_document_is_overridden (document, copy, "rate")
                 && mayfly_document_is_overridden (document, copy, "layer"));
  g_assert_false (mayfly_document_is_overridden (document, copy, "spawn/lifecycle/adult"));

  mayfly_document_set_text (document, copy, "use/on/0/enter", "a/jet");
  mayfly_document_revert_override (document, copy, "rate");
  mayfly_document_revert_override (document, copy, "layer");
  mayfly_document_revert_override (document, copy, "spawn/lifecycle/dying");
  g_assert_true (harness_document_holds (document, "a", "overrides", NULL));
  g_assert_cmpfloat (get_rate (document, "a/jet"), ==, 4);

  mayfly_document_undo (document);
  mayfly_document_compile_now (document);
  g_assert_cmpfloat (mayfly_document_read (document, copy, "spawn/lifecycle/dying").numbers[0], ==, 2);
}

static void
test_override_is_applied_to_the_source (void)
{
  g_autoptr (MayflyDocument) document = harness_document (LINKED (", 'overrides': { 'jet': { 'rate': 9 } }"));

  g_assert_true (mayfly_document_apply_override (document, harness_key_of (document, "a/jet"), "rate", NULL));
  g_assert_true (harness_document_holds (document, "jet", "rate", "9"));
  g_assert_true (harness_document_holds (document, "a", "overrides", NULL));
  g_assert_cmpfloat (mayfly_document_read (document, harness_key_of (document, "a/jet"), "rate").numbers[0], ==, 9);
  g_assert_false (mayfly_document_can_apply_override (document, harness_key_of (document, "a/trap"), "position"));
  mayfly_document_undo (document);
  g_assert_true (get_rate (document, "jet") == 4 && get_rate (document, "a/jet") == 9);
}

static void
test_links_follow_new_ids (void)
{
  g_autoptr (MayflyDocument) document = harness_document (LINKED (", 'overrides': { 'jet': { 'rate': 9 } }"));

  mayfly_document_set_text (document, harness_key_of (document, "jet"), "id", "spout");
  mayfly_document_set_text (document, harness_key_of (document, "a"), "id", "b");
  mayfly_document_set_text (document, harness_key_of (document, "trap"), "id", "pit");
  g_assert_true (harness_document_holds (document, "bell", "use/start/0/target", "'b/spout'"));
  g_assert_cmpfloat (get_rate (document, "b/spout"), ==, 9);

  MayflyKey key = harness_key_of (document, "b");

  mayfly_document_delete_nodes (document, &key, 1);
  g_assert_cmpuint (harness_count_problems (document, MF_SEVERITY_ERROR), ==, 0);
}

static void
test_local_nodes_play_as_the_copies_did (void)
{
  g_autoptr (MayflyDocument) document = harness_document (LINKED (", 'overrides': { 'jet': { 'rate': 9 } }"));
  guint64 linked = hash_after_a_second (document);
  MayflyKey key = harness_key_of (document, "a/jet");

  mayfly_document_make_local (document, &key, 1);
  g_assert_true (harness_tree_is (document, "trap(jet) a(a/trap(a/jet)) bell"));
  g_assert_cmphex (hash_after_a_second (document), ==, linked);

  /* Deleting a source takes nothing from its instances. */
  mayfly_document_undo (document);
  key = harness_key_of (document, "trap");
  mayfly_document_delete_nodes (document, &key, 1);
  g_assert_true (harness_tree_is (document, "a(a/trap(a/jet)) bell"));
  g_assert_cmpfloat (get_rate (document, "a/jet"), ==, 9);
}

static void
test_linked_duplicate_follows (void)
{
  g_autoptr (MayflyDocument) document = harness_document ("'nodes': [" TRAP "]");
  MayflyKey key = harness_key_of (document, "trap");
  g_autoptr (GArray) added = mayfly_document_duplicate_linked (document, &key, 1, NULL);
  g_autofree char *id =
      g_strconcat (mayfly_document_get_id (document, g_array_index (added, MayflyKey, 0)), "/jet", NULL);

  mayfly_document_set_number (document, harness_key_of (document, "jet"), "rate", 7);
  g_assert_cmpfloat (get_rate (document, id), ==, 7);
  g_assert_cmpfloat (mayfly_document_read (document, harness_key_of (document, id), "rate").numbers[0], ==, 7);
}

static void
test_pasted_instance_works_anywhere (void)
{
  g_autoptr (MayflyDocument) document = harness_document (LINKED (", 'overrides': { 'jet': { 'rate': 9 } }"));
  g_autoptr (MayflyDocument) other = mayfly_document_new ();
  MayflyKey keys[] = { harness_key_of (document, "a"), harness_key_of (document, "bell"),
                       harness_key_of (document, "trap") };
  g_autofree char *without_source = mayfly_document_copy_nodes (document, keys, 2);
  g_autoptr (GArray) elsewhere = mayfly_document_paste_nodes (other, without_source, MAYFLY_LEVEL_KEY, -1, NULL);
  g_autoptr (GArray) here = mayfly_document_paste_nodes (document, without_source, MAYFLY_LEVEL_KEY, -1, NULL);
  g_autoptr (GArray) all = mayfly_document_duplicate_nodes (document, keys, 3, NULL);

  g_assert_cmpfloat (get_rate (other, "a/jet"), ==, 9);
  g_assert_cmpuint (harness_count_problems (other, MF_SEVERITY_ERROR), ==, 0);
  g_assert_cmpint (mayfly_document_get_node_type (document, g_array_index (here, MayflyKey, 0)), ==, MF_NODE_INSTANCE);
  g_assert_null (mayfly_document_get (document, g_array_index (here, MayflyKey, 0), "editor"));
  g_assert_cmpuint (harness_count_problems (document, MF_SEVERITY_ERROR)
                        + harness_count_problems (document, MF_SEVERITY_WARNING),
                    ==, 0);

  const char *target = mayfly_document_read (document, g_array_index (all, MayflyKey, 2), "use/start/0/target").text;

  g_assert_cmpuint (mayfly_document_get_instance (document, harness_key_of (document, target)), ==,
                    g_array_index (all, MayflyKey, 1));
  g_assert_cmpfloat (get_rate (document, target), ==, 9);
}

static void
test_prefab_takes_the_place_of_its_nodes (void)
{
  g_autoptr (MayflyDocument) document = harness_document (LINKED (", 'overrides': { 'jet': { 'rate': 9 } }"));
  g_autofree char *path = make_path ("my prëfabs", "trap.level.json");
  MayflyKey key = harness_key_of (document, "trap");

  mayfly_document_set_text (document, harness_key_of (document, "bell"), "use/start/0/use_node", "jet");
  key = mayfly_document_save_as_prefab (document, &key, 1, path, NULL);

  g_autofree char *jet = g_strconcat (mayfly_document_get_id (document, key), "/jet", NULL);
  g_autoptr (MayflyDocument) prefab = mayfly_document_open (path, NULL);

  g_assert_true (harness_tree_is (prefab, "trap(jet)") && harness_document_holds (prefab, "trap", "position", NULL));
  g_assert_true (harness_document_holds (document, "a", "file", "'my prëfabs/trap.level.json'"));
  g_assert_cmpfloat (mayfly_document_read (document, key, "position").numbers[0], ==, 5);
  g_assert_cmpstr (mayfly_document_read (document, harness_key_of (document, "bell"), "use/start/0/use_node").text, ==,
                   jet);
  g_assert_cmpstr (mayfly_document_read (document, MAYFLY_LEVEL_KEY, "main_zone").text, ==, jet);
  g_assert_true (get_rate (document, "a/jet") == 9 && get_rate (document, jet) == 4);
  g_assert_cmpuint (harness_count_problems (document, MF_SEVERITY_ERROR), ==, 0);
  g_assert_cmpuint (mayfly_document_save_as_prefab (document, &key, 1, path, NULL), ==, MAYFLY_NO_KEY);

  mayfly_document_undo (document);
  g_assert_true (harness_tree_is (document, "trap(jet) a bell"));
}

static void
test_id_says_what_is_copied (void)
{
  g_autoptr (MayflyDocument) document = harness_document (
      "'nodes': [{ 'id': 'a', 'type': 'prop', 'name': 'Wall Torch' }, { 'id': 'b', 'type': 'prop', 'name': '?!' }]");
  g_autofree char *path = make_path ("named", "sconce.level.json");
  MayflyKey keys[] = { harness_key_of (document, "a"), harness_key_of (document, "b") };
  g_autoptr (GArray) linked = mayfly_document_duplicate_linked (document, keys, 2, NULL);
  MayflyKey saved = mayfly_document_save_as_prefab (document, keys, 1, path, NULL);
  MayflyKey added = mayfly_document_add_prefab (document, path, MAYFLY_LEVEL_KEY, -1, NULL);

  g_assert_true (
      g_str_has_prefix (mayfly_document_get_id (document, g_array_index (linked, MayflyKey, 0)), "wall-torch-"));
  g_assert_true (
      g_str_has_prefix (mayfly_document_get_id (document, g_array_index (linked, MayflyKey, 1)), "instance-"));
  g_assert_true (g_str_has_prefix (mayfly_document_get_id (document, saved), "wall-torch-"));
  g_assert_true (g_str_has_prefix (mayfly_document_get_id (document, added), "wall-torch-"));
  g_assert_cmpuint (harness_count_problems (document, MF_SEVERITY_ERROR), ==, 0);
}

static void
test_prefab_file_is_followed (void)
{
  g_autofree char *path = harness_write_level ("törch one.level.json", TORCH (3));
  g_autofree char *elsewhere = make_path ("far away", "level.json");
  g_autoptr (MayflyDocument) document = mayfly_document_new ();
  g_autoptr (MayflyDocument) other = mayfly_document_new ();
  MayflyKey key = mayfly_document_add_prefab (document, path, MAYFLY_LEVEL_KEY, -1, NULL);
  g_autofree char *flame = g_strconcat (mayfly_document_get_id (document, key), "/flame", NULL);

  g_assert_cmpstr (mayfly_document_get_label (document, key), ==, "törch one");
  g_assert_true (mayfly_document_save (document, elsewhere, NULL));
  g_assert_cmpfloat (get_rate (document, flame), ==, 3);

  g_autofree char *copied = mayfly_document_copy_nodes (document, &key, 1);

  g_array_unref (mayfly_document_paste_nodes (other, copied, MAYFLY_LEVEL_KEY, -1, NULL));
  g_assert_cmpfloat (get_rate (other, flame), ==, 3);

  g_free (harness_write_level ("törch one.level.json", TORCH (8)));
  HARNESS_WAIT_UNTIL (get_compiled_rate (document, flame) == 8);
  g_assert_false (mayfly_document_get_modified (document));

  mayfly_document_set_number (document, harness_key_of (document, flame), "rate", 11);
  g_assert_true (mayfly_document_apply_override (document, harness_key_of (document, flame), "rate", NULL));
  g_assert_null (mayfly_document_get (document, key, "overrides"));
  HARNESS_WAIT_UNTIL (get_compiled_rate (other, flame) == 11);

  mayfly_document_make_local (document, &key, 1);
  g_assert_true (harness_document_holds (document, NULL, "models", "[{ 'name': 'a:stick', 'file': '../stick.glb' }]"));
}

static void
test_broken_link_loses_nothing (void)
{
  g_autoptr (MayflyDocument) document = harness_document (
      "'nodes': [{ 'id': 'a', 'type': 'instance', 'file': 'none.json', 'overrides': { 'jet': { 'rate': 9 } } }]");
  MayflyKey key = harness_key_of (document, "a");

  mayfly_document_make_local (document, &key, 1);

  g_autofree char *text = harness_print (document);

  g_assert_cmpuint (harness_count_problems (document, MF_SEVERITY_ERROR), ==, 1);
  g_assert_true (strstr (text, "none.json") != NULL && strstr (text, "\"rate\": 9") != NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/instances/editing-a-copy-makes-an-override", test_editing_a_copy_makes_an_override);
  g_test_add_func ("/instances/override-is-applied-to-the-source", test_override_is_applied_to_the_source);
  g_test_add_func ("/instances/links-follow-new-ids", test_links_follow_new_ids);
  g_test_add_func ("/instances/local-nodes-play-as-the-copies-did", test_local_nodes_play_as_the_copies_did);
  g_test_add_func ("/instances/linked-duplicate-follows", test_linked_duplicate_follows);
  g_test_add_func ("/instances/pasted-instance-works-anywhere", test_pasted_instance_works_anywhere);
  g_test_add_func ("/instances/prefab-takes-the-place-of-its-nodes", test_prefab_takes_the_place_of_its_nodes);
  g_test_add_func ("/instances/id-says-what-is-copied", test_id_says_what_is_copied);
  g_test_add_func ("/instances/prefab-file-is-followed", test_prefab_file_is_followed);
  g_test_add_func ("/instances/broken-link-loses-nothing", test_broken_link_loses_nothing);
  return g_test_run ();
}
