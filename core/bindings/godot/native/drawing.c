/* The methods that give buffers for MultiMesh, and strips for trails. Each call makes all that it returns, so a script
 * can hold nothing that goes stale. */

#include "simulation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* An instance of a MultiMesh with colours and custom data. */
enum
{
  COLOR_PLACE = 12,
  PROGRESS_PLACE = 16,
  INSTANCE_FLOATS = 20,
};

#define TRAIL_POINTS 12
#define TRAIL_CORNERS (2 * TRAIL_POINTS + 2) /* the first and the last twice, to part it from its neighbours */
#define MOST_TRAILS 4000

static int
count_parts (int shape)
{
  return shape == MF_SHAPE_CUBE_SPHERE ? 2 : shape == MF_SHAPE_CAPSULE_CROSS || shape == MF_SHAPE_CUBE_CLUSTER ? 3 : 1;
}

static bool
is_tinted (const MfLevel *level, int shape)
{
  for (int i = 0; i < mf_level_get_model_count (level); i++)
    if (mf_level_get_model (level, i)->shape == shape)
      return mf_level_get_model (level, i)->tint;
  return true;
}

static MfMaterialEntry
find_material (const MfLevel *level, int material)
{
  for (int i = 0; i < mf_level_get_material_count (level); i++)
    if (mf_level_get_material (level, i)->material == material)
      return *mf_level_get_material (level, i);
  return (MfMaterialEntry){ .frames = { 1, 1 },
                            .blend = material == MF_MATERIAL_GLOW    ? MF_BLEND_ADDITIVE
                                     : material == MF_MATERIAL_SMOKE ? MF_BLEND_ALPHA
                                                                     : MF_BLEND_OPAQUE };
}

static void
write_color (MfColor color, float opacity, bool is_linear, float *target)
{
  const uint8_t bytes[3] = { color.red, color.green, color.blue };

  for (int channel = 0; channel < 3; channel++)
    {
      float value = (float) bytes[channel] / 255;

      target[channel] = !is_linear          ? value
                        : value <= 0.04045F ? value / 12.92F
                                            : powf ((value + 0.055F) / 1.055F, 2.4F);
    }
  target[3] = opacity;
}

/* A MultiMesh takes a buffer only of its own size. With room for a power of two, it seldom has to change that. */
static Variant
make_buffer (uint32_t count, float **instances)
{
  size_t room = 1;

  while (room < count)
    room *= 2;
  return make_packed (TYPE (PACKED_FLOAT32_ARRAY), room * INSTANCE_FLOATS, instances);
}

static Variant
describe_batch (const MfLevel *level, const MfBatch *batch, int part, bool is_props, Variant buffer, float *instances)
{
  Variant result = make_empty (TYPE (DICTIONARY));

  if (!is_tinted (level, batch->shape))
    for (size_t i = 0; i < batch->count; i++)
      memcpy (&instances[i * INSTANCE_FLOATS + COLOR_PLACE], (float[]){ 1, 1, 1 }, 3 * sizeof (float));
  put (&result, "shape", make_string (mf_level_get_shape_name (level, batch->shape)));
  put (&result, "material", make_string (mf_level_get_material_name (level, batch->material)));
  put (&result, "part", make_int (part));
  put (&result, "is_props", make_bool (is_props));
  put (&result, "is_faded", make_bool (batch->is_faded));
  put (&result, "count", make_int (batch->count));
  put (&result, "buffer", buffer);
  return result;
}

static int
compare_keys (const void *a, const void *b)
{
  return (*(const int64_t *) a > *(const int64_t *) b) - (*(const int64_t *) a < *(const int64_t *) b);
}

/* Finds what never changes in a level. Each prop's key has its shape and material above its node. */
static void
survey_level (Simulation *self)
{
  if (godot.variant_get_type (&self->props) != TYPE (NIL))
    return;

  const MfLevel *level = level_of (self);
  int64_t *keys;

  self->props = make_packed (TYPE (PACKED_INT64_ARRAY), mf_level_get_node_count (level), &keys);
  self->prop_count = 0;
  self->has_trails = false;
  for (int node = 0; keys != NULL && node < mf_level_get_node_count (level); node++)
    if (mf_level_get_node_type (level, node) == MF_NODE_PROP)
      {
        MfNodeState prop = mf_sim_get_node (self->sim, node, 1);

        keys[self->prop_count++] = ((int64_t) prop.shape << 16 | prop.material) << 24 | node;
      }
    else if (is_spawn_zone (level, node))
      self->has_trails |= mf_sim_get_look (self->sim, node).trail_seconds > 0;
  if (keys != NULL)
    qsort (keys, self->prop_count, sizeof *keys, compare_keys);
}

static void
add_props_of_a_kind (Simulation *self, const int64_t *keys, uint32_t count, int part, bool is_linear, Variant *batches)
{
  MfBatch batch = { .shape = (int) (keys[0] >> 40), .material = (uint16_t) (keys[0] >> 24) };
  float *instances;
  Variant buffer = make_buffer (count, &instances);

  for (uint32_t i = 0; instances != NULL && i < count; i++)
    {
      MfNodeState prop = mf_sim_get_node (self->sim, (int) (keys[i] & 0xffffff), self->blend);
      float *instance = &instances[(size_t) batch.count * INSTANCE_FLOATS];

      if (!prop.enabled)
        continue;
      for (int place = 0; place < COLOR_PLACE; place++)
        instance[place] = prop.matrix[place % 4 * 4 + place / 4];
      write_color (prop.color, 1, is_linear, &instance[COLOR_PLACE]);
      batch.count++;
    }
  append (batches, describe_batch (level_of (self), &batch, part, true, buffer, instances));
}

static void
add_props (Simulation *self, bool is_linear, Variant *batches)
{
  for (uint32_t first = 0, end = 0; first < self->prop_count; first = end)
    {
      const int64_t *keys = godot.packed_int64_array_operator_index (contents_of (&self->props), 0);

      while (end < self->prop_count && keys[end] >> 24 == keys[first] >> 24)
        end++;
      for (int part = 0; part < count_parts ((int) (keys[first] >> 40)); part++)
        add_props_of_a_kind (self, &keys[first], end - first, part, is_linear, batches);
    }
}

static void
add_shapes (Simulation *self, MfInstanceOptions options, Variant *batches)
{
  const MfLevel *level = level_of (self);
  bool has_flipbooks = false;

  for (int i = 0; i < mf_level_get_material_count (level); i++)
    has_flipbooks |= mf_level_get_material (level, i)->frames[0] * mf_level_get_material (level, i)->frames[1] > 1;
  mf_sim_get_poses (self->sim, self->blend);

  const float *progress = has_flipbooks ? mf_sim_get_progress (self->sim, self->blend) : NULL;

  for (int index = 0; index < mf_sim_get_batch_count (self->sim); index++)
    {
      MfBatch batch = *mf_sim_get_batch (self->sim, index);
      MfBlend blend = find_material (level, batch.material).blend;

      options.far_first = blend == MF_BLEND_ALPHA || (blend == MF_BLEND_OPAQUE && batch.is_faded);
      for (options.part = 0; options.part < count_parts (batch.shape); options.part++)
        {
          float *instances;
          Variant buffer = make_buffer (batch.count, &instances);

          batch.count = instances == NULL ? 0
                                          : mf_sim_fill_instances (self->sim, batch.shape, batch.material, &options,
                                                                   instances, instances + COLOR_PLACE, batch.count);
          for (size_t i = 0; progress != NULL && i < batch.count; i++)
            instances[i * INSTANCE_FLOATS + PROGRESS_PLACE] = progress[batch.rows[i]];
          append (batches, describe_batch (level, &batch, options.part, false, buffer, instances));
        }
    }
}

static Variant
get_batches (Simulation *self, const Argument *arguments)
{
  const double *eye = arguments[0].numbers, *turn = arguments[1].numbers;
  Variant batches = make_empty (TYPE (ARRAY));
  MfInstanceOptions options = {
    .layout = MF_MATRIX_ROWS,
    .stride = INSTANCE_FLOATS,
    .linear_colors = (MfBool) arguments[2].integer,
    .camera_position = { (float) eye[0], (float) eye[1], (float) eye[2] },
    .camera_rotation = { (float) turn[0], (float) turn[1], (float) turn[2], (float) turn[3] },
  };

  survey_level (self);
  add_props (self, options.linear_colors, &batches);
  add_shapes (self, options, &batches);
  return batches;
}

/* A strip that faces the eye, and thins and fades towards its tail. */
static void
write_trail (const float (*points)[3], float width, const float *color, const double *eye, float (*corners)[3],
             float (*colors)[4])
{
  for (int corner = 0; corner < TRAIL_CORNERS; corner++)
    {
      int place = corner == 0 ? 0 : corner == TRAIL_CORNERS - 1 ? corner - 2 : corner - 1, step = place / 2;
      const float *before = points[step - (step > 0)], *after = points[step + (step < TRAIL_POINTS - 1)];
      float left = 1 - (float) step / (TRAIL_POINTS - 1), aside[3], square = 0;

      for (int axis = 0; axis < 3; axis++)
        {
          int u = (axis + 1) % 3, v = (axis + 2) % 3;

          aside[axis] = (after[u] - before[u]) * ((float) eye[v] - points[step][v])
                        - (after[v] - before[v]) * ((float) eye[u] - points[step][u]);
          square += aside[axis] * aside[axis];
        }

      float reach =
          square > 0 ? (place % 2 != 0 ? 0.5F : -0.5F) * width * left * (1.4F - 0.4F * left) / sqrtf (square) : 0;

      for (int axis = 0; axis < 3; axis++)
        {
          corners[corner][axis] = points[step][axis] + reach * aside[axis];
          colors[corner][axis] = color[axis];
        }
      colors[corner][3] = color[3] * left;
    }
}

static void
add_trails (Simulation *self, const MfPoses *poses, bool is_additive, const Argument *arguments, Variant *strips)
{
  uint32_t rows[MOST_TRAILS];
  size_t count = 0;

  for (uint32_t row = 0; row < poses->count && count < MOST_TRAILS; row++)
    if (mf_sim_get_look (self->sim, poses->zone[row]).trail_seconds > 0
        && (find_material (level_of (self), poses->material[row]).blend == MF_BLEND_ADDITIVE) == is_additive)
      rows[count++] = row;
  if (count == 0)
    return;

  float (*corners)[3], (*colors)[4];
  Variant strip = make_empty (TYPE (DICTIONARY));

  put (&strip, "is_additive", make_bool (is_additive));
  put (&strip, "vertices", make_packed (TYPE (PACKED_VECTOR3_ARRAY), count * TRAIL_CORNERS, &corners));
  put (&strip, "colors", make_packed (TYPE (PACKED_COLOR_ARRAY), count * TRAIL_CORNERS, &colors));
  for (size_t i = 0; corners != NULL && colors != NULL && i < count; i++)
    {
      uint32_t row = rows[i];
      float points[TRAIL_POINTS][3], color[4];

      mf_sim_get_trail (self->sim, poses->id[row], self->blend, points[0], TRAIL_POINTS);
      write_color (poses->color[0][row], poses->opacity[row], arguments[1].integer != 0, color);
      write_trail (points, poses->size[row] * mf_sim_get_look (self->sim, poses->zone[row]).trail_width, color,
                   arguments[0].numbers, &corners[i * TRAIL_CORNERS], &colors[i * TRAIL_CORNERS]);
    }
  append (strips, strip);
}

static Variant
get_trails (Simulation *self, const Argument *arguments)
{
  Variant strips = make_empty (TYPE (ARRAY));

  survey_level (self);
  if (self->has_trails)
    {
      const MfPoses *poses = mf_sim_get_poses (self->sim, self->blend);

      add_trails (self, poses, false, arguments, &strips);
      add_trails (self, poses, true, arguments, &strips);
    }
  return strips;
}

const Method drawing_methods[] = {
  { "get_batches",
    get_batches,
    TYPE (ARRAY),
    { { "camera_position", KIND_VECTOR }, { "camera_rotation", KIND_QUATERNION }, { "linear_colors", KIND_BOOL } } },
  { "get_trails", get_trails, TYPE (ARRAY), { { "camera_position", KIND_VECTOR }, { "linear_colors", KIND_BOOL } } },
  { 0 },
};
