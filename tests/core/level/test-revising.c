/* Revising a compilation gives what compiling the edited tree does. */

#include "levels.h"
#include "random-levels.h"

#include "level/level.h"

#include <glib/gstdio.h>

/* Members that reach beyond their node, or are wrong. */
static const char *const patches[] = {
  "{'position': [1, 2, 3]}",
  "{'scale': [0, 0, 0], 'spin': [0, 9, 0]}",
  "{'shape': 'game:a', 'material': 'game:b'}",
  "{'shape': 'game:c'}",
  "{'spawn': {'shapes': ['game:c', 'game:a'], 'materials': ['game:d'], 'angle': 3}}",
  "{'spawn': {'offspring': [{'zone': 'z0', 'when': 'hit'}]}, 'rate': 5}",
  "{'members': ['mix', 'z0']}",
  "{'members': ['loop', 'z1', 'spark']}",
  "{'members': ['z9', null, 'z0']}",
  "{'members': []}",
  "{'override': true}",
  "{'override': false}",
  "{'layers': []}",
  "{'waves': [{'count': 2, 'every': 1}]}",
  "{'waves': []}",
  "{'use': {'on': [{'cleared': 'arena'}, {'cleared': 'mix'}, {'cleared': 'loop'}]}}",
  "{'use': {'start': [{'target': 'gait', 'sound': {'file': 'here.wav'}}, {'sound': {'file': 'missing.wav'}}]}}",
  "{'use': {'start': [{'target': 'road', 'movement': {'by': [1, 0, 0]}, 'sound': {'file': 'here.wav'}}]}}",
  "{'postion': null, 'name': 7, 'Children': 1}",
  "{'models': [{'name': 'game:a', 'file': 'a.glb'}, {'name': 'game:c', 'file': 'c.glb'}]}",
  "{'main_zone': 'spark', 'population_limit': 0}",
  "{'id': 'other'}",
  "{'type': 'prop'}",
};

#define MORE_NODES                                                                                                     \
  "[{'id': 'loop', 'type': 'composite_zone', 'members': ['mix']}, {'id': 'lamp', 'type': 'instance', 'file': "         \
  "'lamp.json'},"                                                                                                      \
  " {'id': 'lamp2', 'type': 'instance', 'file': 'lamp.json'}]"

#define LAMP                                                                                                           \
  LEVEL (                                                                                                              \
      "'models': [{'name': 'game:a', 'file': 'lamp.glb'}],"                                                            \
      "'nodes': [{'id': 'bulb', 'type': 'prop', 'shape': 'game:a'}, {'id': 'moth', 'type': 'box_zone', 'rait': 1}]")

static void
write_level (Scratch *scratch, const char *name, const char *text)
{
  g_autofree char *json = json_text (text);

  scratch_write (scratch, name, json);
}

static JsonNode *
read_fragment (const char *text)
{
  g_autofree char *json = json_text (text);

  return json_from_string (json, NULL);
}

static void
describe_problems (GString *out, const GPtrArray *problems)
{
  for (guint i = 0; i < problems->len; i++)
    {
      const MfFix *fix = mf_problem_get_fix (problems->pdata[i]);
      g_autofree char *line = mf_problem_format (problems->pdata[i], NULL);
      g_autofree char *path = fix != NULL ? g_strjoinv ("/", fix->path) : NULL;

      g_string_append_printf (out, "\n%s, in %d; %s %s", line, mf_problem_get_node (problems->pdata[i]),
                              fix != NULL ? fix->label : "", path ?: "");
    }
}

static char *
describe (const MfCompilation *compilation)
{
  MfLevel *level = compilation->level;
  g_autofree char *dump = level_dump (level);
  GString *out = g_string_new (dump);

  g_string_append_printf (out, "\n%" G_GINT64_MODIFIER "x %x %d", mf_level_get_fingerprint (level),
                          mf_level_get_definition (level)->features, compilation->has_errors);
  for (guint i = 0; i < level->shapes.texts.count; i++)
    g_string_append_printf (out, " %s", level->shapes.texts.items[i]);
  for (guint i = 0; i < level->materials.texts.count; i++)
    g_string_append_printf (out, " %s", level->materials.texts.items[i]);
  for (int i = 0; i < mf_level_get_model_count (level); i++)
    g_string_append_printf (out, " %s=%d", mf_level_get_model (level, i)->file, mf_level_get_model (level, i)->shape);
  for (int i = 0; i < mf_level_get_node_count (level); i++)
    g_string_append_printf (out, " %d:%s", mf_level_find_node (level, mf_level_get_node_id (level, i)),
                            compilation->copies[i] != NULL ? compilation->copies[i]->source_id : "");
  for (char **path = compilation->prefabs; *path != NULL; path++)
    g_string_append (out, *path);
  describe_problems (out, compilation->problems);
  describe_problems (out, compilation->hints);
  return g_string_free (out, FALSE);
}

static void
assert_describes (const MfCompilation *compilation, const char *expected)
{
  g_autofree char *found = describe (compilation);

  g_assert_cmpstr (found, ==, expected);
}

static JsonNode *
make_tree (GRand *random, guint32 features)
{
  g_autofree char *text = make_random_level (random, features);
  g_autoptr (JsonNode) more = read_fragment (MORE_NODES);
  JsonNode *root = json_from_string (text, NULL);

  for (guint i = 0, count = g_rand_boolean (random) ? 3 : 1; i < count; i++)
    json_array_add_element (json_object_get_array_member (json_node_get_object (root), "nodes"),
                            json_array_dup_element (json_node_get_array (more), i));
  return root;
}

static gboolean
is_list_of_nodes (const char *name)
{
  return g_str_equal (name, "children") || g_str_equal (name, "nodes");
}

/* Takes members from the node of the same id in another level, or from a patch that suits it, or removes some. */
static void
edit_values (GRand *random, JsonNode *json, const MfCompilation *donor, JsonNode *donor_root)
{
  JsonObject *object = json_node_get_object (json);
  const char *id = json_object_get_string_member_with_default (object, "id", NULL);
  int twin = id != NULL ? mf_level_find_node (donor->level, id) : MF_NO_NODE;
  int kind = g_rand_int_range (random, 0, 5);
  g_autoptr (JsonNode) patch = read_fragment (patches[g_rand_int_range (random, 0, G_N_ELEMENTS (patches))]);
  JsonObject *source = json_node_get_object (kind > 1    ? patch
                                             : kind == 0 ? json
                                             : twin >= 0 ? donor->nodes[twin]
                                                         : donor_root);
  g_autoptr (GList) names = json_object_get_members (source);

  for (const GList *name = names; name != NULL; name = name->next)
    {
      const MfField *field = mf_field_find (id != NULL ? mf_node_field () : mf_level_field (), name->data);

      if (kind <= 1
          && (is_list_of_nodes (name->data) || field == NULL || (field->flags & MF_FIELD_REQUIRED)
              || g_rand_boolean (random)))
        continue;
      if (kind == 0)
        json_object_remove_member (object, field->key);
      else if (id != NULL || !g_str_equal (name->data, "id"))
        json_object_set_member (object, name->data, json_object_dup_member (source, name->data));
    }
}

static MfNodeEdit
edit_any (GRand *random, JsonNode *root, const MfCompilation *nodes, const MfCompilation *donor, JsonNode *donor_root)
{
  int node;

  do
    node = g_rand_int_range (random, MF_NO_NODE, mf_level_get_node_count (nodes->level));
  while (node != MF_NO_NODE && nodes->copies[node] != NULL);

  MfNodeEdit edit = { node, node != MF_NO_NODE ? nodes->nodes[node] : root };

  edit_values (random, edit.json, donor, donor_root);
  return edit;
}

static void
test_random_edits_agree_with_a_whole_compile (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (17);
  g_autoptr (Scratch) scratch = scratch_new ();
  int rounds = g_test_thorough () ? 5000 : 150, revised_count = 0, with_problems = 0, with_copies = 0;

  write_level (scratch, "lamp.json", LAMP);
  scratch_write (scratch, "here.wav", "");
  for (int round = 0; round < rounds; round++)
    {
      g_autoptr (JsonNode) donor_root = make_tree (random, ALL_FEATURES);
      g_autoptr (MfCompilation) donor = mf_document_compile (donor_root, scratch->folder);
      g_autoptr (JsonNode) root = make_tree (random, round % 5 == 0 ? 0 : ALL_FEATURES);
      g_autoptr (MfCompilation) first = mf_document_compile (root, scratch->folder);

      for (int count = g_rand_int_range (random, 0, 30); count > 0; count--)
        edit_any (random, root, first, donor, donor_root);

      /* The tree of the whole compile must stay as it is, so edits go on in another. */
      g_autofree char *text = json_to_string (root, FALSE);
      g_autoptr (JsonNode) kept = json_from_string (text, NULL), edited = json_from_string (text, NULL);
      g_autoptr (MfCompilation) whole = mf_document_compile_for_edits (kept, scratch->folder);
      g_autoptr (MfCompilation) twin = mf_document_compile (edited, scratch->folder);
      g_autofree char *unedited = describe (twin);
      MfNodeEdit edits[12];

      for (guint count = 1; count <= G_N_ELEMENTS (edits); count++)
        {
          edits[count - 1] = edit_any (random, edited, twin, donor, donor_root);

          g_autoptr (MfCompilation) revised = mf_compilation_revise (whole, edits, count);

          if (revised == NULL)
            break;

          g_autoptr (MfCompilation) plain = mf_document_compile (edited, scratch->folder);
          g_autofree char *expected = describe (plain);

          assert_describes (revised, expected);
          revised_count++;
          with_problems += plain->has_errors;
          with_copies += plain->prefabs[0] != NULL;
        }
      assert_describes (whole, unedited);
    }
  g_test_message ("%d revised, %d with errors, %d with prefabs", revised_count, with_problems, with_copies);
  g_assert_cmpint (with_problems, >, rounds / 2);
  g_assert_cmpint (revised_count - with_problems, >, rounds / 10);
  g_assert_cmpint (with_copies, >, rounds / 2);
}

/* Each gives a problem to a node that is not edited. */
static void
test_edits_reach_other_nodes (void)
{
  static const char *const cases[][3] = {
    { "{'id': 'a', 'type': 'composite_zone', 'members': ['z']}",
      "{'id': 'a', 'type': 'composite_zone', 'members': ['b']}",
      "{'id': 'b', 'type': 'composite_zone', 'members': ['a', 'z']}, {'id': 'z', 'type': 'box_zone'}" },
    { "{'id': 'b', 'type': 'barrier'}", "{'id': 'b', 'type': 'barrier', 'layers': [3]}",
      "{'id': 'y', 'type': 'box_zone', 'spawn': {'offspring': [{'zone': 'z', 'when': 'hit'}]}}, {'id': 'z', 'type': "
      "'box_zone'}" },
    { "{'id': 'z', 'type': 'box_zone', 'waves': [{'count': 1}]}",
      "{'id': 'z', 'type': 'box_zone', 'waves': [{'count': 1, 'every': 1}]}",
      "{'id': 'p', 'type': 'prop', 'use': {'on': [{'cleared': 'z'}]}}" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *before = g_strdup_printf (NODES ("%s, %s"), cases[i][0], cases[i][2]);
      g_autofree char *after = g_strdup_printf (NODES ("%s, %s"), cases[i][1], cases[i][2]);
      g_autoptr (JsonNode) root = read_tree (before), edited = read_tree (after);
      g_autoptr (MfCompilation) whole = mf_document_compile_for_edits (root, NULL),
                                plain = mf_document_compile (edited, NULL);
      g_autofree char *unedited = describe (whole), *expected = describe (plain);
      g_autoptr (MfCompilation) revised = mf_compilation_revise (whole, &(MfNodeEdit){ 0, plain->nodes[0] }, 1);

      g_assert_cmpuint (whole->problems->len, ==, 0);
      g_assert_cmpuint (revised->problems->len, ==, 1);
      g_assert_cmpint (mf_problem_get_node (revised->problems->pdata[0]), ==, 1);
      assert_describes (revised, expected);
      assert_describes (whole, unedited);
    }
}

static gboolean
can_revise (const MfCompilation *whole, const char *id, const char *text)
{
  g_autoptr (JsonNode) json = read_fragment (text);
  g_autoptr (MfCompilation) revised =
      mf_compilation_revise (whole, &(MfNodeEdit){ mf_level_find_node (whole->level, id), json }, 1);

  return revised != NULL;
}

static void
test_other_changes_need_a_whole_compile (void)
{
  static const char *const moved = "{'id': 'i', 'type': 'instance', 'source': 'g', 'position': [1, 0, 0]}";
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (JsonNode) root = read_tree (
      NODES ("{'id': 'g', 'type': 'group', 'children': [{'id': 'c', 'type': 'prop'}]},"
             "{'id': 'i', 'type': 'instance', 'source': 'g'}, {'id': 'f', 'type': 'instance', 'file': 'lamp.json'},"
             "{'id': 'p', 'type': 'prop', 'use': {'start': [{'sound': {'file': 'here.wav'}}]}}"));

  write_level (scratch, "lamp.json", PROP ("'name': 'a'"));
  scratch_write (scratch, "here.wav", "");

  g_autoptr (MfCompilation) whole = mf_document_compile_for_edits (root, scratch->folder);

  g_assert_true (can_revise (whole, "i", moved));
  g_assert_false (can_revise (whole, "i", "{'id': 'i', 'type': 'instance', 'source': 'p'}"));
  g_assert_false (can_revise (whole, "i", "{'id': 'i', 'type': 'instance', 'source': 'g', 'overrides': {'c': {}}}"));
  g_assert_false (can_revise (whole, "c", "{'id': 'c', 'type': 'prop', 'name': 'Copied'}"));
  g_assert_false (can_revise (whole, "i/c", "{'id': 'i/c', 'type': 'prop'}"));
  g_assert_false (can_revise (whole, "p", "{'id': 'p', 'type': 'prop', 'children': [{'id': 'n', 'type': 'prop'}]}"));
  g_assert_false (can_revise (whole, "p", "7"));

  write_level (scratch, "lamp.json", PROP ("'name': 'b'"));
  g_assert_false (can_revise (whole, "i", moved));
  write_level (scratch, "lamp.json", PROP ("'name': 'a'"));
  g_assert_true (can_revise (whole, "i", moved));
  g_assert_no_errno (g_remove (scratch_path (scratch, "here.wav")));
  g_assert_false (can_revise (whole, "i", moved));
}

static void
test_a_revision_outlives_its_whole (void)
{
  JsonNode *root =
      read_tree (NODES ("{'id': 'g', 'type': 'group', 'children': [{'id': 'z', 'type': 'box_zone', 'rate': 50}]}"));
  MfCompilation *whole = mf_document_compile_for_edits (root, NULL);
  g_autoptr (JsonNode) json = read_fragment ("{'id': 'g', 'type': 'group', 'position': [0, 100, 0]}");
  g_autoptr (MfCompilation) revised = mf_compilation_revise (whole, &(MfNodeEdit){ 0, json }, 1);

  g_assert_true (revised->nodes[0] == json && revised->nodes[1] == whole->nodes[1]);
  mf_compilation_free (whole);
  json_node_unref (root);

  g_autoptr (MfSim) sim = mf_sim_new (revised->level, NULL);

  mf_sim_step (sim);
  g_assert_cmpuint (mf_sim_get_population (sim, mf_level_find_node (revised->level, "z")), ==, 1);
  g_assert_cmpfloat_with_epsilon (mf_sim_get_poses (sim, 1)->position[1][0], 100, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/revising/random-edits-agree-with-a-whole-compile", test_random_edits_agree_with_a_whole_compile);
  g_test_add_func ("/revising/edits-reach-other-nodes", test_edits_reach_other_nodes);
  g_test_add_func ("/revising/other-changes-need-a-whole-compile", test_other_changes_need_a_whole_compile);
  g_test_add_func ("/revising/a-revision-outlives-its-whole", test_a_revision_outlives_its_whole);
  return g_test_run ();
}
