/* Draws a heat map, and puts it into words. */

#include "config.h"

#include "viewport/heat.h"

#include <glib/gi18n.h>

#include "widgets/number-text.h"

#define LIFT 0.02f /* in metres, so that a floor does not cover it */
#define LIKENESS 6 /* cells whose channels differ by less share a quadrilateral */

static gboolean
look_alike (MfColor a, MfColor b)
{
  return (a.alpha == 0) == (b.alpha == 0) && abs (a.red - b.red) < LIKENESS && abs (a.green - b.green) < LIKENESS
         && abs (a.blue - b.blue) < LIKENESS && abs (a.alpha - b.alpha) < LIKENESS;
}

static MayflyVec
corner_at (const MfHeatMap *map, guint column, guint row)
{
  return vec (map->x + column * map->cell_size, LIFT, map->z + row * map->cell_size);
}

void
mayfly_sketch_heat_map (MayflySketch *sketch, const MfHeatMap *map)
{
  for (guint row = 0; row < map->rows; row++)
    for (guint start = 0, end; start < map->columns; start = end)
      {
        const MfColor *colors = map->colors + (gsize) row * map->columns;

        end = start + 1;
        while (end < map->columns && look_alike (colors[start], colors[end]))
          end++;

        const MayflyVec corners[] = { corner_at (map, start, row), corner_at (map, end, row),
                                      corner_at (map, end, row + 1), corner_at (map, start, row + 1) };

        if (colors[start].alpha > 0)
          mayfly_sketch_polygon (sketch, (MayflyPen){ MAYFLY_LAYER_SCENE, colors[start] }, corners, 4);
      }
}

char *
mayfly_heat_map_describe (const MfHeatMap *map)
{
  g_autofree char *most = mayfly_number_format (map->most, 2);
  g_autofree char *side = mayfly_number_format (map->cell_size, 3);

  if (map->columns == 0)
    return g_strdup (map->kind == MF_HEAT_LIVES ? _ ("No shape lives on this timeline")
                                                : _ ("No shape dies on this timeline"));
  return g_strdup_printf (map->kind == MF_HEAT_LIVES ? _ ("Where shapes live: up to %s s a run in a square of %s m")
                                                     : _ ("Where shapes die: up to %s a run in a square of %s m"),
                          most, side);
}
