/* Laying routes, and finding a distance along one. */

#include "sim/sim.h"

#include <math.h>

/* The straight pieces of a corner that turns right round. Gentler corners have fewer; the number is always even. */
#define MOST_PIECES 32

typedef struct
{
  MfMemory *scratch;
  MF_ARRAY (MfRoutePoint) points; /* whose offsets are still in world space */
} Laying;

static void
add_point (Laying *laying, const double *place)
{
  MfRoutePoint point = { .offset = { place[0], place[1], place[2] } };

  if (laying->points.count > 0)
    {
      MfRoutePoint *last = &laying->points.items[laying->points.count - 1];

      for (int axis = 0; axis < 3; axis++)
        point.heading[axis] = place[axis] - last->offset[axis];
      point.distance = last->distance + sqrt (mf_dot (point.heading, point.heading));
      if (point.distance == last->distance)
        return;
      mf_normalize (point.heading);
      memcpy (last->heading, point.heading, sizeof last->heading);
    }
  mf_array_add (laying->scratch, &laying->points, point);
}

/* Adds a quadratic Bézier curve round @corner, or a half of it: @from and @until count halves. */
static void
add_corner (Laying *laying, const double *before, const double *corner, const double *after, double rounding, int from,
            int until)
{
  double back[3], on[3];

  for (int axis = 0; axis < 3; axis++)
    {
      back[axis] = before[axis] - corner[axis];
      on[axis] = after[axis] - corner[axis];
    }

  double cut = MIN (rounding, sqrt (MIN (mf_dot (back, back), mf_dot (on, on))) / 2);
  mf_normalize (back);
  mf_normalize (on);

  int half = cut > 0 ? 1 + (int) ((MOST_PIECES / 2.0 - 1) * sqrt (MAX (1 + mf_dot (back, on), 0) / 2)) : 1;
  for (int piece = from * half; piece <= until * half; piece++)
    {
      double t = piece / (2.0 * half);
      double place[3];

      for (int axis = 0; axis < 3; axis++)
        place[axis] = corner[axis] + cut * ((1 - t) * (1 - t) * back[axis] + t * t * on[axis]);
      add_point (laying, place);
    }
}

/* A closed route starts in the middle of its first corner. */
static void
add_corners (Laying *laying, const MfRoutePoint *corners, uint32_t count, const MfNodeExtra *route)
{
  for (uint32_t i = 0; i < count + route->closed; i++)
    {
      const double *corner = corners[i % count].offset;

      if (!route->closed && (i == 0 || i == count - 1))
        add_point (laying, corner);
      else
        add_corner (laying, corners[(i + count - 1) % count].offset, corner, corners[(i + 1) % count].offset,
                    route->rounding, i == 0, i == count ? 1 : 2);
    }
}

static MfMatrix
find_rest_pose (const MfLevelDefinition *level, int node)
{
  const MfNodeDefinition *definition = &level->nodes[node];
  MfMatrix local =
      mf_matrix_compose (definition->position, mf_quaternion_from_angles (definition->rotation), definition->scale);

  if (definition->parent == MF_NO_NODE)
    return local;

  MfMatrix parent = find_rest_pose (level, definition->parent);
  return mf_matrix_multiply (&parent, &local);
}

/* Without those that repeat the one before. */
static Laying
list_corners (const MfLevelDefinition *level, int node, MfMemory *scratch)
{
  const MfPointList *points = &level->extras[node]->points;
  MfMatrix pose = find_rest_pose (level, node);
  Laying corners = { scratch };

  for (unsigned i = 0; i < MAX (points->count, 1); i++)
    {
      double place[3];

      for (int axis = 0; axis < 3; axis++)
        place[axis] = pose.row[axis][3] + (i < points->count ? mf_dot (pose.row[axis], points->items[i]) : 0);
      add_point (&corners, place);
    }

  if (level->extras[node]->closed && corners.points.count > 1)
    {
      const double *first = corners.points.items[0].offset;
      const double *last = corners.points.items[corners.points.count - 1].offset;

      corners.points.count -= first[0] == last[0] && first[1] == last[1] && first[2] == last[2];
    }
  return corners;
}

const MfRoute *
mf_routes_lay (MfSim *sim, int node)
{
  if (sim->definition->nodes[node].type != MF_NODE_ROUTE)
    return NULL;

  MfRoute *route = &sim->routes.by_node[node];
  if (route->count > 0)
    return route;

  MF_SCRATCH MfMemory scratch = { sim->memory.allocator };
  Laying corners = list_corners (sim->definition, node, &scratch);
  Laying line = { &scratch };
  if (corners.points.count > 0)
    add_corners (&line, corners.points.items, corners.points.count, sim->definition->extras[node]);

  route->points = mf_memory_new (&sim->memory, MfRoutePoint, line.points.count);
  route->drawn = mf_memory_take (&sim->memory, line.points.count, sizeof *route->drawn);
  sim->memory.exhausted |= scratch.exhausted;
  if (sim->memory.exhausted)
    return NULL;

  for (uint32_t i = 0; i < line.points.count; i++)
    {
      route->points[i] = line.points.items[i];
      for (int axis = 0; axis < 3; axis++)
        {
          route->drawn[i][axis] = (float) line.points.items[i].offset[axis];
          route->points[i].offset[axis] -= line.points.items[0].offset[axis];
        }
    }
  route->count = line.points.count;
  route->closed = sim->definition->extras[node]->closed;
  return route;
}

bool
mf_routes_init (MfSim *sim)
{
  if (!mf_sim_has (sim, MF_FEATURE_ROUTES))
    return true;

  sim->routes.by_node = mf_memory_new (&sim->memory, MfRoute, sim->definition->node_count);
  for (int zone = 0; zone < sim->definition->node_count && !sim->memory.exhausted; zone++)
    {
      const MfSpawnDefinition *spawn = sim->definition->nodes[zone].spawn;

      if (spawn != NULL && spawn->route != MF_NO_NODE)
        mf_routes_lay (sim, spawn->route);
    }
  return !sim->memory.exhausted;
}

bool
mf_route_follow (const MfRoute *route, double distance, float *offset, float *heading)
{
  double length = route->points[route->count - 1].distance;
  double wrapped = route->closed && length > 0 ? distance - floor (distance / length) * length : distance;
  double along = CLAMP (wrapped, 0, length);
  uint32_t next = mf_array_bisect (route, at, route->points[at].distance <= along);
  const MfRoutePoint *point = &route->points[next - 1];

  for (int axis = 0; axis < 3; axis++)
    {
      offset[axis] = (float) (point->offset[axis] + point->heading[axis] * (along - point->distance));
      heading[axis] = (float) point->heading[axis];
    }
  return route->closed || (distance >= 0 && distance < length);
}
