/* mayfly-cli simulate: runs a level and prints samples. */

#include "config.h"

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/inputs.h"
#include "cli/progress-bar.h"
#include "cli/samples.h"
#include "cli/streams.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>

#define TICKS_BETWEEN_PROGRESS 16

typedef struct
{
  char *seconds, *seed, *every, *format, *save, *resume, *saved_with;
  GStrv inputs[MF_N_CLI_INPUTS];
  gboolean shapes, nodes, events, adapt;
} Call;

static void
clear_call (Call *call)
{
  g_free (call->seconds);
  g_free (call->seed);
  g_free (call->every);
  g_free (call->format);
  g_free (call->save);
  g_free (call->resume);
  g_free (call->saved_with);
  for (int kind = 0; kind < MF_N_CLI_INPUTS; kind++)
    g_strfreev (call->inputs[kind]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Call, clear_call)

typedef struct
{
  const Call *call;
  gboolean csv;
  double every; /* 0 for only the last sample */
  gint64 last_tick;
  GArray *inputs; /* of MfCliInput */
} Run;

/* The first tick, from @tick on, that is a multiple of --every or is the last. */
static gint64
next_sample (const Run *run, const MfLevel *level, gint64 tick)
{
  double ticks_apart = run->every * mf_level_get_tick_rate (level);

  if (run->every == 0)
    return run->last_tick;
  if (ticks_apart <= 0.5)
    return MIN (MAX (tick, mf_level_tick_at (level, run->every)), run->last_tick);

  gint64 multiple = (gint64) MAX (floor ((double) (tick - 1) / ticks_apart), 1);
  while (mf_level_tick_at (level, (double) multiple * run->every) < tick)
    multiple++;
  return MIN (mf_level_tick_at (level, (double) multiple * run->every), run->last_tick);
}

static void
report_events (MfSim *sim, MfProgressBar *bar)
{
  const MfLevel *level = mf_sim_get_level (sim);

  for (const MfEvent *event; (event = mf_sim_next_event (sim)) != NULL;)
    {
      mf_progress_bar_erase (bar);
      if (event->kind != MF_EVENT_CAPACITY)
        mf_print_event (level, event);
      else
        mf_cli_fail (_ ("warning: At %g s there is no room for more shapes, and spawns of “%s” are dropped."),
                     (double) event->tick / mf_level_get_tick_rate (level), mf_level_get_node_id (level, event->node));
    }
}

static gboolean
saves_to_output (const Call *call)
{
  return call->save != NULL && mf_cli_is_standard_stream (call->save);
}

static void
print_sample (const Run *run, MfSim *sim)
{
  if (saves_to_output (run->call))
    return;
  if (run->csv)
    mf_print_csv_sample (sim);
  else
    mf_print_json_sample (sim, run->call->shapes, run->call->nodes);
}

/* A resumed run has had its inputs and samples up to the snapshot's tick. */
static void
play (const Run *run, MfSim *sim)
{
  const MfLevel *level = mf_sim_get_level (sim);
  gint64 first_tick = mf_sim_get_tick (sim);
  gint64 sample = next_sample (run, level, run->call->resume != NULL ? first_tick + 1 : 0);
  MfProgressBar bar = mf_progress_bar_start ();
  guint next_input = 0;

  if (run->csv && !saves_to_output (run->call))
    mf_print_csv_header ();
  for (gint64 tick = first_tick; tick <= run->last_tick && !ferror (stdout); tick++)
    {
      for (; next_input < run->inputs->len && g_array_index (run->inputs, MfCliInput, next_input).tick <= tick;
           next_input++)
        if (tick > first_tick)
          mf_cli_input_act (&g_array_index (run->inputs, MfCliInput, next_input), sim);
      mf_sim_run_to (sim, tick);
      report_events (sim, &bar);

      if (tick == sample)
        {
          mf_progress_bar_erase (&bar);
          print_sample (run, sim);
          sample = next_sample (run, level, tick + 1);
        }
      else if (tick % TICKS_BETWEEN_PROGRESS == 0)
        mf_progress_bar_update ((double) (tick - first_tick) / (double) (run->last_tick - first_tick), &bar);
    }
  mf_progress_bar_erase (&bar);
}

static gboolean
adapt (MfSim *sim, MfLevel *level, const char *path, GError **error)
{
  g_autoptr (GPtrArray) losses = NULL;

  if (!mf_sim_reload_file (sim, level, path, &losses, error))
    return FALSE;
  for (guint i = 0; i < losses->len; i++)
    mf_cli_fail (_ ("warning: %s"), ((const MfProblem *) losses->pdata[i])->message);
  return TRUE;
}

static int
resume (const Run *run, MfSim *sim, MfLevel *level)
{
  const char *path = run->call->resume;
  guint32 wanted_seed = mf_sim_get_seed (sim);
  g_autoptr (GError) error = NULL;

  const char *file = mf_cli_is_standard_stream (path) ? "/dev/stdin" : path;
  if (!(run->call->adapt ? adapt (sim, level, file, &error) : mf_sim_load_file (sim, file, &error)))
    {
      mf_cli_fail ("%s", error->message);
      if (run->call->adapt && run->call->saved_with == NULL
          && g_error_matches (error, MF_ERROR, MF_ERROR_SNAPSHOT_FOREIGN))
        mf_cli_fail (_ ("A snapshot carries its level if it is saved with --adapt. For any other, name the old level "
                        "with --saved-with."));
      return MF_EXIT_FAILED;
    }
  if (run->call->seed != NULL && mf_sim_get_seed (sim) != wanted_seed)
    return mf_cli_fail (_ ("%s: The snapshot has the seed %u, not %u."), path, mf_sim_get_seed (sim), wanted_seed);
  if (mf_sim_get_tick (sim) > run->last_tick)
    return mf_cli_fail (_ ("%s: The snapshot is at %g s, which is past --seconds."), path,
                        (double) mf_sim_get_tick (sim) / mf_level_get_tick_rate (mf_sim_get_level (sim)));
  return MF_EXIT_OK;
}

static int
simulate (const Run *run, MfLevel *level, guint32 seed)
{
  MfSimOptions options = mf_sim_options_default (level);

  options.seed = seed;
  options.prewarm = FALSE;
  options.events = MF_EVENT_CAPACITY | (run->call->events ? MF_PRINTED_EVENTS : 0);

  g_autoptr (MfLevel) first_level =
      run->call->saved_with != NULL ? mf_cli_load_level (run->call->saved_with, NULL) : mf_level_ref (level);
  if (first_level == NULL)
    return MF_EXIT_FAILED;

  g_autoptr (MfSim) sim = mf_sim_new (first_level, &options);
  mf_sim_use_all_cores (sim);
  if (run->call->resume != NULL && resume (run, sim, level) != MF_EXIT_OK)
    return MF_EXIT_FAILED;
  play (run, sim);
  if (run->call->save == NULL || ferror (stdout))
    return MF_EXIT_OK;

  g_autoptr (GBytes) snapshot = run->call->adapt ? mf_sim_save_lasting (sim) : mf_sim_save (sim);
  return mf_cli_write (run->call->save, g_bytes_get_data (snapshot, NULL), g_bytes_get_size (snapshot));
}

/* All that can be judged without the level. */
static int
check_call (const Call *call, const char *level_path, Run *run, guint64 *seed)
{
  gboolean wants_more = call->shapes || call->nodes || call->events;

  run->csv = g_strcmp0 (call->format, "csv") == 0;
  if (!mf_cli_check_seconds (call->seconds) || !mf_cli_parse_integer ("--seed", call->seed, 0, G_MAXUINT32, seed)
      || !mf_cli_parse_number ("--every", call->every, 0, MF_TICK_MAX, &run->every))
    return MF_EXIT_USAGE;
  if (call->every != NULL && run->every == 0)
    return mf_cli_wrong_call (_ ("--every: the time between samples must be above 0."));
  if (call->format != NULL && !run->csv && !g_str_equal (call->format, "json"))
    return mf_cli_wrong_call (_ ("--format: expected json or csv, found “%s”."), call->format);
  if (wants_more && (run->csv || saves_to_output (call)))
    return mf_cli_wrong_call (
        _ ("--shapes, --nodes and --events print JSON, so they do not go with --format csv or --save -."));
  if (call->adapt && call->resume == NULL && call->save == NULL)
    return mf_cli_wrong_call (_ ("--adapt goes with --resume or --save."));
  if (call->saved_with != NULL && (!call->adapt || call->resume == NULL))
    return mf_cli_wrong_call (_ ("--saved-with goes with --resume and --adapt."));
  if (call->save != NULL && call->saved_with != NULL && mf_cli_is_same_file (call->save, call->saved_with))
    return mf_cli_wrong_call (_ ("--save: “%s” is the level itself."), call->save);
  if (call->save != NULL && mf_cli_is_same_file (call->save, level_path))
    return mf_cli_wrong_call (_ ("--save: “%s” is the level itself."), call->save);
  if (call->resume != NULL && mf_cli_is_standard_stream (call->resume) && mf_cli_is_standard_stream (level_path))
    return mf_cli_wrong_call (_ ("The level and the snapshot cannot both come from standard input."));
  return MF_EXIT_OK;
}

int
mf_command_simulate (int argc, char **argv)
{
  g_auto (Call) call = { 0 };
  const GOptionEntry entries[] = {
    { "seconds", 0, 0, G_OPTION_ARG_STRING, &call.seconds, N_ ("The time to run to"), "S" },
    { "seed", 0, 0, G_OPTION_ARG_STRING, &call.seed, N_ ("A seed in place of the level’s"), "N" },
    { "every", 0, 0, G_OPTION_ARG_STRING, &call.every, N_ ("Print a sample every T seconds too"), "T" },
    { "use", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &call.inputs[MF_CLI_USE], N_ ("Use a node at a time; may repeat"),
      "ID@T" },
    { "move", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &call.inputs[MF_CLI_MOVE],
      N_ ("Set a node’s position at a time; may repeat"), "ID@T=X,Y,Z" },
    { "turn", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &call.inputs[MF_CLI_TURN],
      N_ ("Set a node’s rotation at a time; may repeat"), "ID@T=X,Y,Z" },
    { "shapes", 0, 0, G_OPTION_ARG_NONE, &call.shapes, N_ ("List every shape in each sample") },
    { "nodes", 0, 0, G_OPTION_ARG_NONE, &call.nodes, N_ ("List every node in each sample") },
    { "events", 0, 0, G_OPTION_ARG_NONE, &call.events, N_ ("Print use states, sounds, animations and emitted events") },
    { "format", 0, 0, G_OPTION_ARG_STRING, &call.format, N_ ("Lines of JSON, or the counts as a table"), "json|csv" },
    { "save", 0, 0, G_OPTION_ARG_FILENAME, &call.save,
      N_ ("Write a snapshot at the end; - prints it in place of the samples"), N_ ("FILE") },
    { "resume", 0, 0, G_OPTION_ARG_FILENAME, &call.resume, N_ ("Start from a snapshot"), N_ ("FILE") },
    { "adapt", 0, 0, G_OPTION_ARG_NONE, &call.adapt,
      N_ ("Resume a snapshot from before the level was edited, and save one that carries its level") },
    { "saved-with", 0, 0, G_OPTION_ARG_FILENAME, &call.saved_with,
      N_ ("The old level, for a snapshot that does not carry it"), N_ ("FILE") },
    { NULL },
  };
  g_auto (GStrv) levels = mf_cli_parse (argv, _ ("LEVEL --seconds S"),
                                        _ ("Runs a level from time 0, and prints samples of it."), entries, 1, 1);
  Run run = { .call = &call };
  guint64 seed = 0;

  if (levels == NULL || check_call (&call, levels[0], &run, &seed) != MF_EXIT_OK)
    return MF_EXIT_USAGE;

  g_autoptr (MfLevel) level = mf_cli_load_level (levels[0], NULL);
  if (level == NULL)
    return MF_EXIT_FAILED;
  if (!mf_cli_parse_last_tick (call.seconds, level, &run.last_tick))
    return MF_EXIT_USAGE;

  g_autoptr (GArray) inputs = mf_cli_parse_inputs (level, call.inputs);
  if (inputs == NULL)
    return MF_EXIT_USAGE;
  run.inputs = inputs;
  return simulate (&run, level, call.seed != NULL ? (guint32) seed : mf_sim_options_default (level).seed);
}
