/* Random spawns, kills and marks, inside and outside the update loop, against a naive list. */

#include "support.h"

#define TICKS 400

typedef struct
{
  MfShapeId id;
  gint64 birth_tick;
  gint64 gone_tick; /* 0 until it is dying */
  gboolean gone;
  gint64 updated_tick;

  /* Asked for in this tick's update. */
  gboolean kill_queued;
  int mark_queued; /* the first mark's ticks, or 0 */
} Entry;

/* Every shape that there has ever been, in order of birth. */
typedef struct
{
  GRand *random;
  GArray *entries;
  guint spawns_queued;
  guint next_update;
} Model;

#define entry_at(model, i) (&g_array_index ((model)->entries, Entry, (i)))

static void
add_newborn (Model *model, MfSim *sim, MfShapeId id)
{
  Entry entry = { .id = id, .birth_tick = mf_sim_get_tick (sim) };

  for (guint i = 0; i < model->entries->len; i++)
    g_assert_cmpuint (entry_at (model, i)->id, !=, id);
  g_array_append_val (model->entries, entry);
}

/* Mostly a recent shape, and now and then one that may be long gone. */
static Entry *
pick_entry (Model *model)
{
  int count = (int) model->entries->len;
  int oldest = g_rand_int_range (model->random, 0, 4) == 0 ? 0 : MAX (count - 40, 0);

  return entry_at (model, g_rand_int_range (model->random, oldest, count));
}

static void
act_at_random (Model *model, MfSim *sim, Entry *target, gboolean updating)
{
  int action = g_rand_int_range (model->random, 0, 3);
  int ticks = g_rand_int_range (model->random, 1, 30);

  if (action == 0)
    {
      g_assert_cmpint (mf_sim_kill (sim, target->id), ==, !target->gone);
      *(updating ? &target->kill_queued : &target->gone) = TRUE;
    }
  else if (action == 1)
    {
      gboolean starts = !target->gone && target->gone_tick == 0;

      g_assert_cmpint (mf_sim_start_dying (sim, target->id, ticks / 50.0), ==, starts);
      if (starts && !updating)
        target->gone_tick = mf_sim_get_tick (sim) + ticks;
      else if (starts && target->mark_queued == 0)
        target->mark_queued = ticks;
    }
  else if (updating)
    {
      g_assert_cmpuint (mf_sim_spawn (sim, 0), ==, MF_NO_SHAPE);
      model->spawns_queued++;
    }
  else
    add_newborn (model, sim, mf_sim_spawn (sim, 0));
}

static gboolean
update (MfSim *sim, MfShapeId shape, void *data, void *user_data)
{
  Model *model = user_data;

  while (entry_at (model, model->next_update)->gone)
    model->next_update++;

  /* Each shape once, in order of birth, whatever has been asked of it in this tick. */
  Entry *own = entry_at (model, model->next_update++);
  g_assert_cmpuint (own->id, ==, shape);
  own->updated_tick = mf_sim_get_tick (sim);

  if (g_rand_int_range (model->random, 0, 20) == 0)
    act_at_random (model, sim, g_rand_boolean (model->random) ? own : pick_entry (model), TRUE);
  return TRUE;
}

static void
step (Model *model, MfSim *sim)
{
  model->next_update = model->spawns_queued = 0;
  mf_sim_set_events (sim, MF_EVENT_BORN);
  mf_sim_step (sim);
  mf_sim_set_events (sim, 0);

  gint64 tick = mf_sim_get_tick (sim);
  for (guint i = 0; i < model->entries->len; i++)
    {
      Entry *entry = entry_at (model, i);

      g_assert_true (entry->gone || entry->updated_tick == tick);
      entry->gone |= entry->kill_queued || entry->gone_tick == tick;
      if (entry->mark_queued > 0)
        entry->gone_tick = tick + entry->mark_queued;
      entry->mark_queued = 0;
    }

  for (const MfEvent *event; (event = mf_sim_next_event (sim)) != NULL; model->spawns_queued--)
    add_newborn (model, sim, event->shape);
  g_assert_cmpuint (model->spawns_queued, ==, 0);
}

static void
compare (Model *model, MfSim *sim)
{
  const MfPoses *poses = mf_sim_get_poses (sim, 1);
  MfCounts counts = mf_sim_get_counts (sim);
  guint alive = 0, dying = 0;

  for (guint i = 0; i < model->entries->len; i++)
    {
      const Entry *entry = entry_at (model, i);
      guint rows = 0;

      g_assert_cmpint (is_alive (sim, entry->id), ==, !entry->gone);
      if (entry->gone)
        continue;
      alive++;
      dying += entry->gone_tick != 0;
      for (guint32 row = 0; row < poses->count; row++)
        rows += poses->id[row] == entry->id && (poses->phase[row] == MF_PHASE_DYING) == (entry->gone_tick != 0);
      g_assert_cmpuint (rows, ==, 1);
    }
  g_assert_cmpuint (poses->count, ==, alive);
  g_assert_cmpuint (counts.population, ==, alive);
  g_assert_cmpuint (counts.dying, ==, dying);
  g_assert_cmpuint (counts.spawned, ==, model->entries->len);
  g_assert_cmpuint (counts.died[MF_CAUSE_DESTROYED], ==, model->entries->len - alive);
}

static void
destroy_one (Model *model, MfSim *sim)
{
  MfShapeId picked = mf_sim_destroy_random (sim);

  for (guint i = 0; i < model->entries->len; i++)
    {
      Entry *entry = entry_at (model, i);
      gboolean candidate = !entry->gone && entry->gone_tick == 0;

      g_assert_true (picked == MF_NO_SHAPE ? !candidate : entry->id != picked || candidate);
      if (entry->id == picked)
        entry->gone_tick = mf_sim_get_tick (sim) + 10;
    }
}

static void
test_matches_a_naive_list (void)
{
  for (guint32 seed = 0; seed < 12; seed++)
    {
      g_autoptr (MfSim) sim = start_level ("'destroy_duration':0.2,'nodes':[{'id':'z'," POINT
                                           ",'spawn':{'lifecycle':{'growing':[0,0.3]}}}]");
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
      Model model = { random, entries };

      mf_sim_attach_to_zone (sim, 0, mf_sim_register_behaviour (sim, "meddle", 0, update, &model), NULL);
      for (int tick = 0; tick < TICKS; tick++)
        {
          for (int i = g_rand_int_range (random, 0, 3); i >= 0; i--)
            add_newborn (&model, sim, mf_sim_spawn (sim, 0));
          for (int i = g_rand_int_range (random, 0, 4); i > 0; i--)
            act_at_random (&model, sim, pick_entry (&model), FALSE);
          if (g_rand_boolean (random))
            destroy_one (&model, sim);
          step (&model, sim);
          if (g_rand_int_range (random, 0, 4) == 0)
            compare (&model, sim);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/population/matches-a-naive-list", test_matches_a_naive_list);
  return g_test_run ();
}
