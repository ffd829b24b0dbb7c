/* What the renderer draws, read back from pictures made without a display. */

#include "pictures.h"

static void
test_models_have_their_sizes (void)
{
  const struct
  {
    const char *shape;
    double area;
  } models[] = {
    { "cube", 1 },
    { "sphere", G_PI / 4 },
    { "capsule", 1 + G_PI / 4 },
    { "capsule_cross", 1 + G_PI / 2 },
    { "cube_cluster", 2 * G_SQRT2 - 1 },
    { "quad", 1 },
    { "cylinder", 1 },
    { "cone", 0.5 },
    { "mygame:loot", 2 * 0.65 * 0.65 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (models); i++)
    {
      g_autofree char *nodes =
          g_strdup_printf ("{ 'id': 'a', 'type': 'prop', 'shape': '%s', 'color': '#ff0000' }", models[i].shape);
      g_autofree Image *image = draw (nodes, 0, (MayflyPicture){ .plain = TRUE }, 80);

      /* Bevels take a little off the corners. */
      g_assert_cmpfloat_with_epsilon (covered_area (image) / models[i].area, 0.97, 0.05);
    }
}

/* Of four by four pixels. */
static Pixel
average (const Image *image, int x, int y)
{
  int red = 0, green = 0, blue = 0;

  for (int i = 0; i < 16; i++)
    {
      Pixel pixel = image->pixels[y + i / 4][x + i % 4];

      red += pixel.red;
      green += pixel.green;
      blue += pixel.blue;
    }
  return (Pixel){ blue / 16, green / 16, red / 16, 255 };
}

static void
test_small_shapes_look_like_large_ones (void)
{
  static const char *const shapes[] = { "cube",          "sphere",       "capsule",    "cube_sphere",
                                        "capsule_cross", "cube_cluster", "mygame:loot" };

  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      g_autofree char *nodes = one_shape (shapes[i], "");
      g_autofree Image *mesh = draw (nodes, 1, (MayflyPicture){ .plain = TRUE, .draft = TRUE }, 88);
      g_autofree Image *sprite = draw (nodes, 1, (MayflyPicture){ .plain = TRUE, .draft = TRUE }, 22);
      int different = 0, covered = 0;

      for (int y = 0; y < SIDE / 4; y++)
        for (int x = 0; x < SIDE / 4; x++)
          {
            Pixel large = average (mesh, 4 * x, 4 * y), small = sprite->pixels[y + SIDE * 3 / 8][x + SIDE * 3 / 8];

            covered += hue_of (large) == 'r';
            different += contrast (large, small) > 45;
          }
      g_assert_cmpint (covered, >, 200);
      /* Sprites have no bevels, so cubes differ along their edges. */
      g_assert_cmpint (different, <, covered * (strstr (shapes[i], "cube") != NULL ? 0.3 : 0.14));
    }
}

static void
test_near_hides_far_and_up_is_up (void)
{
  g_autofree Image *image =
      draw_plain ("{ 'id': 'near', 'type': 'prop', 'position': [0, 0, 2], 'color': '#00ff00' },"
                  "{ 'id': 'far', 'type': 'prop', 'scale': [-2, 2, 2], 'color': '#ff0000' },"
                  "{ 'id': 'top-right', 'type': 'prop', 'position': [1.8, 1.8, 0], 'color': '#0000ff' },"
                  "{ 'id': 'off', 'type': 'prop', 'position': [-1.8, 1.8, 0], 'color': '#0000ff', 'enabled': false }",
                  0);

  g_assert_cmpint (hue_of (pixel_at (image, 0, 0)), ==, 'g');
  g_assert_cmpint (hue_of (pixel_at (image, 0.8f, 0)), ==, 'r');
  g_assert_cmpint (hue_of (pixel_at (image, 1.8f, 1.8f)), ==, 'b');
  g_assert_cmpint (hue_of (pixel_at (image, -1.8f, 1.8f)), ==, '-');
}

static void
test_props_move_and_change_colour (void)
{
  static const char nodes[] =
      "{ 'id': 'door', 'type': 'prop', 'color': '#ff0000', 'use': { 'on': [{ 'time': 1 }], 'start': [{"
      "  'movement': { 'by': [2, 0, 0], 'duration': 1 }, 'animation': { 'color_to': '#0000ff', 'duration': 1 } }] } }";
  g_autofree Image *before = draw_plain (nodes, 0), *after = draw_plain (nodes, 3);

  g_assert_cmpint (hue_of (pixel_at (before, 0, 0)), ==, 'r');
  g_assert_cmpint (hue_of (pixel_at (after, 0, 0)), ==, '-');
  g_assert_cmpint (hue_of (pixel_at (after, 2, 0)), ==, 'b');
}

static void
test_each_part_has_its_own_colour (void)
{
  static const char nodes[] = "{ 'id': 'zone', 'type': 'box_zone', 'scale': [0, 0, 0], 'rate': 1, 'spawn': {"
                              "  'shapes': ['capsule_cross'], 'color': { 'saturation': 1, 'value': 1 } } }";
  g_autoptr (MayflyFrame) frame = frame_of_nodes (nodes, 1);
  g_autofree Image *image = draw_plain (nodes, 1);

  for (int part = 0; part < 3; part++)
    {
      MfColor color = frame->poses.color[part][0];
      MayflyVec wanted = vec_unit_or (vec (color.red, color.green, color.blue), vec_axis (0));
      int count = 0;

      for (int i = 0; i < SIDE * SIDE; i++)
        {
          Pixel pixel = image->pixels[i / SIDE][i % SIDE];

          count += vec_dot (wanted, vec_unit_or (vec (pixel.red, pixel.green, pixel.blue), vec (0, 0, 0))) > 0.99f;
        }
      g_assert_cmpint (count, >, 200);
    }
}

static void
test_materials_differ (void)
{
  g_autofree Image *image =
      draw_plain ("{ 'id': 'a', 'type': 'prop', 'shape': 'sphere', 'position': [-1.5, 0, 0] },"
                  "{ 'id': 'b', 'type': 'prop', 'shape': 'sphere', 'material': 'shiny' },"
                  "{ 'id': 'c', 'type': 'prop', 'shape': 'sphere', 'position': [1.5, 0, 0], 'material': 'metallic' }",
                  0);

  for (int a = 0; a < 3; a++)
    {
      int most = 0;

      for (int y = 80; y < 120; y++)
        for (int x = 20; x < 60; x++)
          most = MAX (most, contrast (image->pixels[y][x + 60 * a], image->pixels[y][x + 60 * ((a + 1) % 3)]));
      g_assert_cmpint (most, >, 90);
    }
}

static void
test_fading_shape_blends_at_full_size (void)
{
  g_autofree char *fading = one_shape ("sphere", ", 'lifecycle': { 'growing': 1, 'style': 'fade' }");
  g_autofree char *solid = one_shape ("sphere", "");
  g_autofree Image *half = draw_plain (fading, 1.5), *whole = draw_plain (solid, 1.5);

  g_assert_cmpfloat_with_epsilon (pixel_at (half, 0.4f, 0).green,
                                  (pixel_at (whole, 0.4f, 0).green + whole->pixels[0][0].green) / 2.0, 3);
}

static void
test_shapes_can_be_coloured_by_phase_and_zone (void)
{
  g_autofree char *nodes = one_shape ("sphere", ", 'size': 2, 'lifecycle': { 'growing': 0.5 }");
  MayflyPicture by_phase = { .plain = TRUE, .coloring = MAYFLY_COLORING_PHASE };
  g_autofree Image *growing = draw (nodes, 1.4, by_phase, 40), *adult = draw (nodes, 1.9, by_phase, 40);
  g_autofree Image *zones =
      draw ("{ 'id': 'a', 'type': 'box_zone', 'position': [-1, 0, 0], 'scale': [0, 0, 0], 'rate': 1 },"
            "{ 'id': 'b', 'type': 'box_zone', 'position': [1, 0, 0], 'scale': [0, 0, 0], 'rate': 1 }",
            1, (MayflyPicture){ .plain = TRUE, .coloring = MAYFLY_COLORING_ZONE }, 40);

  g_assert_cmpint (hue_of (pixel_at (growing, 0, 0)), ==, 'g');
  g_assert_cmpint (hue_of (pixel_at (adult, 0, 0)), ==, 'b');
  g_assert_cmpint (pixel_at (zones, -1, 0).blue, >, pixel_at (zones, -1, 0).red);
  g_assert_cmpint (pixel_at (zones, 1, 0).red, >, pixel_at (zones, 1, 0).blue);
}

static void
test_black_and_white_shapes_show_in_both_themes (void)
{
  for (int dark = 0; dark < 2; dark++)
    {
      g_autofree char *nodes =
          g_strdup_printf ("{ 'id': 'a', 'type': 'prop', 'shape': 'sphere', 'scale': [4, 4, 4], 'color': '%s' }",
                           dark ? "#000000" : "#ffffff");
      g_autofree Image *image = draw (nodes, 0, (MayflyPicture){ .plain = TRUE, .dark = dark }, 40);

      for (int side = 0; side < 4; side++)
        g_assert_cmpint (contrast (pixel_at (image, side % 2 * (side - 2) * 1.92f, (1 - side % 2) * (side - 1) * 1.92f),
                                   image->pixels[0][0]),
                         >, 24);
    }
}

static void
test_edges_are_smooth_unless_it_is_a_draft (void)
{
  static const char nodes[] =
      "{ 'id': 'a', 'type': 'prop', 'rotation': [0, 0, 10], 'scale': [3, 3, 3], 'color': '#000000' }";

  for (int draft = 0; draft < 2; draft++)
    {
      g_autofree Image *image = draw (nodes, 0, (MayflyPicture){ .plain = TRUE, .draft = draft }, 40);
      int between = 0;

      for (int i = 0; i < SIDE * SIDE; i++)
        between += abs (image->pixels[i / SIDE][i % SIDE].green - 140) < 70;
      g_assert_cmpint (between > 150, ==, !draft);
    }
}

static void
test_small_shapes_are_smooth_in_a_draft_too (void)
{
  g_autofree char *nodes = one_shape ("sphere", "");
  g_autofree Image *image = draw (nodes, 1, (MayflyPicture){ .plain = TRUE, .draft = TRUE }, 40);
  int between = 0;

  /* About half of the 126 pixels on its outline are between a quarter and three quarters covered. */
  for (int i = 0; i < SIDE * SIDE; i++)
    between += abs (image->pixels[i / SIDE][i % SIDE].green - 130) < 55;
  g_assert_cmpint (between, >, 40);
}

static void
test_zones_are_outlined_in_their_colours (void)
{
  g_autofree Image *image = draw ("{ 'id': 'a', 'type': 'box_zone', 'scale': [1.325, 3, 1] },"
                                  "{ 'id': 'b', 'type': 'kill_zone', 'scale': [2.625, 3, 1] },"
                                  "{ 'id': 'c', 'type': 'life_zone', 'scale': [3.325, 3, 1] }",
                                  0, (MayflyPicture){ .dark = TRUE }, 40);
  Pixel spawn = pixel_at (image, 0.6625f, 0.55f), kill = pixel_at (image, 1.3125f, 0.55f);
  Pixel life = pixel_at (image, 1.6625f, 0.55f);

  g_assert_cmpint (MIN (spawn.green, spawn.blue), >, spawn.red + 60);
  g_assert_cmpint (MIN (kill.red, kill.blue), >, kill.green + 60);
  g_assert_cmpint (MIN (life.red, life.green), >, life.blue + 60);
}

static void
test_level_at_the_limits_is_drawn (void)
{
  g_autoptr (MayflyFrame) frame = frame_of_nodes (
      "{ 'id': 'a', 'type': 'sphere_zone', 'position': [1e9, -1e9, 1e9], 'scale': [1e9, 0, -1e9], 'rate': 50,"
      "  'spawn': { 'speed': 1e9, 'size': [0, 1e9] }, 'children': [{ 'id': 'b', 'type': 'prop', 'scale': [1e9, 1e9, "
      "1e9],"
      "  'children': [{ 'id': 'c', 'type': 'kill_zone', 'scale': [1e9, 1e9, 1e9], 'enabled': false }] }] }",
      2);
  g_autoptr (GError) error = NULL;
  g_autoptr (GdkTexture) texture = mayfly_render_frame (frame, &(MayflyPicture){ 1, 300 }, &error);

  g_assert_no_error (error);
  g_assert_cmpint (gdk_texture_get_height (texture), ==, 300);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/render/models-have-their-sizes", test_models_have_their_sizes);
  g_test_add_func ("/render/small-shapes-look-like-large-ones", test_small_shapes_look_like_large_ones);
  g_test_add_func ("/render/near-hides-far-and-up-is-up", test_near_hides_far_and_up_is_up);
  g_test_add_func ("/render/props-move-and-change-colour", test_props_move_and_change_colour);
  g_test_add_func ("/render/each-part-has-its-own-colour", test_each_part_has_its_own_colour);
  g_test_add_func ("/render/materials-differ", test_materials_differ);
  g_test_add_func ("/render/fading-shape-blends-at-full-size", test_fading_shape_blends_at_full_size);
  g_test_add_func ("/render/shapes-can-be-coloured-by-phase-and-zone", test_shapes_can_be_coloured_by_phase_and_zone);
  g_test_add_func ("/render/black-and-white-shapes-show-in-both-themes",
                   test_black_and_white_shapes_show_in_both_themes);
  g_test_add_func ("/render/edges-are-smooth-unless-it-is-a-draft", test_edges_are_smooth_unless_it_is_a_draft);
  g_test_add_func ("/render/small-shapes-are-smooth-in-a-draft-too", test_small_shapes_are_smooth_in_a_draft_too);
  g_test_add_func ("/render/zones-are-outlined-in-their-colours", test_zones_are_outlined_in_their_colours);
  g_test_add_func ("/render/level-at-the-limits-is-drawn", test_level_at_the_limits_is_drawn);
  return g_test_run ();
}
