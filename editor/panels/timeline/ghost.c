/* The population as it was before the last edit. */

#include "panels/timeline/ghost.h"

void
mayfly_ghost_take (MayflyGhost *self, const MfHistory *history, double top_population)
{
  mayfly_ghost_clear (self);
  *self = (MayflyGhost){ g_array_sized_new (FALSE, FALSE, sizeof (guint32), history->census_count),
                         mayfly_history_censuses_a_second (history), top_population };
  for (guint i = 0; i < history->census_count; i++)
    g_array_append_vals (self->populations, &(guint32){ mayfly_history_population_at (history, i) }, 1);
}

void
mayfly_ghost_clear (MayflyGhost *self)
{
  g_clear_pointer (&self->populations, g_array_unref);
}

gboolean
mayfly_ghost_differs (const MayflyGhost *self, const MfHistory *history)
{
  if (self->populations == NULL)
    return FALSE;
  if (self->per_second != mayfly_history_censuses_a_second (history))
    return TRUE;

  /* The last census of either may cover only some of its ticks. */
  for (guint i = 0; i + 1 < MIN (self->populations->len, history->census_count); i++)
    if (g_array_index (self->populations, guint32, i) != mayfly_history_population_at (history, i))
      return TRUE;
  return FALSE;
}

gint64
mayfly_ghost_get_peak (const MayflyGhost *self, double from, double to)
{
  gint64 first = (gint64) (MAX (from, 0) * self->per_second), next = (gint64) (to * self->per_second), peak = -1;

  for (gint64 i = first; i < MIN (MAX (next, first + 1), self->populations->len); i++)
    peak = MAX (peak, g_array_index (self->populations, guint32, i));
  return peak;
}
