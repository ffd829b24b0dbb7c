/* A slider with two handles, for a range, or with one, for a number.
 *
 * The part between the handles drags the whole range, as does Shift with the pointer or the arrow keys. Handles that
 * coincide come apart in the direction of the drag. Scrolling never changes it.
 *
 * Signals, which only the user causes:
 *   "moved" (int part)            the MayflyRangePart that was touched; the range is already the new one
 *   "drag-began" ()
 *   "drag-ended" (gboolean keep)  FALSE after Escape */

#pragma once

#include "widgets/range-model.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define MAYFLY_RANGE_HANDLE_SIZE 12

#define MAYFLY_TYPE_RANGE_SLIDER (mayfly_range_slider_get_type ())
G_DECLARE_FINAL_TYPE (MayflyRangeSlider, mayfly_range_slider, MAYFLY, RANGE_SLIDER, GtkWidget)

/* @name is what the handles are called after. A @single slider has one handle, which is both ends of its range. */
GtkWidget *mayfly_range_slider_new (const char *name, MayflyRangeScale scale, gboolean single);

MayflyRange mayfly_range_slider_get_range (MayflyRangeSlider *self);

/* A range past the scale widens the track. */
void mayfly_range_slider_set_range (MayflyRangeSlider *self, MayflyRange range);

/* A mixed end stands for several values: its handle is hollow, and the range does not move as a whole. */
void mayfly_range_slider_set_mixed (MayflyRangeSlider *self, gboolean low, gboolean high);

/* Paints the track with evenly spaced @colors, from its lower end. */
void mayfly_range_slider_set_gradient (MayflyRangeSlider *self, const GdkRGBA *colors, guint count);

/* Shows a duration on an even track from 0 to @length: a bar that is solid to the low end, and pale to the high. */
void mayfly_range_slider_set_bar (MayflyRangeSlider *self, double length, GdkRGBA color);

/* Ends a drag where it stands. */
void mayfly_range_slider_commit (MayflyRangeSlider *self);

G_END_DECLS
