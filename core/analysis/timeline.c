/* A run: its level, its seed, and its inputs put in order. */

#include "analysis/timeline.h"

#include <mayfly/tools/definitions.h>

/* Returns FALSE if the input can do nothing in this level. */
static gboolean
stamp_input (const MfLevel *level, const MfInput *input, MfStamp *stamp)
{
  const MfLevelDefinition *definition = mf_level_get_definition (level);

  stamp->kind = input->kind;
  stamp->tick = mf_level_tick_at (level, input->time);
  stamp->node = input->node != NULL ? mf_level_find_node (level, input->node) : MF_NO_NODE;

  switch (input->kind)
    {
    case MF_INPUT_USE:
      stamp->tick = MAX (stamp->tick, 1);
      return stamp->node != MF_NO_NODE;
    case MF_INPUT_SPAWN:
      if (input->node == NULL)
        stamp->node = definition->main_zone;
      return stamp->node != MF_NO_NODE && definition->nodes[stamp->node].spawn != NULL;
    case MF_INPUT_DESTROY:
      return TRUE;
    }
  g_return_val_if_reached (FALSE);
}

/* A use acts within its tick, and the others after it. */
static int
compare_stamps (const void *left, const void *right)
{
  const MfStamp *a = left, *b = right;

  if (a->tick != b->tick)
    return a->tick < b->tick ? -1 : 1;
  return (a->kind != MF_INPUT_USE) - (b->kind != MF_INPUT_USE);
}

MfTimeline *
mf_timeline_new (MfLevel *level, guint32 seed, const MfInput *inputs, guint input_count, gsize checkpoint_budget)
{
  g_return_val_if_fail (level != NULL, NULL);
  g_return_val_if_fail (inputs != NULL || input_count == 0, NULL);

  MfTimeline *timeline = g_atomic_rc_box_new0 (MfTimeline);

  timeline->level = mf_level_ref (level);
  timeline->seed = seed;
  timeline->stamps = g_array_new (FALSE, FALSE, sizeof (MfStamp));
  for (guint i = 0; i < input_count; i++)
    {
      MfStamp stamp;

      if (stamp_input (level, &inputs[i], &stamp))
        g_array_append_val (timeline->stamps, stamp);
    }
  g_array_sort (timeline->stamps, compare_stamps); /* a stable sort */

  mf_checkpoint_store_init (&timeline->checkpoints, checkpoint_budget);
  g_mutex_init (&timeline->recording_lock);
  g_mutex_init (&timeline->recorder_lock);
  mf_recorder_init (&timeline->recorder, level);
  return timeline;
}

MfTimeline *
mf_timeline_ref (MfTimeline *timeline)
{
  return g_atomic_rc_box_acquire (timeline);
}

static void
clear_timeline (void *data)
{
  MfTimeline *timeline = data;

  mf_recorder_clear (&timeline->recorder);
  g_mutex_clear (&timeline->recorder_lock);
  g_mutex_clear (&timeline->recording_lock);
  mf_checkpoint_store_clear (&timeline->checkpoints);
  g_array_unref (timeline->stamps);
  mf_level_unref (timeline->level);
}

void
mf_timeline_unref (MfTimeline *timeline)
{
  g_atomic_rc_box_release_full (timeline, clear_timeline);
}

gsize
mf_timeline_get_checkpoint_size (MfTimeline *timeline)
{
  return mf_checkpoint_store_get_size (&timeline->checkpoints);
}

MfHistory *
mf_timeline_get_history (MfTimeline *timeline)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&timeline->recorder_lock);

  return mf_recorder_copy (&timeline->recorder, timeline->level);
}
