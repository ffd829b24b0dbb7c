/* Which nodes a picker offers for a reference. */

#include "harness-document.h"

#include "document/compiled.h"
#include "document/targets.h"

#define LEVEL                                                                                                          \
  "'nodes': [{ 'id': 'lever', 'type': 'prop', 'use': { 'start': [{ 'rate': 1, 'target': 'jet' },"                      \
  "  { 'animation': { 'color_to': '#ffffff' } }, { 'enable': true }] } },"                                             \
  "{ 'id': 'trap', 'type': 'group', 'children': [{ 'id': 'jet', 'type': 'box_zone' }] },"                              \
  "{ 'id': 'road', 'type': 'route', 'points': [[0, 0, 0], [1, 0, 0]] },"                                               \
  "{ 'id': 'inner', 'type': 'composite_zone', 'members': ['jet'] },"                                                   \
  "{ 'id': 'outer', 'type': 'composite_zone', 'members': ['inner'] },"                                                 \
  "{ 'id': 'room', 'type': 'group', 'children': [{ 'id': 'a', 'type': 'instance', 'source': 'road' }] },"              \
  "{ 'id': 'b', 'type': 'instance', 'source': 'trap' }, { 'id': 'c', 'type': 'instance', 'source': 'b' }]"

static void
test_only_what_fits_is_listed (void)
{
  static const char *const cases[][3] = {
    { "lever", "use/start/0/target", "jet inner outer b/jet c/b/jet" },
    { "lever", "use/start/1/target", "lever" },
    { "lever", "use/start/2/target",
      "lever trap jet road inner outer room a a/road b b/trap b/jet c c/b c/b/trap c/b/jet" },
    { "lever", "use/start/2/use_node", "lever" },
    { "lever", "use/condition/of", "trap jet inner outer b b/trap b/jet c c/b c/b/trap c/b/jet" },
    { "jet", "spawn/route", "road a/road" },
    { "inner", "members", "jet b/jet c/b/jet" },
    { "a", "source", "lever trap jet road inner outer b c" },
    { "b", "source", "lever trap jet road inner outer room a" },
  };
  g_autoptr (MayflyDocument) document = harness_document (LEVEL);

  g_assert_cmpuint (harness_count_problems (document, MF_SEVERITY_ERROR), ==, 0);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GArray) keys =
          mayfly_document_list_targets (document, harness_key_of (document, cases[i][0]), cases[i][1]);
      g_autoptr (GString) ids = g_string_new (NULL);

      for (guint j = 0; j < keys->len; j++)
        g_string_append_printf (ids, "%s%s", j > 0 ? " " : "",
                                mayfly_document_get_id (document, g_array_index (keys, MayflyKey, j)));
      g_assert_cmpstr (ids->str, ==, cases[i][2]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/targets/only-what-fits-is-listed", test_only_what_fits_is_listed);
  return g_test_run ();
}
