/* Seeks and plays on a thread of its own, which sleeps while nothing is asked of it. */

#include "preview/worker.h"

#define PLAY_EVENTS (MF_EVENT_SOUND | MF_EVENT_ANIMATION | MF_EVENT_EMIT)
#define MAX_EVENTS_A_FRAME 256
#define MAX_PLAY_US 40000
#define MIN_PATIENCE_US 40000
#define MAX_PATIENCE_US 2000000
#define SLOW_SEEK_US 300000
#define SLOW_TICK_US 300000
#define MAX_ABANDONED 3

/* The threads that have been left to finish a tick by themselves. */
static int abandoned_count;

struct MayflyWorker
{
  GThread *thread;
  GSource *source;
  GAsyncQueue *replies;
  MayflyReplyFunc func;
  void *user_data;

  GMutex lock; /* over the next seven */
  GCond wake;
  MayflyRequest waiting; /* none if its timeline is NULL */
  gboolean quitting;
  double fraction;
  gint64 seek_start_us;    /* 0 while there is no seek */
  gint64 ticking_since_us; /* when it last could have been stopped; 0 while it is in no tick */
  gboolean abandoned;      /* so that the thread is to free all this */

  /* The thread's own. */
  MfPlayhead *playhead;
  MfShapeId selected;
  gint64 busy_since_us;
};

static void
clear_event (void *data)
{
  g_free ((char *) ((MfEvent *) data)->name);
}

static void
free_reply (void *data)
{
  MayflyReply *reply = data;

  mf_timeline_unref (reply->request.timeline);
  g_clear_pointer (&reply->frame, mayfly_frame_unref);
  g_array_unref (reply->events);
  g_free (reply);
}

/* A newer request cancels a seek. But if it always did, a drag would show nothing until it ended; so a seek may finish
 * if the rest of it takes no longer than requests have been crowding in. */
static gboolean
should_keep_seeking (double fraction, void *data)
{
  MayflyWorker *worker = data;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&worker->lock);

  worker->fraction = fraction;
  worker->ticking_since_us = g_get_monotonic_time ();
  if (worker->waiting.timeline == NULL)
    return !worker->quitting;
  if (worker->quitting || worker->waiting.move == MAYFLY_MOVE_HALT)
    return FALSE;

  gint64 now = g_get_monotonic_time ();
  double patience_us = CLAMP (now - worker->busy_since_us, MIN_PATIENCE_US, MAX_PATIENCE_US);

  return (double) (now - worker->seek_start_us) * (1 - fraction) <= patience_us * fraction;
}

static gboolean
never_keep_seeking (double fraction, void *data)
{
  return FALSE;
}

static void
set_seek_start (MayflyWorker *worker, gint64 time_us)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&worker->lock);

  worker->seek_start_us = worker->ticking_since_us = time_us;
  worker->fraction = 0;
}

static gboolean
seek (MayflyWorker *worker, gint64 tick)
{
  set_seek_start (worker, g_get_monotonic_time ());
  gboolean arrived = mf_playhead_glimpse (worker->playhead, tick, should_keep_seeking, worker);
  set_seek_start (worker, 0);
  return arrived;
}

static void
play (MayflyWorker *worker, gint64 tick, GArray *events)
{
  MfSim *sim = mf_playhead_get_sim (worker->playhead);
  gint64 deadline_us = g_get_monotonic_time () + MAX_PLAY_US;

  while (mf_sim_get_tick (sim) < tick)
    {
      mf_playhead_step (worker->playhead, PLAY_EVENTS);
      for (const MfEvent *event; (event = mf_sim_next_event (sim)) != NULL;)
        if (events->len < MAX_EVENTS_A_FRAME)
          {
            MfEvent copy = *event;

            copy.name = g_strdup (event->name);
            g_array_append_val (events, copy);
          }
      if (g_get_monotonic_time () > deadline_us)
        break;
    }
}

/* Before the move, because the shape may not outlive it. */
static void
identify_picked_shape (MayflyWorker *worker, MayflyRequest *request)
{
  MfShape shape;

  if (worker->playhead == NULL || !mf_sim_get_shape (mf_playhead_get_sim (worker->playhead), request->picked, &shape))
    return;
  request->has_selection = TRUE;
  request->selected_key = shape.key;
  worker->selected = shape.id;
}

/* A search goes through the whole population, so the handle is kept from frame to frame. */
static MfShape
find_selected_shape (MayflyWorker *worker, MfSim *sim, guint64 key)
{
  MfShape shape;

  if (mf_sim_get_shape (sim, worker->selected, &shape) && shape.key == key)
    return shape;
  worker->selected = mf_sim_find_shape (sim, key);
  return mf_sim_get_shape (sim, worker->selected, &shape) ? shape : (MfShape){ .id = MF_NO_SHAPE };
}

/* Returns FALSE if a newer request cancelled it. */
static gboolean
answer (MayflyWorker *worker, MayflyReply *reply)
{
  MayflyRequest *request = &reply->request;

  identify_picked_shape (worker, request);
  if (worker->playhead == NULL)
    worker->playhead = mf_playhead_new (request->timeline);
  mf_playhead_set_timeline (worker->playhead, request->timeline);

  if (request->move == MAYFLY_MOVE_PLAY)
    {
      set_seek_start (worker, g_get_monotonic_time ());
      play (worker, request->tick, reply->events);
      set_seek_start (worker, 0);
    }
  else if (request->move == MAYFLY_MOVE_HALT)
    mf_playhead_glimpse (worker->playhead, request->tick, never_keep_seeking, NULL);
  else if (!seek (worker, request->tick))
    return FALSE;

  MfSim *sim = mf_playhead_get_sim (worker->playhead);

  reply->frame = mayfly_frame_new (sim, mf_sim_get_tick (sim) == request->tick ? request->blend : 1);
  if (request->has_selection)
    reply->frame->selected = find_selected_shape (worker, sim, request->selected_key);
  return TRUE;
}

static gboolean
take_request (MayflyWorker *worker, MayflyRequest *request)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&worker->lock);

  while (worker->waiting.timeline == NULL && !worker->quitting)
    {
      g_cond_wait (&worker->wake, &worker->lock);
      worker->busy_since_us = g_get_monotonic_time ();
    }
  if (worker->quitting)
    return FALSE;
  *request = worker->waiting;
  worker->waiting.timeline = NULL;
  return TRUE;
}

static void
destroy_worker (MayflyWorker *worker)
{
  g_clear_pointer (&worker->waiting.timeline, mf_timeline_unref);
  mf_playhead_free (worker->playhead);
  g_source_unref (worker->source);
  g_async_queue_unref (worker->replies);
  g_cond_clear (&worker->wake);
  g_mutex_clear (&worker->lock);
  g_free (worker);
}

static void *
work (void *data)
{
  MayflyWorker *worker = data;
  MayflyRequest request;

  while (take_request (worker, &request))
    {
      MayflyReply *reply = g_new (MayflyReply, 1);

      *reply = (MayflyReply){ request, NULL, g_array_new (FALSE, FALSE, sizeof (MfEvent)) };
      g_array_set_clear_func (reply->events, clear_event);
      if (answer (worker, reply))
        {
          g_async_queue_push (worker->replies, reply);
          g_source_set_ready_time (worker->source, 0);
        }
      else
        free_reply (reply);
    }

  if (worker->abandoned)
    {
      destroy_worker (worker);
      g_atomic_int_add (&abandoned_count, -1);
    }
  return NULL;
}

/* One reply at a time, because its handler may free the worker. */
static gboolean
deliver (void *data)
{
  MayflyWorker *worker = data;

  g_source_set_ready_time (worker->source, -1);
  MayflyReply *reply = g_async_queue_try_pop (worker->replies);
  if (g_async_queue_length (worker->replies) > 0)
    g_source_set_ready_time (worker->source, 0);
  if (reply != NULL)
    {
      worker->func (reply, worker->user_data);
      free_reply (reply);
    }
  return G_SOURCE_CONTINUE;
}

static gboolean
dispatch (GSource *source, GSourceFunc callback, void *data)
{
  return callback (data);
}

MayflyWorker *
mayfly_worker_new (MayflyReplyFunc func, void *user_data)
{
  static GSourceFuncs source_funcs = { .dispatch = dispatch };
  MayflyWorker *worker = g_new0 (MayflyWorker, 1);

  worker->func = func;
  worker->user_data = user_data;
  worker->busy_since_us = g_get_monotonic_time ();
  worker->replies = g_async_queue_new_full (free_reply);
  worker->source = g_source_new (&source_funcs, sizeof (GSource));
  g_source_set_callback (worker->source, deliver, worker, NULL);
  g_source_attach (worker->source, NULL);
  g_mutex_init (&worker->lock);
  g_cond_init (&worker->wake);
  worker->thread = g_thread_new ("mayfly-preview", work, worker);
  return worker;
}

/* Call it with the lock held. */
static gboolean
is_in_slow_tick (const MayflyWorker *worker)
{
  return worker->ticking_since_us != 0 && g_get_monotonic_time () - worker->ticking_since_us > SLOW_TICK_US;
}

gboolean
mayfly_worker_is_worth_replacing (MayflyWorker *worker)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&worker->lock);

  return is_in_slow_tick (worker) && g_atomic_int_get (&abandoned_count) < MAX_ABANDONED;
}

void
mayfly_worker_free (MayflyWorker *worker)
{
  GThread *thread = worker->thread;

  g_source_destroy (worker->source);
  g_mutex_lock (&worker->lock);

  gboolean abandoned = worker->abandoned = worker->ticking_since_us != 0;

  g_atomic_int_add (&abandoned_count, abandoned);
  worker->quitting = TRUE;
  g_cond_signal (&worker->wake);
  g_mutex_unlock (&worker->lock);

  if (abandoned)
    g_thread_unref (thread);
  else
    {
      g_thread_join (thread);
      destroy_worker (worker);
    }
}

void
mayfly_worker_submit (MayflyWorker *worker, const MayflyRequest *request)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&worker->lock);

  g_clear_pointer (&worker->waiting.timeline, mf_timeline_unref);
  worker->waiting = *request;
  mf_timeline_ref (request->timeline);
  g_cond_signal (&worker->wake);
}

double
mayfly_worker_get_progress (MayflyWorker *worker)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&worker->lock);

  if (worker->seek_start_us == 0 || g_get_monotonic_time () - worker->busy_since_us < SLOW_SEEK_US)
    return -1;
  return worker->fraction;
}
