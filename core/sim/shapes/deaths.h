/* How shapes age and die: the schedule, the queues of kills and marks, and destruction. */

#pragma once

#include "math/ticks.h"
#include "sim/shapes/population.h"
#include "sim/storage/wheel.h"

typedef struct
{
  /* By the tick at which they are grown, start dying and are gone. */
  MfWheel maturing;
  MfWheel dying;
  MfWheel going;
  MfNumbers due;

  /* Scheduling the end at birth keeps the kills in order of birth. But under a population limit most lives are cut
   * short, and it is cheaper to schedule the end when dying starts. */
  bool ends_wait;

  bool are_noted; /* by limits, offspring or arcs */

  /* An entry's detail is its rank: 0 for age, 1 + the node for a zone, and higher still for the game. */
  MfBirthList kills;
  MfBirthList marks;
  MfBirthList spare;
  MF_ARRAY (double) game_durations;

  uint64_t destructions; /* how many have picked a shape */
} MfDeaths;

void mf_deaths_init (MfSim *sim);
void mf_deaths_empty (MfDeaths *deaths);

/* Puts a newborn or restored shape on the wheels, for what lies ahead of it. */
static inline void
mf_deaths_schedule (MfDeaths *deaths, uint32_t slot, MfSchedule schedule, MfPhase phase)
{
  bool will_start_dying = phase != MF_PHASE_DYING && schedule.dying < schedule.gone;

  if (phase == MF_PHASE_GROWING)
    mf_wheel_add (&deaths->maturing, schedule.grown, slot);
  if (will_start_dying)
    mf_wheel_add (&deaths->dying, schedule.dying, slot);
  if (schedule.gone != MF_NEVER && !(will_start_dying && deaths->ends_wait))
    mf_wheel_add (&deaths->going, schedule.gone, slot);
}

/* Moves the shapes that are grown at this tick on to adulthood. */
void mf_deaths_mature (MfSim *sim);

/* Queues the deaths that are due by age at this tick. */
void mf_deaths_queue_aged (MfSim *sim);
void mf_deaths_queue_by_zone (MfSim *sim, uint32_t slot, int zone);
void mf_deaths_apply_queues (MfSim *sim);

/* A death that the game asks for: queued while shapes update, and otherwise at once. */
void mf_deaths_request (MfSim *sim, uint32_t slot, double duration);

/* Picks one of the shapes that are not dying, of which there must be one. */
uint32_t mf_deaths_pick (MfSim *sim);

/* Starts the level's destruction on @count random shapes, or on as many as there are. */
void mf_deaths_destroy (MfSim *sim, uint64_t count, MfCause cause);

/* Likewise among the shapes whose zone is @node or below it. */
void mf_deaths_destroy_below (MfSim *sim, uint32_t count, int node);

/* Starts the level's destruction on a shape that is not dying. */
void mf_deaths_destroy_shape (MfSim *sim, uint32_t slot, MfCause cause);
