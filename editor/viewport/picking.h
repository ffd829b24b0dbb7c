/* Finds what lies under the pointer. Hidden and locked nodes let it pass. */

#pragma once

#include "render/scene.h"

G_BEGIN_DECLS

#define MAYFLY_ICON_RADIUS 12.0f

typedef enum
{
  MAYFLY_PICK_ICONS = 1 << 0,
  MAYFLY_PICK_PROPS = 1 << 1,
  MAYFLY_PICK_ZONES = 1 << 2, /* and the lines of routes */
  MAYFLY_PICK_SHAPES = 1 << 3,
  MAYFLY_PICK_ALL = 0xf,
} MayflyPickKinds;

typedef struct
{
  MayflyPickKinds kind;
  int node;        /* MF_NO_NODE for a shape */
  MfShapeId shape; /* MF_NO_SHAPE for a node */
  float rank;      /* pixels from an icon's middle, or else depth */
} MayflyPick;

/* Returns: (transfer full) (element-type MayflyPick): icons first, then the rest from near to far, each node once. A
 *   zone counts as being where its far side is, so that what is inside it comes before it. */
GArray *mayfly_pick (const MayflyScene *scene, const MayflyView *view, graphene_point_t pointer, MayflyPickKinds kinds);

/* Returns: (transfer full) (element-type int): the nodes whose icons are in @box */
GArray *mayfly_pick_box (const MayflyScene *scene, const MayflyView *view, const graphene_rect_t *box);

G_END_DECLS
