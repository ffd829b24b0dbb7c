/* Keeps and measures a model's triangles, and finds which one a ray meets. */

#include "assets/mesh.h"

#include <math.h>

#include "assets/simplify.h"

#define CLUSTER_INDICES (3 * 128)

/* A run of triangles that lie close together, and the box around them. */
typedef struct
{
  MayflySpan span;
  gboolean two_sided;
  float low[3], high[3];
} Cluster;

static void
clear_piece (gpointer data)
{
  g_clear_pointer (&((MayflyPiece *) data)->coat.image, mayfly_image_unref);
}

MayflyMesh *
mayfly_mesh_new (void)
{
  MayflyMesh *self = g_atomic_rc_box_new0 (MayflyMesh);

  self->vertices = g_array_new (FALSE, FALSE, sizeof (MayflyVertex));
  self->indices = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->pieces = g_array_new (FALSE, FALSE, sizeof (MayflyPiece));
  self->clusters = g_array_new (FALSE, FALSE, sizeof (Cluster));
  g_array_set_clear_func (self->pieces, clear_piece);
  return self;
}

MayflyMesh *
mayfly_mesh_ref (MayflyMesh *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_mesh (gpointer data)
{
  MayflyMesh *self = data;

  g_array_unref (self->vertices);
  g_array_unref (self->indices);
  g_array_unref (self->pieces);
  g_array_unref (self->clusters);
}

void
mayfly_mesh_unref (MayflyMesh *self)
{
  g_atomic_rc_box_release_full (self, clear_mesh);
}

void
mayfly_mesh_add_piece (MayflyMesh *self, const MayflyCoat *coat, const MayflyVertex *vertices, guint vertex_count,
                       const guint32 *indices, guint index_count)
{
  MayflyPiece piece = { *coat, { { self->indices->len, index_count } } };

  if (index_count == 0)
    return;
  if (coat->image != NULL)
    mayfly_image_ref (coat->image);
  g_array_append_val (self->pieces, piece);
  g_array_append_vals (self->indices, indices, index_count);
  for (guint i = piece.spans[0].first; i < self->indices->len; i++)
    g_array_index (self->indices, guint32, i) += self->vertices->len;
  g_array_append_vals (self->vertices, vertices, vertex_count);
}

static const MayflyVertex *
corner (const MayflyMesh *self, guint index)
{
  return &g_array_index (self->vertices, MayflyVertex, g_array_index (self->indices, guint32, index));
}

static float
dot (const float *a, const float *b)
{
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void
widen (float *low, float *high, const float *point, gboolean first)
{
  for (int axis = 0; axis < 3; axis++)
    {
      low[axis] = first ? point[axis] : MIN (low[axis], point[axis]);
      high[axis] = first ? point[axis] : MAX (high[axis], point[axis]);
    }
}

static void
add_clusters (MayflyMesh *self, const MayflyPiece *piece)
{
  guint end = piece->spans[0].first + piece->spans[0].count;

  for (guint first = piece->spans[0].first; first < end; first += CLUSTER_INDICES)
    {
      Cluster cluster = { { first, MIN (CLUSTER_INDICES, end - first) }, piece->coat.two_sided };

      for (guint i = 0; i < cluster.span.count; i++)
        widen (cluster.low, cluster.high, corner (self, first + i)->position, i == 0);
      g_array_append_val (self->clusters, cluster);
    }
}

static MfColor
find_mean_color (const MayflyMesh *self)
{
  double sum[3] = { 0 }, count = 1e-9;

  for (guint number = 0; number < self->pieces->len; number++)
    {
      const MayflyPiece *piece = &g_array_index (self->pieces, MayflyPiece, number);
      MfColor image = piece->coat.image != NULL ? piece->coat.image->mean : (MfColor){ 255, 255, 255, 255 };

      for (guint i = 0; i < piece->spans[0].count; i += 3, count++)
        {
          MfColor color = corner (self, piece->spans[0].first + i)->color;

          sum[0] += color.red * image.red / 255.0;
          sum[1] += color.green * image.green / 255.0;
          sum[2] += color.blue * image.blue / 255.0;
        }
    }
  return (MfColor){ sum[0] / count, sum[1] / count, sum[2] / count, 255 };
}

void
mayfly_mesh_finish (MayflyMesh *self)
{
  for (guint i = 0; i < self->vertices->len; i++)
    {
      const float *position = g_array_index (self->vertices, MayflyVertex, i).position;

      widen (self->low, self->high, position, i == 0);
      self->radius = fmaxf (self->radius, sqrtf (dot (position, position)));
    }
  self->mean = find_mean_color (self);
  mayfly_simplify_mesh (self);
  for (guint i = 0; i < self->pieces->len; i++)
    {
      const MayflyPiece *piece = &g_array_index (self->pieces, MayflyPiece, i);

      add_clusters (self, piece);
      self->blends |= piece->coat.alpha == MAYFLY_ALPHA_BLENDS;
      for (int detail = 0; detail < MAYFLY_MESH_DETAILS; detail++)
        self->triangles[detail] += piece->spans[detail].count / 3;
    }
}

static gboolean
meets_box (const Cluster *cluster, const float *origin, const float *direction, float near, float farthest)
{
  float enter = near, leave = farthest;

  for (int axis = 0; axis < 3; axis++)
    if (direction[axis] != 0)
      {
        float a = (cluster->low[axis] - origin[axis]) / direction[axis];
        float b = (cluster->high[axis] - origin[axis]) / direction[axis];

        enter = fmaxf (enter, fminf (a, b));
        leave = fminf (leave, fmaxf (a, b));
      }
    else if (origin[axis] < cluster->low[axis] || origin[axis] > cluster->high[axis])
      return FALSE;
  return enter <= leave + 1e-5f * fabsf (leave);
}

static void
cross (const float *a, const float *b, float *result)
{
  for (int axis = 0; axis < 3; axis++)
    result[axis] = a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3];
}

/* Solves origin + distance × direction = a + u × (b - a) + v × (c - a) by Cramer's rule. The margin closes the cracks
 * between triangles. */
static float
hit_triangle (const MayflyMesh *self, guint first, const float *origin, const float *direction, gboolean two_sided)
{
  const float *a = corner (self, first)->position, margin = 1e-5f;
  float ab[3], ac[3], from[3], normal[3], across[3];

  for (int axis = 0; axis < 3; axis++)
    {
      ab[axis] = corner (self, first + 1)->position[axis] - a[axis];
      ac[axis] = corner (self, first + 2)->position[axis] - a[axis];
      from[axis] = origin[axis] - a[axis];
    }
  cross (ab, ac, normal);
  cross (from, direction, across);

  float facing = -dot (direction, normal), u = dot (ac, across) / facing, v = -dot (ab, across) / facing;

  if ((facing > 0 || two_sided) && u >= -margin && v >= -margin && u + v <= 1 + margin)
    return dot (from, normal) / facing;
  return INFINITY;
}

float
mayfly_mesh_hit (const MayflyMesh *self, const float *origin, const float *direction, float near)
{
  float nearest = INFINITY;

  for (guint number = 0; number < self->clusters->len; number++)
    {
      const Cluster *cluster = &g_array_index (self->clusters, Cluster, number);

      if (!meets_box (cluster, origin, direction, near, nearest))
        continue;
      for (guint i = 0; i < cluster->span.count; i += 3)
        {
          float distance = hit_triangle (self, cluster->span.first + i, origin, direction, cluster->two_sided);

          if (distance > near && distance < nearest)
            nearest = distance;
        }
    }
  return nearest;
}
