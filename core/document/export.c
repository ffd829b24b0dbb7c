/* Exporting a level: the runtime file, and the files that it names in folders beside it. */

#include "document/export-files.h"
#include "document/print.h"
#include "level/compiler/compiler.h"

/* Returns NULL if the level has an error. */
static char *
print_checked (JsonNode *root, const char *source, GHashTable *written_paths, GError **error)
{
  MF_TOOL_SCRATCH (scratch);
  MfJson json = mf_json_from_node (&scratch, root);
  MfProblemList problems = { .memory = &scratch };
  g_autoptr (MfLevel) level = mf_compile (&(MfCompiler){ &problems }, &json, NULL);

  mf_hand_over_problems (&problems, source, NULL, error);
  return level != NULL && !problems.has_errors ? mf_print_export (&json, written_paths, error) : NULL;
}

char *
mf_document_print_export (JsonNode *root, const char *source, GError **error)
{
  g_return_val_if_fail (root != NULL, NULL);

  return print_checked (root, source, NULL, error);
}

gboolean
mf_document_export (JsonNode *root, const char *source, const char *target, GError **error)
{
  g_return_val_if_fail (root != NULL && target != NULL, FALSE);

  g_autoptr (MfExportFiles) files = mf_export_files_new (root, source, target);

  if (mf_export_files_reads (files, target) || g_strcmp0 (source, target) == 0)
    {
      g_autofree char *name = g_filename_display_name (target);

      g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_EXIST,
                   _ ("Exporting to “%s” would overwrite the source level or one of its files. Choose another file."),
                   name);
      return FALSE;
    }

  g_autofree char *text = print_checked (root, source, mf_export_files_get_paths (files), error);

  /* The level goes last, so that a game that reloads it finds its files. */
  if (text != NULL && mf_export_files_copy (files, error) && mf_write_file (target, text, strlen (text), error))
    return TRUE;
  mf_export_files_take_back (files);
  return FALSE;
}
