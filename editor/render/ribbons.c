/* Makes a trail into a strip of triangles. This runs for every point of every trail, so it uses plain floats. */

#include "render/ribbons.h"

/* A ribbon of fewer device pixels would break up, so it is drawn this wide and fainter. */
#define THINNEST 2.2f

static inline float
dot (const float *a, const float *b)
{
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* Turns @across to lie at right angles to the path and to the line of sight. Where the path stands still or points at
 * the viewer it stays as it was, and where the path doubles back it does not flip. */
static void
find_across (const float *before, const float *after, const float *sight, float *across)
{
  float normal[3];

  for (int x = 0, y = 1, z = 2; x < 3; x++, y = z, z = x - 1)
    normal[x] = (after[y] - before[y]) * sight[z] - (after[z] - before[z]) * sight[y];

  float length = copysignf (sqrtf (dot (normal, normal)), dot (normal, across));

  for (int axis = 0; axis < 3 && fabsf (length) > 1e-12f; axis++)
    across[axis] = normal[axis] / length;
}

void
mayfly_ribbon_append (const MayflyRibbon *self, const MayflyView *view, float scale, GArray *vertices)
{
  guint first = vertices->len, last = self->length - 1;
  MayflyRibbonVertex *strip =
      &g_array_index (g_array_set_size (vertices, first + 2 * self->length + 2), MayflyRibbonVertex, first);
  float eye[3], back[3], across[3];

  graphene_vec3_to_float (&view->eye, eye);
  graphene_vec3_to_float (&view->back, back);
  graphene_vec3_to_float (&view->up, across);
  for (guint i = 0; i <= last; i++)
    {
      const float *point = &self->points[3 * i];
      float sight[] = { eye[0] - point[0], eye[1] - point[1], eye[2] - point[2] }, left = 1 - (float) i / last;
      float depth = view->camera.orthographic ? view->camera.distance : fmaxf (dot (sight, back), view->near);
      float wanted = self->width * left * (1.4f - 0.4f * left);
      float drawn = fmaxf (wanted, THINNEST * depth / (view->focal_length * scale));

      find_across (i > 0 ? point - 3 : point, i < last ? point + 3 : point, view->camera.orthographic ? back : sight,
                   across);

      /* The tail comes first, so that the head is drawn over it. */
      for (int side = 0; side < 2; side++)
        {
          MayflyRibbonVertex *vertex = &strip[1 + 2 * (last - i) + side];

          *vertex = (MayflyRibbonVertex){
            { 0 }, self->color, { self->look[0], self->look[1] }, 255 * side, 255 * (1 - left)
          };
          vertex->color.alpha *= left * sqrtf (wanted / drawn);
          for (int axis = 0; axis < 3; axis++)
            vertex->position[axis] = point[axis] + (side - 0.5f) * drawn * across[axis];
        }
    }
  strip[0] = strip[1];
  strip[2 * self->length + 1] = strip[2 * self->length];
}
