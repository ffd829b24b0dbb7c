/* What editing at the playhead, scrubbing and forecasting cost, each against a peer in the same run. */

#include "../cpu-time.h"

#include <math.h>
#include <mayfly/mayfly-tools.h>
#include <stdio.h>

#define TRIES 7
#define SCRUBS 120

/* A new simulation, from empty to @seconds, with one set of poses. */
static double
bare_seek_ms (MfLevel *level, double seconds)
{
  double start = cpu_milliseconds ();
  g_autoptr (MfSim) sim = mf_sim_new (level, NULL);

  mf_sim_run_to (sim, mf_level_tick_at (level, seconds));
  mf_sim_get_poses (sim, 1);
  return cpu_milliseconds () - start;
}

/* Ten more seconds of a simulation that is already full, with one set of poses. */
static double
onward_seek_ms (MfSim *sim)
{
  double start = cpu_milliseconds ();

  mf_sim_run_to (sim, mf_sim_get_tick (sim) + mf_level_tick_at (mf_sim_get_level (sim), 10));
  mf_sim_get_poses (sim, 1);
  return cpu_milliseconds () - start;
}

static gboolean
go_on (double fraction, void *user_data)
{
  return TRUE;
}

static void
seek_and_pose (MfPlayhead *playhead, gint64 tick)
{
  mf_playhead_seek (playhead, tick, go_on, NULL);
  mf_sim_get_poses (mf_playhead_get_sim (playhead), 1);
}

/* As the editor does it: compile the document, make a timeline, and move the playhead onto it and back to where it was.
 * It is held to one thread, as its peer is. */
static double
edit_ms (JsonNode *document, MfPlayhead *playhead, double seconds)
{
  double start = cpu_milliseconds ();
  g_autoptr (MfCompilation) compilation = mf_document_compile (document, NULL);
  g_autoptr (MfTimeline) timeline = mf_timeline_new (compilation->level, 1, NULL, 0, MF_CHECKPOINT_BUDGET);

  mf_playhead_set_timeline (playhead, timeline);
  mf_sim_set_task_runner (mf_playhead_get_sim (playhead), NULL, NULL);
  mf_playhead_glimpse (playhead, mf_level_tick_at (compilation->level, seconds), go_on, NULL);
  mf_sim_get_poses (mf_playhead_get_sim (playhead), 1);
  return cpu_milliseconds () - start;
}

static void
report (const char *what, double ms, const char *peer, double peer_ms, double most)
{
  printf ("%-34s %7.1f ms  %5.2f × %s (%.1f ms); target at most %.1f: %s\n", what, ms, ms / peer_ms, peer, peer_ms,
          most, ms <= most * peer_ms ? "met" : "MISSED");
}

static void
measure_edit (JsonNode *document, MfLevel *level)
{
  g_autoptr (MfTimeline) timeline = mf_timeline_new (level, 1, NULL, 0, 0);
  g_autoptr (MfPlayhead) playhead = mf_playhead_new (timeline);
  double edit = INFINITY, late_edit = INFINITY, bare = INFINITY;

  for (int i = 0; i < TRIES; i++)
    {
      bare = fmin (bare, bare_seek_ms (level, 60));
      edit = fmin (edit, edit_ms (document, playhead, 60));
      late_edit = fmin (late_edit, edit_ms (document, playhead, 600));
    }
  printf ("%s:\n", mf_level_get_definition (level)->name);
  report ("  edit at 60 s", edit, "a bare seek to 60 s", bare, 0.2);
  report ("  edit at 600 s", late_edit, "an edit at 60 s", edit, 1.2);
}

/* Each scrub comes from the far half of the timeline, and counts at its best of three. */
static void
measure_scrubs (MfLevel *level, int minutes)
{
  g_autoptr (MfTimeline) timeline = mf_timeline_new (level, 1, NULL, 0, MF_CHECKPOINT_BUDGET);
  g_autoptr (MfPlayhead) playhead = mf_playhead_new (timeline);
  g_autoptr (MfSim) full = mf_sim_new (level, NULL);
  gint64 length = mf_level_tick_at (level, 60.0 * minutes);
  double costs[SCRUBS], mean = 0, worst = 0, first = INFINITY, onward = INFINITY;

  mf_sim_set_task_runner (mf_playhead_get_sim (playhead), NULL, NULL);
  mf_timeline_record_to (timeline, length, NULL, NULL);
  mf_sim_run_to (full, mf_level_tick_at (level, 20));
  for (int round = 0; round < 3; round++)
    for (int i = 0; i < SCRUBS; i++)
      {
        double start = cpu_milliseconds ();

        seek_and_pose (playhead, (gint64) (fmod (i * 0.618034, 1) * (double) length));
        costs[i] = fmin (cpu_milliseconds () - start, round == 0 ? INFINITY : costs[i]);
        if (i % (SCRUBS / 3) == 0)
          {
            first = fmin (first, bare_seek_ms (level, 10));
            onward = fmin (onward, onward_seek_ms (full));
          }
      }
  for (int i = 0; i < SCRUBS; i++)
    {
      mean += costs[i] / SCRUBS;
      worst = fmax (worst, costs[i]);
    }

  printf ("a timeline of %d min, with %.0f MiB of checkpoints:\n", minutes,
          (double) mf_timeline_get_checkpoint_size (timeline) / (1 << 20));
  report ("  mean scrub", mean, "a seek from 0 to 10 s", first, 1);
  report ("  worst scrub", worst, "a seek from 0 to 10 s", first, 1);
  report ("  worst scrub", worst, "a seek 10 s onward", onward, 1);
}

static double
forecast_wall_ms (MfLevel *level, guint threads)
{
  MfForecastOptions options = mf_forecast_options_default (mf_level_tick_at (level, 60));
  gint64 start = g_get_monotonic_time ();

  options.threads = threads;
  mf_forecast_free (mf_forecast_new (level, &options, NULL, NULL));
  return (double) (g_get_monotonic_time () - start) / 1e3;
}

static void
measure_forecast (MfLevel *level)
{
  double one = INFINITY, two = INFINITY;

  for (int i = 0; i < 3; i++)
    {
      one = fmin (one, forecast_wall_ms (level, 1));
      two = fmin (two, forecast_wall_ms (level, 2));
    }
  printf ("%-34s %7.1f ms  %5.2f × as fast as on one (%.1f ms, wall clock); target at least 1.7: %s\n",
          "forecast of 32 seeds on two cores", two, one / two, one, one >= 1.7 * two ? "met" : "MISSED");
}

/* Edits are measured on every level, and the rest on the first. */
int
main (int argc, char **argv)
{
  for (int i = 1; i < argc; i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (JsonNode) document = mf_document_read (argv[i], NULL, &error);
      g_autoptr (MfLevel) level = document != NULL ? mf_level_load (argv[i], NULL, &error) : NULL;

      if (level == NULL)
        {
          g_printerr ("%s\n", error->message);
          return 1;
        }
      measure_edit (document, level);
      if (i > 1)
        continue;
      measure_scrubs (level, 1);
      measure_scrubs (level, 10);
      measure_forecast (level);
    }
  return 0;
}
