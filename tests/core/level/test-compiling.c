/* Compiling: where each member lands, the defaults, levels with errors, and quick fixes. */

#include "levels.h"

#include <math.h>

static void
assert_dump_has (const char *text, const char *const *parts)
{
  g_autofree char *dump = dump_text (text);

  for (; *parts != NULL; parts++)
    assert_contains (dump, *parts);
}

#define ASSERT_DUMP_HAS(text, ...) assert_dump_has (text, (const char *const[]){ __VA_ARGS__, NULL })

static void
test_every_member_lands_in_its_place (void)
{
  g_autofree char *text = read_seed ("everything.level.json");

  ASSERT_DUMP_HAS (
      text,
      "level name=<All> properties=<{\"big\": 18446744073709551616}> seed=4294967295 tick_rate=60 limit=7,0.25 "
      "main_zone=2 rates=2,3 prewarm=4\n",
      "node id=<ball> name=<Ball> properties=<[1.0]> type=1 tree=-1,2 position=1,2,3 rotation=4,5,6 scale=7,0,-9 "
      "spin=10,11,12 enabled=0 zone=13,14,1,0,0\n",
      "spawn shape=<cube_cluster> shape=<g:ore> material=<g:gold> material=<shiny> direction=2,15 speed=-1,2 "
      "angular_speed=3,4 acceleration=5,6,7 size=8,9 hue=0.75,0.25 saturation=0,0.125 value=0.375,0.375 uniform=1 "
      "oscillation=3 amplitude=10,11 frequency=12,13 count=-3,2 relative_scale=14,15 orbit_radius=16,17 "
      "orbit_frequency=18,19 uniform_lifecycles=1 growing=20,21 adult=22,23 dying=24,25 style=2\n",
      "type=4 tree=0,2 ", "volume=1,0.5,2147483649\n", "zone=0,0,0,1,1 member=0 member=0\n",
      "shape=<capsule> material=<metallic> color=1,2,3,255\n", "on kind=0 time=1,2 ", "on kind=1 time=0,0 enter=1 ",
      "population=3\non kind=3 ", "population=4\non kind=4 ", "event=<open>\n",
      "condition chance=0.5 population=5,6 node_enabled=2 flag=<f>\n",
      "state=1 target=3 parts=935 vector=1,2,3 movement=4,1 rotate_by=5,6,7 scale_to=8,9,10 color_to=11,12,13,255 "
      "clip=<swing> animation=14,3 file=<creak.ogg> sound=15,0.5 ",
      "state=2 target=0 parts=24 ", "counts=16,17 rate=18 enable=1 use_node=-1\n",
      "wait=19 counts=0,0 rate=0 enable=0 use_node=1 set_flag=<a> clear_flag=<b> emit=<c>\n",
      "state=4 target=3 parts=65 vector=0,1,0 movement=0,0 ");
}

static void
test_defaults_are_the_formats (void)
{
  ASSERT_DUMP_HAS (
      "{'format': 'mayfly-level', 'version': 1, 'nodes': [{'id': 'k', 'type': 'life_zone'}, "
      "{'id': 'z', 'type': 'box_zone'}, {'id': 'p', 'type': 'prop', 'use': {'end': [{'sound': {}}]}}]}",
      "level name=<> properties=<{}> seed=1 tick_rate=50 limit=0,0 main_zone=1 rates=0,0 prewarm=0\n",
      "node id=<k> name=<k> properties=<{}> type=5 tree=-1,1 position=0,0,0 rotation=0,0,0 scale=1,1,1 spin=0,0,0 "
      "enabled=1 volume=0,0,4294967295\n",
      "zone=0,0,0,0,0\nspawn shape=<cube> shape=<sphere> shape=<capsule> material=<matte> direction=0,0 speed=0,0 "
      "angular_speed=0,0 acceleration=0,0,0 size=1,1 hue=0,1 saturation=0.5,1 value=0.5,1 uniform=0 oscillation=0 "
      "amplitude=0,0 frequency=0,0 count=0,0 relative_scale=0.5,0.5 orbit_radius=1,1 orbit_frequency=0.5,0.5 "
      "uniform_lifecycles=0 growing=0,0 adult=0,0 dying=0,0 style=0\n",
      "shape=<cube> material=<matte> color=204,204,204,255\n",
      "condition chance=1 population=0,4294967295 node_enabled=-1\n", "file=<> sound=0,1 ");
}

static void
test_level_with_errors_keeps_what_is_sound (void)
{
  ASSERT_DUMP_HAS (ZONE ("'rate': 'x', 'layer': 40, 'spawn': {'speed': [6, 4], 'shapes': [1, 'sphere']}"), "zone=0,31,",
                   "spawn shape=<sphere> material", "speed=4,6");
  ASSERT_DUMP_HAS (NODES ("{'id': 'c', 'type': 'composite_zone', 'members': ['c', 'x', 'z']}, "
                          "{'id': 'z', 'type': 'box_zone'}"),
                   "zone=0,0,0,0,0 member=1\n");
  ASSERT_DUMP_HAS (TRIGGER ("'target': 'x', 'enable': false}, {'wait': 2"), "target=0 parts=0 ", "wait=2");
}

static void
test_ticks_forgive_a_thousandth (void)
{
  g_autoptr (JsonNode) root = read_tree (LEVEL ("'tick_rate': 50"));
  g_autoptr (MfCompilation) compilation = mf_document_compile (root, NULL);
  const MfLevel *level = compilation->level;

  g_assert_cmpint (mf_level_tick_at (level, 0.1 + 0.2), ==, 15);
  g_assert_cmpint (mf_level_tick_at (level, 1 + 0.0009 / 50), ==, 50);
  g_assert_cmpint (mf_level_tick_at (level, 1 + 0.0011 / 50), ==, 51);
  g_assert_cmpint (mf_level_tick_at (level, -3), ==, 0);
  g_assert_cmpint (mf_level_tick_at (level, NAN), ==, 0);
  g_assert_cmpint (mf_level_tick_at (level, INFINITY), ==, (gint64) MF_TICK_MAX + 1);
}

static void
test_nodes_map_to_their_json (void)
{
  g_autoptr (JsonNode) root =
      read_tree (NODES ("7, {'id': 'a', 'type': 'group', 'children': [null, {'id': 'b', 'type': 'box_zone', "
                        "'rate': -1}]}, {'id': 'c', 'type': 'box_zone'}"));
  g_autoptr (MfCompilation) compilation = mf_document_compile (root, NULL);
  JsonArray *roots = json_object_get_array_member (json_node_get_object (root), "nodes");
  JsonArray *children = json_object_get_array_member (json_array_get_object_element (roots, 1), "children");

  g_assert_cmpint (mf_level_get_node_count (compilation->level), ==, 3);
  g_assert_true (compilation->nodes[0] == json_array_get_element (roots, 1));
  g_assert_true (compilation->nodes[1] == json_array_get_element (children, 1));
  g_assert_true (compilation->nodes[2] == json_array_get_element (roots, 2));
  g_assert_cmpuint (compilation->problems->len, ==, 3);
  g_assert_cmpint (mf_problem_get_node (compilation->problems->pdata[0]), ==, MF_NO_NODE);
  g_assert_cmpint (mf_problem_get_node (compilation->problems->pdata[2]), ==, 1);
  g_assert_cmpstr (mf_document_get_first_spawn_zone (root), ==, "b");
}

/* Every remedy under test is of a member of an object. */
static void
apply_fix (JsonNode *json, const MfFix *fix)
{
  char **step = fix->path;

  for (; step[1] != NULL; step++)
    json = json_object_get_member (json_node_get_object (json), *step);

  JsonObject *object = json_node_get_object (json);

  if (fix->kind == MF_FIX_SET)
    json_object_set_member (object, *step, json_node_copy (fix->value));
  if (fix->kind == MF_FIX_RENAME)
    json_object_set_member (object, fix->key, json_object_dup_member (object, *step));
  if (fix->kind != MF_FIX_SET)
    json_object_remove_member (object, *step);
}

static void
assert_fix (const char *text, const char *fixed_text)
{
  g_autoptr (JsonNode) root = read_tree (text);
  g_autoptr (MfCompilation) compilation = mf_document_compile (root, NULL);
  const MfProblem *problem = compilation->problems->pdata[0];
  int node = mf_problem_get_node (problem);

  apply_fix (node == MF_NO_NODE ? root : compilation->nodes[node], mf_problem_get_fix (problem));

  g_autofree char *found = mf_document_print (root);
  g_autofree char *expected = save_text (fixed_text);

  g_assert_cmpstr (found, ==, expected);
}

static void
test_fixes_mend_their_problem (void)
{
  assert_fix (SPAWN ("'speed': [6, 4]"), SPAWN ("'speed': [4, 6]"));
  assert_fix (SPAWN ("'sprad': 2"), SPAWN ("'spread': 2"));
  assert_fix (SPAWN ("'spread': 2, 'xyzzy': 1"), SPAWN ("'spread': 2"));
  assert_fix (SPAWN ("'direction': 'upp'"), SPAWN ("'direction': 'up'"));
  assert_fix (ZONE ("'rate': 1, 'rate': 2"), ZONE ("'rate': 1"));
  assert_fix ("{'format': 'mayfly-level'}", "{'format': 'mayfly-level', 'version': 1}");
  assert_fix (NODES ("{'id': 'a', 'type': 'prop'}, {'id': 'a', 'type': 'prop'}, {'id': 'a-2', 'type': 'prop'}"),
              NODES ("{'id': 'a', 'type': 'prop'}, {'id': 'a-3', 'type': 'prop'}, {'id': 'a-2', 'type': 'prop'}"));
}

static void
test_rename_never_overwrites (void)
{
  assert_fix (SPAWN ("'sprad': 2, 'spread': 3"), SPAWN ("'spread': 3"));
}

static gboolean
note_reference (const MfField *field, JsonNode *json, const char *pointer, void *found)
{
  g_assert_true (mf_field_find (mf_level_field (), pointer) == field);
  if (field->type == MF_FIELD_REFERENCE)
    g_string_append_printf (found, "%s ", pointer);
  return TRUE;
}

static void
test_walk_finds_every_reference (void)
{
  g_autofree char *text = read_seed ("everything.level.json");
  g_autoptr (JsonNode) root = read_tree (text);
  g_autoptr (GString) found = g_string_new (NULL);

  mf_field_walk (mf_level_field (), root, note_reference, found);
  g_assert_cmpstr (
      found->str, ==,
      "/main_zone /nodes/1/members/0 /nodes/1/members/1 /nodes/2/use/on/1/enter "
      "/nodes/2/use/condition/node_enabled /nodes/2/use/success/0/target /nodes/2/use/failure/0/use_node ");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/compiling/every-member-lands-in-its-place", test_every_member_lands_in_its_place);
  g_test_add_func ("/compiling/defaults-are-the-formats", test_defaults_are_the_formats);
  g_test_add_func ("/compiling/level-with-errors-keeps-what-is-sound", test_level_with_errors_keeps_what_is_sound);
  g_test_add_func ("/compiling/ticks-forgive-a-thousandth", test_ticks_forgive_a_thousandth);
  g_test_add_func ("/compiling/nodes-map-to-their-json", test_nodes_map_to_their_json);
  g_test_add_func ("/compiling/fixes-mend-their-problem", test_fixes_mend_their_problem);
  g_test_add_func ("/compiling/rename-never-overwrites", test_rename_never_overwrites);
  g_test_add_func ("/compiling/walk-finds-every-reference", test_walk_finds_every_reference);
  return g_test_run ();
}
