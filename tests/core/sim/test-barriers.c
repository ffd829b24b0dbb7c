/* Bouncing, sliding and resting. */

#include "probes.h"

#include "random-levels.h"
#include "sim/sim.h"

#define FLOOR "{'id':'floor','type':'barrier','position':[0,-0.5,0],'scale':[10,1,10]"

static MfSim *
start_drop (const char *spawn, const char *floor)
{
  return start_level ("'nodes':[{'id':'z'," ONCE ",'position':[0,5,0],'spawn':{'acceleration':[0,-10,0]%s}}," FLOOR
                      "%s}]",
                      spawn, floor);
}

static void
test_speed_is_turned_round_and_slowed (void)
{
  g_autoptr (MfSim) sim = start_level ("'nodes':[{'id':'z'," ONCE
                                       ",'position':[0,0.93,0],'rotation':[45,0,0],'spawn':{'speed':%.17g}}," FLOOR
                                       ",'bounce':0.5,'friction':0.25}]",
                                       G_SQRT2);

  assert_point (position_at (sim, 101), 0, 0.5 * 1.07, 0.93 + 0.75 * 1.07);
}

static void
test_a_new_arc_starts_where_the_old_one_touched (void)
{
  g_autoptr (MfSim) sim = start_level (
      "'nodes':[{'id':'z'," ONCE ",'position':[0,2,0],'spawn':{'acceleration':[0,-10,0]}}," FLOOR ",'bounce':0.8}]");
  double fall = sqrt (0.4), second = 2 - fall - 1.6 * fall;

  assert_point (position_at (sim, 51), 0, 8 * fall * (1 - fall) - 5 * pow (1 - fall, 2), 0);
  assert_point (position_at (sim, 101), 0, 6.4 * fall * second - 5 * second * second, 0);
}

static void
test_bounces_die_out_and_it_rests (void)
{
  g_autoptr (MfSim) sim = start_drop (",'speed':1,'wander':{'amplitude':0.1},'offspring':[{'zone':'c','when':'hit'}]",
                                      ",'friction':0.3},{'id':'c'," POINT ",'position':[0,9,0]");
  guint hits = 0;

  mf_sim_set_events (sim, MF_EVENT_HIT);
  MfShape rested = nth_shape_at (sim, 400, 0);
  g_assert_true (rested.position[1] > 0 && rested.position[1] < 1e-5);
  g_assert_true (mf_bit_set_has (&sim->arcs.resting, 0));
  g_assert_cmpfloat (distance_between (position_at (sim, 2000), rested.position), ==, 0);

  /* It lands at 10 m/s, and halves that until it is what gravity adds in two ticks. */
  for (const MfEvent *event; (event = mf_sim_next_event (sim)) != NULL; hits++)
    assert_near (event->position[1], 0);
  g_assert_cmpuint (hits, ==, 5);
  g_assert_cmpuint (population_at (sim, 2000, "c"), ==, hits);
}

static void
test_it_slides_and_falls_off_the_edge (void)
{
  g_autoptr (MfSim) sim = start_drop (",'speed':1", ",'bounce':0");

  assert_point (position_at (sim, 201), 0, 0, 4);
  g_assert_cmpfloat_with_epsilon (position_at (sim, 301)[1], -5, 0.25);
}

static void
test_it_slides_down_a_slope_unless_friction_holds_it (void)
{
  g_autoptr (MfSim) slippery = start_drop ("", ",'bounce':0,'rotation':[30,0,0]");
  g_autoptr (MfSim) sticky = start_drop ("", ",'bounce':0,'friction':1,'rotation':[30,0,0]");
  float velocity[3];

  mf_sim_get_motion (slippery, nth_shape_at (slippery, 71, 0).id, velocity, NULL);
  assert_point (velocity, 0, -7 * 0.5, 7 * sqrt (0.75));
  assert_near (position_at (sticky, 500)[2], 0);
}

static void
test_it_follows_a_floor_that_changes (void)
{
  g_autoptr (MfSim) sim = start_drop ("", ",'bounce':0");

  assert_point (position_at (sim, 100), 0, 0, 0);
  mf_sim_move_node (sim, 1, (const double[]){ 0, 2.5, 0 }, NULL, NULL);
  assert_point (position_at (sim, 101), 0, 3, 0);
  assert_point (position_at (sim, 150), 0, 3, 0);
  mf_sim_move_node (sim, 1, (const double[]){ 0, -2.5, 0 }, NULL, NULL);
  assert_point (position_at (sim, 175), 0, 3 - 1.25, 0);
  assert_point (position_at (sim, 300), 0, -2, 0);
  mf_sim_set_enabled (sim, 1, FALSE);
  assert_point (position_at (sim, 350), 0, -7, 0);
}

static void
test_a_gate_holds_a_crowd_back (void)
{
  g_autoptr (MfSim) sim =
      start_level ("'nodes':[{'id':'z','type':'box_zone','rate':20,'position':[0,1,-4],'spawn':{'thrust':3,'"
                   "acceleration':[0,-10,0]}}," FLOOR "},"
                   "{'id':'gate','type':'barrier','position':[0,7,0],'scale':[10,10,0.001],'bounce':0,'use':{'on':[{'"
                   "time':0}],'start':[{'movement':{'by':[0,-4,0],'duration':0.5}},{'wait':5},{'enable':false}]}},"
                   "{'id':'k','type':'kill_zone','position':[0,0,1],'scale':[20,20,1]}]");

  g_assert_cmpuint (counts_at (sim, 275).died[MF_CAUSE_ZONE], ==, 0);
  assert_near (position_at (sim, 275)[2], -0.0005);
  g_assert_cmpuint (counts_at (sim, 310).died[MF_CAUSE_ZONE], >, 70);
}

static void
test_a_shape_born_on_the_surface_stands_on_it (void)
{
  for (int tilt = 0; tilt <= 20; tilt += 20)
    {
      g_autoptr (MfSim) sim =
          start_level ("'nodes':[{'id':'g','type':'group','position':[30,7,0],'rotation':[%d,0,%d],'children':[{'id':'"
                       "z','type':'box_zone','scale':[9,0,9],"
                       "'waves':[{'count':200}],'spawn':{'acceleration':[0,-10,0]}}," FLOOR ",'friction':1}]}]",
                       tilt, tilt);
      g_autoptr (GArray) born = shapes_at (sim, 1);

      run_ticks (sim, 50);
      for (guint i = 0; i < born->len; i++)
        g_assert_cmpfloat (
            distance_between (get_shape (sim, shape_at (born, i)->id).position, shape_at (born, i)->position), <, 1e-3);
    }
}

static void
test_some_shapes_pass (void)
{
  g_autoptr (MfSim) inside =
      start_level ("'nodes':[{'id':'z'," ONCE ",'spawn':{'speed':1}},{'id':'b','type':'barrier'}]");
  g_autoptr (MfSim) other_layer = start_drop ("", ",'layers':[1]");

  assert_point (position_at (inside, 101), 0, 0, 2);
  assert_point (position_at (other_layer, 101), 0, -15, 0);
}

/* Four thin walls that lean together, with sharp corners, and a ball and a post between them. */
static void
test_nothing_leaves_a_closed_room (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int round = 0; round < (g_test_thorough () ? 400 : 16); round++)
    {
      g_autoptr (GString) walls = g_string_new (NULL);
      double bounce = round % 4 / 3.0, friction = round / 4 % 4 / 3.0;
      double speed = pow (10, g_rand_double_range (random, 0, 4));

      for (int wall = 0; wall < 4; wall++)
        g_string_append_printf (walls,
                                ",{'id':'g%d','type':'group','rotation':[%d,%d,0],'children':[{'id':'w%d','type':'"
                                "barrier','position':[0,0,2],'scale':[90,90,1e-4],'bounce':%g,'friction':%g}]}",
                                wall, wall == 3 ? -90 : 20, wall * 120, wall, bounce, friction);

      g_autoptr (MfSim) sim = start_level (
          "'seed':%d,'nodes':[{'id':'z'," POINT ",'waves':[{'count':40}],'spawn':{'direction':'random','speed':[0,%g],'"
          "acceleration':[1,-10,0],'drag':[0,%d],'swirl':%d}}%s,"
          "{'id':'ball','type':'barrier','volume':'sphere','position':[0,-2,0],'scale':[0.7,1,0.7]},{'id':'post','type'"
          ":'barrier','volume':'cylinder','position':[1,0,0],'scale':[0.3,9,0.3]}]",
          round, speed, round % 2, round % 3 * 50, walls->str);
      for (int tick = 1; tick < 200; tick++)
        {
          g_autoptr (GArray) shapes = shapes_at (sim, tick);

          for (guint i = 0; i < shapes->len; i++)
            {
              const float *at = shape_at (shapes, i)->position;

              for (int wall = 0; wall < 4; wall++)
                {
                  const float *out = &mf_sim_get_node (sim, 1 + 2 * wall, 1).matrix[8];

                  g_assert_cmpfloat (at[0] * out[0] + at[1] * out[1] + at[2] * out[2], <, 2);
                }
              g_assert_cmpfloat (hypot (hypotf (at[0], at[2]) / 0.7, at[1] + 2.0), >, 1);
              g_assert_true (fabsf (at[1]) > 4.5 || hypot (at[0] - 1.0, at[2]) > 0.3);
            }
        }
    }
}

/* The plain path has every shape dealt with in every tick. Gives the number of hits. */
static guint
assert_same_as_suspecting_all (MfSim *quick, guint32 seed, int ticks)
{
  g_autoptr (MfSim) plain = mf_sim_new (mf_sim_get_level (quick), NULL);
  guint hits = 0;

  quick->kernels = mf_kernels_get (seed % 4) ?: quick->kernels;
  mf_sim_set_events (quick, MF_EVENT_HIT);
  for (int tick = 0; tick < ticks && plain->barriers.volumes.all.count > 0; tick++)
    {
      for (guint32 slot = 0; slot < plain->population.records.count; slot++)
        if (mf_population_at (&plain->population, slot)->flags & MF_RECORD_ALIVE)
          mf_barriers_suspect (plain, slot);
      mf_sim_step (plain);
      mf_sim_step (quick);
    }
  g_assert_cmphex (mf_sim_get_hash (quick), ==, mf_sim_get_hash (plain));
  while (mf_sim_next_event (quick) != NULL)
    hits++;
  return hits;
}

static void
test_shortcuts_match_suspecting_every_shape (void)
{
  guint hits = 0;

  for (guint32 seed = 0; seed < (g_test_thorough () ? 1000 : 40); seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (MfLevel) level = load_random_level (random, ALL_FEATURES & ~MF_FEATURE_BIT (MF_FEATURE_OFFSPRING));
      g_autoptr (MfSim) quick = mf_sim_new (level, NULL);

      hits += assert_same_as_suspecting_all (quick, seed, 150);
    }
  g_assert_cmpuint (hits, >, 100);
}

/* Shapes bounce on a table, slide into things on it, fall off it and come to rest. */
static void
test_watched_arcs_match_suspecting_every_shape (void)
{
  static const char *const kinds[] = { "box", "cylinder", "sphere" };
  guint resting = 0;

  for (guint32 seed = 0; seed < (g_test_thorough () ? 2000 : 36); seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (MfSim) quick = start_level (
          "'seed':%u,'nodes':[{'id':'all','type':'group','position':[%d,%d,0],'children':[{'id':'z','type':'box_zone',"
          "'position':[0,2,0],'waves':[{'count':25}],'spawn':{'direction':'random','speed':[0,6],'acceleration':[%de-1,"
          "-10,"
          "0],'drag':[0,%d]}},{'id':'table','type':'barrier','volume':'%s','rotation':[0,%d,%d],'scale':[4,1,5],'"
          "bounce':%de-1,"
          "'friction':%de-2},{'id':'thing','type':'barrier','volume':'%s','position':[1,0.7,1]},{'id':'floor','type':"
          "'barrier','position':[0,-4,0],'scale':[30,1,30],'friction':0.3}]}]",
          seed, seed % 5 == 0 ? 5000 : 0, seed % 7 == 0 ? 300 : 0, g_rand_int_range (random, 0, 4) == 0 ? 5 : 0,
          g_rand_int_range (random, 0, 3), kinds[seed % 2], g_rand_int_range (random, 0, 90),
          g_rand_int_range (random, 0, 4) == 0 ? 5 : 0, g_rand_int_range (random, 0, 9),
          g_rand_int_range (random, 0, 40), kinds[seed % 3]);

      g_assert_cmpuint (assert_same_as_suspecting_all (quick, seed, 500), >=, 10);
      resting += mf_bit_set_next (&quick->arcs.resting, 0) >= 0;
    }
  g_assert_cmpuint (resting, >, 10);
}

static void
assert_run_matches_stepping (MfLevel *level, int ticks, guint32 events)
{
  g_autoptr (MfSim) quick = mf_sim_new (level, NULL);
  g_autoptr (MfSim) plain = mf_sim_new (level, NULL);

  mf_sim_set_events (quick, events);
  mf_sim_set_events (plain, events);
  for (int run = 0; run < 2; run++)
    {
      mf_sim_run_to (quick, mf_sim_get_tick (quick) + ticks);
      for (int tick = 0; tick < ticks; tick++)
        mf_sim_step (plain);
      g_assert_cmphex (mf_sim_get_hash (quick), ==, mf_sim_get_hash (plain));
    }
  for (const MfEvent *expected; (expected = mf_sim_next_event (plain)) != NULL;)
    {
      const MfEvent *event = mf_sim_next_event (quick);

      g_assert_nonnull (event);
      g_assert_cmpmem (event->position, sizeof event->position, expected->position, sizeof expected->position);
    }
}

/* Each thing that can notice a bounce is in turn the only one in the level. */
static void
test_a_long_run_matches_stepping (void)
{
  static const struct
  {
    const char *level, *spawn, *node;
    guint32 events;
  } witnesses[] = {
    { "", "", "" },
    { "", "", "", MF_EVENT_HIT },
    { "", "", "", MF_EVENT_GONE | MF_EVENT_POSITIONS },
    { "'destruction_rate':40,'destroy_duration':1.5,", "", "" },
    { "", ",'satellites':{'count':1},'drag':1", "" },
    { "", ",'offspring':[{'zone':'dust'}]", ",{'id':'dust','type':'box_zone'}" },
    { "", "", ",{'id':'pit','type':'kill_zone','position':[0,-3,0],'scale':[9,1,9]}" },
    { "", "", ",{'id':'pit','type':'kill_zone','position':[0,-3,0],'scale':[9,1,9],'layers':[1]}" },
  };

  for (guint32 seed = 0; seed < (g_test_thorough () ? 1000 : 40); seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (MfLevel) level = load_random_level (random, ALL_FEATURES & ~MF_FEATURE_BIT (MF_FEATURE_OFFSPRING));
      __auto_type witness = &witnesses[seed % G_N_ELEMENTS (witnesses)];
      g_autoptr (MfSim) hail = start_level (
          "%s'seed':%u,'exact_emission':true,'nodes':[{'id':'z','type':'box_zone','position':[0,1,0],'rate':100,'spawn'"
          ":{"
          "'direction':'random','speed':[0,9],'acceleration':[0,-10,0],'lifecycle':{'adult':[0.2,1.5],'dying':0.2}%s}},"
          "{'id':'floor','type':'barrier','scale':[30,1,30],'spin':[0,%d,0],'bounce':0.6}%s]",
          witness->level, seed, witness->spawn, seed % 3 == 0 ? 20 : 0, witness->node);

      assert_run_matches_stepping (level, 60, 0);
      assert_run_matches_stepping (mf_sim_get_level (hail), g_rand_int_range (random, 80, 160), witness->events);
    }
}

static void
count_sunken (MfSim *sim, int node, void *user_data)
{
  const MfPoses *poses = mf_sim_get_poses (sim, 1);

  *(int *) user_data = 0;
  for (guint32 i = 0; i < poses->count; i++)
    *(int *) user_data += poses->position[1][i] < 0;
}

static void
test_a_callback_in_a_long_run_sees_bounces (void)
{
  g_autoptr (MfSim) sim = start_level (
      "'nodes':[{'id':'z','type':'box_zone','position':[0,2,0],'rate':50,'spawn':{'acceleration':[0,-10,0],"
      "'lifecycle':{'adult':2}}},{'id':'floor','type':'barrier','scale':[30,1,30]}]");
  MfTrigger trigger = mf_trigger_default ();
  int sunken = -1;

  trigger.wait = 3;
  mf_sim_run_sequence (sim, 0, &trigger, 1, count_sunken, &sunken);
  mf_sim_run_to (sim, 500);
  g_assert_cmpint (sunken, ==, 0);
}

static void
test_a_stream_is_not_spaced_through_a_wall (void)
{
  g_autoptr (MfSim) sim = start_level ("'nodes':[{'id':'z'," POINT
                                       ",'rate':500,'spawn':{'speed':50,'satellites':{'count':1,'orbit_radius':0}}},"
                                       "{'id':'b','type':'barrier','position':[0,0,0.5],'scale':[5,5,0.1]}]");
  g_autoptr (GArray) shapes = shapes_at (sim, 10);

  g_assert_cmpuint (shapes->len, ==, 200);
  for (guint i = 0; i < shapes->len; i++)
    g_assert_cmpfloat (shape_at (shapes, i)->position[2], <, 0.4501);
}

static void
test_a_bounce_meets_the_volumes_on_its_way (void)
{
  g_autoptr (MfSim) sim =
      start_level ("'nodes':[{'id':'z','type':'box_zone','position':[0,5,0],'waves':[{'count':100}],'spawn':{'"
                   "acceleration':[0,-10,0],'offspring':[{'zone':'c'}]}}," FLOOR "},"
                   "{'id':'c'," POINT ",'layer':1,'position':[0,9,0]},{'id':'k','type':'kill_zone','scale':[10,0.04,10]"
                   ",'layers':[0],'use':{'on':[{'enter':'k','count':100}]}}]");
  g_autofree char *uses = list_uses (sim, "k", 58);
  g_autoptr (GArray) splashes = get_shapes (sim);

  g_assert_cmpuint (mf_sim_get_counts (sim).died[MF_CAUSE_ZONE], ==, 100);
  g_assert_true (uses[0] != '\0' && strchr (uses, ' ') == NULL);
  for (guint i = 0; i < splashes->len; i++)
    assert_near (shape_at (splashes, i)->position[1], 0.02);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/barriers/speed-is-turned-round-and-slowed", test_speed_is_turned_round_and_slowed);
  g_test_add_func ("/barriers/a-new-arc-starts-where-the-old-one-touched",
                   test_a_new_arc_starts_where_the_old_one_touched);
  g_test_add_func ("/barriers/bounces-die-out-and-it-rests", test_bounces_die_out_and_it_rests);
  g_test_add_func ("/barriers/it-slides-and-falls-off-the-edge", test_it_slides_and_falls_off_the_edge);
  g_test_add_func ("/barriers/it-slides-down-a-slope-unless-friction-holds-it",
                   test_it_slides_down_a_slope_unless_friction_holds_it);
  g_test_add_func ("/barriers/it-follows-a-floor-that-changes", test_it_follows_a_floor_that_changes);
  g_test_add_func ("/barriers/a-gate-holds-a-crowd-back", test_a_gate_holds_a_crowd_back);
  g_test_add_func ("/barriers/a-shape-born-on-the-surface-stands-on-it", test_a_shape_born_on_the_surface_stands_on_it);
  g_test_add_func ("/barriers/some-shapes-pass", test_some_shapes_pass);
  g_test_add_func ("/barriers/nothing-leaves-a-closed-room", test_nothing_leaves_a_closed_room);
  g_test_add_func ("/barriers/shortcuts-match-suspecting-every-shape", test_shortcuts_match_suspecting_every_shape);
  g_test_add_func ("/barriers/watched-arcs-match-suspecting-every-shape",
                   test_watched_arcs_match_suspecting_every_shape);
  g_test_add_func ("/barriers/a-stream-is-not-spaced-through-a-wall", test_a_stream_is_not_spaced_through_a_wall);
  g_test_add_func ("/barriers/a-bounce-meets-the-volumes-on-its-way", test_a_bounce_meets_the_volumes_on_its_way);
  g_test_add_func ("/barriers/a-long-run-matches-stepping", test_a_long_run_matches_stepping);
  g_test_add_func ("/barriers/a-callback-in-a-long-run-sees-bounces", test_a_callback_in_a_long_run_sees_bounces);
  return g_test_run ();
}
