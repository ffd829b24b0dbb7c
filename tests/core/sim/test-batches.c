/* Instance buffers. */

#include "math/transform.h"
#include "probes.h"
#include "random-levels.h"

#define start_one(spawn, more) start_level ("'nodes':[{'id':'z'," ONCE ",'spawn':{" spawn "}" more "}]")

/* q v q*, the long way. */
static void
turn (const double *q, double *v)
{
  double once[3], twice[3];

  mf_cross (q, v, once);
  mf_cross (q, once, twice);
  for (int axis = 0; axis < 3; axis++)
    v[axis] += 2 * (q[3] * once[axis] + twice[axis]);
}

static void
check_instance (MfSim *sim, const MfPoses *poses, uint32_t row, const MfInstanceOptions *options, const float *matrix,
                const float *color)
{
  const double mirror[3] = { options->left_handed ? -1 : 1, 1, 1 };
  double own[4], camera[4];

  for (int i = 0; i < 4; i++)
    {
      own[i] = poses->rotation[i][row];
      camera[i] = options->camera_rotation[i];
    }
  for (int column = 0; column < 4; column++)
    {
      double expected[3] = { 0 };

      if (column < 3)
        expected[column] =
            mirror[column] * poses->size[row] * mf_sim_get_look (sim, poses->zone[row]).proportions[column];
      turn (own, expected);
      for (int axis = 0; axis < 3; axis++)
        expected[axis] = mirror[axis] * (column < 3 ? expected[axis] : poses->position[axis][row]);
      if (column < 3 && poses->billboard != NULL && poses->billboard[row])
        {
          turn ((double[]){ 0, options->left_handed, 0, !options->left_handed }, expected);
          turn (camera, expected);
        }
      for (int axis = 0; axis < 3; axis++)
        g_assert_cmpfloat_with_epsilon (
            matrix[options->layout == MF_MATRIX_ROWS ? 4 * axis + column : 4 * column + axis], expected[axis], 1e-3);
      if (options->layout == MF_MATRIX_COLUMNS)
        g_assert_cmpfloat (matrix[4 * column + 3], ==, column == 3);
    }

  MfColor expected = poses->color[options->part][row];

  assert_point (color, expected.red / 255.0, expected.green / 255.0, expected.blue / 255.0);
  g_assert_cmpfloat (color[3], ==, poses->opacity[row]);
}

static void
check_batch (MfSim *sim, const MfPoses *poses, const MfBatch *batch, const MfInstanceOptions *options, guint8 *seen)
{
  g_autofree float *buffer = g_new (float, 20 * (gsize) batch->count);
  double last_distance = G_MAXDOUBLE;
  gboolean is_faded = FALSE;

  g_assert_cmpuint (
      mf_sim_fill_instances (sim, batch->shape, batch->material, options, buffer, buffer + 16, G_MAXUINT32), ==,
      batch->count);
  for (gsize i = 0; i < batch->count; i++)
    {
      uint32_t row = batch->rows[i];
      const float *eye = options->camera_position;
      double distance = hypot (hypot ((options->left_handed ? -1.0 : 1.0) * poses->position[0][row] - eye[0],
                                      (double) poses->position[1][row] - eye[1]),
                               (double) poses->position[2][row] - eye[2]);

      g_assert_cmpint (poses->shape[row], ==, batch->shape);
      g_assert_cmpint (poses->material[row], ==, batch->material);
      check_instance (sim, poses, row, options, &buffer[20 * i], &buffer[20 * i + 16]);
      g_assert_true (!options->far_first || distance <= last_distance * (1 + 1e-6));
      last_distance = distance;
      is_faded |= poses->opacity[row] < 1;
      seen[row]++;
    }
  g_assert_cmpint (batch->is_faded, ==, is_faded);
}

static void
test_batches_hold_each_pose_once (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (16);
  guint billboards = 0, batches = 0;

  for (int round = 0; round < 24; round++)
    {
      g_autoptr (MfLevel) level = load_random_level (random, ALL_FEATURES);
      g_autoptr (MfSim) sim = mf_sim_new (level, NULL);
      MfInstanceOptions options = { .layout = round & 1,
                                    .left_handed = round >> 1 & 1,
                                    .far_first = round >> 2 & 1,
                                    .part = round % 3,
                                    .stride = 20,
                                    .camera_position = { 3, 1, -2 },
                                    .camera_rotation = { 0.1F, 0.7F, -0.5F, 0.5F } };

      for (int look = 0; look < 3; look++)
        {
          mf_sim_run_to (sim, mf_sim_get_tick (sim) + 30);

          const MfPoses *poses = mf_sim_get_poses (sim, 0.4F);
          g_autofree guint8 *seen = g_new0 (guint8, poses->count + 1);

          for (int i = 0; i < mf_sim_get_batch_count (sim); i++, batches++)
            check_batch (sim, poses, mf_sim_get_batch (sim, i), &options, seen);
          for (uint32_t row = 0; row < poses->count; row++)
            {
              g_assert_cmpint (seen[row], ==, 1);
              billboards += poses->billboard != NULL && poses->billboard[row];
            }
        }
    }
  g_assert_cmpuint (billboards, >, 0);
  g_assert_cmpuint (batches, >, 150);
}

static void
test_buffers_are_packed_and_never_overrun (void)
{
  g_autoptr (MfSim) sim = start_one ("'shapes':['cube'],'materials':['shiny'],'over_life':{'color':[[0,'#ff8000']]}",
                                     ",'radius':0,'position':[1,2,3]");
  float matrices[33] = { [32] = 7 }, colors[9] = { [8] = 7 };

  mf_sim_step (sim);
  mf_sim_spawn (sim, 0);
  mf_sim_spawn (sim, 0);
  g_assert_cmpuint (mf_sim_get_poses (sim, 1)->count, ==, 3);
  g_assert_cmpuint (mf_sim_fill_instances (sim, MF_SHAPE_CUBE, MF_MATERIAL_SHINY, NULL, matrices, colors, 2), ==, 2);
  assert_point (&matrices[28], 1, 2, 3);
  assert_point (&colors[4], 1, 128 / 255.0, 0);
  g_assert_true (matrices[32] == 7 && colors[8] == 7);

  MfInstanceOptions options = { .layout = MF_MATRIX_ROWS, .left_handed = TRUE, .linear_colors = TRUE };

  mf_sim_fill_instances (sim, MF_SHAPE_CUBE, MF_MATERIAL_SHINY, &options, matrices, colors, 2);
  assert_point (((float[]){ matrices[15], matrices[19], matrices[23] }), -1, 2, 3);
  assert_point (colors, 1, 0.2158605, 0);

  g_assert_cmpuint (mf_sim_fill_instances (sim, MF_SHAPE_CUBE, MF_MATERIAL_MATTE, NULL, matrices, colors, 2), ==, 0);
  g_assert_cmpuint (mf_sim_fill_instances (sim, -1, 1 << 20, NULL, matrices, colors, 2), ==, 0);
  g_assert_null (mf_sim_get_batch (sim, 1));
  mf_sim_restart (sim, 1);
  g_assert_cmpint (mf_sim_get_batch_count (sim), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/batches/hold-each-pose-once", test_batches_hold_each_pose_once);
  g_test_add_func ("/batches/buffers-are-packed-and-never-overrun", test_buffers_are_packed_and_never_overrun);
  return g_test_run ();
}
