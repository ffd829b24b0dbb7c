/* mayfly-cli export: writes the runtime file and the files that it names. */

#include "config.h"

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/streams.h"

#include <glib/gi18n.h>

static gboolean
note_sound (const MfField *field, JsonNode *json, const char *pointer, void *has_sounds)
{
  if (field->type == MF_FIELD_SOUND && !(field->flags & MF_FIELD_LEVEL_FILE))
    *(gboolean *) has_sounds = TRUE;
  return TRUE;
}

static int
export_to_stream (JsonNode *root, const char *source, const char *output)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = mf_document_print_export (root, source, &error);
  gboolean has_sounds = FALSE;

  if (text == NULL)
    return mf_cli_fail ("%s", error->message);
  mf_field_walk (mf_level_field (), root, note_sound, &has_sounds);
  if (has_sounds)
    mf_cli_fail (_ ("The output has no folder, so sounds, models and pictures are not copied and keep their paths."));
  return mf_cli_write (output, text, strlen (text));
}

static int
page_to_stream (JsonNode *root, const char *source, const char *output)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *page = mf_document_print_page (root, source, &error);

  return page != NULL ? mf_cli_write (output, page, strlen (page)) : mf_cli_fail ("%s", error->message);
}

static gboolean
is_stream (const char *path)
{
  return mf_cli_is_standard_stream (path)
         || (g_file_test (path, G_FILE_TEST_EXISTS)
             && !g_file_test (path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR));
}

int
mf_command_export (int argc, char **argv)
{
  g_autofree char *output = NULL;
  gboolean web = FALSE;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("The file to write"), N_ ("OUT") },
    { "web", 0, 0, G_OPTION_ARG_NONE, &web, N_ ("Write one web page that plays the level") },
    { NULL },
  };
  g_auto (GStrv) levels = mf_cli_parse (
      argv, _ ("LEVEL -o OUT"),
      _ ("Writes the runtime file, and copies its sounds, models and pictures into folders beside it."), entries, 1, 1);

  if (levels == NULL)
    return MF_EXIT_USAGE;
  if (output == NULL)
    return mf_cli_wrong_call (_ ("The file to write is missing: give -o OUT."));

  g_autoptr (GError) error = NULL;
  const char *source = mf_cli_is_standard_stream (levels[0]) ? NULL : levels[0];
  g_autoptr (JsonNode) root = NULL;
  g_autoptr (MfLevel) level = mf_cli_load_level (levels[0], &root);

  if (level == NULL)
    return MF_EXIT_FAILED;
  if (is_stream (output))
    return (web ? page_to_stream : export_to_stream) (root, source, output);
  if (!(web ? mf_document_export_page : mf_document_export) (root, source, output, &error))
    return mf_cli_fail ("%s", error->message);
  return MF_EXIT_OK;
}
