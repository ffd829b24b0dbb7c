/* Scenery in the editor: picking it, landing on it, dropping files, and reading a changed file again. */

#include "canvas-harness.h"
#include "document/arrival.h"
#include "document/edits.h"
#include "document/instances.h"
#include "harness-fields.h"
#include "models.h"

/* The square, laid flat as a floor of side 8 at a height of 2. Its origin is far from its middle. */
static const char *
save_floor (Scratch *scratch, int height)
{
  g_autofree char *members = g_strdup_printf ("'meshes': [{ 'primitives': [{ " SQUARE
                                              " }] }], 'nodes': [{ 'mesh': 0, 'translation': [0, %d, 20],"
                                              "  'rotation': [-0.70711, 0, 0, 0.70711], 'scale': [4, 4, 4] }]",
                                              height);
  ModelData model = { 0 };

  model_add_square (&model);
  return model_save (&model, scratch, "le sol.glb", members);
}

/* As GTK does once a drag has ended, since the display has no file manager to start one. */
static void
drop (const Editor *editor, const char *path, MayflyVec point)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (editor->canvas));
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_auto (GValue) value = G_VALUE_INIT;
  graphene_point_t place = screen_of (editor, point);
  gboolean taken = FALSE;

  g_value_set_boxed (g_value_init (&value, GDK_TYPE_FILE_LIST), &(GSList){ file });
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_DROP_TARGET (controller))
        g_signal_emit_by_name (controller, "drop", &value, (double) place.x, (double) place.y, &taken);
    }
  g_assert_true (taken);
  settled_view (editor);
}

static gboolean
stands_at (const Editor *editor, MayflyKey key, MayflyVec point)
{
  MfValue position = mayfly_document_read (editor->document, key, "position");

  return vec_length (vec_sub (vec (position.numbers[0], position.numbers[1], position.numbers[2]), point)) < 0.15f;
}

static float
find_floor (const Editor *editor)
{
  MayflyScene scene;

  g_assert_true (mayfly_canvas_get_scene (editor->canvas, &scene));
  return vec_get (mayfly_scene_body_frame (&scene, scene.level->node_count - 1).origin, 1);
}

static void
test_designer_furnishes_a_room (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  Editor editor = open_nodes ("{ 'id': 'zone', 'type': 'box_zone', 'position': [-3, 5, 0] }");
  MayflyKey zone = harness_key_of (editor.document, "zone");

  drop (&editor, save_floor (scratch, 2), vec (1, 0, 1));

  MayflyKey floor = mayfly_selection_get_primary (editor.selection);

  g_assert_true (stands_at (&editor, floor, vec (1, 0, 1)));
  g_assert_cmpstr (mayfly_document_read (editor.document, floor, "shape").text, ==, "game:le sol");
  mayfly_document_set_value (editor.document, floor, "position", &(MfValue){ { 0, 0, -20 } });
  mayfly_selection_clear (editor.selection);
  settled_view (&editor);

  click_world (&editor, vec (3, 2, 3));
  HARNESS_WAIT_UNTIL (mayfly_selection_contains (editor.selection, floor));

  hold_world (&editor, vec (-3, 5, 0), vec (-2, 2, 2));
  harness_release (1);
  HARNESS_WAIT_UNTIL (stands_at (&editor, zone, vec (-2, 2, 2)));
  settled_view (&editor);

  drop (&editor, picture_save_quarters (scratch, "é.png"), vec (-2, 2, 2));
  g_assert_true (harness_document_holds (editor.document, "zone", "spawn/materials", "['game:é']"));
  g_assert_cmpuint (harness_count_problems (editor.document, MF_SEVERITY_WARNING), ==, 0);

  graphene_point_t place = screen_of (&editor, vec (2, 2, -2));

  harness_move (editor.canvas, place.x, place.y);
  harness_key ("shift");
  g_action_group_activate_action (G_ACTION_GROUP (editor.window), "add", g_variant_new_string ("kill_zone"));
  g_assert_true (stands_at (&editor, mayfly_selection_get_primary (editor.selection), vec (2, 2.5f, -2)));

  save_floor (scratch, 3);
  HARNESS_WAIT_UNTIL (fabsf (find_floor (&editor) - 3) < 0.01f);
  harness_close_all ();
}

static void
test_props_stand_on_scenery (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  Editor editor = open_nodes ("{ 'id': 'pillar', 'type': 'prop', 'position': [-3, 5, 0], 'scale': [1, 2, 1] },"
                              "{ 'id': 'trap', 'type': 'group', 'position': [3, 5, 0], 'children': ["
                              "  { 'id': 'spikes', 'type': 'prop', 'position': [1, -1, 0] }] }");
  MayflyKey pillar = harness_key_of (editor.document, "pillar"), trap = harness_key_of (editor.document, "trap");

  drop (&editor, save_floor (scratch, 2), vec (1, 0, 1));
  mayfly_document_set_value (editor.document, mayfly_selection_get_primary (editor.selection), "position",
                             &(MfValue){ { 0, 0, -20 } });
  mayfly_selection_clear (editor.selection);
  settled_view (&editor);

  hold_world (&editor, vec (-3, 5, 0), vec (-2, 2, 2));
  harness_release (1);
  HARNESS_WAIT_UNTIL (stands_at (&editor, pillar, vec (-2, 3, 2)));
  mayfly_selection_clear (editor.selection);
  settled_view (&editor);

  hold_world (&editor, vec (3, 5, 0), vec (2, 2, 2));
  harness_release (1);
  HARNESS_WAIT_UNTIL (stands_at (&editor, trap, vec (2, 2, 2)));
  settled_view (&editor);

  const char *prefab = scratch_write_level (scratch, "post.level.json",
                                            "'nodes': [{ 'id': 'post', 'type': 'prop', 'shape': 'capsule' }]");
  graphene_point_t place = screen_of (&editor, vec (2, 2, -2));
  MayflyKey post = mayfly_document_add_prefab (editor.document, prefab, MAYFLY_LEVEL_KEY, -1, NULL);

  harness_move (editor.canvas, place.x, place.y);
  harness_key ("shift");
  g_action_group_activate_action (G_ACTION_GROUP (editor.window), "land-nodes", mayfly_keys_to_variant (&post, 1));
  g_assert_true (stands_at (&editor, post, vec (2, 3, -2)));
  harness_close_all ();
}

static void
test_model_is_added_in_the_inspector (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();

  save_floor (scratch, 0);

  MayflyWindow *window = harness_open_file (scratch_write_level (scratch, "a.level.json", "'nodes': []"));
  MayflyDocument *document = mayfly_window_get_document (window);

  harness_click (harness_find (window, "Add to Models"));
  harness_click (harness_find (window, "Choose a Model"));
  harness_click (harness_find (window, "le sol.glb"));
  HARNESS_WAIT_UNTIL (
      harness_document_holds (document, NULL, "models", "[{ 'name': 'game:le sol', 'file': 'le sol.glb' }]"));
  harness_click (harness_find (window, "Remove Model 1"));
  HARNESS_WAIT_UNTIL (harness_document_holds (document, NULL, "models/0", NULL));
  harness_close_all ();
}

static void
test_a_prop_chooses_its_model_in_one_step (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  MayflyWindow *window =
      harness_open_file (scratch_write_level (scratch, "a.level.json", "'nodes': [{ 'id': 'p', 'type': 'prop' }]"));

  harness_pick (harness_reveal (window, "p", "shape"), "Choose a Model…");
  harness_choose_file (save_floor (scratch, 0));
  HARNESS_WAIT_UNTIL (harness_holds (window, "p", "shape", "'game:le sol'"));
  g_assert_true (harness_holds (window, NULL, "models", "[{ 'name': 'game:le sol', 'file': 'le sol.glb' }]"));
  mayfly_document_undo (mayfly_window_get_document (window));
  g_assert_false (mayfly_document_get_modified (mayfly_window_get_document (window)));
  harness_close_all ();
}

static void
test_an_instance_lists_its_overrides (void)
{
  MayflyWindow *window = harness_open_level (
      "'nodes': [{ 'id': 'jet', 'type': 'box_zone', 'name': 'Jet', 'rate': 2 }, { 'id': 'a', 'type': 'instance', "
      "'source': 'jet',"
      "'overrides': { 'jet': { 'rate': null, 'spawn': { 'color': { 'hue': 0.5 } } }, 'gone': { 'rate': 1 } } }]");
  gpointer row = harness_reveal (window, "a", "overrides");

  harness_find (row, "Jet: Hue");
  g_assert_false (gtk_widget_is_sensitive (harness_find (row, "gone: Rate")));
  harness_click (harness_find (row, "Jet: Rate"));
  harness_click (harness_find (harness_find (window, "rate"), "Revert"));
  HARNESS_WAIT_UNTIL (harness_holds (window, "a/jet", "rate", "2"));
  harness_reveal (window, "a", "overrides");
  g_assert_null (harness_search (row, harness_is_named, "Jet: Rate"));
  harness_close_all ();
}

int
main (int argc, char **argv)
{
  harness_init (&argc, &argv);
  g_test_add_func ("/scenery/designer-furnishes-a-room", test_designer_furnishes_a_room);
  g_test_add_func ("/scenery/props-stand-on-scenery", test_props_stand_on_scenery);
  g_test_add_func ("/scenery/model-is-added-in-the-inspector", test_model_is_added_in_the_inspector);
  g_test_add_func ("/scenery/a-prop-chooses-its-model-in-one-step", test_a_prop_chooses_its_model_in_one_step);
  g_test_add_func ("/scenery/an-instance-lists-its-overrides", test_an_instance_lists_its_overrides);
  return harness_run ();
}
