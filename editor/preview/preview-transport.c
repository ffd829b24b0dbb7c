/* Where the playhead is, and how it moves: seeking, stepping, playing and looping. */

#include <math.h>

#include "preview/preview-private.h"

#define TIMER_INTERVAL_MS 16
#define MAX_BEAT_SECONDS 0.25 /* a longer stall is dropped, never caught up */
#define MIN_LENGTH 1.0
#define DEFAULT_LOOP_SECONDS 10.0

static double
last_time (MayflyPreview *self)
{
  return (double) MF_TICK_MAX / mf_level_get_tick_rate (self->level);
}

static double
snap_to_tick (MayflyPreview *self, double time)
{
  return (double) mayfly_preview_tick_at (self, time) / mf_level_get_tick_rate (self->level);
}

void
mayfly_preview_resize (MayflyPreview *self, double length)
{
  length = MAX (length, MIN_LENGTH);
  while (length < self->time)
    length *= 2;
  length = MIN (length, last_time (self));
  if (self->length == length)
    return;
  self->length = length;
  g_object_notify (G_OBJECT (self), "length");
}

void
mayfly_preview_place_playhead (MayflyPreview *self, double time)
{
  self->target = time;
  if (self->time == time)
    return;
  self->time = time;
  mayfly_preview_resize (self, self->length);
  g_object_notify (G_OBJECT (self), "time");
}

double
mayfly_preview_get_time (MayflyPreview *self)
{
  g_return_val_if_fail (MAYFLY_IS_PREVIEW (self), 0);

  return self->time;
}

void
mayfly_preview_seek (MayflyPreview *self, double time)
{
  g_return_if_fail (MAYFLY_IS_PREVIEW (self));
  g_return_if_fail (!isnan (time));

  time = snap_to_tick (self, time);
  if (time == self->target && !self->halting)
    return;
  self->target = time;
  self->last_beat_us = 0;
  mayfly_preview_submit (self, MAYFLY_MOVE_SEEK);
  mayfly_preview_place_playhead (self, time);
  g_signal_emit_by_name (self, "jumped");
}

void
mayfly_preview_step (MayflyPreview *self, int ticks)
{
  g_return_if_fail (MAYFLY_IS_PREVIEW (self));

  mayfly_preview_set_playing (self, FALSE);
  mayfly_preview_seek (self, (double) (mayfly_preview_tick_at (self, self->target) + ticks)
                                 / mf_level_get_tick_rate (self->level));
}

/* Asks for the next frame only once the last has come. A machine that cannot keep up plays slower, and no work piles
 * up. */
static void
beat (MayflyPreview *self, gint64 now_us)
{
  if (!mayfly_preview_is_settled (self))
    return;

  double seconds = self->last_beat_us == 0 ? 0 : (double) (now_us - self->last_beat_us) / G_USEC_PER_SEC;
  double end = self->looping ? MIN (snap_to_tick (self, self->loop_end), last_time (self)) : last_time (self);

  self->last_beat_us = now_us;
  if (self->time < end)
    {
      self->target = MIN (self->time + CLAMP (seconds, 0, MAX_BEAT_SECONDS) * self->speed, end);
      mayfly_preview_submit (self, MAYFLY_MOVE_PLAY);
    }
  else if (self->looping)
    mayfly_preview_seek (self, self->loop_start);
  else
    mayfly_preview_set_playing (self, FALSE);
}

static gboolean
beat_by_timer (void *data)
{
  beat (data, g_get_monotonic_time ());
  return G_SOURCE_CONTINUE;
}

static void
beat_by_clock (GdkFrameClock *clock, MayflyPreview *self)
{
  beat (self, gdk_frame_clock_get_frame_time (clock));
}

static void
stop_beating (MayflyPreview *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  if (self->clock_handler == 0)
    return;
  g_clear_signal_handler (&self->clock_handler, self->clock);
  gdk_frame_clock_end_updating (self->clock);
}

static void
start_beating (MayflyPreview *self)
{
  self->last_beat_us = 0;
  if (self->clock == NULL)
    {
      self->timer = g_timeout_add (TIMER_INTERVAL_MS, beat_by_timer, self);
      return;
    }
  self->clock_handler = g_signal_connect (self->clock, "update", G_CALLBACK (beat_by_clock), self);
  gdk_frame_clock_begin_updating (self->clock);
}

void
mayfly_preview_set_frame_clock (MayflyPreview *self, GdkFrameClock *clock)
{
  g_return_if_fail (MAYFLY_IS_PREVIEW (self));

  stop_beating (self);
  g_set_object (&self->clock, clock);
  if (self->playing)
    start_beating (self);
}

gboolean
mayfly_preview_get_playing (MayflyPreview *self)
{
  g_return_val_if_fail (MAYFLY_IS_PREVIEW (self), FALSE);

  return self->playing;
}

void
mayfly_preview_set_playing (MayflyPreview *self, gboolean playing)
{
  g_return_if_fail (MAYFLY_IS_PREVIEW (self));

  if (self->playing == !!playing)
    return;
  self->playing = !!playing;
  if (playing)
    start_beating (self);
  else
    {
      /* A pause is on a whole tick, which is what the command line and a game can be compared with. */
      stop_beating (self);

      /* Play asks for several ticks ahead, and slow ones are not worth waiting for. */
      if (mayfly_worker_is_worth_replacing (self->worker))
        self->target = MIN (self->target, self->time + 1.0 / mf_level_get_tick_rate (self->level));
      self->target = snap_to_tick (self, self->target);
      mayfly_preview_submit (self, MAYFLY_MOVE_SEEK);
      mayfly_preview_place_playhead (self, self->target);
    }
  g_object_notify (G_OBJECT (self), "playing");
}

double
mayfly_preview_get_speed (MayflyPreview *self)
{
  g_return_val_if_fail (MAYFLY_IS_PREVIEW (self), 1);

  return self->speed;
}

void
mayfly_preview_set_speed (MayflyPreview *self, double speed)
{
  g_return_if_fail (MAYFLY_IS_PREVIEW (self));

  speed = CLAMP (speed, MAYFLY_PREVIEW_MIN_SPEED, MAYFLY_PREVIEW_MAX_SPEED);
  if (self->speed == speed)
    return;
  self->speed = speed;
  g_object_notify (G_OBJECT (self), "speed");
}

double
mayfly_preview_get_length (MayflyPreview *self)
{
  g_return_val_if_fail (MAYFLY_IS_PREVIEW (self), 0);

  return self->length;
}

double
mayfly_preview_get_stored_length (MayflyPreview *self)
{
  g_return_val_if_fail (MAYFLY_IS_PREVIEW (self), 0);

  return MAX (self->stored_length, MIN_LENGTH);
}

void
mayfly_preview_set_length (MayflyPreview *self, double length)
{
  g_return_if_fail (MAYFLY_IS_PREVIEW (self));

  length = MAX (length, MIN_LENGTH);
  if (self->time > length)
    mayfly_preview_seek (self, length - 1.0 / mf_level_get_tick_rate (self->level));
  mayfly_preview_resize (self, length);
  mayfly_preview_look_ahead (self);
}

gboolean
mayfly_preview_get_looping (MayflyPreview *self)
{
  g_return_val_if_fail (MAYFLY_IS_PREVIEW (self), FALSE);

  return self->looping;
}

void
mayfly_preview_set_looping (MayflyPreview *self, gboolean looping)
{
  g_return_if_fail (MAYFLY_IS_PREVIEW (self));

  if (self->looping == !!looping)
    return;
  if (looping && self->loop_end == 0)
    {
      double start = MAX (0, MIN (floor (self->time), self->length - DEFAULT_LOOP_SECONDS));

      mayfly_preview_set_loop (self, start, MIN (start + DEFAULT_LOOP_SECONDS, self->length));
    }
  self->looping = !!looping;
  g_object_notify (G_OBJECT (self), "looping");
}

void
mayfly_preview_get_loop (MayflyPreview *self, double *start, double *end)
{
  g_return_if_fail (MAYFLY_IS_PREVIEW (self));

  *start = self->loop_start;
  *end = self->loop_end;
}

void
mayfly_preview_set_loop (MayflyPreview *self, double start, double end)
{
  g_return_if_fail (MAYFLY_IS_PREVIEW (self));

  self->loop_start = snap_to_tick (self, MIN (start, end));
  self->loop_end =
      MAX (snap_to_tick (self, MAX (start, end)), self->loop_start + 1.0 / mf_level_get_tick_rate (self->level));
  g_signal_emit_by_name (self, "marks-changed");
}
