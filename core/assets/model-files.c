/* Opens a glTF model, and finds and reads the files that it refers to. */

#include "assets/model.h"
#include "document/trees.h"
#include "level/reading/scanner.h"

#include <stdlib.h>

#define GLB_HEADER 12
#define CHUNK_HEADER 8

/* A model may use any other extension, as long as it does not require it. */
static const char *const known_extensions[] = {
  "KHR_lights_punctual",
  "KHR_materials_emissive_strength",
  "KHR_materials_pbrSpecularGlossiness",
  "KHR_materials_unlit",
  "KHR_mesh_quantization",
  "KHR_texture_transform",
  NULL,
};

typedef struct
{
  MfGltf gltf;
  MfAsset *asset;
  char *folder;
  GBytes *binary;    /* a .glb's own buffer, or NULL */
  GHashTable *parts; /* by name */
  gsize allowance;
} Model;

static void
model_clear (Model *model)
{
  g_clear_pointer (&model->gltf.buffers, g_ptr_array_unref);
  g_clear_pointer (&model->binary, g_bytes_unref);
  g_clear_pointer (&model->parts, g_hash_table_unref);
  g_free (model->gltf.cause);
  g_free (model->folder);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Model, model_clear)

static guint32
read_word (GBytes *bytes, gsize at)
{
  guint32 word;

  memcpy (&word, (const char *) g_bytes_get_data (bytes, NULL) + at, sizeof word);
  return GUINT32_FROM_LE (word);
}

/* Returns the chunk at @at, or NULL if it is not all there. */
static GBytes *
read_chunk (GBytes *bytes, gsize at)
{
  gsize size = g_bytes_get_size (bytes);

  if (at + CHUNK_HEADER > size || read_word (bytes, at) > size - at - CHUNK_HEADER)
    return NULL;
  return g_bytes_new_from_bytes (bytes, at + CHUNK_HEADER, read_word (bytes, at));
}

static bool
scan (MfGltf *gltf, GBytes *bytes)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  g_autofree char *text = g_strndup (data ?: "", MIN (size, MF_MAX_ASSET_SIZE));
  const char *start = text + (g_str_has_prefix (text, "\xef\xbb\xbf") ? 3 : 0);
  MfProblemList problems = { .memory = gltf->memory };

  if (start[strspn (start, " \t\r\n")] != '{' || !g_utf8_validate (start, -1, NULL))
    return mf_gltf_refuse (gltf, _ ("It is not a glTF model."));

  gltf->root = mf_scan (start, &problems);
  /* The comments and trailing commas that are forgiven in a level are not in a model. */
  if (problems.findings.count > 0)
    return mf_gltf_refuse (gltf, _ ("It is damaged: its JSON is not valid at line %d, column %d."),
                           problems.findings.items[0]->problem.line, problems.findings.items[0]->problem.column);
  return gltf->root != NULL;
}

static bool
open_model (Model *model, GBytes *bytes, const char *path)
{
  gsize size = g_bytes_get_size (bytes);

  model->folder = g_path_get_dirname (path);
  if (size < 4 || memcmp (g_bytes_get_data (bytes, NULL), "glTF", 4) != 0)
    return scan (&model->gltf, bytes);
  if (size >= GLB_HEADER && read_word (bytes, 4) != 2)
    return mf_gltf_refuse (&model->gltf, _ ("It is not of glTF version 2."));

  g_autoptr (GBytes) json = read_chunk (bytes, GLB_HEADER);

  if (json == NULL || read_word (bytes, 8) > size)
    return mf_gltf_refuse (&model->gltf, _ ("It is damaged or cut short."));
  model->binary = read_chunk (bytes, GLB_HEADER + CHUNK_HEADER + g_bytes_get_size (json));
  return scan (&model->gltf, json);
}

static bool
check_needs (MfGltf *gltf)
{
  const char *version = mf_json_get_text (mf_json_get_member (mf_json_get_member (gltf->root, "asset"), "version"));
  const MfJson *required = mf_json_get_member (gltf->root, "extensionsRequired");

  if (version == NULL)
    return mf_gltf_refuse (gltf, _ ("It is not a glTF model."));
  if (!g_str_has_prefix (version, "2."))
    return mf_gltf_refuse (gltf, _ ("It is not of glTF version 2."));
  for (unsigned i = 0; i < mf_json_get_length (required); i++)
    {
      const char *name = mf_json_get_text (mf_json_get_element (required, i)) ?: "";

      if (!g_strv_contains (known_extensions, name))
        return mf_gltf_refuse (gltf, _ ("It requires the extension %s, which Mayfly lacks."), mf_excerpt (name).text);
    }
  return true;
}

static bool
lies_below (const char *path, const char *folder)
{
  return g_str_has_prefix (path, folder) && (path[strlen (folder)] == '/' || g_str_has_suffix (folder, "/"));
}

/* Returns the name of the file that @uri stands for, or NULL if it is not at or below @folder, by a link too. */
static char *
name_local_file (const char *folder, const char *uri)
{
  g_autofree char *name = g_uri_unescape_string (uri, NULL) ?: g_strdup (uri);
  g_auto (GStrv) steps = g_strsplit (name, "/", -1);
  int depth = 0;

  if (g_uri_peek_scheme (uri) != NULL || name[0] == '/' || name[0] == '\0')
    return NULL;
  for (char **step = steps; *step != NULL && depth >= 0; step++)
    depth += g_str_equal (*step, "..") ? -1 : **step != '\0' && !g_str_equal (*step, ".");

  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *real = depth > 0 ? realpath (path, NULL) : NULL;
  g_autofree char *real_folder = realpath (folder, NULL);

  if (depth <= 0 || real_folder == NULL || (real != NULL && !lies_below (real, real_folder)))
    return NULL;
  return g_steal_pointer (&name);
}

static const char *
get_uri (const MfJson *object)
{
  return mf_json_get_text (mf_json_get_member (object, "uri"));
}

static GBytes *
decode_data (const char *uri)
{
  const char *digits = strstr (uri, ";base64,");
  gsize size = 0;
  guchar *data = digits != NULL ? g_base64_decode (digits + strlen (";base64,"), &size) : NULL;

  return g_bytes_new_take (data, size);
}

static void
blame_file (char **cause, const char *name)
{
  g_autofree char *own = *cause;

  /* Translators: the second %s is a sentence about that file, such as “It is missing.” */
  *cause = g_strdup_printf (_ ("Its file “%s” cannot be used. %s"), mf_excerpt (name).text, own);
}

/* Reads a data URI or a file. A file is cut to @most bytes, since tinygltf refuses a buffer that has more. */
static GBytes *
read_uri (Model *model, const char *uri, gsize most, char **cause)
{
  if (g_str_has_prefix (uri, "data:"))
    return decode_data (uri);

  g_autofree char *name = name_local_file (model->folder, uri);

  if (name == NULL)
    {
      *cause = g_strdup_printf (_ ("It refers to “%s”, which is not a local file at or below its own folder."),
                                mf_excerpt (uri).text);
      return NULL;
    }

  MfAssetPart *part = g_hash_table_lookup (model->parts, name);

  if (part == NULL)
    {
      g_autofree char *path = g_build_filename (model->folder, name, NULL);
      g_autoptr (GBytes) all = mf_asset_read_file (path, &model->allowance, cause);

      part = g_new0 (MfAssetPart, 1);
      part->name = g_steal_pointer (&name);
      g_ptr_array_add (model->asset->parts, part);
      g_hash_table_insert (model->parts, part->name, part);
      if (all != NULL)
        part->bytes = g_bytes_new_from_bytes (all, 0, MIN (g_bytes_get_size (all), most));
      else
        blame_file (cause, part->name);
    }
  return part->bytes != NULL ? g_bytes_ref (part->bytes) : NULL;
}

static bool
read_buffers (Model *model)
{
  MfGltf *gltf = &model->gltf;
  const MfJson *buffer;

  gltf->buffers = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  while ((buffer = mf_gltf_get_item (gltf, "buffers", gltf->buffers->len)) != NULL)
    {
      gint64 length = mf_gltf_get_whole (buffer, "byteLength", -1);
      g_autoptr (GBytes) bytes = get_uri (buffer) != NULL ? read_uri (model, get_uri (buffer), length, &gltf->cause)
                                 : model->binary != NULL  ? g_bytes_ref (model->binary)
                                                          : NULL;

      if (bytes == NULL || length < 0 || g_bytes_get_size (bytes) < (guint64) length)
        return mf_gltf_refuse (gltf, _ ("It is damaged: buffer %u is cut short."), gltf->buffers->len);
      g_ptr_array_add (gltf->buffers, g_bytes_new_from_bytes (bytes, 0, length));
    }
  return true;
}

static GBytes *
read_image (Model *model, const MfJson *image, char **cause)
{
  return get_uri (image) != NULL ? read_uri (model, get_uri (image), G_MAXSIZE, cause)
                                 : mf_gltf_read_view (&model->gltf, mf_gltf_get_whole (image, "bufferView", -1));
}

static char *
check_image (Model *model, const MfJson *image, unsigned number)
{
  const char *uri = get_uri (image);
  char *cause = NULL;
  g_autoptr (GBytes) bytes = read_image (model, image, &cause);

  if (bytes == NULL && uri == NULL)
    mf_gltf_refuse (&model->gltf, _ ("It is damaged: picture %u lies outside its buffer."), number);
  if (bytes == NULL || (cause = mf_picture_check (bytes)) == NULL)
    return cause;

  if (uri != NULL && !g_str_has_prefix (uri, "data:"))
    {
      g_autofree char *name = name_local_file (model->folder, uri);

      blame_file (&cause, name ?: uri);
      return cause;
    }

  g_autofree char *own = cause;

  /* Translators: the %s is a sentence about that picture, such as “It is damaged or cut short.” */
  return g_strdup_printf (_ ("Its picture %u cannot be used. %s"), number, own);
}

/* Only an extension names a picture of another format, and that one is never read. */
static char *
check_images (Model *model)
{
  unsigned count = mf_json_get_length (mf_json_get_member (model->gltf.root, "images"));
  g_autofree bool *seen = g_new0 (bool, count + 1);
  const MfJson *texture;
  char *first = NULL;

  for (unsigned i = 0; (texture = mf_gltf_get_item (&model->gltf, "textures", i)) != NULL; i++)
    {
      gint64 source = mf_gltf_get_whole (texture, "source", -1);

      if (source >= count)
        mf_gltf_refuse (&model->gltf, _ ("It refers to data that it does not hold."));
      if (source < 0 || source >= count || seen[source])
        continue;
      seen[source] = true;

      g_autofree char *cause = check_image (model, mf_gltf_get_item (&model->gltf, "images", source), source);

      first = first ?: g_steal_pointer (&cause);
    }
  return first;
}

static bool
check_model (Model *model, const char *path)
{
  MfGltf *gltf = &model->gltf;
  g_autofree char *flaw = NULL;

  model->parts = g_hash_table_new (g_str_hash, g_str_equal);
  if (open_model (model, model->asset->bytes, path) && check_needs (gltf) && mf_gltf_check_scene (gltf)
      && read_buffers (model) && mf_gltf_check_meshes (gltf))
    flaw = check_images (model);
  model->asset->cause = g_strdup (gltf->cause ?: flaw);
  return gltf->cause == NULL;
}

bool
mf_asset_check_model (MfAsset *asset, const char *path, gsize allowance)
{
  MF_TOOL_SCRATCH (scratch);
  g_auto (Model) model = { { &scratch }, asset, .allowance = allowance };

  return check_model (&model, path);
}

MfGltf *
mf_gltf_open (const char *path, char **cause)
{
  MfMemory *memory = mf_memory_new_owner (&(MfAllocator){ mf_reallocate_or_abort }, sizeof *memory);
  Model *model = mf_memory_new (memory, Model, 1);

  *model = (Model){ { memory }, .allowance = MF_MAX_ASSET_SIZE };
  model->asset = mf_asset_new (path, &model->allowance);

  bool is_sound = model->asset->bytes != NULL && check_model (model, path);

  *cause = g_steal_pointer (&model->asset->cause);
  if (!is_sound)
    mf_gltf_close (&model->gltf);
  return is_sound ? &model->gltf : NULL;
}

void
mf_gltf_close (MfGltf *gltf)
{
  Model *model = (Model *) gltf;

  model_clear (model);
  mf_asset_free (model->asset);
  mf_memory_clear (gltf->memory);
}

GBytes *
mf_gltf_read_picture (MfGltf *gltf, gint64 index)
{
  g_autofree char *cause = NULL;
  g_autoptr (GBytes) bytes = read_image ((Model *) gltf, mf_gltf_get_item (gltf, "images", index), &cause);

  return bytes != NULL && (cause = mf_picture_check (bytes)) == NULL ? g_steal_pointer (&bytes) : NULL;
}

char **
mf_model_list_files (const char *path)
{
  g_return_val_if_fail (path != NULL, NULL);

  MF_TOOL_SCRATCH (scratch);
  g_auto (Model) model = { { &scratch }, .parts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  g_autoptr (GMappedFile) file =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new (path, FALSE, NULL) : NULL;
  g_autoptr (GBytes) bytes = file != NULL ? g_mapped_file_get_bytes (file) : NULL;
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  const MfJson *item;

  if (bytes != NULL && open_model (&model, bytes, path))
    for (int list = 0; list < 2; list++)
      for (unsigned i = 0; (item = mf_gltf_get_item (&model.gltf, list == 0 ? "buffers" : "images", i)) != NULL; i++)
        {
          g_autofree char *name = get_uri (item) != NULL ? name_local_file (model.folder, get_uri (item)) : NULL;
          g_autofree char *full = name != NULL ? g_build_filename (model.folder, name, NULL) : NULL;

          if (name != NULL && g_file_test (full, G_FILE_TEST_IS_REGULAR)
              && g_hash_table_add (model.parts, g_strdup (name)))
            g_strv_builder_add (names, name);
        }
  return g_strv_builder_end (names);
}
