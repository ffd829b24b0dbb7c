/* The runtime is opened privately, so that its functions stand beside those of the same names in the test. */

#include "both-libraries.h"

#include <dlfcn.h>

#define RUNTIME(function) ((__typeof__ (&(function))) find_in_runtime (#function))

static void *
find_in_runtime (const char *name)
{
  static void *library;

  library = library ?: dlopen (RUNTIME_LIBRARY, RTLD_NOW | RTLD_LOCAL);
  if (library == NULL)
    g_error ("%s", dlerror ());
  return dlsym (library, name);
}

static void
assert_same_problems (GPtrArray *expected, MfProblems *found)
{
  g_assert_cmpuint (RUNTIME (mf_problems_get_count) (found), ==, expected->len);
  for (guint i = 0; i < expected->len; i++)
    {
      g_autofree char *expected_line = mf_problem_format (expected->pdata[i], NULL);
      g_autofree char *found_line = mf_problem_format (RUNTIME (mf_problems_get) (found, i), NULL);

      g_assert_cmpstr (found_line, ==, expected_line);
    }
  RUNTIME (mf_problems_free) (found);
}

static void
assert_same_hash (MfLevel *expected, MfLevel *found, double seconds)
{
  MfSimOptions options = mf_sim_options_default (expected);

  options.prewarm = FALSE;
  options.capacity = 5000;

  g_autoptr (MfSim) sim = mf_sim_new (expected, &options);
  MfSim *twin = RUNTIME (mf_sim_new) (found, &options);

  mf_sim_run_to (sim, mf_level_tick_at (expected, seconds));
  RUNTIME (mf_sim_run_to) (twin, mf_sim_get_tick (sim));
  g_assert_cmphex (RUNTIME (mf_sim_get_hash) (twin), ==, mf_sim_get_hash (sim));
  RUNTIME (mf_sim_free) (twin);
  RUNTIME (mf_level_unref) (found);
}

static MfLevel *
load_either (const char *path, const void *data, gsize size, double seconds, GPtrArray **problems, GError **error)
{
  g_autoptr (GPtrArray) expected = NULL;
  GError *cause = NULL;
  MfProblems *found = NULL;
  MfFailure failure;
  MfLevel *level =
      path != NULL ? mf_level_load (path, &expected, &cause) : mf_level_load_data (data, size, &expected, &cause);
  MfLevel *twin = path != NULL ? RUNTIME (mf_level_read_file) (path, NULL, &found, &failure)
                               : RUNTIME (mf_level_read) (data, size, NULL, &found, &failure);

  g_assert_true (RUNTIME (mf_level_read) != mf_level_read);
  g_assert_true ((twin == NULL) == (level == NULL));
  assert_same_problems (expected, found);
  if (level != NULL)
    assert_same_hash (level, twin, seconds);
  else
    {
      g_assert_cmpint (failure.code, ==, cause->domain == MF_ERROR ? cause->code : MF_ERROR_FILE);
      g_assert_true (g_str_has_prefix (cause->message, failure.message));
      g_assert_cmpuint (strlen (failure.message), >=, MIN (strlen (cause->message), sizeof failure.message - 4));
      g_propagate_error (error, cause);
    }
  if (problems != NULL)
    *problems = g_steal_pointer (&expected);
  return level;
}

MfLevel *
load_file_in_both (const char *path, double seconds, GPtrArray **problems, GError **error)
{
  return load_either (path, NULL, 0, seconds, problems, error);
}

MfLevel *
load_in_both (const void *data, gsize size, GPtrArray **problems, GError **error)
{
  return load_either (NULL, data, size, 0.01, problems, error);
}
