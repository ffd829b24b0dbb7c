/* A compiled level, to read. Only the library makes these structs, and it may add members at their ends. One
 * that stands in an array cannot grow, so what is added to it goes into its "extra", which is reached by a pointer.
 *
 * Whatever the document said, every value here is within its bounds, every range but a hue has min <= max, every node
 * number names a node of the right kind, and composites have no cycle and are at most 64 deep. */

#pragma once

#include <mayfly/runtime.h>

MF_BEGIN_DECLS

/* What a level may need beyond format version 1. `requires` has their names, in lower case. */
typedef enum
{
  MF_FEATURE_NONE,
  MF_FEATURE_WAVES,
  MF_FEATURE_LIMITS,
  MF_FEATURE_COUNTS,
  MF_FEATURE_OFFSPRING,
  MF_FEATURE_ROUTES,
  MF_FEATURE_FORCES,
  MF_FEATURE_OVER_LIFE,
  MF_FEATURE_ORIENTATION,
  MF_FEATURE_CARRIED,
  MF_FEATURE_BARRIERS,
  MF_FEATURE_ROUND_ZONES,
  MF_FEATURE_EXACT_EMISSION,
  MF_FEATURE_LOOKS,
  MF_FEATURE_INSTANCES, /* only of a document: a level has the copies, and does not know of it */
  MF_N_FEATURES,
} MfFeature;

#define MF_FEATURE_BIT(feature) (1u << (feature))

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
  MF_VOLUME_CYLINDER,
  MF_N_VOLUME_KINDS,
} MfVolumeKind;

typedef enum
{
  MF_LIMIT_WAIT,
  MF_LIMIT_OLDEST,
  MF_LIMIT_RANDOM,
} MfLimitPolicy;

typedef enum
{
  MF_ORIENTATION_RANDOM,
  MF_ORIENTATION_ZONE,
  MF_ORIENTATION_MOTION,
  MF_ORIENTATION_CAMERA,
} MfOrientation;

typedef enum
{
  MF_SPACE_WORLD,
  MF_SPACE_ZONE,
} MfSpace;

typedef enum
{
  MF_WHEN_ADULT,
  MF_WHEN_DYING,
  MF_WHEN_GONE,
  MF_WHEN_LIVING,
  MF_WHEN_HIT,
} MfWhen;

typedef struct
{
  double at;
  double over;
  double every; /* 0 for once */
  uint32_t count;
  uint32_t times; /* 0 for ever */
  int32_t more;
} MfWave;

typedef struct
{
  const MfWave *items; /* in document order, at most 1,000 */
  unsigned count;
} MfWaveList;

typedef struct
{
  int zone; /* a spawn zone; MF_NO_NODE only in a level with an error */
  MfWhen when;
  MfRange count; /* whole numbers, at most 1,000 */
  double rate;
  uint32_t causes; /* a bit for each MfCause */
  double inherit_velocity;
  MfBool inherit_color;
} MfOffspring;

typedef struct
{
  const MfOffspring *items; /* in document order, at most 8 */
  unsigned count;
} MfOffspringList;

typedef struct
{
  const double (*items)[3];
  unsigned count;
} MfPointList;

typedef struct
{
  double progress;
  double value[3]; /* a number is the first; a colour is its three sRGB channels, from 0 to 1 */
} MfKey;

#define MF_MAX_KEYS 16

typedef struct
{
  const MfKey *items; /* in order of progress */
  unsigned count;     /* 0 for no curve */
} MfKeyList;

/* Node, shape or material numbers. */
typedef struct
{
  const int *items;
  unsigned count;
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
    MfBool uniform;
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
    MfBool uniform_lifecycles;
  } satellites;
  struct
  {
    MfRange growing, adult, dying;
    MfStyle style;
  } lifecycle;

  MfOffspringList offspring;
  int route; /* or MF_NO_NODE */

  MfRange drag, thrust, radial, swirl;
  struct
  {
    MfRange amplitude, frequency;
  } wander;

  struct
  {
    MfKeyList size, opacity, color;
    MfBool keep_color;
  } over_life;
  MfEasing growing_easing, dying_easing;

  MfOrientation orientation;
  MfRange angle;
  double proportions[3];
  MfSpace space;

  struct
  {
    double seconds, width;
  } trail;
} MfSpawnDefinition;

typedef enum
{
  MF_ON_TIME,
  MF_ON_ENTER,
  MF_ON_POPULATION_ABOVE,
  MF_ON_POPULATION_BELOW,
  MF_ON_EVENT,
  MF_ON_CLEARED,
} MfOnKind;

typedef struct
{
  MfOnKind kind;
  double time;
  double every; /* 0 for once */
  int enter;    /* a node that has a volume */
  uint32_t population;
  const char *event;
} MfOnDefinition;

typedef struct
{
  int of;         /* the node whose shapes a population counts, or MF_NO_NODE for all */
  int cleared;    /* the node that MF_ON_CLEARED watches */
  uint32_t count; /* MF_ON_ENTER fires at every so many shapes; 0 if not given */
} MfOnExtra;

typedef struct
{
  int destroy_of; /* or MF_NO_NODE */
} MfTriggerExtra;

typedef struct
{
  double chance;           /* 1 if not given */
  uint32_t min_population; /* 0 if not given */
  uint32_t max_population; /* UINT32_MAX if not given */
  int node_enabled;        /* or MF_NO_NODE */
  const char *flag;        /* or NULL */
} MfCondition;

typedef struct
{
  const MfTrigger *items; /* each with its target set; an animation's name and a sound's file are never NULL */
  unsigned count;
} MfTriggerList;

typedef struct
{
  const MfOnDefinition *on;
  unsigned on_count;
  MfCondition condition;
  MfTriggerList lists[MF_USE_END + 1]; /* by MfUseState; that of MF_USE_NONE is empty */

  int condition_of;                  /* the node whose shapes the condition counts, or MF_NO_NODE for all */
  const MfOnExtra *const *on_extras; /* one for each of `on` */
  const MfTriggerExtra *const *trigger_extras[MF_USE_END + 1]; /* one for each trigger of `lists` */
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
  MfBool enabled;
  const MfUseDefinition *use; /* or NULL, which plays as an empty one */

  /* Spawn zones. `spawn` is set for them and NULL for other nodes. */
  const MfSpawnDefinition *spawn;
  double rate;
  int layer;
  MfBool surface_only;
  MfNumberList members;
  MfOrder order;
  MfBool overrides;

  /* Kill zones, life zones and barriers. */
  MfVolumeKind volume;
  double dying_duration;
  uint32_t layers; /* a bit a layer */

  /* Props. */
  int shape;
  int material;
  MfColor color;
} MfNodeDefinition;

/* Members that a node's type does not have are zeros. */
typedef struct
{
  /* Spawn zones. */
  MfWaveList waves;
  uint32_t limit;
  MfLimitPolicy limit_policy;
  double inner_radius;

  /* Routes. */
  MfPointList points; /* 2 to 1,000; fewer only in a level with an error */
  MfBool closed;
  double rounding;

  /* Barriers. */
  double bounce, friction;
} MfNodeExtra;

typedef struct
{
  const char *name;
  const char *properties; /* JSON text */
  uint32_t seed;
  int tick_rate;
  uint32_t population_limit;
  double destroy_duration;
  int main_zone; /* MF_NO_NODE only in a level without spawn zones */
  double creation_rate;
  double destruction_rate;
  double prewarm;
  const MfNodeDefinition *nodes; /* in document order; at most 20,000, and at most 64 deep */
  int node_count;

  uint32_t features;                /* the MF_FEATURE_BIT() of each that is in use */
  const MfNodeExtra *const *extras; /* by node */
  MfLimitPolicy limit_policy;
  MfBool exact_emission;
  const char *layer_names[32]; /* "" for a layer that has none */
  struct
  {
    const MfModelEntry *items;
    unsigned count;
  } models;
  struct
  {
    const MfMaterialEntry *items;
    unsigned count;
  } materials;
} MfLevelDefinition;

/**
 * mf_level_get_definition:
 *
 * Returns: (transfer none): the level's values, which live as long as it does
 */
MF_API const MfLevelDefinition *mf_level_get_definition (const MfLevel *level);

/**
 * mf_spawn_never_dies:
 *
 * Returns: whether these shapes never die of age, since neither adult nor dying can take any time
 */
MF_API MfBool mf_spawn_never_dies (const MfSpawnDefinition *spawn);

/**
 * mf_ease:
 * @t: from 0 to 1
 *
 * Returns: how far along a movement or a shape's growth is, from 0 to 1
 */
MF_API double mf_ease (MfEasing easing, double t);

MF_END_DECLS
