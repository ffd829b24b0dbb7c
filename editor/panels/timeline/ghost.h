/* The population as it was before the last edit, for the chart to compare with. All the steps of a drag are one edit.
 * It lasts until the next edit, an undo, or a change of the selection or the seed. */

#pragma once

#include <mayfly/mayfly-tools.h>

G_BEGIN_DECLS

typedef struct
{
  GArray *populations; /* of guint32, at even times from 0; NULL if there is no ghost */
  double per_second;
  double top_population; /* of the plot that showed them */
} MayflyGhost;

void mayfly_ghost_take (MayflyGhost *self, const MfHistory *history, double top_population);
void mayfly_ghost_clear (MayflyGhost *self);

/* Whether @history, as far as both go, has other populations. */
gboolean mayfly_ghost_differs (const MayflyGhost *self, const MfHistory *history);

/* The highest population from one time to before another, or at the first if none lies between; -1 past its end. */
gint64 mayfly_ghost_get_peak (const MayflyGhost *self, double from, double to);

static inline guint32
mayfly_history_population_at (const MfHistory *history, gint64 place)
{
  MfCensus census = history->censuses[place];

  return census.growing + census.adult + census.dying;
}

static inline double
mayfly_history_censuses_a_second (const MfHistory *history)
{
  return (double) mf_level_get_tick_rate (history->level) / (double) history->stride;
}

G_END_DECLS
