/* Surveys the previewed run, and then forecasts. */

#include "preview/outlook.h"

#include "preview/job.h"

#define WATCH_INTERVAL_MS 250
#define FORECAST_DELAY_MS 250   /* lets a drag go by */
#define FORECAST_INTERVALS 2000 /* finer than the chart's pixels */

/* A run above either costs too much to repeat for every seed after every edit. */
#define MAX_AUTOMATIC_BIRTHS 250000
#define MAX_AUTOMATIC_SHAPE_TICKS 5e7

struct _MayflyOutlook
{
  GObject parent_instance;

  MfTimeline *timeline; /* NULL while invalid */
  GArray *inputs;
  gint64 last_tick;

  MayflyJob *survey;
  MfHistory *history;
  gboolean surveyed; /* whether the history is the whole of the timeline's */

  MayflyJob *forecasting;
  MfForecast *forecast;
  MayflyForecastState forecast_state;
  gboolean forecast_requested;
  guint forecast_delay;

  guint watch;
  gboolean slow; /* whether a job has outlasted the watch's interval */
};

G_DEFINE_FINAL_TYPE (MayflyOutlook, mayfly_outlook, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct
{
  MfTimeline *timeline;
  MfLevel *level; /* for a forecast */
  GArray *inputs;
  gint64 last_tick;
} Order;

static Order *
new_order (MayflyOutlook *self, MfTimeline *timeline, MfLevel *level)
{
  Order *order = g_new (Order, 1);

  *order = (Order){ timeline, level, g_array_ref (self->inputs), self->last_tick };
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
set_history (MayflyOutlook *self, MfHistory *history)
{
  mf_history_free (self->history);
  self->history = history;
}

static void
set_forecast (MayflyOutlook *self, MfForecast *forecast)
{
  mf_forecast_free (self->forecast);
  self->forecast = forecast;
  self->forecast_state = forecast != NULL ? MAYFLY_FORECAST_READY : MAYFLY_FORECAST_ON_REQUEST;
  self->forecast_requested = FALSE;
}

static gboolean
show_progress (void *data)
{
  MayflyOutlook *self = data;

  self->slow = TRUE;
  if (self->survey != NULL)
    set_history (self, mf_timeline_get_history (self->timeline));
  g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_CONTINUE;
}

/* Call it whenever a job has started or ended. */
static void
jobs_changed (MayflyOutlook *self)
{
  g_clear_handle_id (&self->watch, g_source_remove);
  self->slow = FALSE;
  if (self->survey != NULL || self->forecasting != NULL)
    self->watch = g_timeout_add (WATCH_INTERVAL_MS, show_progress, self);
  g_signal_emit (self, changed_signal, 0);
}

static void *
run_forecast (void *input, MfProgressFunc progress, void *progress_data)
{
  Order *order = input;
  MfForecastOptions options = mf_forecast_options_default (order->last_tick);

  options.intervals = FORECAST_INTERVALS;
  options.inputs = (MfInput *) order->inputs->data;
  options.input_count = order->inputs->len;
  return mf_forecast_new (order->level, &options, progress, progress_data);
}

static void
forecast_done (void *owner, void *result)
{
  MayflyOutlook *self = owner;

  g_clear_pointer (&self->forecasting, mayfly_job_free);
  set_forecast (self, result);
  jobs_changed (self);
}

static gboolean
start_forecast (void *data)
{
  static const MayflyJobKind kind = { run_forecast, free_order, (GDestroyNotify) mf_forecast_free, forecast_done };
  MayflyOutlook *self = data;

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
plan_forecast (MayflyOutlook *self)
{
  if (!self->surveyed || self->forecast_state != MAYFLY_FORECAST_COMING || self->forecasting != NULL
      || self->forecast_delay != 0)
    return;
  if (self->forecast_requested || is_light (self->history))
    self->forecast_delay = g_timeout_add (self->forecast_requested ? 0 : FORECAST_DELAY_MS, start_forecast, self);
  else
    set_forecast (self, NULL);
}

static void
drop_forecast_work (MayflyOutlook *self)
{
  g_clear_pointer (&self->forecasting, mayfly_job_free);
  g_clear_handle_id (&self->forecast_delay, g_source_remove);
}

static void *
run_survey (void *input, MfProgressFunc progress, void *progress_data)
{
  Order *order = input;

  if (!mf_timeline_survey (order->timeline, order->last_tick, progress, progress_data))
    return NULL;
  return mf_timeline_get_history (order->timeline);
}

static void
survey_done (void *owner, void *result)
{
  MayflyOutlook *self = owner;

  g_clear_pointer (&self->survey, mayfly_job_free);
  set_history (self, result);
  self->surveyed = TRUE;
  plan_forecast (self);
  jobs_changed (self);
}

static void
start_survey (MayflyOutlook *self)
{
  static const MayflyJobKind kind = { run_survey, free_order, (GDestroyNotify) mf_history_free, survey_done };

  g_clear_pointer (&self->survey, mayfly_job_free);
  self->surveyed = FALSE;
  self->survey = mayfly_job_start (&kind, new_order (self, mf_timeline_ref (self->timeline), NULL), self);
}

static void
outdate_forecast (MayflyOutlook *self)
{
  drop_forecast_work (self);
  self->forecast_state = MAYFLY_FORECAST_COMING;
  self->forecast_requested = FALSE;
}

void
mayfly_outlook_invalidate (MayflyOutlook *self, gboolean same_but_for_seed)
{
  g_return_if_fail (MAYFLY_IS_OUTLOOK (self));

  g_clear_pointer (&self->survey, mayfly_job_free);
  g_clear_pointer (&self->timeline, mf_timeline_unref);
  self->surveyed = FALSE;
  if (!same_but_for_seed)
    outdate_forecast (self);
  jobs_changed (self);
}

void
mayfly_outlook_cover (MayflyOutlook *self, MfTimeline *timeline, GArray *inputs, gint64 last_tick)
{
  g_return_if_fail (MAYFLY_IS_OUTLOOK (self));

  if (timeline == self->timeline && last_tick == self->last_tick)
    return;
  if (last_tick != self->last_tick)
    outdate_forecast (self);

  g_clear_pointer (&self->timeline, mf_timeline_unref);
  g_clear_pointer (&self->inputs, g_array_unref);
  self->timeline = mf_timeline_ref (timeline);
  self->inputs = g_array_ref (inputs);
  self->last_tick = last_tick;
  start_survey (self);
  jobs_changed (self);
}

void
mayfly_outlook_request_forecast (MayflyOutlook *self)
{
  g_return_if_fail (MAYFLY_IS_OUTLOOK (self));

  if (self->forecast_state == MAYFLY_FORECAST_READY)
    return;
  self->forecast_state = MAYFLY_FORECAST_COMING;
  self->forecast_requested = TRUE;
  if (self->timeline != NULL && !self->surveyed && self->survey == NULL)
    start_survey (self);
  plan_forecast (self);
  jobs_changed (self);
}

void
mayfly_outlook_stop (MayflyOutlook *self)
{
  g_return_if_fail (MAYFLY_IS_OUTLOOK (self));

  if (self->survey != NULL)
    set_history (self, mf_timeline_get_history (self->timeline));
  g_clear_pointer (&self->survey, mayfly_job_free);
  drop_forecast_work (self);
  if (self->forecast_state == MAYFLY_FORECAST_COMING)
    set_forecast (self, NULL);
  jobs_changed (self);
}

const MfHistory *
mayfly_outlook_get_history (MayflyOutlook *self)
{
  return self->history;
}

const MfForecast *
mayfly_outlook_get_forecast (MayflyOutlook *self)
{
  return self->forecast;
}

MayflyForecastState
mayfly_outlook_get_forecast_state (MayflyOutlook *self)
{
  return self->forecast_state;
}

double
mayfly_outlook_get_survey_progress (MayflyOutlook *self)
{
  return self->slow && self->survey != NULL ? mayfly_job_get_progress (self->survey) : -1;
}

double
mayfly_outlook_get_forecast_progress (MayflyOutlook *self)
{
  return self->slow && self->forecasting != NULL ? mayfly_job_get_progress (self->forecasting) : -1;
}

static void
mayfly_outlook_finalize (GObject *object)
{
  MayflyOutlook *self = MAYFLY_OUTLOOK (object);

  drop_forecast_work (self);
  g_clear_pointer (&self->survey, mayfly_job_free);
  g_clear_handle_id (&self->watch, g_source_remove);
  g_clear_pointer (&self->timeline, mf_timeline_unref);
  g_clear_pointer (&self->inputs, g_array_unref);
  mf_history_free (self->history);
  mf_forecast_free (self->forecast);
  G_OBJECT_CLASS (mayfly_outlook_parent_class)->finalize (object);
}

static void
mayfly_outlook_class_init (MayflyOutlookClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = mayfly_outlook_finalize;
  changed_signal =
      g_signal_new ("changed", MAYFLY_TYPE_OUTLOOK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
mayfly_outlook_init (MayflyOutlook *self)
{
}

MayflyOutlook *
mayfly_outlook_new (void)
{
  return g_object_new (MAYFLY_TYPE_OUTLOOK, NULL);
}
