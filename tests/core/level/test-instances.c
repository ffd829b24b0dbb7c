/* Instances: what they copy, overrides, prefab files, where their problems stand, and flat exports. */

#include "levels.h"

#include "level/level.h"

#include <glib/gstdio.h>

#define OF(id, source, more) "{'id': '" id "', 'type': 'instance', 'source': '" source "'" more "}"
#define FROM(id, file, more) "{'id': '" id "', 'type': 'instance', 'file': '" file "'" more "}"
#define JET(more) "{'id': 'jet', 'type': 'box_zone'" more "}"
#define TRAP                                                                                                           \
  "{'id': 'trap', 'type': 'group', 'enabled': false, 'position': [5, 0, 0], 'scale': [2, 2, 2], 'children': ["         \
  "{'id': 'jet', 'type': 'box_zone', 'position': [1, 0, 0], 'rate': 4, 'spawn': {'size': 2, 'speed': 3}, "             \
  "'use': {'on': [{'enter': 'jet'}], 'start': [{'target': 'door', 'use_node': 'trap'}]}}]}, {'id': 'door', 'type': "   \
  "'prop'}"

static const char *
write_level (Scratch *scratch, const char *name, const char *text)
{
  g_autofree char *json = json_text (text);
  g_autofree char *folder = g_path_get_dirname (scratch_path (scratch, name));

  g_mkdir_with_parents (folder, 0777);
  return scratch_write (scratch, name, json);
}

static char *
list_file_problems (const char *path)
{
  g_autoptr (GPtrArray) problems = NULL;
  g_autoptr (MfLevel) level = load_file_in_both (path, 0.1, &problems, NULL);
  GString *lines = g_string_new (NULL);

  for (guint i = 0; i < problems->len; i++)
    {
      g_autofree char *line = mf_problem_format (problems->pdata[i], NULL);

      g_string_append_printf (lines, i > 0 ? "\n%s" : "%s", line);
    }
  return g_string_free (lines, FALSE);
}

static void
assert_expands_to (const char *text, const char *flat)
{
  g_autofree char *found = dump_text (text);
  g_autofree char *expected = dump_text (flat);
  g_autofree char *json = json_text (text);

  g_assert_cmpstr (found, ==, expected);
  g_assert_true (assert_level_promises (json, strlen (json)));
}

static void
test_copy_is_linked (void)
{
  assert_expands_to (
      NODES (OF ("a", "trap", ", 'position': [0, 9, 0], 'children': [{'id': 'own', 'type': 'prop'}]") "," TRAP),
      NODES ("{'id': 'a', 'type': 'group', 'position': [0, 9, 0], 'children': [{'id': 'a/trap', 'type': 'group', "
             "'scale': [2, 2, 2], 'children': [{'id': 'a/jet', 'type': 'box_zone', 'position': [1, 0, 0], 'rate': 4, "
             "'spawn': {'size': 2, 'speed': 3}, 'use': {'on': [{'enter': 'a/jet'}], 'start': [{'target': 'door', "
             "'use_node': 'a/trap'}]}}]}, {'id': 'own', 'type': 'prop'}]}," TRAP));
}

static void
test_overrides_are_merge_patches (void)
{
#define SOURCE JET (", 'rate': 4, 'spawn': {'size': 2, 'speed': 3, 'shapes': ['cube', 'sphere']}")
  assert_expands_to (
      NODES (SOURCE "," OF ("a", "jet",
                            ", 'overrides': {'jet': {'rate': null, 'position': [1, 2, 3], 'spawn': {'Size': '5', "
                            "'shapes': ['cone'], 'offspring': [{'zone': 'jet'}], 'color': {'uniform': null}}}}")),
      NODES (SOURCE
             ", {'id': 'a', 'type': 'group', 'children': [{'id': 'a/jet', 'type': 'box_zone', 'position': [1, 2, 3], "
             "'spawn': {'size': 5, 'speed': 3, 'shapes': ['cone'], 'offspring': [{'zone': 'a/jet'}]}}]}"));
}

static void
test_instances_nest (void)
{
  g_autoptr (JsonNode) root = read_tree (NODES (OF ("a", "b", ", 'overrides': {'b/jet': {'rate': 7}}") "," OF (
      "b", "jet",
      ", 'overrides': {'jet': {'rate': 5, 'layer': 3}}") "," JET (", 'use': {'start': [{'target': 'a/b/jet'}]}")));
  g_autoptr (MfCompilation) compilation = mf_document_compile (root, NULL);
  const MfLevelDefinition *level = mf_level_get_definition (compilation->level);
  static const char *const ids[] = { "a", "a/b", "a/b/jet", "b", "b/jet", "jet" };

  g_assert_cmpuint (compilation->problems->len, ==, 0);
  g_assert_cmpint (level->node_count, ==, G_N_ELEMENTS (ids));
  for (int i = 0; i < level->node_count; i++)
    g_assert_cmpstr (level->nodes[i].id, ==, ids[i]);
  g_assert_true (level->nodes[2].rate == 7 && level->nodes[2].layer == 3 && level->nodes[4].rate == 5);
  g_assert_true (level->nodes[5].use->lists[MF_USE_START].items->target == 2 && level->main_zone == 2);
  g_assert_true (compilation->copies[0] == NULL && compilation->copies[1]->unpatched == NULL);
  g_assert_cmpstr (compilation->copies[2]->source_id, ==, "b/jet");
  g_assert_true (compilation->copies[2]->instance == 0 && compilation->copies[4]->instance == 3);
  g_assert_cmpint (json_object_get_int_member (json_node_get_object (compilation->copies[2]->unpatched), "rate"), ==,
                   5);
}

static void
test_problem_stands_once_where_it_is_mended (void)
{
  static const char *const cases[][2] = {
    { NODES (OF ("a", "jet", "") "," JET (", 'rate': -1") "," OF ("b", "jet", "")), "error: /nodes/1/rate: Found -1" },
    { NODES (JET (", 'spawn': {'route': 'x'}") "," OF ("a", "jet", "")),
      "error: /nodes/0/spawn/route: No node has the id “x”." },
    { NODES (
          JET ("") "," OF ("a", "jet", ", 'overrides': {'jet': {'spawn': {'size': [-1, 1]}}}") "," OF ("b", "a", "")),
      "error: /nodes/1/overrides/jet/spawn/size/0: Found -1" },
    { NODES (JET ("") "," OF ("a", "jet", ", 'overrides': {'jet': {'rat': 1}}")),
      "warning: /nodes/1/overrides/jet/rat: Unknown member" },
    { NODES (JET ("") "," OF ("a", "jet", ", 'overrides': {'gone': {'rate': 1}}")),
      "warning: /nodes/1/overrides/gone: The source has no node" },
    { NODES (JET ("") "," OF ("a", "jet", ", 'overrides': {'jet': {'type': 'prop'}}")),
      "error: /nodes/1/overrides/jet/type: An override cannot" },
    { NODES (JET ("") "," OF ("a", "jet", ", 'overrides': {'jet': {'children': null}}")),
      "error: /nodes/1/overrides/jet/children: " },
    { NODES (JET ("") "," OF ("a", "jet", ", 'overrides': {'jet': 3}")),
      "error: /nodes/1/overrides/jet: Found 3; expected an object" },
    { NODES (JET ("") "," OF ("a", "jet", ", 'overrides': []")), "error: /nodes/1/overrides: Found []" },
    { NODES (JET ("") "," OF ("a", "jat", "")),
      "error: /nodes/1/source: No node has the id “jat”. Did you mean “jet”?" },
    { NODES (JET ("") "," OF ("a", "jet", "") "," OF ("b", "a/jet", "")),
      "error: /nodes/2/source: “a/jet” is not a node" },
    { NODES (JET ("") "," OF ("a", "jet", ", 'file': 'f'")), "error: /nodes/1: Found “source” together with “file”" },
    { NODES ("{'id': 'a', 'type': 'instance'}"), "error: /nodes/0: This instance has nothing to copy" },
    { NODES ("{'id': 'a', 'type': 'instance', 'source': 1}"), "error: /nodes/0/source: Found 1" },
    { NODES (OF ("a", "a", "")), "error: /nodes/0/source: “a” makes a cycle" },
    { NODES (OF ("a", "b", "") "," OF ("b", "a", "")), "error: /nodes/1/source: “a” makes a cycle" },
    { NODES (OF (
          "x", "c",
          "") ", {'id': 'g', 'type': 'group', 'children': [{'id': 'c', 'type': 'group', 'children': [" OF ("a", "g",
                                                                                                           "") "]}]}"),
      "error: /nodes/1/children/0/children/0/source: “g” makes a cycle" },
    { NODES (JET ("") "," OF ("a", "jet", "") ", {'id': 'a/jet', 'type': 'prop'}"),
      "error: /nodes/2/id: Duplicate id “a/jet”" },
    { NODES ("{'id': 'a/jet', 'type': 'prop'}," JET ("") "," OF ("a", "jet", "")),
      "error: /nodes/0/id: Duplicate id “a/jet”" },
    { NODES (FROM ("a", "torch.json", "")),
      "error: /nodes/0/file: A level that is loaded from memory has no folder to find “torch.json” in. Export" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      int code = 0;
      g_autofree char *problems = list_problems (cases[i][0], &code);
      g_autofree char *json = json_text (cases[i][0]);

      assert_contains (problems, cases[i][1]);
      g_assert_cmpstr (strchr (problems, '\n'), ==, NULL);
      g_assert_cmpint (assert_level_promises (json, strlen (json)), ==, code == -1);
    }
}

/* Each group holds @width instances of the one before. */
static char *
list_pyramid_problems (int height, int width, const char *bottom, int *code)
{
  g_autoptr (GString) nodes = g_string_new (NULL);

  g_string_append_printf (nodes, "{'id': 'g0', 'type': 'prop', 'name': '%s'}", bottom);
  for (int level = 1; level <= height; level++)
    {
      g_string_append_printf (nodes, ", {'id': 'g%d', 'type': 'group', 'children': [", level);
      for (int i = 0; i < width; i++)
        g_string_append_printf (nodes, "%s" OF ("i%d-%d", "g%d", ""), i > 0 ? "," : "", level, i, level - 1);
      g_string_append (nodes, "]}");
    }

  g_autofree char *text = g_strdup_printf (NODES ("%s"), nodes->str);

  return list_problems (text, code);
}

static void
test_expansion_has_limits (void)
{
  g_autofree char *long_name = g_strnfill (1 << 20, 'x');
  const struct
  {
    int height, width;
    const char *bottom, *problem;
  } cases[] = {
    { 1, 9999, "", NULL }, /* 2 + 2 × 9,999 nodes */
    { 1, 10000, "", "limit of 20,000 nodes" },
    { 30, 100, "", "limit of 20,000 nodes" },
    { 31, 1, "", NULL },
    { 32, 1, "", "depth limit of 64" },
    { 5000, 1, "", "depth limit of 64" },
    { 1, 100, long_name, "limit of 64 MiB" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      int code = 0;
      g_autofree char *problems = list_pyramid_problems (cases[i].height, cases[i].width, cases[i].bottom, &code);

      assert_contains (problems, cases[i].problem ?: "");
      g_assert_cmpint (code, ==, cases[i].problem != NULL ? MF_ERROR_LIMIT : -1);
    }
}

static void
test_prefab_comes_with_its_files (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) root = NULL;
  const char *path =
      write_level (scratch, "level.json",
                   NODES (FROM ("a", "my pärts/torch.json",
                                ", 'overrides': {'f/jet': {'rate': 9}}") "," FROM ("b", "my pärts\\\\torch.json", "")));
  const char *flame = write_level (scratch, "my pärts/inner/flame.json",
                                   NODES (JET (", 'position': [1, 2, 3], 'rate': 5, 'spawn': {'drag': 1}, 'use': "
                                               "{'start': [{'sound': {'file': 'hiss.wav'}}]}")));

  write_level (scratch, "my pärts/torch.json",
               LEVEL ("'materials': [{'name': 'a:fire', 'texture': 'fire.png'}], 'nodes': [{'id': 'stick', 'type': "
                      "'prop', 'enabled': false, 'material': 'a:fire'}," FROM ("f", "inner/flame.json", "") "]"));
  write_level (scratch, "my pärts/inner/hiss.wav", "hiss");
  write_level (scratch, "my pärts/fire.png", "fire");

  g_autofree char *problems = list_file_problems (path);
  g_autoptr (MfLevel) level = mf_document_load (path, &root, NULL, NULL);
  const MfNodeDefinition *nodes = level->definition.nodes;

  g_assert_cmpstr (problems, ==, "");
  g_assert_cmpstr (nodes[3].id, ==, "a/f/jet");
  g_assert_true (!nodes[1].enabled && nodes[3].position[2] == 3 && nodes[3].rate == 9 && nodes[7].rate == 5);
  g_assert_cmpstr (nodes[3].use->lists[MF_USE_START].items->sound.file, ==, "my pärts/inner/hiss.wav");
  g_assert_cmpint (mf_level_get_material_count (level), ==, 1);
  g_assert_cmpstr (mf_level_get_material (level, 0)->texture, ==, "my pärts/fire.png");
  g_assert_cmpint (mf_level_get_material (level, 0)->material, ==, nodes[1].material);

  g_assert_false (mf_document_export (root, path, flame, NULL));
  mf_document_export (root, path, scratch_path (scratch, "out.json"), &error);
  g_assert_no_error (error);

  g_autofree char *text = NULL;
  g_autofree char *flat_problems = list_file_problems (scratch_path (scratch, "out.json"));

  g_assert_true (g_file_get_contents (scratch_path (scratch, "out.json"), &text, NULL, NULL));

  g_autoptr (MfLevel) flat = mf_level_load_data (text, strlen (text), NULL, NULL);

  g_assert_cmpstr (flat_problems, ==, "");
  assert_contains (text, "\"requires\": [\"forces\"]");
  assert_contains (text, "out.sounds/hiss.wav");
  assert_contains (text, "out.assets/fire.png");
  g_assert_null (strstr (text, "instance"));
  g_assert_cmphex (mf_level_get_fingerprint (flat), ==, mf_level_get_fingerprint (level));
}

static void
test_prefab_problem_names_its_file (void)
{
  static const char *const cases[][2] = {
    { NULL, "error: /nodes/0/file: The prefab file “p/a.json” is missing." },
    { "{\n'format' 1}", "error: /nodes/0/file: In “p/a.json”, line 2: Found “1”" },
    { "[]", "error: /nodes/0/file: In “p/a.json”, line 1: This is not a Mayfly level" },
    { NODES ("\n\n" JET (", 'rate': -1")), "error: /nodes/0/file: In “p/a.json”, line 3: Found -1" },
    { LEVEL ("'requires': ['teleports']"), "In “p/a.json”, line 1: The level requires the unknown feature" },
    { NODES (FROM ("x", "b.json", "")), "In “p/a.json”, line 1: The prefab file “p/b.json” is missing." },
    { NODES (FROM ("x", "../p/./a.json", "")), "In “p/a.json”, line 1: “../p/./a.json” makes a cycle" },
    { NODES (FROM ("x", "../level.json", "")), "makes a cycle" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Scratch) scratch = scratch_new ();
      const char *path =
          write_level (scratch, "level.json", NODES (FROM ("a", "p/a.json", "") "," FROM ("b", "p/a.json", "")));

      if (cases[i][0] != NULL)
        write_level (scratch, "p/a.json", cases[i][0]);

      g_autofree char *problems = list_file_problems (path);

      assert_contains (problems, cases[i][1]);
      g_assert_true (strchr (problems, '\n') == NULL
                     || i == G_N_ELEMENTS (cases) - 1); /* both of its instances close one */
    }
}

static void
test_saving_requires_what_overrides_use (void)
{
  g_autofree char *saved =
      save_text (NODES (JET ("") "," OF ("a", "jet", ", 'overrides': {'jet': {'limit': 3}, 'gone': {'x': 1}}")));

  assert_contains (saved, "\"requires\": [\"instances\", \"limits\"]");
  assert_contains (saved, "\"gone\"");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/instances/copy-is-linked", test_copy_is_linked);
  g_test_add_func ("/instances/overrides-are-merge-patches", test_overrides_are_merge_patches);
  g_test_add_func ("/instances/instances-nest", test_instances_nest);
  g_test_add_func ("/instances/problem-stands-once-where-it-is-mended", test_problem_stands_once_where_it_is_mended);
  g_test_add_func ("/instances/expansion-has-limits", test_expansion_has_limits);
  g_test_add_func ("/instances/prefab-comes-with-its-files", test_prefab_comes_with_its_files);
  g_test_add_func ("/instances/prefab-problem-names-its-file", test_prefab_problem_names_its_file);
  g_test_add_func ("/instances/saving-requires-what-overrides-use", test_saving_requires_what_overrides_use);
  return g_test_run ();
}
