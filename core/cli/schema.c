/* mayfly-cli schema: prints the JSON Schema, or the format reference. */

#include "config.h"

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/describe.h"
#include "cli/streams.h"

#include <glib/gi18n.h>

int
mf_command_schema (int argc, char **argv)
{
  gboolean markdown = FALSE;
  const GOptionEntry entries[] = {
    { "markdown", 0, 0, G_OPTION_ARG_NONE, &markdown, N_ ("Print the format reference instead"), NULL },
    { NULL },
  };
  g_auto (GStrv) arguments = mf_cli_parse (argv, NULL, _ ("Prints the JSON Schema of a level."), entries, 0, 0);

  if (arguments == NULL)
    return MF_EXIT_USAGE;

  g_autofree char *text = markdown ? mf_describe_as_reference () : mf_describe_as_schema ();

  return mf_cli_write ("-", text, strlen (text));
}
