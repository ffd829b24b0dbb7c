/* What the simulation's tests share. */

#include "support.h"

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

/* Each appends one draw, so that the order of draws is the same under every compiler. */

static void
add_number (GString *text, GRand *random, const char *before, double min, double max)
{
  g_string_append_printf (text, "%s%.3f", before, g_rand_double_range (random, min, max));
}

static void
add_vector (GString *text, GRand *random, const char *member, double min, double max)
{
  g_string_append_printf (text, ",'%s':", member);
  for (int axis = 0; axis < 3; axis++)
    add_number (text, random, axis == 0 ? "[" : ",", min, max);
  g_string_append_c (text, ']');
}

static void
add_choice (GString *text, GRand *random, const char *before, const char *choices)
{
  g_auto (GStrv) list = g_strsplit (choices, "|", -1);

  g_string_append_printf (text, "%s%s", before, list[g_rand_int_range (random, 0, (int) g_strv_length (list))]);
}

static void
add_transform (GString *text, GRand *random, double largest_scale)
{
  add_vector (text, random, "position", -4, 4);
  add_vector (text, random, "rotation", -180, 180);
  add_vector (text, random, "scale", 0.05, largest_scale);
  if (g_rand_int_range (random, 0, 4) == 0)
    add_vector (text, random, "spin", -90, 90);
}

static void
add_spawn (GString *text, GRand *random)
{
  const char *directions = "'forward'|'up'|'outward'|'random'";

  add_choice (text, random, ",'layer':", "0|1");
  add_choice (text, random, ",'spawn':{'direction':", directions);
  add_choice (text, random, ",'spread':", "0|30|180");
  add_choice (text, random, ",'speed':", "0|[-1,1]|[1,6]|[20,60]");
  add_choice (text, random, ",'acceleration':", "[0,0,0]|[0,0,0]|[0.2,0,0]|[0,-10,3]");
  add_choice (text, random, ",'angular_speed':", "0|100|[-90,90]");
  add_choice (text, random, ",'color':{'hue':[0.9,0.2],'uniform':", "true|false");
  add_choice (text, random, "},'oscillation':{'direction':", directions);
  add_choice (text, random, ",'amplitude':", "0|[0,2]");
  add_choice (text, random, ",'frequency':", "0.3|[0,3]|40");
  add_choice (text, random, "},'satellites':{'count':", "0|1|[-1,3]");
  add_choice (text, random, ",'orbit_radius':", "1|[0,3]");
  add_choice (text, random, ",'orbit_frequency':", "0.1|[-2,2]");
  add_choice (text, random, ",'uniform_lifecycles':", "true|false");
  add_choice (text, random, "},'lifecycle':{'growing':", "0|[0,1]");
  add_choice (text, random, ",'adult':", "0|[0,2]|[1,4]");
  add_choice (text, random, ",'dying':", "0|[0,1]|2");
  add_choice (text, random, ",'style':", "'scale'|'scale'|'fade'|'both'");
  g_string_append (text, "}}");
}

MfSim *
start_random_level (GRand *random)
{
  g_autoptr (GString) text = g_string_new (NULL);

  add_choice (text, random, "'tick_rate':", "10|50|50|144");
  add_choice (text, random, ",'population_limit':", "0|0|60");
  add_choice (text, random, ",'destroy_duration':", "0|0.5|5");
  add_choice (text, random, ",'destruction_rate':", "0|5");
  add_choice (text, random, ",'creation_rate':", "0|3.3");
  g_string_append (text, ",'nodes':[{'id':'mix','type':'composite_zone','members':['z0','z1','z1'],'rate':5");
  add_choice (text, random, ",'order':", "'random'|'sequential'");
  add_choice (text, random, ",'override':", "true|false");
  add_spawn (text, random);

  for (int i = 0; i < 2; i++)
    {
      g_string_append_printf (text, "},{'id':'z%d'", i);
      add_choice (text, random, ",'type':", "'sphere_zone'|'box_zone'");
      add_choice (text, random, ",'surface_only':", "true|false");
      add_number (text, random, ",'rate':", 5, 25);
      add_transform (text, random, 4);
      add_spawn (text, random);
    }

  g_string_append (text, "},{'id':'skew','type':'group','scale':[1.5,-1,0.7],'children':[");
  for (int i = 0; i < 4; i++)
    {
      g_string_append_printf (text, "%s{'id':'v%d'", i > 0 ? "}," : "", i);
      add_choice (text, random, ",'type':", "'kill_zone'|'kill_zone'|'life_zone'");
      add_choice (text, random, ",'volume':", "'box'|'sphere'");
      add_choice (text, random, ",'dying_duration':", "0|0.3|3");
      add_choice (text, random, ",'layers':", "[0,1]|[0,1]|[1]");
      add_transform (text, random, 6);
    }

  g_string_append (text, "}]},{'id':'gate','type':'prop'");
  add_transform (text, random, 3);
  g_string_append (text, "},{'id':'bell','type':'group','use':{'on':[{'enter':'gate'}]}}"
                         ",{'id':'lever','type':'group','use':{'on':[{'time':0.7,'every':1.3},{'population_above':50}],"
                         "'condition':{'chance':0.6},'start':[{'set_flag':'pulled','wait':0.2}],'success':[");
  add_choice (text, random, "",
              "{'target':'z0','spawn_count':5,'rate':12.5}|{'target':'z1','movement':{'by':[1,0,0],'duration':0.6}}"
              "|{'target':'v0','animation':{'rotate_by':[0,50,0],'scale_to':[3,1,2],'duration':0.5}}");
  add_choice (text, random, "],'failure':[",
              "{'destroy_count':3}|{'target':'v1','enable':false,'wait':0.3},{'target':'v1','enable':true}");
  g_string_append (text, "],'end':[{'clear_flag':'pulled','emit':'done'}]}}]");
  return start_level ("%s", text->str);
}
