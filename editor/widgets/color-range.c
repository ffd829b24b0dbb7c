/* Ranges of hue, saturation and value. */

#include "widgets/color-range.h"

#include "widgets/number-text.h"

#include <math.h>

/* One at each corner of the hue hexagon, between which colours blend in straight lines. */
#define STOPS 7

/* Fine enough to keep every byte of a colour. */
#define STEP 0.0001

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

MayflyVariedColor
mayfly_varied_color_new (GdkRGBA color, double variation)
{
  float hue, saturation, value;

  gtk_rgb_to_hsv (color.red, color.green, color.blue, &hue, &saturation, &value);
  return (MayflyVariedColor){ { hue, saturation, value }, variation };
}

GdkRGBA
mayfly_varied_color_get_rgba (MayflyVariedColor self)
{
  GdkRGBA color = { .alpha = 1 };

  gtk_hsv_to_rgb (self.hsv[0], self.hsv[1], self.hsv[2], &color.red, &color.green, &color.blue);
  return color;
}

void
mayfly_varied_color_to_ranges (MayflyVariedColor self, MayflyRange channels[3])
{
  for (int channel = 0; channel < 3; channel++)
    for (int end = 0; end < 2; end++)
      {
        double reach = self.variation / (channel == MAYFLY_CHANNEL_HUE ? 4 : 2);
        double amount = mayfly_number_snap (self.hsv[channel], STEP) + (end == MAYFLY_RANGE_LOW ? -reach : reach);

        if (channel == MAYFLY_CHANNEL_HUE)
          amount += (amount < 0) - (amount > 1);
        channels[channel].end[end] = mayfly_number_snap (CLAMP (amount, 0, 1), STEP);
      }
}

gboolean
mayfly_varied_color_from_ranges (const MayflyRange channels[3], MayflyVariedColor *color)
{
  double hues = channels[MAYFLY_CHANNEL_HUE].end[1] - channels[MAYFLY_CHANNEL_HUE].end[0];
  MayflyVariedColor middle = { { middle_of (channels[0]), middle_of (channels[1]), middle_of (channels[2]) },
                               mayfly_number_snap (fmin (2 * (hues + (hues < 0)), 1), 10 * STEP) };
  MayflyRange again[3];

  /* A range that was cut off at 0 or 1 has its colour at the full reach from its other end. */
  *color = middle;
  for (int channel = MAYFLY_CHANNEL_SATURATION; channel <= MAYFLY_CHANNEL_VALUE; channel++)
    if (channels[channel].end[1] == 1)
      color->hsv[channel] = fmin (channels[channel].end[0] + middle.variation / 2, 1);
    else if (channels[channel].end[0] == 0)
      color->hsv[channel] = fmax (channels[channel].end[1] - middle.variation / 2, 0);

  gboolean exact = TRUE;

  mayfly_varied_color_to_ranges (*color, again);
  for (int channel = 0; channel < 3; channel++)
    for (int end = 0; end < 2; end++)
      {
        double error = again[channel].end[end] - channels[channel].end[end];

        exact &= fabs (channel == MAYFLY_CHANNEL_HUE ? remainder (error, 1) : error) < 5 * STEP;
      }
  if (!exact)
    *color = middle;
  return exact;
}
