/* Exporting a level: the runtime file, and a folder of its sounds beside it. */

#include "document/print.h"
#include "document/write-file.h"
#include "level/compiler/compiler.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdint.h>

typedef struct
{
  char *original;
  char *copy;
  gboolean is_new; /* whether this export made the copy where there was nothing */
} Sound;

typedef struct
{
  char *source_folder;
  char *sound_folder;
  char *sound_folder_name;
  GPtrArray *sounds;
  GHashTable *written_paths; /* from a path in the level to the one in the export */
  GHashTable *by_identity;   /* from each file that the export reads, to its path in the export once it has one */
  GHashTable *names;         /* those taken in the sound folder, case-folded */
  guint serial;
} Export;

static void
sound_free (void *data)
{
  Sound *sound = data;

  g_free (sound->original);
  g_free (sound->copy);
  g_free (sound);
}

static void
export_clear (Export *export)
{
  g_free (export->source_folder);
  g_free (export->sound_folder);
  g_free (export->sound_folder_name);
  g_ptr_array_unref (export->sounds);
  g_hash_table_unref (export->written_paths);
  g_hash_table_unref (export->by_identity);
  g_hash_table_unref (export->names);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Export, export_clear)

static Export
export_new (const char *source, const char *target)
{
  g_autofree char *target_folder = g_path_get_dirname (target);
  g_autofree char *base = g_path_get_basename (target);
  g_autofree char *stem = g_strdelimit (g_utf8_make_valid (base, -1), "\\\b\f\n\r\t", '_');

  if (g_str_has_suffix (stem, ".json"))
    stem[strlen (stem) - strlen (".json")] = '\0';

  char *name = g_strconcat (stem, ".sounds", NULL);

  return (Export){
    .source_folder = g_path_get_dirname (source ?: "."),
    .sound_folder = g_build_filename (target_folder, name, NULL),
    .sound_folder_name = name,
    .sounds = g_ptr_array_new_with_free_func (sound_free),
    .written_paths = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free),
    .by_identity = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .serial = 2,
  };
}

/* Returns what is the same for every name and link of a regular file, or NULL if there is none at @path. */
static char *
identify (const char *path)
{
  GStatBuf status;

  if (path == NULL || g_stat (path, &status) != 0 || !S_ISREG (status.st_mode))
    return NULL;
  return g_strdup_printf ("%ju:%ju", (uintmax_t) status.st_dev, (uintmax_t) status.st_ino);
}

static char *
locate (Export *export, const char *file)
{
  return g_path_is_absolute (file) ? g_strdup (file) : g_build_filename (export->source_folder, file, NULL);
}

static gboolean
is_read_by_export (Export *export, const char *path)
{
  g_autofree char *identity = identify (path);

  return identity != NULL && g_hash_table_contains (export->by_identity, identity);
}

static gboolean
collect_sound (const MfField *field, JsonNode *json, const char *pointer, void *files)
{
  MfValue file;

  if (field->type == MF_FIELD_SOUND && mf_field_read (field, json, &file) && file.text[0] != '\0')
    g_ptr_array_add (files, (char *) file.text);
  return TRUE;
}

/* A name is free unless another sound has it (on a file system that ignores case, too), or writing to it would follow
 * a link out of the folder or overwrite a file that the export reads. */
static gboolean
claim_name (Export *export, const char *name, const char *identity)
{
  g_autofree char *path = g_build_filename (export->sound_folder, name, NULL);
  g_autofree char *there = identify (path);
  GStatBuf status;

  if (g_lstat (path, &status) == 0 && !S_ISREG (status.st_mode))
    return FALSE;
  if (g_strcmp0 (there, identity) != 0 && is_read_by_export (export, path))
    return FALSE;
  return g_hash_table_add (export->names, g_utf8_casefold (name, -1));
}

/* Only the last part of @file is used, so no path can lead a copy elsewhere. */
static char *
choose_name (Export *export, const char *file, const char *identity)
{
  g_autofree char *base = g_path_get_basename (file);
  const char *plain = base[strspn (base, "./")] == '\0' ? "sound" : base;
  const char *extension = strrchr (plain, '.') ?: plain + strlen (plain);
  char *name = g_strdup (plain);

  while (!claim_name (export, name, identity))
    {
      g_free (name);
      name = g_strdup_printf ("%.*s-%u%s", (int) (extension - plain), plain, export->serial++, extension);
    }
  return name;
}

static void
plan_sound (Export *export, const char *file)
{
  g_autofree char *original = locate (export, file);
  g_autofree char *identity = identify (original);
  const char *known = identity != NULL ? g_hash_table_lookup (export->by_identity, identity) : NULL;

  if (known != NULL)
    {
      g_hash_table_insert (export->written_paths, (char *) file, g_strdup (known));
      return;
    }

  g_autofree char *name = choose_name (export, file, identity);
  char *written = g_strconcat (export->sound_folder_name, "/", name, NULL);

  g_hash_table_insert (export->written_paths, (char *) file, written);
  if (identity == NULL)
    return;

  Sound *sound = g_new0 (Sound, 1);

  sound->original = g_steal_pointer (&original);
  sound->copy = g_build_filename (export->sound_folder, name, NULL);
  g_ptr_array_add (export->sounds, sound);
  g_hash_table_insert (export->by_identity, g_steal_pointer (&identity), written);
}

static void
note_input (Export *export, const char *path)
{
  char *identity = identify (path);

  if (identity != NULL)
    g_hash_table_insert (export->by_identity, identity, NULL);
}

static void
plan_sounds (Export *export, JsonNode *root)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  mf_field_walk (mf_level_field (), root, collect_sound, files);
  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *original = locate (export, files->pdata[i]);

      note_input (export, original);
    }
  for (guint i = 0; i < files->len; i++)
    if (!g_hash_table_contains (export->written_paths, files->pdata[i]))
      plan_sound (export, files->pdata[i]);
}

static gboolean
copy_sound (Sound *sound, GError **error)
{
  g_autoptr (GMappedFile) original = g_mapped_file_new (sound->original, FALSE, error);
  g_autoptr (GMappedFile) old = g_mapped_file_new (sound->copy, FALSE, NULL);

  if (original == NULL)
    return FALSE;

  g_autoptr (GBytes) bytes = g_mapped_file_get_bytes (original);
  g_autoptr (GBytes) old_bytes = old != NULL ? g_mapped_file_get_bytes (old) : NULL;

  /* Exporting on every save should not rewrite every sound. */
  if (old_bytes != NULL && g_bytes_equal (bytes, old_bytes))
    return TRUE;
  sound->is_new = !g_file_test (sound->copy, G_FILE_TEST_EXISTS);
  return mf_write_file (sound->copy, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), error);
}

/* The level goes last, so that a game that reloads it finds its sounds. A failure takes back what was added. */
static gboolean
write_export (Export *export, const char *target, const char *text, GError **error)
{
  Sound **sounds = (Sound **) export->sounds->pdata;
  guint count = export->sounds->len;
  gboolean made_folder = count > 0 && g_mkdir (export->sound_folder, 0777) == 0;
  gboolean written = TRUE;

  if (count > 0 && !made_folder && errno != EEXIST)
    return mf_fail_writing (target, errno, error);
  if (count > 0 && g_file_test (export->sound_folder, G_FILE_TEST_IS_SYMLINK))
    {
      g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_PERM,
                   _ ("The folder for the sounds, “%s”, is a link, and an export never writes outside its own folder."),
                   export->sound_folder_name);
      return FALSE;
    }

  for (guint i = 0; written && i < count; i++)
    written = copy_sound (sounds[i], error);
  if (written && mf_write_file (target, text, strlen (text), error))
    return TRUE;

  for (guint i = 0; i < count; i++)
    if (sounds[i]->is_new)
      (void) g_remove (sounds[i]->copy);
  if (made_folder)
    (void) g_rmdir (export->sound_folder);
  return FALSE;
}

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

  g_auto (Export) export = export_new (source, target);

  note_input (&export, source);
  plan_sounds (&export, root);
  if (is_read_by_export (&export, target) || g_strcmp0 (source, target) == 0)
    {
      g_autofree char *name = g_filename_display_name (target);

      g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_EXIST,
                   _ ("Exporting to “%s” would overwrite the source level or one of its sounds. Choose another file."),
                   name);
      return FALSE;
    }

  g_autofree char *text = print_checked (root, source, export.written_paths, error);

  return text != NULL && write_export (&export, target, text, error);
}
