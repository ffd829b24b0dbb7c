/* Short ways to run a simulation to a tick and look at it. */

#pragma once

#include "support.h"

/* A point that makes one spawn in tick 1. */
#define ONCE POINT ",'waves':[{'count':1}]"

static inline MfCounts
counts_at (MfSim *sim, gint64 tick)
{
  mf_sim_run_to (sim, tick);
  return mf_sim_get_counts (sim);
}

static inline guint32
population_at (MfSim *sim, gint64 tick, const char *node)
{
  mf_sim_run_to (sim, tick);
  return mf_sim_get_population (sim, find_node (sim, node));
}

static inline GArray *
shapes_at (MfSim *sim, gint64 tick)
{
  mf_sim_run_to (sim, tick);
  return get_shapes (sim);
}

/* The shape that is @place in the order of birth then. */
static inline MfShape
nth_shape_at (MfSim *sim, gint64 tick, guint place)
{
  g_autoptr (GArray) shapes = shapes_at (sim, tick);

  g_assert_cmpuint (place, <, shapes->len);
  return *shape_at (shapes, place);
}

#define position_at(sim, tick) (nth_shape_at ((sim), (tick), 0).position)

/* The ticks up to @last at which a node's use starts, with spaces between. */
static inline char *
list_uses (MfSim *sim, const char *node, gint64 last)
{
  GString *list = g_string_new (NULL);

  mf_sim_set_events (sim, MF_EVENT_STATE);
  mf_sim_run_to (sim, last);
  for (const MfEvent *event; (event = mf_sim_next_event (sim)) != NULL;)
    if (event->node == find_node (sim, node) && event->state == MF_USE_START)
      g_string_append_printf (list, "%s%d", list->len > 0 ? " " : "", (int) event->tick);
  return g_string_free (list, FALSE);
}

#define assert_uses(sim, node, last, expected)                                                                         \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    g_autofree char *uses = list_uses ((sim), (node), (last));                                                         \
    g_assert_cmpstr (uses, ==, (expected));                                                                            \
  }                                                                                                                    \
  G_STMT_END
