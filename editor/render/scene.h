/* One moment of a level, and how to show it. */

#pragma once

#include "preview/frame.h"
#include "render/camera.h"
#include "render/looks.h"
#include "render/palette.h"

G_BEGIN_DECLS

typedef enum
{
  MAYFLY_COLORING_OWN,
  MAYFLY_COLORING_PHASE,
  MAYFLY_COLORING_ZONE,
} MayflyColoring;

typedef enum
{
  MAYFLY_NODE_HIDDEN = 1 << 0, /* and with it the shapes that it made */
  MAYFLY_NODE_LOCKED = 1 << 1,
  MAYFLY_NODE_SELECTED = 1 << 2,
  MAYFLY_NODE_HOVERED = 1 << 3,
  MAYFLY_NODE_INSTANCE = 1 << 4,
  MAYFLY_NODE_NO_ICON = 1 << 5, /* a copy in an instance that is not being worked on */
} MayflyNodeMarks;

/* It borrows all that it points to. */
typedef struct
{
  const MfLevelDefinition *level;
  const MfPoses *poses;
  const MfNodeState *nodes;
  const GArray *routes; /* as a frame has them */
  const guint8 *marks;  /* MayflyNodeMarks by node, or NULL for none */
  const MayflyPalette *palette;
  MayflyColoring coloring;
  gboolean bare;  /* whether only selected nodes have icons and outlines */
  gboolean draft; /* whether speed matters more than smooth edges and fine detail */
  guint thinning; /* how many times the shapes to draw are halved, for there are too many */
  gboolean shadows;
  const MayflyLooks *looks;   /* the level's, or NULL for placeholders */
  const MayflyTrails *trails; /* or NULL */
  const float *progress;      /* by shape, or NULL */
} MayflyScene;

static inline MayflyScene
mayfly_scene_of_frame (const MayflyFrame *frame, gboolean dark)
{
  return (MayflyScene){ mf_level_get_definition (frame->level),
                        &frame->poses,
                        frame->nodes,
                        frame->routes,
                        .palette = mayfly_palette_get (dark),
                        .trails = &frame->trails,
                        .progress = frame->progress };
}

static inline gboolean
mayfly_scene_is_marked (const MayflyScene *self, int node, MayflyNodeMarks marks)
{
  return self->marks != NULL && (self->marks[node] & marks) != 0;
}

/* Whether a node has its icon and its outline. */
static inline gboolean
mayfly_scene_shows_node (const MayflyScene *self, int node)
{
  return !mayfly_scene_is_marked (self, node, MAYFLY_NODE_HIDDEN)
         && (!self->bare || mayfly_scene_is_marked (self, node, MAYFLY_NODE_SELECTED));
}

/* Thinning goes by a hash of the handle, so that it keeps the same shapes from frame to frame. */
static inline gboolean
mayfly_scene_shows_shape (const MayflyScene *self, guint shape)
{
  return (self->thinning == 0
          || (self->poses->id[shape] * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)) >> (64 - self->thinning) == 0)
         && !mayfly_scene_is_marked (self, self->poses->zone[shape], MAYFLY_NODE_HIDDEN);
}

/* A disabled prop is not part of the picture. */
static inline gboolean
mayfly_scene_shows_prop (const MayflyScene *self, int node)
{
  return self->level->nodes[node].type == MF_NODE_PROP && self->nodes[node].enabled
         && !mayfly_scene_is_marked (self, node, MAYFLY_NODE_HIDDEN);
}

static inline MayflyVec
mayfly_scene_node_position (const MayflyScene *self, int node)
{
  const float *matrix = self->nodes[node].matrix;

  return vec (matrix[12], matrix[13], matrix[14]);
}

static inline MayflyVec
mayfly_scene_shape_position (const MayflyScene *self, guint shape)
{
  return vec (self->poses->position[0][shape], self->poses->position[1][shape], self->poses->position[2][shape]);
}

static inline const MayflyModel *
mayfly_scene_prop_model (const MayflyScene *self, int node)
{
  return mayfly_looks_get_model (self->looks, self->nodes[node].shape);
}

/* Of the sphere about a shape's position that holds it. */
float mayfly_scene_shape_radius (const MayflyScene *self, guint shape);

/* Where a shape's model stands. The view matters to a billboard. */
MayflyAffine mayfly_scene_shape_frame (const MayflyScene *self, guint shape, const MayflyView *view);

/* Where a node's body stands. That of scenery is the box around its model. */
MayflyAffine mayfly_scene_body_frame (const MayflyScene *self, int node);

typedef enum
{
  MAYFLY_BODY_NONE,
  MAYFLY_BODY_BOX,      /* of side 1 */
  MAYFLY_BODY_SPHERE,   /* of radius 1 */
  MAYFLY_BODY_CYLINDER, /* of radius 1 and height 1, along Y */
} MayflyBody;

/* The volume that a node stands for; a prop's is its unit box. */
static inline MayflyBody
mayfly_node_get_body (const MfNodeDefinition *node)
{
  switch (node->type)
    {
    case MF_NODE_SPHERE_ZONE:
      return MAYFLY_BODY_SPHERE;
    case MF_NODE_CYLINDER_ZONE:
      return MAYFLY_BODY_CYLINDER;
    case MF_NODE_BOX_ZONE:
    case MF_NODE_PROP:
      return MAYFLY_BODY_BOX;
    case MF_NODE_KILL_ZONE:
    case MF_NODE_LIFE_ZONE:
    case MF_NODE_BARRIER:
      return node->volume == MF_VOLUME_SPHERE     ? MAYFLY_BODY_SPHERE
             : node->volume == MF_VOLUME_CYLINDER ? MAYFLY_BODY_CYLINDER
                                                  : MAYFLY_BODY_BOX;
    default:
      return MAYFLY_BODY_NONE;
    }
}

/* One of the eight corners of the box of side 1. Bit 0 of @corner is its side in X, bit 1 in Y and bit 2 in Z. */
static inline MayflyVec
mayfly_box_corner (const MayflyAffine *box, int corner)
{
  return mayfly_affine_point (box, vec ((corner & 1) - 0.5f, (corner >> 1 & 1) - 0.5f, (corner >> 2) - 0.5f));
}

G_END_DECLS
