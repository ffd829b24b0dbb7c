/* Rates, spawn zones, composites, what a spawn draws, and the capacity. */

#include "support.h"

#define SAMPLES 6000

static void
assert_zones (const MfSim *sim, const char *expected)
{
  g_autofree char *zones = list_zones (sim);

  g_assert_cmpstr (zones, ==, expected);
}

static GArray *
sample (MfSim *sim)
{
  for (int i = 0; i < SAMPLES; i++)
    mf_sim_spawn (sim, MF_NO_NODE);
  return get_shapes (sim);
}

/* Within four standard deviations. */
static void
assert_share (int count, double share)
{
  g_assert_cmpfloat (fabs (count - SAMPLES * share), <, 4 * sqrt (SAMPLES * share * (1 - share)));
}

static void
test_rates_never_drift (void)
{
  static const gint64 millionths[] = { 700000, 12345678, 333333, 50000000, 987000001 };

  for (gsize i = 0; i < G_N_ELEMENTS (millionths); i++)
    {
      g_autoptr (MfSim) sim =
          start_level ("'tick_rate':60,'nodes':[{'id':'z'," POINT ",'rate':%.6f,'spawn':{'lifecycle':{'adult':0.1}}}]",
                       millionths[i] / 1e6);

      for (gint64 tick = 1; tick <= 1000; tick++)
        {
          mf_sim_step (sim);
          g_assert_cmpuint (mf_sim_get_counts (sim).spawned, ==, tick * millionths[i] / 60000000);
        }
    }
}

static void
test_a_rate_pauses_and_carries_its_fraction (void)
{
  g_autoptr (MfSim) sim = start_level ("'creation_rate':5,'nodes':[{'id':'z'," POINT ",'rate':1}]");

  mf_sim_set_creation_rate (sim, 0);
  run_ticks (sim, 30);
  mf_sim_set_enabled (sim, 0, FALSE);
  mf_sim_set_creation_rate (sim, 5);
  run_ticks (sim, 100);
  mf_sim_set_creation_rate (sim, 0);
  mf_sim_set_enabled (sim, 0, TRUE);
  mf_sim_set_rate (sim, 0, 4);
  run_ticks (sim, 4);
  g_assert_cmpuint (mf_sim_get_counts (sim).spawned, ==, 0);
  mf_sim_step (sim);
  g_assert_cmpuint (mf_sim_get_counts (sim).spawned, ==, 1);
}

static void
test_zones_spawn_in_document_order_then_the_main_zone (void)
{
  g_autoptr (MfSim) sim =
      start_level ("'creation_rate':50,'main_zone':'b','nodes':[{'id':'a'," POINT ",'rate':50,'children':["
                   "{'id':'b'," POINT ",'rate':50}]},{'id':'c'," POINT ",'rate':50}]");

  mf_sim_step (sim);
  assert_zones (sim, "a b c b");
}

static void
test_points_fill_a_ball_evenly (void)
{
  g_autoptr (MfSim) sim = start_level ("'nodes':[{'id':'z','type':'sphere_zone','scale':[2,2,2]}]");
  g_autoptr (GArray) shapes = sample (sim);
  int inner = 0, octant = 0;

  for (guint i = 0; i < shapes->len; i++)
    {
      const float *p = shape_at (shapes, i)->position;

      g_assert_cmpfloat (distance_between (p, ORIGIN), <=, 2.00001);
      inner += distance_between (p, ORIGIN) < 1;
      octant += p[0] > 0 && p[1] < 0 && p[2] > 0;
    }
  assert_share (inner, 1 / 8.0);
  assert_share (octant, 1 / 8.0);
}

static void
test_a_box_picks_each_face_equally_often (void)
{
  const float half[3] = { 5, 0.5f, 1 };
  g_autoptr (MfSim) sim = start_level ("'nodes':[{'id':'z','type':'box_zone','scale':[10,1,2],'surface_only':true}]");
  g_autoptr (GArray) shapes = sample (sim);
  int faces[6] = { 0 };

  for (guint i = 0; i < shapes->len; i++)
    for (int axis = 0; axis < 3; axis++)
      {
        float coordinate = shape_at (shapes, i)->position[axis];

        g_assert_cmpfloat (fabsf (coordinate), <=, half[axis]);
        faces[2 * axis + (coordinate > 0)] += fabsf (coordinate) == half[axis];
      }
  for (int face = 0; face < 6; face++)
    assert_share (faces[face], 1 / 6.0);
}

static void
test_looks_come_from_their_lists_and_ranges (void)
{
  g_autoptr (MfSim) sim =
      start_point ("'shapes':['cube_cluster','game:gem','game:gem'],'materials':['shiny','metallic'],'size':[1,3],"
                   "'color':{'hue':[0.95,0.05],'saturation':1,'value':1}");
  g_autoptr (GArray) shapes = sample (sim);
  int gems = 0, shiny = 0, small_and_shiny = 0, orange = 0, one_color = 0;

  for (guint i = 0; i < shapes->len; i++)
    {
      const MfShape *shape = shape_at (shapes, i);

      gems += g_str_equal (mf_level_get_shape_name (mf_sim_get_level (sim), shape->shape), "game:gem");
      shiny += shape->material == MF_MATERIAL_SHINY;
      small_and_shiny += shape->material == MF_MATERIAL_SHINY && shape->full_size < 1.5;
      orange += shape->color[0].green > shape->color[0].blue;
      one_color += memcmp (&shape->color[0], &shape->color[2], sizeof (MfColor)) == 0;
      g_assert_cmpint (shape->color[1].red, ==, 255);
      g_assert_cmpint (shape->color[1].green + shape->color[1].blue, <=,
                       77); /* 0.05 of a turn is 0.3 of the way to yellow */
    }
  assert_share (gems, 2 / 3.0);
  assert_share (shiny, 0.5);
  assert_share (small_and_shiny, 0.125);
  assert_share (orange, 0.5);
  g_assert_cmpint (one_color, <, SAMPLES / 50);
}

static void
test_uniform_color_gives_all_parts_one (void)
{
  g_autoptr (MfSim) sim = start_point ("'color':{'uniform':true,'hue':0.5,'saturation':0.5}");
  MfShape shape = get_shape (sim, spawn_from (sim, "z"));

  g_assert_cmpmem (&shape.color[0], sizeof (MfColor), &shape.color[2], sizeof (MfColor));
  g_assert_cmpint (shape.color[0].green, ==, shape.color[0].blue);
  g_assert_cmpint (ABS (2 * shape.color[0].red - shape.color[0].blue), <=, 1);
}

static void
test_a_negative_satellite_count_is_none (void)
{
  g_autoptr (MfSim) sim = start_point ("'satellites':{'count':[-3,2]}");
  g_autoptr (GArray) shapes = sample (sim);
  int numbers[3] = { 0 };

  for (guint i = 0; i < shapes->len; i++)
    numbers[shape_at (shapes, i)->satellite]++;
  assert_share (numbers[1], 2 / 6.0);
  assert_share (numbers[2], 1 / 6.0);
}

static void
test_a_sequential_composite_has_one_cursor (void)
{
  g_autoptr (MfSim) sim = start_level (
      "'nodes':[{'id':'c','type':'composite_zone','order':'sequential','members':['a','off','b'],'rate':50},"
      "{'id':'a'," POINT "},{'id':'b'," POINT "},"
      "{'id':'g','type':'group','enabled':false,'children':[{'id':'off'," POINT ",'rate':50}]}]");

  mf_sim_step (sim);
  g_assert_cmpuint (spawn_from (sim, "c"), ==, MF_NO_SHAPE);
  mf_sim_step (sim);
  spawn_from (sim, "c");
  assert_zones (sim, "a b a");
}

static void
test_repeating_a_member_weights_it (void)
{
  g_autoptr (MfSim) sim = start_level (
      "'nodes':[{'id':'c','type':'composite_zone','members':['inner','b']},"
      "{'id':'inner','type':'composite_zone','members':['a','a','a','b']},{'id':'a'," POINT "},{'id':'b'," POINT "}]");
  g_autoptr (GArray) shapes = sample (sim);
  int from_a = 0;

  for (guint i = 0; i < shapes->len; i++)
    from_a += shape_at (shapes, i)->zone == find_node (sim, "a");
  assert_share (from_a, 3 / 8.0);
}

static void
test_the_outermost_override_applies (void)
{
  g_autoptr (MfSim) sim = start_level (
      "'nodes':[{'id':'plain','type':'composite_zone','members':['outer'],'spawn':{'size':9}},"
      "{'id':'outer','type':'composite_zone','members':['inner'],'override':true,'layer':5,'position':[0,0,-2],"
      "'spawn':{'size':2,'direction':'outward','speed':1}},"
      "{'id':'inner','type':'composite_zone','members':['a'],'override':true,'spawn':{'size':3}},"
      "{'id':'a'," POINT ",'position':[0,3,2]}]");
  MfShapeId id = spawn_from (sim, "plain");

  run_ticks (sim, 250);
  MfShape shape = get_shape (sim, id);
  g_assert_cmpint (shape.zone, ==, find_node (sim, "outer"));
  g_assert_cmpint (shape.layer, ==, 5);
  assert_near (shape.size, 2);
  assert_point (shape.position, 0, 6, 6);
}

static void
test_a_full_capacity_drops_whole_spawns (void)
{
  g_autoptr (MfSim) roomy =
      start_level ("'nodes':[{'id':'z'," POINT ",'rate':1000000,'spawn':{'satellites':{'count':2}}}]");
  MfSimOptions options = mf_sim_options_default (mf_sim_get_level (roomy));

  options.capacity = 100;
  options.events = MF_EVENT_CAPACITY;
  g_autoptr (MfSim) sim = mf_sim_new (mf_sim_get_level (roomy), &options);

  /* Two thousand million dropped spawns: any cost for each would show as a hang. */
  run_ticks (sim, 100000);
  g_assert_cmpuint (mf_sim_get_counts (sim).population, ==, 99);
  g_assert_cmpuint (mf_sim_get_counts (sim).dropped, ==, 2000000000 - 33);
  g_assert_cmpuint (spawn_from (sim, "z"), ==, MF_NO_SHAPE);
  g_assert_cmpint (mf_sim_next_event (sim)->tick, ==, 1);
  g_assert_null (mf_sim_next_event (sim));
}

static void
test_spawns_that_fit_follow_one_that_does_not (void)
{
  g_autoptr (MfSim) roomy = start_level (
      "'prewarm':1,'nodes':[{'id':'c','type':'composite_zone','order':'sequential','members':['big','one'],'rate':100},"
      "{'id':'big'," POINT ",'spawn':{'satellites':{'count':20}}},{'id':'one'," POINT "}]");
  MfSimOptions options = mf_sim_options_default (mf_sim_get_level (roomy));

  options.capacity = 10;
  options.events = MF_EVENT_CAPACITY;
  g_autoptr (MfSim) sim = mf_sim_new (mf_sim_get_level (roomy), &options);

  g_assert_cmpuint (mf_sim_get_counts (sim).population, ==, 10);
  g_assert_cmpuint (mf_sim_get_counts (sim).dropped, ==, 90);
  run_ticks (sim, 5);
  g_assert_cmpint (mf_sim_next_event (sim)->tick, ==, 51);
  g_assert_null (mf_sim_next_event (sim));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/spawning/rates-never-drift", test_rates_never_drift);
  g_test_add_func ("/spawning/a-rate-pauses-and-carries-its-fraction", test_a_rate_pauses_and_carries_its_fraction);
  g_test_add_func ("/spawning/zones-spawn-in-document-order-then-the-main-zone",
                   test_zones_spawn_in_document_order_then_the_main_zone);
  g_test_add_func ("/spawning/points-fill-a-ball-evenly", test_points_fill_a_ball_evenly);
  g_test_add_func ("/spawning/a-box-picks-each-face-equally-often", test_a_box_picks_each_face_equally_often);
  g_test_add_func ("/spawning/looks-come-from-their-lists-and-ranges", test_looks_come_from_their_lists_and_ranges);
  g_test_add_func ("/spawning/uniform-color-gives-all-parts-one", test_uniform_color_gives_all_parts_one);
  g_test_add_func ("/spawning/a-negative-satellite-count-is-none", test_a_negative_satellite_count_is_none);
  g_test_add_func ("/spawning/a-sequential-composite-has-one-cursor", test_a_sequential_composite_has_one_cursor);
  g_test_add_func ("/spawning/repeating-a-member-weights-it", test_repeating_a_member_weights_it);
  g_test_add_func ("/spawning/the-outermost-override-applies", test_the_outermost_override_applies);
  g_test_add_func ("/spawning/a-full-capacity-drops-whole-spawns", test_a_full_capacity_drops_whole_spawns);
  g_test_add_func ("/spawning/spawns-that-fit-follow-one-that-does-not", test_spawns_that_fit_follow_one_that_does_not);
  return g_test_run ();
}
