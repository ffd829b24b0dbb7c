/* The exact tests of points and paths against a volume. */

#include "sim/volumes/geometry.h"

#include <math.h>

/* Positions are floats. A volume is grown by a few of their last bits, so that a point meant to be on its boundary is
 * inside, and by a nanometre, so that the kernels' floats can hold its inverse. */
#define RELATIVE_MARGIN 0x1p-22
#define SMALLEST_MARGIN 1e-9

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

/* No coordinate of a point of the volume is larger. */
static double
magnitude_of (const MfMatrix *matrix)
{
  double magnitude = 0;

  for (int axis = 0; axis < 3; axis++)
    magnitude = MAX (magnitude, fabs (matrix->row[axis][3]) + sqrt (mf_dot (matrix->row[axis], matrix->row[axis])));
  return magnitude;
}

/* Moves the surface out along each of the volume's own axes, in the inverse and in the matrix that is returned. */
static MfMatrix
add_margin (MfGeometry *geometry)
{
  double margin = RELATIVE_MARGIN * magnitude_of (&geometry->matrix) + SMALLEST_MARGIN;
  double half = geometry->kind == MF_VOLUME_SPHERE ? 1 : 0.5;
  MfMatrix grown = geometry->matrix;

  for (int axis = 0; axis < 3; axis++)
    {
      double factor = 1 + margin * sqrt (mf_dot (geometry->inverse[axis], geometry->inverse[axis])) / half;

      for (int other = 0; other < 3; other++)
        {
          geometry->inverse[axis][other] /= factor;
          grown.row[other][axis] *= factor;
        }
    }
  return grown;
}

static void
compute_bounds (MfGeometry *geometry, MfMatrix matrix)
{
  MfBounds *bounds = &geometry->bounds;
  bool is_ball = geometry->kind == MF_VOLUME_SPHERE;
  double stretch = largest_stretch (geometry->inverse[0], geometry->inverse[1], geometry->inverse[2]);
  double ball_radius = largest_stretch (matrix.row[0], matrix.row[1], matrix.row[2]);
  double extent[3];

  for (int axis = 0; axis < 3; axis++)
    {
      const double *row = matrix.row[axis];
      const double *inverse = geometry->inverse[axis];
      double per_metre = MAX (is_ball ? stretch : sqrt (mf_dot (inverse, inverse)), 1e-20);

      extent[axis] = is_ball ? sqrt (mf_dot (row, row)) : (fabs (row[0]) + fabs (row[1]) + fabs (row[2])) / 2;

      bounds->centre[axis] = (float) row[3];
      bounds->per_metre[axis] = (float) per_metre;
      bounds->metres[axis] = (float) (1 / per_metre);
      for (int column = 0; column < 3; column++)
        bounds->inverse[axis][column] = (float) inverse[column];
    }

  bounds->slack = (float) (2e-5 * magnitude_of (&matrix));
  bounds->radius = (float) (is_ball ? ball_radius : sqrt (mf_dot (extent, extent))) + bounds->slack;
  for (int axis = 0; axis < 3; axis++)
    bounds->extent[axis] = (float) extent[axis] + bounds->slack;
}

void
mf_geometry_set (MfGeometry *geometry, const MfMatrix *matrix, bool solid)
{
  geometry->matrix = *matrix;
  geometry->solid = solid && mf_matrix_invert (matrix, geometry->inverse);
  if (geometry->solid)
    compute_bounds (geometry, add_margin (geometry));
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

bool
mf_geometry_holds (const MfGeometry *geometry, const float *point)
{
  double local[3];

  if (!geometry->solid)
    return false;
  to_local (geometry, point, local);
  if (geometry->kind == MF_VOLUME_SPHERE)
    return mf_dot (local, local) <= 1;
  return fabs (local[0]) <= 0.5 && fabs (local[1]) <= 0.5 && fabs (local[2]) <= 0.5;
}

static bool
touches_ball (const double *from, const double *way)
{
  double toward = -mf_dot (from, way);
  double whole = mf_dot (way, way);
  double part = toward <= 0 ? 0 : toward >= whole ? 1 : toward / whole;
  const double nearest[3] = { from[0] + way[0] * part, from[1] + way[1] * part, from[2] + way[2] * part };

  return mf_dot (nearest, nearest) <= 1;
}

static bool
touches_box (const double *from, const double *way)
{
  double enter = 0;
  double leave = 1;

  for (int axis = 0; axis < 3; axis++)
    {
      if (way[axis] == 0)
        {
          if (fabs (from[axis]) > 0.5)
            return false;
          continue;
        }

      double a = (-0.5 - from[axis]) / way[axis];
      double b = (0.5 - from[axis]) / way[axis];
      enter = MAX (enter, MIN (a, b));
      leave = MIN (leave, MAX (a, b));
    }
  return enter <= leave;
}

bool
mf_geometry_touches (const MfGeometry *geometry, const float *from, const float *to)
{
  double start[3], way[3];

  if (!geometry->solid)
    return false;
  to_local (geometry, from, start);
  to_local (geometry, to, way);
  for (int axis = 0; axis < 3; axis++)
    way[axis] -= start[axis];
  return geometry->kind == MF_VOLUME_SPHERE ? touches_ball (start, way) : touches_box (start, way);
}
