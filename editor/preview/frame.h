/* One moment of a simulation, copied out so that it can be drawn while the simulation moves on. */

#pragma once

#include <glib-object.h>
#include <mayfly/mayfly-tools.h>

G_BEGIN_DECLS

/* Where the shapes that leave trails have been. */
typedef struct
{
  guint count;
  guint length;          /* how many points each has */
  const guint32 *shapes; /* by trail: its place among the poses */
  const float *points;   /* x, y and z of each, from the head back */
} MayflyTrails;

/* The line that shapes follow along a route. */
typedef struct
{
  int node;
  guint count;
  float *points; /* x, y and z of each, in the world */
} MayflyRouteLine;

/* Reference-counted and, once shared, immutable: any thread may read it. */
typedef struct
{
  MfLevel *level; /* node numbers are this level's, which may be older than the document's */
  gint64 tick;
  double time; /* seconds; while playing, somewhere between the tick before and `tick` */
  guint32 seed;
  MfCounts counts; /* in the preview, those of births and deaths may lack shapes that are long gone */
  MfPoses poses;
  const float *progress; /* by pose, or NULL if no flipbook needs it */
  MayflyTrails trails;
  const MfNodeState *nodes; /* by node number */
  int node_count;
  GArray *routes; /* of MayflyRouteLine, or NULL if the level has none */

  /* Set by the preview only. */
  MfShape selected; /* the selected shape at `tick`; its id is MF_NO_SHAPE if there is none or it is not alive */
} MayflyFrame;

#define MAYFLY_TYPE_FRAME (mayfly_frame_get_type ())
GType mayfly_frame_get_type (void);

/* @blend is as for mf_sim_get_poses(): 1 for the current tick. */
MayflyFrame *mayfly_frame_new (MfSim *sim, float blend);
MayflyFrame *mayfly_frame_ref (MayflyFrame *frame);
void mayfly_frame_unref (MayflyFrame *frame);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MayflyFrame, mayfly_frame_unref)

G_END_DECLS
