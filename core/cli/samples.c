/* What `simulate` prints. None of it is translated: programs read it. */

#include "cli/samples.h"

#include <mayfly/mayfly-tools.h>
#include <mayfly/tools/document.h>
#include <stdio.h>

#define BUFFER_SIZE 65536

static const char *const phase_names[] = { "growing", "adult", "dying" };
static const char *const state_names[] = { "none", "start", "success", "failure", "end" };

static void
flush (GString *out)
{
  (void) fwrite (out->str, 1, out->len, stdout);
  g_string_truncate (out, 0);
}

static void
append_text (GString *out, const char *before, const char *text)
{
  g_string_append (out, before);
  mf_append_json_text (out, text);
}

/* Nine digits read back as the same float. */
static void
append_float (GString *out, const char *before, float number)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (out, before);
  g_string_append (out, g_ascii_formatd (buffer, sizeof buffer, "%.9g", number + 0.0));
}

static void
append_floats (GString *out, const char *before, const float *numbers, int count)
{
  g_string_append (out, before);
  for (int i = 0; i < count; i++)
    append_float (out, i == 0 ? "[" : ",", numbers[i]);
  g_string_append_c (out, ']');
}

static void
append_hex (GString *out, const char *before, guint64 bits)
{
  g_string_append_printf (out, "%s\"%016" G_GINT64_MODIFIER "x\"", before, bits);
}

/* A shape's printed id is its key, which also survives edits to the level. */
static void
append_shape (GString *out, const MfSim *sim, MfShapeId id)
{
  const MfLevel *level = mf_sim_get_level (sim);
  char age[MF_NUMBER_SIZE];
  MfShape shape, focal;
  float velocity[3], color[3], progress;

  mf_sim_get_shape (sim, id, &shape);
  mf_sim_get_motion (sim, id, velocity, &progress);
  mf_sim_get_exact_color (sim, id, color);
  append_hex (out, "{\"id\":", shape.key);
  append_text (out, ",\"zone\":", mf_level_get_node_id (level, shape.zone));
  if (mf_sim_get_shape (sim, shape.focal, &focal))
    append_hex (out, ",\"focal\":", focal.key);
  else
    g_string_append (out, ",\"focal\":null");
  append_text (out, ",\"shape\":", mf_level_get_shape_name (level, shape.shape));
  append_text (out, ",\"phase\":", phase_names[shape.phase]);
  g_string_append (out, ",\"age\":");
  g_string_append (out, mf_format_number (age, shape.age));
  append_floats (out, ",\"position\":", shape.position, 3);
  append_floats (out, ",\"rotation\":", shape.rotation, 4);
  append_float (out, ",\"size\":", shape.size);
  append_float (out, ",\"full_size\":", shape.full_size);
  append_float (out, ",\"opacity\":", shape.opacity);
  append_float (out, ",\"progress\":", progress);
  append_floats (out, ",\"velocity\":", velocity, 3);
  append_floats (out, ",\"color\":", color, 3);
  g_string_append_c (out, '}');
}

static void
append_shapes (GString *out, const MfSim *sim)
{
  g_autoptr (GArray) ids = mf_sim_list_shapes (sim);

  g_string_append (out, ",\"shapes\":[");
  for (guint i = 0; i < ids->len; i++)
    {
      if (i > 0)
        g_string_append_c (out, ',');
      append_shape (out, sim, g_array_index (ids, MfShapeId, i));
      if (out->len > BUFFER_SIZE)
        flush (out);
    }
  g_string_append_c (out, ']');
}

static void
append_nodes (GString *out, MfSim *sim)
{
  const MfLevel *level = mf_sim_get_level (sim);

  g_string_append (out, ",\"nodes\":{");
  for (int node = 0; node < mf_level_get_node_count (level); node++)
    {
      MfNodeState state = mf_sim_get_node (sim, node, 1);

      append_text (out, node > 0 ? "," : "", mf_level_get_node_id (level, node));
      append_floats (out, ":{\"position\":", &state.matrix[12], 3);
      g_string_append_printf (out, ",\"enabled\":%s,\"state\":\"%s\"", state.enabled ? "true" : "false",
                              state_names[state.state]);
      if (mf_level_get_definition (level)->nodes[node].spawn != NULL)
        g_string_append_printf (out, ",\"population\":%u", mf_sim_get_population (sim, node));
      g_string_append_c (out, '}');
    }
  g_string_append_c (out, '}');
}

static const char *
format_time (char buffer[MF_NUMBER_SIZE], const MfSim *sim)
{
  return mf_format_number (buffer, (double) mf_sim_get_tick (sim) / mf_level_get_tick_rate (mf_sim_get_level (sim)));
}

#define U64 "%" G_GUINT64_FORMAT

void
mf_print_json_sample (MfSim *sim, gboolean with_shapes, gboolean with_nodes)
{
  g_autoptr (GString) out = g_string_new (NULL);
  MfCounts counts = mf_sim_get_counts (sim);
  char time[MF_NUMBER_SIZE];

  g_string_append_printf (out, "{\"tick\":%" G_GINT64_FORMAT ",\"time\":%s", mf_sim_get_tick (sim),
                          format_time (time, sim));
  g_string_append_printf (out, ",\"population\":%u,\"growing\":%u,\"adult\":%u,\"dying\":%u,\"spawned\":" U64,
                          counts.population, counts.growing, counts.adult, counts.dying, counts.spawned);
  g_string_append_printf (out, ",\"died\":{\"age\":" U64 ",\"limit\":" U64 ",\"zone\":" U64 ",\"destroyed\":" U64 "}",
                          counts.died[MF_CAUSE_AGE], counts.died[MF_CAUSE_LIMIT], counts.died[MF_CAUSE_ZONE],
                          counts.died[MF_CAUSE_DESTROYED]);
  if (counts.dropped > 0)
    g_string_append_printf (out, ",\"dropped\":" U64, counts.dropped);
  append_hex (out, ",\"hash\":", mf_sim_get_hash (sim));
  if (with_shapes)
    append_shapes (out, sim);
  if (with_nodes)
    append_nodes (out, sim);
  g_string_append (out, "}\n");
  flush (out);
}

void
mf_print_csv_header (void)
{
  printf ("tick,time,population,growing,adult,dying,spawned,died_age,died_limit,died_zone,died_destroyed\n");
}

void
mf_print_csv_sample (MfSim *sim)
{
  MfCounts counts = mf_sim_get_counts (sim);
  char time[MF_NUMBER_SIZE];

  printf ("%" G_GINT64_FORMAT ",%s,%u,%u,%u,%u," U64, mf_sim_get_tick (sim), format_time (time, sim), counts.population,
          counts.growing, counts.adult, counts.dying, counts.spawned);
  for (gsize cause = 0; cause < G_N_ELEMENTS (counts.died); cause++)
    printf ("," U64, counts.died[cause]);
  printf ("\n");
}

void
mf_print_event (const MfLevel *level, const MfEvent *event)
{
  g_autoptr (GString) out = g_string_new (NULL);
  const char *kind = event->kind == MF_EVENT_STATE   ? "state"
                     : event->kind == MF_EVENT_SOUND ? "sound"
                     : event->kind == MF_EVENT_EMIT  ? "emit"
                                                     : "animation";

  g_string_append_printf (out, "{\"tick\":%" G_GINT64_FORMAT ",\"event\":\"%s\"", event->tick, kind);
  append_text (out, ",\"node\":", mf_level_get_node_id (level, event->node));
  if (event->kind == MF_EVENT_STATE)
    append_text (out, ",\"state\":", state_names[event->state]);
  else
    append_text (out, event->kind == MF_EVENT_SOUND ? ",\"file\":" : ",\"name\":", event->name);
  g_string_append (out, "}\n");
  flush (out);
}
