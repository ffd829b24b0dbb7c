/* Records the history of the previewed run, and then forecasts and maps heat. */

#include "preview/chart-data.h"

#include "preview/job.h"

#define WATCH_INTERVAL_MS 250
#define FORECAST_DELAY_MS 250 /* lets a drag go by */
#define HEAT_MAP_SIDE 128
#define FORECAST_INTERVALS 2000 /* finer than the chart's pixels */

/* A run above either costs too much to repeat for every seed after every edit. */
#define MAX_AUTOMATIC_BIRTHS 250000
#define MAX_AUTOMATIC_SHAPE_TICKS 5e7

struct _MayflyChartData
{
  GObject parent_instance;

  MfTimeline *timeline; /* NULL while invalid */
  GArray *inputs;
  gint64 last_tick;

  MayflyJob *recording;
  MfHistory *history;
  gboolean recorded; /* whether the history is the whole of the timeline's */

  MayflyJob *forecasting;
  MfForecast *forecast;
  MayflyForecastState forecast_state;
  gboolean forecast_requested;
  guint forecast_delay;

  gboolean heat_wanted;
  gboolean heat_due; /* whether the map is out of date, and no job will mend that */
  MfHeatKind heat_kind;
  MayflyJob *heat_mapping;
  MfHeatMap *heat_map;
  guint heat_delay;

  guint watch;
  gboolean slow; /* whether a job has outlasted the watch's interval */
};

G_DEFINE_FINAL_TYPE (MayflyChartData, mayfly_chart_data, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct
{
  MfTimeline *timeline;
  MfLevel *level; /* for a forecast */
  GArray *inputs;
  gint64 last_tick;
  MfHeatKind heat_kind;
} Order;

static Order *
new_order (MayflyChartData *self, MfTimeline *timeline, MfLevel *level)
{
  Order *order = g_new (Order, 1);

  *order = (Order){ timeline, level, g_array_ref (self->inputs), self->last_tick, self->heat_kind };
  return order;
}

static void
free_order (void *data)
{
  Order *order = data;

  g_clear_pointer (&order->timeline, mf_timeline_unref);
  g_clear_pointer (&order->level, mf_level_unref);
  g_array_unref (order->inputs);
  g_free (order);
}

static void
set_history (MayflyChartData *self, MfHistory *history)
{
  mf_history_free (self->history);
  self->history = history;
}

static void
set_forecast (MayflyChartData *self, MfForecast *forecast)
{
  mf_forecast_free (self->forecast);
  self->forecast = forecast;
  self->forecast_state = forecast != NULL ? MAYFLY_FORECAST_READY : MAYFLY_FORECAST_ON_REQUEST;
  self->forecast_requested = FALSE;
}

static gboolean
show_progress (void *data)
{
  MayflyChartData *self = data;

  self->slow = TRUE;
  if (self->recording != NULL)
    set_history (self, mf_timeline_get_history (self->timeline));
  g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_CONTINUE;
}

/* Call it whenever a job has started or ended. */
static void
jobs_changed (MayflyChartData *self)
{
  g_clear_handle_id (&self->watch, g_source_remove);
  self->slow = FALSE;
  if (self->recording != NULL || self->forecasting != NULL || self->heat_mapping != NULL)
    self->watch = g_timeout_add (WATCH_INTERVAL_MS, show_progress, self);
  g_signal_emit (self, changed_signal, 0);
}

static MfForecastOptions
get_options (const Order *order)
{
  MfForecastOptions options = mf_forecast_options_default (order->last_tick);

  options.intervals = FORECAST_INTERVALS;
  options.inputs = (MfInput *) order->inputs->data;
  options.input_count = order->inputs->len;
  return options;
}

static void *
run_heat_mapping (void *input, MfProgressFunc progress, void *progress_data)
{
  Order *order = input;
  MfForecastOptions options = get_options (order);

  return mf_heat_map_new (order->level, &options, order->heat_kind, HEAT_MAP_SIDE, progress, progress_data);
}

static void
heat_mapping_done (void *owner, void *result)
{
  MayflyChartData *self = owner;

  g_clear_pointer (&self->heat_mapping, mayfly_job_free);
  mf_heat_map_free (self->heat_map);
  self->heat_map = result;
  jobs_changed (self);
}

static gboolean
start_heat_mapping (void *data)
{
  static const MayflyJobKind kind = { run_heat_mapping, free_order, (GDestroyNotify) mf_heat_map_free,
                                      heat_mapping_done };
  MayflyChartData *self = data;

  self->heat_delay = 0;
  self->heat_mapping = mayfly_job_start (&kind, new_order (self, NULL, mf_level_ref (self->history->level)), self);
  jobs_changed (self);
  return G_SOURCE_REMOVE;
}

static void
plan_heat_map (MayflyChartData *self)
{
  if (!self->recorded || !self->heat_wanted || !self->heat_due)
    return;
  self->heat_due = FALSE;
  self->heat_delay = g_timeout_add (self->heat_map != NULL ? FORECAST_DELAY_MS : 0, start_heat_mapping, self);
}

static void
outdate_heat_map (MayflyChartData *self)
{
  g_clear_pointer (&self->heat_mapping, mayfly_job_free);
  g_clear_handle_id (&self->heat_delay, g_source_remove);
  self->heat_due = TRUE;
}

static void *
run_forecast (void *input, MfProgressFunc progress, void *progress_data)
{
  Order *order = input;
  MfForecastOptions options = get_options (order);

  return mf_forecast_new (order->level, &options, progress, progress_data);
}

static void
forecast_done (void *owner, void *result)
{
  MayflyChartData *self = owner;

  g_clear_pointer (&self->forecasting, mayfly_job_free);
  set_forecast (self, result);
  jobs_changed (self);
}

static gboolean
start_forecast (void *data)
{
  static const MayflyJobKind kind = { run_forecast, free_order, (GDestroyNotify) mf_forecast_free, forecast_done };
  MayflyChartData *self = data;

  self->forecast_delay = 0;
  self->forecasting = mayfly_job_start (&kind, new_order (self, NULL, mf_level_ref (self->history->level)), self);
  jobs_changed (self);
  return G_SOURCE_REMOVE;
}

static gboolean
is_light (const MfHistory *history)
{
  double shape_ticks = 0;

  for (guint i = 0; i < history->census_count; i++)
    {
      MfCensus census = history->censuses[i];

      shape_ticks += (100.0 + census.growing + census.adult + census.dying) * (double) history->stride;
    }
  return history->counts.spawned <= MAX_AUTOMATIC_BIRTHS && shape_ticks <= MAX_AUTOMATIC_SHAPE_TICKS;
}

static void
plan_forecast (MayflyChartData *self)
{
  if (!self->recorded || self->forecast_state != MAYFLY_FORECAST_COMING || self->forecasting != NULL
      || self->forecast_delay != 0)
    return;
  if (self->forecast_requested || is_light (self->history))
    self->forecast_delay = g_timeout_add (self->forecast_requested ? 0 : FORECAST_DELAY_MS, start_forecast, self);
  else
    set_forecast (self, NULL);
}

static void
drop_forecast_work (MayflyChartData *self)
{
  g_clear_pointer (&self->forecasting, mayfly_job_free);
  g_clear_handle_id (&self->forecast_delay, g_source_remove);
}

static void *
run_recording (void *input, MfProgressFunc progress, void *progress_data)
{
  Order *order = input;

  if (!mf_timeline_record_to (order->timeline, order->last_tick, progress, progress_data))
    return NULL;
  return mf_timeline_get_history (order->timeline);
}

static void
recording_done (void *owner, void *result)
{
  MayflyChartData *self = owner;

  g_clear_pointer (&self->recording, mayfly_job_free);
  set_history (self, result);
  self->recorded = TRUE;
  plan_forecast (self);
  plan_heat_map (self);
  jobs_changed (self);
}

static void
start_recording (MayflyChartData *self)
{
  static const MayflyJobKind kind = { run_recording, free_order, (GDestroyNotify) mf_history_free, recording_done };

  g_clear_pointer (&self->recording, mayfly_job_free);
  self->recorded = FALSE;
  self->recording = mayfly_job_start (&kind, new_order (self, mf_timeline_ref (self->timeline), NULL), self);
}

static void
outdate_forecast (MayflyChartData *self)
{
  outdate_heat_map (self);
  drop_forecast_work (self);
  self->forecast_state = MAYFLY_FORECAST_COMING;
  self->forecast_requested = FALSE;
}

void
mayfly_chart_data_invalidate (MayflyChartData *self, gboolean same_but_for_seed)
{
  g_return_if_fail (MAYFLY_IS_CHART_DATA (self));

  g_clear_pointer (&self->recording, mayfly_job_free);
  g_clear_pointer (&self->timeline, mf_timeline_unref);
  self->recorded = FALSE;
  if (!same_but_for_seed)
    outdate_forecast (self);
  jobs_changed (self);
}

void
mayfly_chart_data_cover (MayflyChartData *self, MfTimeline *timeline, GArray *inputs, gint64 last_tick)
{
  g_return_if_fail (MAYFLY_IS_CHART_DATA (self));

  if (timeline == self->timeline && last_tick == self->last_tick)
    return;
  if (last_tick != self->last_tick)
    outdate_forecast (self);

  g_clear_pointer (&self->timeline, mf_timeline_unref);
  g_clear_pointer (&self->inputs, g_array_unref);
  self->timeline = mf_timeline_ref (timeline);
  self->inputs = g_array_ref (inputs);
  self->last_tick = last_tick;
  start_recording (self);
  jobs_changed (self);
}

void
mayfly_chart_data_request_forecast (MayflyChartData *self)
{
  g_return_if_fail (MAYFLY_IS_CHART_DATA (self));

  if (self->forecast_state == MAYFLY_FORECAST_READY)
    return;
  self->forecast_state = MAYFLY_FORECAST_COMING;
  self->forecast_requested = TRUE;
  if (self->timeline != NULL && !self->recorded && self->recording == NULL)
    start_recording (self);
  plan_forecast (self);
  jobs_changed (self);
}

void
mayfly_chart_data_want_heat_map (MayflyChartData *self, gboolean wanted, MfHeatKind kind)
{
  g_return_if_fail (MAYFLY_IS_CHART_DATA (self));

  if (wanted == self->heat_wanted && (!wanted || kind == self->heat_kind))
    return;

  self->heat_wanted = wanted;
  self->heat_kind = kind;
  g_clear_pointer (&self->heat_map, mf_heat_map_free);
  outdate_heat_map (self);
  if (wanted && self->timeline != NULL && !self->recorded && self->recording == NULL)
    start_recording (self);
  plan_heat_map (self);
  jobs_changed (self);
}

void
mayfly_chart_data_stop (MayflyChartData *self)
{
  g_return_if_fail (MAYFLY_IS_CHART_DATA (self));

  if (self->recording != NULL)
    set_history (self, mf_timeline_get_history (self->timeline));
  g_clear_pointer (&self->recording, mayfly_job_free);
  drop_forecast_work (self);
  if (self->heat_due || self->heat_delay != 0 || self->heat_mapping != NULL)
    {
      outdate_heat_map (self);
      g_clear_pointer (&self->heat_map, mf_heat_map_free);
    }
  if (self->forecast_state == MAYFLY_FORECAST_COMING)
    set_forecast (self, NULL);
  jobs_changed (self);
}

const MfHistory *
mayfly_chart_data_get_history (MayflyChartData *self)
{
  return self->history;
}

const MfForecast *
mayfly_chart_data_get_forecast (MayflyChartData *self)
{
  return self->forecast;
}

const MfHeatMap *
mayfly_chart_data_get_heat_map (MayflyChartData *self)
{
  return self->heat_map;
}

double
mayfly_chart_data_get_heat_progress (MayflyChartData *self)
{
  return self->slow && self->heat_mapping != NULL ? mayfly_job_get_progress (self->heat_mapping) : -1;
}

MayflyForecastState
mayfly_chart_data_get_forecast_state (MayflyChartData *self)
{
  return self->forecast_state;
}

double
mayfly_chart_data_get_recording_progress (MayflyChartData *self)
{
  return self->slow && self->recording != NULL ? mayfly_job_get_progress (self->recording) : -1;
}

double
mayfly_chart_data_get_forecast_progress (MayflyChartData *self)
{
  return self->slow && self->forecasting != NULL ? mayfly_job_get_progress (self->forecasting) : -1;
}

static void
mayfly_chart_data_finalize (GObject *object)
{
  MayflyChartData *self = MAYFLY_CHART_DATA (object);

  drop_forecast_work (self);
  g_clear_pointer (&self->recording, mayfly_job_free);
  g_clear_handle_id (&self->watch, g_source_remove);
  g_clear_pointer (&self->timeline, mf_timeline_unref);
  g_clear_pointer (&self->inputs, g_array_unref);
  mf_history_free (self->history);
  mf_forecast_free (self->forecast);
  outdate_heat_map (self);
  mf_heat_map_free (self->heat_map);
  G_OBJECT_CLASS (mayfly_chart_data_parent_class)->finalize (object);
}

static void
mayfly_chart_data_class_init (MayflyChartDataClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = mayfly_chart_data_finalize;
  changed_signal =
      g_signal_new ("changed", MAYFLY_TYPE_CHART_DATA, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
mayfly_chart_data_init (MayflyChartData *self)
{
}

MayflyChartData *
mayfly_chart_data_new (void)
{
  return g_object_new (MAYFLY_TYPE_CHART_DATA, NULL);
}
