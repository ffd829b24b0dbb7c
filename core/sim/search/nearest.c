/* Finding the shape that is nearest to a point, or first along a ray. */

#include "sim/sim.h"

#include <math.h>

#define FAN (1 << MF_INDEX_FAN_BITS)

typedef struct
{
  const MfSim *sim;
  bool is_ray;
  double origin[3];
  double direction[3]; /* of length 1 */
  double inverse[3];
  uint32_t layers;

  MfShapeId best;
  double distance; /* of the best, or the reach; from a point, its square */
} Probe;

/* No shape in the box is nearer than this. NaN if none can be met. */
static double
measure_box (const Probe *probe, const MfIndexBox *box)
{
  double enter = 0, leave = INFINITY;

  for (int axis = 0; axis < 3; axis++)
    {
      double low = box->low[axis] - probe->origin[axis], high = box->high[axis] - probe->origin[axis];
      double gap = MAX (MAX (low, -high), 0);

      if (!probe->is_ray)
        enter += gap * gap;
      else if (probe->direction[axis] != 0)
        {
          enter = MAX (enter, MIN (low * probe->inverse[axis], high * probe->inverse[axis]));
          leave = MIN (leave, MAX (low * probe->inverse[axis], high * probe->inverse[axis]));
        }
      else if (gap > 0)
        return NAN;
    }
  return enter <= leave ? enter : NAN;
}

static double
measure_shape (const Probe *probe, const float *centre, double radius)
{
  double way[3], aside[3];

  for (int axis = 0; axis < 3; axis++)
    way[axis] = centre[axis] - probe->origin[axis];
  if (!probe->is_ray)
    return mf_dot (way, way);

  double along = mf_dot (way, probe->direction);

  for (int axis = 0; axis < 3; axis++)
    aside[axis] = way[axis] - probe->direction[axis] * along;

  double depth = radius * radius - mf_dot (aside, aside);

  if (radius == 0 || depth < 0 || along + sqrt (depth) < 0)
    return NAN;
  return MAX (along - sqrt (depth), 0);
}

static void
consider_shape (Probe *probe, const MfIndexEntry *entry, float radius)
{
  double distance = probe->layers >> entry->layer & 1 ? measure_shape (probe, entry->centre, radius) : NAN;

  if (!(distance <= probe->distance))
    return;

  /* Handles are in order of birth. */
  MfShapeId id = mf_population_id (&probe->sim->population, entry->slot);

  if (distance < probe->distance || probe->best == MF_NO_SHAPE || id < probe->best)
    probe->best = id;
  probe->distance = distance;
}

/* Goes into the nearest of its boxes first, since what that holds may rule the others out. */
static void
search_box (Probe *probe, const MfIndex *index, int tier, uint32_t number)
{
  uint32_t first = number * FAN;

  if (tier == 0)
    {
      for (uint32_t i = first; i < MIN (first + FAN, index->entries.count); i++)
        if (!mf_index_is_overruled (index, index->entries.items[i].slot))
          consider_shape (probe, &index->entries.items[i], index->radii.items[i]);
      return;
    }

  const MfIndexBox *boxes = &index->boxes.items[index->tier_starts[tier - 1]];
  uint32_t end = MIN (first + FAN, index->tier_starts[tier] - index->tier_starts[tier - 1]);
  uint32_t order[FAN], count = 0;
  double distances[FAN];

  for (uint32_t i = first; i < end; i++)
    {
      double distance = boxes[i].layers & probe->layers ? measure_box (probe, &boxes[i]) : NAN;
      uint32_t place = count;

      if (!(distance <= probe->distance))
        continue;
      for (count++; place > 0 && distances[place - 1] > distance; place--)
        {
          distances[place] = distances[place - 1];
          order[place] = order[place - 1];
        }
      distances[place] = distance;
      order[place] = i;
    }
  for (uint32_t i = 0; i < count && distances[i] <= probe->distance; i++)
    search_box (probe, index, tier - 1, order[i]);
}

static MfShapeId
run_probe (MfSim *sim, Probe *probe, float *distance)
{
  const MfIndex *index = &sim->index;

  if (!mf_index_update (sim, true))
    return MF_NO_SHAPE;
  if (index->entries.count > 0)
    search_box (probe, index, index->top_tier, 0);
  for (uint32_t i = 0; i < index->loose.count; i++)
    if (index->loose.items[i].id != MF_NO_SHAPE)
      consider_shape (probe, &index->loose.items[i].entry, index->loose.items[i].radius);
  if (probe->best != MF_NO_SHAPE && distance != NULL)
    *distance = (float) (probe->is_ray ? probe->distance : sqrt (probe->distance));
  return probe->best;
}

MfShapeId
mf_sim_find_nearest (MfSim *sim, const float *point, float reach, uint32_t layers, float *distance)
{
  mf_return_val_if_fail (sim != NULL && mf_is_point (point) && reach >= 0, MF_NO_SHAPE);

  MF_STANDARD_ARITHMETIC;
  Probe probe = { sim, false, { point[0], point[1], point[2] }, .layers = layers, .distance = (double) reach * reach };

  return run_probe (sim, &probe, distance);
}

MfShapeId
mf_sim_find_along_ray (MfSim *sim, const float *origin, const float *direction, float reach, uint32_t layers,
                       float *distance)
{
  mf_return_val_if_fail (sim != NULL && mf_is_point (origin) && mf_is_point (direction) && reach >= 0, MF_NO_SHAPE);

  MF_STANDARD_ARITHMETIC;
  const double given[3] = { direction[0], direction[1], direction[2] };
  double length = sqrt (mf_dot (given, given));
  Probe probe = { sim, true, { origin[0], origin[1], origin[2] }, .layers = layers, .distance = reach };

  if (length == 0)
    return MF_NO_SHAPE;
  for (int axis = 0; axis < 3; axis++)
    {
      probe.direction[axis] = given[axis] / length;
      probe.inverse[axis] = given[axis] != 0 ? length / given[axis] : 0;
    }
  return run_probe (sim, &probe, distance);
}
