/* Measures a thousand queries, with the building of their index, against the frame that they follow. They are aimed at
 * shapes, so none is in empty space. */

#include "../cpu-time.h"

#include <math.h>
#include <mayfly/runtime.h>
#include <stdio.h>

#define QUERIES 1000
#define ROUNDS 50
#define ROOM 1024

typedef uint32_t (*Query) (MfSim *sim, const float *point, float size);

static uint32_t
ask_sphere (MfSim *sim, const float *point, float radius)
{
  static MfShapeId found[ROOM];

  return mf_sim_find_in_sphere (sim, point, radius, MF_ALL_LAYERS, found, ROOM);
}

static uint32_t
ask_nearest (MfSim *sim, const float *point, float reach)
{
  const float beside[3] = { point[0] + 0.5f, point[1], point[2] };

  return mf_sim_find_nearest (sim, beside, reach, MF_ALL_LAYERS, NULL) != MF_NO_SHAPE;
}

static uint32_t
ask_ray (MfSim *sim, const float *point, float reach)
{
  const float eye[3] = { 30, 40, 50 };
  const float way[3] = { point[0] - eye[0], point[1] - eye[1], point[2] - eye[2] };

  return mf_sim_find_along_ray (sim, eye, way, reach, MF_ALL_LAYERS, NULL) != MF_NO_SHAPE;
}

static const MfPoses *
run_frame (MfSim *sim)
{
  mf_sim_step (sim);
  return mf_sim_get_poses (sim, 1);
}

static void
measure (MfSim *sim, const char *title, Query query, float size, double target)
{
  double frame = INFINITY, queries = INFINITY;
  uint32_t found = 0;

  for (int round = 0; round < ROUNDS; round++)
    {
      run_frame (sim); /* so that the next finds the caches as it would without queries */

      double began = cpu_milliseconds ();
      const MfPoses *poses = run_frame (sim);
      double posed = cpu_milliseconds ();

      found = 0;
      for (uint32_t i = 0; i < QUERIES; i++)
        {
          uint32_t row = i * (poses->count / QUERIES);

          found +=
              query (sim, (float[]){ poses->position[0][row], poses->position[1][row], poses->position[2][row] }, size);
        }
      queries = fmin (queries, cpu_milliseconds () - posed);
      frame = fmin (frame, posed - began);
    }
  printf ("%-24s %5.1f shapes each  %7.3f ms  frame %6.3f ms  %5.1f times", title, (double) found / QUERIES, queries,
          frame, queries / frame);
  if (target > 0)
    printf ("  target at most %g: %s", target, queries / frame <= target ? "met" : "MISSED");
  printf ("\n");
}

int
main (int argc, char **argv)
{
  MfFailure failure = { .message = "Usage: bench-queries LEVEL" };
  MfLevel *level = argc == 2 ? mf_level_read_file (argv[1], NULL, NULL, &failure) : NULL;

  if (level == NULL)
    {
      (void) fprintf (stderr, "%s\n", failure.message);
      return 1;
    }

  MfSim *sim = mf_sim_new (level, NULL);

  mf_sim_run_to (sim, mf_level_tick_at (level, 20));
  measure (sim, "1,000 spheres of 1 m", ask_sphere, 1, 4);
  measure (sim, "1,000 spheres of 2 m", ask_sphere, 2, 0);
  measure (sim, "1,000 nearest", ask_nearest, INFINITY, 0);
  measure (sim, "1,000 rays", ask_ray, INFINITY, 0);
  mf_sim_free (sim);
  mf_level_unref (level);
  return 0;
}
