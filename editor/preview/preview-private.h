/* What the files of the preview share. */

#pragma once

#include "preview/job.h"
#include "preview/preview.h"
#include "preview/worker.h"

struct _MayflyPreview
{
  GObject parent_instance;

  MayflyDocument *document;
  MayflySelection *selection;
  MayflyChartData *chart_data;

  /* The run: preview-run.c */
  MfLevel *level;
  guint32 seed;
  GArray *inputs;     /* of MfInput; replaced, never changed, because jobs share it */
  GArray *input_keys; /* of MayflyKey: the node of each, whose id may change */
  MfTimeline *timeline;
  double stored_length;

  /* Frames: preview.c */
  MayflyWorker *worker;
  MayflyFrame *frame;
  guint asked, answered; /* serials */
  gboolean halting;
  MfShapeId picked;
  double progress;
  guint progress_watch;

  /* The transport: preview-transport.c */
  double time;   /* of the playhead */
  double target; /* last asked of the worker; play moves the playhead only once it has the frame */
  double length;
  double speed;
  gboolean playing;
  gboolean looping;
  double loop_start, loop_end;
  GdkFrameClock *clock;
  gulong clock_handler;
  guint timer;
  gint64 last_beat_us;

  /* The story: preview-story.c */
  MfStory *story;
  MayflyJob *story_job;
  gboolean story_outdated;
  double story_progress;
  guint story_watch;
};

/* Asks for the frame at `target`. */
void mayfly_preview_submit (MayflyPreview *self, MayflyMove move);

/* Call it before asking for what makes the worker's present tick useless: if that is a slow one, it is not waited for.
 */
void mayfly_preview_abandon_slow_tick (MayflyPreview *self);

/* Takes on the document's latest level. */
void mayfly_preview_follow_level (MayflyPreview *self);

/* Starts the background work that is due. It waits while a frame is on its way, so as not to slow it. */
void mayfly_preview_look_ahead (MayflyPreview *self);

/* Puts the playhead at @time, and makes the timeline long enough. */
void mayfly_preview_place_playhead (MayflyPreview *self, double time);

/* Gives the timeline @length, doubled until it holds the playhead. */
void mayfly_preview_resize (MayflyPreview *self, double length);

gint64 mayfly_preview_tick_at (MayflyPreview *self, double time);
void mayfly_preview_update_story (MayflyPreview *self);
void mayfly_preview_stop_story (MayflyPreview *self);
void mayfly_preview_outdate_story (MayflyPreview *self);
void mayfly_preview_follow_shape (MayflyPreview *self);
