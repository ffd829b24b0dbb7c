/* The exact tests of points and paths against a volume. */

#include "sim/volumes/geometry.h"

#include <math.h>

/* Positions are floats. A hair of tolerance keeps a point that is meant to be on the boundary inside. */
#define BALL_RADIUS 1.000001
#define BOX_HALF_SIDE 0.5000005

/* Gershgorin's bound on how much the matrix of three rows stretches. It is exact if they are at right angles. */
static double
largest_stretch (const double *x, const double *y, const double *z)
{
  const double *rows[] = { x, y, z };
  double largest = 0;

  for (int i = 0; i < 3; i++)
    largest = MAX (largest, fabs (mf_dot (rows[i], x)) + fabs (mf_dot (rows[i], y)) + fabs (mf_dot (rows[i], z)));
  return sqrt (largest);
}

static void
compute_bounds (MfGeometry *geometry)
{
  MfBounds *bounds = &geometry->bounds;
  gboolean is_ball = geometry->kind == MF_VOLUME_SPHERE;
  double stretch = largest_stretch (geometry->inverse[0], geometry->inverse[1], geometry->inverse[2]);
  double ball_radius = largest_stretch (geometry->matrix.row[0], geometry->matrix.row[1], geometry->matrix.row[2]);
  double extent[3];
  double magnitude = 0;

  for (int axis = 0; axis < 3; axis++)
    {
      const double *row = geometry->matrix.row[axis];
      const double *inverse = geometry->inverse[axis];
      double per_metre = MAX (is_ball ? stretch : sqrt (mf_dot (inverse, inverse)), 1e-20);

      extent[axis] = is_ball ? sqrt (mf_dot (row, row)) : (fabs (row[0]) + fabs (row[1]) + fabs (row[2])) / 2;
      magnitude += fabs (row[3]) + extent[axis];
      bounds->centre[axis] = (float) row[3];
      bounds->per_metre[axis] = (float) per_metre;
      bounds->metres[axis] = (float) (1 / per_metre);
      for (int column = 0; column < 3; column++)
        bounds->inverse[axis][column] = (float) inverse[column];
    }

  bounds->slack = (float) (1e-5 * magnitude);
  bounds->radius = (float) (is_ball ? ball_radius : sqrt (mf_dot (extent, extent))) + bounds->slack;
  for (int axis = 0; axis < 3; axis++)
    bounds->extent[axis] = (float) extent[axis] + bounds->slack;
}

void
mf_geometry_set (MfGeometry *geometry, const MfMatrix *matrix, gboolean solid)
{
  geometry->matrix = *matrix;
  geometry->solid = solid && mf_matrix_invert (matrix, geometry->inverse);
  if (geometry->solid)
    compute_bounds (geometry);
}

static void
to_local (const MfGeometry *geometry, const float *point, double *local)
{
  double offset[3];

  for (int axis = 0; axis < 3; axis++)
    offset[axis] = point[axis] - geometry->matrix.row[axis][3];
  for (int axis = 0; axis < 3; axis++)
    local[axis] = mf_dot (geometry->inverse[axis], offset);
}

gboolean
mf_geometry_holds (const MfGeometry *geometry, const float *point)
{
  double local[3];

  if (!geometry->solid)
    return FALSE;
  to_local (geometry, point, local);
  if (geometry->kind == MF_VOLUME_SPHERE)
    return mf_dot (local, local) <= BALL_RADIUS * BALL_RADIUS;
  return fabs (local[0]) <= BOX_HALF_SIDE && fabs (local[1]) <= BOX_HALF_SIDE && fabs (local[2]) <= BOX_HALF_SIDE;
}

static gboolean
touches_ball (const double *from, const double *way)
{
  double toward = -mf_dot (from, way);
  double whole = mf_dot (way, way);
  double part = toward <= 0 ? 0 : toward >= whole ? 1 : toward / whole;
  const double nearest[3] = { from[0] + way[0] * part, from[1] + way[1] * part, from[2] + way[2] * part };

  return mf_dot (nearest, nearest) <= BALL_RADIUS * BALL_RADIUS;
}

static gboolean
touches_box (const double *from, const double *way)
{
  double enter = 0;
  double leave = 1;

  for (int axis = 0; axis < 3; axis++)
    {
      if (way[axis] == 0)
        {
          if (fabs (from[axis]) > BOX_HALF_SIDE)
            return FALSE;
          continue;
        }

      double a = (-BOX_HALF_SIDE - from[axis]) / way[axis];
      double b = (BOX_HALF_SIDE - from[axis]) / way[axis];
      enter = MAX (enter, MIN (a, b));
      leave = MIN (leave, MAX (a, b));
    }
  return enter <= leave;
}

gboolean
mf_geometry_touches (const MfGeometry *geometry, const float *from, const float *to)
{
  double start[3], way[3];

  if (!geometry->solid)
    return FALSE;
  to_local (geometry, from, start);
  to_local (geometry, to, way);
  for (int axis = 0; axis < 3; axis++)
    way[axis] -= start[axis];
  return geometry->kind == MF_VOLUME_SPHERE ? touches_ball (start, way) : touches_box (start, way);
}
