/* Decides how a shape of a material is drawn, and with which others. */

#include "render/styles.h"

static guint
hash_group (gconstpointer data)
{
  const MayflyGroup *group = data;

  return (g_direct_hash (group->model) * 31 + g_direct_hash (group->surface)) * 31 + group->traits;
}

static gboolean
are_same_group (gconstpointer a, gconstpointer b)
{
  const MayflyGroup *first = a, *second = b;

  return first->model == second->model && first->surface == second->surface && first->traits == second->traits;
}

void
mayfly_styles_init (MayflyStyles *self)
{
  self->groups = g_array_new (FALSE, FALSE, sizeof (MayflyGroup));
  self->group_numbers = g_hash_table_new_full (hash_group, are_same_group, g_free, NULL);
  self->styles = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
}

void
mayfly_styles_clear (MayflyStyles *self)
{
  g_clear_pointer (&self->groups, g_array_unref);
  g_clear_pointer (&self->group_numbers, g_hash_table_unref);
  g_clear_pointer (&self->styles, g_hash_table_unref);
}

void
mayfly_styles_begin (MayflyStyles *self, const MayflyLooks *looks)
{
  self->looks = looks;
  g_array_set_size (self->groups, 0);
  g_hash_table_remove_all (self->group_numbers);
  g_hash_table_remove_all (self->styles);
  memset (self->recent, 0, sizeof self->recent);
}

static guint
number_group (MayflyStyles *self, MayflyGroup group)
{
  gpointer number;

  if (g_hash_table_lookup_extended (self->group_numbers, &group, NULL, &number))
    return GPOINTER_TO_UINT (number);
  g_hash_table_insert (self->group_numbers, g_memdup2 (&group, sizeof group), GUINT_TO_POINTER (self->groups->len));
  g_array_append_val (self->groups, group);
  return self->groups->len - 1;
}

static MfMaterial
choose_finish (int material, const MayflySurface *surface)
{
  if (surface == NULL)
    return material < MF_MATERIAL_FIRST_CUSTOM ? material : MF_MATERIAL_MATTE;
  if (surface->blend == MF_BLEND_ADDITIVE)
    return MF_MATERIAL_GLOW;
  return surface->lit ? MF_MATERIAL_MATTE : MF_MATERIAL_UNLIT;
}

const MayflyStyle *
mayfly_styles_find (MayflyStyles *self, guint64 key)
{
  MayflyStyle *style = g_hash_table_lookup (self->styles, &key);
  int shape = key & 0xffff, material = key >> 16 & 0xffff;
  MayflyTraits traits = key >> 32;

  if (style != NULL)
    return style;

  const MayflyModel *model = mayfly_looks_get_model (self->looks, shape);
  const MayflySurface *surface = mayfly_looks_get_surface (self->looks, material);
  MfMaterial finish = choose_finish (material, surface);

  if (surface != NULL ? !surface->lit : finish >= MF_MATERIAL_UNLIT)
    traits |= MAYFLY_TRAIT_UNLIT;

  style = g_new (MayflyStyle, 1);
  *style = (MayflyStyle){
    key,
    model,
    surface,
    model->radius,
    number_group (self, (MayflyGroup){ traits & MAYFLY_TRAIT_TRAIL ? NULL : model, surface, traits }),
    finish,
    .blends = surface != NULL ? surface->blend != MF_BLEND_OPAQUE : finish >= MF_MATERIAL_GLOW,
    .traced = surface == NULL && mayfly_model_is_traced (model),
  };
  style->is_spot = style->blends && mayfly_model_is_quad (model);
  g_hash_table_add (self->styles, style);
  return style;
}
