/* Times and counts as the timeline writes them. */

#pragma once

#include <mayfly/mayfly.h>

G_BEGIN_DECLS

/* "14.2 s", and past two minutes "2:14.2" or "1:02:14". It is exact to a thousandth. */
char *mayfly_time_format (double seconds);

char *mayfly_tick_format (const MfLevel *level, gint64 tick);

/* With the locale's groups of digits. */
char *mayfly_count_format (guint64 count);

G_END_DECLS
