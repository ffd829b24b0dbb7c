/* Picking, navigation and rest, on the canvas of a real window. */

#include "app/gallery.h"
#include "canvas-harness.h"
#include "document/visibility.h"
#include "harness-fields.h"
#include "panels/inspector/inspector.h"
#include "viewport/compass.h"
#include "viewport/crowding.h"

#define THREE                                                                                                          \
  "{ 'id': 'left', 'type': 'group', 'position': [-4, 0, 0] }, { 'id': 'middle', 'type': 'group' },"                    \
  "{ 'id': 'right', 'type': 'group', 'position': [4, 0, 0] }"

/* One ball, born at 1 s, that rises 3 m a second for 1.5 s. */
#define RISER                                                                                                          \
  "{ 'id': 'riser', 'type': 'box_zone', 'scale': [0, 0, 0], 'rate': 1, 'spawn': { 'shapes': ['sphere'], "              \
  "  'direction': 'up', 'speed': 3, 'lifecycle': { 'adult': 1.5 } } }"

static void
test_click_selects_shift_adds_and_nothing_clears (void)
{
  Editor editor = open_nodes (THREE);

  click_world (&editor, vec (-4, 0, 0));
  HARNESS_WAIT_UNTIL (is_selected (&editor, "left"));
  harness_xdotool ("keydown shift");
  click_world (&editor, vec (4, 0, 0));
  harness_xdotool ("keyup shift");
  HARNESS_WAIT_UNTIL (is_selected (&editor, "right"));
  g_assert_cmpuint (count_selected (&editor), ==, 2);
  harness_click_at (editor.canvas, 20, 20);
  HARNESS_WAIT_UNTIL (count_selected (&editor) == 0);
  g_assert_false (mayfly_document_get_modified (editor.document));
  harness_close_all ();
}

static void
test_clicking_again_cycles_past_locked_nodes (void)
{
  Editor editor = open_nodes ("{ 'id': 'outer', 'type': 'kill_zone', 'position': [2, 0, 0], 'scale': [8, 8, 8] },"
                              "{ 'id': 'locked', 'type': 'group', 'editor': { 'locked': true } },"
                              "{ 'id': 'icon', 'type': 'group' }");
  static const char *const order[] = { "icon", "outer", "icon" };

  for (gsize i = 0; i < G_N_ELEMENTS (order); i++)
    {
      click_world (&editor, vec (0, 0, 0));
      HARNESS_WAIT_UNTIL (is_selected (&editor, order[i]));
    }
  harness_close_all ();
}

static void
test_drag_on_nothing_selects_what_is_shown (void)
{
  Editor editor = open_nodes (THREE);
  graphene_point_t far = screen_of (&editor, vec (2, -2, 0));

  harness_drag (editor.canvas, 30, 30, far.x, far.y);
  HARNESS_WAIT_UNTIL (count_selected (&editor) == 2);
  g_assert_false (is_selected (&editor, "right"));

  harness_key ("Escape");
  HARNESS_WAIT_UNTIL (count_selected (&editor) == 0);
  mayfly_document_set_mark (editor.document, mayfly_document_find (editor.document, "left"), MAYFLY_MARK_SOLO, TRUE);
  harness_drag (editor.canvas, 30, 30, far.x, far.y);
  HARNESS_WAIT_UNTIL (count_selected (&editor) == 1);
  g_assert_true (is_selected (&editor, "left"));
  harness_close_all ();
}

static void
measure_sketch (MayflyCanvas *canvas, const MayflyScene *scene, MayflySketch *sketch, float *top)
{
  GArray *vertices = sketch->layers[MAYFLY_LAYER_FRONT];

  *top = sketch->view.height;
  for (guint i = 0; i < vertices->len; i++)
    *top = fminf (*top, (1 - g_array_index (vertices, MayflySketchVertex, i).position[1]) * sketch->view.height / 2);
}

static void
test_click_on_a_shape_selects_it_and_draws_its_future (void)
{
  Editor editor = open_nodes (RISER);
  float top = 0;

  g_signal_connect_after (editor.canvas, "sketch", G_CALLBACK (measure_sketch), &top);
  mayfly_preview_seek (editor.preview, 1.6);
  settled_view (&editor);
  click_world (&editor, vec (0, 1.8f, 0));
  HARNESS_WAIT_UNTIL (mayfly_preview_get_story (editor.preview) != NULL);
  g_assert_cmpint (mayfly_preview_get_story (editor.preview)->shape.birth_tick, ==, 50);
  g_assert_true (is_selected (&editor, "riser"));
  settled_view (&editor);
  g_assert_cmpfloat_with_epsilon (top, screen_of (&editor, vec (0, 4.5f, 0)).y, 10);
  harness_close_all ();
}

static GtkWidget *
open_menu_at (const Editor *editor, MayflyVec point)
{
  graphene_point_t place = screen_of (editor, point);

  harness_move (editor->canvas, place.x, place.y);
  harness_xdotool ("click 3");
  return harness_find_type (editor->viewport, GTK_TYPE_POPOVER_MENU);
}

static MayflyVec
wait_for_new_node (const Editor *editor, guint total)
{
  guint count;

  HARNESS_WAIT_UNTIL ((mayfly_document_get_nodes (editor->document, &count), count >= total));

  MfValue position =
      mayfly_document_read (editor->document, mayfly_selection_get_primary (editor->selection), "position");

  return vec (position.numbers[0], position.numbers[1], position.numbers[2]);
}

static void
test_new_nodes_come_to_the_pointer_or_the_middle (void)
{
  Editor editor = open_nodes ("");
  MayflyCamera camera = mayfly_camera_default ();

  camera.target = vec (50, 1, 20);
  mayfly_canvas_set_camera (editor.canvas, &camera, FALSE);
  harness_click (harness_find (open_menu_at (&editor, vec (46, 0, 22)), "Composite Zone"));
  assert_near (wait_for_new_node (&editor, 1), vec (46, 0, 22), 0.15);
  mayfly_preview_set_playing (editor.preview, FALSE);
  harness_find (harness_find_type (editor.window, MAYFLY_TYPE_INSPECTOR), "Position");
  g_assert_true (gtk_widget_is_focus (GTK_WIDGET (editor.canvas)));

  /* The Add menu lies over the canvas, but the pointer was on its button. */
  harness_click (harness_find (editor.window, "Add"));
  harness_click (harness_find (harness_find (editor.window, "Types of Node"), "Kill Zone"));
  assert_near (wait_for_new_node (&editor, 2), vec (50, 3, 20), 0);

  harness_click (harness_find (open_menu_at (&editor, vec (54, 0, 19)), "Effect…"));
  harness_click (harness_find (harness_wait_for_window (MAYFLY_TYPE_GALLERY), "Smoke"));
  assert_near (wait_for_new_node (&editor, 3), vec (54, 0, 19), 0.15);

  g_assert_cmpstr (mayfly_document_get_undo_label (editor.document), ==, "Add Effect");
  mayfly_document_undo (editor.document);
  g_assert_true (harness_tree_is (editor.document, "Composite Zone Kill Zone"));
  harness_close_all ();
}

static void
test_the_menu_acts_on_the_node_under_the_pointer (void)
{
  Editor editor = open_nodes (THREE);

  mayfly_selection_select (editor.selection, harness_key_of (editor.document, "left"));
  harness_click (harness_find (open_menu_at (&editor, vec (4, 0, 0)), "Delete"));
  HARNESS_WAIT_UNTIL (harness_tree_is (editor.document, "left middle"));
  harness_close_all ();
}

static void
test_a_count_leads_to_the_icons_that_are_left_out (void)
{
  Editor editor =
      open_nodes ("{ 'id': 'log', 'type': 'prop', 'position': [0, 0, 0.1] }, { 'id': 'fire', 'type': 'group' },"
                  "{ 'id': 'ash', 'name': 'ash_<b>', 'type': 'group', 'position': [0, 0, -0.1] },"
                  "{ 'id': 'far', 'type': 'group', 'position': [4, 0, 0] }");
  MayflyView view = settled_view (&editor);
  g_autoptr (GArray) no_handles = g_array_new (FALSE, FALSE, sizeof (graphene_point_t));
  graphene_point_t icon = screen_of (&editor, vec (0, 0, 0));
  MayflyScene scene;

  g_assert_true (mayfly_canvas_get_scene (editor.canvas, &scene));

  g_auto (MayflyCrowd) crowd = mayfly_crowd_new (&scene, &view, no_handles);

  g_assert_cmpuint (crowd.icons->len, ==, 2);
  g_assert_cmpint (g_array_index (crowd.icons, MayflyMarker, 1).node, ==, 1);
  g_assert_cmpuint (g_array_index (crowd.icons, MayflyMarker, 1).covered, ==, 2);

  harness_click_at (editor.canvas, icon.x - 17, icon.y - 13);

  GtkWidget *menu = harness_find_type (editor.viewport, GTK_TYPE_POPOVER_MENU);

  harness_find (menu, "Select All 3");
  harness_click (harness_find (menu, "ash_<b>"));
  HARNESS_WAIT_UNTIL (is_selected (&editor, "ash"));
  harness_close_all ();
}

static void
drag_with (const Editor *editor, int button)
{
  harness_move (editor->canvas, 100, 100);
  harness_press (button);
  harness_glide (editor->canvas, 100, 100, 160, 100);
  harness_release (button);
}

static void
test_pointer_orbits_pans_and_zooms (void)
{
  Editor editor = open_nodes (THREE);
  MayflyCamera start = mayfly_camera_default ();

  drag_with (&editor, 3);
  HARNESS_WAIT_UNTIL (mayfly_canvas_get_view (editor.canvas).camera.yaw < start.yaw - 15);
  assert_near (settled_view (&editor).camera.target, start.target, 0);
  g_assert_null (harness_search (editor.viewport, harness_is_named, "Add Here"));

  graphene_point_t before = screen_of (&editor, start.target);

  harness_xdotool ("keydown shift");
  drag_with (&editor, 2);
  harness_xdotool ("keyup shift");
  HARNESS_WAIT_UNTIL (fabsf (screen_of (&editor, start.target).x - before.x - 60) < 1);

  harness_xdotool ("click --repeat 3 4");
  HARNESS_WAIT_UNTIL (mayfly_canvas_get_view (editor.canvas).camera.distance < start.distance);
  g_assert_cmpuint (count_selected (&editor), ==, 0);
  harness_close_all ();
}

static void
test_keys_and_compass_choose_views (void)
{
  Editor editor = open_nodes (THREE);
  GtkWidget *compass = harness_find_type (editor.window, MAYFLY_TYPE_COMPASS);

  harness_key ("7");
  harness_find (editor.viewport, "Top");
  assert_near (settled_view (&editor).back, vec (0, 1, 0), 1e-5);

  harness_click_at (compass, gtk_widget_get_width (compass) - 12, gtk_widget_get_height (compass) / 2.0);
  harness_find (editor.viewport, "Right");
  assert_near (settled_view (&editor).back, vec (1, 0, 0), 1e-5);

  harness_key ("5");
  harness_find (editor.viewport, "Perspective");
  g_assert_cmpfloat (settled_view (&editor).camera.pitch, ==, mayfly_camera_default ().pitch);
  harness_close_all ();
}

static void
test_frame_centres_the_selection (void)
{
  Editor editor = open_nodes (THREE);

  mayfly_selection_select (editor.selection, mayfly_document_find (editor.document, "right"));
  harness_key ("f");
  HARNESS_WAIT_UNTIL (vec_length (vec_sub (settled_view (&editor).camera.target, vec (4, 0, 0))) < 0.01f);
  harness_key ("shift+f");
  HARNESS_WAIT_UNTIL (vec_length (settled_view (&editor).camera.target) < 1);
  harness_close_all ();
}

static void
count_picture (guint *count)
{
  ++*count;
}

static void
test_paused_canvas_draws_nothing (void)
{
  Editor editor = open_nodes (RISER);

  mayfly_preview_seek (editor.preview, 2);
  settled_view (&editor);

  guint count = 0;

  g_signal_connect_swapped (editor.canvas, "sketch", G_CALLBACK (count_picture), &count);
  for (int i = 0; i < 10; i++)
    {
      gtk_widget_queue_draw (GTK_WIDGET (editor.canvas));
      harness_settle ();
    }
  g_assert_cmpuint (count, ==, 0);
  mayfly_canvas_redraw (editor.canvas);
  HARNESS_WAIT_UNTIL (count > 0);
  harness_close_all ();
}

static void
test_closed_canvas_is_freed (void)
{
  Editor editor = open_nodes (THREE);

  hold_world (&editor, vec (0, 0, 0), vec (2, 0, 0));
  HARNESS_WAIT_UNTIL (mayfly_document_in_transaction (editor.document));
  g_object_add_weak_pointer (G_OBJECT (editor.canvas), (gpointer *) &editor.canvas);
  harness_close_all ();
  harness_release (1);
  HARNESS_WAIT_UNTIL (editor.canvas == NULL);
}

static GdkGLContext *
refuse_context (GtkGLArea *area)
{
  g_autoptr (GError) error = g_error_new_literal (GDK_GL_ERROR, GDK_GL_ERROR_NOT_AVAILABLE, "No <driver> & no luck");

  gtk_gl_area_set_error (area, error);
  g_signal_stop_emission_by_name (area, "create-context");
  return NULL;
}

static void
test_without_opengl_it_says_why (void)
{
  GtkWidget *canvas = g_object_new (MAYFLY_TYPE_CANVAS, NULL),
            *window = g_object_new (GTK_TYPE_WINDOW, "child", canvas, NULL);
  GtkWidget *area = gtk_widget_get_first_child (canvas);
  guint create_context = g_signal_lookup ("create-context", GTK_TYPE_GL_AREA);

  g_signal_handler_block (area, g_signal_handler_find (area, G_SIGNAL_MATCH_ID, create_context, 0, NULL, NULL, NULL));
  g_signal_connect (area, "create-context", G_CALLBACK (refuse_context), NULL);
  harness_present (window);
  g_assert_nonnull (strstr (adw_status_page_get_description (harness_find_type (window, ADW_TYPE_STATUS_PAGE)),
                            "No &lt;driver&gt; &amp; no luck"));
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_canvas_can_be_dark_in_a_light_window (void)
{
  Editor editor = open_nodes (THREE);
  MayflyScene scene;

  g_assert_true (mayfly_canvas_get_scene (editor.canvas, &scene) && scene.palette == mayfly_palette_get (FALSE));
  harness_pick (harness_find (editor.viewport, "Display"), "Always Dark");
  HARNESS_WAIT_UNTIL (mayfly_canvas_get_scene (editor.canvas, &scene) && scene.palette == mayfly_palette_get (TRUE));
  g_assert_false (adw_style_manager_get_dark (adw_style_manager_get_default ()));
  harness_close_all ();
}

int
main (int argc, char **argv)
{
  harness_init (&argc, &argv);
  g_test_add_func ("/canvas-window/click-selects-shift-adds-and-nothing-clears",
                   test_click_selects_shift_adds_and_nothing_clears);
  g_test_add_func ("/canvas-window/clicking-again-cycles-past-locked-nodes",
                   test_clicking_again_cycles_past_locked_nodes);
  g_test_add_func ("/canvas-window/drag-on-nothing-selects-what-is-shown", test_drag_on_nothing_selects_what_is_shown);
  g_test_add_func ("/canvas-window/click-on-a-shape-selects-it-and-draws-its-future",
                   test_click_on_a_shape_selects_it_and_draws_its_future);
  g_test_add_func ("/canvas-window/pointer-orbits-pans-and-zooms", test_pointer_orbits_pans_and_zooms);
  g_test_add_func ("/canvas-window/keys-and-compass-choose-views", test_keys_and_compass_choose_views);
  g_test_add_func ("/canvas-window/frame-centres-the-selection", test_frame_centres_the_selection);
  g_test_add_func ("/canvas-window/paused-canvas-draws-nothing", test_paused_canvas_draws_nothing);
  g_test_add_func ("/canvas-window/canvas-can-be-dark-in-a-light-window", test_canvas_can_be_dark_in_a_light_window);
  g_test_add_func ("/canvas-window/closed-canvas-is-freed", test_closed_canvas_is_freed);
  g_test_add_func ("/canvas-window/without-opengl-it-says-why", test_without_opengl_it_says_why);
  g_test_add_func ("/canvas-window/new-nodes-come-to-the-pointer-or-the-middle",
                   test_new_nodes_come_to_the_pointer_or_the_middle);
  g_test_add_func ("/canvas-window/the-menu-acts-on-the-node-under-the-pointer",
                   test_the_menu_acts_on_the_node_under_the_pointer);
  g_test_add_func ("/canvas-window/a-count-leads-to-the-icons-that-are-left-out",
                   test_a_count_leads_to_the_icons_that_are_left_out);
  return harness_run ();
}
