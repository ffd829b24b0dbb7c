/* Moves a simulation along a timeline, replaying its inputs. */

#include "analysis/playhead.h"

#include "analysis/reporter.h"
#include "analysis/timeline.h"

struct MfPlayhead
{
  MfTimeline *timeline;
  MfSim *sim;
  guint next_stamp; /* all before it have acted */
};

static const MfStamp *
stamp_at (const MfTimeline *timeline, guint place)
{
  return place < timeline->stamps->len ? &g_array_index (timeline->stamps, MfStamp, place) : NULL;
}

static void
act_after_tick (MfPlayhead *playhead)
{
  const MfStamp *stamp;

  while ((stamp = stamp_at (playhead->timeline, playhead->next_stamp)) != NULL
         && stamp->tick == mf_sim_get_tick (playhead->sim))
    {
      if (stamp->kind == MF_INPUT_SPAWN)
        mf_sim_spawn (playhead->sim, stamp->node);
      else
        mf_sim_destroy_random (playhead->sim);
      playhead->next_stamp++;
    }
}

static void
run_tick (MfPlayhead *playhead)
{
  const MfStamp *stamp;

  while ((stamp = stamp_at (playhead->timeline, playhead->next_stamp)) != NULL && stamp->kind == MF_INPUT_USE
         && stamp->tick == mf_sim_get_tick (playhead->sim) + 1)
    {
      mf_sim_use (playhead->sim, stamp->node);
      playhead->next_stamp++;
    }
  mf_sim_step (playhead->sim);
  act_after_tick (playhead);
}

void
mf_playhead_step (MfPlayhead *playhead, guint32 events)
{
  if (mf_sim_get_tick (playhead->sim) == MF_TICK_MAX)
    return;
  mf_sim_set_events (playhead->sim, events);
  run_tick (playhead);
}

void
mf_playhead_rewind (MfPlayhead *playhead, guint32 events)
{
  MfLevel *level = playhead->timeline->level;

  if (playhead->sim != NULL && mf_sim_get_level (playhead->sim) == level)
    mf_sim_restart (playhead->sim, playhead->timeline->seed);
  else
    {
      MfSimOptions options = mf_sim_options_default (level);

      options.seed = playhead->timeline->seed;
      options.prewarm = FALSE;
      g_clear_pointer (&playhead->sim, mf_sim_free);
      playhead->sim = mf_sim_new (level, &options);
    }
  playhead->next_stamp = 0;
  mf_sim_set_events (playhead->sim, events);
  act_after_tick (playhead);
}

MfPlayhead *
mf_playhead_new (MfTimeline *timeline)
{
  g_return_val_if_fail (timeline != NULL, NULL);

  MfPlayhead *playhead = g_new0 (MfPlayhead, 1);

  playhead->timeline = mf_timeline_ref (timeline);
  mf_playhead_rewind (playhead, 0);
  return playhead;
}

void
mf_playhead_free (MfPlayhead *playhead)
{
  if (playhead == NULL)
    return;
  mf_sim_free (playhead->sim);
  mf_timeline_unref (playhead->timeline);
  g_free (playhead);
}

/* Whether all that the playhead has been through is also the beginning of @other. */
static gboolean
shares_past_with (const MfPlayhead *playhead, const MfTimeline *other)
{
  if (other->level != playhead->timeline->level || other->seed != playhead->timeline->seed)
    return FALSE;

  for (guint place = 0; place < playhead->next_stamp; place++)
    {
      const MfStamp *a = stamp_at (playhead->timeline, place), *b = stamp_at (other, place);

      if (b == NULL || a->tick != b->tick || a->kind != b->kind || a->node != b->node)
        return FALSE;
    }

  const MfStamp *next = stamp_at (other, playhead->next_stamp);
  gint64 tick = mf_sim_get_tick (playhead->sim);

  return next == NULL || next->tick > tick || (next->tick == tick && next->kind != MF_INPUT_USE);
}

void
mf_playhead_set_timeline (MfPlayhead *playhead, MfTimeline *timeline)
{
  g_return_if_fail (timeline != NULL);

  if (timeline == playhead->timeline)
    return;

  gboolean stays = shares_past_with (playhead, timeline);

  mf_timeline_unref (playhead->timeline);
  playhead->timeline = mf_timeline_ref (timeline);
  mf_sim_set_events (playhead->sim, 0);
  if (stays)
    act_after_tick (playhead);
  else
    mf_playhead_rewind (playhead, 0);
}

MfSim *
mf_playhead_get_sim (MfPlayhead *playhead)
{
  return playhead->sim;
}

void
mf_playhead_jump_toward (MfPlayhead *playhead, gint64 tick)
{
  MfTimeline *timeline = playhead->timeline;
  gint64 now = mf_sim_get_tick (playhead->sim);
  /* Restoring costs more than stepping over a short way. */
  gint64 earliest = tick < now ? 0 : now + 2 * mf_level_get_tick_rate (timeline->level);

  if (mf_checkpoint_store_restore (&timeline->checkpoints, playhead->sim, earliest, tick))
    {
      const MfStamp *stamp;

      playhead->next_stamp = 0;
      while ((stamp = stamp_at (timeline, playhead->next_stamp)) != NULL
             && stamp->tick <= mf_sim_get_tick (playhead->sim))
        playhead->next_stamp++;
    }
  else if (tick < now)
    mf_playhead_rewind (playhead, 0);
}

gboolean
mf_playhead_seek (MfPlayhead *playhead, gint64 tick, MfProgressFunc progress, void *user_data)
{
  g_return_val_if_fail (tick >= 0 && tick <= MF_TICK_MAX, FALSE);

  MfReporter reporter = { progress, user_data };

  mf_playhead_jump_toward (playhead, tick);
  mf_sim_set_events (playhead->sim, 0);

  gint64 start = mf_sim_get_tick (playhead->sim);
  for (gint64 now = start; now < tick; now++)
    {
      if (!mf_reporter_update (&reporter, now - start, tick - start))
        return FALSE;
      run_tick (playhead);
    }
  return TRUE;
}
