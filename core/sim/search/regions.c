/* Finding the shapes in a sphere or a box. */

#include "sim/sim.h"

#include <math.h>

/* Up to this many, counting each one's rank beats sorting. */
#define MOST_RANKED 24

typedef struct
{
  float low[3], high[3];
  float centre[3], square; /* of a sphere's radius */
  uint32_t layers;
} Region;

static inline MF_ALWAYS_INLINE bool
region_holds (const Region *region, bool is_sphere, const MfIndexEntry *entry)
{
  const float *at = entry->centre, *low = region->low, *high = region->high;
  float x = at[0] - region->centre[0], y = at[1] - region->centre[1], z = at[2] - region->centre[2];
  unsigned wanted = region->layers >> entry->layer & 1;

  if (is_sphere)
    return (wanted & (x * x + y * y + z * z <= region->square)) != 0;
  for (int axis = 0; axis < 3; axis++)
    wanted &= (unsigned) (at[axis] >= low[axis]) & (unsigned) (at[axis] <= high[axis]);
  return wanted != 0;
}

/* Puts the slots of the entries in a region into `numbers`, and gives their count. */
static inline MF_ALWAYS_INLINE uint32_t
scan_cells (MfIndex *index, const Region region, bool is_sphere)
{
  const MfIndexAxis *axes = index->axes;
  const MfIndexEntry *entries = index->entries.items;
  const uint32_t *starts = index->starts.items;
  uint32_t *restrict slots = index->numbers.items;
  uint32_t first[3], last[3], count = 0;

  for (int axis = 0; axis < 3; axis++)
    {
      first[axis] = axes[axis].offsets[mf_index_find_bin (&axes[axis], region.low[axis])];
      last[axis] = axes[axis].offsets[mf_index_find_bin (&axes[axis], region.high[axis])];
    }
  for (uint32_t z = first[2]; z <= last[2]; z += axes[2].stride)
    for (uint32_t y = first[1]; y <= last[1]; y += axes[1].stride)
      for (uint32_t i = starts[z + y + first[0]], end = starts[z + y + last[0] + 1]; i < end; i++)
        {
          slots[count] = entries[i].slot;
          count += region_holds (&region, is_sphere, &entries[i]);
        }
  return count;
}

static void
write_by_birth (MfSim *sim, MfShapeId *found, uint32_t room)
{
  MfBirthList *list = &sim->index.found;
  MfBirthEntry *items = list->items;
  uint32_t count = list->count;

  for (uint32_t i = 0; i < count; i++)
    items[i].serial = mf_population_at (&sim->population, items[i].slot)->serial;
  if (count > MOST_RANKED)
    mf_birth_list_sort (&sim->memory, list, &sim->index.spare);
  for (uint32_t i = 0; i < count; i++)
    {
      MfBirthEntry entry = list->items[i];
      uint32_t rank = count > MOST_RANKED ? i : 0;

      for (uint32_t other = 0; count <= MOST_RANKED && other < count; other++)
        rank += list->items[other].serial < entry.serial;
      if (rank < room)
        found[rank] = mf_population_id (&sim->population, entry.slot);
    }
}

static uint32_t
find_in_region (MfSim *sim, const Region *region, bool is_sphere, MfShapeId *found, uint32_t room)
{
  MfIndex *index = &sim->index;
  MfBirthList *list = &index->found;
  uint32_t count = 0;

  if (!mf_index_update (sim, false))
    return 0;
  if (index->entries.count > 0)
    count = is_sphere ? scan_cells (index, *region, true) : scan_cells (index, *region, false);
  if (!mf_array_reserve (&sim->memory, list, count + index->loose.count))
    return 0;

  list->count = 0;
  for (uint32_t i = 0; i < count; i++)
    if (!mf_index_is_overruled (index, index->numbers.items[i]))
      list->items[list->count++].slot = index->numbers.items[i];
  for (uint32_t i = 0; i < index->loose.count; i++)
    if (index->loose.items[i].id != MF_NO_SHAPE && region_holds (region, is_sphere, &index->loose.items[i].entry))
      list->items[list->count++].slot = index->loose.items[i].entry.slot;
  if (room > 0)
    write_by_birth (sim, found, room);
  return sim->memory.exhausted ? 0 : list->count;
}

uint32_t
mf_sim_find_in_sphere (MfSim *sim, const float *centre, float radius, uint32_t layers, MfShapeId *found, uint32_t room)
{
  mf_return_val_if_fail (sim != NULL && (found != NULL || room == 0), 0);
  mf_return_val_if_fail (mf_is_point (centre) && radius >= 0, 0);

  MF_STANDARD_ARITHMETIC;
  Region region = { .square = radius * radius, .layers = layers };

  /* As far as rounding may let a shape in. */
  float reach = sqrtf (region.square) * (1 + 0x1p-20f) + 0x1p-70f;

  for (int axis = 0; axis < 3; axis++)
    {
      region.centre[axis] = centre[axis];
      region.low[axis] = centre[axis] - reach;
      region.high[axis] = centre[axis] + reach;
    }
  return find_in_region (sim, &region, true, found, room);
}

uint32_t
mf_sim_find_in_box (MfSim *sim, const float *low, const float *high, uint32_t layers, MfShapeId *found, uint32_t room)
{
  mf_return_val_if_fail (sim != NULL && (found != NULL || room == 0), 0);
  mf_return_val_if_fail (mf_is_point (low) && mf_is_point (high), 0);

  MF_STANDARD_ARITHMETIC;
  Region region = { .layers = layers };

  for (int axis = 0; axis < 3; axis++)
    {
      region.low[axis] = MIN (low[axis], high[axis]);
      region.high[axis] = MAX (low[axis], high[axis]);
    }
  return find_in_region (sim, &region, false, found, room);
}
