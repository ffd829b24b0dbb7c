/* Copies a moment out of a simulation. */

#include "preview/frame.h"

#include <string.h>

G_DEFINE_BOXED_TYPE (MayflyFrame, mayfly_frame, mayfly_frame_ref, mayfly_frame_unref)

#define POSE_SIZE                                                                                                      \
  (sizeof (MfShapeId) + 9 * sizeof (float) + MF_MAX_PARTS * sizeof (MfColor) + 3 * sizeof (guint16)                    \
   + 2 * sizeof (guint8))

/* The more trails there are, the fewer points each has. */
#define TRAIL_POINTS 120000
#define SHORTEST_TRAIL 4
#define LONGEST_TRAIL 40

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
  to->billboard = from->billboard != NULL ? append (&end, from->billboard, count) : NULL;
}

static const float *
copy_progress (MfSim *sim, float blend, guint count)
{
  const MfLevel *level = mf_sim_get_level (sim);

  for (int i = 0; i < mf_level_get_material_count (level); i++)
    if (mf_level_get_material (level, i)->frames[0] * mf_level_get_material (level, i)->frames[1] > 1)
      return g_memdup2 (mf_sim_get_progress (sim, blend), count * sizeof (float));
  return NULL;
}

static MayflyTrails
trace_trails (MfSim *sim, float blend, const MfPoses *poses)
{
  const MfLevelDefinition *level = mf_level_get_definition (mf_sim_get_level (sim));
  guint count = 0, kept = 0, most = MIN (poses->count, TRAIL_POINTS / SHORTEST_TRAIL);

  if (!(level->features & MF_FEATURE_BIT (MF_FEATURE_LOOKS)))
    return (MayflyTrails){ 0 };

  guint32 *shapes = g_new (guint32, most);

  for (guint32 i = 0; i < poses->count && count < most; i++)
    if (level->nodes[poses->zone[i]].spawn->trail.seconds > 0)
      shapes[count++] = i;

  guint length = MIN (TRAIL_POINTS / MAX (count, 1), LONGEST_TRAIL);
  float *points = g_new (float, (gsize) 3 * count * length);

  for (guint i = 0; i < count; i++)
    if (mf_sim_get_trail (sim, poses->id[shapes[i]], blend, &points[3 * kept * length], length))
      shapes[kept++] = shapes[i];
  return (MayflyTrails){ kept, length, shapes, points };
}

static void
clear_route (void *data)
{
  g_free (((MayflyRouteLine *) data)->points);
}

static GArray *
copy_routes (MfSim *sim)
{
  const MfLevelDefinition *level = mf_level_get_definition (mf_sim_get_level (sim));

  if (!(level->features & MF_FEATURE_BIT (MF_FEATURE_ROUTES)))
    return NULL;

  GArray *routes = g_array_new (FALSE, FALSE, sizeof (MayflyRouteLine));

  g_array_set_clear_func (routes, clear_route);
  for (int node = 0; node < level->node_count; node++)
    {
      guint count;
      const float *points = mf_sim_get_route (sim, node, &count);

      if (count > 0)
        g_array_append_vals (routes, &(MayflyRouteLine){ node, count, g_memdup2 (points, sizeof (float[3]) * count) },
                             1);
    }
  return routes;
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
    .routes = copy_routes (sim),
  };
  copy_poses (&frame->poses, poses, (guint8 *) (frame + 1));
  frame->progress = copy_progress (sim, blend, frame->poses.count);
  frame->trails = trace_trails (sim, blend, &frame->poses);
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
  g_clear_pointer (&frame->routes, g_array_unref);
  g_free ((void *) frame->progress);
  g_free ((void *) frame->trails.shapes);
  g_free ((void *) frame->trails.points);
}

void
mayfly_frame_unref (MayflyFrame *frame)
{
  g_atomic_rc_box_release_full (frame, clear_frame);
}
