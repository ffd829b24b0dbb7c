/* Builds each built-in shape from flat faces, or by turning an outline about Y. Pictures lie on them as in the editor:
 * once on each flat face, and once around what is round. */

#include "bake/solids.h"

#include "math/transform.h"

#include <math.h>
#include <mayfly/runtime.h>

#define SIDES 24
#define QUARTER_STEPS 6
#define SPOT_CELLS 8

typedef struct
{
  MfMatrix turn;
  GArray *positions, *normals, *places, *colors; /* of floats */
  GArray *indices;
} Part;

/* A circle about Y. */
typedef struct
{
  double radius, height;
  double outward, upward; /* its normal */
  double down;            /* in a picture that is wrapped around */
} Ring;

static void
append_turned (GArray *floats, const MfMatrix *turn, const double *vector)
{
  for (int axis = 0; axis < 3; axis++)
    g_array_append_vals (floats, &(float){ (float) mf_dot (turn->row[axis], vector) }, 1);
}

static guint16
add_vertex (Part *part, const double *position, const double *normal, double u, double v)
{
  append_turned (part->positions, &part->turn, position);
  append_turned (part->normals, &part->turn, normal);
  g_array_append_vals (part->places, ((float[]){ (float) u, (float) v }), 2);
  return part->places->len / 2 - 1;
}

static void
add_triangle (Part *part, guint16 a, guint16 b, guint16 c)
{
  g_array_append_vals (part->indices, ((guint16[]){ a, b, c }), 3);
}

/* A square of side 1, which is @distance along @normal. */
static void
add_face (Part *part, const double *normal, double distance, int cells)
{
  const double up[] = { 0, normal[1] == 0, -normal[1] };
  double right[3], position[3];

  mf_cross (up, normal, right);
  for (int row = 0; row <= cells; row++)
    for (int column = 0; column <= cells; column++)
      {
        double u = (double) column / cells, v = (double) row / cells;

        for (int axis = 0; axis < 3; axis++)
          position[axis] = distance * normal[axis] + (u - 0.5) * right[axis] + (0.5 - v) * up[axis];

        guint16 last = add_vertex (part, position, normal, u, v), above = last - cells - 1;

        if (row == 0 || column == 0)
          continue;
        add_triangle (part, above - 1, last - 1, last);
        add_triangle (part, above - 1, last, above);
      }
}

static void
add_cube (Part *part)
{
  for (int face = 0; face < 6; face++)
    {
      double normal[3] = { 0 };

      normal[face / 2] = face % 2 ? -1 : 1;
      add_face (part, normal, 0.5, 1);
    }
}

static void
add_spot (Part *part)
{
  add_face (part, (double[]){ 0, 0, 1 }, 0, SPOT_CELLS);
  for (guint i = 0; i < part->positions->len; i += 3)
    {
      const float *position = &g_array_index (part->positions, float, i);
      float inside = fmaxf (1 - 4 * (position[0] * position[0] + position[1] * position[1]), 0);

      g_array_append_vals (part->colors, ((float[]){ 1, 1, 1, inside * inside }), 4);
    }
}

/* Joins each ring to the one above it. Two rings of one height are a flat face. */
static void
add_rings (Part *part, const Ring *rings, int count)
{
  gboolean flat = rings[0].height == rings[1].height;

  for (const Ring *ring = rings; ring < rings + count; ring++)
    for (int side = 0; side <= SIDES; side++)
      {
        double x, z;

        mf_sin_cos_degrees (360.0 * side / SIDES - 180, &x, &z);

        guint16 last = add_vertex (part, (double[]){ ring->radius * x, ring->height, ring->radius * z },
                                   (double[]){ ring->outward * x, ring->upward, ring->outward * z },
                                   flat ? 0.5 + ring->radius * x : (double) side / SIDES,
                                   flat ? 0.5 + ring->radius * z * ring->upward : ring->down);
        guint16 above = last - SIDES - 1;

        if (ring > rings && side > 0 && ring->radius > 0)
          add_triangle (part, above - 1, last - 1, last);
        if (ring > rings && side > 0 && ring[-1].radius > 0)
          add_triangle (part, above - 1, last, above);
      }
}

/* A sphere is a capsule of no length. */
static void
add_capsule (Part *part, double radius, double half_length)
{
  Ring rings[2 * QUARTER_STEPS + 2];
  int count = 0;

  for (int half = 0; half < 2; half++)
    for (int step = half == 1 && half_length == 0; step <= QUARTER_STEPS; step++)
      {
        double degrees = 90 * (half + (double) step / QUARTER_STEPS), out, up;

        mf_sin_cos_degrees (degrees, &out, &up);

        double shift = half == 0 ? half_length : -half_length;
        double along = radius * degrees * G_PI / 180 + half_length - shift;

        rings[count++] =
            (Ring){ radius * out, radius * up + shift, out, up, along / (radius * G_PI + 2 * half_length) };
      }
  add_rings (part, rings, count);
}

/* A cylinder, or with @top 0 a cone. */
static void
add_round (Part *part, double top)
{
  double slant = hypot (1, 0.5 - top), out = 1 / slant, up = (0.5 - top) / slant;

  if (top > 0)
    add_rings (part, (Ring[]){ { 0, 0.5, 0, 1 }, { top, 0.5, 0, 1 } }, 2);
  add_rings (part, (Ring[]){ { top, 0.5, out, up, 0 }, { 0.5, -0.5, out, up, 1 } }, 2);
  add_rings (part, (Ring[]){ { 0.5, -0.5, 0, -1 }, { 0, -0.5, 0, -1 } }, 2);
}

static void
add_diamond (Part *part)
{
  for (int face = 0; face < 8; face++)
    {
      double signs[] = { face & 1 ? 1 : -1, face & 2 ? 1 : -1, face & 4 ? 1 : -1 };
      double normal[] = { signs[0], signs[1], signs[2] };
      gboolean mirrored = signs[0] * signs[1] * signs[2] < 0;
      guint16 corners[3];

      mf_normalize (normal);
      for (int axis = 0; axis < 3; axis++)
        {
          double position[3] = { 0 };

          position[axis] = 0.65 * signs[axis];
          corners[axis] = add_vertex (part, position, normal, axis / 2.0, axis != 1);
        }
      add_triangle (part, corners[0], corners[1 + mirrored], corners[2 - mirrored]);
    }
}

static void
turn (Part *part, double x, double y, double z)
{
  part->turn =
      mf_matrix_compose ((double[3]){ 0 }, mf_quaternion_from_angles ((double[]){ x, y, z }), (double[]){ 1, 1, 1 });
}

static void
build (Part *part, int shape, int number)
{
  turn (part, 0, 0, 0);
  if (shape == MF_SHAPE_CAPSULE_CROSS)
    turn (part, 90 * (number == 1), 0, 90 * (number == 2));
  if (shape == MF_SHAPE_CUBE_CLUSTER)
    turn (part, 45 * (number == 0), 45 * (number == 1), 45 * (number == 2));

  if (shape == MF_SHAPE_CUBE || shape == MF_SHAPE_CUBE_CLUSTER || (shape == MF_SHAPE_CUBE_SPHERE && number == 0))
    add_cube (part);
  else if (shape == MF_SHAPE_SPHERE || shape == MF_SHAPE_CUBE_SPHERE)
    add_capsule (part, shape == MF_SHAPE_SPHERE ? 0.5 : 0.675, 0);
  else if (shape == MF_SHAPE_CAPSULE || shape == MF_SHAPE_CAPSULE_CROSS)
    add_capsule (part, 0.5, 0.5);
  else if (shape == MF_SHAPE_CYLINDER || shape == MF_SHAPE_CONE)
    add_round (part, shape == MF_SHAPE_CYLINDER ? 0.5 : 0);
  else if (shape == MF_SHAPE_QUAD)
    add_face (part, (double[]){ 0, 0, 1 }, 0, 1);
  else if (shape == MF_SHAPE_SPOT)
    add_spot (part);
  else
    add_diamond (part);
}

static void
write_attribute (GString *members, MfGlb *glb, const char *name, const GArray *floats, int width)
{
  if (floats->len > 0)
    g_string_append_printf (mf_glb_append_name (members, name), "%d",
                            mf_glb_add_floats (glb, (const float *) floats->data, floats->len / width, width,
                                               MF_GLB_VERTICES, g_str_equal (name, "POSITION")));
}

static char *
write_part (MfGlb *glb, int shape, int number)
{
  g_autoptr (GArray) positions = g_array_new (FALSE, FALSE, sizeof (float));
  g_autoptr (GArray) normals = g_array_copy (positions);
  g_autoptr (GArray) places = g_array_copy (positions);
  g_autoptr (GArray) colors = g_array_copy (positions);
  g_autoptr (GArray) indices = g_array_new (FALSE, FALSE, sizeof (guint16));
  GString *members = g_string_new ("\"attributes\":{");

  build (&(Part){ .positions = positions, normals, places, colors, indices }, shape, number);
  write_attribute (members, glb, "POSITION", positions, 3);
  write_attribute (members, glb, "NORMAL", normals, 3);
  write_attribute (members, glb, "TEXCOORD_0", places, 2);
  write_attribute (members, glb, "COLOR_0", colors, 4);
  g_string_append_printf (members, "},\"indices\":%d",
                          mf_glb_add_indices (glb, (const guint16 *) indices->data, indices->len));
  return g_string_free (members, FALSE);
}

int
mf_solids_count_parts (int shape)
{
  return shape == MF_SHAPE_CUBE_SPHERE ? 2 : shape == MF_SHAPE_CAPSULE_CROSS || shape == MF_SHAPE_CUBE_CLUSTER ? 3 : 1;
}

char **
mf_solids_write (MfGlb *glb, int shape)
{
  int count = mf_solids_count_parts (shape);
  char **parts = g_new0 (char *, count + 1);

  for (int number = 0; number < count; number++)
    parts[number] = write_part (glb, shape, number);
  return parts;
}
