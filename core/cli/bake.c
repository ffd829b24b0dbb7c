/* mayfly-cli bake: writes a run as a glTF animation. */

#include "config.h"

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/progress-bar.h"
#include "cli/streams.h"

#include <glib/gi18n.h>
#include <mayfly/tools/bake.h>

static int
bake (const char *path, double seconds, int fps, const char *output)
{
  const char *source = mf_cli_is_standard_stream (path) ? NULL : path;
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) root = NULL;
  g_autoptr (MfLevel) level = mf_cli_load_level (path, &root);

  if (level == NULL)
    return MF_EXIT_FAILED;
  if (!mf_cli_is_standard_stream (output) && !mf_document_check_target (root, source, output, &error))
    return mf_cli_fail ("%s", error->message);

  MfProgressBar bar = mf_progress_bar_start ();
  g_auto (GStrv) losses = NULL;
  g_autoptr (GBytes) file = mf_level_bake (level, seconds, fps, mf_progress_bar_update, &bar, &losses, &error);

  mf_progress_bar_erase (&bar);
  if (file == NULL)
    return mf_cli_fail ("%s", error->message);
  for (char **loss = losses; *loss != NULL; loss++)
    mf_cli_fail (_ ("warning: %s"), *loss);
  return mf_cli_write (output, g_bytes_get_data (file, NULL), g_bytes_get_size (file));
}

int
mf_command_bake (int argc, char **argv)
{
  g_autofree char *seconds_text = NULL, *fps_text = NULL, *output = NULL;
  const GOptionEntry entries[] = {
    { "seconds", 0, 0, G_OPTION_ARG_STRING, &seconds_text, N_ ("The time to run to"), "S" },
    { "fps", 0, 0, G_OPTION_ARG_STRING, &fps_text, N_ ("Frames a second (default: 30)"), "N" },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("The file to write"), N_ ("OUT.glb") },
    { NULL },
  };
  g_auto (GStrv) levels = mf_cli_parse (
      argv, _ ("LEVEL --seconds S -o OUT.glb"),
      _ ("Runs a level from time 0, and writes its shapes and props as a glTF animation of at most 256 MiB."), entries,
      1, 1);
  double seconds = 0;
  guint64 fps = MF_DEFAULT_FPS;

  if (levels == NULL || !mf_cli_parse_number ("--seconds", seconds_text, 0, MF_MAX_SHOWN_SECONDS, &seconds)
      || !mf_cli_check_seconds (seconds_text) || !mf_cli_parse_integer ("--fps", fps_text, 1, MF_MAX_FPS, &fps))
    return MF_EXIT_USAGE;
  if (output == NULL)
    return mf_cli_wrong_call (_ ("The file to write is missing: give -o OUT."));
  return bake (levels[0], seconds, (int) fps, output);
}
