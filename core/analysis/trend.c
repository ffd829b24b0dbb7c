/* Judges the last half of a run. A population that a kill zone holds steady still ends above where it was half the
 * time, so comparing two moments will not do: the rise must last, stand out from the wavering, and show in most seeds.
 */

#include "analysis/trend.h"

#include <math.h>

typedef struct
{
  double early, middle, late; /* the means of the three thirds */
  double wavering;            /* the mean distance from the line through the early and the late mean */
} Trend;

static double
mean (const guint32 *values, guint count)
{
  double sum = 0;

  for (guint i = 0; i < count; i++)
    sum += values[i];
  return sum / count;
}

static Trend
measure (const guint32 *values, guint count)
{
  guint third = MAX (count / 3, 1);
  Trend trend = {
    .early = mean (values, third),
    .middle = mean (values + (count - third) / 2, third),
    .late = mean (values + count - third, third),
  };
  double slope = (trend.late - trend.early) / (count - third);

  for (guint i = 0; i < count; i++)
    trend.wavering += fabs (values[i] - trend.early - slope * (i - (third - 1) / 2.0)) / count;
  return trend;
}

gboolean
mf_trend_is_rising (const guint32 *medians, const guint32 *runs, guint run_count, guint sample_count)
{
  if (sample_count < 2)
    return FALSE;

  guint half = (sample_count - 1) / 2, count = sample_count - half, rising_runs = 0;
  Trend median = measure (medians + half, count);
  double rise = median.late - median.early;

  if (medians[sample_count - 1] <= medians[half] || rise <= 2 * median.wavering)
    return FALSE;
  /* One that levels off has made nearly all of its rise by the middle. */
  if (median.middle < median.early || median.late - median.middle < rise / 5)
    return FALSE;

  for (guint run = 0; run < run_count; run++)
    {
      Trend trend = measure (runs + (gsize) run * sample_count + half, count);

      rising_runs += trend.late > trend.early;
    }
  return 4 * rising_runs >= 3 * run_count;
}
