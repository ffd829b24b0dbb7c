/* Opening, saving, exporting and reloading a document. */

#include "config.h"

#include "document/files.h"

#include "document/compiled.h"
#include "document/document-private.h"
#include "document/looks.h"
#include "document/references.h"
#include "document/sounds.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

/* NULL if there is no such file to read. One too large to be a level is not read. */
static char *
checksum_file (const char *path)
{
  g_autofree char *contents = NULL;
  gsize size;
  GStatBuf status;

  if (g_stat (path, &status) != 0 || !S_ISREG (status.st_mode))
    return NULL;
  if (status.st_size > MF_MAX_FILE_SIZE || !g_file_get_contents (path, &contents, &size, NULL))
    return g_strdup ("unreadable");
  return g_compute_checksum_for_data (G_CHECKSUM_SHA1, (const guchar *) contents, size);
}

static void
take_text (char **place, char *text)
{
  g_free (*place);
  *place = text;
}

static void
take_read_problems (MayflyDocument *self, GPtrArray *problems)
{
  g_clear_pointer (&self->read_problems, g_ptr_array_unref);
  self->read_problems = problems;
  g_array_set_size (self->read_problem_keys, 0);
  for (guint i = 0; problems != NULL && i < problems->len; i++)
    {
      const char *path;
      MayflyKey key = mayfly_tree_resolve (self->tree, ((MfProblem *) problems->pdata[i])->pointer, &path);

      g_array_append_val (self->read_problem_keys, key);
    }
}

static MayflyDocument *
finish_opening (JsonNode *root, GPtrArray *problems, const char *folder)
{
  if (root == NULL)
    return NULL;

  MayflyDocument *self = mayfly_document_new_from_json (root, folder);
  take_read_problems (self, problems != NULL ? g_ptr_array_ref (problems) : NULL);
  mayfly_document_compile_now (self);
  return self;
}

MayflyDocument *
mayfly_document_new_from_text (const char *text, const char *folder, GError **error)
{
  g_autoptr (GPtrArray) problems = NULL;
  g_autoptr (JsonNode) root = mf_document_read_data (text, strlen (text), &problems, error);

  return finish_opening (root, problems, folder);
}

static MayflyDocument *
open_untitled (const char *path, const char *folder, GError **error)
{
  g_autofree char *own_folder = g_path_get_dirname (path);
  g_autoptr (GPtrArray) problems = NULL;
  g_autoptr (JsonNode) root = mf_document_read (path, &problems, error);

  return finish_opening (root, problems, folder != NULL ? folder : own_folder);
}

MayflyDocument *
mayfly_document_open (const char *path, GError **error)
{
  /* Taken before reading, so that a change in between is noticed later rather than missed. */
  g_autofree char *checksum = checksum_file (path);
  MayflyDocument *self = open_untitled (path, NULL, error);

  if (self == NULL)
    return NULL;
  self->path = g_canonicalize_filename (path, NULL);
  self->file_checksum = g_steal_pointer (&checksum);
  return self;
}

MayflyDocument *
mayfly_document_open_copy (const char *path, GError **error)
{
  MayflyDocument *self = open_untitled (path, NULL, error);

  if (self != NULL)
    self->borrows_sounds = TRUE;
  return self;
}

MayflyDocument *
mayfly_document_open_draft (const char *draft, const char *path, const char *folder, const char *checksum)
{
  MayflyDocument *self = open_untitled (draft, folder, NULL);

  if (self == NULL)
    return NULL;
  self->path = g_strdup (path);
  self->file_checksum = g_strdup (checksum);
  mayfly_history_set_saved (self->history, FALSE);
  return self;
}

typedef struct
{
  const char *from, *to;
  GHashTable *copied; /* the sounds that now lie below `to` as they did below `from` */
} Move;

static char *
move_sound (const char *file, gpointer user_data)
{
  const Move *move = user_data;
  return g_hash_table_contains (move->copied, file) ? NULL : mayfly_rebase_sound (file, move->from, move->to);
}

static JsonNode *
move_node (MayflyKey key, JsonNode *json, gpointer move)
{
  return mayfly_json_map_texts (mayfly_key_get_field (key, ""), json, MF_FIELD_SOUND, move_sound, move);
}

static gboolean
copy_file (const Move *move, const char *file)
{
  g_autofree char *source = g_build_filename (move->from, file, NULL);
  g_autofree char *target = g_build_filename (move->to, file, NULL);
  g_autofree char *folder = g_path_get_dirname (target);
  g_autofree char *contents = NULL;
  gsize size;

  if (g_path_is_absolute (file) || strstr (file, "..") != NULL || !g_file_get_contents (source, &contents, &size, NULL))
    return FALSE;

  g_autofree char *ours = checksum_file (source);
  g_autofree char *theirs = checksum_file (target);
  return theirs != NULL ? g_strcmp0 (ours, theirs) == 0
                        : g_mkdir_with_parents (folder, 0777) == 0 && mf_write_file (target, contents, size, NULL);
}

static char *copy_sound (const char *file, gpointer user_data);

static char *
collect_file (const char *file, gpointer files)
{
  if (*file != '\0' && !g_path_is_absolute (file))
    g_ptr_array_add (files, g_strdup (file));
  return NULL;
}

/* A prefab needs what it names, at the same places. Any other file is no level, and names nothing. */
static gboolean
copy_prefab_files (Move *move, const char *file)
{
  g_autofree char *source = g_build_filename (move->from, file, NULL);
  g_autofree char *folder = g_path_get_dirname (file);
  g_autoptr (JsonNode) prefab = g_str_has_suffix (file, ".json") ? mf_document_read (source, NULL, NULL) : NULL;
  g_autoptr (GPtrArray) named = g_ptr_array_new_with_free_func (g_free);
  gboolean copied = TRUE;

  /* It counts as copied meanwhile, in case it names itself. */
  if (prefab == NULL || !g_hash_table_add (move->copied, g_strdup (file)))
    return TRUE;
  json_node_unref (mayfly_json_map_texts (mf_level_field (), prefab, MF_FIELD_SOUND, collect_file, named));
  for (guint i = 0; copied && i < named->len; i++)
    {
      g_autofree char *joined = g_build_filename (folder, named->pdata[i], NULL);
      g_autofree char *plain = g_canonicalize_filename (joined, "/level");
      const char *inner = g_str_has_prefix (plain, "/level/") ? plain + strlen ("/level/") : "..";

      copy_sound (inner, move);
      copied = g_hash_table_contains (move->copied, inner);
    }
  g_hash_table_remove (move->copied, file);
  return copied;
}

/* A file that cannot be copied with all that it refers to, or whose name another has taken, is referred to where it is.
 */
static char *
copy_sound (const char *file, gpointer user_data)
{
  Move *move = user_data;
  g_autofree char *source = g_build_filename (move->from, file, NULL);
  g_autofree char *folder = g_path_get_dirname (file);
  MfAssetKind kind;
  g_auto (GStrv) parts =
      mayfly_guess_asset_kind (file, &kind) && kind == MF_ASSET_MODEL ? mf_model_list_files (source) : NULL;
  gboolean copied = copy_file (move, file) && copy_prefab_files (move, file);

  for (int i = 0; copied && parts != NULL && parts[i] != NULL; i++)
    {
      g_autofree char *part = g_build_filename (folder, parts[i], NULL);

      copied = copy_file (move, part);
    }
  if (copied)
    g_hash_table_add (move->copied, g_strdup (file));
  return NULL;
}

gboolean
mayfly_document_save (MayflyDocument *self, const char *path, GError **error)
{
  g_return_val_if_fail (MAYFLY_IS_DOCUMENT (self) && path != NULL, FALSE);

  mayfly_document_flush (self);

  g_autofree char *target = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = g_path_get_dirname (target);
  g_autoptr (GHashTable) copied = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (JsonNode) root = mayfly_document_to_json (self);
  Move move = { self->folder, folder, copied };
  gboolean moves = !g_str_equal (self->folder, folder);

  if (moves && self->borrows_sounds && g_file_test (folder, G_FILE_TEST_IS_DIR))
    json_node_unref (mayfly_json_map_texts (mf_level_field (), root, MF_FIELD_SOUND, copy_sound, &move));

  g_autoptr (JsonNode) moved =
      moves ? mayfly_json_map_texts (mf_level_field (), root, MF_FIELD_SOUND, move_sound, &move) : json_node_ref (root);
  g_autofree char *text = mf_document_print (moved);
  if (!mf_write_file (target, text, strlen (text), error))
    return FALSE;

  gboolean had_read_problems = self->read_problem_keys->len > 0;
  gboolean renamed = g_strcmp0 (self->path, target) != 0;

  /* Past steps move too, or an undo would bring back a path that no longer leads to its sound. */
  mayfly_document_begin_group (self, NULL);
  if (moves)
    mayfly_history_rewrite (self->history, move_node, &move);
  take_text (&self->folder, g_steal_pointer (&folder));
  take_text (&self->path, g_steal_pointer (&target));
  take_text (&self->file_checksum, g_compute_checksum_for_string (G_CHECKSUM_SHA1, text, -1));
  take_read_problems (self, NULL);
  self->borrows_sounds = FALSE;
  mayfly_history_set_saved (self->history, TRUE);
  mayfly_document_end_group (self);

  if (moves || had_read_problems)
    mayfly_document_invalidate (self);
  if (moves)
    g_object_notify (G_OBJECT (self), "folder");
  if (renamed)
    g_object_notify (G_OBJECT (self), "path");
  mayfly_document_notify_state (self);
  return TRUE;
}

char *
mayfly_document_dup_source (MayflyDocument *self)
{
  g_autofree char *title = mayfly_document_dup_title (self);

  return g_strdup (self->path) ?: g_build_filename (self->folder, g_strdelimit (title, G_DIR_SEPARATOR_S, '-'), NULL);
}

gboolean
mayfly_document_export (MayflyDocument *self, const char *target, GError **error)
{
  g_return_val_if_fail (MAYFLY_IS_DOCUMENT (self) && target != NULL, FALSE);

  mayfly_document_flush (self);

  g_autofree char *source = mayfly_document_dup_source (self);
  g_autoptr (JsonNode) root = mayfly_document_to_json (self);

  return mf_document_export (root, source, target, error);
}

MayflyFileState
mayfly_document_check_file (MayflyDocument *self)
{
  g_autofree char *checksum = self->path != NULL ? checksum_file (self->path) : NULL;

  if (g_strcmp0 (checksum, self->file_checksum) == 0)
    return MAYFLY_FILE_SAME;
  return checksum != NULL ? MAYFLY_FILE_CHANGED : MAYFLY_FILE_MISSING;
}

gboolean
mayfly_document_reload (MayflyDocument *self, GError **error)
{
  g_return_val_if_fail (MAYFLY_IS_DOCUMENT (self) && self->path != NULL, FALSE);

  g_autofree char *checksum = checksum_file (self->path);
  g_autoptr (GPtrArray) problems = NULL;
  g_autoptr (JsonNode) root = mf_document_read (self->path, &problems, error);

  if (root == NULL)
    return FALSE;

  mayfly_document_flush (self);
  mayfly_document_begin_group (self, _ ("Reload"));
  mayfly_document_store_level (self, root);
  take_read_problems (self, g_steal_pointer (&problems));
  take_text (&self->file_checksum, g_steal_pointer (&checksum));
  mayfly_history_commit (self->history);
  mayfly_history_set_saved (self->history, TRUE);
  self->changed_flags |= MAYFLY_CHANGE_VALUES; /* even the same values may have other problems now */
  mayfly_document_end_group (self);
  return TRUE;
}

void
mayfly_document_ignore_file_change (MayflyDocument *self)
{
  take_text (&self->file_checksum, self->path != NULL ? checksum_file (self->path) : NULL);
  mayfly_history_set_saved (self->history, FALSE);
  mayfly_document_notify_state (self);
}
