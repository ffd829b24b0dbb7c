/* Tells a population that keeps rising from one that only wavers. */

#pragma once

#include <glib.h>

/* @medians has @sample_count populations, evenly spaced over a whole run; @runs has as many for each seed in turn. */
gboolean mf_trend_is_rising (const guint32 *medians, const guint32 *runs, guint run_count, guint sample_count);
