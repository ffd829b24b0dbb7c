/* Moves the arrays that keep an item for each shape from one simulation to another. */

#include "analysis/hand-me-downs.h"

#include "sim/sim.h"

#define TAKE(array)                                                                                                    \
  if (fresh->array.items == NULL && old->array.items != NULL)                                                          \
    {                                                                                                                  \
      mf_memory_hand_over (&old->memory, &fresh->memory, old->array.items);                                            \
      fresh->array = old->array;                                                                                       \
      fresh->array.count = 0;                                                                                          \
    }

static void
take_pose_cache (MfSim *old, MfSim *fresh)
{
  TAKE (poses.row_of)
  TAKE (poses.rows)
  TAKE (poses.computed)
  TAKE (poses.shape)
  TAKE (poses.material)
  TAKE (poses.zone)
  TAKE (poses.phase)
  TAKE (poses.id)
  for (int part = 0; part < MF_MAX_PARTS; part++)
    TAKE (poses.color[part])

  /* To have one of these is to use it. */
  if (fresh->recipes.any_accelerates)
    TAKE (poses.accelerations)
  if (fresh->recipes.any_fades)
    TAKE (poses.fades)
  if (fresh->recipes.flies)
    TAKE (poses.flights)
}

static void
take_population (MfSim *old, MfSim *fresh)
{
  TAKE (population.records)
  TAKE (population.living)
  TAKE (population.origins)
  TAKE (population.frames)
  TAKE (arcs.by_slot)
  TAKE (deaths.maturing.chunks)
  TAKE (deaths.dying.chunks)
  TAKE (deaths.going.chunks)
  TAKE (volumes.watches.chunks)
}

/* Arrays that were mostly empty are let go, so that a slip of the finger does not hold its gigabytes for good. */
void
mf_sim_hand_down (MfSim *old, MfSim *fresh)
{
  bool were_used = old->population.records.count >= old->population.records.capacity / 2;

  if (were_used && old->memory.allocator.reallocate == NULL && fresh->memory.allocator.reallocate == NULL)
    {
      take_population (old, fresh);
      take_pose_cache (old, fresh);
    }
  mf_sim_free (old);
}
