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
  MayflyAffine parent;      /* to world space */
  MayflyAffine parent_turn; /* the ancestors' rotations and mirrorings, without their sizes */
  MayflyPose pose;
  MayflyBody body;
} MayflyPlacement;

/* The placement of a node whose parent is @parent, or the level for %NULL. */
MayflyPlacement mayfly_placement_new (const MayflyPlacement *parent, const MayflyPose *pose, MayflyBody body);

MayflyPlacement mayfly_placement_of_node (const MfLevelDefinition *level, int node);

MayflyAffine mayfly_placement_get_world (const MayflyPlacement *self);

/* Where one unit of the node's scale on @axis reaches in the world. It is there for a flat node too. */
MayflyVec mayfly_placement_get_unit (const MayflyPlacement *self, int axis);

/* The node's axes at right angles, as they would be if nothing were stretched. */
MayflyAffine mayfly_placement_get_turn (const MayflyPlacement *self);

/* The unit vector along which the node's @axis lies in the world. */
MayflyVec mayfly_placement_get_direction (const MayflyPlacement *self, int axis);

G_END_DECLS
