/* Triangles for every model, at each level of detail. */

#include "render/meshes.h"

/* A bevel catches the light, which is what tells two faces of one colour apart. */
static const struct
{
  int round_steps; /* in a quarter circle */
  int bevel_steps;
  float bevel;
} details[] = {
  [MAYFLY_DETAIL_FINE] = { 9, 2, 0.045f },
  [MAYFLY_DETAIL_MEDIUM] = { 5, 1, 0.04f },
  [MAYFLY_DETAIL_COARSE] = { 3, 1, 0 },
};

typedef struct
{
  MayflyMeshes *meshes;
  MayflyAffine turn;
  int part;
  gboolean curved;
} Builder;

/* Returns: the vertex's index, which it shares with an equal one from @first on */
static guint16
add_vertex (Builder *builder, guint first, MayflyVec position, MayflyVec normal)
{
  GArray *vertices = builder->meshes->vertices;
  MayflyMeshVertex vertex = { .part = builder->part, .curved = builder->curved };

  position = mayfly_affine_direction (&builder->turn, position);
  normal = mayfly_affine_direction (&builder->turn, normal);
  graphene_vec3_to_float (&position, vertex.position);
  graphene_vec3_to_float (&normal, vertex.normal);

  for (guint i = vertices->len; i-- > first;)
    {
      const MayflyMeshVertex *other = &g_array_index (vertices, MayflyMeshVertex, i);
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
add_triangle (Builder *builder, guint16 a, guint16 b, guint16 c)
{
  guint16 indices[] = { a, b, c };
  MayflyVec corners[3];

  for (int i = 0; i < 3; i++)
    graphene_vec3_init_from_float (&corners[i],
                                   g_array_index (builder->meshes->vertices, MayflyMeshVertex, indices[i]).position);

  float facing = vec_dot (vec_cross (vec_sub (corners[1], corners[0]), vec_sub (corners[2], corners[0])), corners[0]);

  if (fabsf (facing) < 1e-6f)
    return;
  if (facing < 0)
    {
      indices[1] = c;
      indices[2] = b;
    }
  g_array_append_vals (builder->meshes->indices, indices, 3);
}

/* A sphere of @radius, cut in eight and pulled apart by @core: a bevelled cube, a capsule or the sphere itself. */
static void
add_rounded_box (Builder *builder, MayflyVec core, float radius, int steps)
{
  int rows = 2 * (steps + 1), columns = 4 * (steps + 1);
  g_autofree guint16 *grid = g_new0 (guint16, rows * columns);
  guint first = builder->meshes->vertices->len;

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
        const guint16 *above = &grid[row * columns], *below = above + columns;
        int next = (column + 1) % columns;

        add_triangle (builder, above[column], below[column], below[next]);
        add_triangle (builder, above[column], below[next], above[next]);
      }

  for (int row = 0; row < rows; row += rows - 1)
    {
      const guint16 *cap = &grid[row * columns];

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
      guint16 corners[3];

      for (int axis = 0; axis < 3; axis++)
        corners[axis] = add_vertex (builder, G_MAXUINT, vec_scale (vec_axis (axis), radius * vec_get (signs, axis)),
                                    vec_unit_or (signs, signs));
      add_triangle (builder, corners[0], corners[1], corners[2]);
    }
}

static void
add_part (MayflyMeshes *self, const MayflyModel *model, int number, MayflyDetail detail)
{
  const MayflyPart *part = &model->parts[number];
  Builder builder = { self, mayfly_affine_from_angles (part->angles), number, part->solid == MAYFLY_SOLID_CAPSULE };
  float core = part->radius - details[detail].bevel;

  switch (part->solid)
    {
    case MAYFLY_SOLID_CUBE:
      add_rounded_box (&builder, vec (core, core, core), details[detail].bevel, details[detail].bevel_steps);
      break;
    case MAYFLY_SOLID_CAPSULE:
      add_rounded_box (&builder, vec (0, part->half_length, 0), part->radius, details[detail].round_steps);
      break;
    case MAYFLY_SOLID_DIAMOND:
      add_diamond (&builder, part->radius);
      break;
    }
}

void
mayfly_meshes_init (MayflyMeshes *self)
{
  self->vertices = g_array_new (FALSE, FALSE, sizeof (MayflyMeshVertex));
  self->indices = g_array_new (FALSE, FALSE, sizeof (guint16));

  for (int model = 0; model < MAYFLY_MODEL_COUNT; model++)
    for (int detail = 0; detail < MAYFLY_DETAIL_SPRITE; detail++)
      {
        guint first = self->indices->len;

        for (int part = 0; part < mayfly_models[model].part_count; part++)
          add_part (self, &mayfly_models[model], part, detail);
        self->spans[model][detail].first = first;
        self->spans[model][detail].count = self->indices->len - first;
      }
}

void
mayfly_meshes_clear (MayflyMeshes *self)
{
  g_clear_pointer (&self->vertices, g_array_unref);
  g_clear_pointer (&self->indices, g_array_unref);
}
