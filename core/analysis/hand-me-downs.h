/* Memory that a simulation takes over from the one before it. Fresh pages would cost a third of an edit's time. */

#pragma once

#include <mayfly/mayfly.h>

/* Frees @old, but for the arrays that @fresh can use, which has had no shape yet. */
void mf_sim_hand_down (MfSim *old, MfSim *fresh);
