/* Turns a node's `rotation`, and says the result in angles that a person would have written. */

#include "viewport/angles.h"

/* The axis, in the parent's frame, that a change of one angle turns about. */
static MayflyVec
gimbal_axis (const double *angles, int angle)
{
  double outer[] = { angle == 2 ? angles[0] : 0, angles[1], 0 };

  return mayfly_affine_from_angles (outer).axes[angle];
}

/* Moves each angle by whole turns to near its old value. Returns: how far they still are, all told */
static double
bring_near (double *angles, const double *old)
{
  double distance = 0;

  for (int i = 0; i < 3; i++)
    {
      angles[i] = old[i] + remainder (angles[i] - old[i], 360);
      distance += fabs (angles[i] - old[i]);
    }
  return distance;
}

static void
find_angles (const MayflyVec *axes, const double *old, double *angles)
{
  double level = hypotf (vec_get (axes[2], 0), vec_get (axes[2], 2));

  angles[0] = atan2 (-vec_get (axes[2], 1), level) / MAYFLY_DEGREE;
  /* Pointing straight up or down, Y and Z turn about the same axis: Y stays, and Z takes the rest. */
  angles[1] = level > 1e-4 ? atan2f (vec_get (axes[2], 0), vec_get (axes[2], 2)) / MAYFLY_DEGREE : old[1];
  angles[2] = 0;

  MayflyAffine unrolled = mayfly_affine_from_angles (angles);

  angles[2] = atan2f (vec_dot (axes[0], unrolled.axes[1]), vec_dot (axes[0], unrolled.axes[0])) / MAYFLY_DEGREE;

  double over_the_top[] = { 180 - angles[0], angles[1] + 180, angles[2] + 180 };

  if (bring_near (over_the_top, old) < bring_near (angles, old))
    for (int i = 0; i < 3; i++)
      angles[i] = over_the_top[i];
}

void
mayfly_angles_turn (const double *angles, MayflyVec axis, double degrees, double *result)
{
  static const int preferred[] = { 1, 0, 2 };
  MayflyAffine turned = mayfly_affine_from_angles (angles);

  for (int i = 0; i < 3; i++)
    result[i] = angles[i];

  for (int i = 0; i < 3; i++)
    {
      MayflyVec gimbal = gimbal_axis (angles, preferred[i]);

      if (vec_length (vec_cross (gimbal, axis)) < 1e-4f)
        {
          result[preferred[i]] += vec_dot (gimbal, axis) > 0 ? degrees : -degrees;
          return;
        }
    }

  for (int i = 0; i < 3; i++)
    turned.axes[i] = vec_turn (turned.axes[i], axis, fmod (degrees, 360) * MAYFLY_DEGREE);
  find_angles (turned.axes, angles, result);
}
