/* The product of presence and a curve, in continuous time: the graph has no ticks. */

#include "panels/inspector/life-curve.h"

#include <math.h>

static double
presence (const MayflyLifeCurve *self, const double durations[3], double age)
{
  double left = durations[0] + durations[1] + durations[2] - age;

  if (age < durations[0])
    return mf_ease (self->growing_easing, age / durations[0]);
  if (!self->never_dies && durations[2] > 0 && left < durations[2])
    return mf_ease (self->dying_easing, fmax (left, 0) / durations[2]);
  return 1;
}

double
mayfly_life_curve_sample (const MayflyLifeCurve *self, const double durations[3], double age, gboolean opacity)
{
  double whole = durations[0] + durations[1] + durations[2];
  double factor = mayfly_ramp_sample (opacity ? &self->opacity : &self->size, age < whole ? age / whole : 1).value[0];

  return self->style == (opacity ? MF_STYLE_SCALE : MF_STYLE_FADE) ? factor : factor * presence (self, durations, age);
}
