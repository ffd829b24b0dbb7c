/* The exact tests of points and paths against a volume. */

#include "sim/volumes/geometry.h"

#include <math.h>

/* Positions are floats. A volume is grown by a few of their last bits, so that a point meant to be on its boundary is
 * inside, and by a nanometre, so that the kernels' floats can hold its inverse. */
#define RELATIVE_MARGIN 0x1p-22
#define SMALLEST_MARGIN 1e-9

MfVolumeKind
mf_geometry_kind_of (const MfNodeDefinition *node)
{
  switch (node->type)
    {
    case MF_NODE_SPHERE_ZONE:
      return MF_VOLUME_SPHERE;
    case MF_NODE_CYLINDER_ZONE:
      return MF_VOLUME_CYLINDER;
    case MF_NODE_KILL_ZONE:
    case MF_NODE_LIFE_ZONE:
    case MF_NODE_BARRIER:
      return node->volume;
    case MF_NODE_BOX_ZONE:
    case MF_NODE_PROP:
    case MF_NODE_GROUP:
    case MF_NODE_INSTANCE:
    case MF_NODE_COMPOSITE_ZONE:
    case MF_NODE_ROUTE:
    case MF_N_NODE_TYPES:
      break;
    }
  return MF_VOLUME_BOX;
}

/* Gives the round coordinates of a vector, with 0 for the others. */
static void
keep_round (MfVolumeKind kind, const double *vector, double *round_part)
{
  for (int axis = 0; axis < 3; axis++)
    round_part[axis] = mf_geometry_is_round (kind, axis) ? vector[axis] : 0;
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

/* The rounding of a point of the volume across one of its faces, and no more than leaves half of the volume. */
static double
find_inset (const MfMatrix *matrix, const double *inverse_row, double half)
{
  double per_metre = sqrt (mf_dot (inverse_row, inverse_row));
  double rounding = 0;

  for (int axis = 0; axis < 3; axis++)
    rounding +=
        fabs (inverse_row[axis]) * (fabs (matrix->row[axis][3]) + sqrt (mf_dot (matrix->row[axis], matrix->row[axis])));
  return MIN (RELATIVE_MARGIN * rounding, half / 2) / per_metre;
}

/* Moves the surface out along each of the volume's own axes, in the inverse and in the matrix that is returned. */
static MfMatrix
add_margin (MfGeometry *geometry)
{
  double margin = RELATIVE_MARGIN * magnitude_of (&geometry->matrix) + SMALLEST_MARGIN;
  MfMatrix grown = geometry->matrix;

  for (int axis = 0; axis < 3; axis++)
    {
      double half = mf_geometry_is_round (geometry->kind, axis) ? 1 : 0.5;
      double inset = geometry->is_open ? find_inset (&geometry->matrix, geometry->inverse[axis], half) : 0;
      double factor = 1
                      + (geometry->is_open ? SMALLEST_MARGIN - inset : margin)
                            * sqrt (mf_dot (geometry->inverse[axis], geometry->inverse[axis])) / half;

      geometry->inset[axis] = inset;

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
  const double none[3] = { 0 };
  double stretch =
      mf_largest_stretch (geometry->inverse[0], is_ball ? geometry->inverse[1] : none, geometry->inverse[2]);
  double ball_radius = mf_largest_stretch (matrix.row[0], matrix.row[1], matrix.row[2]);
  double extent[3];

  for (int axis = 0; axis < 3; axis++)
    {
      const double *row = matrix.row[axis];
      const double *inverse = geometry->inverse[axis];
      double across[3];
      double per_metre =
          MAX (mf_geometry_is_round (geometry->kind, axis) ? stretch : sqrt (mf_dot (inverse, inverse)), 1e-20);

      keep_round (geometry->kind, row, across);
      extent[axis] = sqrt (mf_dot (across, across))
                     + (fabs (row[0] - across[0]) + fabs (row[1] - across[1]) + fabs (row[2] - across[2])) / 2;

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

static inline MF_ALWAYS_INLINE void
to_local (const MfGeometry *geometry, const double *point, double *local)
{
  double offset[3];

  for (int axis = 0; axis < 3; axis++)
    offset[axis] = point[axis] - geometry->matrix.row[axis][3];
  for (int axis = 0; axis < 3; axis++)
    local[axis] = mf_dot (geometry->inverse[axis], offset);
}

#define WIDEN(point) ((const double[]){ (point)[0], (point)[1], (point)[2] })

bool
mf_geometry_holds (const MfGeometry *geometry, const float *point)
{
  double local[3], across[3];

  if (!geometry->solid)
    return false;
  to_local (geometry, WIDEN (point), local);
  keep_round (geometry->kind, local, across);
  return mf_dot (across, across) <= 1 && fabs (local[0] - across[0]) <= 0.5 && fabs (local[1] - across[1]) <= 0.5
         && fabs (local[2] - across[2]) <= 0.5;
}

/* A straight way in a volume's own frame, and the parts of it that are left after clipping. */
typedef struct
{
  double from[3], way[3];
  double enter, leave;
  int slab; /* the axis through whose face it enters, or -1 */
} Line;

static inline MF_ALWAYS_INLINE Line
make_line (const MfGeometry *geometry, const double *from, const double *to)
{
  Line line = { .enter = 0, .leave = 1, .slab = -1 };

  to_local (geometry, from, line.from);
  to_local (geometry, to, line.way);
  for (int axis = 0; axis < 3; axis++)
    line.way[axis] -= line.from[axis];
  return line;
}

static inline MF_ALWAYS_INLINE bool
clip_to_slabs (MfVolumeKind kind, Line *line)
{
  for (int axis = 0; axis < 3; axis++)
    {
      if (mf_geometry_is_round (kind, axis) || (line->way[axis] == 0 && fabs (line->from[axis]) <= 0.5))
        continue;
      if (line->way[axis] == 0)
        return false;

      double a = (-0.5 - line->from[axis]) / line->way[axis];
      double b = (0.5 - line->from[axis]) / line->way[axis];
      line->slab = MIN (a, b) >= line->enter ? axis : line->slab;
      line->enter = MAX (line->enter, MIN (a, b));
      line->leave = MIN (line->leave, MAX (a, b));
    }
  return line->enter <= line->leave;
}

/* Whether what is left of the line comes within the radius. If so, it now enters no sooner than it does that. */
static inline MF_ALWAYS_INLINE bool
clip_to_round (MfVolumeKind kind, Line *line)
{
  double from[3], way[3], nearest[3], passing[3];

  keep_round (kind, line->from, from);
  keep_round (kind, line->way, way);

  double whole = mf_dot (way, way);
  double middle = whole > 0 ? -mf_dot (from, way) / whole : 0;
  for (int axis = 0; axis < 3; axis++)
    {
      nearest[axis] = from[axis] + way[axis] * CLAMP (middle, line->enter, line->leave);
      passing[axis] = from[axis] + way[axis] * middle;
    }
  if (mf_dot (nearest, nearest) > 1)
    return false;

  double enter = whole > 0 ? middle - sqrt (MAX (1 - mf_dot (passing, passing), 0) / whole) : -1;
  if (enter > line->enter)
    {
      line->enter = MIN (enter, line->leave);
      line->slab = -1;
    }
  return true;
}

static inline MF_ALWAYS_INLINE bool
clip (MfVolumeKind kind, Line *line)
{
  switch (kind)
    {
    case MF_VOLUME_SPHERE:
      return clip_to_round (MF_VOLUME_SPHERE, line);
    case MF_VOLUME_CYLINDER:
      return clip_to_slabs (MF_VOLUME_CYLINDER, line) && clip_to_round (MF_VOLUME_CYLINDER, line);
    case MF_VOLUME_BOX:
    case MF_N_VOLUME_KINDS:
      break;
    }
  return clip_to_slabs (MF_VOLUME_BOX, line);
}

bool
mf_geometry_touches (const MfGeometry *geometry, const float *from, const float *to)
{
  if (!geometry->solid)
    return false;

  Line line = make_line (geometry, WIDEN (from), WIDEN (to));
  return clip (geometry->kind, &line);
}

bool
mf_geometry_enter (const MfGeometry *geometry, const double *from, const double *to, double *part, double *normal,
                   double *inset)
{
  if (!geometry->solid)
    return false;

  Line line = make_line (geometry, from, to);
  double point[3], outward[3] = { 0 };
  if (!clip (geometry->kind, &line))
    return false;

  for (int axis = 0; axis < 3; axis++)
    point[axis] = line.from[axis] + line.way[axis] * line.enter;
  if (line.slab >= 0)
    outward[line.slab] = line.way[line.slab] > 0 ? -1 : 1;
  else
    keep_round (geometry->kind, point, outward);

  const double (*inverse)[3] = geometry->inverse;
  for (int axis = 0; axis < 3; axis++)
    normal[axis] = outward[0] * inverse[0][axis] + outward[1] * inverse[1][axis] + outward[2] * inverse[2][axis];
  *inset = 0;
  for (int axis = 0; axis < 3; axis++)
    *inset += outward[axis] * outward[axis] * geometry->inset[axis];
  *part = line.enter;
  return mf_normalize (normal);
}
