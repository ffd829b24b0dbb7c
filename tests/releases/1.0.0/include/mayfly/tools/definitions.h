/* A compiled level, to read. Only the library makes these structs, and it may add members at their ends.
 *
 * Whatever the document said, every value here is within its bounds, every range but a hue has min <= max, every node
 * number names a node of the right kind, and composites have no cycle and are at most 64 deep. */

#pragma once

#include <mayfly/mayfly.h>

G_BEGIN_DECLS

typedef struct
{
  double min, max;
} MfRange;

typedef enum
{
  MF_DIRECTION_FORWARD,
  MF_DIRECTION_UP,
  MF_DIRECTION_OUTWARD,
  MF_DIRECTION_RANDOM,
} MfDirection;

typedef enum
{
  MF_STYLE_SCALE,
  MF_STYLE_FADE,
  MF_STYLE_BOTH,
} MfStyle;

typedef enum
{
  MF_ORDER_RANDOM,
  MF_ORDER_SEQUENTIAL,
} MfOrder;

typedef enum
{
  MF_VOLUME_BOX,
  MF_VOLUME_SPHERE,
} MfVolumeKind;

/* Node, shape or material numbers. */
typedef struct
{
  const int *items;
  guint count;
} MfNumberList;

typedef struct
{
  MfNumberList shapes;    /* never empty; numbers are below 65,536 */
  MfNumberList materials; /* likewise */
  MfDirection direction;
  double spread;
  MfRange speed;
  MfRange angular_speed;
  double acceleration[3];
  MfRange size;
  struct
  {
    MfRange hue, saturation, value;
    gboolean uniform;
  } color;
  struct
  {
    MfDirection direction;
    MfRange amplitude, frequency;
  } oscillation;
  struct
  {
    MfRange count; /* whole numbers, at most 1,000 */
    MfRange relative_scale, orbit_radius, orbit_frequency;
    gboolean uniform_lifecycles;
  } satellites;
  struct
  {
    MfRange growing, adult, dying;
    MfStyle style;
  } lifecycle;
} MfSpawnDefinition;

typedef enum
{
  MF_ON_TIME,
  MF_ON_ENTER,
  MF_ON_POPULATION_ABOVE,
  MF_ON_POPULATION_BELOW,
  MF_ON_EVENT,
} MfOnKind;

typedef struct
{
  MfOnKind kind;
  double time;
  double every; /* 0 for once */
  int enter;    /* a node that has a volume */
  guint32 population;
  const char *event;
} MfOnDefinition;

typedef struct
{
  double chance;          /* 1 if not given */
  guint32 min_population; /* 0 if not given */
  guint32 max_population; /* G_MAXUINT32 if not given */
  int node_enabled;       /* or MF_NO_NODE */
  const char *flag;       /* or NULL */
} MfCondition;

typedef struct
{
  const MfTrigger *items; /* each with its target set; an animation's name and a sound's file are never NULL */
  guint count;
} MfTriggerList;

typedef struct
{
  const MfOnDefinition *on;
  guint on_count;
  MfCondition condition;
  MfTriggerList lists[MF_USE_END + 1]; /* by MfUseState; that of MF_USE_NONE is empty */
} MfUseDefinition;

typedef struct
{
  const char *id; /* unique and never empty */
  const char *name;
  const char *properties; /* JSON text */
  MfNodeType type;
  int parent;      /* or MF_NO_NODE */
  int subtree_end; /* its descendants are the nodes after it and before this one */
  double position[3];
  double rotation[3];
  double scale[3];
  double spin[3];
  gboolean enabled;
  const MfUseDefinition *use; /* or NULL, which plays as an empty one */

  /* Spawn zones. `spawn` is set for them and NULL for other nodes. */
  const MfSpawnDefinition *spawn;
  double rate;
  int layer;
  gboolean surface_only;
  MfNumberList members;
  MfOrder order;
  gboolean overrides;

  /* Kill and life zones. */
  MfVolumeKind volume;
  double dying_duration;
  guint32 layers; /* a bit a layer */

  /* Props. */
  int shape;
  int material;
  MfColor color;
} MfNodeDefinition;

typedef struct
{
  const char *name;
  const char *properties; /* JSON text */
  guint32 seed;
  int tick_rate;
  guint32 population_limit;
  double destroy_duration;
  int main_zone; /* MF_NO_NODE only in a level without spawn zones */
  double creation_rate;
  double destruction_rate;
  double prewarm;
  const MfNodeDefinition *nodes; /* in document order; at most 20,000, and at most 64 deep */
  int node_count;
} MfLevelDefinition;

/**
 * mf_level_get_definition:
 *
 * Returns: (transfer none): the level's values, which live as long as it does
 */
MF_API const MfLevelDefinition *mf_level_get_definition (const MfLevel *level);

G_END_DECLS
