/* Ranges of hue, saturation and value, as gradients on their sliders. */

#include "widgets/color-range.h"

#include <math.h>

/* One at each corner of the hue hexagon, between which colours blend in straight lines. */
#define STOPS 7

static double
middle_of (MayflyRange range)
{
  double middle = (range.end[MAYFLY_RANGE_LOW] + range.end[MAYFLY_RANGE_HIGH]) / 2;

  return range.end[MAYFLY_RANGE_LOW] > range.end[MAYFLY_RANGE_HIGH] ? fmod (middle + 0.5, 1) : middle;
}

GdkRGBA
mayfly_color_range_sample (const MayflyRange channels[3], MayflyChannel channel, double amount)
{
  GdkRGBA color = { .alpha = 1 };
  double hsv[3];

  for (guint i = 0; i < 3; i++)
    hsv[i] = CLAMP (i == channel ? amount : middle_of (channels[i]), 0, 1);

  /* Hues must be told apart even while the colour is grey or black. */
  if (channel == MAYFLY_CHANNEL_HUE)
    hsv[MAYFLY_CHANNEL_SATURATION] = MAX (hsv[MAYFLY_CHANNEL_SATURATION], 0.6);
  if (channel != MAYFLY_CHANNEL_VALUE)
    hsv[MAYFLY_CHANNEL_VALUE] = MAX (hsv[MAYFLY_CHANNEL_VALUE], 0.8);

  gtk_hsv_to_rgb (hsv[0], hsv[1], hsv[2], &color.red, &color.green, &color.blue);
  return color;
}

void
mayfly_color_range_paint (const MayflyRange channels[3], MayflyChannel channel, MayflyRangeSlider *slider)
{
  GdkRGBA colors[STOPS];

  for (int i = 0; i < STOPS; i++)
    colors[i] = mayfly_color_range_sample (channels, channel, i / (STOPS - 1.0));
  mayfly_range_slider_set_gradient (slider, colors, STOPS);
}
