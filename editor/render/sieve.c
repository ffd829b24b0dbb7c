/* Culls shapes, props and trails, and gives each a level of detail.
 *
 * These loops run over every shape in every frame, so they use plain floats. */

#include "render/sieve.h"

#include "render/meshes.h"

/* Diameters on screen, in device pixels. */
#define INVISIBLE_BELOW 0.15f

typedef struct
{
  float least_diameters[MAYFLY_BUILT_IN_DETAILS + 1]; /* of each built-in mesh, and of a sprite */
  float tolerance;                                    /* how many pixels a simpler form of a model may stray */
  guint most_triangles;                               /* of models from files */
} Quality;

static const Quality full = { { 110, 28, 20, 2 }, 0.7f, 6000000 };
static const Quality draft = { { 180, 60, 48, 3.5f }, 1.5f, 120000 };
static const Quality shadow = { { 300, 100, 12, 12 }, 2, 30000 };

typedef struct
{
  float eye[3], right[3], up[3], back[3];
  float half_width, half_height, focal_length; /* in device pixels */
  float fixed_depth;                           /* an orthographic view's, or 0 */
  float near;
  Quality quality;
  float largest_sprite;
  gboolean for_shadows;
  /* The opaque ones grow from the start of one array, and the translucent from its end. */
  MayflyCandidate *opaque_end, *translucent_start;
  gboolean has_meshes;
} Sieve;

/* How a thing is drawn out of its model's proportions. */
typedef struct
{
  float longest, girth; /* its longest axis, and the next */
  gboolean even;
  MayflyTraits traits;
} Stretch;

static inline float
dot (const float *a, const float *b)
{
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static Stretch
measure_stretch (float x, float y, float z, gboolean mirrored)
{
  return (Stretch){ fmaxf (x, fmaxf (y, z)), fmaxf (fminf (x, y), fminf (fmaxf (x, y), z)), FALSE,
                    mirrored ? MAYFLY_TRAIT_MIRRORED : 0 };
}

typedef struct
{
  float depth;
  float pixels; /* to a metre */
  float beyond; /* how many pixels its centre is off screen */
} Sighting;

static inline gboolean
sight (const Sieve *sieve, const float *centre, float radius, Sighting *seen)
{
  float offset[] = { centre[0] - sieve->eye[0], centre[1] - sieve->eye[1], centre[2] - sieve->eye[2] };
  float depth = -dot (offset, sieve->back);
  float pixels = sieve->focal_length / (sieve->fixed_depth > 0 ? sieve->fixed_depth : MAX (depth, sieve->near));
  float beyond_x = fabsf (dot (offset, sieve->right)) * pixels - sieve->half_width;
  float beyond_y = fabsf (dot (offset, sieve->up)) * pixels - sieve->half_height;
  float diameter = 2 * radius * pixels;

  *seen = (Sighting){ depth, pixels, MAX (beyond_x, beyond_y) };

  /* Perspective stretches a shape at the edge, so its whole diameter is allowed for. NaN fails these tests too. */
  return depth + radius > sieve->near && seen->beyond < diameter && diameter > INVISIBLE_BELOW && diameter < INFINITY;
}

static inline int
choose_built_in_detail (const Sieve *sieve, const MayflyStyle *style, const Stretch *stretch, float size, float beyond)
{
  const float *least = sieve->quality.least_diameters;
  float diameter = 2 * style->radius * size, girth = diameter * stretch->girth;
  int detail = 0;

  /* Of one kind, spots keep their exact order in one draw. */
  if (style->is_spot && !sieve->for_shadows)
    return 0;
  if (diameter * stretch->longest < least[MAYFLY_BUILT_IN_DETAILS])
    return MAYFLY_DETAIL_DOT;

  for (int finer = 0; finer < MAYFLY_BUILT_IN_DETAILS; finer++)
    detail += girth < least[finer];
  if (detail < MAYFLY_BUILT_IN_DETAILS)
    return detail;

  /* A sprite cannot be stretched, and some drivers drop one whose centre is off screen. */
  if (style->traced && stretch->even && beyond <= 0 && diameter + 2 <= sieve->largest_sprite)
    return MAYFLY_DETAIL_SPRITE;
  return MAYFLY_BUILT_IN_DETAILS - 1;
}

static inline void
offer (Sieve *sieve, MayflyCandidate candidate, gboolean translucent)
{
  if (translucent)
    *--sieve->translucent_start = candidate;
  else
    *sieve->opaque_end++ = candidate;
}

/* A model from a file gets its detail later, once it is known how many there are. Its near side is what matters. */
static void
offer_mesh (Sieve *sieve, guint32 source, const MayflyStyle *style, Sighting seen, float size, float radius,
            gboolean translucent)
{
  float nearer = sieve->fixed_depth > 0 ? 1 : MAX (seen.depth, sieve->near) / MAX (seen.depth - radius, 0.3f * radius);
  MayflyCandidate candidate = { source, mayfly_kind_new (style->group, MAYFLY_PIECES_ALL, 0), seen.depth,
                                seen.pixels * nearer * size * style->model->scale };

  sieve->has_meshes = TRUE;
  if (2 * radius * seen.pixels < sieve->quality.least_diameters[MAYFLY_BUILT_IN_DETAILS])
    candidate.kind += MAYFLY_DETAIL_DOT;
  else if (!translucent && style->model->mesh->blends && style->surface == NULL)
    {
      candidate.kind = mayfly_kind_new (style->group, MAYFLY_PIECES_BLENDING, 0);
      offer (sieve, candidate, TRUE);
      candidate.kind = mayfly_kind_new (style->group, MAYFLY_PIECES_SOLID, 0);
    }
  offer (sieve, candidate, translucent);
}

static inline void
sift (Sieve *sieve, guint32 source, const MayflyStyle *style, const float *centre, float radius, float size,
      const Stretch *stretch, gboolean fading)
{
  Sighting seen;

  if ((sieve->for_shadows && style->finish == MF_MATERIAL_GLOW) || !sight (sieve, centre, radius, &seen))
    return;
  if (G_UNLIKELY (style->model->mesh != NULL))
    {
      offer_mesh (sieve, source, style, seen, size * stretch->longest, radius, fading || style->blends);
      return;
    }

  int detail = choose_built_in_detail (sieve, style, stretch, size * seen.pixels, seen.beyond);

  offer (
      sieve,
      (MayflyCandidate){ source, mayfly_kind_new (style->group, MAYFLY_PIECES_ALL, detail), seen.depth, seen.pixels },
      fading || style->blends);
}

static void
sift_shapes (Sieve *sieve, const MayflyScene *scene, MayflyStyles *styles)
{
  const MfPoses *poses = scene->poses;
  g_autofree Stretch *stretches = g_new0 (Stretch, scene->level->node_count);

  for (int node = 0; node < scene->level->node_count && poses->count > 0; node++)
    if (scene->level->nodes[node].spawn != NULL)
      {
        const double *by = scene->level->nodes[node].spawn->proportions;

        stretches[node] = measure_stretch (fabs (by[0]), fabs (by[1]), fabs (by[2]), by[0] * by[1] * by[2] < 0);
        stretches[node].even = mayfly_spawn_is_even (scene->level->nodes[node].spawn);
      }

  for (guint32 i = 0; i < poses->count; i++)
    if (poses->opacity[i] > 0.004f && mayfly_scene_shows_shape (scene, i))
      {
        const Stretch *stretch = &stretches[poses->zone[i]];
        const MayflyStyle *style = mayfly_styles_get (styles, poses->shape[i], poses->material[i], stretch->traits);

        sift (sieve, i, style, (float[]){ poses->position[0][i], poses->position[1][i], poses->position[2][i] },
              poses->size[i] * style->radius * stretch->longest, poses->size[i], stretch, poses->opacity[i] < 0.996f);
      }
}

static void
sift_prop (Sieve *sieve, const MayflyScene *scene, MayflyStyles *styles, int node)
{
  const MfNodeState *state = &scene->nodes[node];
  MayflyAffine world = mayfly_affine_from_matrix (state->matrix);
  Stretch stretch = measure_stretch (vec_length (world.axes[0]), vec_length (world.axes[1]), vec_length (world.axes[2]),
                                     vec_dot (world.axes[0], vec_cross (world.axes[1], world.axes[2])) < 0);
  const MayflyStyle *style =
      mayfly_styles_get (styles, state->shape, state->material, stretch.traits | MAYFLY_TRAIT_PROP);
  float centre[3], radius = style->radius * stretch.longest;

  /* The origin of a map may be far from its middle. */
  if (style->model->mesh != NULL)
    {
      world = mayfly_model_get_box (style->model, &world);
      radius = 0;
      for (int corner = 0; corner < 4; corner++)
        radius = fmaxf (radius, vec_length (vec_sub (mayfly_box_corner (&world, corner), world.origin)));
    }
  graphene_vec3_to_float (&world.origin, centre);
  stretch.girth = stretch.longest;
  sift (sieve, scene->poses->count + node, style, centre, radius, 1, &stretch, FALSE);
}

static void
sift_trail (Sieve *sieve, const MayflyScene *scene, MayflyStyles *styles, guint trail)
{
  const MfPoses *poses = scene->poses;
  guint32 shape = scene->trails->shapes[trail];
  const float *head = &scene->trails->points[3 * (gsize) trail * scene->trails->length];
  float reach = 0;
  Sighting seen;

  for (const float *point = head; point < head + 3 * scene->trails->length; point += 3)
    {
      float offset[] = { point[0] - head[0], point[1] - head[1], point[2] - head[2] };

      reach = MAX (reach, dot (offset, offset));
    }
  if (poses->opacity[shape] > 0.004f && poses->size[shape] > 0 && reach > 0 && mayfly_scene_shows_shape (scene, shape)
      && sight (sieve, head, sqrtf (reach) + poses->size[shape], &seen))
    {
      const MayflyStyle *style = mayfly_styles_get (styles, 0, poses->material[shape], MAYFLY_TRAIT_TRAIL);

      /* It goes just behind its shape. */
      offer (sieve,
             (MayflyCandidate){ poses->count + scene->level->node_count + trail,
                                mayfly_kind_new (style->group, MAYFLY_PIECES_ALL, 0),
                                seen.depth + poses->size[shape] / 4 },
             TRUE);
    }
}

/* Returns: how many triangles they then have */
static guint64
choose_mesh_details (const MayflyCandidates *list, const GArray *groups, float tolerance)
{
  guint64 triangles = 0;

  for (MayflyCandidate *candidate = list->items; candidate < list->items + list->count; candidate++)
    {
      const MayflyModel *model = g_array_index (groups, MayflyGroup, candidate->kind / MAYFLY_KINDS_IN_GROUP).model;
      int old = candidate->kind % MAYFLY_DETAIL_COUNT, detail = MAYFLY_MESH_DETAILS - 1;

      if (model == NULL || model->mesh == NULL || old == MAYFLY_DETAIL_DOT)
        continue;
      while (detail > 0 && model->mesh->errors[detail] * candidate->pixels > tolerance)
        detail--;
      /* Levels that are the same are one kind, and so one draw. */
      while (detail > 0 && model->mesh->triangles[detail - 1] == model->mesh->triangles[detail])
        detail--;
      candidate->kind += detail - old;
      triangles += model->mesh->triangles[detail];
    }
  return triangles;
}

void
mayfly_sift_scene (const MayflyScene *scene, const MayflyLens *lens, MayflyStyles *styles, GArray *storage,
                   MayflyCandidates *opaque, MayflyCandidates *translucent)
{
  const MayflyView *view = lens->view;
  guint trails = scene->trails != NULL && !lens->for_shadows ? scene->trails->count : 0;
  guint things = scene->poses->count + scene->level->node_count;
  Sieve sieve = {
    .half_width = view->width / 2 * lens->scale,
    .half_height = view->height / 2 * lens->scale,
    .focal_length = view->focal_length * lens->scale,
    .fixed_depth = view->camera.orthographic ? view->camera.distance : 0,
    .near = view->near,
    .quality = lens->for_shadows ? shadow
               : scene->draft    ? draft
                                 : full,
    .largest_sprite = lens->largest_sprite,
    .for_shadows = lens->for_shadows,
  };

  graphene_vec3_to_float (&view->eye, sieve.eye);
  graphene_vec3_to_float (&view->right, sieve.right);
  graphene_vec3_to_float (&view->up, sieve.up);
  graphene_vec3_to_float (&view->back, sieve.back);
  /* A model may be in both lists. Room that is not used is never touched. */
  g_array_set_size (storage, 2 * things + trails + 1);
  sieve.opaque_end = (MayflyCandidate *) storage->data;
  sieve.translucent_start = sieve.opaque_end + storage->len;

  sift_shapes (&sieve, scene, styles);
  for (int node = 0; node < scene->level->node_count; node++)
    if (mayfly_scene_shows_prop (scene, node))
      sift_prop (&sieve, scene, styles, node);
  for (guint trail = 0; trail < trails; trail++)
    sift_trail (&sieve, scene, styles, trail);

  opaque->items = (MayflyCandidate *) storage->data;
  opaque->count = sieve.opaque_end - opaque->items;
  *translucent = (MayflyCandidates){ sieve.translucent_start, opaque->items + storage->len - sieve.translucent_start };

  for (int doubling = 0; sieve.has_meshes && doubling < 6; doubling++)
    {
      float tolerance = ldexpf (sieve.quality.tolerance, doubling);

      if (choose_mesh_details (opaque, styles->groups, tolerance)
              + choose_mesh_details (translucent, styles->groups, tolerance)
          <= sieve.quality.most_triangles)
        break;
    }
}
