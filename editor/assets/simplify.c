/* Works out the simpler forms of a mesh, with meshoptimizer. They all use the first form's vertices. */

#include "assets/simplify.h"

#include <math.h>
#include <meshoptimizer.h>

/* Into how many steps each level of detail divides the mesh's width. It may stray by one step. */
static const float steps[MAYFLY_MESH_DETAILS] = { INFINITY, 3000, 1000, 330, 110, 36, 12 };

/* The finest grid on which meshoptimizer merges vertices. */
#define MOST_CELLS 1000
#define FEW_INDICES (3 * 24)

/* One piece, with its vertices numbered from 0. */
typedef struct
{
  const MayflyVertex *vertices;
  guint vertex_count;
  guint32 *leaders; /* by vertex: the first that differs from it by its normal at most */
  guint32 *twins;   /* by vertex: the next with the same leader, or 0 */
  gboolean shaded;  /* whether the colours of its vertices differ */
} Surface;

/* A hard edge is made of vertices that differ only by their normals. Left apart, they would pin it in place. */
static void
find_twins (Surface *surface)
{
  const struct meshopt_Stream streams[] = {
    { surface->vertices->position, sizeof (float[3]), sizeof (MayflyVertex) },
    { surface->vertices->uv, sizeof (float[2]) + sizeof (MfColor), sizeof (MayflyVertex) },
  };
  guint padded = (surface->vertex_count + 2) / 3 * 3;
  g_autofree guint32 *all = g_new0 (guint32, padded);

  for (guint i = 0; i < surface->vertex_count; i++)
    all[i] = i;
  surface->leaders = g_new0 (guint32, padded);
  surface->twins = g_new0 (guint32, padded);
  meshopt_generateShadowIndexBufferMulti (surface->leaders, all, padded, surface->vertex_count, streams, 2);
  for (guint i = 0; i < surface->vertex_count; i++)
    {
      guint32 leader = surface->leaders[i];

      surface->shaded |= memcmp (&surface->vertices[i].color, &surface->vertices->color, sizeof (MfColor)) != 0;
      if (leader != i)
        {
          surface->twins[i] = surface->twins[leader];
          surface->twins[leader] = i;
        }
    }
}

/* Returns: the twin of the triangle's corner @at whose normal is most like the triangle's own */
static guint32
choose_twin (const Surface *surface, const guint32 *triangle, int at)
{
  const float *a = surface->vertices[triangle[0]].position, *b = surface->vertices[triangle[1]].position;
  const float *c = surface->vertices[triangle[2]].position;
  guint32 best = triangle[at], twin = best;
  float best_likeness = -INFINITY;

  /* The tip of a cone may have thousands. */
  for (int tried = 0; tried < 16; tried++, twin = surface->twins[twin])
    {
      float likeness = 0;

      for (int x = 0, y = 1, z = 2; x < 3; x++, y = z, z = x - 1)
        likeness += surface->vertices[twin].normal[x] * ((b[y] - a[y]) * (c[z] - a[z]) - (b[z] - a[z]) * (c[y] - a[y]));
      if (likeness > best_likeness)
        {
          best = twin;
          best_likeness = likeness;
        }
      if (surface->twins[twin] == 0)
        break;
    }
  return best;
}

/* Collapsing edges keeps the form and the seams, but is blind to colour, and helpless with many loose bits. Merging
 * the vertices in each cell of a grid is rough, but even.
 *
 * @error: as a share of the piece's width
 * Returns: how many of @indices are left */
static guint
reduce (const Surface *surface, guint32 *indices, guint count, guint least, float error)
{
  const float *positions = surface->vertices->position;
  g_autofree guint32 *merged = NULL;

  if (!surface->shaded)
    count = meshopt_simplify (indices, indices, count, positions, surface->vertex_count, sizeof (MayflyVertex), least,
                              error, 0, NULL);
  if (count <= 2 * least || error < 1.0f / MOST_CELLS)
    return count;

  merged = g_new0 (guint32, count);

  guint left = meshopt_simplifySloppy (merged, indices, count, positions, surface->vertex_count, sizeof (MayflyVertex),
                                       least, fminf (error, 0.5f), NULL);

  if (left == 0 || left > count * (surface->shaded ? 0.8 : 0.4))
    return count;
  memcpy (indices, merged, left * sizeof (guint32));
  return left;
}

static void
simplify_piece (MayflyMesh *mesh, MayflyPiece *piece, double share)
{
  guint count = piece->spans[0].count;
  guint32 *own = &g_array_index (mesh->indices, guint32, piece->spans[0].first), base = G_MAXUINT32, last = 0;
  g_autofree guint32 *indices = g_new0 (guint32, count);

  for (guint i = 0; i < count; i++)
    {
      base = MIN (base, own[i]);
      last = MAX (last, own[i]);
    }
  for (guint i = 0; i < count; i++)
    indices[i] = own[i] - base;

  Surface surface = { &g_array_index (mesh->vertices, MayflyVertex, base), last - base + 1 };
  float width = meshopt_simplifyScale (surface.vertices->position, surface.vertex_count, sizeof (MayflyVertex));

  /* An artist may have put what blends in order. */
  if (piece->coat.alpha != MAYFLY_ALPHA_BLENDS)
    meshopt_optimizeVertexCache (indices, indices, count, surface.vertex_count);
  find_twins (&surface);
  for (guint i = 0; i < count; i++)
    {
      own[i] = indices[i] + base;
      indices[i] = surface.leaders[indices[i]];
    }

  for (int detail = 1; detail < MAYFLY_MESH_DETAILS; detail++)
    {
      /* Triangles a few steps wide are cheap enough, and a texture swims on larger ones. */
      guint least = MAX (3 * (guint) (share * steps[detail] * steps[detail] / 16), FEW_INDICES);

      piece->spans[detail] = piece->spans[detail - 1];
      if (count > least && width > 0)
        count = reduce (&surface, indices, count, least, mesh->errors[detail] / width);
      if (count > 0.85 * piece->spans[detail].count)
        continue;

      piece->spans[detail] = (MayflySpan){ mesh->indices->len, count };
      g_array_set_size (mesh->indices, mesh->indices->len + count);
      for (guint i = 0; i < count; i++)
        g_array_index (mesh->indices, guint32, piece->spans[detail].first + i) =
            base + choose_twin (&surface, &indices[i - i % 3], i % 3);
    }
  g_free (surface.leaders);
  g_free (surface.twins);
}

void
mayfly_simplify_mesh (MayflyMesh *mesh)
{
  double all = mesh->indices->len;
  float width = 0;

  for (int axis = 0; axis < 3; axis++)
    width = fmaxf (width, mesh->high[axis] - mesh->low[axis]);
  for (int detail = 0; detail < MAYFLY_MESH_DETAILS; detail++)
    mesh->errors[detail] = width / steps[detail];
  for (guint i = 0; i < mesh->pieces->len; i++)
    {
      MayflyPiece *piece = &g_array_index (mesh->pieces, MayflyPiece, i);

      simplify_piece (mesh, piece, piece->spans[0].count / all);
    }
}
