/* What is read from a glTF model, and how it is drawn. Every model here is written by the test. */

#include "assets/asset.h"
#include "models.h"
#include "pictures.h"
#include "render/instances.h"

#define UNLIT "'extensions': { 'KHR_materials_unlit': {} }"
#define TEXTURED(more) UNLIT ", 'pbrMetallicRoughness': { 'baseColorTexture': { 'index': 0 " more " } }"
#define WITH_IMAGE(image) ", 'textures': [{ 'source': 0 }], 'images': [{ " image " }]"
#define WITH_QUARTERS WITH_IMAGE ("'uri': 'data:image/png;base64," QUARTERS_BASE64 "'")
#define PROP(more) "'nodes': [{ 'id': 'a', 'type': 'prop', 'shape': 'a:b' " more " }]"
#define ENTRY(file, more) "'models': [{ 'name': 'a:b', 'file': '" file "' " more " }], "

static MayflyFrame *
load_frame (Scratch *scratch, const char *members, double seconds)
{
  g_autoptr (MfLevel) level = mf_level_load (scratch_write_level (scratch, "a.level.json", members), NULL, NULL);
  g_autoptr (MfSim) sim = mf_sim_new (level, NULL);

  mf_sim_run_to (sim, mf_level_tick_at (level, seconds));
  return mayfly_frame_new (sim, 1);
}

static Image *
draw_level (Scratch *scratch, const char *members, double seconds)
{
  g_autoptr (MayflyFrame) frame = load_frame (scratch, members, seconds);

  return draw_frame (frame, (MayflyPicture){ .plain = TRUE, .dark = TRUE }, 40);
}

/* The hues of the quarters of a square of side 2, in reading order: 'w' is white, and '.' the background. */
static void
assert_quarters (Scratch *scratch, const char *members, double seconds, const char *expected)
{
  g_autofree Image *image = draw_level (scratch, members, seconds);
  char seen[5] = "";

  for (int i = 0; i < 4; i++)
    {
      Pixel pixel = pixel_at (image, i % 2 ? 0.6f : -0.6f, i < 2 ? 0.4f : -0.4f);

      seen[i] = contrast (pixel, image->pixels[0][0]) < 5        ? '.'
                : contrast (pixel, (Pixel){ 255, 255, 255 }) < 9 ? 'w'
                                                                 : hue_of (pixel);
    }
  g_assert_cmpstr (seen, ==, expected);
}

static void
assert_model (Scratch *scratch, ModelData *model, const char *members, const char *expected)
{
  g_autofree char *all = g_strconcat (members, ", 'materials': [{ " UNLIT " }]", NULL);

  model_save (model, scratch, "a.glb", all);
  assert_quarters (scratch, ENTRY ("a.glb", "") PROP (""), 0, expected);
}

static void
test_every_way_to_list_triangles (void)
{
  static const char *const primitives[] = {
    ONE_PRIMITIVE ("'material': 0, " SQUARE),
    ONE_PRIMITIVE ("'material': 0, 'attributes': { 'POSITION': 0 }, 'indices': 3"),
    ONE_PRIMITIVE ("'material': 0, 'attributes': { 'POSITION': 0 }, 'mode': 5"),
    ONE_PRIMITIVE ("'material': 0, 'attributes': { 'POSITION': 0 }, 'indices': 4, 'mode': 6"),
    ONE_PRIMITIVE ("'material': 0, 'attributes': { 'POSITION': 5 }, 'indices': 1"),
    ONE_PRIMITIVE ("'material': 0, 'attributes': { 'POSITION': 6 }, 'indices': 1"),
  };
  g_autoptr (Scratch) scratch = scratch_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (primitives); i++)
    {
      ModelData model = { 0 };

      model_add_square (&model);
      model_add (&model, "SCALAR", UNSIGNED_BYTES, guint8, 0, 1, 2, 2, 1, 3);
      model_add (&model, "SCALAR", UNSIGNED_INTS, guint32, 0, 1, 3, 2);
      model_add_raw (&model, (float[]){ 9, -1, -1, 0, 9, 1, -1, 0, 9, -1, 1, 0, 9, 1, 1, 0 }, 64,
                     "'type': 'VEC3', 'componentType': 5126, 'count': 4, 'byteOffset': 4", "'byteStride': 16");
      /* Its first two corners are in one place, until the sparse part gives them those of accessor 0. */
      model_add_raw (&model, (float[]){ 0, 1, 0, 0, 1, 0, -1, 1, 0, 1, 1, 0 }, 48,
                     "'type': 'VEC3', 'componentType': 5126, 'count': 4, 'sparse': { 'count': 2,"
                     "  'indices': { 'bufferView': 3, 'componentType': 5121 }, 'values': { 'bufferView': 0 } }",
                     NULL);
      assert_model (scratch, &model, primitives[i], "wwww");
    }
}

#define SQUARE_MESH "'meshes': [{ 'primitives': [{ 'material': 0, " SQUARE " }] }], "

static void
test_default_scene_is_placed_by_its_nodes (void)
{
  static const struct
  {
    const char *members, *expected;
  } scenes[] = {
    /* The parent turns +X to +Y. */
    { SQUARE_MESH "'scene': 1, 'scenes': [{ 'nodes': [2] }, { 'nodes': [0] }], 'nodes': ["
                  "{ 'rotation': [0, 0, 0.70711, 0.70711], 'children': [1] },"
                  "{ 'mesh': 0, 'translation': [0.5, 0.5, 0], 'scale': [0.5, 0.5, 1] }, { 'mesh': 0 }]",
      "w..." },
    { SQUARE_MESH "'scenes': [{ 'nodes': [0, 1] }], 'nodes': [{ 'mesh': 0, 'translation': [1, 1, 0] },"
                  "{ 'mesh': 0, 'matrix': [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, -1, 0, 1] }]",
      ".ww." },
    { SQUARE_MESH "'nodes': [{ 'mesh': 0, 'rotation': [0, 1, 0, 0] }]", "...." },
    /* A skin takes the place of its node's transform. */
    { "'meshes': [{ 'primitives': [{ 'material': 0, 'attributes': { 'POSITION': 0, 'JOINTS_0': 3, 'WEIGHTS_0': 4 },"
      "  'indices': 1 }] }], 'skins': [{ 'joints': [1] }],"
      "'nodes': [{ 'mesh': 0, 'skin': 0, 'translation': [9, 0, 0] }, { 'translation': [0, -1, 0] }]",
      "..ww" },
  };
  g_autoptr (Scratch) scratch = scratch_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (scenes); i++)
    {
      ModelData model = { 0 };

      model_add_square (&model);
      model_add (&model, "VEC4", UNSIGNED_BYTES, guint8, [15] = 0);
      model_add (&model, "VEC4", FLOATS, float, [0] = 1, [4] = 1, [8] = 1, [12] = 1, [15] = 0);
      assert_model (scratch, &model, scenes[i].members, scenes[i].expected);
    }
}

static void
test_materials_of_a_model (void)
{
  static const struct
  {
    const char *material, *more, *expected;
  } materials[] = {
    { TEXTURED (""), WITH_QUARTERS, "rgbw" },
    { TEXTURED (""), WITH_IMAGE ("'uri': 'l%27%C3%A9t%C3%A9/a%20+.png'"), "rgbw" },
    { TEXTURED ("") ", 'alphaMode': 'MASK'", WITH_QUARTERS, "rgb." },
    { TEXTURED ("") ", 'alphaMode': 'MASK', 'alphaCutoff': 0", WITH_QUARTERS, "rgbw" },
    { TEXTURED ("") ", 'alphaMode': 'BLEND'", WITH_QUARTERS, "rgb." },
    { TEXTURED (", 'extensions': { 'KHR_texture_transform': { 'offset': [0.5, 0] } }"), WITH_QUARTERS, "grwb" },
    { TEXTURED (", 'extensions': { 'KHR_texture_transform': { 'scale': [1, 0.5] } }"), WITH_QUARTERS, "rgrg" },
    /* Coordinates turn anticlockwise about the top left, so the picture turns clockwise. */
    { TEXTURED (", 'extensions': { 'KHR_texture_transform': { 'rotation': 1.5708 } }"), WITH_QUARTERS, "brwg" },
    { UNLIT ", 'pbrMetallicRoughness': { 'baseColorFactor': [0, 0, 1, 0] }", "", "bbbb" },
    { "'pbrMetallicRoughness': { 'baseColorFactor': [0, 1, 0, 1] }", "", "gggg" },
  };
  g_autoptr (Scratch) scratch = scratch_new ();

  picture_save_quarters (scratch, "l'été/a +.png");
  for (gsize i = 0; i < G_N_ELEMENTS (materials); i++)
    {
      model_save_square (scratch, "é a.gltf", materials[i].material, materials[i].more);
      assert_quarters (scratch, ENTRY ("é a.gltf", "") PROP (""), 0, materials[i].expected);
    }
}

static void
test_embedded_picture_and_vertex_colours (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (GBytes) png = picture_new_quarters ();
  ModelData model = { 0 };

  model_add_square (&model);
  model_add_array (&model, "SCALAR", UNSIGNED_BYTES, g_bytes_get_data (png, NULL), g_bytes_get_size (png));
  model_add_raw (&model, (guint8[]){ 0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255 }, 16,
                 "'type': 'VEC4', 'componentType': 5121, 'count': 4, 'normalized': true", NULL);
  model_save (
      &model, scratch, "a.glb",
      ONE_PRIMITIVE ("'material': 0, 'attributes': { 'POSITION': 0, 'TEXCOORD_0': 2, 'COLOR_0': 4 }, "
                     "'indices': 1") ", 'materials': [{ " TEXTURED ("") " }]" WITH_IMAGE ("'bufferView': 3, "
                                                                                          "'mimeType': 'image/png'"));
  assert_quarters (scratch, ENTRY ("a.glb", "") PROP (""), 0, "-g-g");
}

static void
test_props_mirror_turn_scale_and_tint (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();

  model_save_square (scratch, "a.glb", TEXTURED (""), WITH_QUARTERS);
  model_save_square (scratch, "two.glb", TEXTURED ("") ", 'doubleSided': true", WITH_QUARTERS);
  assert_quarters (scratch, ENTRY ("a.glb", "") PROP (", 'scale': [-1, 1, 1]"), 0, "grwb");
  assert_quarters (scratch, ENTRY ("a.glb", "") PROP (", 'rotation': [0, 180, 0]"), 0, "....");
  assert_quarters (scratch, ENTRY ("two.glb", "") PROP (", 'rotation': [0, 180, 0]"), 0, "grwb");
  assert_quarters (scratch, ENTRY ("a.glb", ", 'scale': 0.5") PROP (""), 0, "....");
  assert_quarters (scratch, ENTRY ("a.glb", "") PROP (", 'color': '#0000ff'"), 0, "rgbw");
  assert_quarters (scratch, ENTRY ("a.glb", ", 'tint': true") PROP (", 'color': '#0000ff'"), 0, "--bb");
}

#define PICTURE(more)                                                                                                  \
  "'materials': [{ 'name': 'a:m', 'texture': 'q.png' " more " }], 'nodes': [{ 'id': 'a', 'type': 'box_zone',"          \
  "  'scale': [0, 0, 0], 'rate': 0.1, 'spawn': { 'shapes': ['quad'], 'materials': ['a:m'], 'size': 2,"                 \
  "  'orientation': 'camera', 'color': { 'saturation': 0, 'value': 1 }, 'lifecycle': { 'adult': 4 } } }]"

static void
test_flipbook_plays_once_row_by_row (void)
{
  static const char *const frames[] = { "rrrr", "gggg", "bbbb", "...." };
  g_autoptr (Scratch) scratch = scratch_new ();

  picture_save_quarters (scratch, "q.png");
  assert_quarters (scratch, PICTURE (""), 11, "rgb.");
  assert_quarters (scratch, PICTURE (", 'blend': 'opaque'"), 11, "rgbw");
  assert_quarters (scratch, PICTURE (", 'frames': [2, 1]"), 13, "gg..");
  for (int frame = 0; frame < 4; frame++)
    assert_quarters (scratch, PICTURE (", 'frames': [2, 2]"), 10.5 + frame, frames[frame]);
}

static void
test_placeholders_stand_for_what_cannot_be_read (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autofree Image *unnamed = draw_level (scratch, PROP (""), 0);

  scratch_write (scratch, "a.glb", "glTF");
  scratch_write (scratch, "q.png", "PNG");

  g_autofree Image *damaged = draw_level (scratch, ENTRY ("a.glb", "") PROP (""), 0);
  g_autofree Image *chequer = draw_level (scratch, PICTURE (""), 11);

  g_assert_cmpmem (damaged->pixels, sizeof damaged->pixels, unnamed->pixels, sizeof unnamed->pixels);
  g_assert_cmpint (contrast (pixel_at (chequer, 0.25f, 0.25f), pixel_at (chequer, 0.75f, 0.25f)), >, 200);
}

static void
test_vertex_at_no_place_is_a_cause (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  ModelData model = { 0 };

  model_add (&model, "VEC3", FLOATS, float, 0, 0, 0, 1, 0, 0, 0, NAN, 0);
  model_save (&model, scratch, "a.glb", ONE_PRIMITIVE ("'attributes': { 'POSITION': 0 }"));

  g_autoptr (MayflyAsset) asset = mayfly_asset_get (MF_ASSET_MODEL, scratch->folder, "a.glb");
  g_autoptr (MayflyContent) content = mayfly_asset_load (asset);

  g_assert_null (content->mesh);
  assert_contains (content->cause, "no finite place");
}

/* Returns: the triangles drawn, and in @draws the batches */
static guint
count_triangles (const MayflyFrame *frame, const MayflyLooks *looks, float distance, gboolean draft, guint *draws)
{
  MayflyCamera camera = { .pitch = 60, .distance = distance, .orthographic = TRUE };
  MayflyView view = mayfly_view_new (&camera, 1000, 1000);
  MayflyScene scene = mayfly_scene_of_frame (frame, FALSE);
  MayflyInstances instances;
  guint triangles = 0;

  scene.looks = looks;
  scene.draft = draft;
  mayfly_instances_init (&instances);
  mayfly_instances_gather (&instances, &scene, &(MayflyLens){ &view, 1, 64 });
  g_assert_cmpuint (instances.instances->len, ==, MAX (frame->poses.count, 1));
  *draws = instances.batches->len;
  for (const MayflyBatch *batch = (MayflyBatch *) instances.batches->data;
       batch < (MayflyBatch *) instances.batches->data + *draws; batch++)
    triangles +=
        batch->detail == MAYFLY_DETAIL_DOT ? 0 : batch->count * batch->group.model->mesh->triangles[batch->detail];
  mayfly_instances_clear (&instances);
  return triangles;
}

static void
test_crowd_is_one_draw_whose_detail_falls (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  ModelData model = { 0 };
  guint draws, last = G_MAXUINT;

  model_add_ground (&model, 16);
  model_save (&model, scratch, "a.glb", ONE_PRIMITIVE (GROUND));

  g_autoptr (MayflyFrame) frame = load_frame (
      scratch,
      ENTRY ("a.glb", "") "'nodes': [{ 'id': 'z', 'type': 'box_zone', 'rate': 10000, 'spawn': { 'shapes': ['a:b'] } }]",
      1);
  g_autoptr (MayflyLooks) looks = mayfly_looks_load (frame->level);

  g_assert_cmpuint (count_triangles (frame, looks, 5, FALSE, &draws), ==, 10000 * 512);
  for (int distance = 5; distance <= 5000; distance *= distance == 5 ? 40 : 25)
    {
      guint triangles = count_triangles (frame, looks, distance, FALSE, &draws);

      g_assert_cmpuint (draws, ==, 1);
      g_assert_cmpuint (triangles, <, last / 4);
      last = triangles;
    }
}

static void
test_large_map_is_light_in_a_draft_and_hit_exactly (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  ModelData model = { 0 };
  guint draws;

  model_add_ground (&model, 300);
  model_save (&model, scratch, "a.glb", ONE_PRIMITIVE (GROUND));

  g_autoptr (MayflyFrame) frame = load_frame (scratch, ENTRY ("a.glb", ", 'scale': 10") PROP (""), 0);
  g_autoptr (MayflyLooks) looks = mayfly_looks_load (frame->level);
  MayflyCamera camera = front_camera ();
  MayflyView view = mayfly_view_new (&camera, SIDE, SIDE);
  MayflyAffine world = mayfly_affine_identity ();

  g_assert_cmpuint (count_triangles (frame, looks, 3, FALSE, &draws), ==, 180000);
  g_assert_cmpuint (count_triangles (frame, looks, 3, TRUE, &draws), <=, 120000);
  for (int i = 0; i < 200; i++)
    {
      float u = g_test_rand_double_range (-1, 1), v = g_test_rand_double_range (-1, 1);
      const MayflyModel *map = mayfly_looks_get_model (looks, frame->nodes[0].shape);

      g_assert_cmpfloat_with_epsilon (
          mayfly_model_hit (map, &world, &view, (MayflyRay){ vec (10 * u, 5, 10 * v), vec (0, -1, 0) }),
          5 - 5 * u * v * (1 - u * u) * (1 - v * v), 0.001);
      g_assert_true (
          isinf (mayfly_model_hit (map, &world, &view, (MayflyRay){ vec (10 * u, -5, 10 * v), vec (0, 1, 0) })));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/models/every-way-to-list-triangles", test_every_way_to_list_triangles);
  g_test_add_func ("/models/default-scene-is-placed-by-its-nodes", test_default_scene_is_placed_by_its_nodes);
  g_test_add_func ("/models/materials-of-a-model", test_materials_of_a_model);
  g_test_add_func ("/models/embedded-picture-and-vertex-colours", test_embedded_picture_and_vertex_colours);
  g_test_add_func ("/models/props-mirror-turn-scale-and-tint", test_props_mirror_turn_scale_and_tint);
  g_test_add_func ("/models/flipbook-plays-once-row-by-row", test_flipbook_plays_once_row_by_row);
  g_test_add_func ("/models/placeholders-stand-for-what-cannot-be-read",
                   test_placeholders_stand_for_what_cannot_be_read);
  g_test_add_func ("/models/vertex-at-no-place-is-a-cause", test_vertex_at_no_place_is_a_cause);
  g_test_add_func ("/models/crowd-is-one-draw-whose-detail-falls", test_crowd_is_one_draw_whose_detail_falls);
  g_test_add_func ("/models/large-map-is-light-in-a-draft-and-hit-exactly",
                   test_large_map_is_light_in_a_draft_and_hit_exactly);
  return g_test_run ();
}
