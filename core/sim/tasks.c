/* Cuts work into tasks for the game's threads. */

#include "sim/sim.h"

typedef struct
{
  MfSim *sim;
  uint32_t count, share;
  MfRangeFunc func;
  const void *data;
} Work;

void
mf_sim_set_task_runner (MfSim *sim, MfTaskRunner runner, void *user_data)
{
  mf_return_if_fail (sim != NULL);

  sim->tasks = (MfTasks){ runner, user_data };
}

/* Each thread has a floating-point environment of its own. */
static void
do_task (uint32_t number, void *data)
{
  MF_STANDARD_ARITHMETIC;
  const Work *work = data;
  uint32_t first = number * work->share;

  work->func (work->sim, first, MIN (first + work->share, work->count), work->data);
}

bool
mf_tasks_would_share (const MfSim *sim, uint32_t count, uint32_t share)
{
  return sim->tasks.run != NULL && count >= 2 * share;
}

void
mf_tasks_share (MfSim *sim, uint32_t count, uint32_t share, MfRangeFunc func, const void *data)
{
  Work work = { sim, count, share, func, data };

  if (mf_tasks_would_share (sim, count, share))
    sim->tasks.run (do_task, (count + share - 1) / share, &work, sim->tasks.user_data);
  else if (count > 0)
    func (sim, 0, count, data);
}
