/* The preview as an object, and its exchange of requests and frames with the worker. */

#include "preview/preview-private.h"

#define PROGRESS_INTERVAL_MS 100

G_DEFINE_FINAL_TYPE (MayflyPreview, mayfly_preview, G_TYPE_OBJECT)

enum
{
  PROP_FRAME = 1,
  PROP_STORY,
  PROP_PLAYING,
  PROP_TIME,
  PROP_SPEED,
  PROP_SEED,
  PROP_LENGTH,
  PROP_LOOPING,
  PROP_PROGRESS,
  PROP_STORY_PROGRESS,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];
static guint event_signal;

static void
set_progress (MayflyPreview *self, double progress)
{
  if (self->progress == progress)
    return;
  self->progress = progress;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PROGRESS]);
}

static gboolean
watch_progress (void *data)
{
  MayflyPreview *self = data;
  double progress = mayfly_worker_get_progress (self->worker);

  /* Once shown it stays, through the posing after a seek and from one seek to the next, until a frame settles it. */
  if (progress >= 0)
    set_progress (self, progress);
  return G_SOURCE_CONTINUE;
}

gint64
mayfly_preview_tick_at (MayflyPreview *self, double time)
{
  return MIN (mf_level_tick_at (self->level, time), MF_TICK_MAX);
}

void
mayfly_preview_submit (MayflyPreview *self, MayflyMove move)
{
  gint64 tick = mayfly_preview_tick_at (self, self->target);
  double blend = 1 - ((double) tick - self->target * mf_level_get_tick_rate (self->level));
  MayflyRequest request = {
    .serial = ++self->asked,
    .move = move,
    .timeline = self->timeline,
    .tick = tick,
    .blend = self->playing ? (float) CLAMP (blend, 0, 1) : 1,
    .picked = self->picked,
  };

  request.has_selection = mayfly_selection_get_shape (self->selection, &request.selected_key);
  self->halting = move == MAYFLY_MOVE_HALT;
  mayfly_worker_submit (self->worker, &request);
  if (self->progress_watch == 0 && move == MAYFLY_MOVE_SEEK)
    self->progress_watch = g_timeout_add (PROGRESS_INTERVAL_MS, watch_progress, self);
}

void
mayfly_preview_look_ahead (MayflyPreview *self)
{
  if (!mayfly_preview_is_settled (self))
    return;
  mayfly_chart_data_cover (self->chart_data, self->timeline, self->inputs, mayfly_preview_tick_at (self, self->length));
  mayfly_preview_update_story (self);
}

static void
stop_looking_ahead (MayflyPreview *self)
{
  mayfly_chart_data_stop (self->chart_data);
  if (self->story_job == NULL)
    return;
  mayfly_preview_stop_story (self);
  mayfly_selection_clear_shape (self->selection);
}

static void
settle (MayflyPreview *self, const MayflyReply *reply)
{
  gboolean fell_short = reply->frame->tick < reply->request.tick;

  g_clear_handle_id (&self->progress_watch, g_source_remove);
  set_progress (self, -1);
  mayfly_preview_place_playhead (self, fell_short ? reply->frame->time : self->target);
  if (self->halting && fell_short)
    mayfly_preview_resize (self, self->stored_length); /* it had grown for a time that was never reached */
  mayfly_preview_look_ahead (self);
  if (self->halting)
    stop_looking_ahead (self);
}

static void
take_reply (const MayflyReply *reply, void *data)
{
  g_autoptr (MayflyPreview) self = g_object_ref (data);
  g_autoptr (MayflyFrame) old_frame = self->frame;
  const MayflyRequest *request = &reply->request;

  g_object_freeze_notify (G_OBJECT (self));
  self->frame = mayfly_frame_ref (reply->frame);
  self->answered = request->serial;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_FRAME]);
  if (mayfly_preview_is_settled (self))
    settle (self, reply);
  g_object_thaw_notify (G_OBJECT (self));

  if (request->picked != MF_NO_SHAPE && request->picked == self->picked)
    {
      self->picked = MF_NO_SHAPE;
      if (request->has_selection)
        mayfly_selection_set_shape (self->selection, request->selected_key);
    }
  for (guint i = 0; i < reply->events->len && self->playing; i++)
    g_signal_emit (self, event_signal, 0, reply->frame->level, &g_array_index (reply->events, MfEvent, i));
}

void
mayfly_preview_abandon_slow_tick (MayflyPreview *self)
{
  if (!mayfly_worker_is_worth_replacing (self->worker))
    return;
  mayfly_worker_free (self->worker);
  self->worker = mayfly_worker_new (take_reply, self);
}

MayflyFrame *
mayfly_preview_get_frame (MayflyPreview *self)
{
  g_return_val_if_fail (MAYFLY_IS_PREVIEW (self), NULL);

  return self->frame;
}

gboolean
mayfly_preview_is_settled (MayflyPreview *self)
{
  g_return_val_if_fail (MAYFLY_IS_PREVIEW (self), FALSE);

  return self->answered == self->asked;
}

MayflyChartData *
mayfly_preview_get_chart_data (MayflyPreview *self)
{
  g_return_val_if_fail (MAYFLY_IS_PREVIEW (self), NULL);

  return self->chart_data;
}

double
mayfly_preview_get_progress (MayflyPreview *self)
{
  g_return_val_if_fail (MAYFLY_IS_PREVIEW (self), -1);

  return self->progress;
}

void
mayfly_preview_stop_work (MayflyPreview *self)
{
  g_return_if_fail (MAYFLY_IS_PREVIEW (self));

  stop_looking_ahead (self);
  if (mayfly_preview_is_settled (self) || (self->playing && self->progress < 0))
    return;
  mayfly_preview_set_playing (self, FALSE);
  mayfly_preview_abandon_slow_tick (self);
  mayfly_preview_submit (self, MAYFLY_MOVE_HALT);
}

static void
mayfly_preview_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  MayflyPreview *self = MAYFLY_PREVIEW (object);

  switch (id)
    {
    case PROP_FRAME:
      g_value_set_boxed (value, self->frame);
      break;
    case PROP_STORY:
      g_value_set_pointer (value, self->story);
      break;
    case PROP_PLAYING:
      g_value_set_boolean (value, self->playing);
      break;
    case PROP_TIME:
      g_value_set_double (value, self->time);
      break;
    case PROP_SPEED:
      g_value_set_double (value, self->speed);
      break;
    case PROP_SEED:
      g_value_set_uint (value, self->seed);
      break;
    case PROP_LENGTH:
      g_value_set_double (value, self->length);
      break;
    case PROP_LOOPING:
      g_value_set_boolean (value, self->looping);
      break;
    case PROP_PROGRESS:
      g_value_set_double (value, self->progress);
      break;
    case PROP_STORY_PROGRESS:
      g_value_set_double (value, self->story_progress);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
mayfly_preview_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  MayflyPreview *self = MAYFLY_PREVIEW (object);

  switch (id)
    {
    case PROP_PLAYING:
      mayfly_preview_set_playing (self, g_value_get_boolean (value));
      break;
    case PROP_SPEED:
      mayfly_preview_set_speed (self, g_value_get_double (value));
      break;
    case PROP_LOOPING:
      mayfly_preview_set_looping (self, g_value_get_boolean (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
mayfly_preview_finalize (GObject *object)
{
  MayflyPreview *self = MAYFLY_PREVIEW (object);

  self->playing = FALSE;
  mayfly_preview_set_frame_clock (self, NULL);
  g_clear_handle_id (&self->progress_watch, g_source_remove);
  g_clear_handle_id (&self->story_watch, g_source_remove);
  g_clear_pointer (&self->worker, mayfly_worker_free);
  g_clear_pointer (&self->story_job, mayfly_job_free);
  g_clear_pointer (&self->story, mf_story_free);
  g_clear_pointer (&self->frame, mayfly_frame_unref);
  g_clear_pointer (&self->timeline, mf_timeline_unref);
  g_clear_pointer (&self->inputs, g_array_unref);
  g_clear_pointer (&self->input_keys, g_array_unref);
  g_clear_pointer (&self->level, mf_level_unref);
  g_clear_object (&self->chart_data);
  g_clear_object (&self->selection);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (mayfly_preview_parent_class)->finalize (object);
}

static void
mayfly_preview_class_init (MayflyPreviewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags read = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  const GParamFlags write = read | G_PARAM_WRITABLE | G_PARAM_EXPLICIT_NOTIFY;

  object_class->get_property = mayfly_preview_get_property;
  object_class->set_property = mayfly_preview_set_property;
  object_class->finalize = mayfly_preview_finalize;

  properties[PROP_FRAME] = g_param_spec_boxed ("frame", NULL, NULL, MAYFLY_TYPE_FRAME, read);
  properties[PROP_STORY] = g_param_spec_pointer ("story", NULL, NULL, read);
  properties[PROP_PLAYING] = g_param_spec_boolean ("playing", NULL, NULL, FALSE, write);
  properties[PROP_TIME] = g_param_spec_double ("time", NULL, NULL, 0, G_MAXDOUBLE, 0, read);
  properties[PROP_SPEED] =
      g_param_spec_double ("speed", NULL, NULL, MAYFLY_PREVIEW_MIN_SPEED, MAYFLY_PREVIEW_MAX_SPEED, 1, write);
  properties[PROP_SEED] = g_param_spec_uint ("seed", NULL, NULL, 0, G_MAXUINT32, 1, read);
  properties[PROP_LENGTH] = g_param_spec_double ("length", NULL, NULL, 0, G_MAXDOUBLE, 0, read);
  properties[PROP_LOOPING] = g_param_spec_boolean ("looping", NULL, NULL, FALSE, write);
  properties[PROP_PROGRESS] = g_param_spec_double ("progress", NULL, NULL, -1, 1, -1, read);
  properties[PROP_STORY_PROGRESS] = g_param_spec_double ("story-progress", NULL, NULL, -1, 1, -1, read);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  event_signal = g_signal_new ("event", MAYFLY_TYPE_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                               G_TYPE_POINTER, G_TYPE_POINTER);
  g_signal_new ("jumped", MAYFLY_TYPE_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("marks-changed", MAYFLY_TYPE_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
mayfly_preview_init (MayflyPreview *self)
{
  self->speed = 1;
  self->progress = self->story_progress = -1;
  self->inputs = g_array_new (FALSE, FALSE, sizeof (MfInput));
  self->input_keys = g_array_new (FALSE, FALSE, sizeof (MayflyKey));
  self->chart_data = mayfly_chart_data_new ();
  self->worker = mayfly_worker_new (take_reply, self);
}

MayflyPreview *
mayfly_preview_new (MayflyDocument *document, MayflySelection *selection)
{
  g_return_val_if_fail (MAYFLY_IS_DOCUMENT (document), NULL);
  g_return_val_if_fail (MAYFLY_IS_SELECTION (selection), NULL);

  MayflyPreview *self = g_object_new (MAYFLY_TYPE_PREVIEW, NULL);

  self->document = g_object_ref (document);
  self->selection = g_object_ref (selection);
  g_signal_connect_object (document, "compiled", G_CALLBACK (mayfly_preview_follow_level), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "shape-changed", G_CALLBACK (mayfly_preview_follow_shape), self,
                           G_CONNECT_SWAPPED);
  mayfly_preview_follow_level (self);
  return self;
}
