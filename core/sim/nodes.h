/* The tree of nodes as it stands: transforms, spin, being enabled, and the movements and animations that change them.
 *
 * World transforms are computed when asked for, and kept until something changes. */

#pragma once

#include "math/transform.h"
#include "sim/storage/archive.h"

#include <mayfly/tools/definitions.h>

typedef enum
{
  MF_PROPERTY_POSITION,
  MF_PROPERTY_ROTATION,
  MF_PROPERTY_SCALE,
  MF_PROPERTY_COLOR,
  MF_PROPERTY_COUNT,
} MfProperty;

/* How a node may come to differ from its definition, by itself or through an ancestor. Shortcuts rest on the nodes that
 * cannot. */
typedef enum
{
  MF_NODE_MOVES = 1 << 0,
  MF_NODE_TOGGLES = 1 << 1,
} MfNodeChanges;

typedef struct
{
  MfMatrix matrix;
  MfQuaternion axes;
  bool flat; /* it or an ancestor has a scale of 0 */

  /* Under exact emission: the axes with the signs of the scales, which are these, or if `inverted`, their opposites. */
  bool inverted;
  MfQuaternion signed_axes;
} MfWorld;

/* In its parent's space, with its spin. */
typedef struct
{
  double position[3], scale[3];
  MfQuaternion rotation;
} MfLocal;

typedef struct
{
  uint64_t id_hash;
  uint8_t changes;
  bool enabled;
  int32_t spin_ticks; /* for how long it has been enabled, if it spins */
  double values[MF_PROPERTY_COUNT][3];
  int tweens[MF_PROPERTY_COUNT]; /* the one that runs on each property, or -1 */

  /* For drawing between ticks: its values before they changed in changed_tick. */
  int32_t changed_tick;
  double earlier_values[MF_PROPERTY_COUNT][3];

  MfWorld world;
  uint64_t world_stamp;
} MfNode;

/* A movement or an animation of one property. */
typedef struct
{
  int node;
  MfProperty property;
  MfEasing easing;
  int32_t start_tick;
  int32_t ticks;
  double from[3];
  double to[3];
} MfTween;

typedef struct
{
  MfMemory *memory;
  const MfLevelDefinition *definition;
  MfNode *items;
  MfNumbers spinning;
  MF_ARRAY (MfTween) tweens;
  uint64_t world_stamp; /* goes up whenever a transform changes */

  /* By node: active_stamp, plus 1 if it and all its ancestors are enabled. Anything else is out of date. */
  uint64_t *activity;
  uint64_t active_stamp;
} MfNodes;

bool mf_nodes_init (MfNodes *nodes, MfMemory *memory, const MfLevelDefinition *definition);
void mf_nodes_reset (MfNodes *nodes);
void mf_nodes_archive (MfNodes *nodes, MfArchive *archive, int32_t tick);

/* Has every world transform that may move, and every node's activity, worked out afresh. */
void mf_nodes_forget_derived (MfNodes *nodes);

/* Notes that a node and all below it may change. */
void mf_nodes_expect_changes (MfNodes *nodes, int node, uint8_t changes);

/* The changes that a trigger makes to its target. */
uint8_t mf_trigger_changes (const MfTrigger *trigger);

/* Spins, and moves every movement and animation on to @tick. */
void mf_nodes_advance (MfNodes *nodes, int32_t tick);

/* Takes a property from where it is to `to`, in place of whatever was moving it. With no ticks it jumps. */
void mf_nodes_start_tween (MfNodes *nodes, MfTween tween);

void mf_nodes_set_enabled (MfNodes *nodes, int node, bool enabled);
bool mf_nodes_find_activity (MfNodes *nodes, int node);

static inline bool
mf_nodes_is_active (MfNodes *nodes, int node)
{
  uint64_t known = nodes->activity[node] - nodes->active_stamp;

  return known <= 1 ? (bool) known : mf_nodes_find_activity (nodes, node);
}

const MfWorld *mf_nodes_get_world (MfNodes *nodes, int node);

/* A node's transform and colour between the tick before @tick, at a @blend of 0, and @tick. */
MfWorld mf_nodes_blend_world (MfNodes *nodes, int node, int32_t tick, double blend);
MfLocal mf_nodes_blend_local (MfNodes *nodes, int node, int32_t tick, double blend);
MfColor mf_nodes_blend_color (const MfNodes *nodes, int node, int32_t tick, double blend);
