/* mayfly-cli check: lists the problems of levels. */

#include "config.h"

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/streams.h"

#include <glib/gi18n.h>

int
mf_command_check (int argc, char **argv)
{
  gboolean strict = FALSE;
  const GOptionEntry entries[] = {
    { "strict", 0, 0, G_OPTION_ARG_NONE, &strict, N_ ("Fail on warnings too"), NULL },
    { NULL },
  };
  g_auto (GStrv) levels =
      mf_cli_parse (argv, _ ("LEVEL…"), _ ("Lists every problem of each level."), entries, 1, G_MAXUINT);
  int status = MF_EXIT_OK;

  if (levels == NULL)
    return MF_EXIT_USAGE;
  for (char **path = levels; *path != NULL; path++)
    if (!mf_cli_check_level (*path, strict))
      status = MF_EXIT_FAILED;
  return status;
}
