/* Each gizmo, dragged with a real pointer under a rotated and unevenly scaled parent, and checked in the saved file. */

#include "canvas-harness.h"

#include "document/files.h"
#include "viewport/stage.h"

/* The parent's X is the world's -Z, doubled; its Y is halved; and its Z is the world's X. */
#define UNDER_PARENT(child)                                                                                            \
  "{ 'id': 'parent', 'type': 'group', 'position': [-4, 0, 0], 'rotation': [0, 90, 0], 'scale': [2, 0.5, 1],"           \
  "  'children': [{ 'id': 'child', 'position': [0, 2, 4], " child " }] }"
#define GROUP UNDER_PARENT ("'type': 'group'")

/* About two pixels. */
#define SLACK 0.09

static Editor
open_child (const char *nodes, const char *keys)
{
  Editor editor = open_nodes (nodes);

  click_world (&editor, vec (0, 1, 0));
  HARNESS_WAIT_UNTIL (is_selected (&editor, "child"));
  harness_key (keys);
  return editor;
}

/* Where the gizmo should be. Dragging there shows that it is. */
static MayflyGizmo
place_gizmo (const Editor *editor)
{
  g_autoptr (GVariant) tool = g_action_group_get_action_state (G_ACTION_GROUP (editor->window), "tool");
  g_autoptr (GVariant) local = g_action_group_get_action_state (G_ACTION_GROUP (editor->window), "local-axes");
  const char *name = g_variant_get_string (tool, NULL);
  MayflyTool kind = g_str_equal (name, "move")     ? MAYFLY_TOOL_MOVE
                    : g_str_equal (name, "rotate") ? MAYFLY_TOOL_ROTATE
                                                   : MAYFLY_TOOL_SCALE;
  MayflyView view = mayfly_canvas_get_view (editor->canvas);
  MayflyStage *stage = mayfly_stage_new (editor->selection);
  guint count;
  const MayflyPlacement *subjects = mayfly_stage_get_subjects (stage, NULL, &count);
  MayflyGizmo gizmo = mayfly_gizmo_new (&view, kind, g_variant_get_boolean (local), subjects, count);

  mayfly_stage_free (stage);
  return gizmo;
}

static MayflyHandle
find_handle (const Editor *editor, MayflyHandleKind kind, int axis, int side)
{
  MayflyGizmo gizmo;

  HARNESS_WAIT_UNTIL ((gizmo = place_gizmo (editor), mayfly_gizmo_find (&gizmo, kind, axis, side) != NULL));
  return *mayfly_gizmo_find (&gizmo, kind, axis, side);
}

static void
hold_handle (const Editor *editor, MayflyHandle handle, MayflyVec travel)
{
  hold_world (editor, handle.grip, vec_add (handle.grip, travel));
  HARNESS_WAIT_UNTIL (mayfly_document_in_transaction (editor->document));
}

static void
release (const Editor *editor)
{
  harness_release (1);
  HARNESS_WAIT_UNTIL (!mayfly_document_in_transaction (editor->document));
}

static void
drag_handle (const Editor *editor, MayflyHandle handle, MayflyVec travel)
{
  hold_handle (editor, handle, travel);
  release (editor);
}

/* Saves, and reads the child back from the file. */
static MayflyPose
saved_child (const Editor *editor)
{
  harness_key ("ctrl+s");
  HARNESS_WAIT_UNTIL (!mayfly_document_get_modified (editor->document));

  g_autoptr (MfLevel) level = mf_level_load (mayfly_document_get_path (editor->document), NULL, NULL);
  MayflyPose pose = mayfly_placement_of_node (mf_level_get_definition (level), 1).pose;

  for (int axis = 0; axis < 3; axis++)
    {
      assert_short_decimal (pose.position[axis], 3);
      assert_short_decimal (pose.rotation[axis], 2);
      assert_short_decimal (pose.scale[axis], 3);
    }
  return pose;
}

/* A component that is expected at its starting value must be exactly that. */
static void
assert_vector (const double *found, const double *start, const double *expected, double slack)
{
  for (int axis = 0; axis < 3; axis++)
    g_assert_cmpfloat (fabs (found[axis] - expected[axis]), <=, expected[axis] == start[axis] ? 0 : slack);
}

static const double start_position[] = { 0, 2, 4 }, zeros[] = { 0, 0, 0 }, ones[] = { 1, 1, 1 };

static void
test_arrows_and_planes_move (void)
{
  Editor editor = open_child (GROUP, "w");

  drag_handle (&editor, find_handle (&editor, MAYFLY_HANDLE_MOVE_AXIS, 2, 0), vec (0, 0, 3));
  assert_vector (saved_child (&editor).position, start_position, (double[]){ -1.5, 2, 4 }, SLACK);
  harness_key ("ctrl+z");
  drag_handle (&editor, find_handle (&editor, MAYFLY_HANDLE_MOVE_PLANE, 2, 0), vec (2, 1, 0));
  assert_vector (saved_child (&editor).position, start_position, (double[]){ 0, 4, 6 }, 2 * SLACK);
  harness_close_all ();
}

static void
test_local_axes_and_snapping (void)
{
  Editor editor = open_child (GROUP, "w");

  harness_click (harness_find (editor.window, "Local Axes"));
  harness_click (harness_find (editor.window, "Snap"));
  drag_handle (&editor, find_handle (&editor, MAYFLY_HANDLE_MOVE_AXIS, 2, 0), vec (1.6f, 0, 0));
  assert_vector (saved_child (&editor).position, start_position, (double[]){ 0, 2, 5.5 }, 0);
  harness_close_all ();
}

static void
test_ring_rotates_and_control_snaps (void)
{
  Editor editor = open_child (GROUP, "e");
  MayflyHandle ring = find_handle (&editor, MAYFLY_HANDLE_RING, 2, 0);
  MayflyVec arm = vec_sub (ring.grip, vec (0, 1, 0));

  harness_xdotool ("keydown ctrl");
  drag_handle (&editor, ring, vec_sub (vec_turn (arm, vec_axis (2), 43 * MAYFLY_DEGREE), arm));
  harness_xdotool ("keyup ctrl");

  MayflyPose pose = saved_child (&editor);

  assert_vector (pose.rotation, zeros, (double[]){ -45, 0, 0 }, 0);
  assert_vector (pose.position, start_position, start_position, 0);
  harness_close_all ();
}

static void
test_scale_handles_scale (void)
{
  Editor editor = open_child (GROUP, "r");
  MayflyHandle handle = find_handle (&editor, MAYFLY_HANDLE_SCALE_AXIS, 0, 0);
  float length = vec_get (handle.grip, 0);

  drag_handle (&editor, handle, vec (length, 0, 0));
  assert_vector (saved_child (&editor).scale, ones, (double[]){ 1, 1, 2 }, SLACK);
  harness_key ("ctrl+z");
  handle = find_handle (&editor, MAYFLY_HANDLE_SCALE_ALL, 0, 0);
  drag_handle (&editor, handle, vec_scale (handle.direction, length / 2));
  assert_vector (saved_child (&editor).scale, ones, (double[]){ 1.5, 1.5, 1.5 }, SLACK);
  harness_close_all ();
}

static void
test_face_of_a_flat_zone_leaves_the_opposite_face (void)
{
  Editor editor = open_child (UNDER_PARENT ("'type': 'box_zone', 'scale': [4, 0, 4]"), "w");

  drag_handle (&editor, find_handle (&editor, MAYFLY_HANDLE_FACE, 0, 1), vec (0, 0, -2));

  MayflyPose pose = saved_child (&editor);

  assert_vector (pose.scale, (double[]){ 4, 0, 4 }, (double[]){ 5, 0, 4 }, SLACK);
  assert_vector (pose.position, start_position, (double[]){ (pose.scale[0] - 4) / 2, 2, 4 }, 1e-9);
  harness_close_all ();
}

static void
test_radius_handle_keeps_a_sphere_round (void)
{
  Editor editor = open_child (UNDER_PARENT ("'type': 'sphere_zone', 'scale': [2, 2, 2]"), "w");
  MayflyHandle handle = find_handle (&editor, MAYFLY_HANDLE_RADIUS, 0, 0);

  drag_handle (&editor, handle, vec_scale (vec_sub (handle.grip, vec (0, 1, 0)), 0.5f));

  MayflyPose pose = saved_child (&editor);

  g_assert_cmpfloat_with_epsilon (pose.scale[0], 3, SLACK);
  assert_vector (pose.scale, zeros, (double[]){ pose.scale[0], pose.scale[0], pose.scale[0] }, 0);
  harness_close_all ();
}

static void
test_icon_drags_its_node_over_the_ground (void)
{
  Editor editor = open_nodes (GROUP);

  hold_world (&editor, vec (0, 1, 0), vec (2, 1, 2));
  HARNESS_WAIT_UNTIL (mayfly_document_in_transaction (editor.document));
  release (&editor);
  assert_vector (saved_child (&editor).position, start_position, (double[]){ -1, 2, 6 }, 2 * SLACK);
  harness_close_all ();
}

static void
test_drag_is_one_step_and_escape_cancels_it (void)
{
  Editor editor = open_child (GROUP, "w");
  g_autofree char *before = harness_print (editor.document);
  MayflyHandle arrow = find_handle (&editor, MAYFLY_HANDLE_MOVE_AXIS, 1, 0);

  hold_handle (&editor, arrow, vec (0, 1, 0));
  harness_key ("Escape");
  HARNESS_WAIT_UNTIL (!mayfly_document_in_transaction (editor.document));
  harness_move (editor.canvas, 30, 30);
  release (&editor);
  g_assert_null (mayfly_document_get_undo_label (editor.document));
  g_assert_true (is_selected (&editor, "child"));

  drag_handle (&editor, arrow, vec (0, 1, 0));
  g_assert_true (mayfly_document_undo (editor.document));
  g_assert_null (mayfly_document_get_undo_label (editor.document));

  g_autofree char *after = harness_print (editor.document);

  g_assert_cmpstr (after, ==, before);
  harness_close_all ();
}

static void
test_commands_and_losing_focus_end_a_drag (void)
{
  static const char *const interruptions[] = { "ctrl+z", "ctrl+s", "alt+1", "Delete" };
  Editor editor = open_child (GROUP, "w");

  for (gsize i = 0; i < G_N_ELEMENTS (interruptions); i++)
    {
      hold_handle (&editor, find_handle (&editor, MAYFLY_HANDLE_MOVE_AXIS, 0, 0), vec (1, 0, 0));
      harness_key (interruptions[i]);
      HARNESS_WAIT_UNTIL (!mayfly_document_in_transaction (editor.document));

      g_autofree char *ended = harness_print (editor.document);

      harness_move (editor.canvas, 30, 30);
      release (&editor);

      g_autofree char *released = harness_print (editor.document);

      g_assert_cmpstr (released, ==, ended);
    }
  g_assert_cmpuint (mayfly_document_find (editor.document, "child"), ==, MAYFLY_NO_KEY);
  harness_close_all ();
}

static void
test_reload_ends_a_drag_and_undo_brings_it_back (void)
{
  Editor editor = open_child (GROUP, "w");
  g_autofree char *other = harness_level ("'nodes': [{ 'id': 'other', 'type': 'prop' }]");

  hold_handle (&editor, find_handle (&editor, MAYFLY_HANDLE_MOVE_AXIS, 1, 0), vec (0, 1, 0));
  g_free (harness_write ("canvas.level.json", other));
  harness_find (editor.window, "The file has changed on disk, and there are unsaved edits here.");
  g_assert_false (mayfly_document_in_transaction (editor.document));

  g_assert_true (mayfly_document_reload (editor.document, NULL));
  harness_move (editor.canvas, 30, 30);
  release (&editor);
  g_assert_cmpuint (mayfly_document_find (editor.document, "child"), ==, MAYFLY_NO_KEY);
  g_assert_false (mayfly_document_get_modified (editor.document));

  g_assert_true (mayfly_document_undo (editor.document));
  assert_vector (saved_child (&editor).position, start_position, (double[]){ 0, 4, 4 }, 2 * SLACK);
  harness_close_all ();
}

static void
test_gizmo_edits_the_rest_pose (void)
{
  Editor editor = open_child (
      UNDER_PARENT ("'type': 'prop', 'spin': [0, 50, 0], 'use': { 'on': [{ 'time': 1 }], 'start': [{ 'movement': {"
                    "  'by': [0, 0, -3] } }] }"),
      "w");

  mayfly_preview_seek (editor.preview, 2);
  settled_view (&editor);
  g_assert_cmpfloat_with_epsilon (mayfly_canvas_get_frame (editor.canvas)->nodes[1].matrix[12], -3, 1e-4);
  g_assert_false (mayfly_document_get_modified (editor.document));
  assert_near (place_gizmo (&editor).origin, vec (0, 1, 0), 1e-4);

  drag_handle (&editor, find_handle (&editor, MAYFLY_HANDLE_MOVE_AXIS, 1, 0), vec (0, 1, 0));

  MayflyPose pose = saved_child (&editor);

  assert_vector (pose.position, start_position, (double[]){ 0, 4, 4 }, 2 * SLACK);
  assert_vector (pose.rotation, zeros, zeros, 0);
  harness_close_all ();
}

int
main (int argc, char **argv)
{
  harness_init (&argc, &argv);
  g_test_add_func ("/gizmo-window/arrows-and-planes-move", test_arrows_and_planes_move);
  g_test_add_func ("/gizmo-window/local-axes-and-snapping", test_local_axes_and_snapping);
  g_test_add_func ("/gizmo-window/ring-rotates-and-control-snaps", test_ring_rotates_and_control_snaps);
  g_test_add_func ("/gizmo-window/scale-handles-scale", test_scale_handles_scale);
  g_test_add_func ("/gizmo-window/face-of-a-flat-zone-leaves-the-opposite-face",
                   test_face_of_a_flat_zone_leaves_the_opposite_face);
  g_test_add_func ("/gizmo-window/radius-handle-keeps-a-sphere-round", test_radius_handle_keeps_a_sphere_round);
  g_test_add_func ("/gizmo-window/icon-drags-its-node-over-the-ground", test_icon_drags_its_node_over_the_ground);
  g_test_add_func ("/gizmo-window/drag-is-one-step-and-escape-cancels-it", test_drag_is_one_step_and_escape_cancels_it);
  g_test_add_func ("/gizmo-window/commands-and-losing-focus-end-a-drag", test_commands_and_losing_focus_end_a_drag);
  g_test_add_func ("/gizmo-window/reload-ends-a-drag-and-undo-brings-it-back",
                   test_reload_ends_a_drag_and_undo_brings_it_back);
  g_test_add_func ("/gizmo-window/gizmo-edits-the-rest-pose", test_gizmo_edits_the_rest_pose);
  return harness_run ();
}
