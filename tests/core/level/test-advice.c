/* Warnings and hints about levels that run, but not as their designer may think. */

#include "levels.h"

#define FREE(members, nodes) "{'format': 'mayfly-level', 'version': 1, " members "'nodes': [" nodes "]}"
#define BOX(id, members, spawn)                                                                                        \
  "{'id': '" id "', 'type': 'box_zone', " members "'spawn': {" spawn "'lifecycle': {'growing': 1, 'adult': 1}}}"
#define ONE(members, spawn) FREE ("", BOX ("z", members, spawn))
#define KIN(zone, members) "'offspring': [{'zone': '" zone "'" members "}], "
#define ROAD(members) "{'id': 'r', 'type': 'route', " members "'points': [[0, 0, 0], [1, 0, 0]]}"
#define USE(members) FREE ("", BOX ("z", "", "") ", {'id': 'g', 'type': 'group', 'use': {" members "}}")
#define IMMORTAL(members) "{'id': 'i', 'type': 'box_zone'" members "}"

/* A level, and a part of its one warning or hint; or NULL for none. */
static const char *const cases[][2] = {
  { FREE ("", BOX ("z", "", "") ", {'id': 'c', 'type': 'composite_zone', 'members': ['z'], 'limit': 3}"),
    "warning: /nodes/1/limit: A composite without “override”" },
  { FREE ("",
          BOX ("z", "", "") ", {'id': 'c', 'type': 'composite_zone', 'members': ['z'], 'limit': 3, 'override': true}"),
    NULL },

  { ONE ("'limit': 5, 'limit_policy': 'oldest', 'waves': [{'count': 5}, {'count': 6}], ", ""),
    "warning: /nodes/0/waves/1/count: This wave" },
  { ONE ("'limit': 5, 'limit_policy': 'oldest', 'waves': [{'count': 4, 'every': 9, 'times': 3, 'more': 1}], ", ""),
    "This wave" },
  { ONE ("'limit': 5, 'limit_policy': 'oldest', 'waves': [{'count': 20, 'over': 20}], ", ""), NULL },
  { ONE ("'limit': 5, 'waves': [{'count': 6}], ", ""), NULL },
  { FREE ("'population_limit': 5, ", BOX ("z", "'waves': [{'count': 6}], ", "")), "This wave" },
  { FREE ("'population_limit': 5, ", BOX ("z", "'limit': 5, 'waves': [{'count': 6}], ", "")), NULL },
  { FREE ("'population_limit': 5, 'limit_policy': 'wait', ", BOX ("z", "'waves': [{'count': 6}], ", "")), NULL },

  { ONE ("", KIN ("z", ", 'count': 2")), "warning: /nodes/0/spawn/offspring/0: The shapes of “z” multiply" },
  { ONE ("", KIN ("z", ", 'count': [0, 2]")), NULL },
  { ONE ("", KIN ("z", ", 'count': [-3, 3]")), NULL },
  { ONE ("", KIN ("z", ", 'count': [-1, 3]")), "multiply" },
  { ONE ("", KIN ("z", ", 'when': 'living', 'rate': 0.4")), NULL },
  { ONE ("", KIN ("z", ", 'when': 'living', 'rate': 0.6")), "multiply" },
  { ONE ("'limit': 50, ", KIN ("z", ", 'count': 2")), NULL },
  { FREE ("'population_limit': 50, ", BOX ("z", "", KIN ("z", ", 'count': 2, 'causes': ['age']"))), NULL },
  { FREE ("'population_limit': 50, ", BOX ("z", "", KIN ("z", ", 'count': 2"))), "hint: /nodes/0/spawn/offspring/0: " },
  { FREE ("", BOX ("a", "", KIN ("b", ", 'count': 4")) "," BOX ("b", "", KIN ("a", ", 'count': [-2, 1]"))), NULL },
  { FREE ("", BOX ("a", "", KIN ("b", ", 'count': 5")) "," BOX ("b", "", KIN ("a", ", 'count': [-2, 1]"))),
    "multiply" },
  { FREE ("", BOX ("a", "", KIN ("b", ", 'count': 9")) "," BOX ("b", "", KIN ("b", ""))), NULL },
  { FREE ("", BOX ("a", "", KIN ("c", ", 'count': 3")) "," BOX (
                  "b", "", "") ", {'id': 'c', 'type': 'composite_zone', 'members': ['a', 'b']}"),
    "multiply" },

  { FREE ("", ROAD ("'spin': [0, 9, 0], ")), "warning: /nodes/0: This route spins or is moved" },
  { FREE ("", "{'id': 'g', 'type': 'group', 'use': {'end': [{'movement': {'by': [1, 0, 0]}}]}, 'children': [" ROAD (
                  "") "]}"),
    "warning: /nodes/0/children/0: This route spins or is moved" },
  { FREE ("", ROAD ("'use': {'end': [{'wait': 1}]}, ")), NULL },
  { ONE ("", "'over_life': {'size': [[1, 0], [0, 1]]}, "),
    "warning: /nodes/0/spawn/over_life/size: The keys are out of order" },
  { ONE ("'scale': [0, 0, 0], ", "'direction': 'outward', "),
    "warning: /nodes/0/spawn/direction: This zone has no size" },
  { ONE ("'scale': [1, 0, 0], ", "'direction': 'outward', "), NULL },
  { FREE ("'population_limit': 100, ", BOX ("z", "'rate': 1000000, ", "'satellites': {'count': 1000}, ")),
    "warning: /nodes/0: This zone makes" },
  { FREE ("'population_limit': 100, ", BOX ("z", "'rate': 1000000, ", "")), NULL },

  { FREE ("", IMMORTAL (", 'waves': [{'count': 1}]")), "never die" },
  { FREE ("", IMMORTAL (", 'rate': 1, 'limit': 5")), NULL },
  { FREE ("", BOX ("z", "'rate': 1, ", KIN ("i", "")) "," IMMORTAL ("")), "The shapes of “i” never die" },
  { FREE ("", BOX ("z", "", KIN ("i", "")) "," IMMORTAL ("")), NULL },

  { ONE ("'waves': [{'count': 1, 'times': 2}], ", ""),
    "warning: /nodes/0/waves/0/times: “times” has no effect without “every”" },
  { USE ("'on': [{'time': 1, 'count': 2}]"), "/on/0/count: “count” has no effect without “enter”" },
  { USE ("'on': [{'time': 1, 'of': 'z'}]"), "/on/0/of: “of” has no effect" },
  { USE ("'condition': {'of': 'z'}"), "/condition/of: “of” has no effect" },
  { USE ("'start': [{'destroy_of': 'z'}]"), "/start/0/destroy_of: “destroy_of” has no effect" },
  { USE ("'on': [{'cleared': 'g'}]"), "/on/0/cleared: There is no spawn zone at or below “g”" },
  { FREE ("", BOX ("z", "",
                   "") ", {'id': 'c', 'type': 'composite_zone', 'members': ['z'], 'use': {'on': [{'cleared': 'c'}]}}"),
    "count as those of its members" },
  { USE ("'on': [{'cleared': 'z'}, {'population_below': 1, 'of': 'z'}]"), NULL },
  { FREE ("", BOX ("z", "'waves': [{'count': 1, 'every': 5}], 'use': {'on': [{'cleared': 'z'}]}, ", "")),
    "never cleared" },
  { ONE ("", KIN ("z", ", 'rate': 5")), "/offspring/0/rate: “rate” has no effect" },
  { ONE ("", KIN ("z", ", 'when': 'adult', 'causes': ['age']")), "/offspring/0/causes: “causes” has no effect" },
  { ONE ("", KIN ("z", ", 'when': 'hit'")), "warning: /nodes/0/spawn/offspring/0: These offspring never come" },
  { FREE ("", IMMORTAL (", 'spawn': {'over_life': {'size': [[0, 1]]}}")), "warning: /nodes/0/spawn/over_life: " },
  { ONE ("", "'angle': 5, "), "hint: /nodes/0/spawn/angle: " },
  { FREE ("", BOX ("z", "", "'route': 'r', 'spread': 5, ") "," ROAD ("")), "hint: /nodes/0/spawn/spread: " },

  { ONE ("'surface_only': true, 'scale': [10, 1, 1], ", ""), "hint: /exact_emission: " },
  { ONE ("'rate': 500, 'spin': [0, 90, 0], ", ""), "hint: /exact_emission: " },
  { ONE ("'scale': [1, 1, -1], ", "'speed': 1, "), "hint: /exact_emission: " },
  { ONE ("'rate': 500, 'scale': [10, 1, 1], ", "'speed': 1, "), NULL },
  { FREE ("'exact_emission': true, ", BOX ("z", "'scale': [1, 1, -1], ", "'speed': 1, ")), NULL },
};

static void
test_case (const void *data)
{
  const char *const *entry = data;
  g_autoptr (JsonNode) root = read_tree (entry[0]);
  g_autoptr (MfCompilation) compilation = mf_document_compile (root, NULL);
  GPtrArray *found = compilation->problems->len > 0 ? compilation->problems : compilation->hints;
  g_autofree char *line = found->len > 0 ? mf_problem_format (found->pdata[0], NULL) : NULL;
  int code = 0;
  g_autofree char *for_games = list_problems (entry[0], &code);

  if (entry[1] == NULL)
    g_assert_cmpstr (line, ==, NULL);
  else
    assert_contains (line ?: "", entry[1]);
  g_assert_cmpuint (compilation->problems->len + compilation->hints->len, ==, entry[1] != NULL);
  g_assert_cmpint (code, ==, -1);
  g_assert_null (strstr (for_games, "hint"));
}

/* A walk that recursed, or judged each zone by itself, would not come through this. */
static void
test_longest_cycle_is_found (void)
{
  g_autoptr (GString) nodes = g_string_new (NULL);
  int code = 0;

  for (int i = 0; i < MF_MAX_NODES; i++)
    g_string_append_printf (nodes, "%s" BOX ("%d", "'rate': 1, ", KIN ("%d", ", 'count': %d")), i > 0 ? "," : "", i,
                            (i + 1) % MF_MAX_NODES, i == 777 ? 2 : 1);

  g_autofree char *text = g_strdup_printf (FREE ("", "%s"), nodes->str);
  g_autofree char *problems = list_problems (text, &code);

  assert_contains (problems, "multiply");
  g_assert_null (strchr (problems, '\n'));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *name = g_strdup_printf ("/advice/is-given-where-it-is-due/%zu", i);

      g_test_add_data_func (name, cases[i], test_case);
    }
  g_test_add_func ("/advice/longest-cycle-is-found", test_longest_cycle_is_found);
  return g_test_run ();
}
