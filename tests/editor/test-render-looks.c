/* Glow, smoke, billboards, trails, shadows, and the order in which things blend. */

#include "pictures.h"
#include "render/instances.h"

#define QUAD(id, z, material, color)                                                                                   \
  "{ 'id': '" id "', 'type': 'prop', 'shape': 'quad', 'position': [0, 0, " z "], 'scale': [4, 4, 1],"                  \
  "  'material': '" material "', 'color': '" color "' }"

static const MayflyPicture dark = { .plain = TRUE, .dark = TRUE };

static void
test_unlit_is_its_own_colour_from_both_sides (void)
{
  for (int back = 0; back < 2; back++)
    {
      MayflyCamera camera = { .yaw = 180 * back, .orthographic = TRUE };
      g_autofree Image *image =
          draw (QUAD ("a", "0", "unlit", "#c04080"), 0, (MayflyPicture){ .plain = TRUE, .camera = &camera }, 40);

      g_assert_cmpint (contrast (pixel_at (image, 1.9f, 1.9f), (Pixel){ 0x80, 0x40, 0xc0 }), <=, 3);
    }
}

static void
test_glow_adds_and_smoke_covers (void)
{
  g_autofree Image *glow =
      draw (QUAD ("a", "0", "glow", "#800000") "," QUAD ("b", "1", "glow", "#008000"), 0, dark, 40);
  g_autofree Image *smoke =
      draw (QUAD ("a", "0", "smoke", "#ff0000") "," QUAD ("b", "1", "smoke", "#00ff00"), 0, dark, 40);

  g_assert_cmpint (pixel_at (glow, 0, 0).red, >=, glow->pixels[0][0].red + 0x80);
  g_assert_cmpint (pixel_at (glow, 0, 0).green, >=, glow->pixels[0][0].green + 0x80);
  g_assert_cmpint (contrast (pixel_at (smoke, 0, 0), (Pixel){ .green = 255 }), <=, 3);
}

static void
test_spots_are_soft_and_round (void)
{
  g_autofree Image *image = draw (QUAD ("a", "0", "smoke", "#ff0000"), 0, dark, 40);

  for (int step = 1; step <= 6; step++)
    {
      float x = 0.25f * step;

      g_assert_cmpint (pixel_at (image, x + 0.25f, 0).red, <, pixel_at (image, x, 0).red);
      g_assert_cmpint (contrast (pixel_at (image, x, 0), pixel_at (image, 0.6f * x, 0.8f * x)), <, 12);
    }
  g_assert_cmpint (contrast (pixel_at (image, 1.6f, 1.6f), image->pixels[0][0]), ==, 0);
}

static void
test_any_glow_or_smoke_shows_in_both_themes (void)
{
  static const char *const spots[] = {
    QUAD ("a", "0", "glow", "#ffffff"),  QUAD ("a", "0", "glow", "#ffff40"),  QUAD ("a", "0", "glow", "#2040ff"),
    QUAD ("a", "0", "smoke", "#eef1f5"), QUAD ("a", "0", "smoke", "#191b22"),
  };

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (spots); i++)
    {
      g_autofree Image *image = draw (spots[i / 2], 0, (MayflyPicture){ .plain = TRUE, .dark = i % 2 }, 40);

      g_assert_cmpint (contrast (pixel_at (image, 1, 0), image->pixels[0][0]), >, 24);
    }
}

static void
test_black_glow_is_nothing_in_both_themes (void)
{
  for (int is_dark = 0; is_dark < 2; is_dark++)
    {
      g_autofree Image *image =
          draw (QUAD ("a", "0", "glow", "#000000"), 0, (MayflyPicture){ .plain = TRUE, .dark = is_dark }, 40);

      g_assert_cmpint (contrast (pixel_at (image, 0, 0), image->pixels[0][0]), <=, 3);
    }
}

/* The gap between them is a thousandth of the depth of the scene, and they are of two kinds. */
static void
test_blending_goes_back_to_front_across_zones (void)
{
  for (int side = -1; side <= 1; side += 2)
    {
      g_autofree char *nodes = g_strdup_printf (
          "{ 'id': 'a', 'type': 'prop', 'shape': 'cube', 'material': 'smoke', 'color': '#ff0000', 'position': [0, 0, "
          "%d] }," QUAD ("b", "0", "smoke", "#00ff00") "," QUAD ("far", "-999", "smoke", "#0000ff"),
          side);
      g_autofree Image *image = draw (nodes, 0, dark, 20);

      g_assert_cmpint (hue_of (pixel_at (image, 0, 0)), ==, side > 0 ? 'r' : 'g');
    }
}

static void
test_billboards_face_every_viewer_with_their_proportions (void)
{
  g_autofree char *nodes = one_shape ("quad", ", 'materials': ['unlit'], 'orientation': 'camera', 'angle': 90,"
                                              "'proportions': [3, 0.5, 1]");

  for (int turn = 0; turn < 3; turn++)
    {
      MayflyCamera camera = { .yaw = 70 * turn, .pitch = 40 * turn, .orthographic = TRUE };
      g_autofree Image *image = draw (nodes, 1, (MayflyPicture){ .plain = TRUE, .camera = &camera }, 40);

      g_assert_cmpfloat_with_epsilon (covered_area (image), 1.5, 0.05);
      g_assert_cmpint (hue_of (image->pixels[SIDE / 2 - 55][SIDE / 2]), ==, 'r');
    }
}

static void
test_thin_spark_does_not_fall_between_pixels (void)
{
  g_autofree char *nodes =
      one_shape ("cube", ", 'materials': ['glow'], 'orientation': 'zone', 'proportions': [4, 0.004, 0.004]");
  g_autofree Image *image = draw (nodes, 1, (MayflyPicture){ .plain = TRUE, .dark = TRUE, .draft = TRUE }, 40);

  for (int x = 25; x < SIDE - 25; x++)
    g_assert_cmpint (MAX (image->pixels[SIDE / 2][x].red, image->pixels[SIDE / 2 - 1][x].red), >,
                     image->pixels[0][0].red + 15);
}

/* In the second since its birth it has flown from y = -2 to y = 2, and its trail is of the last three quarters. */
static void
test_trail_narrows_and_fades_along_the_path (void)
{
  g_autofree Image *image =
      draw ("{ 'id': 'zone', 'type': 'box_zone', 'position': [0, -2, 0], 'scale': [0, 0, 0], 'rate': 0.5, 'spawn': {"
            "  'shapes': ['sphere'], 'materials': ['unlit'], 'size': 0.4, 'direction': 'up', 'speed': 4,"
            "  'color': { 'hue': 0, 'saturation': 1, 'value': 1 }, 'trail': { 'seconds': 0.75, 'width': 3 } } }",
            3, dark, 40);
  Pixel none = image->pixels[0][0];

  g_assert_cmpint (pixel_at (image, 0, 1.5f).red, >, pixel_at (image, 0, 0.5f).red + 40);
  g_assert_cmpint (pixel_at (image, 0, 0.5f).red, >, pixel_at (image, 0, -0.5f).red + 40);
  g_assert_cmpint (pixel_at (image, 0, -0.5f).red, >, none.red + 15);
  g_assert_cmpint (contrast (pixel_at (image, 0, -1.2f), none), ==, 0);
  g_assert_cmpint (hue_of (pixel_at (image, 0.45f, 1.6f)), ==, 'r');
  g_assert_cmpint (contrast (pixel_at (image, 0.45f, 0), none), ==, 0);
}

/* How much darker it is straight below a ball at that height than beside it. */
static int
measure_shadow (int height, const char *material, const char *floor, int crowd)
{
  g_autofree char *nodes =
      g_strdup_printf ("{ 'id': 'zone', 'type': 'box_zone', 'position': [0.5, %d, 0.5], 'scale': [0, 0, 0], 'rate': 1,"
                       "  'spawn': { 'shapes': ['sphere'], 'materials': ['%s'] } },"
                       "{ 'id': 'crowd', 'type': 'box_zone', 'position': [1000, 0, 0], 'rate': %d } %s",
                       height, material, crowd, floor);
  MayflyCamera camera = { .pitch = 30, .orthographic = TRUE };
  g_autofree Image *image = draw (nodes, 1, (MayflyPicture){ .camera = &camera, .draft = TRUE }, 40);
  graphene_point_t below = on_screen (&image->view, vec (0.55f, 0, 0.55f)),
                   beside = on_screen (&image->view, vec (-1.45f, 0, 0.55f));

  return image->pixels[(int) beside.y][(int) beside.x].green - image->pixels[(int) below.y][(int) below.x].green;
}

static void
test_shadows_tell_height_and_give_way (void)
{
  static const char slab[] =
      ", { 'id': 'floor', 'type': 'prop', 'position': [0, -0.5, 0], 'scale': [9, 1, 9], 'color': '#ffffff' }";

  g_assert_cmpint (measure_shadow (1, "matte", "", 0), >, measure_shadow (4, "matte", "", 0) + 8);
  g_assert_cmpint (measure_shadow (4, "matte", "", 0), >, 15);
  g_assert_cmpint (measure_shadow (2, "matte", slab, 0), >, 25);
  g_assert_cmpint (abs (measure_shadow (-2, "matte", "", 0)), <, 3);
  g_assert_cmpint (abs (measure_shadow (2, "glow", "", 0)), <, 3);
  g_assert_cmpint (abs (measure_shadow (2, "matte", "", 10000)), <, 3);
}

static void
test_mixed_spots_are_one_draw_and_many_kinds_are_few (void)
{
  static const char *const spawns[] = { "'shapes': ['quad'], 'materials': ['glow', 'smoke']",
                                        "'shapes': ['quad', 'cube', 'cone'], 'materials': ['smoke']" };

  for (gsize i = 0; i < G_N_ELEMENTS (spawns); i++)
    {
      g_autofree char *nodes = g_strdup_printf (
          "{ 'id': 'a', 'type': 'box_zone', 'scale': [4, 4, 4], 'rate': 5000, 'spawn': { %s } }", spawns[i]);
      g_autoptr (MayflyFrame) frame = frame_of_nodes (nodes, 1);
      MayflyScene scene = mayfly_scene_of_frame (frame, FALSE);
      MayflyCamera camera = front_camera ();
      MayflyView view = mayfly_view_new (&camera, SIDE, SIDE);
      MayflyInstances instances;

      scene.draft = TRUE;
      mayfly_instances_init (&instances);
      mayfly_instances_gather (&instances, &scene, &(MayflyLens){ &view, 1, 64 });
      g_assert_cmpuint (instances.instances->len, ==, 5000);
      g_assert_cmpuint (instances.batches->len, <=, i == 0 ? 1 : 200);
      /* Out of order by no more than a slice of the 4 m. */
      for (guint j = 1; j < instances.instances->len; j++)
        g_assert_cmpfloat (g_array_index (instances.instances, MayflyInstance, j).rows[2][3], >,
                           g_array_index (instances.instances, MayflyInstance, j - 1).rows[2][3]
                               - (i == 0 ? 1e-4 : 0.15));
      mayfly_instances_clear (&instances);
    }
}

/* Wherever a ray is said to hit, the picture shows the shape, and nowhere else. */
static void
test_new_shapes_are_hit_where_they_are_drawn (void)
{
  static const char *const shapes[] = { "quad", "cylinder", "cone" };

  for (gsize i = 0; i < 4 * G_N_ELEMENTS (shapes); i++)
    {
      g_autofree char *nodes =
          g_strdup_printf ("{ 'id': 'a', 'type': 'prop', 'shape': '%s', 'color': '#ff0000' }", shapes[i % 3]);
      MayflyCamera camera = { .yaw = 25, .pitch = (float[]){ -75, -20, 35, 80 }[i % 4] };
      g_autofree Image *image = draw (nodes, 0, (MayflyPicture){ .plain = TRUE, .camera = &camera }, 110);
      MayflyAffine world = mayfly_affine_identity ();
      int hits = 0, wrong = 0;

      for (int y = 0; y < SIDE; y += 2)
        for (int x = 0; x < SIDE; x += 2)
          {
            MayflyRay ray = mayfly_view_ray (&image->view, GRAPHENE_POINT_INIT (x + 0.5f, y + 0.5f));
            gboolean hit =
                mayfly_model_hit (mayfly_model_get_built_in (MF_SHAPE_QUAD + i % 3), &world, &image->view, ray)
                < INFINITY;

            hits += hit;
            wrong += hit != (contrast (image->pixels[y][x], image->pixels[0][0]) > 250);
          }
      g_assert_cmpint (hits, >, 300);
      g_assert_cmpint (wrong, <, 40);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/render-looks/unlit-is-its-own-colour-from-both-sides",
                   test_unlit_is_its_own_colour_from_both_sides);
  g_test_add_func ("/render-looks/glow-adds-and-smoke-covers", test_glow_adds_and_smoke_covers);
  g_test_add_func ("/render-looks/spots-are-soft-and-round", test_spots_are_soft_and_round);
  g_test_add_func ("/render-looks/any-glow-or-smoke-shows-in-both-themes", test_any_glow_or_smoke_shows_in_both_themes);
  g_test_add_func ("/render-looks/black-glow-is-nothing-in-both-themes", test_black_glow_is_nothing_in_both_themes);
  g_test_add_func ("/render-looks/blending-goes-back-to-front-across-zones",
                   test_blending_goes_back_to_front_across_zones);
  g_test_add_func ("/render-looks/billboards-face-every-viewer-with-their-proportions",
                   test_billboards_face_every_viewer_with_their_proportions);
  g_test_add_func ("/render-looks/thin-spark-does-not-fall-between-pixels",
                   test_thin_spark_does_not_fall_between_pixels);
  g_test_add_func ("/render-looks/trail-narrows-and-fades-along-the-path", test_trail_narrows_and_fades_along_the_path);
  g_test_add_func ("/render-looks/shadows-tell-height-and-give-way", test_shadows_tell_height_and_give_way);
  g_test_add_func ("/render-looks/mixed-spots-are-one-draw-and-many-kinds-are-few",
                   test_mixed_spots_are_one_draw_and_many_kinds_are_few);
  g_test_add_func ("/render-looks/new-shapes-are-hit-where-they-are-drawn",
                   test_new_shapes_are_hit_where_they_are_drawn);
  return g_test_run ();
}
