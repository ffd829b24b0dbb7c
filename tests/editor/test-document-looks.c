/* A document's models and pictures keep working wherever the level or its nodes go, and are watched. */

#include "document/compiled.h"
#include "document/edits.h"
#include "document/files.h"
#include "document/structure.h"
#include "harness-document.h"
#include "models.h"
#include "render/looks.h"

#include <glib/gstdio.h>

#define LEVEL                                                                                                          \
  "'models': [{ 'name': 'a:tree', 'file': 'forêt/un arbre.gltf', 'scale': 2 }, { 'name': 'a:spare', 'file': 'b.glb' " \
  "}],"                                                                                                                \
  "'materials': [{ 'name': 'a:leaf', 'texture': 'forêt/é.png' }],"                                                   \
  "'nodes': [{ 'id': 'tree', 'type': 'prop', 'shape': 'a:tree', 'material': 'a:leaf' }]"

static const char *
write_level (Scratch *scratch)
{
  picture_save_quarters (scratch, "ici là/forêt/é.png");
  model_save_square (scratch, "ici là/forêt/un arbre.gltf", "", "");
  model_save_square (scratch, "ici là/b.glb", "", "");
  return scratch_write_level (scratch, "ici là/a.level.json", LEVEL);
}

/* Fails unless the last node is drawn with the square at twice its size, and with the picture. */
static void
assert_dressed (MayflyDocument *document)
{
  g_assert_cmpuint (harness_count_problems (document, MF_SEVERITY_WARNING), ==, 0);

  MfLevel *level = mayfly_document_get_level (document);
  g_autoptr (MayflyLooks) looks = mayfly_looks_load (level);
  const MfNodeDefinition *node = &mf_level_get_definition (level)->nodes[mf_level_get_node_count (level) - 1];

  g_assert_cmpfloat_with_epsilon (mayfly_looks_get_model (looks, node->shape)->radius, 2 * G_SQRT2, 1e-5);
  g_assert_cmpint (mayfly_looks_get_surface (looks, node->material)->image->width, ==, 8);
}

static void
test_moving_the_folder (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();

  write_level (scratch);
  g_assert_cmpint (g_rename (scratch_path (scratch, "ici là"), scratch_path (scratch, "別の 場所")), ==, 0);

  g_autoptr (MayflyDocument) document = mayfly_document_open (scratch_path (scratch, "別の 場所/a.level.json"), NULL);

  assert_dressed (document);
}

static void
test_save_as_and_undo_past_it (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MayflyDocument) document = mayfly_document_open (write_level (scratch), NULL);

  mayfly_document_set_number (document, MAYFLY_LEVEL_KEY, "seed", 5);
  g_assert_true (mayfly_document_save (document, scratch_write (scratch, "ailleurs/é/b.level.json", ""), NULL));
  assert_contains (scratch_read (scratch, "ailleurs/é/b.level.json"), "\"../../ici là/forêt/un arbre.gltf\"");
  assert_dressed (document);
  g_assert_true (mayfly_document_undo (document));
  assert_dressed (document);
}

static void
test_saved_example_takes_its_files_along (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MayflyDocument) document = mayfly_document_open_copy (write_level (scratch), NULL);

  g_assert_true (mayfly_document_save (document, scratch_write (scratch, "mine/b.level.json", ""), NULL));
  g_assert_cmpint (g_rename (scratch_path (scratch, "ici là"), scratch_path (scratch, "gone")), ==, 0);
  assert_dressed (document);
}

static void
paste_tree_twice (Scratch *scratch, MayflyDocument *into)
{
  g_autoptr (MayflyDocument) from = mayfly_document_open (write_level (scratch), NULL);
  g_autofree char *text = mayfly_document_copy_nodes (from, (MayflyKey[]){ harness_key_of (from, "tree") }, 1);

  for (int i = 0; i < 2; i++)
    g_array_unref (mayfly_document_paste_nodes (into, text, MAYFLY_LEVEL_KEY, -1, NULL));
}

static void
test_paste_brings_the_entries_in_use_once (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MayflyDocument) document =
      mayfly_document_open (scratch_write_level (scratch, "b/b.level.json", "'nodes': []"), NULL);

  paste_tree_twice (scratch, document);
  assert_dressed (document);
  g_assert_true (harness_document_holds (
      document, NULL, "models", "[{ 'name': 'a:tree', 'file': '../ici là/forêt/un arbre.gltf', 'scale': 2 }]"));
  mayfly_document_undo (document);
  mayfly_document_undo (document);
  g_assert_true (harness_document_holds (document, NULL, "models", NULL));
}

static void
test_paste_renames_what_means_another_file (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();

  model_save_square (scratch, "b/own.glb", "", "");

  g_autoptr (MayflyDocument) document = mayfly_document_open (
      scratch_write_level (scratch, "b/b.level.json", "'models': [{ 'name': 'a:tree', 'file': 'own.glb' }]"), NULL);

  paste_tree_twice (scratch, document);
  assert_dressed (document);
  g_assert_true (harness_document_holds (document, "tree", "shape", "'a:tree-2'"));
  g_assert_true (harness_document_holds (document, NULL, "models/0/file", "'own.glb'"));
  g_assert_true (harness_document_holds (document, NULL, "models/2", NULL));
}

static void
test_spawn_settings_bring_their_entries (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MayflyDocument) from = mayfly_document_open (
      scratch_write_level (
          scratch, "a/a.level.json",
          "'models': [{ 'name': 'a:coin', 'file': 'coin.glb' }, { 'name': 'a:wall', 'file': 'wall.glb' }],"
          "'materials': [{ 'name': 'a:gold', 'texture': 'gold.png' }], 'nodes': [{ 'id': 'loot',"
          "'type': 'box_zone', 'spawn': { 'shapes': ['a:coin'], 'materials': ['a:gold'] } }]"),
      NULL);
  g_autoptr (MayflyDocument) into = mayfly_document_open (
      scratch_write_level (
          scratch, "b/b.level.json",
          "'models': [{ 'name': 'a:coin', 'file': 'own.glb' }], 'nodes': [{ 'id': 'jet', 'type': 'box_zone' }]"),
      NULL);
  g_autofree char *text = mayfly_document_copy_spawn (from, harness_key_of (from, "loot"));

  g_assert_true (mayfly_document_paste_spawn (into, text, (MayflyKey[]){ harness_key_of (into, "jet") }, 1));
  g_assert_true (harness_document_holds (into, "jet", "spawn", "{ 'shapes': ['a:coin-2'], 'materials': ['a:gold'] }"));
  g_assert_true (harness_document_holds (
      into, NULL, "models",
      "[{ 'name': 'a:coin', 'file': 'own.glb' }, { 'name': 'a:coin-2', 'file': '../a/coin.glb' }]"));
  g_assert_true (
      harness_document_holds (into, NULL, "materials", "[{ 'name': 'a:gold', 'texture': '../a/gold.png' }]"));
  mayfly_document_undo (into);
  g_assert_false (mayfly_document_get_modified (into));
}

static gboolean
warns_of (MayflyDocument *document, const char *cause)
{
  const MayflyProblem *problem = mayfly_document_find_problem (document, MAYFLY_LEVEL_KEY, "models/0/file");

  return cause == NULL ? problem == NULL : problem != NULL && strstr (problem->message, cause) != NULL;
}

static void
test_problems_follow_the_files_and_saving_loses_nothing (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MayflyDocument) document = mayfly_document_open (write_level (scratch), NULL);
  g_autofree char *before = harness_print (document);

  scratch_write (scratch, "ici là/forêt/un arbre.gltf data+.bin", "short");
  HARNESS_WAIT_UNTIL (warns_of (document, "cut short"));
  g_assert_cmpint (g_remove (scratch_path (scratch, "ici là/forêt/un arbre.gltf")), ==, 0);
  HARNESS_WAIT_UNTIL (warns_of (document, "missing"));
  g_assert_false (mayfly_document_get_modified (document));
  g_assert_true (mayfly_document_save (document, mayfly_document_get_path (document), NULL));
  g_assert_cmpstr (scratch_read (scratch, "ici là/a.level.json"), ==, before);
  model_save_square (scratch, "ici là/forêt/un arbre.gltf", "", "");
  HARNESS_WAIT_UNTIL (warns_of (document, NULL));
}

/* Its torch's model and picture come with a prefab. */
static void
assert_whole_dungeon (const char *path)
{
  g_autoptr (GPtrArray) problems = NULL;
  g_autoptr (MfLevel) level = mf_level_load (path, &problems, NULL);
  g_autoptr (MayflyLooks) looks = mayfly_looks_load (level);
  const MfNodeDefinition *nodes = mf_level_get_definition (level)->nodes;

  g_assert_cmpuint (problems->len + mayfly_looks_get_problems (looks)->len, ==, 0);
  g_assert_nonnull (mayfly_looks_get_model (looks, nodes[mf_level_find_node (level, "torch-3/holder")].shape)->mesh);
  g_assert_nonnull (
      mayfly_looks_get_surface (looks, nodes[mf_level_find_node (level, "torch-3/flame")].spawn->materials.items[0])
          ->image);
}

static void
test_dungeon_is_saved_and_exported_whole (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MayflyDocument) document = mayfly_document_open_copy (
      g_test_get_filename (G_TEST_DIST, "data", "examples", "dungeon.level.json", NULL), NULL);

  g_assert_true (mayfly_document_save (document, scratch_write (scratch, "à moi/a.level.json", ""), NULL));
  g_assert_cmpstr (scratch_list (scratch, "à moi"), ==, "a.level.json models prefabs");
  assert_whole_dungeon (scratch_path (scratch, "à moi/a.level.json"));
  g_assert_true (mayfly_document_export (document, scratch_write (scratch, "le jeu/é.json", ""), NULL));
  g_assert_cmpint (g_rename (scratch_path (scratch, "à moi"), scratch_path (scratch, "gone")), ==, 0);
  assert_whole_dungeon (scratch_path (scratch, "le jeu/é.json"));
}

static void
test_example_models_are_what_the_sculptor_makes (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autofree char *program = g_test_build_filename (G_TEST_BUILT, "data", "examples", "models", "sculpt-models", NULL);
  g_autoptr (GSubprocess) process = g_subprocess_new (0, NULL, program, scratch->folder, NULL);

  g_assert_true (g_subprocess_wait_check (process, NULL, NULL));

  g_auto (GStrv) names = g_strsplit (scratch_list (scratch, ""), " ", -1);

  g_assert_cmpuint (g_strv_length (names), >, 1);
  for (char **name = names; *name != NULL; name++)
    {
      g_autofree char *path = g_test_build_filename (G_TEST_DIST, "data", "examples", "models", *name, NULL);
      MfAssetKind kind = g_str_has_suffix (*name, ".glb") ? MF_ASSET_MODEL : MF_ASSET_PICTURE;
      g_autoptr (MfAsset) kept = mf_asset_read (kind, path), made = mf_asset_read (kind, scratch_path (scratch, *name));

      g_assert_cmpstr (kept->cause, ==, NULL);
      if (!g_bytes_equal (kept->bytes, made->bytes))
        g_test_fail_printf ("%s is stale: run %s on its folder", path, program);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/document-looks/moving-the-folder", test_moving_the_folder);
  g_test_add_func ("/document-looks/save-as-and-undo-past-it", test_save_as_and_undo_past_it);
  g_test_add_func ("/document-looks/saved-example-takes-its-files-along", test_saved_example_takes_its_files_along);
  g_test_add_func ("/document-looks/paste-brings-the-entries-in-use-once", test_paste_brings_the_entries_in_use_once);
  g_test_add_func ("/document-looks/paste-renames-what-means-another-file", test_paste_renames_what_means_another_file);
  g_test_add_func ("/document-looks/spawn-settings-bring-their-entries", test_spawn_settings_bring_their_entries);
  g_test_add_func ("/document-looks/problems-follow-the-files-and-saving-loses-nothing",
                   test_problems_follow_the_files_and_saving_loses_nothing);
  g_test_add_func ("/document-looks/example-models-are-what-the-sculptor-makes",
                   test_example_models_are_what_the_sculptor_makes);
  g_test_add_func ("/document-looks/dungeon-is-saved-and-exported-whole", test_dungeon_is_saved_and_exported_whole);
  return g_test_run ();
}
