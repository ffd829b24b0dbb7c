/* The effects that come with the editor, and adding one to a level. */

#include "harness-document.h"

#include "app/locations.h"
#include "document/compiled.h"
#include "document/effects.h"
#include "document/structure.h"

static const char *const effects[] = { "fire",   "smoke",     "sparks", "explosion", "rain", "snow",
                                       "portal", "fireworks", "coins",  "crowd",     NULL };

static char *
path_of (const char *effect)
{
  g_autofree char *name = g_strconcat (effect, ".level.json", NULL);

  return g_test_build_filename (G_TEST_DIST, "data", "effects", name, NULL);
}

static void
add_effect (MayflyDocument *document, const char *effect)
{
  g_autofree char *path = path_of (effect);
  g_autoptr (GError) error = NULL;
  gboolean borrows = TRUE;
  g_autoptr (GArray) keys = mayfly_document_add_effect (document, path, MAYFLY_LEVEL_KEY, -1, &borrows, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (keys->len, ==, 1);
  g_assert_false (borrows);
}

static void
test_each_loads_cleanly_and_stays_small (void)
{
  g_autofree char *folder = g_test_build_filename (G_TEST_DIST, "data", "effects", NULL);
  g_autoptr (GPtrArray) files = mayfly_list_files (folder, ".level.json", effects);
  guint32 features = 0;

  g_assert_cmpuint (files->len, ==, G_N_ELEMENTS (effects) - 1);
  for (const char *const *effect = effects; *effect != NULL; effect++)
    {
      g_autofree char *path = path_of (*effect);
      g_autoptr (GPtrArray) problems = NULL;
      g_autoptr (MfLevel) level = mf_level_load (path, &problems, NULL);

      g_test_message ("%s", *effect);
      g_assert_cmpuint (problems->len, ==, 0);

      const MfLevelDefinition *definition = mf_level_get_definition (level);
      g_autoptr (MfSim) sim = mf_sim_new (level, NULL);
      g_autofree gboolean *seen = g_new0 (gboolean, definition->node_count);

      for (int step = 1; step <= 200; step++)
        {
          mf_sim_run_to (sim, 5 * step);

          const MfPoses *poses = mf_sim_get_poses (sim, 1);

          g_assert_cmpuint (poses->count, <, 1500);
          for (guint32 i = 0; i < poses->count; i++)
            seen[poses->zone[i]] = TRUE;
        }
      for (int node = 0; node < definition->node_count; node++)
        g_assert_true (seen[node] || !(MF_TYPE_BIT (definition->nodes[node].type) & MF_TYPES_SOLID_ZONE));
      features |= definition->features;
    }
  for (MfFeature feature = MF_FEATURE_FORCES; feature <= MF_FEATURE_LOOKS; feature++)
    g_assert_true (features & MF_FEATURE_BIT (feature));
}

static GString *
trace_zones (MayflyDocument *document, const char *prefix)
{
  mayfly_document_compile_now (document);

  MfLevel *level = mayfly_document_get_level (document);
  g_autoptr (MfSim) sim = mf_sim_new (level, NULL);
  GString *trace = g_string_new (NULL);

  mf_sim_run_to (sim, 170);

  g_autoptr (GArray) shapes = mf_sim_list_shapes (sim);
  MfShape shape;

  for (guint i = 0; i < shapes->len; i++)
    if (mf_sim_get_shape (sim, g_array_index (shapes, MfShapeId, i), &shape)
        && g_str_has_prefix (mf_level_get_node_id (level, shape.zone), prefix))
      g_string_append_printf (trace, "%g %g %g\n", shape.position[0], shape.position[1], shape.position[2]);
  return trace;
}

/* Their floors and kill zones act on layers of their own. */
static void
test_effects_disturb_nothing (void)
{
  g_autoptr (MayflyDocument) all = mayfly_document_new ();

  mayfly_document_add_node (all, MF_NODE_CYLINDER_ZONE, MAYFLY_LEVEL_KEY, -1, NULL);

  g_autoptr (GString) own = trace_zones (all, "cylinder");

  for (const char *const *effect = effects; *effect != NULL; effect++)
    add_effect (all, *effect);

  g_autoptr (GString) own_after = trace_zones (all, "cylinder");

  g_assert_cmpuint (own->len, >, 0);
  g_assert_cmpstr (own->str, ==, own_after->str);
  for (const char *const *effect = effects; *effect != NULL; effect++)
    {
      g_autofree char *path = path_of (*effect), *prefix = g_strconcat (*effect, "-", NULL);
      g_autoptr (MayflyDocument) alone = mayfly_document_open (path, NULL);
      g_autoptr (GString) expected = trace_zones (alone, prefix), found = trace_zones (all, prefix);

      g_test_message ("%s", *effect);
      g_assert_cmpuint (expected->len, >, 0);
      g_assert_true (g_string_equal (expected, found));
    }
  g_assert_cmpuint (harness_count_problems (all, MF_SEVERITY_WARNING), ==, 0);
}

static void
test_a_copy_stands_alone (void)
{
  g_autoptr (MayflyDocument) document = harness_document ("");

  add_effect (document, "rain");
  add_effect (document, "rain");
  g_assert_cmpuint (harness_count_problems (document, MF_SEVERITY_ERROR), ==, 0);

  const MfLevelDefinition *level = mf_level_get_definition (mayfly_document_get_level (document));
  int second = level->nodes[0].subtree_end;
  g_autofree char *text = harness_print (document);

  g_assert_cmpint (level->nodes[second + 1].spawn->offspring.items[0].zone, ==, second + 2);
  g_assert_null (strstr (text, "effects"));
  g_assert_false (level->exact_emission);
  g_assert_cmpstr (mayfly_document_get_undo_label (document), ==, "Add Effect");
  mayfly_document_undo (document);
  mayfly_document_undo (document);
  g_assert_true (harness_tree_is (document, ""));
}

static void
test_own_prefabs_say_what_is_amiss (void)
{
  g_autofree char *loud = harness_write_level (
      "loud.level.json",
      "'nodes': [{ 'id': 'bell', 'type': 'prop', 'use': { 'start': [{ 'sound': { 'file': 'bell.wav' } }] } }]");
  g_autofree char *empty = harness_write_level ("empty.level.json", "");
  g_autofree char *text = harness_level (""), *elsewhere = harness_path ("game");
  g_autoptr (MayflyDocument) beside = mayfly_document_open (empty, NULL);
  g_autoptr (MayflyDocument) apart = mayfly_document_new_from_text (text, elsewhere, NULL);
  g_autoptr (GError) error = NULL;
  gboolean borrows;

  g_array_unref (mayfly_document_add_effect (beside, loud, MAYFLY_LEVEL_KEY, -1, &borrows, NULL));
  g_assert_false (borrows);
  g_array_unref (mayfly_document_add_effect (apart, loud, MAYFLY_LEVEL_KEY, -1, &borrows, NULL));
  g_assert_true (borrows);
  g_assert_true (harness_document_holds (apart, "bell", "use/start/0/sound/file", "'../bell.wav'"));
  g_assert_null (mayfly_document_add_effect (apart, empty, MAYFLY_LEVEL_KEY, -1, &borrows, &error));
  g_assert_cmpstr (error->message, ==, "This prefab has no nodes");
}

static void
test_a_new_level_has_exact_emission (void)
{
  g_autoptr (MayflyDocument) document = mayfly_document_new ();

  g_assert_true (mf_level_get_definition (mayfly_document_get_level (document))->exact_emission);
  g_assert_false (mayfly_document_get_modified (document));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/effects/each-loads-cleanly-and-stays-small", test_each_loads_cleanly_and_stays_small);
  g_test_add_func ("/effects/disturb-nothing", test_effects_disturb_nothing);
  g_test_add_func ("/effects/a-copy-stands-alone", test_a_copy_stands_alone);
  g_test_add_func ("/effects/own-prefabs-say-what-is-amiss", test_own_prefabs_say_what_is_amiss);
  g_test_add_func ("/effects/a-new-level-has-exact-emission", test_a_new_level_has_exact_emission);
  return g_test_run ();
}
