/* native-frame LEVEL: the native peer of core/bindings/web/bench/frame.js. It prints the CPU milliseconds of a frame
 * at 20 seconds, and then the hash. The level is given as its text. */

#include "../cpu-time.h"

#include <inttypes.h>
#include <mayfly/mayfly.h>
#include <stdio.h>
#include <string.h>

#define FRAMES 10
#define TRIES 10

int
main (int argc, char **argv)
{
  g_assert_cmpint (argc, ==, 2);

  g_autoptr (MfLevel) level = mf_level_read (argv[1], strlen (argv[1]), NULL, NULL, NULL);
  g_autoptr (MfSim) sim = mf_sim_new (level, NULL);
  double best = G_MAXDOUBLE;

  mf_sim_run_to (sim, mf_level_tick_at (level, 20));
  for (int try = 0; try < TRIES; try++)
    {
      double began = cpu_milliseconds ();

      for (int frame = 0; frame < FRAMES; frame++)
        {
          mf_sim_step (sim);
          mf_sim_get_poses (sim, 1);
        }

      double took = (cpu_milliseconds () - began) / FRAMES;

      best = MIN (best, took);
    }
  printf ("%f %016" PRIx64 "\n", best, mf_sim_get_hash (sim));
  return 0;
}
