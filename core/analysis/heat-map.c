/* Counts where on the ground shapes live or die, over many runs. */

#include <math.h>

#include "analysis/sweep.h"

#define FINEST_CELLS_A_METRE 16
#define FARTHEST 1e15 /* in metres; a shape beyond it is nowhere */
#define LOOKS_A_SECOND 10

/* A place is a pair of whole numbers on a lattice through the origin, and lies in the cell that they name modulo the
 * side, so the grid needs no corner. Whenever the places would not fit it, cells are joined in fours. Its final size
 * thus depends on the places alone, never on their order. */
typedef struct
{
  gint64 side;
  int doublings; /* of the cells' size */
  gint64 low[2], high[2];
  guint64 *counts; /* NULL while there are none */
} Grid;

typedef struct
{
  const MfForecastOptions *options;
  MfHeatKind kind;
  int stride; /* the ticks from one look at the living to the next */
  guint side;
  GMutex lock;
  Grid grid;
} Survey;

static void
grid_clear (Grid *grid)
{
  g_free (grid->counts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Grid, grid_clear)

static guint64 *
cell_at (const Grid *grid, gint64 x, gint64 z)
{
  return &grid->counts[(z & (grid->side - 1)) * grid->side + (x & (grid->side - 1))];
}

static void
double_cells (Grid *grid)
{
  g_auto (Grid) old = *grid;

  grid->doublings++;
  if (old.counts == NULL)
    return;

  grid->counts = g_new0 (guint64, grid->side * grid->side);
  for (gint64 z = old.low[1]; z <= old.high[1]; z++)
    for (gint64 x = old.low[0]; x <= old.high[0]; x++)
      *cell_at (grid, x >> 1, z >> 1) += *cell_at (&old, x, z);
  for (int axis = 0; axis < 2; axis++)
    {
      grid->low[axis] >>= 1;
      grid->high[axis] >>= 1;
    }
}

/* A cell stays free at each side, for the smoothing to spread into. */
static gboolean
has_room (const Grid *grid, int axis, gint64 place)
{
  return MAX (grid->high[axis], place) - MIN (grid->low[axis], place) < grid->side - 2;
}

/* @x and @z are on the lattice that has been doubled @doublings times. */
static void
add_count (Grid *grid, gint64 x, gint64 z, int doublings, guint64 count)
{
  while (grid->doublings < doublings)
    double_cells (grid);

  gint64 place[2] = { x >> (grid->doublings - doublings), z >> (grid->doublings - doublings) };

  if (grid->counts == NULL)
    *grid = (Grid){ grid->side,
                    grid->doublings,
                    { place[0], place[1] },
                    { place[0], place[1] },
                    g_new0 (guint64, grid->side * grid->side) };
  while (!has_room (grid, 0, place[0]) || !has_room (grid, 1, place[1]))
    {
      double_cells (grid);
      place[0] >>= 1;
      place[1] >>= 1;
    }
  for (int axis = 0; axis < 2; axis++)
    {
      grid->low[axis] = MIN (grid->low[axis], place[axis]);
      grid->high[axis] = MAX (grid->high[axis], place[axis]);
    }
  *cell_at (grid, place[0], place[1]) += count;
}

static void
add_point (Grid *grid, double x, double z)
{
  if (fabs (x) < FARTHEST && fabs (z) < FARTHEST)
    add_count (grid, (gint64) floor (x * FINEST_CELLS_A_METRE), (gint64) floor (z * FINEST_CELLS_A_METRE), 0, 1);
}

static void
add_grid (Grid *grid, const Grid *other)
{
  for (gint64 z = other->low[1]; other->counts != NULL && z <= other->high[1]; z++)
    for (gint64 x = other->low[0]; x <= other->high[0]; x++)
      if (*cell_at (other, x, z) > 0)
        add_count (grid, x, z, other->doublings, *cell_at (other, x, z));
}

static void
add_lives (Grid *grid, MfSim *sim)
{
  const MfPoses *poses = mf_sim_get_poses (sim, 1);

  for (guint32 i = 0; i < poses->count; i++)
    add_point (grid, poses->position[0][i], poses->position[2][i]);
}

/* @dying holds the keys of the shapes whose deaths have been counted. */
static void
add_deaths (Grid *grid, MfSim *sim, GHashTable *dying)
{
  for (const MfEvent *event; (event = mf_sim_next_event (sim)) != NULL;)
    if (event->kind == MF_EVENT_DYING ? g_hash_table_add (dying, g_memdup2 (&event->key, sizeof event->key))
                                      : !g_hash_table_remove (dying, &event->key))
      add_point (grid, event->position[0], event->position[2]);
}

static gboolean
play_run (MfSweeper *sweeper, MfSim *sim, guint number, void *data)
{
  Survey *survey = data;
  gboolean of_deaths = survey->kind == MF_HEAT_DEATHS;
  g_autoptr (GHashTable) dying = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  g_auto (Grid) grid = { survey->side };

  for (gint64 tick = 1; tick <= survey->options->last_tick; tick++)
    {
      if (!mf_sweeper_step (sweeper, of_deaths ? MF_EVENT_DYING | MF_EVENT_GONE | MF_EVENT_POSITIONS : 0))
        return FALSE;

      /* Each run looks at other ticks, or a steady stream would show as beads. */
      if (of_deaths)
        add_deaths (&grid, sim, dying);
      else if ((tick + number) % survey->stride == 0)
        add_lives (&grid, sim);
    }

  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&survey->lock);

  add_grid (&survey->grid, &grid);
  return TRUE;
}

static double
smooth_cell (const MfHeatMap *map, int column, int row)
{
  double sum = 0;

  for (int z = MAX (row - 1, 0); z <= MIN (row + 1, (int) map->rows - 1); z++)
    for (int x = MAX (column - 1, 0); x <= MIN (column + 1, (int) map->columns - 1); x++)
      sum += map->cells[z * map->columns + x] * (1 + (x == column)) * (1 + (z == row));
  return sum;
}

/* @heat is from 0 to 1. */
static MfColor
color_of_heat (double heat)
{
  static const double stops[][4] = {
    { 70, 60, 200, 40 }, { 130, 50, 190, 150 }, { 215, 60, 120, 200 }, { 250, 130, 50, 225 }, { 255, 225, 70, 240 },
  };
  const int last = G_N_ELEMENTS (stops) - 1;
  int stop = MIN ((int) (heat * last), last - 1);
  guint8 channels[4];

  for (int i = 0; i < 4; i++)
    channels[i] = (guint8) lround (stops[stop][i] + (stops[stop + 1][i] - stops[stop][i]) * (heat * last - stop));
  return (MfColor){ channels[0], channels[1], channels[2], channels[3] };
}

/* By the square root, or the spot where all are born would leave the rest cold. */
static void
color_cells (MfHeatMap *map)
{
  guint count = map->columns * map->rows;
  g_autofree double *smooth = g_new (double, count);
  double most = 0;

  map->colors = g_new0 (MfColor, count);
  for (guint i = 0; i < count; i++)
    {
      smooth[i] = smooth_cell (map, (int) (i % map->columns), (int) (i / map->columns));
      most = MAX (most, smooth[i]);
    }
  for (guint i = 0; i < count; i++)
    if (smooth[i] > 0)
      map->colors[i] = color_of_heat (sqrt (smooth[i] / most));
}

/* One count is worth @worth. */
static MfHeatMap *
unroll (const Grid *grid, MfHeatKind kind, double worth)
{
  MfHeatMap *map = g_new0 (MfHeatMap, 1);

  map->kind = kind;
  map->cell_size = ldexp (1.0 / FINEST_CELLS_A_METRE, grid->doublings);
  if (grid->counts == NULL)
    return map;

  map->x = (double) (grid->low[0] - 1) * map->cell_size;
  map->z = (double) (grid->low[1] - 1) * map->cell_size;
  map->columns = grid->high[0] - grid->low[0] + 3;
  map->rows = grid->high[1] - grid->low[1] + 3;
  map->cells = g_new0 (double, (gsize) map->columns * map->rows);
  for (guint i = 0; i < map->columns * map->rows; i++)
    {
      guint64 count = *cell_at (grid, grid->low[0] - 1 + i % map->columns, grid->low[1] - 1 + i / map->columns);

      map->cells[i] = worth * (double) count;
      map->most = MAX (map->most, map->cells[i]);
      map->total += map->cells[i];
    }
  color_cells (map);
  return map;
}

MfHeatMap *
mf_heat_map_new (MfLevel *level, const MfForecastOptions *options, MfHeatKind kind, guint side, MfProgressFunc progress,
                 void *user_data)
{
  g_return_val_if_fail (level != NULL && mf_forecast_options_are_valid (options), NULL);
  g_return_val_if_fail (side >= 8 && side <= 1024 && (side & (side - 1)) == 0, NULL);

  int tick_rate = mf_level_get_tick_rate (level);
  Survey survey = { options, kind, MAX (tick_rate / LOOKS_A_SECOND, 1), side, .grid = { side } };
  double worth = (kind == MF_HEAT_LIVES ? (double) survey.stride / tick_rate : 1) / options->seed_count;
  MfHeatMap *map = NULL;

  g_mutex_init (&survey.lock);
  if (mf_sweep (level, options, play_run, &survey, progress, user_data))
    map = unroll (&survey.grid, kind, worth);
  g_mutex_clear (&survey.lock);
  grid_clear (&survey.grid);
  return map;
}

void
mf_heat_map_free (MfHeatMap *map)
{
  if (map == NULL)
    return;
  g_free (map->cells);
  g_free (map->colors);
  g_free (map);
}
