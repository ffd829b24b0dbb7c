/* Follows one shape from its birth until it is gone. */

#include "analysis/playhead.h"
#include "analysis/reporter.h"
#include "analysis/timeline.h"

#define MAX_PATH_POINTS 8192
#define MAX_POPULATION_GROWTH 1000000
#define DEATH_EVENTS (MF_EVENT_DYING | MF_EVENT_GONE)

typedef struct
{
  MfPlayhead *playhead;
  MfSim *sim;
  MfReporter reporter;
  gboolean stopped;
  guint32 max_population;
  MfStory *story;
  GArray *path;
  gint64 path_stride;
} Follower;

static gboolean
report (double fraction, void *data)
{
  Follower *follower = data;

  follower->stopped = !follower->reporter.func (fraction, follower->reporter.user_data);
  return !follower->stopped;
}

static gboolean
seek (Follower *follower, gint64 tick)
{
  return mf_playhead_seek (follower->playhead, tick, follower->reporter.func != NULL ? report : NULL, follower);
}

/* Returns FALSE where looking ends. */
static gboolean
step (Follower *follower, guint32 events, gint64 horizon)
{
  gint64 tick = mf_sim_get_tick (follower->sim);

  if (tick >= horizon || mf_sim_get_counts (follower->sim).population > follower->max_population)
    return FALSE;
  follower->stopped = !mf_reporter_update (&follower->reporter, tick, horizon);
  if (!follower->stopped)
    mf_playhead_step (follower->playhead, events);
  return !follower->stopped;
}

/* Returns the tick at which the shape is born, or -1. */
static gint64
find_birth (Follower *follower, guint64 key, gint64 alive_tick, gint64 horizon)
{
  MfShape shape;

  if (!seek (follower, alive_tick))
    return -1;
  follower->max_population = mf_sim_get_counts (follower->sim).population + MAX_POPULATION_GROWTH;
  if (mf_sim_get_shape (follower->sim, mf_sim_find_shape (follower->sim, key), &shape))
    return shape.birth_tick;

  mf_playhead_rewind (follower->playhead, MF_EVENT_BORN);
  do
    for (const MfEvent *event; (event = mf_sim_next_event (follower->sim)) != NULL;)
      if (mf_sim_get_shape (follower->sim, event->shape, &shape) && shape.key == key)
        return shape.birth_tick;
  while (step (follower, MF_EVENT_BORN, horizon));
  return -1;
}

/* The last point is always the latest seen; it stays only if it falls on the stride. */
static void
add_point (Follower *follower, const MfShape *shape)
{
  GArray *path = follower->path;
  MfPathPoint point = { mf_sim_get_tick (follower->sim),
                        { shape->position[0], shape->position[1], shape->position[2] },
                        shape->phase };

  if (path->len > 0 && (point.tick - 1 - shape->birth_tick) % follower->path_stride != 0)
    g_array_set_size (path, path->len - 1);
  if (path->len == MAX_PATH_POINTS)
    {
      for (guint i = 0; i < path->len / 2; i++)
        g_array_index (path, MfPathPoint, i) = g_array_index (path, MfPathPoint, 2 * i);
      g_array_set_size (path, path->len / 2);
      follower->path_stride *= 2;
    }
  g_array_append_val (path, point);
}

static void
note_event (MfStory *story, const MfEvent *event)
{
  if (event->kind == MF_EVENT_GONE && event->shape == story->shape.focal)
    story->escape_tick = event->tick;
  if (event->shape != story->shape.id)
    return;

  if (story->dying_tick < 0)
    {
      story->dying_tick = event->tick;
      story->cause = event->cause;
      story->by = event->by;
    }
  else if (event->kind == MF_EVENT_GONE)
    story->removed_by = event->by != story->by ? event->by : MF_NO_NODE;
  if (event->kind == MF_EVENT_GONE)
    story->gone_tick = event->tick;
}

/* A shape that dies of age is followed to the end, however far that is. */
static gint64
horizon_for (const MfLevel *level, const MfShape *shape, gint64 horizon)
{
  if (shape->adult == 0 && shape->dying == 0)
    return horizon;

  gint64 end = shape->birth_tick + mf_level_tick_at (level, shape->growing + shape->adult + shape->dying) + 1;

  return MIN (MAX (horizon, end), MF_TICK_MAX);
}

static void
follow (Follower *follower, gint64 horizon)
{
  MfStory *story = follower->story;
  MfShape shape;

  if (mf_sim_get_shape (follower->sim, story->shape.focal, &shape))
    story->focal_key = shape.key;
  if (story->shape.phase == MF_PHASE_DYING)
    {
      story->dying_tick = story->shape.birth_tick;
      story->cause = story->shape.cause;
    }

  horizon = horizon_for (story->level, &story->shape, horizon);
  while (mf_sim_get_shape (follower->sim, story->shape.id, &shape))
    {
      add_point (follower, &shape);
      if (!step (follower, DEATH_EVENTS, horizon))
        break;
      for (const MfEvent *event; (event = mf_sim_next_event (follower->sim)) != NULL;)
        note_event (story, event);
    }
  story->last_tick = mf_sim_get_tick (follower->sim);
}

MfStory *
mf_story_new (MfTimeline *timeline, guint64 key, gint64 alive_tick, gint64 horizon, MfProgressFunc progress,
              void *user_data)
{
  g_return_val_if_fail (timeline != NULL, NULL);

  g_autoptr (MfPlayhead) playhead = mf_playhead_new (timeline);
  Follower follower = { playhead, mf_playhead_get_sim (playhead), { progress, user_data }, .path_stride = 1 };

  horizon = CLAMP (horizon, 0, MF_TICK_MAX);
  gint64 birth_tick = find_birth (&follower, key, CLAMP (alive_tick, 0, MF_TICK_MAX), horizon);
  if (birth_tick < 0 || !seek (&follower, birth_tick))
    return NULL;
  while (mf_sim_next_event (follower.sim) != NULL)
    continue;

  g_autoptr (MfStory) story = g_new (MfStory, 1);
  *story = (MfStory){
    .level = mf_level_ref (timeline->level),
    .escape_tick = -1,
    .dying_tick = -1,
    .gone_tick = -1,
    .by = MF_NO_NODE,
    .removed_by = MF_NO_NODE,
  };
  mf_sim_get_shape (follower.sim, mf_sim_find_shape (follower.sim, key), &story->shape);

  follower.story = story;
  follower.path = g_array_new (FALSE, FALSE, sizeof (MfPathPoint));
  follow (&follower, horizon);
  story->path_count = follower.path->len;
  story->path = (MfPathPoint *) g_array_free (follower.path, FALSE);
  return follower.stopped ? NULL : g_steal_pointer (&story);
}

void
mf_story_free (MfStory *story)
{
  if (story == NULL)
    return;
  mf_level_unref (story->level);
  g_free (story->path);
  g_free (story);
}
