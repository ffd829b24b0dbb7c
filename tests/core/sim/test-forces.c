/* Drag, thrust, radial push, swirl and wander, against a fine numerical integration. */

#include "probes.h"

typedef struct
{
  double drag, swirl; /* radians a second */
  double acceleration[3];
} Forces;

/* The state is a position and a velocity. Swirl is followed in the world, where it turns velocity and acceleration too.
 */
static void
find_slope (const Forces *forces, double time, const double *state, double *slope)
{
  double c = cos (forces->swirl * time), s = sin (forces->swirl * time);
  const double *a = forces->acceleration;
  const double pushed[3] = { c * a[0] + s * a[2], a[1], c * a[2] - s * a[0] };

  for (int axis = 0; axis < 3; axis++)
    {
      double sign = axis == 0 ? 1 : axis == 2 ? -1 : 0;

      slope[axis] = state[3 + axis] + sign * forces->swirl * state[2 - axis];
      slope[3 + axis] = pushed[axis] - forces->drag * state[3 + axis] + sign * forces->swirl * state[5 - axis];
    }
}

/* By the midpoint rule. */
static void
integrate (const Forces *forces, double *state, double seconds)
{
  const int steps = 20000;

  for (int step = 0; step < steps; step++)
    {
      double slope[6], halfway[6];

      find_slope (forces, seconds * step / steps, state, slope);
      for (int i = 0; i < 6; i++)
        halfway[i] = state[i] + slope[i] * seconds / steps / 2;
      find_slope (forces, seconds * (step + 0.5) / steps, halfway, slope);
      for (int i = 0; i < 6; i++)
        state[i] += slope[i] * seconds / steps;
    }
}

static void
test_the_formula_agrees_with_integration (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int round = 0; round < 60; round++)
    {
      double drag = round % 6 == 0 ? 0 : pow (10, g_rand_double_range (random, -3, 2));
      double swirl = round % 2 * g_rand_double_range (random, -200, 200);
      double thrust = g_rand_double_range (random, -3, 3);
      double radial = g_rand_double_range (random, -3, 3);
      int age = g_rand_int_range (random, 1, 150);
      g_autoptr (MfSim) sim = start_level ("'seed':%d,'nodes':[{'id':'z','type':'sphere_zone','waves':[{'count':1}],'"
                                           "spawn':{'speed':2,'acceleration':[1,-4,0],"
                                           "'drag':%.17g,'swirl':%.17g,'thrust':%.17g,'radial':%.17g}}]",
                                           round, drag, swirl, thrust, radial);
      MfShape born = nth_shape_at (sim, 1, 0);
      double state[6] = { born.position[0], born.position[1], born.position[2], 0, 0, 2 }, slope[6];
      Forces forces = { drag, swirl * G_PI / 180, { 1, -4, thrust } };
      float velocity[3];

      for (int axis = 0; axis < 3; axis++)
        forces.acceleration[axis] += radial * born.position[axis] / distance_between (born.position, ORIGIN);
      integrate (&forces, state, age / 50.0);
      find_slope (&forces, age / 50.0, state, slope);
      assert_point (position_at (sim, 1 + age), state[0], state[1], state[2]);
      mf_sim_get_motion (sim, born.id, velocity, NULL);
      assert_point (velocity, slope[0], slope[1], slope[2]);
    }
}

static void
test_drag_is_accurate_over_fifteen_decades (void)
{
  for (int power = -36; power <= 24; power++)
    {
      long double k = powl (10, power / 4.0L), x = 2 * k;
      long double coasted = -expm1l (-x) / k;
      long double pushed = x < 1e-4L ? 2 * (1 - x / 3) : (2 - coasted) / k;
      g_autoptr (MfSim) sim =
          start_level ("'nodes':[{'id':'z'," ONCE ",'spawn':{'speed':1,'acceleration':[1,0,0],'drag':%.17Lg}}]", k);
      MfShape shape = nth_shape_at (sim, 101, 0);

      g_assert_cmpfloat_with_epsilon (shape.position[2] / coasted, 1, 1e-6);
      g_assert_cmpfloat_with_epsilon (shape.position[0] / pushed, 1, 1e-6);
    }
}

static void
test_other_zones_keep_their_bits (void)
{
  const char *jet = "{'id':'z','type':'sphere_zone','rate':99,'spawn':{'direction':'random','speed':[1,9],'"
                    "acceleration':[0,-3,1],'angular_speed':50,"
                    "'oscillation':{'amplitude':1,'frequency':2},'satellites':{'count':2},'lifecycle':{'growing':0.3,'"
                    "adult':[0,2],'dying':1}}}";
  g_autoptr (MfSim) plain = start_level ("'nodes':[%s]", jet);
  g_autoptr (MfSim) rich =
      start_level ("'nodes':[%s,{'id':'y'," POINT ",'rate':99,'spawn':{'drag':3,'swirl':9,'wander':{'amplitude':1},'"
                   "orientation':'motion','over_life':{'size':[[0,2]]}}}]",
                   jet);
  g_autoptr (GArray) shapes = shapes_at (plain, 120);

  run_ticks (rich, 120);
  for (guint i = 0; i < shapes->len; i++)
    {
      MfShape same = get_shape (rich, mf_sim_find_shape (rich, shape_at (shapes, i)->key));

      g_assert_cmpmem (same.position, 10 * sizeof (float), shape_at (shapes, i)->position, 10 * sizeof (float));
    }
}

static void
test_wander_is_smooth_and_bounded_and_starts_at_0 (void)
{
  g_autoptr (MfSim) sim =
      start_level ("'nodes':[{'id':'z'," ONCE ",'spawn':{'wander':{'amplitude':0.5,'frequency':2}}}]");
  MfShape last = nth_shape_at (sim, 1, 0);
  float last_velocity[3], velocity[3], furthest = 0;

  assert_point (last.position, 0, 0, 0);
  mf_sim_get_motion (sim, last.id, last_velocity, NULL);
  for (int tick = 2; tick < 3000; tick++)
    {
      MfShape shape = nth_shape_at (sim, tick, 0);

      mf_sim_get_motion (sim, shape.id, velocity, NULL);
      for (int axis = 0; axis < 3; axis++)
        {
          furthest = MAX (furthest, fabsf (shape.position[axis]));
          assert_near (shape.position[axis] - last.position[axis], (velocity[axis] + last_velocity[axis]) / 100);
          last_velocity[axis] = velocity[axis];
        }
      last = shape;
    }
  g_assert_true (furthest > 0.4 && furthest <= 0.5);
}

static void
test_an_escaped_satellite_feels_nothing (void)
{
  g_autoptr (MfSim) sim = start_level (
      "'nodes':[{'id':'z'," ONCE
      ",'spawn':{'speed':3,'drag':2,'thrust':1,'swirl':50,'wander':{'amplitude':1},'satellites':{'count':1}}}]");
  MfShape before = nth_shape_at (sim, 9, 1), then = nth_shape_at (sim, 10, 1);

  mf_sim_kill (sim, then.focal);
  for (int axis = 0; axis < 3; axis++)
    assert_near (position_at (sim, 30)[axis], then.position[axis] + 20 * (then.position[axis] - before.position[axis]));
}

static void
test_no_value_in_bounds_gives_a_nan (void)
{
  const char *members[] = { "speed", "drag", "thrust", "radial", "swirl", "angle", "angular_speed" };
  const char *values[] = { "0", "1e-30", "1", "1e6" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int round = 0; round < 150; round++)
    {
      g_autoptr (GString) spawn = g_string_new (NULL);
      const char *size = round % 3 == 0 ? "1e9" : values[g_rand_int_range (random, 0, 3)];

      for (gsize i = 0; i < G_N_ELEMENTS (members); i++)
        g_string_append_printf (spawn, "'%s':%s,", members[i],
                                round % 5 == 0 && i != 1 ? "[-1e9,1e9]" : values[g_rand_int_range (random, 0, 4)]);

      g_autoptr (MfSim) sim =
          start_level ("'tick_rate':%d,'exact_emission':true,'nodes':[{'id':'z','type':'%s_zone','surface_only':true,'"
                       "spin':[9,0,0],'scale':[%s,0,%s],'waves':[{'count':9}],"
                       "'spawn':{%s'acceleration':[0,-%s,0],'direction':'outward','orientation':'motion','space':'zone'"
                       ",'wander':{'amplitude':%s,'frequency':%s},'satellites':{'count':1},"
                       "'over_life':{'size':[[0,0],[1e-300,%s]]}}},{'id':'b','type':'barrier','volume':'sphere','"
                       "position':[0,-2,0],'scale':[%s,1,1e9],'bounce':1,'friction':%s}]",
                       round % 2 ? 1 : 1000, round % 4 < 2 ? "sphere" : "cylinder", size, size, spawn->str, size, size,
                       size, size, size, round % 2 ? "0" : "0.999999999");
      g_autoptr (GArray) shapes = shapes_at (sim, 60);

      for (guint i = 0; i < shapes->len; i++)
        {
          const MfShape *shape = shape_at (shapes, i);

          g_assert_true (isfinite (distance_between (shape->position, ORIGIN)) && isfinite (shape->size));
          assert_near (hypot (distance_between (shape->rotation, ORIGIN), shape->rotation[3]), 1);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/forces/the-formula-agrees-with-integration", test_the_formula_agrees_with_integration);
  g_test_add_func ("/forces/drag-is-accurate-over-fifteen-decades", test_drag_is_accurate_over_fifteen_decades);
  g_test_add_func ("/forces/other-zones-keep-their-bits", test_other_zones_keep_their_bits);
  g_test_add_func ("/forces/wander-is-smooth-and-bounded-and-starts-at-0",
                   test_wander_is_smooth_and_bounded_and_starts_at_0);
  g_test_add_func ("/forces/an-escaped-satellite-feels-nothing", test_an_escaped_satellite_feels_nothing);
  g_test_add_func ("/forces/no-value-in-bounds-gives-a-nan", test_no_value_in_bounds_gives_a_nan);
  return g_test_run ();
}
