/* Measures the simulation against its peers, and prints each ratio beside its target. Words given as arguments choose
 * the rows that hold them. A missed target is reported; only populations that disagree fail the run. */

#include "contestants.h"

#include <math.h>
#include <mayfly/tools/inspection.h>
#include <stdio.h>

#define ROUNDS 5
#define LONG_RUN_MILLISECONDS 5000

#define MOST_PEERS 3

#ifdef HAVE_ENTT
#define ENTT_PEER &entt_peer
#else
#define ENTT_PEER NULL
#endif

typedef struct
{
  const char *title;
  const char *level;
  double crowding;
  int frames;                    /* 0 for a seek */
  double target;                 /* times the first peer */
  const Peer *peers[MOST_PEERS]; /* any may be NULL but the first */
} Race;

static const Race races[] = {
  { "frame, swarm", "swarm", 1, 5, 10, { &plain_peer, &vector_peer, ENTT_PEER } },
  { "frame, hazard", "hazard", 1, 5, 10, { &plain_peer } },
  { "frame, a million shapes", "swarm", 10, 2, 5, { &plain_peer, &vector_peer } },
  { "frame, 100 shapes", "swarm", 0.001, 2000, 1, { &plain_peer, &vector_peer, ENTT_PEER } },
  { "seek, swarm", "swarm", 1, 0, 25, { &plain_peer, &vector_peer, ENTT_PEER } },
  { "seek, hazard", "hazard", 1, 0, 50, { &plain_peer } },
  { "seek, crowded", "crowded", 1, 0, 10, { &plain_peer, ENTT_PEER } },
  { "seek, carousel", "carousel", 1, 0, 50, { &plain_peer } },
  { "seek, rain", "rain", 1, 0, 20, { &falling_peer } },
  { "seek, hail", "hail", 1, 0, 20, { &falling_peer } },
};

static gboolean
is_chosen (char **words, const char *title)
{
  for (char **word = words; *word != NULL; word++)
    if (strstr (title, *word) != NULL)
      return TRUE;
  return *words == NULL;
}

static const char *
verdict (gboolean met)
{
  return met ? "met" : "MISSED";
}

/* The peers draw other random numbers, so counts agree only within chance. */
static gboolean
agree (guint64 a, guint64 b)
{
  return fabs ((double) a - (double) b) <= 6 * sqrt ((double) MAX (a, b)) + 0.002 * (double) a;
}

static gboolean
counts_agree (MfCounts a, MfCounts b)
{
  return agree (a.population, b.population) && agree (a.died[MF_CAUSE_AGE], b.died[MF_CAUSE_AGE])
         && agree (a.died[MF_CAUSE_ZONE], b.died[MF_CAUSE_ZONE])
         && agree (a.died[MF_CAUSE_LIMIT], b.died[MF_CAUSE_LIMIT]);
}

/* What a frame cannot beat: reading 96 bytes and writing 32 for each shape, in the widest vectors there are. */
static double
time_memory (guint32 shapes)
{
  typedef guint32 Line __attribute__ ((vector_size (64)));
  gsize lines = shapes / 2;
  Line *read = g_aligned_alloc0 (3 * lines, sizeof (Line), sizeof (Line));
  Line *written = g_aligned_alloc0 (lines, sizeof (Line), sizeof (Line));
  double best = G_MAXDOUBLE;

  for (int round = 0; round < 20; round++)
    {
      double began = cpu_milliseconds ();

      for (gsize i = 0; i < lines; i++)
        written[i] = read[3 * i] ^ read[3 * i + 1] ^ read[3 * i + 2];
      __asm__ volatile("" : : "r"(written) : "memory");
      double took = cpu_milliseconds () - began;
      best = MIN (best, took);
    }
  g_aligned_free (read);
  g_aligned_free (written);
  return best;
}

/* Runs once more, and keeps the best. One that takes seconds varies little, and runs only twice. */
static void
improve (Timing *best, int round, const Peer *peer, MfLevel *level, int frames)
{
  if (round >= 2 && best->milliseconds > LONG_RUN_MILLISECONDS)
    return;

  Timing timing = frames > 0 ? time_frame (peer, level, frames) : time_seek (peer, level);
  if (round == 0 || timing.milliseconds < best->milliseconds)
    *best = timing;
}

/* The contestants take turns, so that a busy spell of the machine falls on all alike. A million shapes take the peers
 * too long to reach more than once. */
static gboolean
run_race (const Race *race)
{
  g_autoptr (MfLevel) level = load_workload (race->level, race->crowding);
  Timing own = { 0 }, others[MOST_PEERS] = { 0 };
  gboolean agreed = TRUE;

  for (int round = 0; round < (race->crowding > 1 ? 1 : ROUNDS); round++)
    {
      improve (&own, round, NULL, level, race->frames);
      for (gsize i = 0; i < MOST_PEERS; i++)
        if (race->peers[i] != NULL)
          improve (&others[i], round, race->peers[i], level, race->frames);
    }

  printf ("%-24s %7u shapes  Mayfly %9.4f ms", race->title, own.counts.population, own.milliseconds);
  for (gsize i = 0; i < MOST_PEERS; i++)
    if (race->peers[i] != NULL)
      {
        printf ("  %s %.4f, %.1fx", race->peers[i]->name, others[i].milliseconds,
                others[i].milliseconds / own.milliseconds);
        agreed &= counts_agree (own.counts, others[i].counts);
      }

  printf ("; target %gx plain C: %s", race->target,
          verdict (others[0].milliseconds >= race->target * own.milliseconds));
  if (race->frames > 0 && race->crowding >= 1)
    printf ("; %.2fx the memory limit", own.milliseconds / time_memory (own.counts.population));
  printf ("%s\n", agreed ? "" : "; THE POPULATIONS DISAGREE");
  return agreed;
}

static int
compare_doubles (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* Each frame's time is its best over three runs, so that another process cannot pass for a slow frame. */
static void
report_steady_minute (const char *name)
{
  g_autoptr (MfLevel) level = load_workload (name, 1);
  int frames = 60 * mf_level_get_tick_rate (level);
  g_autofree double *times = g_new (double, frames);
  gsize bytes = 0, growth = 0;
  guint32 population = 1;

  for (int round = 0; round < 3; round++)
    {
      g_autoptr (MfSim) sim = mf_sim_new (level, NULL);

      while (mf_sim_get_tick (sim) < mf_level_tick_at (level, FRAME_SECONDS))
        {
          mf_sim_step (sim);
          mf_sim_get_poses (sim, 1);
        }
      bytes = mf_sim_get_memory (sim);
      for (int frame = 0; frame < frames; frame++)
        {
          double began = cpu_milliseconds ();

          mf_sim_step (sim);
          mf_sim_get_poses (sim, 1);
          double took = cpu_milliseconds () - began;
          times[frame] = round == 0 ? took : MIN (times[frame], took);
        }
      growth = mf_sim_get_memory (sim) - bytes;
      population = mf_sim_get_counts (sim).population;
    }

  qsort (times, frames, sizeof *times, compare_doubles);
  double per_shape = (double) (bytes + growth) / population;
  double spike = times[frames - 1] / times[frames / 2];
  printf ("steady minute, %-9s %.0f bytes a shape, target 256: %s; %" G_GSIZE_FORMAT
          " bytes allocated: %s; slowest frame %.1fx the median, target 5x: %s\n",
          name, per_shape, verdict (per_shape <= 256), growth, verdict (growth == 0), spike, verdict (spike <= 5));
}

/* 5,000 spawns a second in all, from zones that stand 30 m apart, with a kill sphere in every tenth. */
static MfLevel *
make_field (int zones)
{
  g_autoptr (GString) text = g_string_new ("{\"format\":\"mayfly-level\",\"version\":1,\"nodes\":[");

  for (int i = 0; i < zones; i++)
    {
      g_autofree char *place = g_strdup_printf ("\"position\":[%d,0,%d]", i % 32 * 30, i / 32 * 30);

      g_string_append_printf (
          text,
          "%s{\"id\":\"zone-%d\",\"type\":\"sphere_zone\",%s,\"scale\":[5,5,5],\"rate\":%d,\"spawn\":{"
          "\"direction\":\"random\",\"speed\":[0.5,2],\"satellites\":{\"count\":1},"
          "\"lifecycle\":{\"growing\":1,\"adult\":[6,10],\"dying\":1}}}",
          i > 0 ? "," : "", i, place, 5000 / zones);
      if (i % 10 == 0)
        g_string_append_printf (text, ",{\"id\":\"kill-%d\",\"type\":\"kill_zone\",%s,\"volume\":\"sphere\"}", i,
                                place);
    }
  g_string_append (text, "]}");
  return mf_level_load_data (text->str, text->len, NULL, NULL);
}

static void
report_many_zones (void)
{
  g_autoptr (MfLevel) few = make_field (10);
  g_autoptr (MfLevel) many = make_field (1000);
  Timing few_seek = { 0 }, many_seek = { 0 };

  for (int round = 0; round < ROUNDS; round++)
    {
      improve (&few_seek, round, NULL, few, 0);
      improve (&many_seek, round, NULL, many, 0);
    }

  double seek = many_seek.milliseconds / few_seek.milliseconds;
  double frame = time_frame (NULL, many, 5).milliseconds / time_frame (NULL, few, 5).milliseconds;

  printf ("zones: 1,000 and 100 kill zones against 10 and 1, with as many shapes: seek %.2fx, frame %.2fx\n", seek,
          frame);
}

static void
report_features (void)
{
  g_autoptr (MfLevel) swarm = load_workload ("swarm", 1);
  g_autoptr (MfLevel) embers = load_workload ("embers", 1);
  Timing bare = { 0 }, featured = { 0 };

  for (int round = 0; round < ROUNDS; round++)
    {
      improve (&bare, round, NULL, swarm, 5);
      improve (&featured, round, NULL, embers, 5);
    }

  double ratio = featured.milliseconds / bare.milliseconds;
  printf ("frame, embers: %.4f ms, %.2fx swarm's; target at most 1.6x: %s\n", featured.milliseconds, ratio,
          verdict (ratio <= 1.6));
}

static double
time_frame_by_the_clock (MfSim *sim)
{
  double began = clock_milliseconds (CLOCK_MONOTONIC);

  mf_sim_step (sim);
  mf_sim_get_poses (sim, 1);
  return clock_milliseconds (CLOCK_MONOTONIC) - began;
}

static gboolean
report_threads (void)
{
  g_autoptr (MfLevel) level = load_workload ("swarm", 10);
  g_autoptr (MfSim) alone = mf_sim_new (level, NULL);
  g_autoptr (MfSim) helped = mf_sim_new (level, NULL);
  double one = INFINITY, all = INFINITY;

  mf_sim_use_all_cores (helped);
  mf_sim_run_to (alone, mf_level_tick_at (level, FRAME_SECONDS));
  mf_sim_run_to (helped, mf_level_tick_at (level, FRAME_SECONDS));
  for (int frame = 0; frame < 50; frame++)
    {
      one = fmin (one, time_frame_by_the_clock (alone));
      all = fmin (all, time_frame_by_the_clock (helped));
    }

  gboolean agreed = mf_sim_get_hash (alone) == mf_sim_get_hash (helped);
  printf ("threads: a frame of a million on %u, %.2f ms by the clock, %.2fx as fast as on one; target 1.5x: %s%s\n",
          g_get_num_processors (), all, one / all, verdict (one >= 1.5 * all), agreed ? "" : "; THE HASHES DIFFER");
  return agreed;
}

int
main (int argc, char **argv)
{
  gboolean agreed = TRUE;

  (void) setvbuf (stdout, NULL, _IOLBF, 0);
  printf ("Mayfly's %s path against its peers; CPU time on one thread, best of five\n", mf_simd_name ());
#ifndef HAVE_ENTT
  printf ("EnTT is not installed, so that peer is missing\n");
#endif

  for (gsize i = 0; i < G_N_ELEMENTS (races); i++)
    if (is_chosen (argv + 1, races[i].title))
      agreed &= run_race (&races[i]);
  if (is_chosen (argv + 1, "frame, embers"))
    report_features ();
  if (is_chosen (argv + 1, "threads"))
    agreed &= report_threads ();
  if (is_chosen (argv + 1, "steady minute"))
    {
      report_steady_minute ("swarm");
      report_steady_minute ("hazard");
    }
  if (is_chosen (argv + 1, "zones"))
    report_many_zones ();
  return agreed ? 0 : 1;
}
