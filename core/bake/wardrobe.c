/* Turns a level's shapes, materials and colours into glTF's meshes and materials. */

#include "bake/wardrobe.h"

#include "bake/borrowed.h"
#include "bake/solids.h"

#include <math.h>
#include <mayfly/tools/document.h>

struct MfWardrobe
{
  MfLevel *level;
  MfGlb *glb;
  MfLosses *losses;
  GHashTable *model_entries, *material_entries; /* by number */

  /* What is in the bake already. */
  GHashTable *solids;    /* from a shape to the members of its primitives */
  GHashTable *models;    /* from a shape to its MfBorrowed, or to NULL if its file cannot be used */
  GHashTable *textures;  /* from a material to its texture, or to -1 */
  GHashTable *materials; /* from the text of one to its index */
  GHashTable *meshes;    /* from the bytes of an outfit to a GArray of indices */
};

/* How one primitive is to be painted. */
typedef struct
{
  MfWardrobe *wardrobe;
  const MfOutfit *outfit;
  MfColor color;
} Paint;

static const MfMaterialEntry *
get_entry (const MfWardrobe *wardrobe, int material)
{
  return g_hash_table_lookup (wardrobe->material_entries, GINT_TO_POINTER (material));
}

static gboolean
is_soft (int material)
{
  return material == MF_MATERIAL_GLOW || material == MF_MATERIAL_SMOKE;
}

gboolean
mf_wardrobe_blends (const MfWardrobe *wardrobe, int material)
{
  const MfMaterialEntry *entry = get_entry (wardrobe, material);

  return entry != NULL ? entry->blend != MF_BLEND_OPAQUE : is_soft (material);
}

static char *
locate (const MfWardrobe *wardrobe, const char *file)
{
  g_autofree char *folder = g_canonicalize_filename (mf_level_get_folder (wardrobe->level) ?: ".", NULL);

  return g_canonicalize_filename (file, folder);
}

/* Materials */

static int
find_texture (MfWardrobe *wardrobe, const MfMaterialEntry *entry)
{
  void *known;

  if (entry == NULL || entry->texture == NULL)
    return -1;
  if (g_hash_table_lookup_extended (wardrobe->textures, entry, NULL, &known))
    return GPOINTER_TO_INT (known);

  g_autofree char *path = locate (wardrobe, entry->texture);
  g_autoptr (MfAsset) asset = mf_asset_read (MF_ASSET_PICTURE, path);
  int texture = -1;

  if (asset->bytes == NULL)
    mf_losses_add_file (wardrobe->losses, entry->texture, FALSE, asset->cause);
  else
    texture =
        mf_glb_add (wardrobe->glb, MF_GLB_TEXTURES, "\"source\":%d", mf_glb_add_image (wardrobe->glb, asset->bytes));
  g_hash_table_insert (wardrobe->textures, (void *) entry, GINT_TO_POINTER (texture));
  return texture;
}

/* Of a flipbook, a prop shows the first frame, and a shape that of the middle of its life. */
static void
append_texture (GString *members, const Paint *paint, const MfMaterialEntry *entry, int texture)
{
  int columns = entry->frames[0], rows = entry->frames[1];
  div_t frame = div (paint->outfit->is_prop ? 0 : columns * rows / 2, columns);

  g_string_append_printf (mf_glb_append_name (members, "baseColorTexture"), "{\"index\":%d", texture);
  if (columns * rows > 1)
    {
      mf_losses_add (paint->wardrobe->losses, MF_LOSS_FLIPBOOK, entry->name);
      mf_glb_use_extension (paint->wardrobe->glb, "KHR_texture_transform", FALSE);
      g_string_append (members, ",\"extensions\":{\"KHR_texture_transform\":{");
      mf_glb_append_floats (members, "offset", (float[]){ (float) frame.rem / columns, (float) frame.quot / rows }, 2);
      mf_glb_append_floats (members, "scale", (float[]){ 1.0f / columns, 1.0f / rows }, 2);
      g_string_append (members, "}}");
    }
  g_string_append_c (members, '}');
}

static double
to_linear (guint8 channel)
{
  double value = channel / 255.0;

  return value <= 0.04045 ? value / 12.92 : pow ((value + 0.055) / 1.055, 2.4);
}

/* @own: the factor of a model's own material, or NULL */
static void
append_color (GString *members, MfColor color, const MfJson *own)
{
  float factor[] = { to_linear (color.red), to_linear (color.green), to_linear (color.blue), color.alpha / 255.0 };
  double number;

  for (unsigned i = 0; i < G_N_ELEMENTS (factor); i++)
    if (mf_json_get_number (mf_json_get_element (own, i), &number))
      factor[i] *= CLAMP (number, 0, 1);
  mf_glb_append_floats (members, "baseColorFactor", factor, G_N_ELEMENTS (factor));
}

static const char *
describe_finish (int material)
{
  return material == MF_MATERIAL_METALLIC ? "\"metallicFactor\":1,\"roughnessFactor\":0.35"
         : material == MF_MATERIAL_SHINY  ? "\"metallicFactor\":0,\"roughnessFactor\":0.2"
                                          : "\"metallicFactor\":0,\"roughnessFactor\":0.9";
}

static int
share_material (MfWardrobe *wardrobe, const char *members)
{
  void *known;

  if (!g_hash_table_lookup_extended (wardrobe->materials, members, NULL, &known))
    {
      known = GINT_TO_POINTER (mf_glb_add (wardrobe->glb, MF_GLB_MATERIALS, "%s", members));
      g_hash_table_insert (wardrobe->materials, g_strdup (members), known);
    }
  return GPOINTER_TO_INT (known);
}

/* An MfCoatFunc. A model keeps its own material, with what the level's changes, unless that has a texture. */
static int
coat (MfBorrowed *borrowed, const MfJson *own, gboolean has_places, void *data)
{
  const Paint *paint = data;
  MfWardrobe *wardrobe = paint->wardrobe;
  int material = paint->outfit->material;
  const char *name = mf_level_get_material_name (wardrobe->level, material);
  const MfMaterialEntry *entry = get_entry (wardrobe, material);
  int texture = has_places ? find_texture (wardrobe, entry) : -1;
  gboolean blends = paint->color.alpha < 255 || mf_wardrobe_blends (wardrobe, material);
  gboolean unlit = entry != NULL ? !entry->lit : material == MF_MATERIAL_UNLIT || is_soft (material);
  g_autoptr (GString) members = g_string_new (NULL);

  if (entry != NULL ? entry->blend == MF_BLEND_ADDITIVE : material == MF_MATERIAL_GLOW)
    mf_losses_add (wardrobe->losses, MF_LOSS_ADDITIVE, name);
  own = texture < 0 ? own : NULL;

  const MfJson *base = mf_json_get_member (own, "pbrMetallicRoughness");

  if (own == NULL)
    mf_append_json_text (mf_glb_append_name (members, "name"), name);
  mf_borrowed_copy_members (borrowed, members, MF_GLB_MATERIALS, own,
                            (const char *const[]){ "pbrMetallicRoughness", unlit ? "extensions" : "",
                                                   blends ? "alphaMode" : "", blends ? "alphaCutoff" : "", NULL });
  g_string_append_c (mf_glb_append_name (members, "pbrMetallicRoughness"), '{');
  g_string_append (members, own == NULL ? describe_finish (material) : "");
  mf_borrowed_copy_members (borrowed, members, MF_GLB_MATERIALS, base,
                            (const char *const[]){ "baseColorFactor", NULL });
  append_color (members, paint->color, mf_json_get_member (base, "baseColorFactor"));
  if (texture >= 0)
    append_texture (members, paint, entry, texture);
  g_string_append_c (members, '}');

  g_string_append (members, blends ? ",\"alphaMode\":\"BLEND\"" : "");
  g_string_append (members, paint->outfit->shape == MF_SHAPE_QUAD ? ",\"doubleSided\":true" : "");
  if (unlit)
    {
      mf_glb_use_extension (wardrobe->glb, "KHR_materials_unlit", FALSE);
      g_string_append (members, ",\"extensions\":{\"KHR_materials_unlit\":{}}");
    }
  return share_material (wardrobe, members->str);
}

/* Meshes */

static GArray *
add_solid (MfWardrobe *wardrobe, const MfOutfit *outfit)
{
  int solid = outfit->shape == MF_SHAPE_QUAD && is_soft (outfit->material) ? MF_SHAPE_SPOT : outfit->shape;
  char **parts = g_hash_table_lookup (wardrobe->solids, GINT_TO_POINTER (solid));
  g_autoptr (GString) members = g_string_new ("\"name\":");

  if (parts == NULL)
    g_hash_table_insert (wardrobe->solids, GINT_TO_POINTER (solid), parts = mf_solids_write (wardrobe->glb, solid));
  mf_append_json_text (members, mf_level_get_shape_name (wardrobe->level, outfit->shape));
  for (int part = 0; parts[part] != NULL; part++)
    g_string_append_printf (members, "%s{%s,\"material\":%d}", part == 0 ? ",\"primitives\":[" : ",", parts[part],
                            coat (NULL, NULL, TRUE, &(Paint){ wardrobe, outfit, outfit->colors[part] }));

  int mesh = mf_glb_add (wardrobe->glb, MF_GLB_MESHES, "%s]", members->str);

  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (int)), &mesh, 1);
}

static MfBorrowed *
find_model (MfWardrobe *wardrobe, const MfModelEntry *entry)
{
  if (!g_hash_table_contains (wardrobe->models, entry))
    {
      g_autofree char *path = locate (wardrobe, entry->file);
      g_autofree char *cause = NULL;
      MfGltf *gltf = mf_gltf_open (path, &cause);

      if (cause != NULL)
        mf_losses_add_file (wardrobe->losses, entry->file, gltf != NULL, cause);
      if (gltf != NULL && (mf_gltf_get_item (gltf, "skins", 0) ?: mf_gltf_get_item (gltf, "animations", 0)) != NULL)
        mf_losses_add (wardrobe->losses, MF_LOSS_MODEL_MOTION, entry->name);
      g_hash_table_insert (wardrobe->models, (void *) entry,
                           gltf != NULL ? mf_borrowed_new (wardrobe->glb, gltf) : NULL);
    }
  return g_hash_table_lookup (wardrobe->models, entry);
}

void
mf_wardrobe_dress (MfWardrobe *wardrobe, const MfOutfit *outfit, GString *members, GArray *children)
{
  const MfModelEntry *entry = g_hash_table_lookup (wardrobe->model_entries, GINT_TO_POINTER (outfit->shape));
  MfBorrowed *model = entry != NULL ? find_model (wardrobe, entry) : NULL;
  MfOutfit worn = *outfit;

  if (entry == NULL && outfit->shape >= MF_SHAPE_FIRST_CUSTOM)
    mf_losses_add (wardrobe->losses, MF_LOSS_NO_MODEL, mf_level_get_shape_name (wardrobe->level, outfit->shape));
  if (model != NULL && !entry->tint && get_entry (wardrobe, outfit->material) == NULL)
    worn.colors[0] = (MfColor){ 255, 255, 255, outfit->colors[0].alpha };
  for (int part = mf_solids_count_parts (outfit->shape); part < MF_MAX_PARTS; part++)
    worn.colors[part] = (MfColor){ 0 };

  g_autoptr (GBytes) key = g_bytes_new (&worn, sizeof worn);
  GArray *meshes = g_hash_table_lookup (wardrobe->meshes, key);

  if (meshes == NULL)
    {
      meshes = model != NULL ? mf_borrowed_add_meshes (model, coat, &(Paint){ wardrobe, &worn, worn.colors[0] })
                             : add_solid (wardrobe, &worn);
      g_hash_table_insert (wardrobe->meshes, g_bytes_ref (key), meshes);
    }
  if (model != NULL)
    mf_borrowed_show (model, meshes, entry->scale, members, children);
  else
    g_string_append_printf (mf_glb_append_name (members, "mesh"), "%d", g_array_index (meshes, int, 0));
}

static void
free_model (void *model)
{
  if (model != NULL)
    mf_borrowed_free (model);
}

MfWardrobe *
mf_wardrobe_new (MfLevel *level, MfGlb *glb, MfLosses *losses)
{
  MfWardrobe *wardrobe = g_new (MfWardrobe, 1);

  *wardrobe = (MfWardrobe){
    level,
    glb,
    losses,
    .model_entries = g_hash_table_new (NULL, NULL),
    .material_entries = g_hash_table_new (NULL, NULL),
    .solids = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_strfreev),
    .models = g_hash_table_new_full (NULL, NULL, NULL, free_model),
    .textures = g_hash_table_new (NULL, NULL),
    .materials = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .meshes = g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref,
                                     (GDestroyNotify) g_array_unref),
  };
  for (int i = 0; i < mf_level_get_model_count (level); i++)
    g_hash_table_insert (wardrobe->model_entries, GINT_TO_POINTER (mf_level_get_model (level, i)->shape),
                         (void *) mf_level_get_model (level, i));
  for (int i = 0; i < mf_level_get_material_count (level); i++)
    g_hash_table_insert (wardrobe->material_entries, GINT_TO_POINTER (mf_level_get_material (level, i)->material),
                         (void *) mf_level_get_material (level, i));
  return wardrobe;
}

void
mf_wardrobe_free (MfWardrobe *wardrobe)
{
  g_hash_table_unref (wardrobe->model_entries);
  g_hash_table_unref (wardrobe->material_entries);
  g_hash_table_unref (wardrobe->solids);
  g_hash_table_unref (wardrobe->models);
  g_hash_table_unref (wardrobe->textures);
  g_hash_table_unref (wardrobe->materials);
  g_hash_table_unref (wardrobe->meshes);
  g_free (wardrobe);
}
