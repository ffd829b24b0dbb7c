/* Ranges of hue, saturation and value: as gradients on their sliders, and as one colour that varies. */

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

typedef struct
{
  double hsv[3];
  double variation; /* at 1, hues lie within a quarter of a turn, and the other channels within a half */
} MayflyVariedColor;

MayflyVariedColor mayfly_varied_color_new (GdkRGBA color, double variation);
GdkRGBA mayfly_varied_color_get_rgba (MayflyVariedColor self);
void mayfly_varied_color_to_ranges (MayflyVariedColor self, MayflyRange channels[3]);

/* Returns whether @color gives just these ranges. If none does, it is their middle, and as varied as their hue. */
gboolean mayfly_varied_color_from_ranges (const MayflyRange channels[3], MayflyVariedColor *color);

G_END_DECLS
