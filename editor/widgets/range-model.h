/* The arithmetic of a two-handle slider: where a value lies on the track, and what a drag or a key makes of it. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  MAYFLY_RANGE_LOW,
  MAYFLY_RANGE_HIGH,
  MAYFLY_RANGE_WHOLE,
} MayflyRangePart;

typedef struct
{
  double end[2]; /* by MayflyRangePart */
} MayflyRange;

typedef struct
{
  double lower, upper; /* the values at the ends of the track */
  gboolean integer;
  gboolean wraps; /* the track is a circle cut open, so low may lie above high */
  gboolean even;  /* small values get no more room than large ones, however long the track */
} MayflyRangeScale;

/* Returns @scale, made wide enough for a @range that was typed past it. */
MayflyRangeScale mayfly_range_scale_including (MayflyRangeScale scale, MayflyRange range);

/* A place is 0 at the track's lower end and 1 at its upper end. */
double mayfly_range_scale_place_of (const MayflyRangeScale *scale, double value);
double mayfly_range_scale_value_at (const MayflyRangeScale *scale, double place);

/* Returns a round step near @value that moves a handle by at most @distance of the track. */
double mayfly_range_scale_step (const MayflyRangeScale *scale, double value, double distance);

/* Sets one end. Unless the range @wraps, an end that passes the other takes it along. */
MayflyRange mayfly_range_with_end (MayflyRange range, MayflyRangePart end, double value, gboolean wraps);

/* Moves both ends by @shift, as far as the track allows, and keeps the width. */
MayflyRange mayfly_range_shifted (MayflyRange range, double shift, const MayflyRangeScale *scale);

/* An axis from 0, with a mark at each step. */
typedef struct
{
  double length, step;
} MayflyRangeAxis;

/* An axis of a few round steps that holds @most, with room to drag it farther. */
MayflyRangeAxis mayfly_range_axis_fit (double most);

G_END_DECLS
