/* The gizmo's maths, without a window. */

#include "scenes.h"
#include "viewport/angles.h"
#include "viewport/drag.h"

#define NO_SNAP ((MayflySnap){ 0 })
#define SNAP ((MayflySnap){ 0.5, 15, 0.1 })

static const MayflyPose awkward_parent = { { 1, 0.5, -1 }, { 20, 35, -15 }, { 2, 0.5, 1.25 } };
static const MayflyPose plain = { { 0.123456789, 1, 2 }, { 0, 0, 0 }, { 3, 3, 3 } };
static const MayflyPose tilted = { { 0.5, 1, -0.25 }, { 10, -25, 40 }, { 2, 4, 3 } };

static MayflyView
default_view (void)
{
  MayflyCamera camera = mayfly_camera_default ();

  return mayfly_view_new (&camera, 800, 600);
}

static MayflyPlacement
place (const MayflyPose *parent_pose, const MayflyPose *pose, MayflyBody body)
{
  MayflyPlacement parent = mayfly_placement_new (NULL, parent_pose != NULL ? parent_pose : pose, MAYFLY_BODY_NONE);

  return mayfly_placement_new (parent_pose != NULL ? &parent : NULL, pose, body);
}

static MayflyGizmo
gizmo_on (const MayflyPlacement *node, MayflyTool tool, gboolean local)
{
  MayflyView view = default_view ();

  return mayfly_gizmo_new (&view, tool, local, node, 1);
}

static MayflyDrag
drag_to (const MayflyGizmo *gizmo, const MayflyHandle *handle, MayflyVec end, MayflySnap snap)
{
  g_assert_nonnull (handle);

  MayflyDrag drag = mayfly_drag_begin (gizmo, handle, on_screen (&gizmo->view, handle->grip));

  mayfly_drag_update (&drag, on_screen (&gizmo->view, end), snap);
  return drag;
}

static MayflyPlacement
apply (const MayflyDrag *drag, const MayflyPlacement *node)
{
  MayflyPlacement after = *node;

  after.pose = mayfly_drag_apply (drag, node);
  return after;
}

/* Pulls a handle along its direction. */
static MayflyPlacement
pull (const MayflyGizmo *gizmo, const MayflyHandle *handle, float metres, MayflySnap snap, const MayflyPlacement *node)
{
  g_assert_nonnull (handle);

  MayflyDrag drag = drag_to (gizmo, handle, vec_along (handle->grip, handle->direction, metres), snap);

  return apply (&drag, node);
}

static MayflyDrag
turn (const MayflyGizmo *gizmo, int axis, float degrees, MayflySnap snap)
{
  const MayflyHandle *ring = mayfly_gizmo_find (gizmo, MAYFLY_HANDLE_RING, axis, 0);
  MayflyDrag drag = drag_to (gizmo, ring, ring->grip, snap);

  for (int step = 1; step <= 20; step++)
    {
      MayflyVec arm =
          vec_turn (vec_sub (ring->grip, gizmo->origin), ring->direction, degrees * MAYFLY_DEGREE * step / 20);

      mayfly_drag_update (&drag, on_screen (&gizmo->view, vec_add (gizmo->origin, arm)), snap);
    }
  return drag;
}

static MayflyVec
world_point (const MayflyPlacement *node, MayflyVec point)
{
  MayflyAffine world = mayfly_placement_get_world (node);

  return mayfly_affine_point (&world, point);
}

static void
assert_same (const double *a, const double *b)
{
  g_assert_cmpmem (a, 3 * sizeof *a, b, 3 * sizeof *b);
}

static void
test_rest_pose_is_the_simulations (void)
{
  g_autoptr (MayflyFrame) frame = frame_of_nodes (
      "{ 'id': 'a', 'type': 'group', 'position': [1, 2, 3], 'rotation': [20, 35, -15], 'scale': [2, 0.5, "
      "3], 'children': [{ 'id': 'b', 'type': 'prop', 'position': [1, -1, 2], 'rotation': [70, 0, 9] }] }",
      0);
  MayflyPlacement node = mayfly_placement_of_node (mf_level_get_definition (frame->level), 1);
  MayflyAffine played = mayfly_affine_from_matrix (frame->nodes[1].matrix);
  MayflyAffine axes = mayfly_affine_from_quaternion (frame->nodes[1].axes);

  for (int axis = 0; axis < 3; axis++)
    {
      assert_near (world_point (&node, vec_axis (axis)), mayfly_affine_point (&played, vec_axis (axis)), 1e-4);
      assert_near (mayfly_placement_get_turn (&node).axes[axis], axes.axes[axis], 1e-4);
    }
}

static void
test_every_handle_is_hit_at_its_grip (void)
{
  MayflyPlacement node = place (NULL, &(MayflyPose){ { 0 }, { 0 }, { 9, 9, 9 } }, MAYFLY_BODY_BOX);

  for (MayflyTool tool = MAYFLY_TOOL_MOVE; tool <= MAYFLY_TOOL_SCALE; tool++)
    {
      MayflyGizmo gizmo = gizmo_on (&node, tool, FALSE);

      g_assert_cmpint (gizmo.handle_count, ==, tool == MAYFLY_TOOL_MOVE ? 13 : 10);
      for (int i = 0; i < gizmo.handle_count; i++)
        g_assert_true (mayfly_gizmo_hit (&gizmo, on_screen (&gizmo.view, gizmo.handles[i].grip)) == &gizmo.handles[i]);
      g_assert_null (mayfly_gizmo_hit (&gizmo, GRAPHENE_POINT_INIT (5, 5)));
    }
}

static void
test_axis_seen_end_on_has_no_handle (void)
{
  MayflyCamera camera = front_camera ();
  MayflyView view = mayfly_view_new (&camera, 800, 600);
  MayflyPlacement node = place (NULL, &plain, MAYFLY_BODY_NONE);
  MayflyGizmo gizmo = mayfly_gizmo_new (&view, MAYFLY_TOOL_MOVE, FALSE, &node, 1);

  g_assert_null (mayfly_gizmo_find (&gizmo, MAYFLY_HANDLE_MOVE_AXIS, 2, 0));
  g_assert_null (mayfly_gizmo_find (&gizmo, MAYFLY_HANDLE_MOVE_PLANE, 0, 0));
  g_assert_nonnull (mayfly_gizmo_find (&gizmo, MAYFLY_HANDLE_MOVE_PLANE, 2, 0));
}

static void
test_move_changes_only_what_is_dragged (void)
{
  MayflyPlacement node = place (NULL, &plain, MAYFLY_BODY_NONE);
  MayflyGizmo gizmo = gizmo_on (&node, MAYFLY_TOOL_MOVE, FALSE);
  const MayflyHandle *arrow = mayfly_gizmo_find (&gizmo, MAYFLY_HANDLE_MOVE_AXIS, 1, 0);

  assert_same (pull (&gizmo, arrow, -0.7f, NO_SNAP, &node).pose.position, (double[]){ 0.123456789, 0.3, 2 });
  assert_same (pull (&gizmo, arrow, -1.001f, NO_SNAP, &node).pose.position, (double[]){ 0.123456789, 0, 2 });
  assert_same (pull (&gizmo, arrow, 1.37f, SNAP, &node).pose.position, (double[]){ 0.123456789, 2.5, 2 });
}

static void
test_move_follows_the_pointer_under_an_awkward_parent (void)
{
  MayflyPlacement node = place (&awkward_parent, &tilted, MAYFLY_BODY_NONE);

  for (int local = 0; local < 2; local++)
    {
      MayflyGizmo gizmo = gizmo_on (&node, MAYFLY_TOOL_MOVE, local);

      for (const MayflyHandle *handle = gizmo.handles; handle < gizmo.handles + gizmo.handle_count; handle++)
        {
          MayflyVec way =
              handle->kind == MAYFLY_HANDLE_MOVE_AXIS ? handle->direction : vec_perpendicular (handle->direction);
          MayflyDrag drag = drag_to (&gizmo, handle, vec_along (handle->grip, way, 1.5f), NO_SNAP);
          MayflyPlacement after = apply (&drag, &node);

          assert_near (world_point (&after, vec (0, 0, 0)), vec_along (gizmo.origin, way, 1.5f), 0.02);
          assert_same (after.pose.rotation, tilted.rotation);
          assert_same (after.pose.scale, tilted.scale);
        }
    }
}

static void
test_flat_parent_keeps_its_child_in_its_plane (void)
{
  MayflyPlacement node = place (&(MayflyPose){ { 0 }, { 0 }, { 4, 0, 4 } }, &plain, MAYFLY_BODY_NONE);
  MayflyGizmo gizmo = gizmo_on (&node, MAYFLY_TOOL_MOVE, FALSE);

  assert_same (
      pull (&gizmo, mayfly_gizmo_find (&gizmo, MAYFLY_HANDLE_MOVE_AXIS, 1, 0), 1, NO_SNAP, &node).pose.position,
      plain.position);
  assert_same (
      pull (&gizmo, mayfly_gizmo_find (&gizmo, MAYFLY_HANDLE_MOVE_AXIS, 2, 0), -2, NO_SNAP, &node).pose.position,
      (double[]){ 0.123456789, 1, 1.5 });
}

static void
test_rotation_turns_the_axes_with_the_pointer (void)
{
  const MayflyPose mirrored_parent = { { 0 }, { 0, 10, 0 }, { -1, 2, 1 } };
  const MayflyPose *parents[] = { NULL, &awkward_parent, &mirrored_parent };

  for (int variant = 0; variant < 18; variant++)
    {
      MayflyPlacement node = place (parents[variant / 6], &tilted, MAYFLY_BODY_NONE);
      MayflyGizmo gizmo = gizmo_on (&node, MAYFLY_TOOL_ROTATE, variant % 2);
      MayflyDrag drag = turn (&gizmo, variant % 3, 25, NO_SNAP);
      MayflyPlacement after = apply (&drag, &node);
      double degrees = mayfly_drag_get_degrees (&drag);

      /* A ring that is seen almost edge on is rolled, which is only near the angle. */
      g_assert_cmpfloat_with_epsilon (degrees, 25, 5);
      for (int axis = 0; axis < 3; axis++)
        assert_near (
            mayfly_placement_get_turn (&after).axes[axis],
            vec_turn (mayfly_placement_get_turn (&node).axes[axis], drag.handle.direction, degrees * MAYFLY_DEGREE),
            1e-3);
      assert_same (after.pose.position, tilted.position);
    }
}

static void
test_rotation_counts_whole_turns_in_one_angle (void)
{
  MayflyPlacement node = place (NULL, &tilted, MAYFLY_BODY_NONE);
  MayflyGizmo gizmo = gizmo_on (&node, MAYFLY_TOOL_ROTATE, FALSE);
  MayflyDrag drag = turn (&gizmo, 1, 409, SNAP);

  assert_same (apply (&drag, &node).pose.rotation, (double[]){ 10, 380, 40 });
}

static void
test_angles_say_any_turn (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);

  for (int i = 0; i < 3000; i++)
    {
      /* Whole multiples of 45 degrees reach the poses in which two of the angles mean the same. */
      double step = i % 2 ? 45 : 1, before[3], after[3], degrees = g_rand_int_range (random, -8, 9) * step;
      MayflyVec axis = vec_axis (i % 3);

      for (int angle = 0; angle < 3; angle++)
        before[angle] = g_rand_int_range (random, -360 / step, 360 / step) * step;
      mayfly_angles_turn (before, axis, degrees, after);
      for (int own = 0; own < 3; own++)
        assert_near (mayfly_affine_from_angles (after).axes[own],
                     vec_turn (mayfly_affine_from_angles (before).axes[own], axis, degrees * MAYFLY_DEGREE), 1e-3);
    }
}

static void
test_several_nodes_turn_about_their_middle (void)
{
  MayflyPlacement nodes[] = { place (NULL, &(MayflyPose){ { -2, 0, 0 } }, MAYFLY_BODY_BOX),
                              place (NULL, &(MayflyPose){ { 2, 0, 0 } }, MAYFLY_BODY_BOX) };
  MayflyView view = default_view ();
  MayflyGizmo gizmo = mayfly_gizmo_new (&view, MAYFLY_TOOL_ROTATE, FALSE, nodes, 2);
  MayflyDrag drag = turn (&gizmo, 1, 90, SNAP);

  assert_same (apply (&drag, &nodes[0]).pose.position, (double[]){ 0, 0, 2 });
  assert_same (apply (&drag, &nodes[1]).pose.position, (double[]){ 0, 0, -2 });
  assert_same (apply (&drag, &nodes[1]).pose.rotation, (double[]){ 0, 90, 0 });
}

static void
test_scale_follows_local_and_world_axes (void)
{
  MayflyPlacement node = place (NULL, &(MayflyPose){ { 0 }, { 0, 90, 0 }, { 2, 3, 4 } }, MAYFLY_BODY_NONE);

  for (int local = 0; local < 2; local++)
    {
      MayflyGizmo gizmo = gizmo_on (&node, MAYFLY_TOOL_SCALE, local);
      const MayflyHandle *handle = mayfly_gizmo_find (&gizmo, MAYFLY_HANDLE_SCALE_AXIS, 0, 0);

      assert_same (pull (&gizmo, handle, gizmo.length / 2, NO_SNAP, &node).pose.scale,
                   local ? (double[]){ 3, 3, 4 } : (double[]){ 2, 3, 6 });
      assert_same (pull (&gizmo, handle, -0.85f * gizmo.length, SNAP, &node).pose.scale,
                   local ? (double[]){ 0.5, 3, 4 } : (double[]){ 2, 3, 0.5 });
    }
}

static void
test_flat_zone_stays_flat_until_its_own_axis_is_pulled (void)
{
  MayflyPlacement node = place (NULL, &(MayflyPose){ { 0 }, { 0 }, { 4, 0, 4 } }, MAYFLY_BODY_BOX);
  MayflyGizmo gizmo = gizmo_on (&node, MAYFLY_TOOL_SCALE, TRUE);
  const MayflyHandle *all = mayfly_gizmo_find (&gizmo, MAYFLY_HANDLE_SCALE_ALL, 0, 0);
  const MayflyHandle *axis = mayfly_gizmo_find (&gizmo, MAYFLY_HANDLE_SCALE_AXIS, 1, 0);
  MayflyPose raised = pull (&gizmo, mayfly_gizmo_find (&gizmo, MAYFLY_HANDLE_FACE, 1, 1), 2, NO_SNAP, &node).pose;

  assert_same (pull (&gizmo, all, gizmo.length / 2, NO_SNAP, &node).pose.scale, (double[]){ 6, 0, 6 });
  assert_same (pull (&gizmo, axis, gizmo.length, NO_SNAP, &node).pose.scale, (double[]){ 4, 1, 4 });
  assert_same (raised.scale, (double[]){ 4, 2, 4 });
  assert_same (raised.position, (double[]){ 0, 1, 0 });
}

static void
test_face_leaves_the_opposite_face (void)
{
  MayflyPlacement node = place (&awkward_parent, &tilted, MAYFLY_BODY_BOX);
  MayflyGizmo gizmo = gizmo_on (&node, MAYFLY_TOOL_SCALE, FALSE);

  for (int face = 0; face < 6; face++)
    {
      int axis = face / 2, side = face % 2 ? 1 : -1;
      const MayflyHandle *handle = mayfly_gizmo_find (&gizmo, MAYFLY_HANDLE_FACE, axis, side);
      MayflyPlacement after = pull (&gizmo, handle, 1.3f, NO_SNAP, &node);
      MayflyVec near = vec_scale (vec_axis (axis), side / 2.0f), far = vec_scale (near, -1);

      assert_near (world_point (&after, near), vec_along (world_point (&node, near), handle->direction, 1.3f), 0.02);
      assert_near (world_point (&after, far), world_point (&node, far), 0.002);
      g_assert_cmpfloat (pull (&gizmo, handle, -7, NO_SNAP, &node).pose.scale[axis], ==, 0);
    }
}

static void
test_radius_keeps_the_proportions (void)
{
  MayflyPlacement node = place (NULL, &(MayflyPose){ { 0 }, { 0 }, { 4, 0.5, 4 } }, MAYFLY_BODY_SPHERE);
  MayflyPlacement point = place (NULL, &(MayflyPose){ { 0 } }, MAYFLY_BODY_SPHERE);
  MayflyGizmo gizmo = gizmo_on (&node, MAYFLY_TOOL_MOVE, FALSE);

  assert_same (pull (&gizmo, mayfly_gizmo_find (&gizmo, MAYFLY_HANDLE_RADIUS, 0, 0), 1.1f, SNAP, &node).pose.scale,
               (double[]){ 5, 0.625, 5 });
  gizmo = gizmo_on (&point, MAYFLY_TOOL_SCALE, FALSE);
  assert_same (pull (&gizmo, mayfly_gizmo_find (&gizmo, MAYFLY_HANDLE_RADIUS, 0, 0), 2, NO_SNAP, &point).pose.scale,
               (double[]){ 2, 2, 2 });
}

static MayflyPose
random_pose (GRand *random)
{
  static const double scales[] = { 0, 0, 1, 1, -1, 0.001, 2.5, 40 };
  MayflyPose pose;

  for (int axis = 0; axis < 3; axis++)
    {
      pose.position[axis] = g_rand_int_range (random, -4, 5) / 2.0;
      pose.rotation[axis] = g_rand_int_range (random, -6, 7) * 30;
      pose.scale[axis] = scales[g_rand_int_range (random, 0, G_N_ELEMENTS (scales))];
    }
  return pose;
}

static void
test_any_drag_gives_short_finite_numbers (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  int changed = 0;

  for (int i = 0; i < 3000; i++)
    {
      MayflyPose parent = random_pose (random), pose = random_pose (random);
      MayflyPlacement node = place (&parent, &pose, i % 2 ? MAYFLY_BODY_BOX : MAYFLY_BODY_SPHERE);
      MayflyCamera camera = { vec (0, 0, 0), g_rand_int_range (random, 0, 24) * 15,
                              g_rand_int_range (random, -6, 7) * 15, 20, g_rand_boolean (random) };
      MayflyView view = mayfly_view_new (&camera, 800, 600);
      MayflyGizmo gizmo = mayfly_gizmo_new (&view, i % 3, g_rand_boolean (random), &node, 1);

      for (const MayflyHandle *handle = gizmo.handles; handle < gizmo.handles + gizmo.handle_count; handle++)
        {
          graphene_point_t start;

          mayfly_view_project (&view, handle->grip, &start);

          MayflyDrag drag = mayfly_drag_begin (&gizmo, handle, start);

          mayfly_drag_update (
              &drag, GRAPHENE_POINT_INIT (g_rand_int_range (random, -900, 1800), g_rand_int_range (random, -900, 1800)),
              g_rand_boolean (random) ? SNAP : NO_SNAP);

          MayflyPose after = mayfly_drag_apply (&drag, &node);

          for (int axis = 0; axis < 3; axis++)
            {
              assert_short_decimal (after.position[axis], 10);
              assert_short_decimal (after.rotation[axis], 2);
              assert_short_decimal (after.scale[axis], 15);
              g_assert_true (isfinite (after.position[axis] + after.rotation[axis] + after.scale[axis]));
              changed += after.position[axis] != pose.position[axis] || after.scale[axis] != pose.scale[axis];
            }
        }
    }
  g_assert_cmpint (changed, >, 3000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/gizmo/rest-pose-is-the-simulations", test_rest_pose_is_the_simulations);
  g_test_add_func ("/gizmo/every-handle-is-hit-at-its-grip", test_every_handle_is_hit_at_its_grip);
  g_test_add_func ("/gizmo/axis-seen-end-on-has-no-handle", test_axis_seen_end_on_has_no_handle);
  g_test_add_func ("/gizmo/move-changes-only-what-is-dragged", test_move_changes_only_what_is_dragged);
  g_test_add_func ("/gizmo/move-follows-the-pointer-under-an-awkward-parent",
                   test_move_follows_the_pointer_under_an_awkward_parent);
  g_test_add_func ("/gizmo/flat-parent-keeps-its-child-in-its-plane", test_flat_parent_keeps_its_child_in_its_plane);
  g_test_add_func ("/gizmo/rotation-turns-the-axes-with-the-pointer", test_rotation_turns_the_axes_with_the_pointer);
  g_test_add_func ("/gizmo/rotation-counts-whole-turns-in-one-angle", test_rotation_counts_whole_turns_in_one_angle);
  g_test_add_func ("/gizmo/angles-say-any-turn", test_angles_say_any_turn);
  g_test_add_func ("/gizmo/several-nodes-turn-about-their-middle", test_several_nodes_turn_about_their_middle);
  g_test_add_func ("/gizmo/scale-follows-local-and-world-axes", test_scale_follows_local_and_world_axes);
  g_test_add_func ("/gizmo/flat-zone-stays-flat-until-its-own-axis-is-pulled",
                   test_flat_zone_stays_flat_until_its_own_axis_is_pulled);
  g_test_add_func ("/gizmo/face-leaves-the-opposite-face", test_face_leaves_the_opposite_face);
  g_test_add_func ("/gizmo/radius-keeps-the-proportions", test_radius_keeps_the_proportions);
  g_test_add_func ("/gizmo/any-drag-gives-short-finite-numbers", test_any_drag_gives_short_finite_numbers);
  return g_test_run ();
}
