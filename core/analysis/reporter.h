/* Calls a progress function often enough to feel prompt, and seldom enough to cost nothing. */

#pragma once

#include <mayfly/tools/timeline.h>

#define MF_REPORT_INTERVAL_US 2000

typedef struct
{
  MfProgressFunc func; /* or NULL */
  void *user_data;
  gint64 due_us;
} MfReporter;

/* Returns FALSE if the work is to stop. The first call always asks. */
static inline gboolean
mf_reporter_update (MfReporter *reporter, gint64 done, gint64 total)
{
  if (reporter->func == NULL || g_get_monotonic_time () < reporter->due_us)
    return TRUE;

  gboolean go_on = reporter->func (CLAMP ((double) done / MAX (total, 1), 0, 1), reporter->user_data);
  reporter->due_us = g_get_monotonic_time () + MF_REPORT_INTERVAL_US;
  return go_on;
}
