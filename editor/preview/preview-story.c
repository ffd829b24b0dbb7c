/* Keeps the selected shape's story up to date with the run. */

#include "preview/preview-private.h"

#define WATCH_INTERVAL_MS 300

typedef struct
{
  MfTimeline *timeline;
  guint64 key;
  gint64 alive_tick;
  gint64 horizon;
} Question;

static void *
find_story (void *input, MfProgressFunc progress, void *progress_data)
{
  Question *question = input;

  return mf_story_new (question->timeline, question->key, question->alive_tick, question->horizon, progress,
                       progress_data);
}

static void
free_question (void *data)
{
  mf_timeline_unref (((Question *) data)->timeline);
  g_free (data);
}

static void
set_progress (MayflyPreview *self, double progress)
{
  if (self->story_progress == progress)
    return;
  self->story_progress = progress;
  g_object_notify (G_OBJECT (self), "story-progress");
}

static gboolean
watch_progress (void *data)
{
  MayflyPreview *self = data;

  set_progress (self, mayfly_job_get_progress (self->story_job));
  return G_SOURCE_CONTINUE;
}

void
mayfly_preview_stop_story (MayflyPreview *self)
{
  g_clear_pointer (&self->story_job, mayfly_job_free);
  g_clear_handle_id (&self->story_watch, g_source_remove);
  set_progress (self, -1);
}

static void
set_story (void *owner, void *story)
{
  MayflyPreview *self = owner;
  g_autoptr (MfStory) old_story = self->story;

  mayfly_preview_stop_story (self);
  self->story = story;
  g_object_notify (G_OBJECT (self), "story");
}

void
mayfly_preview_outdate_story (MayflyPreview *self)
{
  mayfly_preview_stop_story (self);
  self->story_outdated = mayfly_selection_get_shape (self->selection, NULL);
}

void
mayfly_preview_update_story (MayflyPreview *self)
{
  static const MayflyJobKind kind = { find_story, free_question, (GDestroyNotify) mf_story_free, set_story };
  const MfStory *story = self->story;
  gboolean outlived = story != NULL && story->gone_tick < 0 && self->frame->tick > story->last_tick;

  if (!self->story_outdated && (!outlived || self->story_job != NULL))
    return;

  Question *question = g_new (Question, 1);

  question->timeline = mf_timeline_ref (self->timeline);
  mayfly_selection_get_shape (self->selection, &question->key);
  question->alive_tick =
      self->frame->selected.id == MF_NO_SHAPE && story != NULL ? story->shape.birth_tick : self->frame->tick;
  question->horizon = mayfly_preview_tick_at (self, 2 * self->length);
  self->story_outdated = FALSE;
  self->story_job = mayfly_job_start (&kind, question, self);
  self->story_watch = g_timeout_add (WATCH_INTERVAL_MS, watch_progress, self);
}

void
mayfly_preview_follow_shape (MayflyPreview *self)
{
  self->picked = MF_NO_SHAPE;
  mayfly_preview_outdate_story (self);
  mayfly_preview_submit (self, MAYFLY_MOVE_SEEK);
  set_story (self, NULL);
}

void
mayfly_preview_select_shape (MayflyPreview *self, MfShapeId id)
{
  g_return_if_fail (MAYFLY_IS_PREVIEW (self));

  self->picked = id;
  mayfly_preview_submit (self, MAYFLY_MOVE_SEEK);
}

void
mayfly_preview_go_to_shape (MayflyPreview *self, guint64 key, gint64 tick)
{
  g_return_if_fail (MAYFLY_IS_PREVIEW (self));

  mayfly_preview_set_playing (self, FALSE);
  mayfly_preview_seek (self, (double) tick / mf_level_get_tick_rate (self->level));
  mayfly_selection_set_shape (self->selection, key);
}

const MfStory *
mayfly_preview_get_story (MayflyPreview *self)
{
  g_return_val_if_fail (MAYFLY_IS_PREVIEW (self), NULL);

  return self->story;
}

gboolean
mayfly_preview_is_story_coming (MayflyPreview *self)
{
  g_return_val_if_fail (MAYFLY_IS_PREVIEW (self), FALSE);

  return self->story_outdated || self->story_job != NULL;
}

double
mayfly_preview_get_story_progress (MayflyPreview *self)
{
  g_return_val_if_fail (MAYFLY_IS_PREVIEW (self), -1);

  return self->story_progress;
}
