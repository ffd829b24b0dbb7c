/* Fills a game's instance buffers. The poses are sorted once, so each batch then costs only its own shapes. */

#include "sim/sim.h"

#include <math.h>

static uint32_t
batch_key (int shape, int material)
{
  return (uint32_t) shape << 16 | (uint32_t) material;
}

/* A stable radix sort of the first @count of `keyed`, which skips the bytes that all keys share. */
static void
sort_keyed (MfBatches *batches, uint32_t count)
{
  uint64_t differences = 0;

  for (uint32_t i = 0; i < count; i++)
    differences |= batches->keyed.items[i] ^ batches->keyed.items[0];
  for (int shift = 32; shift < 64; shift += 8)
    {
      if ((uint8_t) (differences >> shift) == 0)
        continue;

      const uint64_t *keyed = batches->keyed.items;
      uint32_t starts[257] = { 0 };

      for (uint32_t i = 0; i < count; i++)
        starts[(uint8_t) (keyed[i] >> shift) + 1]++;
      for (int digit = 1; digit < 256; digit++)
        starts[digit] += starts[digit - 1];
      for (uint32_t i = 0; i < count; i++)
        batches->spare.items[starts[(uint8_t) (keyed[i] >> shift)]++] = keyed[i];
      mf_array_swap (&batches->keyed, &batches->spare);
    }
}

static bool
sort_into_batches (MfSim *sim)
{
  const MfPoseCache *cache = &sim->poses;
  MfBatches *batches = &sim->poses.batches;

  if (batches->is_current)
    return true;
  batches->list.count = 0;
  if (sim->memory.exhausted || !mf_array_reserve (&sim->memory, &batches->rows, cache->count)
      || !mf_array_reserve (&sim->memory, &batches->keyed, cache->count)
      || !mf_array_reserve (&sim->memory, &batches->spare, cache->count))
    return false;

  for (uint32_t row = 0; row < cache->count; row++)
    batches->keyed.items[row] = (uint64_t) batch_key (cache->shape.items[row], cache->material.items[row]) << 32 | row;
  sort_keyed (batches, cache->count);

  for (uint32_t place = 0; place < cache->count;)
    {
      const uint64_t *keyed = batches->keyed.items;
      const float *opacity = mf_pose_cache_column (cache, MF_COLUMN_OPACITY);
      uint32_t key = (uint32_t) (keyed[place] >> 32);
      MfBatch batch = { .shape = (int) (key >> 16), .material = (uint16_t) key, .rows = &batches->rows.items[place] };

      for (; place < cache->count && keyed[place] >> 32 == key; place++, batch.count++)
        {
          batches->rows.items[place] = (uint32_t) keyed[place];
          batch.is_faded |= opacity[(uint32_t) keyed[place]] < 1;
        }
      if (!mf_array_add (&sim->memory, &batches->list, batch))
        return false;
    }
  return batches->is_current = true;
}

int
mf_sim_get_batch_count (MfSim *sim)
{
  mf_return_val_if_fail (sim != NULL, 0);

  MF_STANDARD_ARITHMETIC;
  return sort_into_batches (sim) ? (int) sim->poses.batches.list.count : 0;
}

const MfBatch *
mf_sim_get_batch (MfSim *sim, int index)
{
  mf_return_val_if_fail (sim != NULL, NULL);

  return index >= 0 && index < mf_sim_get_batch_count (sim) ? &sim->poses.batches.list.items[index] : NULL;
}

static const MfBatch *
find_batch (const MfBatches *batches, int shape, int material)
{
  const MfBatch *list = batches->list.items;
  uint32_t place =
      mf_array_bisect (&batches->list, at, batch_key (list[at].shape, list[at].material) < batch_key (shape, material));

  return place < batches->list.count && list[place].shape == shape && list[place].material == material ? &list[place]
                                                                                                       : NULL;
}

static void
read_position (const MfPoseCache *cache, uint32_t row, float mirror, float *position)
{
  for (int axis = 0; axis < 3; axis++)
    position[axis] = mf_pose_cache_column (cache, MF_COLUMN_POSITION + axis)[row];
  position[0] *= mirror;
}

static void
put_far_first (MfPoseCache *cache, const MfBatch *batch, const float *eye, float mirror)
{
  MfBatches *batches = &cache->batches;
  uint32_t *rows = &batches->rows.items[batch->rows - batches->rows.items];

  for (uint32_t i = 0; i < batch->count; i++)
    {
      float position[3], square = 0;
      uint32_t bits;

      read_position (cache, rows[i], mirror, position);
      for (int axis = 0; axis < 3; axis++)
        square += (position[axis] - eye[axis]) * (position[axis] - eye[axis]);

      /* Floats that are not negative are in the order of their bits. */
      memcpy (&bits, &square, sizeof bits);
      batches->keyed.items[i] = (uint64_t) ~bits << 32 | rows[i];
    }
  sort_keyed (batches, batch->count);
  for (uint32_t i = 0; i < batch->count; i++)
    rows[i] = (uint32_t) batches->keyed.items[i];
}

/* The turn that shows a shape's +Z to the camera. A left-handed camera looks along its own +Z, so there it is half a
 * turn more. */
static MfQuaternion
find_facing (const MfInstanceOptions *options)
{
  const float *given = options->camera_rotation;
  MfQuaternion camera = { given[0], given[1], given[2], given[3] };

  if (camera.x == 0 && camera.y == 0 && camera.z == 0)
    camera.w = 1;
  return options->left_handed ? mf_quaternion_multiply (camera, (MfQuaternion){ 0, 1, 0, 0 }) : camera;
}

static inline MF_ALWAYS_INLINE void
write_matrix (const float *position, const float *rotation, const float *scale, MfMatrixLayout layout, float *matrix)
{
  float x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
  const float rows[12] = {
    (1 - 2 * (y * y + z * z)) * scale[0], 2 * (x * y - z * w) * scale[1],
    2 * (x * z + y * w) * scale[2],       position[0],
    2 * (x * y + z * w) * scale[0],       (1 - 2 * (x * x + z * z)) * scale[1],
    2 * (y * z - x * w) * scale[2],       position[1],
    2 * (x * z - y * w) * scale[0],       2 * (y * z + x * w) * scale[1],
    (1 - 2 * (x * x + y * y)) * scale[2], position[2],
  };
  const float columns[16] = {
    rows[0], rows[4], rows[8],  0, rows[1], rows[5], rows[9],  0,
    rows[2], rows[6], rows[10], 0, rows[3], rows[7], rows[11], 1,
  };

  if (layout == MF_MATRIX_ROWS)
    memcpy (matrix, rows, sizeof rows);
  else
    memcpy (matrix, columns, sizeof columns);
}

static uint32_t
matrix_length (MfMatrixLayout layout)
{
  return layout == MF_MATRIX_ROWS ? 12 : 16;
}

static void
write_matrices (const MfSim *sim, const uint32_t *rows, uint32_t count, const MfInstanceOptions *options,
                float *matrices)
{
  const MfPoseCache *cache = &sim->poses;
  size_t stride = options->stride != 0 ? options->stride : matrix_length (options->layout);
  float mirror = options->left_handed ? -1 : 1;
  MfQuaternion facing = find_facing (options);

  for (uint32_t i = 0; i < count; i++)
    {
      uint32_t row = rows[i];
      const double *proportions = sim->definition->nodes[cache->zone.items[row]].spawn->proportions;
      float position[3], rotation[4], scale[3];

      read_position (cache, row, mirror, position);
      for (int axis = 0; axis < 3; axis++)
        scale[axis] = (float) proportions[axis] * mf_pose_cache_column (cache, MF_COLUMN_SIZE)[row];
      for (int axis = 0; axis < 4; axis++)
        rotation[axis] = mf_pose_cache_column (cache, MF_COLUMN_ROTATION + axis)[row];
      rotation[1] *= mirror;
      rotation[2] *= mirror;
      if (cache->billboard.count > 0 && cache->billboard.items[row])
        {
          MfQuaternion turned =
              mf_quaternion_multiply (facing, (MfQuaternion){ rotation[0], rotation[1], rotation[2], rotation[3] });

          memcpy (rotation, (float[]){ (float) turned.x, (float) turned.y, (float) turned.z, (float) turned.w },
                  sizeof rotation);
        }
      write_matrix (position, rotation, scale, options->layout, &matrices[i * stride]);
    }
}

static bool
tabulate_linear (MfSim *sim)
{
  MfBatches *batches = &sim->poses.batches;

  for (uint32_t byte = batches->linear.count; byte < 256; byte++)
    {
      double encoded = byte / 255.0;

      if (!mf_array_add (&sim->memory, &batches->linear,
                         (float) (encoded <= 0.04045 ? encoded / 12.92 : pow ((encoded + 0.055) / 1.055, 2.4))))
        return false;
    }
  return true;
}

static void
write_colors (const MfPoseCache *cache, const uint32_t *rows, uint32_t count, const MfInstanceOptions *options,
              float *colors)
{
  size_t stride = options->stride != 0 ? options->stride : 4;

  for (uint32_t i = 0; i < count; i++)
    {
      MfColor color = cache->color[options->part].items[rows[i]];
      const uint8_t bytes[3] = { color.red, color.green, color.blue };

      for (int channel = 0; channel < 3; channel++)
        colors[i * stride + channel] =
            options->linear_colors ? cache->batches.linear.items[bytes[channel]] : (float) bytes[channel] / 255;
      colors[i * stride + 3] = mf_pose_cache_column (cache, MF_COLUMN_OPACITY)[rows[i]];
    }
}

uint32_t
mf_sim_fill_instances (MfSim *sim, int shape, int material, const MfInstanceOptions *options, float *matrices,
                       float *colors, uint32_t room)
{
  static const MfInstanceOptions defaults = { 0 };

  options = options != NULL ? options : &defaults;
  mf_return_val_if_fail (sim != NULL && options->part >= 0 && options->part < MF_MAX_PARTS, 0);
  mf_return_val_if_fail (options->layout == MF_MATRIX_COLUMNS || options->layout == MF_MATRIX_ROWS, 0);
  mf_return_val_if_fail (options->stride == 0 || options->stride >= (matrices ? matrix_length (options->layout) : 4),
                         0);

  MF_STANDARD_ARITHMETIC;
  const MfBatch *batch = sort_into_batches (sim) ? find_batch (&sim->poses.batches, shape, material) : NULL;

  if (batch == NULL || (options->linear_colors && !tabulate_linear (sim)))
    return 0;

  uint32_t count = MIN (batch->count, room);

  if (options->far_first)
    put_far_first (&sim->poses, batch, options->camera_position, options->left_handed ? -1 : 1);
  if (matrices != NULL)
    write_matrices (sim, batch->rows, count, options, matrices);
  if (colors != NULL)
    write_colors (&sim->poses, batch->rows, count, options, colors);
  return count;
}
