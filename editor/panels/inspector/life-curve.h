/* How large and how opaque a shape is at each age, for the lifecycle's graph. */

#pragma once

#include "widgets/ramp.h"

#include <mayfly/tools/definitions.h>

G_BEGIN_DECLS

typedef struct
{
  MfStyle style;
  MfEasing growing_easing, dying_easing;
  gboolean never_dies;
  MayflyRamp size, opacity;
} MayflyLifeCurve;

/* Its @opacity, or else its size over the one that it drew, at @age of a life of these three durations. */
double mayfly_life_curve_sample (const MayflyLifeCurve *self, const double durations[3], double age, gboolean opacity);

G_END_DECLS
