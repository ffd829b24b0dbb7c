/* Moves a simulation along a timeline, replaying its inputs. */

#include "analysis/playhead.h"

#include "analysis/glimpse.h"
#include "analysis/hand-me-downs.h"
#include "analysis/reporter.h"

struct MfPlayhead
{
  MfTimeline *timeline;
  MfSim *sim;
  guint next_stamp;  /* all before it have acted */
  gboolean has_gaps; /* a glimpse has left shapes out of its past */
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
      MfSim *old = playhead->sim;

      options.seed = playhead->timeline->seed;
      options.prewarm = FALSE;
      playhead->sim = mf_sim_new (level, &options);
      mf_sim_use_all_cores (playhead->sim);
      if (old != NULL)
        mf_sim_hand_down (old, playhead->sim);
    }
  playhead->has_gaps = FALSE;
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

  gboolean stays = shares_past_with (playhead, timeline) && (!playhead->has_gaps || mf_glimpse_is_possible (timeline));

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

      playhead->has_gaps = FALSE;
      playhead->next_stamp = 0;
      while ((stamp = stamp_at (timeline, playhead->next_stamp)) != NULL
             && stamp->tick <= mf_sim_get_tick (playhead->sim))
        playhead->next_stamp++;
    }
  else if (tick < now)
    mf_playhead_rewind (playhead, 0);
}

/* Returns FALSE if it was stopped, by @reporter or by a @glimpse that no longer holds. */
static gboolean
run_to (MfPlayhead *playhead, gint64 tick, MfReporter *reporter, MfGlimpse *glimpse, gboolean *is_spoilt)
{
  gint64 start = mf_sim_get_tick (playhead->sim);

  mf_sim_set_events (playhead->sim, 0);
  for (gint64 now = start; now < tick; now++)
    {
      if (!mf_reporter_update (reporter, now - start, tick - start))
        return FALSE;
      run_tick (playhead);
      if (glimpse != NULL && !mf_glimpse_check_tick (glimpse))
        {
          *is_spoilt = TRUE;
          return FALSE;
        }
    }
  return TRUE;
}

gboolean
mf_playhead_seek (MfPlayhead *playhead, gint64 tick, MfProgressFunc progress, void *user_data)
{
  g_return_val_if_fail (tick >= 0 && tick <= MF_TICK_MAX, FALSE);

  if (playhead->has_gaps)
    mf_playhead_rewind (playhead, 0);
  mf_playhead_jump_toward (playhead, tick);
  return run_to (playhead, tick, &(MfReporter){ progress, user_data }, NULL, NULL);
}

gboolean
mf_playhead_glimpse (MfPlayhead *playhead, gint64 tick, MfProgressFunc progress, void *user_data)
{
  g_return_val_if_fail (tick >= 0 && tick <= MF_TICK_MAX, FALSE);

  if (!mf_glimpse_is_possible (playhead->timeline))
    return mf_playhead_seek (playhead, tick, progress, user_data);
  mf_playhead_jump_toward (playhead, tick);

  MfGlimpse *glimpse = mf_glimpse_new (playhead->sim, tick);
  gboolean is_spoilt = FALSE;
  gboolean arrived = run_to (playhead, tick, &(MfReporter){ progress, user_data }, glimpse, &is_spoilt);
  gboolean has_left_out = mf_glimpse_has_left_out (glimpse);

  mf_glimpse_free (glimpse);
  playhead->has_gaps |= has_left_out;
  if (is_spoilt)
    return mf_playhead_seek (playhead, tick, progress, user_data);

  /* Short of the tick, some of what was left out would still be there. */
  if (!arrived && has_left_out)
    {
      mf_playhead_rewind (playhead, 0);
      mf_playhead_jump_toward (playhead, tick);
    }
  return arrived;
}
