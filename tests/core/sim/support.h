/* What the simulation's tests share. Levels are written with ' for ", and without `format` and `version`. */

#pragma once

#include <math.h>
#include <mayfly/mayfly-tools.h>

/* A zone that is a single point. */
#define POINT "'type':'box_zone','scale':[0,0,0]"

MfSim *start_level (const char *members, ...) G_GNUC_PRINTF (1, 2);

/* A point at the origin, which spawns with these settings only when asked. */
MfSim *start_point (const char *spawn, ...) G_GNUC_PRINTF (1, 2);

int find_node (const MfSim *sim, const char *id);
MfShapeId spawn_from (MfSim *sim, const char *id);
void run_ticks (MfSim *sim, int ticks);
gboolean is_alive (const MfSim *sim, MfShapeId id);
MfShape get_shape (const MfSim *sim, MfShapeId id);

/* Every MfShape, in order of birth. */
GArray *get_shapes (const MfSim *sim);
#define shape_at(shapes, i) (&g_array_index ((shapes), MfShape, (i)))

/* The ids of the zones of all shapes, in order of birth, with spaces between. */
char *list_zones (const MfSim *sim);

double distance_between (const float *a, const float *b);
double smooth (double s);

/* A random level with no features, some, or all. */
MfSim *start_random_level (GRand *random);

#define ORIGIN ((const float[]){ 0, 0, 0 })
#define assert_near(a, b) g_assert_cmpfloat_with_epsilon ((a), (b), 1e-4)
#define assert_point(point, x, y, z)                                                                                   \
  g_assert_cmpfloat (distance_between ((point), (const float[]){ (x), (y), (z) }), <, 1e-4)
