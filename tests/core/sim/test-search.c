/* Queries: they agree with a plain loop over the poses, whatever the game does between them, and change nothing. */

#include "support.h"

#define ROOM 4096

static const float forward[3] = { 0, 0, 2 };

/* Shapes of size 1 that stand still: "ball" on layer 0 at z = 10, and "bar", a cube three times as long, at z = 5. */
static MfSim *
start_range (void)
{
  return start_level ("'layer_names':['','','bars'],'nodes':["
                      "{'id':'ball'," POINT ",'position':[0,0,10],'spawn':{'speed':0,'shapes':['sphere']}},"
                      "{'id':'bar'," POINT ",'position':[0,0,5],'layer':2,"
                      "'spawn':{'speed':0,'shapes':['cube'],'proportions':[1,3,1]}}]");
}

static void
test_regions_list_by_birth_and_layer (void)
{
  g_autoptr (MfSim) sim = start_range ();
  MfShapeId found[3] = { 0 };

  g_assert_cmpuint (mf_sim_find_in_sphere (sim, ORIGIN, INFINITY, MF_ALL_LAYERS, found, 3), ==, 0);

  MfShapeId gone = spawn_from (sim, "bar"), ball = spawn_from (sim, "ball");
  mf_sim_kill (sim, gone);
  MfShapeId bar = spawn_from (sim, "bar"); /* in the slot before the ball's */

  g_assert_cmpuint (mf_sim_find_in_sphere (sim, ORIGIN, 10, MF_ALL_LAYERS, found, 1), ==, 2);
  g_assert_true (found[0] == ball && found[1] == MF_NO_SHAPE);
  g_assert_cmpuint (mf_sim_find_in_sphere (sim, ORIGIN, 9.99f, MF_ALL_LAYERS, NULL, 0), ==, 1);
  g_assert_cmpuint (mf_sim_find_in_box (sim, (float[]){ 0, 0, 10 }, (float[]){ 0, 0, 5 }, 1 << 2, found, 3), ==, 1);
  g_assert_cmpuint (found[0], ==, bar);
  g_assert_cmpint (mf_level_find_layer (mf_sim_get_level (sim), "bars"), ==, 2);
  g_assert_cmpint (mf_level_find_layer (mf_sim_get_level (sim), ""), ==, -1);
}

static void
test_rays_meet_bounding_spheres (void)
{
  g_autoptr (MfSim) sim = start_range ();
  MfShapeId ball = spawn_from (sim, "ball"), bar = spawn_from (sim, "bar");
  float distance = -1;

  spawn_from (sim, "ball");
  g_assert_cmpuint (mf_sim_find_along_ray (sim, ORIGIN, forward, INFINITY, MF_ALL_LAYERS, &distance), ==, bar);
  g_assert_cmpfloat_with_epsilon (distance, 5 - 3 * sqrt (3) / 2, 1e-3);
  g_assert_cmpuint (mf_sim_find_along_ray (sim, ORIGIN, forward, 9.5f, 1, &distance), ==, ball);
  g_assert_cmpfloat (distance, ==, 9.5);
  g_assert_cmpuint (mf_sim_find_along_ray (sim, ORIGIN, forward, 9.4f, 1, NULL), ==, MF_NO_SHAPE);
  g_assert_cmpuint (mf_sim_find_along_ray (sim, (float[]){ 0, 0, 10.4f }, forward, 1, 1, &distance), ==, ball);
  g_assert_cmpfloat (distance, ==, 0);
  g_assert_cmpuint (mf_sim_find_along_ray (sim, (float[]){ 0, 0, 10.6f }, forward, 99, 1, NULL), ==, MF_NO_SHAPE);
  g_assert_cmpuint (mf_sim_find_along_ray (sim, (float[]){ 0, 0, 10 }, ORIGIN, 99, 1, NULL), ==, MF_NO_SHAPE);

  g_assert_cmpuint (mf_sim_find_nearest (sim, (float[]){ 3, 0, 14 }, 5, MF_ALL_LAYERS, &distance), ==, ball);
  g_assert_cmpfloat (distance, ==, 5);
  g_assert_cmpuint (mf_sim_find_nearest (sim, (float[]){ 3, 0, 14 }, 5, 1 << 2, NULL), ==, MF_NO_SHAPE);
}

typedef struct
{
  float point[3], other[3], reach;
  guint32 layers;
} Question;

typedef struct
{
  MfShapeId in_sphere[ROOM], in_box[ROOM];
  guint32 sphere_count, box_count;
  MfShapeId nearest, first;
  double nearest_distance, first_distance;
} Answer;

static int
compare_ids (const void *a, const void *b)
{
  return (*(const MfShapeId *) a > *(const MfShapeId *) b) - (*(const MfShapeId *) a < *(const MfShapeId *) b);
}

static void
keep_better (MfShapeId *best, double *best_distance, MfShapeId id, double distance)
{
  if (distance < *best_distance || (distance == *best_distance && (*best == MF_NO_SHAPE || id < *best)))
    {
      *best = id;
      *best_distance = distance;
    }
}

static double
bounding_radius (MfSim *sim, const MfPoses *poses, guint32 row)
{
  static const float radii[] = { 0.8661f, 0.5f, 1, 0.8661f, 1, 0.8661f, 0.7072f, 0.7072f, 0.7072f };
  MfLook look = mf_sim_get_look (sim, poses->zone[row]);

  return radii[poses->shape[row] < MF_SHAPE_FIRST_CUSTOM ? poses->shape[row] : MF_SHAPE_CUBE] * fabsf (poses->size[row])
         * fmaxf (fabsf (look.proportions[0]), fmaxf (fabsf (look.proportions[1]), fabsf (look.proportions[2])));
}

static void
answer_plainly (MfSim *sim, const Question *asked, Answer *answer)
{
  const MfPoses *poses = mf_sim_get_poses (sim, 1);
  double length = distance_between (asked->point, asked->other);

  answer->nearest_distance = answer->first_distance = asked->reach;
  for (guint32 row = 0; row < poses->count; row++)
    {
      const float at[3] = { poses->position[0][row], poses->position[1][row], poses->position[2][row] };
      double distance = distance_between (at, asked->point), radius = bounding_radius (sim, poses, row), along = 0;
      gboolean is_in_box = TRUE;
      float square = 0;

      if (!(asked->layers >> get_shape (sim, poses->id[row]).layer & 1))
        continue;
      for (int axis = 0; axis < 3; axis++)
        {
          square += (at[axis] - asked->point[axis]) * (at[axis] - asked->point[axis]);
          along += ((double) at[axis] - asked->point[axis]) * (asked->other[axis] - asked->point[axis]) / length;
          is_in_box &= at[axis] >= fminf (asked->point[axis], asked->other[axis])
                       && at[axis] <= fmaxf (asked->point[axis], asked->other[axis]);
        }
      if (square <= asked->reach * asked->reach)
        answer->in_sphere[answer->sphere_count++] = poses->id[row];
      if (is_in_box)
        answer->in_box[answer->box_count++] = poses->id[row];
      keep_better (&answer->nearest, &answer->nearest_distance, poses->id[row], distance);

      double half_chord = sqrt (radius * radius - distance * distance + along * along);
      if (radius > 0 && along + half_chord >= 0)
        keep_better (&answer->first, &answer->first_distance, poses->id[row], MAX (along - half_chord, 0));
    }
  qsort (answer->in_sphere, answer->sphere_count, sizeof (MfShapeId), compare_ids);
  qsort (answer->in_box, answer->box_count, sizeof (MfShapeId), compare_ids);
}

/* The loop runs on a @twin, so that nothing but the queries looks at @sim. Returns how many shapes were found. */
static guint
ask_both (MfSim *sim, MfSim *twin, GRand *random)
{
  Question asked = { .reach = g_rand_boolean (random) ? (float) g_rand_double_range (random, 0, 4) : INFINITY,
                     .layers = g_rand_boolean (random) ? MF_ALL_LAYERS : g_rand_int (random) };
  g_autofree Answer *plain = g_new0 (Answer, 1);
  MfShapeId found[ROOM];
  float way[3], distance = 0;

  for (int axis = 0; axis < 3; axis++)
    {
      asked.point[axis] = (float) g_rand_int_range (random, -40, 40) / 8;
      way[axis] = axis > 0 && g_rand_int_range (random, 0, 5) == 0 ? 0 : (float) g_rand_int_range (random, 1, 40) / 4;
      way[axis] = copysignf (way[axis], -asked.point[axis]);
      asked.other[axis] = asked.point[axis] + way[axis];
    }
  answer_plainly (twin, &asked, plain);

  guint32 count = mf_sim_find_in_sphere (sim, asked.point, asked.reach, asked.layers, found, ROOM);
  g_assert_cmpmem (found, count * sizeof *found, plain->in_sphere, plain->sphere_count * sizeof *found);
  count = mf_sim_find_in_box (sim, asked.point, asked.other, asked.layers, found, ROOM);
  g_assert_cmpmem (found, count * sizeof *found, plain->in_box, plain->box_count * sizeof *found);
  g_assert_cmpuint (mf_sim_find_nearest (sim, asked.point, asked.reach, asked.layers, &distance), ==, plain->nearest);
  g_assert_true (plain->nearest == MF_NO_SHAPE || distance == (float) plain->nearest_distance);
  g_assert_cmpuint (mf_sim_find_along_ray (sim, asked.point, way, asked.reach, asked.layers, &distance), ==,
                    plain->first);
  g_assert_true (plain->first == MF_NO_SHAPE || fabs (distance - plain->first_distance) < 1e-4 * (1 + distance));
  return plain->box_count + (plain->first != MF_NO_SHAPE);
}

static void
act (MfSim *sim, int kind, MfShapeId shape)
{
  if (kind < 3)
    mf_sim_kill (sim, shape);
  else if (kind < 6)
    mf_sim_spawn (sim, MF_NO_NODE);
  else if (kind == 6)
    mf_sim_start_dying (sim, shape, 1);
  else if (kind == 7)
    mf_sim_set_offset (sim, shape, (float[]){ 1, 2, -1 });
  else if (kind == 8)
    mf_sim_move_node (sim, find_node (sim, "z0"), (double[]){ (double) (shape % 5), 1, 0 }, NULL, NULL);
  else
    mf_sim_get_poses (sim, kind == 9 ? 1 : 0.5f);
}

static void
test_queries_agree_with_a_plain_loop (void)
{
  guint found = 0;

  for (guint32 seed = 0; seed < (g_test_thorough () ? 1000 : 30); seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (MfSim) first = start_random_level (random);
      MfSimOptions options = mf_sim_options_default (mf_sim_get_level (first));

      options.capacity = ROOM;
      g_autoptr (MfSim) sim = mf_sim_new (mf_sim_get_level (first), &options);
      g_autoptr (MfSim) twin = mf_sim_new (mf_sim_get_level (first), &options);

      for (int turn = 0; turn < 80; turn++)
        {
          const MfPoses *poses = mf_sim_get_poses (twin, 1);
          MfShapeId shape = poses->count > 0 ? poses->id[g_rand_int (random) % poses->count] : MF_NO_SHAPE;
          int kind = g_rand_int_range (random, 0, 11), ticks = turn % 20 == 0 ? g_rand_int_range (random, 1, 80) : 0;

          act (sim, kind, shape);
          act (twin, kind, shape);
          run_ticks (sim, ticks);
          run_ticks (twin, ticks);
          if (turn % 3 != 0)
            found += ask_both (sim, twin, random);
        }
      g_assert_cmphex (mf_sim_get_hash (sim), ==, mf_sim_get_hash (twin));
    }
  g_assert_cmpuint (found, >, 2000);
}

static void
test_held_poses_stay_and_a_restore_is_seen (void)
{
  g_autoptr (MfSim) sim = start_point ("'speed':50");

  spawn_from (sim, "z");
  mf_sim_step (sim);

  const MfPoses *poses = mf_sim_get_poses (sim, 0.5f);
  g_assert_cmpuint (mf_sim_find_in_sphere (sim, (float[]){ 0, 0, 1 }, 0.1f, 1, NULL, 0), ==, 1);
  assert_near (poses->position[2][0], 0.5);

  /* The same tick and the same counts, in another place. */
  mf_sim_restart (sim, 1);
  mf_sim_move_node (sim, 0, (double[]){ 9, 0, 0 }, NULL, NULL);
  spawn_from (sim, "z");
  mf_sim_step (sim);
  g_assert_cmpuint (mf_sim_find_in_sphere (sim, (float[]){ 9, 0, 1 }, 0.1f, 1, NULL, 0), ==, 1);
}

static gboolean
eat_neighbours (MfSim *sim, MfShapeId shape, void *data, void *user_data)
{
  MfShapeId found[8];
  guint32 count = mf_sim_find_in_sphere (sim, get_shape (sim, shape).position, 0.5f, 1, found, 8);

  for (guint32 i = 0; i < count; i++)
    if (found[i] != shape)
      mf_sim_kill (sim, found[i]);
  return TRUE;
}

static void
test_behaviours_may_ask (void)
{
  g_autoptr (MfSim) sim = start_level ("'nodes':[{'id':'z'," POINT ",'spawn':{'speed':50}},"
                                       "{'id':'food'," POINT ",'position':[0,0,3],'spawn':{'speed':0}}]");
  MfShapeId food = spawn_from (sim, "food");

  mf_sim_attach (sim, spawn_from (sim, "z"), mf_sim_register_behaviour (sim, "eat", 0, eat_neighbours, NULL), NULL);
  run_ticks (sim, 2);
  g_assert_true (is_alive (sim, food));
  run_ticks (sim, 1);
  g_assert_cmpuint (mf_sim_find_in_sphere (sim, ORIGIN, 9, 1, NULL, 0), ==, 1);
  g_assert_false (is_alive (sim, food));
}

/* So many changes at once that the index is built again. */
static void
test_a_crowd_is_killed_nearest_first (void)
{
  g_autoptr (MfSim) sim = start_level ("'nodes':[{'id':'z','type':'box_zone','scale':[9,0,9],'rate':125000}]");
  float distance = 0, last = 0;
  int killed = 0;

  mf_sim_step (sim);
  for (; mf_sim_kill (sim, mf_sim_find_nearest (sim, ORIGIN, INFINITY, 1, &distance)); killed++, last = distance)
    g_assert_cmpfloat (distance, >=, last);
  g_assert_cmpint (killed, ==, 2500);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/search/regions-list-by-birth-and-layer", test_regions_list_by_birth_and_layer);
  g_test_add_func ("/search/rays-meet-bounding-spheres", test_rays_meet_bounding_spheres);
  g_test_add_func ("/search/queries-agree-with-a-plain-loop", test_queries_agree_with_a_plain_loop);
  g_test_add_func ("/search/held-poses-stay-and-a-restore-is-seen", test_held_poses_stay_and_a_restore_is_seen);
  g_test_add_func ("/search/behaviours-may-ask", test_behaviours_may_ask);
  g_test_add_func ("/search/a-crowd-is-killed-nearest-first", test_a_crowd_is_killed_nearest_first);
  return g_test_run ();
}
