/* Bakes, read back and compared with what `simulate` prints. tests/bakes/ has Khronos's validator and Blender judge. */

#include "cli-harness.h"
#include "models.h"

#include <json-glib/json-glib.h>
#include <math.h>

#define ZONE(spawn) "{ 'id': 'z', 'type': 'sphere_zone', 'rate': 6, 'spawn': { " spawn " } }"

typedef struct
{
  char *bytes;
  const char *buffer;
  JsonNode *json;
  JsonObject *root;
  CliRun *run;
} Glb;

static void
glb_clear (Glb *glb)
{
  g_free (glb->bytes);
  json_node_unref (glb->json);
  cli_run_free (glb->run);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Glb, glb_clear)

static Glb
bake (Scratch *scratch, const char *level, const char *seconds, const char *fps)
{
  const char *path = scratch_path (scratch, "out.glb");
  Glb glb = { .run = cli_run ("bake", level, "--seconds", seconds, "--fps", fps, "-o", path) };
  guint32 header[5];
  gsize size = 0;

  assert_status (glb.run, 0);
  g_assert_true (g_file_get_contents (path, &glb.bytes, &size, NULL));
  memcpy (header, glb.bytes, sizeof header);
  g_assert_cmpmem (header, 8, "glTF\2\0\0\0", 8);
  g_assert_cmpuint (header[2], ==, size);

  g_autofree char *text = g_strndup (glb.bytes + sizeof header, header[3]);

  glb.json = json_from_string (text, NULL);
  glb.root = json_node_get_object (glb.json);
  glb.buffer = glb.bytes + sizeof header + header[3] + 8;
  return glb;
}

static JsonObject *
get_item (JsonObject *owner, const char *list, gint64 index)
{
  return json_array_get_object_element (json_object_get_array_member (owner, list), index);
}

static JsonObject *
follow (const Glb *glb, JsonObject *object, const char *member, const char *list)
{
  return get_item (glb->root, list, json_object_get_int_member (object, member));
}

static guint
count (JsonObject *owner, const char *list)
{
  return json_object_has_member (owner, list) ? json_array_get_length (json_object_get_array_member (owner, list)) : 0;
}

static double
get_number (JsonObject *owner, const char *list, guint index)
{
  return json_array_get_double_element (json_object_get_array_member (owner, list), index);
}

static const void *
get_data (const Glb *glb, JsonObject *accessor)
{
  return glb->buffer + json_object_get_int_member (follow (glb, accessor, "bufferView", "bufferViews"), "byteOffset");
}

static guint
find_node (const Glb *glb, const char *name)
{
  for (guint node = 0; node < count (glb->root, "nodes"); node++)
    if (g_str_equal (json_object_get_string_member_with_default (get_item (glb->root, "nodes", node), "name", ""),
                     name))
      return node;
  g_error ("There is no node %s", name);
}

/* What a reader shows at the time of a key, or before the first or after the last. */
static double
sample (const Glb *glb, guint node, const char *path, double time, guint axis)
{
  JsonObject *animation = get_item (glb->root, "animations", 0);

  for (guint i = 0; i < count (animation, "channels"); i++)
    {
      JsonObject *channel = get_item (animation, "channels", i);
      JsonObject *target = json_object_get_object_member (channel, "target");

      if (json_object_get_int_member (target, "node") != node
          || !g_str_equal (json_object_get_string_member (target, "path"), path))
        continue;

      JsonObject *curve = get_item (animation, "samplers", json_object_get_int_member (channel, "sampler"));
      JsonObject *input = follow (glb, curve, "input", "accessors");
      const float *times = get_data (glb, input), *values = get_data (glb, follow (glb, curve, "output", "accessors"));
      guint key = 0;

      while (key + 1 < json_object_get_int_member (input, "count") && times[key] < time - 1e-5)
        key++;
      return values[key * (g_str_equal (path, "rotation") ? 4 : 3) + axis];
    }
  return get_number (get_item (glb->root, "nodes", node), path, axis);
}

static JsonObject *
get_primitive (const Glb *glb, JsonObject *node, guint part)
{
  return get_item (follow (glb, node, "mesh", "meshes"), "primitives", part);
}

static JsonObject *
get_base (const Glb *glb, JsonObject *primitive)
{
  return json_object_get_object_member (follow (glb, primitive, "material", "materials"), "pbrMetallicRoughness");
}

static void
assert_shape (const Glb *glb, JsonObject *shape, double time)
{
  const double proportions[] = { 1, 2, 0.5 };
  guint node = find_node (glb, json_object_get_string_member (shape, "id"));
  JsonObject *base = get_base (glb, get_primitive (glb, get_item (glb->root, "nodes", node), 0));
  double agreement = 0;

  for (guint axis = 0; axis < 3; axis++)
    {
      double linear = get_number (base, "baseColorFactor", axis);

      g_assert_cmpfloat_with_epsilon (sample (glb, node, "translation", time, axis),
                                      get_number (shape, "position", axis), 1e-5);
      g_assert_cmpfloat_with_epsilon (sample (glb, node, "scale", time, axis),
                                      json_object_get_double_member (shape, "size") * proportions[axis], 1e-5);
      g_assert_cmpfloat_with_epsilon (linear < 0.0031308 ? 12.92 * linear : 1.055 * pow (linear, 1 / 2.4) - 0.055,
                                      get_number (shape, "color", axis), 1e-3);
    }
  for (guint axis = 0; axis < 4; axis++)
    agreement += sample (glb, node, "rotation", time, axis) * get_number (shape, "rotation", axis);
  g_assert_cmpfloat_with_epsilon (fabs (agreement), 1, 1e-5);
}

static void
test_shapes_stand_at_their_poses (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *level = scratch_write_level (
      scratch, "a.level.json",
      "'nodes': [" ZONE ("'shapes': ['cube', 'capsule_cross', 'cone'], 'speed': [1, 3], 'angular_speed': [20, 200], "
                         "'acceleration': [0, -5, 0], 'proportions': [1, 2, 0.5], "
                         "'lifecycle': { 'growing': 0.3, 'adult': [0.1, 0.6], 'dying': 0.3 }") "]");
  g_auto (Glb) glb = bake (scratch, level, "3", "10");
  g_autoptr (CliRun) run = cli_run ("simulate", level, "--seconds", "3", "--every", "0.1", "--shapes");
  g_auto (GStrv) lines = g_strsplit (g_strstrip (run->out), "\n", -1);

  g_assert_cmpstr (glb.run->err, ==, "");
  g_assert_cmpuint (g_strv_length (lines), ==, 30);
  for (char **line = lines; *line != NULL; line++)
    {
      g_autoptr (JsonNode) json = json_from_string (*line, NULL);
      JsonObject *moment = json_node_get_object (json);
      JsonObject *zone = get_item (glb.root, "nodes", find_node (&glb, "z shapes"));
      double time = json_object_get_double_member (moment, "time");
      int shown = 0;

      g_assert_cmpuint (count (zone, "children"), >, 15);
      for (guint i = 0; i < count (zone, "children"); i++)
        shown += sample (&glb, get_number (zone, "children", i), "scale", time, 0) > 0;
      for (guint i = 0; i < count (moment, "shapes"); i++)
        {
          assert_shape (&glb, get_item (moment, "shapes", i), time);
          shown -= json_object_get_double_member (get_item (moment, "shapes", i), "size") > 0;
        }
      g_assert_cmpint (shown, ==, 0);
    }
}

/* At 3 frames a second, frames fall between ticks. */
static void
test_props_follow_their_triggers (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *level =
      scratch_write_level (scratch, "a.level.json",
                           "'nodes': [{ 'id': 'empty', 'type': 'group' }, { 'id': 'wheel', 'type': 'group', 'spin': "
                           "[0, 90, 0], 'children': ["
                           "{ 'id': 'a \\'b\\'', 'type': 'prop', 'position': [2, 0, 0], 'scale': [1, -3, 1], "
                           "'use': { 'on': [{ 'time': 1.5 }], 'start': [{ 'enable': false }] } }] }]");
  g_auto (Glb) glb = bake (scratch, level, "2", "3");
  guint wheel = find_node (&glb, "wheel"), prop = find_node (&glb, "a \"b\"");

  g_assert_cmpuint (count (glb.root, "nodes"), ==, 2);
  g_assert_cmpfloat (get_number (get_item (glb.root, "nodes", wheel), "children", 0), ==, prop);
  for (int frame = 0; frame <= 6; frame++)
    {
      g_assert_cmpfloat_with_epsilon (sample (&glb, wheel, "rotation", frame / 3.0, 1), sin (frame * G_PI / 12), 1e-5);
      g_assert_cmpfloat (sample (&glb, prop, "translation", frame / 3.0, 0), ==, 2);
      g_assert_cmpfloat (sample (&glb, prop, "scale", frame / 3.0, 1), ==, frame < 5 ? -3 : 0);
    }
}

static void
test_models_keep_their_triangles_and_pictures (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (GBytes) picture = picture_new_quarters ();

  picture_save_quarters (scratch, "m/é.png");
  model_save_square (
      scratch, "m/a.gltf",
      "'pbrMetallicRoughness': { 'baseColorFactor': [0.5, 0.5, 0.5, 1], 'baseColorTexture': { 'index': 1 "
      "} }, 'normalTexture': { 'index': 7 }",
      ", 'textures': [{}, { 'source': 0 }], 'images': [{ 'uri': 'é.png' }]");

  const char *level = scratch_write_level (
      scratch, "a.level.json",
      "'models': [{ 'name': 'a:tinted', 'file': 'm/a.gltf', 'scale': 3, 'tint': true }, "
      "{ 'name': 'a:own', 'file': 'm/a.gltf', 'tint': false }], 'nodes': ["
      "{ 'id': 'tinted', 'type': 'prop', 'shape': 'a:tinted', 'color': '#ff0000' }, "
      "{ 'id': 'own', 'type': 'prop', 'shape': 'a:own', 'color': '#ff0000' }, { 'id': 'cube', 'type': 'prop' }]");
  g_auto (Glb) glb = bake (scratch, level, "0", "30");
  JsonObject *holder = get_item (glb.root, "nodes",
                                 get_number (get_item (glb.root, "nodes", find_node (&glb, "tinted")), "children", 0));
  JsonObject *tinted = get_primitive (&glb, get_item (glb.root, "nodes", get_number (holder, "children", 0)), 0);
  JsonObject *own = get_primitive (&glb, get_item (glb.root, "nodes", find_node (&glb, "own")), 0);
  JsonObject *corners = follow (&glb, json_object_get_object_member (own, "attributes"), "POSITION", "accessors");
  JsonObject *texture =
      follow (&glb, json_object_get_object_member (get_base (&glb, own), "baseColorTexture"), "index", "textures");

  g_assert_false (json_object_has_member (glb.root, "animations"));
  g_assert_cmpfloat (get_number (holder, "scale", 0), ==, 3);
  g_assert_cmpfloat (get_number (get_base (&glb, tinted), "baseColorFactor", 0), ==, 0.5);
  g_assert_cmpfloat (get_number (get_base (&glb, tinted), "baseColorFactor", 1), ==, 0);
  g_assert_cmpfloat (get_number (get_base (&glb, own), "baseColorFactor", 1), ==, 0.5);
  g_assert_false (json_object_has_member (follow (&glb, own, "material", "materials"), "normalTexture"));
  g_assert_cmpint (json_object_get_int_member (corners, "count"), ==, 4);
  for (int i = 0; i < 12; i++)
    g_assert_cmpfloat (fabsf (((const float *) get_data (&glb, corners))[i]), ==, i % 3 < 2);
  g_assert_cmpmem (get_data (&glb, follow (&glb, texture, "source", "images")), g_bytes_get_size (picture),
                   g_bytes_get_data (picture, NULL), g_bytes_get_size (picture));
}

static void
assert_faces_outward (const Glb *glb, JsonObject *primitive)
{
  JsonObject *attributes = json_object_get_object_member (primitive, "attributes");
  JsonObject *indices = follow (glb, primitive, "indices", "accessors");
  const float (*positions)[3] = get_data (glb, follow (glb, attributes, "POSITION", "accessors"));
  const float (*normals)[3] = get_data (glb, follow (glb, attributes, "NORMAL", "accessors"));
  const guint16 *corners = get_data (glb, indices);

  for (int i = 0; i < json_object_get_int_member (indices, "count"); i += 3)
    {
      const float *a = positions[corners[i]], *b = positions[corners[i + 1]], *c = positions[corners[i + 2]];
      double facing = 0, height = 0;

      for (int x = 0, y = 1, z = 2; x < 3; x++, y = z, z = (z + 1) % 3)
        {
          facing += normals[corners[i]][x] * ((b[y] - a[y]) * (c[z] - a[z]) - (b[z] - a[z]) * (c[y] - a[y]));
          height += normals[corners[i]][x] * a[x];
        }
      g_assert_cmpfloat (facing, >, 0);
      g_assert_cmpfloat (height, >=, 0);
    }
}

static void
test_solids_face_outward (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_auto (Glb) glb =
      bake (scratch, g_test_get_filename (G_TEST_DIST, "tests", "bakes", "every-solid.level.json", NULL), "0", "30");

  g_assert_cmpuint (count (glb.root, "meshes"), ==, 20);
  for (guint mesh = 0; mesh < count (glb.root, "meshes"); mesh++)
    for (guint part = 0; part < count (get_item (glb.root, "meshes", mesh), "primitives"); part++)
      assert_faces_outward (&glb, get_item (get_item (glb.root, "meshes", mesh), "primitives", part));
}

static void
test_what_is_lost_is_named (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *level = scratch_write_level (
      scratch, "a.level.json",
      "'models': [{ 'name': 'a:cut', 'file': 'cut.glb' }], 'nodes': [" ZONE (
          "'shapes': ['a:cut', 'a:none'], 'materials': ['glow'], 'orientation': 'camera', 'trail': { 'seconds': 1 }, "
          "'lifecycle': { 'growing': 1, 'style': 'fade' }") "]");

  scratch_write (scratch, "cut.glb", "glTF");

  g_auto (Glb) glb = bake (scratch, level, "2", "10");

  assert_contains (glb.run->err, "“cut.glb” cannot be drawn. It is damaged or cut short.\n");
  assert_contains (glb.run->err, "keeps one opacity: z\n");
  assert_contains (glb.run->err, "face +Z: z\n");
  assert_contains (glb.run->err, "are blended: glow\n");
  assert_contains (glb.run->err, "no trails, so they are left out: z\n");
  assert_contains (glb.run->err, "a diamond stands for each: a:none\n");
}

static void
test_refusals_write_nothing (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *model = scratch_write (scratch, "m.glb", "a model"), *old = scratch_write (scratch, "old.glb", "old");
  const char *level = scratch_write_level (scratch, "a.level.json",
                                           "'models': [{ 'name': 'a:m', 'file': 'm.glb' }], "
                                           "'nodes': [{ 'id': 'z', 'type': 'box_zone', 'rate': 200000 }]");
  g_autoptr (CliRun) large = cli_run ("bake", level, "--seconds", "3600", "-o", old);
  g_autoptr (CliRun) own_file = cli_run ("bake", level, "--seconds", "0", "-o", model);
  g_autoptr (CliRun) too_long = cli_run ("bake", level, "--seconds", "3601", "-o", old);
  g_autoptr (CliRun) no_frames = cli_run ("bake", level, "--seconds", "1", "--fps", "0", "-o", old);

  assert_status (large, 1);
  assert_contains (large->err, "at most 256 MiB, and this one would pass that at 0.");
  assert_status (own_file, 1);
  assert_contains (own_file->err, "would overwrite");
  assert_status (too_long, 2);
  assert_status (no_frames, 2);
  g_assert_cmpstr (scratch_read (scratch, "m.glb"), ==, "a model");
  g_assert_cmpstr (scratch_read (scratch, "old.glb"), ==, "old");
  g_assert_cmpstr (scratch_list (scratch, "."), ==, "a.level.json m.glb old.glb");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/bake/shapes-stand-at-their-poses", test_shapes_stand_at_their_poses);
  g_test_add_func ("/bake/props-follow-their-triggers", test_props_follow_their_triggers);
  g_test_add_func ("/bake/models-keep-their-triangles-and-pictures", test_models_keep_their_triangles_and_pictures);
  g_test_add_func ("/bake/solids-face-outward", test_solids_face_outward);
  g_test_add_func ("/bake/what-is-lost-is-named", test_what_is_lost_is_named);
  g_test_add_func ("/bake/refusals-write-nothing", test_refusals_write_nothing);
  return g_test_run ();
}
