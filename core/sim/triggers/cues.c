/* What uses nodes. */

#include "sim/sim.h"

#include <math.h>

static void
free_listeners (gpointer data)
{
  MfListeners *listeners = data;

  mf_array_free (&listeners->nodes);
  g_free (listeners);
}

static MfListeners *
listeners_of_event (MfCues *cues, const char *name)
{
  MfListeners *listeners = g_hash_table_lookup (cues->by_event, name);

  if (listeners == NULL)
    {
      listeners = g_new0 (MfListeners, 1);
      g_hash_table_insert (cues->by_event, (char *) name, listeners);
    }
  return listeners;
}

static void
add_cue (MfCues *cues, int node, const MfOnDefinition *on)
{
  if (on->kind == MF_ON_TIME)
    *mf_array_push (&cues->timers) = (MfCue){ node, on };
  else if (on->kind == MF_ON_ENTER || on->kind == MF_ON_EVENT)
    {
      MfListeners *listeners =
          on->kind == MF_ON_ENTER ? &cues->by_volume[on->enter] : listeners_of_event (cues, on->event);

      *mf_array_push (&listeners->nodes) = node;
    }
  else
    *mf_array_push (&cues->crossings) = (MfCue){ node, on };
}

void
mf_cues_init (MfSim *sim)
{
  MfCues *cues = &sim->cues;

  cues->by_event = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_listeners);
  cues->by_volume = g_new0 (MfListeners, sim->definition->node_count);
  mf_bit_set_extend (&cues->called, sim->definition->node_count);
  mf_bit_set_extend (&cues->next_called, sim->definition->node_count);
  for (int node = 0; node < sim->definition->node_count; node++)
    {
      const MfUseDefinition *use = sim->definition->nodes[node].use;

      for (guint i = 0; use != NULL && i < use->on_count; i++)
        add_cue (cues, node, &use->on[i]);
    }
}

void
mf_cues_free (MfSim *sim)
{
  MfCues *cues = &sim->cues;

  for (int node = 0; node < sim->definition->node_count; node++)
    mf_array_free (&cues->by_volume[node].nodes);
  g_free (cues->by_volume);
  g_hash_table_unref (cues->by_event);
  mf_array_free (&cues->timers);
  mf_array_free (&cues->crossings);
  mf_array_free (&cues->inputs);
  mf_array_free (&cues->next_inputs);
  mf_array_free (&cues->called);
  mf_array_free (&cues->next_called);
}

gsize
mf_cues_memory (const MfSim *sim)
{
  const MfCues *cues = &sim->cues;

  return sim->definition->node_count * sizeof *cues->by_volume + mf_array_bytes (&cues->timers)
         + mf_array_bytes (&cues->crossings) + mf_array_bytes (&cues->inputs) + mf_array_bytes (&cues->next_inputs)
         + mf_array_bytes (&cues->called) + mf_array_bytes (&cues->next_called);
}

static gint32
firing_tick (const MfOnDefinition *on, double repeat, double tick_rate)
{
  return (gint32) MAX (mf_ticks (on->time + repeat * on->every, tick_rate), 1);
}

/* The first tick after @tick at which a timer fires. The repeats between are never counted through, since there may be
 * billions in a tick. */
static gint32
next_firing (const MfOnDefinition *on, gint32 tick, double tick_rate)
{
  gint32 first = firing_tick (on, 0, tick_rate);

  if (first > tick)
    return first;
  if (on->every == 0)
    return MF_NEVER;
  if (on->every * tick_rate <= 0.5)
    return tick + 1;

  double repeat = MAX (floor ((tick / tick_rate - on->time) / on->every) - 1, 0);
  while (firing_tick (on, repeat, tick_rate) <= tick)
    repeat++;
  return firing_tick (on, repeat, tick_rate);
}

/* Sets each timer that is not ahead of this tick to its next firing. */
static void
wind_timers (MfSim *sim)
{
  MfCues *cues = &sim->cues;

  cues->next_timer_tick = MF_NEVER;
  for (guint32 i = 0; i < cues->timers.count; i++)
    {
      MfCue *timer = &cues->timers.items[i];

      if (timer->tick <= sim->tick)
        timer->tick = next_firing (timer->on, sim->tick, sim->tick_rate);
      cues->next_timer_tick = MIN (cues->next_timer_tick, timer->tick);
    }
}

void
mf_cues_reset (MfSim *sim)
{
  MfCues *cues = &sim->cues;
  GHashTableIter iterator;
  gpointer listeners;

  cues->next_inputs.count = 0;
  cues->last_population = 0;
  mf_bit_set_empty (&cues->next_called);
  for (int node = 0; node < sim->definition->node_count; node++)
    cues->by_volume[node].called_in = -1;
  g_hash_table_iter_init (&iterator, cues->by_event);
  while (g_hash_table_iter_next (&iterator, NULL, &listeners))
    ((MfListeners *) listeners)->called_in = -1;

  for (guint32 i = 0; i < cues->timers.count; i++)
    cues->timers.items[i].tick = 0;
  wind_timers (sim);
}

void
mf_cues_begin_tick (MfSim *sim)
{
  MfCues *cues = &sim->cues;

  mf_array_swap (&cues->inputs, &cues->next_inputs);
  mf_array_swap (&cues->called, &cues->next_called);
  cues->next_inputs.count = 0;
  mf_bit_set_empty (&cues->next_called);

  if (sim->tick < cues->next_timer_tick)
    return;
  for (guint32 i = 0; i < cues->timers.count; i++)
    if (cues->timers.items[i].tick == sim->tick)
      mf_bit_set_add (&cues->called, cues->timers.items[i].node);
  wind_timers (sim);
}

static gboolean
is_met (const MfOnDefinition *on, guint32 population)
{
  return on->kind == MF_ON_POPULATION_ABOVE ? population > on->population : population < on->population;
}

void
mf_cues_end_tick (MfSim *sim)
{
  MfCues *cues = &sim->cues;
  guint32 population = sim->population.counts.population;

  for (guint32 i = 0; i < cues->crossings.count; i++)
    {
      const MfCue *crossing = &cues->crossings.items[i];

      if (is_met (crossing->on, population) && !is_met (crossing->on, cues->last_population))
        mf_cues_call (cues, crossing->node);
    }
  cues->last_population = population;
}

void
mf_cues_call (MfCues *cues, int node)
{
  mf_bit_set_add (&cues->next_called, node);
}

static void
call_listeners (MfSim *sim, MfListeners *listeners)
{
  if (listeners == NULL || listeners->called_in == sim->tick)
    return;
  listeners->called_in = sim->tick;
  for (guint32 i = 0; i < listeners->nodes.count; i++)
    mf_cues_call (&sim->cues, (int) listeners->nodes.items[i]);
}

gboolean
mf_cues_awaits_entering (const MfCues *cues, int volume)
{
  return cues->by_volume[volume].nodes.count > 0;
}

void
mf_cues_notice_entering (MfSim *sim, int volume)
{
  call_listeners (sim, &sim->cues.by_volume[volume]);
}

void
mf_sim_emit (MfSim *sim, const char *name)
{
  g_return_if_fail (sim != NULL && name != NULL);

  call_listeners (sim, g_hash_table_lookup (sim->cues.by_event, name));
}

void
mf_sim_use (MfSim *sim, int node)
{
  g_return_if_fail (mf_sim_is_node (sim, node));

  *mf_array_push (&sim->cues.next_inputs) = node;
}

void
mf_cues_archive (MfSim *sim, MfArchive *archive)
{
  MfCues *cues = &sim->cues;

  archive->part = "pending uses";
  mf_archive_u32 (archive, &cues->last_population);
  mf_archive_numbers (archive, &cues->next_inputs, sim->definition->node_count);
  for (guint32 word = 0; word < cues->next_called.count; word++)
    mf_archive_u64 (archive, &cues->next_called.items[word]);
  mf_archive_expect (archive, mf_bit_set_next (&cues->next_called, sim->definition->node_count) < 0);
}
