/* Makes a simulation anew at the address that the game knows it by. */

#include "sim/state/snapshot.h"

#include "base/messages.h"
#include "sim/state/state.h"

static bool
start_anew (MfSim *sim, const MfSim *old, const MfPlan *plan, const MfSavedState *state, MfFailure *failure)
{
  if (mf_sim_init (sim, plan, &old->options))
    mf_behaviours_copy_registered (sim, old);
  if (sim->memory.exhausted)
    return mf_fail_for_memory (failure);
  sim->events.kinds = old->events.kinds;
  sim->tasks = old->tasks;
  if (state != NULL)
    return mf_state_read (sim, state, failure);
  mf_behaviours_copy_attached (sim, old, NULL);
  return !sim->memory.exhausted || mf_fail_for_memory (failure);
}

/* The parts point at the simulation, so it is the old one that moves aside, and back if the new one fails. */
bool
mf_sim_replace (MfSim *sim, const MfPlan *plan, const MfSavedState *state, MfFailure *failure)
{
  MF_SCRATCH MfMemory scratch = { sim->memory.allocator };
  MfSim *old = mf_memory_resize (&scratch, NULL, 1, sizeof *old);

  if (old == NULL)
    return mf_fail_for_memory (failure);
  memcpy (old, sim, sizeof *sim);
  memset (sim, 0, sizeof *sim);
  sim->memory.allocator = old->memory.allocator;

  if (start_anew (sim, old, plan, state, failure))
    {
      mf_memory_hand_over (&old->memory, &sim->memory, sim);
      mf_level_unref (old->level);
      mf_memory_clear (&old->memory);
      return true;
    }
  mf_level_unref (sim->level);
  mf_memory_clear (&sim->memory);
  memcpy (sim, old, sizeof *sim);
  return false;
}
