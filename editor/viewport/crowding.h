/* Which nodes get an icon on the canvas, and which icon stands for each of the rest. */

#pragma once

#include "render/scene.h"

G_BEGIN_DECLS

/* Icons whose middles are nearer than this on both axes, in pixels, are too close. */
#define MAYFLY_ICON_SPACING 26.0f

typedef enum
{
  MAYFLY_LOOK_PLAIN,
  MAYFLY_LOOK_FAINT, /* locked or disabled */
  MAYFLY_LOOK_HOVERED,
  MAYFLY_LOOK_SELECTED,
  MAYFLY_LOOK_COUNT,
} MayflyLook;

typedef struct
{
  int node;
  MayflyLook look;
  gboolean is_scenery; /* a visible prop without a use: it has an icon only while selected or pointed at */
  float depth;
  graphene_point_t place;
  guint covered; /* how many others its icon stands for */
  int cover;     /* without an icon: the place among the icons of that which stands for it, or -1 */
} MayflyMarker;

typedef struct
{
  GArray *icons; /* of MayflyMarker: the selected first, and then from near to far */
  GArray *rest;  /* the same, for the other nodes that are on screen */
  guint dots;    /* how many of those, scenery aside, no icon stands for */
} MayflyCrowd;

/* Only a selected node's icon may lie on one of @handle_points. */
MayflyCrowd mayfly_crowd_new (const MayflyScene *scene, const MayflyView *view, const GArray *handle_points);
void mayfly_crowd_clear (MayflyCrowd *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MayflyCrowd, mayfly_crowd_clear)

G_END_DECLS
