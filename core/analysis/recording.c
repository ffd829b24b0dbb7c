/* Runs ahead along a timeline, to chart it and to lay the checkpoints that make seeking quick. Seeking itself lays
 * none, so the way from an edit to its picture is as short as it can be. */

#include "analysis/playhead.h"
#include "analysis/reporter.h"
#include "analysis/timeline.h"

static void
record_tick (MfTimeline *timeline, MfSim *sim)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&timeline->recorder_lock);

  mf_recorder_add_tick (&timeline->recorder, sim);
}

gboolean
mf_timeline_record_to (MfTimeline *timeline, gint64 tick, MfProgressFunc progress, void *user_data)
{
  g_return_val_if_fail (timeline != NULL, FALSE);
  g_return_val_if_fail (tick >= 0 && tick <= MF_TICK_MAX, FALSE);

  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&timeline->recording_lock);
  MfReporter reporter = { progress, user_data };

  if (timeline->recorder.last_tick >= tick)
    return TRUE;

  g_autoptr (MfPlayhead) scout = mf_playhead_new (timeline);
  MfSim *sim = mf_playhead_get_sim (scout);

  if (timeline->recorder.last_tick < 0)
    record_tick (timeline, sim);
  mf_playhead_jump_toward (scout, timeline->recorder.last_tick);

  gint64 start = mf_sim_get_tick (sim);
  for (gint64 now = start; now < tick; now++)
    {
      gboolean is_new = now == timeline->recorder.last_tick;

      if (!mf_reporter_update (&reporter, now - start, tick - start))
        return FALSE;
      mf_playhead_step (scout, is_new ? MF_HISTORY_EVENTS : 0);
      if (is_new)
        {
          record_tick (timeline, sim);
          mf_checkpoint_store_offer (&timeline->checkpoints, sim, tick);
        }
    }
  return TRUE;
}

gboolean
mf_timeline_survey (MfTimeline *timeline, gint64 tick, MfProgressFunc progress, void *user_data)
{
  return mf_timeline_record_to (timeline, tick, progress, user_data);
}
