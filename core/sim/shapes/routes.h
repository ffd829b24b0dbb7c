/* Routes as shapes follow them: lines in the world, in the rest pose, with their corners cut. */

#pragma once

#include "base/array.h"

typedef struct
{
  double distance;
  double offset[3];  /* from the route's start */
  double heading[3]; /* of the piece that starts here; at the end, of the last piece */
} MfRoutePoint;

typedef struct
{
  MfRoutePoint *points;
  float (*drawn)[3]; /* the same in world space */
  uint32_t count;    /* 0 until it is laid */
  bool closed;
} MfRoute;

typedef struct
{
  MfRoute *by_node; /* NULL in a level without routes */
} MfRoutes;

/* Lays the routes that zones name. */
bool mf_routes_init (MfSim *sim);

/* NULL if @node is no route, or memory has run out. */
const MfRoute *mf_routes_lay (MfSim *sim, int node);

/* Gives route (distance) - route (0), and the direction there. Returns false if an open route holds the shape. */
bool mf_route_follow (const MfRoute *route, double distance, float *offset, float *heading);
