/* Exporting a level: the runtime file, and the files that it names in folders beside it. */

#include "document/export-files.h"
#include "document/print.h"
#include "level/instances/instances.h"

/* Returns NULL if the level has an error. */
typedef struct
{
  MfMemory scratch;
  MfJson source, flat;
  const MfExpansion *expansion; /* or NULL */
} Flattening;

static void
flattening_clear (Flattening *flattening)
{
  mf_memory_clear (&flattening->scratch);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Flattening, flattening_clear)

/* Returns FALSE if the level has an error. */
static gboolean
flatten (Flattening *flattening, JsonNode *root, const char *source, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (source ?: ".");
  MfProblemList problems = { .memory = &flattening->scratch };
  MfCompiler compiler = { &problems, folder };

  flattening->scratch.allocator.reallocate = mf_reallocate_or_abort;
  flattening->source = mf_json_from_node (&flattening->scratch, root);

  g_autoptr (MfLevel) level = mf_compile (&compiler, &flattening->source, NULL);

  mf_hand_over_problems (&problems, source, NULL, error);
  if (level == NULL || problems.has_errors)
    return FALSE;
  flattening->flat = mf_make_flat_level (&compiler);
  flattening->expansion = compiler.expansion;
  return TRUE;
}

char *
mf_document_print_export (JsonNode *root, const char *source, GError **error)
{
  g_return_val_if_fail (root != NULL, NULL);

  g_auto (Flattening) flattening = { 0 };

  return flatten (&flattening, root, source, error) ? mf_print_export (&flattening.flat, NULL, error) : NULL;
}

static gboolean
write_export (JsonNode *root, const char *source, const char *target, gboolean as_page, GError **error)
{
  g_auto (Flattening) flattening = { 0 };

  if (!flatten (&flattening, root, source, error))
    return FALSE;

  const MfExpansion *expansion = flattening.expansion;
  g_autoptr (JsonNode) flat = expansion != NULL ? mf_json_to_node (&flattening.flat) : json_node_ref (root);
  g_autoptr (MfExportFiles) files = mf_export_files_new (flat, source, target);

  for (guint i = 0; expansion != NULL && i < expansion->paths.count; i++)
    mf_export_files_protect (files, expansion->paths.items[i]);
  if (mf_export_files_reads (files, target) || g_strcmp0 (source, target) == 0)
    {
      g_autofree char *name = g_filename_display_name (target);

      g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_EXIST,
                   _ ("Exporting to “%s” would overwrite the source level or one of its files. Choose another file."),
                   name);
      return FALSE;
    }

  g_autofree char *text = as_page ? mf_document_print_page (root, source, error)
                                  : mf_print_export (&flattening.flat, mf_export_files_get_paths (files), error);

  /* The level goes last, so that a game that reloads it finds its files. */
  if (text != NULL && (as_page || mf_export_files_copy (files, error))
      && mf_write_file (target, text, strlen (text), error))
    return TRUE;
  mf_export_files_take_back (files);
  return FALSE;
}

gboolean
mf_document_export (JsonNode *root, const char *source, const char *target, GError **error)
{
  g_return_val_if_fail (root != NULL && target != NULL, FALSE);

  return write_export (root, source, target, FALSE, error);
}

gboolean
mf_document_export_page (JsonNode *root, const char *source, const char *target, GError **error)
{
  g_return_val_if_fail (root != NULL && target != NULL, FALSE);

  return write_export (root, source, target, TRUE, error);
}
