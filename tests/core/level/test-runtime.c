/* The reader without GLib: its allocator, and its independence of the host's arithmetic. */

#include "levels.h"

#include "level/json/tokens.h"

#include <fenv.h>

typedef struct
{
  int calls_left; /* the call that finds this at 0 fails */
  gboolean recovers;
  gboolean has_failed;
  gsize bytes;
} Budget;

static void *
reallocate_within (void *block, size_t old_size, size_t size, void *user_data)
{
  Budget *budget = user_data;

  if (size > 0 && (budget->calls_left-- == 0 || (budget->has_failed && !budget->recovers)))
    {
      budget->has_failed = TRUE;
      return NULL;
    }
  budget->bytes += size - old_size;
  return g_realloc (block, size);
}

static void
fail_each_allocation (const char *path, gboolean recovers)
{
  g_autoptr (GPtrArray) expected = NULL;
  g_autoptr (MfLevel) sound = mf_level_load (path, &expected, NULL);

  for (int calls = 0;; calls++)
    {
      Budget budget = { calls, recovers };
      MfProblems *problems = NULL;
      MfFailure failure;
      MfLevel *level = mf_level_read_file (path, &(MfAllocator){ reallocate_within, &budget }, &problems, &failure);

      if (budget.has_failed)
        g_assert_true (level == NULL && problems == NULL && failure.code == MF_ERROR_MEMORY);
      else
        {
          g_assert_true ((level != NULL) == (sound != NULL) && calls > 0 && budget.bytes > 0);
          g_assert_cmpuint (mf_problems_get_count (problems), ==, expected->len);
        }
      g_clear_pointer (&level, mf_level_unref);
      mf_problems_free (problems);
      g_assert_cmpuint (budget.bytes, ==, 0);
      if (!budget.has_failed)
        return;
    }
}

static void
for_each_level (const char *folder, void (*check) (const char *path))
{
  g_autofree char *full = g_test_build_filename (G_TEST_DIST, folder, NULL);
  g_autoptr (GDir) entries = g_dir_open (full, 0, NULL);
  int count = 0;

  for (const char *name; (name = g_dir_read_name (entries)) != NULL;)
    {
      g_autofree char *path = g_build_filename (full, name, NULL);

      if (!g_str_has_suffix (name, ".json"))
        continue;
      check (path);
      count++;
    }
  g_assert_cmpint (count, >, 0);
}

static void
check_allocations (const char *path)
{
  fail_each_allocation (path, FALSE);
  fail_each_allocation (path, TRUE);
}

static void
test_each_allocation_may_fail (void)
{
  for_each_level ("data/examples", check_allocations);
  for_each_level ("tests/fuzz/seeds/level", check_allocations);
}

/* Small things share blocks. A name of each length in turn moves the ends of those over every one of them. */
static void
test_memory_may_end_anywhere (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autofree char *prefab =
      json_text (LEVEL ("'models': [{'name': 'a:b', 'file': 'b.glb'}], 'nodes': [{'id': 'p', 'type': 'prop', 'x': 1}, "
                        "{'id': 'q', 'type': 'instance', 'source': 'p'},]"));

  scratch_write (scratch, "prefab.json", prefab);
  for (int length = 0; length < 1024; length += 16)
    {
      g_autofree char *name = g_strnfill (length % 256, 'x');
      g_autofree char *text = g_strdup_printf (
          LEVEL (
              "'Name': '%s', 'layer_names': ['%s', '%s', '%s'], 'a': 1, 'a': [1.0], 'properties': {'b': 1e999}, "
              "'nodes': ["
              "{'id': 'i', 'type': 'instance', 'file': './prefab.json', 'overrides': {'q/p': {'spin': 1}, 'r': {}}}, "
              "{'id': 'j', 'type': 'instance', 'source': 'z'}, "
              "{'id': 'z', 'type': 'box_zone', 'rate': '1', 'waves': [{'count': 1}], 'spawn': {'shapes': ['a:b'], "
              "'over_life': {'size': [[1, 1], [0, 0]]}, 'offspring': [{'zone': 'zz'}]}}, {'id': 'z', 'type': 'prop', "
              "'use': {'on': [{'cleared': 'z'}], 'start': [{'sound': {'file': 'f'}, 'destroy_of': 'z'}]}}]"),
          name, length > 256 ? name : "", length > 512 ? name : "", length > 768 ? name : "");
      g_autofree char *json = json_text (text);

      check_allocations (scratch_write (scratch, "level.json", json));
    }
}

static void
check_both_libraries (const char *path)
{
  g_autoptr (MfLevel) level = load_file_in_both (path, 1, NULL, NULL);

  g_assert_nonnull (level);
}

static void
test_examples_play_alike (void)
{
  for_each_level ("data/examples", check_both_libraries);
}

static void
test_numbers_are_nearest (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree char *zeros = g_strnfill (2000, '0');
  g_autofree char *halfway = g_strconcat ("9007199254740993.", zeros, NULL);
  g_autofree char *past_halfway = g_strconcat (halfway, "1", NULL);
  g_autofree char *one = g_strconcat ("0.", zeros, "1e2001", NULL);

  g_assert_cmpfloat (mf_parse_number (halfway), ==, 9007199254740992.0);
  g_assert_cmpfloat (mf_parse_number (past_halfway), ==, 9007199254740994.0);
  g_assert_cmpfloat (mf_parse_number (one), ==, 1);
  g_assert_cmpfloat (mf_parse_number ("1e-99999999999999999999"), ==, 0);
  for (int i = 0; i < 20000; i++)
    {
      g_autofree char *text = g_strdup_printf ("%d.%0*ue%d", g_rand_int_range (random, -99999, 99999), i % 14,
                                               g_rand_int (random) >> i % 32, i % 3 ? i % 7 - 3 : i % 660 - 330);

      g_assert_cmpfloat (mf_parse_number (text), ==, g_ascii_strtod (text, NULL));
    }
}

static void
test_rounding_mode_changes_nothing (void)
{
  static const char text[] = SPAWN ("'speed': [0.1, 0.3], 'size': 1.2345678901234567e-5, 'spread': '0.7'");
  static const int modes[] = { FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO };
  g_autofree char *json = json_text (text);
  g_autofree char *expected = dump_text (text);

  for (gsize i = 0; i < G_N_ELEMENTS (modes); i++)
    {
      g_assert_cmpint (fesetround (modes[i]), ==, 0);

      g_autoptr (MfLevel) level = mf_level_read (json, strlen (json), NULL, NULL, NULL);

      g_assert_cmpint (fegetround (), ==, modes[i]);
      g_assert_cmpint (fesetround (FE_TONEAREST), ==, 0);

      g_autofree char *found = level_dump (level);

      g_assert_cmpstr (found, ==, expected);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/runtime-reader/each-allocation-may-fail", test_each_allocation_may_fail);
  g_test_add_func ("/runtime-reader/memory-may-end-anywhere", test_memory_may_end_anywhere);
  g_test_add_func ("/runtime-reader/examples-play-alike", test_examples_play_alike);
  g_test_add_func ("/runtime-reader/numbers-are-nearest", test_numbers_are_nearest);
  g_test_add_func ("/runtime-reader/rounding-mode-changes-nothing", test_rounding_mode_changes_nothing);
  return g_test_run ();
}
