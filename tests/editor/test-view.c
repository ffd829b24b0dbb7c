/* The camera, picking, and the pacing of drafts, without a window. */

#include "render/framing.h"
#include "scenes.h"
#include "viewport/pacing.h"
#include "viewport/picking.h"

#define MILLISECOND G_TIME_SPAN_MILLISECOND

/* The camera */

static void
test_ray_passes_through_what_the_pixel_shows (void)
{
  MayflyCamera camera = mayfly_camera_default ();
  MayflyVec point = vec (3, -1, 2);

  for (camera.orthographic = FALSE; camera.orthographic <= TRUE; camera.orthographic++)
    {
      MayflyView view = mayfly_view_new (&camera, 800, 600);
      MayflyRay ray = mayfly_view_ray (&view, on_screen (&view, point));

      assert_near (vec_along (ray.origin, ray.direction, vec_length (vec_sub (point, ray.origin))), point, 1e-3);
    }
}

static void
test_zoom_keeps_what_is_under_the_pointer (void)
{
  MayflyCamera camera = mayfly_camera_default ();
  MayflyView view = mayfly_view_new (&camera, 800, 600);
  MayflyVec point = vec_along (vec_along (camera.target, view.right, 3), view.up, -2);
  graphene_point_t before = on_screen (&view, point), after;

  mayfly_camera_zoom (&camera, &view, 0.5f, before);
  view = mayfly_view_new (&camera, 800, 600);
  after = on_screen (&view, point);
  g_assert_true (graphene_point_near (&before, &after, 0.01f));
  g_assert_cmpfloat (camera.distance, ==, mayfly_camera_default ().distance / 2);
}

static void
test_side_views_look_along_their_axes (void)
{
  for (int end = 0; end < 6; end++)
    {
      MayflyCamera camera = mayfly_camera_default ();

      mayfly_camera_look_from (&camera, end / 2, end % 2 ? -1 : 1);
      g_assert_true (camera.orthographic);
      assert_near (mayfly_view_new (&camera, 800, 600).back, vec_scale (vec_axis (end / 2), end % 2 ? -1 : 1), 1e-5);
    }
}

static void
test_framing_fills_the_view_and_ignores_a_huge_floor (void)
{
  g_autoptr (MayflyFrame) frame =
      frame_of_nodes ("{ 'id': 'a', 'type': 'box_zone', 'position': [90, 40, 0], 'scale': [30, 20, 10], 'rate': 300 },"
                      "{ 'id': 'floor', 'type': 'kill_zone', 'scale': [5000, 1, 5000] }",
                      1);
  MayflyScene scene = mayfly_scene_of_frame (frame, FALSE);

  for (int variant = 0; variant < 4; variant++)
    {
      MayflyCamera camera = mayfly_camera_default ();
      float width = variant < 2 ? 800 : 300, farthest = 0;

      camera.orthographic = variant % 2;
      mayfly_camera_frame_scene (&camera, width, 600, &scene);

      MayflyView view = mayfly_view_new (&camera, width, 600);

      for (guint i = 0; i < frame->poses.count; i++)
        {
          graphene_point_t place = on_screen (&view, mayfly_scene_shape_position (&scene, i));

          farthest = fmaxf (farthest, fmaxf (fabsf (2 * place.x / width - 1), fabsf (place.y / 300 - 1)));
        }
      g_assert_cmpfloat (farthest, <, 1);
      g_assert_cmpfloat (farthest, >, 0.7);
    }
}

/* Picking */

/* Along the line of sight through (1, 0): a prop, a shape in its zone, a wall, and far behind them an icon. */
static const char row[] = "{ 'id': 'wall', 'type': 'kill_zone', 'position': [0, 0, -4], 'scale': [4, 4, 0] },"
                          "{ 'id': 'room', 'type': 'life_zone', 'volume': 'sphere', 'scale': [2, 2, 2] },"
                          "{ 'id': 'ball', 'type': 'prop', 'shape': 'sphere', 'position': [1.4, 0, 4] },"
                          "{ 'id': 'flag', 'type': 'group', 'position': [1, 0, -8] },"
                          "{ 'id': 'maker', 'type': 'box_zone', 'position': [1, 0.4, 0], 'scale': [0, 0, 0], 'rate': 1,"
                          "  'spawn': { 'shapes': ['sphere'] } }";

static char *
describe_picks (const MayflyScene *scene, const MayflyCamera *camera, MayflyVec point)
{
  MayflyView view = mayfly_view_new (camera, 800, 600);
  g_autoptr (GArray) picks = mayfly_pick (scene, &view, on_screen (&view, point), MAYFLY_PICK_ALL);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < picks->len; i++)
    {
      int node = g_array_index (picks, MayflyPick, i).node;

      g_string_append_printf (text, "%s ", node == MF_NO_NODE ? "shape" : scene->level->nodes[node].id);
    }
  return g_strchomp (g_string_free (text, FALSE));
}

static void
assert_picks (const MayflyScene *scene, float x, float y, const char *expected)
{
  MayflyCamera camera = front_camera ();
  g_autofree char *found = describe_picks (scene, &camera, vec (x, y, 0));

  g_assert_cmpstr (found, ==, expected);
}

static void
test_icons_come_first_then_near_to_far (void)
{
  g_autoptr (MayflyFrame) frame = frame_of_nodes (row, 1);
  MayflyScene scene = mayfly_scene_of_frame (frame, FALSE);

  assert_picks (&scene, 1, 0, "flag ball shape room wall");
  /* Within the boxes of the ball and of the room, and outside both. */
  assert_picks (&scene, 1.8f, -0.45f, "room wall");
  assert_picks (&scene, -1.8f, 1.8f, "wall");
  assert_picks (&scene, 2.1f, 0, "");
}

static void
test_hidden_and_locked_nodes_let_clicks_pass (void)
{
  g_autoptr (MayflyFrame) frame = frame_of_nodes (row, 1);
  MayflyScene scene = mayfly_scene_of_frame (frame, FALSE);

  scene.marks = (guint8[]){ 0, MAYFLY_NODE_LOCKED, MAYFLY_NODE_HIDDEN, MAYFLY_NODE_LOCKED, MAYFLY_NODE_HIDDEN };
  assert_picks (&scene, 1, 0, "wall");
}

static void
test_bare_scene_offers_only_what_it_shows (void)
{
  g_autoptr (MayflyFrame) frame = frame_of_nodes (row, 1);
  MayflyScene scene = mayfly_scene_of_frame (frame, FALSE);

  scene.bare = TRUE;
  scene.marks = (guint8[]){ MAYFLY_NODE_SELECTED, 0, 0, 0, 0 };
  assert_picks (&scene, 1, 0, "ball shape wall");
}

static void
test_zone_around_the_eye_is_not_picked (void)
{
  g_autoptr (MayflyFrame) frame = frame_of_nodes ("{ 'id': 'all', 'type': 'life_zone', 'scale': [99, 99, 99] }", 0);
  MayflyScene scene = mayfly_scene_of_frame (frame, FALSE);
  MayflyCamera camera = mayfly_camera_default ();
  g_autofree char *found = describe_picks (&scene, &camera, vec (3, 0, 0));

  g_assert_cmpstr (found, ==, "");
}

static void
test_box_takes_the_icons_in_it (void)
{
  g_autoptr (MayflyFrame) frame = frame_of_nodes (row, 1);
  MayflyScene scene = mayfly_scene_of_frame (frame, FALSE);
  MayflyCamera camera = front_camera ();
  MayflyView view = mayfly_view_new (&camera, 800, 600);

  scene.marks = (guint8[]){ 0, 0, MAYFLY_NODE_LOCKED, 0, 0 };

  g_autoptr (GArray) nodes = mayfly_pick_box (&scene, &view, &GRAPHENE_RECT_INIT (410, 0, 390, 600));

  g_assert_cmpmem (nodes->data, nodes->len * sizeof (int), ((int[]){ 3, 4 }), 2 * sizeof (int));
}

/* Pacing */

/* Draws pictures back to back, where a full one costs @cost. Returns: whether the last was a draft */
static gboolean
play (MayflyPacing *pacing, gint64 *now, int pictures, guint32 shapes, gint64 cost)
{
  gboolean draft = FALSE;

  for (int i = 0; i < pictures; i++)
    {
      gint64 start = *now;

      draft = mayfly_pacing_needs_draft (pacing, start, shapes);
      *now += draft ? cost / 4 : cost;
      mayfly_pacing_record (pacing, start, *now, shapes, draft);
    }
  return draft;
}

static void
test_multisampling_gives_way_under_load_and_comes_back (void)
{
  MayflyPacing pacing = { 0 };
  gint64 now = G_USEC_PER_SEC;

  g_assert_false (play (&pacing, &now, 10, 500, 10 * MILLISECOND));
  g_assert_cmpfloat_with_epsilon (mayfly_pacing_get_rate (&pacing, now), 100, 0.01);
  g_assert_true (play (&pacing, &now, 10, 10000, 60 * MILLISECOND));
  g_assert_true (mayfly_pacing_can_refine (&pacing));
  g_assert_false (play (&pacing, &now, 10, 500, 10 * MILLISECOND));
  g_assert_cmpfloat (mayfly_pacing_get_rate (&pacing, now + G_USEC_PER_SEC), ==, 0);
}

static void
test_one_slow_picture_is_forgiven (void)
{
  MayflyPacing pacing = { 0 };
  gint64 now = G_USEC_PER_SEC;

  play (&pacing, &now, 10, 500, 10 * MILLISECOND);
  play (&pacing, &now, 1, 500, 900 * MILLISECOND);
  g_assert_false (play (&pacing, &now, 1, 500, 10 * MILLISECOND));
}

static void
test_huge_swarm_is_never_drawn_in_full (void)
{
  MayflyPacing pacing = { 0 };
  gint64 now = G_USEC_PER_SEC;

  for (int i = 0; i < 5; i++)
    g_assert_true (play (&pacing, &now, 1, 1000000, 4000 * MILLISECOND));
  g_assert_false (mayfly_pacing_can_refine (&pacing));
}

static void
test_picture_that_would_freeze_the_window_is_thinned (void)
{
  MayflyPacing slow = { 0 }, fast = { 0 };

  g_assert_cmpuint (mayfly_pacing_get_thinning (&slow, 1000000), >, 0);
  mayfly_pacing_record (&slow, 0, 1000 * MILLISECOND, 100000, TRUE);
  g_assert_cmpuint (mayfly_pacing_get_thinning (&slow, 1000000), ==, 5);
  g_assert_cmpuint (mayfly_pacing_get_thinning (&slow, 30000), ==, 0);
  mayfly_pacing_record (&fast, 0, 2 * MILLISECOND, 15000, TRUE);
  g_assert_cmpuint (mayfly_pacing_get_thinning (&fast, 1000000), ==, 0);
}

static void
test_thinning_keeps_its_share_of_the_shapes (void)
{
  g_autoptr (MayflyFrame) frame = frame_of_nodes ("{ 'id': 'zone', 'type': 'box_zone', 'rate': 8000 }", 1);
  MayflyScene scene = mayfly_scene_of_frame (frame, FALSE);

  for (scene.thinning = 0; scene.thinning <= 3; scene.thinning++)
    {
      int shown = 0;

      for (guint i = 0; i < scene.poses->count; i++)
        shown += mayfly_scene_shows_shape (&scene, i);
      g_assert_cmpfloat_with_epsilon (shown << scene.thinning, 8000, 400);
    }
}

static void
test_a_route_is_picked_by_its_line (void)
{
  g_autoptr (MayflyFrame) frame =
      frame_of_nodes ("{ 'id': 'road', 'type': 'route', 'points': [[-2, 1, 0], [2, 1, -3], [2, 3, -3]] }", 0);
  MayflyScene scene = mayfly_scene_of_frame (frame, FALSE);

  assert_picks (&scene, -1, 1.03f, "road");
  assert_picks (&scene, 2, 2.5f, "road");
  assert_picks (&scene, -1, 1.2f, "");
  assert_picks (&scene, 3, 1, "");
  scene.marks = (const guint8[]){ MAYFLY_NODE_LOCKED };
  assert_picks (&scene, 2, 2.5f, "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/view/ray-passes-through-what-the-pixel-shows", test_ray_passes_through_what_the_pixel_shows);
  g_test_add_func ("/view/zoom-keeps-what-is-under-the-pointer", test_zoom_keeps_what_is_under_the_pointer);
  g_test_add_func ("/view/side-views-look-along-their-axes", test_side_views_look_along_their_axes);
  g_test_add_func ("/view/framing-fills-the-view-and-ignores-a-huge-floor",
                   test_framing_fills_the_view_and_ignores_a_huge_floor);
  g_test_add_func ("/view/icons-come-first-then-near-to-far", test_icons_come_first_then_near_to_far);
  g_test_add_func ("/view/hidden-and-locked-nodes-let-clicks-pass", test_hidden_and_locked_nodes_let_clicks_pass);
  g_test_add_func ("/view/bare-scene-offers-only-what-it-shows", test_bare_scene_offers_only_what_it_shows);
  g_test_add_func ("/view/zone-around-the-eye-is-not-picked", test_zone_around_the_eye_is_not_picked);
  g_test_add_func ("/view/box-takes-the-icons-in-it", test_box_takes_the_icons_in_it);
  g_test_add_func ("/view/multisampling-gives-way-under-load-and-comes-back",
                   test_multisampling_gives_way_under_load_and_comes_back);
  g_test_add_func ("/view/one-slow-picture-is-forgiven", test_one_slow_picture_is_forgiven);
  g_test_add_func ("/view/huge-swarm-is-never-drawn-in-full", test_huge_swarm_is_never_drawn_in_full);
  g_test_add_func ("/view/picture-that-would-freeze-the-window-is-thinned",
                   test_picture_that_would_freeze_the_window_is_thinned);
  g_test_add_func ("/view/thinning-keeps-its-share-of-the-shapes", test_thinning_keeps_its_share_of_the_shapes);
  g_test_add_func ("/view/a-route-is-picked-by-its-line", test_a_route_is_picked_by_its_line);
  return g_test_run ();
}
