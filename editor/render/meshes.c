/* Triangles for the built-in shapes, at each level of detail. */

#include "render/meshes.h"

/* A bevel catches the light, which is what tells two faces of one colour apart. */
static const struct
{
  int round_steps; /* in a quarter circle */
  int bevel_steps;
  float bevel;
} details[MAYFLY_BUILT_IN_DETAILS] = { { 9, 2, 0.045f }, { 5, 1, 0.04f }, { 3, 1, 0 } };

typedef struct
{
  MayflyMesh *mesh;
  MayflyAffine turn;
  int part;
  gboolean curved;
} Builder;

/* Returns: the vertex's index, which it shares with an equal one from @first on */
static guint32
add_vertex (Builder *builder, guint first, MayflyVec position, MayflyVec normal)
{
  GArray *vertices = builder->mesh->vertices;
  MayflyVertex vertex = { .uv = { builder->part, builder->curved } };

  position = mayfly_affine_direction (&builder->turn, position);
  normal = mayfly_affine_direction (&builder->turn, normal);
  graphene_vec3_to_float (&position, vertex.position);
  graphene_vec3_to_float (&normal, vertex.normal);

  for (guint i = vertices->len; i-- > first;)
    {
      const MayflyVertex *other = &g_array_index (vertices, MayflyVertex, i);
      float difference = 0;

      for (int axis = 0; axis < 3; axis++)
        difference +=
            fabsf (other->position[axis] - vertex.position[axis]) + fabsf (other->normal[axis] - vertex.normal[axis]);
      if (difference < 1e-4f)
        return i;
    }
  g_array_append_val (vertices, vertex);
  return vertices->len - 1;
}

/* Leaves out a triangle of no area, and winds the others to face outward. */
static void
add_triangle (Builder *builder, guint32 a, guint32 b, guint32 c)
{
  guint32 indices[] = { a, b, c };
  MayflyVec corners[3];

  for (int i = 0; i < 3; i++)
    graphene_vec3_init_from_float (&corners[i],
                                   g_array_index (builder->mesh->vertices, MayflyVertex, indices[i]).position);

  float facing = vec_dot (vec_cross (vec_sub (corners[1], corners[0]), vec_sub (corners[2], corners[0])), corners[0]);

  if (fabsf (facing) < 1e-6f)
    return;
  if (facing < 0)
    {
      indices[1] = c;
      indices[2] = b;
    }
  g_array_append_vals (builder->mesh->indices, indices, 3);
}

/* A sphere of @radius, cut in eight and pulled apart by @core: a bevelled cube, a capsule or the sphere itself. */
static void
add_rounded_box (Builder *builder, MayflyVec core, float radius, int steps)
{
  int rows = 2 * (steps + 1), columns = 4 * (steps + 1);
  g_autofree guint32 *grid = g_new0 (guint32, rows * columns);
  guint first = builder->mesh->vertices->len;

  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++)
      {
        int half = row / (steps + 1), quarter = column / (steps + 1);
        float down = (row - half) * G_PI_2 / steps, around = (column - quarter) * G_PI_2 / steps;
        MayflyVec normal = vec (sinf (down) * cosf (around), cosf (down), sinf (down) * sinf (around));
        MayflyVec corner = vec (quarter == 0 || quarter == 3 ? 1 : -1, half == 0 ? 1 : -1, quarter < 2 ? 1 : -1);

        graphene_vec3_multiply (&corner, &core, &corner);
        grid[row * columns + column] = add_vertex (builder, first, vec_along (corner, normal, radius), normal);
      }

  for (int row = 0; row + 1 < rows; row++)
    for (int column = 0; column < columns; column++)
      {
        const guint32 *above = &grid[row * columns], *below = above + columns;
        int next = (column + 1) % columns;

        add_triangle (builder, above[column], below[column], below[next]);
        add_triangle (builder, above[column], below[next], above[next]);
      }

  for (int row = 0; row < rows; row += rows - 1)
    {
      const guint32 *cap = &grid[row * columns];

      add_triangle (builder, cap[0], cap[columns / 4], cap[columns / 2]);
      add_triangle (builder, cap[0], cap[columns / 2], cap[3 * columns / 4]);
    }
}

static void
add_diamond (Builder *builder, float radius)
{
  for (int face = 0; face < 8; face++)
    {
      MayflyVec signs = vec (face & 1 ? 1 : -1, face & 2 ? 1 : -1, face & 4 ? 1 : -1);
      guint32 corners[3];

      for (int axis = 0; axis < 3; axis++)
        corners[axis] = add_vertex (builder, G_MAXUINT, vec_scale (vec_axis (axis), radius * vec_get (signs, axis)),
                                    vec_unit_or (signs, signs));
      add_triangle (builder, corners[0], corners[1], corners[2]);
    }
}

/* The one part that is seen from both sides. */
static void
add_quad (Builder *builder, float radius)
{
  guint32 first = builder->mesh->vertices->len;
  const guint32 indices[] = { first, first + 1, first + 3, first, first + 3, first + 2 };

  for (int corner = 0; corner < 4; corner++)
    add_vertex (builder, G_MAXUINT, vec (corner & 1 ? radius : -radius, corner & 2 ? radius : -radius, 0),
                vec_axis (2));
  g_array_append_vals (builder->mesh->indices, indices, G_N_ELEMENTS (indices));
}

/* A cylinder, or with @top 0 a cone. Its side is cut into rings, so that the normals near a tip stay true. */
static void
add_round (Builder *builder, const MayflyPart *part, float top, int sides, int rings)
{
  guint first = builder->mesh->vertices->len;
  float slope = (part->radius - top) / (2 * part->half_length);

  for (int side = 0; side < sides; side++)
    for (int ring = -1; ring <= rings; ring++)
      {
        gboolean cap = ring < 0 || ring == rings;
        guint32 corners[4];

        builder->curved = !cap;
        for (int corner = 0; corner < 4; corner++)
          {
            int step = ring + corner / 2;
            float around = 2 * G_PI * (side + corner % 2) / sides, up = CLAMP ((float) step / rings, 0, 1);
            MayflyVec out = vec (cosf (around), 0, sinf (around));

            up = top > 0 ? up : up * (2 - up);

            float radius = step < 0 || step > rings ? 0 : part->radius + (top - part->radius) * up;

            corners[corner] = add_vertex (
                builder, first, vec_along (vec (0, (2 * up - 1) * part->half_length, 0), out, radius),
                cap ? vec (0, ring < 0 ? -1 : 1, 0) : vec_unit_or (vec_along (out, vec_axis (1), slope), out));
          }
        add_triangle (builder, corners[0], corners[1], corners[3]);
        add_triangle (builder, corners[0], corners[3], corners[2]);
      }
}

static void
add_part (MayflyMesh *mesh, const MayflyModel *model, int number, int detail)
{
  const MayflyPart *part = &model->parts[number];
  Builder builder = { mesh, mayfly_affine_from_angles (part->angles), number, part->solid == MAYFLY_SOLID_CAPSULE };
  float core = part->radius - details[detail].bevel;
  int steps = details[detail].round_steps;

  switch (part->solid)
    {
    case MAYFLY_SOLID_CUBE:
      add_rounded_box (&builder, vec (core, core, core), details[detail].bevel, details[detail].bevel_steps);
      break;
    case MAYFLY_SOLID_CAPSULE:
      add_rounded_box (&builder, vec (0, part->half_length, 0), part->radius, steps);
      break;
    case MAYFLY_SOLID_DIAMOND:
      add_diamond (&builder, part->radius);
      break;
    case MAYFLY_SOLID_QUAD:
      add_quad (&builder, part->radius);
      break;
    case MAYFLY_SOLID_CYLINDER:
      add_round (&builder, part, part->radius, 5 * steps - 7, 1);
      break;
    case MAYFLY_SOLID_CONE:
      add_round (&builder, part, 0, 5 * steps - 7, steps / 2);
      break;
    }
}

MayflyMesh *
mayfly_mesh_new_for_built_in (const MayflyModel *model)
{
  MayflyMesh *mesh = mayfly_mesh_new ();
  MayflyPiece piece = { .coat.two_sided = mayfly_model_is_quad (model) };

  for (int detail = 0; detail < MAYFLY_BUILT_IN_DETAILS; detail++)
    {
      guint first = mesh->indices->len;

      for (int part = 0; part < model->part_count; part++)
        add_part (mesh, model, part, detail);
      piece.spans[detail] = (MayflySpan){ first, mesh->indices->len - first };
    }
  g_array_append_val (mesh->pieces, piece);
  return mesh;
}
