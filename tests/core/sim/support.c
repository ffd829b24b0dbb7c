/* What the simulation's tests share. */

#include "support.h"

#include "random-levels.h"

MfSim *
start_level (const char *members, ...)
{
  g_autoptr (GError) error = NULL;
  va_list arguments;

  va_start (arguments, members);
  g_autofree char *body = g_strdup_vprintf (members, arguments);
  va_end (arguments);

  g_autofree char *text = g_strdelimit (g_strdup_printf ("{'format':'mayfly-level','version':1,%s}", body), "'", '"');
  g_autoptr (MfLevel) level = mf_level_load_data (text, strlen (text), NULL, &error);
  g_assert_no_error (error);
  return mf_sim_new (level, NULL);
}

MfSim *
start_point (const char *spawn, ...)
{
  va_list arguments;

  va_start (arguments, spawn);
  g_autofree char *settings = g_strdup_vprintf (spawn, arguments);
  va_end (arguments);
  return start_level ("'nodes':[{'id':'z'," POINT ",'spawn':{%s}}]", settings);
}

int
find_node (const MfSim *sim, const char *id)
{
  int node = mf_level_find_node (mf_sim_get_level (sim), id);

  g_assert_cmpint (node, !=, MF_NO_NODE);
  return node;
}

MfShapeId
spawn_from (MfSim *sim, const char *id)
{
  return mf_sim_spawn (sim, find_node (sim, id));
}

void
run_ticks (MfSim *sim, int ticks)
{
  mf_sim_run_to (sim, mf_sim_get_tick (sim) + ticks);
}

gboolean
is_alive (const MfSim *sim, MfShapeId id)
{
  return mf_sim_get_shape (sim, id, NULL);
}

MfShape
get_shape (const MfSim *sim, MfShapeId id)
{
  MfShape shape;

  g_assert_true (mf_sim_get_shape (sim, id, &shape));
  return shape;
}

GArray *
get_shapes (const MfSim *sim)
{
  g_autoptr (GArray) ids = mf_sim_list_shapes (sim);
  GArray *shapes = g_array_new (FALSE, FALSE, sizeof (MfShape));

  for (guint i = 0; i < ids->len; i++)
    {
      MfShape shape = get_shape (sim, g_array_index (ids, MfShapeId, i));

      g_array_append_val (shapes, shape);
    }
  return shapes;
}

char *
list_zones (const MfSim *sim)
{
  g_autoptr (GArray) shapes = get_shapes (sim);
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < shapes->len; i++)
    g_string_append_printf (list, "%s%s", i > 0 ? " " : "",
                            mf_level_get_node_id (mf_sim_get_level (sim), shape_at (shapes, i)->zone));
  return g_string_free (list, FALSE);
}

double
distance_between (const float *a, const float *b)
{
  return sqrt (pow ((double) a[0] - b[0], 2) + pow ((double) a[1] - b[1], 2) + pow ((double) a[2] - b[2], 2));
}

double
smooth (double s)
{
  return 3 * s * s - 2 * s * s * s;
}

MfSim *
start_random_level (GRand *random)
{
  guint32 choices[] = { 0, g_rand_int (random), ALL_FEATURES };
  g_autoptr (MfLevel) level = load_random_level (random, choices[g_rand_int_range (random, 0, G_N_ELEMENTS (choices))]);

  return mf_sim_new (level, NULL);
}
