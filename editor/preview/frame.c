/* Copies a moment out of a simulation. */

#include "preview/frame.h"

#include <string.h>

G_DEFINE_BOXED_TYPE (MayflyFrame, mayfly_frame, mayfly_frame_ref, mayfly_frame_unref)

#define POSE_SIZE                                                                                                      \
  (sizeof (MfShapeId) + 9 * sizeof (float) + MF_MAX_PARTS * sizeof (MfColor) + 3 * sizeof (guint16) + sizeof (guint8))

static const void *
append (guint8 **end, const void *items, gsize size)
{
  guint8 *start = *end;

  if (size > 0)
    memcpy (start, items, size);
  *end += size;
  return start;
}

/* The widest items go first, which keeps every array aligned. */
static void
copy_poses (MfPoses *to, const MfPoses *from, guint8 *end)
{
  gsize count = from->count;

  to->count = from->count;
  to->id = append (&end, from->id, count * sizeof (MfShapeId));
  for (int i = 0; i < 3; i++)
    to->position[i] = append (&end, from->position[i], count * sizeof (float));
  for (int i = 0; i < 4; i++)
    to->rotation[i] = append (&end, from->rotation[i], count * sizeof (float));
  to->size = append (&end, from->size, count * sizeof (float));
  to->opacity = append (&end, from->opacity, count * sizeof (float));
  for (int i = 0; i < MF_MAX_PARTS; i++)
    to->color[i] = append (&end, from->color[i], count * sizeof (MfColor));
  to->shape = append (&end, from->shape, count * sizeof (guint16));
  to->material = append (&end, from->material, count * sizeof (guint16));
  to->zone = append (&end, from->zone, count * sizeof (guint16));
  to->phase = append (&end, from->phase, count);
}

MayflyFrame *
mayfly_frame_new (MfSim *sim, float blend)
{
  MfLevel *level = mf_sim_get_level (sim);
  gint64 tick = mf_sim_get_tick (sim);
  int node_count = mf_level_get_node_count (level);
  MfNodeState *nodes = g_new (MfNodeState, node_count);

  for (int node = 0; node < node_count; node++)
    nodes[node] = mf_sim_get_node (sim, node, blend);

  const MfPoses *poses = mf_sim_get_poses (sim, blend);
  MayflyFrame *frame = g_atomic_rc_box_alloc (sizeof (MayflyFrame) + poses->count * POSE_SIZE);

  *frame = (MayflyFrame){
    .level = mf_level_ref (level),
    .tick = tick,
    .time = MAX (0, (double) tick - 1 + blend) / mf_level_get_tick_rate (level),
    .seed = mf_sim_get_seed (sim),
    .counts = mf_sim_get_counts (sim),
    .nodes = nodes,
    .node_count = node_count,
  };
  copy_poses (&frame->poses, poses, (guint8 *) (frame + 1));
  return frame;
}

MayflyFrame *
mayfly_frame_ref (MayflyFrame *frame)
{
  return g_atomic_rc_box_acquire (frame);
}

static void
clear_frame (void *data)
{
  MayflyFrame *frame = data;

  mf_level_unref (frame->level);
  g_free ((void *) frame->nodes);
}

void
mayfly_frame_unref (MayflyFrame *frame)
{
  g_atomic_rc_box_release_full (frame, clear_frame);
}
