/* A game made from the two-file runtime, as C or as C++. For each NAME it plays NAME.json for 20 seconds, by way of a
 * saved game that it writes twice, and prints the hash. */

#include "mayfly.h"

#include <inttypes.h>
#include <stdio.h>

static MfBool
play (const char *name, MfFailure *failure)
{
  char path[256];

  (void) snprintf (path, sizeof path, "%s.json", name);

  MfLevel *level = mf_level_read_file (path, NULL, NULL, failure);
  if (level == NULL)
    return 0;

  MfSimOptions options = mf_sim_options_default (level);
  options.prewarm = 0;

  MfSim *sim = mf_sim_new (level, &options);
  MfBool saved = mf_sim_store_file (sim, "saved", failure);

  mf_sim_run_to (sim, mf_level_tick_at (level, 1));
  saved = saved && mf_sim_store_file (sim, "saved", failure);
  mf_sim_restart (sim, 0);
  saved = saved && mf_sim_restore_file (sim, "saved", failure);
  mf_sim_run_to (sim, mf_level_tick_at (level, 20));
  printf ("%s %016" PRIx64 "\n", name, mf_sim_get_hash (sim));
  mf_sim_free (sim);
  mf_level_unref (level);
  return saved;
}

int
main (int argc, char **argv)
{
  MfFailure failure;

  for (int i = 1; i < argc; i++)
    if (!play (argv[i], &failure))
      return puts (failure.message), 1;
  return 0;
}
