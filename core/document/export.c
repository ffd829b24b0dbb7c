/* Exporting a level: the runtime file, and the files that it names in folders beside it. */

#include "document/export-files.h"
#include "document/print.h"
#include "document/write-file.h"
#include "level/instances/instances.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

typedef struct
{
  MfMemory scratch;
  MfJson source, flat;
  const MfExpansion *expansion; /* or NULL */
  JsonNode *tree;               /* `flat` again, or NULL */
} Flattening;

static void
flattening_clear (Flattening *flattening)
{
  g_clear_pointer (&flattening->tree, json_node_unref);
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

/* Returns NULL if the level has an error, or @target is one of its own files. */
static MfExportFiles *
plan (Flattening *flattening, JsonNode *root, const char *source, const char *target, GError **error)
{
  if (!flatten (flattening, root, source, error))
    return NULL;

  const MfExpansion *expansion = flattening->expansion;

  flattening->tree = expansion != NULL ? mf_json_to_node (&flattening->flat) : NULL;

  g_autoptr (MfExportFiles) files = mf_export_files_new (flattening->tree ?: root, source, target);

  for (guint i = 0; expansion != NULL && i < expansion->paths.count; i++)
    mf_export_files_protect (files, expansion->paths.items[i]);
  if (!mf_export_files_reads (files, target) && g_strcmp0 (source, target) != 0)
    return g_steal_pointer (&files);

  g_autofree char *name = g_filename_display_name (target);

  g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_EXIST,
               _ ("Exporting to “%s” would overwrite the source level or one of its files. Choose another file."),
               name);
  return NULL;
}

gboolean
mf_document_check_target (JsonNode *root, const char *source, const char *target, GError **error)
{
  g_return_val_if_fail (root != NULL && target != NULL, FALSE);

  g_auto (Flattening) flattening = { 0 };
  g_autoptr (MfExportFiles) files = plan (&flattening, root, source, target, error);
  g_autofree char *folder = g_path_get_dirname (target);
  const char *written = g_file_test (target, G_FILE_TEST_EXISTS) ? target : folder;

  if (files != NULL && g_file_test (target, G_FILE_TEST_IS_DIR))
    return mf_fail_writing (target, EISDIR, error);
  return files != NULL && (g_access (written, W_OK) == 0 || mf_fail_writing (target, errno, error));
}

gboolean
mf_document_export (JsonNode *root, const char *source, const char *target, GError **error)
{
  g_return_val_if_fail (root != NULL && target != NULL, FALSE);

  g_auto (Flattening) flattening = { 0 };
  g_autoptr (MfExportFiles) files = plan (&flattening, root, source, target, error);

  if (files == NULL)
    return FALSE;

  g_autofree char *text = mf_print_export (&flattening.flat, mf_export_files_get_paths (files), error);

  /* The level goes last, so that a game that reloads it finds its files. */
  if (text != NULL && mf_export_files_copy (files, error) && mf_write_file (target, text, strlen (text), error))
    return TRUE;
  mf_export_files_take_back (files);
  return FALSE;
}

gboolean
mf_document_export_page (JsonNode *root, const char *source, const char *target, GError **error)
{
  g_return_val_if_fail (root != NULL && target != NULL, FALSE);

  g_autofree char *page =
      mf_document_check_target (root, source, target, error) ? mf_document_print_page (root, source, error) : NULL;

  return page != NULL && mf_write_file (target, page, strlen (page), error);
}
