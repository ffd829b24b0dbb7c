/* The history of a run: its population and its triggers, made coarser whenever they would outgrow their room. */

#include "analysis/history.h"

#include <mayfly/tools/definitions.h>
#include <mayfly/tools/inspection.h>

#define MAX_CENSUSES 32768
#define SPARE_SPANS 8192
#define STILL_RUNNING G_MAXINT64

typedef struct
{
  int node;
  gint64 reading;
  int latest_run; /* its place in `clock_runs`, or -1 */
} Clock;

static void
forget_latest_spans (MfRecorder *recorder)
{
  for (int node = 0; node < recorder->node_count; node++)
    recorder->latest_span[node] = -1;
}

void
mf_recorder_init (MfRecorder *recorder, const MfLevel *level)
{
  const MfLevelDefinition *definition = mf_level_get_definition (level);
  int node_count = definition->node_count;

  *recorder = (MfRecorder){
    .last_tick = -1,
    .stride = 1,
    .censuses = g_array_new (FALSE, FALSE, sizeof (MfCensus)),
    .spans = g_array_new (FALSE, FALSE, sizeof (MfSpan)),
    .latest_span = g_new (int, node_count),
    .node_count = node_count,
    .join_gap = -1,
    .clocks = g_array_new (FALSE, FALSE, sizeof (Clock)),
    .clock_runs = g_array_new (FALSE, FALSE, sizeof (MfClockRun)),
  };
  for (int node = 0; node < node_count; node++)
    if (definition->extras[node]->waves.count > 0)
      g_array_append_vals (recorder->clocks, &(Clock){ node, 0, -1 }, 1);
  forget_latest_spans (recorder);
}

void
mf_recorder_clear (MfRecorder *recorder)
{
  g_array_unref (recorder->censuses);
  g_array_unref (recorder->spans);
  g_free (recorder->latest_span);
  g_array_unref (recorder->clocks);
  g_array_unref (recorder->clock_runs);
  for (guint i = 0; i < recorder->zone_count; i++)
    g_array_unref (recorder->zone_populations[i]);
}

static guint32
population_at (const MfRecorder *recorder, guint place)
{
  MfCensus census = g_array_index (recorder->censuses, MfCensus, place);

  return census.growing + census.adult + census.dying;
}

static void
resize_censuses (MfRecorder *recorder, guint count)
{
  g_array_set_size (recorder->censuses, count);
  for (guint i = 0; i < recorder->zone_count; i++)
    g_array_set_size (recorder->zone_populations[i], count);
}

/* The fuller of two stands for both, so that no peak is ever lost from the chart. */
static void
halve_censuses (MfRecorder *recorder)
{
  guint count = recorder->censuses->len / 2;

  for (guint place = 0; place < count; place++)
    {
      guint fuller = 2 * place + (population_at (recorder, 2 * place + 1) > population_at (recorder, 2 * place));

      g_array_index (recorder->censuses, MfCensus, place) = g_array_index (recorder->censuses, MfCensus, fuller);
      for (guint i = 0; i < recorder->zone_count; i++)
        g_array_index (recorder->zone_populations[i], guint32, place) =
            g_array_index (recorder->zone_populations[i], guint32, fuller);
    }
  resize_censuses (recorder, count);
  recorder->stride *= 2;
}

static gboolean
follows_zone (const MfRecorder *recorder, int node)
{
  for (guint i = 0; i < recorder->zone_count; i++)
    if (recorder->zones[i] == node)
      return TRUE;
  return FALSE;
}

/* Fills the last census. The other zones are looked at only when the known ones do not add up to @population. */
static void
count_zones (MfRecorder *recorder, const MfSim *sim, guint32 population)
{
  const MfLevelDefinition *level = mf_level_get_definition (mf_sim_get_level (sim));
  guint place = recorder->censuses->len - 1;

  for (guint i = 0; i < recorder->zone_count; i++)
    population -= g_array_index (recorder->zone_populations[i], guint32, place) =
        mf_sim_get_zone_counts (sim, recorder->zones[i]).population;

  for (int node = 0; population > 0 && recorder->zone_count < MF_HISTORY_MAX_ZONES && node < level->node_count; node++)
    {
      guint32 own = level->nodes[node].spawn != NULL ? mf_sim_get_zone_counts (sim, node).population : 0;

      if (own == 0 || follows_zone (recorder, node))
        continue;

      GArray *populations = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint32)), place);

      recorder->zones[recorder->zone_count] = node;
      recorder->zone_populations[recorder->zone_count++] = g_array_append_val (populations, own);
      population -= own;
    }
}

static void
add_census (MfRecorder *recorder, const MfSim *sim, MfCounts counts)
{
  if (recorder->last_tick % recorder->stride == 0)
    {
      if (recorder->censuses->len == MAX_CENSUSES)
        halve_censuses (recorder);
      resize_censuses (recorder, recorder->censuses->len + 1);
    }
  else if (counts.population <= population_at (recorder, recorder->censuses->len - 1))
    return;

  g_array_index (recorder->censuses, MfCensus, recorder->censuses->len - 1) =
      (MfCensus){ counts.growing, counts.adult, counts.dying };
  count_zones (recorder, sim, counts.population);
}

static void
read_clock (MfRecorder *recorder, const MfSim *sim, Clock *clock)
{
  gint64 before = clock->reading, tick = recorder->last_tick;
  MfClockRun *latest =
      clock->latest_run >= 0 ? &g_array_index (recorder->clock_runs, MfClockRun, clock->latest_run) : NULL;

  clock->reading = mf_sim_get_zone_clock (sim, clock->node);
  if (clock->reading == before)
    return;

  if (latest != NULL && latest->end == tick - 1)
    latest->end = tick;
  else if (recorder->clock_runs->len < MF_HISTORY_MAX_CLOCK_RUNS)
    {
      clock->latest_run = (int) recorder->clock_runs->len;
      g_array_append_vals (recorder->clock_runs, &(MfClockRun){ clock->node, tick - 1, tick, before }, 1);
    }
}

static MfSpan *
latest_span (MfRecorder *recorder, int node)
{
  int place = recorder->latest_span[node];

  return place < 0 ? NULL : &g_array_index (recorder->spans, MfSpan, place);
}

static void
add_span (MfRecorder *recorder, MfSpan span)
{
  MfSpan *latest = latest_span (recorder, span.node);

  if (latest != NULL && recorder->join_gap >= 0 && span.start - latest->end <= recorder->join_gap)
    {
      latest->end = span.end;
      latest->count = MIN ((guint64) latest->count + span.count, G_MAXUINT32);
      return;
    }
  recorder->latest_span[span.node] = (int) recorder->spans->len;
  g_array_append_val (recorder->spans, span);
}

/* Every node can keep one span however wide the gap, so the room grows with the nodes. */
static void
join_spans_if_full (MfRecorder *recorder)
{
  guint room = SPARE_SPANS + recorder->node_count;

  if (recorder->spans->len < 2 * room)
    return;
  while (recorder->spans->len > room)
    {
      gsize count;
      g_autofree MfSpan *spans = g_array_steal (recorder->spans, &count);

      recorder->join_gap = recorder->join_gap < 0 ? 0 : 2 * recorder->join_gap + 1;
      forget_latest_spans (recorder);
      for (gsize i = 0; i < count; i++)
        add_span (recorder, spans[i]);
    }
}

void
mf_recorder_add_tick (MfRecorder *recorder, MfSim *sim)
{
  MfCounts counts = mf_sim_get_counts (sim);
  const MfEvent *event;

  recorder->last_tick++;
  recorder->counts = counts;
  add_census (recorder, sim, counts);
  for (guint i = 0; i < recorder->clocks->len; i++)
    read_clock (recorder, sim, &g_array_index (recorder->clocks, Clock, i));

  while ((event = mf_sim_next_event (sim)) != NULL)
    {
      MfSpan *latest = latest_span (recorder, event->node);

      if (event->kind == MF_EVENT_TRIGGER_STARTED)
        add_span (recorder, (MfSpan){ event->node, event->state, event->trigger, 1, event->tick, STILL_RUNNING });
      else if (latest != NULL)
        latest->end = event->tick;
    }
  join_spans_if_full (recorder);
}

MfHistory *
mf_recorder_copy (const MfRecorder *recorder, MfLevel *level)
{
  MfHistory *history = g_new (MfHistory, 1);

  *history = (MfHistory){
    .level = mf_level_ref (level),
    .last_tick = recorder->last_tick,
    .stride = recorder->stride,
    .censuses = g_memdup2 (recorder->censuses->data, recorder->censuses->len * sizeof (MfCensus)),
    .census_count = recorder->censuses->len,
    .spans = g_memdup2 (recorder->spans->data, recorder->spans->len * sizeof (MfSpan)),
    .span_count = recorder->spans->len,
    .counts = recorder->counts,
    .zone_count = recorder->zone_count,
    .clock_runs = g_memdup2 (recorder->clock_runs->data, recorder->clock_runs->len * sizeof (MfClockRun)),
    .clock_run_count = recorder->clock_runs->len,
  };
  for (guint i = 0; i < history->zone_count; i++)
    {
      history->zones[i] = recorder->zones[i];
      history->zone_populations[i] =
          g_memdup2 (recorder->zone_populations[i]->data, history->census_count * sizeof (guint32));
    }
  for (guint i = 0; i < history->span_count; i++)
    history->spans[i].end = MIN (history->spans[i].end, history->last_tick);
  return history;
}

void
mf_history_free (MfHistory *history)
{
  if (history == NULL)
    return;
  mf_level_unref (history->level);
  g_free (history->censuses);
  g_free (history->spans);
  g_free (history->clock_runs);
  for (guint i = 0; i < history->zone_count; i++)
    g_free (history->zone_populations[i]);
  g_free (history);
}
