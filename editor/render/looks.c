/* Registers the models and materials of a level under its numbers for them. */

#include "render/looks.h"

#include "assets/asset.h"

struct MayflyLooks
{
  GHashTable *models;   /* of MayflyModel, by shape */
  GHashTable *surfaces; /* of MayflySurface, by material */
  GHashTable *held;     /* the meshes and images */
  GPtrArray *assets;    /* kept, so that the next looks need not read them again */
  GPtrArray *contents;
  GPtrArray *problems;
  MayflyImage *placeholder;
  guint triangles;
  gboolean loading;
};

typedef MayflyContent *(*Getter) (MayflyAsset *asset);

/* Returns: %NULL while it is being read, and for a level that came from no folder */
static const MayflyContent *
get_content (MayflyLooks *self, MfLevel *level, MfAssetKind kind, const char *file, Getter get)
{
  const char *folder = mf_level_get_folder (level);

  if (folder == NULL || file == NULL || *file == '\0')
    return NULL;

  MayflyAsset *asset = mayfly_asset_get (kind, folder, file);
  MayflyContent *content = get (asset);

  g_ptr_array_add (self->assets, asset);
  if (content != NULL)
    g_ptr_array_add (self->contents, content);
  if (content != NULL && content->cause != NULL)
    g_ptr_array_add (self->problems, mayfly_content_describe_problem (content, file));
  self->loading |= content == NULL;
  return content;
}

static void
add_model (MayflyLooks *self, MfLevel *level, const MfModelEntry *entry, Getter get)
{
  const MayflyContent *content = get_content (self, level, MF_ASSET_MODEL, entry->file, get);
  MayflyMesh *mesh = content != NULL ? content->mesh : NULL;

  if (mesh == NULL)
    return;

  MayflyModel model = { mesh->radius * entry->scale, .mesh = mesh, .scale = entry->scale, .tint = entry->tint };

  g_hash_table_insert (self->models, GINT_TO_POINTER (entry->shape), g_memdup2 (&model, sizeof model));
  g_hash_table_add (self->held, mesh);
  self->triangles += mesh->triangles[0];
  for (guint i = 0; i < mesh->pieces->len; i++)
    g_hash_table_add (self->held, g_array_index (mesh->pieces, MayflyPiece, i).coat.image);
}

static void
add_surface (MayflyLooks *self, MfLevel *level, const MfMaterialEntry *entry, Getter get)
{
  const MayflyContent *content = get_content (self, level, MF_ASSET_PICTURE, entry->texture, get);
  MayflySurface surface = {
    content != NULL ? content->image : NULL, entry->blend, entry->lit, { entry->frames[0], entry->frames[1] }
  };

  if (content != NULL && content->image == NULL)
    {
      self->placeholder = self->placeholder ?: mayfly_image_new_placeholder ();
      surface = (MayflySurface){ self->placeholder, entry->blend, entry->lit, { 1, 1 } };
    }
  g_hash_table_insert (self->surfaces, GINT_TO_POINTER (entry->material), g_memdup2 (&surface, sizeof surface));
  g_hash_table_add (self->held, surface.image);
}

static MayflyLooks *
looks_new (MfLevel *level, Getter get)
{
  MayflyLooks *self = g_new0 (MayflyLooks, 1);

  self->models = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->surfaces = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->held = g_hash_table_new (NULL, NULL);
  self->assets = g_ptr_array_new_with_free_func ((GDestroyNotify) mayfly_asset_unref);
  self->contents = g_ptr_array_new_with_free_func ((GDestroyNotify) mayfly_content_unref);
  self->problems = g_ptr_array_new_with_free_func (g_free);

  for (int i = 0; i < mf_level_get_model_count (level); i++)
    if (mf_level_get_model (level, i)->shape >= 0)
      add_model (self, level, mf_level_get_model (level, i), get);
  for (int i = 0; i < mf_level_get_material_count (level); i++)
    if (mf_level_get_material (level, i)->material >= 0)
      add_surface (self, level, mf_level_get_material (level, i), get);
  return self;
}

MayflyLooks *
mayfly_looks_load (MfLevel *level)
{
  return looks_new (level, mayfly_asset_load);
}

MayflyLooks *
mayfly_looks_watch (MfLevel *level)
{
  return looks_new (level, mayfly_asset_watch);
}

void
mayfly_looks_free (MayflyLooks *self)
{
  g_hash_table_unref (self->models);
  g_hash_table_unref (self->surfaces);
  g_hash_table_unref (self->held);
  g_ptr_array_unref (self->contents);
  g_ptr_array_unref (self->problems);
  g_ptr_array_unref (self->assets);
  g_clear_pointer (&self->placeholder, mayfly_image_unref);
  g_free (self);
}

gboolean
mayfly_looks_is_loading (const MayflyLooks *self)
{
  return self->loading;
}

const GPtrArray *
mayfly_looks_get_problems (const MayflyLooks *self)
{
  return self->problems;
}

guint
mayfly_looks_count_triangles (const MayflyLooks *self)
{
  return self->triangles;
}

const MayflyModel *
mayfly_looks_get_model (const MayflyLooks *self, int shape)
{
  const MayflyModel *own = self != NULL && shape >= MF_SHAPE_FIRST_CUSTOM
                               ? g_hash_table_lookup (self->models, GINT_TO_POINTER (shape))
                               : NULL;

  return own ?: mayfly_model_get_built_in (shape);
}

const MayflySurface *
mayfly_looks_get_surface (const MayflyLooks *self, int material)
{
  return self != NULL ? g_hash_table_lookup (self->surfaces, GINT_TO_POINTER (material)) : NULL;
}

gboolean
mayfly_looks_holds (const MayflyLooks *self, gconstpointer asset)
{
  return self != NULL && g_hash_table_contains (self->held, asset);
}
