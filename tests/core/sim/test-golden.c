/* Results that every build, and every later release of this simulation revision, must give again.
 *
 * golden-hashes.txt has a line for each example level: its name, a time, and its hash then. When an example is edited,
 * take the new hash from `mayfly-cli simulate`. A change of any other hash is a change of the simulation. The files in
 * tests/releases/ are as each release stored them, and are never written again. */

#include "support.h"

#include "sim/sim.h"

#define FIXTURE_SECONDS 12

static char *
source_path (const char *folder, const char *name)
{
  return g_test_build_filename (G_TEST_DIST, folder, name, NULL);
}

static MfSim *
start_file (const char *folder, const char *name)
{
  g_autofree char *path = source_path (folder, name);
  g_autoptr (GError) error = NULL;
  g_autoptr (MfLevel) level = mf_level_load (path, NULL, &error);

  g_assert_no_error (error);
  MfSimOptions options = mf_sim_options_default (level);
  options.prewarm = FALSE;
  return mf_sim_new (level, &options);
}

static guint64
hash_at (MfSim *sim, double seconds)
{
  mf_sim_run_to (sim, mf_level_tick_at (mf_sim_get_level (sim), seconds));
  return mf_sim_get_hash (sim);
}

static GStrv
read_table (void)
{
  g_autofree char *path = source_path ("tests/core/sim", "golden-hashes.txt");
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return g_strsplit (g_strchomp (text), "\n", -1);
}

static void
test_examples_give_their_hashes_on_every_path (void)
{
  g_auto (GStrv) lines = read_table ();

  for (char **line = lines; *line != NULL; line++)
    for (guint number = 0; mf_kernels_get (number) != NULL; number++)
      {
        g_auto (GStrv) words = g_strsplit (*line, " ", 3);
        g_autoptr (MfSim) sim = start_file ("data/examples", words[0]);

        sim->kernels = mf_kernels_get (number);
        g_test_message ("%s, %s", words[0], sim->kernels->name);
        g_assert_cmphex (hash_at (sim, g_ascii_strtod (words[1], NULL)), ==, g_ascii_strtoull (words[2], NULL, 16));
      }
}

/* A bounce rounds doubles to floats and back, which an optimiser may wrongly leave out. */
static void
test_bounces_keep_their_roundings (void)
{
  g_autoptr (MfSim) sim = start_file ("data/effects", "coins.level.json");

  g_assert_cmphex (hash_at (sim, 20), ==, G_GUINT64_CONSTANT (0x7d079ae8376af629));
}

static void
test_every_example_has_a_hash (void)
{
  g_autofree char *path = source_path ("data", "examples");
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  g_auto (GStrv) lines = read_table ();
  guint levels = 0;

  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    levels += g_str_has_suffix (name, ".level.json");
  g_assert_cmpuint (g_strv_length (lines), ==, levels);
}

static void
test_version_1_files_open_whole (void)
{
  const guint64 hash = G_GUINT64_CONSTANT (0x3e53edce62fddeca);
  g_autofree char *snapshot = source_path ("tests/releases/1.0.0/game", "version-1.snapshot");
  const char *files[] = { "version-1.level.json", "version-1.export.json" };

  for (guint number = 0; mf_kernels_get (number) != NULL; number++)
    for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
      {
        g_autoptr (GError) error = NULL;
        g_autoptr (MfSim) sim = start_file ("tests/releases/1.0.0/game", files[i]);

        sim->kernels = mf_kernels_get (number);
        g_assert_cmphex (hash_at (sim, FIXTURE_SECONDS), ==, hash);
        mf_sim_load_file (sim, snapshot, &error);
        g_assert_no_error (error);
        g_assert_cmpint (mf_sim_get_tick (sim), ==, 270);
        g_assert_cmphex (hash_at (sim, FIXTURE_SECONDS), ==, hash);
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/golden/examples-give-their-hashes-on-every-path", test_examples_give_their_hashes_on_every_path);
  g_test_add_func ("/golden/bounces-keep-their-roundings", test_bounces_keep_their_roundings);
  g_test_add_func ("/golden/every-example-has-a-hash", test_every_example_has_a_hash);
  g_test_add_func ("/golden/version-1-files-open-whole", test_version_1_files_open_whole);
  return g_test_run ();
}
