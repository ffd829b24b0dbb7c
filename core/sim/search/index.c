/* Builds the index of where the shapes are, and keeps it true while a game acts. */

#include "sim/sim.h"

#include <math.h>

#define SHAPES_A_CELL 6
#define MOST_SAMPLES 1024
#define MOST_LOOSE 2048
#define FAN (1 << MF_INDEX_FAN_BITS)

static MfIndexMoment
find_moment (const MfSim *sim)
{
  const MfPopulation *population = &sim->population;

  return (MfIndexMoment){
    .clock = (uint64_t) sim->tick << 8 | sim->stage,
    .shifts = sim->offsets.changes,
    .moves = sim->carriers.zones.count > 0 ? sim->nodes.world_stamp : 0,
    .spawned = population->counts.spawned,
    .population = population->counts.population,
    .living = population->living.count,
  };
}

static bool
is_same_moment (const MfIndexMoment *a, const MfIndexMoment *b)
{
  return memcmp (a, b, sizeof *a) == 0;
}

void
mf_index_note_poses (MfSim *sim, float blend)
{
  MfIndex *index = &sim->index;

  index->has_poses = true;
  index->posed_at = find_moment (sim);
  index->posed_blend = blend;

  /* Computing them has used up the population's lists of what has changed. */
  index->is_built &= is_same_moment (&index->posed_at, &index->seen_at);
}

static float
find_radius (const MfSim *sim, int zone, int shape, float size)
{
  static const float radii[] = {
    [MF_SHAPE_SPHERE] = 0.5f,  [MF_SHAPE_CAPSULE] = 1,        [MF_SHAPE_CAPSULE_CROSS] = 1,
    [MF_SHAPE_QUAD] = 0.7072f, [MF_SHAPE_CYLINDER] = 0.7072f, [MF_SHAPE_CONE] = 0.7072f,
  };
  const double *proportions = sim->definition->nodes[zone].spawn->proportions;
  double longest = MAX (fabs (proportions[0]), MAX (fabs (proportions[1]), fabs (proportions[2])));
  float radius = (size_t) shape < MF_N_ELEMENTS (radii) && radii[shape] > 0 ? radii[shape] : 0.8661f;

  return radius * fabsf (size) * (float) longest;
}

/* Counts a sample of the places into the axis's bins. Returns the length along which there are any. */
static double
survey_axis (MfIndexAxis *axis, const float *places, uint32_t count, uint32_t step)
{
  float low = places[0], high = places[0];
  uint64_t occupied = 0;

  for (uint32_t row = 0; row < count; row += step)
    {
      low = MIN (low, places[row]);
      high = MAX (high, places[row]);
    }
  *axis = (MfIndexAxis){ .start = low, .bins_a_metre = MF_INDEX_BINS / MAX (high - low, 1e-6f) };
  for (uint32_t row = 0; row < count; row += step)
    {
      int bin = mf_index_find_bin (axis, places[row]);

      axis->offsets[bin]++;
      occupied |= (uint64_t) 1 << (bin * 64 / MF_INDEX_BINS);
    }
  return ((double) high - low) * __builtin_popcountll (occupied);
}

static void
share_out_bins (MfIndexAxis *axis, uint32_t samples)
{
  uint32_t cell = 0, before = 0;

  for (int bin = 0; bin < MF_INDEX_BINS; bin++)
    {
      while (cell + 1 < axis->cell_count && before * axis->cell_count >= (cell + 1) * samples)
        cell++;
      before += axis->offsets[bin];
      axis->offsets[bin] = cell * axis->stride;
    }
}

/* Cuts whichever axis has the widest cells, until there are enough. Cells that are neighbours along X are searched as
 * one run, so cuts across it cost least. Returns the number of cells. */
static uint32_t
lay_grid (MfIndexAxis *axes, const MfPoses *poses)
{
  uint32_t step = poses->count / MOST_SAMPLES + 1;
  uint32_t cells = 1;
  double lengths[3];

  for (int axis = 0; axis < 3; axis++)
    {
      lengths[axis] = survey_axis (&axes[axis], poses->position[axis], poses->count, step) * (axis == 0 ? 2 : 1);
      axes[axis].cell_count = 1;
    }
  while (cells * SHAPES_A_CELL < poses->count)
    {
      int widest = 0;

      for (int axis = 1; axis < 3; axis++)
        if (lengths[axis] * axes[widest].cell_count > lengths[widest] * axes[axis].cell_count)
          widest = axis;
      if (axes[widest].cell_count == MF_INDEX_BINS)
        break;
      axes[widest].cell_count++;
      cells = axes[0].cell_count * axes[1].cell_count * axes[2].cell_count;
    }
  for (int axis = 0; axis < 3; axis++)
    {
      axes[axis].stride = axis > 0 ? axes[axis - 1].stride * axes[axis - 1].cell_count : 1;
      share_out_bins (&axes[axis], (poses->count - 1) / step + 1);
    }
  return cells;
}

/* In blocks of a fixed length, which compilers turn into vectors. Columns of poses have room for a whole one. */
static void
count_into_cells (const MfIndexAxis *axes, const MfPoses *poses, uint32_t *restrict cells, uint32_t *restrict counts)
{
  for (uint32_t first = 0, count = poses->count; first < count; first += MF_MOST_LANES)
    {
      int bins[3][MF_MOST_LANES];

      for (int axis = 0; axis < 3; axis++)
        {
          const float *places = &poses->position[axis][first];

          for (int i = 0; i < MF_MOST_LANES; i++)
            bins[axis][i] = mf_index_find_bin (&axes[axis], places[i]);
        }
      for (uint32_t i = 0; i < MIN (MF_MOST_LANES, count - first); i++)
        {
          uint32_t cell = axes[0].offsets[bins[0][i]] + axes[1].offsets[bins[1][i]] + axes[2].offsets[bins[2][i]];

          cells[first + i] = cell;
          counts[cell]++;
        }
    }
}

static bool
sort_into_cells (MfSim *sim, const MfPoses *poses)
{
  MfIndex *index = &sim->index;
  const MfNodeDefinition *nodes = sim->definition->nodes;

  index->axes = index->axes ?: mf_memory_new (&sim->memory, MfIndexAxis, 3);
  if (index->axes == NULL)
    return false;

  uint32_t cell_count = lay_grid (index->axes, poses);

  index->starts.count = 0;
  if (!mf_array_extend (&sim->memory, &index->starts, cell_count + 1)
      || !mf_array_reserve (&sim->memory, &index->entries, poses->count)
      || !mf_array_reserve (&sim->memory, &index->numbers, poses->count))
    return false;

  uint32_t *restrict starts = index->starts.items, *restrict cells = index->numbers.items;
  MfIndexEntry *restrict entries = index->entries.items;
  const MfPoses rows = *poses;

  count_into_cells (index->axes, poses, cells, starts);
  for (uint32_t cell = 0; cell < cell_count; cell++)
    starts[cell + 1] += starts[cell];
  for (uint32_t row = 0; row < rows.count; row++)
    entries[--starts[cells[row]]] = (MfIndexEntry){
      { rows.position[0][row], rows.position[1][row], rows.position[2][row] },
      mf_shape_id_slot (rows.id[row]),
      nodes[rows.zone[row]].layer,
    };
  index->entries.count = rows.count;
  return true;
}

/* A little wider than the sphere, for the rounding of floats. */
static MfIndexBox
box_entry (const MfIndexEntry *entry, float radius)
{
  MfIndexBox box = { .layers = 1u << entry->layer };

  for (int axis = 0; axis < 3; axis++)
    {
      float reach = radius + (radius + fabsf (entry->centre[axis])) * 0x1p-20f;

      box.low[axis] = entry->centre[axis] - reach;
      box.high[axis] = entry->centre[axis] + reach;
    }
  return box;
}

static void
add_to_tier (MfIndexBox *tier, uint32_t child, MfIndexBox inner)
{
  MfIndexBox *box = &tier[child / FAN];

  if (child % FAN == 0)
    *box = inner;
  for (int axis = 0; axis < 3; axis++)
    {
      box->low[axis] = MIN (box->low[axis], inner.low[axis]);
      box->high[axis] = MAX (box->high[axis], inner.high[axis]);
    }
  box->layers |= inner.layers;
}

static bool
lay_boxes (MfSim *sim, const MfPoses *poses)
{
  MfIndex *index = &sim->index;
  uint32_t *starts = index->tier_starts;

  index->top_tier = -1;
  for (uint32_t count = poses->count; count > 1 || index->top_tier < 0;)
    {
      count = (count + FAN - 1) / FAN;
      index->top_tier++;
      starts[index->top_tier + 1] = starts[index->top_tier] + count;
    }
  if (!mf_array_reserve (&sim->memory, &index->radii, poses->count)
      || !mf_array_reserve (&sim->memory, &index->boxes, starts[index->top_tier + 1]))
    return false;

  for (uint32_t i = 0; i < poses->count; i++)
    {
      uint32_t row = mf_pose_cache_row (&sim->poses, index->entries.items[i].slot);

      index->radii.items[i] = find_radius (sim, poses->zone[row], poses->shape[row], poses->size[row]);
      add_to_tier (index->boxes.items, i, box_entry (&index->entries.items[i], index->radii.items[i]));
    }
  for (int tier = 0; tier < index->top_tier; tier++)
    for (uint32_t i = starts[tier]; i < starts[tier + 1]; i++)
      add_to_tier (&index->boxes.items[starts[tier + 1]], i - starts[tier], index->boxes.items[i]);
  return true;
}

/* Poses that the game still holds are put back as they were. */
static bool
build_index (MfSim *sim, const MfIndexMoment *now, bool with_boxes)
{
  MfIndex *index = &sim->index;
  bool are_held = index->has_poses && is_same_moment (&index->posed_at, now);
  float held_blend = are_held ? index->posed_blend : 1;
  const MfPoses *poses = are_held && held_blend == 1 ? &sim->poses.view : mf_sim_get_poses (sim, 1);

  index->entries.count = index->loose.count = index->overruled.count = 0;
  index->is_built = poses->count == 0 || (sort_into_cells (sim, poses) && (!with_boxes || lay_boxes (sim, poses)));
  index->has_boxes = with_boxes;
  index->seen_at = *now;
  if (held_blend != 1)
    mf_sim_get_poses (sim, held_blend);
  return index->is_built && !sim->memory.exhausted;
}

static void
describe_loose (const MfSim *sim, MfLooseShape *loose)
{
  uint32_t slot = loose->entry.slot;
  const MfRecord *record = mf_population_at (&sim->population, slot);
  MfShapeId id = record->flags & MF_RECORD_ALIVE ? mf_population_id (&sim->population, slot) : MF_NO_SHAPE;
  MfShape shape;

  if (id == loose->id && record->flags == loose->flags && record->phase == loose->phase)
    return;
  *loose = (MfLooseShape){ .entry.slot = slot, .id = id, .flags = record->flags, .phase = record->phase };
  if (!mf_sim_get_shape (sim, id, &shape))
    return;
  memcpy (loose->entry.centre, shape.position, sizeof shape.position);
  loose->entry.layer = shape.layer;
  loose->radius = find_radius (sim, shape.zone, shape.shape, shape.size);
}

/* Returns false if so many have changed that building again is cheaper. */
static bool
loosen_changed (MfSim *sim)
{
  MfIndex *index = &sim->index;
  const MfPopulation *population = &sim->population;

  if (!mf_bit_set_extend (&sim->memory, &index->overruled, population->records.count))
    return false;
  for (uint32_t word = 0; word < index->overruled.count; word++)
    for (uint64_t bits =
             (population->replaced.items[word] | population->aged.items[word]) & ~index->overruled.items[word];
         bits != 0; bits &= bits - 1)
      {
        uint32_t slot = word * 64 + __builtin_ctzll (bits);

        if (index->loose.count == MOST_LOOSE
            || !mf_array_add (&sim->memory, &index->loose, (MfLooseShape){ .entry.slot = slot }))
          return false;
        mf_bit_set_add (&index->overruled, slot);
      }
  for (uint32_t i = 0; i < index->loose.count; i++)
    describe_loose (sim, &index->loose.items[i]);
  return true;
}

bool
mf_index_update (MfSim *sim, bool with_boxes)
{
  MfIndex *index = &sim->index;
  MfIndexMoment now = find_moment (sim);
  bool stands = index->is_built && memcmp (&now, &index->seen_at, offsetof (MfIndexMoment, spawned)) == 0;

  if (sim->memory.exhausted)
    return false;
  if (!stands || (with_boxes && !index->has_boxes) || !(is_same_moment (&now, &index->seen_at) || loosen_changed (sim)))
    return build_index (sim, &now, with_boxes);
  index->seen_at = now;
  return true;
}
