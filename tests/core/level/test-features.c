/* Features: what a level requires and exports, what their rows compile to and refuse, and the random levels. */

#include "levels.h"

#include "level/level.h"
#include "random-levels.h"

#define ROUTE(members) NODES ("{'id': 'r', 'type': 'route'" members "}")

static MfLevel *
load_text (const char *text)
{
  g_autofree char *json = json_text (text);
  g_autoptr (GError) error = NULL;
  MfLevel *level = load_in_both (json, strlen (json), NULL, &error);

  g_assert_no_error (error);
  return level;
}

static char *
export_text (const char *text)
{
  g_autoptr (JsonNode) root = read_tree (text);

  return mf_document_print_export (root, NULL, NULL);
}

static void
test_requires_is_derived (void)
{
  static const char *const cases[][2] = {
    { ZONE ("'waves': [{'count': 1}], 'spawn': {'drag': 1, 'shapes': ['quad']}"),
      "[\"forces\", \"looks\", \"waves\"]" },
    { SPAWN ("'offspring': [{'zone': 'z', 'when': 'hit'}]"), "[\"barriers\", \"offspring\"]" },
    { PROP ("'material': 'glow'"), "[\"looks\"]" },
    { NODES ("{'id': 'k', 'type': 'kill_zone', 'volume': 'cylinder'}"), "[\"round_zones\"]" },
    { LEVEL ("'requires': ['waves', 'time_travel'], 'exact_emission': true"), "[\"exact_emission\", \"time_travel\"]" },
    { LEVEL ("'requires': ['waves'], 'limit_policy': 'random', 'layer_names': ['a']"), NULL },
    { ZONE ("'waves': [], 'spawn': {'drag': [0, 0], 'wander': {'frequency': 1}, 'over_life': {}}"), NULL },
    { PROP ("'limit': 3"), NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *saved = save_text (cases[i][0]);

      if (cases[i][1] != NULL)
        assert_contains (saved, cases[i][1]);
      else
        g_assert_null (strstr (saved, "requires"));
    }
}

static void
test_export_has_defaults_of_features_in_use (void)
{
  g_autofree char *plain = export_text (SPAWN (""));
  g_autofree char *spelt_out = export_text (SPAWN ("'drag': 0, 'trail': {'width': 1}, 'space': 'world'"));
  g_autofree char *forces = export_text (SPAWN ("'drag': 1"));

  g_assert_cmpstr (spelt_out, ==, plain);
  assert_contains (forces, "\"thrust\": [0, 0]");
  g_assert_null (strstr (plain, "thrust"));
  g_assert_null (strstr (forces, "orientation"));
  g_assert_null (strstr (forces, "layer_names"));
}

static void
test_lists_are_compiled (void)
{
  g_autoptr (MfLevel) level = load_text (
      LEVEL ("'layer_names': ['', 'foes'], 'nodes': [{'id': 'z', 'type': 'cylinder_zone', 'inner_radius': 0.5, "
             "'waves': [{'count': 3}, {'at': 2, 'count': 4, 'every': 5, 'more': -1}], 'spawn': {'route': 'r', "
             "'offspring': [{'zone': 'z', 'causes': ['zone', 'age']}], "
             "'over_life': {'color': [[1, '#ff0033'], ['0', '#000000'], [0, '#FFFFFF']]}}, "
             "'use': {'on': [{}, {'enter': 'z', 'count': 10}, {'cleared': 'z'}], 'end': [{}, {'destroy_count': 1, "
             "'destroy_of': 'z'}]}},"
             "{'id': 'r', 'type': 'route', 'points': [[0, 0, 0], [1, 2, 3]]}, {'id': 'b', 'type': 'barrier'}]"));
  const MfLevelDefinition *definition = mf_level_get_definition (level);
  const MfSpawnDefinition *spawn = definition->nodes[0].spawn;
  const MfUseDefinition *use = definition->nodes[0].use;
  const MfWave *waves = definition->extras[0]->waves.items;
  const MfKey *keys = spawn->over_life.color.items;

  g_assert_true (definition->layer_names[0][0] == 0 && definition->layer_names[31][0] == 0);
  g_assert_cmpstr (definition->layer_names[1], ==, "foes");
  g_assert_true (definition->limit_policy == MF_LIMIT_RANDOM && definition->extras[0]->limit_policy == MF_LIMIT_WAIT);
  g_assert_true (definition->extras[0]->waves.count == 2 && waves[0].count == 3 && waves[0].every == 0);
  g_assert_true (waves[1].at == 2 && waves[1].every == 5 && waves[1].times == 0 && waves[1].more == -1);
  g_assert_true (spawn->route == 1 && spawn->offspring.count == 1 && spawn->offspring.items->when == MF_WHEN_GONE);
  g_assert_cmphex (spawn->offspring.items->causes, ==, 1 << MF_CAUSE_AGE | 1 << MF_CAUSE_ZONE);
  g_assert_true (spawn->over_life.size.count == 0 && spawn->over_life.color.count == 3);
  g_assert_true (keys[0].value[0] == 0 && keys[1].progress == 0 && keys[1].value[0] == 1 && keys[2].value[2] == 0.2);
  g_assert_true (use->on_count == 2 && use->on_extras[0]->count == 10 && use->on_extras[0]->of == MF_NO_NODE);
  g_assert_true (use->on[1].kind == MF_ON_CLEARED && use->on_extras[1]->cleared == 0
                 && use->condition_of == MF_NO_NODE);
  g_assert_true (use->trigger_extras[MF_USE_END][0]->destroy_of == MF_NO_NODE
                 && use->trigger_extras[MF_USE_END][1]->destroy_of == 0);
  g_assert_true (definition->extras[1]->points.count == 2 && definition->extras[1]->points.items[1][2] == 3);
  g_assert_true (definition->extras[2]->bounce == 0.5 && definition->nodes[2].layers == G_MAXUINT32);
}

static void
test_key_order_changes_nothing (void)
{
  static const char unsorted[] = SPAWN ("'over_life': {'size': [[1, 0], [0.5, 2], [0.5, 3]]}");
  static const char sorted[] = SPAWN ("'over_life': {'size': [[0.5, 2], [0.5, 3], [1, 0]]}");
  g_autoptr (MfLevel) first = load_text (unsorted);
  g_autoptr (MfLevel) second = load_text (sorted);
  g_autofree char *first_export = export_text (unsorted);
  g_autofree char *second_export = export_text (sorted);

  g_assert_cmphex (mf_level_get_fingerprint (first), ==, mf_level_get_fingerprint (second));
  g_assert_cmpstr (first_export, ==, second_export);
}

static void
test_errors_have_their_place (void)
{
  static const char *const cases[][2] = {
    { SPAWN ("'route': 'z'"), "/spawn/route: The node “z” is of type \"box_zone\"; expected a route." },
    { SPAWN ("'offspring': [{'zone': 'zz'}]"), "/offspring/0/zone: No node has the id “zz”." },
    { SPAWN ("'offspring': [{}]"), "/offspring/0/zone: The member “zone” is missing" },
    { SPAWN ("'offspring': [{'zone': 'z', 'count': 1001}]"),
      "/offspring/0/count: Found 1001, which is past the limit" },
    { SPAWN ("'offspring': [1, 1, 1, 1, 1, 1, 1, 1, 1]"),
      "/offspring: Found a list of 9, which is past the limit of 8" },
    { ROUTE (""), "/points: The member “points” is missing" },
    { ROUTE (", 'points': [[0, 0, 0]]"), "/points: Found [[…]]; expected a list of 2 or more points" },
    { ROUTE (", 'points': [[0, 0, 0], [1, 2]]"), "/points/1: Found [1, 2]; expected three numbers" },
    { ZONE ("'waves': [{'count': 1}, {'count': 1000001}]"), "/waves/1/count: Found 1000001, which is past the limit" },
    { ZONE ("'waves': [{'at': 1}]"), "/waves/0/count: The member “count” is missing" },
    { ZONE ("'waves': [{'count': 1, 'every': 0}]"), "/waves/0/every: Found 0; expected a number above 0." },
    { SPAWN ("'over_life': {'size': []}"),
      "/size: Found []; expected a list of one or more keys: [[progress, size], …]." },
    { SPAWN ("'over_life': {'opacity': [[0, 2]]}"), "/opacity/0/1: Found 2; expected a number from 0 to 1." },
    { SPAWN ("'over_life': {'color': [[0]]}"), "/color/0: Found [0]; expected [progress, \"#rrggbb\"]." },
    { SPAWN ("'over_life': {'color': [[null, '#000000']]}"), "/color/0/0: Found null; expected a number" },
    { NODES ("{'id': 'b', 'type': 'barrier', 'bounce': 1.5}"), "/bounce: Found 1.5; expected a number from 0 to 1." },
    { PROP ("'use': {'on': [{'cleared': 'x'}]}"), "/on/0/cleared: No node has the id “x”." },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      int code = 0;
      g_autofree char *problems = list_problems (cases[i][0], &code);
      g_autofree char *json = json_text (cases[i][0]);

      assert_contains (problems, cases[i][1]);
      g_assert_false (assert_level_promises (json, strlen (json)));
    }
}

static gboolean
note_row (const MfField *field, JsonNode *json, const char *pointer, void *reached)
{
  MfValue value;

  if (!mf_field_is_default (field, json) || field->type == MF_FIELD_JSON)
    g_hash_table_add (reached, (void *) field);
  if (field->choices != NULL && mf_field_read (field, json, &value) && value.numbers[0] >= 0)
    g_hash_table_add (reached, (void *) &field->choices[(int) value.numbers[0]]);
  return TRUE;
}

static void
assert_reached (const MfField *field, GHashTable *reached)
{
  if (!g_hash_table_contains (reached, field))
    g_test_fail_printf ("No random level has “%s” (%s)", field->key, field->label);
  for (const MfChoice *choice = field->choices; choice != NULL && choice->keyword != NULL; choice++)
    if (!g_hash_table_contains (reached, choice) && g_strcmp0 (choice->keyword, field->initial.text) != 0)
      g_test_fail_printf ("No random level has the choice “%s”", choice->keyword);
  for (const MfField *member = field->members; field->type == MF_FIELD_OBJECT && member->key != NULL; member++)
    if (!g_str_equal (member->key, "requires") && !(member->flags & MF_FIELD_LEVEL_FILE))
      assert_reached (member, reached);
  if (field->item != NULL && !g_str_equal (field->key, "children"))
    assert_reached (field->item, reached);
}

static void
test_random_levels_reach_every_row (void)
{
  g_autoptr (GHashTable) reached = g_hash_table_new (NULL, NULL);

  for (int seed = 0; seed < 100; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autofree char *text = make_random_level (random, ALL_FEATURES);
      g_autoptr (JsonNode) root = mf_document_read_data (text, strlen (text), NULL, NULL);
      g_autoptr (MfLevel) level = mf_level_load_data (text, strlen (text), NULL, NULL);
      g_autofree char *exported = mf_document_print_export (root, NULL, NULL);
      g_autoptr (MfLevel) flat = load_text (exported ?: text);

      g_assert_true (assert_level_promises (text, strlen (text)));
      g_assert_cmphex (mf_level_get_fingerprint (flat), ==, mf_level_get_fingerprint (level));
      mf_field_walk (mf_level_field (), root, note_row, reached);
    }
  assert_reached (mf_level_field (), reached);
}

static void
test_random_levels_keep_to_their_features (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < 40; i++)
    {
      guint32 allowed = i % 4 == 0 ? 0 : g_rand_int (random);
      g_autoptr (MfLevel) level = load_random_level (random, allowed);

      g_assert_cmphex (mf_level_get_definition (level)->features & ~allowed, ==, 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/features/requires-is-derived", test_requires_is_derived);
  g_test_add_func ("/features/export-has-defaults-of-features-in-use", test_export_has_defaults_of_features_in_use);
  g_test_add_func ("/features/lists-are-compiled", test_lists_are_compiled);
  g_test_add_func ("/features/key-order-changes-nothing", test_key_order_changes_nothing);
  g_test_add_func ("/features/errors-have-their-place", test_errors_have_their_place);
  g_test_add_func ("/features/random-levels-reach-every-row", test_random_levels_reach_every_row);
  g_test_add_func ("/features/random-levels-keep-to-their-features", test_random_levels_keep_to_their_features);
  return g_test_run ();
}
