/* The rest transform that keeps a node in place under another parent.
 *
 * This works in doubles, where graphene has floats, because the numbers end up in a file that people read: a node moved
 * into a group and out again should be at 3, not at 2.9999998. */

#include "document/placement.h"

#include "document/json-edit.h"

#include <math.h>

#define DEGREE (G_PI / 180)
#define TOLERANCE 1e-6

/* Rows of an affine map; the last column is the translation. */
typedef struct
{
  double m[3][4];
} Affine;

static const Affine identity = { { { 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 } } };

static Affine
multiply (Affine a, Affine b)
{
  Affine product;

  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 4; column++)
      product.m[row][column] = a.m[row][0] * b.m[0][column] + a.m[row][1] * b.m[1][column]
                               + a.m[row][2] * b.m[2][column] + (column == 3 ? a.m[row][3] : 0);
  return product;
}

static Affine
transpose (Affine a)
{
  Affine result = identity;

  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 3; column++)
      result.m[row][column] = a.m[column][row];
  return result;
}

/* About Z, then X, then Y. */
static Affine
rotation_of (const double angles[3])
{
  Affine turns[3] = { identity, identity, identity };

  for (int axis = 0; axis < 3; axis++)
    {
      int u = (axis + 1) % 3, v = (axis + 2) % 3;

      turns[axis].m[u][u] = turns[axis].m[v][v] = cos (angles[axis] * DEGREE);
      turns[axis].m[v][u] = sin (angles[axis] * DEGREE);
      turns[axis].m[u][v] = -turns[axis].m[v][u];
    }
  return multiply (turns[1], multiply (turns[0], turns[2]));
}

static void
angles_of (Affine r, double angles[3])
{
  double level = hypot (r.m[1][0], r.m[1][1]);

  angles[0] = atan2 (-r.m[1][2], level) / DEGREE;
  angles[1] = (level > 1e-9 ? atan2 (r.m[0][2], r.m[2][2]) : atan2 (-r.m[2][0], r.m[0][0])) / DEGREE;
  angles[2] = level > 1e-9 ? atan2 (r.m[1][0], r.m[1][1]) / DEGREE : 0;
}

static Affine
compose (Affine rotation, const double scale[3], const double position[3])
{
  for (int row = 0; row < 3; row++)
    {
      for (int column = 0; column < 3; column++)
        rotation.m[row][column] *= scale[column];
      rotation.m[row][3] = position[row];
    }
  return rotation;
}

/* Where a node is in the world. A flat scale has no inverse, so `inverse` takes a factor of 0 for 1. */
typedef struct
{
  Affine world, inverse, axes;
} Frame;

static Frame
get_frame (MayflyDocument *self, MayflyKey key)
{
  if (key <= MAYFLY_LEVEL_KEY)
    return (Frame){ identity, identity, identity };

  Frame parent = get_frame (self, mayfly_document_get_parent (self, key));
  MfValue position = mayfly_document_read (self, key, "position");
  MfValue scale = mayfly_document_read (self, key, "scale");
  MfValue angles = mayfly_document_read (self, key, "rotation");
  Affine rotation = rotation_of (angles.numbers), shrink = identity, shift = identity;

  for (int i = 0; i < 3; i++)
    {
      shrink.m[i][i] = fabs (scale.numbers[i]) > 1e-12 ? 1 / scale.numbers[i] : 1;
      shift.m[i][3] = -position.numbers[i];
    }
  return (Frame){
    .world = multiply (parent.world, compose (rotation, scale.numbers, position.numbers)),
    .inverse = multiply (multiply (shrink, multiply (transpose (rotation), shift)), parent.inverse),
    .axes = multiply (parent.axes, rotation),
  };
}

static double
cofactor (const Affine *a, int row, int column)
{
  int r1 = (row + 1) % 3, r2 = (row + 2) % 3, c1 = (column + 1) % 3, c2 = (column + 2) % 3;
  return a->m[r1][c1] * a->m[r2][c2] - a->m[r1][c2] * a->m[r2][c1];
}

static double
determinant (const Affine *a)
{
  return a->m[0][0] * cofactor (a, 0, 0) + a->m[1][0] * cofactor (a, 1, 0) + a->m[2][0] * cofactor (a, 2, 0);
}

/* The rotation nearest to the directions of the columns of `a`, by polar decomposition; FALSE if they span too little.
 */
static gboolean
nearest_rotation (Affine a, Affine *rotation)
{
  Affine r = identity;
  int flat = -1;

  for (int column = 0; column < 3; column++)
    {
      double length = hypot (hypot (a.m[0][column], a.m[1][column]), a.m[2][column]);

      flat = length > 1e-12 ? flat : column;
      for (int row = 0; row < 3; row++)
        r.m[row][column] = length > 1e-12 ? a.m[row][column] / length : 0;
    }
  for (int row = 0; row < 3 && flat >= 0; row++)
    r.m[row][flat] = cofactor (&r, row, flat);
  if (determinant (&r) < 0)
    r = multiply (r, (Affine){ { { -1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 } } });
  if (determinant (&r) < 1e-9)
    return FALSE;

  for (int round = 0; round < 50; round++)
    {
      Affine before = r;

      for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
          r.m[row][column] = (before.m[row][column] + cofactor (&before, row, column) / determinant (&before)) / 2;
    }
  *rotation = r;
  return TRUE;
}

typedef struct
{
  double position[3], angles[3], scale[3];
  double error; /* how far it is from the goal in the world, relative to the goal's size */
} Fit;

static Fit
fit_with_rotation (Affine rotation, const Frame *parent, const Frame *goal)
{
  Affine local = multiply (parent->inverse, goal->world);
  Affine stretch = multiply (transpose (rotation), local);
  Fit fit = { 0 };

  angles_of (rotation, fit.angles);
  for (int i = 0; i < 3; i++)
    {
      fit.position[i] = local.m[i][3];
      fit.scale[i] = stretch.m[i][i];
    }

  Affine reached = multiply (parent->world, compose (rotation, fit.scale, fit.position));
  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 4; column++)
      fit.error +=
          pow ((reached.m[row][column] - goal->world.m[row][column]) / (1 + fabs (goal->world.m[row][column])), 2);
  fit.error = sqrt (fit.error);
  return fit;
}

/* To nine digits, and without what is only the noise of the arithmetic. */
static double
tidy (double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (!isfinite (number) || fabs (number) < 1e-9)
    return 0;
  return g_ascii_strtod (g_ascii_formatd (text, sizeof text, "%.9g", number), NULL);
}

static void
write_vector (JsonNode **json, const char *path, const double numbers[3])
{
  const MfField *field = mf_field_find (mf_node_field (), path);
  MfValue old, value = { 0 };
  gboolean same = TRUE;

  mf_field_read (field, mayfly_json_get (*json, path), &old);
  for (int i = 0; i < 3; i++)
    {
      value.numbers[i] = CLAMP (tidy (numbers[i]), field->min, field->max);
      same = same && value.numbers[i] == tidy (old.numbers[i]);
    }
  if (!same)
    mayfly_json_update (json, path, mf_field_new_json (field, &value));
}

JsonNode *
mayfly_document_place_under (MayflyDocument *self, MayflyKey key, MayflyKey parent, gboolean *exact)
{
  Frame goal = get_frame (self, key), above = get_frame (self, parent);
  JsonNode *json = json_node_ref (mayfly_document_get (self, key, ""));
  Affine rotation;

  /* A zone aims along its axes, so the rotation that keeps those comes first. */
  Fit fit = fit_with_rotation (multiply (transpose (above.axes), goal.axes), &above, &goal);
  if (fit.error > TOLERANCE && nearest_rotation (multiply (above.inverse, goal.world), &rotation))
    {
      Fit nearest = fit_with_rotation (rotation, &above, &goal);
      fit = nearest.error < fit.error - TOLERANCE ? nearest : fit;
    }
  if (!(fit.error <= TOLERANCE))
    *exact = FALSE;

  /* Angles such as 270 stay as they were typed if the turn is the same. */
  MfValue old_angles = mayfly_document_read (self, key, "rotation");
  Affine difference = multiply (transpose (rotation_of (old_angles.numbers)), rotation_of (fit.angles));
  if (difference.m[0][0] + difference.m[1][1] + difference.m[2][2] < 3 - 1e-14)
    write_vector (&json, "rotation", fit.angles);
  write_vector (&json, "position", fit.position);
  write_vector (&json, "scale", fit.scale);
  return json;
}
