/* The history of a run: its population and its triggers, made coarser whenever they would outgrow their room. */

#include "analysis/history.h"

#define MAX_CENSUSES 32768
#define SPARE_SPANS 8192
#define STILL_RUNNING G_MAXINT64

static void
forget_latest_spans (MfRecorder *recorder)
{
  for (int node = 0; node < recorder->node_count; node++)
    recorder->latest_span[node] = -1;
}

void
mf_recorder_init (MfRecorder *recorder, int node_count)
{
  *recorder = (MfRecorder){
    .last_tick = -1,
    .stride = 1,
    .censuses = g_array_new (FALSE, FALSE, sizeof (MfCensus)),
    .spans = g_array_new (FALSE, FALSE, sizeof (MfSpan)),
    .latest_span = g_new (int, node_count),
    .node_count = node_count,
    .join_gap = -1,
  };
  forget_latest_spans (recorder);
}

void
mf_recorder_clear (MfRecorder *recorder)
{
  g_array_unref (recorder->censuses);
  g_array_unref (recorder->spans);
  g_free (recorder->latest_span);
}

/* The fuller one stands for both, so that no peak is ever lost from the chart. */
static MfCensus
fuller (MfCensus a, MfCensus b)
{
  return b.growing + b.adult + b.dying > a.growing + a.adult + a.dying ? b : a;
}

static void
add_census (MfRecorder *recorder, MfCensus census)
{
  MfCensus *censuses = (MfCensus *) recorder->censuses->data;
  guint count = recorder->censuses->len;

  if (recorder->last_tick % recorder->stride != 0)
    {
      censuses[count - 1] = fuller (censuses[count - 1], census);
      return;
    }
  if (count == MAX_CENSUSES)
    {
      for (guint i = 0; i < count / 2; i++)
        censuses[i] = fuller (censuses[2 * i], censuses[2 * i + 1]);
      g_array_set_size (recorder->censuses, count / 2);
      recorder->stride *= 2;
    }
  g_array_append_val (recorder->censuses, census);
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
  add_census (recorder, (MfCensus){ counts.growing, counts.adult, counts.dying });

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
  };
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
  g_free (history);
}
