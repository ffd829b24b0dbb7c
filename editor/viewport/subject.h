/* A node at rest, as a gizmo sees it: its own numbers, and the frame that its ancestors give it. */

#pragma once

#include "render/scene.h"

G_BEGIN_DECLS

typedef struct
{
  double position[3], rotation[3], scale[3];
} MayflyPose;

typedef struct
{
  MayflyPose pose;
  MayflyAffine parent;      /* to world space */
  MayflyAffine parent_turn; /* the ancestors' rotations and mirrorings, without their sizes */
  MayflyBody body;
} MayflySubject;

/* A subject whose parent is @parent, or the level for %NULL. */
MayflySubject mayfly_subject_new (const MayflySubject *parent, const MayflyPose *pose, MayflyBody body);

MayflySubject mayfly_subject_of_node (const MfLevelDefinition *level, int node);

MayflyAffine mayfly_subject_get_world (const MayflySubject *self);

/* Where one unit of the subject's scale on @axis reaches in the world. It is there for a flat subject too. */
MayflyVec mayfly_subject_get_unit (const MayflySubject *self, int axis);

/* The subject's axes at right angles, as they would be if nothing were stretched. */
MayflyAffine mayfly_subject_get_turn (const MayflySubject *self);

/* The unit vector along which the subject's @axis lies in the world. */
MayflyVec mayfly_subject_get_direction (const MayflySubject *self, int axis);

G_END_DECLS
