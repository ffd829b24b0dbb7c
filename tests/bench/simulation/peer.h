/* The simulations that Mayfly is measured against. They step every shape in every tick, as a game would.
 *
 * They do the work of the benchmark levels and no more: one ball that spawns pairs of a focal shape and a satellite,
 * kill spheres that may circle the Y axis, and a population limit; or single shapes that fall to the ground. */

#pragma once

#include <mayfly/mayfly.h>
#include <mayfly/tools/definitions.h>

G_BEGIN_DECLS

#define MOST_HAZARDS 8

typedef struct
{
  float x, y, z;
} Vector;

typedef struct
{
  int tick_rate;
  double rate;
  float zone_radius;
  const MfSpawnDefinition *spawn;
  guint32 limit;
  float destroy_duration;

  int hazard_count;
  Vector hazards[MOST_HAZARDS];
  float hazard_radius;
  float hazard_duration;
  float hazard_spin; /* radians a second */

  float zone_height;
  float bounce, friction;
  const MfSpawnDefinition *splash; /* or NULL if they bounce */
  int splash_count;
} Workload;

typedef struct
{
  const char *name;
  void *(*create) (const Workload *workload);
  void (*destroy) (void *world);

  /* Without @poses it skips rotation and size, and positions too where no zone needs them. */
  void (*step) (void *world, gboolean poses);

  /* Sets `population` and `died`. */
  MfCounts (*count) (void *world);
} Peer;

extern const Peer plain_peer;
extern const Peer entt_peer;
extern const Peer vector_peer;
extern const Peer falling_peer;

G_END_DECLS
