/* Ranges of hue, saturation and value, as gradients on their sliders. */

#pragma once

#include "widgets/range-slider.h"

G_BEGIN_DECLS

typedef enum
{
  MAYFLY_CHANNEL_HUE,
  MAYFLY_CHANNEL_SATURATION,
  MAYFLY_CHANNEL_VALUE,
} MayflyChannel;

/* Returns the colour with @channel at @amount and the other channels in the middle of their ranges. A hue range whose
 * low end is above its high end runs through red. */
GdkRGBA mayfly_color_range_sample (const MayflyRange channels[3], MayflyChannel channel, double amount);

/* Paints @slider with all that @channel can make of the colour. */
void mayfly_color_range_paint (const MayflyRange channels[3], MayflyChannel channel, MayflyRangeSlider *slider);

G_END_DECLS
