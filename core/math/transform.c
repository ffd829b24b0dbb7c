/* Quaternions and affine matrices for nodes. */

#include "math/transform.h"

#include <math.h>

#define LARGEST_ENTRY 1e15
#define LARGEST_INVERSE_ENTRY 1e100

void
mf_cross (const double *a, const double *b, double *product)
{
  for (int axis = 0; axis < 3; axis++)
    product[axis] = a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3];
}

bool
mf_normalize (double *vector)
{
  double length = sqrt (mf_dot (vector, vector));

  for (int axis = 0; length > 0 && axis < 3; axis++)
    vector[axis] /= length;
  return length > 0;
}

double
mf_largest_stretch (const double *x, const double *y, const double *z)
{
  const double *rows[] = { x, y, z };
  double largest = 0;

  for (int i = 0; i < 3; i++)
    largest = MAX (largest, fabs (mf_dot (rows[i], x)) + fabs (mf_dot (rows[i], y)) + fabs (mf_dot (rows[i], z)));
  return sqrt (largest);
}

void
mf_sin_cos_degrees (double degrees, double *sine, double *cosine)
{
  double reduced = fmod (degrees, 360);
  double quadrant = floor (reduced / 90 + 0.5);
  double x = (reduced - 90 * quadrant) * (MF_PI / 180);
  double s = 1;
  double c = 1;

  /* Taylor's series, nested. Within 45 degrees of 0, eight terms reach the last bit. */
  for (int power = 16; power > 0; power -= 2)
    {
      s = 1 - s * (x * x / (power * (power + 1)));
      c = 1 - c * (x * x / (power * (power - 1)));
    }
  s *= x;

  const double by_quadrant[] = { s, c, -s, -c };
  *sine = by_quadrant[(unsigned) (int) quadrant & 3];
  *cosine = by_quadrant[((unsigned) (int) quadrant + 1) & 3];
}

MfQuaternion
mf_quaternion_multiply (MfQuaternion a, MfQuaternion b)
{
  return (MfQuaternion){
    a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
    a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
    a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
  };
}

static MfQuaternion
turn_about (double x, double y, double z, double degrees)
{
  double sine, cosine;

  if (degrees == 0)
    return MF_QUATERNION_IDENTITY;
  mf_sin_cos_degrees (degrees / 2, &sine, &cosine);
  return (MfQuaternion){ x * sine, y * sine, z * sine, cosine };
}

MfQuaternion
mf_quaternion_from_angles (const double *degrees)
{
  MfQuaternion yaw_pitch = mf_quaternion_multiply (turn_about (0, 1, 0, degrees[1]), turn_about (1, 0, 0, degrees[0]));

  return mf_quaternion_multiply (yaw_pitch, turn_about (0, 0, 1, degrees[2]));
}

MfQuaternion
mf_quaternion_from_spin (const double *spin, double seconds)
{
  double speed = sqrt (mf_dot (spin, spin));

  if (speed == 0)
    return MF_QUATERNION_IDENTITY;
  return turn_about (spin[0] / speed, spin[1] / speed, spin[2] / speed, speed * seconds);
}

MfMatrix
mf_matrix_compose (const double *position, MfQuaternion rotation, const double *scale)
{
  double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
  MfMatrix matrix = { {
      { 1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w), position[0] },
      { 2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w), position[1] },
      { 2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y), position[2] },
  } };

  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++)
      matrix.row[i][j] *= scale[j];
  return matrix;
}

MfMatrix
mf_matrix_multiply (const MfMatrix *a, const MfMatrix *b)
{
  MfMatrix product;

  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 4; j++)
      {
        const double column[3] = { b->row[0][j], b->row[1][j], b->row[2][j] };
        double entry = mf_dot (a->row[i], column) + (j == 3 ? a->row[i][3] : 0);

        product.row[i][j] = CLAMP (entry, -LARGEST_ENTRY, LARGEST_ENTRY);
      }
  return product;
}

bool
mf_matrix_invert (const MfMatrix *matrix, double inverse[3][3])
{
  const double (*m)[4] = matrix->row;

  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++)
      inverse[j][i] = m[(i + 1) % 3][(j + 1) % 3] * m[(i + 2) % 3][(j + 2) % 3]
                      - m[(i + 1) % 3][(j + 2) % 3] * m[(i + 2) % 3][(j + 1) % 3];

  double determinant = m[0][0] * inverse[0][0] + m[0][1] * inverse[1][0] + m[0][2] * inverse[2][0];
  if (determinant == 0)
    return false;

  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++)
      {
        inverse[i][j] /= determinant;
        if (fabs (inverse[i][j]) > LARGEST_INVERSE_ENTRY)
          return false;
      }
  return true;
}
