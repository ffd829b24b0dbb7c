/* Quaternions and affine matrices for nodes, in double precision and with the same bits on every machine. */

#pragma once

#include "base/base.h"

typedef struct
{
  double x, y, z, w;
} MfQuaternion;

/* Three rows, each of three factors and a translation. */
typedef struct
{
  double row[3][4];
} MfMatrix;

#define MF_QUATERNION_IDENTITY ((MfQuaternion){ 0, 0, 0, 1 })

static inline double
mf_dot (const double *a, const double *b)
{
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

void mf_cross (const double *a, const double *b, double *product);

/* Scales a vector to length 1. Returns false, and leaves it, if it has none. */
bool mf_normalize (double *vector);

/* Gershgorin's bound on how much the matrix of three rows stretches. It is exact if they are at right angles. */
double mf_largest_stretch (const double *x, const double *y, const double *z);

/* Exact at multiples of 90. The C library's sine differs between systems in its last bit. */
void mf_sin_cos_degrees (double degrees, double *sine, double *cosine);

MfQuaternion mf_quaternion_multiply (MfQuaternion a, MfQuaternion b);

/* Turns about Z, then X, then Y. */
MfQuaternion mf_quaternion_from_angles (const double *degrees);

/* A turn about @spin by its length times @seconds. */
MfQuaternion mf_quaternion_from_spin (const double *spin, double seconds);

MfMatrix mf_matrix_compose (const double *position, MfQuaternion rotation, const double *scale);

/* Keeps every entry within 1e15, so that no tower of scales overflows a float. */
MfMatrix mf_matrix_multiply (const MfMatrix *a, const MfMatrix *b);

/* Inverts the factors alone. false if they flatten space, or as good as. */
bool mf_matrix_invert (const MfMatrix *matrix, double inverse[3][3]);
