/* Times Mayfly and its peers on one level. */

#include "contestants.h"

#include <mayfly/tools/document.h>

#define TRIES 5

MfLevel *
load_workload (const char *name, double crowding)
{
  g_autofree char *path = g_strdup_printf ("%s/%s.level.json", BENCH_LEVELS, name);
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) root = mf_document_read (path, NULL, &error);

  g_assert_no_error (error);
  JsonObject *zone =
      json_array_get_object_element (json_object_get_array_member (json_node_get_object (root), "nodes"), 0);
  json_object_set_double_member (zone, "rate", json_object_get_double_member (zone, "rate") * crowding);

  g_autofree char *text = mf_document_print (root);
  MfLevel *level = mf_level_load_data (text, strlen (text), NULL, &error);
  g_assert_no_error (error);
  return level;
}

static Workload
describe_workload (const MfLevel *level)
{
  const MfLevelDefinition *definition = mf_level_get_definition (level);
  const MfNodeDefinition *zone = &definition->nodes[0];
  Workload workload = {
    .tick_rate = definition->tick_rate,
    .rate = zone->rate,
    .zone_radius = (float) zone->scale[0],
    .spawn = zone->spawn,
    .limit = definition->population_limit,
    .destroy_duration = (float) definition->destroy_duration,
    .zone_height = (float) zone->position[1],
  };

  if (zone->spawn->offspring.count > 0)
    {
      workload.splash = definition->nodes[zone->spawn->offspring.items[0].zone].spawn;
      workload.splash_count = (int) zone->spawn->offspring.items[0].count.max;
    }
  for (int i = 1; i < definition->node_count; i++)
    {
      const MfNodeDefinition *node = &definition->nodes[i];

      workload.hazard_spin += (float) (node->spin[1] * G_PI / 180);
      workload.bounce += (float) definition->extras[i]->bounce;
      workload.friction += (float) definition->extras[i]->friction;
      if (node->type != MF_NODE_KILL_ZONE || node->volume != MF_VOLUME_SPHERE)
        continue;
      g_assert_cmpint (workload.hazard_count, <, MOST_HAZARDS);
      workload.hazards[workload.hazard_count++] =
          (Vector){ (float) node->position[0], (float) node->position[1], (float) node->position[2] };
      workload.hazard_radius = (float) node->scale[0];
      workload.hazard_duration = (float) node->dying_duration;
    }
  return workload;
}

/* Mayfly or a peer, running. */
typedef struct
{
  const Peer *peer;
  Workload workload;
  void *world;
} Contestant;

static void
start (Contestant *contestant, const Peer *peer, MfLevel *level)
{
  contestant->peer = peer;
  if (peer != NULL)
    contestant->workload = describe_workload (level);
  contestant->world = peer != NULL ? peer->create (&contestant->workload) : mf_sim_new (level, NULL);
}

static void
run (Contestant *contestant, int ticks)
{
  if (contestant->peer == NULL)
    {
      mf_sim_run_to (contestant->world, mf_sim_get_tick (contestant->world) + ticks);
      mf_sim_get_poses (contestant->world, 1);
      return;
    }
  for (int tick = 1; tick <= ticks; tick++)
    contestant->peer->step (contestant->world, tick == ticks);
}

static MfCounts
finish (Contestant *contestant)
{
  const Peer *peer = contestant->peer;
  MfCounts counts = peer != NULL ? peer->count (contestant->world) : mf_sim_get_counts (contestant->world);

  if (peer != NULL)
    peer->destroy (contestant->world);
  else
    mf_sim_free (contestant->world);
  return counts;
}

Timing
time_frame (const Peer *peer, MfLevel *level, int frames)
{
  Timing timing = { G_MAXDOUBLE };
  Contestant contestant;

  start (&contestant, peer, level);
  run (&contestant, FRAME_SECONDS * mf_level_get_tick_rate (level));
  for (int i = 0; i < TRIES; i++)
    {
      double began = cpu_milliseconds ();

      for (int frame = 0; frame < frames; frame++)
        run (&contestant, 1);
      double took = (cpu_milliseconds () - began) / frames;
      timing.milliseconds = MIN (timing.milliseconds, took);
    }
  timing.counts = finish (&contestant);
  return timing;
}

Timing
time_seek (const Peer *peer, MfLevel *level)
{
  Contestant contestant;
  double began = cpu_milliseconds ();

  start (&contestant, peer, level);
  run (&contestant, SEEK_SECONDS * mf_level_get_tick_rate (level));
  double took = cpu_milliseconds () - began;
  return (Timing){ took, finish (&contestant) };
}
