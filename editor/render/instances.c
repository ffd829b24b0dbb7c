/* Turns what can be seen of a scene into batches of instances.
 *
 * These loops run over every shape in every frame, so they use plain floats. */

#include "render/instances.h"

#include "render/ribbons.h"
#include "render/sieve.h"

#define MOST_SOFTENED 3000
#define MOST_DRAWS 2048
#define MOST_DRAFT_DRAWS 192

/* What is thinner than this many device pixels would flicker, so it is drawn this wide and fainter. */
#define THINNEST 1.3f
#define THINNEST_SPOT 3.0f

typedef struct
{
  MayflyInstances *self;
  const MayflyScene *scene;
  const MayflyLens *lens;
  const MfColor *zone_colors;
  float viewer[3][3]; /* right, up and back */
  guint filled;
} Filler;

static inline MfColor
color_of_shape (const Filler *filler, guint32 i, int part)
{
  const MayflyScene *scene = filler->scene;

  return filler->zone_colors != NULL                ? filler->zone_colors[scene->poses->zone[i]]
         : scene->coloring == MAYFLY_COLORING_PHASE ? scene->palette->phases[scene->poses->phase[i]]
                                                    : scene->poses->color[part][i];
}

static inline float
progress_of (const MayflyScene *scene, guint32 i)
{
  return scene->progress != NULL ? scene->progress[i] : 0;
}

/* Plays a flipbook once over a shape's progress, row by row. */
static void
turn_to_frame (const MayflySurface *surface, float progress, guint8 *column, guint8 *row)
{
  int count = surface->frames[0] * surface->frames[1], frame = CLAMP ((int) (progress * count), 0, count - 1);

  *column = frame % surface->frames[0];
  *row = frame / surface->frames[0];
}

static void
turn_to_viewer (MayflyInstance *instance, const float viewer[3][3])
{
  for (int column = 0; column < 3; column++)
    {
      float x = instance->rows[0][column], y = instance->rows[1][column], z = instance->rows[2][column];

      for (int row = 0; row < 3; row++)
        instance->rows[row][column] = x * viewer[0][row] + y * viewer[1][row] + z * viewer[2][row];
    }
}

static inline void
scale_axis (MayflyInstance *instance, int axis, float factor)
{
  for (int row = 0; row < 3; row++)
    instance->rows[row][axis] *= factor;
}

/* @pixels: that the shape's size covers
 * Returns: the share of the drawn shape that is really there */
static float
stretch (MayflyInstance *instance, const MayflyStyle *style, const double *proportions, float pixels)
{
  float least = style->model->mesh != NULL ? 0 : (style->is_spot ? THINNEST_SPOT : THINNEST) / pixels, share = 1;

  for (int axis = 0; axis < 3; axis++)
    {
      float wanted = fabs (proportions[axis]), drawn = MAX (wanted, least);

      scale_axis (instance, axis, copysignf (drawn, proportions[axis]));
      if (wanted > 0 && wanted < drawn && !(axis == 2 && style->is_spot))
        share *= wanted / drawn;
    }
  return share;
}

/* What only a game's own models and materials need. */
static void
dress (MayflyInstance *instance, const MayflyStyle *style, gboolean recolored, gboolean is_dot, float progress)
{
  const MayflyModel *model = style->model;
  const MayflySurface *surface = style->surface;
  MfColor *color = &instance->colors[0];

  for (int axis = 0; axis < 3 && model->mesh != NULL; axis++)
    scale_axis (instance, axis, is_dot ? model->radius : model->scale);
  if (model->mesh != NULL && !model->tint && !recolored && surface == NULL)
    *color = (MfColor){ 255, 255, 255, color->alpha };

  if (is_dot && (model->mesh != NULL || surface->image != NULL))
    {
      MfColor mean = surface != NULL && surface->image != NULL ? surface->image->mean : model->mesh->mean;

      *color = (MfColor){ color->red * mean.red / 255, color->green * mean.green / 255, color->blue * mean.blue / 255,
                          style->blends ? color->alpha * mean.alpha / 255 : color->alpha };
    }
  else if (!is_dot && surface != NULL)
    turn_to_frame (surface, progress, &instance->colors[1].alpha, &instance->colors[2].alpha);
}

static inline void
fill_shape (MayflyInstance *instance, const Filler *filler, const MayflyCandidate *candidate, const MayflyBatch *batch)
{
  const MfPoses *poses = filler->scene->poses;
  guint32 i = candidate->source;
  const MfSpawnDefinition *spawn = filler->scene->level->nodes[poses->zone[i]].spawn;
  const MayflyStyle *style = mayfly_styles_get (&filler->self->styles, poses->shape[i], poses->material[i],
                                                batch->group.traits & ~MAYFLY_TRAIT_UNLIT);
  float x = poses->rotation[0][i], y = poses->rotation[1][i], z = poses->rotation[2][i], w = poses->rotation[3][i];
  float size = poses->size[i], twice = 2 * size, opacity = MIN (poses->opacity[i], 1);
  gboolean is_dot = batch->detail == MAYFLY_DETAIL_DOT;

  *instance = (MayflyInstance){ {
      { size - twice * (y * y + z * z), twice * (x * y - z * w), twice * (x * z + y * w), poses->position[0][i] },
      { twice * (x * y + z * w), size - twice * (x * x + z * z), twice * (y * z - x * w), poses->position[1][i] },
      { twice * (x * z - y * w), twice * (y * z + x * w), size - twice * (x * x + y * y), poses->position[2][i] },
  } };

  if (poses->billboard != NULL && poses->billboard[i])
    turn_to_viewer (instance, filler->viewer);
  if (style->is_spot || !mayfly_spawn_is_even (spawn))
    {
      float share = stretch (instance, style, spawn->proportions, size * candidate->pixels);

      /* The eye sees a faint line as fainter than it is. */
      opacity *= batch->translucent ? sqrtf (share) : 1;
    }

  for (int part = 0; part < MF_MAX_PARTS; part++)
    instance->colors[part] = color_of_shape (filler, i, part);
  instance->colors[0].alpha = (guint8) (opacity * 255);
  instance->colors[1].alpha = style->finish;
  if (G_UNLIKELY (style->model->mesh != NULL || style->surface != NULL))
    dress (instance, style, filler->scene->coloring != MAYFLY_COLORING_OWN, is_dot, progress_of (filler->scene, i));
}

static void
fill_prop (MayflyInstance *instance, const Filler *filler, const MfNodeState *state, const MayflyBatch *batch)
{
  const MayflyStyle *style = mayfly_styles_get (&filler->self->styles, state->shape, state->material,
                                                batch->group.traits & ~MAYFLY_TRAIT_UNLIT);

  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 4; column++)
      instance->rows[row][column] = state->matrix[4 * column + row];
  for (int part = 0; part < MF_MAX_PARTS; part++)
    instance->colors[part] = state->color;
  instance->colors[0].alpha = 255;
  instance->colors[1].alpha = style->finish;
  if (style->model->mesh != NULL || style->surface != NULL)
    dress (instance, style, FALSE, batch->detail == MAYFLY_DETAIL_DOT, 0);
}

static void
add_ribbon (const Filler *filler, guint trail)
{
  const MayflyScene *scene = filler->scene;
  const MfPoses *poses = scene->poses;
  guint32 i = scene->trails->shapes[trail];
  const MayflyStyle *style = mayfly_styles_get (&filler->self->styles, 0, poses->material[i], MAYFLY_TRAIT_TRAIL);
  MayflyRibbon ribbon = {
    &scene->trails->points[3 * (gsize) trail * scene->trails->length],
    scene->trails->length,
    poses->size[i] * scene->level->nodes[poses->zone[i]].spawn->trail.width,
    mayfly_color_fade (color_of_shape (filler, i, 0), poses->opacity[i]),
    { style->finish },
  };

  if (style->surface != NULL)
    turn_to_frame (style->surface, progress_of (filler->scene, i), &ribbon.look[0], &ribbon.look[1]);
  mayfly_ribbon_append (&ribbon, filler->lens->view, filler->lens->scale, filler->self->ribbons);
}

/* Makes a batch of each run of one kind. */
static void
fill (Filler *filler, MayflyCandidates list, gboolean translucent)
{
  MayflyInstances *self = filler->self;
  guint shapes = filler->scene->poses->count, things = shapes + filler->scene->level->node_count;

  for (const MayflyCandidate *next = list.items, *end = next + list.count; next < end;)
    {
      guint32 kind = next->kind;
      MayflyBatch batch = { g_array_index (self->styles.groups, MayflyGroup, kind / MAYFLY_KINDS_IN_GROUP),
                            kind % MAYFLY_DETAIL_COUNT, kind % MAYFLY_KINDS_IN_GROUP / MAYFLY_DETAIL_COUNT,
                            translucent };
      const guint *counter = batch.group.model != NULL ? &filler->filled : &self->ribbons->len;

      batch.first = *counter;
      for (; next < end && next->kind == kind; next++)
        if (next->source < shapes)
          fill_shape (&g_array_index (self->instances, MayflyInstance, filler->filled++), filler, next, &batch);
        else if (next->source < things)
          fill_prop (&g_array_index (self->instances, MayflyInstance, filler->filled++), filler,
                     &filler->scene->nodes[next->source - shapes], &batch);
        else
          add_ribbon (filler, next->source - things);
      batch.count = *counter - batch.first;
      g_array_append_val (self->batches, batch);
    }
}

static MfColor *
list_zone_colors (const MfLevelDefinition *level)
{
  MfColor *colors = g_new0 (MfColor, level->node_count);
  guint zones = 0;

  for (int node = 0; node < level->node_count; node++)
    if (level->nodes[node].spawn != NULL)
      colors[node] = mayfly_palette_numbered_color (zones++);
  return colors;
}

/* Returns: the sprites, which it has moved off the end of @list */
static MayflyCandidates
take_sprites (MayflyCandidates *list)
{
  guint count = list->count;

  for (guint i = count; i-- > 0;)
    if (list->items[i].kind % MAYFLY_DETAIL_COUNT == MAYFLY_DETAIL_SPRITE)
      {
        MayflyCandidate sprite = list->items[i];

        list->items[i] = list->items[--list->count];
        list->items[list->count] = sprite;
      }
  return (MayflyCandidates){ list->items + list->count, count - list->count };
}

void
mayfly_instances_gather (MayflyInstances *self, const MayflyScene *scene, const MayflyLens *lens)
{
  g_autofree MfColor *zone_colors = scene->coloring == MAYFLY_COLORING_ZONE ? list_zone_colors (scene->level) : NULL;
  Filler filler = { self, scene, lens, zone_colors };
  MayflyCandidates opaque, translucent, softened = { 0 };

  graphene_vec3_to_float (&lens->view->right, filler.viewer[0]);
  graphene_vec3_to_float (&lens->view->up, filler.viewer[1]);
  graphene_vec3_to_float (&lens->view->back, filler.viewer[2]);
  mayfly_styles_begin (&self->styles, scene->looks);
  mayfly_sift_scene (scene, lens, &self->styles, self->candidates, &opaque, &translucent);

  guint count = opaque.count + translucent.count, kinds = self->styles.groups->len * MAYFLY_KINDS_IN_GROUP;
  guint most_draws = lens->for_shadows ? 0 : scene->draft ? MOST_DRAFT_DRAWS : MOST_DRAWS;
  MayflyCandidate *scratch = (MayflyCandidate *) g_array_set_size (self->scratch, count)->data;

  self->softened = scene->draft && count <= MOST_SOFTENED;
  if (self->softened)
    softened = take_sprites (&opaque);
  mayfly_order_by_kind (opaque.items, scratch, opaque.count, kinds);
  mayfly_order_by_depth (softened.items, scratch, softened.count, kinds, most_draws);
  mayfly_order_by_depth (translucent.items, scratch, translucent.count, kinds, most_draws);

  g_array_set_size (self->instances, count);
  g_array_set_size (self->ribbons, 0);
  g_array_set_size (self->batches, 0);
  fill (&filler, opaque, FALSE);
  if (softened.count > 0)
    fill (&filler, softened, FALSE);
  fill (&filler, translucent, TRUE);
  g_array_set_size (self->instances, filler.filled);
}

void
mayfly_instances_init (MayflyInstances *self)
{
  self->instances = g_array_new (FALSE, FALSE, sizeof (MayflyInstance));
  self->ribbons = g_array_new (FALSE, FALSE, sizeof (MayflyRibbonVertex));
  self->batches = g_array_new (FALSE, FALSE, sizeof (MayflyBatch));
  self->candidates = g_array_new (FALSE, FALSE, sizeof (MayflyCandidate));
  self->scratch = g_array_new (FALSE, FALSE, sizeof (MayflyCandidate));
  mayfly_styles_init (&self->styles);
}

void
mayfly_instances_clear (MayflyInstances *self)
{
  g_clear_pointer (&self->instances, g_array_unref);
  g_clear_pointer (&self->ribbons, g_array_unref);
  g_clear_pointer (&self->batches, g_array_unref);
  g_clear_pointer (&self->candidates, g_array_unref);
  g_clear_pointer (&self->scratch, g_array_unref);
  mayfly_styles_clear (&self->styles);
}
