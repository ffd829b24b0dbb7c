/* The path of one node of a bake, frame by frame. */

#pragma once

#include "bake/glb.h"

typedef struct
{
  float translation[3], rotation[4], scale[3];
} MfKeyframe;

/* The most that a frame of a track takes in the file, with its time. */
#define MF_KEY_SIZE (sizeof (MfKeyframe) + sizeof (float))

typedef struct
{
  guint first_frame;
  GArray *keys; /* of MfKeyframe; NULL until it has one */
} MfTrack;

/* Adds the frame after the last. A track that starts after frame 0 has no size until it does. */
void mf_track_add (MfTrack *track, guint frame, MfKeyframe keyframe);

/* Adds a frame from which it has no size. */
void mf_track_vanish (MfTrack *track);

/* Adds a node that stands at the last key, and a channel for each property that changes.
 *
 * @members: the node's others, to which it appends */
int mf_track_write (const MfTrack *track, MfGlb *glb, int fps, GString *members);

void mf_track_clear (MfTrack *track);
