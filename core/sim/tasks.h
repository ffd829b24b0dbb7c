/* Work that is shared out among the game's threads, if it has lent any. */

#pragma once

#include "base/base.h"

#include <mayfly/runtime.h>

/* Rows that one task takes: enough to be worth waking a thread, and whole cache lines of every column. */
#define MF_ROWS_A_TASK 16384

typedef struct
{
  MfTaskRunner run; /* or NULL */
  void *user_data;
} MfTasks;

/* Does the items from @first up to @end. It writes only to what belongs to those, and allocates nothing. */
typedef void (*MfRangeFunc) (MfSim *sim, uint32_t first, uint32_t end, const void *data);

/* Whether @count items would go to more than one thread, at @share a task. */
bool mf_tasks_would_share (const MfSim *sim, uint32_t count, uint32_t share);

/* Does @count items, in ranges that start at multiples of @share. */
void mf_tasks_share (MfSim *sim, uint32_t count, uint32_t share, MfRangeFunc func, const void *data);
