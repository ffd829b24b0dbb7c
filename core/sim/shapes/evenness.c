/* A stretched volume is still even inside. Its surface is not, and nor is a round one that is squashed flat. */

#include "sim/shapes/evenness.h"

#include <math.h>

/* Beside the square of the longest axis, an area below this is rounding. */
#define NO_AREA 1e-12

typedef struct
{
  double axis[3][3];
} Axes;

static double
length_of (const double *vector)
{
  return sqrt (mf_dot (vector, vector));
}

static int
find_longest (const Axes *axes)
{
  int longest = 0;

  for (int i = 1; i < 3; i++)
    longest = length_of (axes->axis[i]) > length_of (axes->axis[longest]) ? i : longest;
  return longest;
}

/* For each axis, the face that the other two span: its normal, times its area. */
static Axes
find_faces (const Axes *axes)
{
  Axes faces;

  for (int i = 0; i < 3; i++)
    mf_cross (axes->axis[(i + 1) % 3], axes->axis[(i + 2) % 3], faces.axis[i]);
  return faces;
}

static void
put_through (const Axes *axes, const double *local, double *world)
{
  for (int i = 0; i < 3; i++)
    world[i] = axes->axis[0][i] * local[0] + axes->axis[1][i] * local[1] + axes->axis[2][i] * local[2];
}

/* The ellipse that a flat ball covers, as the X and Z of a cylinder of no height. False if it is only a line. */
static bool
make_disc (Axes *axes)
{
  Axes faces = find_faces (axes);
  int widest = find_longest (&faces);
  double size = length_of (axes->axis[find_longest (axes)]);
  double lost[3], first[3], second[3], other[3] = { 0 };
  Axes disc = { 0 };

  if (length_of (faces.axis[widest]) <= NO_AREA * size * size)
    return false;

  /* The direction, in the ball's own frame, that is squashed to nothing. */
  for (int i = 0; i < 3; i++)
    lost[i] = mf_dot (faces.axis[i], faces.axis[widest]);
  mf_normalize (lost);
  other[(widest + 1) % 3] = 1;
  mf_cross (lost, other, first);
  mf_normalize (first);
  mf_cross (lost, first, second);
  put_through (axes, first, disc.axis[0]);
  put_through (axes, second, disc.axis[2]);
  *axes = disc;
  return true;
}

static void
lower_flat_zone (Axes *axes, MfVolumeKind *kind, int32_t *on_surface)
{
  switch (*kind)
    {
    case MF_VOLUME_SPHERE:
      /* A sphere's surface falls evenly on any line. */
      *on_surface = !make_disc (axes);
      *kind = *on_surface ? MF_VOLUME_SPHERE : MF_VOLUME_CYLINDER;
      break;
    case MF_VOLUME_CYLINDER:
      if (length_of (axes->axis[0]) > 0 && length_of (axes->axis[2]) > 0)
        break;
      for (int i = 0; i < 3; i++)
        {
          axes->axis[0][i] *= 2;
          axes->axis[2][i] *= 2;
        }
      *kind = MF_VOLUME_BOX;
      break;
    case MF_VOLUME_BOX:
    case MF_N_VOLUME_KINDS:
      break;
    }
}

/* A cylinder's surface is its wall alone, and with no height that is its rim. */
static Axes
find_surface (Axes axes, MfVolumeKind kind)
{
  if (kind == MF_VOLUME_CYLINDER && length_of (axes.axis[1]) == 0)
    mf_cross (axes.axis[2], axes.axis[0], axes.axis[1]);

  Axes faces = find_faces (&axes);
  if (kind == MF_VOLUME_CYLINDER)
    memset (faces.axis[1], 0, sizeof faces.axis[1]);
  return faces;
}

void
mf_evenness_arrange (MfWorld *world, MfVolumeKind *kind, int32_t *on_surface, float normals[3][3])
{
  Axes axes;

  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++)
      axes.axis[i][j] = world->matrix.row[j][i];
  if (world->flat)
    lower_flat_zone (&axes, kind, on_surface);

  Axes faces = find_surface (axes, *kind);
  double size = length_of (axes.axis[find_longest (&axes)]);
  double most = mf_largest_stretch (faces.axis[0], faces.axis[1], faces.axis[2]);
  bool has_area = most > (world->flat && *kind != MF_VOLUME_CYLINDER ? NO_AREA * size * size : 0);

  if (!has_area && *kind == MF_VOLUME_BOX)
    *on_surface = false;
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++)
      {
        world->matrix.row[j][i] = axes.axis[i][j];
        normals[i][j] = has_area ? (float) (faces.axis[i][j] / most) : 0;
      }
}
