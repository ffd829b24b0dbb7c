/* Models and pictures on the command line: what check says of them, and how export copies them. */

#include "cli-harness.h"
#include "models.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define TEXTURED "'pbrMetallicRoughness': { 'baseColorTexture': { 'index': 0 } }"
#define WITH_IMAGE(uri) ", 'textures': [{ 'source': 0 }], 'images': [{ 'uri': '" uri "' }]"

/* @expected: the cause, or NULL for no warning */
static void
assert_checked (Scratch *scratch, const char *file, const char *expected)
{
  gboolean is_model = strstr (file, ".gl") != NULL;
  g_autofree char *members = g_strdup_printf ("'%s': [{ 'name': 'a:b', '%s': '%s' }]",
                                              is_model ? "models" : "materials", is_model ? "file" : "texture", file);
  g_autoptr (CliRun) run = cli_run ("check", scratch_write_level (scratch, "a.level.json", members));

  assert_status (run, 0);
  if (expected == NULL)
    {
      g_assert_cmpstr (run->err, ==, "");
      return;
    }
  assert_contains (run->err, is_model ? "warning: /models/0/file: " : "warning: /materials/0/texture: ");
  assert_contains (run->err, "a.level.json:1:");
  assert_contains (run->err, file);
  assert_contains (run->err, expected);
}

static void
test_good_files_pass (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();

  picture_save_quarters (scratch, "forêt/é é.png");
  model_save_square (scratch, "forêt/un arbre.gltf", TEXTURED, WITH_IMAGE ("%C3%A9%20é.png"));
  model_save_square (scratch, "b.glb", TEXTURED,
                     WITH_IMAGE ("data:image/png;base64," QUARTERS_BASE64) ", 'extensionsUsed': ['VENDOR_anything']");
  assert_checked (scratch, "forêt/un arbre.gltf", NULL);
  assert_checked (scratch, "forêt/é é.png", NULL);
  assert_checked (scratch, "b.glb", NULL);
}

static void
test_missing_and_cut_files_are_named (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();

  assert_checked (scratch, "gone.glb", "is missing");
  assert_checked (scratch, "gone.png", "is missing");
  scratch_write (scratch, "words.glb", "version https://git-lfs.github.com/spec/v1\n");
  assert_checked (scratch, "words.glb", "not a glTF model");
  scratch_write (scratch, "words.png", "GIF89a");
  assert_checked (scratch, "words.png", "neither a PNG nor a JPEG");
  scratch_write (scratch, "old.gltf", "{ \"asset\": { \"version\": \"1.0\" } }");
  assert_checked (scratch, "old.gltf", "not of glTF version 2");

  g_assert_cmpint (truncate (model_save_square (scratch, "cut.glb", "", ""), 300), ==, 0);
  assert_checked (scratch, "cut.glb", "cut short");
  g_assert_cmpint (truncate (model_save_square (scratch, "cut.gltf", "", ""), 300), ==, 0);
  assert_checked (scratch, "cut.gltf", "not valid at line 1");
  g_assert_cmpint (truncate (picture_save_quarters (scratch, "cut.png"), 60), ==, 0);
  assert_checked (scratch, "cut.png", "cut short");

  model_save_square (scratch, "a.gltf", TEXTURED, WITH_IMAGE ("cut.png"));
  assert_checked (scratch, "a.gltf", "drawn without one of its pictures. Its file “cut.png”");
  g_assert_cmpint (truncate (scratch_path (scratch, "a.gltf data+.bin"), 10), ==, 0);
  assert_checked (scratch, "a.gltf", "buffer 0 is cut short");
  g_assert_cmpint (g_remove (scratch_path (scratch, "a.gltf data+.bin")), ==, 0);
  assert_checked (scratch, "a.gltf", "“a.gltf data+.bin” cannot be used. It is missing");
}

static void
test_broken_structure_is_named (void)
{
  static const struct
  {
    const char *members, *cause;
  } models[] = {
    { ONE_PRIMITIVE (SQUARE) ", 'extensionsRequired': ['KHR_draco_mesh_compression']", "KHR_draco_mesh_compression" },
    { ONE_PRIMITIVE (SQUARE ", 'material': 3"), "data that it does not hold" },
    { ONE_PRIMITIVE (SQUARE ", 'mode': 1"), "no triangles" },
    { ONE_PRIMITIVE ("'attributes': { 'POSITION': 0 }, 'indices': 3"), "not among its vertices" },
    { ONE_PRIMITIVE ("'attributes': { 'POSITION': 4 }"), "accessor 4 does not fit" },
    { "'scenes': [{ 'nodes': [0] }], 'nodes': [{ 'children': [1] }, { 'children': [0] }]", "inside itself" },
  };
  g_autoptr (Scratch) scratch = scratch_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (models); i++)
    {
      ModelData model = { 0 };

      model_add_square (&model);
      model_add (&model, "SCALAR", UNSIGNED_BYTES, guint8, 0, 1, 4);
      model_add_raw (&model, (float[9]){ 0 }, 35, "'type': 'VEC3', 'componentType': 5126, 'count': 3", NULL);
      model_save (&model, scratch, "a.glb", models[i].members);
      assert_checked (scratch, "a.glb", models[i].cause);
    }
}

/* Its nodes each show a ground of 20,000 triangles. */
static void
save_grounds (Scratch *scratch, int count)
{
  g_autoptr (GString) members =
      g_string_new ("'meshes': [{ 'primitives': [{ " GROUND " }] }], 'nodes': [{ 'mesh': 0 }");
  ModelData model = { 0 };

  for (int i = 1; i < count; i++)
    g_string_append (members, ", { 'mesh': 0 }");
  model_add_ground (&model, 100);
  model_save (&model, scratch, "map.glb", g_string_append_c (members, ']')->str);
}

static void
test_limits_are_exact (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (GBytes) png = picture_new_quarters ();
  g_autofree guint8 *wide = g_memdup2 (g_bytes_get_data (png, NULL), g_bytes_get_size (png));

  save_grounds (scratch, 250);
  assert_checked (scratch, "map.glb", NULL);
  save_grounds (scratch, 251);
  assert_checked (scratch, "map.glb", "5020000 triangles, it is past the limit of 5,000,000");

  /* The width is the four bytes from the 16th. */
  for (int past = 0; past < 2; past++)
    {
      wide[18] = 0x40;
      wide[19] = past;
      scratch_write_bytes (scratch, "wide.png", wide, g_bytes_get_size (png));
      assert_checked (scratch, "wide.png", past ? "16385 by 8 pixels" : NULL);
    }

  g_assert_cmpint (truncate (model_save_square (scratch, "huge.glb", "", ""), (256 << 20) + 1), ==, 0);
  assert_checked (scratch, "huge.glb", "past the limit of 256 MiB");
  model_save_square (scratch, "a.gltf", "", "");
  g_assert_cmpint (truncate (scratch_path (scratch, "a.gltf data+.bin"), 256 << 20), ==, 0);
  assert_checked (scratch, "a.gltf", "takes the model past the limit of 256 MiB");
}

static void
test_model_reads_only_below_its_folder (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *outside = picture_save_quarters (scratch, "outside.png");
  g_autofree char *as_uri = g_filename_to_uri (outside, NULL, NULL);
  const char *uris[] = { "../outside.png", "%2E%2E/outside.png", "x/../../outside.png", "link.png", outside, as_uri };

  scratch_write (scratch, "in/x/keep", "");
  g_assert_cmpint (symlink (outside, scratch_path (scratch, "in/link.png")), ==, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (uris); i++)
    {
      g_autofree char *more = g_strdup_printf (WITH_IMAGE ("%s"), uris[i]);

      model_save_square (scratch, "in/a.glb", TEXTURED, more);
      assert_checked (scratch, "in/a.glb", "not a local file at or below its own folder");
    }
}

static void
test_entries_are_checked (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (CliRun) run = cli_run (
      "check", scratch_write_level (scratch, "a.level.json",
                                    "'models': [{ 'name': 'cube', 'file': '' }, { 'name': 'a:b' }], 'materials': ["
                                    "  { 'name': 'a:b', 'frames': [0, 2] }, { 'name': 'a:b', 'frames': [4, 2] }]"));

  assert_status (run, 1);
  assert_contains (run->err, "error: /models/0/name: ");
  assert_contains (run->err, "warning: /models/0/file: ");
  assert_contains (run->err, "error: /models/1/file: ");
  assert_contains (run->err, "error: /materials/0/frames/0: ");
  assert_contains (run->err, "warning: /materials/1/name: ");
  g_assert_null (strstr (run->err, "/materials/1/frames"));
}

#define ZONE "'nodes': [{ 'id': 'z', 'type': 'box_zone', 'rate': 9, 'spawn': { 'shapes': ['a:c', 'a:b'] } }]"

static void
test_looks_never_change_the_simulation (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *dressed = scratch_write_level (scratch, "dressed.level.json",
                                             "'models': [{ 'name': 'a:b', 'file': 'a.glb', 'scale': 3 }],"
                                             "'materials': [{ 'name': 'a:m', 'lit': true }], " ZONE);
  g_autoptr (CliRun) with = cli_run ("simulate", dressed, "--seconds", "2");
  g_autoptr (CliRun) without =
      cli_run ("simulate", scratch_write_level (scratch, "bare.level.json", ZONE), "--seconds", "2");
  g_autoptr (CliRun) formatted = cli_run ("format", dressed, "-o", "-");

  assert_status (with, 0);
  assert_contains (with->out, "hash");
  g_assert_cmpstr (with->out, ==, without->out);
  assert_contains (formatted->out, "a.glb");
  g_assert_null (strstr (formatted->out, "requires"));
}

static void
test_export_stands_alone (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *target = scratch_write (scratch, "out/mon étang.json", "");
  const char *source = scratch_write_level (
      scratch, "in/a.level.json",
      "'models': [{ 'name': 'a:a', 'file': 'un/é.gltf' }, { 'name': 'a:b', 'file': 'deux/é.gltf' },"
      "  { 'name': 'a:c', 'file': 'c c.glb' }, { 'name': 'a:d', 'file': './c c.glb' }],"
      "'materials': [{ 'name': 'a:a', 'texture': 'un/maps/t t.png' }, { 'name': 'a:b' }]");

  picture_save_quarters (scratch, "in/un/maps/t t.png");
  model_save_square (scratch, "in/un/é.gltf", TEXTURED, WITH_IMAGE ("maps/t%20t.png"));
  model_save_square (scratch, "in/deux/é.gltf", "", "");
  model_save_square (scratch, "in/c c.glb", "", "");

  for (int again = 0; again < 2; again++)
    {
      g_autoptr (CliRun) run = cli_run ("export", source, "-o", target);

      assert_status (run, 0);
      g_assert_cmpstr (scratch_list (scratch, "out"), ==, "mon étang.assets mon étang.json");
      g_assert_cmpstr (scratch_list (scratch, "out/mon étang.assets"), ==, "c c.glb t t.png é é-2");
      g_assert_cmpstr (scratch_list (scratch, "out/mon étang.assets/é"), ==, "maps é.gltf é.gltf data+.bin");
    }
  g_assert_cmpint (g_rename (scratch_path (scratch, "in"), scratch_path (scratch, "away")), ==, 0);

  g_autoptr (CliRun) check = cli_run ("check", "--strict", target);

  assert_status (check, 0);
  assert_contains (scratch_read (scratch, "out/mon étang.json"), "\"mon étang.assets/é-2/é.gltf\"");
}

static void
test_export_follows_no_link_out (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *source =
      scratch_write_level (scratch, "in/a.level.json", "'models': [{ 'name': 'a:a', 'file': 'a.gltf' }]");

  picture_save_quarters (scratch, "in/maps/t.png");
  model_save_square (scratch, "in/a.gltf", TEXTURED, WITH_IMAGE ("maps/t.png"));
  scratch_write (scratch, "elsewhere/keep", "");
  scratch_write (scratch, "out/b.assets/a/keep", "");
  g_assert_cmpint (symlink (scratch_path (scratch, "elsewhere"), scratch_path (scratch, "out/b.assets/a/maps")), ==, 0);

  g_autoptr (CliRun) run = cli_run ("export", source, "-o", scratch_path (scratch, "out/b.json"));

  assert_status (run, 0);
  g_assert_cmpstr (scratch_list (scratch, "elsewhere"), ==, "keep");
  g_assert_cmpstr (scratch_list (scratch, "out/b.assets/a-2/maps"), ==, "t.png");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/assets/good-files-pass", test_good_files_pass);
  g_test_add_func ("/assets/missing-and-cut-files-are-named", test_missing_and_cut_files_are_named);
  g_test_add_func ("/assets/broken-structure-is-named", test_broken_structure_is_named);
  g_test_add_func ("/assets/limits-are-exact", test_limits_are_exact);
  g_test_add_func ("/assets/model-reads-only-below-its-folder", test_model_reads_only_below_its_folder);
  g_test_add_func ("/assets/entries-are-checked", test_entries_are_checked);
  g_test_add_func ("/assets/looks-never-change-the-simulation", test_looks_never_change_the_simulation);
  g_test_add_func ("/assets/export-stands-alone", test_export_stands_alone);
  g_test_add_func ("/assets/export-follows-no-link-out", test_export_follows_no_link_out);
  return g_test_run ();
}
