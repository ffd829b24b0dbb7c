/* The limits: input at one loads, and input past it is refused by name. */

#include "levels.h"

static void
assert_limit (const char *at, const char *past, const char *name)
{
  int code = 0;
  g_autofree char *none = list_problems (at, &code);

  g_assert_cmpstr (none, ==, "");

  g_autofree char *problems = list_problems (past, &code);

  assert_contains (problems, name);
  g_assert_cmpint (code, ==, MF_ERROR_LIMIT);
}

static void
assert_size_limit (char *(*make) (int size), int at, int past, const char *name)
{
  g_autofree char *at_text = make (at);
  g_autofree char *past_text = make (past);

  assert_limit (at_text, past_text, name);
}

static char *
finish_level (GString *nodes)
{
  g_autofree char *text = g_string_free (nodes, FALSE);

  return g_strdup_printf (NODES ("%s"), text);
}

static char *
make_row (int count)
{
  GString *nodes = g_string_new (NULL);

  for (int i = 0; i < count; i++)
    g_string_append_printf (nodes, "%s{'id': '%d', 'type': 'group'}", i > 0 ? "," : "", i);
  return finish_level (nodes);
}

static char *
make_tower (int depth)
{
  GString *nodes = g_string_new (NULL);

  for (int i = 0; i < depth; i++)
    g_string_append_printf (nodes, "{'id': '%d', 'type': 'group', 'children': [", i);
  for (int i = 0; i < depth; i++)
    g_string_append (nodes, "]}");
  return finish_level (nodes);
}

/* Each composite names the next twice, so a walk of every path would take 2^depth steps. */
static char *
make_composites (int depth)
{
  GString *nodes = g_string_new (NULL);

  for (int i = 0; i < depth; i++)
    g_string_append_printf (nodes, "{'id': '%d', 'type': 'composite_zone', 'rate': 1, 'members': ['%d', '%d']},", i,
                            i + 1, i + 1);
  g_string_append_printf (nodes, "{'id': '%d', 'type': 'box_zone', 'spawn': {'lifecycle': {'adult': 1}}}", depth);

  g_autofree char *text = g_string_free (nodes, FALSE);

  return g_strdup_printf ("{'format': 'mayfly-level', 'version': 1, 'nodes': [%s]}", text);
}

static char *
make_nesting (int depth)
{
  g_autofree char *opening = g_strnfill (depth - 1, '[');
  g_autofree char *closing = g_strnfill (depth - 1, ']');

  return g_strdup_printf (LEVEL ("'properties': %s%s"), opening, closing);
}

static void
test_nodes (void)
{
  assert_size_limit (make_row, 20000, 20001, "20,000 nodes");
  assert_size_limit (make_row, 1, 100000, "20,000 nodes");
}

static void
test_tree_depth (void)
{
  assert_size_limit (make_tower, 64, 65, "depth limit of 64");
  assert_size_limit (make_tower, 1, 10000, "depth limit of 64");
}

static void
test_composite_depth (void)
{
  g_autofree char *endless = make_composites (2000);
  g_autofree char *json = json_text (endless);

  assert_size_limit (make_composites, 64, 65, "depth limit of 64");
  g_assert_false (assert_level_promises (json, strlen (json)));
}

static void
test_json_depth (void)
{
  assert_size_limit (make_nesting, 256, 257, "limit of 256");
  assert_size_limit (make_nesting, 2, 100000, "limit of 256");
}

static void
test_numbers (void)
{
  assert_limit (SPAWN ("'satellites': {'count': [-1e9, 1000]}"), SPAWN ("'satellites': {'count': 1001}"),
                "1,000 satellites");
  assert_limit (ZONE ("'rate': 1e6"), ZONE ("'rate': 1000000.5"), "1,000,000");
  assert_limit (TRIGGER ("'destroy_count': 1e6"), TRIGGER ("'destroy_count': 1000001"), "1,000,000");
  assert_limit (ZONE ("'position': [1e9, -1e9, 0]"), ZONE ("'position': [0, -1000000001, 0]"), "1e9");
  assert_limit (LEVEL ("'seed': 4294967295, 'properties': 1e300, 'editor': {'a': 1e10}"), LEVEL ("'prewarm': 2e9"),
                "1e9");
}

static void
test_file_size (void)
{
  g_autofree char *level = json_text (LEVEL ("'name': ''"));
  g_autofree char *padded = g_strnfill (MF_MAX_FILE_SIZE + 1, ' ');
  g_autoptr (GError) error = NULL;
  g_autoptr (GError) endless = NULL;

  *g_stpcpy (padded, level) = ' ';
  mf_level_unref (load_in_both (padded, MF_MAX_FILE_SIZE, NULL, &error));
  g_assert_no_error (error);
  g_assert_null (load_in_both (padded, MF_MAX_FILE_SIZE + 1, NULL, &error));
  g_assert_error (error, MF_ERROR, MF_ERROR_LIMIT);
  assert_contains (error->message, "64 MiB");
  g_assert_null (load_file_in_both ("/dev/zero", 0, NULL, &endless));
  g_assert_error (endless, MF_ERROR, MF_ERROR_LIMIT);
}

static void
test_problem_list_is_bounded (void)
{
  g_autofree char *name = g_strnfill (1 << 20, 'n');
  g_autoptr (GString) repeats = g_string_new ("'a': 0");
  g_autoptr (GPtrArray) problems = NULL;

  for (int i = 0; i < 10000; i++)
    g_string_append (repeats, ", 'a': 0");

  g_autofree char *text = g_strdup_printf (LEVEL ("'properties': {'%s': {%s}}"), name, repeats->str);
  g_autofree char *json = json_text (text);

  g_assert_null (load_in_both (json, strlen (json), &problems, NULL));
  g_assert_cmpuint (problems->len, <, 100);
  assert_contains (((MfProblem *) problems->pdata[problems->len - 1])->message, "more problems");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/limits/nodes", test_nodes);
  g_test_add_func ("/limits/tree-depth", test_tree_depth);
  g_test_add_func ("/limits/composite-depth-with-shared-members", test_composite_depth);
  g_test_add_func ("/limits/json-depth", test_json_depth);
  g_test_add_func ("/limits/numbers", test_numbers);
  g_test_add_func ("/limits/file-size", test_file_size);
  g_test_add_func ("/limits/problem-list-is-bounded", test_problem_list_is_bounded);
  return g_test_run ();
}
