/* Keeps a row for every shape, with no gaps, and hands out the poses. */

#include "sim/sim.h"

/* Newborns are drawn this many at a time, so that the list of them stays small after a long seek. */
#define DRAWING_BATCH 2048
#define SHARED_DRAWING_BATCH 65536
#define DRAWINGS_A_TASK 512

/* Applies a macro to each array that keeps an item for each row. */
#define FOR_EACH_COLUMN(apply, cache)                                                                                  \
  (apply (&(cache)->shape), apply (&(cache)->material), apply (&(cache)->zone), apply (&(cache)->color[0]),            \
   apply (&(cache)->color[1]), apply (&(cache)->color[2]), apply (&(cache)->phase), apply (&(cache)->id))

void
mf_pose_cache_empty (MfPoseCache *cache)
{
  cache->count = 0;
  cache->row_of.count = 0;
  cache->batches.is_current = false;
}

/* The columns are written side by side. An odd number of cache lines between them keeps them out of each other's way in
 * the cache, which is worth a factor of three. */
static void
lay_out_columns (MfMemory *memory, MfPoseCache *cache, uint32_t rows)
{
  const uint32_t line = 64 / sizeof (float);

  if (!mf_array_reserve (memory, &cache->computed, (rows + 2 * line) * MF_COLUMN_COUNT))
    return;
  cache->stride = ((cache->computed.capacity / MF_COLUMN_COUNT / line - 1) | 1) * line;

  /* Only a level that fades ever writes this column again. */
  for (uint32_t row = 0; row < cache->stride; row++)
    mf_pose_cache_column (cache, MF_COLUMN_OPACITY)[row] = 1;
}

static uint32_t
drawing_batch (const MfSim *sim)
{
  return sim->tasks.run != NULL ? SHARED_DRAWING_BATCH : DRAWING_BATCH;
}

static void
make_room (MfSim *sim)
{
  MfPoseCache *cache = &sim->poses;
  uint32_t rows = (sim->population.counts.population / MF_MOST_LANES + 1) * MF_MOST_LANES;

  mf_array_extend (&sim->memory, &cache->row_of, sim->population.records.count);
  mf_array_reserve (&sim->memory, &cache->undrawn, MIN (rows, drawing_batch (sim)));
  if (rows <= cache->rows.count / MF_ROW_WORDS)
    return;

#define RESERVE(column) mf_array_reserve (&sim->memory, column, rows)
  FOR_EACH_COLUMN (RESERVE, cache);

  mf_array_extend (&sim->memory, &cache->accelerations,
                   sim->recipes.any_accelerates ? rows * MF_ACCELERATION_WORDS : 0);
  mf_array_extend (&sim->memory, &cache->fades, sim->recipes.any_fades ? rows * MF_FADE_WORDS : 0);
  mf_array_extend (&sim->memory, &cache->flights, sim->recipes.flies ? rows * MF_FLIGHT_WORDS : 0);
  mf_array_extend (&sim->memory, &cache->billboard, sim->recipes.any_billboards ? rows : 0);
  if (rows > cache->stride)
    lay_out_columns (&sim->memory, cache, rows);

  /* Last, since its length says that all the others have room. */
  if (!sim->memory.exhausted)
    mf_array_extend (&sim->memory, &cache->rows, rows * MF_ROW_WORDS);
}

static void
move_words (MfNumbers *blocks, unsigned words, unsigned lanes, uint32_t from, uint32_t to)
{
  if (blocks->count == 0)
    return;

  const uint32_t *source = &blocks->items[(from & -lanes) * words + (from & (lanes - 1))];
  uint32_t *target = &blocks->items[(to & -lanes) * words + (to & (lanes - 1))];
  for (unsigned word = 0; word < words; word++)
    target[word * lanes] = source[word * lanes];
}

static void
move_row (MfPoseCache *cache, unsigned lanes, uint32_t from, uint32_t to)
{
#define MOVE(column) ((column)->items[to] = (column)->items[from])
  FOR_EACH_COLUMN (MOVE, cache);
  move_words (&cache->rows, MF_ROW_WORDS, lanes, from, to);
  move_words (&cache->accelerations, MF_ACCELERATION_WORDS, lanes, from, to);
  move_words (&cache->fades, MF_FADE_WORDS, lanes, from, to);
  move_words (&cache->flights, MF_FLIGHT_WORDS, lanes, from, to);
  if (cache->billboard.count > 0)
    MOVE (&cache->billboard);
  cache->row_of.items[mf_shape_id_slot (cache->id.items[to])] = to + 1;
}

static void
vacate_rows (MfSim *sim)
{
  MfPoseCache *cache = &sim->poses;
  const MfPopulation *population = &sim->population;

  for (int slot = 0; (slot = mf_bit_set_next (&population->replaced, slot)) >= 0; slot++)
    if (cache->row_of.items[slot] != 0 && !(mf_population_at (population, slot)->flags & MF_RECORD_ALIVE))
      {
        mf_array_add (&sim->memory, &cache->holes, mf_pose_cache_row (cache, slot));
        cache->id.items[mf_pose_cache_row (cache, slot)] = MF_NO_SHAPE;
        cache->row_of.items[slot] = 0;
      }
}

static void
draw_undrawn (MfSim *sim)
{
  mf_tasks_share (sim, sim->poses.undrawn.count, DRAWINGS_A_TASK, sim->kernels->draw_rows, sim->poses.undrawn.items);
  sim->poses.undrawn.count = 0;
}

/* Newborns take the rows of the dead, so in a steady state few rows have to move. */
static void
draw_replaced (MfSim *sim)
{
  MfPoseCache *cache = &sim->poses;
  MfPopulation *population = &sim->population;

  for (int slot = 0; (slot = mf_bit_set_next (&population->replaced, slot)) >= 0; slot++)
    {
      mf_bit_set_remove (&population->aged, slot);
      if (!(mf_population_at (population, slot)->flags & MF_RECORD_ALIVE))
        continue;
      if (cache->row_of.items[slot] == 0)
        cache->row_of.items[slot] =
            1 + (cache->holes.count > 0 ? cache->holes.items[--cache->holes.count] : cache->count++);
      mf_array_add (&sim->memory, &cache->undrawn, slot);
      if (cache->undrawn.count == drawing_batch (sim))
        draw_undrawn (sim);
    }
  draw_undrawn (sim);
  mf_bit_set_empty (&population->replaced);
}

static void
close_holes (MfPoseCache *cache, unsigned lanes)
{
  while (cache->holes.count > 0)
    {
      uint32_t hole = cache->holes.items[--cache->holes.count];

      while (cache->count > 0 && cache->id.items[cache->count - 1] == MF_NO_SHAPE)
        cache->count--;
      if (hole < cache->count)
        move_row (cache, lanes, --cache->count, hole);
    }
}

bool
mf_pose_cache_update (MfSim *sim)
{
  sim->poses.batches.is_current = false;
  make_room (sim);
  if (sim->poses.count > 0 && !sim->memory.exhausted)
    vacate_rows (sim);
  if (sim->memory.exhausted)
    return false;
  draw_replaced (sim);
  close_holes (&sim->poses, sim->kernels->lanes);
  sim->kernels->age_rows (sim, &sim->population.aged);
  mf_bit_set_empty (&sim->population.aged);
  return true;
}

const MfPoses *
mf_sim_get_poses (MfSim *sim, float blend)
{
  mf_return_val_if_fail (sim != NULL, NULL);

  MF_STANDARD_ARITHMETIC;
  MfPoseCache *cache = &sim->poses;
  blend = mf_clamp_blend (blend);
  cache->view = (MfPoses){ 0 };

  const uint16_t *zones = mf_pose_cache_update (sim) ? mf_retired_show_zones (sim) : NULL;
  if (sim->memory.exhausted)
    return &cache->view;

  MfPoseMoment moment = { blend, sim->recipes.flies && blend < 1 ? mf_carriers_blend (sim, blend) : sim->carriers.now };
  mf_tasks_share (sim, cache->count, MF_ROWS_A_TASK, sim->kernels->compute_poses, &moment);
  mf_offsets_shift_poses (sim, blend);
  mf_index_note_poses (sim, blend);

  cache->view = (MfPoses){
    .count = cache->count,
    .size = mf_pose_cache_column (cache, MF_COLUMN_SIZE),
    .opacity = mf_pose_cache_column (cache, MF_COLUMN_OPACITY),
    .shape = cache->shape.items,
    .material = cache->material.items,
    .color = { cache->color[0].items, cache->color[1].items, cache->color[2].items },
    .phase = cache->phase.items,
    .zone = zones,
    .id = cache->id.items,
    .billboard = cache->billboard.items,
  };
  for (int axis = 0; axis < 3; axis++)
    cache->view.position[axis] = mf_pose_cache_column (cache, MF_COLUMN_POSITION + axis);
  for (int axis = 0; axis < 4; axis++)
    cache->view.rotation[axis] = mf_pose_cache_column (cache, MF_COLUMN_ROTATION + axis);
  return &cache->view;
}
