/* Turns a scene's shapes and props into batches to draw: culled, given a level of detail, and put in order.
 *
 * These loops run over every shape in every frame, so they use plain floats. */

#include "render/instances.h"

/* Shapes are sorted into slices of depth, not one by one, so that the draw calls stay few. */
#define SLICES 32
#define KINDS (MAYFLY_MODEL_COUNT * MAYFLY_DETAIL_COUNT)
#define BUCKETS (2 * KINDS * SLICES)

#define MOST_SOFTENED 3000

/* Diameters on screen, in device pixels. */
#define INVISIBLE_BELOW 0.15f
static const float least_diameters[2][MAYFLY_DETAIL_DOT] = {
  [FALSE] = { 110, 28, 20, 2 },
  [TRUE] = { 180, 60, 48, 3.5f },
};

typedef struct
{
  guint32 source; /* a shape or, from the number of shapes on, a node */
  float depth;
  guint16 kind;
  guint16 translucent;
} Candidate;

typedef struct
{
  float eye[3], right[3], up[3], back[3];
  float half_width, half_height, focal_length; /* in device pixels */
  float fixed_depth;                           /* an orthographic view's, or 0 */
  float near;
  const float *least_diameters;
  float largest_sprite;
  float nearest, farthest; /* among the candidates so far */
  gboolean softened;
  Candidate *candidates;
  guint count;
} Sieve;

static inline float
dot (const float *a, const float *b)
{
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* Makes a candidate of whatever can be seen. */
static inline void
sift (Sieve *sieve, guint32 source, const float *centre, float size, int model, gboolean even, gboolean translucent)
{
  float offset[] = { centre[0] - sieve->eye[0], centre[1] - sieve->eye[1], centre[2] - sieve->eye[2] };
  float depth = -dot (offset, sieve->back), radius = size * mayfly_models[model].radius;
  float pixels = sieve->focal_length / (sieve->fixed_depth > 0 ? sieve->fixed_depth : MAX (depth, sieve->near));
  float beyond_x = fabsf (dot (offset, sieve->right)) * pixels - sieve->half_width;
  float beyond_y = fabsf (dot (offset, sieve->up)) * pixels - sieve->half_height;
  float beyond = MAX (beyond_x, beyond_y), diameter = 2 * radius * pixels;
  int detail = 0;

  /* Perspective stretches a shape at the edge, so its whole diameter is allowed for. NaN fails these tests too. */
  if (!(depth + radius > sieve->near && beyond < diameter && diameter > INVISIBLE_BELOW && diameter < INFINITY))
    return;

  for (int finer = 0; finer < MAYFLY_DETAIL_DOT; finer++)
    detail += diameter < sieve->least_diameters[finer];

  /* A sprite cannot be stretched, and some drivers drop one whose centre is off screen. */
  if (detail == MAYFLY_DETAIL_SPRITE && (!even || beyond > 0 || diameter + 2 > sieve->largest_sprite))
    detail = MAYFLY_DETAIL_COARSE;

  sieve->nearest = MIN (sieve->nearest, depth);
  sieve->farthest = MAX (sieve->farthest, depth);
  sieve->candidates[sieve->count++] = (Candidate){ source, depth, detail * MAYFLY_MODEL_COUNT + model, translucent };
}

static void
sift_scene (Sieve *sieve, const MayflyScene *scene)
{
  const MfPoses *poses = scene->poses;

  for (guint32 i = 0; i < poses->count; i++)
    if (poses->opacity[i] > 0.004f && mayfly_scene_shows_shape (scene, i))
      sift (sieve, i, (float[]){ poses->position[0][i], poses->position[1][i], poses->position[2][i] }, poses->size[i],
            mayfly_model_of_shape (poses->shape[i]), TRUE, poses->opacity[i] < 0.996f);

  for (int node = 0; node < scene->level->node_count; node++)
    if (mayfly_scene_shows_prop (scene, node))
      {
        const MfNodeState *state = &scene->nodes[node];
        MayflyAffine world = mayfly_affine_from_matrix (state->matrix);

        sift (sieve, poses->count + node, &state->matrix[12], mayfly_affine_reach (&world),
              mayfly_model_of_shape (state->shape), FALSE, FALSE);
      }
}

/* Opaque shapes go kind by kind and near to far, so that what is hidden is not shaded. Those that blend go far to near.
 */
static inline guint
bucket_of (const Sieve *sieve, const Candidate *candidate)
{
  float place = (candidate->depth - sieve->nearest) / (sieve->farthest - sieve->nearest + 1e-6f);
  int slice = place < 1 ? (int) (place * SLICES) : SLICES - 1;

  if (candidate->translucent || sieve->softened)
    return ((1 + candidate->translucent) * SLICES - 1 - slice) * KINDS + candidate->kind;
  return candidate->kind * SLICES + slice;
}

static inline guint8
drawn_material (int material)
{
  return material < MF_MATERIAL_FIRST_CUSTOM ? material : MF_MATERIAL_MATTE;
}

static inline void
fill_shape (MayflyInstance *instance, const MayflyScene *scene, const MfColor *zone_colors, guint32 i)
{
  const MfPoses *poses = scene->poses;
  float x = poses->rotation[0][i], y = poses->rotation[1][i], z = poses->rotation[2][i], w = poses->rotation[3][i];
  float size = poses->size[i], twice = 2 * size;

  *instance = (MayflyInstance){ {
      { size - twice * (y * y + z * z), twice * (x * y - z * w), twice * (x * z + y * w), poses->position[0][i] },
      { twice * (x * y + z * w), size - twice * (x * x + z * z), twice * (y * z - x * w), poses->position[1][i] },
      { twice * (x * z - y * w), twice * (y * z + x * w), size - twice * (x * x + y * y), poses->position[2][i] },
  } };

  for (int part = 0; part < MF_MAX_PARTS; part++)
    instance->colors[part] = zone_colors != NULL                        ? zone_colors[poses->zone[i]]
                             : scene->coloring == MAYFLY_COLORING_PHASE ? scene->palette->phases[poses->phase[i]]
                                                                        : poses->color[part][i];
  instance->colors[0].alpha = (guint8) (MIN (poses->opacity[i], 1) * 255);
  instance->colors[1].alpha = drawn_material (poses->material[i]);
}

static void
fill_prop (MayflyInstance *instance, const MfNodeState *state)
{
  MayflyAffine world = mayfly_affine_from_matrix (state->matrix);
  gboolean mirrored = vec_dot (world.axes[0], vec_cross (world.axes[1], world.axes[2])) < 0;

  for (int row = 0; row < 3; row++)
    {
      for (int column = 0; column < 4; column++)
        instance->rows[row][column] = state->matrix[4 * column + row];
      /* Every model is its own mirror image, so this only turns the triangles the right way out again. */
      if (mirrored)
        instance->rows[row][0] *= -1;
    }
  for (int part = 0; part < MF_MAX_PARTS; part++)
    instance->colors[part] = state->color;
  instance->colors[0].alpha = 255;
  instance->colors[1].alpha = drawn_material (state->material);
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

/* Turns the buckets' sizes into their starts, and makes a batch of each run of one kind. */
static void
list_batches (MayflyInstances *self, guint *buckets)
{
  MayflyBatch *last = NULL;
  guint first = 0;

  g_array_set_size (self->batches, 0);
  for (guint bucket = 0; bucket < BUCKETS; bucket++)
    {
      gboolean translucent = bucket >= BUCKETS / 2;
      int kind = translucent || self->softened ? bucket % KINDS : bucket / SLICES;
      MayflyBatch batch = { kind % MAYFLY_MODEL_COUNT, kind / MAYFLY_MODEL_COUNT, translucent, first, buckets[bucket] };

      buckets[bucket] = first;
      first += batch.count;
      if (last != NULL && last->model == batch.model && last->detail == batch.detail
          && last->translucent == translucent)
        last->count += batch.count;
      else if (batch.count > 0)
        {
          g_array_append_val (self->batches, batch);
          last = &g_array_index (self->batches, MayflyBatch, self->batches->len - 1);
        }
    }
}

void
mayfly_instances_gather (MayflyInstances *self, const MayflyScene *scene, const MayflyView *view, float scale,
                         float largest_sprite)
{
  g_autofree MfColor *zone_colors = scene->coloring == MAYFLY_COLORING_ZONE ? list_zone_colors (scene->level) : NULL;
  guint buckets[BUCKETS] = { 0 };
  Sieve sieve = {
    .half_width = view->width / 2 * scale,
    .half_height = view->height / 2 * scale,
    .focal_length = view->focal_length * scale,
    .fixed_depth = view->camera.orthographic ? view->camera.distance : 0,
    .near = view->near,
    .least_diameters = least_diameters[scene->draft != FALSE],
    .largest_sprite = largest_sprite,
    .nearest = INFINITY,
    .farthest = -INFINITY,
  };

  graphene_vec3_to_float (&view->eye, sieve.eye);
  graphene_vec3_to_float (&view->right, sieve.right);
  graphene_vec3_to_float (&view->up, sieve.up);
  graphene_vec3_to_float (&view->back, sieve.back);
  g_array_set_size (self->candidates, scene->poses->count + scene->level->node_count);
  sieve.candidates = (Candidate *) self->candidates->data;
  sift_scene (&sieve, scene);
  self->softened = sieve.softened = scene->draft && sieve.count <= MOST_SOFTENED;

  for (guint i = 0; i < sieve.count; i++)
    buckets[bucket_of (&sieve, &sieve.candidates[i])]++;
  list_batches (self, buckets);

  g_array_set_size (self->instances, sieve.count);
  for (guint i = 0; i < sieve.count; i++)
    {
      const Candidate *candidate = &sieve.candidates[i];
      guint place = buckets[bucket_of (&sieve, candidate)]++;
      MayflyInstance *instance = &g_array_index (self->instances, MayflyInstance, place);

      if (candidate->source < scene->poses->count)
        fill_shape (instance, scene, zone_colors, candidate->source);
      else
        fill_prop (instance, &scene->nodes[candidate->source - scene->poses->count]);
    }
}

void
mayfly_instances_init (MayflyInstances *self)
{
  self->instances = g_array_new (FALSE, FALSE, sizeof (MayflyInstance));
  self->batches = g_array_new (FALSE, FALSE, sizeof (MayflyBatch));
  self->candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
}

void
mayfly_instances_clear (MayflyInstances *self)
{
  g_clear_pointer (&self->instances, g_array_unref);
  g_clear_pointer (&self->batches, g_array_unref);
  g_clear_pointer (&self->candidates, g_array_unref);
}
