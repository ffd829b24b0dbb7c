/* Chooses places for the files that go with an export, and copies them there. */

#include "document/export-files.h"

#include <mayfly/tools/assets.h>

#include "base/messages.h"
#include "document/write-file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdint.h>

/* One of the two folders. */
typedef struct
{
  char *name;
  char *path;
  const char *plain_name; /* for a file whose own will not do */
  GHashTable *names;      /* those taken in it, case-folded */
  guint serial;
} Shelf;

/* A file that the level names. */
typedef struct
{
  const char *file;
  Shelf *shelf;
  char *original;
  GStrv parts; /* the files that it refers to, from its folder */
} Input;

typedef struct
{
  char *original;
  const Shelf *shelf;
  char *place; /* from the shelf */
} Copy;

struct MfExportFiles
{
  char *source_folder;
  char *target;
  Shelf sounds, assets;
  GArray *inputs, *copies;
  GPtrArray *added;          /* the paths of new files and folders, in the order of making */
  GHashTable *written_paths; /* from a path in the level to the one in the export */
  GHashTable *by_identity;   /* from each file that the export reads, to its path in the export once it has one */
};

static void
input_clear (void *data)
{
  g_free (((Input *) data)->original);
  g_strfreev (((Input *) data)->parts);
}

static void
copy_clear (void *data)
{
  g_free (((Copy *) data)->original);
  g_free (((Copy *) data)->place);
}

static Shelf
shelf_new (const char *target, const char *ending, const char *plain_name)
{
  g_autofree char *folder = g_path_get_dirname (target);
  g_autofree char *base = g_path_get_basename (target);
  g_autofree char *stem = g_strdelimit (g_utf8_make_valid (base, -1), "\\\b\f\n\r\t", '_');

  if (g_str_has_suffix (stem, ".json"))
    stem[strlen (stem) - strlen (".json")] = '\0';

  char *name = g_strconcat (stem, ending, NULL);

  return (Shelf){ name, g_build_filename (folder, name, NULL), plain_name,
                  g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL), 2 };
}

static void
shelf_clear (Shelf *shelf)
{
  g_free (shelf->name);
  g_free (shelf->path);
  g_hash_table_unref (shelf->names);
}

/* Planning */

/* Returns what is the same for every name and link of a regular file, or NULL if there is none at @path. */
static char *
identify (const char *path)
{
  GStatBuf status;

  if (path == NULL || g_stat (path, &status) != 0 || !S_ISREG (status.st_mode))
    return NULL;
  return g_strdup_printf ("%ju:%ju", (uintmax_t) status.st_dev, (uintmax_t) status.st_ino);
}

void
mf_export_files_protect (MfExportFiles *files, const char *path)
{
  char *identity = identify (path);

  if (identity != NULL)
    g_hash_table_insert (files->by_identity, identity, NULL);
}

gboolean
mf_export_files_reads (MfExportFiles *files, const char *path)
{
  g_autofree char *identity = identify (path);

  return identity != NULL && g_hash_table_contains (files->by_identity, identity);
}

static char *
locate_part (const Input *input, const char *part)
{
  g_autofree char *folder = g_path_get_dirname (input->original);

  return g_build_filename (folder, part, NULL);
}

static gboolean
collect_input (const MfField *field, JsonNode *json, const char *pointer, void *data)
{
  MfExportFiles *files = data;
  MfValue file;

  if (field->type != MF_FIELD_SOUND || !mf_field_read (field, json, &file) || file.text[0] == '\0')
    return TRUE;

  Input input = {
    file.text,
    field->flags & (MF_FIELD_MODEL_FILE | MF_FIELD_PICTURE_FILE) ? &files->assets : &files->sounds,
    g_path_is_absolute (file.text) ? g_strdup (file.text) : g_build_filename (files->source_folder, file.text, NULL),
  };

  input.parts = field->flags & MF_FIELD_MODEL_FILE ? mf_model_list_files (input.original) : g_new0 (char *, 1);
  mf_export_files_protect (files, input.original);
  for (char **part = input.parts; *part != NULL; part++)
    {
      g_autofree char *path = locate_part (&input, *part);

      mf_export_files_protect (files, path);
    }
  g_array_append_val (files->inputs, input);
  return TRUE;
}

/* Writing there must not follow a link out of the shelf, or overwrite another file that the export reads. */
static gboolean
is_safe (MfExportFiles *files, const Copy *copy)
{
  g_autofree char *path = g_build_filename (copy->shelf->path, copy->place, NULL);
  g_autofree char *identity = identify (copy->original);
  g_autofree char *there = identify (path);
  GStatBuf status;

  for (char *slash = strchr (path + strlen (copy->shelf->path) + 1, '/'); slash != NULL;
       slash = strchr (slash + 1, '/'))
    {
      g_autofree char *folder = g_strndup (path, slash - path);

      if (g_lstat (folder, &status) == 0 && !S_ISDIR (status.st_mode))
        return FALSE;
    }
  if (g_lstat (path, &status) == 0 && !S_ISREG (status.st_mode))
    return FALSE;
  return g_strcmp0 (there, identity) == 0 || !mf_export_files_reads (files, path);
}

/* A model that refers to other files gets a folder of that @name, in which they all keep theirs. A name is free unless
 * another has it, on a file system that ignores case too.
 *
 * Returns: the input's own copy, or NULL if the name will not do */
static const Copy *
try_name (MfExportFiles *files, const Input *input, const char *name, const char *base)
{
  guint first = files->copies->len;
  Copy own = { g_strdup (input->original), input->shelf,
               g_build_filename (name, *input->parts != NULL ? base : NULL, NULL) };
  gboolean safe = TRUE;

  for (char **part = input->parts; *part != NULL; part++)
    g_array_append_vals (files->copies,
                         &(Copy){ locate_part (input, *part), input->shelf, g_build_filename (name, *part, NULL) }, 1);
  g_array_append_val (files->copies, own);

  for (guint i = first; i < files->copies->len; i++)
    safe = safe && is_safe (files, &g_array_index (files->copies, Copy, i));
  if (safe && g_hash_table_add (input->shelf->names, g_utf8_casefold (name, -1)))
    return &g_array_index (files->copies, Copy, files->copies->len - 1);
  g_array_set_size (files->copies, first);
  return NULL;
}

/* Only the last part of the level's path is used, so none can lead a copy elsewhere. */
static char *
choose_place (MfExportFiles *files, const Input *input)
{
  g_autofree char *base = g_path_get_basename (input->file);
  const char *plain = base[strspn (base, "./")] == '\0' ? input->shelf->plain_name : base;
  const char *dot = strrchr (plain, '.') ?: plain + strlen (plain);
  gboolean is_folder = *input->parts != NULL;
  g_autofree char *stem =
      is_folder && dot <= plain + strspn (plain, ".") ? g_strdup (plain) : g_strndup (plain, dot - plain);
  g_autofree char *name = g_strconcat (stem, is_folder ? "" : dot, NULL);
  const Copy *own;

  while ((own = try_name (files, input, name, plain)) == NULL)
    {
      g_free (name);
      name = g_strdup_printf ("%s-%u%s", stem, input->shelf->serial++, is_folder ? "" : dot);
    }
  return g_strconcat (input->shelf->name, "/", own->place, NULL);
}

static void
plan (MfExportFiles *files, const Input *input)
{
  g_autofree char *identity = identify (input->original);
  const char *known = identity != NULL ? g_hash_table_lookup (files->by_identity, identity) : NULL;
  char *written = known != NULL ? g_strdup (known) : choose_place (files, input);

  g_hash_table_insert (files->written_paths, (char *) input->file, written);
  if (identity == NULL)
    g_array_set_size (files->copies, files->copies->len - 1);
  else if (known == NULL)
    g_hash_table_insert (files->by_identity, g_steal_pointer (&identity), written);
}

MfExportFiles *
mf_export_files_new (JsonNode *root, const char *source, const char *target)
{
  MfExportFiles *files = g_new (MfExportFiles, 1);

  *files = (MfExportFiles){
    .source_folder = g_path_get_dirname (source ?: "."),
    .target = g_strdup (target),
    .sounds = shelf_new (target, ".sounds", "sound"),
    .assets = shelf_new (target, ".assets", "asset"),
    .inputs = g_array_new (FALSE, FALSE, sizeof (Input)),
    .copies = g_array_new (FALSE, FALSE, sizeof (Copy)),
    .added = g_ptr_array_new_with_free_func (g_free),
    .written_paths = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free),
    .by_identity = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
  g_array_set_clear_func (files->inputs, input_clear);
  g_array_set_clear_func (files->copies, copy_clear);

  mf_export_files_protect (files, source);
  mf_field_walk (mf_level_field (), root, collect_input, files);
  for (guint i = 0; i < files->inputs->len; i++)
    if (!g_hash_table_contains (files->written_paths, g_array_index (files->inputs, Input, i).file))
      plan (files, &g_array_index (files->inputs, Input, i));
  return files;
}

void
mf_export_files_free (MfExportFiles *files)
{
  g_free (files->source_folder);
  g_free (files->target);
  shelf_clear (&files->sounds);
  shelf_clear (&files->assets);
  g_array_unref (files->inputs);
  g_array_unref (files->copies);
  g_ptr_array_unref (files->added);
  g_hash_table_unref (files->written_paths);
  g_hash_table_unref (files->by_identity);
  g_free (files);
}

GHashTable *
mf_export_files_get_paths (MfExportFiles *files)
{
  return files->written_paths;
}

/* Copying */

static gboolean
make_folders (MfExportFiles *files, const Shelf *shelf, const char *path, GError **error)
{
  if (g_file_test (shelf->path, G_FILE_TEST_IS_SYMLINK))
    {
      g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_PERM,
                   shelf == &files->sounds ? _ (
                       "The folder for the sounds, “%s”, is a link, and an export never writes outside its own folder.")
                                           : _ ("The folder for the models and pictures, “%s”, is a link, and an "
                                                "export never writes outside its own folder."),
                   shelf->name);
      return FALSE;
    }

  for (const char *slash = path + strlen (shelf->path); slash != NULL; slash = strchr (slash + 1, '/'))
    {
      g_autofree char *folder = g_strndup (path, slash - path);

      if (g_mkdir (folder, 0777) == 0)
        g_ptr_array_add (files->added, g_steal_pointer (&folder));
      else if (errno != EEXIST)
        return mf_fail_writing (files->target, errno, error);
    }
  return TRUE;
}

static gboolean
copy_file (MfExportFiles *files, const Copy *copy, GError **error)
{
  g_autofree char *path = g_build_filename (copy->shelf->path, copy->place, NULL);

  if (!make_folders (files, copy->shelf, path, error))
    return FALSE;

  g_autoptr (GMappedFile) original = g_mapped_file_new (copy->original, FALSE, error);
  g_autoptr (GMappedFile) old = g_mapped_file_new (path, FALSE, NULL);

  if (original == NULL)
    return FALSE;

  g_autoptr (GBytes) bytes = g_mapped_file_get_bytes (original);
  g_autoptr (GBytes) old_bytes = old != NULL ? g_mapped_file_get_bytes (old) : NULL;

  /* Exporting on every save should not rewrite every file. */
  if (old_bytes != NULL && g_bytes_equal (bytes, old_bytes))
    return TRUE;
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    g_ptr_array_add (files->added, g_strdup (path));
  return mf_write_file (path, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), error);
}

gboolean
mf_export_files_copy (MfExportFiles *files, GError **error)
{
  for (guint i = 0; i < files->copies->len; i++)
    if (!copy_file (files, &g_array_index (files->copies, Copy, i), error))
      return FALSE;
  return TRUE;
}

void
mf_export_files_take_back (MfExportFiles *files)
{
  for (guint i = files->added->len; i-- > 0;)
    (void) g_remove (files->added->pdata[i]);
}
