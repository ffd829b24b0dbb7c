/* mayfly-cli format: writes a level in its canonical form. */

#include "config.h"

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/streams.h"

#include <glib/gi18n.h>

int
mf_command_format (int argc, char **argv)
{
  g_autofree char *output = NULL;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("Write to OUT, which may be LEVEL itself"), N_ ("OUT") },
    { NULL },
  };
  g_auto (GStrv) levels = mf_cli_parse (
      argv, _ ("LEVEL"), _ ("Writes a level in its canonical form, to standard output without -o."), entries, 1, 1);

  if (levels == NULL)
    return MF_EXIT_USAGE;

  g_autoptr (JsonNode) root = NULL;
  g_autoptr (MfLevel) level = mf_cli_load_level (levels[0], &root);

  if (level == NULL)
    return MF_EXIT_FAILED;

  g_autofree char *text = mf_document_print (root);

  if (strlen (text) > MF_MAX_FILE_SIZE)
    return mf_cli_fail (_ ("In its canonical form the level would be past the size limit of 64 MiB."));
  return mf_cli_write (output ?: "-", text, strlen (text));
}
