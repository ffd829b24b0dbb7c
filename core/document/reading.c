/* The reader's calls for GLib: loading a level, and reading a document for a tool. */

#include "document/trees.h"
#include "level/reading/read.h"
#include "level/reading/source.h"

#include <mayfly/tools/assets.h>

/* A file that cannot be read is also its own one problem, so that a caller needs only the list. */
static gboolean
read_file (MfMemory *memory, MfFileBytes *bytes, const char *path, GPtrArray **problems, GError **error)
{
  MfProblemList list = { .memory = memory };

  *bytes = mf_read_file (memory, path, MF_MAX_FILE_SIZE);
  if (bytes->error == 0)
    return TRUE;

  g_autofree char *name = g_filename_display_name (path ?: "-");
  g_autofree char *message = g_strdup_printf (_ ("Could not read “%s”: %s"), name, g_strerror (bytes->error));

  mf_report_error (&list, NULL, MF_ERROR_FILE, "%s", message);
  mf_hand_over_problems (&list, NULL, problems, list.memory->exhausted ? error : NULL);
  if (!list.memory->exhausted)
    g_set_error_literal (error, G_FILE_ERROR, g_file_error_from_errno (bytes->error), message);
  return FALSE;
}

static JsonNode *
finish_document (const MfJson *root, MfProblemList *list, const char *name, GPtrArray **problems, GError **error)
{
  if (root != NULL)
    mf_locate_problems (list);
  mf_hand_over_problems (list, name, problems, error);
  return root != NULL ? mf_json_to_node (root) : NULL;
}

JsonNode *
mf_document_read (const char *path, GPtrArray **problems, GError **error)
{
  g_return_val_if_fail (path != NULL, NULL);

  MF_SCRATCH MfMemory scratch = { 0 };
  MfProblemList list = { .memory = &scratch };
  MfFileBytes bytes;

  if (!read_file (&scratch, &bytes, path, problems, error))
    return NULL;
  return finish_document (mf_read_level_json (bytes.data, bytes.size, &list), &list, path, problems, error);
}

JsonNode *
mf_document_read_data (const void *data, gsize size, GPtrArray **problems, GError **error)
{
  g_return_val_if_fail (data != NULL || size == 0, NULL);

  MF_SCRATCH MfMemory scratch = { 0 };
  MfProblemList list = { .memory = &scratch };

  return finish_document (mf_read_level_json (data, size, &list), &list, NULL, problems, error);
}

JsonNode *
mf_document_read_fragment (const MfField *field, const char *text, GError **error)
{
  g_return_val_if_fail (text != NULL, NULL);

  MF_SCRATCH MfMemory scratch = { 0 };
  MfProblemList list = { .memory = &scratch };

  return finish_document (mf_read_json (field, text, strlen (text), &list), &list, NULL, NULL, error);
}

static const char *
judge_asset (MfMemory *memory, const MfField *field, const char *path, const char *name)
{
  g_autoptr (MfAsset) asset =
      mf_asset_read (field->flags & MF_FIELD_MODEL_FILE ? MF_ASSET_MODEL : MF_ASSET_PICTURE, path);
  g_autofree char *warning =
      asset->cause != NULL ? mf_asset_describe_problem (name, asset->bytes != NULL, asset->cause) : NULL;

  return warning != NULL ? mf_text_keep (memory, warning) : NULL;
}

/* @list says what is wanted, and has no memory yet. */
static MfLevel *
load_file (const char *path, MfProblemList list, JsonNode **root, GPtrArray **problems, GError **error)
{
  MF_SCRATCH MfMemory scratch = { 0 };
  MfFileBytes bytes;
  const MfJson *json = NULL;

  list.memory = &scratch;
  if (!read_file (&scratch, &bytes, path, problems, error))
    return NULL;

  MfLevel *level = mf_read_level (bytes.data, bytes.size, path ?: "-", &list, &json);

  mf_hand_over_problems (&list, path, problems, error);
  if (level != NULL && root != NULL)
    *root = mf_json_to_node (json);
  return level;
}

MfLevel *
mf_document_load (const char *path, JsonNode **root, GPtrArray **problems, GError **error)
{
  return load_file (path, (MfProblemList){ .wants_hints = true }, root, problems, error);
}

MfLevel *
mf_document_check (const char *path, GPtrArray **problems, GError **error)
{
  return load_file (path, (MfProblemList){ .wants_hints = true, .judge_asset = judge_asset }, NULL, problems, error);
}

MfLevel *
mf_level_load (const char *path, GPtrArray **problems, GError **error)
{
  g_return_val_if_fail (path != NULL, NULL);

  return load_file (path, (MfProblemList){ 0 }, NULL, problems, error);
}

MfLevel *
mf_level_load_data (const void *data, gsize size, GPtrArray **problems, GError **error)
{
  g_return_val_if_fail (data != NULL || size == 0, NULL);

  MF_SCRATCH MfMemory scratch = { 0 };
  MfProblemList list = { .memory = &scratch };
  const MfJson *json = NULL;
  MfLevel *level = mf_read_level (data, size, NULL, &list, &json);

  mf_hand_over_problems (&list, NULL, problems, error);
  return level;
}
