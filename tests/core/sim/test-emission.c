/* Round zones, and exact emission. */

#include "probes.h"

#define SHAPES 20000

typedef gboolean (*Test) (const float *point);

static void
assert_share (gboolean exact, const char *zone, Test test, double expected)
{
  g_autoptr (MfSim) sim =
      start_level ("'exact_emission':%s,'nodes':[{'id':'g','type':'group',%s,'waves':[{'count':%d}]}]}]",
                   exact ? "true" : "false", zone, SHAPES);
  double passed = 0;

  mf_sim_step (sim);

  const MfPoses *poses = mf_sim_get_poses (sim, 1);
  for (guint32 row = 0; row < poses->count; row++)
    passed += test ((const float[]){ poses->position[0][row], poses->position[1][row], poses->position[2][row] });
  g_assert_cmpfloat_with_epsilon (passed / SHAPES, expected, 1e-9 + 4 * sqrt (expected * (1 - expected) / SHAPES));
}

#define ZONE(type) "'children':[{'id':'z','type':'" type "_zone',"

static gboolean
is_within_2 (const float *point)
{
  return distance_between (point, ORIGIN) < 2;
}

static gboolean
is_within_3 (const float *point)
{
  return distance_between (point, ORIGIN) < 3;
}

static gboolean
is_near_the_middle_of_x (const float *point)
{
  return fabsf (point[0]) < 2;
}

static gboolean
is_at_an_end (const float *point)
{
  return fabsf (point[0]) == 5;
}

static void
test_round_zones_are_even_and_hollow (void)
{
  assert_share (FALSE, ZONE ("cylinder") "'scale':[4,0,4]", is_within_2, 0.25);
  assert_share (FALSE, ZONE ("cylinder") "'scale':[4,0,4],'inner_radius':0.5", is_within_2, 0);
  assert_share (FALSE, ZONE ("cylinder") "'scale':[4,0,4],'inner_radius':0.5", is_within_3, 5 / 12.0);
  assert_share (FALSE, ZONE ("cylinder") "'scale':[0,8,0]", is_within_2, 0.5);
  assert_share (FALSE, ZONE ("cylinder") "'scale':[3.001,1,3.001],'surface_only':true", is_within_3, 0);
  assert_share (FALSE, ZONE ("sphere") "'scale':[4,4,4],'inner_radius':0.5", is_within_2, 0);
  assert_share (FALSE, ZONE ("sphere") "'scale':[4,4,4],'inner_radius':0.5", is_within_3, 19 / 56.0);
}

static void
test_a_flattened_zone_is_even (void)
{
  assert_share (FALSE, ZONE ("sphere") "'scale':[4,0,4]", is_within_2, 1 - pow (0.75, 1.5));
  assert_share (TRUE, ZONE ("sphere") "'scale':[4,0,4]", is_within_2, 0.25);
  assert_share (TRUE, ZONE ("sphere") "'scale':[4,0,4],'surface_only':true", is_within_2, 0.25);
  assert_share (TRUE, "'scale':[4,0,4]," ZONE ("sphere") "'rotation':[20,30,40]", is_within_2, 0.25);
  assert_share (TRUE, ZONE ("sphere") "'scale':[0,0,4]", is_within_2, 0.5);
  assert_share (TRUE, ZONE ("cylinder") "'scale':[4,1,0]", is_near_the_middle_of_x, 0.5);
  assert_share (TRUE, ZONE ("box") "'scale':[10,0,1],'surface_only':true", is_near_the_middle_of_x, 0.4);
  assert_share (TRUE, ZONE ("box") "'scale':[10,0,0],'surface_only':true", is_near_the_middle_of_x, 0.4);
}

/* Of the length of an ellipse with the half axes 4 and 1, or of the area that it sweeps round X. */
static double
share_of_middle (gboolean swept)
{
  double middle = 0, whole = 0;

  for (int i = 0; i < 10000; i++)
    {
      double angle = G_PI * (i + 0.5) / 10000;
      double piece = hypot (4 * sin (angle), cos (angle)) * (swept ? sin (angle) : 1);

      whole += piece;
      middle += fabs (cos (angle)) < 0.5 ? piece : 0;
    }
  return middle / whole;
}

static void
test_a_stretched_surface_is_even (void)
{
  assert_share (FALSE, ZONE ("box") "'scale':[10,1,1],'surface_only':true", is_at_an_end, 1 / 3.0);
  assert_share (TRUE, ZONE ("box") "'scale':[10,1,1],'surface_only':true", is_at_an_end, 2 / 42.0);
  assert_share (TRUE, ZONE ("sphere") "'scale':[4,1,1],'surface_only':true", is_near_the_middle_of_x,
                share_of_middle (TRUE));
  assert_share (TRUE, ZONE ("cylinder") "'scale':[4,2,1],'surface_only':true", is_near_the_middle_of_x,
                share_of_middle (FALSE));
  assert_share (TRUE, ZONE ("cylinder") "'scale':[4,0,1],'inner_radius':1", is_near_the_middle_of_x,
                share_of_middle (FALSE));
}

static void
test_a_moving_zone_leaves_an_even_trail (void)
{
  g_autoptr (MfSim) sim =
      start_level ("'exact_emission':true,'nodes':[{'id':'z'," POINT ",'rate':500,'use':{'on':[{'time':0}],"
                   "'start':[{'movement':{'by':[10,0,0],'duration':0.2,'easing':'linear'}}]}}]");
  g_autoptr (GArray) shapes = shapes_at (sim, 11);

  for (guint i = 1; i <= 100; i++)
    assert_point (shape_at (shapes, 9 + i)->position, 0.1 * i, 0, 0);
}

static void
test_a_spinning_zone_does_too (void)
{
  g_autoptr (MfSim) sim = start_level (
      "'exact_emission':true,'nodes':[{'id':'g','type':'group','spin':[0,500,0],'children':[{'id':'z'," POINT
      ",'position':[0,0,2],'rate':500}]}]");
  g_autoptr (GArray) shapes = shapes_at (sim, 10);

  for (guint i = 1; i <= 100; i++)
    assert_point (shape_at (shapes, i - 1)->position, 2 * sin (i * G_PI / 180), 0, 2 * cos (i * G_PI / 180));
}

/* Where the point a metre ahead of the jet, or above it, is put by the matrices. */
static void
test_a_mirrored_jet_shoots_the_mirrored_way (void)
{
  for (int signs = 0; signs < 128; signs++)
    {
      int sign[7];

      for (int bit = 0; bit < 7; bit++)
        sign[bit] = signs >> bit & 1 ? -1 : 1;

      g_autoptr (MfSim) sim =
          start_level ("'exact_emission':true,'nodes':[{'id':'g','type':'group','rotation':[10,20,30],'scale':[%d,%d,%"
                       "d],'children':[{'id':'z','type':'box_zone','position':[2,0,0],"
                       "'rotation':[40,90,5],'scale':[%de-9,%de-9,%de-9],'waves':[{'count':1}],'spawn':{'speed':1,'"
                       "direction':'%s'}}]}]",
                       sign[0], sign[1], sign[2], sign[3], sign[4], sign[5], sign[6] > 0 ? "forward" : "up");
      MfNodeState jet = mf_sim_get_node (sim, 1, 1);
      const float *ahead = &jet.matrix[sign[6] > 0 ? 8 : 4], *at = &jet.matrix[12];

      assert_point (position_at (sim, 51), at[0] + ahead[0] * 1e9, at[1] + ahead[1] * 1e9, at[2] + ahead[2] * 1e9);
    }
}

static void
test_a_cylinder_kills_within_its_wall_and_caps (void)
{
  g_autoptr (MfSim) sim = start_level ("'nodes':[{'id':'z','type':'box_zone','scale':[4,2,0],'position':[0,0,-9],'"
                                       "waves':[{'count':2000}],'spawn':{'speed':170}},"
                                       "{'id':'k','type':'kill_zone','volume':'cylinder'},{'id':'across','type':'kill_"
                                       "zone','volume':'cylinder','position':[0,0,20],'rotation':[90,0,0]}]");
  g_autoptr (GArray) shapes = shapes_at (sim, 1);

  run_ticks (sim, 20);
  for (guint i = 0; i < shapes->len; i++)
    {
      const float *at = shape_at (shapes, i)->position;

      g_assert_cmpint (is_alive (sim, shape_at (shapes, i)->id), ==,
                       (fabsf (at[0]) > 1 || fabsf (at[1]) > 0.5) && hypotf (at[0], at[1]) > 1);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/emission/round-zones-are-even-and-hollow", test_round_zones_are_even_and_hollow);
  g_test_add_func ("/emission/a-flattened-zone-is-even", test_a_flattened_zone_is_even);
  g_test_add_func ("/emission/a-stretched-surface-is-even", test_a_stretched_surface_is_even);
  g_test_add_func ("/emission/a-moving-zone-leaves-an-even-trail", test_a_moving_zone_leaves_an_even_trail);
  g_test_add_func ("/emission/a-spinning-zone-does-too", test_a_spinning_zone_does_too);
  g_test_add_func ("/emission/a-mirrored-jet-shoots-the-mirrored-way", test_a_mirrored_jet_shoots_the_mirrored_way);
  g_test_add_func ("/emission/a-cylinder-kills-within-its-wall-and-caps",
                   test_a_cylinder_kills_within_its_wall_and_caps);
  return g_test_run ();
}
