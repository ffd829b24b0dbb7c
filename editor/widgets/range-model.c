/* The arithmetic of a two-handle slider. */

#include "widgets/range-model.h"

#include "widgets/number-text.h"

#include <math.h>

#define LONG_SPAN 50
#define HEADROOM 1.2
#define FINEST_STEP 1e-9

/* On a long track from zero, such as 0 to 100 s, most work is done among the small values. They get more room. */
static gboolean
is_curved (const MayflyRangeScale *scale)
{
  return !scale->even && scale->lower == 0 && scale->upper >= LONG_SPAN;
}

MayflyRangeScale
mayfly_range_scale_including (MayflyRangeScale scale, MayflyRange range)
{
  scale.lower = MIN (scale.lower, MIN (range.end[0], range.end[1]));
  scale.upper = MAX (scale.upper, MAX (range.end[0], range.end[1]));
  return scale;
}

double
mayfly_range_scale_place_of (const MayflyRangeScale *scale, double value)
{
  double share = fmin (fmax ((value - scale->lower) / (scale->upper - scale->lower), 0), 1);

  return is_curved (scale) ? sqrt (share) : share;
}

double
mayfly_range_scale_value_at (const MayflyRangeScale *scale, double place)
{
  place = CLAMP (place, 0, 1);
  return scale->lower + (is_curved (scale) ? place * place : place) * (scale->upper - scale->lower);
}

double
mayfly_range_scale_step (const MayflyRangeScale *scale, double value, double distance)
{
  double slope = is_curved (scale) ? 2 * MAX (mayfly_range_scale_place_of (scale, value), 0.05) : 1;
  double step = mayfly_number_round_step (fmin (slope * distance * (scale->upper - scale->lower), G_MAXFLOAT));

  return scale->integer ? MAX (step, 1) : step;
}

MayflyRange
mayfly_range_with_end (MayflyRange range, MayflyRangePart end, double value, gboolean wraps)
{
  range.end[end] = value;
  if (!wraps && range.end[MAYFLY_RANGE_LOW] > range.end[MAYFLY_RANGE_HIGH])
    range.end[!end] = value;
  return range;
}

MayflyRange
mayfly_range_shifted (MayflyRange range, double shift, const MayflyRangeScale *scale)
{
  double span = scale->upper - scale->lower;
  gboolean turns = scale->wraps && range.end[MAYFLY_RANGE_HIGH] - range.end[MAYFLY_RANGE_LOW] < span;

  if (!turns)
    shift = CLAMP (shift, scale->lower - range.end[MAYFLY_RANGE_LOW], scale->upper - range.end[MAYFLY_RANGE_HIGH]);
  if (shift == 0)
    return range;
  for (int i = 0; i < 2; i++)
    {
      double value = mayfly_number_snap (range.end[i] + shift, FINEST_STEP);

      if (turns && (value < scale->lower || value > scale->upper))
        value = mayfly_number_snap (value - span * floor ((value - scale->lower) / span), FINEST_STEP);
      range.end[i] = value;
    }
  return range;
}

MayflyRangeAxis
mayfly_range_axis_fit (double most)
{
  double wanted = most > 0 ? fmax (most * HEADROOM, 0.01) : 5;
  double step = mayfly_number_round_step (wanted / 2.5);

  return (MayflyRangeAxis){ mayfly_number_snap (ceil (wanted / step) * step, step), step };
}
