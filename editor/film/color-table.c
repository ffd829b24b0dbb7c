/* Counts pixels in small cells of the colour cube, and then keeps halving the group of cells that is most spread out.
 */

#include "film/color-table.h"

#include <math.h>

#define CELLS (1 << 18)
#define UNKNOWN 255

typedef struct
{
  double count, sums[3];
} Cell;

/* A run of the cells that have pixels. */
typedef struct
{
  Cell **cells;
  guint length;
  int axis; /* along which it is widest */
  double middle, spread;
} Group;

struct MayflyColorTable
{
  Cell cells[CELLS];
  guint8 nearest[CELLS];
  guint8 colors[UNKNOWN][3];
  guint count;
};

static int
get_channel (guint32 pixel, int axis)
{
  return (int) (pixel >> (16 - 8 * axis) & 0xff);
}

static guint
find_cell (guint32 pixel)
{
  return (pixel >> 6 & 0x3f000) | (pixel >> 4 & 0xfc0) | (pixel >> 2 & 0x3f);
}

MayflyColorTable *
mayfly_color_table_new (void)
{
  return g_new0 (MayflyColorTable, 1);
}

void
mayfly_color_table_free (MayflyColorTable *self)
{
  g_free (self);
}

void
mayfly_color_table_study (MayflyColorTable *self, const guint32 *pixels, gsize count)
{
  for (gsize i = 0; i < count; i++)
    {
      Cell *cell = &self->cells[find_cell (pixels[i])];

      cell->count++;
      for (int axis = 0; axis < 3; axis++)
        cell->sums[axis] += get_channel (pixels[i], axis);
    }
}

/* A cell weighs the root of its count, or the background would take the colours that a few sparks need. */
static Group
make_group (Cell **cells, guint length)
{
  Group group = { cells, length };

  for (int axis = 0; axis < 3 && length > 1; axis++)
    {
      double weights = 0, sum = 0, squares = 0;

      for (guint i = 0; i < length; i++)
        {
          double weight = sqrt (cells[i]->count), value = cells[i]->sums[axis] / cells[i]->count;

          weights += weight;
          sum += weight * value;
          squares += weight * value * value;
        }

      /* The margin is for rounding: cells that differ at all, differ by 1 or more. */
      double spread = squares - sum * sum / weights;

      if (spread > MAX (group.spread, 0.1))
        group = (Group){ cells, length, axis, sum / weights, spread };
    }
  return group;
}

/* Leaves the lower half in @group, and returns the upper. */
static Group
halve (Group *group)
{
  Group whole = *group;
  guint lower = 0;

  for (guint i = 0; i < whole.length; i++)
    {
      Cell *cell = whole.cells[i];

      if (cell->sums[whole.axis] / cell->count < whole.middle)
        {
          whole.cells[i] = whole.cells[lower];
          whole.cells[lower++] = cell;
        }
    }
  *group = make_group (whole.cells, lower);
  return make_group (whole.cells + lower, whole.length - lower);
}

static guint8
average (const Group *group, int axis)
{
  double count = 0, sum = 0;

  for (guint i = 0; i < group->length; i++)
    {
      count += group->cells[i]->count;
      sum += group->cells[i]->sums[axis];
    }
  return (guint8) lround (sum / MAX (count, 1));
}

guint
mayfly_color_table_choose (MayflyColorTable *self, guint most, guint8 (*colors)[3])
{
  g_autoptr (GPtrArray) filled = g_ptr_array_new ();
  Group groups[UNKNOWN];

  for (Cell *cell = self->cells; cell < self->cells + CELLS; cell++)
    if (cell->count > 0)
      g_ptr_array_add (filled, cell);
  groups[0] = make_group ((Cell **) filled->pdata, filled->len);

  for (self->count = 1; self->count < MIN (most, UNKNOWN); self->count++)
    {
      Group *widest = groups;

      for (Group *group = groups; group < groups + self->count; group++)
        widest = group->spread > widest->spread ? group : widest;
      if (widest->spread == 0)
        break;
      groups[self->count] = halve (widest);
    }

  for (guint i = 0; i < self->count; i++)
    for (int axis = 0; axis < 3; axis++)
      colors[i][axis] = self->colors[i][axis] = average (&groups[i], axis);
  memset (self->nearest, UNKNOWN, sizeof self->nearest);
  return self->count;
}

guint8
mayfly_color_table_find (MayflyColorTable *self, guint32 pixel)
{
  guint8 *nearest = &self->nearest[find_cell (pixel)];
  int least = G_MAXINT;

  if (*nearest != UNKNOWN)
    return *nearest;
  for (guint i = 0; i < self->count; i++)
    {
      int distance = 0;

      for (int axis = 0; axis < 3; axis++)
        {
          int gap = self->colors[i][axis] - get_channel (pixel, axis);

          distance += gap * gap;
        }
      if (distance < least)
        *nearest = i;
      least = MIN (least, distance);
    }
  return *nearest;
}
