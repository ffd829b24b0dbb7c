/* mayfly-cli profile: what a level costs on this machine, through the calls that a game would make. */

#include "config.h"

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/streams.h"

#include <glib/gi18n.h>
#include <mayfly/tools/inspection.h>
#include <stdio.h>
#include <time.h>

#define TRIES 5

static double
cpu_milliseconds (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

static double
time_run_to (MfSim *sim, gint64 tick)
{
  double start = cpu_milliseconds ();

  mf_sim_run_to (sim, tick);
  mf_sim_get_poses (sim, 1);
  return cpu_milliseconds () - start;
}

static void
profile (MfLevel *level, gint64 tick)
{
  MfSimOptions options = mf_sim_options_default (level);
  double seek = G_MAXDOUBLE;
  double frame = G_MAXDOUBLE;

  options.prewarm = FALSE;
  g_autoptr (MfSim) sim = mf_sim_new (level, &options);
  for (int i = 0; i < TRIES; i++)
    {
      mf_sim_restart (sim, options.seed);
      double took = time_run_to (sim, tick);
      seek = MIN (seek, took);
    }

  guint32 population = mf_sim_get_counts (sim).population;
  gsize bytes = mf_sim_get_memory (sim);
  for (int i = 1; i <= TRIES; i++)
    {
      double took = time_run_to (sim, tick + i);
      frame = MIN (frame, took);
    }

  printf ("{\"population\":%u,\"seek_ms\":%.4f,\"frame_ms\":%.6f,\"bytes_per_shape\":%.1f,\"simd\":\"%s\"}\n",
          population, seek, frame, population > 0 ? (double) bytes / population : 0, mf_simd_name ());
}

int
mf_command_profile (int argc, char **argv)
{
  g_autofree char *seconds = NULL;
  const GOptionEntry entries[] = {
    { "seconds", 0, 0, G_OPTION_ARG_STRING, &seconds, N_ ("The time to run to"), "S" },
    { NULL },
  };
  g_auto (GStrv) levels = mf_cli_parse (
      argv, _ ("LEVEL --seconds S"),
      _ ("Measures the time to reach S, the time of one frame there, and the memory for each shape."), entries, 1, 1);
  gint64 tick = 0;

  if (levels == NULL || !mf_cli_check_seconds (seconds))
    return MF_EXIT_USAGE;

  g_autoptr (MfLevel) level = mf_cli_load_level (levels[0], NULL);
  if (level == NULL)
    return MF_EXIT_FAILED;
  if (!mf_cli_parse_last_tick (seconds, level, &tick))
    return MF_EXIT_USAGE;
  profile (level, tick);
  return MF_EXIT_OK;
}
