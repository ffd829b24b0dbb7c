/* The Mayfly runtime: load a level, run it, draw it, act on it. It needs only the C library.
 *
 * The library has no global state and needs no main loop. A level is immutable and may be shared between threads; a
 * simulation belongs to one thread at a time. Units are metres, seconds and degrees. Axes are glTF's: right-handed,
 * +Y up, +Z forward. */

#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
/* clang-format off */
#define MF_BEGIN_DECLS extern "C" {
#define MF_END_DECLS }
/* clang-format on */
#else
#define MF_BEGIN_DECLS
#define MF_END_DECLS
#endif

#ifndef MF_API
#define MF_API __attribute__ ((visibility ("default")))
#endif

MF_BEGIN_DECLS

/* 0 for %FALSE and 1 for %TRUE. It is an int, as GLib's gboolean is. */
typedef int MfBool;

/**
 * SECTION: Versions and errors
 */

/**
 * MF_FORMAT_VERSION:
 *
 * The newest level format that this library reads.
 */
#define MF_FORMAT_VERSION 1

/**
 * MF_SIMULATION_REVISION:
 *
 * Changes whenever the same level and inputs would give another result. Hashes and snapshots carry it.
 */
#define MF_SIMULATION_REVISION 1

/**
 * mf_version:
 *
 * Returns: the version of the library, such as "1.1.0"
 */
MF_API const char *mf_version (void);

/**
 * MfError:
 *
 * What kind of thing went wrong.
 */
typedef enum
{
  MF_ERROR_SYNTAX,           /* the text is not JSON */
  MF_ERROR_INVALID,          /* the JSON is not a valid level */
  MF_ERROR_LIMIT,            /* the input is past one of the format's limits */
  MF_ERROR_VERSION,          /* the input needs a newer Mayfly, or is of another simulation revision */
  MF_ERROR_SNAPSHOT_DAMAGED, /* the snapshot is cut, altered, or no snapshot at all */
  MF_ERROR_SNAPSHOT_FOREIGN, /* the snapshot is of a level, or of behaviours, that simulate differently */
  MF_ERROR_MEMORY,           /* the allocator had no more */
  MF_ERROR_FILE,             /* a file could not be read or written; a GError has a G_FILE_ERROR instead */
} MfError;

/**
 * mf_error_get_name:
 *
 * Returns: a word for the code that never changes, such as "snapshot_damaged"
 */
MF_API const char *mf_error_get_name (MfError code);

/**
 * MfFailure:
 *
 * Why a call failed. It lies in the caller's memory, so it can also say that there is no other.
 */
typedef struct
{
  MfError code;
  char message[1024]; /* UTF-8, with the place if there is one */
} MfFailure;

/**
 * MfAllocator:
 *
 * A game's own memory, for a level and for all its simulations and snapshots. `reallocate` works as realloc() does: a
 * %NULL block is a new one, and on failure it returns %NULL and keeps the block. A size of 0 frees. It is called on the
 * threads that call the library, and needs to align nothing.
 */
typedef struct
{
  void *(*reallocate) (void *block, size_t old_size, size_t size, void *user_data);
  void *user_data;
} MfAllocator;

/**
 * SECTION: Levels
 */

typedef struct MfLevel MfLevel;

/**
 * MfSeverity:
 */
typedef enum
{
  MF_SEVERITY_WARNING, /* the level runs */
  MF_SEVERITY_ERROR,   /* the runtime refuses the level */
  MF_SEVERITY_HINT,    /* the level could be better; only tools are told */
} MfSeverity;

/**
 * MfProblem:
 *
 * One thing that is wrong with a level. Only the library makes these, and it may add members at the end.
 */
typedef struct
{
  MfSeverity severity;
  char *pointer; /* the JSON Pointer of the value, "" for the whole level */
  int line;      /* from 1, or 0 if not known */
  int column;    /* in characters from 1, or 0 if not known */
  char *message; /* the cause, translated, without the place */
} MfProblem;

/**
 * MfProblems:
 *
 * The problems that loading found, in order of their lines.
 */
typedef struct MfProblems MfProblems;

/**
 * mf_problems_get_count:
 * @problems: (nullable)
 */
MF_API size_t mf_problems_get_count (const MfProblems *problems);

/**
 * mf_problems_get:
 *
 * Returns: a problem, which lives as long as the list
 */
MF_API const MfProblem *mf_problems_get (const MfProblems *problems, size_t index);

/**
 * mf_problems_free:
 * @problems: (nullable)
 */
MF_API void mf_problems_free (MfProblems *problems);

/**
 * mf_level_read_file:
 * @allocator: (nullable): %NULL for the C library's. It is copied, and serves the level's simulations too.
 * @problems: (out) (optional): every problem found, also on failure; %NULL only if memory has run out
 * @failure: (out) (optional): names the file, the place and the cause of the first error
 *
 * Loads a level or an export.
 *
 * Returns: a new reference, or %NULL if the level has an error or memory has run out
 */
MF_API MfLevel *mf_level_read_file (const char *path, const MfAllocator *allocator, MfProblems **problems,
                                    MfFailure *failure);

/**
 * mf_level_read:
 *
 * Like mf_level_read_file(), from memory. Sound files are not looked for, and an instance of a prefab file is an
 * error: load an export of such a level.
 */
MF_API MfLevel *mf_level_read (const void *data, size_t size, const MfAllocator *allocator, MfProblems **problems,
                               MfFailure *failure);

/**
 * mf_level_ref:
 *
 * Takes a reference, on any thread.
 */
MF_API MfLevel *mf_level_ref (MfLevel *level);

/**
 * mf_level_unref:
 *
 * Drops a reference, on any thread. Every text that a level returns lives as long as the level.
 */
MF_API void mf_level_unref (MfLevel *level);

/**
 * mf_level_get_name:
 *
 * Returns: the title, which may be empty
 */
MF_API const char *mf_level_get_name (const MfLevel *level);

/**
 * mf_level_get_tick_rate:
 *
 * Returns: ticks a second
 */
MF_API int mf_level_get_tick_rate (const MfLevel *level);

/**
 * mf_level_get_properties:
 *
 * Returns: the level's `properties`, as JSON text
 */
MF_API const char *mf_level_get_properties (const MfLevel *level);

/**
 * MF_TICK_MAX:
 *
 * The last tick of a simulation: 23 days at 1,000 ticks a second, 15 months at 50.
 */
#define MF_TICK_MAX 2000000000

/**
 * mf_level_tick_at:
 *
 * Returns: the first tick whose time is @seconds or later, where under a thousandth of a tick counts as nothing; 0 for
 *   a negative time, and `MF_TICK_MAX + 1` for any time past the last tick
 */
MF_API int64_t mf_level_tick_at (const MfLevel *level, double seconds);

/**
 * MF_NO_NODE:
 *
 * Nodes are numbered from 0 in document order, a parent before its children. This number is none of them.
 */
#define MF_NO_NODE (-1)

/**
 * MfNodeType:
 */
typedef enum
{
  MF_NODE_GROUP,
  MF_NODE_SPHERE_ZONE,
  MF_NODE_BOX_ZONE,
  MF_NODE_COMPOSITE_ZONE,
  MF_NODE_KILL_ZONE,
  MF_NODE_LIFE_ZONE,
  MF_NODE_PROP,
  MF_NODE_ROUTE,
  MF_NODE_BARRIER,
  MF_NODE_CYLINDER_ZONE,
  MF_NODE_INSTANCE, /* only in a document: in a level it is a group */
  MF_N_NODE_TYPES,  /* how many this header knows; a later library may have more */
} MfNodeType;

/**
 * mf_level_get_node_count:
 */
MF_API int mf_level_get_node_count (const MfLevel *level);

/**
 * mf_level_find_node:
 *
 * Returns: the number of the node with that id, or %MF_NO_NODE
 */
MF_API int mf_level_find_node (const MfLevel *level, const char *id);

/**
 * mf_level_get_node_id:
 */
MF_API const char *mf_level_get_node_id (const MfLevel *level, int node);

/**
 * mf_level_get_node_name:
 *
 * Returns: the node's label, which is its id if it has none
 */
MF_API const char *mf_level_get_node_name (const MfLevel *level, int node);

/**
 * mf_level_get_node_type:
 */
MF_API MfNodeType mf_level_get_node_type (const MfLevel *level, int node);

/**
 * mf_level_get_node_properties:
 *
 * Returns: the node's `properties`, as JSON text
 */
MF_API const char *mf_level_get_node_properties (const MfLevel *level, int node);

/**
 * MfShapeKind:
 *
 * The built-in shapes. The game's own, such as `mygame:loot`, are numbered from %MF_SHAPE_FIRST_CUSTOM.
 */
typedef enum
{
  MF_SHAPE_CUBE,
  MF_SHAPE_SPHERE,
  MF_SHAPE_CAPSULE,
  MF_SHAPE_CUBE_SPHERE,
  MF_SHAPE_CAPSULE_CROSS,
  MF_SHAPE_CUBE_CLUSTER,
  MF_SHAPE_QUAD,     /* of side 1, facing +Z */
  MF_SHAPE_CYLINDER, /* of diameter and height 1, about +Y */
  MF_SHAPE_CONE,     /* likewise, with its tip at the top */
  MF_SHAPE_FIRST_CUSTOM = 256,
} MfShapeKind;

/**
 * MfMaterial:
 *
 * The built-in materials. The game's own are numbered from %MF_MATERIAL_FIRST_CUSTOM.
 */
typedef enum
{
  MF_MATERIAL_MATTE,
  MF_MATERIAL_SHINY,
  MF_MATERIAL_METALLIC,
  MF_MATERIAL_UNLIT,
  MF_MATERIAL_GLOW,  /* unlit and additive; on a quad, a soft round spot */
  MF_MATERIAL_SMOKE, /* unlit and blended; likewise */
  MF_MATERIAL_FIRST_CUSTOM = 256,
} MfMaterial;

/**
 * mf_level_get_shape_name:
 *
 * Returns: the name that the level gives to a built-in or custom shape
 */
MF_API const char *mf_level_get_shape_name (const MfLevel *level, int shape);

/**
 * mf_level_get_material_name:
 *
 * Returns: the name that the level gives to a built-in or custom material
 */
MF_API const char *mf_level_get_material_name (const MfLevel *level, int material);

/**
 * MfModelEntry:
 *
 * One of a level's `models`. Only the library makes these, and it may add members at the end.
 */
typedef struct
{
  const char *name;
  int shape;        /* the number that poses and props have for that name, or -1 if the level uses none */
  const char *file; /* a .glb or .gltf, relative to the level */
  double scale;
  MfBool tint; /* whether the shape's colour multiplies the model's */
} MfModelEntry;

/**
 * mf_level_get_model_count:
 */
MF_API int mf_level_get_model_count (const MfLevel *level);

/**
 * mf_level_get_model:
 * @index: from 0, in the level's order
 */
MF_API const MfModelEntry *mf_level_get_model (const MfLevel *level, int index);

/**
 * MfBlend:
 */
typedef enum
{
  MF_BLEND_OPAQUE,
  MF_BLEND_ALPHA,
  MF_BLEND_ADDITIVE,
} MfBlend;

/**
 * MfMaterialEntry:
 *
 * One of a level's `materials`. Only the library makes these, and it may add members at the end.
 */
typedef struct
{
  const char *name;
  int material;        /* the number that poses and props have for that name, or -1 if the level uses none */
  const char *texture; /* a PNG or JPEG, relative to the level, or NULL */
  MfBlend blend;
  MfBool lit;
  int frames[2]; /* the columns and rows of a flipbook, which plays once over a shape's progress, row by row */
} MfMaterialEntry;

/**
 * mf_level_get_material_count:
 */
MF_API int mf_level_get_material_count (const MfLevel *level);

/**
 * mf_level_get_material:
 * @index: from 0, in the level's order
 */
MF_API const MfMaterialEntry *mf_level_get_material (const MfLevel *level, int index);

/**
 * mf_level_get_folder:
 *
 * Returns: (nullable): the folder that its files are relative to, as it was loaded; %NULL for a level from memory
 */
MF_API const char *mf_level_get_folder (const MfLevel *level);

/**
 * SECTION: Running
 */

typedef struct MfSim MfSim;

/**
 * MfSimOptions:
 *
 * How a simulation starts. Begin with mf_sim_options_default().
 */
typedef struct
{
  uint32_t seed;       /* the level's */
  uint32_t capacity;   /* the most shapes at once: 4,000,000, and at most MF_CAPACITY_MAX */
  uint32_t events;     /* the MfEventKind bits to record: none */
  MfBool prewarm;      /* whether to start at the level's `prewarm` time: TRUE */
  double max_catch_up; /* the most seconds that one mf_sim_advance() simulates: 0.25 */
} MfSimOptions;

#define MF_CAPACITY_MAX 64000000

/**
 * mf_sim_options_default:
 */
MF_API MfSimOptions mf_sim_options_default (const MfLevel *level);

/**
 * mf_sim_new:
 * @level: the simulation takes a reference
 * @options: (nullable): %NULL for the defaults
 *
 * Starts a game. A prewarm records no events.
 *
 * Returns: %NULL if memory has run out
 */
MF_API MfSim *mf_sim_new (MfLevel *level, const MfSimOptions *options);

/**
 * mf_sim_free:
 */
MF_API void mf_sim_free (MfSim *sim);

/**
 * mf_sim_restart:
 *
 * Starts a new game with @seed. Registered behaviours and the zones that they are attached to stay. Handles from the
 * game before must be forgotten: they may name shapes of the new one.
 */
MF_API void mf_sim_restart (MfSim *sim, uint32_t seed);

/**
 * mf_sim_step:
 *
 * Runs one tick. At %MF_TICK_MAX it does nothing.
 */
MF_API void mf_sim_step (MfSim *sim);

/**
 * mf_sim_run_to:
 *
 * Runs every tick up to @tick, with the same result as stepping. A tick that is already past does nothing.
 */
MF_API void mf_sim_run_to (MfSim *sim, int64_t tick);

/**
 * mf_sim_advance:
 * @seconds: real time since the last call. Time beyond `max_catch_up` is dropped; a negative time or NaN counts as 0.
 *
 * Runs the ticks that have come due, and keeps the remainder for mf_sim_get_blend().
 *
 * Returns: the number of ticks run
 */
MF_API int mf_sim_advance (MfSim *sim, double seconds);

/**
 * mf_sim_get_blend:
 *
 * Returns: the blend, 0 to 1, at which to draw after mf_sim_advance() so that motion is smooth at any frame rate
 */
MF_API float mf_sim_get_blend (const MfSim *sim);

/**
 * mf_sim_get_level:
 *
 * Returns: (transfer none): the level being run
 */
MF_API MfLevel *mf_sim_get_level (const MfSim *sim);

/**
 * mf_sim_get_tick:
 */
MF_API int64_t mf_sim_get_tick (const MfSim *sim);

/**
 * mf_sim_get_seed:
 */
MF_API uint32_t mf_sim_get_seed (const MfSim *sim);

/**
 * MfCause:
 *
 * What started a death.
 */
typedef enum
{
  MF_CAUSE_AGE,
  MF_CAUSE_LIMIT,
  MF_CAUSE_ZONE,
  MF_CAUSE_DESTROYED, /* by rate, trigger, behaviour or call */
} MfCause;

#define MF_N_CAUSES 4

/**
 * MfCounts:
 *
 * `spawned` is always `population` plus all of `died`.
 */
typedef struct
{
  uint32_t population; /* satellites and the dying included */
  uint32_t growing;
  uint32_t adult;
  uint32_t dying;
  uint64_t spawned;
  uint64_t died[MF_N_CAUSES]; /* by MfCause */
  uint64_t dropped;           /* spawns that did not fit the capacity */
} MfCounts;

/**
 * mf_sim_get_counts:
 *
 * Costs nothing, whatever the population.
 */
MF_API MfCounts mf_sim_get_counts (const MfSim *sim);

/**
 * mf_sim_get_population:
 * @node: any node, or %MF_NO_NODE for the whole level
 *
 * Costs nothing, whatever the population.
 *
 * Returns: how many shapes have @node, or a node below it, as their zone; satellites and the dying included
 */
MF_API uint32_t mf_sim_get_population (const MfSim *sim, int node);

/**
 * mf_sim_get_hash:
 *
 * Returns: a hash of every pose and of all that can affect the future. It is the same on every machine.
 */
MF_API uint64_t mf_sim_get_hash (MfSim *sim);

/**
 * mf_sim_get_memory:
 *
 * Returns: the bytes that the simulation and its pose arrays have allocated
 */
MF_API size_t mf_sim_get_memory (const MfSim *sim);

/**
 * mf_sim_is_out_of_memory:
 *
 * A spawn for which there is no memory is dropped, as one past the capacity is. If any other work of a tick or an input
 * finds none, the simulation stops: it runs no tick, and has no hash or snapshot, until it is restarted or restored.
 *
 * Returns: whether it has stopped for that reason
 */
MF_API MfBool mf_sim_is_out_of_memory (const MfSim *sim);

/**
 * MfTask:
 * @number: which of the tasks to do
 */
typedef void (*MfTask) (uint32_t number, void *work);

/**
 * MfTaskRunner:
 *
 * Calls @task once with each number below @count, and with @work, in any order and on any threads, its caller's too.
 * It returns when all those calls have.
 */
typedef void (*MfTaskRunner) (MfTask task, uint32_t count, void *work, void *user_data);

/**
 * mf_sim_set_task_runner:
 * @runner: (nullable)
 *
 * Lends the game's threads for the passes over many shapes. Every result has the same bits on any number of threads.
 * Tasks never allocate, wait for each other or call the game. The simulation starts no thread of its own.
 */
MF_API void mf_sim_set_task_runner (MfSim *sim, MfTaskRunner runner, void *user_data);

/**
 * SECTION: Drawing
 */

/**
 * MfShapeId:
 *
 * A handle to a shape: a slot and a generation. It is safe to keep, also across a snapshot. Once the shape is gone,
 * every call on it returns %FALSE. No shape is %MF_NO_SHAPE.
 */
typedef uint64_t MfShapeId;

#define MF_NO_SHAPE ((MfShapeId) 0)

/**
 * MfPhase:
 */
typedef enum
{
  MF_PHASE_GROWING,
  MF_PHASE_ADULT,
  MF_PHASE_DYING,
} MfPhase;

/**
 * MfColor:
 *
 * An sRGB colour. Alpha is 255: opacity is given apart.
 */
typedef struct
{
  uint8_t red, green, blue, alpha;
} MfColor;

#define MF_MAX_PARTS 3

/**
 * MfPoses:
 *
 * Every shape, as arrays of `count` items. The order means nothing and may change from call to call. Members may be
 * added at the end.
 */
typedef struct
{
  uint32_t count;
  const float *position[3]; /* x, y and z */
  const float *rotation[4]; /* a unit quaternion: x, y, z and w */
  const float *size;
  const float *opacity;
  const uint16_t *shape;              /* an MfShapeKind or a custom shape */
  const uint16_t *material;           /* an MfMaterial or a custom material */
  const MfColor *color[MF_MAX_PARTS]; /* by part; a shape of one part uses the first */
  const uint8_t *phase;               /* an MfPhase */
  const uint16_t *zone;               /* the node whose `spawn` applied */
  const MfShapeId *id;
  const uint8_t
      *billboard; /* 1 where the rotation is only a roll about the line of sight; NULL if the level has none */
} MfPoses;

/**
 * mf_sim_get_poses:
 * @blend: 1 for the current tick, 0 for the one before, or anything between
 *
 * Computes all poses. Ticks that nobody looks at compute none, and looking never changes the simulation.
 *
 * Returns: (transfer none): arrays that hold until the next call that takes a non-const @sim
 */
MF_API const MfPoses *mf_sim_get_poses (MfSim *sim, float blend);

/**
 * mf_sim_get_progress:
 *
 * Call it after mf_sim_get_poses(), with the same @blend. It leaves those arrays as they are.
 *
 * Returns: (transfer none): for each of those rows, how far the shape is through the life that it drew, from 0 to 1
 */
MF_API const float *mf_sim_get_progress (MfSim *sim, float blend);

/**
 * MfBatch:
 *
 * The poses that have one shape and one material, and so can share a draw. Only the library makes these, and it may
 * add members at the end.
 */
typedef struct
{
  int shape;
  int material;
  uint32_t count;
  MfBool is_faded;      /* whether any has an opacity under 1 */
  const uint32_t *rows; /* their places in the poses, in the order in which mf_sim_fill_instances() last wrote them */
} MfBatch;

/**
 * mf_sim_get_batch_count:
 *
 * Call it, and the two calls below, after mf_sim_get_poses(). They leave those arrays as they are. The first of them
 * sorts the poses into batches, once for all.
 */
MF_API int mf_sim_get_batch_count (MfSim *sim);

/**
 * mf_sim_get_batch:
 * @index: from 0, in order of shape and then of material
 *
 * Returns: (transfer none): a batch that holds as long as the poses do, or %NULL past the last
 */
MF_API const MfBatch *mf_sim_get_batch (MfSim *sim, int index);

/**
 * MfMatrixLayout:
 */
typedef enum
{
  MF_MATRIX_COLUMNS, /* 16 numbers, column by column: OpenGL, three.js, Unity and System.Numerics */
  MF_MATRIX_ROWS,    /* 12 numbers, the top three rows: Godot's MultiMesh */
} MfMatrixLayout;

/**
 * MfInstanceOptions:
 *
 * How an engine wants its instances. All zeros are the defaults.
 */
typedef struct
{
  MfMatrixLayout layout;
  uint32_t stride;          /* floats from one instance to the next, in both buffers; 0 packs each */
  MfBool left_handed;       /* mirrors X, as Unity's glTF importers do */
  MfBool linear_colors;     /* in place of sRGB */
  int part;                 /* whose colour to give, under MF_MAX_PARTS */
  MfBool far_first;         /* sorts by distance from the camera, for blending */
  float camera_position[3]; /* in the level's space, with the engine's handedness */
  float camera_rotation[4]; /* likewise, a unit quaternion; billboards turn with it */
} MfInstanceOptions;

/**
 * mf_sim_fill_instances:
 * @options: (nullable): %NULL for the defaults
 * @matrices: (out) (optional): each has the shape's position, rotation, size and proportions
 * @colors: (out) (optional): red, green, blue and opacity, from 0 to 1
 * @room: the most instances to write
 *
 * Writes the batch of @shape and @material, ready for an instanced draw. It costs only that batch's shapes.
 *
 * Returns: how many it wrote
 */
MF_API uint32_t mf_sim_fill_instances (MfSim *sim, int shape, int material, const MfInstanceOptions *options,
                                       float *matrices, float *colors, uint32_t room);

/**
 * MfLook:
 *
 * How all the shapes of one zone are drawn.
 */
typedef struct
{
  float proportions[3]; /* times the size, along the shape's own axes */
  float trail_seconds;  /* 0 for no trail */
  float trail_width;    /* times the size */
} MfLook;

/**
 * mf_sim_get_look:
 * @zone: a spawn zone, such as a pose's
 */
MF_API MfLook mf_sim_get_look (const MfSim *sim, int zone);

/**
 * mf_sim_get_trail:
 * @blend: as for mf_sim_get_poses()
 * @points: (out): room for @count points of three numbers each
 *
 * Gives where a shape is and has been, at even times back to its trail's `seconds` ago, or to its birth. It is as right
 * after a seek or a restore as in play.
 *
 * Returns: %FALSE if the shape is gone
 */
MF_API MfBool mf_sim_get_trail (MfSim *sim, MfShapeId id, float blend, float *points, unsigned count);

/**
 * MfShape:
 *
 * One shape at the current tick.
 */
typedef struct
{
  MfShapeId id;
  MfShapeId focal; /* the shape that it orbits, or MF_NO_SHAPE */
  uint64_t key;    /* never reused, and the same in an edited level that makes the same spawn */
  int satellite;   /* its number in its spawn: 0 for the focal shape */
  int zone;        /* the node whose `spawn` applied */
  int layer;
  int shape;
  int material;
  MfColor color[MF_MAX_PARTS];
  MfPhase phase;
  MfCause cause; /* if it is dying */
  int64_t birth_tick;
  double age;
  double growing, adult, dying; /* the durations that it drew */
  float position[3];
  float rotation[4];
  float size;
  float full_size;
  float opacity;
  uint64_t tag; /* see mf_sim_set_tag() */
} MfShape;

/**
 * mf_sim_get_shape:
 * @shape: (out) (optional)
 *
 * Returns: %FALSE if the shape is gone
 */
MF_API MfBool mf_sim_get_shape (const MfSim *sim, MfShapeId id, MfShape *shape);

/**
 * mf_sim_get_motion:
 * @velocity: (out) (optional): three numbers, in metres a second
 * @progress: (out) (optional): as mf_sim_get_progress() gives it
 *
 * Returns: %FALSE if the shape is gone
 */
MF_API MfBool mf_sim_get_motion (const MfSim *sim, MfShapeId id, float *velocity, float *progress);

/**
 * MfUseState:
 */
typedef enum
{
  MF_USE_NONE,
  MF_USE_START,
  MF_USE_SUCCESS,
  MF_USE_FAILURE,
  MF_USE_END,
} MfUseState;

/**
 * MfNodeState:
 *
 * One node as it stands.
 */
typedef struct
{
  float matrix[16]; /* to world space, column by column */
  float axes[4];    /* a quaternion of its own and its ancestors' rotations and spins, without scale */
  MfBool enabled;   /* whether it and all its ancestors are */
  MfUseState state; /* where its use is */
  int trigger;      /* the running trigger's place in that state's list, or -1 */
  double rate;      /* a spawn zone's */
  int shape;        /* a prop's */
  int material;     /* a prop's */
  MfColor color;    /* a prop's */
} MfNodeState;

/**
 * mf_sim_get_node:
 * @blend: as for mf_sim_get_poses()
 */
MF_API MfNodeState mf_sim_get_node (MfSim *sim, int node, float blend);

/**
 * SECTION: Queries
 *
 * These find shapes as they are at the current tick, satellites and the dying included. They change nothing, and poses
 * that still hold stay as they are. The first of a tick builds an index, which the others share, also across kills and
 * spawns. Points are three finite numbers, and `layers` has a bit for each layer to search. If memory runs out they
 * find nothing: see mf_sim_is_out_of_memory().
 */

#define MF_ALL_LAYERS 0xffffffffu

/**
 * mf_level_find_layer:
 *
 * Returns: the first layer that has this name in the level's `layer_names`, or -1
 */
MF_API int mf_level_find_layer (const MfLevel *level, const char *name);

/**
 * mf_sim_find_in_sphere:
 * @found: (out) (nullable): room for @room handles
 *
 * Finds the shapes whose centres are in or on a sphere, and writes the first @room of them in order of birth.
 *
 * Returns: how many there are, which may be more than @room
 */
MF_API uint32_t mf_sim_find_in_sphere (MfSim *sim, const float *centre, float radius, uint32_t layers, MfShapeId *found,
                                       uint32_t room);

/**
 * mf_sim_find_in_box:
 *
 * Like mf_sim_find_in_sphere(), for the box along the world's axes that has these opposite corners.
 */
MF_API uint32_t mf_sim_find_in_box (MfSim *sim, const float *low, const float *high, uint32_t layers, MfShapeId *found,
                                    uint32_t room);

/**
 * mf_sim_find_nearest:
 * @reach: the greatest distance, which may be infinite
 * @distance: (out) (optional): set if a shape is found
 *
 * Returns: the shape whose centre is nearest to @point, the oldest of equals; or %MF_NO_SHAPE
 */
MF_API MfShapeId mf_sim_find_nearest (MfSim *sim, const float *point, float reach, uint32_t layers, float *distance);

/**
 * mf_sim_find_along_ray:
 * @direction: of any length; one of none meets nothing
 * @reach: the ray's length in metres, which may be infinite
 * @distance: (out) (optional): set if a shape is found: metres to its sphere, or 0 from within that
 *
 * Tests the shapes' bounding spheres. One of the game's own has a cube's, and a shape of no size has none.
 *
 * Returns: the first shape that the ray meets, the oldest of equals; or %MF_NO_SHAPE
 */
MF_API MfShapeId mf_sim_find_along_ray (MfSim *sim, const float *origin, const float *direction, float reach,
                                        uint32_t layers, float *distance);

/**
 * SECTION: Events
 */

/**
 * MfEventKind:
 *
 * Bits to ask for. A kind that is not asked for costs nothing.
 */
typedef enum
{
  MF_EVENT_BORN = 1 << 0,             /* shape, tag; node is its zone */
  MF_EVENT_DYING = 1 << 1,            /* shape, tag, cause; node is its zone; by is the zone that took it */
  MF_EVENT_GONE = 1 << 2,             /* as MF_EVENT_DYING; by is the zone that removed it at once */
  MF_EVENT_STATE = 1 << 3,            /* node entered state */
  MF_EVENT_SOUND = 1 << 4,            /* node is the target; name is the file; volume, duration, hold */
  MF_EVENT_ANIMATION = 1 << 5,        /* node is the target; name, duration, hold */
  MF_EVENT_MOVEMENT = 1 << 6,         /* node is the target; duration, hold */
  MF_EVENT_EMIT = 1 << 7,             /* node is the target; name */
  MF_EVENT_TRIGGER_STARTED = 1 << 8,  /* node runs the trigger at place trigger of the list of state; duration */
  MF_EVENT_TRIGGER_FINISHED = 1 << 9, /* as MF_EVENT_TRIGGER_STARTED */
  MF_EVENT_CAPACITY = 1 << 10,        /* the first spawn of this game was dropped; node is the zone asked */
  MF_EVENT_HIT = 1 << 11,             /* shape, tag, position; node is its zone; by is the barrier */
  MF_EVENT_POSITIONS = 1 << 12,       /* no event: has the position set in every event of a shape */
} MfEventKind;

/**
 * MfHoldId:
 *
 * Names a held part of a trigger. 0 is none.
 */
typedef uint64_t MfHoldId;

/**
 * MfEvent:
 *
 * #MfEventKind says which members are set. Only the library makes these, and it may add members at the end.
 */
typedef struct
{
  MfEventKind kind;
  int64_t tick;
  int node;
  MfShapeId shape;
  uint64_t tag;
  MfCause cause;
  int by;           /* a kill zone, a life zone, a barrier, or MF_NO_NODE */
  MfUseState state; /* MF_USE_NONE for a trigger of the game's own sequence */
  int trigger;
  const char *name; /* lives as long as the simulation */
  double duration;
  double volume;
  MfHoldId hold;
  uint64_t key;      /* the shape's */
  MfBool has_parent; /* whether a focal shape is born as offspring */
  uint64_t parent_key;
  float position[3];
} MfEvent;

/**
 * mf_sim_set_events:
 * @kinds: the #MfEventKind bits to record from now on
 *
 * Recorded events wait until they are taken, so take them after every step or advance.
 */
MF_API void mf_sim_set_events (MfSim *sim, uint32_t kinds);

/**
 * mf_sim_next_event:
 *
 * Returns: (transfer none): the oldest event not yet taken, which holds until the next call of this function, or %NULL
 */
MF_API const MfEvent *mf_sim_next_event (MfSim *sim);

/**
 * SECTION: Acting
 *
 * These calls are the inputs of a game: the same calls at the same ticks give the same result.
 */

/**
 * mf_sim_spawn:
 * @zone: a spawn zone, or %MF_NO_NODE for the main zone
 *
 * Makes one spawn, with age 0. Called from a behaviour, it happens after that tick's rates have spawned.
 *
 * Returns: the focal shape; %MF_NO_SHAPE if the zone is disabled, the spawn does not fit, a limit waits, or a behaviour
 * asked
 */
MF_API MfShapeId mf_sim_spawn (MfSim *sim, int zone);

/**
 * mf_sim_kill:
 * @id: a handle, which may be stale
 *
 * Removes a shape, a dying one too. Called from a behaviour, it takes effect once all shapes have updated.
 *
 * Returns: %FALSE if the shape was already gone
 */
MF_API MfBool mf_sim_kill (MfSim *sim, MfShapeId id);

/**
 * mf_sim_start_dying:
 * @duration: seconds; one that lasts no tick makes this a kill
 *
 * Starts a slow death. Called from a behaviour, it takes effect once all shapes have updated.
 *
 * Returns: %FALSE, and does nothing, if the shape is gone or already dying
 */
MF_API MfBool mf_sim_start_dying (MfSim *sim, MfShapeId id, double duration);

/**
 * mf_sim_destroy_random:
 *
 * Starts the level's `destroy_duration` on one of the shapes that are not dying. Called from a behaviour, it takes
 * effect once all shapes have updated.
 *
 * Returns: the shape picked, or %MF_NO_SHAPE if there is none
 */
MF_API MfShapeId mf_sim_destroy_random (MfSim *sim);

/**
 * mf_sim_set_tag:
 *
 * Keeps a number of the game's own on a shape. It starts as 0, and snapshots carry it.
 *
 * Returns: %FALSE if the shape is gone
 */
MF_API MfBool mf_sim_set_tag (MfSim *sim, MfShapeId id, uint64_t tag);

/**
 * mf_sim_use:
 *
 * Uses a node at the next tick, before any `on` entry. A node that is busy or disabled by then ignores it.
 */
MF_API void mf_sim_use (MfSim *sim, int node);

/**
 * mf_sim_emit:
 *
 * Uses, at the next tick, the nodes that listen for the event @name.
 */
MF_API void mf_sim_emit (MfSim *sim, const char *name);

/**
 * mf_sim_set_flag:
 */
MF_API void mf_sim_set_flag (MfSim *sim, const char *name, MfBool value);

/**
 * mf_sim_get_flag:
 */
MF_API MfBool mf_sim_get_flag (const MfSim *sim, const char *name);

/**
 * mf_sim_set_rate:
 * @rate: spawns a second, kept within 0 to 1,000,000
 */
MF_API void mf_sim_set_rate (MfSim *sim, int zone, double rate);

/**
 * mf_sim_set_creation_rate:
 * @rate: spawns a second from the main zone, kept within 0 to 1,000,000
 */
MF_API void mf_sim_set_creation_rate (MfSim *sim, double rate);

/**
 * mf_sim_get_creation_rate:
 */
MF_API double mf_sim_get_creation_rate (const MfSim *sim);

/**
 * mf_sim_set_destruction_rate:
 * @rate: random destructions a second, kept within 0 to 1,000,000
 */
MF_API void mf_sim_set_destruction_rate (MfSim *sim, double rate);

/**
 * mf_sim_get_destruction_rate:
 */
MF_API double mf_sim_get_destruction_rate (const MfSim *sim);

/**
 * mf_sim_set_enabled:
 */
MF_API void mf_sim_set_enabled (MfSim *sim, int node, MfBool enabled);

/**
 * mf_sim_move_node:
 * @position: (nullable): three finite numbers, in the parent's frame
 * @rotation: (nullable): three angles
 * @scale: (nullable): three factors
 *
 * Sets each part that is given, and ends a trigger's movement or animation of it. Shapes already made stay put.
 */
MF_API void mf_sim_move_node (MfSim *sim, int node, const double *position, const double *rotation,
                              const double *scale);

/**
 * SECTION: Behaviours
 *
 * A game's own per-shape logic. Behaviours run every tick, shape by shape in order of birth, and on one shape in the
 * order attached. They may act on the simulation, but not step, restart, save or load it. Deaths, spawns and offsets
 * wait until all shapes have updated; tags, flags and nodes change at once. Shapes without any pay nothing.
 */

/**
 * MfBehaviourFunc:
 * @data: this shape's piece of data, which may be changed. Snapshots and the hash take its bytes as they are, so keep
 *   pointers and padding out of it.
 *
 * Returns: %FALSE to remove the behaviour from the shape
 */
typedef MfBool (*MfBehaviourFunc) (MfSim *sim, MfShapeId shape, void *data, void *user_data);

/**
 * mf_sim_register_behaviour:
 * @name: not yet registered; a snapshot finds the behaviour by it
 * @data_size: bytes for each shape, at most 4,096
 *
 * Returns: the behaviour's number
 */
MF_API int mf_sim_register_behaviour (MfSim *sim, const char *name, size_t data_size, MfBehaviourFunc func,
                                      void *user_data);

/**
 * mf_sim_attach:
 * @data: (nullable): copied; %NULL for zeros
 *
 * Attaches a behaviour to a shape, from the next tick.
 *
 * Returns: %FALSE if the shape is gone
 */
MF_API MfBool mf_sim_attach (MfSim *sim, MfShapeId shape, int behaviour, const void *data);

/**
 * mf_sim_attach_to_zone:
 * @data: (nullable): copied for each shape; %NULL for zeros
 *
 * Attaches a behaviour to every shape, satellites too, that is made with @zone's `spawn` from now on.
 */
MF_API void mf_sim_attach_to_zone (MfSim *sim, int zone, int behaviour, const void *data);

/**
 * mf_sim_set_offset:
 * @offset: three finite numbers: metres in world axes
 *
 * Shifts one shape from where its motion puts it, until set again. Poses show it once all shapes have updated, and
 * volumes see it from the next tick. Its satellites are not shifted.
 *
 * Returns: %FALSE if the shape is gone
 */
MF_API MfBool mf_sim_set_offset (MfSim *sim, MfShapeId shape, const float *offset);

/**
 * SECTION: Triggers
 */

/**
 * MfTriggerPart:
 *
 * The parts that a trigger may have.
 */
typedef enum
{
  MF_PART_MOVEMENT = 1 << 0,
  MF_PART_ANIMATION = 1 << 1,
  MF_PART_SOUND = 1 << 2,
  MF_PART_RATE = 1 << 3,
  MF_PART_ENABLE = 1 << 4,
  MF_PART_MOVE_TO = 1 << 5,   /* the movement's vector is a place */
  MF_PART_MOVE_BY = 1 << 6,   /* the movement's vector is a step */
  MF_PART_ROTATE_BY = 1 << 7, /* of the animation */
  MF_PART_SCALE_TO = 1 << 8,  /* of the animation */
  MF_PART_COLOR_TO = 1 << 9,  /* of the animation */
} MfTriggerPart;

/**
 * mf_sim_hold:
 * @parts: any of %MF_PART_MOVEMENT, %MF_PART_ANIMATION and %MF_PART_SOUND; 0 to hold no more
 *
 * From now on the game holds each of those parts when it starts on the target @node. The part's event carries an
 * #MfHoldId, and its trigger waits for mf_sim_release() as well as for its own duration.
 */
MF_API void mf_sim_hold (MfSim *sim, int node, uint32_t parts);

/**
 * mf_sim_release:
 *
 * Lets go of a held part. Its trigger may complete at the next tick.
 *
 * Returns: %FALSE if nothing waits for @hold
 */
MF_API MfBool mf_sim_release (MfSim *sim, MfHoldId hold);

/**
 * mf_sim_veto:
 *
 * While a node is vetoed, the condition of its use fails.
 */
MF_API void mf_sim_veto (MfSim *sim, int node, MfBool vetoed);

/**
 * MfEasing:
 */
typedef enum
{
  MF_EASING_SMOOTHSTEP,
  MF_EASING_LINEAR,
  MF_EASING_IN,
  MF_EASING_OUT,
} MfEasing;

/**
 * MfTrigger:
 *
 * One step of a sequence, with the members of the level format. Begin with mf_trigger_default().
 */
typedef struct
{
  int target;     /* MF_NO_NODE for the node that runs it */
  uint32_t parts; /* MfTriggerPart bits */
  struct
  {
    double vector[3];
    double duration;
    MfEasing easing;
  } movement;
  struct
  {
    double rotate_by[3];
    double scale_to[3];
    MfColor color_to;
    const char *name;
    double duration;
    MfEasing easing;
  } animation;
  struct
  {
    const char *file; /* relative to the level, with forward slashes */
    double duration;
    double volume;
  } sound;
  double wait;
  uint32_t spawn_count;
  uint32_t destroy_count;
  double rate;
  MfBool enable;
  int use_node;           /* or MF_NO_NODE */
  const char *set_flag;   /* or NULL */
  const char *clear_flag; /* or NULL */
  const char *emit;       /* or NULL */
} MfTrigger;

/**
 * mf_trigger_default:
 *
 * Returns: a trigger that does nothing
 */
MF_API MfTrigger mf_trigger_default (void);

/**
 * mf_trigger_get_duration:
 *
 * Returns: the seconds that its longest part takes
 */
MF_API double mf_trigger_get_duration (const MfTrigger *trigger);

/**
 * MfSequenceFunc:
 *
 * Called once when a sequence completes. It is cleared first, so it may start the next sequence on the same node.
 */
typedef void (*MfSequenceFunc) (MfSim *sim, int node, void *user_data);

/**
 * mf_sim_run_sequence:
 * @triggers: copied, with their texts
 * @done: (nullable)
 *
 * Runs a sequence of the game's own on a node, beside the node's use. It starts at the next tick or, from a completion
 * callback of the same node, at once; after 64 such starts in one tick the next waits for a tick. It replaces the
 * game's last sequence on that node, whose callback is dropped uncalled.
 */
MF_API void mf_sim_run_sequence (MfSim *sim, int node, const MfTrigger *triggers, unsigned count, MfSequenceFunc done,
                                 void *user_data);

/**
 * mf_sim_set_sequence_callback:
 *
 * Sets the callback of the game's running sequence on a node. A snapshot carries the sequence but cannot carry its
 * callback, so call this after loading one.
 *
 * Returns: %FALSE if no such sequence is running
 */
MF_API MfBool mf_sim_set_sequence_callback (MfSim *sim, int node, MfSequenceFunc done, void *user_data);

/**
 * mf_sim_cancel_sequence:
 *
 * Stops the game's sequence on a node and drops its callback uncalled. A movement that has begun runs to its end.
 */
MF_API void mf_sim_cancel_sequence (MfSim *sim, int node);

/**
 * SECTION: Snapshots
 */

/**
 * MfSnapshot:
 *
 * A versioned, checksummed copy of the whole state, readable on any machine. Only the library makes these.
 */
typedef struct
{
  const void *data;
  size_t size;
} MfSnapshot;

/**
 * mf_sim_take_snapshot:
 *
 * Returns: (transfer full): the state as it is now, or %NULL if memory has run out
 */
MF_API MfSnapshot *mf_sim_take_snapshot (MfSim *sim);

/**
 * mf_snapshot_free:
 */
MF_API void mf_snapshot_free (MfSnapshot *snapshot);

/**
 * mf_sim_restore:
 * @failure: (out) (optional)
 *
 * Replaces the state with a snapshot's, seed and capacity included, and drops events not yet taken. Register the same
 * behaviours first.
 *
 * Returns: %FALSE, with the running game untouched, if the snapshot is damaged or of another level
 */
MF_API MfBool mf_sim_restore (MfSim *sim, const void *data, size_t size, MfFailure *failure);

/**
 * mf_sim_store_file:
 *
 * Writes a snapshot beside @path and then renames it, so that on failure the old file is whole.
 */
MF_API MfBool mf_sim_store_file (MfSim *sim, const char *path, MfFailure *failure);

/**
 * mf_sim_restore_file:
 *
 * Like mf_sim_restore(), from a file.
 */
MF_API MfBool mf_sim_restore_file (MfSim *sim, const char *path, MfFailure *failure);

/**
 * SECTION: Reloading
 */

/**
 * mf_sim_take_lasting_snapshot:
 *
 * Like mf_sim_take_snapshot(), but it carries the level too, so that mf_sim_reload() can load it into any later version
 * of that. Release 1.0.0 cannot read it.
 */
MF_API MfSnapshot *mf_sim_take_lasting_snapshot (MfSim *sim);

/**
 * mf_sim_reload:
 * @level: the level to go on in; the simulation takes a reference
 * @snapshot: (nullable): a game to go on from, in place of the running one
 * @losses: (out) (optional): a warning for each thing that could not be kept; %NULL on failure
 * @failure: (out) (optional)
 *
 * Carries a game over to an edited level. Shapes keep their handles and what they drew. Nodes are matched by id, and
 * keep their clocks and sequences where those still fit. With an unchanged level the hash is unchanged.
 *
 * Events not yet taken are dropped. The names in those that were taken no longer hold, and after a reload they hold
 * only until a restart or a restore. Look the numbers of nodes, shapes and materials up again.
 *
 * A snapshot that carries no level is read as one of the simulation's present level if it is that, and otherwise as if
 * @level had the same nodes and lifecycles as its own.
 *
 * Returns: %FALSE, with the running game untouched, if the tick rate differs, the snapshot cannot be read, or memory
 * has run out
 */
MF_API MfBool mf_sim_reload (MfSim *sim, MfLevel *level, const void *snapshot, size_t size, MfProblems **losses,
                             MfFailure *failure);

MF_END_DECLS
